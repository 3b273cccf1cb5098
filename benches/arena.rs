//! How long `questline arena` takes, and the most memory that it holds. Linux only.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

const STARTER: &str = concat!("python3 ", env!("CARGO_MANIFEST_DIR"), "/examples/starter.py");

fn main() {
    println!("| Rivals between | games | seconds | peak memory, MiB |\n|---|--:|--:|--:|");
    for (name, bot, sizes) in
        [("`easy`", "easy", [1_000, 100_000]), ("the Python starter", STARTER, [1_000, 10_000])]
    {
        for games in sizes {
            let (time, peak_kib) = run(bot, games);
            let seconds = time.as_secs_f64();
            println!("| {name} and `normal` | {games} | {seconds:.1} | {} |", peak_kib / 1_024);
        }
    }
}

fn run(bot: &str, games: u32) -> (Duration, u64) {
    let began = Instant::now();
    let mut arena = Command::new(env!("CARGO_BIN_EXE_questline"))
        .args([
            "arena",
            "rivals",
            "--json",
            "--seed",
            "1",
            "--games",
            &games.to_string(),
            bot,
            "normal",
        ])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut peak = 0;
    while arena.try_wait().unwrap().is_none() {
        peak = peak_kib(arena.id()).unwrap_or(peak);
        thread::sleep(Duration::from_millis(10));
    }
    let time = began.elapsed();
    let report: serde_json::Value =
        serde_json::from_slice(&arena.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!((&report["games"], &report["bots"][0]["forfeits"]), (&games.into(), &0.into()));
    (time, peak)
}

/// `None` once the process has ended.
fn peak_kib(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.split_whitespace().next()?.parse().ok()
}
