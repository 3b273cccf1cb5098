//! Lists, a page at a time: games, people, labyrinths, boards, history and scores.

use serde::Serialize;
use serde_json::json;

use super::page::Row;
use super::{Ink, Output, Page, Topic};
use crate::games::Kind;
use crate::player::Name;
use crate::record::{Best, GameId, Past};
use crate::words::{count, list};

/// Which part of a long list is wanted, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PageNumber(pub u32);

/// One page of a list.
pub(crate) struct Paged<T> {
    pub rows: Vec<T>,
    pub page: PageNumber,
    pub more: bool,
}

impl PageNumber {
    const ROWS: u32 = 20;

    /// The rows to fetch: one more than fits, to learn whether another page follows.
    pub(crate) fn window(self) -> std::ops::Range<u32> {
        let start = self.0.saturating_sub(1).saturating_mul(Self::ROWS);
        start..start.saturating_add(Self::ROWS + 1)
    }

    /// From the rows of `window`.
    pub(crate) fn fill<T>(self, mut rows: Vec<T>) -> Paged<T> {
        let more = rows.len() > Self::ROWS as usize;
        rows.truncate(Self::ROWS as usize);
        Paged { rows, page: self, more }
    }

    /// From the whole list.
    pub(crate) fn of<T>(self, all: impl IntoIterator<Item = T>) -> Paged<T> {
        let window = self.window();
        self.fill(all.into_iter().skip(window.start as usize).take(window.len()).collect())
    }
}

impl<T> Paged<T> {
    pub(crate) fn map<U>(self, convert: impl FnMut(T) -> U) -> Paged<U> {
        Paged {
            rows: self.rows.into_iter().map(convert).collect(),
            page: self.page,
            more: self.more,
        }
    }

    /// `command` fetches this list, and `if_empty` stands in for a list with no rows at all.
    fn draw(
        &self,
        page: &mut Page,
        command: &str,
        headings: &[&str],
        if_empty: &str,
        row: impl Fn(&T) -> Row,
    ) {
        match (self.rows.is_empty(), self.page.0) {
            (true, 1) => page.say(if_empty),
            (true, number) => {
                page.say(format!("There is no page {number}. '{command}' shows the first."))
            }
            (false, _) => page.table(headings, self.rows.iter().map(row)),
        }
        if self.more {
            page.say_in(Ink::Faint, format!("'{command} page {}' shows more.", self.page.0 + 1));
        }
    }
}

/// A live game or race.
#[derive(Serialize)]
pub(crate) struct Listed {
    pub game: GameId,
    pub kind: Kind,
    pub name: String,
    pub players: Vec<Name>,
    pub watchers: usize,
    pub race: bool,
    /// It has not started, and has room.
    pub joinable: bool,
}

impl Listed {
    pub(super) fn invitation(&self) -> String {
        let Self { game, name, players, .. } = self;
        let so_far = count(players.len(), "player");
        if self.race {
            format!("A race on {name} is gathering, with {so_far}: 'join {game}'.")
        } else {
            format!(
                "A Fellowship is gathering in {name}, with {so_far}: 'join {game} elf' or 'join {game} dwarf'."
            )
        }
    }
}

/// The first few names, so that a crowd fits on a line.
fn some_of(names: &[Name], shown: usize) -> String {
    let rest =
        names.len().checked_sub(shown).filter(|&rest| rest > 0).map(|rest| format!("{rest} more"));
    list(names.iter().take(shown).map(Name::to_string).chain(rest), "and")
}

pub(crate) fn draw_games(out: &mut Output, games: &Paged<Listed>) {
    out.info(Topic::Games, json!({ "games": games.rows, "more": games.more }), |page| {
        let none = "No game is live. 'quest' or 'zero' starts one.";
        games.draw(page, "games", &["id", "game", "name", "players", "watching"], none, |listed| {
            let Listed { game, kind, name, watchers, .. } = listed;
            let kind = if listed.race { format!("{kind} race") } else { kind.to_string() };
            let players = some_of(&listed.players, 2);
            let with = if players.is_empty() { "no one yet" } else { &players };
            Row {
                sentence: format!("Game {game}: {kind}, {name}, with {with}. {watchers} watching."),
                cells: vec![game.to_string(), kind, name.clone(), players, watchers.to_string()],
            }
        });
        let gatherings = games.rows.iter().filter(|listed| listed.joinable);
        gatherings.take(3).for_each(|listed| page.say_in(Ink::Good, listed.invitation()));
    });
}

#[derive(Serialize)]
pub(crate) struct Present {
    pub name: Name,
    /// `lobby`, `playing`, `watching` or `waiting`.
    pub doing: &'static str,
    pub game: Option<GameId>,
}

pub(crate) fn draw_who(out: &mut Output, people: &Paged<Present>, total: usize) {
    out.info(
        Topic::Who,
        json!({ "people": people.rows, "total": total, "more": people.more }),
        |page| {
            page.say(format!("{total} here."));
            people.draw(page, "who", &["name", "doing"], "", |Present { name, doing, game }| {
                let doing = if *doing == "lobby" { "in the lobby" } else { doing };
                let doing =
                    game.map_or_else(|| doing.into(), |game| format!("{doing} (game {game})"));
                Row {
                    sentence: format!("{name} is {doing}."),
                    cells: vec![name.to_string(), doing],
                }
            });
        },
    );
}

