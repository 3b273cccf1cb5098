//! The commands by which a connection becomes someone, and comes back.

mod dialog;
mod keys;
mod secrets;
pub(crate) mod settings;

use net::Cue;
use protocol::{Code, Refusal, Topic};

use super::screens;
use super::secret::{ResumeCode, Token};
use super::sign_in::Welcome;
use crate::names::Name;
use crate::session::{Args, Client, CommandResult, enter, first_word};

pub(crate) use dialog::{Dialog, Purpose, begin_dialog, login, password, register, take_password};
pub(crate) use keys::{arrive, claim_key, take_over};
pub(crate) use secrets::check_holds_no_secret;

pub(crate) async fn name(client: &mut Client, args: Args<'_>) -> CommandResult {
    if args.text.is_empty() {
        screens::draw_name(&mut client.out, &client.me.player());
        return Ok(());
    }
    let name = Name::choose(args.text)?;
    check_holds_no_secret(client, name.as_str()).await?;
    client.app.identities.rename(&client.me, name.clone()).await?;
    screens::draw_new_name(&mut client.out, &name);
    Ok(())
}

pub(crate) async fn logout(client: &mut Client, _: Args<'_>) -> CommandResult {
    client.app.identities.sign_out(&client.me).await?;
    screens::draw_signed_out(&mut client.out, &client.me.player());
    Ok(())
}

pub(crate) async fn claim(client: &mut Client, args: Args<'_>) -> CommandResult {
    client.out.cue = Some(Cue::Secret);
    // The whole link will do.
    let secret = args.text.rsplit('/').next().unwrap_or(args.text);
    client.app.identities.check_claim(&client.me, secret).await?;
    client.has_shown_claim = true;
    if !client.me.is_account() {
        return Err(Code::Account
            .because("That is the secret, but a host needs an account.")
            .advise("Type 'register NAME' or 'login NAME', and then claim it again."));
    }
    client.app.identities.make_first_host(&client.me).await?;
    client.log_host_act("claim", &client.app.config.name);
    client
        .out
        .tell(Topic::Host, "You are now this server's host. 'help host' lists what you can do.");
    Ok(())
}

pub(crate) async fn token(client: &mut Client, args: Args<'_>) -> CommandResult {
    if args.text.is_empty() || args.text.eq_ignore_ascii_case("bot") {
        return give_token(client, !args.text.is_empty()).await;
    }
    if args.text.eq_ignore_ascii_case("code") {
        return give_code(client).await;
    }
    let (word, secret) = first_word(args.text);
    if word.eq_ignore_ascii_case("end") {
        let token = Token::read(secret).ok_or_else(|| args.misused())?;
        client.app.identities.end_token(client.payer(), token).await?;
        client.out.tell(Topic::AccountNote, "That token no longer signs anyone in.");
        return Ok(());
    }
    let welcome = if let Some(token) = Token::read(args.text) {
        let welcome = client.app.identities.use_token(&client.me, token).await?;
        greet(client, &welcome);
        welcome
    } else if let Some(code) = ResumeCode::read(args.text) {
        use_code(client, code).await?
    } else {
        return Err(Code::BadResume.because("That is neither a token nor a resume code."));
    };
    mention_unfinished(client, &welcome);
    Ok(())
}

async fn give_token(client: &mut Client, is_for_a_bot: bool) -> CommandResult {
    if !client.me.is_account() {
        return Err(Code::Account
            .because("A guest needs no token.")
            .advise("'token code' gives your resume code."));
    }
    let Client { app, me, .. } = &*client;
    let token = if is_for_a_bot {
        app.identities.issue_spare_token(me).await?
    } else {
        app.identities.issue_token(me).await?
    };
    screens::draw_token(&mut client.out, token);
    Ok(())
}

/// For a guest who has no game yet, and wants to come back to their name.
async fn give_code(client: &mut Client) -> CommandResult {
    client.me.identity().check_is_guest()?;
    client.app.identities.ensure_code(&client.me).await?;
    let code = client.me.identity().code();
    let code = code.ok_or_else(|| Code::Account.because("Your SSH key brings you back."))?;
    show_code(client, code);
    Ok(())
}

/// Gives a guest their resume code, before the first thing that they could come back to.
pub(crate) async fn issue_code(client: &mut Client) -> CommandResult {
    if let Some(code) = client.app.identities.ensure_code(&client.me).await? {
        show_code(client, code);
    }
    Ok(())
}

/// Signs in as a guest, and goes back to their latest unfinished game.
pub(crate) async fn resume_with(client: &mut Client, code: ResumeCode) -> CommandResult {
    match use_code(client, code).await?.unfinished.first() {
        Some(&latest) => enter::unfinished(client, latest).await,
        None => {
            screens::draw_unfinished(&mut client.out, &[]);
            Ok(())
        }
    }
}

async fn use_code(client: &mut Client, code: ResumeCode) -> Result<Welcome, Refusal> {
    let welcome = client.app.identities.use_code(&client.me, code).await?;
    greet(client, &welcome);
    // If this cannot be stored, the `guest_days` that they were last told still holds.
    if client.app.identities.update_retention(&client.me).await == Ok(true) {
        show_code(client, code);
    }
    Ok(welcome)
}

fn show_code(client: &mut Client, code: ResumeCode) {
    screens::draw_code(&mut client.out, code, client.app.config.limits.guest_days.0);
}

fn greet(client: &mut Client, welcome: &Welcome) {
    client.fit(client.terminal);
    screens::draw_welcome_back(&mut client.out, &client.me.player(), welcome.lost_name.as_ref());
}

/// Says nothing to someone who has a place in a game or a race, where `resume` is of no use.
fn mention_unfinished(client: &mut Client, welcome: &Welcome) {
    if !welcome.unfinished.is_empty() && client.place.player().is_none() {
        screens::draw_unfinished(&mut client.out, &welcome.unfinished);
    }
}
