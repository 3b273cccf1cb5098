//! A private server with one series on it, whose racers are programs.
//!
//! A forfeit ends the series, and the next game gets a new one, so nothing has to be repaired.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use futures::future::select_all;
use games::Lineup;
use games::rivals::Outcome;
use net::Ports;
use protocol::WayIn;
use tokio::time::{Instant, sleep_until, timeout};

use super::Contest;
use super::fixture::Fixture;
use super::program::{Fault, Forfeit, Program};
use crate::app::App;
use crate::catalog::Courses;
use crate::config::{Config, Limits};
use crate::db::Store;
use crate::identity;
use crate::ids::PlayerId;
use crate::race::{DrawnTable, LiveRace, NextRound, Terms};
use crate::server::Server;
use crate::session::Client;
use crate::table::{Record, SummaryFile, Table, Transcript};
use crate::util::clock::Clock;

/// Longer than a move may take, since a program may have to be compiled first.
pub(super) const TIME_TO_JOIN: Duration = Duration::from_secs(10);
pub(super) const TIME_TO_MOVE: Duration = Duration::from_secs(5);
/// A program that has seen its series end may still have a file to write.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);
/// Far more than any new labyrinth or board takes. It ends a game of legal moves that lead nowhere.
pub(super) const MAX_MOVES: u32 = 2_000;

pub(super) struct Played {
    /// `None` if the game never began.
    pub transcript: Option<Transcript>,
    /// The bot that forfeited the game, and why.
    pub forfeit: Option<(usize, Forfeit)>,
}

pub(super) struct Series {
    racers: Vec<Racer>,
    race: Arc<LiveRace>,
    referee: Client,
    server: Server,
}

struct Racer {
    bot: usize,
    program: Program,
    /// `None` until it has joined.
    player: Option<PlayerId>,
}

impl Series {
    /// It has no racers yet.
    pub(super) async fn open(
        contest: &Contest,
        first: &Fixture,
        rounds: u32,
    ) -> anyhow::Result<Self> {
        let config = Config {
            house: false,
            has_only_bots: true,
            limits: Limits::unlimited(),
            ..Config::default()
        };
        let store = Store::in_memory(Clock::SYSTEM)?;
        let app = App::new(&config, store, Courses::load(None).0, SummaryFile::Nowhere).await?;
        let mut referee = Client::new(&app, Ipv4Addr::LOCALHOST.into(), WayIn::Telnet);
        // This stores the referee, as a race's owner must be.
        identity::commands::issue_code(&mut referee).await?;
        let has_tables = first.lineup.is_some();
        let terms = Terms {
            course: Arc::clone(&first.course),
            level: if has_tables { None } else { Some(contest.level) },
            open: has_tables,
            refereed: true,
            time_limit: None,
            rounds,
        };
        let race = app.races.create(&referee.me, false, terms).await?;
        Ok(Self { racers: Vec::new(), race, referee, server: Server::new(&app, Ports::default()) })
    }

    pub(super) fn is_over(&self) -> bool {
        self.race.race().is_over()
    }

    /// Plays its next round. `None` if a program has exited cleanly between two games: that is no
    /// fault, and the round must be played in a new series. A forfeit ends the series too.
    pub(super) async fn play(
        &mut self,
        contest: &Contest,
        fixture: &Fixture,
    ) -> anyhow::Result<Option<Played>> {
        let programs = contest.programs_in(fixture);
        let is_first_round = self.racers.is_empty();
        if is_first_round {
            for &bot in &programs {
                if let Some(fault) = self.enter(contest, bot).await? {
                    let forfeit = self.forfeit(self.racers.len() - 1, fault).await;
                    return Ok(Some(Played { transcript: None, forfeit: Some(forfeit) }));
                }
            }
        }
        // From here on, a racer's index is their seat.
        self.racers.sort_by_key(|racer| programs.iter().position(|&bot| bot == racer.bot));
        let table = match self.start(fixture).await {
            Ok(table) => table,
            Err(error) => {
                let forfeit = self.forfeit(self.leaver().ok_or(error)?, Fault::Left).await;
                return Ok(Some(Played { transcript: None, forfeit: Some(forfeit) }));
            }
        };
        let at_start = table.read(|record| record.moves);
        let fault = self.follow(&table).await;
        let is_between_games = !is_first_round && table.read(|record| record.moves) == at_start;
        let forfeit = match fault {
            Some((_, Fault::Ended(status))) if status.success() && is_between_games => {
                return Ok(None);
            }
            Some((seat, fault)) => Some(self.forfeit(seat, fault).await),
            None => None,
        };
        let mut transcript = Transcript::read(self.referee.playback(table.id).await?).await?;
        transcript.abandon()?;
        // The race may not have heard yet that this game is over.
        self.referee.app.races.refresh(self.referee.payer(), &self.race, None).await?;
        Ok(Some(Played { transcript: Some(transcript), forfeit }))
    }

