//! The Bombs and SuperBombs, drawn or described.

use std::iter::{once, repeat};
use std::sync::LazyLock;

use games::words::count;
use games::zero::Item;
use protocol::{Code, Refusal, Topic};

use super::json;
use crate::screens::{Ink, Output, Page};

const BOMBS: &str = "Bombs subtract: 1 step";
const SUPER_BOMBS: &str = "SuperBombs halve: 2 steps";
const MARGIN: usize = 2;
const SPACE: usize = 3;

const IN_WORDS: [&str; 9] = [
    "takes 1 from each cell on the rim of a 4 by 4 square",
    "takes 1 from each cell on the rim of a 3 by 3 square",
    "takes 1 from the corners and the centre of a 3 by 3 square",
    "takes 2 from the centre of a 3 by 3 square, and 1 from the middle of each side",
    "takes 1 from each cell of a 2 by 2 square",
    "takes 1 from a single cell",
    "halves each cell on the rim of a 3 by 3 square, rounding down",
    "halves each cell of a 3 by 3 square, rounding down",
    "halves the centre of a 3 by 3 square and the middle of each side, rounding down",
];

static ALL_ITEMS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let items: Vec<Item> = Item::all().collect();
    let bombs: usize = items.iter().filter(|item| !item.is_super()).map(|&item| width(item)).sum();
    let mut lines = vec![format!("{:MARGIN$}{BOMBS:bombs$}{SUPER_BOMBS}", "")];
    lines.extend(drawing(&items));
    lines
});

/// The bombs in small, to go with every board: this fits a window of 40 columns.
pub(super) const KEY_WIDTH: usize = 39;

static KEY: LazyLock<Vec<(Ink, String)>> = LazyLock::new(|| {
    let mut lines = vec![String::new(); 5];
    for item in Item::all() {
        let mut picture = vec![vec!['.'; item.side()]; item.side()];
        for (row, col, number) in item.cells() {
            picture[row][col] = char::from(mark(item, number));
        }
        let picture = picture.into_iter().map(String::from_iter);
        let parts = once(item.id().to_string()).chain(picture).chain(repeat(String::new()));
        let width = item.side() + if item.is_super() { 1 } else { 2 };
        lines.iter_mut().zip(parts).for_each(|(line, part)| *line += &format!("{part:width$}"));
    }
    // Only Bomb 0 reaches the last line, which leaves room for the rest of a heading.
    lines[4] = format!("{:24}halve: 2 steps", lines[4].trim_end());
    let heading = format!("{BOMBS:28}SuperBombs");
    let inks = [Ink::Strong; 2].into_iter().chain(repeat(Ink::Plain));
    inks.zip(once(heading).chain(lines).map(|line| line.trim_end().to_owned())).collect()
});

pub(super) fn key_lines() -> &'static [(Ink, String)] {
    &KEY
}

pub(super) fn draw_key(page: &mut Page) {
    if !page.can_draw(KEY_WIDTH) {
        return page.say("'bombs' shows the nine bombs.");
    }
    KEY.iter().for_each(|(ink, line)| page.line(page.ink(*ink, line)));
}

fn mark(item: Item, number: i16) -> u8 {
    if item.is_super() { b'*' } else { b'0' + number as u8 }
}

fn width(item: Item) -> usize {
    2 * item.side().max(2) - 1 + SPACE
}

/// The items side by side, each under its number.
fn drawing(items: &[Item]) -> Vec<String> {
    let height = items.iter().map(|item| item.side()).max().unwrap_or(0);
    let mut lines = vec![" ".repeat(MARGIN); 1 + height];
    for &item in items {
        let mut picture = vec![vec![b' '; width(item)]; 1 + height];
        picture[0][0] = b'0' + item.id();
        for (row, col, number) in item.cells() {
            picture[1 + row][2 * col] = mark(item, number);
        }
        for (line, part) in lines.iter_mut().zip(picture) {
            line.extend(part.into_iter().map(char::from));
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

fn draw_lines(page: &mut Page, lines: &[String], headings: usize) {
    for (number, line) in lines.iter().enumerate() {
        page.line(page.ink(if number < headings { Ink::Strong } else { Ink::Plain }, line));
    }
}

fn describe(page: &mut Page, item: Item) {
    let cost = count(item.cost(), "step");
    let effect = IN_WORDS[usize::from(item.id())];
    page.say(format!("{item} costs {cost}. It {effect}."));
}

fn draw_all(page: &mut Page) {
    if page.style.reader {
        return Item::all().for_each(|item| describe(page, item));
    }
    if page.can_draw(ALL_ITEMS.iter().map(String::len).max().unwrap_or(0)) {
        return draw_lines(page, &ALL_ITEMS, 2);
    }
    for (heading, is_super) in [(BOMBS, false), (SUPER_BOMBS, true)] {
        let items: Vec<Item> = Item::all().filter(|item| item.is_super() == is_super).collect();
        let widest = items.iter().map(|&item| width(item)).max().unwrap_or(1);
        page.say_in(Ink::Strong, heading);
        for row in items.chunks(((page.width() - MARGIN + SPACE) / widest).max(1)) {
            draw_lines(page, &drawing(row), 1);
        }
    }
}

/// All of the items, or the one that `typed` names.
pub(crate) fn draw_items(out: &mut Output, typed: &str) -> Result<(), Refusal> {
    let items: Vec<Item> =
        Item::all().filter(|item| typed.is_empty() || typed.parse() == Ok(item.id())).collect();
    if items.is_empty() {
        return Err(Code::Usage
            .because("The bombs are 0 to 8.")
            .advise("Try 'bombs 3', or just 'bombs'."));
    }
    out.info(Topic::Items { items: items.iter().copied().map(json::bomb).collect() }, |page| {
        let [item] = items[..] else { return draw_all(page) };
        describe(page, item);
        if !page.style.reader {
            draw_lines(page, &drawing(&items)[1..], 0);
        }
    });
    Ok(())
}
