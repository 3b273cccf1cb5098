//! Starting a game, and going back to one.

pub(crate) mod again;
pub(crate) mod aids;
pub(crate) mod board;
pub(crate) mod daily;
pub(crate) mod gather;
pub(crate) mod homework;
pub(crate) mod invite;
pub(crate) mod moves;
pub(crate) mod rematch;
pub(crate) mod tables;

use std::sync::Arc;

use games::words::list;
use games::{Course, Seed};
use protocol::{Code, Kind};

use crate::identity::secret::ResumeCode;
use crate::identity::{self, Settings};
use crate::ids::GameId;
use crate::session::commands::args::split_seed;
use crate::session::{Args, Client, CommandResult, enter, updates};
use crate::table::{Mode, chosen_or_drawn};
use crate::{catalog, history};

/// One game in the program's own terminal.
pub(crate) struct LocalGame {
    pub course: Arc<Course>,
    /// Where the course came from, such as `built in`.
    pub source: String,
    pub seed: Seed,
    pub reader: bool,
}

pub(crate) async fn quest(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (name, chosen) = split_seed(args.text, "quest cellar")?;
    by_name(client, Kind::Quest, name, chosen).await
}

pub(crate) async fn zero(client: &mut Client, args: Args<'_>) -> CommandResult {
    by_name(client, Kind::Zero, args.text, None).await
}

pub(super) async fn by_name(
    client: &mut Client,
    kind: Kind,
    name: &str,
    chosen: Option<u64>,
) -> CommandResult {
    if let Some((course, assignment)) = homework::hidden_file(client, kind, name).await? {
        return begin_alone(client, course, Mode::Homework(assignment), chosen).await;
    }
    let course = catalog::commands::course_called(client, kind, name, chosen).await?;
    alone(client, course, chosen).await
}

/// A game for one. On a puzzle that is this player's homework, it counts as that.
pub(super) async fn alone(
    client: &mut Client,
    course: Arc<Course>,
    chosen: Option<u64>,
) -> CommandResult {
    let assignment = client.app.classes.assignment_on(&client.me, &course).await?;
    begin_alone(client, course, assignment.map_or(Mode::Solo, Mode::Homework), chosen).await
}

/// A `chosen` seed makes it unranked.
async fn begin_alone(
    client: &mut Client,
    course: Arc<Course>,
    mode: Mode,
    chosen: Option<u64>,
) -> CommandResult {
    let seed = if course.spec().has_dice { chosen_or_drawn(chosen)? } else { Seed(0) };
    begin(client, course, seed, mode, chosen.is_none()).await
}

pub(crate) async fn begin(
    client: &mut Client,
    course: Arc<Course>,
    seed: Seed,
    mode: Mode,
    ranked: bool,
) -> CommandResult {
    identity::commands::issue_code(client).await?;
    let table = client.app.tables.create(&client.me, course, seed, mode, ranked).await?;
    enter::table(client, &table, None).await
}

pub(crate) async fn begin_locally(client: &mut Client, game: LocalGame) -> CommandResult {
    let LocalGame { course, source, seed, reader } = game;
    client.is_local = true;
    let settings = Settings { reader: Some(reader), ..Settings::default() };
    client.app.identities.set_settings(&client.me, settings).await?;
    client.fit(client.terminal);
    let table = client.app.tables.create(&client.me, course, seed, Mode::Solo, false).await?;
    enter::table(client, &table, Some(source)).await?;
    updates::catch_up(client).await;
    client.show_prompt();
    Ok(())
}

pub(crate) async fn resume(client: &mut Client, args: Args<'_>) -> CommandResult {
    if let Some(code) = ResumeCode::read(args.text) {
        return identity::commands::resume_with(client, code).await;
    }
    let me = client.me.id();
    let unfinished = client.read(move |db| identity::sql::unfinished(db, me)).await?;
    if args.text.is_empty()
        && unfinished.is_empty()
        && identity::commands::take_over(client).await?
    {
        return Ok(());
    }
    let mut wanted = None;
    if !args.text.is_empty() {
        let found = history::commands::named::game(client, args.text, |past| {
            unfinished.contains(&GameId(past.game))
        });
        wanted = Some(found.await?.ok_or_else(|| {
            Code::BadResume.because(
                "A resume code is 16 letters and digits, in four groups.").advise("For a game that you have put aside, its id works too, or the name of its labyrinth, its board or another of its players.",
            )
        })?);
    }
    match unfinished.iter().find(|&&id| wanted.is_none_or(|wanted| wanted == id)) {
        Some(&id) => enter::unfinished(client, id).await,
        None if unfinished.is_empty() => Err(Code::NotFound
            .because("You have no unfinished game.")
            .advise("From an earlier visit, 'resume CODE' or 'login NAME' brings one back.")),
        None => Err(Code::NotFound.because("That is not one of your unfinished games.").advise(
            format!(
                "Try {}.",
                list(unfinished.iter().take(10).map(|id| format!("'resume {id}'")), "or")
            ),
        )),
    }
}
