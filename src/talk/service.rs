//! Chat: its channels, and who hears each.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use protocol::{Channel, Chat, Code, Refusal};

use super::limits::{ChannelLimits, too_fast};
use super::{Blocks, Invitations};
use crate::config::Limits;
use crate::db::Store;
use crate::identity::{Activity, Connection, Message, Online};
use crate::ids::{GameId, PlayerId};
use crate::table::{Audience, Tables};
use crate::watch::{Listing, Watch};

/// Lines that a speaker may send at once, beyond the first.
const SPEAKER_BURST: u32 = 9;

/// What someone wants to say.
#[derive(Clone, Copy)]
pub(crate) struct Speech<'a> {
    pub text: &'a str,
    pub by_a_host: bool,
}

impl Speech<'_> {
    fn chat(self, speaker: &Connection, channel: Channel) -> Chat {
        Chat {
            from: speaker.name().to_string(),
            host: self.by_a_host,
            channel,
            to: None,
            game: None,
            text: self.text.into(),
        }
    }
}

/// Those who hear a line that is said at a game or a race.
struct Room {
    /// The game or race whose rate limit the line takes.
    id: GameId,
    /// A set, since someone who is changing places is in two for a moment.
    listeners: HashSet<PlayerId>,
}

pub(crate) struct Talk {
    pub blocks: Blocks,
    pub invitations: Invitations,
    channels: ChannelLimits,
    /// What each line books of its speaker's rate limit.
    line_time: Duration,
    online: Arc<Online>,
    listing: Arc<Listing>,
}

impl Talk {
    pub(crate) fn new(
        limits: &Limits,
        store: &Arc<Store>,
        online: &Arc<Online>,
        tables: &Arc<Tables>,
        watch: &Watch,
    ) -> Self {
        Self {
            blocks: Blocks::new(store, online, tables, &watch.followers),
            invitations: Invitations::new(online),
            channels: ChannelLimits::default(),
            line_time: limits.chat_lines_per_minute.share_of(Duration::from_secs(60)),
            online: Arc::clone(online),
            listing: Arc::clone(&watch.listing),
        }
    }

    pub(crate) fn check_rate_limit(&self, speaker: &Connection) -> Result<(), Refusal> {
        let wait = speaker.state.lock().talk_limit.wait(self.line_time * SPEAKER_BURST);
        if wait.is_zero() { Ok(()) } else { Err(too_fast("You are", wait)) }
    }

    /// Leaving a race costs a line too, since everyone in it is told.
    pub(crate) fn charge_a_line(&self, speaker: &Connection) {
        let mut state = speaker.state.lock();
        state.talk_limit.book(self.line_time);
        state.has_spoken = true;
    }

    pub(crate) fn check_may_speak(&self, speaker: &Connection) -> Result<(), Refusal> {
        if speaker.player().muted {
            return Err(Code::Muted
                .because("A host has muted you, so that was not sent. You can still play."));
        }
        self.check_rate_limit(speaker)
    }

    pub(crate) fn check_and_charge_a_line(&self, speaker: &Connection) -> Result<(), Refusal> {
        self.check_may_speak(speaker)?;
        self.charge_a_line(speaker);
        Ok(())
    }

    /// One answer for a block and for `chat off`, so that a block is not given away.
    pub(crate) fn check_takes_messages(
        &self,
        speaker: &Connection,
        listener: &Connection,
    ) -> Result<(), Refusal> {
        let to = listener.player();
        if to.settings.chat_off || speaker.is_blocked_by(to.id) {
            return Err(Code::Blocked
                .because(format!("{} is not taking messages, so that was not sent.", to.name)));
        }
        Ok(())
    }

    /// Speaks where the speaker is, and returns the channel. A watcher is heard only by watchers.
    pub(crate) fn say(
        &self,
        speaker: &Arc<Connection>,
        speech: Speech,
    ) -> Result<Channel, Refusal> {
        let (channel, game) = match speaker.activity() {
            Activity::Lobby | Activity::Watching(None) => {
                self.deliver(speaker, speech.chat(speaker, Channel::Lobby), None)?;
                return Ok(Channel::Lobby);
            }
            Activity::Playing(game) | Activity::Waiting(game) => (Channel::Table, game),
            Activity::Watching(Some(game)) if self.is_referee(speaker, game) => {
                (Channel::Table, game)
            }
            Activity::Watching(Some(game)) => (Channel::Watchers, game),
        };
        self.say_at(game, channel, speaker, speech)?;
        Ok(channel)
    }

    /// A watcher's line that the players hear too.
    pub(crate) fn cheer(&self, speaker: &Arc<Connection>, speech: Speech) -> Result<(), Refusal> {
        let Activity::Watching(Some(game)) = speaker.activity() else {
            return Err(Code::WrongPlace
                .because("'cheer' is for someone watching a game.")
                .advise("Try 'say'."));
        };
        self.say_at(game, Channel::Cheer, speaker, speech)
    }

