//! The server is killed again and again under load, and must keep all that it has shown.
//!
//! `QUESTLINE_KILLS=1000 cargo test --test server kills` sets how often, and prints what was checked.
//! A kill leaves the system's cache whole, so this is no test of a power cut.

mod crowd;
mod homework;
mod integrity;
mod load;
mod moves;
mod rivals;
mod series;
mod session;
mod sign_ins;
mod solo;
mod tally;
mod upgrade;

use std::io::{self, Write};
use std::os::unix::process::ExitStatusExt;
use std::thread;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;

use crate::harness::{Server, Setup};
use load::{Load, Transcript};
use session::{Killer, Session};
use tally::Tally;

const DEFAULT_KILLS: usize = 8;
/// A short run goes on until it has checked each kind of fact, for up to this many more kills.
const MAX_EXTRA_KILLS: usize = 100;
/// That includes one in its migration. A new database keeps the checks from growing with the run.
const KILLS_PER_DATABASE: usize = 20;
const KILLS_PER_INTEGRITY_CHECK: usize = 5;
const MAX_REPLIES_BEFORE_A_KILL: usize = 20;

/// No clock moves a game on, and no game is refused or removed.
fn setup() -> Setup {
    crate::races::setup()
        .file("labyrinths/tunnel.txt", super::version1::TUNNEL)
        .key("house", false)
        .limit("vote_seconds", 3_600)
        .limit("round_seconds", 3_600)
        .limit("unfinished_games", 0)
        .limit("guest_days", 0)
}

fn loads(server: &Server) -> Vec<Box<dyn Load>> {
    vec![
        Box::new(solo::Solo::new(server, "walker", "quest barrow")),
        Box::new(solo::Solo::new(server, "bomber", "zero game01")),
        Box::new(crowd::Crowd::default()),
        Box::new(rivals::Rivals::new(server)),
        Box::new(homework::Homework::new(server)),
        Box::new(series::Series::new(server)),
        Box::new(sign_ins::SignIns::default()),
    ]
}

/// Runs each load in a thread, until one of them has had a number of replies and kills the server.
/// It does that at once, since a reply that ran ahead of its commit would not be ahead for long.
fn play_until_killed(
    server: &mut Server,
    loads: &mut [Box<dyn Load>],
    dice: &mut ChaCha8Rng,
) -> Vec<Vec<Transcript>> {
    let mut killers = Vec::from_iter(loads.iter().map(|_| Killer::new(server)));
    let chosen = dice.random_range(0..loads.len());
    killers[chosen].set(dice.random_range(1..=MAX_REPLIES_BEFORE_A_KILL));
    let killers = &killers;
    let clients = Vec::from_iter(loads.iter().map(|load| load.connect(server)));

    let shown = thread::scope(|scope| {
        let mut threads = Vec::new();
        for ((load, bots), killer) in loads.iter_mut().zip(clients).zip(killers) {
            let mut dice = ChaCha8Rng::from_rng(dice);
            threads.push(scope.spawn(move || {
                let mut sessions =
                    Vec::from_iter(bots.into_iter().map(|bot| Session::new(bot, killer)));
                let Err(session::Killed) = load.play(&mut sessions, &mut dice);
                assert!(killers[chosen].has_killed(), "a connection ended before the kill");
                Vec::from_iter(sessions.iter_mut().map(Session::read_to_end))
            }));
        }
        Vec::from_iter(threads.into_iter().map(|thread| thread.join().unwrap()))
    });
    assert_eq!(server.stop(Signal::KILL).signal(), Some(Signal::KILL.as_raw()));
    shown
}

fn check(
    server: &Server,
    loads: &mut [Box<dyn Load>],
    shown: &[Vec<Transcript>],
    tally: &mut Tally,
) {
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for (load, shown) in loads.iter_mut().zip(shown) {
            threads.push(scope.spawn(move || {
                let mut checked = Tally::default();
                load.check(server, shown, &mut checked);
                checked
            }));
        }
        for thread in threads {
            tally.add_facts(thread.join().unwrap());
        }
    });
}

/// One database, from its migration on. Each fact is checked after the next kill, before play can
/// make a lost move again, and once more at the end.
fn run_database(number: usize, kills: usize, tally: &mut Tally) {
    let mut dice = ChaCha8Rng::seed_from_u64(number as u64);
    let old = &upgrade::OLD_DATABASES[number % upgrade::OLD_DATABASES.len()];
    let mut server = old.kill_while_migrating(&mut dice, tally);
    let mut loads = loads(&server);
    let mut all_shown = vec![Vec::<Transcript>::new(); loads.len()];

    // A short run is shared among the old formats.
    let share = kills.div_ceil(upgrade::OLD_DATABASES.len());
    for done in 1..KILLS_PER_DATABASE {
        let is_enough = if tally.kills < kills { done >= share } else { tally.has_every_fact() };
        if is_enough {
            break;
        }
        let shown = play_until_killed(&mut server, &mut loads, &mut dice);
        tally.kills += 1;
        server.relaunch();
        check(&server, &mut loads, &shown, tally);
        for (shown, all_shown) in shown.into_iter().zip(&mut all_shown) {
            all_shown.resize(shown.len(), Transcript::new());
            for (all, latest) in all_shown.iter_mut().zip(shown) {
                all.extend(latest);
            }
        }
        if tally.kills.is_multiple_of(KILLS_PER_INTEGRITY_CHECK) {
            integrity::check(&server);
        }
    }

    if all_shown.iter().all(|shown| !shown.is_empty()) {
        check(&server, &mut loads, &all_shown, &mut Tally::default());
    }
    for load in &loads {
        load.finish(&server);
    }
    (old.assert_has_every_game)(&server);
    integrity::check(&server);
}

#[test]
fn nothing_that_was_shown_is_lost() {
    let chosen = std::env::var("QUESTLINE_KILLS").ok();
    let kills = match &chosen {
        Some(chosen) => chosen.parse().expect("QUESTLINE_KILLS must be a number, such as 1000"),
        None => DEFAULT_KILLS,
    };
    let report = |text: String| {
        if chosen.is_some() {
            // The test runner would hide what `eprintln!` prints.
            writeln!(io::stderr(), "{text}").unwrap();
        }
    };
    let mut tally = Tally::default();
    let mut databases = 0;
    while tally.kills < kills || databases < upgrade::OLD_DATABASES.len() || !tally.is_complete() {
        assert!(
            tally.kills < kills + MAX_EXTRA_KILLS,
            "something was never put to the test:\n{tally}"
        );
        run_database(databases, kills, &mut tally);
        databases += 1;
        report(format!("{} kills so far", tally.kills));
    }
    report(format!("Nothing was lost.\n{tally}"));
}
