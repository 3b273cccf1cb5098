//! Talking, and being left alone.

use super::args::{Args, first_word};
use crate::client::{Client, Done};
use crate::model::Channel;
use crate::player::{Likeness, Name, PlayerId};
use crate::refusal::Code;
use crate::util::words::quote;
use crate::view;
use crate::view::Topic;

pub(super) fn say(client: &mut Client, args: Args) -> Done {
    let channel = client.hub.talk.say(&client.me, args.text, false)?;
    if channel == Channel::Watchers && !std::mem::replace(&mut client.knows_of_cheer, true) {
        view::watching::draw_how_to_cheer(&mut client.out);
    }
    Ok(())
}

pub(super) fn cheer(client: &mut Client, args: Args) -> Done {
    client.hub.talk.say(&client.me, args.text, true).map(drop)
}

pub(super) fn tell(client: &mut Client, args: Args) -> Done {
    match first_word(args.text) {
        (_, "") => Err(args.misused()),
        (name, text) => client.hub.talk.tell(&client.me, name, text),
    }
}

pub(super) async fn block(client: &mut Client, args: Args<'_>) -> Done {
    if args.text.is_empty() {
        let blocks = client.hub.blocks.of(client.me.id()).await?;
        let names: Vec<Name> = blocks.into_iter().map(|(_, name)| name).collect();
        view::account::draw_blocks(&mut client.out, &names);
        return Ok(());
    }
    let other = client.hub.profiles.find(args.text).await?;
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
    let (id, name) = blocks.into_iter().find(is_meant).ok_or_else(|| {
        Code::NotFound
            .because(format!("You do not block {}. 'block' lists whom you do.", quote(typed)))
    })?;
    client.hub.blocks.unblock(client.me.id(), id).await?;
    client.out.note(Topic::Block, format!("{name} is no longer blocked."));
    Ok(())
}
