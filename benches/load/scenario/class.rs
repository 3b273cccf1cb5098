//! A large class: making its accounts beside a player, and then drawing its grid.
//!
//! It runs under the default limits, while the player moves every 50 ms. Half of the assignments
//! are puzzles and half are files, and the marks are written straight into the database. A grid is
//! the median of 21, and the figures are the middle of three runs.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tokio::time::sleep;

use crate::bench::Bench;
use crate::bot::Bot;
use crate::client::{Client, Dialect};
use crate::measure::{Spread, median};
use crate::questline::Questline;
use crate::report::{Row, time};

const ASSIGNMENTS: usize = 20;
const NAMES_IN_A_LIST: usize = 1_500;
const DRAWINGS: usize = 21;
const BETWEEN_MOVES: Duration = Duration::from_millis(50);

/// Gives every pupil a mark for every assignment, far quicker than by playing.
const DO_ALL_THE_WORK: &str = "
    INSERT INTO work (assignment, player, game, mark, done)
        SELECT id, player, 1, 50 + place % 51, 0 FROM assignments, class_rows WHERE size IS NULL;
    INSERT INTO submissions (player, key, title, kind, submitted, difficulty, layout, size)
        SELECT player, key, key, kind, 0, '{}', hex(zeroblob(100)), 9 FROM files_asked_for;";

pub(super) async fn run(bench: &Bench) -> Result<()> {
    let pupils = bench.crowd(300);
    let small = class_of(bench, pupils).await?;
    let large = class_of(bench, 10 * pupils).await?;
    let what = format!("time for the grid of {pupils} pupils by {ASSIGNMENTS} assignments");
    Row::new(what, time(small)).target("1 s", small <= Duration::from_secs(1)).print();
    Row::tenfold(format!("time for the grid, {pupils} to {} pupils", 10 * pupils), small, large)
        .print();
    Ok(())
}

/// Returns the time for its grid.
async fn class_of(bench: &Bench, pupils: usize) -> Result<Duration> {
    // The default limits hold, since the player has the teacher's address.
    let server = Questline::start_with("")?;
    let mut teacher = server.endpoint(Dialect::Json).connect().await?;
    for line in ["register teacher", "correct horse", "correct horse"] {
        teacher.ask_json(line).await?;
    }
    server.edit_database("UPDATE players SET host = 1")?;
    teacher.ask_json("classes").await?;

    let player = server.endpoint(Dialect::Text).connect().await?;
    let mut player = Bot::new(player, &bench.games.shortest);
    // The first line of a text client that answers no telnet probe is held back, whatever else goes on.
    player.step().await?;
    let mut waits = Vec::new();
    let began = Instant::now();
    tokio::select! {
        enrolled = enrol(&mut teacher, pupils) => enrolled?,
        played = keep_playing(&mut player, &mut waits) => played?,
    }
    Row::new(format!("time to make {pupils} accounts"), time(began.elapsed())).print();
    let waits = Spread::from_iter(waits);
    let waits = format!("{}, and at most {}", time(waits.median()), time(waits.percentile(100)));
    Row::new("a player's wait for a move meanwhile", waits).print();

    for number in 0..ASSIGNMENTS {
        let task = if number % 2 == 0 { "zero new easy" } else { "labyrinth size 10" };
        teacher.ask_json(&format!("assign week-{number} {task}")).await?;
    }
    server.edit_database(DO_ALL_THE_WORK)?;
    let grid = teacher.ask_json("class").await?;
    let last = &grid[0]["pupils"][pupils - 1]["work"][ASSIGNMENTS - 1];
    ensure!(last["mark"] == 90, "the grid's last cell is {last}");
    let mut times = Vec::new();
    for _ in 0..DRAWINGS {
        // A teacher who asked without a pause would be made to rest.
        sleep(BETWEEN_MOVES).await;
        let start = Instant::now();
        teacher.ask("class").await?;
        times.push(start.elapsed());
    }
    Ok(median(times))
}

async fn enrol(teacher: &mut Client, pupils: usize) -> Result<()> {
    for numbers in Vec::from_iter(0..pupils).chunks(NAMES_IN_A_LIST) {
        teacher.ask_json("classlist 7B").await?;
        teacher.ask_json("First name,Last name,ID").await?;
        for number in numbers {
            teacher.ask(&format!("Pupil,N{number},{number:07}")).await?;
        }
        teacher.ask_json(".").await?;
        teacher.ask_patiently("enrol").await?;
    }
    Ok(())
}

async fn keep_playing(player: &mut Bot, waits: &mut Vec<Duration>) -> Result<()> {
    loop {
        let start = Instant::now();
        player.step().await?;
        waits.push(start.elapsed());
        sleep(BETWEEN_MOVES).await;
    }
}
