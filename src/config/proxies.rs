//! The proxies whose `X-Forwarded-For` is believed.

use std::net::IpAddr;

use ipnet::IpNet;
use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(crate) struct Proxies(pub Vec<IpNet>);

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
        let banned = match origin {
            IpAddr::V4(_) => IpNet::from(origin),
            IpAddr::V6(_) => IpNet::new_assert(origin, 64),
        };
        self.0.iter().any(|network| network.contains(&banned) || banned.contains(network))
    }

    /// Reads one entry of the list.
    pub(crate) fn network(text: &str) -> Result<IpNet, String> {
        let text = text.trim();
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network.map_err(|_| {
            format!(
                "{text:?} is not an address such as \"127.0.0.1\", or a network such as \"10.0.0.0/8\""
            )
        })
    }
}

impl TryFrom<Vec<String>> for Proxies {
    type Error = String;

    fn try_from(texts: Vec<String>) -> Result<Self, Self::Error> {
        texts.iter().map(|text| Self::network(text)).collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
impl serde::Serialize for Proxies {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(IpNet::to_string))
    }
}
