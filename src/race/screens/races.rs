//! The races that a player has run or raced in.

use games::words::{count, ordinal};
use protocol::{RaceRow, Stage, Topic};

use crate::screens::{Output, Paged, Row, some_of};

pub(crate) fn draw_list(out: &mut Output, races: &Paged<RaceRow>) {
    out.info(Topic::Races { races: races.rows.clone(), more: races.more }, |page| {
        let none = "You have no part in any race. 'games' lists any, and 'race' makes one.";
        races.draw(page, "races", &["id", "date", "race", "racers", "result", "you"], none, row);
        if !races.rows.is_empty() {
            page.say("'standings ID' shows a race's table.");
        }
    });
}

fn row(listed: &RaceRow) -> Row {
    let RaceRow { race, kind, name, date, stage, rounds, racers, winners, rank, .. } = listed;
    let what = match rounds {
        1 => format!("{kind} {name}"),
        _ => format!("{kind}, {rounds} rounds"),
    };
    let result = match stage {
        Stage::Gathering => "gathering".into(),
        Stage::Running => "running".into(),
        Stage::Between => "between rounds".into(),
        Stage::Over if winners.is_empty() => "no winner".into(),
        Stage::Over => format!("won by {}", some_of(winners, winners.len())),
    };
    let place = rank.map(ordinal);
    let own = place.as_ref().map(|place| format!(" You came {place}.")).unwrap_or_default();
    let field = count(*racers, "racer");
    Row {
        sentence: format!("Race {race}, on {date}: {what}, {field}, {result}.{own}"),
        cells: vec![
            race.to_string(),
            date.clone(),
            what,
            racers.to_string(),
            result,
            place.unwrap_or_default(),
        ],
    }
}
