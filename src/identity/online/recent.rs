//! Names that were in use a moment ago, so that renaming or leaving does not evade a mute or a block.

use std::collections::VecDeque;
use std::net::IpAddr;

use protocol::{Seen, WayIn};
use tokio::time::Instant;

use super::Connection;
use crate::identity::Player;
use crate::ids::PlayerId;
use crate::names::{Name, NameSkeleton};

const MAX_NAMES: usize = 1_024;
/// So that no one can push the others out.
const MAX_FOR_A_PLAYER: usize = 8;

/// Latest first.
#[derive(Default)]
pub(super) struct Recent(VecDeque<Trace>);

struct Trace {
    name: Name,
    skeleton: Option<NameSkeleton>,
    has_spoken: bool,
    /// Who had the name, as they last were.
    player: Player,
    address: IpAddr,
    way_in: WayIn,
    until: Instant,
}

impl Recent {
    /// Notes that `connection` is giving up its name, and goes on as `heir`.
    pub(super) fn note(&mut self, connection: &Connection, heir: &Player) {
        let Player { id, name, .. } = connection.player();
        let mut has_spoken = connection.state.lock().has_spoken;
        let is_theirs = |trace: &Trace| [id, heir.id].contains(&trace.player.id);
        self.0.retain_mut(|trace| {
            if !is_theirs(trace) {
                return true;
            }
            trace.player = heir.clone();
            has_spoken |= trace.name == name && trace.has_spoken;
            trace.name != name
        });
        // A name that nothing was said under goes first, so renaming cannot bury one that was used.
        while self.of(heir.id).count() >= MAX_FOR_A_PLAYER {
            let silent = self.0.iter().rposition(|trace| is_theirs(trace) && !trace.has_spoken);
            silent.or_else(|| self.0.iter().rposition(is_theirs)).and_then(|at| self.0.remove(at));
        }
        self.0.truncate(MAX_NAMES - 1);
        self.0.push_front(Trace {
            skeleton: name.skeleton(),
            name,
            has_spoken,
            player: heir.clone(),
            address: connection.address,
            way_in: connection.way_in,
            until: Instant::now(),
        });
    }

    pub(super) fn forget(&mut self, player: PlayerId) {
        self.0.retain(|trace| trace.player.id != player);
    }

    /// The last to have gone by a name.
    pub(super) fn find(&self, typed: &str) -> Option<&Player> {
        let number = Name::guest_number(typed);
        let wanted = NameSkeleton::of(typed);
        let is_wanted = |trace: &&Trace| match &trace.skeleton {
            _ if number == Some(trace.player.id) => true,
            Some(skeleton) => skeleton.small == wanted.small,
            None => number == Name::guest_number(trace.name.as_str()),
        };
        self.0.iter().find(is_wanted).map(|trace| &trace.player)
    }

    pub(super) fn names_of(&self, player: PlayerId) -> impl Iterator<Item = &Name> {
        self.of(player).map(|trace| &trace.name)
    }

    pub(super) fn last_seen(&self, player: PlayerId) -> Option<Seen> {
        self.of(player).next().map(|&Trace { address, way_in, until, .. }| Seen {
            connected: false,
            address,
            way_in,
            seconds: until.elapsed().as_secs(),
        })
    }

    fn of(&self, player: PlayerId) -> impl Iterator<Item = &Trace> {
        self.0.iter().filter(move |trace| trace.player.id == player)
    }
}
