//! Listing the courses on offer, and finding the one that a command names.

pub(crate) mod submit;

use std::sync::Arc;

use games::words::{list, quote};
use games::{Course, GameSpec, Layout, Level, spec};
use protocol::{Code, Kind, Refusal};

use super::screens;
use crate::app::App;
use crate::screens::paged::NAMES_SHOWN;
use crate::screens::text_of;
use crate::session::{Args, Client, CommandResult, first_word};
use crate::table::chosen_or_drawn;

/// A course on offer or, for `new [LEVEL]`, one made now: from the `chosen` seed, if there is one.
/// A host's own file comes first, whatever it is called.
pub(crate) async fn course_called(
    client: &Client,
    kind: Kind,
    typed: &str,
    chosen: Option<u64>,
) -> Result<Arc<Course>, Refusal> {
    let catalog = &client.app.catalog;
    match catalog.pick(client.payer(), kind, typed).await {
        Ok(course) => Ok(course),
        Err(unknown) => {
            let Some(level) = level_asked(typed) else { return Err(unknown) };
            catalog.generator.make(client.payer(), kind, level?, chosen_or_drawn(chosen)?).await
        }
    }
}

/// For a game against others. With no name, its default name or a level, the labyrinth is left to be
/// drawn as the game starts. A host's own file comes first, whatever it is called.
pub(crate) async fn course_for_table(
    client: &Client,
    kind: Kind,
    name: &str,
) -> Result<Arc<Course>, Refusal> {
    let catalog = &client.app.catalog;
    let GameSpec { courses_of, default_course, .. } = *spec(kind);
    let lower = name.to_lowercase();
    // Both `rivals hard` and `rivals new hard` give a level.
    let level = lower.strip_prefix(default_course).unwrap_or(&lower).trim().parse::<Level>().ok();
    let asks_for_new = lower == default_course || level.is_some();
    let is_new = |listed_under| asks_for_new && catalog.courses().get(listed_under, name).is_none();
    let (name, content) = match courses_of {
        Some(listed_under) if !name.is_empty() && !is_new(listed_under) => {
            let course = catalog.pick(client.payer(), listed_under, name).await?;
            (course.name.clone(), course.layout.content())
        }
        _ => (level.map_or(default_course.into(), |level| level.to_string()), None),
    };
    let layout = Layout::for_table(kind, content).map_err(|why| {
        Code::Unsuitable
            .because(format!("{name} does not suit {}: {why}.", text_of(kind).title))
            .advise(format!("Try '{kind} {default_course}'."))
    })?;
    Ok(Course::new(name, layout))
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

pub(crate) async fn labyrinths(client: &mut Client, args: Args<'_>) -> CommandResult {
    list_courses(client, Kind::Quest, args).await
}

pub(crate) async fn boards(client: &mut Client, args: Args<'_>) -> CommandResult {
    list_courses(client, Kind::Zero, args).await
}

async fn list_courses(client: &mut Client, kind: Kind, args: Args<'_>) -> CommandResult {
    let App { catalog, scores, watch, .. } = &*client.app;
    let page = args.page()?;
    let mut offered = page.fill(catalog.list(client.payer(), kind, page.window()).await?);
    let mut playing = watch.listing.players_by_course(kind, NAMES_SHOWN, &client.viewer());
    for row in &mut offered.rows {
        (row.playing, row.players) = playing.remove(&row.name).unwrap_or_default();
    }
    scores.ladder.fill_in_bests(client.payer(), client.me.id(), kind, &mut offered.rows).await?;
    screens::draw_offered(&mut client.out, kind, &offered);
    Ok(())
}

pub(crate) async fn reload(client: &mut Client, _: Args<'_>) -> CommandResult {
    let reloaded = client.app.catalog.reload(client.payer()).await?;
    client.log_host_act("reload", "the folders");
    screens::draw_reload(&mut client.out, &reloaded);
    Ok(())
}
