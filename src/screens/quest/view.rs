//! How a quest is shown.

use std::ops::Deref;

use games::quest::{Event, Quest, Scene};
use protocol::{AnyEvent, GameState, Phase, Seat};

use super::{Flavour, json, map, scene, status, story, watched};
use crate::names::Name;
use crate::screens::{
    Attribution, Ink, Output, Page, PageNumber, SeenSeat, Style, TableScene, View, Viewpoint,
};

impl View for Quest {
    fn state_json(table: &TableScene, scene: &Scene) -> GameState {
        GameState::Quest(Box::new(json::state(scene, Flavour::of(table, scene))))
    }

    fn event_json(event: &Event) -> AnyEvent {
        AnyEvent::Quest(json::event(event))
    }

    fn sentence(event: &Event, attribution: Attribution, _: &impl Deref<Target = Scene>) -> String {
        story::tell(event, attribution.by, attribution.shared).1
    }

    fn draw(page: &mut Page, table: &TableScene, scene: &Scene, viewpoint: Viewpoint) {
        if table.phase == Phase::Wait {
            return scene::draw_gathering(page, table);
        }
        if table.phase != Phase::Over {
            Flavour::of(table, scene).draw_description(page);
        }
        match viewpoint {
            Viewpoint::Seat(_) => scene::draw(page, table, scene),
            Viewpoint::Watcher => watched::draw(page, scene),
        }
    }

    fn draw_move(
        page: &mut Page,
        table: &TableScene,
        scene: &Scene,
        viewpoint: Viewpoint,
        events: &[Event],
        by: Option<&Name>,
    ) {
        if viewpoint == Viewpoint::Watcher {
            return watched::draw_move(page, scene, events, by, table.shared);
        }
        let flavour = Flavour::of(table, scene);
        for event in events {
            flavour.draw_before(page, event);
            if !story::scene_tells(event) {
                let (ink, text) = story::tell(event, by, table.shared);
                page.say_in(ink, text);
            }
            flavour.draw_after(page, event);
        }
        if events != [Event::Hinted] {
            scene::draw_after_move(page, scene, events);
        }
    }

    fn draw_question(page: &mut Page, table: &TableScene, scene: &Scene, viewpoint: Viewpoint) {
        let text = match (table.asked(viewpoint), table.phase) {
            (Some(_), Phase::Wait) => {
                Some("'start' sets out. 'start dwarf' and the like add companions.".into())
            }
            (Some(seat), _) if table.shared => Some(scene::question(scene, Some(&seat.name))),
            (Some(_), _) => Some(scene::question(scene, None)),
            (None, Phase::Wait) => table.waiting_for("start"),
            (None, Phase::Fight) => table.waiting_for("step forward"),
            (None, _) => table.waiting_for("pick the way"),
        };
        let Some(text) = text else { return };
        page.gap_if_roomy();
        if let Some(caution) = Flavour::of(table, scene).caution {
            page.say_in(Ink::Warning, caution);
        }
        page.say(text);
    }

    fn draw_status(page: &mut Page, table: &TableScene, scene: &Scene, _: Viewpoint) {
        if scene.cave.is_some() {
            status::draw_status(page, scene);
        } else {
            Self::draw(page, table, scene, Viewpoint::Watcher);
        }
    }

    fn draw_map(
        out: &mut Output,
        table: &TableScene,
        scene: &Scene,
        _: Viewpoint,
        page: PageNumber,
    ) {
        map::draw_map(out, &table.course.name, scene, page);
    }

    fn completions(scene: &Scene, _: usize, is_first_word: bool) -> Vec<String> {
        if scene.phase == Phase::Party {
            return ["elf", "dwarf", "none"].map(String::from).into();
        }
        let place = if is_first_word { 0 } else { 1 };
        let lines = scene.options.iter().map(ToString::to_string);
        lines.filter_map(|line| line.split(' ').nth(place).map(String::from)).collect()
    }

    fn seat_json(seat: &SeenSeat, json: Seat) -> Seat {
        Seat { folk: seat.role.and_then(|role| role.word.parse().ok()).map(json::folk), ..json }
    }

    fn summary(scene: &Scene) -> Option<String> {
        let summary = scene.summary.as_ref()?;
        Some(Page::plain(Style::PLAIN, |page| status::draw_summary(page, summary, scene.moves)))
    }

    fn heap_bytes(scene: &Scene) -> usize {
        size_of_val(&scene.visited[..])
    }
}
