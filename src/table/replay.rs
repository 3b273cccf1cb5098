//! A stored game as a watcher saw it. Stepping, a bot's `replay` and `admin export` all use this.

use std::ops::RangeInclusive;

use protocol::{Body, GameEvent, Refusal};

use super::live::{past_occupants, past_scene};
use super::{Playback, Record, StoredMove};
use crate::ids::{Author, Seq};
use crate::screens::{Attribution, Entry, EntryKind, Output, Viewpoint, numbered_events};

pub(crate) struct Replay {
    playback: Playback,
    /// How many moves have been played.
    step: usize,
    /// The latest move, with the scene after it.
    current: Entry,
    /// Copies of the game at earlier steps, so that going back need not begin at the start.
    checkpoints: Vec<(usize, Record)>,
}

impl Replay {
    pub(crate) fn new(playback: Playback) -> Self {
        let current = past_entry(&playback.record, None);
        Self { playback, step: 0, current, checkpoints: Vec::new() }
    }

    pub(crate) fn record(&self) -> &Record {
        &self.playback.record
    }

    pub(crate) fn step(&self) -> usize {
        self.step
    }

    pub(crate) fn current(&self) -> &Entry {
        &self.current
    }

    /// Goes to the scene after `wanted` moves, or after the last if there are fewer.
    pub(crate) async fn seek(&mut self, wanted: usize) -> Result<(), Refusal> {
        if wanted == self.step {
            return Ok(());
        }
        if wanted < self.step {
            // Showing a move takes playing it, so the checkpoint must come before it.
            self.checkpoints.retain(|&(step, _)| step < wanted.max(1));
            if let Some((step, record)) = self.checkpoints.pop() {
                self.step = step;
                self.playback.rewind(record);
            }
        }
        self.checkpoints.retain(|&(step, _)| is_worth_keeping(step, wanted));
        let mut last = None;
        while self.step < wanted {
            if is_worth_keeping(self.step, wanted) {
                self.checkpoints.push((self.step, self.playback.record.clone()));
            }
            let Some(stored) = self.playback.next().await? else { break };
            last = Some(stored);
            self.step += 1;
        }
        self.current = past_entry(&self.playback.record, last);
        Ok(())
    }

    /// Writes the next events for a bot, until `out` is full, and the last scene after the last
    /// of them. Returns whether there is more.
    pub(crate) async fn write_events(&mut self, out: &mut Output) -> Result<bool, Refusal> {
        while let Some(stored) = self.playback.next().await? {
            for event in events_of(&self.playback.record, &stored) {
                out.send(Body::Event(event));
            }
            if out.is_full() {
                return Ok(true);
            }
        }
        out.scene(&past_entry(&self.playback.record, None), Viewpoint::Watcher);
        Ok(false)
    }
}

/// The events of a stored game that have these numbers.
pub(crate) async fn past_events(
    mut playback: Playback,
    wanted: RangeInclusive<Seq>,
) -> Result<Vec<GameEvent>, Refusal> {
    let mut events = Vec::new();
    while playback.record.seq < *wanted.end()
        && let Some(stored) = playback.next().await?
    {
        if stored.seq >= *wanted.start() {
            events.extend(events_of(&playback.record, &stored));
        }
    }
    events.retain(|event| wanted.contains(&event.seq));
    Ok(events)
}

/// `stored` is the move that `record` has just been given.
fn events_of(record: &Record, stored: &StoredMove) -> Vec<GameEvent> {
    let by = record.mover(stored.seat);
    let attribution = Attribution { by: by.as_ref(), shared: record.header.is_shared() };
    let events = record.game.events_json(attribution, &past_occupants(record));
    numbered_events(record.header.id, stored.seq, by.as_ref(), events).collect()
}

/// Keeps the start, and one checkpoint for each power of two of distance: 18 in the longest game.
fn is_worth_keeping(step: usize, wanted: usize) -> bool {
    if step == 0 {
        return true;
    }
    // The rounder a step, the further it serves: 12 is a multiple of 4, and so is kept up to step 20.
    let reach = 2 << step.trailing_zeros();
    wanted - step <= reach
}

pub(super) fn past_entry(record: &Record, stored: Option<StoredMove>) -> Entry {
    let kind = stored.map_or(EntryKind::SceneChanged, |stored| EntryKind::Move {
        by: record.mover(stored.seat),
    });
    Entry::new(kind, past_scene(record), Author::SERVER)
}
