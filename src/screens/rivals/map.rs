//! The whole labyrinth: drawn in words where it fits a grid and the screen, and else listed.

use std::cmp::Reverse;
use std::ops::Range;

use games::quest::{Direction, Spot};
use games::rivals::{Scene, SeenCave};
use games::words::list;
use protocol::Topic;

use super::cast::Cast;
use super::json;
use crate::screens::{Ink, Output, Page, Viewpoint};

/// The columns from one cave to the next. The least still has room for `DOOR`.
const PITCHES: Range<usize> = 5..12;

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
        let rows = self.rows_that_matter(height.div_ceil(2));
        for y in rows.clone() {
            let caves: Vec<_> = (0..self.columns).map(|x| self.cave_at(x, y)).collect();
            self.draw_caves(page, &caves);
            if y + 1 < rows.end {
                self.draw_passages_south(page, &caves);
            }
        }
    }

    pub(super) fn draw_legend(&self, page: &mut Page) {
        let party =
            if self.cast.me.is_some() { "[YOU] and [B] are parties" } else { "[A] is a party" };
        let empty = if self.numbered { "" } else { ", + is empty" };
        page.say_in(Ink::Faint, format!("{party}, * is the code, ? is unknown{empty}."));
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
            let (ink, label) = self.label(cave);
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
            page.put(page.ink(Ink::Faint, if is_open { "|" } else { " " }));
            page.pad(self.pitch - self.middle() - 1);
        }
        page.end_line();
    }

    fn middle(&self) -> usize {
        (self.pitch - 2) / 2
    }

    /// The fullest wording of who and what is in a cave that has room.
    fn label(&self, cave: &SeenCave) -> (Ink, String) {
        let parties = self.parties_in(cave);
        let (ground_ink, ground) = self.ground(cave);
        let has_code = self.cast.scene.code.cave == cave.cave;
        let ink = match self.cast.mine() {
            Some(mine) if mine.cave == cave.cave => Ink::Good,
            _ if has_code => Ink::Warning,
            _ if !parties.is_empty() => Ink::Talk,
            _ => ground_ink,
        };
        let fits = |label: &String| label.len() < self.pitch;
        if parties.is_empty() {
            return (ink, ground.into_iter().find(fits).unwrap_or_default());
        }
        // Beside a party's letter, a bare mark would read as part of it.
        let words =
            ground.iter().map(String::as_str).filter(|it| it.starts_with(char::is_alphabetic));
        let is_code_loose = has_code && self.cast.scene.code.party.is_none();
        let loose_code: &[&str] = if is_code_loose { &["+CODE", "+*"] } else { &[""] };
        let mut labels = parties.iter().flat_map(|who| {
            let in_full = words.clone().map(move |word| format!("[{who}]{word}"));
            let in_short = move |code| [format!("[{who}]{code}"), format!("{who}{code}")];
            in_full.chain(loose_code.iter().flat_map(in_short))
        });
        let crowd = || format!("[{}]", if has_code { "*" } else { "+" });
        (ink, labels.find(fits).unwrap_or_else(crowd))
    }

    /// `YOU+B*` and then `AB*`, or nothing for a cave with no party.
    fn parties_in(&self, cave: &SeenCave) -> Vec<String> {
        let mut you = String::new();
        let mut rivals = String::new();
        let mut letters = String::new();
        for party in self.cast.scene.parties_in(cave.cave) {
            let star = if self.cast.scene.code.party == Some(party.id) { "*" } else { "" };
            let mark = format!("{}{star}", party.id);
            if self.cast.is_me(party.id) {
                you = format!("YOU{star}");
            } else {
                rivals += &mark;
            }
            letters += &mark;
        }
        if letters.is_empty() {
            return Vec::new();
        }
        let plus = if you.is_empty() || rivals.is_empty() { "" } else { "+" };
        vec![format!("{you}{plus}{rivals}"), letters]
    }

    /// What is in a cave besides parties, longest wording first. It is faint if that is nothing.
    fn ground(&self, cave: &SeenCave) -> (Ink, Vec<String>) {
        let scene = self.cast.scene;
        let has_code = scene.code.cave == cave.cave && scene.code.party.is_none();
        let star = if has_code { "*" } else { "" };
        if let Some(foe) = cave.living().map(|creature| creature.kind.to_string()) {
            let in_full = if has_code { Some(format!("{foe}*CODE")) } else { None };
            let forms = [format!("{foe}{star}"), format!("{foe:.3}{star}")];
            return (Ink::Plain, in_full.into_iter().chain(forms).collect());
        }
        match scene.parties.iter().find(|party| party.door == cave.cave) {
            _ if has_code => (Ink::Warning, vec!["*CODE*".into(), "*".into()]),
            Some(owner) if self.cast.is_me(owner.id) => {
                (Ink::Good, vec!["YOUR DOOR".into(), "DOOR".into()])
            }
            Some(owner) => {
                (Ink::Talk, vec![format!("door {}", owner.id), format!("({})", owner.id)])
            }
            None => {
                let mark = if cave.known { "+" } else { "?" };
                let mut labels = Vec::new();
                if self.numbered {
                    labels.push(format!("{}{}", cave.cave.0, mark.trim_matches('+')));
                }
                labels.push(mark.into());
                (Ink::Faint, labels)
            }
        }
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
    unknown.into_iter().chain(creature).chain(doors).chain(parties).chain(code).collect()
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
            map.draw_legend(page);
        }
        None => list_caves(page, cast),
    });
}
