//! Talking, and being left alone.

use protocol::{Code, Refusal};

use super::Args;
use super::args::first_word;
use crate::client::{Client, CommandResult};
use crate::identity::{self, Name, PlayerId};
use crate::model::{Channel, Speech};
use crate::store::moderation;
use crate::util::words::quote;
use crate::view::{self, Topic};

/// The store is asked each time, so that a host's mark ends when `admin revoke` does.
async fn speech<'a>(client: &mut Client, text: &'a str) -> Result<Speech<'a>, Refusal> {
    identity::commands::check_holds_no_secret(client, text).await?;
    Ok(Speech { text, by_a_host: client.hub.identities.confirm(&client.me).await? })
}

pub(super) async fn say(client: &mut Client, args: Args<'_>) -> CommandResult {
    let speech = speech(client, args.text).await?;
    let channel = client.hub.talk.say(&client.me, speech, false)?;
    if channel == Channel::Watchers && !std::mem::replace(&mut client.knows_of_cheer, true) {
        view::watching::draw_how_to_cheer(&mut client.out);
    }
    Ok(())
}

pub(super) async fn cheer(client: &mut Client, args: Args<'_>) -> CommandResult {
    let speech = speech(client, args.text).await?;
    client.hub.talk.say(&client.me, speech, true).map(drop)
}

pub(super) async fn tell(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (name, text) = first_word(args.text);
    if text.is_empty() {
        return Err(args.misused());
    }
    let speech = speech(client, text).await?;
    client.hub.talk.tell(&client.me, name, speech)
}

pub(super) async fn block(client: &mut Client, args: Args<'_>) -> CommandResult {
    if args.text.is_empty() {
        let blocks = blocks_of(client).await?;
        let names: Vec<Name> = blocks.into_iter().map(|(_, name)| name).collect();
        identity::screens::draw_blocks(&mut client.out, &names);
        return Ok(());
    }
    let other = client.hub.identities.find_recent(client.payer(), args.text).await?;
    if other.id == client.me.id() {
        return Err(Code::Usage.because("That is you.").advise("'who' lists the others."));
    }
    let text = format!("{} can no longer reach, watch or join you.", other.name);
    client.hub.blocks.block(&client.me, other).await?;
    client.out.note(Topic::Block, text);
    Ok(())
}

/// Looks among those who are blocked, since someone else may have taken the name since.
pub(super) async fn unblock(
    client: &mut Client,
    Args { text: typed, .. }: Args<'_>,
) -> CommandResult {
    let number = Name::guest_number(typed);
    let is_meant = |(id, name): &(PlayerId, Name)| number == Some(*id) || name.answers_to(typed);
    let blocks = blocks_of(client).await?;
    let renamed =
        client.hub.identities.find_recent(client.payer(), typed).await.map(|player| player.id);
    let meant = blocks.iter().find(|block| is_meant(block));
    let (id, name) =
        meant.or(blocks.iter().find(|(id, _)| renamed == Ok(*id))).cloned().ok_or_else(|| {
            Code::NotFound
                .because(format!("You do not block {}.", quote(typed)))
                .advise("'block' lists whom you do.")
        })?;
    client.hub.blocks.unblock(&client.me, id).await?;
    client.out.note(Topic::Block, format!("{name} is no longer blocked."));
    Ok(())
}

pub(super) async fn blocks_of(client: &Client) -> Result<Vec<(PlayerId, Name)>, Refusal> {
    let me = client.me.id();
    client.read(move |db| moderation::blocks(db, me)).await
}
