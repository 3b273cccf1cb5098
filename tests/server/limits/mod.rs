//! Each limit, and what the neighbours of someone who reaches it feel.

mod connections;
mod costs;
mod floods;
mod readers;
mod sizes;

use crate::harness::{GAME01, Server};

/// Someone new arrives and plays a whole game.
#[track_caller]
fn a_neighbour_plays(server: &Server) {
    let mut neighbour = server.bot();
    neighbour.does("zero game01");
    neighbour.does_all(GAME01);
    assert_eq!(neighbour.scene["outcome"], "won");
}

/// A board, `quarry`, on which `DIG` can be played thousands of times, with a long scene each time.
const QUARRY: &str = "boards/quarry.txt";
const DIG: &str = "2 0 0";

fn quarry() -> String {
    format!("20\n20\n{}1\n", format!("{}\n", "9999 ".repeat(20)).repeat(20))
}

/// Fails if the server's memory grows by `mebibytes` during `work`. Only Linux can tell us.
#[track_caller]
fn assert_memory_stays_within(mebibytes: u64, server: &Server, work: impl FnOnce()) {
    let peak = || {
        cfg!(target_os = "linux").then(|| {
            let path = format!("/proc/{}/status", server.pid().as_raw_nonzero());
            let status = std::fs::read_to_string(path).unwrap();
            let after_label = status.split_once("VmHWM:").unwrap().1;
            after_label.split_whitespace().next().unwrap().parse::<u64>().unwrap()
        })
    };
    let before = peak();
    work();
    if let Some((before, after)) = before.zip(peak()) {
        assert!(after < before + (mebibytes << 10), "from {before} KiB to {after} KiB");
    }
}
