//! The one table of commands, which drives dispatch, `help` and "did you mean".

use std::pin::Pin;

use super::{Done, Session};
use crate::games::Kind;
use crate::refusal::{Code, Refusal};
use crate::view::Prompt::{self, Again, Fight, Lobby, Party, Replay, Wait, Watch, Way, Zero};
use crate::view::lists::PageNumber;
use crate::words::{did_you_mean, quote};
use Handler::{Later, Now};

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

const ANYWHERE: &[Prompt] = &[Lobby, Party, Fight, Way, Zero, Again, Watch, Wait, Replay];
const LOBBY: &[Prompt] = &[Lobby];
const ONLOOKERS: &[Prompt] = &[Lobby, Watch];
const BEYOND_LOBBY: &[Prompt] = &[Party, Fight, Way, Zero, Again, Watch, Wait, Replay];
const SEATED: &[Prompt] = &[Party, Fight, Way, Zero, Again, Wait];
const QUEST_IN_VIEW: &[Prompt] = &[Party, Fight, Way, Watch, Wait, Replay];
const BOARD_IN_VIEW: &[Prompt] = &[Zero, Again, Watch, Replay];
const AT_BOARD: &[Prompt] = &[Zero, Again];

const fn command(
    group: Group,
    prompts: &'static [Prompt],
    usage: &'static str,
    summary: &'static str,
    handler: Handler,
) -> Command {
    Command { usage, aliases: &[], summary, group, prompts, handler }
}

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command(Group::Play, LOBBY, "quest [LABYRINTH] [seed N]",
        "Starts Fellowship of Code. A seed of your choosing makes it unranked.",
        Later(|s, args| Box::pin(s.quest(args)))),
    command(Group::Play, LOBBY, "zero [BOARD]",
        "Starts Set All to Zero.",
        Later(|s, args| Box::pin(s.zero(args)))),
    command(Group::Play, LOBBY, "daily [quest|zero]",
        "Plays today's game, the same for everyone. An account's first attempt is ranked.",
        Later(|s, args| Box::pin(s.daily(args)))),
    command(Group::Play, LOBBY, "resume [CODE|ID]",
        "Goes back to your latest unfinished game, or to the one with this id. A guest's code works from any connection.",
        Later(|s, args| Box::pin(s.resume(args)))),
    command(Group::Play, ONLOOKERS, "labyrinths [page N]",
        "Lists the labyrinths, how hard each is, and who is in it.",
        Later(|s, args| Box::pin(s.list_offered(Kind::Quest, args)))),
    command(Group::Play, ONLOOKERS, "boards [page N]",
        "Lists the boards, their targets, and who is playing each.",
        Later(|s, args| Box::pin(s.list_offered(Kind::Zero, args)))),

    command(Group::Game, BEYOND_LOBBY, "status",
        "Shows how the game stands.",
        Now(|s, _| s.status())),
    command(Group::Game, QUEST_IN_VIEW, "map",
        "Shows the caves explored so far.",
        Now(|s, _| s.map())),
    command(Group::Game, BOARD_IN_VIEW, "items [N]",
        "Shows the Bombs and SuperBombs, or describes one.",
        Now(|s, args| crate::view::zero::draw_items(&mut s.out, args))),
    command(Group::Game, BOARD_IN_VIEW, "row N",
        "Reads out one row of the board.",
        Now(Session::row)),
    command(Group::Game, &[Party, Fight, Way, Zero], "hint",
        "Suggests a move, and makes the game unranked. Not in a race.",
        Later(|s, _| Box::pin(s.hint()))),
    command(Group::Game, AT_BOARD, "undo",
        "Takes back your last move, and makes the game unranked. Not in a race.",
        Later(|s, _| Box::pin(s.undo()))),
    command(Group::Game, AT_BOARD, "restart",
        "Starts the board again, at 0 steps. In a daily game, it ends the ranked attempt.",
        Later(|s, _| Box::pin(s.restart()))),
    command(Group::Game, &[Replay], "back",
        "Steps one move back.",
        Later(|s, _| Box::pin(s.step_replay(|step| step.saturating_sub(1))))),
    command(Group::Game, &[Replay], "end",
        "Jumps to the last move.",
        Later(|s, _| Box::pin(s.step_replay(|_| usize::MAX)))),
    command(Group::Game, BEYOND_LOBBY, "leave",
        "Returns to the lobby. A game that has begun is put aside, and 'resume' brings it back.",
        Later(|s, _| Box::pin(s.leave()))),
    command(Group::Game, SEATED, "resign",
        "Gives up the game for good.",
        Later(|s, _| Box::pin(s.resign()))),

    command(Group::Watch, ONLOOKERS, "watch [ID|PLAYER|LABYRINTH]",
        "Looks on at a live game or race. Without an id, it goes on from one game to the next.",
        Later(|s, args| Box::pin(s.watch(args)))),
    command(Group::Watch, ANYWHERE, "games [page N]",
        "Lists the live games, races and invitations.",
        Later(|s, args| Box::pin(s.list_games(args)))),
    command(Group::Watch, ANYWHERE, "who [page N]",
        "Lists who is here.",
        Now(Session::list_people)),

    command(Group::Together, LOBBY, "invite [LABYRINTH]",
        "Gathers one Fellowship for up to four players. You are its hobbit.",
        Later(|s, args| Box::pin(s.invite(args)))),
    command(Group::Together, LOBBY, "race quest|zero [NAME] [open] [referee]",
        "Gathers a race for up to 64. With 'open', anyone may watch the racers. With 'referee', you run it without playing.",
        Later(|s, args| Box::pin(s.race(args)))),
    command(Group::Together, LOBBY, "join ID [elf|dwarf]",
        "Enters a race, or joins a Fellowship as an elf or a dwarf.",
        Later(|s, args| Box::pin(s.join(args)))),
    command(Group::Together, &[Wait], "start [PARTY]",
        "Starts your race or Fellowship. A party, such as 'dwarf dwarf', fills empty seats with companions.",
        Later(|s, args| Box::pin(s.start(args)))),
    command(Group::Together, ANYWHERE, "standings",
        "Shows how your latest race stands.",
        Later(|s, _| Box::pin(s.standings()))),
    command(Group::Together, ANYWHERE, "finish",
        "Ends your race early. Whoever is not done resigns.",
        Later(|s, _| Box::pin(s.finish()))),

    command(Group::Talk, ANYWHERE, "say TEXT",
        "Speaks to the lobby, to your table and its watchers, or to your fellow watchers.",
        Now(|s, text| s.hub.say(&s.me, text, false))),
    command(Group::Talk, &[Watch], "cheer TEXT",
        "Speaks to everyone at the game you are watching, its players too.",
        Now(|s, text| s.hub.say(&s.me, text, true))),
    command(Group::Talk, ANYWHERE, "tell NAME TEXT",
        "Speaks to one person.",
        Now(Session::tell)),
    command(Group::Talk, ANYWHERE, "chat on|off",
        "Lets others' talk reach you, or not.",
        Later(|s, args| Box::pin(s.set_chat(args)))),
    command(Group::Talk, ANYWHERE, "block [NAME]",
        "Stops someone from reaching, watching or joining you. Alone, it lists whom you block.",
        Later(|s, args| Box::pin(s.block(args)))),
    command(Group::Talk, ANYWHERE, "unblock NAME",
        "Lifts a block.",
        Later(|s, args| Box::pin(s.unblock(args)))),

    command(Group::Records, LOBBY, "history [PLAYER] [page N]",
        "Lists your games, or someone else's.",
        Later(|s, args| Box::pin(s.history(args)))),
    command(Group::Records, LOBBY, "scores [NAME] [page N]",
        "Lists the best results on a labyrinth or board, or on the 'daily' ones.",
        Later(|s, args| Box::pin(s.scores(args)))),
    command(Group::Records, LOBBY, "replay [ID]",
        "Steps through a finished game: your latest, or the one with this id.",
        Later(|s, args| Box::pin(s.replay(args)))),
    command(Group::Records, LOBBY, "review [ID]",
        "Finds the move that gave away the best result on a finished board.",
        Later(|s, args| Box::pin(s.review(args)))),

    command(Group::You, ANYWHERE, "name [NAME]",
        "Changes your name to one word of up to 20 characters.",
        Later(|s, args| Box::pin(s.rename(args)))),
    command(Group::You, ANYWHERE, "private on|off",
        "Hides your unfinished and later games from everyone, and keeps them out of the scores.",
        Later(|s, args| Box::pin(s.set_private(args)))),
    command(Group::You, LOBBY, "register NAME",
        "Makes an account, which keeps your name, games and settings.",
        Now(Session::register)),
    command(Group::You, LOBBY, "login NAME",
        "Signs in to your account. The games you played as a guest come along.",
        Now(Session::log_in)),
    command(Group::You, LOBBY, "password",
        "Changes your account's password.",
        Now(|s, _| s.change_password())),
    command(Group::You, LOBBY, "logout",
        "Signs out, and makes you a new guest.",
        Now(|s, _| s.log_out())),

    command(Group::Screen, ANYWHERE, "colour on|off",
        "Turns colour on or off.",
        Later(|s, args| Box::pin(s.set_colour(args)))).or(&["color"]),
    command(Group::Screen, ANYWHERE, "reader on|off",
        "For a screen reader: sentences in place of tables and drawings, and only what each move changed.",
        Later(|s, args| Box::pin(s.set_reader(args)))),
    command(Group::Screen, ANYWHERE, "width N|auto",
        "Sets how many columns your screen has.",
        Later(|s, args| Box::pin(s.set_width(args)))),
    command(Group::Screen, ANYWHERE, "json",
        "For bots: one JSON object a line, for the rest of this connection.",
        Now(|s, _| s.switch_to_json())),

    command(Group::Host, ANYWHERE, "kick NAME",
        "Ends someone's connection. They may come back.",
        Later(|s, args| Box::pin(s.kick(args)))),
    command(Group::Host, ANYWHERE, "mute NAME",
        "Stops someone from talking.",
        Later(|s, args| Box::pin(s.mute(args, true)))),
    command(Group::Host, ANYWHERE, "unmute NAME",
        "Lets someone talk again.",
        Later(|s, args| Box::pin(s.mute(args, false)))),
    command(Group::Host, ANYWHERE, "ban NAME [address]",
        "Keeps a player out. With 'address', it keeps out everyone who shares their address.",
        Later(|s, args| Box::pin(s.ban(args)))),
    command(Group::Host, ANYWHERE, "unban NAME",
        "Lifts a ban.",
        Later(|s, args| Box::pin(s.unban(args)))),
    command(Group::Host, ANYWHERE, "announce TEXT",
        "Speaks to everyone on the server.",
        Now(Session::announce)),
    command(Group::Host, ANYWHERE, "reload",
        "Reads the labyrinth and board folders again. Live games are untouched.",
        Later(|s, _| Box::pin(s.reload()))),

    command(Group::Basics, ANYWHERE, "look",
        "Shows the screen again.",
        Now(|s, _| s.look())),
    command(Group::Basics, ANYWHERE, "rules [quest|zero]",
        "Explains a game.",
        Now(Session::rules)),
    command(Group::Basics, ANYWHERE, "help [COMMAND]",
        "Lists what works at this prompt, or explains a command.",
        Later(|s, args| Box::pin(s.help(args)))).or(&["?"]),
    command(Group::Basics, ANYWHERE, "quit",
        "Ends this connection. A game is put aside, as with 'leave'.",
        Now(|s, _| s.quit())).or(&["exit"]),
];

