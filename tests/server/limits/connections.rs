//! How many may connect, and running out of file descriptors.

use std::io::BufRead;
use std::process::Stdio;

use crate::harness::ChildExt;
use crate::harness::{Client, Setup, assert_has, isolated};

#[test]
fn one_too_many_is_told_why_and_gets_in_when_another_has_left() {
    for (limit, why) in
        [("connections", "server is full"), ("connections_per_address", "your address")]
    {
        let server = Setup::new().limit(limit, 2).start();
        let (mut first, mut second) = (server.join(), server.join());
        let mut third = Client::connect(server.address);
        third.send("name ada\n");
        assert_has(&third.read_to_end(), why);

        first.send("quit\n");
        first.read_to_end();
        assert_has(&server.join().types("name ada"), "You are now ada.");
        assert_has(&second.types("name eve"), "You are now eve.");
    }
}

#[test]
fn everyone_in_a_refused_crowd_is_told_why() {
    rlimit::increase_nofile_limit(4_096).unwrap();
    let server = Setup::new().limit("connections", 1).start();
    let _only = server.join();
    let mut crowd: Vec<_> = (0..400).map(|_| Client::connect(server.address)).collect();
    for client in &mut crowd {
        assert_has(&client.read_to_end(), "server is full");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn out_of_descriptors_the_server_plays_on_and_recovers() {
    use rustix::process::{Resource, Rlimit, prlimit};

    use crate::harness::GAME01;

    let server = Setup::new().start();
    let mut player = server.bot();
    let few = Rlimit { current: Some(50), maximum: Some(50) };
    prlimit(Some(server.pid()), Resource::Nofile, few).unwrap();
    let crowd: Vec<_> = (0..60).map(|_| Client::connect(server.address)).collect();
    let mut last = Client::connect(server.address);
    server.await_log("cannot accept connections");

    player.does("zero game01");
    player.does_all(GAME01);
    player.does_all(["history", "scores game01"]);
    drop(crowd);
    assert_has(&last.read_to_prompt(), "Questline");
}

#[test]
fn the_server_raises_its_soft_limit_on_descriptors() {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = isolated("sh");
    shell.args(["-c", "ulimit -Sn 40 && exec \"$0\" --listen 127.0.0.1:0"]);
    shell.arg(env!("CARGO_BIN_EXE_questline")).current_dir(&folder);
    let mut child = shell.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut output = child.take_stdout().lines();
    // In a thread of its own, so that the server is stopped even if this fails.
    let greeted = std::thread::spawn(move || {
        let first = output.next().unwrap().unwrap();
        let address = first.trim_start_matches("listening on ").parse().unwrap();
        let mut crowd: Vec<_> = (0..60).map(|_| Client::connect(address)).collect();
        crowd.iter_mut().map(Client::read_to_prompt).filter(|text| text.contains("guest")).count()
    });
    let greeted = greeted.join();
    child.kill().unwrap();
    child.wait_in_time();
    assert_eq!(greeted.unwrap(), 60);
}
