//! `daily`: the day's games.

use games::spec;
use protocol::Kind;

use super::begin;
use crate::scores::{self, sql::dailies};
use crate::session::{Args, Client, CommandResult, enter};
use crate::table::Mode;

pub(crate) async fn daily(client: &mut Client, args: Args<'_>) -> CommandResult {
    match args.optional()? {
        Some(kind) if !spec(kind).is_scored() => Err(args.misused()),
        Some(kind) => play_daily(client, kind).await,
        None => {
            let me = client.me.id();
            let clock = client.app.store.clock;
            let day = clock.today();
            let query =
                move |db: &_| Ok((dailies::attempts(db, me, day)?, dailies::habit(db, me, clock)?));
            let (attempts, habit) = client.read(query).await?;
            let is_private = client.me.settings().private;
            scores::screens::draw_daily(&mut client.out, day, &attempts, habit, is_private);
            Ok(())
        }
    }
}

/// Goes on with an attempt at today's game, or else begins one. Only the first is ranked.
pub(crate) async fn play_daily(client: &mut Client, kind: Kind) -> CommandResult {
    let me = client.me.id();
    let day = client.app.store.clock.today();
    let mut attempts = client.read(move |db| dailies::attempts(db, me, day)).await?;
    attempts.retain(|attempt| attempt.kind == kind);
    if let Some(unfinished) = attempts.iter().find(|attempt| attempt.outcome.is_none()) {
        return enter::unfinished(client, unfinished.game).await;
    }
    let daily = client.app.scores.dailies.find_or_make(client.payer(), day, kind).await?;
    begin(client, daily.course, daily.seed, Mode::Daily(day), attempts.is_empty()).await
}
