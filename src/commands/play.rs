//! Starting a game, going back to one, and what there is to play.

use std::sync::Arc;

use protocol::{Code, Refusal};

use super::Args;
use super::args::{first_word, split_seed};
use crate::client::{Client, CommandResult, enter, updates};
use crate::games::dice::Seed;
use crate::games::{Kind, Level};
use crate::hub::Hub;
use crate::identity::secret::ResumeCode;
use crate::identity::{self, Settings};
use crate::model::{Course, Mode, chosen_or_drawn};
use crate::store::games;
use crate::util::words::{list, quote};
use crate::view::lists;

/// One game in the program's own terminal.
pub(crate) struct LocalGame {
    pub course: Arc<Course>,
    /// Where the course came from, such as `built in`.
    pub source: String,
    pub seed: Seed,
    pub reader: bool,
}

pub(super) async fn quest(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (name, chosen) = split_seed(args.text, "quest cellar")?;
    by_name(client, Kind::Quest, name, chosen).await
}

pub(super) async fn zero(client: &mut Client, args: Args<'_>) -> CommandResult {
    by_name(client, Kind::Zero, args.text, None).await
}

pub(super) async fn by_name(
    client: &mut Client,
    kind: Kind,
    name: &str,
    chosen: Option<u64>,
) -> CommandResult {
    let course = course_called(client, kind, name, chosen).await?;
    alone(client, course, chosen).await
}

/// A game for one, which a `chosen` seed makes unranked.
pub(super) async fn alone(
    client: &mut Client,
    course: Arc<Course>,
    chosen: Option<u64>,
) -> CommandResult {
    let seed = if course.kind() == Kind::Zero { Seed(0) } else { chosen_or_drawn(chosen)? };
    begin(client, course, seed, Mode::Solo, chosen.is_none()).await
}

/// A course on offer or, for `new [LEVEL]`, one made now: from the `chosen` seed, if there is one.
/// A host's own file comes first, whatever it is called.
pub(crate) async fn course_called(
    client: &Client,
    kind: Kind,
    typed: &str,
    chosen: Option<u64>,
) -> Result<Arc<Course>, Refusal> {
    let Hub { catalog, generator, .. } = &*client.hub;
    match catalog.pick(client.payer(), kind, typed).await {
        Ok(course) => Ok(course),
        Err(unknown) => {
            let level = level_asked(typed).ok_or(unknown)??;
            generator.make(client.payer(), kind, level, chosen_or_drawn(chosen)?).await
        }
    }
}

/// Reads `new`, `new hard` or just `hard`. `None` is for anything else.
pub(crate) fn level_asked(typed: &str) -> Option<Result<Level, Refusal>> {
    let (first, rest) = first_word(typed);
    if !first.eq_ignore_ascii_case("new") {
        return typed.parse().ok().map(Ok);
    }
    let level = if rest.is_empty() { Ok(Level::Normal) } else { rest.parse() };
    Some(level.map_err(|_| {
        let levels = list(Level::ALL.map(|level| format!("'new {level}'")), "or");
        Code::Usage
            .because(format!("There is no level called {}.", quote(rest)))
            .advise(format!("Try {levels}."))
    }))
}

pub(crate) async fn begin(
    client: &mut Client,
    course: Arc<Course>,
    seed: Seed,
    mode: Mode,
    ranked: bool,
) -> CommandResult {
    identity::commands::issue_code(client).await?;
    let table = client.hub.tables.create(&client.me, course, seed, mode, ranked).await?;
    enter::table(client, &table, None).await
}

pub(crate) async fn begin_locally(client: &mut Client, game: LocalGame) -> CommandResult {
    let LocalGame { course, source, seed, reader } = game;
    client.is_local = true;
    let settings = Settings { reader: Some(reader), ..Settings::default() };
    client.hub.identities.set_settings(&client.me, settings).await?;
    client.fit(client.terminal);
    let table = client.hub.tables.create(&client.me, course, seed, Mode::Solo, false).await?;
    enter::table(client, &table, Some(source)).await?;
    updates::catch_up(client).await;
    client.show_prompt();
    Ok(())
}

pub(super) async fn resume(client: &mut Client, args: Args<'_>) -> CommandResult {
    if let Some(code) = ResumeCode::read(args.text) {
        return identity::commands::resume_with(client, code).await;
    }
    let me = client.me.id();
    let unfinished = client.read(move |db| games::unfinished(db, me)).await?;
    if args.text.is_empty()
        && unfinished.is_empty()
        && identity::commands::take_over(client).await?
    {
        return Ok(());
    }
    let mut wanted = None;
    if !args.text.is_empty() {
        let found = super::named::game(client, args.text, |past| unfinished.contains(&past.game));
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

pub(super) async fn labyrinths(client: &mut Client, args: Args<'_>) -> CommandResult {
    list_courses(client, Kind::Quest, args).await
}

pub(super) async fn boards(client: &mut Client, args: Args<'_>) -> CommandResult {
    list_courses(client, Kind::Zero, args).await
}

async fn list_courses(client: &mut Client, kind: Kind, args: Args<'_>) -> CommandResult {
    let (Hub { catalog, listing, .. }, page) = (&*client.hub, args.page()?);
    let mut offered = page.fill(catalog.list(client.payer(), kind, page.window()).await?);
    let mut playing = listing.players_by_course(kind, lists::NAMES_SHOWN, &client.viewer());
    for row in &mut offered.rows {
        (row.playing, row.players) = playing.remove(&row.name).unwrap_or_default();
    }
    client
        .hub
        .ladder
        .fill_in_bests(client.payer(), client.me.id(), kind, &mut offered.rows)
        .await?;
    lists::draw_offered(&mut client.out, kind, &offered);
    Ok(())
}
