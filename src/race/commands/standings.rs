//! Looking races up: the list of them, a table, and a podium.

use std::sync::Arc;

use games::files::Content;
use games::{Course, Plan};
use protocol::{Code, Refusal, Stage};

use super::my_race;
use crate::ids::GameId;
use crate::race::{Race, Racer, screens, sql};
use crate::screens::PageNumber;
use crate::session::{Args, Client, CommandResult, last_word, strip_last_word};

pub(crate) async fn races(client: &mut Client, args: Args<'_>) -> CommandResult {
    let page = args.page()?;
    let me = client.me.id();
    let rows = client.read(move |db| sql::list(db, me, page.window())).await?;
    screens::draw_list(&mut client.out, &page.fill(rows));
    Ok(())
}

/// A bare number is a race's id, so a page needs its word.
pub(crate) async fn standings(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (before, last) = last_word(args.text);
    let (named, page) = match (strip_last_word(before, "page"), last.parse()) {
        (Some(named), Ok(number @ 1..)) => (named, Some(PageNumber(number))),
        _ => (args.text, None),
    };
    if named.contains(' ') {
        return Err(args.misused());
    }
    let race = race_called(client, named).await?;
    screens::draw_standings(&mut client.out, &race, client.me.id(), page);
    Ok(())
}

pub(crate) async fn podium(client: &mut Client, args: Args<'_>) -> CommandResult {
    let race = race_called(client, args.text).await?;
    let id = race.id;
    if matches!(race.stage, Stage::Gathering | Stage::Running) {
        return Err(Code::Unfinished
            .because(format!("Race {id} has no podium until it ends."))
            .advise(format!("'watch {id}' follows it.")));
    }
    let course = &race.terms.course;
    // The best route would spoil the rounds that are still to be run in the same labyrinth.
    let is_done_with = race.is_over() || race.terms.level.is_some();
    let is_homework = client.app.classes.homework_not_due(&client.me, course).await?.is_some();
    let is_open = !race.terms.has_tables()
        && is_done_with
        && !is_homework
        && !client.viewer().is_racing_on(course);
    if !is_open {
        screens::draw_podium(&mut client.out, &race, None, None);
        return Ok(());
    }
    let mut played = None;
    if let Some(winner) = race.racers.first().filter(|racer| racer.rank == Some(1)) {
        played = winning_plan(client, winner).await?.map(|plan| (winner, plan));
    }
    let mut best = computers_plan(client, course).await?;
    // On a hard board, a racer can beat the solver.
    if let Some((_, plan)) = &played
        && best.as_ref().is_none_or(|best| plan.score < best.score)
    {
        best = Some(plan.clone());
    }
    screens::draw_podium(&mut client.out, &race, played, best);
    Ok(())
}

/// `None` if there is none, or the client may get no help.
async fn computers_plan(client: &Client, course: &Course) -> Result<Option<Plan>, Refusal> {
    if client.viewer().check_may_get_help().is_err() {
        return Ok(None);
    }
    Ok(match course.layout.content() {
        Some(Content::Board(puzzle)) => {
            Some(client.app.catalog.solver.plan(client.payer(), puzzle.board.clone()).await?)
        }
        Some(Content::Labyrinth(labyrinth)) => games::quest::best_plan(&labyrinth),
        None => None,
    })
}

/// `None` if this racer failed, or their game is closed to the client.
async fn winning_plan(client: &Client, winner: &Racer) -> Result<Option<Plan>, Refusal> {
    let Some((game, score)) = winner.game.zip(winner.score) else { return Ok(None) };
    let mut playback = client.playback(game).await?;
    if client.viewer().check_game(&playback.record).is_err() {
        return Ok(None);
    }
    let mut plan = Plan::reaching(score);
    while playback.next().await?.is_some() {
        if playback.record.game.add_to_plan(&mut plan) {
            break;
        }
    }
    Ok(Some(plan))
}

/// Reads a race from the store, as this client may see it. It is named by its id or by a racer, and
/// is by default the client's own.
async fn race_called(client: &Client, named: &str) -> Result<Arc<Race>, Refusal> {
    if named.is_empty() {
        return race_by_id(client, my_race(client).await?.race().id).await;
    }
    if let Ok(id) = named.parse() {
        return race_by_id(client, GameId(id)).await;
    }
    let player = client.find_player(named).await?;
    let none = || {
        Code::NotFound
            .because(format!("{} is in no race that you can see.", player.name))
            .advise("'games' lists any.")
    };
    let latest = client.read(move |db| sql::latest(db, player.id)).await?.ok_or_else(none)?;
    match race_by_id(client, latest).await {
        Ok(race) if race.includes(player.id) => Ok(race),
        Ok(_) | Err(Refusal { code: Code::NotFound, .. }) => Err(none()),
        Err(refusal) => Err(refusal),
    }
}

async fn race_by_id(client: &Client, id: GameId) -> Result<Arc<Race>, Refusal> {
    let viewer = client.viewer();
    let race = client.app.races.read(client.payer(), id).await?.ok_or_else(|| no_race(id))?;
    match race.check_access(&viewer) {
        Ok(()) => Ok(race.seen_by(viewer.player)),
        Err(Refusal { code: Code::NotFound, .. }) => Err(no_race(id)),
        Err(refusal) => Err(refusal),
    }
}

/// A private race gets the same answer as one that never was.
fn no_race(id: GameId) -> Refusal {
    Code::NotFound
        .because(format!("There is no race {id} for you to see."))
        .advise("'races' lists yours.")
}

/// Refuses the id of a race that this client may know of, where a game's is wanted.
pub(crate) async fn check_is_no_race(client: &Client, id: GameId, command: &str) -> CommandResult {
    let viewer = client.viewer();
    let Some(race) = client.app.races.read(client.payer(), id).await? else { return Ok(()) };
    if race.check_access(&viewer).is_err() {
        return Ok(());
    }
    Err(match race.stage {
        Stage::Over | Stage::Between => Code::NotFound
            .because(format!("{id} is a race, and '{command}' takes one racer's game."))
            .advise(format!(
                "'standings {id}' lists those, and 'podium {id}' shows the winner's play."
            )),
        Stage::Gathering | Stage::Running => Code::NotFound
            .because(format!("{id} is a race, and it is not over."))
            .advise(format!("'watch {id}' follows it.")),
    })
}
