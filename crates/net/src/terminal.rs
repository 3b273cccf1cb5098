//! What a link knows of the screen at its other end.

/// For a screen that does not tell its width.
pub const DEFAULT_WIDTH: u16 = 80;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terminal {
    pub colour: bool,
    pub width: Option<u16>,
    pub hides_passwords: bool,
    pub is_encrypted: bool,
    pub editing: Editing,
    /// It is a program that takes nothing but JSON.
    pub is_json: bool,
}

/// Whether our line editor shows what is typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Editing {
    #[default]
    Never,
    Off,
    On,
    /// Over SSH with a terminal, where nothing else could show it.
    Always,
}
