//! One update of a race, which all who follow it share. Bots' form of it is rendered once.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::{News, facts, news, table, time_in};
use crate::access::Viewer;
use crate::identity::PlayerId;
use crate::race::{Race, Stage};
use crate::util::words::count;
use crate::view::{Entry, EntryKind, Ink, Output, Page, Topic};
use crate::view::{Teller, write_events};

/// The lines of moves that one update of an open race takes on a screen.
const MOVES_SHOWN: usize = 6;

pub(crate) struct Bulletin {
    pub race: Arc<Race>,
    /// Empty when only the figures have changed.
    words: String,
    has_new_stage: bool,
    has_progress_line: bool,
    moves: Vec<SeenMove>,
    json: OnceLock<String>,
}

struct SeenMove {
    player: PlayerId,
    sentence: String,
    json: String,
}

impl Bulletin {
    pub(crate) fn wordless(race: Arc<Race>) -> Arc<Self> {
        Self::new(&race, Arc::clone(&race), &News::default(), &VecDeque::new())
    }

    /// For those in the race, and for its other watchers, who are not told of private racers.
    pub(crate) fn inside_and_outside(
        race: &Arc<Race>,
        news: &News,
        moves: &VecDeque<Arc<Entry>>,
    ) -> [Arc<Self>; 2] {
        let (inside, public) = (Self::new(race, Arc::clone(race), news, moves), race.in_public());
        let outside = match Arc::ptr_eq(race, &public) {
            true => Arc::clone(&inside),
            false => Self::new(race, public, news, moves),
        };
        [inside, outside]
    }

    fn new(whole: &Race, race: Arc<Race>, news: &News, moves: &VecDeque<Arc<Entry>>) -> Arc<Self> {
        let is_new = |before: &Arc<Race>| (before.stage, before.round) != (race.stage, race.round);
        Arc::new(Self {
            words: news.in_words(whole, &race),
            has_new_stage: news.since.as_ref().is_some_and(is_new),
            has_progress_line: news.progress_line,
            moves: moves.iter().filter_map(|entry| SeenMove::of(entry, &race)).collect(),
            json: OnceLock::new(),
            race,
        })
    }

    /// Whether a round has begun or ended with it.
    pub(crate) fn has_new_stage(&self) -> bool {
        self.has_new_stage
    }

    /// Whether someone who has not read it yet loses nothing if `later` takes its place.
    pub(crate) fn gives_way_to(&self, later: &Self) -> bool {
        self.race.id == later.race.id && self.words.is_empty() && self.moves.is_empty()
    }

    /// An `onlooker` is at the race and at no game, so has room for its progress and its moves.
    pub(crate) fn draw(&self, out: &mut Output, viewer: &Viewer, onlooker: bool) {
        let race = &self.race;
        let may_see_moves = onlooker
            && race.unfinished_game_of(viewer.player).is_none()
            && !viewer.is_racing_on(&race.terms.course);
        let is_seen = |it: &&SeenMove| may_see_moves && !viewer.is_blocked_by(it.player);
        let moves: Vec<_> = self.moves.iter().filter(is_seen).collect();
        if out.style.json {
            moves.iter().for_each(|seen| out.put_rendered(&seen.json));
            return out.put_rendered(self.json.get_or_init(|| self.for_bots()));
        }
        let has_line = !self.words.is_empty() || (self.has_progress_line && onlooker);
        if has_line || !moves.is_empty() {
            out.gap();
        }
        out.prose(|page| {
            let (earlier, shown) = moves.split_at(moves.len().saturating_sub(MOVES_SHOWN));
            if !earlier.is_empty() {
                page.say_in(Ink::Faint, format!("After {}:", count(earlier.len(), "other move")));
            }
            shown.iter().for_each(|seen| page.say(&seen.sentence));
            if has_line {
                self.draw_words(page, Some(viewer.player));
            }
        });
    }

    /// The whole table would scroll a racer's game away, so it comes only at the end of a round.
    fn draw_words(&self, page: &mut Page, me: Option<PlayerId>) {
        let (race, id) = (&self.race, self.race.id);
        if self.has_new_stage && race.has_started() && !race.is_running() {
            table::draw(page, race, me, None);
        } else if !self.words.is_empty() {
            page.say_in(Ink::Talk, format!("Race {id}: {}", self.words));
        } else if race.stage == Stage::Running {
            let progress = news::progress(race, None);
            page.say_in(Ink::Faint, format!("Race {id}, {}. {progress}", time_in(race)));
        } else {
            page.say(table::heading(race));
        }
    }

    fn for_bots(&self) -> String {
        let mut out = Output::for_bots();
        out.info(Topic::Race, facts::of(&self.race), |page| self.draw_words(page, None));
        out.take().text
    }
}

impl SeenMove {
    /// `None` for an entry that is no move, and for a private racer's.
    fn of(entry: &Entry, race: &Race) -> Option<Self> {
        let EntryKind::Move { by: Some(by), events } = &entry.kind else { return None };
        let scene = &entry.scene;
        let racer = race.racers.iter().find(|it| it.game == Some(scene.game) && !it.private)?;
        let mut json = String::new();
        let teller = Teller { by: Some(by), shared: false, cast: None };
        write_events(&mut json, scene.game, scene.seq, teller, events);
        let (_, what) = Teller { by: None, ..teller }.tell(events.first()?);
        Some(Self { player: racer.id, sentence: format!("{by}: {what}"), json })
    }
}
