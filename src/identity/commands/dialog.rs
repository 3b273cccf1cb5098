//! The commands that ask for passwords before they run.

use std::sync::Arc;

use protocol::{Code, Refusal, Topic};

use super::{check_holds_no_secret, greet, mention_unfinished};
use crate::identity::Identity;
use crate::identity::screens;
use crate::identity::screens::PasswordQuestion::{self, Again, Current, New};
use crate::identity::secret::Password;
use crate::names::Name;
use crate::session::{Args, Client, CommandResult};

/// Nothing is refused until every answer is in, since a pasted password that was left over would
/// run as a command.
pub(crate) struct Dialog {
    purpose: Purpose,
    /// Why the command cannot work, if that was plain from the start.
    refusal: Option<Refusal>,
    answers: Vec<Password>,
}

pub(crate) enum Purpose {
    Register(String),
    LogIn(String),
    ChangePassword,
}

impl Dialog {
    fn next_question(&self) -> Option<PasswordQuestion> {
        let questions: &[_] = match self.purpose {
            Purpose::Register(_) => &[New, Again],
            Purpose::LogIn(_) => &[Current],
            Purpose::ChangePassword => &[Current, New, Again],
        };
        questions.get(self.answers.len()).copied()
    }
}

pub(crate) fn register(name: &str) -> Purpose {
    Purpose::Register(name.into())
}

pub(crate) fn login(name: &str) -> Purpose {
    Purpose::LogIn(name.into())
}

pub(crate) fn password(_: &str) -> Purpose {
    Purpose::ChangePassword
}

/// `allowed` is whether the command works here.
pub(crate) fn begin_dialog(
    client: &mut Client,
    purpose: fn(&str) -> Purpose,
    args: Args,
    allowed: CommandResult,
) -> CommandResult {
    // Only a missing name is refused at once: whoever forgot it has pasted no password either.
    if args.text.is_empty() {
        args.checked()?;
    }
    let purpose = purpose(args.text);
    let refusal = allowed.and_then(|()| check_purpose(&client.me.identity(), &purpose)).err();
    screens::draw_password_warning(&mut client.out, client.terminal, refusal.as_ref());
    ask(client, Box::new(Dialog { purpose, refusal, answers: Vec::new() }));
    Ok(())
}

/// What would refuse `purpose` whatever the password.
fn check_purpose(me: &Identity, purpose: &Purpose) -> CommandResult {
    match (purpose, me.is_account()) {
        (Purpose::ChangePassword, false) => Err(Code::Account
            .because("A guest has no password.")
            .advise("'register NAME' makes an account.")),
        (Purpose::Register(_) | Purpose::LogIn(_), true) => me.check_is_guest(),
        (Purpose::Register(name), false) if name.contains(' ') => Err(not_one_word(Code::BadName)),
        (Purpose::LogIn(name), false) if name.contains(' ') => Err(not_one_word(Code::BadLogin)),
        (Purpose::Register(name), false) => Name::choose(name)?.check_impersonates_no_host(&[]),
        _ => Ok(()),
    }
}

fn not_one_word(code: Code) -> Refusal {
    code.because("A name is one word.")
        .advise("Type the command with the name alone, and the password when it is asked for.")
}

fn ask(client: &mut Client, dialog: Box<Dialog>) {
    if let Some(question) = dialog.next_question() {
        screens::draw_password_question(&mut client.out, question);
    }
    client.dialog = Some(dialog);
}

pub(crate) async fn take_password(client: &mut Client, line: &str) -> CommandResult {
    let Some(mut dialog) = client.dialog.take() else { return Ok(()) };
    if line.is_empty() {
        client.out.tell(Topic::Password, "Cancelled.");
        return Ok(());
    }
    let password = Password::new(line);
    if dialog.next_question() == Some(PasswordQuestion::New)
        && let Err(refusal) = password.check_strength()
    {
        client.dialog = Some(dialog);
        return Err(refusal.advise("Choose another, or press Enter to cancel."));
    }
    dialog.answers.push(password);
    if dialog.next_question().is_none() {
        return conclude(client, *dialog).await;
    }
    ask(client, dialog);
    Ok(())
}

async fn conclude(
    client: &mut Client,
    Dialog { purpose, refusal, answers }: Dialog,
) -> CommandResult {
    if let Some(refusal) = refusal {
        return Err(refusal);
    }
    let identities = Arc::clone(&client.app.identities);
    match (purpose, &answers[..]) {
        (Purpose::Register(_) | Purpose::ChangePassword, [.., new, again]) if new != again => {
            return Err(Code::BadPassword
                .because("The two passwords differ, so nothing has changed.")
                .advise("Type the command again to start over."));
        }
        (Purpose::Register(name), [new, ..]) => {
            let name = Name::choose(&name)?;
            check_holds_no_secret(client, name.as_str()).await?;
            identities.register(&client.me, name, new.clone()).await?;
            screens::draw_registered(&mut client.out, &client.me.player());
        }
        (Purpose::LogIn(name), [password, ..]) => {
            let welcome = identities.log_in(&client.me, &name, password.clone()).await?;
            greet(client, &welcome);
            mention_unfinished(client, &welcome);
        }
        (Purpose::ChangePassword, [old, new, ..]) => {
            identities.change_password(&client.me, old.clone(), new.clone()).await?;
            client.out.tell(Topic::AccountNote, "Your password is changed.");
        }
        _ => {}
    }
    if client.is_claiming() {
        client.out.tell(Topic::Host, "To become the host, type 'claim' and the secret again.");
    }
    Ok(())
}