impl Command {
    const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(super) fn name(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
    }

    fn is_called(&self, word: &str) -> bool {
        let after_name = self
            .usage
            .split_at_checked(word.len())
            .filter(|(name, _)| name.eq_ignore_ascii_case(word));
        after_name.is_some_and(|(_, rest)| rest.is_empty() || rest.starts_with(' '))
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
            [Lobby, ..] if here == Wait || SEATED.contains(&here) => {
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
            _ => "at other prompts. 'help' lists what works here",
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

/// Splits `page 2`, or just `2`, from the end of a command's arguments.
pub(super) fn split_page(arguments: &str) -> (&str, PageNumber) {
    let (before, last) = arguments.rsplit_once(' ').unwrap_or(("", arguments));
    let Ok(number @ 1..) = last.parse() else { return (arguments, PageNumber(1)) };
    (strip_last_word(before, "page").unwrap_or(before), PageNumber(number))
}

/// For a command whose only argument is a page.
pub(super) fn page_of(name: &str, arguments: &str) -> Result<PageNumber, Refusal> {
    let (rest, page) = split_page(arguments);
    if rest.is_empty() { Ok(page) } else { Err(usage(name)) }
}

/// The rest of `text`, if it ends with `word`.
pub(super) fn strip_last_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (before, last) = text.rsplit_once(' ').unwrap_or(("", text));
    last.eq_ignore_ascii_case(word).then_some(before)
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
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
        self.commands().find(|command| !word.is_empty() && command.is_called(word))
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
            refusal.text += &did_you_mean(word, here.map(Command::name));
        }
        refusal
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_exactly_the_commands() {
        let manual = include_str!("../../docs/commands.md").replace("\\|", "|");
        let commands = manual.split_once("## Commands").unwrap().1;
        let rows = commands.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
        let usages: Vec<&str> = COMMANDS.iter().map(|command| command.usage).collect();
        assert_eq!(rows.collect::<Vec<_>>(), usages);
    }

    #[test]
    fn a_page_is_read_from_the_end() {
        assert_eq!(split_page("ada PAGE 3"), ("ada", PageNumber(3)));
        assert_eq!(split_page("2"), ("", PageNumber(2)));
        assert_eq!(split_page("my maze"), ("my maze", PageNumber(1)));
        assert_eq!(split_page("page 0"), ("page 0", PageNumber(1)));
    }
}
