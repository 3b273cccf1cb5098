//! An SSH key as a way back: it signs its player in, and follows whoever the connection becomes.

use super::account::welcome_back;
use crate::client::{Client, Done, HeldKey, enter};
use crate::hub::{Dismissal, KeyOwner};
use crate::player::Player;
use crate::player::secret::PublicKey;
use crate::refusal::{Code, Refusal};
use crate::view::account as view;

/// Signs in whoever `key` belongs to, unless they are connected already.
pub(crate) async fn arrive(client: &mut Client, key: Option<PublicKey>, shows_lobby: bool) {
    let owner = match key {
        Some(key) => client.hub.keys.sign_in(&client.me, key, false).await,
        None => Ok(KeyOwner::Nobody),
    };
    let me = client.me.player();
    client.key = key.zip(owner.as_ref().ok()).map(|(key, owner)| {
        Box::new(match owner {
            KeyOwner::Nobody => HeldKey::loose(key),
            KeyOwner::Connected(owner) => HeldKey::of(key, owner.id, &me),
            KeyOwner::SignedIn(_) => HeldKey::of(key, me.id, &me),
        })
    });
    client.fit(client.terminal);
    if owner.as_ref().is_err_and(|refusal| refusal.code == Code::Banned) {
        return client.dismiss(Dismissal::Banned.into(), Dismissal::Banned.text());
    }
    if shows_lobby {
        client.show_lobby();
    }
    match owner {
        Ok(KeyOwner::Nobody) => {}
        Ok(KeyOwner::Connected(owner)) => view::draw_key_in_use(&mut client.out, &owner.name),
        Ok(KeyOwner::SignedIn(back)) => {
            if back.lost_name.is_some() {
                view::draw_welcome_back(&mut client.out, &me, back.lost_name.as_ref());
            }
            if shows_lobby && !back.unfinished.is_empty() {
                view::draw_unfinished(&mut client.out, &back.unfinished);
            }
        }
        Err(refusal) => view::draw_key_failure(&mut client.out, &refusal),
    }
}

/// Gives the key to this connection's player, once there is something to come back to.
pub(super) async fn follow_player(client: &mut Client) {
    let me = client.me.player();
    let is_worth_keeping =
        (client.code.is_some() || me != Player::guest(me.id)) && !client.may_only_watch();
    let Some(held) =
        client.key.as_mut().filter(|held| is_worth_keeping && !held.is_settled_for(&me))
    else {
        return;
    };
    let given = client.hub.keys.give(&client.me, held.key).await;
    held.settle(&me, given == Ok(true));
    if let Err(refusal) = given {
        view::draw_key_failure(&mut client.out, &refusal);
    }
}

/// For a `resume` on a connection whose key is another player's. False if it is no such connection.
pub(super) async fn take_over(client: &mut Client) -> Result<bool, Refusal> {
    let Some(key) =
        client.key.as_ref().filter(|held| held.is_anothers(client.me.id())).map(|held| held.key)
    else {
        return Ok(false);
    };
    let KeyOwner::SignedIn(back) = client.hub.keys.sign_in(&client.me, key, true).await? else {
        return Ok(false);
    };
    let me = client.me.player();
    (client.key, client.code) = (Some(Box::new(HeldKey::of(key, me.id, &me))), None);
    if let Some(&latest) = welcome_back(client, back).first() {
        enter::unfinished(client, latest).await?;
    }
    Ok(true)
}

/// The key no longer brings back this player, until `follow_player` gives it to them again.
pub(super) async fn let_go(client: &mut Client) -> Done {
    if let Some(held) = &mut client.key {
        client.hub.keys.take_from(client.me.id(), held.key).await?;
        **held = HeldKey::loose(held.key);
    }
    Ok(())
}
