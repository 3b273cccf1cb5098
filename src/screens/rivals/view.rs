//! How Rivals is shown.

use std::ops::Deref;

use games::rivals::{Event, Move, PartyId, Rivals, Scene};
use protocol::{AnyEvent, GameState, RivalsState, Seat};

use super::cast::Cast;
use super::{gathering, json, map, question, screen, story};
use crate::names::Name;
use crate::screens::{
    Attribution, Countdown, Output, Page, PageNumber, SeenSeat, TableScene, View, Viewpoint,
};

impl View for Rivals {
    fn state_json(_: &TableScene, scene: &Option<Scene>) -> GameState {
        GameState::Rivals(match scene {
            Some(scene) => RivalsState::Begun(Box::new(json::position(scene))),
            None => RivalsState::Gathering {},
        })
    }

    fn event_json(event: &Event) -> AnyEvent {
        AnyEvent::Rivals(json::event(event))
    }

    fn sentence(
        event: &Event,
        attribution: Attribution,
        scene: &impl Deref<Target = Option<Scene>>,
    ) -> String {
        let cast = Cast::of(scene, Viewpoint::Watcher);
        cast.map(|cast| story::tell(cast, event, attribution.by)).unwrap_or_default()
    }

    fn draw(page: &mut Page, table: &TableScene, scene: &Option<Scene>, viewpoint: Viewpoint) {
        match Cast::of(scene, viewpoint) {
            Some(cast) => screen::draw(page, cast),
            None => gathering::draw_gathering(page, table),
        }
    }

    fn draw_move(
        page: &mut Page,
        _: &TableScene,
        scene: &Option<Scene>,
        viewpoint: Viewpoint,
        events: &[Event],
        by: Option<&Name>,
    ) {
        if let Some(cast) = Cast::of(scene, viewpoint) {
            screen::draw_news(page, cast, events, by);
        }
    }

    fn draw_question(
        page: &mut Page,
        table: &TableScene,
        scene: &Option<Scene>,
        viewpoint: Viewpoint,
    ) {
        if let Some(cast) = Cast::of(scene, viewpoint) {
            return question::draw_question(page, cast, table.countdown.and_then(Countdown::left));
        }
        let text = match table.asked(viewpoint) {
            Some(_) => Some(gathering::how_to_start(table.seats.len())),
            None => table.waiting_for("start"),
        };
        if let Some(text) = text {
            page.gap_if_roomy();
            page.say(text);
        }
    }

    fn draw_status(
        page: &mut Page,
        table: &TableScene,
        scene: &Option<Scene>,
        viewpoint: Viewpoint,
    ) {
        if scene.is_none() {
            return gathering::draw_gathering(page, table);
        }
        Self::draw(page, table, scene, viewpoint);
        table.draw_question(page, viewpoint);
    }

    fn draw_map(
        out: &mut Output,
        _: &TableScene,
        scene: &Option<Scene>,
        viewpoint: Viewpoint,
        _: PageNumber,
    ) {
        map::draw_map(out, scene, viewpoint);
    }

    fn completions(scene: &Option<Scene>, seat: usize, is_first_word: bool) -> Vec<String> {
        let Some(party) = scene.as_ref().and_then(|scene| scene.parties.get(seat)) else {
            return Vec::new();
        };
        if is_first_word {
            return party.ways.iter().map(|choice| choice.way.to_string()).collect();
        }
        party.living().map(|member| member.id.to_string()).chain(["weapon".into()]).collect()
    }

    fn seat_json(seat: &SeenSeat, json: Seat) -> Seat {
        Seat { party: PartyId::of_seat(seat.place).map(char::from), ..json }
    }

    fn order_json(mv: &Move) -> Option<protocol::Order> {
        let &Move::Order(_, order) = mv else { return None };
        Some(json::order(order))
    }

    fn heap_bytes(scene: &Option<Scene>) -> usize {
        scene.as_ref().map_or(0, |scene| size_of_val(&scene.caves[..]))
    }
}
