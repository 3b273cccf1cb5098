//! All that differs between operating systems. No other crate asks which one it runs on.
//!
//! `unix.rs` and `windows.rs` have the same items, and the first says what each is for.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;
mod process_tree;

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

pub use os::*;
pub use process_tree::ProcessTree;

/// The size of a disk, in bytes.
pub struct DiskSpace {
    pub free: u64,
    pub total: u64,
}

/// Writes a file that only its owner can read. A crash leaves the old file or the new, never a part.
pub fn write_private(folder: &Path, name: &str, contents: &[u8]) -> io::Result<()> {
    // A temporary file is its owner's alone from the start.
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(folder.join(name))?;
    sync_folder(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_file_replaces_the_last_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        write_private(folder.path(), "key", b"old and long").unwrap();
        write_private(folder.path(), "key", b"new").unwrap();
        assert_eq!(std::fs::read(folder.path().join("key")).unwrap(), b"new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
