//! Keeping a client in step with its race: from the gathering to a game, and on to the next round.

use std::sync::Arc;

use protocol::{Code, Phase};

use super::{AtRace, Client, Place, enter};
use crate::ids::GameId;
use crate::race::screens::Bulletin;
use crate::race::{self, LiveRace, Racer};

pub(crate) fn show_bulletin(client: &mut Client, bulletin: &Bulletin) {
    let race = &bulletin.race;
    let viewer = client.viewer();
    if race.check_access(&viewer).is_err() {
        return;
    }
    let at_race = match &client.place {
        Place::Race(at_race) if at_race.attendance.live.race().id == race.id => Some(at_race),
        _ => None,
    };
    let has_dropped_out = race.racer(viewer.player).is_some_and(Racer::has_dropped_out);
    if has_dropped_out && at_race.is_none() && !race.is_over() {
        return;
    }
    let is_seated = client.place.attendance().is_some_and(|it| it.live.race().id == race.id);
    let will_be_seated = at_race.map_or(is_seated, |at_race| at_race.taking_part);
    bulletin.draw(&mut client.out, &viewer, at_race.is_some());
    if bulletin.has_new_stage()
        && !will_be_seated
        && let Some(game) = race.unfinished_game_of(viewer.player)
    {
        race::screens::draw_call_to_game(&mut client.out, game);
    }
}

/// Tells a racer of the others along with their next screen, so that it never breaks into a line
/// that they are typing.
pub(crate) fn tell_of_others(client: &mut Client) {
    if let Place::Playing(seat) = &mut client.place
        && let Some(attendance) = &seat.race
        && !client.out.style.json
        // At a table the rivals are on the screen already, which has no line to spare.
        && !seat.cursor.current.scene.shared
    {
        race::screens::draw_progress_line(
            &mut client.out,
            &attendance.race(),
            seat.player,
            &mut seat.race_told,
        );
    }
}

/// After a racer's `game` has ended: to wait for the next round, or else to the lobby.
/// Returns whether it is to wait, since that round may have begun already.
pub(crate) fn after_game(client: &mut Client, live: &Arc<LiveRace>, game: GameId) -> bool {
    let race = live.race();
    let me = client.me.id();
    let has_another = |racer: &Racer| racer.goes_on || racer.game != Some(game);
    let waits = race.racer(me).is_some_and(has_another);
    if waits {
        client.go(Place::Race(AtRace { played: Some(game), ..AtRace::new(live.attend(me), true) }));
        if race.is_running()
            && race.racer(me).is_some_and(|it| it.game == Some(game) && it.rank.is_some())
        {
            race::screens::draw_wait_for_round(&mut client.out, &race);
        }
    } else if race.is_over() || race.racer(me).is_none_or(|racer| racer.rank.is_none()) {
        // The game was ended for them, so the race's own news is on its way.
        enter::lobby(client, "");
    } else {
        let id = race.id;
        enter::lobby(client, &format!("'standings' shows the race, and 'watch {id}' follows it."));
    }
    waits
}

/// Takes a racer who has watched another table to its end back to wait for the next round.
/// Returns whether it has.
pub(crate) fn after_watching(client: &mut Client) -> bool {
    let Some(scene) = client.place.watched().map(|game| &game.cursor.current.scene) else {
        return false;
    };
    if !scene.shared || scene.phase != Phase::Over {
        return false;
    }
    let Some(live) = scene.race.and_then(|race| client.app.races.get(race)) else { return false };
    let me = client.me.id();
    let race = live.race();
    let goes_on = race.racer(me).is_some_and(|it| it.goes_on || it.unfinished_game().is_some());
    if goes_on {
        client.go(Place::Race(AtRace::new(live.attend(me), true)));
    }
    goes_on
}

/// Sits a racer down at each start, and sends everyone to the lobby at the end.
/// Returns whether the client has come to a game, which may have news of its own.
pub(crate) async fn follow_race(client: &mut Client) -> bool {
    let Place::Race(at_race) = &mut client.place else { return false };
    let race = at_race.attendance.live.race();
    let me = client.me.id();
    if at_race.taking_part
        && let Some(game) = race.unfinished_game_of(me)
        && at_race.played != Some(game)
    {
        at_race.played = Some(game);
        // The round may have ended since this copy of the race was made. Its news is then on its way.
        if let Err(refusal) = enter::unfinished(client, game).await
            && refusal.code != Code::NotFound
        {
            client.out.refusal(&refusal);
        }
        return true;
    }
    // A game that has only just ended may still be unfinished in this copy of the race.
    let goes_on = race.racer(me).is_some_and(|racer| racer.goes_on);
    let waiting = at_race.taking_part && (goes_on || race.is_waiting_for_start(me));
    let has_changed = std::mem::replace(&mut at_race.waiting, waiting) != waiting;
    if race.is_over() || (at_race.taking_part && !race.includes(me)) {
        enter::lobby(client, "");
    } else if race.check_access(&client.viewer()).is_err() {
        enter::lobby(client, "This race is no longer open to you.");
    } else if has_changed {
        client.publish_activity();
        if race.is_refereed_by(me) && race.is_running() && race.round == 1 {
            race::screens::draw_referees_help(&mut client.out);
        }
    }
    false
}
