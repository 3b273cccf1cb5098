//! One entry of a table's log: what happened, the scene after it, and each rendering of the two.

use std::sync::Arc;

use parking_lot::Mutex;
use protocol::Phase;
use serde::{Serialize, Serializer};

use super::output::object;
use super::rivals::{self, Cast};
use super::{Countdown, Ink, Page, Style, quest, zero};
use crate::games::quest::Folk;
use crate::games::rivals::PartyId;
use crate::games::zero::Placement;
use crate::games::{Event, Kind, Scene};
use crate::identity::{Name, PlayerId};
use crate::model::{Course, GameId, NameOwner, Seq};
use crate::util::author::Author;
use crate::util::words::list;

/// Renderings kept for one entry. Rarer window widths are rendered each time.
const MAX_RENDERINGS: usize = 32;

/// A game's scene with its place at the table. Text and JSON are both made from this alone.
#[derive(Debug, Serialize)]
pub(crate) struct TableScene {
    pub game: GameId,
    pub kind: Kind,
    #[serde(rename = "name", serialize_with = "course_name")]
    pub course: Arc<Course>,
    #[serde(rename = "players", serialize_with = "names")]
    pub seats: Vec<SeenSeat>,
    /// The players who may move now.
    #[serde(serialize_with = "names")]
    pub turn: Vec<SeenSeat>,
    pub seq: Seq,
    pub phase: Phase,
    #[serde(skip)]
    pub shared: bool,
    /// At a live table of Rivals.
    #[serde(flatten)]
    pub countdown: Option<Countdown>,
    pub ranked: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub daily: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<GameId>,
    /// The seats of a shared Fellowship that is not over, for bots. Any other game has none here.
    #[serde(rename = "seats", skip_serializing_if = "Vec::is_empty")]
    pub shared_seats: Vec<SeenSeat>,
    #[serde(flatten)]
    pub scene: Scene,
    /// In a quest.
    #[serde(flatten)]
    pub flavour: Option<quest::Flavour>,
    #[serde(skip)]
    pub example: Option<Placement>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SeenSeat {
    #[serde(skip)]
    pub player: PlayerId,
    #[serde(rename = "player")]
    pub name: Name,
    #[serde(skip)]
    pub name_owner: NameOwner,
    pub folk: Folk,
    /// In Rivals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub party: Option<PartyId>,
    pub present: bool,
}

fn course_name<S: Serializer>(course: &Course, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&course.name)
}

fn names<S: Serializer>(seats: &[SeenSeat], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(seats.iter().map(|seat| &seat.name))
}

pub(crate) enum EntryKind {
    /// `by` is `None` when no player made it, as when a race is called off.
    Move {
        by: Option<Name>,
        events: Vec<Event>,
    },
    /// A coming or going, which is no part of the game's record.
    Notice(String),
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Player,
    /// A player of Rivals, to whom one party is "you".
    Rival(PartyId),
    Watcher,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    News,
    Scene,
}

pub(crate) struct Entry {
    pub kind: EntryKind,
    pub scene: TableScene,
    pub author: Author,
    renderings: Mutex<Vec<(Rendering, Box<str>)>>,
}

type Rendering = (Part, Style, Role);

#[derive(Serialize)]
struct Told<'a> {
    game: GameId,
    seq: Seq,
    #[serde(flatten)]
    event: &'a Event,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<&'a Name>,
    text: String,
}

impl Entry {
    pub(crate) fn new(kind: EntryKind, scene: TableScene) -> Self {
        Self { kind, scene, author: Author::current(), renderings: Mutex::default() }
    }

    /// About how much memory this holds.
    pub(crate) fn bytes(&self) -> usize {
        let scene = match &self.scene.scene {
            Scene::Quest(quest) => size_of_val(&quest.visited[..]),
            Scene::Zero(zero) => size_of_val(zero.board.cells()),
            Scene::Rivals(rivals) => rivals.as_ref().map_or(0, |it| size_of_val(&it.caves[..])),
        };
        let renderings: usize = self.renderings.lock().iter().map(|(_, text)| text.len()).sum();
        size_of::<Self>() + scene + renderings
    }

