//! The parties: their damage and weapons during a game, and their places after it.

use games::quest::Member;
use games::rivals::{SeenParty, Summary};
use games::words::{count, list, ordinal};
use textwrap::core::display_width;

use super::cast::Cast;
use crate::screens::{Ink, Page, Row};

/// The columns of a table of parties.
#[derive(Clone, Copy)]
pub(super) struct Roster {
    headings: [&'static str; 4],
    name: usize,
    member: usize,
    note: usize,
    abreast: usize,
}

const WIDE: Roster = Roster {
    headings: ["hobbit", "elf1", "dwarf1", "dwarf2"],
    name: 20,
    member: 8,
    note: 22,
    abreast: 1,
};
const NARROW: Roster =
    Roster { headings: ["hob", "elf", "dw1", "dw2"], name: 12, member: 4, note: 8, abreast: 1 };
const PAIRED: Roster = Roster { abreast: 2, ..NARROW };

impl Roster {
    /// The roomiest table that fits `height`, or else the lowest. `None` if none fits the page.
    pub(super) fn new(page: &Page, cast: Cast, height: usize) -> Option<Self> {
        let fitting = [WIDE, NARROW, PAIRED].into_iter().filter(|it| page.can_draw(it.width()));
        fitting.min_by_key(|roster| roster.height(cast).max(height))
    }

    pub(super) fn height(self, cast: Cast) -> usize {
        1 + cast.scene.parties.len().div_ceil(self.abreast)
    }

    fn width(self) -> usize {
        self.abreast * (3 + self.name + 4 * self.member + self.note)
    }

    pub(super) fn draw(self, page: &mut Page, cast: Cast) {
        let Self { name, member, note, .. } = self;
        let headings = self.headings.map(|heading| format!("{heading:member$}")).concat();
        let key = if note > NARROW.note { "w: has a weapon" } else { "w=weapon" };
        let heading = format!("  {:name$} {headings}{key:note$}", "damage");
        page.line(page.ink(Ink::Faint, heading.repeat(self.abreast).trim_end()));
        for line in cast.scene.parties.chunks(self.abreast) {
            line.iter().for_each(|party| self.draw_party(page, cast, party));
            page.end_line();
        }
    }

    fn draw_party(self, page: &mut Page, cast: Cast, party: &SeenParty) {
        let mut name = match party.style {
            Some(_) if self.name > NARROW.name => format!("{} ({})", party.name, party.level),
            None if party.bot && self.name > NARROW.name => format!("{} (bot)", party.name),
            _ => cast.name(party.id).to_owned(),
        };
        while display_width(&name) > self.name {
            name.pop();
        }
        let ink = if cast.is_me(party.id) { Ink::Good } else { Ink::Talk };
        page.put(page.ink(ink, format_args!("{} {name}", party.id)));
        page.pad(self.name + 1 - display_width(&name));
        for member in &party.members {
            let (ink, cell) = match member {
                Member { alive: false, .. } if self.member > NARROW.member => {
                    (Ink::Faint, "dead".into())
                }
                Member { alive: false, .. } => (Ink::Faint, "-".into()),
                Member { damage, weapon: true, .. } => (Ink::Strong, format!("{damage} w")),
                Member { damage, .. } => (Ink::Plain, damage.to_string()),
            };
            page.put_in(ink, &cell);
            page.pad(self.member.saturating_sub(cell.len()));
        }
        let notes = notes(cast, party, "CODE");
        let shown = if self.note > NARROW.note { notes.len() } else { 1 };
        let notes = notes.into_iter().take(shown).collect::<Vec<_>>().join(", ");
        page.put_in(Ink::Warning, &notes);
        page.pad(self.note.saturating_sub(notes.len()));
    }
}

fn notes(cast: Cast, party: &SeenParty, carrier: &'static str) -> Vec<&'static str> {
    let has_code = cast.scene.code.party == Some(party.id);
    let notes = [(has_code, carrier), (party.dazed, "dazed"), (party.away, "away")];
    notes.into_iter().filter_map(|(is_so, note)| is_so.then_some(note)).collect()
}

/// One party in sentences, where there can be no table. The question says more of the reader's own.
pub(super) fn describe(page: &mut Page, cast: Cast, party: &SeenParty) {
    let notes: String =
        notes(cast, party, "with the code").iter().map(|it| format!(", {it}")).collect();
    let members = party.living().map(|Member { id, damage, weapon, .. }| {
        format!("{id} {damage}{}", if *weapon { " with a weapon" } else { "" })
    });
    let is = cast.does(party.id, "are", "is");
    let cave = party.cave;
    let whereabouts = match party.to_code {
        0 => String::new(),
        moves => format!(", {} from the code", count(moves, "move")),
    };
    let whereabouts = if cast.is_me(party.id) { String::new() } else { whereabouts + &notes };
    let is = if party.bot { format!("{}, a bot, is", party.name) } else { is };
    let text = format!("{is} in {cave}{whereabouts}. Damage: {}.", list(members, "and"));
    page.say(cast.sentence(party.id, text));
}

pub(super) fn draw_places(page: &mut Page, cast: Cast, summary: &Summary) {
    let mut parties: Vec<&SeenParty> = cast.scene.parties.iter().collect();
    parties.sort_by_key(|party| summary.place_of(party.id));
    let row = |party: &SeenParty| {
        let place = summary.place_of(party.id).map(|place| ordinal(place.into()));
        let name = cast.name(party.id);
        let carried = party.carried;
        let wins = party.wins;
        let sentence = format!(
            "{}{name} carried the code for {}, and won {}.",
            place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default(),
            count(carried, "round"),
            count(wins, "fight")
        );
        let place = place.unwrap_or_else(|| "-".into());
        Row { sentence, cells: vec![place, name.into(), carried.to_string(), wins.to_string()] }
    };
    page.table(
        &["place", "party", "rounds with the code", "fights won"],
        parties.into_iter().map(row),
    );
}
