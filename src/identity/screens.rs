//! What a player is told of their name, account, code and settings.

use net::Terminal;
use protocol::Refusal;
use serde_json::json;

use super::secret::{ResumeCode, Token};
use super::{Identity, Name, Player, Settings};
use crate::model::GameId;
use crate::util::words::{count, list};
use crate::view::{Ink, Output, Topic};

const IS_CLEAR: &str = "This line is not encrypted, so use a password that you use nowhere else.";
const WILL_SHOW: &str = "Your password will show as you type it.";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PasswordQuestion {
    Current,
    New,
    Again,
}

pub(crate) fn draw_name(out: &mut Output, Player { name, account, .. }: &Player) {
    let how =
        if *account { "" } else { " To change that, type a name after it, as in 'name ada'." };
    out.tell(Topic::Name, json!({ "name": name }), format!("You are {name}.{how}"));
}

pub(crate) fn draw_new_name(out: &mut Output, name: &Name) {
    out.tell(Topic::Name, json!({ "name": name }), format!("You are now {name}."));
}

pub(crate) fn draw_json_greeting(out: &mut Output, name: &Name) {
    let facts = json!({ "name": name, "version": env!("CARGO_PKG_VERSION") });
    out.tell(Topic::Name, facts, format!("You are {name}."));
}

fn draw_account(out: &mut Output, name: &Name, account: bool, text: String) {
    out.tell(Topic::Account, json!({ "name": name, "account": account }), text);
}

pub(crate) fn draw_registered(out: &mut Output, name: &Name) {
    let text = format!(
        "You are registered as {name}, with any games you have played. Next time, 'login {name}'."
    );
    draw_account(out, name, true, text);
}

pub(crate) fn draw_welcome_back(out: &mut Output, me: &Player, lost_name: Option<&Name>) {
    let Player { name, account, .. } = me;
    let Some(lost) = lost_name else {
        return draw_account(out, name, *account, format!("Welcome back, {name}."));
    };
    let text = format!(
        "Welcome back. The name {lost} was taken while you were away, so you are {name} now. Your results keep it, and 'name' picks another."
    );
    out.tell(Topic::Account, json!({ "name": name, "account": account, "lost_name": lost }), text);
}

pub(crate) fn draw_signed_out(out: &mut Output, name: &Name) {
    draw_account(out, name, false, format!("You are signed out, and are now {name}."));
}

pub(crate) fn draw_unfinished(out: &mut Output, games: &[GameId]) {
    let (how_many, ids) =
        (count(games.len(), "unfinished game"), list(games.iter().take(10), "and"));
    let text = match games {
        [] => "You have no unfinished game.".into(),
        _ => format!("You have {how_many} ({ids}). 'resume' goes back to the latest."),
    };
    out.tell(Topic::Unfinished, json!({ "games": games }), text);
}

/// A guest's code, and for how many `days` it is of use. With 0 there is no limit.
pub(crate) fn draw_code(out: &mut Output, code: ResumeCode, days: f64) {
    let mut text = format!("If you are cut off, 'resume {code}' brings you back.");
    if days > 0.0 {
        let days = count(days, "day");
        text += &format!(" A guest's unfinished game is kept for {days} after its last move.");
    }
    let facts = json!({ "code": code.to_string() });
    out.info(Topic::Resume, facts, |page| page.say_in(Ink::Faint, text));
}

/// Empty for someone with nothing to come back to.
pub(crate) fn way_back(me: &Identity, in_game: bool) -> String {
    let (name, has_key) = (me.name(), me.is_known_by_key());
    match (in_game, me.code()) {
        (true, _) if has_key => {
            "Your game is saved: connect with the same key, then 'resume'.".into()
        }
        (false, _) if has_key => String::new(),
        (true, Some(code)) => format!("Your game is saved: 'resume {code}' brings you back."),
        (true, None) => format!("Your game is saved: 'login {name}', then 'resume'."),
        (false, Some(code)) => format!("Next time, 'resume {code}' brings back your games."),
        (false, None) => String::new(),
    }
}

/// `refusal` is what the command will come to, whatever the password.
pub(crate) fn draw_password_warning(
    out: &mut Output,
    terminal: Terminal,
    refusal: Option<&Refusal>,
) {
    let warnings = [(terminal.is_encrypted, IS_CLEAR), (terminal.hides_passwords, WILL_SHOW)];
    let warnings: Vec<_> =
        warnings.into_iter().filter(|(is_safe, _)| !is_safe).map(|it| it.1).collect();
    if !warnings.is_empty() {
        out.info(Topic::Password, (), |page| page.say_in(Ink::Warning, warnings.join(" ")));
    }
    if let Some(refusal) = refusal {
        out.note(Topic::Password, format!("This will not work, so press Enter. {refusal}"));
    }
}

pub(crate) fn draw_password_shows(out: &mut Output) {
    out.prose(|page| page.say_in(Ink::Warning, WILL_SHOW));
}

pub(crate) fn draw_password_question(out: &mut Output, question: PasswordQuestion) {
    let text = match question {
        PasswordQuestion::Current => "Type your password, or press Enter to cancel.",
        PasswordQuestion::New => {
            "Choose a password of 8 characters or more, or press Enter to cancel."
        }
        PasswordQuestion::Again => "Type it again.",
    };
    out.note(Topic::Password, text);
}

pub(crate) fn draw_settings(out: &mut Output, settings: Settings, confirmation: &str) {
    out.tell(Topic::Settings, settings, confirmation);
}

pub(crate) fn draw_blocks(out: &mut Output, names: &[Name]) {
    let whom = if names.is_empty() { "no one".into() } else { list(names, "and") };
    out.tell(Topic::Block, json!({ "blocked": names }), format!("You block {whom}."));
}

pub(crate) fn draw_token(out: &mut Output, token: Token) {
    let text = format!("'token {token}' signs you in, until 'logout' or a change of password.");
    out.tell(Topic::Token, json!({ "token": token.to_string() }), text);
}

pub(crate) fn draw_key_in_use(out: &mut Output, owner: &Name) {
    let text = format!(
        "Your key belongs to {owner}, who is connected already. 'resume' takes over from there."
    );
    out.info(Topic::Account, json!({ "key_of": owner }), |page| page.say_in(Ink::Good, text));
}

pub(crate) fn draw_key_failure(out: &mut Output, refusal: &Refusal) {
    let text = format!("Your SSH key could not be used to remember you. {refusal}");
    out.info(Topic::Account, (), |page| page.say_in(Ink::Warning, text));
}
