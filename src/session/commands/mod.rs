//! Carries out a line: as a command, as an answer to the game, or as part of a dialog.
//!
//! A command is one row in `list.rs` and one function in its feature's folder, or in `basics.rs`.

pub(crate) mod args;
mod available;
mod basics;
mod complete;
mod help;
pub(crate) mod list;
mod menu;
pub(crate) mod phrases;
mod secrets;

use std::borrow::Cow;
use std::sync::LazyLock;

use foldhash::HashMap;
use futures::future::BoxFuture;
use games::quest::vocabulary::FIGHTING;
use games::words::nearest;
use net::{MSSP_REQUEST, clean};
use protocol::{Prompt, Refusal};

use super::{Client, CommandResult, enter, paste};
use crate::identity::commands::Purpose;
use crate::{class, crowd, identity, monitor, play};
use args::{first_word, lower_case};
use available::Availability;
use list::COMMANDS;

pub(crate) use args::Args;
pub(crate) use basics::end_input;
pub(crate) use complete::complete;

pub(crate) struct Command {
    /// The name, then its arguments. Those in brackets are optional.
    usage: &'static str,
    aliases: &'static [&'static str],
    /// Also given with the refusal of a misused command, so it is kept short.
    summary: &'static str,
    /// The further paragraphs of `help COMMAND`.
    details: &'static [&'static str],
    group: Group,
    available: fn(&Client) -> Availability,
    /// Whether it works for someone who may only watch.
    is_open_to_all: bool,
    run: Handler,
}

enum Handler {
    Now(fn(&mut Client, Args) -> CommandResult),
    /// Boxed, which keeps the state of a slow command out of every idle session.
    Later(for<'a> fn(&'a mut Client, Args<'a>) -> BoxFuture<'a, CommandResult>),
    /// Begins a dialog, which holds back any refusal until its end.
    Asks(fn(&str) -> Purpose),
    /// Begins a paste, which does the same. It is told whether the command works here.
    Collects(fn(&mut Client, Args, CommandResult)),
}

/// A line of `help`.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
enum Group {
    Play,
    Game,
    Watch,
    Together,
    Talk,
    Records,
    Make,
    You,
    Screen,
    Host,
    Teach,
    Basics,
}

/// `typed_ahead`: the line was sent before the reply to the one before it could be seen.
pub(crate) async fn run(client: &mut Client, line: &str, typed_ahead: bool) -> CommandResult {
    let is_password = client.dialog.is_some();
    let mut done = dispatch(client, line, typed_ahead).await;
    if client.place.player().is_some_and(|player| player != client.me.id()) {
        done = done.and(Box::pin(enter::as_new_player(client)).await);
    }
    identity::commands::claim_key(client).await;
    class::commands::remind_of_homework(client).await;
    secrets::hide_stray_password(client, line, is_password, done)
}

async fn dispatch(client: &mut Client, line: &str, typed_ahead: bool) -> CommandResult {
    if !typed_ahead {
        client.place.note_seen();
    }
    if client.dialog.is_some() {
        return Box::pin(identity::commands::take_password(client, line)).await;
    }
    if let Some(paste) = client.paste.take() {
        return Box::pin(paste::take_line(client, paste, line)).await;
    }
    let line = clean(line);
    if line.eq_ignore_ascii_case(MSSP_REQUEST) && !client.out.style.json && !client.is_local {
        monitor::mssp::draw(&mut client.out, client.app.monitor.mssp_status());
        return Ok(());
    }
    // A bare Enter is no vote, since programs send it to keep a line open.
    if line.is_empty() && client.place.prompt() == Prompt::Watch {
        return Ok(());
    }
    let hinted = client.hinted_move.take();
    let line = match &hinted {
        Some(hinted) if phrases::is_assent(&line) => interpret(client, hinted)?,
        _ => interpret(client, &line)?,
    };
    let (word, text) = first_word(&line);
    let Some(command) = find(client, word).filter(|command| !command.is_a_move(client, text))
    else {
        let answered = match client.place.vote_prompt() {
            Some(_) => vote(client, &line),
            None => play::commands::moves::answer(client, &line).await,
        };
        return answered.map_err(|refusal| with_suggestion(client, refusal, word));
    };
    // A host sees more in other commands too, such as homework, and may no longer be one.
    if matches!(command.group, Group::Host | Group::Teach) || client.me.is_host() {
        Box::pin(client.app.identities.confirm(&client.me)).await?;
    }
    if !matches!(command.group, Group::You | Group::Screen | Group::Talk) {
        client.has_menu_in_view = false;
    }
    let allowed = command.availability(client).check(command.name());
    let args = Args { text, command };
    match command.run {
        Handler::Now(run) => {
            allowed?;
            run(client, args.checked()?)
        }
        Handler::Later(run) => {
            allowed?;
            run(client, args.checked()?).await
        }
        Handler::Asks(purpose) => identity::commands::begin_dialog(client, purpose, args, allowed),
        Handler::Collects(begin) => {
            begin(client, args, allowed);
            Ok(())
        }
    }
}

