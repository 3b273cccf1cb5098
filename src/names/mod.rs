//! Players' names in any script: which can be chosen, and when two are too alike to tell apart.
//!
//! It never says who has a name. That is `identity`.

mod authority;
mod owner;
mod skeleton;

use std::fmt;
use std::sync::Arc;

use protocol::{Code, Refusal};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::ids::PlayerId;
use skeleton::is_visible;

pub(crate) use owner::NameOwner;
pub(crate) use skeleton::NameSkeleton;

const GUEST: &str = "guest";
/// Stands for the name of someone deleted, and of a submission of theirs. No one can choose it.
pub(crate) const DELETED: &str = "[deleted]";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Name(Arc<str>);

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
            is_visible(c) && !c.is_numeric() && !c.is_ascii_punctuation() && !is_combining_mark(c)
        };
        let skeleton = NameSkeleton::of(&name);
        let fault = if name.contains(' ') {
            "A name is one word"
        } else if name.chars().count() > Self::MAX_LENGTH {
            &format!("A name has at most {} characters", Self::MAX_LENGTH)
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

    /// What to type in a command to mean just this player. A guest's is their number, since two
    /// guests may have had one name.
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
        if Self::guest_number(&self.0).is_some() { None } else { Some(NameSkeleton::of(&self.0)) }
    }
}

/// The owner and the title in a submission's full name. Neither a file's name nor a player's has a slash.
pub(crate) fn split_owner(name: &str) -> Option<(&str, &str)> {
    name.split_once('/')
}

/// Names as they are sent.
pub(crate) fn to_strings<'a>(names: impl IntoIterator<Item = &'a Name>) -> Vec<String> {
    names.into_iter().map(Name::to_string).collect()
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
