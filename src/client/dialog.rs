//! A command that asks for more lines before it runs: today, for passwords.

use crate::player::secret::Password;
use crate::refusal::Refusal;
use crate::view::account::PasswordQuestion::{self, Again, Current, New};

/// Nothing is refused until every answer is in, since a pasted password that was left over would
/// run as a command.
pub(crate) struct Dialog {
    pub purpose: Purpose,
    /// Why the command cannot work, if that was plain from the start.
    pub refusal: Option<Refusal>,
    pub answers: Vec<Password>,
}

pub(crate) enum Purpose {
    Register(String),
    LogIn(String),
    ChangePassword,
}

impl Dialog {
    pub(crate) fn next_question(&self) -> Option<PasswordQuestion> {
        let questions: &[_] = match self.purpose {
            Purpose::Register(_) => &[New, Again],
            Purpose::LogIn(_) => &[Current],
            Purpose::ChangePassword => &[Current, New, Again],
        };
        questions.get(self.answers.len()).copied()
    }
}
