//! The signals that stop a server cleanly.

use std::thread;

use rustix::process::Signal;
use tokio::signal::unix::{SignalKind, signal};

use super::RECENT_WRITES;
use crate::accounts::returning;
use crate::harness::{GAME01, Server, assert_has};

#[test]
fn a_clean_stop_says_how_to_come_back_and_leaves_everything_in_one_file() {
    // Under `nohup` a child would inherit an ignored SIGHUP. One that is caught is not inherited.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
    let _caught = runtime.block_on(async { signal(SignalKind::hangup()).unwrap() });

    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let mut server = Server::start();
        let mut player = server.bot();
        player.does_all(["zero game01", GAME01[0]]);
        let goodbye = thread::spawn(move || (player.client.read_to_end(), player.code));

        assert!(server.stop(signal).success());
        let (goodbye, code) = goodbye.join().unwrap();
        assert_has(&goodbye, &format!("Your game is saved: 'resume {code}'"));
        assert!(!server.path(RECENT_WRITES).exists());

        server.relaunch();
        let mut player = returning(&server, &code);
        player.does_all([GAME01[1], GAME01[2]]);
        assert_eq!(player.scene["outcome"], "won");
    }
}
