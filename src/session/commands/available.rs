//! Where commands work. Each row of the list names one of these functions, and that alone decides
//! whether it runs, whether `help` shows it, and what is said when it is typed elsewhere.

use games::spec;
use net::Editing;
use protocol::Prompt::{Again, Fight, Lobby, Order, Party, Replay, Wait, Watch, Way, Zero};
use protocol::{Code, Kind};

use crate::session::screens::ACCOUNTS_ONLY;
use crate::session::{Client, CommandResult, Place};
use Availability::{AccountsOnly, Elsewhere, HostsOnly, Listed, NotInRace, Unlisted};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Availability {
    Listed,
    /// It works, but is of too little use here for `help` to show it.
    Unlisted,
    /// The end of the sentence "It works ...", and any advice.
    Elsewhere(&'static str, &'static str),
    NotInRace,
    HostsOnly,
    AccountsOnly,
}

const IN_A_GAME: Availability = Elsewhere("in a game", "'quest' or 'zero' starts one.");
const AT_A_BOARD: Availability = Elsewhere("at a board", "'help' lists what works here.");

impl Availability {
    pub(super) fn works(self) -> bool {
        matches!(self, Listed | Unlisted)
    }

    pub(super) fn check(self, name: &str) -> CommandResult {
        Err(match self {
            Listed | Unlisted => return Ok(()),
            Elsewhere(place, advice) => {
                Code::WrongPlace.because(format!("'{name}' works {place}.")).advise(advice)
            }
            NotInRace => Code::InRace
                .because(format!("There is no '{name}' in a race. You are on your own!")),
            AccountsOnly => Code::Account
                .because("Only accounts play and talk here.")
                .advise_only(ACCOUNTS_ONLY),
            HostsOnly => Code::NotHost
                .because("Only a host can do that.")
                .advise("'block NAME' and 'chat off' are open to you."),
        })
    }
}

pub(super) fn anywhere(_: &Client) -> Availability {
    Listed
}

pub(super) fn for_hosts(client: &Client) -> Availability {
    if client.me.is_host() { Listed } else { HostsOnly }
}

pub(super) fn in_lobby(client: &Client) -> Availability {
    match client.place.prompt() {
        Lobby => Listed,
        Watch | Wait | Replay => Elsewhere("in the lobby", "'leave' takes you there."),
        _ => Elsewhere("in the lobby", "'leave' takes you there, and keeps your game."),
    }
}

/// Someone who may only watch can still take over from the account that their SSH key is for.
pub(super) fn with_a_way_to_resume(client: &Client) -> Availability {
    let has_a_key = client.me.identity().key_of_other_player().is_some();
    if client.may_only_watch() && !has_a_key { AccountsOnly } else { in_lobby(client) }
}

/// A closed club's first host has no one to make them an account.
pub(super) fn with_a_way_to_register(client: &Client) -> Availability {
    if client.may_only_watch() && !client.is_claiming() {
        AccountsOnly
    } else {
        in_lobby_or_waiting(client)
    }
}

/// Works anywhere, for the one person who has been told to type it.
pub(super) fn never_offered(_: &Client) -> Availability {
    Unlisted
}

pub(super) fn for_programs(client: &Client) -> Availability {
    match in_lobby_or_waiting(client) {
        Listed if !client.out.style.json => Unlisted,
        availability => availability,
    }
}

pub(super) fn with_an_editor(client: &Client) -> Availability {
    if matches!(client.terminal.editing, Editing::On | Editing::Off) { Listed } else { Unlisted }
}

pub(super) fn with_a_page(client: &Client) -> Availability {
    match client.page_url {
        Some(_) => Listed,
        None => Elsewhere("on a server that has a web page, and this one has none", ""),
    }
}

pub(super) fn taking_submissions(client: &Client) -> Availability {
    if client.app.catalog.submissions.are_on() {
        in_lobby(client)
    } else {
        Elsewhere("on a server that takes submissions, and this one does not", "")
    }
}

pub(super) fn in_lobby_or_watching(client: &Client) -> Availability {
    if client.place.prompt() == Watch { Listed } else { in_lobby(client) }
}

/// A racer whose table is done may look on at another.
pub(super) fn with_nothing_to_play(client: &Client) -> Availability {
    let Place::Race(at_race) = &client.place else { return in_lobby_or_watching(client) };
    let race = at_race.attendance.live.race();
    if race.terms.has_tables() && race.is_running() { Listed } else { in_lobby_or_watching(client) }
}

pub(super) fn in_lobby_or_gathering(client: &Client) -> Availability {
    if client.place.gathering().is_some() { Listed } else { in_lobby(client) }
}

/// In the lobby, at a table that is gathering, or in a race but not in one of its games.
pub(super) fn in_lobby_or_waiting(client: &Client) -> Availability {
    let is_taking_part = matches!(&client.place, Place::Race(at_race) if at_race.taking_part);
    if is_taking_part || client.place.gathering().is_some() { Listed } else { in_lobby(client) }
}

pub(super) fn outside_lobby(client: &Client) -> Availability {
    if client.place.prompt() == Lobby { IN_A_GAME } else { Listed }
}

