//! A server, its clients, and what they have been promised.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde_json::Value;

use super::snapshot::Snapshot;
use crate::harness::{Bot, Reply, Server};
use crate::races::setup;

pub(super) const CLIENTS: usize = 4;

pub(super) type PlayerId = i64;

pub(super) struct World {
    pub server: Server,
    pub dice: ChaCha8Rng,
    pub clients: Vec<Client>,
    /// Takes no part, and so may see only what is public.
    pub stranger: Bot,
    /// Everyone who has a way of coming back.
    pub people: BTreeMap<PlayerId, Person>,
    pub deleted_names: Vec<String>,
    /// What the latest action did to someone, which excuses changes that are otherwise faults.
    pub merged: Option<(PlayerId, PlayerId)>,
    pub deleted: Option<PlayerId>,
    pub transcript: Vec<String>,
    names_made: usize,
}

pub(super) struct Client {
    pub bot: Bot,
    pub player: PlayerId,
    pub name: String,
    pub prompt: String,
    /// What it has been sent since the invariants were last checked.
    pub received: Vec<Value>,
}

#[derive(Clone, Default)]
pub(super) struct Person {
    /// All that they have gone by, with the present one last.
    pub names: Vec<String>,
    pub is_account: bool,
    /// An account's token, or a guest's resume code.
    pub secret: String,
}

impl Client {
    fn connect(server: &Server) -> Self {
        let mut bot = server.bot();
        let name = bot.does("name").info("name")["name"].as_str().unwrap().to_owned();
        let player = guest_number(&name);
        Self { bot, player, name, prompt: "lobby".into(), received: Vec::new() }
    }
}

pub(super) fn guest_number(name: &str) -> PlayerId {
    name.strip_prefix("guest").unwrap().parse().unwrap()
}

impl World {
    pub(super) fn new(seed: u64) -> Self {
        let server =
            setup().key("web", "off").key("ssh", "off").limit("chat_lines_per_minute", 0).start();
        Self {
            clients: (0..CLIENTS).map(|_| Client::connect(&server)).collect(),
            stranger: server.bot(),
            server,
            dice: ChaCha8Rng::seed_from_u64(seed),
            people: BTreeMap::new(),
            deleted_names: Vec::new(),
            merged: None,
            deleted: None,
            transcript: Vec::new(),
            names_made: 0,
        }
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.server)
    }

    /// No name is part of another, so that one can be searched for.
    pub(super) fn new_name(&mut self) -> String {
        self.names_made += 1;
        format!("pupil{}x", self.names_made)
    }

    /// Types a line for the invariants, and leaves it out of the transcript.
    pub(super) fn asks(&mut self, who: usize, line: &str) -> Reply {
        let client = &mut self.clients[who];
        let reply = client.bot.types(line);
        assert!(!matches!(reply.error_code(), Some("storage" | "busy")), "{line}: {reply:?}");
        client.prompt = reply.prompt.clone();
        client.received.extend(reply.objects.iter().cloned());
        if reply.all("info").iter().any(|info| info["topic"] == "resume") {
            let names = vec![client.name.clone()];
            let new = Person { names, is_account: false, secret: client.bot.code.clone() };
            self.people.entry(client.player).or_insert(new);
        }
        reply
    }

    /// Returns whether the line was accepted.
    pub(super) fn types(&mut self, who: usize, line: &str) -> bool {
        let Client { name, prompt, .. } = &self.clients[who];
        self.transcript.push(format!("{who} {name} {prompt}> {line}"));
        let reply = self.asks(who, line);
        self.transcript.extend(reply.error_code().map(|code| format!("    refused: {code}")));
        reply.error_code().is_none()
    }

    /// Hangs up, waits until the server has noticed, and comes back as a new guest.
    pub(super) fn reconnect(&mut self, who: usize) {
        self.transcript.push(format!("{who} reconnects"));
        let stream = &mut self.clients[who].bot.client.stream;
        // It fails if the server has closed first.
        let _ = stream.shutdown(std::net::Shutdown::Write);
        while self.clients[who].bot.try_next().is_some() {}
        self.clients[who] = Client::connect(&self.server);
    }

    /// For whoever the server has dismissed, because they were `player`.
    pub(super) fn reconnect_all_who_were(&mut self, player: PlayerId, apart_from: Option<usize>) {
        for who in 0..CLIENTS {
            if self.clients[who].player == player && Some(who) != apart_from {
                self.clients[who].bot.until(|object| object["topic"] == "goodbye");
                self.reconnect(who);
            }
        }
    }

    pub(super) fn relaunch(&mut self) {
        self.transcript.push("the server starts again".into());
        self.server.relaunch();
        self.clients = (0..CLIENTS).map(|_| Client::connect(&self.server)).collect();
        self.stranger = self.server.bot();
    }
}
