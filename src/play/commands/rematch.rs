//! The same race or table again, with the same people told.

use std::sync::Arc;

use games::{Course, Role};
use protocol::{Code, Occasion, Refusal};

use super::gather::{RoleChoice, join_as};
use super::{begin, tables};
use crate::crowd;
use crate::ids::{GameId, PlayerId};
use crate::names::{DELETED, Name, split_owner};
use crate::play::sql;
use crate::race::{self, Terms};
use crate::session::{Args, Client, CommandResult, enter};
use crate::table::{self, Header, Mode, Record, draw_seed};

/// A race or table that has been played, as far as its rematch needs it.
struct PreviousMatch {
    what: MatchKind,
    players: Vec<PlayerId>,
    /// Its referee, unless that is this client. Only they can open the rematch.
    referee: Option<Name>,
}

enum MatchKind {
    Race(Terms),
    Table(Arc<Course>, Option<Role>),
}

pub(crate) async fn rematch(client: &mut Client, args: Args<'_>) -> CommandResult {
    let app = Arc::clone(&client.app);
    let me = client.me.id();
    let id = match args.optional()? {
        Some(id) => GameId(id),
        None => {
            client.read(move |db| sql::latest_together(db, me)).await?.ok_or_else(nothing_yet)?
        }
    };
    let stored = client.read(move |db| table::sql::load_start(db, id)).await?;
    if let Some(record) = stored.filter(|record| record.header.mode.is_crowd()) {
        return steer_another(client, &record).await;
    }
    let PreviousMatch { what, players, referee } = earlier(client, id).await?;
    if let MatchKind::Table(course, _) = &what
        && course.computers_level().is_some()
    {
        return tables::open(client, course.kind(), &course.name, None).await;
    }
    let opening = app.rematches.opening(client.payer(), id).await?;
    if let Some(existing) = opening.existing
        && can_join(client, existing, &what).await?
    {
        drop(opening);
        let choice = match what {
            MatchKind::Table(_, Some(role)) => RoleChoice::Named(role.word.into()),
            _ => RoleChoice::Any,
        };
        return join_as(client, existing, choice).await;
    }
    if let Some(referee) = referee {
        return Err(Code::NotOwner
            .because(format!("Only its referee, {referee}, can gather race {id} again."))
            .advise("'race' makes one of your own."));
    }
    app.talk.check_rate_limit(&client.me)?;
    check_still_offered(client, &what).await?;
    match what {
        MatchKind::Table(course, _) => {
            begin(client, course, draw_seed()?, Mode::Shared, true).await?
        }
        MatchKind::Race(mut terms) => {
            if let Some(level) = terms.level {
                terms.course = app
                    .catalog
                    .generator
                    .make(client.payer(), terms.course.kind(), level, draw_seed()?)
                    .await?;
            }
            race::commands::open(client, terms).await?;
        }
    }
    let Some(gathering) = client.place.gathering() else { return Ok(()) };
    opening.record(client.payer(), GameId(gathering.game)).await?;
    app.talk.charge_a_line(&client.me);
    app.talk.invitations.send(&client.me, players, Occasion::Rematch, gathering);
    Ok(())
}

/// A crowd has no list of players, so anyone who has the earlier quest's id can find the next.
async fn steer_another(client: &mut Client, earlier: &Record) -> CommandResult {
    let app = Arc::clone(&client.app);
    let Header { id, course, .. } = &earlier.header;
    if !earlier.is_finished {
        return Err(id.not_over("watch"));
    }
    let opening = app.rematches.opening(client.payer(), *id).await?;
    if let Some(existing) = opening.existing
        && let Some(table) = app.tables.load(client.payer(), existing).await?
        && !table.read(Record::is_over)
    {
        return enter::watch(client, &table);
    }
    let name = course.one_off_level().map_or(course.name.clone(), |level| format!("new {level}"));
    let later = crowd::commands::open(client, &name).await?;
    opening.record(client.payer(), later).await
}

fn nothing_yet() -> Refusal {
    Code::NotFound
        .because("You have no race or shared game to play again.")
        .advise("'race', 'invite' and 'rivals' each gather one.")
}

fn not_done(what: &str, id: GameId) -> Refusal {
    Code::Unfinished
        .because(format!("You are not done with {what} {id} yet."))
        .advise("'resume' takes you back to it.")
}

async fn earlier(client: &Client, id: GameId) -> Result<PreviousMatch, Refusal> {
    let me = client.me.id();
    let Some(race) = client.app.races.read(client.payer(), id).await? else {
        let Record { header, seats, is_finished, .. } = client.playback(id).await?.record;
        let seat = seats.iter().find(|seat| seat.player == me).ok_or_else(|| id.not_found())?;
        if let Some(race) = header.mode.race() {
            return Err(Code::Usage
                .because(format!("Game {id} was part of race {race}."))
                .advise(format!("'rematch {race}' gathers that again.")));
        }
        if header.mode != Mode::Shared {
            return Err(Code::Usage
                .because(format!("Game {id} was not shared with others."))
                .advise(format!("'again {id}' plays it once more.")));
        }
        if !is_finished && !seat.resigned {
            return Err(not_done("game", id));
        }
        let role = seats.iter().skip(1).find(|seat| seat.player == me).and_then(|seat| seat.role);
        let players = seats.iter().map(|seat| seat.player).collect();
        return Ok(PreviousMatch {
            what: MatchKind::Table(header.course, role),
            players,
            referee: None,
        });
    };
    let is_done = match race.racer(me) {
        Some(racer) => racer.rank.is_some() && !racer.goes_on,
        None if race.owner == me => race.is_over(),
        None => return Err(id.not_found()),
    };
    if !is_done {
        return Err(not_done("race", id));
    }
    let has_another_referee = race.referee().is_some_and(|referee| referee != me);
    Ok(PreviousMatch {
        what: MatchKind::Race(race.terms.clone()),
        players: race.racers.iter().map(|racer| racer.id).chain(race.referee()).collect(),
        referee: if has_another_referee { Some(race.owner_name.clone()) } else { None },
    })
}

/// Whether a rematch is still gathering.
async fn can_join(client: &Client, id: GameId, what: &MatchKind) -> Result<bool, Refusal> {
    let app = &client.app;
    Ok(match what {
        MatchKind::Race(_) => {
            app.races.read(client.payer(), id).await?.is_some_and(|race| !race.has_started())
        }
        MatchKind::Table(..) => match client.playback(id).await {
            Ok(mut playback) => playback.next().await?.is_none(),
            Err(Refusal { code: Code::NotFound, .. }) => false,
            Err(refusal) => return Err(refusal),
        },
    })
}

/// A submission that has been withdrawn is played no more.
async fn check_still_offered(client: &Client, what: &MatchKind) -> CommandResult {
    let (MatchKind::Table(course, _) | MatchKind::Race(Terms { course, .. })) = what;
    if course.name == DELETED {
        let course_noun = course.spec().course_noun;
        return Err(Code::NotFound.because(format!(
            "That {course_noun} has been deleted, with the account that handed it in."
        )));
    }
    if split_owner(&course.name).is_some()
        && let Some(kind) = course.spec().courses_of
    {
        client.app.catalog.pick(client.payer(), kind, &course.name).await?;
    }
    Ok(())
}
