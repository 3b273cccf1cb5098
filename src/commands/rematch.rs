//! The same race or table again, with the same people told.

use std::sync::Arc;

use super::args::Args;
use super::together::{Part, join_as};
use super::{play, race};
use crate::client::{Client, Done};
use crate::games::Kind;
use crate::games::quest::Folk;
use crate::model::{Course, GameId, Mode, Occasion, Record, Submission, Terms, draw_seed};
use crate::player::PlayerId;
use crate::refusal::{Code, Refusal};

/// A race or table that has been played, as far as its rematch needs it.
struct Earlier {
    what: What,
    players: Vec<PlayerId>,
}

enum What {
    /// `refereed` only if this client was its referee.
    Race(Terms),
    Table(Arc<Course>, Part),
}

pub(super) async fn rematch(client: &mut Client, _: Args<'_>) -> Done {
    let hub = Arc::clone(&client.hub);
    let id = hub.rematches.latest_together(client.me.id()).await?.ok_or_else(nothing_yet)?;
    let Earlier { what, players } = earlier(client, id).await?;
    let opening = hub.rematches.opening(id).await?;
    if let Some(existing) = opening.existing
        && can_join(client, existing, &what).await?
    {
        drop(opening);
        let part = if let What::Table(_, part) = what { part } else { Part::Any };
        return join_as(client, existing, part).await;
    }
    hub.talk.check_speaker_pace(&client.me)?;
    check_still_offered(client, &what).await?;
    match what {
        What::Table(course, _) => {
            play::begin(client, course, draw_seed()?, Mode::Shared, true).await?
        }
        What::Race(mut terms) => {
            if let Some(level) = terms.level {
                terms.course = hub.maker.make(terms.course.kind(), level, draw_seed()?).await?;
            }
            race::open(client, terms).await?;
        }
    }
    let Some(gathering) = client.place.gathering() else { return Ok(()) };
    opening.record(gathering.game).await?;
    hub.talk.charge_a_line(&client.me);
    hub.invitations.send(&client.me, players, Occasion::Rematch, gathering);
    Ok(())
}

fn nothing_yet() -> Refusal {
    Code::NotFound.because(
        "You have no race or shared game to play again. 'race', 'invite' and 'rivals' each gather one.",
    )
}

async fn earlier(client: &Client, id: GameId) -> Result<Earlier, Refusal> {
    let me = client.me.id();
    let Some(race) = client.hub.races.read(id).await? else {
        let Record { header, seats, .. } = client.hub.records.playback(id).await?.record;
        let own = seats.iter().skip(1).find(|seat| seat.player == me && seat.folk != Folk::Hobbit);
        let part = own.map_or(Part::Any, |seat| Part::As(seat.folk));
        let players = seats.iter().map(|seat| seat.player).collect();
        return Ok(Earlier { what: What::Table(header.course, part), players });
    };
    let is_done = match race.racer(me) {
        Some(racer) => racer.rank.is_some() && !racer.goes_on,
        None if race.owner == me => race.is_over(),
        None => return Err(nothing_yet()),
    };
    if !is_done {
        let text = format!("You are not done with race {id} yet. 'resume' takes you back to it.");
        return Err(Code::Unfinished.because(text));
    }
    let referee = race.is_refereed_by(race.owner).then_some(race.owner);
    Ok(Earlier {
        what: What::Race(Terms { refereed: referee == Some(me), ..race.terms.clone() }),
        players: race.racers.iter().map(|racer| racer.id).chain(referee).collect(),
    })
}

/// Whether a rematch is still gathering. A referee joins no one else's, where they would have to race.
async fn can_join(client: &Client, id: GameId, what: &What) -> Result<bool, Refusal> {
    let hub = &client.hub;
    Ok(match what {
        What::Race(Terms { refereed, .. }) => {
            hub.races.read(id).await?.is_some_and(|race| {
                !race.has_started() && (!refereed || race.owner == client.me.id())
            })
        }
        What::Table(..) => match hub.records.playback(id).await {
            Ok(mut playback) => playback.next().await?.is_none(),
            Err(Refusal { code: Code::NotFound, .. }) => false,
            Err(refusal) => return Err(refusal),
        },
    })
}

/// A submission that has been withdrawn is played no more.
async fn check_still_offered(client: &Client, what: &What) -> Done {
    let (What::Table(course, _) | What::Race(Terms { course, .. })) = what;
    if Submission::split_name(&course.name).is_some() {
        let kind = if course.kind() == Kind::Zero { Kind::Zero } else { Kind::Quest };
        client.hub.catalog.pick(kind, &course.name).await?;
    }
    Ok(())
}
