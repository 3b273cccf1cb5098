//! Seeded nonsense at every prompt. The harness fails any test whose server has panicked.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::command_reference::table_of_commands;
use crate::harness::{Bot, GAME01, Server, Setup};

/// `quit` and `json` are left out, since they would end a run on text screens.
static COMMANDS: LazyLock<String> = LazyLock::new(|| {
    let names = table_of_commands().into_iter().map(|(_, name)| name);
    names.filter(|name| !["quit", "json"].contains(name)).collect::<Vec<_>>().join(" ")
});

const WORDS: &str = "0 1 2 3 8 9 20 100 -1 +1 00 2.5 1e9 255 65536 4294967295 4294967296 \
    9223372036854775807 -9223372036854775808 18446744073709551615 \
    99999999999999999999999999999999999999999 ４ ٣ ½ , ,, 1,1,1 e,d,d elf elves dwarf dwarf1 elf0 \
    elf99999999999 hobbit none me weapon w n north e api yes no on off auto seed page open referee \
    stay new rivals address quest zero daily cellar game01 ada guest1 guest-1 guest99999999999999999999 é ß İ ǅ 李 \
    gues李 🦀 👩‍💻 \u{301} \u{200b} \u{202e} \u{feff} ﷽ ' \" \\ % {} ../x color ? - \t \x07 \x1b[A";

/// Lines that lead from the lobby to each prompt.
const WAYS_IN: [&[&str]; 15] = [
    &[],
    &["quest cellar"],
    &["quest cellar seed 1", ""],
    &["quest barrow seed 2", ""],
    &["quest warren seed 3", ""],
    &["quest chasm seed 4", "", "hobbit weapon"],
    &["zero spark"],
    &["zero game01", "0 1 1"],
    &["watch ada"],
    &["race zero"],
    &["invite cellar"],
    &["rivals new seed 5"],
    &["rivals new seed 6", "start 4"],
    &["replay 1"],
    &["password"],
];

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        words.split(' ').nth(self.below(words.split(' ').count())).unwrap()
    }

    fn line(&mut self) -> String {
        let mut line =
            String::from(self.word([&*COMMANDS, &*COMMANDS, WORDS][self.0 as usize % 3]));
        for _ in 0..self.below(4) {
            line += [" ", " ", " ", " ", "  ", ",", ""][self.below(7)];
            line += &self.word(WORDS).repeat(if self.below(40) == 0 { 200 } else { 1 });
        }
        line
    }
}

/// Each line of a run, and whether it is a random one.
fn script(seed: u64) -> Vec<(String, bool)> {
    let (mut dice, mut lines) = (Dice(seed), Vec::new());
    for way_in in WAYS_IN.iter().cycle().take(WAYS_IN.len() * 8) {
        lines.extend(way_in.iter().map(|&line| (line.into(), false)));
        lines.extend((0..15).map(|_| (dice.line(), true)));
        // Enter cancels a password, and a dot ends a file.
        lines.extend(["", ".", "leave"].map(|line| (line.into(), false)));
    }
    lines
}

/// A server with a game to replay, and a player to watch.
fn lively_server() -> (Server, Bot) {
    let server = Setup::new().limit("unfinished_games", 0).start();
    let mut ada = server.bot_named("ada");
    ada.does("zero game01");
    ada.does_all(GAME01);
    ada.does("zero game01");
    (server, ada)
}

#[test]
fn any_line_at_any_prompt_gets_exactly_one_prompt() {
    let (server, _ada) = lively_server();
    let (mut bot, mut prompt, mut tried) = (server.bot(), "lobby".to_owned(), BTreeSet::new());
    for (line, is_random) in script(1) {
        tried.extend(is_random.then_some(prompt));
        prompt = bot.types(&line).prompt;
    }
    // A bot gets a replay all at once, and never sees that prompt.
    assert_eq!(tried.len(), 11, "only these prompts were tried: {tried:?}");
    bot.client.send("quit\n");
    assert!(!bot.client.read_to_end().contains(r#""type":"prompt""#));
}

#[test]
fn any_line_at_any_prompt_can_be_answered_on_any_screen() {
    for (seed, screen) in [(2, "colour on"), (3, "width 20"), (4, "reader on")] {
        let (server, _ada) = lively_server();
        let mut client = server.join();
        let (mut reply, mut tried) = (client.types(screen), BTreeSet::new());
        for (line, is_random) in script(seed) {
            tried.extend(reply.lines().last().filter(|_| is_random).map(String::from));
            reply = client.types(&line);
        }
        assert_eq!(tried.len(), 12, "only these prompts were tried: {tried:?}");
        client.send("quit\n");
        assert_eq!(client.read_to_end().matches("Farewell.").count(), 1);
    }
}
