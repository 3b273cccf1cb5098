//! Small pieces of English that the games and the server share.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

/// `1 step`, `4 steps`.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let plural = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// `a`, `a or b`, `a, b or c`, with `or` as the given conjunction.
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// What a labyrinth or a board is found by, so that letter case does not matter.
pub fn caseless(name: &str) -> String {
    name.nfc().collect::<String>().to_lowercase()
}

/// For the start of a sentence. Not for names, or for words that are typed.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1st`, `2nd`, `11th`.
pub fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// A player's word in quotes, cut short so that a long line is not sent back whole.
pub fn quote(typed: &str) -> String {
    const MAX_CHARS: usize = 30;
    format!("'{}'", shorten(typed, MAX_CHARS))
}

/// The start of `text`, with `...` in place of any more.
pub(crate) fn shorten(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// The known word that `typed` is most likely a misspelling of, if any is close.
pub fn nearest(typed: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let max_distance = (length / 3).min(2);
    let distance = |word: &str| {
        let word = word.to_lowercase();
        if length >= 3 && word.starts_with(&typed) {
            return Some(1);
        }
        // Comparing lengths first keeps a long line from costing more than a short one.
        if word.chars().count().abs_diff(length) > max_distance {
            return None;
        }
        let distance = strsim::osa_distance(&typed, &word);
        if distance <= max_distance { Some(distance) } else { None }
    };
    let close = known.into_iter().filter_map(|word| Some((distance(word.as_ref())?, word)));
    let (_, word) = close.min_by_key(|(distance, _)| *distance)?;
    Some(word.as_ref().to_owned())
}

/// A length of time in its largest unit that there are two of, such as `90 minutes`.
pub fn span(seconds: u64) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| seconds >= 2 * size).unwrap_or((1, "second"));
    count(seconds / size, unit)
}

/// The words of a move, without the punctuation around them.
pub(crate) fn split(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || ",;:=()[]\"".contains(c));
    let bare = words.map(|word| word.trim_end_matches(['.', '!', '?']).trim_matches('\''));
    bare.filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_english() {
        assert_eq!(list(["a"], "or"), "a");
        assert_eq!(list(["a", "b", "c"], "and"), "a, b and c");
        assert_eq!(count(1_u32, "step"), "1 step");
        assert_eq!(count(0_usize, "step"), "0 steps");
        assert_eq!([1, 2, 3, 4, 12, 21].map(ordinal), ["1st", "2nd", "3rd", "4th", "12th", "21st"]);
    }

    #[test]
    fn only_a_near_miss_gets_a_suggestion() {
        let known = ["look", "labyrinths", "quest"];
        assert_eq!(nearest("QEUST", known).as_deref(), Some("quest"));
        assert_eq!(nearest("lab", known).as_deref(), Some("labyrinths"));
        assert_eq!(nearest("dance", known).as_deref(), None);
    }
}
