//! Names, accounts, and the password prompt.

use serde_json::json;

use super::place::Place;
use super::{Done, Session};
use crate::player::Name;
use crate::player::secret::Password;
use crate::refusal::Code;
use crate::util::words::{count, list};
use crate::view::{Ink, Topic};

/// A command that is collecting its passwords. Nothing is refused until it has them all, since a
/// pasted password that is left over would run as a command.
pub(super) struct Asking {
    purpose: Purpose,
    given: Vec<Password>,
}

enum Purpose {
    Register(String),
    LogIn(String),
    Change,
}

#[derive(Clone, Copy, PartialEq)]
enum Question {
    Current,
    New,
    Again,
}

impl Asking {
    fn next_question(&self) -> Option<Question> {
        let questions: &[Question] = match self.purpose {
            Purpose::Register(_) => &[Question::New, Question::Again],
            Purpose::LogIn(_) => &[Question::Current],
            Purpose::Change => &[Question::Current, Question::New, Question::Again],
        };
        questions.get(self.given.len()).copied()
    }
}

impl Session {
    pub(super) async fn rename(&mut self, typed: &str) -> Done {
        let me = self.me.player();
        if typed.is_empty() {
            let how = if me.account {
                ""
            } else {
                " To change that, type a name after it, as in 'name ada'."
            };
            self.out.tell(
                Topic::Name,
                json!({ "name": me.name }),
                format!("You are {}.{how}", me.name),
            );
            return Ok(());
        }
        if me.account {
            return Err(Code::Account
                .because("An account keeps its name. After 'logout', you can take another."));
        }
        let name = Name::choose(typed)?;
        self.hub.rename(&self.me, name.clone()).await?;
        self.out.tell(Topic::Name, json!({ "name": name }), format!("You are now {name}."));
        Ok(())
    }

    pub(super) fn register(&mut self, name: &str) -> Done {
        self.begin_asking(Purpose::Register(name.into()))
    }

    pub(super) fn log_in(&mut self, name: &str) -> Done {
        self.begin_asking(Purpose::LogIn(name.into()))
    }

    pub(super) fn change_password(&mut self) -> Done {
        self.begin_asking(Purpose::Change)
    }

    fn begin_asking(&mut self, purpose: Purpose) -> Done {
        let shows = if self.link.terminal().telnet {
            ""
        } else {
            " Your password will show as you type it."
        };
        let warning = format!(
            "This line is not encrypted, so use a password that you use nowhere else.{shows}"
        );
        self.out.info(Topic::Password, (), |page| page.say_in(Ink::Warning, warning));
        if let Err(refusal) = self.check_purpose(&purpose) {
            self.out
                .note(Topic::Password, format!("This will not work, so press Enter. {refusal}"));
        }
        self.ask(Box::new(Asking { purpose, given: Vec::new() }));
        Ok(())
    }

    fn ask(&mut self, asking: Box<Asking>) {
        let text = match asking.next_question() {
            Some(Question::Current) => "Type your password, or press Enter to cancel.",
            Some(Question::New) => {
                "Choose a password of 8 characters or more, or press Enter to cancel."
            }
            _ => "Type it again.",
        };
        self.out.note(Topic::Password, text);
        self.asking = Some(asking);
    }

    pub(super) async fn take_password(&mut self, line: &str) -> Done {
        let Some(mut asking) = self.asking.take().filter(|_| !line.is_empty()) else {
            self.out.note(Topic::Password, "Cancelled.");
            return Ok(());
        };
        let password = Password::new(line);
        if asking.next_question() == Some(Question::New)
            && let Err(mut refusal) = password.check_length()
        {
            self.asking = Some(asking);
            refusal.text += " Choose a longer one, or press Enter to cancel.";
            return Err(refusal);
        }
        asking.given.push(password);
        if asking.next_question().is_some() {
            self.ask(asking);
            return Ok(());
        }
        self.conclude(*asking).await
    }

    /// What would refuse `purpose` whatever the password.
    fn check_purpose(&self, purpose: &Purpose) -> Done {
        let me = self.me.player();
        match (purpose, me.account) {
            _ if !matches!(self.place, Place::Lobby) => {
                Err(Code::WrongPlace.because("That works in the lobby. 'leave' takes you there."))
            }
            (Purpose::Change, false) => {
                Err(Code::Account
                    .because("A guest has no password. 'register NAME' makes an account."))
            }
            (Purpose::Register(_) | Purpose::LogIn(_), true) => {
                Err(Code::Account
                    .because(format!("You are signed in as {}. 'logout' first.", me.name)))
            }
            (Purpose::Register(name), _) => Name::choose(name).map(drop),
            _ => Ok(()),
        }
    }

    async fn conclude(&mut self, Asking { purpose, given }: Asking) -> Done {
        self.check_purpose(&purpose)?;
        match (purpose, &given[..]) {
            (Purpose::Register(_) | Purpose::Change, [.., new, again]) if new != again => {
                Err(Code::BadPassword
                    .because("The two passwords differ, so nothing has changed. Type the command again to start over."))
            }
            (Purpose::Register(name), [new, ..]) => {
                self.hub.register(&self.me, Name::choose(&name)?, new.clone()).await?;
                self.code = None;
                let name = self.me.name();
                let text = format!(
                    "You are registered as {name}, with any games you have played. Next time, 'login {name}'."
                );
                self.out.tell(Topic::Account, json!({ "name": name, "account": true }), text);
                Ok(())
            }
            (Purpose::LogIn(name), [password, ..]) => {
                self.hub.log_in(&self.me, &name, password.clone()).await?;
                self.code = None;
                self.welcome_back();
                self.mention_unfinished().await
            }
            (Purpose::Change, [old, new, ..]) => {
                self.hub.change_password(&self.me, old.clone(), new.clone()).await?;
                self.out.note(Topic::Account, "Your password is changed.");
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn welcome_back(&mut self) {
        self.fit_style();
        let me = self.me.player();
        self.out.tell(
            Topic::Account,
            json!({ "name": me.name, "account": me.account }),
            format!("Welcome back, {}.", me.name),
        );
    }

    async fn mention_unfinished(&mut self) -> Done {
        let games = self.unfinished().await?;
        if !games.is_empty() {
            let (how_many, ids) =
                (count(games.len(), "unfinished game"), list(games.iter().take(10), "and"));
            self.out.tell(
                Topic::Unfinished,
                json!({ "games": games }),
                format!("You have {how_many} ({ids}). 'resume' goes back to the latest."),
            );
        }
        Ok(())
    }

    pub(super) fn log_out(&mut self) -> Done {
        if !self.me.player().account {
            return Err(Code::Account
                .because("You are a guest, so there is nothing to sign out of. 'quit' leaves."));
        }
        self.hub.log_out(&self.me);
        let name = self.me.name();
        self.out.tell(
            Topic::Account,
            json!({ "name": name, "account": false }),
            format!("You are signed out, and are now {name}."),
        );
        Ok(())
    }
}