    /// Starts a bot's program, and waits for it to join. One at a time, so that each is known
    /// whatever name it takes.
    async fn enter(&mut self, contest: &Contest, bot: usize) -> anyhow::Result<Option<Fault>> {
        let typed = &contest.bots[bot].typed;
        let mut program = Program::start(&self.server, &contest.bots[bot], self.race.race().id)
            .with_context(|| format!("cannot run '{typed}'"))?;
        let deadline = Instant::now() + TIME_TO_JOIN;
        let mut player = None;
        let mut fault = None;
        while player.is_none() && fault.is_none() {
            fault = tokio::select! {
                fault = program.next_reply() => fault,
                () = sleep_until(deadline) => Some(Fault::NeverJoined),
            };
            let is_new = |&id: &PlayerId| self.racers.iter().all(|racer| racer.player != Some(id));
            player = self.race.race().racers.iter().map(|racer| racer.id).find(is_new);
        }
        if let Some(Fault::Ended(status)) = fault
            && system::found_no_program(status)
        {
            let said = program.stop().await.join(" ");
            bail!(
                "cannot run '{typed}': {said}\nA bot is easy, normal, hard, or a command line in quotes, such as \"python3 starter.py\""
            );
        }
        self.racers.push(Racer { bot, program, player });
        Ok(fault)
    }

    async fn start(&self, fixture: &Fixture) -> anyhow::Result<Arc<Table>> {
        let Client { app, me, .. } = &self.referee;
        let Fixture { course, seed, lineup, .. } = fixture;
        let entered = self.race.race().racers.len();
        ensure!(entered <= self.racers.len(), "a bot has joined on more than one connection");
        let mut tables = Vec::new();
        if let Some(lineup @ Lineup(sides)) = lineup {
            tables.push(DrawnTable {
                id: app.tables.ids.next(),
                players: self.racers.iter().filter_map(|racer| racer.player).collect(),
                parties: sides.len(),
                start: Transcript::deal(course, *seed, lineup)?,
            });
        }
        let next = NextRound { course: Arc::clone(course), seed: *seed, tables };
        app.races.start_round(&self.race, me, self.race.race().round + 1, next).await?;
        let race = self.race.race();
        let game = self.racers.iter().find_map(|racer| race.racer(racer.player?)?.game);
        let table = app.tables.load(&me.payer, game.context("the round has no game")?).await?;
        table.context("the round's game is gone")
    }

    /// The seat of a program that has walked out between two games.
    fn leaver(&self) -> Option<usize> {
        let field = self.race.race().next_field();
        self.racers.iter().position(|racer| racer.player.is_none_or(|id| !field.contains(&id)))
    }

    /// Waits for the end of the game, or else for a seat's fault.
    async fn follow(&mut self, table: &Table) -> Option<(usize, Fault)> {
        let mut changes = table.changes();
        let mut moves_seen = None;
        let mut deadline = Instant::now();
        loop {
            if let Some(seat) = table.read(resigner) {
                return Some((seat, Fault::Left));
            }
            let (is_over, moves) = table.read(|record| (record.is_over(), record.moves));
            if is_over {
                return None;
            }
            if moves >= MAX_MOVES {
                return Some((0, Fault::Endless));
            }
            if moves_seen != Some(moves) {
                moves_seen = Some(moves);
                deadline = Instant::now() + TIME_TO_MOVE;
                self.racers.iter().for_each(|racer| racer.program.forget_refusals());
            }
            let replies = self.racers.iter_mut().map(|racer| Box::pin(racer.program.next_reply()));
            tokio::select! {
                // The table comes first, since a program may well exit once its game is over.
                biased;
                _ = changes.changed() => {}
                () = sleep_until(deadline) => match awaited(table) {
                    Some(seat) => return Some((seat, Fault::Hung)),
                    // Every order is in, and the server itself is slow.
                    None => deadline += TIME_TO_MOVE,
                },
                (fault, seat, _) = select_all(replies) => {
                    if let Some(fault) = fault {
                        return Some((seat, fault));
                    }
                }
            }
        }
    }

    async fn forfeit(&mut self, seat: usize, fault: Fault) -> (usize, Forfeit) {
        let Racer { bot, program, .. } = &mut self.racers[seat];
        (*bot, program.forfeit(fault).await)
    }

    pub(super) async fn close(mut self) {
        let has_run_its_course = self.is_over();
        for Racer { program, .. } in &mut self.racers {
            if has_run_its_course {
                _ = timeout(TIME_TO_EXIT, program.ended()).await;
            }
            program.stop().await;
        }
        self.server.stop().await;
    }
}

/// The seat that has walked away from a table. Alone on a puzzle, to resign is only to lose.
fn resigner(record: &Record) -> Option<usize> {
    let is_abandoned = record.game.progress().ending == Some(Outcome::Abandoned.into());
    // The last player's resignation ends the game, and leaves their seat as it was.
    record.seats.iter().position(|seat| seat.resigned || is_abandoned)
}

/// The seat that a game is waiting for: one that may move, or else one whose player is away.
fn awaited(table: &Table) -> Option<usize> {
    let scene = &table.latest().scene;
    let absent = scene.seats.iter().find(|seat| !seat.present);
    scene.movers().next().or(absent).map(|seat| seat.place)
}
