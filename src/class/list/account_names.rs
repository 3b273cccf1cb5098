//! Makes account names that fit and are unique, whatever a list calls its pupils.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Listed;
use crate::names::{Name, NameSkeleton};

/// The names that one list has given out.
#[derive(Default)]
pub(crate) struct AccountNames {
    small: HashSet<String>,
    capital: HashSet<String>,
    /// The last number that was tried after each name, so that a thousand namesakes cost no more each.
    numbers: HashMap<String, usize>,
}

impl Listed {
    /// The name for their account, if no one else has it.
    pub(crate) fn preferred_name(&self) -> Name {
        if let Some(Ok(login)) = self.login.as_deref().map(Name::choose) {
            return login;
        }
        let written: String = self.person.full_name.replace('’', "'").nfc().collect();
        let before_domain = written.split('@').next().unwrap_or(&written);
        let is_kept = |c: char| c.is_alphanumeric() || is_combining_mark(c) || "_-.'".contains(c);
        let words = before_domain.split(|c| !is_kept(c));
        let words = words.map(|word| word.trim_matches(|c: char| c.is_ascii_punctuation()));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));

        let mut candidates = vec![written.replace(' ', "_"), words.join("_")];
        if let [first, .., last] = words[..] {
            candidates.push(format!("{first}_{last}"));
            candidates.push(format!("{first}_{}", start_of(last, 1)));
        }
        candidates.push(start_of(&words.join("_"), Name::MAX_LENGTH));
        // For a number, and for what would pass for a guest's name.
        candidates.push(start_of(&format!("pupil_{}", words.join("_")), Name::MAX_LENGTH));
        let fitting = candidates.iter().find_map(|candidate| Name::choose(candidate).ok());
        fitting.unwrap_or_else(|| Name::stored("pupil"))
    }
}

impl AccountNames {
    /// `preferred`, or else that with the lowest number after it that makes it free.
    pub(crate) fn give<E>(
        &mut self,
        preferred: &Name,
        is_registered: impl Fn(&NameSkeleton) -> Result<bool, E>,
    ) -> Result<Name, E> {
        let number = self.numbers.entry(preferred.to_string()).or_insert(0);
        loop {
            *number += 1;
            let suffix = if *number == 1 { String::new() } else { format!("_{number}") };
            let name = start_of(preferred.as_str(), Name::MAX_LENGTH - suffix.len()) + &suffix;
            let skeleton = NameSkeleton::of(&name);
            let is_given =
                self.small.contains(&skeleton.small) || self.capital.contains(&skeleton.capital);
            if !is_given && !is_registered(&skeleton)? {
                self.small.insert(skeleton.small);
                self.capital.insert(skeleton.capital);
                return Ok(Name::stored(&name));
            }
        }
    }
}

fn start_of(text: &str, length: usize) -> String {
    text.chars().take(length).collect()
}
