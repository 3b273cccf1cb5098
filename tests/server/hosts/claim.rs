//! The secret that makes the first host.

use std::fs;

use crate::harness::{PASSWORD, Server, Setup, assert_has};
use crate::storage::{complaint, printed};

fn claim_line(server: &Server) -> Option<String> {
    let secret = server.ways_in.iter().find_map(|line| line.split_once("type:  claim "))?.1;
    Some(format!("claim {secret}"))
}

#[test]
fn it_works_once_for_an_account_and_stays_out_of_the_log() {
    let mut server = Server::start();
    let claim = claim_line(&server).unwrap();
    let mut ada = server.bot();
    ada.is_refused("claim 0000-0000-0000-0000", "bad_claim");
    ada.is_refused(&claim, "account");
    ada.is_refused(&format!("say {claim}"), "unsuitable");
    ada.does_all(["register ada", PASSWORD]);
    assert_has(&ada.does(PASSWORD).info("host")["text"].to_string(), "the secret again");
    ada.is_refused("stats", "not_host");
    ada.does_all([&claim, "stats"]);
    assert_has(
        &ada.types(&claim).all("error")[0]["text"].to_string(),
        "You are this server's host",
    );

    let mut bo = server.account("bo");
    bo.is_refused(&claim, "bad_claim");
    printed(server.admin(&["revoke", "ada"]));
    bo.is_refused(&claim, "bad_claim");
    bo.is_refused("stats", "not_host");
    assert_has(&complaint(server.admin(&["claim"])), "no link until");
    let log = server.await_log("host: claim");
    assert!(!log.contains(&claim["claim ".len()..]), "{log}");

    printed(server.admin(&["grant", "bo"]));
    server.crash_and_restart();
    assert_eq!(claim_line(&server), None);
    assert!(!server.path("questline-data/claim.txt").exists());
}

#[test]
fn each_start_has_a_new_secret_which_admin_shows_too() {
    let mut server = Server::start();
    let old = claim_line(&server).unwrap();
    server.stop(rustix::process::Signal::TERM);
    assert_has(&complaint(server.admin(&["claim"])), "is not running");
    server.relaunch();
    let new = claim_line(&server).unwrap();
    assert_has(&printed(server.admin(&["claim"])), &new);
    let file = fs::metadata(server.path("questline-data/claim.txt")).unwrap();
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file) & 0o777, 0o600);

    let mut ada = server.account("ada");
    ada.is_refused(&old, "bad_claim");
    ada.does(&new.replace("claim ", "claim http://example.org/claim/").to_uppercase());
    assert_has(&complaint(server.admin(&["claim"])), "ada is this server's host");
}

#[test]
fn a_host_made_in_a_shell_ends_the_offer() {
    let server = Server::start();
    let _ada = server.account("ada");
    printed(server.admin(&["grant", "ada"]));
    server.account("bo").is_refused(&claim_line(&server).unwrap(), "bad_claim");
}

#[test]
fn of_many_who_claim_at_once_one_becomes_the_host() {
    let server = Server::start();
    let claim = claim_line(&server).unwrap();
    let mut bots = ["ada", "bo", "cy", "di"].map(|name| server.account(name));
    let refusals = std::thread::scope(|scope| {
        let claims =
            bots.each_mut().map(|bot| scope.spawn(|| bot.types(&claim).error_code().is_some()));
        claims.map(|claim| claim.join().unwrap())
    });
    assert_eq!(refusals.iter().filter(|&&is_refused| !is_refused).count(), 1);
}

#[test]
fn a_closed_club_lets_only_its_first_host_register() {
    let server = Setup::new().key("guests", false).start();
    let claim = claim_line(&server).unwrap();
    let mut ada = server.bot();
    let mut late = server.bot();
    ada.does_all(["register ada", PASSWORD]);
    ada.is_refused(PASSWORD, "account");
    ada.is_refused(&claim, "account");
    late.is_refused(&claim, "account");
    ada.does_all(["register ada", PASSWORD, PASSWORD, &claim, "stats"]);
    late.does_all(["register late", PASSWORD]);
    late.is_refused(PASSWORD, "account");
}

#[test]
fn output_that_is_kept_as_a_log_is_told_only_how_to_ask_for_it() {
    const WITH_ITS_LOG: &[&str] = &["sh", "-c", r#"exec "$@" 2>&1"#, "sh"];
    for way in [WITH_ITS_LOG, &["QUESTLINE_IN_CONTAINER=1"]] {
        let server = Setup::new().through(way).start();
        let directions = server.ways_in.join("\n");
        assert_has(&directions, "run:  questline admin --data-dir questline-data claim");
        let link = printed(server.admin(&["claim"]));
        assert!(!directions.contains(link.split_whitespace().last().unwrap()), "{directions}");
    }
}
