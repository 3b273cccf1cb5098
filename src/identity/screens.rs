//! What a player is told of their name, account, code and settings.

use games::words::{count, list};
use net::Terminal;
use protocol::{Refusal, Topic};

use super::secret::{MIN_PASSWORD_CHARS, ResumeCode, Token};
use super::{Identity, Player, Settings};
use crate::ids::GameId;
use crate::names::Name;
use crate::screens::{Ink, Output};

const NOT_ENCRYPTED: &str =
    "This line is not encrypted, so use a password that you use nowhere else.";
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
    out.tell(
        Topic::Name { name: name.to_string(), version: None },
        format!("You are {name}.{how}"),
    );
}

pub(crate) fn draw_new_name(out: &mut Output, name: &Name) {
    out.tell(Topic::Name { name: name.to_string(), version: None }, format!("You are now {name}."));
}

pub(crate) fn draw_json_greeting(out: &mut Output, name: &Name) {
    let version = Some(env!("CARGO_PKG_VERSION"));
    out.tell(Topic::Name { name: name.to_string(), version }, format!("You are {name}."));
}

fn draw_account(out: &mut Output, me: &Player, lost_name: Option<&Name>, text: String) {
    let topic = Topic::Account {
        name: me.name.to_string(),
        handle: me.handle().to_string(),
        account: me.account,
        lost_name: lost_name.map(Name::to_string),
    };
    out.tell(topic, text);
}

pub(crate) fn draw_registered(out: &mut Output, me: &Player) {
    let name = &me.name;
    let text = format!(
        "You are registered as {name}, with any games you have played. Next time, 'login {name}'."
    );
    draw_account(out, me, None, text);
}

pub(crate) fn draw_welcome_back(out: &mut Output, me: &Player, lost_name: Option<&Name>) {
    let name = &me.name;
    let text = match lost_name {
        None => format!("Welcome back, {name}."),
        Some(lost) => format!(
            "Welcome back. The name {lost} was taken while you were away, so you are {name} now. Your results keep it, and 'name' picks another."
        ),
    };
    draw_account(out, me, lost_name, text);
}

pub(crate) fn draw_signed_out(out: &mut Output, me: &Player) {
    draw_account(out, me, None, format!("You are signed out, and are now {}.", me.name));
}

pub(crate) fn draw_unfinished(out: &mut Output, games: &[GameId]) {
    let how_many = count(games.len(), "unfinished game");
    let ids = list(games.iter().take(10), "and");
    let text = match games {
        [] => "You have no unfinished game.".into(),
        _ => format!("You have {how_many} ({ids}). 'resume' goes back to the latest."),
    };
    out.tell(Topic::Unfinished { games: games.iter().map(|game| game.0).collect() }, text);
}

/// A guest's code, and for how many `days` it is of use. With 0 there is no limit.
pub(crate) fn draw_code(out: &mut Output, code: ResumeCode, days: f64) {
    let mut text = format!("If you are cut off, 'resume {code}' brings you back.");
    if days > 0.0 {
        let days = count(days, "day");
        text += &format!(" A guest's unfinished game is kept for {days} after its last move.");
    }
    out.info(Topic::Resume { code: code.to_string() }, |page| page.say_in(Ink::Faint, text));
}

/// How to come back, for a goodbye. Empty for someone with nothing to come back to.
pub(crate) fn way_back(me: &Identity, in_game: bool) -> String {
    let name = me.name();
    let has_key = me.is_known_by_key();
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

/// `refusal` is why the command will fail whatever the password, if it will.
pub(crate) fn draw_password_warning(
    out: &mut Output,
    terminal: Terminal,
    refusal: Option<&Refusal>,
) {
    let mut warnings = Vec::new();
    if !terminal.is_encrypted {
        warnings.push(NOT_ENCRYPTED);
    }
    if !terminal.hides_passwords {
        warnings.push(WILL_SHOW);
    }
    if !warnings.is_empty() {
        out.info(Topic::Password, |page| page.say_in(Ink::Warning, warnings.join(" ")));
    }
    if let Some(refusal) = refusal {
        out.tell(Topic::Password, format!("This will not work, so press Enter. {refusal}"));
    }
}

pub(crate) fn draw_password_shows(out: &mut Output) {
    out.prose(|page| page.say_in(Ink::Warning, WILL_SHOW));
}

pub(crate) fn draw_password_question(out: &mut Output, question: PasswordQuestion) {
    let text = match question {
        PasswordQuestion::Current => "Type your password, or press Enter to cancel.",
        PasswordQuestion::New => &format!(
            "Choose a password of {MIN_PASSWORD_CHARS} characters or more, or press Enter to cancel."
        ),
        PasswordQuestion::Again => "Type it again.",
    };
    out.tell(Topic::Password, text);
}

pub(crate) fn draw_settings(out: &mut Output, settings: Settings, confirmation: &str) {
    let Settings { colour, reader, width, chat_off, private, edit_off } = settings;
    out.tell(Topic::Settings { colour, reader, width, chat_off, private, edit_off }, confirmation);
}

pub(crate) fn draw_token(out: &mut Output, token: Token) {
    let text = format!("'token {token}' signs you in, until 'logout' or a change of password.");
    out.tell(Topic::Token { token: token.to_string() }, text);
}

pub(crate) fn draw_key_in_use(out: &mut Output, owner: &Name) {
    let text = format!(
        "Your key belongs to {owner}, who is connected already. 'resume' takes over from there."
    );
    out.info(Topic::KeyInUse { key_of: owner.to_string() }, |page| page.say_in(Ink::Good, text));
}

pub(crate) fn draw_key_failure(out: &mut Output, refusal: &Refusal) {
    let text = format!("Your SSH key could not be used to remember you. {refusal}");
    out.info(Topic::AccountNote, |page| page.say_in(Ink::Warning, text));
}
