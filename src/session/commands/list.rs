//! Every command. Its row alone drives dispatch, `help`, refusals, "did you mean" and
//! `docs/commands.md`, which `tests/server/wire/command_reference.rs` generates.
//!
//! A group's rows stand together, since `help` gives one line to each run of them.

use super::Group::{
    self, Basics, Game, Host, Make, Play, Records, Screen, Talk, Teach, Together, Watch, You,
};
use super::Handler::{self, Asks, Collects, Now};
use super::available::*;
use super::{Command, basics, help};
use crate::catalog::commands as catalog;
use crate::catalog::commands::submit;
use crate::class::commands::{assign, classes, delete, enrol, marks, results, slips};
use crate::crowd::commands as crowd;
use crate::history::commands as history;
use crate::history::commands::{replay, review};
use crate::identity::commands as account;
use crate::identity::commands::settings;
use crate::moderation::commands as moderation;
use crate::monitor::commands as monitor;
use crate::play::commands as play;
use crate::play::commands::{
    again, aids, board, daily, gather, homework, invite, moves, rematch, tables,
};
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
        "Starts Fellowship of Code. 'new' makes a labyrinth that no one has seen: easy, normal or hard. A seed of your choosing makes it unranked.")
        .with_details(&[
            "LEVEL is 'normal' unless you name one. The same seed always gives the same dice, and with 'new' the same labyrinth.",
            "A new labyrinth is on no list, so 'again' is the way back to it. If the host has a labyrinth called new, the bare word means that one.",
        ]),
    row(Play, "zero [BOARD|new [LEVEL]]", in_lobby, later!(play::zero),
        "Starts Set All to Zero. 'new' makes a board that no one has seen: easy, normal or hard.")
        .with_details(&[
            "LEVEL is 'normal' unless you name one. A move is a bomb, a row and a column: '6 2 2', '622' or 'bomb 6 at row 2, column 2'.",
        ]),
    row(Play, "rivals [LEVEL|LABYRINTH|new] [seed N]", in_lobby, later!(tables::join_or_open),
        "Takes a seat at a table of Rivals. With 'easy', 'normal' or 'hard', it starts at once against computers. With a labyrinth or 'new', it opens a table of your own.")
        .with_details(&[
            "With no argument, it joins a public table that is gathering, or else opens one. It passes over tables with a chosen seed and those of people whom you block. With 'private on', it always opens one.",
            "A seed fixes the dice, and the game is then not rated.",
        ]),
    row(Play, "daily [quest|zero]", in_lobby, later!(daily::daily),
        "Plays today's game, the same for everyone. Your first attempt is ranked. With no argument, it shows your results for today.")
        .with_details(&[
            "Each server draws a new labyrinth and a new board for each day, in UTC. On a board only the first try counts. An attempt in private is not ranked, but is still your first. If you sign in to an account that has made its own attempt, that one stands.",
            "On the day, you can see others' attempts only once you have finished yours. Your streak is the days in a row on which you finished either daily, won or not. It is counted from your stored games.",
        ]),
    row(Play, "homework [NAME] [class CLASS]", between_games, later!(homework::homework),
        "Lists what is set for you, and how it stands. With a name, it starts it.")
        .with_details(&[
            "The list works anywhere, and starting works in the lobby.",
        ]),
    row(Play, "again [quest|zero|ID]", in_lobby, later!(again::again),
        "Plays your last labyrinth or board once more, or that of your game with this id.")
        .with_details(&[
            "A quest gets fresh dice, and a daily game is played unranked. After Rivals, you get a table like the last one. 'again quest' and 'again zero' go by your last game of that kind.",
        ]),
    row(Play, "next [quest|zero]", in_lobby, later!(again::next),
        "Plays the next harder labyrinth or board that you have not won, and after those new ones.")
        .with_details(&[
            "The lists run upwards from the fewest caves or the lowest target. After a new labyrinth or board, you get another new one, which is a level harder if you won. Unranked and private wins count here too.",
        ]),
    row(Play, "resume [CODE|ID|NAME]", with_a_way_to_resume, later!(play::resume),
        "Goes back to your latest unfinished game, or to the one with this id, labyrinth, board or fellow player. A guest's code works from any connection.").open_to_all()
        .with_details(&[
            "A code ends your older connection, if that is still open. If you are signed in to an account, 'logout' before you use a code.",
        ]),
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
        "Shows the caves explored so far, or in Rivals all of them.")
        .with_details(&[
            "In a quest it lists 200 caves to a page, latest first.",
        ]),
    row(Game, "items [N]", board_in_view, Now(board::items),
        "Shows the Bombs and SuperBombs, or describes one.").with_aliases(&["bombs"]),
    row(Game, "row N", board_in_view, later!(board::row),
        "Reads out one row of the board."),
    row(Game, "hint", to_move_outside_a_race, later!(aids::hint),
        "Suggests a move, and makes the game unranked. Not in a race.")
        .with_details(&[
            "Type 'ok' next to play the move. In a shared Fellowship, the move may be another player's to make, and the quest becomes unranked for all.",
        ]),
    row(Game, "undo", playing_a_board_outside_a_race, later!(board::undo),
        "Takes back your last move, and makes the game unranked. Not in a race.")
        .with_details(&[
            "It reaches up to 100 moves back.",
        ]),
    row(Game, "restart", playing_a_board, later!(board::restart),
        "Starts the board again, at 0 steps. In a daily game, it ends the ranked attempt."),
    row(Game, "back", with_a_way_back, later!(moves::back),
        "Goes back the way you came. In a replay, it steps one move back."),
    row(Game, "end", replaying, later!(replay::end),
        "Jumps to the last move."),
    row(Game, "autoplay [on|off]", replaying, later!(replay::autoplay),
        "Lets a replay play by itself, or pauses it. Any step pauses it too."),
    row(Game, "leave", outside_lobby, later!(moves::leave),
        "Returns to the lobby. A game that has begun is put aside, and 'resume' brings it back.")
        .with_details(&[
            "Before a start, it gives up your place. If you own the game, the next player takes it over, and the last to leave calls it off. A referee keeps their race.",
            "In Rivals, your party follows its standing order while you are away. In a series, you still get a game in each round.",
        ]),
    row(Game, "resign", playing, later!(moves::resign),
        "Gives up the game for good.")
        .with_details(&[
            "In a shared Fellowship your member becomes a companion, and in Rivals a computer takes your party. The game ends when its last player resigns.",
            "Between the rounds of a series, you keep your points and get no more games.",
        ]),
    row(Watch, "watch [ID|PLAYER|LABYRINTH|rivals|house]", with_nothing_to_play, later!(watch::watch),
        "Looks on at a game or race, and plays a finished game back. Without an id, it goes on from one game to the next, and shows the house's quest while no one else is playing.")
        .with_details(&[
            "Among several games it picks the most watched. It leaves the house's quest when a person begins a game, unless you have voted in that quest.",
            "If a name is also a labyrinth's, or is 'house', 'watch player NAME' follows the player. When your table in a series of Rivals is done, 'watch NAME' looks on at another.",
        ]),
    row(Watch, "crowd [LABYRINTH|new [LEVEL]]", in_lobby_or_watching, later!(crowd::crowd),
        "Opens a quest that its watchers steer by vote, and watches it. With no argument, it takes a new labyrinth.").for_accounts()
        .with_details(&[
            "The quest belongs to no one. It is public, is in no one's history, and ends after 1,000 turns. A racer cannot open one until they are done, since the computer's moves would be hints.",
        ]),
    row(Watch, "vote MOVE", voting, Now(crowd::vote),
        "Votes for the next move, in any words that a player could use. The bare move works too, and a later vote replaces an earlier one.").for_accounts()
        .with_details(&[
            "Leaving or losing your connection takes your vote back. 'look' shows the count. A vote for 'go' is for one cave.",
            "A vote with only one possible move takes a third of the usual time. So does every vote in the house's quest while no one is voting.",
        ]),
    row(Watch, "abstain", voting, Now(crowd::abstain),
        "Takes your vote back. Votes then close without you, until you cast another."),
    row(Watch, "hold [on|off]", voting, Now(crowd::hold),
        "Keeps a crowd's first vote open for up to two minutes, so that a room can join. 'hold off' lets it go on."),
    row(Watch, "pace on|off", anywhere, Now(watch::pace),
        "Slows a watched game's quick moves to a pace that can be followed, and gives you time to read when you are dazed in Rivals.")
        .with_details(&[
            "It is on unless you use JSON, and a change lasts for this connection. With it on, each move stays for at least 0.7 seconds. A watcher who falls 256 moves behind skips to the present.",
        ]),
    row(Watch, "glance", anywhere_for_programs, later!(crowd::glance),
        "Shows how the house's quest stands, and keeps it moving for a few seconds. You stay where you are."),
    row(Watch, "games [page N]", anywhere, later!(watch::games),
        "Lists the live games, races and invitations, and recent games that are worth seeing.")
        .with_details(&[
            "It shows up to four recent games, and those with several players come first.",
        ]),
    row(Watch, "who [page N]", anywhere, later!(watch::who),
        "Lists who is here."),
    row(Watch, "link [ID|NAME]", with_a_page, later!(watch::link),
        "Gives the link that shows this game in a browser, live or as a replay."),
    row(Together, "invite [LABYRINTH|new [LEVEL]] [NAME...]", in_lobby_or_gathering, later!(invite::invite),
        "Gathers one Fellowship for up to four players, and asks those whom you name. In a race or at a table that is gathering, it asks them to that.")
        .with_details(&[
            "You can name up to eight people who are here. An invitation counts as talk, so 'chat off' or a block stops it.",
        ]),
    row(Together, "race quest|zero|rivals [NAME|new [LEVEL]] [open] [referee] [minutes N] [rounds N]", in_lobby, later!(race::race),
        "Gathers a race for up to 64, on a puzzle that no one has seen if you say 'new'. With 'open', watchers see the moves. With 'referee', you run it without playing. 'minutes' sets a time limit, and 'rounds' makes it a series. In Rivals, the tables are drawn afresh each round.")
        .with_details(&[
            "N is at most 240 minutes, which may have a fraction, or 100 rounds. Each round has a new board, or new dice in the same labyrinth, or with 'new' a new labyrinth. A board that you name serves the first round alone.",
            "'race rivals' takes a labyrinth or the computers' level, and has three rounds unless you give a number.",
        ]),
    row(Together, "join ID|NAME [elf|dwarf]", in_lobby_or_watching, later!(gather::join),
        "Enters a race or a table of Rivals, or joins a Fellowship as an elf or a dwarf. A name stands for what that player is gathering.")
        .with_details(&[
            "Without 'elf' or 'dwarf', you are the elf if the Fellowship has none yet.",
        ]),
    row(Together, "start [PARTY|N] [LEVEL]", waiting, later!(gather::start),
        "Starts your race or its next round, your Fellowship or Rivals. A party, such as 'dwarf dwarf', fills a Fellowship with companions. In Rivals, computers of that level make up N parties.")
        .with_details(&[
            "Rivals has at least three parties unless you give N, and 'normal' computers unless you give a level.",
            "It is for the owner, or for another player while the owner is away. At a table of Rivals, anyone can start when no one has arrived for a minute, unless the host has changed that time.",
        ]),
    row(Together, "away", stepping_away, Now(gather::away),
        "Goes to the lobby, and keeps your place in a race or at a table that is gathering. You are told when it starts.").open_to_all(),
    row(Together, "standings [ID|NAME] [page N]", about_a_race, later!(standings::standings),
        "Shows how a race stands: your latest, the one with this id, or that player's latest.").open_to_all()
        .with_details(&[
            "Past 16 racers it shows one figure for each, and 'standings page 1' gives full rows. A racer gets a rank when their game ends, and it can fall until the race is over.",
        ]),
    row(Together, "podium [ID|NAME]", about_a_race, later!(standings::podium),
        "Shows a race's first three places, and the winner's play beside the best possible.").open_to_all(),
    row(Together, "rematch [ID]", in_lobby_or_watching, later!(rematch::rematch),
        "Gathers your last race, Fellowship or Rivals again, or the one with this id, and tells the others. If one of them has done so, it joins them.")
        .with_details(&[
            "Only the referee can open the rematch of a refereed race. In Rivals it keeps a running score of wins. With the id of a crowd's quest, it opens another at the same level.",
            "The notice counts as talk. Someone whom it does not reach can still join.",
        ]),
    row(Together, "races [page N]", about_a_race, later!(standings::races),
        "Lists the races that you have run or raced in."),
    row(Together, "admit NAME", running_a_race, later!(race::admit),
        "Lets a latecomer join your race after its start, or brings back someone whom you removed.")
        .with_details(&[
            "They then type 'join', and their time runs from the round's start. In Rivals they play from the next round. Someone whom you removed gets back their result and points, or begins afresh if their puzzle was cut off.",
            "If you have several races, it is for the one that they asked to join.",
        ]),
    row(Together, "remove NAME", running_a_race, later!(race::remove),
        "Takes someone out of your race, and keeps them out. Only a referee can remove someone who has a result.")
        .with_details(&[
            "It ends their game, and shuts them out of the race's talk. Points that were won against them stay.",
        ]),
    row(Together, "finish", about_a_race, later!(race::finish),
        "Ends your race or its round early: whoever is not done is out of time. Between rounds, it ends the series. Before the start, a referee calls the race off.")
        .with_details(&[
            "It is for the owner. Another racer can use it once the owner is offline and no one at the race is still playing. While anyone is playing Rivals, only a referee can use it.",
        ]),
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
        "Stops someone from reaching, watching or joining you. With no name, it lists whom you block.")
        .with_details(&[
            "You can block up to 100 people, and a block follows them through a change of name. A name that was just given up still finds them.",
            "A watcher is shown out, but someone who is already at your table keeps their seat. Only a race's owner can block someone from joining it, so that one racer cannot shut another out.",
        ]),
    row(Talk, "unblock NAME", anywhere, later!(talk::unblock),
        "Lifts a block."),
    row(Records, "history [PLAYER] [page N]", in_lobby, later!(history::history),
        "Lists your games, or someone else's."),
    row(Records, "scores [NAME] [page N]", in_lobby, later!(scores::scores),
        "Lists the best results on a labyrinth or board, or on the 'daily' ones, or the ratings at 'rivals'.")
        .with_details(&[
            "It opens with how many players reached each score, and lists each player once. A labyrinth or board whose file is edited starts with empty scores.",
        ]),
    row(Records, "replay [ID|NAME] [steps]", in_lobby, later!(replay::replay),
        "Steps through a finished game: your latest, the one with this id, a player's latest, or yours on a labyrinth or board. A bot gets all of it at once, unless it adds 'steps'.")
        .with_details(&[
            "Enter or 'next' takes a step, and a number jumps to that turn. 'back', 'end', 'play', 'pause' and 'leave' work too.",
            "Here and in 'review', 'resume' and 'link', a name is looked for among the latest 200 games. For an older game, give its id.",
        ]),
    row(Records, "review [ID|NAME]", in_lobby, later!(review::review),
        "Tells whether a finished quest came down to its choices or its dice. On a board, it finds the move that gave away the best result.")
        .with_details(&[
            "It names the worst choice if that lowered the chance of success by 5 points or more, and the worst throw if that lowered it by 10. A quest of over 2,000 turns, or in a very large labyrinth, is refused.",
            "A game in a race can be reviewed once its round has ended, since a review shows the best move.",
        ]),
    row(Records, "results [ID]", in_lobby_or_watching, later!(results::results),
        "Gives the results of a race of yours as CSV, for a spreadsheet. A host can ask for any race."),
    row(Make, "submit NAME", taking_submissions, Collects(submit::submit),
        "Hands in a labyrinth or board of your own, which you then paste. Anyone can play it as OWNER/NAME."),
    row(Make, "withdraw NAME", in_lobby, later!(submit::withdraw),
        "Takes back one that you handed in. A host can withdraw anyone's OWNER/NAME."),
    row(Make, "submissions [PLAYER] [page N]", taking_submissions, later!(submit::submissions),
        "Lists what everyone has handed in, or one player, latest first.").open_to_all(),
    row(You, "name [NAME]", anywhere, later!(account::name),
        "Changes your name to one word of up to 20 characters.")
        .with_details(&[
            "A name can be in any script, and can hold underscores, hyphens, full stops and apostrophes. It cannot be a number, look like guest17 or pass for a host's.",
            "Names that differ only in letter case or in look-alike letters, such as bob and B0B, are one name.",
        ]),
    row(You, "private on|off", anywhere, later!(settings::private),
        "Hides your unfinished and later games from everyone, and keeps them out of the scores.")
        .with_details(&[
            "Anyone who is watching is shown out, though 'who' still says that you are playing. A game that you finish in private stays so.",
            "A game that anyone begins in private is unranked. Going private during a game keeps only your own result out of the scores. Results that are already there stay.",
        ]),
    row(You, "register NAME", with_a_way_to_register, Asks(account::register),
        "Makes an account, which keeps your name, games and settings.").open_to_all(),
    row(You, "login NAME", in_lobby_or_waiting, Asks(account::login),
        "Signs in to your account. The games you played as a guest come along.").open_to_all()
        .with_details(&[
            "You can also sign in or register while you wait at a race, and keep your place. If the account is in that race already, only one of the two places is kept.",
        ]),
    row(You, "password", in_lobby_or_waiting, Asks(account::password),
        "Changes your account's password.")
        .with_details(&[
            "That ends the account's tokens, and forgets all of its SSH keys but the one that you are using.",
        ]),
    row(You, "logout", in_lobby, later!(account::logout),
        "Signs out, and makes you a new guest.")
        .with_details(&[
            "If you came in over SSH, your key is forgotten.",
        ]),
    row(You, "token [SECRET|bot|code|end SECRET]", for_programs, later!(account::token),
        "For programs: gives an account a token, in place of this connection's own, or with 'bot' one more. 'token code' gives a guest their resume code. With a token or a code, signs in and goes to no game. 'token end' ends a token without signing in.").open_to_all(),
    row(You, "claim SECRET", never_offered, later!(account::claim),
        "Makes your account the first host, with the secret that the server printed as it started.").open_to_all(),
    row(Screen, "colour on|off", anywhere, later!(settings::colour),
        "Turns colour on or off.").with_aliases(&["color"]),
    row(Screen, "reader on|off", anywhere, later!(settings::reader),
        "For a screen reader: sentences in place of tables and drawings, and only what each move changed.")
        .with_details(&[
            "'look' and 'status' tell everything, and 'row N' reads one row of a board.",
        ]),
    row(Screen, "width N|auto", anywhere, later!(settings::width),
        "Sets how many columns your screen has.")
        .with_details(&[
            "What you need for a move fits 80 columns by 24 lines. Under 60 columns, screens are laid out for 20 lines, and 40 by 20 holds a board of up to 7 rows.",
        ]),
    row(Screen, "edit on|off", with_an_editor, later!(settings::edit),
        "Turns the server's line editor on or off, in telnet.")
        .with_details(&[
            "SSH always has the editor, and telnet gets it if its terminal is a known one. News then appears above the line that you are typing. An account remembers 'off'.",
            "The arrows, Home and End move, and so do Ctrl-B, F, A and E. Alt-B and Alt-F move by a word. Ctrl-W and Alt-D cut a word, Ctrl-U and Ctrl-K cut to either end, and Ctrl-Y puts it back.",
            "Up and Down recall your last 50 lines, but no password. Tab finishes a command, a name or a move. Ctrl-C drops the line, Ctrl-L clears the screen, and Ctrl-D on an empty line quits.",
        ]),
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
        "Gives a guest a new resume code, in place of one that is lost.")
        .with_details(&[
            "If several guests have had that name, it prefers one with something unfinished, and then one who is away. 'recode guest12' picks by number. Whoever has the code is that guest, so hand it over in person.",
        ]),
    row(Host, "announce TEXT", for_hosts, later!(moderation::announce),
        "Speaks to everyone on the server."),
    row(Host, "reload", for_hosts, later!(catalog::reload),
        "Reads the labyrinth and board folders again, and says what changed. Live games are untouched."),
    row(Host, "stats", for_hosts, later!(monitor::stats),
        "Shows how the server is doing."),
    row(Teach, "classlist CLASS [base64]", for_hosts, Collects(enrol::classlist),
        "Takes a class list, which you then paste, and shows the account that each row would get. It makes nothing.")
        .with_details(&[
            "With 'base64', paste what the program base64 prints for the file, so that an .xlsx works too.",
        ]),
    row(Teach, "enrol [columns N...] [header N] [existing]", for_hosts, later!(enrol::enrol),
        "Makes the accounts that 'classlist' has shown, and gives their slips. With arguments it only shows the list again: with the names from those columns, the headings in that row, or the accounts that its pupils have already.")
        .with_details(&[
            "'header 0' says that the list has no headings.",
        ]),
    row(Teach, "classes", for_hosts, later!(classes::classes),
        "Lists the classes."),
    row(Teach, "class [CLASS] [page N]", for_hosts, later!(marks::grid),
        "Shows a class's pupils, with their mark for each assignment."),
    row(Teach, "assign NAME [TASK] [due DATE] [class CLASS]", for_hosts, later!(assign::assign),
        "Sets homework. TASK is 'zero' or 'quest' with a name, the same with 'new [LEVEL]' for a different puzzle each, 'labyrinth' or 'board' with 'size N', or 'race ID'. With no TASK, it moves the due date.")
        .with_details(&[
            "DATE is written as '2026-10-02', '2026-10-02 09:30' or 'never'. NAME is the assignment's.",
            "In the commands for teaching, PUPIL is an account's name, and the class can be left out unless several could be meant.",
        ]),
    row(Teach, "unassign NAME [class CLASS]", for_hosts, later!(assign::unassign),
        "Takes an assignment back, with its marks."),
    row(Teach, "timezone ZONE [class CLASS]", for_hosts, later!(classes::timezone),
        "Sets the time zone of a class's due dates, such as Europe/London.")
        .with_details(&[
            "A class begins with the server's time zone.",
        ]),
    row(Teach, "work PUPIL NAME [class CLASS]", for_hosts, later!(marks::work),
        "Shows one pupil's work on an assignment: its mark, and its game or its file."),
    row(Teach, "mark PUPIL NAME MARK|auto [class CLASS]", for_hosts, later!(marks::mark),
        "Gives a mark from 0 to 100 in place of the server's. 'auto' brings the server's back."),
    row(Teach, "gradebook [CLASS] [xlsx]", for_hosts, later!(marks::gradebook),
        "Gives the class list back as CSV, with a column of marks for each assignment. With 'xlsx', it gives a workbook in base64."),
    row(Teach, "newpassword PUPIL", for_hosts, later!(slips::newpassword),
        "Gives a pupil a new password, in place of one that is lost."),
    row(Teach, "newslips [CLASS]", for_hosts, later!(slips::newslips),
        "Gives a new password to each pupil who has not used their slip yet."),
    row(Teach, "unenrol PUPIL [class CLASS]", for_hosts, later!(delete::unenrol),
        "Takes a pupil's row and marks out of one class. Their account stays."),
    row(Teach, "delete PUPIL|class CLASS [with accounts] [yes]", for_hosts, later!(delete::delete),
        "Deletes a pupil with all that is theirs, or a class with its list and marks. Without 'yes', it only says what would go."),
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
    Command { usage, aliases: &[], summary, details: &[], group, available, is_open_to_all, run }
}
