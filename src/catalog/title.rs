//! The name under which an account hands in a labyrinth or a board. It is offered as `OWNER/NAME`.

use protocol::{Code, Refusal};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::names::Name;

/// What an owner calls a submission: the part after the slash.
#[derive(Clone, Debug)]
pub(crate) struct Title(String);

impl Title {
    const MAX_LENGTH: usize = 20;

    pub(crate) fn choose(typed: &str) -> Result<Self, Refusal> {
        Self::check(typed).map_err(|fault| {
            Code::BadName
                .because(format!("A submission's name {fault}."))
                .advise_only(format!("A submission's name {fault}, as in 'submit week-1'."))
        })
    }

    /// The error ends the sentence "Its name ...".
    pub(crate) fn check(typed: &str) -> Result<Self, &'static str> {
        let title: String = typed.nfc().collect();
        let allowed = |c: char| c.is_alphanumeric() || is_combining_mark(c) || "_-.".contains(c);
        if title.contains(' ') {
            Err("is one word")
        } else if title.chars().count() > Self::MAX_LENGTH {
            Err("has at most 20 characters")
        } else if !title.chars().all(allowed) || !title.starts_with(char::is_alphanumeric) {
            Err("has only letters and digits, with _ - or . between them")
        } else {
            Ok(Self(title))
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn under(&self, owner: &Name) -> String {
        format!("{owner}/{}", self.0)
    }
}
