//! Our answers to an SSH client: everyone may come in, for one session and nothing else.
//!
//! The library itself refuses every kind of forwarding that is not named here.

use std::sync::Arc;

use russh::keys::HashAlg;
use russh::server::{Auth, ChannelOpenHandle, Handle, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error};
use tokio::sync::oneshot;

use super::keyboard::{End, Keyboard};
use crate::editor::Features;
use crate::line::characters;
use crate::{Arrival, PublicKey};

/// The one user who is let in before any key is tried, for a client that has none and may ask nothing.
const KEYLESS_USER: &str = "guest";

#[derive(Clone, Copy)]
pub(super) struct Pty {
    pub features: Features,
}

/// A session that the client has asked for.
pub(super) struct Opened {
    pub handle: Handle,
    pub channel: ChannelId,
    pub arrival: Arrival,
    pub pty: Option<Pty>,
}

pub(super) struct Handler {
    keyboard: Arc<Keyboard>,
    key: Option<PublicKey>,
    has_channel: bool,
    pty: Option<Pty>,
    /// `None` once the session has begun.
    opened: Option<oneshot::Sender<Opened>>,
}

impl Handler {
    pub(super) fn new(keyboard: Arc<Keyboard>, opened: oneshot::Sender<Opened>) -> Self {
        Self { keyboard, key: None, has_channel: false, pty: None, opened: Some(opened) }
    }

    fn begin(
        &mut self,
        channel: ChannelId,
        line: Option<String>,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(opened) = self.opened.take() else { return session.channel_failure(channel) };
        let arrival = Arrival { key: self.key, line };
        let _ = opened.send(Opened { handle: session.handle(), channel, arrival, pty: self.pty });
        session.channel_success(channel)
    }
}

impl Drop for Handler {
    fn drop(&mut self) {
        self.keyboard.hang_up();
    }
}

impl russh::server::Handler for Handler {
    type Error = Error;

    /// A client that is let in at once never shows its key.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(if user == KEYLESS_USER { Auth::Accept } else { Auth::reject() })
    }

    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        self.key = key.public_key.fingerprint(HashAlg::Sha256).sha256().map(PublicKey);
        Ok(Auth::Accept)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    /// Dropping `reply` refuses the channel.
    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if !std::mem::replace(&mut self.has_channel, true) {
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        columns: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(russh::Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.pty = Some(Pty { features: Features::of(name.as_bytes()).unwrap_or_default() });
        self.keyboard.resize(columns);
        session.channel_success(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.keyboard.resize(columns);
        Ok(())
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.begin(channel, None, session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        line: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.begin(channel, Some(characters(line).collect()), session)
    }

    // A client waits for ever for an answer to any of the next three.

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut Session) -> Result<(), Error> {
        self.keyboard.add(bytes);
        Ok(())
    }

    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.keyboard.end(End::Finished);
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.keyboard.end(End::CutOff);
        Ok(())
    }
}
