//! Every object that a Questline server sends in JSON mode, as a type. [`Message`] is the root.
//!
//! These types are public: add fields and words to them, and never rename or remove one. None of
//! them is stored, apart from the word for a [`Kind`], and this crate knows no rule of any game. The
//! JSON Schema and the page's TypeScript types are generated from them, with their doc comments.

mod catalog;
mod class;
mod games;
mod generate;
mod host;
mod info;
mod live;
mod message;
mod race;
mod records;
mod refusal;
mod watching;

pub use catalog::*;
pub use class::*;
pub use games::*;
pub use generate::{json_schema, typescript};
pub use host::*;
pub use info::*;
pub use live::*;
pub use message::*;
pub use race::*;
pub use records::*;
pub use refusal::*;
pub use watching::*;

fn is_false(value: &bool) -> bool {
    !value
}
