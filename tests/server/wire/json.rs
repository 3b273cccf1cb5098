//! The wire in JSON mode: objects only, and one prompt for each line.

use serde_json::Value;

use super::*;
use crate::harness::LOBBY_PROMPT;
use crate::harness::PASSWORD;

/// Quits, and returns the prompts received. Every line must be an object.
fn prompts_until_quit(mut client: Client) -> Vec<String> {
    client.send("quit\r\n");
    let rest = client.read_to_end();
    let objects = rest.lines().map(|line| serde_json::from_str::<Value>(line).expect(line));
    objects.filter_map(|object| Some(object["prompt"].as_str()?.into())).collect()
}

#[test]
fn json_as_the_first_line_skips_the_probe() {
    let server = Server::start();
    let mut client = server.join();
    client.send(" JSON\r\n");
    assert_bytes(&client.read_through("{"), b"\r\n{");
    assert_plain(&client.read_through(LOBBY_PROMPT));
    client.send("help\r\n");
    assert_eq!(prompts_until_quit(client), ["lobby"]);
}

#[test]
fn each_line_gets_one_prompt_and_telnet_gets_no_command() {
    let server = Server::start();
    let mut client = telnet(&server);
    let long = "x".repeat(2_000);
    let lines = ["json", "", &long, "json", "register ada", &long, "short", PASSWORD, PASSWORD];
    client.send(lines.join("\r\n") + "\r\n");
    assert_bytes(&client.read_through("\n"), b"\r\n");
    assert_eq!(
        prompts_until_quit(client),
        [&["lobby"; 4][..], &["password"; 4], &["lobby"]].concat()
    );
}

#[test]
fn ctrl_c_is_answered_but_is_no_line() {
    let server = Server::start();
    let mut client = server.bot().client;
    client.send(bytes([b"half a li", CTRL_C]));
    assert_bytes(&client.read_through(WONT_TIMING_MARK), WONT_TIMING_MARK);
    assert!(prompts_until_quit(client).is_empty());
}

#[test]
fn news_brings_no_prompt() {
    let server = Server::start();
    let mut bot = server.bot();
    server.bot().does("say hello");
    assert_eq!(bot.until(|object| object["type"] == "chat").len(), 1);
    assert!(prompts_until_quit(bot.client).is_empty());
}
