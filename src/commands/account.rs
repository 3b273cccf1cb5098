//! Names, accounts, and the dialog that asks for passwords.

use super::args::Args;
use super::keys;
use crate::client::{Client, Dialog, Done, HeldKey, Purpose};
use crate::hub::Return;
use crate::model::GameId;
use crate::player::secret::{Password, ResumeCode, Token};
use crate::player::{Name, Player};
use crate::refusal::{Code, Refusal};
use crate::view::Topic;
use crate::view::account::{self as view, PasswordQuestion};

const NAME_ALONE: &str = "A name is one word. Type the command with the name alone, and the password when it is asked for.";

pub(super) async fn name(client: &mut Client, args: Args<'_>) -> Done {
    let me = client.me.player();
    if args.text.is_empty() {
        view::draw_name(&mut client.out, &me);
        return Ok(());
    }
    if me.account {
        let text = "An account keeps its name. After 'logout', you can take another.";
        return Err(Code::Account.because(text));
    }
    let name = Name::choose(args.text)?;
    client.hub.profiles.rename(&client.me, name.clone()).await?;
    view::draw_new_name(&mut client.out, &name);
    Ok(())
}

pub(super) fn register(name: &str) -> Purpose {
    Purpose::Register(name.into())
}

pub(super) fn login(name: &str) -> Purpose {
    Purpose::LogIn(name.into())
}

pub(super) fn password(_: &str) -> Purpose {
    Purpose::ChangePassword
}

pub(super) async fn logout(client: &mut Client, _: Args<'_>) -> Done {
    if !client.me.player().account {
        let text = "You are a guest, so there is nothing to sign out of. 'quit' leaves.";
        return Err(Code::Account.because(text));
    }
    keys::let_go(client).await?;
    client.hub.accounts.log_out(&client.me, client.token).await?;
    client.token = None;
    view::draw_signed_out(&mut client.out, &client.me.name());
    Ok(())
}

pub(super) async fn token(client: &mut Client, args: Args<'_>) -> Done {
    let me = client.me.player();
    if args.text.is_empty() {
        if !me.account {
            return Err(Code::Account.because("A guest has a resume code, and needs no token."));
        }
        let token = client.hub.accounts.issue_token(&client.me, client.token).await?;
        client.token = Some(token);
        view::draw_token(&mut client.out, token);
        return Ok(());
    }
    check_signed_out(&me)?;
    let unfinished = match (Token::read(args.text), ResumeCode::read(args.text)) {
        (Some(token), _) => {
            let back = client.hub.accounts.use_token(&client.me, token).await?;
            (client.token, client.code) = (Some(token), None);
            welcome_back(client, back)
        }
        (_, Some(code)) => use_code(client, code).await?,
        _ => return Err(Code::BadResume.because("That is neither a token nor a resume code.")),
    };
    mention_unfinished(client, &unfinished);
    Ok(())
}

/// Signs in as a guest, and returns their unfinished games.
pub(super) async fn use_code(
    client: &mut Client,
    code: ResumeCode,
) -> Result<Vec<GameId>, Refusal> {
    let back = client.hub.accounts.resume(&client.me, code).await?;
    (client.token, client.code) = (None, Some(code));
    let unfinished = welcome_back(client, back);
    // If this cannot be stored, the older promise stands.
    if client.hub.accounts.renew_promise(client.me.id()).await == Ok(true) {
        view::draw_code(&mut client.out, code, client.hub.limits.guest_days.0);
    }
    Ok(unfinished)
}

fn check_signed_out(me: &Player) -> Done {
    if me.account {
        return Err(
            Code::Account.because(format!("You are signed in as {}. 'logout' first.", me.name))
        );
    }
    Ok(())
}

