//! Taking a client to a game, to a race, or back to the lobby.

use std::sync::Arc;

use protocol::{Kind, Refusal};

use super::{AtRace, Client, CommandResult, Place, Seated, Watching, screens, updates};
use crate::ids::GameId;
use crate::race::{self, Attendance, LiveRace};
use crate::screens::text_of;
use crate::table::{Cursor, Record, Table};
use crate::{class, history, scores};

/// Sits down to one of this player's games.
/// `source` says where a local game's course came from, and stands in for the game's id.
pub(crate) async fn table(
    client: &mut Client,
    table: &Arc<Table>,
    source: Option<String>,
) -> CommandResult {
    let player = client.me.id();
    let header = &table.read(|record| record.header.clone());
    let race = match header.mode.race() {
        Some(race) => client.app.races.load(client.payer(), race).await?,
        None => None,
    };
    let race = race.map(|live| live.attend(player));
    // A table of computers starts at once, and has its lesson under the first round.
    let will_gather = table.read(Record::is_gathering) && header.course.computers_level().is_none();
    let lesson = if will_gather { lesson_for(client, header.course.kind()).await? } else { &[] };
    let cursor = Cursor::sit(table, player, client.pace(), client.payer().author())?;
    let seen = cursor.current.scene.seq;
    client.go(Place::Playing(Seated {
        cursor,
        player,
        seen,
        watchers_told: 0,
        race,
        race_told: String::new(),
    }));
    client.app.watch.followers.offer(table);
    screens::lobby::draw_title(&mut client.out, header, source);
    screens::lobby::draw_lesson(&mut client.out, lesson);
    client.show_scene();
    remind_of_latecomers(client);
    client.app.tables.open(client.payer(), table).await
}

/// A game's rules in brief, for a player who is about to start it for the first time.
pub(crate) async fn lesson_for(
    client: &Client,
    kind: Kind,
) -> Result<&'static [&'static str], Refusal> {
    let lesson = text_of(kind).lesson;
    if lesson.is_empty() {
        return Ok(&[]);
    }
    let me = client.me.id();
    let has_played = client.read(move |db| history::sql::has_played(db, me, kind)).await?;
    Ok(if has_played { &[] } else { lesson })
}

/// For a table that starts at once, whose first round would push a lesson off a screen of 24 rows.
pub(crate) async fn teach_under_scene(client: &mut Client, lesson: &[&str]) {
    updates::catch_up(client).await;
    screens::lobby::draw_lesson(&mut client.out, lesson);
}

/// Watches one game, until it ends.
pub(crate) fn watch(client: &mut Client, table: &Arc<Table>) -> CommandResult {
    let cursor = client.app.watch.followers.watch(table, &client.viewer())?;
    client.go(Place::Watching(Watching::one_game(&client.app, &client.me, cursor)));
    updates::introduce_game(client);
    Ok(())
}

/// Goes back to one of this player's games or races.
pub(crate) async fn unfinished(client: &mut Client, id: GameId) -> CommandResult {
    if let Some(loaded) = client.app.tables.load(client.payer(), id).await? {
        return table(client, &loaded, None).await;
    }
    let live = client.app.races.load(client.payer(), id).await?.ok_or_else(|| id.not_found())?;
    race(client, &live, true);
    Ok(())
}

/// `taking_part`: as a racer or the referee, and not just to watch.
pub(crate) fn race(client: &mut Client, live: &Arc<LiveRace>, taking_part: bool) {
    let me = client.me.id();
    let attendance = live.attend(me);
    let race = attendance.race();
    // Someone who only watched their own race would miss its next start.
    let taking_part = taking_part || race.is_waiting_for_start(me) || race.is_refereed_by(me);
    client.go(Place::Race(AtRace::new(attendance, taking_part)));
    client.out.gap();
    race::screens::draw_standings(&mut client.out, &race, me, None);
    remind_of_latecomers(client);
}

/// An owner who was cut off may have missed them.
fn remind_of_latecomers(client: &mut Client) {
    let Some(Attendance { live, player }) = client.place.attendance() else { return };
    for latecomer in live.latecomers_for(*player, &client.app.identities.online) {
        race::screens::draw_latecomer(&mut client.out, live.race().id, &latecomer);
    }
}

/// After a sign-in at a gathering, takes up the same place as the player that the client now is.
pub(crate) async fn as_new_player(client: &mut Client) -> CommandResult {
    let me = client.me.id();
    let Some(before) = client.place.player().filter(|&player| player != me) else { return Ok(()) };
    match &client.place {
        Place::Race(at_race) if at_race.attendance.live.race().includes(me) => {
            let live = Arc::clone(&at_race.attendance.live);
            race(client, &live, true);
        }
        Place::Playing(seat) if seat.cursor.table.read(|record| record.is_played_by(me)) => {
            let sat_at = Arc::clone(&seat.cursor.table);
            // If the account had a seat here too, one is enough.
            if sat_at.read(Record::is_gathering) {
                client.app.tables.resign_for(client.payer(), sat_at.id, before).await?;
            }
            table(client, &sat_at, None).await?;
        }
        _ => lobby(client, ""),
    }
    Ok(())
}

pub(crate) fn lobby(client: &mut Client, because: &str) {
    let was_playing = client.place.seat().is_some();
    client.go(Place::Lobby);
    if !client.is_local {
        screens::lobby::draw_return(&mut client.out, because, was_playing);
    }
}

/// From a scored game that has just ended to the lobby, with how it went and what to play next.
pub(super) async fn lobby_with_result(client: &mut Client) {
    let (Some(seat), false) = (client.place.seat(), client.is_local) else {
        return lobby(client, "");
    };
    let header = seat.cursor.table.read(|record| record.header.clone());
    let player = seat.player;
    let assignment = header.mode.assignment();
    match client.app.scores.ladder.ending(client.payer(), player, header).await {
        Ok(result) => {
            client.go(Place::Lobby);
            let page = client.page_url.as_deref();
            scores::screens::draw_ending(&mut client.out, &result, page);
        }
        // The game is stored all the same, so this is no refusal of its last move.
        Err(_) => lobby(client, ""),
    }
    if let Some(assignment) = assignment
        && let Ok(homework) = client.app.classes.progress(client.payer(), player, assignment).await
    {
        class::screens::draw_progress(&mut client.out, homework);
    }
}

/// The same, from a game against others.
pub(super) async fn lobby_with_rating(client: &mut Client, game: GameId, kind: Kind) {
    let me = client.me.id();
    let mut because = String::new();
    let read = move |db: &_| {
        Ok((scores::sql::ratings::result(db, game, me)?, scores::sql::tally::up_to(db, game, me)?))
    };
    match client.read(read).await {
        Ok((rating, tally)) => {
            scores::screens::draw_rating(&mut client.out, game, rating);
            scores::screens::draw_tally(&mut client.out, game, tally);
        }
        // The game is stored all the same, so this is no refusal of its last move.
        Err(_) => because += "Your rating cannot be read just now. ",
    }
    because += &format!(
        "'rematch' gathers the same table again, 'replay' shows that game, and '{kind}' finds another."
    );
    lobby(client, &because);
}
