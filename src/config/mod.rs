//! The host's settings, read once at the start. Nothing changes them while the server runs.

mod file;
mod https;
mod limits;
mod ports;
mod proxies;
mod public_url;
mod welcome;

use std::fmt::Display;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

pub(crate) use https::{AcmeDirectory, Domain};
pub(crate) use limits::{Cap, Limits, Span};
pub(crate) use ports::{Port, address};
pub(crate) use proxies::Proxies;
pub(crate) use public_url::PublicUrl;
pub(crate) use welcome::server_name;

/// A server's settings. `config/questline.toml` explains each key.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(deserialize_with = "welcome::name")]
    pub(crate) name: String,
    #[serde(deserialize_with = "welcome::motd")]
    pub(crate) motd: String,
    pub(crate) guests: bool,
    #[serde(deserialize_with = "ports::listen")]
    pub listen: SocketAddr,
    pub(crate) web: Port,
    pub(crate) ssh: Port,
    pub(crate) tls: Port,
    pub(crate) redirect: Port,
    #[serde(deserialize_with = "optional")]
    pub(crate) domain: Option<Domain>,
    pub(crate) acme_directory: AcmeDirectory,
    /// This, `certificate` and `key` are empty if the host has named no file.
    pub(crate) acme_root: PathBuf,
    pub(crate) certificate: PathBuf,
    pub(crate) key: PathBuf,
    /// As the host gave it. [`Self::public_url`] falls back on the domain.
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

impl Config {
    /// The page's address as players see it, if the host has said.
    pub(crate) fn public_url(&self) -> Option<PublicUrl> {
        self.given_url.clone().or_else(|| self.domain.as_ref().map(Domain::url))
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_file_has_every_key_with_its_default() {
        let sample = include_str!("../../config/questline.toml");
        assert_eq!(toml::from_str::<Config>(sample).unwrap(), Config::default());

        // JSON, since TOML would leave out a key that has no value.
        let defaults = serde_json::to_value(Config::default()).unwrap();
        let sample: toml::Value = toml::from_str(sample).unwrap();
        for (defaults, sample) in [(&defaults, &sample), (&defaults["limits"], &sample["limits"])] {
            for key in defaults.as_object().unwrap().keys() {
                assert!(sample.get(key).is_some(), "{key} is not in the sample");
            }
        }
    }
}
