//! Lays out prose, lists and drawings for one kind of screen.

use std::fmt::{self, Display, Write};
use std::ops::RangeInclusive;

use anstyle::AnsiColor;
use net::DEFAULT_WIDTH;
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

pub(crate) const WIDTHS: RangeInclusive<u16> = 20..=500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub json: bool,
    /// Sentences in place of tables and drawings.
    pub reader: bool,
    pub colour: bool,
    pub width: u16,
}

impl Style {
    pub(crate) const PLAIN: Self =
        Self { json: false, reader: false, colour: false, width: DEFAULT_WIDTH };

    pub(crate) const JSON: Self = Self { json: true, ..Self::PLAIN };
}

/// A colour's meaning. No information is given by colour alone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ink {
    Plain,
    Strong,
    Faint,
    Good,
    Bad,
    Warning,
    Talk,
}

pub(crate) struct Inked<T>(anstyle::Style, T);

pub(crate) struct Page<'a> {
    text: &'a mut String,
    pub style: Style,
}

/// One row of a list, in both of its forms.
pub(crate) struct Row {
    pub cells: Vec<String>,
    pub sentence: String,
}

const LINE_END: &str = "\r\n";

impl<'a> Page<'a> {
    pub(crate) fn new(text: &'a mut String, style: Style) -> Self {
        Self { text, style }
    }

    /// What `draw` writes, without colour or carriage returns: for a file or a JSON field.
    pub(crate) fn plain(style: Style, draw: impl FnOnce(&mut Page)) -> String {
        let mut text = String::new();
        draw(&mut Page::new(&mut text, Style { colour: false, ..style }));
        text.trim_end().replace(LINE_END, "\n")
    }

    /// The last column stays empty, since some terminals wrap as soon as it is written to.
    pub(crate) fn width(&self) -> usize {
        usize::from(self.style.width) - 1
    }

    /// A window this narrow is taken to be low too, like a phone's.
    pub(crate) fn is_small(&self) -> bool {
        !self.style.reader && self.style.width < 60
    }

    /// A blank line, where the window has one to spare.
    pub(crate) fn gap_if_roomy(&mut self) {
        if !self.is_small() {
            self.gap();
        }
    }

    /// Whether a drawing this wide suits the screen and its reader.
    pub(crate) fn can_draw(&self, width: usize) -> bool {
        !self.style.reader && width <= self.width()
    }

    pub(crate) fn ink<T: Display>(&self, ink: Ink, text: T) -> Inked<T> {
        let plain = anstyle::Style::new();
        let style = match ink {
            _ if !self.style.colour => plain,
            Ink::Plain => plain,
            Ink::Strong => plain.bold(),
            Ink::Faint => plain.dimmed(),
            Ink::Good => AnsiColor::Green.on_default(),
            Ink::Bad => AnsiColor::Red.on_default(),
            Ink::Warning => AnsiColor::Yellow.on_default(),
            Ink::Talk => AnsiColor::Cyan.on_default(),
        };
        Inked(style, text)
    }

    /// Part of a drawing's line.
    pub(crate) fn put(&mut self, text: impl Display) {
        let _ = write!(self.text, "{text}");
    }

    pub(crate) fn put_str(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Without colour this is only a copy, which costs far less than formatting does.
    pub(crate) fn put_in(&mut self, ink: Ink, text: &str) {
        if self.style.colour { self.put(self.ink(ink, text)) } else { self.put_str(text) }
    }

    pub(crate) fn pad(&mut self, columns: usize) {
        self.text.extend(std::iter::repeat_n(' ', columns));
    }

    pub(crate) fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push_str(LINE_END);
    }

    /// A drawing's line, which is never wrapped.
    pub(crate) fn line(&mut self, text: impl Display) {
        self.put(text);
        self.end_line();
    }

    /// One blank line between parts, and none before the first.
    pub(crate) fn gap(&mut self) {
        if !ends_in_gap(self.text) {
            self.text.push_str(LINE_END);
        }
    }

    pub(crate) fn say(&mut self, text: impl AsRef<str>) {
        self.wrap(Ink::Plain, "", "", text.as_ref());
    }

    pub(crate) fn say_in(&mut self, ink: Ink, text: impl AsRef<str>) {
        self.wrap(ink, "", "", text.as_ref());
    }

    /// Sentences that share a line where they fit on it whole.
    pub(crate) fn sentences(&mut self, sentences: &[(Ink, String)]) {
        let mut used = 0;
        for (ink, sentence) in sentences {
            let width = display_width(sentence);
            if used > 0 && used + 1 + width > self.width() {
                self.end_line();
                used = 0;
            }
            if width > self.width() {
                self.say_in(*ink, sentence);
                continue;
            }
            self.put_in(*ink, sentence);
            self.put_str(" ");
            used += width + usize::from(used > 0);
        }
        if used > 0 {
            self.end_line();
        }
    }

