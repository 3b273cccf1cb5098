//! What a host can do. Every act is logged.

use protocol::{Refusal, Topic};

use super::screens;
use crate::identity::{self, Dismissal, Player};
use crate::session::{Args, Client, CommandResult, strip_last_word};

/// Logs a host's `act` on someone, and tells the host that it is done.
fn report(client: &mut Client, act: &str, on: &str, text: String) -> CommandResult {
    client.log_host_act(act, on);
    client.out.tell(Topic::Host, text);
    Ok(())
}

/// Whom a host means to act on, which is never themselves.
async fn subject(client: &Client, name: &str) -> Result<Player, Refusal> {
    let player = client.app.identities.find_recent(client.payer(), name).await?;
    client.check_is_not_me(player.id)?;
    Ok(player)
}

pub(crate) async fn whois(client: &mut Client, args: Args<'_>) -> CommandResult {
    let player = client.app.identities.find_recent(client.payer(), args.text).await?;
    let whois = client.app.moderation.whois(client.payer(), player).await?;
    client.log_host_act("whois", whois.player.as_str());
    screens::draw_whois(&mut client.out, &whois);
    Ok(())
}

pub(crate) async fn kick(client: &mut Client, args: Args<'_>) -> CommandResult {
    let Player { id, name, .. } = subject(client, args.text).await?;
    let online = &client.app.identities.online;
    let connection = online.get(id).ok_or_else(|| online.no_one_called(args.text))?;
    connection.inbox.dismiss(Dismissal::Kicked);
    report(client, "kick", name.as_str(), format!("{name} is disconnected, and may come back."))
}

pub(crate) async fn mute(client: &mut Client, args: Args<'_>) -> CommandResult {
    set_muted(client, args.text, true).await
}

pub(crate) async fn unmute(client: &mut Client, args: Args<'_>) -> CommandResult {
    set_muted(client, args.text, false).await
}

async fn set_muted(client: &mut Client, name: &str, muted: bool) -> CommandResult {
    let player = subject(client, name).await?;
    if let Some(connection) =
        client.app.identities.set_muted(client.payer(), &player, muted).await?
    {
        let text = if muted { "A host has muted you." } else { "A host has unmuted you." };
        connection.inbox.notify(move |out| out.tell(Topic::Host, text));
    }
    let act = if muted { "mute" } else { "unmute" };
    report(client, act, player.name.as_str(), format!("{} is {act}d.", player.name))
}

pub(crate) async fn ban(client: &mut Client, args: Args<'_>) -> CommandResult {
    let with_address = strip_last_word(args.text, "address").filter(|name| !name.is_empty());
    let name = with_address.unwrap_or(args.text);
    if name.contains(' ') {
        return Err(args.misused());
    }
    let player = subject(client, name).await?;
    let moderation = &client.app.moderation;
    let address =
        with_address.map(|_| moderation.address_to_ban(&player, &client.me)).transpose()?;
    let dropped = moderation.ban(client.payer(), &player, address).await?;
    let act = address.map_or("ban".into(), |address| format!("ban with address {address}"));
    client.log_host_act(&act, player.name.as_str());
    screens::draw_ban(&mut client.out, &player, address, &dropped);
    Ok(())
}

pub(crate) async fn bans(client: &mut Client, args: Args<'_>) -> CommandResult {
    let page = args.page()?;
    let bans = client.app.moderation.bans(client.payer(), page.window()).await?;
    screens::draw_bans(&mut client.out, &page.fill(bans));
    Ok(())
}

pub(crate) async fn unban(client: &mut Client, Args { text: name, .. }: Args<'_>) -> CommandResult {
    client.app.moderation.unban(client.payer(), name).await?;
    report(client, "unban", name, format!("{name} is no longer banned."))
}

pub(crate) async fn recode(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (guest, code) = client.app.identities.recode(client.payer(), args.text).await?;
    client.log_host_act("recode", guest.name.as_str());
    // The code has changed, so it is shown even if their games cannot be read.
    let unfinished = client.read(move |db| identity::sql::unfinished(db, guest.id)).await;
    screens::draw_recode(&mut client.out, &guest, code, unfinished.as_deref().unwrap_or(&[]));
    unfinished.map(drop)
}

pub(crate) async fn announce(client: &mut Client, args: Args<'_>) -> CommandResult {
    identity::commands::check_holds_no_secret(client, args.text).await?;
    client.app.talk.announce(&client.me, args.text)?;
    client.log_host_act("announce", args.text);
    Ok(())
}
