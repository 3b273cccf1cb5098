//! Gathering a Fellowship, and asking friends along to any gathering.

use std::sync::Arc;

use protocol::{Code, Refusal};

use super::args::last_word;
use super::{Args, play};
use crate::client::{Client, CommandResult};
use crate::games::Kind;
use crate::identity::Connection;
use crate::model::{Course, Mode, Occasion, draw_seed};
use crate::util::words::quote;
use crate::view;

const MAX_FRIENDS: usize = 8;

/// At a gathering, every word is a friend's name.
pub(super) async fn invite(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (rest, friends) = split_friends(client, args.text)?;
    match (client.place.gathering(), rest) {
        (Some(_), "") if friends.is_empty() => {
            return Err(Code::Usage
                .because("No one was named.")
                .advise_only("Type 'invite NAME' to ask someone along."));
        }
        (Some(_), "") => {}
        (Some(_), rest) => return Err(client.hub.online.no_one_called(last_word(rest).1)),
        (None, rest) => {
            let course = labyrinth_called(client, rest).await?;
            if !friends.is_empty() {
                client.hub.talk.check_may_speak(&client.me)?;
            }
            play::begin(client, course, draw_seed()?, Mode::Shared, true).await?;
            tell_lobby(client, &friends);
        }
    }
    ask_along(client, &friends)
}

/// Splits the names of people who are here from the end. A labyrinth's name comes first.
fn split_friends<'a>(
    client: &Client,
    mut text: &'a str,
) -> Result<(&'a str, Vec<Arc<Connection>>), Refusal> {
    let (courses, mut friends) = (client.hub.catalog.courses(), Vec::new());
    let wants_a_labyrinth = client.place.gathering().is_none();
    while !(wants_a_labyrinth && courses.get(Kind::Quest, text).is_some()) {
        let (before, name) = last_word(text);
        let Some(friend) = client.hub.online.find(name.trim_end_matches(',')) else { break };
        if friend.id() == client.me.id() {
            return Err(Code::Usage.because("That is you.").advise("'who' lists the others."));
        }
        if friends.len() == MAX_FRIENDS {
            return Err(Code::Usage
                .because("That is too many names.")
                .advise_only(format!("Invite up to {MAX_FRIENDS} at a time.")));
        }
        client.hub.talk.check_takes_messages(&client.me, &friend)?;
        friends.insert(0, friend);
        text = before;
    }
    Ok((text, friends))
}

async fn labyrinth_called(client: &Client, typed: &str) -> Result<Arc<Course>, Refusal> {
    play::course_called(client, Kind::Quest, typed, None).await.map_err(|refusal| {
        if refusal.code != Code::NotFound {
            return refusal;
        }
        refusal.advise(format!("Nor is anyone here called {}.", quote(last_word(typed).1)))
    })
}

fn ask_along(client: &mut Client, friends: &[Arc<Connection>]) -> CommandResult {
    let Some(gathering) = client.place.gathering().filter(|_| !friends.is_empty()) else {
        return Ok(());
    };
    client.hub.talk.let_speak(&client.me)?;
    let mut ids: Vec<_> = friends.iter().map(|friend| friend.id()).collect();
    ids.sort();
    ids.dedup();
    client.hub.invitations.send(&client.me, ids, Occasion::Invited, gathering);
    let names: Vec<_> = friends.iter().map(|friend| friend.name()).collect();
    view::invitation::draw_sent(&mut client.out, &names);
    Ok(())
}

/// Tells the lobby of what this client has just opened, but for `friends`, who are told in person.
pub(crate) fn tell_lobby(client: &Client, friends: &[Arc<Connection>]) {
    if let Some(gathering) = client.place.gathering() {
        let friends: Vec<_> = friends.iter().map(|friend| friend.id()).collect();
        client.hub.invitations.tell_lobby(&client.me, gathering, &friends);
    }
}
