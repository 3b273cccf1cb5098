//! Each form of a file, and each fault.