/// For a command that works anywhere, but starts a game only from the lobby.
pub(crate) fn check_in_lobby(client: &Client, usage: &str) -> CommandResult {
    available::in_lobby(client).check(usage)
}

/// In a quest that its watchers steer, a bare move is a vote.
fn vote(client: &mut Client, line: &str) -> CommandResult {
    if client.may_only_watch() {
        return Availability::AccountsOnly.check("vote");
    }
    crowd::commands::cast(client, line)
}

/// A line in plain words, as the command or the answer that it stands for.
fn interpret<'a>(client: &Client, line: &'a str) -> Result<Cow<'a, str>, Refusal> {
    let line = phrases::meaning(client, line);
    // A command that needs an account is still not a menu choice.
    let works = |command: &Command| (command.available)(client).works();
    if client.place.prompt() == Prompt::Lobby
        && !find(client, first_word(line).0).is_some_and(works)
        && let Some(command) = menu::choice(client, line)?
    {
        return Ok(command.into());
    }
    Ok(line.into())
}

impl Command {
    const fn with_aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    const fn with_details(self, details: &'static [&'static str]) -> Self {
        Self { details, ..self }
    }

    const fn open_to_all(self) -> Self {
        Self { is_open_to_all: true, ..self }
    }

    const fn for_accounts(self) -> Self {
        Self { is_open_to_all: false, ..self }
    }

    fn availability(&self, client: &Client) -> Availability {
        if !self.is_open_to_all && client.may_only_watch() {
            return Availability::AccountsOnly;
        }
        (self.available)(client)
    }

    pub(crate) fn name(&self) -> &'static str {
        first_word(self.usage).0
    }

    /// Local play has only what one player at one game can use.
    fn works_locally(&self) -> bool {
        matches!(self.group, Group::Game | Group::Screen | Group::Basics)
    }

    /// In `finish off the orc`, the first word is not meant as the command of a race. And a voter's
    /// `back` is a way to go.
    fn is_a_move(&self, client: &Client, rest: &str) -> bool {
        let voted_on = client.place.vote_prompt();
        if voted_on.is_some() && self.name() == "back" {
            return true;
        }
        let prompt = voted_on.unwrap_or(client.place.prompt());
        !rest.is_empty()
            && !self.usage.contains(' ')
            && matches!(prompt, Prompt::Fight | Prompt::Way | Prompt::Order)
            && FIGHTING.contains(&self.name())
    }
}

fn known(client: &Client) -> impl Iterator<Item = &'static Command> + use<> {
    let is_local = client.is_local;
    COMMANDS.iter().filter(move |command| !is_local || command.works_locally())
}

fn find(client: &Client, word: &str) -> Option<&'static Command> {
    static BY_NAME: LazyLock<HashMap<&str, &Command>> = LazyLock::new(|| {
        let names = |command: &'static Command| {
            command.aliases.iter().copied().chain([command.name()]).map(move |name| (name, command))
        };
        COMMANDS.iter().flat_map(names).collect()
    });
    let command = BY_NAME.get(&*lower_case(word)).copied();
    command.filter(|command| !client.is_local || command.works_locally())
}

/// A word that the prompt could not read may have been meant as a command.
fn with_suggestion(client: &Client, refusal: Refusal, word: &str) -> Refusal {
    if !refusal.wants_suggestion() {
        return refusal;
    }
    // People seldom mistype a first letter, so `same` does not suggest `name`.
    let initial = word.chars().next().map(|letter| letter.to_ascii_lowercase());
    let working = known(client).filter(|command| {
        command.usage.chars().next() == initial && command.availability(client).works()
    });
    refusal.suggest(nearest(word, working.map(Command::name)))
}