/// `allowed` is whether the command works here.
pub(super) fn begin_dialog(
    client: &mut Client,
    purpose: fn(&str) -> Purpose,
    args: Args,
    allowed: Done,
) -> Done {
    // Only a missing name is refused at once: whoever forgot it has pasted no password either.
    if args.text.is_empty() {
        args.checked()?;
    }
    let purpose = purpose(args.text);
    let refusal = allowed.and_then(|()| check_purpose(&client.me.player(), &purpose)).err();
    view::draw_password_warning(&mut client.out, client.terminal, refusal.as_ref());
    ask(client, Box::new(Dialog { purpose, refusal, answers: Vec::new() }));
    Ok(())
}

/// What would refuse `purpose` whatever the password.
fn check_purpose(me: &Player, purpose: &Purpose) -> Done {
    match (purpose, me.account) {
        (Purpose::ChangePassword, false) => {
            Err(Code::Account.because("A guest has no password. 'register NAME' makes an account."))
        }
        (Purpose::Register(_) | Purpose::LogIn(_), true) => check_signed_out(me),
        (Purpose::Register(name), false) if name.contains(' ') => {
            Err(Code::BadName.because(NAME_ALONE))
        }
        (Purpose::LogIn(name), false) if name.contains(' ') => {
            Err(Code::BadLogin.because(NAME_ALONE))
        }
        (Purpose::Register(name), false) => Name::choose(name)?.check_claims_nothing(&[]),
        _ => Ok(()),
    }
}

fn ask(client: &mut Client, dialog: Box<Dialog>) {
    if let Some(question) = dialog.next_question() {
        view::draw_password_question(&mut client.out, question);
    }
    client.dialog = Some(dialog);
}

pub(super) async fn take_password(client: &mut Client, line: &str) -> Done {
    let Some(mut dialog) = client.dialog.take().filter(|_| !line.is_empty()) else {
        client.out.note(Topic::Password, "Cancelled.");
        return Ok(());
    };
    let password = Password::new(line);
    if dialog.next_question() == Some(PasswordQuestion::New)
        && let Err(mut refusal) = password.check_length()
    {
        client.dialog = Some(dialog);
        refusal.text += " Choose a longer one, or press Enter to cancel.";
        return Err(refusal);
    }
    dialog.answers.push(password);
    if dialog.next_question().is_none() {
        return conclude(client, *dialog).await;
    }
    ask(client, dialog);
    Ok(())
}

async fn conclude(client: &mut Client, Dialog { purpose, refusal, answers }: Dialog) -> Done {
    refusal.map_or(Ok(()), Err)?;
    let accounts = &client.hub.accounts;
    match (purpose, &answers[..]) {
        (Purpose::Register(_) | Purpose::ChangePassword, [.., new, again]) if new != again => {
            return Err(Code::BadPassword.because(
                "The two passwords differ, so nothing has changed. Type the command again to start over.",
            ));
        }
        (Purpose::Register(name), [new, ..]) => {
            accounts.register(&client.me, Name::choose(&name)?, new.clone()).await?;
            client.code = None;
            view::draw_registered(&mut client.out, &client.me.name());
        }
        (Purpose::LogIn(name), [password, ..]) => {
            let back = accounts.log_in(&client.me, &name, password.clone()).await?;
            client.code = None;
            let unfinished = welcome_back(client, back);
            mention_unfinished(client, &unfinished);
        }
        (Purpose::ChangePassword, [old, new, ..]) => {
            accounts.change_password(&client.me, old.clone(), new.clone()).await?;
            // Every key has ended with the old password, and this one is given back.
            client.key.iter_mut().for_each(|held| **held = HeldKey::loose(held.key));
            client.out.note(Topic::Account, "Your password is changed.");
        }
        _ => {}
    }
    Ok(())
}

pub(super) fn welcome_back(
    client: &mut Client,
    Return { unfinished, lost_name }: Return,
) -> Vec<GameId> {
    client.fit(client.terminal);
    view::draw_welcome_back(&mut client.out, &client.me.player(), lost_name.as_ref());
    unfinished
}

fn mention_unfinished(client: &mut Client, games: &[GameId]) {
    if !games.is_empty() {
        view::draw_unfinished(&mut client.out, games);
    }
}
