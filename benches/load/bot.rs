//! A client that follows a script round and round, with one line in flight.

use anyhow::Result;

use crate::client::Client;
use crate::script::{Script, Step};
use crate::tasks;

pub(crate) struct Bot {
    pub client: Client,
    /// How many moves have been answered, and so must have been stored.
    pub moves: u32,
    script: Script,
    next: usize,
}

impl Bot {
    pub(crate) fn new(client: Client, script: &Script) -> Self {
        Self { client, moves: 0, script: script.clone(), next: 0 }
    }

    /// Deals the `scripts` out in turn.
    pub(crate) fn cast(clients: Vec<Client>, scripts: &[Script]) -> Vec<Self> {
        let parts = clients.into_iter().zip(scripts.iter().cycle());
        parts.map(|(client, script)| Self::new(client, script)).collect()
    }

    /// Plays the next line, and returns the size of its reply.
    pub(crate) async fn step(&mut self) -> Result<usize> {
        let Script(steps) = &self.script;
        let Step { line, prompt, is_move } = &steps[self.next];
        let size = self.client.ask_for(line, prompt).await?;
        self.moves += u32::from(*is_move);
        self.next = (self.next + 1) % steps.len();
        Ok(size)
    }

    pub(crate) async fn advance(mut self, lines: usize) -> Result<Self> {
        for _ in 0..lines {
            self.step().await?;
        }
        Ok(self)
    }

    /// From now on, does nothing but `look` at the game as it stands.
    pub(crate) fn only_look(&mut self) {
        let Script(steps) = &self.script;
        let latest = &steps[(self.next + steps.len() - 1) % steps.len()];
        (self.script, self.next) = (Script::repeating("look", &latest.prompt), 0);
    }
}

/// Has all the bots play this many lines each, at once.
pub(crate) async fn advance(bots: Vec<Bot>, lines: usize) -> Result<Vec<Bot>> {
    tasks::all(bots.into_iter().map(|bot| bot.advance(lines))).await
}
