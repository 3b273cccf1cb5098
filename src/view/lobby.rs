//! The first screen, and what is said on leaving it and coming back.

use serde_json::json;

use super::lists::invitation;
use super::{Ink, Output, Topic};
use crate::games::{Kind, Layout};
use crate::identity::Player;
use crate::model::{Banner, GameId, GameRow, Headcount, Header, Mode};

/// The first screen's choices, each with its command.
pub(crate) const MENU: [(&str, &str); 5] = [
    ("quest", "Fellowship of Code: carry the secret code to Mount Api"),
    ("zero", "Set All to Zero: bomb a board of numbers down to nothing"),
    ("rivals", "Rivals: race friends or computers for one code, and steal it"),
    ("watch", "look on at a live game"),
    ("help", "everything else ('reader on' if you use a screen reader)"),
];

/// For someone who is not signed in, on a server that takes no guests.
pub(crate) const ACCOUNTS_ONLY: &str = "Anyone may 'watch' here, but only accounts play and talk. Type 'login NAME', or ask a host for an account.";

pub(crate) fn draw_welcome(
    out: &mut Output,
    banner: &Banner,
    me: &Player,
    headcount: Headcount,
    gatherings: &[GameRow],
) {
    let (Player { name, account, .. }, Headcount { playing, watching }) = (me, headcount);
    let Banner { name: server, motd, guests } = banner;
    let facts = json!({ "name": name, "account": account, "playing": playing, "watching": watching, "gatherings": gatherings,
        "server": server, "motd": motd, "guests": guests });
    out.info(Topic::Welcome, facts, |page| {
        page.heading(server, &format!("{playing} playing, {watching} watching"), 74);
        page.gap();
        // Indented, so that no line of it can be taken for a prompt.
        motd.lines().for_each(|line| page.wrap(Ink::Talk, "  ", "  ", line));
        page.gap();
        for ((command, pitch), number) in MENU.into_iter().zip(1..) {
            page.field(&format!("  {number} {command}"), 12, pitch);
        }
        page.gap();
        for gathering in gatherings {
            page.say_in(Ink::Good, invitation(gathering));
        }
        page.gap();
        if !account && !guests {
            return page.say(format!("You are {name}. {ACCOUNTS_ONLY}"));
        }
        let rename = if *account { "" } else { " 'name' changes that." };
        page.say(format!("You are {name}.{rename} To play, type 'quest' or 1."));
    });
}

pub(crate) fn draw_return(out: &mut Output, because: &str, was_playing: bool) {
    let next =
        if was_playing && because.is_empty() { " 'look' shows what to do next." } else { "" };
    out.gap();
    out.note(Topic::Lobby, format!("{because} You are back in the lobby.{next}").trim_start());
}

/// Set All to Zero has a farewell of its own.
pub(crate) fn draw_farewell(out: &mut Output, way_back: &str, playing: Option<Kind>) {
    out.prose(|page| {
        if !way_back.is_empty() {
            page.say(way_back);
        }
        page.say(if playing == Some(Kind::Zero) { "Bye Bye!" } else { "Farewell." });
    });
}

pub(crate) fn title(kind: Kind) -> &'static str {
    match kind {
        Kind::Quest => "Fellowship of Code",
        Kind::Zero => "Set All to Zero",
        Kind::Rivals => "Rivals",
    }
}

/// A local game gives the `source` of its course in place of an id.
pub(crate) fn draw_title(out: &mut Output, header: &Header, source: Option<String>) {
    let Header { id, course, mode, began_private, .. } = header;
    let ranked = header.ranked && !began_private;
    let about = source.unwrap_or_else(|| match mode {
        Mode::Race { race, .. } => format!("game {id}, in race {race}"),
        _ if *began_private => format!("game {id}, unranked in private"),
        Mode::Daily(_) if !ranked => format!("game {id}; only your first try is ranked"),
        _ if !ranked => format!("game {id}, unranked"),
        Mode::Daily(_) if course.kind() == Kind::Zero => {
            format!("game {id}, ranked unless you start again")
        }
        _ => format!("game {id}"),
    });
    out.gap();
    out.info(Topic::Game, json!({ "game": id, "ranked": ranked }), |page| {
        let name =
            if course.layout == Layout::Rivals(None) { "a new labyrinth" } else { &course.name };
        page.say_in(Ink::Strong, format!("{}: {name} ({about})", title(course.kind())));
    });
}

/// The last words of a connection that the server ends or refuses.
pub(crate) fn draw_goodbye(out: &mut Output, reason: &str, text: &str) {
    out.gap();
    out.tell(Topic::Goodbye, json!({ "reason": reason }), text);
}

/// `page` is the page's address, which ends in a slash.
pub(crate) fn draw_link(out: &mut Output, page: &str, game: Option<GameId>, can_join: bool) {
    let [watch, join] = ["watch", "join"].map(|route| game.map(|id| format!("{page}{route}/{id}")));
    let join = join.filter(|_| can_join);
    out.info(Topic::Link, json!({ "page": page, "watch": watch, "join": join }), |screen| {
        let links = [("To join:", join.as_deref()), ("To watch:", watch.as_deref())];
        let links = if game.is_some() {
            links
        } else {
            [("To play in a browser:", Some(page)), ("", None)]
        };
        // Never wrapped, so that it can be copied.
        for (label, link) in links.into_iter().filter_map(|(label, link)| Some((label, link?))) {
            screen.line(format_args!("{label} {link}"));
        }
    });
}