    pub(super) fn notice(&self) -> Option<&str> {
        if let EntryKind::Notice(text) = &self.kind { Some(text) } else { None }
    }

    pub(super) fn write_news(&self, text: &mut String, style: Style, role: Role) {
        self.write(text, (Part::News, style, role));
    }

    pub(super) fn write_scene(&self, text: &mut String, style: Style, role: Role) {
        self.write(text, (Part::Scene, style, role));
    }

    /// Renders once for each style, however many are reading.
    fn write(&self, text: &mut String, (part, style, role): Rendering) {
        let for_bots = (part, Style { json: true, ..Style::PLAIN }, Role::Watcher);
        let wanted = if style.json { for_bots } else { (part, style, role) };
        let mut renderings = self.renderings.lock();
        if let Some((_, rendered)) = renderings.iter().find(|(made, _)| *made == wanted) {
            return text.push_str(rendered);
        }
        let start = text.len();
        match (part, style.json) {
            (Part::News, true) => {
                if let EntryKind::Move { by, events } = &self.kind {
                    let TableScene { game, seq, shared, .. } = self.scene;
                    let cast = Cast::of(&self.scene, Role::Watcher);
                    write_events(text, game, seq, Teller { by: by.as_ref(), shared, cast }, events);
                }
                // A notice at a shared table may have changed whose turn it is.
                if matches!(self.kind, EntryKind::Move { .. }) || self.scene.shared {
                    object(text, "scene", &self.scene);
                }
            }
            (Part::Scene, true) => object(text, "scene", &self.scene),
            (Part::News, false) => self.draw_news(&mut Page::new(text, style), role),
            (Part::Scene, false) => self.scene.draw(&mut Page::new(text, style), role),
        }
        // News is read at once, but a scene may be asked for when its clock has moved on.
        let goes_stale = part == Part::Scene && self.scene.countdown.is_some();
        // Most games have one player and no watcher, so no one else will want that player's news.
        let is_read_once = part == Part::News && role == Role::Player && !self.scene.shared;
        if renderings.len() < MAX_RENDERINGS && !goes_stale && !is_read_once {
            renderings.push((wanted, text.get(start..).unwrap_or_default().into()));
        }
    }

    fn draw_news(&self, page: &mut Page, role: Role) {
        let (by, events) = match &self.kind {
            EntryKind::Move { by, events } => (by, events),
            EntryKind::Notice(text) => return page.say(text),
            EntryKind::Nothing => return,
        };
        if let Some(cast) = Cast::of(&self.scene, role) {
            let events: Vec<_> = events.iter().filter_map(Event::rivals).collect();
            return rivals::draw_news(page, cast, &events, by.as_ref());
        }
        // Someone playing alone knows who moved.
        let by = by.as_ref().filter(|_| role == Role::Watcher || self.scene.shared);
        let teller = Teller { by, shared: self.scene.shared, cast: None };
        for event in events {
            let scene_says_it = match event {
                Event::Quest(event) => quest::scene_tells(event),
                event => event.zero().is_some_and(zero::scene_tells),
            };
            let flavoured = self.scene.flavour.as_ref().zip(event.quest());
            flavoured.inspect(|(flavour, event)| flavour.draw_before(page, event));
            if !scene_says_it {
                let (ink, text) = teller.tell(event);
                page.say_in(ink, text);
            }
            flavoured.inspect(|(flavour, event)| flavour.draw_after(page, event));
        }
        match (&self.scene.scene, &events[..]) {
            (_, [only]) if only.is_hint() => {}
            (Scene::Quest(scene), _) => quest::draw_after_move(page, scene, events),
            (Scene::Zero(scene), _) => {
                zero::draw_after_move(page, &self.scene, scene, events, role);
            }
            (Scene::Rivals(_), _) => {}
        }
    }
}

