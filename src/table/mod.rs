//! Games from their making to their end: seats, turns, the log that watchers read, and replays.
//!
//! Every game's moves take one path, in `live/moves.rs`: decided, then stored, then shown. This never
//! asks which game it has, nor who may see it. What happens goes upward as a [`TableEvent`].

mod events;
mod game;
mod game_ids;
mod game_limit;
mod header;
mod live;
mod playback;
mod record;
mod replay;
mod service;
pub(crate) mod sql;
mod summaries;
mod transcript;
mod verdict;

pub(crate) use events::TableEvent;
pub(crate) use game_ids::GameIds;
pub(crate) use game_limit::GameLimit;
pub(crate) use header::{Header, Mode, chosen_or_drawn, draw_seed};
pub(crate) use live::{Audience, Cursor, Pace, Reading, Request, Table, past_scene};
pub(crate) use playback::Playback;
pub(crate) use record::{Record, Seat, StoredMove};
pub(crate) use replay::{Replay, past_events};
pub(crate) use service::Tables;
pub(crate) use summaries::SummaryFile;
pub(crate) use transcript::Transcript;
pub(crate) use verdict::Verdict;
