//! Brings a client up to date with its table, its race and its inbox. A player's own move reaches
//! their screen this way too, so that they and their watchers are shown the same thing.

use std::any::Any;
use std::sync::Arc;

use games::spec;
use protocol::{Channel, Phase, Topic};
use tokio::time::Instant;

use super::watching::{LogRead, Step};
use super::{Client, Place, Seated, enter, follow_race, screens, watched};
use crate::identity::{Delivery, Dismissal, Message};
use crate::ids::Author;
use crate::race::screens::Bulletin;
use crate::screens::{EntryKind, TableScene, Viewpoint};
use crate::table::{Cursor, Reading};
use crate::watch::Target;
use crate::{history, talk};

const CLOSED: &str = "This game is no longer open to you.";

/// Shows the news that has come between replies.
pub(crate) async fn tell_news(client: &mut Client) {
    if client.is_waiting() {
        client.active_at = Instant::now();
    }
    update(client, None).await;
    if !client.out.is_empty() || client.question_due {
        client.prompt_again();
    }
}

/// Ends a reply. What this session has done is its answer, and the rest is news.
pub(crate) async fn catch_up(client: &mut Client) {
    update(client, Some(client.payer().author())).await;
}

async fn update(client: &mut Client, answering: Option<Author>) {
    let Delivery { messages, missed, dismissal } = client.me.inbox.take();
    // Taken before the log is read, so that a game on offer cannot displace this one's last moves.
    let offer = client.place.take_offer();
    let is_shut_out = is_shut_out(client);
    // A change of place is marked as news only if another session caused it.
    let mut cause_is_news = answering.is_none() || offer.is_some() || is_shut_out;
    let read = if is_shut_out {
        LogRead::Ejected
    } else {
        read_table(client, answering, &mut cause_is_news).await
    };
    if missed > 0 {
        client.out.is_news = true;
        screens::watching::draw_missed_messages(&mut client.out, missed);
    }
    if let Some(is_news) = show_messages(client, messages, answering, is_shut_out) {
        cause_is_news = is_news;
    }
    if let Some(why) = dismissal {
        return say_goodbye(client, why);
    }
    client.out.is_news = cause_is_news;
    let has_moved_on = advance_place(client, read, offer, is_shut_out).await;
    // The next round may have begun already, or be over: a board of zeros is won at once.
    if has_moved_on {
        Box::pin(update(client, if cause_is_news { None } else { answering })).await;
    }
    watched::tell_chance(client).await;
    watched::tell_votes(client);
    // Watchers who come and go are told of with the player's next screen, not one by one.
    if client.question_due {
        client.out.is_news = true;
        tell_of_watchers(client, false);
    }
    client.out.is_news = false;
}

/// If one of the messages takes the client's race to a new stage, returns whether that one is news.
fn show_messages(
    client: &mut Client,
    messages: impl IntoIterator<Item = (Message, Author)>,
    answering: Option<Author>,
    is_shut_out: bool,
) -> Option<bool> {
    let mut stage_is_news = None;
    for (message, author) in messages {
        // It may have been said after the game closed, while this session had yet to notice.
        if is_shut_out && matches!(&message, Message::Chat(chat) if chat.channel == Channel::Table)
        {
            continue;
        }
        let is_news = Some(author) != answering;
        if matches!(client.place, Place::Race(_))
            && as_bulletin(&message).is_some_and(Bulletin::has_new_stage)
        {
            stage_is_news = Some(is_news);
        }
        client.out.is_news = is_news;
        show_message(client, message);
    }
    stage_is_news
}

/// Moves a client on from a game or a round that has ended. Returns whether its race has led it to
/// a new place, which needs an update of its own.
async fn advance_place(
    client: &mut Client,
    read: LogRead,
    offer: Option<Cursor>,
    is_shut_out: bool,
) -> bool {
    if follow_race::after_watching(client) {
        return true;
    }
    match &mut client.place {
        Place::Playing(Seated { cursor, race: Some(attendance), .. })
            if cursor.current.scene.phase == Phase::Over || read == LogRead::Ejected =>
        {
            let live = Arc::clone(&attendance.live);
            let game = cursor.table.id;
            return follow_race::after_game(client, &live, game);
        }
        Place::Playing(seat) if read == LogRead::Ejected => {
            let game = seat.cursor.table.id;
            enter::lobby(client, &format!("You have given up your seat in game {game}."));
        }
        Place::Playing(seat) if seat.cursor.current.scene.phase == Phase::Over => {
            let TableScene { game, kind, ref seats, .. } = seat.cursor.current.scene;
            let had_company = seats.len() > 1;
            if spec(kind).is_scored() {
                Box::pin(enter::lobby_with_result(client)).await;
            } else {
                Box::pin(enter::lobby_with_rating(client, game, kind)).await;
            }
            if had_company {
                talk::screens::draw_how_to_tell_all(&mut client.out, game);
            }
        }
        Place::Watching(watching) => match watching.next_step(read, offer).await {
            Ok(step) => take_step(client, step, read),
            Err(refusal) if watching.follows(&Target::House) => {
                enter::lobby(client, &refusal.to_string())
            }
            Err(refusal) => {
                client.out.tell(Topic::Watch { game: None, race: None }, refusal.to_string());
                take_step(client, Step::Switched, read);
            }
        },
        Place::Replaying(_) if is_shut_out => enter::lobby(client, CLOSED),
        Place::Replaying(_) => Box::pin(history::commands::replay::play_on(client)).await,
        Place::Race(_) => return Box::pin(follow_race::follow_race(client)).await,
        _ => {}
    }
    false
}

