//! How much a run has checked.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fact {
    PlayedEvent,
    WatchedEvent,
    VotedEvent,
    Order,
    Assignment,
    Mark,
    Standings,
    Points,
    Registration,
    Merge,
    Token,
}

const LABELS: [(Fact, &str); 11] = [
    (Fact::PlayedEvent, "events of moves, as a player saw them"),
    (Fact::WatchedEvent, "events of moves, as a watcher saw them"),
    (Fact::VotedEvent, "events of moves that votes made, as a voter saw them"),
    (Fact::Order, "orders in Rivals"),
    (Fact::Assignment, "assignments"),
    (Fact::Mark, "marks"),
    (Fact::Standings, "standings of a series"),
    (Fact::Points, "tables of points after a round"),
    (Fact::Registration, "registrations"),
    (Fact::Merge, "sign-ins that brought a guest's game along"),
    (Fact::Token, "tokens, given or ended"),
];

#[derive(Default)]
pub(super) struct Tally {
    pub kills: usize,
    /// Those of the `kills` that were aimed at a migration.
    pub migrations: usize,
    /// Those of the `migrations` that had not committed.
    pub migrations_cut_short: usize,
    facts: BTreeMap<Fact, usize>,
}

impl Tally {
    pub(super) fn count(&mut self, fact: Fact) {
        *self.facts.entry(fact).or_default() += 1;
    }

    pub(super) fn add_facts(&mut self, other: Self) {
        for (fact, count) in other.facts {
            *self.facts.entry(fact).or_default() += count;
        }
    }

    pub(super) fn has_every_fact(&self) -> bool {
        LABELS.iter().all(|(fact, _)| self.facts.contains_key(fact))
    }

    /// Whether the run has put everything to the test.
    pub(super) fn is_complete(&self) -> bool {
        self.has_every_fact() && self.migrations_cut_short > 0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{:>8} kills", self.kills)?;
        writeln!(out, "{:>8} of them in a start that migrates", self.migrations)?;
        writeln!(out, "{:>8} of those before the migration's commit", self.migrations_cut_short)?;
        for (fact, label) in LABELS {
            writeln!(out, "{:>8} {label}", self.facts.get(&fact).unwrap_or(&0))?;
        }
        Ok(())
    }
}
