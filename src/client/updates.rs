//! Brings a client up to date with its table, its race and its inbox. A player's own move reaches
//! their screen this way too, so that they and their watchers are shown the same thing.

use std::sync::Arc;

use protocol::Phase;
use tokio::time::Instant;

use super::watching::Step;
use super::{Client, Place, Seated, Watching, ending, enter};
use crate::games::Kind;
use crate::hub::{Delivery, Dismissal, Message};
use crate::model::Channel;
use crate::table::Reading;
use crate::util::author::Author;
use crate::view::{self, EntryKind, Role, Topic};
use crate::{identity, race};

const CLOSED: &str = "This game is no longer open to you.";

/// How far reading a table's log got.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LogRead {
    Everything,
    /// A watcher who is far behind gets one write's worth, and then a chance to type.
    Part,
    Ejected,
}

/// For news that comes between replies.
pub(crate) async fn tell_news(client: &mut Client) {
    if client.is_waiting() {
        client.active_at = Instant::now();
    }
    update(client, None).await;
    if !client.out.is_empty() || client.question_due {
        client.prompt_again();
    }
}

/// For the end of a reply. What this session has done is its answer, and the rest is news.
pub(crate) async fn catch_up(client: &mut Client) {
    update(client, Some(Author::current())).await;
}

async fn update(client: &mut Client, answering: Option<Author>) {
    // The inbox is taken first, so that a game on offer cannot displace the last moves of this one.
    let Delivery { messages, missed, offer, dismissal } = client.me.inbox.take();
    // A change of place below is news if what led to it was.
    let mut cause_is_news = answering.is_none() || offer.is_some();
    let is_shut_out = is_shut_out(client);
    cause_is_news |= is_shut_out;
    let read = if is_shut_out {
        LogRead::Ejected
    } else {
        read_table(client, answering, &mut cause_is_news)
    };
    if missed > 0 {
        client.out.set_news(true);
        view::watching::draw_missed_messages(&mut client.out, missed);
    }
    for (message, author) in messages {
        // It may have been said after the game closed, while this session had yet to notice.
        if is_shut_out && matches!(&message, Message::Chat(chat) if chat.channel == Channel::Table)
        {
            continue;
        }
        let is_news = Some(author) != answering;
        if let (Message::Race(bulletin), Place::Race(_)) = (&message, &client.place)
            && bulletin.has_new_stage()
        {
            cause_is_news = is_news;
        }
        client.out.set_news(is_news);
        show_message(client, message);
    }
    if let Some(why) = dismissal {
        return say_goodbye(client, why);
    }
    client.out.set_news(cause_is_news);
    let mut has_moved_on = false;
    match &mut client.place {
        Place::Playing(seat) if read == LogRead::Ejected => {
            let game = seat.cursor.table.id;
            enter::lobby(client, &format!("You have given up your seat in game {game}."));
        }
        Place::Playing(seat) if ending::is_due(&seat.cursor.current.scene) => {
            Box::pin(ending::lead_on(client)).await;
        }
        Place::Playing(Seated { cursor, race: Some(attendance), .. })
            if cursor.current.scene.phase == Phase::Over =>
        {
            let (live, game) = (Arc::clone(&attendance.live), cursor.table.id);
            has_moved_on = race::follow::after_game(client, &live, game);
        }
        Place::Playing(seat) if seat.cursor.current.scene.phase == Phase::Over => {
            let because = match seat.cursor.current.scene.kind {
                Kind::Rivals => {
                    "'rematch' gathers the same table again, 'replay' shows that game, and 'rivals' finds another."
                }
                _ => "",
            };
            enter::lobby(client, because);
        }
        Place::Watching(watching) => {
            let step = watching.next_step(read, offer);
            take_step(client, step, read);
        }
        Place::Replaying(_) if is_shut_out => enter::lobby(client, CLOSED),
        Place::Race(_) => has_moved_on = Box::pin(race::follow::follow_race(client)).await,
        _ => {}
    }
    // The next round may have begun already, or be over: a board of zeros is won at once.
    if has_moved_on {
        Box::pin(update(client, answering.filter(|_| !cause_is_news))).await;
    }
    // Watchers who come and go are told of with the player's next screen, not one by one.
    if client.question_due {
        client.out.set_news(true);
        tell_of_watchers(client, false);
    }
    client.out.set_news(false);
}

