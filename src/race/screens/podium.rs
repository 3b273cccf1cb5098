//! The first three places with all who share them, and the winner's play beside the best possible.

use games::Plan;
use games::words::{count, list, ordinal};
use protocol::{Podium, PodiumPlace, Topic, WinningPlay};

use super::{clock, label, label_with_kind, outcome};
use crate::race::{Race, Racer};
use crate::screens::{Ink, Output, Page, Row, seconds};

const PLACES: usize = 3;
/// How many moves fit on one screen under the places.
const MOVES_SHOWN: usize = 14;

/// `played` is how the latest round was won, and by whom. Either plan may be closed to the viewer.
pub(crate) fn draw_podium(
    out: &mut Output,
    race: &Race,
    played: Option<(&Racer, Plan)>,
    best: Option<Plan>,
) {
    let placed: Vec<_> = race.placed().into_iter().filter(|&(rank, _)| rank <= PLACES).collect();
    let places = placed.iter().map(|&(rank, racer)| PodiumPlace {
        rank,
        player: racer.player.to_string(),
        bot: racer.is_bot,
        score: racer.score,
        seconds: racer.time.map(seconds),
        points: if race.is_series() { Some(racer.points) } else { None },
    });
    let podium = Podium {
        race: race.id.0,
        round: race.round,
        places: places.collect(),
        winner: played.as_ref().map(|(racer, plan)| WinningPlay {
            player: racer.player.to_string(),
            game: racer.game.map(|game| game.0),
            score: plan.score,
            moves: plan.moves.clone(),
        }),
        best: best.clone().map(|Plan { score, proven, moves }| protocol::Plan {
            score,
            proven,
            moves,
        }),
    };
    out.info(Topic::Podium(podium), |page| {
        page.say_in(Ink::Strong, super::standings::heading(race));
        if placed.is_empty() {
            page.say("No one succeeded.");
        }
        for tied in placed.chunk_by(|(one, _), (other, _)| one == other) {
            let (rank, racer) = tied[0];
            let names = list(tied.iter().map(|(_, racer)| label_with_kind(racer)), "and");
            let result = match (race.is_series(), racer.time) {
                (true, _) => count(racer.points, "point"),
                (false, Some(time)) => format!("{}, at {}", outcome(race, racer), clock(time)),
                (false, None) => outcome(race, racer),
            };
            page.say(format!("{} {names}: {result}.", ordinal(rank)));
        }
        let mut plans = Vec::new();
        if let Some((winner, plan)) = &played {
            plans.push((label(winner), plan));
        }
        if let Some(plan) = &best {
            let who = if plan.proven { "best possible" } else { "best known" };
            plans.push((who.into(), plan));
        }
        draw_plans(page, race, &plans);
    });
}

fn draw_plans(page: &mut Page, race: &Race, plans: &[(String, &Plan)]) {
    let Some(longest) = plans.iter().map(|(_, plan)| plan.moves.len()).max() else { return };
    let unit = race.terms.course.spec().unit;
    let title = |(who, plan): &(String, &Plan)| format!("{who}, in {}", count(plan.score, unit));
    let titles: Vec<String> = plans.iter().map(title).collect();
    page.gap();
    if race.is_series() {
        page.say(format!("In round {}:", race.round));
    }
    // The titles are the widest cells, and the table's own sentences would mix the two plans.
    let width = titles.iter().map(|title| 2 + title.len()).sum::<usize>() + 6;
    if longest > MOVES_SHOWN || !page.can_draw(width) {
        for (title, (_, plan)) in titles.iter().zip(plans) {
            let lines: Vec<_> = plan.moves.iter().map(|step| step.r#move.as_str()).collect();
            let more = if plan.moves.len() == Plan::MAX_MOVES { ", and so on" } else { "" };
            page.say(format!("{title}: {}{more}.", lines.join(", ")));
        }
        return;
    }
    let headings: Vec<&str> =
        ["move"].into_iter().chain(titles.iter().map(String::as_str)).collect();
    let row = |number: usize| {
        let mut cells = vec![(number + 1).to_string()];
        for (_, plan) in plans {
            cells.push(plan.moves.get(number).map_or(String::new(), |step| step.r#move.clone()));
        }
        Row { sentence: cells.join(", "), cells }
    };
    page.table(&headings, (0..longest).map(row));
}
