//! `again` and `next`: going on from the last game, as the store remembers it.

use protocol::{Code, Refusal};

use super::{Args, play, rivals};
use crate::client::{Client, CommandResult};
use crate::games::Kind;
use crate::model::{Header, Mode};
use crate::store::ladder;
use crate::{race, scores};

pub(super) async fn again(client: &mut Client, args: Args<'_>) -> CommandResult {
    let kinds = kind_asked(args)?.map_or(Kind::ALL.into(), |kind| vec![kind]);
    let me = client.me.id();
    let Some(last) = client.read(move |db| ladder::last_played(db, me, &kinds)).await? else {
        return Err(Code::NotFound
            .because("There is nothing to play again yet.")
            .advise("'quest' or 'zero' starts a game."));
    };
    let Header { course, seed, mode, .. } = last;
    match (course.kind(), mode) {
        (Kind::Rivals, _) => rivals::rivals(client, Args { text: &course.name, ..args }).await,
        (kind, Mode::Daily(day)) if day == client.hub.clock.today() => {
            scores::commands::play_daily(client, kind).await
        }
        // Its day's scores are closed.
        (_, Mode::Daily(_)) => play::begin(client, course, seed, mode, false).await,
        _ if course.one_off_level().is_some() => {
            race::commands::check_course_is_not_being_raced(client, mode, &course).await?;
            play::alone(client, course, None).await
        }
        // By name, since its file may have been edited or taken away.
        (kind, _) => play::by_name(client, kind, &course.name, None).await,
    }
}

pub(super) async fn next(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (me, asked) = (client.me.id(), kind_asked(args)?);
    let kinds = asked.map_or(Kind::SOLO.into(), |kind| vec![kind]);
    let last = client
        .read(move |db| ladder::last_played(db, me, &kinds))
        .await?
        .map(|header| header.course);
    let kind = asked.or(last.as_ref().map(|course| course.kind())).unwrap_or(Kind::Quest);
    let name = client.hub.ladder.next(client.payer(), me, kind, last).await?;
    play::by_name(client, kind, &name, None).await
}

fn kind_asked(args: Args) -> Result<Option<Kind>, Refusal> {
    match args.optional()? {
        Some(Kind::Rivals) => Err(args.misused()),
        kind => Ok(kind),
    }
}
