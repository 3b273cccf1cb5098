//! What is wrong with a file, and on which line.

use std::fmt;

use crate::words::shorten;

/// How many errors are listed for one file, and how many warnings.
pub(super) const MAX_LISTED: usize = 100;
const MAX_NAME_CHARS: usize = 400;
const MAX_EXCERPT_CHARS: usize = 100;

/// Shown as `FILE:LINE: cause`, and safe to send to a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    file: String,
    /// `None` when the file could not be read at all.
    pub line: Option<usize>,
    /// A file loads in spite of its warnings.
    pub is_warning: bool,
    pub cause: String,
    /// The start of the line, as it was written.
    pub excerpt: Option<String>,
}

impl Fault {
    pub fn warning(file: &str, line: usize, cause: String) -> Self {
        Self { is_warning: true, ..Self::error(file, Some(line), cause) }
    }

    fn error(file: &str, line: Option<usize>, cause: String) -> Self {
        let file = clip(file, MAX_NAME_CHARS);
        let cause = printable(&cause);
        Self { file, line, is_warning: false, cause, excerpt: None }
    }

    /// The faults of each line together, so that its excerpt need be shown only once.
    pub fn by_line(faults: &[Self]) -> impl Iterator<Item = (&[Self], Option<&str>)> {
        let lines = faults.chunk_by(|one, next| one.line == next.line);
        lines.map(|faults| (faults, faults.iter().find_map(|fault| fault.excerpt.as_deref())))
    }

    /// For a screen reader, which would spell out the file's name and its colons each time.
    pub fn sentence(&self) -> String {
        let kind = if self.is_warning { "Warning" } else { "Error" };
        let place = self.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        format!("{kind}{place}: {}.", self.cause)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}{}", if self.is_warning { "warning: " } else { "" }, self.cause)
    }
}

/// A refused file. It is shown as its errors, one a line.
#[derive(Debug)]
pub struct BadFile {
    /// Errors and warnings, in the order of their lines.
    pub faults: Vec<Fault>,
}

impl BadFile {
    pub(super) fn at(file: &str, line: Option<usize>, cause: String) -> Self {
        Self { faults: vec![Fault::error(file, line, cause)] }
    }
}

impl fmt::Display for BadFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors = self.faults.iter().filter(|fault| !fault.is_warning);
        f.write_str(&errors.map(Fault::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for BadFile {}

/// The faults found so far in one file.
#[derive(Default)]
pub(super) struct Faults {
    errors: Notes,
    warnings: Notes,
}

/// Lines and their causes. Past [`MAX_LISTED`] they are only counted.
#[derive(Default)]
struct Notes {
    listed: Vec<(usize, String)>,
    unlisted: usize,
    first_unlisted: Option<usize>,
}

impl Faults {
    pub(super) fn error(&mut self, line: usize, cause: impl Into<String>) {
        self.errors.add(line, cause.into());
    }

    pub(super) fn warn(&mut self, line: usize, cause: impl Into<String>) {
        self.warnings.add(line, cause.into());
    }

    pub(super) fn has_errors(&self) -> bool {
        !self.errors.listed.is_empty()
    }

    /// In the order of their lines, each with its excerpt of `text`. The counts of the rest come last.
    pub(super) fn into_list(self, file: &str, text: &str) -> Vec<Fault> {
        let lines: Vec<&str> = text.lines().collect();
        let mut faults = Vec::new();
        let mut overflows = Vec::new();
        for (notes, is_warning) in [(self.errors, false), (self.warnings, true)] {
            let fault = |line, cause| Fault { is_warning, ..Fault::error(file, Some(line), cause) };
            for (line, cause) in notes.listed {
                let excerpt = lines.get(line - 1).map(|text| clip(text.trim(), MAX_EXCERPT_CHARS));
                faults.push(Fault { excerpt, ..fault(line, cause) });
            }
            if let Some(line) = notes.first_unlisted {
                overflows.push(fault(line, format!("and {} more, not listed", notes.unlisted)));
            }
        }
        faults.sort_by_key(|fault| fault.line);
        faults.append(&mut overflows);
        faults
    }
}

impl Notes {
    fn add(&mut self, line: usize, cause: String) {
        if self.listed.len() < MAX_LISTED {
            self.listed.push((line, cause));
        } else {
            self.unlisted += 1;
            self.first_unlisted.get_or_insert(line);
        }
    }
}

/// `text` with nothing in it that could move a terminal's cursor or reorder its line.
pub fn printable(text: &str) -> String {
    let tame = |c: char| match c {
        '\t' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '?',
        _ if c.is_control() => '?',
        _ => c,
    };
    text.chars().map(tame).collect()
}

fn clip(text: &str, max_chars: usize) -> String {
    printable(&shorten(text, max_chars))
}
