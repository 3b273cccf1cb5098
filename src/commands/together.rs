//! Joining and starting whatever is gathering: a race, a Fellowship or a table of Rivals.

use std::sync::Arc;

use protocol::{Code, Refusal};

use super::args::first_word;
use super::{Args, game, rivals};
use crate::client::{Client, CommandResult, Place, enter};
use crate::games::Kind;
use crate::games::quest::{Folk, read_companions};
use crate::identity;
use crate::model::{GameId, Mode, Record};
use crate::race::commands as race;
use crate::store::games;
use crate::table::{Act, Table};

pub(super) async fn join(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (target, folk) = first_word(args.text);
    let folk = folk.to_lowercase();
    let folk = match read_companions(folk.trim_start_matches("as ")).as_deref() {
        Ok(&[folk]) => Part::As(folk),
        _ if folk.is_empty() && target.parse::<i64>().is_err() => Part::Any,
        _ => Part::Unsaid,
    };
    let id = match target.parse() {
        Ok(id) => GameId(id),
        Err(_) => gathering_of(client, target).await?,
    };
    join_as(client, id, folk).await
}

/// What someone would be in a Fellowship.
#[derive(Clone, Copy)]
pub(super) enum Part {
    As(Folk),
    /// The elf if there is none yet, and otherwise a dwarf.
    Any,
    /// They are asked.
    Unsaid,
}

/// What is private gets the same answer as nothing at all.
async fn gathering_of(client: &Client, name: &str) -> Result<GameId, Refusal> {
    let player = client.find_player(name).await?;
    client.hub.listing.gathering_of(player.id, &client.viewer()).ok_or_else(|| {
        Code::NotOpen
            .because(format!("{} is not gathering anything that you can join.", player.name))
            .advise(format!(
                "'invite {0}' starts a Fellowship, and 'games' lists what is open.",
                player.name
            ))
    })
}

pub(super) async fn join_as(client: &mut Client, id: GameId, part: Part) -> CommandResult {
    let me = client.me.id();
    if client.read(move |db| games::unfinished(db, me)).await?.contains(&id) {
        return enter::unfinished(client, id).await;
    }
    if let Some(live) = client.hub.races.load(client.payer(), id).await? {
        return race::join(client, &live).await;
    }
    // The header alone rules out most games, without rebuilding them.
    let playback = client.playback(id).await?;
    if playback.record.is_finished || playback.record.header.mode != Mode::Shared {
        return Err(if playback.record.is_listed_for(me) { id.not_open() } else { id.not_found() });
    }
    let table = client.hub.tables.load(client.payer(), id).await?.ok_or_else(|| id.not_found())?;
    if table.read(Record::is_rivals) {
        rivals::join(client, &table).await
    } else {
        join_fellowship(client, &table, part).await
    }
}

async fn join_fellowship(client: &mut Client, table: &Arc<Table>, part: Part) -> CommandResult {
    let viewer = client.viewer();
    table.read(|record| viewer.free_seat(record))?;
    let has_an_elf = |record: &Record| record.seats.iter().skip(1).any(|it| it.folk == Folk::Elf);
    let folk = match part {
        Part::As(folk) => folk,
        Part::Any if table.read(has_an_elf) => Folk::Dwarf,
        Part::Any => Folk::Elf,
        Part::Unsaid => {
            let id = table.id;
            return Err(Code::Usage.because("A Fellowship is joined as an elf or a dwarf.").advise_only(format!("Type 'join {id} elf' (power 5, and a special weapon) or 'join {id} dwarf' (power 7)."
            )));
        }
    };
    identity::commands::issue_code(client).await?;
    client.hub.tables.join(table, &client.me, folk, &viewer).await?;
    enter::table(client, table, None).await
}

pub(super) async fn start(client: &mut Client, args: Args<'_>) -> CommandResult {
    let at_race = match &client.place {
        Place::Playing(_) => None,
        Place::Race(at_race) if at_race.taking_part => Some(Arc::clone(&at_race.attendance.live)),
        _ => race::race_to_start(client),
    };
    if let Some(live) = at_race {
        return match args.text {
            "" => race::start(client, &live).await,
            _ => Err(Code::Usage
                .because("In a race, each picks their own party.")
                .advise("Type 'start'.")),
        };
    }
    match (&client.place, args.text) {
        (place, _) if place.kind_in_view() == Some(Kind::Rivals) => {
            rivals::start(client, args).await
        }
        (_, "") => game::act(client, Act::Start(Vec::new())).await,
        (_, party) => game::act(client, Act::Start(read_companions(&party.to_lowercase())?)).await,
    }
}
