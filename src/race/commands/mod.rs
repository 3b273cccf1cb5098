//! The commands that open a race, enter it, run it and leave it.

pub(crate) mod standings;
mod terms;

use std::sync::Arc;

use games::Course;
use protocol::{Code, Occasion, Refusal, Stage};

use super::{LiveRace, Race, Terms, screens, sql};
use crate::identity;
use crate::screens::gathering;
use crate::session::{Args, AtRace, Client, CommandResult, Place, draw_lesson, enter, first_word};
use crate::table::{Mode, Pace};

pub(crate) async fn race(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (kind, rest) = first_word(args.text);
    let kind = kind.parse().map_err(|_| args.misused())?;
    open(client, terms::read_terms(client, kind, rest).await?).await?;
    client.tell_lobby(&[]);
    Ok(())
}

pub(crate) async fn open(client: &mut Client, terms: Terms) -> CommandResult {
    identity::commands::issue_code(client).await?;
    let lesson =
        if terms.refereed { &[] } else { enter::lesson_for(client, terms.course.kind()).await? };
    let live = client.app.races.create(&client.me, client.pace() == Pace::Bot, terms).await?;
    draw_lesson(&mut client.out, lesson);
    enter::race(client, &live, true);
    Ok(())
}

pub(crate) async fn join(client: &mut Client, live: &Arc<LiveRace>) -> CommandResult {
    let me = client.me.id();
    if let Some(game) = live.race().unfinished_game_of(me) {
        return enter::unfinished(client, game).await;
    }
    if !live.race().includes(me) {
        let player = client.me.player();
        client.app.classes.check_may_race(client.payer(), &player, live.race().id).await?;
    }
    if client.app.races.ask_owner_if_late(live, &client.me) {
        screens::draw_late(&mut client.out, &live.race());
    }
    // Checked before a guest is given a code, which a refusal would leave them no use for.
    client.app.races.check_entry(live, &client.me).await?;
    client.app.talk.check_rate_limit(&client.me)?;
    identity::commands::issue_code(client).await?;
    // `admit` puts a removed racer's result back at once, so they have nothing left to play.
    let has_result_back = live.race().includes(me);
    let lesson = enter::lesson_for(client, live.race().terms.course.kind()).await?;
    client.app.races.join(live, &client.me, client.pace() == Pace::Bot).await?;
    if has_result_back {
        enter::race(client, live, false);
        return Ok(());
    }
    client.go(Place::Race(AtRace::new(live.attend(me), true)));
    if live.race().unfinished_game_of(me).is_none() {
        draw_lesson(&mut client.out, lesson);
        screens::draw_entered(&mut client.out, &live.race());
    }
    Ok(())
}

/// For someone who is waiting at a race. Before the start a racer gives up their place.
pub(crate) async fn leave(client: &mut Client, live: &Arc<LiveRace>) -> CommandResult {
    let race = live.race();
    let id = race.id;
    let because = if race.has_started() {
        format!("You are still in the series, and 'resume {id}' brings you back.")
    } else if race.is_refereed_by(client.me.id()) {
        format!(
            "Race {id} is still yours. 'resume {id}' brings you back to start it or call it off."
        )
    } else {
        client.app.races.leave(live, &client.me).await?;
        client.app.talk.charge_a_line(&client.me);
        String::new()
    };
    enter::lobby(client, &because);
    Ok(())
}

/// For someone who is at a race, and at no game of it.
pub(crate) async fn resign(client: &mut Client, live: &Arc<LiveRace>) -> CommandResult {
    let race = live.race();
    if race.has_started() {
        client.app.races.drop_out(live, &client.me).await?;
        enter::lobby(client, "You have dropped out of the series, and keep your points.");
        Ok(())
    } else if race.is_refereed_by(client.me.id()) {
        client.app.races.finish(live, &client.me).await
    } else {
        leave(client, live).await
    }
}

/// The race that this client could start from wherever it has wandered to, as its owner.
pub(crate) fn race_to_start(client: &Client) -> Option<Arc<LiveRace>> {
    let me = client.me.id();
    let live = client.app.watch.listing.race_of(me, &client.viewer())?;
    let race = live.race();
    let can_start = match race.stage {
        Stage::Gathering => race.is_refereed_by(me),
        Stage::Between => race.owner == me,
        Stage::Running | Stage::Over => false,
    };
    if can_start { Some(live) } else { None }
}

