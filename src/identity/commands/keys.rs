//! What a client with an SSH key is shown as it comes, and as the key passes to another player.

use net::PublicKey;
use protocol::{Code, GoodbyeReason, Refusal};

use super::greet;
use crate::identity::keys::Arrival;
use crate::identity::{Dismissal, screens};
use crate::session::{Client, enter};

/// Signs in whoever `key` belongs to, unless they are connected already.
pub(crate) async fn arrive(client: &mut Client, key: Option<PublicKey>, shows_lobby: bool) {
    let arrival = match key {
        Some(key) => client.app.identities.arrive_with(&client.me, key).await,
        None => Ok(Arrival::Unknown),
    };
    client.fit(client.terminal);
    if arrival.as_ref().is_err_and(|refusal| refusal.code == Code::Banned) {
        return client.dismiss_for_good(GoodbyeReason::Banned, Dismissal::Banned.text());
    }
    if shows_lobby {
        client.show_lobby();
    }
    match arrival {
        Ok(Arrival::Unknown) => {}
        Ok(Arrival::InUseBy(owner)) => screens::draw_key_in_use(&mut client.out, &owner),
        Ok(Arrival::SignedIn(welcome)) => {
            if welcome.lost_name.is_some() {
                greet(client, &welcome);
            }
            if shows_lobby && !welcome.unfinished.is_empty() {
                screens::draw_unfinished(&mut client.out, &welcome.unfinished);
            }
        }
        Err(refusal) => screens::draw_key_failure(&mut client.out, &refusal),
    }
}

/// Gives the key to this connection's player, once there is something to come back to.
pub(crate) async fn claim_key(client: &mut Client) {
    if client.me.identity.lock().key_to_claim().is_none() {
        return;
    }
    if let Err(refusal) = Box::pin(client.app.identities.claim_key(&client.me)).await {
        screens::draw_key_failure(&mut client.out, &refusal);
    }
}

/// Handles `resume` for a guest whose SSH key is another player's. Returns false for anyone else.
pub(crate) async fn take_over(client: &mut Client) -> Result<bool, Refusal> {
    let Some(welcome) = client.app.identities.take_over(&client.me).await? else {
        return Ok(false);
    };
    greet(client, &welcome);
    if let Some(&latest) = welcome.unfinished.first() {
        enter::unfinished(client, latest).await?;
    }
    Ok(true)
}
