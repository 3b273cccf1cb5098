//! The games that are live, and the people who are here.

use protocol::{Doing, GameRow, PersonRow, RecentRow, Topic};

use super::listing::GATHERINGS_SHOWN;
use crate::ids::GameId;
use crate::screens::{
    Ink, Output, Page, Paged, Row, crowd_name, gathering, some_of, with_host_mark,
};

pub(crate) fn draw_games(
    out: &mut Output,
    games: &Paged<GameRow>,
    recent: &[RecentRow],
    has_house: bool,
) {
    let topic = Topic::Games { games: games.rows.clone(), more: games.more, recent: recent.into() };
    out.info(topic, |page| {
        let none = if has_house {
            "No game that you can watch is live. 'watch' starts the house's quest."
        } else {
            "No game that you can watch is live. 'quest' or 'zero' starts one."
        };
        games.draw(page, "games", &["id", "game", "name", "players", "watching"], none, game_row);
        for open in games.rows.iter().filter(|listed| listed.joinable).take(GATHERINGS_SHOWN) {
            page.say_in(Ink::Good, gathering::announcement(open));
        }
        draw_recent(page, recent);
    });
}

fn game_row(listed: &GameRow) -> Row {
    let GameRow { game, kind, name, watchers, .. } = listed;
    let kind = if listed.race { format!("{kind} race") } else { kind.to_string() };
    let players = if listed.crowd {
        crowd_name(listed.house).into()
    } else {
        some_of(&listed.players, listed.players.len())
    };
    let with = if players.is_empty() { "no one yet" } else { &players };
    Row {
        sentence: format!("Game {game}: {kind}, {name}, with {with}. {watchers} watching."),
        cells: vec![game.to_string(), kind, name.clone(), players, watchers.to_string()],
    }
}

fn draw_recent(page: &mut Page, recent: &[RecentRow]) {
    if recent.is_empty() {
        return;
    }
    page.gap();
    page.say("Recent games worth seeing. 'watch ID' plays one back.");
    let rows = recent.iter().map(|RecentRow { game, kind, name, who, result }| Row {
        sentence: format!("Game {game}: {kind}, {name}, with {who}: {result}."),
        cells: vec![game.to_string(), kind.to_string(), name.clone(), who.clone(), result.clone()],
    });
    page.table(&["id", "game", "name", "players", "result"], rows);
}

pub(crate) fn draw_who(out: &mut Output, people: &Paged<PersonRow>, total: usize) {
    out.info(Topic::Who { people: people.rows.clone(), total, more: people.more }, |page| {
        page.say(format!("{total} here."));
        people.draw(page, "who", &["name", "doing"], "", person_row);
    });
}

fn person_row(PersonRow { name, host, doing, game }: &PersonRow) -> Row {
    let name = with_host_mark(name, *host);
    let verb = if *doing == Doing::Lobby { "in the lobby" } else { doing.into() };
    let doing = match game {
        Some(game) => format!("{verb} (game {game})"),
        None => verb.into(),
    };
    Row { sentence: format!("{name} is {doing}."), cells: vec![name, doing] }
}

/// `page_url` ends in a slash.
pub(crate) fn draw_link(out: &mut Output, page_url: &str, game: Option<GameId>, can_join: bool) {
    let watch = game.map(|id| format!("{page_url}watch/{id}"));
    let join = if can_join { game.map(|id| format!("{page_url}join/{id}")) } else { None };
    let topic = Topic::Link { page: page_url.into(), watch: watch.clone(), join: join.clone() };
    // No link is wrapped, so that it can be copied.
    out.info(topic, |page| {
        if let Some(join) = &join {
            page.line(format_args!("To join: {join}"));
        }
        match &watch {
            Some(watch) => page.line(format_args!("To watch: {watch}")),
            None => page.line(format_args!("To play in a browser: {page_url}")),
        }
    });
}
