//! Rebuilds a stored game, one move at a time.

use super::{Reader, games};
use crate::model::{GameId, Record, StoredMove};
use crate::refusal::Refusal;

/// A long game is read in pieces, so it neither fills the memory nor keeps other queries waiting.
const MOVES_AT_ONCE: u32 = 64;

pub(crate) struct Playback {
    /// The game as it stood after the last move returned.
    pub record: Record,
    /// Whether the game has ended, wherever `record` has got to.
    pub is_finished: bool,
    reader: Reader,
    piece: std::vec::IntoIter<StoredMove>,
    is_last_piece: bool,
}

impl Playback {
    /// A game before its first move, or `None` if there is no such game.
    pub(crate) async fn open(reader: &Reader, id: GameId) -> Result<Option<Self>, Refusal> {
        let query = move |db: &_| Ok((games::load_start(db, id)?, games::is_finished(db, id)?));
        let (record, is_finished) = reader.read(query).await?;
        let (reader, piece) = (reader.clone(), Vec::new().into_iter());
        Ok(record.map(|record| Self { record, is_finished, reader, piece, is_last_piece: false }))
    }

    /// Applies the next move to `record`, and returns it.
    pub(crate) async fn next(&mut self) -> Result<Option<StoredMove>, Refusal> {
        if self.piece.len() == 0 && !self.is_last_piece {
            let Record { header, seq, .. } = &self.record;
            let (id, kind, seq) = (header.id, header.course.kind(), *seq);
            let query = move |db: &_| games::moves_after(db, id, kind, seq, MOVES_AT_ONCE);
            let piece = self.reader.read(query).await?;
            self.is_last_piece = piece.len() < MOVES_AT_ONCE as usize;
            self.piece = piece.into_iter();
        }
        Ok(self.piece.next().inspect(|stored| self.record.apply(stored)))
    }

    /// Goes on from an earlier copy of `record`.
    pub(crate) fn rewind(&mut self, earlier: Record) {
        (self.record, self.piece, self.is_last_piece) = (earlier, Vec::new().into_iter(), false);
    }

    pub(crate) async fn count_moves(&self) -> Result<usize, Refusal> {
        let id = self.record.header.id;
        self.reader.read(move |db| games::count_moves(db, id)).await
    }
}
