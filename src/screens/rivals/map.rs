//! The whole labyrinth: drawn in words where it fits a grid and the screen, and else listed.

use std::cmp::Reverse;
use std::ops::Range;

use games::quest::{Direction, Spot};
use games::rivals::{Scene, SeenCave};
use games::words::list;
use protocol::Topic;

use super::cast::Cast;
use super::json;
use super::mark::Mark;
use crate::screens::{Ink, Output, Page, Viewpoint};

/// The columns from one cave to the next. The least still has room for `DOOR`.
const PITCHES: Range<usize> = 5..12;
const COLUMN_GAP: usize = 3;

pub(super) struct Map<'a> {
    cast: Cast<'a>,
    columns: usize,
    rows: usize,
    pitch: usize,
    /// Whether a cave with nothing in it shows its number.
    numbered: bool,
}

impl<'a> Map<'a> {
    /// `None` when this page cannot have a drawing.
    pub(super) fn new(page: &Page, cast: Cast<'a>) -> Option<Self> {
        let (columns, rows) = cast.scene.chart.size()?;
        let pitch = PITCHES.rev().find(|pitch| page.can_draw(columns * pitch - 1))?;
        Some(Self { cast, columns, rows, pitch, numbered: false })
    }

    pub(super) fn numbered(self) -> Self {
        Self { numbered: true, ..self }
    }

    pub(super) fn height(&self) -> usize {
        2 * self.rows - 1
    }

    /// Draws at most `height` lines, leaving out the rows that matter least.
    pub(super) fn draw(&self, page: &mut Page, height: usize) {
        // A map that is cut says so, unless that would leave it one row.
        let says_so = height < self.height() && height > 3;
        let rows = self.rows_that_matter((height - usize::from(says_so)).div_ceil(2));
        for y in rows.clone() {
            let caves: Vec<_> = (0..self.columns).map(|x| self.cave_at(x, y)).collect();
            self.draw_caves(page, &caves);
            if y + 1 < rows.end {
                self.draw_passages_south(page, &caves);
            }
        }
        if says_so {
            page.say_in(Ink::Faint, "'map' shows the other rows.");
        }
    }

    pub(super) fn draw_legend(&self, page: &mut Page) {
        let forge = if self.cast.scene.forges.is_empty() { "" } else { ", { } a forge" };
        page.say_in(
            Ink::Faint,
            format!("[B] is a party, * the code{forge}, ? unknown, + more (listed above)."),
        );
    }

    /// All that is in each cave whose mark has a `+`, in as many columns as fit.
    pub(super) fn draw_details(&self, page: &mut Page) {
        let marks = self.cast.scene.caves.iter().map(|cave| self.mark(cave));
        let mut crowded = Vec::from_iter(marks.filter(|mark| !mark.details.is_empty()));
        crowded.sort_by_key(|mark| mark.first);
        let cell = |mark: &Mark| format!("{} {}", mark.label, mark.details.join(", "));
        let width = crowded.iter().map(|mark| cell(mark).len()).max().unwrap_or(0) + COLUMN_GAP;
        for row in crowded.chunks(((page.width() + COLUMN_GAP) / width).max(1)) {
            let cells = Vec::from_iter(row.iter().map(|mark| format!("{:width$}", cell(mark))));
            if let [_] = row {
                page.wrap(Ink::Plain, "", "  ", cells.concat().trim_end());
            } else {
                page.line(cells.concat().trim_end());
            }
        }
    }

    /// The `max` rows that show the reader's party, then the code, and then their door.
    fn rows_that_matter(&self, max: usize) -> Range<usize> {
        let scene = self.cast.scene;
        let mine = self.cast.mine();
        let sights = [mine.map(|it| it.cave), Some(scene.code.cave), mine.map(|it| it.door)];
        let sights = sights.map(|cave| Some(scene.cave(cave?)?.at?.y as usize));
        let max = max.clamp(1, self.rows);
        let windows = (0..=self.rows - max).map(|top| top..top + max);
        let merit = |rows: &Range<usize>| {
            let off_centre =
                sights.iter().flatten().map(|y| (2 * y + 1).abs_diff(rows.start + rows.end));
            (sights.map(|y| y.is_some_and(|y| rows.contains(&y))), Reverse(off_centre.max()))
        };
        windows.max_by_key(merit).unwrap_or_default()
    }

