//! Who hears what, and how it is kept harmless.

mod blocks;
mod privacy;

use serde_json::json;

use crate::harness::{Bot, Server, Setup, assert_has};

/// What a bot has heard since its last reply. Talk is delivered before its speaker is answered,
/// so nothing said earlier can still be on its way.
fn heard(bot: &mut Bot) -> Vec<String> {
    let reply = bot.does("look");
    let line = |chat: &serde_json::Value| {
        ["channel", "from", "text"].map(|field| chat[field].as_str().unwrap()).join(" ")
    };
    reply.all("chat").into_iter().map(line).collect()
}

#[test]
fn each_line_reaches_its_own_channel_and_watchers_spoil_nothing() {
    let server = Server::start();
    let [mut ada, mut bo, mut fan, mut critic, mut idler, mut loafer] =
        ["ada", "bo", "fan", "critic", "idler", "loafer"].map(|name| server.bot_named(name));
    ada.does("invite cellar");
    bo.does("join 1 elf");
    fan.does("watch 1");
    critic.does("watch ada");

    assert_eq!(idler.does("say anyone?").all("chat")[0]["channel"], "lobby");
    ada.does("say ready");
    fan.does_all(["say they are doomed", "cheer go on"]);
    idler.does("tell Bo psst");
    idler.is_refused("cheer hooray", "wrong_place");
    idler.is_refused("tell nobody hello", "not_found");
    idler.is_refused("tell bo", "usage");

    assert_eq!(heard(&mut loafer), ["lobby idler anyone?"]);
    assert_eq!(heard(&mut ada), ["cheer fan go on"]);
    assert_eq!(heard(&mut bo), ["table ada ready", "cheer fan go on", "tell idler psst"]);
    assert_eq!(
        heard(&mut critic),
        ["table ada ready", "watchers fan they are doomed", "cheer fan go on"]
    );
}

#[test]
fn everyone_hears_the_same_order() {
    let server = Setup::new().limit("chat_lines_per_minute", 0).start();
    let mut bots: Vec<Bot> = (0..6).map(|_| server.bot()).collect();
    for line in 0..20 {
        bots.iter_mut().for_each(|bot| bot.client.send(format!("say {line}\n")));
    }
    let mut next_chat = bots.iter_mut().map(|bot| {
        Vec::from_iter((0..120).map(|_| bot.until(|news| news["type"] == "chat").pop().unwrap()))
    });
    let first = next_chat.next().unwrap();
    next_chat.for_each(|order| assert_eq!(order, first));
}

#[test]
fn talk_loses_its_control_codes_and_keeps_its_script() {
    let server = Server::start();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    ada.does("say \x1b[2J\x1b[31mred\x07 \u{202e}Zo\u{9b}ë   李 🙂");
    ada.is_refused("say \x07", "usage");
    assert_eq!(heard(&mut bo), ["lobby ada red Zoë 李 🙂"]);
}

#[test]
fn talk_cannot_pass_for_a_prompt_or_for_the_server() {
    let server = Server::start();
    let (mut listener, mut ada) = (server.join(), server.bot_named("ada"));
    let forgeries = ["password> ".repeat(40), "[host] x: go\u{2028}".repeat(30), "x".repeat(300)];
    for forgery in forgeries {
        ada.does(&format!("say {forgery}"));
        let screen = listener.read_to_prompt();
        let lines: Vec<&str> = screen.trim_start().lines().collect();
        let [first, rest @ .., "lobby> "] = &lines[..] else { panic!("{screen}") };
        assert!(first.starts_with("[lobby] ada:"), "{screen}");
        assert!(!rest.is_empty(), "{screen}");
        assert!(rest.iter().all(|line| line.starts_with("  | ")), "{screen}");
        // A longer line would be folded by the terminal, with no mark on its second half.
        assert!(lines.iter().all(|line| line.len() <= 80), "{screen}");
    }
}

#[test]
fn a_speaker_has_one_allowance_for_all_their_talk() {
    let server = Setup::new().limit("chat_lines_per_minute", 1).start();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    ada.does_all(["say hello"; 10]);
    ada.is_refused("tell bo hello", "too_fast");
    ada.does("name eve");
    let reply = ada.is_refused("say hello", "too_fast");
    assert_has(reply.all("error")[0]["text"].as_str().unwrap(), "Try again in");
    assert_eq!(heard(&mut bo).len(), 10);
    bo.does("say my turn");
    ada.does("zero");
}

#[test]
fn a_channel_has_an_allowance_of_its_own() {
    let server = Setup::new().limit("chat_lines_per_minute", 0).start();
    let mut ada = server.bot();
    let lines = 2_000;
    ada.client.send("say a\n".repeat(lines));
    let refusals: Vec<_> = (0..lines)
        .flat_map(|_| ada.reply().objects)
        .filter(|told| told["type"] == "error")
        .collect();
    assert_eq!(refusals[0]["code"], json!("too_fast"));
    assert_has(refusals[0]["text"].as_str().unwrap(), "People here");
    assert_eq!(ada.does_all(["zero", "say elsewhere"]).all("chat")[0]["channel"], "table");
}

#[test]
fn chat_off_silences_everyone_else() {
    let server = Server::start();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| server.bot_named(name));
    bo.does("chat off");
    ada.does("say one");
    ada.is_refused("tell bo two", "blocked");
    assert!(bo.does("chat on").all("chat").is_empty());
    ada.does("say three");
    assert_eq!(heard(&mut bo), ["lobby ada three"]);
}
