//! A game that is played in memory, away from any table, and may be stored afterwards.

use std::sync::Arc;

use games::{Course, Level, Lineup, Progress, Seed};
use protocol::{Phase, Refusal};

use super::game::{Action, AnyGame, encode, new_game};
use super::{Playback, StoredMove};
use crate::ids::Seq;

pub(crate) struct Transcript {
    pub course: Arc<Course>,
    pub seed: Seed,
    pub(super) moves: Vec<StoredMove>,
    game: Box<dyn AnyGame>,
}

impl Transcript {
    pub(crate) fn new(course: &Arc<Course>, seed: Seed) -> Self {
        let game = new_game(&course.layout, seed);
        Self { course: Arc::clone(course), seed, moves: Vec::new(), game }
    }

    /// A game against others, up to its first round. This may have a labyrinth to draw.
    pub(crate) fn deal(course: &Arc<Course>, seed: Seed, lineup: &Lineup) -> Result<Self, Refusal> {
        let mut transcript = Self::new(course, seed);
        transcript.play(Action::Deal(lineup), None)?;
        Ok(transcript)
    }

    /// A stored game, as far as it has got.
    pub(crate) async fn read(mut playback: Playback) -> Result<Self, Refusal> {
        let mut moves = Vec::new();
        while let Some(stored) = playback.next().await? {
            moves.push(stored);
        }
        let record = playback.record;
        Ok(Self {
            course: record.header.course,
            seed: record.header.seed,
            moves,
            game: record.game,
        })
    }

    pub(crate) fn progress(&self) -> Progress {
        self.game.progress()
    }

    /// The moves, steps or rounds that it has taken.
    pub(crate) fn length(&self) -> u32 {
        self.game.race_progress().spent
    }

    /// Has the computer play to the end: at this `level`, unless the deal gave each party its own.
    pub(crate) fn play_out(&mut self, level: Level) -> Result<(), Refusal> {
        let seat = if self.course.spec().is_scored() { Some(0) } else { None };
        while self.game.phase() != Phase::Over {
            let earlier_moves = self.moves.len();
            self.play(Action::Compute { level, seed: self.seed, earlier_moves }, seat)?;
        }
        Ok(())
    }

    /// Ends it, unless it is over, since only a finished game can be replayed.
    pub(crate) fn abandon(&mut self) -> Result<(), Refusal> {
        if self.game.phase() == Phase::Over {
            return Ok(());
        }
        self.play(Action::Resign { seat: 0, is_last_player: true }, None)
    }

    fn play(&mut self, action: Action, seat: Option<usize>) -> Result<(), Refusal> {
        self.game.play(action)?;
        let seq = self.moves.last().map_or(0, |last| last.seq) + self.game.event_count() as Seq;
        self.moves.push(StoredMove { seq, seat, events: encode(&*self.game)? });
        Ok(())
    }
}
