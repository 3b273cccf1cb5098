//! What a round is played on, and who meets whom in it. This is slow work, which is done before the
//! race is locked.
//!
//! Each table of Rivals is started in memory, and one transaction stores the round with all of
//! them, so no table ever gathers.

use std::sync::Arc;

use games::{Course, Lineup, Seed, Throw};
use protocol::{Code, Refusal};

use super::draw::{Draw, draw};
use super::{Race, Races};
use crate::cost::Payer;
use crate::ids::{GameId, PlayerId};
use crate::table::{GameIds, Transcript, draw_seed};

pub(crate) struct NextRound {
    pub course: Arc<Course>,
    pub seed: Seed,
    /// Empty if each racer has a game of their own.
    pub tables: Vec<DrawnTable>,
}

pub(crate) struct DrawnTable {
    pub id: GameId,
    /// In the order of their seats.
    pub players: Vec<PlayerId>,
    /// With its computers.
    pub parties: usize,
    pub start: Transcript,
}

impl NextRound {
    pub(super) fn table_of(&self, player: PlayerId) -> Option<GameId> {
        self.tables.iter().find(|table| table.players.contains(&player)).map(|table| table.id)
    }

    /// Whether its tables were drawn for just these players.
    pub(super) fn seats_exactly(&self, players: &[PlayerId]) -> bool {
        let seats: usize = self.tables.iter().map(|table| table.players.len()).sum();
        seats == players.len() && players.iter().all(|&player| self.table_of(player).is_some())
    }
}

impl Races {
    pub(super) async fn next_round(
        &self,
        payer: &Payer,
        race: &Race,
    ) -> Result<NextRound, Refusal> {
        let generator = &self.catalog.generator;
        let mut course = Arc::clone(&race.terms.course);
        if let Some(level) = race.terms.level
            && race.has_started()
        {
            course = generator.make(payer, course.kind(), level, draw_seed()?).await?;
        }
        let seed = draw_seed()?;
        if !race.terms.has_tables() {
            return Ok(NextRound { course, seed, tables: Vec::new() });
        }
        let players = race.next_field();
        let tables = Arc::clone(&self.tables);
        generator.run(payer, move || deal_tables(course, seed, players, &tables.ids)).await?
    }
}

/// Each table has dice of its own, or a quick one would show a slow one what its caves hold.
fn deal_tables(
    course: Arc<Course>,
    seed: Seed,
    players: Vec<PlayerId>,
    ids: &GameIds,
) -> Result<NextRound, Refusal> {
    let mut dice = seed.dice(Throw::Tables);
    let Draw { parties, tables: drawn } = draw(players, &course.layout.table_sizes(), &mut dice)
        .ok_or_else(|| Code::Unsuitable.because(format!("{} suits no table.", course.name)))?;
    let level = course.computers_level().unwrap_or_default();
    let mut tables = Vec::new();
    for players in drawn {
        let lineup = Lineup::filled(players.len(), parties, level);
        let start = Transcript::deal(&course, dice.seed(), &lineup)?;
        tables.push(DrawnTable { id: ids.next(), players, parties, start });
    }
    Ok(NextRound { course, seed, tables })
}
