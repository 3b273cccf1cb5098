//! Rebuilds a stored game, one move at a time.

use protocol::Refusal;

use super::{Reader, games};
use crate::cost::Payer;
use crate::model::{GameId, Record, StoredMove};

/// A long game is read in pieces, so it neither fills the memory nor keeps other queries waiting.
const MOVES_AT_ONCE: u32 = 64;

pub(crate) struct Playback {
    /// The game as it stood after the last move returned.
    pub record: Record,
    reader: Reader,
    payer: Payer,
    piece: std::vec::IntoIter<StoredMove>,
    is_last_piece: bool,
}

impl Playback {
    /// A game before its first move, or `None` if there is no such game.
    pub(crate) async fn open(
        reader: &Reader,
        payer: &Payer,
        id: GameId,
    ) -> Result<Option<Self>, Refusal> {
        let record = reader.read(payer, move |db| games::load_start(db, id)).await?;
        Ok(record.map(|record| Self {
            record,
            reader: reader.clone(),
            payer: payer.clone(),
            piece: Vec::new().into_iter(),
            is_last_piece: false,
        }))
    }

    /// Applies the next move to `record`, and returns it.
    pub(crate) async fn next(&mut self) -> Result<Option<StoredMove>, Refusal> {
        if self.piece.len() == 0 && !self.is_last_piece {
            let Record { header, seq, .. } = &self.record;
            let (id, kind, seq) = (header.id, header.course.kind(), *seq);
            let query = move |db: &_| games::moves_after(db, id, kind, seq, MOVES_AT_ONCE);
            let piece = self.reader.read(&self.payer, query).await?;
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
        self.reader.read(&self.payer, move |db| games::count_moves(db, id)).await
    }
}
