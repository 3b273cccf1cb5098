//! What the SSH port does not offer, and clients that belong on another.

use std::net::TcpListener;

use super::*;
use crate::harness::CommandExt;
use crate::harness::{Client, Screen, Setup, assert_has};

#[test_with::executable("ssh")]
#[test]
fn a_shell_forwarding_and_file_transfer_each_fail_at_once() {
    let server = Server::start();
    let own_port = TcpListener::bind("127.0.0.1:0").unwrap();
    let own_port = own_port.local_addr().unwrap().to_string();
    for (asked, told) in [
        (&["127.0.0.1", "bash"][..], "'bash' is not a command"),
        (&["127.0.0.1", "scp -t ."], "'scp' is not a command"),
        (&["-s", "127.0.0.1", "sftp"], "subsystem request failed"),
        (&["-W", &own_port, "127.0.0.1"], "forwarding failed"),
        (
            &["-oExitOnForwardFailure=yes", "-R", &format!("0:{own_port}"), "127.0.0.1"],
            "forwarding failed",
        ),
    ] {
        // Its input stays open, so only a refusal can end it.
        let mut screen = Screen::run(&with(ssh(&server, None), asked), "xterm", 200);
        assert!(!screen.shows(told).exit_status().success(), "{asked:?}");
    }
}

#[test_with::executable("ssh")]
#[test]
fn the_gate_counts_ssh_with_the_rest_and_says_why_it_refuses() {
    let server = Setup::new().limit("connections_per_address", 1).start();
    let _only = server.join();
    let refused = run(&with(ssh(&server, None), &["127.0.0.1"]), "");
    assert_has(&everything(&refused), "too many connections from your address");
}

#[test_with::executable("ssh")]
#[test]
fn ssh_on_another_port_is_told_its_own() {
    let server = Server::start();
    for wrong in [server.address, server.web] {
        let mut call = with(ssh(&server, None), &["127.0.0.1"]);
        call.insert(1, format!("-p{}", wrong.port()));
        let right = format!("For SSH, use port {}.", server.address_of("ssh").port());
        assert_has(&everything(&run(&call, "")), &right);
    }
}

#[test]
fn netcat_on_the_ssh_port_is_told_its_own_whether_or_not_it_types() {
    let server = Server::start();
    let right = format!("use port {}", server.address.port());
    Client::connect(server.address_of("ssh")).read_through(&right);
    let mut typist = Client::connect(server.address_of("ssh"));
    typist.send("help\n");
    assert_has(&typist.read_to_end(), &right);
}

#[test]
fn a_chosen_port_that_is_taken_stops_the_start_and_off_makes_no_key() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let (folder, taken) = (tempfile::tempdir().unwrap(), taken.local_addr().unwrap());
    let mut chosen = crate::harness::questline(folder.path());
    let chosen =
        chosen.args(["--listen", "127.0.0.1:0", "--ssh", &taken.to_string()]).run_in_time();
    assert_eq!(chosen.status.code(), Some(1));
    assert_has(&everything(&chosen), "choose another port with --ssh");

    let server = Setup::new().key("ssh", "off").start();
    assert!(!server.ways_in.iter().any(|line| line.starts_with("ssh on")));
    assert!(!server.path("questline-data/ssh_host_key").exists());
}
