//! Values that the flags of several subcommands take.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use games::{Level, Seed};

use crate::identity::secret;

pub(super) fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(<&str>::from)).try_map(|word| word.parse::<Level>())
}

/// For a call with no `--seed`. It is short enough to type again.
pub(super) fn draw_short_seed() -> anyhow::Result<Seed> {
    Ok(Seed(u32::from_le_bytes(secret::random()?).into()))
}