    fn say_at(
        &self,
        game: GameId,
        channel: Channel,
        speaker: &Arc<Connection>,
        speech: Speech,
    ) -> Result<(), Refusal> {
        self.check_not_removed(speaker, game)?;
        let room = self.room(speaker, channel, game);
        self.deliver(speaker, speech.chat(speaker, channel), Some(room))
    }

    /// Speaks as at the table of a game or race, and to its other `players` wherever they have gone.
    pub(crate) fn tell_all(
        &self,
        speaker: &Arc<Connection>,
        speech: Speech,
        game: GameId,
        players: Vec<PlayerId>,
    ) -> Result<(), Refusal> {
        let mut room = self.room(speaker, Channel::Table, game);
        room.listeners.extend(players);
        let chat = Chat { game: Some(room.id.0), ..speech.chat(speaker, Channel::Table) };
        self.deliver(speaker, chat, Some(room))
    }

    /// With no `room`, it goes to the lobby.
    fn deliver(
        &self,
        speaker: &Arc<Connection>,
        chat: Chat,
        room: Option<Room>,
    ) -> Result<(), Refusal> {
        self.check_and_charge_a_line(speaker)?;
        let chat = Arc::new(chat);
        let send = |to: &Connection| {
            to.inbox.send(Message::Chat(Arc::clone(&chat)), speaker.payer.author());
        };
        let send_if_wanted = |to: &Arc<Connection>| {
            if !Arc::ptr_eq(to, speaker)
                && !to.settings().chat_off
                && !speaker.is_blocked_by(to.id())
            {
                send(to);
            }
        };
        // One lock over the whole delivery gives every listener the same order.
        self.online.with_all(|everyone| {
            match &room {
                Some(Room { id, listeners }) => {
                    self.channels.book(chat.channel, Some(*id), listeners.len())?;
                    send(speaker);
                    listeners.iter().filter_map(|id| everyone.get(id)).for_each(send_if_wanted);
                }
                None => {
                    self.channels.book(chat.channel, None, everyone.len())?;
                    send(speaker);
                    everyone.values().filter(|it| hears_the_lobby(it)).for_each(send_if_wanted);
                }
            }
            Ok(())
        })
    }

    fn check_not_removed(&self, speaker: &Connection, game: GameId) -> Result<(), Refusal> {
        match self.listing.race_around(game).map(|live| live.race()) {
            Some(race) if race.has_removed(speaker.id()) => Err(Code::Blocked
                .because(format!("You were removed from race {}, and so from its talk.", race.id))
                .advise("'leave' takes you to the lobby.")),
            _ => Ok(()),
        }
    }

    fn is_referee(&self, speaker: &Connection, game: GameId) -> bool {
        self.listing.race_around(game).is_some_and(|live| live.race().is_refereed_by(speaker.id()))
    }

    /// In a race, the table is the whole race.
    fn room(&self, speaker: &Connection, channel: Channel, game: GameId) -> Room {
        let Audience { players, watchers } = self.listing.audience(game);
        let mut room = Room { id: game, listeners: HashSet::from_iter(watchers) };
        if channel != Channel::Watchers {
            room.listeners.extend(players);
        }
        let Some(live) = self.listing.race_around(game) else { return room };
        let race = live.race();
        if channel == Channel::Table {
            room.id = race.id;
            room.listeners.extend(live.everyone());
            if speaker.settings().private {
                room.listeners.retain(|&listener| race.includes(listener));
            }
        }
        room.listeners.retain(|&listener| !race.has_removed(listener));
        room
    }

    pub(crate) fn tell(
        &self,
        speaker: &Arc<Connection>,
        typed: &str,
        speech: Speech,
    ) -> Result<(), Refusal> {
        let listener = self.online.find(typed).ok_or_else(|| self.online.no_one_called(typed))?;
        self.check_takes_messages(speaker, &listener)?;
        self.check_and_charge_a_line(speaker)?;
        let chat =
            Chat { to: Some(listener.name().to_string()), ..speech.chat(speaker, Channel::Tell) };
        let message = Message::Chat(Arc::new(chat));
        // Under the lock, so that two who write to each other at once see one order.
        self.online.with_all(|_| {
            if !Arc::ptr_eq(&listener, speaker) {
                listener.inbox.send(message.clone(), speaker.payer.author());
            }
            speaker.inbox.send(message, speaker.payer.author());
        });
        Ok(())
    }

    /// Reaches everyone, whatever their settings.
    pub(crate) fn announce(&self, host: &Connection, text: &str) -> Result<(), Refusal> {
        let chat = Speech { text, by_a_host: true }.chat(host, Channel::Host);
        let message = Message::Chat(Arc::new(chat));
        self.online.with_all(|everyone| {
            self.channels.book(Channel::Host, None, everyone.len())?;
            for connection in everyone.values() {
                connection.inbox.send(message.clone(), host.payer.author());
            }
            Ok(())
        })
    }
}

/// Someone who waits for a game to watch still hears it.
pub(super) fn hears_the_lobby(connection: &Connection) -> bool {
    matches!(connection.activity(), Activity::Lobby | Activity::Watching(None))
}
