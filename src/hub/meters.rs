//! Counts what happens seldom: arrivals, refusals and endings. A line that works touches none of it.

use std::marker::PhantomData;

use parking_lot::Mutex;
use protocol::Code;
use strum::IntoEnumIterator;

use crate::games::Kind;
use crate::model::{Counts, WayIn};

#[derive(Default)]
pub(crate) struct Meters {
    pub connections: Tally<WayIn>,
    pub arrivals: Tally<WayIn>,
    pub turned_away: Tally<TurnedAway>,
    pub finished: Tally<Kind>,
    pub refusals: Tally<Code>,
}

/// Why the gate kept a connection out.
#[derive(Clone, Copy, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum TurnedAway {
    Banned,
    ServerFull,
    AddressFull,
}

/// A number for each value of an enum, so nothing that a client sends can add a label.
pub(crate) struct Tally<T>(Mutex<Counts>, PhantomData<T>);

impl<T: IntoEnumIterator + Into<&'static str>> Default for Tally<T> {
    fn default() -> Self {
        Self(Mutex::new(T::iter().map(|value| (value.into(), 0)).collect()), PhantomData)
    }
}

impl<T: Into<&'static str>> Tally<T> {
    pub(crate) fn add(&self, value: T) {
        self.0.lock().entry(value.into()).and_modify(|count| *count += 1);
    }

    pub(crate) fn subtract(&self, value: T) {
        self.0.lock().entry(value.into()).and_modify(|count| *count -= 1);
    }

    pub(super) fn counts(&self) -> Counts {
        self.0.lock().clone()
    }
}

impl TurnedAway {
    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Banned => "This address is banned from this server. Only a host can lift that.",
            Self::ServerFull => {
                "This server is full: it has too many connections. Try again in a while."
            }
            Self::AddressFull => {
                "There are too many connections from your address. Close one, and try again."
            }
        }
    }
}