pub(super) fn game_in_view(client: &Client) -> Availability {
    if client.place.showing().is_some() {
        Listed
    } else {
        Elsewhere("in a game", "'replay' opens a finished one.")
    }
}

/// Works anywhere, but differs from `leave` only at a gathering.
pub(super) fn stepping_away(client: &Client) -> Availability {
    if client.place.gathering().is_some() { Listed } else { Unlisted }
}

/// Works anywhere, but is offered only in the lobby.
pub(super) fn between_games(client: &Client) -> Availability {
    if client.place.prompt() == Lobby { Listed } else { Unlisted }
}

pub(super) fn watching(client: &Client) -> Availability {
    match client.place.prompt() {
        Watch => Listed,
        _ => Elsewhere("while you watch a game", "Try 'say'."),
    }
}

pub(super) fn voting(client: &Client) -> Availability {
    match client.place.vote_prompt() {
        Some(_) => Listed,
        None => Elsewhere(
            "while you watch a quest that its watchers steer",
            "Try 'watch house' or 'crowd'.",
        ),
    }
}

/// Works anywhere, but is of use to a program alone.
pub(super) fn anywhere_for_programs(client: &Client) -> Availability {
    if client.out.style.json { Listed } else { Unlisted }
}

pub(super) fn waiting(client: &Client) -> Availability {
    match client.place.prompt() {
        Wait => Listed,
        Lobby | Watch if crate::race::commands::race_to_start(client).is_some() => Listed,
        Watch if client.place.attendance().is_some_and(|it| it.race().is_running()) => Elsewhere(
            "before a race, and between the rounds of a series",
            "This round is still running.",
        ),
        _ => Elsewhere(
            "in a race or game that is gathering",
            "See 'help rivals', 'help race' and 'help invite'.",
        ),
    }
}

pub(super) fn replaying(client: &Client) -> Availability {
    match client.place.prompt() {
        Replay => Listed,
        _ => Elsewhere("in a replay", "See 'help replay'."),
    }
}

pub(super) fn with_a_way_back(client: &Client) -> Availability {
    match client.place.prompt() {
        Replay | Way | Order => Listed,
        // It is let through, so that the game can explain why there is no going back.
        Fight => Unlisted,
        Zero | Again if client.place.attendance().is_some() => {
            Elsewhere("in a labyrinth", "Here, 'restart' starts the board again.")
        }
        Zero | Again => Elsewhere(
            "in a labyrinth",
            "Here, 'undo' takes back a move and makes the game unranked, and 'restart' starts the board again.",
        ),
        _ => Elsewhere("when you choose a way, and in a replay", "'leave' returns to the lobby."),
    }
}

pub(super) fn playing(client: &Client) -> Availability {
    match client.place.prompt() {
        Lobby => IN_A_GAME,
        Watch | Replay => Elsewhere("while you are playing", "'help' lists what works here."),
        _ => Listed,
    }
}

pub(super) fn playing_a_board(client: &Client) -> Availability {
    if matches!(client.place.prompt(), Zero | Again) { Listed } else { AT_A_BOARD }
}

pub(super) fn playing_a_board_outside_a_race(client: &Client) -> Availability {
    outside_a_race(client, playing_a_board(client))
}

pub(super) fn to_move_outside_a_race(client: &Client) -> Availability {
    match client.place.prompt() {
        Party | Fight | Way | Zero => outside_a_race(client, Listed),
        Lobby => IN_A_GAME,
        Order => Elsewhere("in a quest and at a board", "Here, Enter makes the obvious move."),
        _ => Elsewhere("when it is your move", ""),
    }
}

fn outside_a_race(client: &Client, otherwise: Availability) -> Availability {
    if otherwise.works() && client.place.attendance().is_some() { NotInRace } else { otherwise }
}

pub(super) fn labyrinth_in_view(client: &Client) -> Availability {
    match client.place.kind_in_view() {
        Some(kind) if spec(kind).courses_of == Some(Kind::Quest) => Listed,
        _ if client.place.prompt() == Lobby => IN_A_GAME,
        _ => Elsewhere("in a quest, or in Rivals", "'help' lists what works here."),
    }
}

pub(super) fn board_in_view(client: &Client) -> Availability {
    match client.place.prompt() {
        _ if client.place.kind_in_view() == Some(Kind::Zero) => Listed,
        Watch | Replay => Unlisted,
        _ => AT_A_BOARD,
    }
}

/// Works anywhere, but is no help in a game that is no part of a race.
pub(super) fn about_a_race(client: &Client) -> Availability {
    let is_likely = matches!(client.place.prompt(), Lobby | Watch);
    if is_likely || client.place.attendance().is_some() { Listed } else { Unlisted }
}

/// Works anywhere, but is offered only to the owner of the race at hand.
pub(super) fn running_a_race(client: &Client) -> Availability {
    let is_owner =
        client.place.attendance().is_some_and(|it| it.live.race().owner == client.me.id());
    if is_owner { Listed } else { Unlisted }
}
