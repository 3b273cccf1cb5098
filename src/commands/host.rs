//! What a host can do. Every act is logged.

use protocol::{Code, Refusal};

use super::Args;
use super::args::strip_last_word;
use crate::client::{Client, CommandResult};
use crate::hub::{Dismissal, Message};
use crate::identity::{self, Player};
use crate::store::games;
use crate::view::{self, Topic};

fn log(client: &Client, act: &str, on: &str) {
    tracing::info!(host = ?client.me.name().as_str(), ?on, "host: {act}");
}

fn confirm(client: &mut Client, act: &str, on: &str, text: String) -> CommandResult {
    log(client, act, on);
    client.out.note(Topic::Host, text);
    Ok(())
}

async fn subject(client: &Client, name: &str) -> Result<Player, Refusal> {
    let player = client.hub.identities.find_recent(client.payer(), name).await?;
    if player.id == client.me.id() {
        return Err(Code::Usage.because("That is you.").advise("'who' lists the others."));
    }
    Ok(player)
}

pub(super) async fn whois(client: &mut Client, args: Args<'_>) -> CommandResult {
    let player = client.hub.identities.find_recent(client.payer(), args.text).await?;
    let whois = client.hub.moderation.whois(client.payer(), player).await?;
    log(client, "whois", whois.player.as_str());
    view::host::draw_whois(&mut client.out, &whois);
    Ok(())
}

pub(super) async fn kick(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (Player { id, name, .. }, online) = (subject(client, args.text).await?, &client.hub.online);
    let connection = online.get(id).ok_or_else(|| online.no_one_called(args.text))?;
    connection.inbox.dismiss(Dismissal::Kicked);
    confirm(client, "kick", name.as_str(), format!("{name} is disconnected, and may come back."))
}

pub(super) async fn mute(client: &mut Client, args: Args<'_>) -> CommandResult {
    set_muted(client, args.text, true).await
}

pub(super) async fn unmute(client: &mut Client, args: Args<'_>) -> CommandResult {
    set_muted(client, args.text, false).await
}

async fn set_muted(client: &mut Client, name: &str, muted: bool) -> CommandResult {
    let player = subject(client, name).await?;
    if let Some(connection) =
        client.hub.identities.set_muted(client.payer(), &player, muted).await?
    {
        let text = if muted { "A host has muted you." } else { "A host has unmuted you." };
        connection.inbox.send(Message::Note(Topic::Host, text.into()));
    }
    let act = if muted { "mute" } else { "unmute" };
    confirm(client, act, player.name.as_str(), format!("{} is {act}d.", player.name))
}

pub(super) async fn ban(client: &mut Client, args: Args<'_>) -> CommandResult {
    let with_address = strip_last_word(args.text, "address").filter(|name| !name.is_empty());
    let name = with_address.unwrap_or(args.text);
    if name.contains(' ') {
        return Err(args.misused());
    }
    let player = subject(client, name).await?;
    let moderation = &client.hub.moderation;
    let address =
        with_address.map(|_| moderation.address_to_ban(&player, &client.me)).transpose()?;
    let dropped = moderation.ban(client.payer(), &player, address).await?;
    let act = address.map_or("ban".into(), |address| format!("ban with address {address}"));
    log(client, &act, player.name.as_str());
    view::host::draw_ban(&mut client.out, &player, address, &dropped);
    Ok(())
}

pub(super) async fn bans(client: &mut Client, args: Args<'_>) -> CommandResult {
    let page = args.page()?;
    let bans = client.hub.moderation.bans(client.payer(), page.window()).await?;
    view::lists::draw_bans(&mut client.out, &page.fill(bans));
    Ok(())
}

pub(super) async fn unban(client: &mut Client, Args { text: name, .. }: Args<'_>) -> CommandResult {
    client.hub.moderation.unban(client.payer(), name).await?;
    confirm(client, "unban", name, format!("{name} is no longer banned."))
}

pub(super) async fn recode(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (guest, code) = client.hub.identities.recode(client.payer(), args.text).await?;
    log(client, "recode", guest.name.as_str());
    // The code has changed, so it is shown even if their games cannot be read.
    let unfinished = client.read(move |db| games::unfinished(db, guest.id)).await;
    view::host::draw_recode(&mut client.out, &guest, code, unfinished.as_deref().unwrap_or(&[]));
    unfinished.map(drop)
}

pub(super) async fn announce(client: &mut Client, args: Args<'_>) -> CommandResult {
    identity::commands::check_holds_no_secret(client, args.text).await?;
    client.hub.talk.announce(&client.me, args.text)?;
    log(client, "announce", args.text);
    Ok(())
}

pub(super) async fn reload(client: &mut Client, _: Args<'_>) -> CommandResult {
    let reloaded = client.hub.catalog.reload(client.payer()).await?;
    log(client, "reload", "the folders");
    view::host::draw_reload(&mut client.out, &reloaded);
    Ok(())
}

pub(super) async fn stats(client: &mut Client, _: Args<'_>) -> CommandResult {
    view::stats::draw(&mut client.out, &client.hub.monitor.stats().await);
    Ok(())
}
