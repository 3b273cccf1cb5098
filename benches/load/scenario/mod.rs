//! The scenarios, each of which prints its own rows.

mod arrive;
mod class;
mod count;
mod crowd;
mod encrypted;
mod flood;
mod look;
mod memory;
mod moves;
mod races;
mod restart;
mod rivals;
mod scale;
mod soak;
mod stalled;
mod stranger;
mod votes;
mod watch;
mod web;

use anyhow::Result;

use crate::bench::Bench;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Scenario {
    /// CPU for a `look` in a game
    Look,
    /// CPU for a stored move, with everyone playing flat out
    Move,
    /// CPU for each delivery to a watcher
    Watch,
    /// Instructions, system calls and allocations for each of those three, by callgrind
    Count,
    /// CPU for each vote, when all of a quest's watchers vote
    Votes,
    /// Memory for each connection
    Memory,
    /// How long 10,000 players wait for their replies
    Crowd,
    /// How long 1,000 tables of Rivals wait for their rounds
    Rivals,
    /// What ten races of 64 cost, as their moves and their watchers grow
    Races,
    /// A large class's grid of marks, and what making its accounts costs a player
    Class,
    /// How long 500 arrivals wait to be greeted
    Arrive,
    /// The cost of ten times the players, watchers and stored games
    Scale,
    /// What a huge paste and a watcher who never reads cost another player
    Flood,
    /// How long 10,000 players take to get back into their games
    Restart,
    /// What one address that loops a costly command costs a stranger
    Stranger,
    /// Memory for a watcher who has stopped reading, in the largest quest
    Stalled,
    /// CPU and memory for a browser's socket
    Web,
    /// Memory for SSH and TLS, and what their handshakes cost a bystander
    Encrypted,
    /// Whether memory and descriptors level off as people come and go
    Soak,
}

impl Scenario {
    pub(crate) async fn run(self, bench: &Bench) -> Result<()> {
        match self {
            Self::Look => look::run(bench).await,
            Self::Move => moves::run(bench).await,
            Self::Watch => watch::run(bench).await,
            Self::Count => count::run(bench).await,
            Self::Votes => votes::run(bench).await,
            Self::Memory => memory::run(bench).await,
            Self::Crowd => crowd::run(bench).await,
            Self::Rivals => rivals::run(bench).await,
            Self::Races => races::run(bench).await,
            Self::Class => class::run(bench).await,
            Self::Arrive => arrive::run(bench).await,
            Self::Scale => scale::run(bench).await,
            Self::Flood => flood::run(bench).await,
            Self::Restart => restart::run(bench).await,
            Self::Stranger => stranger::run(bench).await,
            Self::Stalled => stalled::run().await,
            Self::Web => web::run(bench).await,
            Self::Encrypted => encrypted::run(bench).await,
            Self::Soak => soak::run(bench).await,
        }
    }
}