pub(crate) async fn start(client: &mut Client, live: &Arc<LiveRace>) -> CommandResult {
    client.app.races.start(live, &client.me).await?;
    if !matches!(&client.place, Place::Race(AtRace { waiting: true, .. })) {
        client.go(Place::Race(AtRace::new(live.attend(client.me.id()), true)));
    }
    Ok(())
}

pub(crate) async fn finish(client: &mut Client, _: Args<'_>) -> CommandResult {
    let live = my_race(client).await?;
    client.app.races.finish(&live, &client.me).await
}

pub(crate) async fn admit(client: &mut Client, args: Args<'_>) -> CommandResult {
    let live = race_to_admit_to(client, args.text).await?;
    let Client { app, me, .. } = &*client;
    let race = live.race();
    race.check_owner(me.id(), "admit someone to this race")?;
    let player = client.find_player(args.text).await?;
    app.classes.check_may_race(client.payer(), &player, race.id).await?;
    if app.races.admit(&live, me, &player).await? && !race.is_over() {
        let to = gathering::race(race.id, &race.terms.course);
        if live.has_come_late(player.id) {
            app.talk.invitations.answer(me, player.id, Occasion::Admitted, to);
        } else if app.talk.check_and_charge_a_line(me).is_ok() {
            app.talk.invitations.send(me, [player.id], Occasion::Admitted, to);
        }
    }
    screens::draw_admitted(&mut client.out, &live.race(), &player);
    Ok(())
}

/// An owner may have opened another race by the time that they answer a latecomer.
async fn race_to_admit_to(client: &Client, typed: &str) -> Result<Arc<LiveRace>, Refusal> {
    let Client { app, me, .. } = client;
    let here = my_race(client).await?;
    let Some(latecomer) = app.identities.online.find(typed) else { return Ok(here) };
    let was_asked = |live: &Arc<LiveRace>| {
        let race = live.race();
        race.owner == me.id() && !race.is_over() && live.has_come_late(latecomer.id())
    };
    if was_asked(&here) {
        return Ok(here);
    }
    let is_outside = |live: &Arc<LiveRace>| !live.race().includes(latecomer.id());
    Ok(app.races.iter().find(|live| was_asked(live) && is_outside(live)).unwrap_or(here))
}

pub(crate) async fn remove(client: &mut Client, args: Args<'_>) -> CommandResult {
    let live = my_race(client).await?;
    let racer = client.app.races.remove(&live, &client.me, args.text).await?;
    screens::draw_removed(&mut client.out, &live.race(), &racer.player);
    Ok(())
}

/// The race that this client is at, or whose game it is watching, or else its player's latest.
async fn my_race(client: &Client) -> Result<Arc<LiveRace>, Refusal> {
    let none = || {
        Code::NotFound
            .because("You have no part in any race.")
            .advise("'games' lists any, and 'race' makes one.")
    };
    let watched = match &client.place {
        Place::Replaying(_) => None,
        place => place.showing().and_then(|(entry, _)| entry.scene.race),
    };
    let me = client.me.id();
    let live = match (client.place.attendance(), watched) {
        (Some(attendance), _) => Some(Arc::clone(&attendance.live)),
        (None, Some(race)) => client.app.races.load(client.payer(), race).await?,
        (None, None) => {
            let latest = client.read(move |db| sql::latest(db, me)).await?;
            client.app.races.load(client.payer(), latest.ok_or_else(none)?).await?
        }
    };
    let live = live.ok_or_else(none)?;
    live.race().check_access(&client.viewer())?;
    Ok(live)
}

/// Refuses while a game's race is still running on its course, which is then neither played nor
/// solved on the side.
pub(crate) async fn check_course_is_not_being_raced(
    client: &Client,
    mode: Mode,
    course: &Course,
) -> CommandResult {
    let Mode::Race { race: id, .. } = mode else { return Ok(()) };
    let is_on_it = |race: Arc<Race>| race.is_running() && race.terms.course.digest == course.digest;
    if client.app.races.read(client.payer(), id).await?.is_some_and(is_on_it) {
        let course_noun = course.spec().course_noun;
        return Err(Code::Hidden
            .because(format!("That {course_noun} is race {id}'s alone until it is over."))
            .advise(format!("'watch {id}' follows it.")));
    }
    Ok(())
}
