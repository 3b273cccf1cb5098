//! A game's scene with the events that led to it, so that the rest of the server can show any game
//! without knowing which it is.

use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;

use protocol::{AnyEvent, GameState, Seat};

use super::{Attribution, Output, Page, PageNumber, SeenSeat, TableScene, View, Viewpoint};
use crate::names::Name;

pub(crate) struct Frame<G: View> {
    pub scene: G::Scene,
    /// Those of the latest move.
    pub events: Arc<[G::Event]>,
}

/// An event as a bot is sent it.
pub(crate) struct EventJson {
    pub event: AnyEvent,
    pub text: String,
}

/// A [`Frame`] of any game. Each method calls its namesake in [`View`].
pub(crate) trait AnyFrame: Any + Send + Sync {
    fn state_json(&self, table: &TableScene) -> GameState;
    fn seat_json(&self, seat: &SeenSeat, json: Seat) -> Seat;
    fn events_json(&self, attribution: Attribution) -> Vec<EventJson>;
    fn draw(&self, page: &mut Page, table: &TableScene, viewpoint: Viewpoint);
    fn draw_move(
        &self,
        page: &mut Page,
        table: &TableScene,
        viewpoint: Viewpoint,
        by: Option<&Name>,
    );
    fn draw_question(&self, page: &mut Page, table: &TableScene, viewpoint: Viewpoint);
    fn draw_status(&self, page: &mut Page, table: &TableScene, viewpoint: Viewpoint);
    fn draw_map(
        &self,
        out: &mut Output,
        table: &TableScene,
        viewpoint: Viewpoint,
        page: PageNumber,
    );
    fn completions(&self, seat: usize, is_first_word: bool) -> Vec<String>;
    fn summary(&self) -> Option<String>;
    fn heap_bytes(&self) -> usize;
    /// Whether the latest move was only a hint.
    fn is_hint(&self) -> bool;
}

pub(crate) fn events_json<G: View>(
    events: &[G::Event],
    attribution: Attribution,
    scene: &impl Deref<Target = G::Scene>,
) -> Vec<EventJson> {
    let tell = |event| EventJson {
        event: G::event_json(event),
        text: G::sentence(event, attribution, scene),
    };
    events.iter().map(tell).collect()
}

impl<G: View> AnyFrame for Frame<G> {
    fn state_json(&self, table: &TableScene) -> GameState {
        G::state_json(table, &self.scene)
    }

    fn seat_json(&self, seat: &SeenSeat, json: Seat) -> Seat {
        G::seat_json(seat, json)
    }

    fn events_json(&self, attribution: Attribution) -> Vec<EventJson> {
        events_json::<G>(&self.events, attribution, &&self.scene)
    }

    fn draw(&self, page: &mut Page, table: &TableScene, viewpoint: Viewpoint) {
        G::draw(page, table, &self.scene, viewpoint);
    }

    fn draw_move(
        &self,
        page: &mut Page,
        table: &TableScene,
        viewpoint: Viewpoint,
        by: Option<&Name>,
    ) {
        G::draw_move(page, table, &self.scene, viewpoint, &self.events, by);
    }

    fn draw_question(&self, page: &mut Page, table: &TableScene, viewpoint: Viewpoint) {
        G::draw_question(page, table, &self.scene, viewpoint);
    }

    fn draw_status(&self, page: &mut Page, table: &TableScene, viewpoint: Viewpoint) {
        G::draw_status(page, table, &self.scene, viewpoint);
    }

    fn draw_map(
        &self,
        out: &mut Output,
        table: &TableScene,
        viewpoint: Viewpoint,
        page: PageNumber,
    ) {
        G::draw_map(out, table, &self.scene, viewpoint, page);
    }

    fn completions(&self, seat: usize, is_first_word: bool) -> Vec<String> {
        G::completions(&self.scene, seat, is_first_word)
    }

    fn summary(&self) -> Option<String> {
        G::summary(&self.scene)
    }

    fn heap_bytes(&self) -> usize {
        size_of::<Self>() + G::heap_bytes(&self.scene)
    }

    fn is_hint(&self) -> bool {
        self.events.iter().all(G::is_hint)
    }
}
