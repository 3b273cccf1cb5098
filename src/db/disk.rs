//! How much room the disk has left. As it fills, new games stop first, and then moves.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use system::{DiskSpace, create_private};

/// Holds back some room, so that a host can still sign in and moderate on a full disk.
const SPARE: &str = "questline.spare";
const SPARE_BYTES: u64 = 1 << 20;
/// Kept for finishing games. A small disk keeps an eighth of its size.
const RESERVE_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Room {
    /// The disk is full, but for what deleting the spare file frees.
    Nothing,
    /// Enough to finish the games that have begun.
    Little,
    Plenty,
}

pub(super) struct Disk {
    folder: Option<PathBuf>,
    has_spare: bool,
    last_seen: Room,
}

impl Room {
    /// A disk that does not tell its size is taken to have plenty.
    pub(super) fn at(folder: &Path) -> Self {
        match system::disk_space(folder) {
            Ok(DiskSpace { free, total: total @ 1.. }) => Self::with(free, total),
            _ => Self::Plenty,
        }
    }

    fn with(free: u64, size: u64) -> Self {
        match free {
            // The space that the spare file frees is for signing in and moderating, and not for moves.
            ..=SPARE_BYTES => Self::Nothing,
            _ if free < RESERVE_BYTES.min(size / 8).max(2 * SPARE_BYTES) => Self::Little,
            _ => Self::Plenty,
        }
    }
}

impl Disk {
    pub(super) fn at(folder: &Path) -> Self {
        Self { folder: Some(folder.into()), has_spare: false, last_seen: Room::Plenty }
    }

    /// For a database in memory.
    pub(super) fn none() -> Self {
        Self { folder: None, has_spare: false, last_seen: Room::Plenty }
    }

    /// Also makes the spare file, if it is missing and there is room.
    pub(super) fn room(&mut self) -> Room {
        let Some(folder) = &self.folder else { return Room::Plenty };
        let room = Room::at(folder);
        if room != std::mem::replace(&mut self.last_seen, room) {
            match room {
                Room::Plenty => tracing::info!("the disk has room again"),
                Room::Little => tracing::warn!("the disk is nearly full, so new games are refused"),
                Room::Nothing => tracing::error!("the disk is full, so moves are refused"),
            }
        }
        if room == Room::Plenty && !std::mem::replace(&mut self.has_spare, true) {
            // Play goes on without it, and one that a crash has left will do.
            let zeros = vec![0; SPARE_BYTES as usize];
            let _ = create_private(&folder.join(SPARE)).and_then(|mut file| file.write_all(&zeros));
        }
        room
    }

    pub(super) fn give_up_spare(&mut self) {
        if let Some(folder) = &self.folder {
            let _ = fs::remove_file(folder.join(SPARE));
            self.has_spare = false;
        }
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        self.give_up_spare();
    }
}

/// SQLite reports a full disk in several ways, so the disk itself is asked.
pub(super) fn advice(data_dir: &Path) -> &'static str {
    let mut folders = data_dir.ancestors().chain([Path::new(".")]);
    match folders.find(|folder| folder.exists()).map(Room::at) {
        Some(Room::Nothing) => {
            "The disk is full: free some space, or choose another folder with --data-dir"
        }
        _ => "Mend its owner or permissions, or choose another with --data-dir",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_games_stop_well_before_moves_do_on_a_disk_of_any_size() {
        let room = |free: u64, size: u64| Room::with(free << 20, size << 20);
        assert_eq!(
            [64, 63, 2, 1].map(|free| room(free, 100_000)),
            [Room::Plenty, Room::Little, Room::Little, Room::Nothing]
        );
        assert_eq!(
            [4, 3, 0].map(|free| room(free, 32)),
            [Room::Plenty, Room::Little, Room::Nothing]
        );
    }
}
