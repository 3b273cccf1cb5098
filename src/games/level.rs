//! New labyrinths and boards, at three levels of difficulty.

use std::sync::Arc;

use serde::Serialize;

use super::dice::Seed;
use super::{Kind, Layout, quest, zero};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub(crate) enum Level {
    Easy,
    Normal,
    Hard,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub(crate) fn harder(self) -> Self {
        if self == Self::Easy { Self::Normal } else { Self::Hard }
    }

    /// The same for one seed on every machine. The work is bounded, so a rare seed gives `None`.
    pub(crate) fn generate(self, kind: Kind, seed: Seed) -> Option<Layout> {
        match kind {
            Kind::Quest | Kind::Rivals => {
                quest::generate_at(self, None, seed).ok().map(Layout::Labyrinth)
            }
            Kind::Zero => zero::generate_at(self, seed).ok().map(Arc::new).map(Layout::Board),
        }
    }
}
