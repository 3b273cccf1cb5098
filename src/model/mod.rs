//! The nouns that the layers above share: plain data and the rules about it, with no I/O.

mod ending;
mod header;
mod invitation;
mod mark;
mod moderation;
mod name_owner;
mod record;
mod rows;
mod server;
mod submission;
mod talk;

pub(crate) use ending::Ending;
pub(crate) use header::{
    Course, GameId, Header, Mode, Seq, chosen_or_drawn, draw_seed, layout_json,
};
pub(crate) use invitation::{Gathering, Invitation, Occasion};
pub(crate) use mark::Mark;
pub(crate) use moderation::{BanRow, CourseName, Reloaded, Seen, Whois};
pub(crate) use name_owner::NameOwner;
pub(crate) use record::{RULES_VERSION, Record, Seat, StoredMove};
pub(crate) use rows::{CourseRow, Difficulty, GameRow, Headcount, HistoryRow, PersonRow};
pub(crate) use server::{Banner, Counts, MsspStatus, Stats, Status, Storage, WayIn};
pub(crate) use submission::{Submission, Title};
pub(crate) use talk::{Audience, Channel, Chat, Speech};
