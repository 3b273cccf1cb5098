//! Talking, and being left alone.

use super::args::{Args, first_word};
use crate::client::{Client, Done};
use crate::model::{Channel, Speech};
use crate::player::{Likeness, Name, PlayerId};
use crate::refusal::Code;
use crate::util::words::quote;
use crate::view;
use crate::view::Topic;

/// The store is asked each time, so that the mark ends when `admin revoke` does.
async fn speech<'a>(client: &Client, text: &'a str) -> Speech<'a> {
    Speech { text, by_a_host: client.hub.moderation.is_host(&client.me).await.unwrap_or(false) }
}

pub(super) async fn say(client: &mut Client, args: Args<'_>) -> Done {
    let channel = client.hub.talk.say(&client.me, speech(client, args.text).await, false)?;
    if channel == Channel::Watchers && !std::mem::replace(&mut client.knows_of_cheer, true) {
        view::watching::draw_how_to_cheer(&mut client.out);
    }
    Ok(())
}

pub(super) async fn cheer(client: &mut Client, args: Args<'_>) -> Done {
    client.hub.talk.say(&client.me, speech(client, args.text).await, true).map(drop)
}

pub(super) async fn tell(client: &mut Client, args: Args<'_>) -> Done {
    match first_word(args.text) {
        (_, "") => Err(args.misused()),
        (name, text) => client.hub.talk.tell(&client.me, name, speech(client, text).await),
    }
}

pub(super) async fn block(client: &mut Client, args: Args<'_>) -> Done {
    if args.text.is_empty() {
        let blocks = client.hub.blocks.of(client.me.id()).await?;
        let names: Vec<Name> = blocks.into_iter().map(|(_, name)| name).collect();
        view::account::draw_blocks(&mut client.out, &names);
        return Ok(());
    }
    let other = client.hub.profiles.find_culprit(args.text).await?;
    if other.id == client.me.id() {
        return Err(Code::Usage.because("That is you. 'who' lists the others."));
    }
    let text = format!("{} can no longer reach, watch or join you.", other.name);
    client.hub.blocks.block(&client.me, other).await?;
    client.out.note(Topic::Block, text);
    Ok(())
}

/// Looks among those who are blocked, since someone else may have taken the name since.
pub(super) async fn unblock(client: &mut Client, Args { text: typed, .. }: Args<'_>) -> Done {
    let (number, likeness) = (Name::guest_number(typed), Likeness::of(typed));
    let is_meant = |(id, name): &(PlayerId, Name)| {
        number == Some(*id) || Likeness::of(name.as_str()).small == likeness.small
    };
    let blocks = client.hub.blocks.of(client.me.id()).await?;
    let renamed = client.hub.profiles.find_culprit(typed).await.map(|player| player.id);
    let meant = blocks.iter().find(|block| is_meant(block));
    let (id, name) =
        meant.or(blocks.iter().find(|(id, _)| renamed == Ok(*id))).cloned().ok_or_else(|| {
            Code::NotFound
                .because(format!("You do not block {}. 'block' lists whom you do.", quote(typed)))
        })?;
    client.hub.blocks.unblock(client.me.id(), id).await?;
    client.out.note(Topic::Block, format!("{name} is no longer blocked."));
    Ok(())
}
