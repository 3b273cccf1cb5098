//! One client who is guest after guest. Each plays, and then registers or signs in to an account.

use std::convert::Infallible;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::load::{Load, Transcript, rows, text};
use super::session::{Killed, Session};
use super::tally::{Fact, Tally};
use crate::accounts::logged_in;
use crate::harness::{Bot, PASSWORD, Server};
use crate::races::WIN;

/// Hashing a password costs more than all else here, so most sign-ins use a token.
const CHANCE_OF_A_PASSWORD: f64 = 0.2;
const GAMES_PER_ACCOUNT: usize = 5;

/// A reply does not say what it answers, so this load keeps its own record of what it was told.
#[derive(Default)]
pub(super) struct SignIns {
    accounts: Vec<Account>,
    guest: Option<Guest>,
    ended_tokens: Vec<String>,
    /// What has been added to the record since the last check.
    unchecked: Vec<Fact>,
}

struct Account {
    name: String,
    games: Vec<u64>,
    /// Those that no `logout` has been sent for.
    tokens: Vec<String>,
    is_password_checked: bool,
}

struct Guest {
    code: String,
    game: u64,
    /// The account that their unanswered line would make them.
    becoming: Option<String>,
}

#[track_caller]
fn assert_has_games(player: &mut Bot, games: &[u64]) {
    let history = player.does("history").info("history").clone();
    for game in games {
        let is_listed = rows(&history["games"]).iter().any(|row| row["game"] == *game);
        assert!(is_listed, "game {game} is missing from {history}");
    }
}

impl SignIns {
    /// Leaves some games unfinished, and wins the rest.
    fn play_as_a_guest(
        &mut self,
        client: &mut Session,
        dice: &mut ChaCha8Rng,
    ) -> Result<(), Killed> {
        client.does("zero square")?;
        self.guest =
            Some(Guest { code: client.bot.code.clone(), game: client.bot.game(), becoming: None });
        client.does(if dice.random_bool(0.5) { WIN } else { "leave" })?;
        Ok(())
    }

    /// Types the `line` that makes the guest the account `name`.
    fn become_account(
        &mut self,
        client: &mut Session,
        name: &str,
        line: &str,
    ) -> Result<(), Killed> {
        self.guest.as_mut().unwrap().becoming = Some(name.into());
        client.does(line)?;
        self.note_account(name);
        Ok(())
    }

    fn note_account(&mut self, name: &str) {
        let game = self.guest.take().unwrap().game;
        match self.accounts.last_mut() {
            Some(account) if account.name == name => account.games.push(game),
            _ => self.accounts.push(Account {
                name: name.into(),
                games: vec![game],
                tokens: Vec::new(),
                is_password_checked: false,
            }),
        }
    }

    /// Returns the token that was used, if any.
    fn sign_in(
        &mut self,
        client: &mut Session,
        dice: &mut ChaCha8Rng,
    ) -> Result<Option<String>, Killed> {
        let Some(account) = self.accounts.last().filter(|it| it.games.len() < GAMES_PER_ACCOUNT)
        else {
            let name = format!("member{}", self.accounts.len());
            client.does(&format!("register {name}"))?;
            client.does(PASSWORD)?;
            self.become_account(client, &name, PASSWORD)?;
            self.unchecked.push(Fact::Registration);
            return Ok(None);
        };
        let name = account.name.clone();
        let token = if dice.random_bool(CHANCE_OF_A_PASSWORD) {
            None
        } else {
            account.tokens.last().cloned()
        };
        if let Some(token) = &token {
            self.become_account(client, &name, &format!("token {token}"))?;
        } else {
            client.does(&format!("login {name}"))?;
            self.become_account(client, &name, PASSWORD)?;
        }
        self.unchecked.push(Fact::Merge);
        Ok(token)
    }

    /// Their game is still theirs, or else it is the account's that they were becoming.
    fn check_guest(&mut self, server: &Server) {
        let Some(Guest { code, game, becoming }) = &self.guest else { return };
        let mut guest = server.bot();
        if guest.types(&format!("token {code}")).error_code().is_none() {
            assert_has_games(&mut guest, &[*game]);
            self.guest = None;
        } else {
            let name = becoming.clone().expect("a guest's code was shown, and then lost");
            self.note_account(&name);
        }
    }
}

impl Account {
    fn check(&mut self, server: &Server) {
        if !self.is_password_checked || self.tokens.is_empty() {
            assert_has_games(&mut logged_in(server, &self.name), &self.games);
            self.is_password_checked = true;
        }
        for token in &self.tokens {
            let mut bot = server.bot();
            assert_eq!(bot.does(&format!("token {token}")).info("account")["name"], self.name);
            assert_has_games(&mut bot, &self.games);
        }
    }
}

impl Load for SignIns {
    fn connect(&self, server: &Server) -> Vec<Bot> {
        vec![server.bot()]
    }

    fn play(
        &mut self,
        clients: &mut [Session],
        dice: &mut ChaCha8Rng,
    ) -> Result<Infallible, Killed> {
        let client = &mut clients[0];
        loop {
            self.play_as_a_guest(client, dice)?;
            let used = self.sign_in(client, dice)?;
            let tokens = &mut self.accounts.last_mut().unwrap().tokens;
            tokens.push(text(&client.does("token bot")?.info("token")["token"]));
            self.unchecked.push(Fact::Token);

            // Signing out ends the token that signed in.
            tokens.retain(|token| Some(token) != used.as_ref());
            client.does("logout")?;
            if let Some(token) = used {
                self.ended_tokens.push(token);
                self.unchecked.push(Fact::Token);
            }
        }
    }

    fn check(&mut self, server: &Server, _: &[Transcript], tally: &mut Tally) {
        self.check_guest(server);
        for account in &mut self.accounts {
            account.check(server);
        }
        let mut stranger = server.bot();
        for token in &self.ended_tokens {
            stranger.is_refused(&format!("token {token}"), "bad_resume");
        }
        for fact in self.unchecked.drain(..) {
            tally.count(fact);
        }
    }
}
