//! Goes through a stored game one move at a time, applying each.

use super::{Store, games};
use crate::model::{GameId, Record, StoredMove};
use crate::refusal::Refusal;

/// A long game is read in pieces, so it neither fills the memory nor keeps other queries waiting.
const MOVES_AT_ONCE: u32 = 64;

pub(crate) struct Playback {
    /// The game as it stood after the last move returned.
    pub record: Record,
    /// Whether the game has ended, wherever `record` has got to.
    pub is_finished: bool,
    piece: std::vec::IntoIter<StoredMove>,
    is_last_piece: bool,
}

impl Store {
    /// A game at its start. Only its header and seats have been read.
    pub(crate) async fn playback(&self, id: GameId) -> Result<Option<Playback>, Refusal> {
        let (record, is_finished) = self
            .read(move |db| Ok((games::load_start(db, id)?, games::is_finished(db, id)?)))
            .await?;
        let piece = Vec::new().into_iter();
        Ok(record.map(|record| Playback { record, is_finished, piece, is_last_piece: false }))
    }
}

impl Playback {
    pub(crate) async fn next(&mut self, store: &Store) -> Result<Option<StoredMove>, Refusal> {
        if self.piece.len() == 0 && !self.is_last_piece {
            let (id, kind, seq) =
                (self.record.header.id, self.record.header.course.kind(), self.record.seq);
            let piece =
                store.read(move |db| games::moves_after(db, id, kind, seq, MOVES_AT_ONCE)).await?;
            self.is_last_piece = piece.len() < MOVES_AT_ONCE as usize;
            self.piece = piece.into_iter();
        }
        Ok(self.piece.next().inspect(|stored| self.record.apply(stored)))
    }
}
