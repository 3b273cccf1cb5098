//! Takes a command's arguments apart.

use super::usage;
use crate::refusal::Refusal;
use crate::view::lists::PageNumber;

/// Splits `page 2`, or just `2`, from the end of a command's arguments.
pub(in crate::session) fn split_page(arguments: &str) -> (&str, PageNumber) {
    let (before, last) = last_word(arguments);
    let Ok(number @ 1..) = last.parse() else { return (arguments, PageNumber(1)) };
    (strip_last_word(before, "page").unwrap_or(before), PageNumber(number))
}

/// For a command whose only argument is a page.
pub(in crate::session) fn page_of(name: &str, arguments: &str) -> Result<PageNumber, Refusal> {
    let (rest, page) = split_page(arguments);
    if rest.is_empty() { Ok(page) } else { Err(usage(name)) }
}

/// The rest of `text`, if it ends with `word`.
pub(in crate::session) fn strip_last_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (before, last) = last_word(text);
    last.eq_ignore_ascii_case(word).then_some(before)
}

pub(in crate::session) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

pub(in crate::session) fn last_word(text: &str) -> (&str, &str) {
    text.rsplit_once(' ').unwrap_or(("", text))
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
