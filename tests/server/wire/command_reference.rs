//! Generates `docs/commands.md`: each command in the server's table, with the help that a real
//! server gives for it.

use expect_test::expect_file;

use crate::harness::{Bot, Server, assert_has};

const HEADING: &str = "\
This page is generated from the table in `src/session/commands/list.rs` and from a running server's `help`.

# Command reference

[playing.md](playing.md) is the lesson. In a command's form, words in capitals stand for your own, brackets mark what
you can leave out, and `|` separates choices. The groups Host and Teach are for hosts alone.

Some entries name the prompts at which `help` offers the command. Typed at another, it either works all the same or says
where it does.
";

/// Lines that lead to each prompt in turn. Some come twice, since the game in view matters there.
const TOUR: [&[&str]; 14] = [
    &["look"],
    &["quest barrow seed 3"],
    &["elf dwarf"],
    &["east"],
    &["resign", "zero game01"],
    &["5 4 0"],
    &["no", "rivals easy seed 1"],
    &["resign", "invite cellar"],
    &["leave", "race zero"],
    &["leave", "crowd cellar"],
    &["leave", "watch ada"],
    &["leave", "replay barrow steps"],
    &["leave", "replay game01 steps"],
    &["leave"],
];

/// Each command's group and name. They are read from the source, since `help` lists only what is of
/// use at a prompt.
pub(super) fn table_of_commands() -> Vec<(&'static str, &'static str)> {
    let source = include_str!("../../../src/session/commands/list.rs");
    let rows = source.lines().filter_map(|line| line.strip_prefix("    row(")?.split_once(", \""));
    rows.map(|(group, usage)| (group, usage.split([' ', '"']).next().unwrap())).collect()
}

/// What `help all` says at one prompt.
struct Offer {
    prompt: String,
    commands: Vec<String>,
    /// What the prompt takes besides commands.
    answers: Option<String>,
}

#[test]
fn the_generated_files_include_the_commands() {
    let server = Server::without_house();
    let mut ada = server.bot_named("ada");
    ada.does("zero spark");
    let mut host = server.account("teacher");
    assert!(server.admin(&["grant", "teacher"]).status.success());
    let (offers, table) = (tour(&mut host), table_of_commands());
    for offered in offers.iter().flat_map(|offer| &offer.commands) {
        assert!(table.iter().any(|(_, name)| name == offered), "no row was read for {offered}");
    }

    let groups = Vec::from_iter(table.chunk_by(|a, b| a.0 == b.0));
    let mut text = format!("{HEADING}\n| group | commands |\n|---|---|\n");
    for group in &groups {
        let links = Vec::from_iter(group.iter().map(|(_, name)| format!("[{name}](#{name})")));
        text += &format!("| {} | {} |\n", group[0].0, links.join(", "));
    }
    text += &table_of_answers(&offers);
    for group in groups {
        text += &format!("\n## {} commands\n", group[0].0);
        for (_, name) in group {
            text += &section(&mut host, name, &offers);
        }
    }
    expect_file!["../../../docs/commands.md"].assert_eq(&text);
}

#[test]
fn the_help_for_each_command_is_short() {
    let server = Server::start();
    let mut client = server.join();
    for (_, name) in table_of_commands() {
        let reply = client.types(&format!("help {name}"));
        let help = reply.strip_suffix("lobby> ").unwrap().trim();
        assert!(help.starts_with(name), "{help}");
        assert!(help.lines().count() <= 14, "{help}");
    }
}

#[test]
fn the_help_for_a_group_with_nothing_on_offer_says_so() {
    let server = Server::start();
    let mut client = server.join();
    assert_has(&client.types("help game"), "No command of the group Game is offered to you here.");
    assert_has(&client.types("help host"), "No command of the group Host is offered to you here.");
    assert_has(&client.types("help hots"), "'hots' is not a command.");
}

/// One offer for each prompt.
fn tour(host: &mut Bot) -> Vec<Offer> {
    let mut offers: Vec<Offer> = Vec::new();
    for lines in TOUR {
        host.does_all(lines.iter().copied());
        let reply = host.does("help all");
        let commands: Vec<String> =
            serde_json::from_value(reply.info("help")["commands"].clone()).unwrap();
        let answers = answers_in(reply.info("help")["text"].as_str().unwrap());
        match offers.iter_mut().find(|offer| offer.prompt == reply.prompt) {
            Some(offer) => offer.commands.extend(commands),
            None => offers.push(Offer { prompt: reply.prompt, commands, answers }),
        }
    }
    // At the other two, `password>` and `file>`, no line is a command.
    assert_eq!(offers.len(), 10);
    offers
}

/// The screen's first field, if that is `Type`. A field's further lines are indented.
fn answers_in(help: &str) -> Option<String> {
    let lines = help.strip_prefix("Type")?.lines().take_while(|line| line.starts_with(' '));
    Some(Vec::from_iter(lines.map(str::trim)).join(" "))
}

fn table_of_answers(offers: &[Offer]) -> String {
    let mut text =
        String::from("\n## Prompts\n\n| prompt | takes, besides commands |\n|---|---|\n");
    for Offer { prompt, answers, .. } in offers {
        if let Some(answers) = answers {
            text += &format!("| `{prompt}>` | {} |\n", with_code_spans(answers));
        }
    }
    text
}

fn section(host: &mut Bot, name: &str, offers: &[Offer]) -> String {
    let reply = host.does(&format!("help {name}"));
    let [usage, help] = ["usage", "text"].map(|field| reply.info("help")[field].as_str().unwrap());
    let mut text = format!("\n### {name}\n\n`{usage}`\n");
    // The screen opens with the usage, and indents what follows it.
    let (_, prose) = help.split_once("\n  ").unwrap();
    for paragraph in prose.split("\n\n") {
        let words = Vec::from_iter(paragraph.split_whitespace());
        text += &format!("\n{}\n", with_code_spans(&words.join(" ")));
    }
    text + &where_offered(name, offers)
}

fn where_offered(name: &str, offers: &[Offer]) -> String {
    let (with, without): (Vec<_>, Vec<_>) =
        offers.iter().partition(|offer| offer.commands.iter().any(|it| it == name));
    let prompts = |offers: &[&Offer]| {
        Vec::from_iter(offers.iter().map(|offer| format!("`{}>`", offer.prompt))).join(", ")
    };
    match (with.len(), without.len()) {
        (0, _) | (_, 0) => String::new(),
        (_, 1..=3) => format!("\nIt is offered at every prompt but {}.\n", prompts(&without)),
        _ => format!("\nIt is offered at {}.\n", prompts(&with)),
    }
}

/// A screen puts what can be typed in single quotes. An apostrophe never opens a word.
fn with_code_spans(prose: &str) -> String {
    let (mut text, mut is_open) = (String::new(), false);
    for letter in prose.chars() {
        let is_quote = letter == '\'' && (is_open || text.is_empty() || text.ends_with(' '));
        is_open ^= is_quote;
        text.push(if is_quote { '`' } else { letter });
    }
    assert!(!is_open, "a quote is not closed: {prose}");
    text
}
