//! Flags that come from the environment.

use tempfile::TempDir;

use crate::harness::{Client, CommandExt, Setup, assert_has, questline};
use crate::storage::printed;

#[test]
fn a_variable_wins_over_the_config_file_and_an_empty_one_is_none() {
    let variables =
        &["QUESTLINE_NAME=The Thursday Club", "QUESTLINE_DATA_DIR=kept", "QUESTLINE_LISTEN="];
    let server = Setup::new().key("name", "From the file").through(variables).start();
    assert_has(&Client::connect(server.address).read_to_prompt(), "The Thursday Club");

    let mut admin = questline(&server.path(""));
    let claim = admin.env("QUESTLINE_DATA_DIR", "kept").args(["admin", "claim"]).run_in_time();
    assert_has(&printed(claim), "To become this server's host");
}

#[test]
fn a_flag_wins_over_its_variable() {
    // The harness names its config file by a flag.
    let server = Setup::new().key("name", "Named").through(&["QUESTLINE_CONFIG=none.toml"]).start();
    assert_has(&Client::connect(server.address).read_to_prompt(), "Named");
}

#[test]
fn a_bad_value_is_blamed_on_its_variable() {
    let folder = TempDir::new().unwrap();
    for (variable, value, cause) in [
        ("QUESTLINE_LISTEN", "4000", "give an address and a port"),
        ("QUESTLINE_DOMAIN", "https://example.org/", "with no https://"),
        ("QUESTLINE_TRUSTED_PROXY", "127.0.0.1, nginx", "\"nginx\" is not an address"),
        ("QUESTLINE_PUBLIC_URL", "example.org", "the page's whole address"),
        ("QUESTLINE_PUBLIC_URL", "http://example.org/watch/", "cannot begin with"),
        ("QUESTLINE_ACME_DIRECTORY", "https://127.0.0.1:70000/", "the authority's whole address"),
        ("QUESTLINE_ACME_DIRECTORY", "http://127.0.0.1/", "the authority's whole address"),
    ] {
        for arguments in [&[][..], &["serve"]] {
            let output =
                questline(folder.path()).env(variable, value).args(arguments).run_in_time();
            let said = String::from_utf8_lossy(&output.stderr);
            assert_has(&said, &format!("for '{variable}'"));
            assert_has(&said, cause);
            assert_eq!(output.status.code(), Some(2));
        }
    }
}

#[test]
fn a_bad_flag_is_not_blamed_on_its_good_variable() {
    let folder = TempDir::new().unwrap();
    let mut command = questline(folder.path());
    let output =
        command.env("QUESTLINE_LISTEN", "127.0.0.1:4000").args(["--listen", "4000"]).run_in_time();
    assert_has(&String::from_utf8_lossy(&output.stderr), "for '--listen <ADDR:PORT>'");
}

#[test]
fn a_bad_variable_of_the_servers_stops_no_other_command() {
    let folder = TempDir::new().unwrap();
    let output =
        questline(folder.path()).env("QUESTLINE_LISTEN", "4000").arg("schema").run_in_time();
    assert!(output.status.success());
}

#[test]
fn a_variable_that_is_no_flag_is_named_in_the_log() {
    let variables = &["QUESTLINE_GUESTS=false", "QUESTLINE_NAME=Club", "QUESTLINE_IN_CONTAINER=1"];
    let server = Setup::new().through(variables).start();
    server.bot_named("last");
    let log = server.await_log("renamed");
    assert_has(&log, "QUESTLINE_GUESTS is ignored");
    assert_eq!(log.matches(" WARN ").count(), 1, "{log}");
}
