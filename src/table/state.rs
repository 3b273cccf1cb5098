//! All that changes at a table, behind its one short lock.

use std::collections::HashMap;
use std::time::Duration;

use super::log::Log;
use super::scene::scene;
use super::seating::Seating;
use crate::model::Record;
use crate::player::PlayerId;
use crate::util::pace::Pace;
use crate::view::{Entry, Happening};

/// Past this pace, comings, goings and new names change the scene without a word, so that they
/// are no way round a block or a mute.
const NOTICE_TIME: Duration = Duration::from_secs(10);
const NOTICE_BURST: u32 = 30;

pub(super) struct State {
    pub record: Record,
    pub seating: Seating,
    /// With how many cursors each has here: two, for a moment, when offered this table again.
    pub watchers: HashMap<PlayerId, usize>,
    pub log: Log,
    notices: Pace,
}

impl State {
    pub(super) fn new(record: Record) -> Self {
        let seating = Seating::new();
        let log = Log::new(Entry::new(Happening::Nothing, scene(&record, &seating)));
        Self { record, seating, watchers: HashMap::new(), log, notices: Pace::default() }
    }

    /// Adds an entry to the log, with the scene as it now stands.
    pub(super) fn publish(&mut self, happening: Happening) {
        self.log.push(Entry::new(happening, scene(&self.record, &self.seating)));
    }

    pub(super) fn publish_notice(&mut self, text: impl Into<String>) {
        if self.notices.wait(NOTICE_TIME * NOTICE_BURST).is_zero() {
            self.notices.book(NOTICE_TIME);
            self.publish(Happening::Notice(text.into()));
        } else {
            self.publish(Happening::Nothing);
        }
    }

    pub(super) fn is_live(&self) -> bool {
        self.seating.present().next().is_some() && !self.record.is_over()
    }

    pub(super) fn eject_watchers_if_private(&mut self) {
        self.watchers.retain(|watcher, _| self.record.is_listed_for(*watcher));
    }
}
