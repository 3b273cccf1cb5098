//! The settings of HTTPS: a domain and its authority, or the host's own certificate.

use std::fmt;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{bail, ensure};
use net::{AcmeSettings, CertificateFiles, CertificateSource};
use serde::Deserialize;

use super::{Config, Port, PublicUrl, public_url};

const LETS_ENCRYPT: &str = "https://acme-v02.api.letsencrypt.org/directory";
const ACME_FOLDER: &str = "acme";

/// A DNS name, in lower case.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(serde::Serialize))]
pub(crate) struct Domain(String);

/// The address of a certificate authority.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(try_from = "String")]
pub(crate) struct AcmeDirectory(String);

impl Config {
    pub(crate) fn certificate_source(&self) -> anyhow::Result<Option<CertificateSource>> {
        match (&self.domain, named(&self.certificate), named(&self.key)) {
            (None, None, None) => Ok(None),
            (None, Some(certificate), Some(key)) => {
                Ok(Some(CertificateSource::Files(CertificateFiles { certificate, key })))
            }
            (None, ..) => {
                bail!("a certificate and its key go together: name both files, or neither")
            }
            (Some(domain), None, None) => {
                ensure!(
                    self.web != Port::Off,
                    "--domain gets its certificate through the page's port, so --web cannot be off"
                );
                ensure!(
                    self.given_url.as_ref().is_none_or(|url| url.is_https),
                    "--domain serves HTTPS, so --public-url cannot begin with http://. Leave it out"
                );
                Ok(Some(CertificateSource::Acme(AcmeSettings {
                    domain: domain.0.clone(),
                    directory: self.acme_directory.0.clone(),
                    root: named(&self.acme_root),
                    folder: self.data_dir.join(ACME_FOLDER),
                })))
            }
            (Some(_), ..) => bail!(
                "--domain gets a certificate of its own: leave out the certificate and the key, \
                 or keep them and give --public-url in place of --domain"
            ),
        }
    }
}

fn named(path: &Path) -> Option<PathBuf> {
    if path.as_os_str().is_empty() { None } else { Some(path.into()) }
}

impl Domain {
    /// It names no port: an authority comes to 443, so that leads to the page wherever it listens.
    pub(super) fn url(&self) -> PublicUrl {
        PublicUrl { is_https: true, host: self.0.clone(), port: None, path: "/".into() }
    }
}

impl FromStr for Domain {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim().trim_end_matches('.').to_ascii_lowercase();
        if name.parse::<IpAddr>().is_ok() {
            return Err("give a name that points at this address, such as games.example.org");
        }
        if !name.is_ascii() {
            return Err(
                "give the name as DNS spells it, with xn-- before each part that has an accent",
            );
        }
        let is_a_label = |label: &str| {
            (1..=63).contains(&label.len())
                && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        };
        if !name.split('.').all(is_a_label) {
            return Err("give one name, such as games.example.org, with no https://, port or path");
        }
        Ok(Self(name))
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Default for AcmeDirectory {
    fn default() -> Self {
        Self(LETS_ENCRYPT.into())
    }
}

impl FromStr for AcmeDirectory {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match public_url::uri(text) {
            Some(uri) if uri.scheme_str() == Some("https") => Ok(Self(text.into())),
            _ => {
                Err("give the authority's whole address, such as https://ca.example.org/directory")
            }
        }
    }
}

impl TryFrom<String> for AcmeDirectory {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_domain_is_one_plain_name() {
        assert_eq!(" Games.Example.org.".parse(), Ok(Domain("games.example.org".into())));
        for odd in [
            "https://example.org",
            "example.org:443",
            "*.example.org",
            "a.org,b.org",
            "../example",
            "192.0.2.1",
            "bücher.example",
            ".",
        ] {
            assert!(odd.parse::<Domain>().is_err(), "{odd}");
        }
    }
}
