//! Rivals on the screen.

mod cast;
mod gathering;
mod json;
mod map;
mod mark;
mod question;
mod roster;
mod screen;
mod story;
#[cfg(test)]
mod tests;
mod view;
mod words;

pub(super) use words::TEXT;
