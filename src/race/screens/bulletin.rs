//! One update of a race, which all who follow it share. Bots' form of it is rendered once.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use games::words::count;
use protocol::{Body, Info, Stage};

use super::{News, json, news, standings, time_in};
use crate::access::Viewer;
use crate::identity::Update;
use crate::ids::PlayerId;
use crate::race::Race;
use crate::screens::{Attribution, Entry, EntryKind, Ink, Output, Page, SharedMessages, Style};

/// The lines of moves that one update of an open race takes on a screen.
const MOVES_SHOWN: usize = 6;

pub(crate) struct Bulletin {
    pub race: Arc<Race>,
    /// Who has come, gone or finished, and the like. It may be empty.
    words: String,
    has_new_stage: bool,
    has_progress_line: bool,
    moves: Vec<SeenMove>,
    json: OnceLock<SharedMessages>,
}

struct SeenMove {
    player: PlayerId,
    sentence: String,
    json: SharedMessages,
}

impl Bulletin {
    pub(crate) fn without_text(race: Arc<Race>) -> Arc<Self> {
        Self::new(&race, Arc::clone(&race), &News::default(), &VecDeque::new())
    }

    /// Two bulletins: one for those in the race, and one for other watchers, without the private
    /// racers.
    pub(crate) fn inside_and_outside(
        race: &Arc<Race>,
        news: &News,
        moves: &VecDeque<Arc<Entry>>,
    ) -> [Arc<Self>; 2] {
        let inside = Self::new(race, Arc::clone(race), news, moves);
        let public = race.in_public();
        let outside = if Arc::ptr_eq(race, &public) {
            Arc::clone(&inside)
        } else {
            Self::new(race, public, news, moves)
        };
        [inside, outside]
    }

    /// `race` is as much of the `whole` as its readers may know.
    fn new(whole: &Race, race: Arc<Race>, news: &News, moves: &VecDeque<Arc<Entry>>) -> Arc<Self> {
        Arc::new(Self {
            words: news.in_words(whole, &race),
            has_new_stage: news.since.as_ref().is_some_and(|since| race.has_moved_on_from(since)),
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

    /// Whether more than the figures has changed.
    fn has_news(&self) -> bool {
        self.has_new_stage || !self.words.is_empty()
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
            moves.iter().for_each(|seen| out.send_shared(&seen.json));
            return out.send_shared(self.json.get_or_init(|| self.for_bots()));
        }
        let has_line = self.has_news() || (self.has_progress_line && onlooker);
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
        let race = &self.race;
        let id = self.race.id;
        if self.has_new_stage && race.has_started() && !race.is_running() {
            standings::draw(page, race, me, None);
        } else if !self.words.is_empty() {
            page.say_in(Ink::Talk, format!("Race {id}: {}", self.words));
        } else if race.stage == Stage::Running {
            let progress = news::progress(race, None);
            page.say_in(Ink::Faint, format!("Race {id}, {}. {progress}", time_in(race)));
        } else {
            page.say(standings::heading(race));
        }
    }

    fn for_bots(&self) -> SharedMessages {
        let text = Page::plain(Style::JSON, |page| self.draw_words(page, None));
        SharedMessages::new(vec![Body::Info(Info { topic: json::topic(&self.race), text })])
    }
}

impl Update for Bulletin {
    fn is_superseded_by(&self, later: &dyn Any) -> bool {
        let is_same_race =
            later.downcast_ref::<Self>().is_some_and(|later| later.race.id == self.race.id);
        is_same_race && !self.has_news() && self.moves.is_empty()
    }
}

impl SeenMove {
    /// `None` for an entry that is no move, and for a private racer's.
    fn of(entry: &Entry, race: &Race) -> Option<Self> {
        let EntryKind::Move { by: Some(by) } = &entry.kind else { return None };
        let scene = &entry.scene;
        let racer = race.racers.iter().find(|it| it.game == Some(scene.game) && !it.private)?;
        let told = scene.frame.events_json(Attribution { by: None, shared: false });
        let sentence = format!("{by}: {}", told.first()?.text);
        Some(Self { player: racer.id, sentence, json: SharedMessages::new(entry.event_messages()) })
    }
}
