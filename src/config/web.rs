//! The settings of the web page: its port, its public address, and the proxies in front of it.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use http::Uri;
use ipnet::IpNet;
use serde::{Deserialize, Deserializer};

/// Where one more way in listens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(test, derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub(crate) enum Port {
    /// On `listen`'s address, a fixed number of ports above it.
    Auto,
    Off,
    At(SocketAddr),
}

/// The page's address as players see it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(serde::Serialize))]
pub(crate) struct PublicUrl {
    /// As a browser names it, such as `https://example.org`.
    pub origin: String,
    /// It begins and ends with a slash.
    pub path: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(crate) struct Proxies(Vec<IpNet>);

impl FromStr for Port {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "auto" => Ok(Self::Auto),
            "off" => Ok(Self::Off),
            _ => super::address(text)
                .map(Self::At)
                .or(Err("give an address and a port, such as 0.0.0.0:4080, or off")),
        }
    }
}

impl<'de> Deserialize<'de> for Port {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = toml::Value::deserialize(deserializer)?;
        value.as_str().unwrap_or_default().parse().map_err(serde::de::Error::custom)
    }
}

impl PublicUrl {
    fn read(text: &str) -> Option<Self> {
        let uri: Uri = text.parse().ok().filter(|uri: &Uri| uri.query().is_none())?;
        let (scheme, default_port) = [("http", 80), ("https", 443)]
            .into_iter()
            .find(|(scheme, _)| uri.scheme_str() == Some(scheme))?;
        let port =
            uri.port_u16().filter(|&port| port != default_port).map(|port| format!(":{port}"));
        let folders = uri.path().split('/').filter(|folder| !folder.is_empty());
        // The path goes into the page and into the routes, so it is kept plain, and apart from them.
        let is_plain = |folder: &str| {
            folder.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_~.".contains(&byte))
        };
        let is_a_route = folders.clone().next().is_some_and(|top| {
            ["ws", "static", "watch", "join", "status", "metrics", "qr.svg", "schema.json"]
                .contains(&top)
        });
        if folders.clone().all(is_plain) && !is_a_route {
            Some(Self {
                origin: format!(
                    "{scheme}://{}{}",
                    uri.host()?.to_lowercase(),
                    port.unwrap_or_default()
                ),
                path: folders.fold("/".into(), |path, folder| path + folder + "/"),
            })
        } else {
            None
        }
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin, self.path)
    }
}

/// An empty string is no address.
pub(super) fn public_url<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<PublicUrl>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let fault = "give the page's whole address, such as https://example.org/ or https://example.org/games/. \
                 Its path takes letters, digits and - _ ~ . and cannot begin with ws, static, watch, join, status, metrics, qr.svg or schema.json";
    if text.is_empty() {
        return Ok(None);
    }
    PublicUrl::read(&text).map(Some).ok_or_else(|| serde::de::Error::custom(fault))
}

impl Proxies {
    #[cfg_attr(
        not(feature = "web"),
        expect(dead_code, reason = "the same config file serves every build")
    )]
    pub(crate) fn contains(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address.to_canonical()))
    }

    /// Whether a ban on `origin` would fall on a proxy. With IPv6, it covers a whole /64.
    pub(crate) fn overlap(&self, origin: IpAddr) -> bool {
        let banned = IpNet::new(origin, 64).unwrap_or(origin.into());
        self.0.iter().any(|network| network.contains(&banned) || banned.contains(network))
    }
}

impl TryFrom<Vec<String>> for Proxies {
    type Error = String;

    fn try_from(texts: Vec<String>) -> Result<Self, Self::Error> {
        let read = |text: String| {
            let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
            network.map_err(|_| format!("{text:?} is not an address such as \"127.0.0.1\", or a network such as \"10.0.0.0/8\""))
        };
        texts.into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
impl serde::Serialize for Proxies {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(IpNet::to_string))
    }
}

#[cfg(test)]
mod tests {
    use super::PublicUrl;

    #[test]
    fn a_public_address_is_put_as_a_browser_would_and_an_odd_one_is_refused() {
        let read = |text| PublicUrl::read(text).map(|url| url.origin + &url.path);
        assert_eq!(read("https://Example.org:443").unwrap(), "https://example.org/");
        assert_eq!(read("http://[::1]:8080//a/b").unwrap(), "http://[::1]:8080/a/b/");
        for odd in [
            "example.org",
            "ftp://example.org",
            "http://x/?a",
            "http://x/{a}",
            "http://x/\"",
            "http://x/watch",
            "http://x/status",
            "http://x/metrics/a",
        ] {
            assert_eq!(read(odd), None, "{odd}");
        }
    }
}
