//! What a host is told of people and of files.

use std::net::IpAddr;

use serde::Serialize;

use super::WayIn;
use crate::games::Kind;
use crate::identity::Name;

/// A player, as `whois` tells of them.
#[derive(Serialize)]
pub(crate) struct Whois {
    pub player: Name,
    pub account: bool,
    pub host: bool,
    pub muted: bool,
    pub banned: bool,
    /// Latest first.
    pub earlier_names: Vec<Name>,
    /// `None` for someone who has not been here of late.
    pub seen: Option<Seen>,
    /// The first few of the others who are connected from the same address.
    pub neighbours: Vec<Name>,
    pub neighbours_total: usize,
}

/// A player's connection, or their last one.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Seen {
    pub connected: bool,
    pub address: IpAddr,
    pub way_in: WayIn,
    /// Since it began or, if it has ended, since then.
    pub seconds: u64,
}

#[derive(Serialize)]
pub(crate) struct BanRow {
    pub player: Name,
    pub account: bool,
    pub address: Option<IpAddr>,
}

/// What came of reading the host's folders again.
#[derive(Serialize)]
pub(crate) struct Reloaded {
    pub labyrinths: usize,
    pub boards: usize,
    pub faults: Vec<String>,
    /// Files of a type that is not read.
    pub ignored: Vec<String>,
    pub added: Vec<CourseName>,
    pub changed: Vec<CourseName>,
    pub removed: Vec<CourseName>,
    /// The built-in ones that a file stands in for.
    pub replaced: Vec<CourseName>,
}

#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct CourseName {
    pub kind: Kind,
    pub name: String,
}
