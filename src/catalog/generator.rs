//! Makes labyrinths and boards that no one has seen.

use std::io;
use std::sync::Arc;

use games::{Course, Layout, Level, Seed, spec};
use protocol::{Code, Kind, Refusal};

use crate::cost::{Payer, Worker};

const MAX_WAITING_PER_ADDRESS: usize = 128;

/// It has a thread apart from the solver's, and the usual priority, so that a game starts
/// promptly however many are waiting for hints.
pub(crate) struct Generator(Worker);

impl Generator {
    pub(super) fn new() -> io::Result<Self> {
        Worker::spawn("generator", MAX_WAITING_PER_ADDRESS, || ()).map(Self)
    }

    /// Other work that draws labyrinths, in the same queue.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        payer: &Payer,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.0.run(payer, |()| work()).await
    }

    /// Anyone who knows `design` can make the same course. So it must not be the seed of the game's dice.
    pub(crate) async fn make(
        &self,
        payer: &Payer,
        kind: Kind,
        level: Level,
        design: Seed,
    ) -> Result<Arc<Course>, Refusal> {
        let layout = self.0.run(payer, move |()| Layout::generate(kind, level, design)).await?;
        layout.map(|layout| Course::one_off(level, layout)).ok_or_else(|| no_luck(kind, level))
    }

    /// With the seed of its dice, which follows from `design`. So that must stay secret.
    pub(crate) async fn make_daily(
        &self,
        payer: &Payer,
        kind: Kind,
        design: Seed,
    ) -> Result<(Layout, Seed), Refusal> {
        let made = self.0.run(payer, move |()| Layout::generate_daily(kind, design)).await?;
        made.ok_or_else(|| no_luck(kind, Level::Normal))
    }
}

fn no_luck(kind: Kind, level: Level) -> Refusal {
    Code::Busy
        .because(format!("No {level} {} came of that try.", spec(kind).course_noun))
        .advise("Try again.")
}
