//! Talking, and being left alone.

use games::words::quote;
use protocol::{Channel, Code, Refusal, Topic};

use super::screens;
use super::service::Speech;
use crate::identity;
use crate::ids::{GameId, PlayerId};
use crate::names::Name;
use crate::session::{Args, Client, CommandResult, first_word};
use crate::table::Playback;

/// The store is asked each time, so that a host's mark ends when `admin revoke` does.
async fn speech<'a>(client: &mut Client, text: &'a str) -> Result<Speech<'a>, Refusal> {
    identity::commands::check_holds_no_secret(client, text).await?;
    Ok(Speech { text, by_a_host: client.app.identities.confirm(&client.me).await? })
}

pub(crate) async fn say(client: &mut Client, args: Args<'_>) -> CommandResult {
    let speech = speech(client, args.text).await?;
    let channel = client.app.talk.say(&client.me, speech)?;
    let has_players = client.place.vote_prompt().is_none();
    if channel == Channel::Watchers && has_players && !client.knows_of_cheer {
        client.knows_of_cheer = true;
        screens::draw_how_to_cheer(&mut client.out);
    }
    Ok(())
}

pub(crate) async fn cheer(client: &mut Client, args: Args<'_>) -> CommandResult {
    let speech = speech(client, args.text).await?;
    client.app.talk.cheer(&client.me, speech)
}

pub(crate) async fn tell(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (name, text) = first_word(args.text);
    if text.is_empty() {
        return Err(args.misused());
    }
    let speech = speech(client, text).await?;
    client.app.talk.tell(&client.me, name, speech)
}

pub(crate) async fn tell_all(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (id, text) = first_word(args.text);
    let id = GameId(id.parse().map_err(|_| args.misused())?);
    if text.is_empty() {
        return Err(args.misused());
    }
    let me = client.me.id();
    let not_mine = || {
        Code::NotFound
            .because(format!("You have no part in a shared game or race {id}."))
            .advise("'history' and 'races' list yours.")
    };
    // Held until the line is sent, since only a loaded race knows who is in it.
    let race = client.app.races.load(client.payer(), id).await?;
    let players = match &race {
        Some(live) if live.race().includes(me) => Vec::new(),
        Some(_) => return Err(not_mine()),
        None => {
            let playback = Playback::open(&client.app.store.reader, client.payer(), id).await?;
            let record = playback.ok_or_else(not_mine)?.record;
            if !record.header.is_shared() || record.seat_of(me).is_none() {
                return Err(not_mine());
            }
            client.viewer().check_game(&record)?;
            record.seats.iter().map(|seat| seat.player).collect()
        }
    };
    let speech = speech(client, text).await?;
    client.app.talk.tell_all(&client.me, speech, id, players)
}

pub(crate) async fn block(client: &mut Client, args: Args<'_>) -> CommandResult {
    if args.text.is_empty() {
        let blocks = blocks_of(client).await?;
        let names: Vec<Name> = blocks.into_iter().map(|(_, name)| name).collect();
        screens::draw_blocks(&mut client.out, &names);
        return Ok(());
    }
    let other = client.app.identities.find_recent(client.payer(), args.text).await?;
    client.check_is_not_me(other.id)?;
    let text = format!("{} can no longer reach, watch or join you.", other.name);
    client.app.talk.blocks.block(&client.me, other).await?;
    client.out.tell(Topic::Block { blocked: None }, text);
    Ok(())
}

pub(crate) async fn unblock(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (id, name) = blocked_called(client, args.text).await?.ok_or_else(|| {
        Code::NotFound
            .because(format!("You do not block {}.", quote(args.text)))
            .advise("'block' lists whom you do.")
    })?;
    client.app.talk.blocks.unblock(&client.me, id).await?;
    client.out.tell(Topic::Block { blocked: None }, format!("{name} is no longer blocked."));
    Ok(())
}

/// The names on the client's list of blocks come first, since someone else may have taken one since.
async fn blocked_called(client: &Client, typed: &str) -> Result<Option<(PlayerId, Name)>, Refusal> {
    let blocks = blocks_of(client).await?;
    let number = Name::guest_number(typed);
    let listed = blocks.iter().find(|(id, name)| number == Some(*id) || name.answers_to(typed));
    if listed.is_some() {
        return Ok(listed.cloned());
    }
    match client.app.identities.find_recent(client.payer(), typed).await {
        Ok(renamed) => Ok(blocks.into_iter().find(|(id, _)| *id == renamed.id)),
        Err(Refusal { code: Code::NotFound, .. }) => Ok(None),
        Err(refusal) => Err(refusal),
    }
}

pub(crate) async fn blocks_of(client: &Client) -> Result<Vec<(PlayerId, Name)>, Refusal> {
    let me = client.me.id();
    client.read(move |db| identity::sql::blocks::of(db, me)).await
}
