//! Hashing and checking passwords, on a thread of their own.

use std::io;
use std::sync::Arc;

use protocol::{Code, Refusal};

use super::guesses::Guesses;
use super::secret::Password;
use super::{Connection, sql};
use crate::cost::{Payer, Worker};
use crate::db::Store;
use crate::ids::PlayerId;

const MAX_WAITING_PER_ADDRESS: usize = 512;

pub(super) struct Passwords {
    hasher: Worker,
    guesses: Guesses,
    store: Arc<Store>,
}

impl Passwords {
    pub(super) fn new(store: &Arc<Store>) -> io::Result<Self> {
        let hasher = Worker::spawn("hasher", MAX_WAITING_PER_ADDRESS, || ())?;
        Ok(Self { hasher, guesses: Guesses::new(), store: Arc::clone(store) })
    }

    pub(super) async fn hash(&self, payer: &Payer, password: Password) -> Result<String, Refusal> {
        self.hasher.run(payer, move |()| password.hash()).await?
    }

    /// The account that these open, and its hash. An unknown name and a wrong password get the same answer.
    pub(super) async fn check(
        &self,
        connection: &Connection,
        name: &str,
        password: Password,
    ) -> Result<(PlayerId, String), Refusal> {
        let Connection { ref payer, address, .. } = *connection;
        let typed = name.to_owned();
        let found = self.store.read(payer, move |db| {
            let Some(account) = sql::account(db, &typed)? else { return Ok(None) };
            Ok(sql::password_hash(db, account.id)?.map(|hash| (account, hash)))
        });
        let found = found.await?;
        let guesser = (address, found.as_ref().map(|(account, _)| account.id));
        // Counted as wrong until it proves right, so that many guesses at once are all slowed.
        self.guesses.count_wrong(guesser).await;
        if let Some((account, hash)) = found {
            let stored = hash.clone();
            if self.hasher.run(payer, move |()| password.matches(&stored)).await?? {
                self.guesses.take_back(guesser);
                return Ok((account.id, hash));
            }
        }
        // The name is left out: people do type their password in its place.
        payer.log(|| tracing::warn!(%address, "refused: a wrong name or password"));
        Err(Code::BadLogin.because("Wrong name or password.").advise(
            "Type the command again for another try, or ask the host to reset the password.",
        ))
    }
}
