//! Chat: its channels, who hears each, and its rate limits.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use protocol::{Channel, Chat, Code, Refusal};

use super::{Blocks, Invitations};
use crate::config::Limits;
use crate::db::Store;
use crate::identity::{Activity, Connection, Message, Online};
use crate::ids::{GameId, PlayerId};
use crate::table::{Audience, Tables};
use crate::util::rate_limit::RateLimit;
use crate::watch::{Listing, Watch};

/// Lines that a speaker may send at once, beyond the first.
const SPEAKER_BURST: u32 = 9;

/// A line takes a channel this long for each listener, and a channel may run this far ahead.
/// So a lobby of 10,000 hears one line a second, and a class hears all that it can type.
const TIME_PER_LISTENER: Duration = Duration::from_micros(100);
const MIN_TIME: Duration = Duration::from_millis(20);
const CHANNEL_BURST: Duration = Duration::from_secs(3);

/// The rate limit of each channel that has been busy of late.
#[derive(Default)]
struct Channels(Mutex<HashMap<(Channel, Option<GameId>), RateLimit>>);

fn too_fast(who: &str, wait: Duration) -> Refusal {
    let seconds = wait.as_secs() + 1;
    Code::TooFast
        .because(format!("{who} sending too much, so that was not sent."))
        .advise(format!("Try again in {seconds} s."))
}

impl Channels {
    fn book(
        &self,
        channel: Channel,
        game: Option<GameId>,
        listeners: usize,
    ) -> Result<(), Refusal> {
        let mut limits = self.0.lock();
        if !limits.contains_key(&(channel, game)) {
            limits.retain(|_, limit| !limit.wait(Duration::ZERO).is_zero());
        }
        let limit = limits.entry((channel, game)).or_default();
        let wait = limit.wait(CHANNEL_BURST);
        if !wait.is_zero() {
            return Err(too_fast("People here are", wait));
        }
        limit.book(MIN_TIME.max(TIME_PER_LISTENER * listeners as u32));
        Ok(())
    }
}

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

pub(crate) struct Talk {
    pub blocks: Blocks,
    pub invitations: Invitations,
    channels: Channels,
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
            channels: Channels::default(),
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
        self.check_may_speak(speaker).map(|()| self.charge_a_line(speaker))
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

    /// Speaks where the speaker is. A watcher reaches the players only with a `cheer`.
    pub(crate) fn say(
        &self,
        speaker: &Arc<Connection>,
        speech: Speech,
        cheer: bool,
    ) -> Result<Channel, Refusal> {
        let (channel, game) = match (speaker.activity(), cheer) {
            (Activity::Watching(Some(game)), true) => (Channel::Cheer, Some(game)),
            (_, true) => {
                return Err(Code::WrongPlace
                    .because("'cheer' is for someone watching a game.")
                    .advise("Try 'say'."));
            }
            (Activity::Watching(Some(game)), _) if self.is_referee(speaker, game) => {
                (Channel::Table, Some(game))
            }
            (Activity::Watching(Some(game)), _) => (Channel::Watchers, Some(game)),
            (Activity::Playing(game) | Activity::Waiting(game), _) => (Channel::Table, Some(game)),
            (Activity::Lobby | Activity::Watching(None), _) => (Channel::Lobby, None),
        };
        if let Some(game) = game {
            self.check_not_removed(speaker, game)?;
        }
        let audience = game.map(|game| self.recipients(speaker, channel, game));
        self.deliver(speaker, speech.chat(speaker, channel), audience).map(|()| channel)
    }

    /// Speaks as at the table of a game or race, and to its other `players` wherever they have gone.
    pub(crate) fn tell_all(
        &self,
        speaker: &Arc<Connection>,
        speech: Speech,
        game: GameId,
        players: Vec<PlayerId>,
    ) -> Result<(), Refusal> {
        let (game, mut recipients) = self.recipients(speaker, Channel::Table, game);
        recipients.extend(players);
        let chat = Chat { game: Some(game.0), ..speech.chat(speaker, Channel::Table) };
        self.deliver(speaker, chat, Some((game, recipients)))
    }

    /// With no `audience`, it goes to the lobby.
    fn deliver(
        &self,
        speaker: &Arc<Connection>,
        chat: Chat,
        audience: Option<(GameId, HashSet<PlayerId>)>,
    ) -> Result<(), Refusal> {
        self.check_and_charge_a_line(speaker)?;
        let (game, at_game) = audience.unzip();
        let at_game = at_game.unwrap_or_default();
        let chat = Arc::new(chat);
        // One lock over the whole delivery gives every listener the same order.
        self.online.with_all(|everyone| {
            self.channels.book(
                chat.channel,
                game,
                if game.is_some() { at_game.len() } else { everyone.len() },
            )?;
            speaker.inbox.send(Message::Chat(Arc::clone(&chat)), speaker.payer.author());
            let deliver = |connection: &Arc<Connection>| {
                let is_here = game.is_some()
                    || matches!(connection.activity(), Activity::Lobby | Activity::Watching(None));
                if is_here
                    && !Arc::ptr_eq(connection, speaker)
                    && !connection.settings().chat_off
                    && !speaker.is_blocked_by(connection.id())
                {
                    connection.inbox.send(Message::Chat(Arc::clone(&chat)), speaker.payer.author());
                }
            };
            match game {
                Some(_) => at_game.iter().filter_map(|id| everyone.get(id)).for_each(deliver),
                None => everyone.values().for_each(deliver),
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

    /// Who hears a line said at a game or race, and the id whose rate limit it takes. In a race, the
    /// table is the whole race. A set, since someone who is changing places is in two for a moment.
    fn recipients(
        &self,
        speaker: &Connection,
        channel: Channel,
        game: GameId,
    ) -> (GameId, HashSet<PlayerId>) {
        let Audience { players, watchers } = self.listing.audience(game);
        let mut recipients = HashSet::from_iter(watchers);
        if channel != Channel::Watchers {
            recipients.extend(players);
        }
        let Some(live) = self.listing.race_around(game) else { return (game, recipients) };
        let race = live.race();
        if channel == Channel::Table {
            recipients.extend(live.everyone());
        }
        recipients.retain(|&hearer| !race.has_removed(hearer));
        if channel != Channel::Table {
            return (game, recipients);
        }
        if speaker.settings().private {
            recipients.retain(|&hearer| race.includes(hearer));
        }
        (race.id, recipients)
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
            everyone
                .values()
                .for_each(|connection| connection.inbox.send(message.clone(), host.payer.author()));
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_channel_takes_fewer_lines_than_a_small_one() {
        let channels = Channels::default();
        let lines = |game, listeners| {
            (0..100)
                .take_while(|_| {
                    channels.book(Channel::Table, Some(GameId(game)), listeners).is_ok()
                })
                .count()
        };
        assert_eq!(lines(1, 60), 100);
        assert_eq!(lines(2, 20_000), 2);
    }
}
