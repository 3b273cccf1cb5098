//! `scores` and `daily`.

use std::sync::Arc;

use protocol::{Code, Refusal};

use super::{ScoreTable, screens, sql};
use crate::client::{Client, CommandResult, enter};
use crate::commands::args::{first_word, split_page};
use crate::commands::{Args, play, rivals};
use crate::games::Kind;
use crate::hub::Hub;
use crate::model::{Course, Mode};
use crate::store::results;
use crate::util::words::{nearest, quote};
use crate::view::lists::PageNumber;

pub(crate) async fn scores(client: &mut Client, args: Args<'_>) -> CommandResult {
    // A name may end in a number, which is then no page.
    let is_a_name = !client.hub.catalog.called(client.payer(), args.text).await?.is_empty();
    let (name, page) = if is_a_name { (args.text, PageNumber(1)) } else { split_page(args.text) };
    let tables = if name.is_empty() {
        usual_tables(client).await?
    } else {
        tables_called(client, name).await?
    };
    let me = client.me.id();
    for table in tables {
        let wanted = table.clone();
        let scores = client.read(move |db| sql::scores(db, &wanted, me, page.window())).await?;
        screens::draw_scores(&mut client.out, &table, scores, page);
    }
    Ok(())
}

fn open_table(course: Arc<Course>) -> ScoreTable {
    ScoreTable { course, is_daily: false }
}

/// That of this player's latest game, or else the default course's of each kind.
async fn usual_tables(client: &Client) -> Result<Vec<ScoreTable>, Refusal> {
    let me = client.me.id();
    if let Some(latest) = client.read(move |db| results::latest_finished(db, me, None)).await? {
        return Ok(vec![ScoreTable::of(&client.playback(latest).await?.record.header)]);
    }
    let courses = client.hub.catalog.courses();
    Kind::SOLO.into_iter().map(|kind| courses.pick(kind, "").map(open_table)).collect()
}

/// Those of courses on offer, and of dailies such as `daily`, `daily zero` or `daily-2026-12-25`.
async fn tables_called(client: &Client, name: &str) -> Result<Vec<ScoreTable>, Refusal> {
    let Hub { catalog, dailies, clock, .. } = &*client.hub;
    let payer = client.payer();
    let lower = name.to_lowercase();
    let mut found: Vec<_> =
        catalog.called(payer, name).await?.into_iter().map(open_table).collect();
    if lower == "rivals" {
        found.push(open_table(rivals::new_labyrinth()));
    }
    let (word, only) = first_word(&lower);
    for kind in Kind::SOLO.into_iter().filter(|kind| only.is_empty() || only.parse() == Ok(*kind)) {
        let daily = if word == "daily" {
            Some(dailies.find_or_make(payer, clock.today(), kind).await?)
        } else if let Some(Ok(day)) = word.strip_prefix("daily-").map(str::parse) {
            dailies.find(payer, day, kind).await?
        } else {
            None
        };
        found.extend(daily.map(|daily| ScoreTable { course: daily.course, is_daily: true }));
    }
    if found.is_empty() {
        let courses = catalog.courses();
        let known =
            courses.names(Kind::Quest).chain(courses.names(Kind::Zero)).chain(["daily", "rivals"]);
        return Err(Code::NotFound
            .because(format!("There is no labyrinth or board called {}.", quote(name)))
            .suggest(nearest(name, known))
            .advise("See 'labyrinths' and 'boards'."));
    }
    Ok(found)
}

pub(crate) async fn daily(client: &mut Client, args: Args<'_>) -> CommandResult {
    match args.optional()? {
        Some(Kind::Rivals) => Err(args.misused()),
        Some(kind) => play_daily(client, kind).await,
        None => {
            let (me, day) = (client.me.id(), client.hub.clock.today());
            let attempts = client.read(move |db| sql::daily_attempts(db, me, day)).await?;
            let is_untried = |kind| attempts.iter().all(|attempt| attempt.kind != kind);
            let is_private = client.me.settings().private;
            screens::draw_daily(&mut client.out, day, Kind::SOLO.map(is_untried), is_private);
            Ok(())
        }
    }
}

/// Goes on with an attempt at today's game, or else begins one. Only the first is ranked.
pub(crate) async fn play_daily(client: &mut Client, kind: Kind) -> CommandResult {
    let (me, day) = (client.me.id(), client.hub.clock.today());
    let mut attempts = client.read(move |db| sql::daily_attempts(db, me, day)).await?;
    attempts.retain(|attempt| attempt.kind == kind);
    if let Some(unfinished) = attempts.iter().find(|attempt| !attempt.is_finished) {
        return enter::unfinished(client, unfinished.game).await;
    }
    let daily = client.hub.dailies.find_or_make(client.payer(), day, kind).await?;
    play::begin(client, daily.course, daily.seed, Mode::Daily(day), attempts.is_empty()).await
}
