//! Rebuilds a stored game, one move at a time.

use protocol::Refusal;

use super::{Header, Record, StoredMove, sql};
use crate::cost::Payer;
use crate::db::{Reader, failed_read};
use crate::ids::GameId;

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
        let record = reader.read(payer, move |db| sql::load_start(db, id)).await?;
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
            let Record { header: Header { id, .. }, seq, .. } = self.record;

            let query = move |db: &_| sql::moves_after(db, id, seq, MOVES_AT_ONCE);
            let piece = self.reader.read(&self.payer, query).await?;
            self.is_last_piece = piece.len() < MOVES_AT_ONCE as usize;
            self.piece = piece.into_iter();
        }
        let Some(stored) = self.piece.next() else { return Ok(None) };
        self.record.replay(&stored).map_err(|error| failed_read(&self.payer, &error))?;
        Ok(Some(stored))
    }

    /// Goes on from an earlier copy of `record`.
    pub(crate) fn rewind(&mut self, earlier: Record) {
        self.record = earlier;
        self.piece = Vec::new().into_iter();
        self.is_last_piece = false;
    }

    pub(crate) async fn count_moves(&self) -> Result<usize, Refusal> {
        let id = self.record.header.id;
        self.reader.read(&self.payer, move |db| sql::count_moves(db, id)).await
    }
}
