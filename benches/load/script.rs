//! The lines that a bot types, each with the prompt that it must lead to.

use std::rc::Rc;

#[derive(Clone)]
pub(crate) struct Step {
    pub line: String,
    /// The prompt that the line leads to.
    pub prompt: String,
    pub is_move: bool,
}

/// Lines that end where they began, so that they can be played over and over.
#[derive(Clone)]
pub(crate) struct Script(pub Rc<[Step]>);

impl Script {
    pub(crate) fn repeating(line: &str, prompt: &str) -> Self {
        Self([Step { line: line.into(), prompt: prompt.into(), is_move: false }].into())
    }
}
