//! Drives the server and the floor over loopback, and prints the ratios.

fn main() {}
