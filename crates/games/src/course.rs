//! A labyrinth or a board with its name.

use std::sync::Arc;

use protocol::Kind;
use sha2::{Digest, Sha256};

use crate::declaration::GameSpec;
use crate::files::Content;
use crate::level::Level;
use crate::{Layout, spec};

#[derive(Debug)]
pub struct Course {
    pub name: String,
    pub layout: Layout,
    /// Scores go by content, so an edited file starts afresh and a renamed one does not.
    pub digest: [u8; 32],
}

impl Course {
    pub fn new(name: impl Into<String>, layout: Layout) -> Arc<Self> {
        let digest = Sha256::digest(layout_json(&layout)).into();
        Arc::new(Self { name: name.into(), layout, digest })
    }

    /// One that was made for the occasion, and is on no list.
    pub fn one_off(level: Level, layout: Layout) -> Arc<Self> {
        let digest = Sha256::digest(layout_json(&layout)).into();
        Arc::new(Self { name: one_off_name(level, &digest), layout, digest })
    }

    pub fn one_off_level(&self) -> Option<Level> {
        let level = self.name.strip_prefix("new-")?.split('-').next()?.parse().ok()?;
        if self.name == one_off_name(level, &self.digest) { Some(level) } else { None }
    }

    /// A board that is cleared over its target has a score, but is not won.
    pub fn is_won_by(&self, score: Option<u32>) -> bool {
        score.is_some_and(|score| match &self.layout {
            Layout::Board(puzzle) => score <= puzzle.target,
            _ => true,
        })
    }

    /// A table that is named after a level is for one, and starts at once against such computers.
    pub fn computers_level(&self) -> Option<Level> {
        if self.layout.content().is_none() { self.name.parse().ok() } else { None }
    }

    /// The score to aim for: a board's target, or the moves of a labyrinth's shortest way.
    pub fn par(&self) -> Option<u32> {
        match self.layout.content()? {
            Content::Labyrinth(labyrinth) => labyrinth.moves_to_api(labyrinth.first().id),
            Content::Board(puzzle) => Some(puzzle.target),
        }
    }

    pub fn spec(&self) -> &'static GameSpec {
        spec(self.kind())
    }

    pub fn kind(&self) -> Kind {
        self.layout.kind()
    }
}

/// `new-hard-3f9a`. The tag tells one from the next, and says nothing of its seed.
fn one_off_name(level: Level, [high, low, ..]: &[u8; 32]) -> String {
    format!("new-{level}-{high:02x}{low:02x}")
}

/// A layout holds only lists and numbers, so writing it cannot fail.
pub fn layout_json(layout: &Layout) -> String {
    serde_json::to_string(layout).unwrap_or_default()
}
