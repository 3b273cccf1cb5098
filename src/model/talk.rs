//! A line of talk, and where it was said.

use serde::Serialize;

use crate::identity::{Name, PlayerId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Channel {
    Lobby,
    Table,
    Watchers,
    Cheer,
    Tell,
    Host,
}

#[derive(Debug, Serialize)]
pub(crate) struct Chat {
    pub from: Name,
    /// The speaker is a host.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub host: bool,
    pub channel: Channel,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Name>,
    pub text: String,
}

/// What someone wants to say.
#[derive(Clone, Copy)]
pub(crate) struct Speech<'a> {
    pub text: &'a str,
    pub by_a_host: bool,
}

impl Chat {
    pub(crate) fn new(from: Name, channel: Channel, Speech { text, by_a_host }: Speech) -> Self {
        Self { from, host: by_a_host, channel, to: None, text: text.into() }
    }
}

/// Those at one game or race.
#[derive(Default)]
pub(crate) struct Audience {
    pub players: Vec<PlayerId>,
    pub watchers: Vec<PlayerId>,
}