    fn cave_at(&self, x: usize, y: usize) -> Option<&'a SeenCave> {
        let spot = Spot { x: x as i32, y: y as i32 };
        self.cast.scene.caves.iter().find(|cave| cave.at == Some(spot))
    }

    fn draw_caves(&self, page: &mut Page, caves: &[Option<&SeenCave>]) {
        for cave in caves {
            let Some(cave) = cave else {
                page.pad(self.pitch);
                continue;
            };
            let Mark { ink, label, .. } = self.mark(cave);
            let west = self.middle().saturating_sub(label.len().saturating_sub(1) / 2);
            let east = self.pitch.saturating_sub(west + label.len());
            let passage = |way, length| {
                if cave.exits.towards(way).is_some() { "-" } else { " " }.repeat(length)
            };
            page.put(page.ink(Ink::Faint, passage(Direction::West, west)));
            page.put(page.ink(ink, label));
            page.put(page.ink(Ink::Faint, passage(Direction::East, east)));
        }
        page.end_line();
    }

    fn draw_passages_south(&self, page: &mut Page, caves: &[Option<&SeenCave>]) {
        for cave in caves {
            let is_open = cave.is_some_and(|cave| cave.exits.towards(Direction::South).is_some());
            page.pad(self.middle());
            page.put_in(Ink::Faint, if is_open { "|" } else { " " });
            page.pad(self.pitch - self.middle() - 1);
        }
        page.end_line();
    }

    fn middle(&self) -> usize {
        (self.pitch - 2) / 2
    }

    fn mark(&self, cave: &SeenCave) -> Mark {
        Mark::new(self.cast, cave, self.pitch - 1, self.numbered)
    }
}

/// `orc`, `unknown`, `your door`: what is known to be in a cave, if anything.
pub(super) fn contents(cast: Cast, cave: &SeenCave) -> Vec<String> {
    let scene = cast.scene;
    let creature = cave.living().map(|creature| creature.kind.to_string());
    let doors = scene.parties.iter().filter(|party| party.door == cave.cave).map(|owner| {
        if cast.is_me(owner.id) { "your door".into() } else { format!("{}'s door", owner.name) }
    });
    let parties = scene.parties_in(cave.cave).map(|party| cast.name(party.id).into());
    let code = if scene.code.cave == cave.cave { Some("the code".into()) } else { None };
    let unknown = if !cave.known { Some("unknown".into()) } else { None };
    let forge = if scene.forges.contains(&cave.cave) { Some("forge".into()) } else { None };
    unknown
        .into_iter()
        .chain(creature)
        .chain(forge)
        .chain(doors)
        .chain(parties)
        .chain(code)
        .collect()
}

pub(super) fn list_caves(page: &mut Page, cast: Cast) {
    for cave in &cast.scene.caves {
        let contents = Some(contents(cast, cave).join(", ")).filter(|all| !all.is_empty());
        let exits = list(cave.exits.iter().map(|(way, to)| format!("{way} to {}", to.0)), "and");
        let number = cave.cave.0;
        let contents = contents.unwrap_or_else(|| "empty".into());
        page.wrap(Ink::Plain, "", "  ", &format!("Cave {number} ({contents}) leads {exits}."));
    }
}

/// The whole labyrinth, for `map`.
pub(super) fn draw_map(out: &mut Output, scene: &Option<Scene>, viewpoint: Viewpoint) {
    let Some(cast) = Cast::of(scene, viewpoint) else {
        return out.tell(
            Topic::RivalsMap { cave: None, caves: Vec::new() },
            "There is no map until the start.",
        );
    };
    let topic = Topic::RivalsMap {
        cave: cast.mine().map(|mine| mine.cave.0),
        caves: cast.scene.caves.iter().map(json::cave).collect(),
    };
    out.info(topic, |page| match Map::new(page, cast).map(Map::numbered) {
        Some(map) => {
            map.draw(page, map.height());
            map.draw_details(page);
            map.draw_legend(page);
        }
        None => list_caves(page, cast),
    });
}
