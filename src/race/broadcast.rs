//! Decides when a race's followers get an update, and whether it has any text.
//!
//! Programs get the standings at every update. People get a line only so often, and that line
//! covers all that has happened since the last.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::screens::{Bulletin, News};
use super::{LiveRace, Race};
use crate::identity::{Message, Online};
use crate::ids::Author;

/// The seconds of quiet after each line on who has come, gone or finished. The last repeats.
const QUIET_WHILE_GATHERING: &[u64] = &[0, 0, 2, 8, 20, 30];
const QUIET_WHILE_RUNNING: &[u64] = &[0, 0, 0, 2, 5];
const PROGRESS_LINE_INTERVAL: Duration = Duration::from_secs(5);
/// The time left at which racers are warned. A warning needs a round at least twice that long.
const WARNINGS: [Duration; 2] = [Duration::from_secs(60), Duration::from_secs(10)];

pub(super) struct Broadcaster {
    /// The race as last sent, and as last put into words.
    sent: Arc<Race>,
    announced: Arc<Race>,
    /// How many lines of news there have been since the stage last changed.
    lines: usize,
    quiet_until: Instant,
    /// When watchers may next get a line of everyone's progress, and whether one is owed.
    next_progress_line_at: Instant,
    is_progress_line_owed: bool,
    /// The least of the `WARNINGS` that the round has passed.
    warned_of: Duration,
}

impl Broadcaster {
    pub(super) fn new(race: &Arc<Race>) -> Self {
        Self {
            sent: Arc::clone(race),
            announced: Arc::clone(race),
            lines: 0,
            quiet_until: Instant::now(),
            next_progress_line_at: Instant::now(),
            is_progress_line_owed: false,
            warned_of: race.time_left().unwrap_or(Duration::MAX),
        }
    }

    /// Broadcasts a change now if it is due. Returns false if it is left for the next update.
    pub(super) fn tell_if_due(
        &mut self,
        live: &Arc<LiveRace>,
        online: &Online,
        author: Author,
    ) -> bool {
        let race = live.race();
        let is_due = self.has_words(&race);
        if is_due {
            self.update(live, online, author);
        }
        live.request_update();
        is_due
    }

    /// Sends whatever there is to send, and asks for another update if it holds any words back.
    pub(super) fn update(&mut self, live: &Arc<LiveRace>, online: &Online, author: Author) {
        let race = live.race();
        let moves = live.take_moves();
        self.is_progress_line_owed |= race.is_running() && has_advanced(&self.sent, &race);
        let since = if self.has_words(&race) { Some(self.mark_announced(&race)) } else { None };
        let news = News {
            since,
            warning: self.take_warning(&race),
            progress_line: self.take_progress_line(),
        };
        let before = std::mem::replace(&mut self.sent, Arc::clone(&race));
        if !Arc::ptr_eq(&before, &race) || !news.is_empty() || !moves.is_empty() {
            let [inside, outside] = Bulletin::inside_and_outside(&race, &news, &moves);
            let mut everyone = live.everyone();
            if race.is_over() && !race.has_started() {
                // A race that is called off has no racers left, and some may have stepped away.
                everyone.extend(before.racers.iter().map(|racer| racer.id));
            }
            for connection in everyone.into_iter().filter_map(|id| online.get(id)) {
                let bulletin = if race.includes(connection.id()) { &inside } else { &outside };
                connection.inbox.send(Message::Update(bulletin.clone()), author);
            }
        }
        if self.is_progress_line_owed || News::is_any_between(&self.announced, &race) {
            live.request_update();
        }
    }

    /// How long until the next warning that time is running out.
    pub(super) fn until_warning(&self, race: &Race) -> Option<Duration> {
        Some(race.time_left()?.saturating_sub(self.warnings_to_come(race).next()?))
    }

    fn warnings_to_come(&self, race: &Race) -> impl Iterator<Item = Duration> + use<> {
        let warned_of = self.warned_of;
        let limit = race.terms.time_limit.unwrap_or_default();
        WARNINGS.into_iter().filter(move |&warning| warning < warned_of && warning * 2 <= limit)
    }

    fn take_warning(&mut self, race: &Race) -> Option<Duration> {
        let left = race.time_left()?;
        self.warned_of = self.warnings_to_come(race).filter(|&warning| left <= warning).min()?;
        Some(self.warned_of)
    }

    fn take_progress_line(&mut self) -> bool {
        let is_due = self.is_progress_line_owed && self.next_progress_line_at <= Instant::now();
        if is_due {
            self.is_progress_line_owed = false;
            self.next_progress_line_at = Instant::now() + PROGRESS_LINE_INTERVAL;
        }
        is_due
    }

    /// Whether people are due a line of news. Arrivals and results wait for the quiet to end.
    fn has_words(&self, race: &Race) -> bool {
        let announced = &self.announced;
        // These change where people are, or who may do what.
        let is_urgent = race.has_moved_on_from(announced)
            || race.owner != announced.owner
            || race.private != announced.private;
        is_urgent || (self.quiet_until <= Instant::now() && News::is_any_between(announced, race))
    }

    /// Records that `race` is being described in text, and returns the state that was last described.
    fn mark_announced(&mut self, race: &Arc<Race>) -> Arc<Race> {
        if race.has_moved_on_from(&self.announced) {
            self.lines = 0;
            self.is_progress_line_owed = false;
            self.warned_of = Duration::MAX;
        }
        let quiet = if race.has_started() { QUIET_WHILE_RUNNING } else { QUIET_WHILE_GATHERING };
        let seconds = quiet[self.lines.min(quiet.len() - 1)];
        self.quiet_until = Instant::now() + Duration::from_secs(seconds);
        self.lines += 1;
        std::mem::replace(&mut self.announced, Arc::clone(race))
    }
}

fn has_advanced(before: &Race, after: &Race) -> bool {
    after.racers.iter().filter(|racer| racer.rank.is_none()).any(|racer| {
        before.racer(racer.id).is_some_and(|was| was.progress.percent != racer.progress.percent)
    })
}
