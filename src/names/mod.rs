//! Players' names in any script: which can be chosen, and when two are too alike to tell apart.
//!
//! It never says who has a name. That is `identity`.

mod authority;
mod owner;

use std::fmt;
use std::sync::Arc;

use protocol::{Code, Refusal};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use crate::ids::PlayerId;

pub(crate) use owner::NameOwner;

const GUEST: &str = "guest";
/// Stands for the name of someone deleted, and of a submission of theirs. No one can choose it.
pub(crate) const DELETED: &str = "[deleted]";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Name(Arc<str>);

/// How a name looks in small letters and in capitals. Names that share either are one name.
/// Both are needed: Cyrillic `В` passes for `B` only as a capital, and Greek `ν` for `v` only small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NameSkeleton {
    pub small: String,
    pub capital: String,
}

impl Name {
    pub(crate) const MAX_LENGTH: usize = 20;

    pub(crate) fn guest(id: PlayerId) -> Self {
        Self(format!("{GUEST}{}", id.0).into())
    }

    /// A name that was checked when it was chosen.
    pub(crate) fn stored(name: &str) -> Self {
        Self(name.into())
    }

    /// Checks a name that a player has typed, after `clean`.
    pub(crate) fn choose(typed: &str) -> Result<Self, Refusal> {
        let name: String = typed.nfc().collect();
        let allowed = |c: char| !c.is_ascii_punctuation() || "_-.'".contains(c);
        let is_letter = |c: char| {
            is_seen(c) && !c.is_numeric() && !c.is_ascii_punctuation() && !is_combining_mark(c)
        };
        let skeleton = NameSkeleton::of(&name);
        let fault = if name.contains(' ') {
            "A name is one word"
        } else if name.chars().count() > Self::MAX_LENGTH {
            "A name has at most 20 characters"
        } else if !name.nfkc().all(allowed) {
            "A name has no punctuation but _ - . and '"
        } else if !name.chars().any(is_letter) {
            "A name needs a letter: numbers are kept for games"
        } else if skeleton.passes_for_a_guest() {
            "Names like 'guest17' are kept for new arrivals"
        } else {
            return Ok(Self(name.into()));
        };
        Err(Code::BadName
            .because(format!("{fault}."))
            .advise("Something like 'ada' or 'Zoe_2' would work."))
    }

    /// What stands in a command for the player who has this name now, though two guests may have had it.
    pub(crate) fn handle(&self, id: PlayerId, is_account: bool) -> Self {
        if is_account { self.clone() } else { Self::guest(id) }
    }

    /// The id in a name such as `guest17`.
    pub(crate) fn guest_number(typed: &str) -> Option<PlayerId> {
        let (word, number) = typed.split_at_checked(GUEST.len())?;
        let id = number.parse().ok().map(PlayerId)?;
        let is_unsigned = number.bytes().all(|byte| byte.is_ascii_digit());
        if is_unsigned && word.eq_ignore_ascii_case(GUEST) { Some(id) } else { None }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether someone who has `typed` that means this name.
    pub(crate) fn answers_to(&self, typed: &str) -> bool {
        NameSkeleton::of(&self.0).small == NameSkeleton::of(typed).small
    }

    pub(crate) fn shared(&self) -> Arc<str> {
        Arc::clone(&self.0)
    }

    /// `None` for a guest's number, which is unique without any check.
    pub(crate) fn skeleton(&self) -> Option<NameSkeleton> {
        Self::guest_number(&self.0).is_none().then(|| NameSkeleton::of(&self.0))
    }
}

impl NameSkeleton {
    pub(crate) fn of(name: &str) -> Self {
        let plain: String = name.nfkc().filter(|&c| is_seen(c)).collect();
        let mut small = String::new();
        for letter in plain.to_lowercase().to_uppercase().to_lowercase().chars() {
            let look = look([letter]).to_lowercase();
            // The tables give `m` the look of `rn`, and yet Amie is not Arnie.
            if small.ends_with('r') && look.starts_with('n') {
                small.push(' ');
            }
            small += &look;
        }
        let as_capital = |letter: char| match look([letter]) {
            // `I` passes for `l`, but `i` does not for `L`: Ian is not Lan, nor Elia Ella.
            own if own.starts_with(['i', 'L']) => own,
            _ => look(letter.to_lowercase().flat_map(char::to_uppercase)).to_lowercase(),
        };
        Self { small, capital: plain.chars().map(as_capital).collect() }
    }

    pub(crate) fn matches(&self, other: &Self) -> bool {
        self.small == other.small || self.capital == other.capital
    }

    fn passes_for_a_guest(&self) -> bool {
        // In a skeleton, 1 has become `l` and 0 has become `o`.
        let digit = |c: char| c.is_numeric() || c == 'l' || c == 'o';
        let mut numbers =
            [&self.small, &self.capital].into_iter().flat_map(|l| l.strip_prefix(GUEST));
        numbers.any(|number| !number.is_empty() && number.chars().all(digit))
    }
}

fn look(letters: impl IntoIterator<Item = char>) -> String {
    skeleton(&String::from_iter(letters)).collect()
}

/// The owner and the title in a submission's full name. Neither a file's name nor a player's has a slash.
pub(crate) fn split_owner(name: &str) -> Option<(&str, &str)> {
    name.split_once('/')
}

/// Names as they are sent.
pub(crate) fn to_strings<'a>(names: impl IntoIterator<Item = &'a Name>) -> Vec<String> {
    names.into_iter().map(Name::to_string).collect()
}

/// False for joiners, fillers and selectors, which would make a second `ada` that looks the same.
fn is_seen(c: char) -> bool {
    !matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{206f}' | '\u{2800}'
        | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}'
        | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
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

    #[test]
    fn a_name_is_one_short_word_that_is_not_a_number() {
        for name in ["ada", "李雷", "Ольга", "محمد", "🦀", "o'neil", "guest", &"é".repeat(20)]
        {
            assert_eq!(Name::choose(name).unwrap().as_str(), name);
        }
        let long = "a".repeat(21);
        for name in [
            "", "a b", "42", "-1", "４２", "GUEST7", "guestl7", "a>", "a（b）", "\u{200b}",
            "\u{301}", &long,
        ] {
            assert_eq!(Name::choose(name).unwrap_err().code, Code::BadName, "{name}");
        }
    }
}
