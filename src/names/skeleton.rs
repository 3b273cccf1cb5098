//! When two names are too alike to tell apart, by the confusables of Unicode's UTS #39.

use std::borrow::Cow;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::GUEST;

/// How a name looks in small letters and in capitals. Names that share either are one name.
/// Both are needed: Cyrillic `В` passes for `B` only as a capital, and Greek `ν` for `v` only small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NameSkeleton {
    pub small: String,
    pub capital: String,
}

impl NameSkeleton {
    pub(crate) fn of(name: &str) -> Self {
        let plain: String = name.nfkc().filter(|&c| is_visible(c)).collect();
        let mut small = String::new();
        // The round trip folds case, so that `ß` and `SS` come out alike.
        for letter in plain.to_lowercase().to_uppercase().to_lowercase().chars() {
            let look = SMALL.of(letter);
            // The tables give `m` the look of `rn`, and yet Amie is not Arnie.
            if small.ends_with('r') && look.starts_with('n') {
                small.push(' ');
            }
            small += &look;
        }
        Self { small, capital: plain.chars().map(|letter| CAPITAL.of(letter)).collect() }
    }

    pub(crate) fn matches(&self, other: &Self) -> bool {
        self.small == other.small || self.capital == other.capital
    }

    pub(super) fn passes_for_a_guest(&self) -> bool {
        // In a skeleton, 1 has become `l` and 0 has become `o`.
        let digit = |c: char| c.is_numeric() || c == 'l' || c == 'o';
        let mut numbers =
            [&self.small, &self.capital].into_iter().flat_map(|half| half.strip_prefix(GUEST));
        numbers.any(|number| !number.is_empty() && number.chars().all(digit))
    }
}

static SMALL: LazyLock<Looks> = LazyLock::new(|| Looks::new(look_as_small));
static CAPITAL: LazyLock<Looks> = LazyLock::new(|| Looks::new(look_as_capital));

/// Each letter's look. Unicode's tables are slow, and every sign-in makes several skeletons, so
/// the looks of ASCII are worked out once.
struct Looks {
    work_out: fn(char) -> String,
    ascii: Vec<String>,
}

impl Looks {
    fn new(work_out: fn(char) -> String) -> Self {
        Self { work_out, ascii: ('\0'..='\x7f').map(work_out).collect() }
    }

    fn of(&self, letter: char) -> Cow<'_, str> {
        match self.ascii.get(letter as usize) {
            Some(known) => known.into(),
            None => (self.work_out)(letter).into(),
        }
    }
}

fn look_as_small(letter: char) -> String {
    look([letter]).to_lowercase()
}

fn look_as_capital(letter: char) -> String {
    match look([letter]) {
        // `I` passes for `l`, but `i` does not for `L`: Ian is not Lan, nor Elia Ella.
        own if own.starts_with(['i', 'L']) => own,
        _ => look(letter.to_lowercase().flat_map(char::to_uppercase)).to_lowercase(),
    }
}

/// The letters that stand for all that look like these.
fn look(letters: impl IntoIterator<Item = char>) -> String {
    skeleton(&String::from_iter(letters)).collect()
}

/// False for joiners, fillers and selectors, which would make a second `ada` that looks the same.
pub(super) fn is_visible(c: char) -> bool {
    !matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{206f}' | '\u{2800}'
        | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}'
        | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_look_alikes_make_no_new_name() {
        let alike = |a, b| NameSkeleton::of(a).matches(&NameSkeleton::of(b));
        for (a, b) in [
            ("ada", "ADA"),
            ("ada", "\u{430}da"),
            ("ada", "ａｄａ"),
            ("ada", "a\u{200b}da"),
            ("Bob", "\u{412}ob"),
            ("bob", "b0b"),
            ("eve", "e\u{3bd}e"),
            ("Bill", "BiII"),
            ("Ian", "lan"),
            ("Ella", "EIIa"),
            ("Ian", "IAN"),
            ("Arnie", "a\u{433}nie"),
            ("Zoë", "zoe\u{308}"),
            ("straße", "STRASSE"),
        ] {
            assert!(alike(a, b), "{a} and {b}");
        }
        for (a, b) in [
            ("ada", "adam"),
            ("Zoe", "Zoë"),
            ("李", "王"),
            ("dan", "dav"),
            ("Ian", "Lan"),
            ("Ella", "Elia"),
            ("ella", "elia"),
            ("Amie", "Arnie"),
        ] {
            assert!(!alike(a, b), "{a} and {b}");
        }
    }
}