/// Whether the game that this client watches or replays has closed to it.
fn is_shut_out(client: &Client) -> bool {
    match &client.place {
        Place::Watching(Watching { cursor: Some(cursor), .. }) => {
            let viewer = client.viewer();
            cursor.table.read(|record| viewer.check_game(record).is_err())
        }
        Place::Replaying(replaying) => {
            client.viewer().check_game(replaying.replay.record()).is_err()
        }
        _ => false,
    }
}

fn read_table(client: &mut Client, answering: Option<Author>, is_news: &mut bool) -> LogRead {
    let Some(cursor) = client.place.cursor_mut() else { return LogRead::Everything };
    let mut seats_to_move = cursor.current.scene.turn.len();
    while let Some(reading) = cursor.read() {
        let (entry, role) = (&cursor.current, cursor.role());
        *is_news = match reading {
            Reading::Entry => Some(entry.author) != answering,
            Reading::Ejected if role == Role::Player => *is_news,
            Reading::Ejected | Reading::Skipped => true,
        };
        client.out.set_news(*is_news);
        match reading {
            Reading::Ejected => return LogRead::Ejected,
            Reading::Entry => client.out.entry(entry, role),
            Reading::Skipped => view::watching::draw_skip(&mut client.out, entry, role),
        }
        client.question_due |= match &entry.kind {
            EntryKind::Move { events, .. } => !events.iter().all(|event| event.is_hint()),
            EntryKind::Notice(_) => entry.scene.shared,
            // Another's order leaves the question as it was.
            EntryKind::Nothing if entry.scene.phase == Phase::Order => false,
            EntryKind::Nothing => entry.scene.shared && entry.scene.turn.len() != seats_to_move,
        };
        seats_to_move = entry.scene.turn.len();
        if role == Role::Watcher && client.out.is_full() {
            return LogRead::Part;
        }
    }
    LogRead::Everything
}

fn show_message(client: &mut Client, message: Message) {
    match message {
        Message::Chat(chat) => client.out.chat(&chat),
        Message::Note(topic, text) => client.out.note(topic, &*text),
        Message::Invitation(invitation) => view::invitation::draw(&mut client.out, &invitation),
        Message::Race(bulletin) => race::follow::show_bulletin(client, &bulletin),
        Message::Latecomer(race, name) => {
            race::screens::draw_latecomer(&mut client.out, race, &name)
        }
        Message::NewCode(code) => {
            client.out.note(Topic::Host, "A host has given you a new resume code.");
            identity::screens::draw_code(&mut client.out, code, client.hub.limits.guest_days.0);
        }
    }
}

fn say_goodbye(client: &mut Client, why: Dismissal) {
    match why {
        Dismissal::Banned | Dismissal::Deleted | Dismissal::PasswordChanged => {
            client.dismiss_for_good(why.into(), why.text());
        }
        _ => client.dismiss(why.into(), why.text()),
    }
}

fn take_step(client: &mut Client, step: Step, read: LogRead) {
    let closed = if read == LogRead::Ejected { CLOSED } else { "" };
    match step {
        Step::Stay => {}
        Step::Leave => enter::lobby(client, closed),
        Step::Switched => {
            if !closed.is_empty() {
                client.out.note(Topic::Watch, closed);
            }
            client.publish_activity();
            introduce_game(client);
        }
    }
}

/// Tells a watcher which game this is, or that there is none yet.
pub(crate) fn introduce_game(client: &mut Client) {
    let scene = client.place.showing().map(|(entry, _)| &entry.scene);
    view::watching::draw_introduction(&mut client.out, scene);
    client.show_scene();
}

pub(crate) fn tell_of_watchers(client: &mut Client, even_if_unchanged: bool) {
    let Place::Playing(seat) = &mut client.place else { return };
    let watchers = seat.cursor.table.watchers();
    let changed = watchers != std::mem::replace(&mut seat.watchers_told, watchers);
    if changed || (even_if_unchanged && watchers > 0) {
        view::watching::draw_watchers(&mut client.out, watchers);
    }
}