/// Whether the game that this client watches or replays has closed to it.
fn is_shut_out(client: &Client) -> bool {
    match &client.place {
        Place::Watching(_) if let Some(game) = client.place.watched() => {
            let viewer = client.viewer();
            game.cursor.table.read(|record| viewer.check_game(record).is_err())
        }
        Place::Replaying(replaying) => {
            client.viewer().check_game(replaying.replay.record()).is_err()
        }
        _ => false,
    }
}

async fn read_table(client: &mut Client, answering: Option<Author>, is_news: &mut bool) -> LogRead {
    loop {
        if client.place.watched().is_some_and(|game| game.is_pausing() || client.out.is_full()) {
            return LogRead::Part;
        }
        let Some(cursor) = client.place.cursor_mut() else { return LogRead::Everything };
        let seats_to_move = cursor.current.scene.movers().count();
        let Some(reading) = cursor.read() else { return LogRead::Everything };
        let entry = &cursor.current;
        let viewpoint = cursor.viewpoint();
        *is_news = match reading {
            Reading::Entry => Some(entry.author) != answering,
            Reading::Ejected if viewpoint != Viewpoint::Watcher => *is_news,
            Reading::Ejected | Reading::Skipped => true,
        };
        client.out.is_news = *is_news;
        match reading {
            Reading::Ejected => return LogRead::Ejected,
            Reading::Entry => client.out.entry(entry, viewpoint),
            Reading::Skipped => screens::watching::draw_skip(&mut client.out, entry, viewpoint),
        }
        client.question_due |= match &entry.kind {
            EntryKind::Move { .. } => !entry.scene.frame.is_hint(),
            EntryKind::Notice(_) => entry.scene.shared,
            // Another's order leaves the question as it was.
            EntryKind::SceneChanged if entry.scene.is_in_a_round() => false,
            EntryKind::SceneChanged => {
                entry.scene.shared && entry.scene.movers().count() != seats_to_move
            }
        };
        if viewpoint == Viewpoint::Watcher {
            watched::pause_after_entry(client);
            watched::tell_chance(client).await;
        }
    }
}

fn show_message(client: &mut Client, message: Message) {
    match &message {
        Message::Chat(chat) => client.out.chat(chat),
        Message::Notice(draw) => draw(&mut client.out),
        Message::Update(_) => {
            if let Some(bulletin) = as_bulletin(&message) {
                follow_race::show_bulletin(client, bulletin);
            }
        }
    }
}

fn as_bulletin(message: &Message) -> Option<&Bulletin> {
    let Message::Update(update) = message else { return None };
    let update: &dyn Any = &**update;
    update.downcast_ref()
}

fn say_goodbye(client: &mut Client, why: Dismissal) {
    match why {
        Dismissal::Banned | Dismissal::Deleted | Dismissal::PasswordChanged => {
            client.dismiss_for_good(why.reason(), why.text());
        }
        _ => client.dismiss(why.reason(), why.text()),
    }
}

fn take_step(client: &mut Client, step: Step, read: LogRead) {
    let closed = if read == LogRead::Ejected { CLOSED } else { "" };
    match step {
        Step::Stay => {}
        Step::Leave => {
            let because = match client.place.showing().map(|(entry, _)| &entry.scene) {
                Some(TableScene { crowd: true, house: false, game, .. }) if closed.is_empty() => {
                    format!(
                        "'review {game}' looks back, and 'rematch {game}' steers another together."
                    )
                }
                _ => closed.into(),
            };
            enter::lobby(client, &because);
        }
        Step::Switched => {
            if !closed.is_empty() {
                client.out.tell(Topic::Watch { game: None, race: None }, closed);
            }
            client.publish_activity();
            introduce_game(client);
        }
    }
}

/// Tells a watcher which game this is, or that there is none yet.
pub(crate) fn introduce_game(client: &mut Client) {
    let scene = client.place.showing().map(|(entry, _)| &entry.scene);
    let page = client.page_url.as_deref();
    screens::watching::draw_introduction(&mut client.out, scene, page);
    // Its player may be idle, and this watcher was promised something to steer.
    let took_what_came =
        matches!(&client.place, Place::Watching(it) if it.follows(&Target::Anything));
    if took_what_came && client.app.config.house && scene.is_some_and(|scene| !scene.crowd) {
        screens::watching::draw_way_to_the_house(&mut client.out);
    }
    client.show_scene();
}

pub(crate) fn tell_of_watchers(client: &mut Client, even_if_unchanged: bool) {
    let Place::Playing(seat) = &mut client.place else { return };
    let watchers = seat.cursor.table.watchers();
    let changed = watchers != std::mem::replace(&mut seat.watchers_told, watchers);
    if changed || (even_if_unchanged && watchers > 0) {
        screens::watching::draw_watchers(&mut client.out, watchers);
    }
}
