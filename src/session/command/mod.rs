//! Finds the command that a line names, checks that it fits, and runs it.

mod arguments;
mod table;

use std::pin::Pin;

use Handler::{Later, Now};
pub(super) use arguments::{first_word, last_word, page_of, split_page, strip_last_word};
use table::{COMMANDS, QUEST_IN_VIEW, SEATED};

use crate::refusal::{Code, Refusal};
use crate::session::{Done, Session};
use crate::util::words::{did_you_mean, quote};
use crate::view::Prompt::{self, Lobby, Replay, Wait, Watch, Zero};

pub(super) struct Command {
    /// The name, then its arguments. Those in brackets are optional.
    pub usage: &'static str,
    pub aliases: &'static [&'static str],
    pub summary: &'static str,
    pub group: Group,
    pub prompts: &'static [Prompt],
    handler: Handler,
}

/// Boxing the slow handlers keeps their state out of every idle session.
enum Handler {
    Now(fn(&mut Session, &str) -> Done),
    Later(for<'a> fn(&'a mut Session, &'a str) -> Pending<'a>),
}

type Pending<'a> = Pin<Box<dyn Future<Output = Done> + Send + 'a>>;

/// A line of `help`.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub(super) enum Group {
    Play,
    Game,
    Watch,
    Together,
    Talk,
    Records,
    You,
    Screen,
    Host,
    Basics,
}

impl Command {
    const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(super) fn name(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
    }

    fn is_called(&self, word: &str) -> bool {
        // Every line is tried against every command, so the quickest test comes first.
        let same_start =
            self.usage.bytes().next() == word.bytes().next().map(|byte| byte.to_ascii_lowercase());
        (same_start && self.name().eq_ignore_ascii_case(word))
            || self.aliases.iter().any(|alias| alias.eq_ignore_ascii_case(word))
    }

    /// These read their password before refusing anything, so a pasted one never runs as a command.
    fn asks_for_password(&self) -> bool {
        matches!(self.name(), "register" | "login" | "password")
    }

    fn check_arguments(&self, arguments: &str) -> Done {
        let fits = match self.usage.split_once(' ') {
            None => arguments.is_empty() || self.asks_for_password(),
            Some((_, wanted)) => wanted.starts_with('[') || !arguments.is_empty(),
        };
        if fits { Ok(()) } else { Err(usage(self.name())) }
    }

    fn wrong_place(&self, here: Prompt) -> Refusal {
        let place = match self.prompts {
            [Lobby, ..] if here != Wait && SEATED.contains(&here) => {
                "in the lobby. 'leave' takes you there, and keeps your game"
            }
            [Lobby, ..] => "in the lobby. 'leave' takes you there",
            [Watch] => "while you watch a game. Try 'say'",
            [Wait] => {
                "in a race or Fellowship that is gathering. See 'help race' and 'help invite'"
            }
            [Replay] => "in a replay. See 'help replay'",
            [Zero, ..] => "at a board. 'help' lists what works here",
            _ if here == Lobby => "in a game. 'quest' or 'zero' starts one",
            QUEST_IN_VIEW => "in a quest. 'help' lists what works here",
            _ if self.name() == "hint" => "when it is your move",
            _ => "while you are playing. 'help' lists what works here",
        };
        Code::WrongPlace.because(format!("'{}' works {place}.", self.name()))
    }
}

/// The refusal for a command whose arguments make no sense.
pub(super) fn usage(name: &str) -> Refusal {
    let command = COMMANDS.iter().find(|command| command.is_called(name));
    Code::Usage.because(
        command
            .map(|command| format!("Type '{}'. {}", command.usage, command.summary))
            .unwrap_or_default(),
    )
}

impl Session {
    /// Local play has only what one player at one game can use.
    pub(super) fn commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        let local = self.local;
        COMMANDS.iter().filter(move |command| {
            !local || matches!(command.group, Group::Game | Group::Screen | Group::Basics)
        })
    }

    pub(super) fn find_command(&self, word: &str) -> Option<&'static Command> {
        self.commands().find(|command| command.is_called(word))
    }

    /// Carries out a cleaned line: a command, or else an answer to the prompt.
    pub(super) async fn obey(&mut self, line: &str) -> Done {
        let (word, arguments) = first_word(line);
        let Some(command) = self.find_command(word) else {
            return self.answer(line).await.map_err(|refusal| self.with_suggestion(refusal, word));
        };
        if !command.prompts.contains(&self.place.prompt()) && !command.asks_for_password() {
            return Err(command.wrong_place(self.place.prompt()));
        }
        if command.group == Group::Host {
            Box::pin(self.check_host()).await?;
        }
        command.check_arguments(arguments)?;
        match command.handler {
            Now(run) => run(self, arguments),
            Later(run) => run(self, arguments).await,
        }
    }

    pub(super) fn unknown_command(&self, line: &str) -> Refusal {
        let word = quote(first_word(line).0);
        Code::UnknownCommand
            .because(format!("{word} is not a command. 'help' lists what works here."))
    }

    /// A line that the prompt could not read may have been meant as a command.
    fn with_suggestion(&self, mut refusal: Refusal, word: &str) -> Refusal {
        use Code::{BadAnswer, BadFighter, BadMove, BadParty, BadWay, UnknownCommand};
        let unread = [UnknownCommand, BadParty, BadFighter, BadWay, BadMove, BadAnswer]
            .contains(&refusal.code);
        if unread && !refusal.text.contains("Did you mean") {
            let here = self
                .commands()
                .filter(|c| c.group != Group::Host && c.prompts.contains(&self.place.prompt()));
            let after_cause = refusal.text.rfind(". ").map_or(refusal.text.len(), |stop| stop + 1);
            refusal.text.insert_str(after_cause, &did_you_mean(word, here.map(Command::name)));
        }
        refusal
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_exactly_the_commands() {
        let manual = include_str!("../../../docs/commands.md").replace("\\|", "|");
        let commands = manual.split_once("## Commands").unwrap().1;
        let rows = commands.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
        let usages: Vec<&str> = COMMANDS.iter().map(|command| command.usage).collect();
        assert_eq!(rows.collect::<Vec<_>>(), usages);
    }
}
