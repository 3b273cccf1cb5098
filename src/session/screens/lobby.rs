//! The first screen, and what is said on leaving it and coming back.

use protocol::{GameRow, GoodbyeReason, Kind, Topic};

use crate::config::Config;
use crate::identity::{Headcount, Player};
use crate::screens::{GameText, Ink, Output, gathering, text_of};
use crate::table::{Header, Mode};

/// The first screen's choices, each with its command.
pub(crate) const MENU: [(&str, &str); 5] = [
    ("quest", "Fellowship of Code: carry the secret code to Mount Api"),
    ("zero", "Set All to Zero: bomb a board of numbers down to nothing"),
    ("rivals", "Rivals: race friends or computers for one code, and steal it"),
    ("watch", "look on at a live game"),
    ("help", "everything else ('reader on' if you use a screen reader)"),
];

const WATCH_WITH_HOUSE: &str = "a quest is always on, and your vote steers it";

/// For someone who is not signed in, on a server that takes no guests.
pub(crate) const ACCOUNTS_ONLY: &str = "Anyone may 'watch' here, but only accounts play and talk. Type 'login NAME', or ask a host for an account.";

pub(crate) fn draw_welcome(
    out: &mut Output,
    config: &Config,
    me: &Player,
    Headcount { playing, watching }: Headcount,
    gatherings: &[GameRow],
) {
    let Player { name, account, .. } = me;
    let Config { name: server, motd, guests, house, .. } = config;
    let topic = Topic::Welcome {
        name: name.to_string(),
        handle: me.handle().to_string(),
        account: *account,
        playing,
        watching,
        gatherings: gatherings.into(),
        server: server.clone(),
        motd: motd.clone(),
        guests: *guests,
        house: *house,
    };
    out.info(topic, |page| {
        page.heading(server, &format!("{playing} playing, {watching} watching"), 74);
        page.gap_if_roomy();
        // Indented, so that no line of it can be taken for a prompt.
        motd.lines().for_each(|line| page.wrap(Ink::Talk, "  ", "  ", line));
        page.gap_if_roomy();
        for ((command, pitch), number) in MENU.into_iter().zip(1..) {
            let pitch = if command == "watch" && *house { WATCH_WITH_HOUSE } else { pitch };
            page.field(&format!("  {number} {command}"), 12, pitch);
        }
        page.gap_if_roomy();
        page.say("Today's puzzles are 'daily quest' and 'daily zero'.");
        for gathering in gatherings {
            page.say_in(Ink::Good, gathering::announcement(gathering));
        }
        page.gap_if_roomy();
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
    out.tell(Topic::Lobby, format!("{because} You are back in the lobby.{next}").trim_start());
}

pub(crate) fn draw_farewell(out: &mut Output, way_back: &str, playing: Option<Kind>) {
    out.prose(|page| {
        if !way_back.is_empty() {
            page.say(way_back);
        }
        page.say(playing.map_or(&GameText::DEFAULT, text_of).farewell);
    });
}

pub(crate) fn draw_lesson(out: &mut Output, lesson: &[&str]) {
    if !lesson.is_empty() {
        out.gap();
        out.prose(|page| lesson.iter().for_each(|line| page.say(line)));
    }
}

/// A local game gives the `source` of its course in place of an id.
pub(crate) fn draw_title(out: &mut Output, header: &Header, source: Option<String>) {
    let Header { id, course, mode, began_private, .. } = header;
    let words = text_of(course.kind());
    let ranked = header.ranked && !began_private;
    let about = source.unwrap_or_else(|| match mode {
        Mode::Race { race, .. } => format!("game {id}, in race {race}"),
        Mode::Homework(_) if !header.ranked => format!("game {id}, which earns no mark"),
        Mode::Homework(_) => format!("game {id}, homework"),
        _ if *began_private => format!("game {id}, unranked in private"),
        Mode::Daily(_) if !ranked => format!("game {id}; only your first try is ranked"),
        _ if !ranked => format!("game {id}, unranked"),
        Mode::Daily(_) => format!("game {id}{}", words.daily_note),
        _ => format!("game {id}"),
    });
    out.gap();
    out.info(Topic::Game { game: id.0, ranked }, |page| {
        let name = match course.layout.content() {
            Some(_) => course.name.clone(),
            None => format!("a new {}", course.spec().course_noun),
        };
        page.say_in(Ink::Strong, format!("{}: {name} ({about})", words.title));
    });
}

/// The last words of a connection that the server ends or refuses.
pub(crate) fn draw_goodbye(out: &mut Output, reason: GoodbyeReason, text: &str) {
    out.gap();
    out.tell(Topic::Goodbye { reason }, text);
}
