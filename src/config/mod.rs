//! The host's settings, read once at the start. Nothing changes them while the server runs.

mod https;
mod web;
mod words;

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use net::WriteTimeout;
use serde::{Deserialize, Deserializer};

pub(crate) use https::{AcmeDirectory, Domain};
pub(crate) use web::{Port, Proxies, PublicUrl};
pub(crate) use words::server_name;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// A server's settings. `docs/configuration.md` explains each key.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(deserialize_with = "words::name")]
    pub(crate) name: String,
    #[serde(deserialize_with = "words::motd")]
    pub(crate) motd: String,
    pub(crate) guests: bool,
    #[serde(deserialize_with = "listen")]
    pub listen: SocketAddr,
    pub(crate) web: Port,
    pub(crate) ssh: Port,
    pub(crate) tls: Port,
    pub(crate) redirect: Port,
    #[serde(deserialize_with = "optional")]
    pub(crate) domain: Option<Domain>,
    pub(crate) acme_directory: AcmeDirectory,
    /// These three are empty where there is no such file.
    pub(crate) acme_root: PathBuf,
    pub(crate) certificate: PathBuf,
    pub(crate) key: PathBuf,
    #[serde(rename = "public_url", deserialize_with = "optional")]
    pub(crate) given_url: Option<PublicUrl>,
    pub(crate) trusted_proxies: Proxies,
    pub(crate) metrics: bool,
    pub data_dir: PathBuf,
    pub(crate) labyrinths: PathBuf,
    pub(crate) boards: PathBuf,
    pub(crate) submissions: bool,
    pub(crate) house: bool,
    pub(crate) limits: Limits,
    /// The arena's server gives no one time to read, whatever pace they ask for. It is no key.
    #[serde(skip)]
    pub(crate) has_only_bots: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Limits {
    pub connections: Cap,
    pub connections_per_address: Cap,
    pub lines_per_second: Cap,
    pub chat_lines_per_minute: Cap,
    pub idle_minutes: Span<60>,
    pub unread_seconds: Span<1>,
    pub turn_seconds: Span<1>,
    pub round_seconds: Span<1>,
    pub vote_seconds: Span<1>,
    pub unfinished_games: Cap,
    pub guest_days: Span<86_400>,
    pub moves_per_address_per_day: Cap,
}

/// The most there may be of something, where 0 is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(try_from = "toml::Value")]
pub(crate) struct Cap(pub u32);

/// A length of time in units of `SECONDS`, where 0 is forever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(try_from = "toml::Value")]
pub(crate) struct Span<const SECONDS: u32>(pub f64);

impl Config {
    /// The page's address as players see it, if the host has said.
    pub(crate) fn public_url(&self) -> Option<PublicUrl> {
        self.given_url.clone().or_else(|| self.domain.as_ref().map(Domain::url))
    }

    /// Reads a TOML file. A key that it lacks has its default.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display();
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
        let length = read.with_context(|| format!("cannot read {name}"))?;
        ensure!((length as u64) < MAX_FILE_BYTES, "{name} is over 1 MiB, so it is no config file");
        // Windows editors add a byte-order mark, and some save as UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let above = before.matches('\n').count();
            let line = text.lines().nth(above).unwrap_or_default();
            let line: String = line.chars().take_while(|&c| c != '\r').take(100).collect();
            anyhow!("{name}:{}: {}\n  line {0}: {line}", above + 1, error.message())
        })
    }
}

pub(crate) fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.replacen("localhost:", "127.0.0.1:", 1);
    text.parse().map_err(|_| "give an address and a port, such as 0.0.0.0:4000 or [::]:4000")
}

fn listen<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SocketAddr, D::Error> {
    let value = toml::Value::deserialize(deserializer)?;
    address(value.as_str().unwrap_or_default()).map_err(serde::de::Error::custom)
}

