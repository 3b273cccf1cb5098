//! Small pieces of English that every layer's messages share.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

/// `1 step`, `4 steps`.
pub(crate) fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let plural = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// `a`, `a or b`, `a, b or c`, with `or` as the given conjunction.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// What a labyrinth or a board is found by, so that letter case does not matter.
pub(crate) fn caseless(name: &str) -> String {
    name.nfc().collect::<String>().to_lowercase()
}

/// For the start of a sentence. Not for names, or for words that are typed.
pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1st`, `2nd`, `11th`.
pub(crate) fn ordinal(number: usize) -> String {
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
pub(crate) fn quote(typed: &str) -> String {
    const MAX_LENGTH: usize = 30;
    match typed.char_indices().nth(MAX_LENGTH) {
        Some((end, _)) => format!("'{}...'", &typed[..end]),
        None => format!("'{typed}'"),
    }
}

/// ` Did you mean 'look'?` for a near miss, and nothing otherwise.
pub(crate) fn did_you_mean(
    typed: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let slips_allowed = (length / 3).min(2);
    let slips = |word: &str| {
        let word = word.to_lowercase();
        if length >= 3 && word.starts_with(&typed) {
            return Some(1);
        }
        // Comparing lengths first keeps a long line from costing more than a short one.
        (word.chars().count().abs_diff(length) <= slips_allowed)
            .then(|| strsim::osa_distance(&typed, &word))
            .filter(|&slips| slips <= slips_allowed)
    };
    known
        .into_iter()
        .filter_map(|word| Some((slips(word.as_ref())?, word)))
        .min_by_key(|(slips, _)| *slips)
        .map_or_else(String::new, |(_, word)| format!(" Did you mean '{}'?", word.as_ref()))
}

/// A length of time in its largest unit that there are two of, such as `90 minutes`.
pub(crate) fn span(seconds: u64) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| seconds >= 2 * size).unwrap_or((1, "second"));
    count(seconds / size, unit)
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
        assert_eq!(did_you_mean("QEUST", known), " Did you mean 'quest'?");
        assert_eq!(did_you_mean("lab", known), " Did you mean 'labyrinths'?");
        assert_eq!(did_you_mean("dance", known), "");
    }
}
