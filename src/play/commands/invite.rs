//! Gathering a Fellowship, and asking friends along to any gathering.

use std::sync::Arc;

use games::Course;
use games::words::quote;
use protocol::{Code, Kind, Occasion, Refusal};

use super::begin;
use crate::identity::Connection;
use crate::session::{Args, Client, CommandResult, last_word};
use crate::table::{Mode, draw_seed};
use crate::{catalog, talk};

const MAX_FRIENDS: usize = 8;

/// At a gathering, every word is a friend's name.
pub(crate) async fn invite(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (rest, friends) = split_friends(client, args.text)?;
    match (client.place.gathering(), rest) {
        (Some(_), "") if friends.is_empty() => {
            return Err(Code::Usage
                .because("No one was named.")
                .advise_only("Type 'invite NAME' to ask someone along."));
        }
        (Some(_), "") => {}
        (Some(_), rest) => {
            return Err(client.app.identities.online.no_one_called(last_word(rest).1));
        }
        (None, rest) => {
            let course = labyrinth_called(client, rest).await?;
            if !friends.is_empty() {
                client.app.talk.check_may_speak(&client.me)?;
            }
            begin(client, course, draw_seed()?, Mode::Shared, true).await?;
            client.tell_lobby(&Vec::from_iter(friends.iter().map(|friend| friend.id())));
        }
    }
    invite_friends(client, &friends)
}

/// Splits the names of people who are here from the end. A labyrinth's name comes first.
fn split_friends<'a>(
    client: &Client,
    mut text: &'a str,
) -> Result<(&'a str, Vec<Arc<Connection>>), Refusal> {
    let courses = client.app.catalog.courses();
    let mut friends = Vec::new();
    let wants_a_labyrinth = client.place.gathering().is_none();
    while !(wants_a_labyrinth && courses.get(Kind::Quest, text).is_some()) {
        let (before, name) = last_word(text);
        let Some(friend) = client.app.identities.online.find(name.trim_end_matches(',')) else {
            break;
        };
        client.check_is_not_me(friend.id())?;
        if friends.len() == MAX_FRIENDS {
            return Err(Code::Usage
                .because("That is too many names.")
                .advise_only(format!("Invite up to {MAX_FRIENDS} at a time.")));
        }
        client.app.talk.check_takes_messages(&client.me, &friend)?;
        friends.insert(0, friend);
        text = before;
    }
    Ok((text, friends))
}

async fn labyrinth_called(client: &Client, typed: &str) -> Result<Arc<Course>, Refusal> {
    catalog::commands::course_called(client, Kind::Quest, typed, None).await.map_err(|refusal| {
        if refusal.code != Code::NotFound {
            return refusal;
        }
        refusal.advise(format!("Nor is anyone here called {}.", quote(last_word(typed).1)))
    })
}

fn invite_friends(client: &mut Client, friends: &[Arc<Connection>]) -> CommandResult {
    let Some(gathering) = client.place.gathering() else { return Ok(()) };
    if friends.is_empty() {
        return Ok(());
    }
    client.app.talk.check_and_charge_a_line(&client.me)?;
    let mut ids: Vec<_> = friends.iter().map(|friend| friend.id()).collect();
    ids.sort();
    ids.dedup();
    client.app.talk.invitations.send(&client.me, ids, Occasion::Invited, gathering);
    let names: Vec<_> = friends.iter().map(|friend| friend.name()).collect();
    talk::screens::draw_sent(&mut client.out, &names);
    Ok(())
}
