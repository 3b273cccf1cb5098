//! The addresses that the server listens on.

use std::net::SocketAddr;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// Where one more way in listens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(test, derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub(crate) enum Port {
    /// Its usual place, which depends on the other settings.
    Auto,
    Off,
    At(SocketAddr),
}

impl FromStr for Port {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "auto" => Ok(Self::Auto),
            "off" => Ok(Self::Off),
            _ => address(text)
                .map(Self::At)
                .or(Err("give an address and a port, such as 0.0.0.0:4080, or off")),
        }
    }
}

impl<'de> Deserialize<'de> for Port {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text_of_any_value(deserializer)?.parse().map_err(Error::custom)
    }
}

pub(crate) fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.replacen("localhost:", "127.0.0.1:", 1);
    text.parse().map_err(|_| "give an address and a port, such as 0.0.0.0:4000 or [::]:4000")
}

pub(super) fn listen<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SocketAddr, D::Error> {
    address(&text_of_any_value(deserializer)?).map_err(Error::custom)
}

/// So that `listen = 4000` is told how to write an address, and not only that its type is wrong.
fn text_of_any_value<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    })
}
