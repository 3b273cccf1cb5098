//! What follows a command's name, and ways to take it apart.

use std::borrow::Cow;
use std::str::FromStr;

use protocol::{Code, Refusal};

use super::Command;
use crate::screens::PageNumber;

#[derive(Clone, Copy)]
pub(crate) struct Args<'a> {
    pub text: &'a str,
    pub command: &'static Command,
}

impl Args<'_> {
    /// The refusal for arguments that make no sense, which gives the command's usage.
    pub(crate) fn misused(self) -> Refusal {
        let Command { usage, summary, .. } = self.command;
        Code::Usage
            .because(format!("That is not how '{}' is used.", self.command.name()))
            .advise_only(format!("Type '{usage}'. {summary}"))
    }

    /// Refuses arguments where the usage has none, and none where it needs some.
    pub(crate) fn checked(self) -> Result<Self, Refusal> {
        let fits = match first_word(self.command.usage).1 {
            "" => self.text.is_empty(),
            wanted => wanted.starts_with('[') || !self.text.is_empty(),
        };
        if fits { Ok(self) } else { Err(self.misused()) }
    }

    /// The one argument, if there is any.
    pub(crate) fn optional<T: FromStr>(self) -> Result<Option<T>, Refusal> {
        let given = Some(self.text).filter(|text| !text.is_empty());
        given.map(str::parse).transpose().map_err(|_| self.misused())
    }

    /// For a command whose only argument is a page.
    pub(crate) fn page(self) -> Result<PageNumber, Refusal> {
        let (rest, page) = split_page(self.text);
        if rest.is_empty() { Ok(page) } else { Err(self.misused()) }
    }

    pub(crate) fn on_or_off(self) -> Result<bool, Refusal> {
        match self.text.to_lowercase().as_str() {
            "on" | "yes" => Ok(true),
            "off" | "no" => Ok(false),
            _ => Err(self.misused()),
        }
    }
}

/// Splits `page 2`, or just `2`, from the end.
pub(crate) fn split_page(text: &str) -> (&str, PageNumber) {
    let (before, last) = last_word(text);
    let Ok(number @ 1..) = last.parse() else { return (text, PageNumber(1)) };
    (strip_last_word(before, "page").unwrap_or(before), PageNumber(number))
}

/// Splits `seed 7` from the end. `example` is a line that a seed could follow.
pub(crate) fn split_seed<'a>(
    text: &'a str,
    example: &str,
) -> Result<(&'a str, Option<u64>), Refusal> {
    let bad_seed = || {
        Code::Usage
            .because("A seed is a whole number, 0 or more.")
            .advise_only(format!("A seed is a whole number, 0 or more, as in '{example} seed 7'."))
    };
    let (before, last) = last_word(text);
    match strip_last_word(before, "seed") {
        Some(rest) => Ok((rest, Some(last.parse().map_err(|_| bad_seed())?))),
        None if last.eq_ignore_ascii_case("seed") => Err(bad_seed()),
        None => Ok((text, None)),
    }
}

/// The rest of `text`, if it ends with `word`.
pub(crate) fn strip_last_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (before, last) = last_word(text);
    last.eq_ignore_ascii_case(word).then_some(before)
}

/// Splits `text` at the first `keyword` that has something after it, as in `7B due 2026-10-02`.
pub(crate) fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> (&'a str, Option<&'a str>) {
    let mut rest = text;
    while let Some((word, after)) = rest.split_once(' ') {
        if word.eq_ignore_ascii_case(keyword) {
            return (text[..text.len() - rest.len()].trim_end(), Some(after));
        }
        rest = after;
    }
    (text, None)
}

/// Every line passes through here several times, and `split_once` is slow on so few bytes.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    match text.bytes().position(|byte| byte == b' ') {
        Some(space) => (&text[..space], &text[space + 1..]),
        None => (text, ""),
    }
}

pub(crate) fn last_word(text: &str) -> (&str, &str) {
    text.rsplit_once(' ').unwrap_or(("", text))
}

/// Most lines are in lower case already, and need no copy.
pub(crate) fn lower_case(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_ascii_lowercase().into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_read_from_the_end() {
        assert_eq!(split_page("ada PAGE 3"), ("ada", PageNumber(3)));
        assert_eq!(split_page("2"), ("", PageNumber(2)));
        assert_eq!(split_page("my maze"), ("my maze", PageNumber(1)));
        assert_eq!(split_page("page 0"), ("page 0", PageNumber(1)));
    }
}
