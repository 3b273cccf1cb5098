//! Races: opening one, entering it, and running it.

use std::sync::Arc;

use super::args::{Args, first_word};
use super::race_terms::read_terms;
use super::{invite, play};
use crate::client::{AtRace, Client, Done, Place, enter};
use crate::games::Kind;
use crate::hub::LiveRace;
use crate::model::{Course, Gathering, Mode, Occasion, Race, Stage, Terms};
use crate::refusal::{Code, Refusal};
use crate::view;

pub(super) async fn race(client: &mut Client, args: Args<'_>) -> Done {
    let (kind, rest) = first_word(args.text);
    let kind = kind.parse().ok().filter(Kind::is_solo).ok_or_else(|| args.misused())?;
    open(client, read_terms(client, kind, rest).await?).await?;
    invite::tell_lobby(client, &[]);
    Ok(())
}

pub(super) async fn open(client: &mut Client, terms: Terms) -> Done {
    play::issue_code(client).await?;
    let live = client.hub.races.create(client.me.id(), terms).await?;
    enter::race(client, &live, true);
    Ok(())
}

pub(super) async fn join(client: &mut Client, live: &Arc<LiveRace>) -> Done {
    let me = client.me.id();
    if let Some(game) = live.race().unfinished_game_of(me) {
        return enter::unfinished(client, game).await;
    }
    // Checked before a guest is given a code, which a refusal would leave them no use for.
    client.hub.races.check_entry(live, &client.me).await?;
    client.hub.talk.check_speaker_pace(&client.me)?;
    play::issue_code(client).await?;
    client.hub.races.enter(live, &client.me).await?;
    client.go(Place::Race(AtRace::new(live.attend(me), true)));
    if !live.race().is_running() {
        view::race::draw_entered(&mut client.out, &live.race());
    }
    Ok(())
}

/// The series whose next round this client could start, from wherever it has wandered to.
pub(super) fn series_to_start(client: &Client) -> Option<Arc<LiveRace>> {
    let me = client.me.id();
    let live = client.hub.listing.race_of(me, &client.me.access())?;
    let race = live.race();
    (race.stage == Stage::Between && race.owner == me).then_some(live)
}

pub(super) async fn start(client: &mut Client, live: &Arc<LiveRace>) -> Done {
    let me = client.me.id();
    client.hub.races.start(live, me).await?;
    if !matches!(&client.place, Place::Race(AtRace { waiting: true, .. })) {
        client.go(Place::Race(AtRace::new(live.attend(me), true)));
    }
    Ok(())
}

pub(super) async fn finish(client: &mut Client, _: Args<'_>) -> Done {
    let live = my_race(client).await?;
    client.hub.races.finish(&live, client.me.id()).await
}

pub(super) async fn admit(client: &mut Client, args: Args<'_>) -> Done {
    let (live, me) = (my_race(client).await?, client.me.id());
    let race = live.race();
    race.check_owner(me, "admit someone to this race")?;
    let player = client.hub.profiles.find(args.text).await?;
    if client.hub.rulings.admit(&live, me, &player).await? {
        let (hub, to) = (&client.hub, Gathering::race(race.id, &race.terms.course));
        if live.has_come_late(player.id) {
            hub.invitations.answer(&client.me, player.id, to);
        } else if hub.talk.let_speak(&client.me).is_ok() {
            hub.invitations.send(&client.me, [player.id], Occasion::Admitted, to);
        }
    }
    view::race::draw_admitted(&mut client.out, race.id, &player.name);
    Ok(())
}

pub(super) async fn remove(client: &mut Client, args: Args<'_>) -> Done {
    let live = my_race(client).await?;
    let racer = client.hub.rulings.remove(&live, client.me.id(), args.text).await?;
    view::race::draw_removed(&mut client.out, live.race().id, &racer.player);
    Ok(())
}

/// The race that this client is at, or whose game it is watching, or else its player's latest.
pub(super) async fn my_race(client: &Client) -> Result<Arc<LiveRace>, Refusal> {
    let none = || {
        Code::NotFound
            .because("You have not been in a race. 'games' lists any, and 'race' makes one.")
    };
    let watched =
        client.place.showing().and_then(|(entry, _)| client.hub.tables.get(entry.scene.game));
    let live = match (client.place.attendance(), watched.map(|table| table.header.mode)) {
        (Some(attendance), _) => Some(Arc::clone(&attendance.live)),
        (_, Some(Mode::Race { race, .. })) => client.hub.races.load(race).await?,
        _ => {
            let latest = client.hub.records.latest_race(client.me.id()).await?;
            client.hub.races.load(latest.ok_or_else(none)?).await?
        }
    };
    let live = live.ok_or_else(none)?;
    live.race().check_access(&client.me.access())?;
    Ok(live)
}

/// Refuses while a game's race is still running on its course, which is then neither played nor
/// solved on the side.
pub(super) async fn check_has_let_go(client: &Client, mode: Mode, course: &Course) -> Done {
    let Mode::Race { race: id, .. } = mode else { return Ok(()) };
    let is_on_it = |race: Arc<Race>| race.is_running() && race.terms.course.digest == course.digest;
    if client.hub.races.read(id).await?.is_some_and(is_on_it) {
        let ground = course.kind().ground();
        let text = format!(
            "That {ground} is race {id}'s alone until it is over. 'watch {id}' follows it."
        );
        return Err(Code::Hidden.because(text));
    }
    Ok(())
}