    /// Prose whose first line opens with `first`, and every other with `rest`.
    pub(crate) fn wrap(&mut self, ink: Ink, first: &str, rest: &str, text: &str) {
        if first.len() + text.len() <= self.width() {
            if first.is_empty() {
                self.put_in(ink, text);
            } else {
                self.put(self.ink(ink, format_args!("{first}{text}")));
            }
            return self.end_line();
        }
        // A link is left for the terminal to wrap, which keeps it whole for copying.
        let room = self.width().saturating_sub(rest.len());
        if let Some(link) = text.split(' ').find(|word| word.len() > room && is_link(word))
            && let Some((before, after)) = text.split_once(link)
        {
            let mark = if before.is_empty() { first } else { rest };
            if !before.is_empty() {
                self.wrap(ink, first, rest, before.trim_end());
            }
            self.line(self.ink(ink, format_args!("{mark}{link}")));
            if !after.is_empty() {
                self.wrap(ink, rest, rest, after.trim_start());
            }
            return;
        }
        // A resume code must not be split at its hyphens.
        let options = Options::new(self.width()).word_splitter(WordSplitter::NoHyphenation);
        for line in textwrap::wrap(text, options.initial_indent(first).subsequent_indent(rest)) {
            self.line(self.ink(ink, line));
        }
    }

    /// `label`, then prose that hangs from `column`.
    pub(crate) fn field(&mut self, label: &str, column: usize, text: &str) {
        if !self.can_draw(column + 20) {
            return self.say(format!("{}: {text}", label.trim_start()));
        }
        let indent = " ".repeat(column);
        let room = indent.get(display_width(label)..).unwrap_or(" ");
        self.wrap(Ink::Plain, &format!("{}{room}", self.ink(Ink::Strong, label)), &indent, text);
    }

    /// `label`, then short items that hang from `column` and are never split.
    pub(crate) fn strip<T: Display>(
        &mut self,
        label: &str,
        column: usize,
        items: impl Iterator<Item = (Ink, T)>,
    ) {
        const BAR: &str = " | ";
        self.put_in(Ink::Strong, label);
        self.pad(column.saturating_sub(label.len()));
        let mut used = column;
        let mut item_text = String::new();
        for (ink, item) in items {
            item_text.clear();
            let _ = write!(item_text, "{item}");
            let width = display_width(&item_text);
            if used > column && used + BAR.len() + width > self.width() {
                self.end_line();
                self.pad(column);
                used = column;
            } else if used > column {
                self.put_str(BAR);
                used += BAR.len();
            }
            self.put_in(ink, &item_text);
            used += width;
        }
        self.end_line();
    }

    /// Columns where they fit, and the rows' sentences where they do not.
    pub(crate) fn table(&mut self, headings: &[&str], rows: impl IntoIterator<Item = Row>) {
        const SPACE: usize = 2;
        let rows: Vec<Row> = rows.into_iter().collect();
        let mut widths: Vec<usize> = headings.iter().map(|heading| heading.len()).collect();
        for row in &rows {
            for (width, cell) in widths.iter_mut().zip(&row.cells) {
                *width = display_width(cell).max(*width);
            }
        }
        if !self.can_draw(widths.iter().map(|width| SPACE + width).sum()) {
            return rows.iter().for_each(|row| self.say(&row.sentence));
        }
        let mut draw = |ink, cells: &mut dyn Iterator<Item = &str>| {
            for (cell, width) in cells.zip(&widths) {
                self.pad(SPACE);
                self.put_in(ink, cell);
                self.pad(width - display_width(cell));
            }
            self.end_line();
        };
        if !rows.is_empty() {
            draw(Ink::Faint, &mut headings.iter().copied());
        }
        for row in &rows {
            draw(Ink::Plain, &mut row.cells.iter().map(String::as_str));
        }
    }

    /// A heading with a remark at the far end of `span` columns.
    pub(crate) fn heading(&mut self, title: &str, remark: &str, span: usize) {
        let needed = display_width(title) + 3 + display_width(remark);
        if self.can_draw(needed) {
            self.put_in(Ink::Strong, title);
            self.pad(span.min(self.width()).saturating_sub(needed) + 3);
            self.line(remark);
        } else {
            self.say(format!("{title}: {remark}."));
        }
    }
}

/// Whether what follows `text` needs no blank line before it.
pub(super) fn ends_in_gap(text: &str) -> bool {
    text.is_empty() || text.ends_with("\n\r\n")
}

/// A link has no space in it, so the part that wraps cannot look like a message from the server.
fn is_link(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_graphic())
        && (word.contains("://") || word.starts_with("www."))
}

impl<T: Display> Display for Inked<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(style, text) = self;
        if style.is_plain() { text.fmt(f) } else { write!(f, "{style}{text}{style:#}") }
    }
}
