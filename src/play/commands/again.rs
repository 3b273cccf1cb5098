//! `again` and `next`: going on from the last game, as the store remembers it.

use games::{scored_kinds, spec};
use protocol::{Code, Kind, Refusal};
use strum::IntoEnumIterator;

use super::daily::play_daily;
use super::{alone, begin, by_name, tables};
use crate::ids::GameId;
use crate::session::{Args, Client, CommandResult};
use crate::table::{Header, Mode};
use crate::{race, scores};

pub(crate) async fn again(client: &mut Client, args: Args<'_>) -> CommandResult {
    let Header { course, seed, mode, .. } = match args.text.parse() {
        Ok(id) => own_finished_game(client, GameId(id)).await?,
        Err(_) => last_played(client, args).await?,
    };
    match (course.kind(), mode) {
        (kind, _) if !spec(kind).is_scored() => {
            tables::open(client, kind, &course.name, None).await
        }
        (kind, Mode::Daily(day)) if day == client.app.store.clock.today() => {
            play_daily(client, kind).await
        }
        // Its day's scores are closed.
        (_, Mode::Daily(_)) => begin(client, course, seed, mode, false).await,
        _ if course.one_off_level().is_some() => {
            race::commands::check_course_is_not_being_raced(client, mode, &course).await?;
            alone(client, course, None).await
        }
        // By name, since its file may have been edited or taken away.
        (kind, _) => by_name(client, kind, &course.name, None).await,
    }
}

async fn last_played(client: &Client, args: Args<'_>) -> Result<Header, Refusal> {
    let kinds = kind_asked(args)?.map_or(Kind::iter().collect(), |kind| vec![kind]);
    let me = client.me.id();
    let last = client.read(move |db| scores::sql::ladder::last_played(db, me, &kinds)).await?;
    last.ok_or_else(|| {
        Code::NotFound
            .because("There is nothing to play again yet.")
            .advise("'quest' or 'zero' starts a game.")
    })
}

async fn own_finished_game(client: &Client, id: GameId) -> Result<Header, Refusal> {
    let record = client.playback(id).await?.record;
    if record.seat_of(client.me.id()).is_none() {
        return Err(id.not_found());
    }
    if !record.is_finished {
        return Err(Code::Unfinished
            .because(format!("Game {id} is not over yet."))
            .advise(format!("Try 'resume {id}'.")));
    }
    Ok(record.header)
}

pub(crate) async fn next(client: &mut Client, args: Args<'_>) -> CommandResult {
    let me = client.me.id();
    let asked = kind_asked(args)?;
    let kinds = asked.map_or(scored_kinds().collect(), |kind| vec![kind]);
    let last = client
        .read(move |db| scores::sql::ladder::last_played(db, me, &kinds))
        .await?
        .map(|header| header.course);
    let kind = asked.or(last.as_ref().map(|course| course.kind())).unwrap_or(Kind::Quest);
    let name = client.app.scores.ladder.next(client.payer(), me, kind, last).await?;
    by_name(client, kind, &name, None).await
}

fn kind_asked(args: Args) -> Result<Option<Kind>, Refusal> {
    match args.optional()? {
        Some(kind) if !spec(kind).is_scored() => Err(args.misused()),
        kind => Ok(kind),
    }
}
