//! Many clients type random commands at each other, across restarts.

use std::thread;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::harness::{Bot, GAME01, PASSWORD, Server, Setup};

const CLIENTS: usize = 16;
const LINES: usize = 120;
/// `#` is a recent game's id, and `@` is a name.
const COMMANDS: &str = "zero|quest|rivals|rivals new|invite|race zero|race quest open|race zero referee|join #|join #|\
    join # elf|join # dwarf|start|start|start|finish|standings|leave|leave|resign|resume|resume #|\
    watch|watch rivals|watch #|watch @|name @|block @|unblock @|private on|private off|say hello|tell @ hello|\
    cheer hello|games|who|history @|scores|replay #|hint|undo|restart|look|logout|login @|register @";
const NAMES: [&str; 8] = ["ada", "bo", "cy", "dee", "eve", "flo", "gus", "hal"];

/// A client, and each way that it has had of coming back.
struct HttpPermit {
    dice: ChaCha8Rng,
    highest_id: u64,
    ways_back: Vec<Vec<String>>,
}

impl HttpPermit {
    fn command(&mut self) -> String {
        let command = *COMMANDS.split('|').collect::<Vec<_>>().choose(&mut self.dice).unwrap();
        let id = (self.highest_id + 3).saturating_sub(self.dice.random_range(0..8));
        command.replace('#', &id.to_string()).replace('@', NAMES.choose(&mut self.dice).unwrap())
    }

    /// Types lines until they are used up, or another client takes this one's player over.
    fn visit(&mut self, mut bot: Bot) {
        let mut lines = self.ways_back.last().cloned().unwrap_or_default().into_iter();
        let mut prompt = String::from("lobby");
        for _ in 0..LINES {
            let line =
                lines.next().unwrap_or_else(|| match (&*prompt, self.dice.random_bool(0.5)) {
                    ("password", _) => PASSWORD.into(),
                    ("party" | "fight" | "way", true) => bot.quest_move(),
                    ("order", true) => {
                        ["", "stay", "weapon"].choose(&mut self.dice).unwrap().to_string()
                    }
                    ("zero", true) => {
                        GAME01[bot.scene["steps"].as_u64().unwrap().min(2) as usize].into()
                    }
                    _ => self.command(),
                });
            let Some(next) = self.types(&mut bot, &line) else { return };
            prompt = next;
        }
        // A second prompt for any line would still be on its way, and `quit` gets none.
        if prompt != "password" || self.types(&mut bot, "").is_some() {
            let _ = std::io::Write::write_all(&mut bot.client.stream, b"quit\n");
            assert!(std::iter::from_fn(|| bot.try_next()).all(|object| object["type"] != "prompt"));
        }
    }

    /// The prompt that answers a line, or `None` after a goodbye.
    fn types(&mut self, bot: &mut Bot, line: &str) -> Option<String> {
        let _ = std::io::Write::write_all(&mut bot.client.stream, format!("{line}\n").as_bytes());
        loop {
            let object = bot.try_next().unwrap_or_else(|| panic!("{line:?} got no answer"));
            assert!(!["storage", "busy"].iter().any(|code| object["code"] == *code), "{object}");
            let id = object["game"].as_u64().max(object["race"].as_u64());
            self.highest_id = self.highest_id.max(id.unwrap_or(0));
            match (object["topic"].as_str(), object["prompt"].as_str()) {
                (_, Some(prompt)) => return Some(prompt.into()),
                (Some("goodbye"), _) => return None,
                (Some("resume"), _) => self.ways_back.push(vec![format!("resume {}", bot.code)]),
                (Some("account"), _) if object["account"] == true => {
                    let name = object["name"].as_str().unwrap();
                    self.ways_back.push(vec![format!("login {name}"), PASSWORD.into()]);
                }
                _ => {}
            }
        }
    }
}

fn number(server: &Server, sql: &str) -> i64 {
    let db = rusqlite::Connection::open(server.path("questline-data/questline.db")).unwrap();
    db.query_row(sql, [], |row| row.get(0)).unwrap()
}

fn is_stored(server: &Server, resume_line: &str) -> bool {
    let hash = Sha256::digest(resume_line.replace("resume ", "").replace('-', ""));
    let hex: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
    number(server, &format!("SELECT count(*) FROM players WHERE code = x'{hex}'")) == 1
}

/// Waits until everyone else has gone, and checks that they left nothing behind.
fn assert_counts_are_zero(server: &Server) {
    let mut last = server.bot();
    assert!((0..100_000).any(|_| last.does("who").info("who")["total"] == 1));
    let welcome = last.does("look").info("welcome").clone();
    assert_eq!(
        json!([welcome["playing"], welcome["watching"], welcome["gatherings"]]),
        json!([0, 0, []])
    );
    assert_eq!(last.does("games").info("games")["games"], json!([]));
}

/// Comes back as a player, and ends all that they have: as a racer, and as a race's owner.
fn wind_up(server: &Server, way_back: &[String]) {
    let mut bot = server.bot();
    let replies: Vec<_> = way_back.iter().map(|line| bot.types(line)).collect();
    let mut reply = replies.into_iter().last().unwrap();
    while reply.prompt != "lobby" || reply.error_code().is_none() {
        let is_referee = reply.all("info").iter().any(|info| info["started"] == Value::Bool(true));
        reply = match &*reply.prompt {
            "lobby" => bot.types("resume"),
            "watch" if is_referee => bot.does("finish"),
            // The clock may end a game of Rivals first.
            "order" => {
                bot.types("resign");
                bot.does("look")
            }
            _ => bot.does("resign"),
        };
    }
}

#[test]
fn each_line_is_answered_once_every_race_can_end_and_every_count_goes_back_to_zero() {
    let mut server =
        Setup::new().limit("chat_lines_per_minute", 0).limit("round_seconds", 0.05).start();
    let visitor = |seed| HttpPermit {
        dice: ChaCha8Rng::seed_from_u64(seed),
        highest_id: 0,
        ways_back: vec![],
    };
    let mut visitors: Vec<HttpPermit> = (0..CLIENTS as u64).map(visitor).collect();
    for signal in [Signal::KILL, Signal::TERM, Signal::KILL] {
        thread::scope(|scope| {
            for visitor in &mut visitors {
                let bot = server.bot();
                scope.spawn(|| visitor.visit(bot));
            }
        });
        assert_counts_are_zero(&server);
        server.stop(signal);
        server.relaunch();
    }
    assert!(
        number(&server, "SELECT count(*) FROM races WHERE round > 0") >= 5,
        "too few races were run"
    );

    let ways_back: std::collections::BTreeSet<_> =
        visitors.iter().flat_map(|it| &it.ways_back).collect();
    // A code that a login has ended would be a wrong guess, and slow the rest.
    let is_alive = |way: &&Vec<String>| way.len() == 2 || is_stored(&server, &way[0]);
    ways_back.into_iter().filter(is_alive).for_each(|way_back| wind_up(&server, way_back));
    let open = "SELECT count(*) FROM racers LEFT JOIN games ON id = game WHERE outcome IS NULL";
    assert_eq!(number(&server, open), 0, "a race cannot end");
    assert_eq!(number(&server, "SELECT count(*) FROM seats WHERE playing"), 0);
    assert_eq!(number(&server, "SELECT count(*) FROM orders"), 0);
    assert_counts_are_zero(&server);
}
