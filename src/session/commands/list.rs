//! Every command. Its row alone drives dispatch, `help`, refusals and "did you mean".

use super::Group::{
    self, Basics, Game, Host, Make, Play, Records, Screen, Talk, Together, Watch, You,
};
use super::Handler::{self, Asks, Collects, Now};
use super::available::*;
use super::{Command, basics, help};
use crate::catalog::commands as catalog;
use crate::catalog::commands::submit;
use crate::class::commands as class;
use crate::history::commands as history;
use crate::history::commands::review;
use crate::identity::commands as account;
use crate::identity::commands::settings;
use crate::moderation::commands as moderation;
use crate::monitor::commands as monitor;
use crate::play::commands as play;
use crate::play::commands::{again, aids, board, daily, gather, invite, moves, rematch, tables};
use crate::race::commands as race;
use crate::race::commands::standings;
use crate::scores::commands as scores;
use crate::session::Client;
use crate::talk::commands as talk;
use crate::watch::commands as watch;

/// The handler for an `async fn`.
macro_rules! later {
    ($run:path) => {
        Handler::Later(|client, args| Box::pin($run(client, args)))
    };
}

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    row(Play, "quest [LABYRINTH|new [LEVEL]] [seed N]", in_lobby, later!(play::quest),
        "Starts Fellowship of Code. 'new' makes a labyrinth that no one has seen: easy, normal or hard. A seed of your choosing makes it unranked."),
    row(Play, "zero [BOARD|new [LEVEL]]", in_lobby, later!(play::zero),
        "Starts Set All to Zero. 'new' makes a board that no one has seen: easy, normal or hard."),
    row(Play, "rivals [LABYRINTH|new] [seed N]", in_lobby, later!(tables::join_or_open),
        "Takes a seat at a table of Rivals. With a labyrinth or 'new', it opens a table of your own."),
    row(Play, "daily [quest|zero]", in_lobby, later!(daily::daily),
        "Plays today's game, the same for everyone. Your first attempt is ranked."),
    row(Play, "again [quest|zero|ID]", in_lobby, later!(again::again),
        "Plays your last labyrinth or board once more, or that of your game with this id."),
    row(Play, "next [quest|zero]", in_lobby, later!(again::next),
        "Plays the next harder labyrinth or board that you have not won, and after those new ones."),
    row(Play, "resume [CODE|ID|NAME]", with_a_way_to_resume, later!(play::resume),
        "Goes back to your latest unfinished game, or to the one with this id, labyrinth, board or fellow player. A guest's code works from any connection.").open_to_all(),
    row(Play, "unfinished [page N]", between_games, later!(history::unfinished),
        "Lists your unfinished games, and the races that you wait in or referee.").open_to_all(),
    row(Play, "labyrinths [page N]", in_lobby_or_watching, later!(catalog::labyrinths),
        "Lists the labyrinths, how hard each is, which you have won, and who is in each.").open_to_all(),
    row(Play, "boards [page N]", in_lobby_or_watching, later!(catalog::boards),
        "Lists the boards, their targets, which you have won, and who is playing each.").open_to_all(),
    row(Game, "status", outside_lobby, Now(basics::status),
        "Shows how the game stands."),
    row(Game, "moves [page N]", game_in_view, later!(history::moves),
        "Lists what has happened in the game so far. The first page has the latest."),
    row(Game, "map [page N]", labyrinth_in_view, Now(aids::map),
        "Shows the caves explored so far, or in Rivals all of them."),
    row(Game, "items [N]", board_in_view, Now(board::items),
        "Shows the Bombs and SuperBombs, or describes one.").with_aliases(&["bombs"]),
    row(Game, "row N", board_in_view, later!(board::row),
        "Reads out one row of the board."),
    row(Game, "hint", to_move_outside_a_race, later!(aids::hint),
        "Suggests a move, and makes the game unranked. Not in a race."),
    row(Game, "undo", playing_a_board_outside_a_race, later!(board::undo),
        "Takes back your last move, and makes the game unranked. Not in a race."),
    row(Game, "restart", playing_a_board, later!(board::restart),
        "Starts the board again, at 0 steps. In a daily game, it ends the ranked attempt."),
    row(Game, "back", with_a_way_back, later!(moves::back),
        "Goes back the way you came. In a replay, it steps one move back."),
    row(Game, "end", replaying, later!(history::end),
        "Jumps to the last move."),
    row(Game, "leave", outside_lobby, later!(moves::leave),
        "Returns to the lobby. A game that has begun is put aside, and 'resume' brings it back."),
    row(Game, "resign", playing, later!(moves::resign),
        "Gives up the game for good."),
    row(Watch, "watch [ID|PLAYER|LABYRINTH|rivals]", in_lobby_or_watching, later!(watch::watch),
        "Looks on at a live game or race. Without an id, it goes on from one game to the next."),
    row(Watch, "games [page N]", anywhere, later!(watch::games),
        "Lists the live games, races and invitations."),
    row(Watch, "who [page N]", anywhere, later!(watch::who),
        "Lists who is here."),
    row(Watch, "link [ID|NAME]", with_a_page, later!(watch::link),
        "Gives the link that shows this game in a browser, live or as a replay."),
    row(Together, "invite [LABYRINTH|new [LEVEL]] [NAME...]", in_lobby_or_gathering, later!(invite::invite),
        "Gathers one Fellowship for up to four players, and asks those whom you name. In a race or at a table that is gathering, it asks them to that."),
    row(Together, "race quest|zero [NAME|new [LEVEL]] [open] [referee] [minutes N] [rounds N]", in_lobby, later!(race::race),
        "Gathers a race for up to 64, on a puzzle that no one has seen if you say 'new'. With 'open', watchers see the moves. With 'referee', you run it without playing. 'minutes' sets a time limit, and 'rounds' makes it a series."),
    row(Together, "join ID|NAME [elf|dwarf]", in_lobby_or_watching, later!(gather::join),
        "Enters a race or a table of Rivals, or joins a Fellowship as an elf or a dwarf. A name stands for what that player is gathering."),
    row(Together, "start [PARTY|N]", waiting, later!(gather::start),
        "Starts your race or its next round, your Fellowship or Rivals. A party, such as 'dwarf dwarf', fills a Fellowship with companions. In Rivals, computers make up N parties."),
    row(Together, "away", stepping_away, Now(gather::away),
        "Goes to the lobby, and keeps your place in a race or at a table that is gathering. You are told when it starts.").open_to_all(),
    row(Together, "standings [ID|NAME] [page N]", about_a_race, later!(standings::standings),
        "Shows how a race stands: your latest, the one with this id, or that player's latest.").open_to_all(),
    row(Together, "podium [ID|NAME]", about_a_race, later!(standings::podium),
        "Shows a race's first three, and the winner's play beside the best possible.").open_to_all(),
    row(Together, "rematch [ID]", in_lobby_or_watching, later!(rematch::rematch),
        "Gathers your last race, Fellowship or Rivals again, or the one with this id, and tells the others. If one of them has done so, it joins them."),
    row(Together, "races [page N]", about_a_race, later!(standings::races),
        "Lists the races that you have run or raced in."),
    row(Together, "admit NAME", running_a_race, later!(race::admit),
        "Lets a latecomer join your race after its start, or brings back someone whom you removed."),
    row(Together, "remove NAME", running_a_race, later!(race::remove),
        "Takes someone out of your race, and keeps them out. Only a referee can remove someone who has a result."),
    row(Together, "finish", about_a_race, later!(race::finish),
        "Ends your race or its round early: whoever is not done is out of time. Between rounds, it ends the series. Before the start, a referee calls the race off."),
    row(Talk, "say TEXT", anywhere, later!(talk::say),
        "Speaks to the lobby, to your table or your whole race and its watchers, or to your fellow watchers."),
    row(Talk, "cheer TEXT", watching, later!(talk::cheer),
        "Speaks to everyone at the game you are watching, its players too."),
    row(Talk, "tell NAME TEXT", anywhere, later!(talk::tell),
        "Speaks to one person."),
    row(Talk, "tellall ID TEXT", between_games, later!(talk::tell_all),
        "Speaks to everyone who played in that shared game or race with you, wherever they are now, and to its watchers."),
    row(Talk, "chat on|off", anywhere, later!(settings::chat),
        "Lets others' talk reach you, or not.").open_to_all(),
    row(Talk, "block [NAME]", anywhere, later!(talk::block),
        "Stops someone from reaching, watching or joining you. Alone, it lists whom you block."),
    row(Talk, "unblock NAME", anywhere, later!(talk::unblock),
        "Lifts a block."),
    row(Records, "history [PLAYER] [page N]", in_lobby, later!(history::history),
        "Lists your games, or someone else's."),
    row(Records, "scores [NAME] [page N]", in_lobby, later!(scores::scores),
        "Lists the best results on a labyrinth or board, or on the 'daily' ones, or the wins at 'rivals'."),
    row(Records, "replay [ID|NAME] [steps]", in_lobby, later!(history::replay),
        "Steps through a finished game: your latest, the one with this id, a player's latest, or yours on a labyrinth or board. A bot gets all of it at once, unless it adds 'steps'."),
    row(Records, "review [ID|NAME]", in_lobby, later!(review::review),
        "Finds the move that gave away the best result on a finished board."),
    row(Records, "results [ID]", in_lobby_or_watching, later!(class::results),
        "Gives the results of a race of yours as CSV, for a spreadsheet. A host can ask for any race."),
    row(Make, "submit NAME", taking_submissions, Collects(submit::submit),
        "Hands in a labyrinth or board of your own, which you then paste. Anyone can play it as OWNER/NAME."),
    row(Make, "withdraw NAME", in_lobby, later!(submit::withdraw),
        "Takes back one that you handed in. A host can withdraw anyone's OWNER/NAME."),
    row(Make, "submissions [PLAYER] [page N]", taking_submissions, later!(submit::submissions),
        "Lists what everyone has handed in, or one player, latest first.").open_to_all(),
    row(You, "name [NAME]", anywhere, later!(account::name),
        "Changes your name to one word of up to 20 characters."),
    row(You, "private on|off", anywhere, later!(settings::private),
        "Hides your unfinished and later games from everyone, and keeps them out of the scores."),
    row(You, "register NAME", in_lobby_or_waiting, Asks(account::register),
        "Makes an account, which keeps your name, games and settings."),
    row(You, "login NAME", in_lobby_or_waiting, Asks(account::login),
        "Signs in to your account. The games you played as a guest come along.").open_to_all(),
    row(You, "password", in_lobby_or_waiting, Asks(account::password),
        "Changes your account's password."),
    row(You, "logout", in_lobby, later!(account::logout),
        "Signs out, and makes you a new guest."),
    row(You, "token [SECRET|code|end SECRET]", for_programs, later!(account::token),
        "For programs: gives an account a token, and 'token code' gives a guest their resume code. With a token or a code, signs in and goes to no game. 'token end' ends a token without signing in.").open_to_all(),
    row(Screen, "colour on|off", anywhere, later!(settings::colour),
        "Turns colour on or off.").with_aliases(&["color"]),
    row(Screen, "reader on|off", anywhere, later!(settings::reader),
        "For a screen reader: sentences in place of tables and drawings, and only what each move changed."),
    row(Screen, "width N|auto", anywhere, later!(settings::width),
        "Sets how many columns your screen has."),
    row(Screen, "edit on|off", with_an_editor, later!(settings::edit),
        "Turns the server's line editor on or off, in telnet."),
    row(Screen, "json", anywhere, Now(settings::json),
        "For bots: one JSON object a line, for the rest of this connection."),
    row(Host, "whois NAME", for_hosts, later!(moderation::whois),
        "Shows someone's earlier names, their address, and who else is here from it."),
    row(Host, "kick NAME", for_hosts, later!(moderation::kick),
        "Ends someone's connection. They may come back."),
    row(Host, "mute NAME", for_hosts, later!(moderation::mute),
        "Stops someone from talking."),
    row(Host, "unmute NAME", for_hosts, later!(moderation::unmute),
        "Lets someone talk again."),
    row(Host, "ban NAME [address]", for_hosts, later!(moderation::ban),
        "Keeps a player out, and frees their seats. With 'address', it drops and keeps out everyone who shares their address."),
    row(Host, "unban NAME", for_hosts, later!(moderation::unban),
        "Lifts a ban."),
    row(Host, "bans [page N]", for_hosts, later!(moderation::bans),
        "Lists the bans."),
    row(Host, "recode NAME", for_hosts, later!(moderation::recode),
        "Gives a guest a new resume code, in place of one that is lost."),
    row(Host, "announce TEXT", for_hosts, later!(moderation::announce),
        "Speaks to everyone on the server."),
    row(Host, "reload", for_hosts, later!(catalog::reload),
        "Reads the labyrinth and board folders again, and says what changed. Live games are untouched."),
    row(Host, "stats", for_hosts, later!(monitor::stats),
        "Shows how the server is doing."),
    row(Basics, "look", anywhere, Now(basics::look),
        "Shows the screen again."),
    row(Basics, "rules [quest|zero|rivals]", anywhere, Now(basics::rules),
        "Explains a game."),
    row(Basics, "help [COMMAND|all]", anywhere, later!(help::help),
        "Lists what matters most at this prompt. It also explains a command, or lists one group or all.").with_aliases(&["?"]),
    row(Basics, "quit", anywhere, Now(basics::quit),
        "Ends this connection. A game is put aside, as with 'leave'.").with_aliases(&["exit"]),
];

const fn row(
    group: Group,
    usage: &'static str,
    available: fn(&Client) -> Availability,
    run: Handler,
    summary: &'static str,
) -> Command {
    // Anything that stores a player or reaches another needs an account, where guests are off.
    let is_open_to_all = !matches!(group, Play | Together | Talk | Make | You);
    Command { usage, aliases: &[], summary, group, available, is_open_to_all, run }
}