/// An empty string is no value.
fn optional<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
{
    let text = String::deserialize(deserializer)?;
    if text.is_empty() {
        Ok(None)
    } else {
        text.parse().map(Some).map_err(serde::de::Error::custom)
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            name: "Questline".into(),
            motd: String::new(),
            guests: true,
            listen: SocketAddr::from(([127, 0, 0, 1], 4000)),
            web: Port::Auto,
            ssh: Port::Auto,
            tls: Port::Off,
            redirect: Port::Auto,
            domain: None,
            acme_directory: AcmeDirectory::default(),
            acme_root: PathBuf::new(),
            certificate: PathBuf::new(),
            key: PathBuf::new(),
            given_url: None,
            trusted_proxies: Proxies::default(),
            metrics: false,
            data_dir: "questline-data".into(),
            labyrinths: "labyrinths".into(),
            boards: "boards".into(),
            submissions: true,
            house: true,
            limits: Limits::default(),
            has_only_bots: false,
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: Cap(20_000),
            connections_per_address: Cap(100),
            lines_per_second: Cap(20),
            chat_lines_per_minute: Cap(60),
            idle_minutes: Span(30.0),
            unread_seconds: Span(40.0),
            turn_seconds: Span(60.0),
            round_seconds: Span(20.0),
            vote_seconds: Span(10.0),
            unfinished_games: Cap(10),
            guest_days: Span(30.0),
            moves_per_address_per_day: Cap(500_000),
        }
    }
}

impl Limits {
    /// What one line books of a connection's rate limit. Zero if there is no limit.
    pub(crate) fn line_time(&self) -> Duration {
        self.lines_per_second.share_of(Duration::from_secs(1))
    }

    pub(crate) fn write_timeout(&self) -> WriteTimeout {
        WriteTimeout(self.unread_seconds.duration())
    }

    /// No limits, for local play and the arena.
    pub(crate) fn unlimited() -> Self {
        Self {
            lines_per_second: Cap(0),
            idle_minutes: Span(0.0),
            unread_seconds: Span(0.0),
            round_seconds: Span(0.0),
            ..Self::default()
        }
    }
}

impl Cap {
    pub(crate) fn is_reached_by(self, count: usize) -> bool {
        self.0 != 0 && count >= self.0 as usize
    }

    /// The time that each one takes, when this many are allowed in a `period`.
    pub(crate) fn share_of(self, period: Duration) -> Duration {
        period.checked_div(self.0).unwrap_or_default()
    }
}

impl<const SECONDS: u32> Span<SECONDS> {
    const MAX: f64 = 1e6;

    pub(crate) fn duration(self) -> Option<Duration> {
        if self.0 > 0.0 { Some(Duration::from_secs_f64(self.0 * f64::from(SECONDS))) } else { None }
    }
}

impl TryFrom<toml::Value> for Cap {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let number = value.as_integer().and_then(|number| number.try_into().ok());
        number.map(Self).ok_or("this takes a whole number up to 4294967295, or 0 for no limit")
    }
}

impl<const SECONDS: u32> TryFrom<toml::Value> for Span<SECONDS> {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let number = value.as_float().or(value.as_integer().map(|number| number as f64));
        let number = number.filter(|number| (0.0..=Self::MAX).contains(number));
        number.map(Self).ok_or("this takes a number up to 1000000, or 0 for no limit")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_file_has_every_key_with_its_default() {
        let sample = include_str!("../../config/questline.toml");
        assert_eq!(toml::from_str::<Config>(sample).unwrap(), Config::default());

        let manual = include_str!("../../docs/configuration.md");
        let everything = toml::to_string(&Config::default()).unwrap();
        for (key, _) in everything.lines().filter_map(|line| line.split_once(" = ")) {
            assert!(sample.contains(&format!("\n{key} = ")), "{key} is not in the sample");
            assert!(manual.contains(&format!("`{key}`")), "{key} is not in the manual");
        }
    }
}
