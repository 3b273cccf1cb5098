//! Playing with others: shared Fellowships and races.

use std::sync::Arc;

use super::args::{Args, first_word, strip_last_word};
use super::{game, invite, play, rivals};
use crate::client::{AtRace, Client, Done, Place, enter};
use crate::games::Kind;
use crate::games::quest::{Folk, read_companions};
use crate::hub::LiveRace;
use crate::model::{GameId, Mode, Record, Terms};
use crate::refusal::{Code, Refusal};
use crate::table::{Act, Table};
use crate::view;

pub(super) async fn race(client: &mut Client, args: Args<'_>) -> Done {
    let (kind, mut name) = first_word(args.text);
    let kind = kind.parse().ok().filter(Kind::is_solo).ok_or_else(|| args.misused())?;
    let (mut open, mut refereed) = (false, false);
    loop {
        if let Some(rest) = strip_last_word(name, "open") {
            (name, open) = (rest, true);
        } else if let Some(rest) = strip_last_word(name, "referee") {
            (name, refereed) = (rest, true);
        } else {
            break;
        }
    }
    let course = client.hub.catalog.pick(kind, name).await?;
    play::issue_code(client).await?;
    let live = client.hub.races.create(client.me.id(), Terms { course, open, refereed }).await?;
    enter::race(client, &live, true);
    invite::tell_lobby(client, &[]);
    Ok(())
}

pub(super) async fn join(client: &mut Client, args: Args<'_>) -> Done {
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
    let player = client.hub.profiles.find(name).await?;
    client.hub.listing.gathering_of(player.id, &client.me.access()).ok_or_else(|| {
        Code::NotOpen.because(format!(
            "{0} is not gathering anything that you can join. 'invite {0}' starts a Fellowship, and 'games' lists what is open.",
            player.name
        ))
    })
}

pub(super) async fn join_as(client: &mut Client, id: GameId, part: Part) -> Done {
    let me = client.me.id();
    if client.hub.records.unfinished(me).await?.contains(&id) {
        return enter::unfinished(client, id).await;
    }
    if let Some(live) = client.hub.races.load(id).await? {
        return join_race(client, &live).await;
    }
    // The header alone rules out most games, without rebuilding them.
    let playback = client.hub.records.playback(id).await?;
    if playback.is_finished || playback.record.header.mode != Mode::Shared {
        return Err(if playback.record.is_listed_for(me) { id.not_open() } else { id.not_found() });
    }
    let table = client.hub.tables.load(id).await?.ok_or_else(|| id.not_found())?;
    if table.read(Record::is_rivals) {
        rivals::join(client, &table).await
    } else {
        join_fellowship(client, &table, part).await
    }
}

async fn join_race(client: &mut Client, live: &Arc<LiveRace>) -> Done {
    let (race, me) = (live.race(), client.me.id());
    if let Some(game) = race.racer(me).filter(|me| me.rank.is_none()).and_then(|me| me.game) {
        return enter::unfinished(client, game).await;
    }
    if race.started {
        race.check_access(&client.me.access())?;
    }
    client.hub.talk.check_speaker_pace(&client.me)?;
    play::issue_code(client).await?;
    client.hub.races.enter(live, &client.me.player(), &client.me.access()).await?;
    client.go(Place::Race(AtRace { attendance: live.attend(me), waiting: true }));
    view::race::draw_entered(&mut client.out, &race);
    Ok(())
}

async fn join_fellowship(client: &mut Client, table: &Arc<Table>, part: Part) -> Done {
    let access = client.me.access();
    table.read(|record| record.free_seat(&access))?;
    let has_an_elf = |record: &Record| record.seats.iter().skip(1).any(|it| it.folk == Folk::Elf);
    let folk = match part {
        Part::As(folk) => folk,
        Part::Any if table.read(has_an_elf) => Folk::Dwarf,
        Part::Any => Folk::Elf,
        Part::Unsaid => {
            let id = table.header.id;
            return Err(Code::Usage.because(format!(
                "Type 'join {id} elf' (power 5, and a special weapon) or 'join {id} dwarf' (power 7)."
            )));
        }
    };
    play::issue_code(client).await?;
    client.hub.tables.join(table, &client.me.player(), folk, &access).await?;
    enter::table(client, table, None).await
}

pub(super) async fn start(client: &mut Client, args: Args<'_>) -> Done {
    match (&client.place, args.text) {
        (Place::Race(at_race), "") => {
            client.hub.races.start(&at_race.attendance.live, client.me.id()).await
        }
        (Place::Race(_), _) => {
            Err(Code::Usage.because("In a race, each picks their own party. Type 'start'."))
        }
        (place, _) if place.kind_in_view() == Some(Kind::Rivals) => {
            rivals::start(client, args).await
        }
        (_, "") => game::act(client, Act::Start(Vec::new())).await,
        (_, party) => game::act(client, Act::Start(read_companions(&party.to_lowercase())?)).await,
    }
}

pub(super) async fn standings(client: &mut Client, _: Args<'_>) -> Done {
    let id = my_race(client).await?.race().id;
    let race = client.hub.races.read(id).await?.ok_or_else(|| id.not_found())?;
    let race = if race.includes(client.me.id()) { race } else { race.in_public() };
    view::race::draw_standings(&mut client.out, &race);
    Ok(())
}

pub(super) async fn finish(client: &mut Client, _: Args<'_>) -> Done {
    let live = my_race(client).await?;
    client.hub.races.finish(&live, client.me.id()).await
}

/// The race that this client is at, or whose game it is watching, or else its player's latest.
async fn my_race(client: &Client) -> Result<Arc<LiveRace>, Refusal> {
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
