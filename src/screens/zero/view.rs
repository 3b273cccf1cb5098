//! How a board is shown.

use std::ops::Deref;

use games::zero::{Event, Scene, Zero};
use protocol::{AnyEvent, GameState};

use super::{json, lesson, scene};
use crate::names::Name;
use crate::screens::{Attribution, Page, TableScene, View, Viewpoint};

impl View for Zero {
    fn state_json(_: &TableScene, scene: &Scene) -> GameState {
        GameState::Zero(json::state(scene))
    }

    fn event_json(event: &Event) -> AnyEvent {
        AnyEvent::Zero(json::event(event))
    }

    fn sentence(event: &Event, attribution: Attribution, _: &impl Deref<Target = Scene>) -> String {
        scene::tell(event, attribution.by)
    }

    fn draw(page: &mut Page, table: &TableScene, scene: &Scene, viewpoint: Viewpoint) {
        scene::draw(page, table, scene, viewpoint);
    }

    fn draw_move(
        page: &mut Page,
        table: &TableScene,
        scene: &Scene,
        viewpoint: Viewpoint,
        events: &[Event],
        by: Option<&Name>,
    ) {
        for event in events.iter().filter(|event| !scene::scene_tells(event)) {
            page.say(scene::tell(event, by));
        }
        if events != [Event::Hinted] {
            scene::draw_after_move(page, table, scene, events, viewpoint);
        }
    }

    fn draw_question(page: &mut Page, table: &TableScene, scene: &Scene, viewpoint: Viewpoint) {
        if table.asked(viewpoint).is_some() {
            page.gap_if_roomy();
            page.say(lesson::question(table, scene));
        }
    }

    fn completions(scene: &Scene, _: usize, _: bool) -> Vec<String> {
        scene.options.iter().map(ToString::to_string).collect()
    }

    fn heap_bytes(scene: &Scene) -> usize {
        size_of_val(scene.board.cells())
    }
}
