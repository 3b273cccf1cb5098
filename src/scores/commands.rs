//! `scores`.

use std::sync::Arc;

use games::words::{nearest, quote};
use games::{Course, Scoring, scored_kinds, spec};
use protocol::{Code, Kind, Refusal};
use strum::IntoEnumIterator;

use super::{ScoreTable, screens, sql};
use crate::history;
use crate::screens::PageNumber;
use crate::session::{Args, Client, CommandResult, first_word, split_page};

pub(crate) async fn scores(client: &mut Client, args: Args<'_>) -> CommandResult {
    // A name may end in a number, which is then no page.
    let is_a_name = !client.app.catalog.called(client.payer(), args.text).await?.is_empty();
    let (name, page) = if is_a_name { (args.text, PageNumber(1)) } else { split_page(args.text) };
    let tables = if name.is_empty() {
        default_tables(client).await?
    } else {
        tables_called(client, name).await?
    };
    // A table's own name may not find it again: a course made by `new` is on no list.
    let command = if name.is_empty() { "scores".into() } else { format!("scores {name}") };
    let me = client.me.id();
    for table in tables {
        let wanted = table.clone();
        let scores = client.read(move |db| sql::scores(db, &wanted, me, page.window())).await?;
        screens::draw_scores(&mut client.out, &table, scores, page, &command);
    }
    Ok(())
}

fn ordinary_table(course: Arc<Course>) -> ScoreTable {
    ScoreTable::Course { course, is_daily: false }
}

/// That of this player's latest game, or else the default course's of each kind.
async fn default_tables(client: &Client) -> Result<Vec<ScoreTable>, Refusal> {
    let me = client.me.id();
    if let Some(latest) =
        client.read(move |db| history::sql::latest_finished(db, me, Kind::iter())).await?
    {
        return Ok(vec![ScoreTable::of(&client.playback(latest).await?.record.header)]);
    }
    let courses = client.app.catalog.courses();
    scored_kinds().map(|kind| courses.pick(kind, "").map(ordinary_table)).collect()
}

/// Those of courses on offer, of a game with ratings, and of dailies.
async fn tables_called(client: &Client, name: &str) -> Result<Vec<ScoreTable>, Refusal> {
    let catalog = &client.app.catalog;
    let lower = name.to_lowercase();
    let courses = catalog.called(client.payer(), name).await?;
    let mut found = Vec::from_iter(courses.into_iter().map(ordinary_table));
    if let Some(kind) = rated_kinds().find(|kind| lower.parse() == Ok(*kind)) {
        found.push(ScoreTable::Ratings(kind));
    }
    found.extend(daily_tables(client, &lower).await?);
    if found.is_empty() {
        let courses = catalog.courses();
        let known = scored_kinds()
            .flat_map(|kind| courses.names(kind))
            .chain(["daily"])
            .chain(rated_kinds().map(|kind| kind.into()));
        return Err(Code::NotFound
            .because(format!("There is no labyrinth or board called {}.", quote(name)))
            .suggest(nearest(name, known))
            .advise("See 'labyrinths' and 'boards'."));
    }
    Ok(found)
}

fn rated_kinds() -> impl Iterator<Item = Kind> {
    Kind::iter().filter(|&kind| spec(kind).scoring == Scoring::Win)
}

/// Reads `daily`, `daily zero` or `daily-2026-12-25`. Anything else has none.
async fn daily_tables(client: &Client, name: &str) -> Result<Vec<ScoreTable>, Refusal> {
    let dailies = &client.app.scores.dailies;
    let payer = client.payer();
    let (word, only) = first_word(name);
    let mut tables = Vec::new();
    for kind in scored_kinds().filter(|kind| only.is_empty() || only.parse() == Ok(*kind)) {
        let daily = if word == "daily" {
            Some(dailies.find_or_make(payer, client.app.store.clock.today(), kind).await?)
        } else if let Some(Ok(day)) = word.strip_prefix("daily-").map(str::parse) {
            dailies.find(payer, day, kind).await?
        } else {
            None
        };
        if let Some(daily) = daily {
            tables.push(ScoreTable::Course { course: daily.course, is_daily: true });
        }
    }
    Ok(tables)
}
