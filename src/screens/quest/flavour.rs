//! The lines that make a cave a place, and an ending a story. They tell nothing unseen.

use std::fmt;

use games::quest::{CaveId, Event, Outcome, Scene, Summary};
use games::words::capital;

use super::slope;
use crate::screens::{Page, TableScene};

/// Both lists have a prime length. So any stride visits the whole of one before it repeats, and
/// two caves look alike only if their numbers differ by a multiple of 37 times 41.
#[rustfmt::skip]
const PLACES: [&str; 37] = [
    "a low vault", "a crooked hall", "a round grotto", "a narrow cleft", "an old mine",
    "a sunken chapel", "a dry cistern", "a lofty dome", "a cramped burrow", "a pillared crypt",
    "a worn stairwell", "a broad ledge", "a ruined forge", "a salt cavern", "a bare cell",
    "an ice cave", "a flooded quarry", "a stone bridge", "a tilted room", "a long gallery",
    "a lava tube", "a chalk hollow", "a lost library", "a pebbled shore", "a coal seam",
    "a throne room", "a clay pit", "a marble bath", "a buried market", "a guardroom",
    "a giant geode", "a wine cellar", "a slate passage", "a toppled shrine", "an arched kitchen",
    "a sandy den", "a fossil bed",
];
#[rustfmt::skip]
const DETAILS: [&str; 41] = [
    "furred with moss", "loud with drips", "lit by glow-worms", "hung with roots", "black with soot",
    "veined with gold", "thick with cobwebs", "sharp with frost", "warm as breath", "deep in dust",
    "daubed with hands", "cut with runes", "alive with moths", "split by a stream", "lost in mist",
    "smelling of rain", "full of echoes", "red with rust", "ringed by statues", "slick with mud",
    "where bats sleep", "strewn with keys", "under blue fungus", "humming faintly", "draped in chains",
    "starred with mica", "reeking of sulphur", "with one sunbeam", "heaped with pots", "green with copper",
    "where wind sings", "lined with masks", "crusted with wax", "tracked by snails", "white with ash",
    "round a still pool", "with a mute bell", "carpeted in ferns", "tiled in spirals", "wet with spray",
    "full of crickets",
];

/// One line that fits 40 columns. It comes from the labyrinth's name and the cave's number alone,
/// so it is the same in every game, and can give nothing away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Description {
    place: &'static str,
    detail: &'static str,
}

impl Description {
    pub(crate) fn of(labyrinth: &str, cave: CaveId) -> Self {
        // Not the standard hasher, which may change from one release of Rust to the next.
        let key = labyrinth
            .bytes()
            .fold(0_u64, |key, byte| key.wrapping_mul(131).wrapping_add(byte.into()));
        let pick = |lines: &[&'static str]| {
            let length = lines.len() as u64;
            let stride = 1 + key / length % (length - 1);
            lines[((key % length + cave.0 % length * stride) % length) as usize]
        };
        Self { place: pick(&PLACES), detail: pick(&DETAILS) }
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}.", capital(self.place), self.detail)
    }
}

/// What a quest's scene has besides its facts.
pub(crate) struct Flavour {
    /// The description of the cave that the Fellowship is in.
    pub description: Option<Description>,
    pub caution: Option<String>,
    pub epilogue: Option<&'static str>,
}

impl Flavour {
    pub(crate) fn of(table: &TableScene, scene: &Scene) -> Self {
        Self {
            description: scene.cave.map(|cave| Description::of(&table.course.name, cave)),
            caution: slope::caution(scene),
            epilogue: scene.summary.as_ref().map(|summary| epilogue(scene, summary)),
        }
    }

    /// The line that goes before an event's own sentence.
    pub(super) fn draw_before(&self, page: &mut Page, event: &Event) {
        if matches!(event, Event::Entered { .. }) {
            self.draw_description(page);
        }
    }

    pub(super) fn draw_after(&self, page: &mut Page, event: &Event) {
        if let (Event::Ended { .. }, Some(epilogue)) = (event, self.epilogue) {
            page.say(epilogue);
        }
    }

    pub(super) fn draw_description(&self, page: &mut Page) {
        if let Some(description) = self.description {
            page.say(description.to_string());
        }
    }
}

fn epilogue(scene: &Scene, summary: &Summary) -> &'static str {
    match summary.outcome {
        Outcome::Delivered if scene.members().any(|member| !member.alive) => {
            "He lights a lamp for each of the lost."
        }
        Outcome::Delivered if summary.changes > 0 => "It has tooth marks, but it compiles.",
        Outcome::Delivered => "He reads it twice. Not a byte is amiss.",
        Outcome::Fallen => "Their torches burn down, one by one.",
        Outcome::Stranded => "Far above, the wizard's tea goes cold.",
        Outcome::Resigned | Outcome::OutOfTime | Outcome::Removed => {
            "The caves keep their secrets."
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_of_1517_caves_look_alike_and_each_fits_40_columns() {
        for name in ["cellar", "new-hard-3f9a", "", "ma grotte é"] {
            for first in [1, u64::MAX - 1_516] {
                let all =
                    Vec::from_iter((0..1_517).map(|n| Description::of(name, CaveId(first + n))));
                assert_eq!(HashSet::<_>::from_iter(&all).len(), all.len());
                assert_eq!(HashSet::<_>::from_iter(all[..37].iter().map(|it| it.place)).len(), 37);
                assert!(all.iter().all(|line| line.to_string().len() < 40));
            }
        }
    }

    #[test]
    fn a_cave_looks_the_same_in_every_release_and_unlike_its_number_elsewhere() {
        let line = |name| Description::of(name, CaveId(1)).to_string();
        assert_eq!(line("cellar"), "A slate passage, with one sunbeam.");
        assert_ne!(line("cellar"), line("barrow"));
    }
}
