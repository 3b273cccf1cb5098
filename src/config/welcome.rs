//! The server's name and its message of the day. Both are plain text, so they are safe on any screen.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

const MAX_NAME_CHARS: usize = 40;
const MAX_MOTD_CHARS: usize = 500;
const MAX_MOTD_LINES: usize = 8;

pub(crate) fn server_name(text: &str) -> Result<String, String> {
    let name = text.trim();
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(char::is_control) {
        return Err(format!(
            "a name is one line of plain text, of 1 to {MAX_NAME_CHARS} characters"
        ));
    }
    Ok(name.into())
}

pub(super) fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    server_name(&String::deserialize(deserializer)?).map_err(Error::custom)
}

pub(super) fn motd<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let text = String::deserialize(deserializer)?;
    let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
    let motd = lines.join("\n");
    if lines.len() > MAX_MOTD_LINES || motd.chars().count() > MAX_MOTD_CHARS {
        return Err(Error::custom(format!(
            "a motd has up to {MAX_MOTD_CHARS} characters on {MAX_MOTD_LINES} lines, so that the menu stays in view"
        )));
    }
    if lines.iter().any(|line| line.contains(char::is_control)) {
        return Err(Error::custom(
            "a motd is plain text, with no tabs, colours or other control codes",
        ));
    }
    Ok(motd)
}
