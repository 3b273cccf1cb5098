//! One entry of a table's log: what happened, the scene after it, and each rendering of the two.

use parking_lot::Mutex;
use protocol::{Body, GameEvent};

use super::output::write_message;
use super::page::ends_in_gap;
use super::{Attribution, EventJson, Page, Style, TableScene, Viewpoint};
use crate::ids::{Author, GameId, Seq};
use crate::names::Name;

/// Renderings kept for one entry. Rarer window widths are rendered each time.
const MAX_RENDERINGS: usize = 64;

pub(crate) struct Entry {
    pub kind: EntryKind,
    pub scene: TableScene,
    pub author: Author,
    renderings: Mutex<Vec<(Rendering, Box<str>)>>,
}

pub(crate) enum EntryKind {
    /// Its events are in the scene's frame. `by` is `None` when no player made it.
    Move { by: Option<Name> },
    /// A coming or going, which is no part of the game's record.
    Notice(String),
    /// It has no words of its own, as when another seat gives an order.
    SceneChanged,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    /// What happened, with as much of the scene as that calls for.
    Change,
    Scene,
    /// What the scene asks, in words. A bot has only the prompt.
    Question,
}

#[derive(Clone, Copy, PartialEq)]
enum Rendering {
    /// A drawing may open with a blank line, which it leaves out after another.
    Text {
        part: Part,
        style: Style,
        viewpoint: Viewpoint,
        is_after_gap: bool,
    },
    Json {
        part: Part,
        news: bool,
    },
}

impl Entry {
    pub(crate) fn new(kind: EntryKind, scene: TableScene, author: Author) -> Self {
        Self { kind, scene, author, renderings: Mutex::default() }
    }

    /// About how much memory this holds.
    pub(crate) fn bytes(&self) -> usize {
        let renderings: usize = self.renderings.lock().iter().map(|(_, text)| text.len()).sum();
        size_of::<Self>() + self.scene.frame.heap_bytes() + renderings
    }

    /// Its move's events, as a bot is sent them.
    pub(crate) fn event_messages(&self) -> Vec<Body> {
        self.events().into_iter().map(Body::Event).collect()
    }

    pub(crate) fn events(&self) -> Vec<GameEvent> {
        let EntryKind::Move { by } = &self.kind else { return Vec::new() };
        let TableScene { game, seq, shared, ref frame, .. } = self.scene;
        let events = frame.events_json(Attribution { by: by.as_ref(), shared });
        numbered_events(game, seq, by.as_ref(), events).collect()
    }

    /// Renders once for each style, however many are reading.
    pub(super) fn write(
        &self,
        text: &mut String,
        part: Part,
        style: Style,
        viewpoint: Viewpoint,
        news: bool,
    ) {
        let wanted = if style.json {
            Rendering::Json { part, news }
        } else {
            Rendering::Text { part, style, viewpoint, is_after_gap: ends_in_gap(text) }
        };
        let mut renderings = self.renderings.lock();
        if let Some((_, rendered)) = renderings.iter().find(|(made, _)| *made == wanted) {
            return text.push_str(rendered);
        }
        let start = text.len();
        if style.json {
            self.write_json(text, part, news);
        } else {
            self.draw(&mut Page::new(text, style), part, viewpoint);
        }
        // A change is read at once, but the rest may be asked for when its clock has moved on.
        let goes_stale = part != Part::Change && self.scene.countdown.is_some();
        // Someone who plays alone is the only one to be shown their move in this form, and is asked
        // its question again only if they look again.
        let plays_alone = viewpoint != Viewpoint::Watcher && !self.scene.shared;
        let has_not_looked = renderings.is_empty();
        let is_read_once =
            plays_alone && (part == Part::Change || (part == Part::Question && has_not_looked));
        if renderings.len() < MAX_RENDERINGS && !goes_stale && !is_read_once {
            renderings.push((wanted, text.get(start..).unwrap_or_default().into()));
        }
    }

    fn write_json(&self, text: &mut String, part: Part, news: bool) {
        if part == Part::Change {
            self.event_messages().into_iter().for_each(|body| write_message(text, body, news));
        }
        // A notice at a shared table may have changed whose turn it is.
        if part == Part::Scene || matches!(self.kind, EntryKind::Move { .. }) || self.scene.shared {
            write_message(text, Body::Scene(self.scene.to_json()), news);
        }
    }

    fn draw(&self, page: &mut Page, part: Part, viewpoint: Viewpoint) {
        let table = &self.scene;
        match (part, &self.kind) {
            (Part::Scene, _) => table.frame.draw(page, table, viewpoint),
            (Part::Question, _) => table.draw_question(page, viewpoint),
            (Part::Change, EntryKind::Move { by }) => {
                // Someone playing alone knows who moved.
                let names_the_mover = viewpoint == Viewpoint::Watcher || table.shared;
                table.frame.draw_move(
                    page,
                    table,
                    viewpoint,
                    if names_the_mover { by.as_ref() } else { None },
                );
            }
            (Part::Change, EntryKind::Notice(text)) => page.say(text),
            (Part::Change, EntryKind::SceneChanged) => {}
        }
    }
}

/// One move's events for a bot. `last` is the number of the last of them.
pub(crate) fn numbered_events(
    game: GameId,
    last: Seq,
    by: Option<&Name>,
    events: Vec<EventJson>,
) -> impl Iterator<Item = GameEvent> {
    let first = (last + 1).saturating_sub(events.len() as Seq);
    events.into_iter().zip(first..).map(move |(EventJson { event, text }, seq)| GameEvent {
        game: game.0,
        seq,
        event,
        player: by.map(Name::to_string),
        text,
    })
}
