//! Joining and starting whatever is gathering: a race, or a table.

use std::sync::Arc;

use games::Role;
use games::words::{capital, list};
use protocol::{Code, Occasion, Refusal};

use super::moves::act;
use crate::ids::GameId;
use crate::screens::text_of;
use crate::session::{Args, Client, CommandResult, Place, enter, first_word};
use crate::table::{Mode, Record, Request, Table};
use crate::{identity, race};

pub(crate) async fn join(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (target, role) = first_word(args.text);
    let role = role.to_lowercase();
    let choice = if !role.is_empty() {
        RoleChoice::Named(role.trim_start_matches("as ").into())
    } else if target.parse::<i64>().is_ok() {
        RoleChoice::Unsaid
    } else {
        RoleChoice::Any
    };
    let id = match target.parse() {
        Ok(id) => GameId(id),
        Err(_) => gathering_of(client, target).await?,
    };
    join_as(client, id, choice).await
}

/// What someone would be, in a game that has roles.
pub(super) enum RoleChoice {
    Named(String),
    /// The first role that no one has yet, or else the last.
    Any,
    /// They are asked.
    Unsaid,
}

/// What is private gets the same answer as nothing at all.
async fn gathering_of(client: &Client, name: &str) -> Result<GameId, Refusal> {
    let player = client.find_player(name).await?;
    client.app.watch.listing.gathering_of(player.id, &client.viewer()).ok_or_else(|| {
        Code::NotOpen
            .because(format!("{} is not gathering anything that you can join.", player.name))
            .advise(format!(
                "'invite {0}' starts a Fellowship, and 'games' lists what is open.",
                player.name
            ))
    })
}

pub(super) async fn join_as(client: &mut Client, id: GameId, choice: RoleChoice) -> CommandResult {
    let me = client.me.id();
    if client.read(move |db| identity::sql::unfinished(db, me)).await?.contains(&id) {
        return enter::unfinished(client, id).await;
    }
    if let Some(live) = client.app.races.load(client.payer(), id).await? {
        return race::commands::join(client, &live).await;
    }
    // The header alone rules out most games, without rebuilding them.
    let playback = client.playback(id).await?;
    if playback.record.is_finished || playback.record.header.mode != Mode::Shared {
        return Err(if playback.record.is_listed_for(me) { id.not_open() } else { id.not_found() });
    }
    let table = client.app.tables.load(client.payer(), id).await?.ok_or_else(|| id.not_found())?;
    join_table(client, &table, choice).await
}

pub(super) async fn join_table(
    client: &mut Client,
    table: &Arc<Table>,
    choice: RoleChoice,
) -> CommandResult {
    let viewer = client.viewer();
    let has_a_seat =
        table.read(|record| record.is_gathering() && record.seat_of(viewer.player).is_some());
    if !has_a_seat {
        table.read(|record| viewer.check_may_join(record))?;
        let role = table.read(|record| choose_role(record, &choice))?;
        identity::commands::issue_code(client).await?;
        client
            .app
            .tables
            .join(table, &client.me, role, |record| viewer.check_may_join(record))
            .await?;
    }
    enter::table(client, table, None).await
}

fn choose_role(record: &Record, choice: &RoleChoice) -> Result<Option<Role>, Refusal> {
    let roles = record.spec().open_roles();
    let is_free =
        |role: &&Role| (1..record.seats.len()).all(|seat| record.role_of(seat) != Some(**role));
    let role = match choice {
        _ if roles.is_empty() => return Ok(None),
        RoleChoice::Named(typed) => {
            let word = record.game.role_word(typed);
            roles.iter().find(|role| role.word == word)
        }
        RoleChoice::Any => roles.iter().find(is_free).or(roles.last()),
        RoleChoice::Unsaid => None,
    };
    let ask = || {
        let what = capital(text_of(record.kind()).gathering);
        let lines = roles
            .iter()
            .map(|role| format!("'join {} {}' ({})", record.header.id, role.word, role.traits));
        Code::Usage
            .because(format!(
                "{what} is joined as {}.",
                list(roles.iter().map(|role| role.spoken), "or")
            ))
            .advise_only(format!("Type {}.", list(lines, "or")))
    };
    role.copied().map(Some).ok_or_else(ask)
}

pub(crate) async fn start(client: &mut Client, args: Args<'_>) -> CommandResult {
    let at_race = match &client.place {
        Place::Playing(_) => None,
        Place::Race(at_race) if at_race.taking_part => Some(Arc::clone(&at_race.attendance.live)),
        _ => race::commands::race_to_start(client),
    };
    if let Some(live) = at_race {
        return match args.text {
            "" => race::commands::start(client, &live).await,
            _ => Err(Code::Usage
                .because("A race has its terms already, so 'start' takes nothing more.")
                .advise("Type 'start'.")),
        };
    }
    let gathering = client.place.gathering();
    act(client, Request::Start(args.text)).await?;
    if let (Some(gathering), Some(seat)) = (gathering, client.place.seat()) {
        let table = &seat.cursor.table;
        for away in table.latest().scene.seats.iter().filter(|seat| !seat.present) {
            let invitations = &client.app.talk.invitations;
            invitations.answer(&client.me, away.player, Occasion::Started, gathering.clone());
        }
    }
    Ok(())
}

/// Unlike `leave`, it gives nothing up, just as a dropped line does not.
pub(crate) fn away(client: &mut Client, _: Args) -> CommandResult {
    let because = client.place.gathering().map_or_else(String::new, |it| {
        format!("You keep your place, and 'resume {}' brings you back.", it.game)
    });
    enter::lobby(client, &because);
    Ok(())
}
