//! Fits a round's story, the map, the parties and the question into one screen.

use std::time::Duration;

use games::rivals::Event;

use super::cast::Cast;
use super::map::Map;
use super::question::draw_question;
use super::roster::{self, Roster};
use super::story;
use crate::names::Name;
use crate::screens::Page;

/// What a round's story and its question usually take.
const TYPICAL_PROSE_LINES: usize = 6;
/// Two rows of caves. After a story that leaves less room, there is no map.
const MIN_MAP_HEIGHT: usize = 3;

/// What has just happened, and how the game now stands.
pub(super) fn draw_news(page: &mut Page, cast: Cast, events: &[Event], by: Option<&Name>) {
    let tell = |page: &mut Page| story::draw(page, cast, events, by);
    tell(page);
    match events {
        [Event::TakenOver { .. }] => {}
        // A listener has just heard what changed, so they get only what their next order needs.
        [Event::RoundClosed { .. }, ..] if page.style.reader && cast.scene.summary.is_none() => {
            cast.mine().into_iter().for_each(|mine| roster::describe(page, cast, mine));
        }
        _ => draw_below(page, cast, height_of(page, tell)),
    }
}

pub(super) fn draw(page: &mut Page, cast: Cast) {
    draw_below(page, cast, 0);
}

/// Lines that are left over go to the legend, and then to blank lines between the parts.
fn draw_below(page: &mut Page, cast: Cast, story: usize) {
    if let Some(summary) = &cast.scene.summary {
        page.gap();
        return roster::draw_places(page, cast, summary);
    }
    // A screen of 20 or 24 lines, less the prompt's.
    let height: usize = if page.is_small() { 19 } else { 23 };
    let map = Map::new(page, cast);
    let map_height = map.as_ref().map_or(0, Map::height);
    let details = map.as_ref().map_or(0, |map| height_of(page, |page| map.draw_details(page)));
    let question = height_of(page, |page| draw_question(page, cast, Some(Duration::from_secs(99))));
    // Short of a very long story, the table keeps its shape from round to round.
    let taken = (TYPICAL_PROSE_LINES + map_height).max(story + question + details + map_height / 2);
    let table = Roster::new(page, cast, height.saturating_sub(taken));
    let draw_parties = |page: &mut Page| match table {
        Some(table) => table.draw(page, cast),
        None => cast.scene.parties.iter().for_each(|party| roster::describe(page, cast, party)),
    };
    let room = height.saturating_sub(story + details + height_of(page, draw_parties) + question);
    let map = match map {
        Some(map) if room >= MIN_MAP_HEIGHT => map,
        _ => return draw_parties(page),
    };
    let mut spare = room.saturating_sub(map_height);
    let is_new = cast.scene.round <= 3 || story == 0;
    let legend = height_of(page, |page| map.draw_legend(page));
    let has_legend = is_new && legend <= spare;
    if has_legend {
        spare -= legend;
    }
    if spare >= 1 {
        page.gap();
    }
    map.draw(page, room);
    map.draw_details(page);
    if has_legend {
        map.draw_legend(page);
    }
    if spare >= 2 {
        page.gap();
    }
    draw_parties(page);
    if spare >= 3 {
        page.gap();
    }
}

fn height_of(page: &Page, draw: impl FnOnce(&mut Page)) -> usize {
    Page::plain(page.style, draw).lines().count()
}
