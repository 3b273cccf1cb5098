//! Plays the games of one batch, and says how each bot did in each.

use std::collections::HashMap;
use std::sync::Arc;

use games::{Level, spec};

use super::Contest;
use super::fixture::Fixture;
use super::program::Forfeit;
use super::series::{Played, Series};
use crate::table::Transcript;

pub(crate) struct GameResult {
    /// Counted from 0.
    pub number: u32,
    /// One for each bot.
    pub entries: Vec<Entry>,
}

/// How one bot did in one game.
#[derive(Clone, Default)]
pub(crate) struct Entry {
    pub has_won: bool,
    /// The moves of a delivery, or the steps of a clear.
    pub score: Option<u32>,
    /// At a table, if anyone won there.
    pub place: Option<u8>,
    pub forfeit: Option<Forfeit>,
    /// `None` if it forfeited before the game began.
    pub game: Option<Arc<Game>>,
}

pub(crate) struct Game {
    pub transcript: Transcript,
    /// The bots that have a seat in it. A computer at a table has none.
    pub seats: Vec<usize>,
}

pub(super) struct Umpire<'a> {
    contest: &'a Contest,
    /// The number of the first game past this batch.
    end: u32,
    /// The series that are under way, by the programs in them.
    series: HashMap<Vec<usize>, Series>,
}

impl<'a> Umpire<'a> {
    pub(super) fn new(contest: &'a Contest, end: u32) -> Self {
        Self { contest, end, series: HashMap::new() }
    }

    pub(super) async fn play(&mut self, number: u32) -> anyhow::Result<GameResult> {
        let entries = if spec(self.contest.kind).is_scored() {
            self.play_puzzle(number).await?
        } else {
            self.play_table(number).await?
        };
        Ok(GameResult { number, entries })
    }

    async fn play_puzzle(&mut self, number: u32) -> anyhow::Result<Vec<Entry>> {
        let (course, seed) = self.contest.puzzle(number)?;
        let mut entries = Vec::new();
        for bot in 0..self.contest.bots.len() {
            let fixture =
                Fixture { course: Arc::clone(&course), seed, lineup: None, bots: vec![bot] };
            let Played { transcript, forfeit } =
                self.play_fixture(&fixture, self.end - number).await?;
            let forfeit = forfeit.map(|(_, forfeit)| forfeit);
            let finished = if forfeit.is_none() { transcript.as_ref() } else { None };
            let score = finished.and_then(|transcript| transcript.progress().score);
            let game = transcript.map(|transcript| Arc::new(Game { transcript, seats: vec![bot] }));
            entries.push(Entry {
                has_won: course.is_won_by(score),
                score,
                place: None,
                forfeit,
                game,
            });
        }
        Ok(entries)
    }

    /// After a forfeit, the others play the game again without that bot.
    async fn play_table(&mut self, number: u32) -> anyhow::Result<Vec<Entry>> {
        let mut entries = vec![Entry::default(); self.contest.bots.len()];
        let mut remaining = Vec::from_iter(0..entries.len());
        while !remaining.is_empty() {
            let fixture = self.contest.table(number, &remaining)?;
            // The next game has everyone in it again, and so needs another series.
            let rounds = if remaining.len() == entries.len() { self.end - number } else { 1 };
            let Played { transcript, forfeit } = self.play_fixture(&fixture, rounds).await?;
            let seats = self.contest.programs_in(&fixture);
            let game = transcript.map(|transcript| Arc::new(Game { transcript, seats }));
            if let Some((bot, forfeit)) = forfeit {
                entries[bot] = Entry { forfeit: Some(forfeit), game, ..Entry::default() };
                remaining.retain(|&other| other != bot);
                continue;
            }
            let finishes = game.as_ref().map(|game| game.transcript.progress().finishes);
            for (&bot, finish) in fixture.bots.iter().zip(finishes.into_iter().flatten()) {
                let place = finish.and_then(|finish| finish.place);
                // A bot that all the others have forfeited to wins by finishing its game.
                let has_won = place == Some(1) || remaining.len() == 1;
                entries[bot] = Entry { has_won, place, game: game.clone(), ..Entry::default() };
            }
            break;
        }
        Ok(entries)
    }

    /// A series that has to be opened for it gets so many `rounds`.
    async fn play_fixture(&mut self, fixture: &Fixture, rounds: u32) -> anyhow::Result<Played> {
        // The programs come first, so a game that opens with a level has none.
        if let Some(level) = self.contest.bots[fixture.bots[0]].level {
            return play_in_memory(fixture, level);
        }
        let mut programs = self.contest.programs_in(fixture);
        programs.sort();
        loop {
            let mut series = match self.series.remove(&programs) {
                Some(series) => series,
                None => Series::open(self.contest, fixture, rounds).await?,
            };
            let played = series.play(self.contest, fixture).await?;
            if played.as_ref().is_some_and(|played| played.forfeit.is_none()) && !series.is_over() {
                self.series.insert(programs.clone(), series);
            } else {
                series.close().await;
            }
            if let Some(played) = played {
                return Ok(played);
            }
        }
    }
}

fn play_in_memory(fixture: &Fixture, level: Level) -> anyhow::Result<Played> {
    let Fixture { course, seed, lineup, .. } = fixture;
    let mut transcript = match lineup {
        Some(lineup) => Transcript::deal(course, *seed, lineup)?,
        None => Transcript::new(course, *seed),
    };
    transcript.play_out(level)?;
    Ok(Played { transcript: Some(transcript), forfeit: None })
}
