//! What the arena found, as text and as JSON.

use std::path::Path;

use games::spec;
use games::words::{count, ordinal};
use net::DEFAULT_WIDTH;
use serde::Serialize;
use textwrap::core::display_width;

use crate::arena::{BadGame, Bot, Contest, Duel, Entry, Forfeit, Tally, interval};
use crate::screens::{result_in_words, text_of};

#[derive(Serialize)]
struct Report<'a> {
    games: u32,
    seed: u64,
    bots: Vec<BotReport<'a>>,
}

#[derive(Serialize)]
struct BotReport<'a> {
    name: &'a str,
    wins: u32,
    forfeits: u32,
    low: f64,
    high: f64,
}

/// The bots are in the order that they were named.
pub(super) fn json(contest: &Contest, tally: &Tally) -> serde_json::Result<String> {
    let mut bots = Vec::new();
    for (bot, counted) in contest.bots.iter().zip(&tally.bots) {
        let (low, high) = interval(counted.wins, tally.games);
        bots.push(BotReport {
            name: &bot.label,
            wins: counted.wins,
            forfeits: counted.forfeits,
            low,
            high,
        });
    }
    Ok(serde_json::to_string(&Report { games: tally.games, seed: contest.seed.0, bots })? + "\n")
}

pub(super) fn text(contest: &Contest, tally: &Tally) -> String {
    let spec = spec(contest.kind);
    let on = if spec.is_scored() {
        format!(", on {} {}s", contest.level, spec.course_noun)
    } else {
        String::new()
    };
    let games = count(tally.games, "game");
    let mut text = format!(
        "{games} of {}{on}, with seed {}.\n\n",
        text_of(contest.kind).title,
        contest.seed.0
    );
    let ranking = tally.ranking();
    text += &table(contest, tally, &ranking);
    for &bot in ranking.iter().filter(|&&bot| tally.bots[bot].forfeits > 0) {
        let games = count(tally.bots[bot].forfeits, "game");
        text += &format!(
            "\n'{}' lost {games} by forfeit, so mend that first.\n",
            contest.bots[bot].label
        );
    }
    for pair in ranking.windows(2) {
        text += &format!(
            "\n{}\n",
            textwrap::fill(&verdict(contest, tally, pair[0], pair[1]), usize::from(DEFAULT_WIDTH))
        );
    }
    text
}

fn table(contest: &Contest, tally: &Tally, ranking: &[usize]) -> String {
    let spec = spec(contest.kind);
    let mut rows =
        vec![["bot", "wins", "share", "95% interval", "forfeits"].map(String::from).to_vec()];
    if spec.is_scored() {
        rows[0].push(format!("mean {}s", spec.unit));
    }
    for &index in ranking {
        let bot = &tally.bots[index];
        let (low, high) = interval(bot.wins, tally.games);
        let mut row = vec![
            contest.bots[index].label.clone(),
            bot.wins.to_string(),
            percent(f64::from(bot.wins) / f64::from(tally.games)),
            format!("{} to {}", percent(low), percent(high)),
            bot.forfeits.to_string(),
        ];
        if spec.is_scored() {
            row.push(bot.mean_score().map_or("-".into(), |mean| format!("{mean:.1}")));
        }
        rows.push(row);
    }
    let width =
        |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
    let mut text = String::new();
    for row in &rows {
        text += &format!("{}{}", row[0], " ".repeat(width(0) - display_width(&row[0])));
        for (column, cell) in row.iter().enumerate().skip(1) {
            text += &format!("  {cell:>0$}", width(column));
        }
        text += "\n";
    }
    text
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// `upper` has at least as many wins as `lower`.
fn verdict(contest: &Contest, tally: &Tally, upper: usize, lower: usize) -> String {
    let [one, other] = [upper, lower].map(|bot| format!("'{}'", contest.bots[bot].label));
    let wins = tally.by_wins(upper, lower);
    let mut text = if wins.is_real() {
        format!("{one} wins more than {other}, and the difference is real.")
    } else if wins.ahead == wins.behind {
        format!("{one} and {other} win as often as each other.")
    } else {
        format!("{one} wins more than {other}, but that may be luck. More --games would tell.")
    };
    let scores @ Duel { ahead, behind } = tally.by_scores(upper, lower);
    if ahead + behind > 0 {
        text += &format!(
            " Where both finish, the first takes fewer {}s in {} and the second in {behind}, which {}.",
            spec(contest.kind).unit,
            count(ahead, "game"),
            if scores.is_real() { "is a real difference" } else { "may be luck" }
        );
    }
    text
}

pub(super) fn forfeit(
    bot: &Bot,
    number: u32,
    Forfeit { cause, refusal, errors }: &Forfeit,
) -> String {
    let mut text = format!("'{}' forfeits game {}: it {cause}.", bot.label, number + 1);
    if let Some(refusal) = refusal {
        text += &format!("\n  The server's last refusal: {refusal}");
    }
    for line in errors {
        text += &format!("\n  | {line}");
    }
    text
}

/// Each with its bot. The programs' come first, since theirs are the ones to learn from.
pub(super) fn worst_games<'a>(contest: &Contest, tally: &'a Tally) -> Vec<(usize, &'a BadGame)> {
    let mut bots = Vec::from_iter(0..contest.bots.len());
    bots.sort_by_key(|&bot| contest.bots[bot].level.is_some());
    let of_bot = |bot: usize| tally.bots[bot].worst.iter().map(move |game| (bot, game));
    bots.into_iter().flat_map(of_bot).collect()
}

pub(super) fn replays(contest: &Contest, worst: &[(usize, &BadGame)], folder: &Path) -> String {
    let mut text = String::new();
    let mut ids = 1..;
    for games in worst.chunk_by(|(one, _), (other, _)| one == other) {
        let Bot { label, name, level, .. } = &contest.bots[games[0].0];
        let alias =
            if level.is_none() { format!(", which plays as {name}") } else { String::new() };
        text += &format!("\nThe worst games of '{label}'{alias}:\n");
        for ((_, BadGame { number, entry, .. }), id) in games.iter().zip(&mut ids) {
            text +=
                &format!("  replay {id}: in game {}, {}\n", number + 1, outcome(contest, entry));
        }
    }
    text + &format!(
        "\nTo see them, stop any other server on this machine, and run:\n  \
         questline --data-dir \"{}\"\n\
         Then open http://127.0.0.1:4080/watch/1#step=0 in a browser.\n\
         In a terminal, run 'nc 127.0.0.1 4000' and type 'replay 1'.\n",
        folder.display()
    )
}

fn outcome(contest: &Contest, entry: &Entry) -> String {
    if let Some(forfeit) = &entry.forfeit {
        return format!("it {}", forfeit.cause);
    }
    let Some(transcript) = entry.game.as_ref().map(|game| &game.transcript) else {
        return String::new();
    };
    match entry.place {
        Some(place) => {
            format!("came {}, in {}", ordinal(place.into()), count(transcript.length(), "round"))
        }
        None => result_in_words(contest.kind, transcript.progress().ending, entry.score),
    }
}
