//! `questline admin export`: a game as JSON lines.

use anyhow::anyhow;
use futures::executor::block_on;
use games::Layout;
use protocol::Kind;
use serde::Serialize;

use crate::cli::print;
use crate::cost::Payer;
use crate::db::{Db, Reader};
use crate::ids::GameId;
use crate::names::to_strings;
use crate::screens::Output;
use crate::table::{Playback, Record, Replay};
use crate::{history, identity};

/// All that a game was made from. Only an export has it, so it is no part of the protocol.
#[derive(Serialize)]
#[serde(tag = "type", rename = "game")]
struct Heading<'a> {
    game: i64,
    kind: Kind,
    name: &'a str,
    players: Vec<String>,
    accounts: Vec<bool>,
    /// Text, since many JSON readers would round a number of 64 bits.
    seed: Option<String>,
    ranked: bool,
    layout: &'a Layout,
}

impl<'a> Heading<'a> {
    fn of(record: &'a Record) -> Self {
        let Record { header, seats, .. } = record;
        // A host may be playing against the others, and the seed gives away what is unseen.
        let is_seed_secret = !record.is_finished && !record.spec().is_scored();
        Self {
            game: header.id.0,
            kind: record.kind(),
            name: &header.course.name,
            players: to_strings(seats.iter().map(|seat| &seat.name)),
            accounts: seats.iter().map(|seat| seat.name_owner.is_account()).collect(),
            seed: if is_seed_secret { None } else { Some(header.seed.0.to_string()) },
            ranked: header.ranked,
            layout: &header.course.layout,
        }
    }
}

pub(super) fn run(db: Db, typed: &str) -> anyhow::Result<()> {
    let id = game_called(&db, typed)?;
    block_on(print_game(db, id))
}

fn game_called(db: &Db, typed: &str) -> anyhow::Result<GameId> {
    if let Ok(id) = typed.parse() {
        return Ok(GameId(id));
    }
    let latest =
        identity::sql::by_name(db, typed)?.map(|player| history::sql::latest(db, player.id));
    latest.transpose()?.flatten().ok_or_else(|| {
        anyhow!("no player called '{typed}' has a game. Give a player's name or a game's id")
    })
}

/// A header with all that the game was made from, then what a bot gets from `replay`.
async fn print_game(db: Db, id: GameId) -> anyhow::Result<()> {
    let playback = Playback::open(&Reader::spawn(db)?, &Payer::SERVER, id).await?;
    let playback = playback.ok_or_else(|| anyhow!("there is no game {id}"))?;
    let mut out = Output::for_bots();
    print(&(serde_json::to_string(&Heading::of(&playback.record))? + "\n"))?;
    let mut replay = Replay::new(playback);
    loop {
        let has_more = replay.write_events(&mut out).await?;
        print(&out.take().text.replace("\r\n", "\n"))?;
        if !has_more {
            return Ok(());
        }
    }
}
