//! Clients that send too much.

use std::io::{BufRead, BufReader, Write};
use std::net::Shutdown;
use std::thread;

use super::{DIG, QUARRY, a_neighbour_plays, assert_memory_stays_within, quarry};
use crate::harness::{Server, Setup};

#[test]
fn an_endless_line_takes_no_memory_and_gets_one_message() {
    let server = Server::start();
    let mut bot = server.bot();
    a_neighbour_plays(&server);
    assert_memory_stays_within(4, &server, || {
        bot.client.send(vec![b'x'; 8 << 20]);
        a_neighbour_plays(&server);
        assert_eq!(bot.is_refused("", "line_too_long").objects.len(), 1);
    });
    bot.does("look");
}

#[test]
fn no_line_of_a_flood_is_dropped() {
    let server = Setup::new().limit("lines_per_second", 200).start();
    let mut client = server.join();
    client.send((0..302).map(|n| format!("name ada{n}\n")).collect::<String>());
    for n in 0..302 {
        assert_eq!(client.read_to_prompt(), format!("You are now ada{n}.\nlobby> "));
    }
}

#[test]
fn a_paste_that_waits_its_turn_holds_up_no_one_else() {
    let server = Setup::new().limit("lines_per_second", 20).start();
    let mut paster = server.bot();
    // Over an hour's worth, at this pace.
    let mut keyboard = paster.client.stream.try_clone().unwrap();
    let paste = thread::spawn(move || keyboard.write_all("\n".repeat(100_000).as_bytes()));
    (0..201).for_each(|_| drop(paster.reply()));
    a_neighbour_plays(&server);
    assert_eq!(paster.reply().prompt, "lobby");
    drop(server);
    // The paste may or may not have fitted in the socket.
    let _ = paste.join().unwrap();
}

#[test]
fn while_one_pastes_100_000_lines_and_a_watcher_never_reads_a_third_plays_on() {
    let server = Setup::new().limit("unread_seconds", 0).file(QUARRY, quarry()).start();
    let (mut paster, mut watcher) = (server.bot(), server.bot());
    paster.does("zero quarry");
    watcher.does("watch");
    let paste = format!("{DIG}\n{}", "name\n".repeat(99)).repeat(1_000);
    let mut socket = &paster.client.stream;

    assert_memory_stays_within(16, &server, || {
        thread::scope(|scope| {
            scope.spawn(move || {
                socket.write_all(paste.as_bytes()).unwrap();
                socket.shutdown(Shutdown::Write).unwrap();
            });
            let lines = BufReader::new(socket).lines().map(Result::unwrap);
            let mut prompts = lines.filter(|line| line.starts_with(r#"{"type":"prompt""#));
            for _ in 0..10 {
                a_neighbour_plays(&server);
                assert_eq!(prompts.by_ref().take(10_000).count(), 10_000);
            }
            assert_eq!(prompts.count(), 0);
        });
    });
}
