//! Counts what happens seldom: arrivals, refusals and endings.

use std::sync::Arc;

use futures::future::BoxFuture;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use protocol::{Code, Counts, Kind, Refusal, WayIn};
use strum::IntoEnumIterator;

use crate::bus::Listener;
use crate::cost::Payer;
use crate::table::TableEvent;

/// A label's value is always an enum's word, so nothing that a client sends can add one.
type Label = [(&'static str, &'static str); 1];

#[derive(Default)]
pub(crate) struct Meters {
    pub connections: Family<Label, Gauge>,
    pub arrivals: Family<Label, Counter>,
    pub turned_away: Family<Label, Counter>,
    pub finished: Family<Label, Counter>,
    pub refusals: Family<Label, Counter>,
}

/// An enum that a metric is counted by.
pub(super) trait Labelled: IntoEnumIterator + Into<&'static str> + Copy {
    const NAME: &'static str;

    fn label(self) -> Label {
        [(Self::NAME, self.into())]
    }
}

impl Labelled for WayIn {
    const NAME: &'static str = "way_in";
}

impl Labelled for TurnedAway {
    const NAME: &'static str = "reason";
}

impl Labelled for Kind {
    const NAME: &'static str = "kind";
}

impl Labelled for Code {
    const NAME: &'static str = "code";
}

impl Meters {
    pub(crate) fn note_arrival(&self, way_in: WayIn) {
        self.arrivals.get_or_create(&way_in.label()).inc();
        self.connections.get_or_create(&way_in.label()).inc();
    }

    pub(crate) fn note_departure(&self, way_in: WayIn) {
        self.connections.get_or_create(&way_in.label()).dec();
    }

    pub(crate) fn note_turned_away(&self, why: TurnedAway) {
        self.turned_away.get_or_create(&why.label()).inc();
    }

    pub(crate) fn note_refusal(&self, code: Code) {
        self.refusals.get_or_create(&code.label()).inc();
    }

    pub(super) fn open_connections(&self) -> Counts {
        let open =
            |way_in: WayIn| self.connections.get_or_create(&way_in.label()).get().unsigned_abs();
        WayIn::iter().map(|way_in| (way_in.into(), open(way_in))).collect()
    }
}

/// The count for every value of `T`. Those that had none are in `family` from now on, at 0.
pub(super) fn counts<T: Labelled>(family: &Family<Label, Counter>) -> Counts {
    T::iter().map(|value| (value.into(), family.get_or_create(&value.label()).get())).collect()
}

impl Listener<TableEvent> for Meters {
    fn on_event<'a>(
        self: Arc<Self>,
        _: &'a Payer,
        event: &'a TableEvent,
    ) -> BoxFuture<'a, Result<(), Refusal>> {
        if let TableEvent::Ended { kind, .. } | TableEvent::Stopped { kind } = event {
            self.finished.get_or_create(&kind.label()).inc();
        }
        Box::pin(async { Ok(()) })
    }
}

/// Why the gate kept a connection out.
#[derive(Clone, Copy, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum TurnedAway {
    Banned,
    ServerFull,
    AddressFull,
}
