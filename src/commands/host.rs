//! What a host can do. Every act is logged.

use std::net::IpAddr;

use super::args::{Args, strip_last_word};
use crate::client::{Client, Done};
use crate::games::Kind;
use crate::hub::Dismissal;
use crate::player::Player;
use crate::refusal::{Code, Refusal};
use crate::view;
use crate::view::Topic;

fn log(client: &Client, act: &str, on: &str) {
    tracing::info!(host = ?client.me.name().as_str(), ?on, "host: {act}");
}

fn confirm(client: &mut Client, act: &str, on: &str, text: String) -> Done {
    log(client, act, on);
    client.out.note(Topic::Host, text);
    Ok(())
}

/// The account of that name, or else someone connected or just gone, or else a stored guest.
async fn subject(client: &Client, name: &str) -> Result<Player, Refusal> {
    let player = match (client.hub.profiles.find(name).await, client.hub.online.last_seen(name)) {
        (Ok(account), _) if account.account => account,
        (_, Some((player, _))) => player,
        (stored, None) => stored?,
    };
    if player.id == client.me.id() {
        return Err(Code::Usage.because("That is you. 'who' lists the others."));
    }
    Ok(player)
}

pub(super) async fn kick(client: &mut Client, args: Args<'_>) -> Done {
    let (Player { id, name, .. }, online) = (subject(client, args.text).await?, &client.hub.online);
    let connection = online.get(id).ok_or_else(|| online.no_one_called(args.text))?;
    connection.inbox.dismiss(Dismissal::Kicked);
    confirm(client, "kick", name.as_str(), format!("{name} is disconnected, and may come back."))
}

pub(super) async fn mute(client: &mut Client, args: Args<'_>) -> Done {
    set_muted(client, args.text, true).await
}

pub(super) async fn unmute(client: &mut Client, args: Args<'_>) -> Done {
    set_muted(client, args.text, false).await
}

async fn set_muted(client: &mut Client, name: &str, muted: bool) -> Done {
    let player = subject(client, name).await?;
    client.hub.moderation.set_muted(&player, muted).await?;
    let act = if muted { "mute" } else { "unmute" };
    confirm(client, act, player.name.as_str(), format!("{} is {act}d.", player.name))
}

pub(super) async fn ban(client: &mut Client, args: Args<'_>) -> Done {
    let with_address = strip_last_word(args.text, "address").filter(|name| !name.is_empty());
    let name = with_address.unwrap_or(args.text);
    if name.contains(' ') {
        return Err(args.misused());
    }
    let player = subject(client, name).await?;
    let address = with_address.map(|name| last_address(client, &player, name)).transpose()?;
    client.hub.moderation.ban(&player, address).await?;
    let act = address.map_or("ban".into(), |address| format!("ban with address {address}"));
    log(client, &act, player.name.as_str());
    view::host::draw_ban(&mut client.out, &player, address, client.me.address);
    Ok(())
}

fn last_address(client: &Client, player: &Player, name: &str) -> Result<IpAddr, Refusal> {
    let seen = client.hub.online.last_seen(name).filter(|(seen, _)| seen.id == player.id);
    seen.map(|(_, address)| address).ok_or_else(|| {
        Code::NotFound.because(format!(
            "{name} has not been here of late, so their address is unknown. 'ban {name}' needs none."
        ))
    })
}

pub(super) async fn unban(client: &mut Client, Args { text: name, .. }: Args<'_>) -> Done {
    client.hub.moderation.unban(name).await?;
    confirm(client, "unban", name, format!("{name} is no longer banned."))
}

pub(super) async fn recode(client: &mut Client, args: Args<'_>) -> Done {
    let (guest, code) = client.hub.accounts.recode(args.text).await?;
    log(client, "recode", guest.name.as_str());
    let unfinished = client.hub.records.unfinished(guest.id).await.unwrap_or_default();
    view::host::draw_recode(&mut client.out, &guest, code, &unfinished);
    Ok(())
}

pub(super) fn announce(client: &mut Client, args: Args) -> Done {
    client.hub.talk.announce(&client.me, args.text)?;
    log(client, "announce", args.text);
    Ok(())
}

pub(super) async fn reload(client: &mut Client, _: Args<'_>) -> Done {
    let faults = client.hub.catalog.reload().await?;
    log(client, "reload", "the folders");
    let courses = client.hub.catalog.courses();
    let [labyrinths, boards] = Kind::SOLO.map(|kind| courses.names(kind).count());
    view::host::draw_reload(&mut client.out, labyrinths, boards, &faults);
    Ok(())
}
