//! The trait by which a game is shown. It is implemented in each game's folder.

use std::ops::Deref;

use games::Game;
use protocol::{AnyEvent, GameState, Prompt, Seat};

use super::{Output, Page, PageNumber, SeenSeat, TableScene};
use crate::names::Name;

/// Whose screen it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Viewpoint {
    Seat(usize),
    Watcher,
}

/// Who made a move, as far as its sentences should say.
#[derive(Clone, Copy)]
pub(crate) struct Attribution<'a> {
    pub by: Option<&'a Name>,
    pub shared: bool,
}

pub(crate) trait View: Game {
    fn state_json(table: &TableScene, scene: &Self::Scene) -> GameState;

    fn event_json(event: &Self::Event) -> AnyEvent;

    /// An event as a sentence, for a bot. In a replay, `scene` is made only if it is used.
    fn sentence(
        event: &Self::Event,
        attribution: Attribution,
        scene: &impl Deref<Target = Self::Scene>,
    ) -> String;

    /// The game as it stands.
    fn draw(page: &mut Page, table: &TableScene, scene: &Self::Scene, viewpoint: Viewpoint);

    /// What a move has done, and as much of the game as the next move needs.
    fn draw_move(
        page: &mut Page,
        table: &TableScene,
        scene: &Self::Scene,
        viewpoint: Viewpoint,
        events: &[Self::Event],
        by: Option<&Name>,
    );

    /// What stands above the prompt: the question for someone who may move, or else whose move it is.
    fn draw_question(
        page: &mut Page,
        table: &TableScene,
        scene: &Self::Scene,
        viewpoint: Viewpoint,
    );

    fn draw_status(page: &mut Page, table: &TableScene, scene: &Self::Scene, _: Viewpoint) {
        Self::draw(page, table, scene, Viewpoint::Watcher);
    }

    /// The answer to `map`.
    fn draw_map(
        out: &mut Output,
        table: &TableScene,
        scene: &Self::Scene,
        viewpoint: Viewpoint,
        _: PageNumber,
    ) {
        out.prose(|page| Self::draw(page, table, scene, viewpoint));
    }

    /// The words that Tab offers to a seat.
    fn completions(_: &Self::Scene, _seat: usize, _is_first_word: bool) -> Vec<String> {
        Vec::new()
    }

    /// Adds what this game says of a seat.
    fn seat_json(_: &SeenSeat, json: Seat) -> Seat {
        json
    }

    /// One seat's order, as its receipt gives it. A game that is played in rounds must have this.
    fn order_json(_: &Self::Move) -> Option<protocol::Order> {
        None
    }

    /// What goes into `fellowship.txt` at the end, if anything.
    fn summary(_: &Self::Scene) -> Option<String> {
        None
    }

    /// An estimate of the heap memory that a scene holds, for a game whose scenes can be large.
    fn heap_bytes(_: &Self::Scene) -> usize {
        0
    }
}

/// What the rest of the server says of a game.
pub(crate) struct GameText {
    pub title: &'static str,
    /// For `rules`: each is a label and its text.
    pub rules: &'static [(&'static str, &'static str)],
    /// The few lines that a player is told at their first table.
    pub lesson: &'static [&'static str],
    /// For `help`: what each of its prompts takes.
    pub answers: &'static [(Prompt, &'static str)],
    pub farewell: &'static str,
    /// Follows the id in the title of a ranked daily.
    pub daily_note: &'static str,
    /// Completes "ada is gathering".
    pub gathering: &'static str,
    /// Completes "Only ada can start this".
    pub group: &'static str,
    pub is_full: &'static str,
    /// Follows the name of a player who resigns, while the rest play on.
    pub resigns: &'static str,
    /// For a player who tries another's move at one of these prompts.
    pub out_of_turn: &'static [(Prompt, &'static str)],
}

impl GameText {
    pub(crate) const DEFAULT: Self = Self {
        title: "",
        rules: &[],
        lesson: &[],
        answers: &[],
        farewell: "Farewell.",
        daily_note: "",
        gathering: "a table",
        group: "game",
        is_full: "That table is full.",
        resigns: "resigns.",
        out_of_turn: &[],
    };
}