impl TableScene {
    fn draw(&self, page: &mut Page, role: Role) {
        if let Some(flavour) = self.flavour.as_ref().filter(|_| self.phase != Phase::Over) {
            flavour.draw_description(page);
        }
        match &self.scene {
            Scene::Quest(_) if self.phase == Phase::Wait => quest::draw_gathering(page, self),
            Scene::Quest(scene) => quest::draw(page, self, scene, role),
            Scene::Zero(scene) => zero::draw(page, self, scene, role),
            Scene::Rivals(_) => match Cast::of(self, role) {
                Some(cast) => rivals::draw(page, cast),
                None => rivals::draw_gathering(page, self, role),
            },
        }
    }

    pub(crate) fn is_turn_of(&self, player: PlayerId) -> bool {
        self.turn.iter().any(|seat| seat.player == player)
    }

    /// A race has no help to take.
    pub(super) fn would_be_unranked_by_help(&self) -> bool {
        self.ranked && self.race.is_none()
    }

    pub(crate) fn players(&self) -> String {
        list(self.seats.iter().map(|seat| seat.name_owner.label(&seat.name)), "and")
    }

    /// What stands above the prompt: the question for one who may move, or else whose move it is.
    pub(crate) fn draw_question(&self, page: &mut Page, role: Role, asked: Option<&SeenSeat>) {
        if let Some(cast) = Cast::of(self, role).filter(|_| self.phase == Phase::Order) {
            return rivals::draw_question(page, cast, self.countdown.and_then(Countdown::left));
        }
        let movers = || list(self.turn.iter().map(|seat| &seat.name), "or");
        let text = match (&self.scene, self.phase) {
            (_, Phase::Over) => return,
            (Scene::Rivals(_), _) if asked.is_some() => rivals::how_to_start(self.seats.len()),
            (_, Phase::Wait) if asked.is_some() => {
                "'start' sets out. 'start dwarf' and the like add companions.".into()
            }
            (Scene::Quest(scene), _) if let Some(seat) = asked => {
                quest::question(scene, self.shared.then_some(&seat.name))
            }
            (Scene::Zero(scene), _) if asked.is_some() => zero::question(self, scene),
            _ if !self.shared || self.turn.is_empty() => return,
            (_, Phase::Wait) => format!("Waiting for {} to start.", movers()),
            (_, Phase::Fight) => format!("Waiting for {} to step forward.", movers()),
            _ => format!("Waiting for {} to pick the way.", movers()),
        };
        page.gap_if_roomy();
        if let Some(caution) = self.flavour.as_ref().and_then(|it| it.caution.as_ref()) {
            page.say_in(Ink::Warning, caution);
        }
        page.say(text);
    }

    pub(crate) fn draw_status(&self, page: &mut Page, role: Role) {
        match &self.scene {
            Scene::Quest(scene) if scene.cave.is_some() => quest::draw_status(page, scene),
            Scene::Rivals(Some(_)) => {
                self.draw(page, role);
                self.draw_question(page, role, None);
            }
            _ => self.draw(page, Role::Watcher),
        }
    }
}

/// All that it takes to put an event into words.
#[derive(Clone, Copy)]
pub(crate) struct Teller<'a> {
    pub by: Option<&'a Name>,
    pub shared: bool,
    pub cast: Option<Cast<'a>>,
}

impl Teller<'_> {
    pub(crate) fn tell(self, event: &Event) -> (Ink, String) {
        match event {
            Event::Quest(event) => quest::tell(event, self.by, self.shared),
            Event::Zero(event) => zero::tell(event, self.by),
            Event::Rivals(event) => (
                Ink::Plain,
                self.cast.map(|cast| rivals::tell(cast, event, self.by)).unwrap_or_default(),
            ),
        }
    }
}

/// One move's events for a bot. `last` is the number of the last of them.
pub(crate) fn write_events(
    text: &mut String,
    game: GameId,
    last: Seq,
    teller: Teller,
    events: &[Event],
) {
    let first = (last + 1).saturating_sub(events.len() as Seq);
    for (event, seq) in events.iter().zip(first..) {
        object(
            text,
            "event",
            Told { game, seq, event, player: teller.by, text: teller.tell(event).1 },
        );
    }
}
