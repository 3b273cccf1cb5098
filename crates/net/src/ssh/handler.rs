//! Our answers to an SSH client: everyone may come in, for one session and nothing else.
//!
//! The library itself refuses every kind of forwarding that is not named here.

use std::sync::Arc;

use russh::keys::{Algorithm, HashAlg, ssh_key};
use russh::server::{
    Auth, ChannelOpenHandle, Handle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, Error};
use tokio::sync::oneshot;

use super::KnownKeys;
use super::key_search::KeySearch;
use super::keyboard::{End, Keyboard};
use crate::editor::Features;
use crate::line::characters;
use crate::{Arrival, PublicKey};

/// The one user who is let in before any key is tried, for a client that has none and may ask nothing.
const KEYLESS_USER: &str = "guest";

/// The clients that sign in unlike the rest, known by the version line that they begin with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Software {
    OpenSsh,
    /// Before a second attempt it asks for the service again, which russh never answers.
    Paramiko,
    Other,
}

impl Software {
    pub(super) fn of(opening: &[u8]) -> Self {
        if opening.starts_with(b"SSH-2.0-OpenSSH") {
            Self::OpenSsh
        } else if opening.starts_with(b"SSH-2.0-paramiko") {
            Self::Paramiko
        } else {
            Self::Other
        }
    }
}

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
    software: Software,
    known_keys: Box<dyn KnownKeys>,
    search: KeySearch,
    key: Option<PublicKey>,
    has_channel: bool,
    pty: Option<Pty>,
    /// `None` once the session has begun.
    opened: Option<oneshot::Sender<Opened>>,
}

impl Handler {
    pub(super) fn new(
        keyboard: Arc<Keyboard>,
        software: Software,
        known_keys: Box<dyn KnownKeys>,
        opened: oneshot::Sender<Opened>,
    ) -> Self {
        Self {
            keyboard,
            software,
            known_keys,
            search: KeySearch::default(),
            key: None,
            has_channel: false,
            pty: None,
            opened: Some(opened),
        }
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

fn fingerprint(key: &ssh_key::PublicKey) -> Result<PublicKey, Error> {
    key.fingerprint(HashAlg::Sha256).sha256().map(PublicKey).ok_or(Error::UnknownKey)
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
        let is_let_in = user == KEYLESS_USER || self.software == Software::Paramiko;
        Ok(if is_let_in { Auth::Accept } else { Auth::reject() })
    }

    /// We ask for none, but some libraries send one unasked. It signs in to nothing.
    async fn auth_password(&mut self, _: &str, _: &str) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn auth_publickey_offered(
        &mut self,
        _: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        if self.software != Software::OpenSsh {
            return Ok(Auth::Accept);
        }
        let key = fingerprint(offer.public_key)?;
        let is_known = self.known_keys.has(key).await;
        Ok(if self.search.wants(key, is_known) { Auth::Accept } else { Auth::reject() })
    }

    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        let needs_a_touch = matches!(
            key.public_key.algorithm(),
            Algorithm::SkEd25519 | Algorithm::SkEcdsaSha2NistP256
        );
        let key = fingerprint(key.public_key)?;
        self.key = Some(key);
        if !needs_a_touch && self.search.goes_on_after(key) {
            return Ok(Auth::Reject { proceed_with_methods: None, partial_success: true });
        }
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
        if !self.has_channel {
            self.has_channel = true;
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