/// A labyrinth or a board, and how hard it is.
#[derive(Serialize)]
pub(crate) struct Offered {
    pub name: String,
    #[serde(flatten)]
    pub difficulty: Difficulty,
    pub playing: usize,
    /// The first few of those playing.
    pub players: Vec<Name>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub(crate) enum Difficulty {
    Labyrinth { caves: usize, win_rate: Option<u8> },
    Board { height: usize, width: usize, target: u32, best: u32, proven: bool },
}

pub(crate) fn draw_offered(out: &mut Output, kind: Kind, offered: &Paged<Offered>) {
    let (topic, command, headings, advice) = match kind {
        Kind::Quest => (
            Topic::Labyrinths,
            "labyrinths",
            ["name", "size", "win rate", "playing now"],
            "'quest NAME' starts one. The win rate is that of sensible play, simulated.",
        ),
        Kind::Zero => (
            Topic::Boards,
            "boards",
            ["name", "size", "target", "playing now"],
            "'zero NAME' starts one.",
        ),
    };
    out.info(topic, json!({ command: offered.rows, "more": offered.more }), |page| {
        offered.draw(page, command, &headings, "There are none.", |offer| {
            let (size, hardness) = match offer.difficulty {
                Difficulty::Labyrinth { caves, win_rate } => (
                    count(caves, "cave"),
                    win_rate.map_or("unknown".into(), |rate| format!("{rate}%")),
                ),
                Difficulty::Board { height, width, target, best, proven } => {
                    let remark = match (best.cmp(&target), proven) {
                        (std::cmp::Ordering::Equal, true) => "proven best".into(),
                        (std::cmp::Ordering::Equal, false) => "reachable".into(),
                        (std::cmp::Ordering::Less, _) => format!("can be done in {best}"),
                        (std::cmp::Ordering::Greater, true) => {
                            format!("out of reach: best is {best}")
                        }
                        (std::cmp::Ordering::Greater, false) => format!("best found is {best}"),
                    };
                    (format!("{height}x{width}"), format!("{target}, {remark}"))
                }
            };
            let others = offer.playing.checked_sub(offer.players.len()).filter(|&rest| rest > 0);
            let players = offer.players.iter().map(Name::to_string);
            let players = list(players.chain(others.map(|rest| format!("{rest} more"))), "and");
            let busy = if players.is_empty() {
                String::new()
            } else {
                format!(" Playing now: {players}.")
            };
            Row {
                sentence: format!("{}: {size}, {} {hardness}.{busy}", offer.name, headings[2]),
                cells: vec![offer.name.clone(), size, hardness, players],
            }
        });
        page.say(advice);
    });
}

/// `delivered in 9 moves`, `resigned`, `unfinished`.
pub(super) fn result(kind: Kind, outcome: Option<&str>, score: Option<u32>) -> String {
    let score = score.map(|score| count(score, kind.unit()));
    match (outcome.unwrap_or("unfinished"), score) {
        (outcome @ ("delivered" | "won" | "finished"), Some(score)) => {
            format!("{outcome} in {score}")
        }
        (outcome, Some(score)) => format!("{outcome}, best {score}"),
        (outcome, None) => outcome.into(),
    }
}

pub(crate) fn draw_history(out: &mut Output, player: &Name, games: &Paged<Past>) {
    out.info(
        Topic::History,
        json!({ "player": player, "games": games.rows, "more": games.more }),
        |page| {
            let (command, none) =
                (format!("history {player}"), format!("{player} has no games to show yet."));
            games.draw(page, &command, &["id", "date", "game", "result", ""], &none, |past| {
                let (id, date, played) =
                    (past.game, &past.date, format!("{} {}", past.kind, past.name));
                let result = result(past.kind, past.outcome.as_deref(), past.score);
                let notes = [
                    past.race.map(|race| format!("race {race}")),
                    past.shared.then(|| "shared".into()),
                    past.private.then(|| "private".into()),
                    (!past.ranked).then(|| "unranked".into()),
                ];
                let notes = notes.into_iter().flatten().collect::<Vec<String>>().join(", ");
                let aside = if notes.is_empty() { String::new() } else { format!(" ({notes})") };
                Row {
                    sentence: format!("Game {id}, on {date}: {played}, {result}{aside}."),
                    cells: vec![id.to_string(), date.clone(), played, result, notes],
                }
            });
            if !games.rows.is_empty() {
                page.say("'replay ID' shows a finished game again.");
            }
        },
    );
}

/// `command` asks for these scores, and `own` is the asker's wherever it stands.
pub(crate) fn draw_scores(
    out: &mut Output,
    command: &str,
    kind: Kind,
    name: &str,
    scores: &Paged<Best>,
    own: Option<&Best>,
) {
    let facts = json!({ "kind": kind, "name": name, "scores": scores.rows, "own": own, "more": scores.more });
    out.gap();
    out.info(Topic::Scores, facts, |page| {
        page.say_in(Ink::Strong, format!("Best results on the {} {name}", kind.ground()));
        let units = format!("{}s", kind.unit());
        scores.draw(
            page,
            command,
            &["rank", "player", &units, "game", "date"],
            "There are none yet.",
            |best| {
                let Best { rank, player, score, game, date } = best;
                Row {
                    sentence: format!(
                        "Rank {rank}: {player}, {}, in game {game} on {date}.",
                        count(*score, kind.unit())
                    ),
                    cells: vec![
                        rank.to_string(),
                        player.to_string(),
                        score.to_string(),
                        game.to_string(),
                        date.clone(),
                    ],
                }
            },
        );
        if let Some(own) = own.filter(|own| scores.rows.iter().all(|best| best.rank != own.rank)) {
            page.say(format!(
                "Your best is {}, at rank {}.",
                count(own.score, kind.unit()),
                own.rank
            ));
        }
    });
}
