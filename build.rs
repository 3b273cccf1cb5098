//! The compiler notices a change to an embedded file, but not a file that is added.

fn main() {
    for folder in ["boards", "labyrinths", "web/page"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
