//! Where each way in listens: at the address that the host named, or at its usual one.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use anyhow::{Context, bail};
use tokio::net::TcpListener;

use crate::config::{Config, Port};

const HTTP_PORT: u16 = 80;
const HTTPS_PORT: u16 = 443;

/// The Fetch standard's "bad ports".
const PORTS_THAT_BROWSERS_REFUSE: [u16; 82] = [
    1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102,
    103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465,
    512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993,
    995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668,
    6669, 6679, 6697, 10080,
];

/// One more port beside `listen`.
#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Service {
    Web,
    Ssh,
    Tls,
    Redirect,
}

impl Service {
    pub(super) fn port(self, config: &Config) -> Port {
        match self {
            Self::Web => config.web,
            Self::Ssh => config.ssh,
            Self::Tls => config.tls,
            Self::Redirect => config.redirect,
        }
    }

    fn is_built(self) -> bool {
        match self {
            Self::Web | Self::Redirect => cfg!(feature = "web"),
            Self::Ssh => cfg!(feature = "ssh"),
            Self::Tls => cfg!(feature = "tls"),
        }
    }

    pub(super) fn listen(self, config: &Config) -> anyhow::Result<Option<TcpListener>> {
        let listen = || {
            let Some(address) = self.address(config)? else { return Ok(None) };
            if self == Self::Web && PORTS_THAT_BROWSERS_REFUSE.contains(&address.port()) {
                let port = address.port();
                tracing::warn!(
                    "browsers refuse to connect to port {port}: choose another with --web"
                );
            }
            match net::listen(address, &format!("--{self}"), config.limits.write_timeout()) {
                Err(error) if self == Self::Web && config.domain.is_some() => bail!(
                    "{error} and forward port 443 to it. To share 443 with another site, use a \
                     proxy and --public-url in place of --domain"
                ),
                listening => listening.map(Some),
            }
        };
        Ok(self.tolerate_default_failure(config, listen())?.flatten())
    }

    /// Failing to have a port that the host chose is fatal. A default port is skipped, and the rest
    /// still serve.
    pub(super) fn tolerate_default_failure<T>(
        self,
        config: &Config,
        outcome: anyhow::Result<T>,
    ) -> anyhow::Result<Option<T>> {
        match outcome {
            Err(error) if self.port(config) == Port::Auto => {
                let title = match self {
                    Self::Web => "web page",
                    Self::Ssh => "SSH",
                    Self::Tls => "TLS",
                    Self::Redirect => "redirect to HTTPS",
                };
                tracing::warn!("there is no {title}: {error:#}");
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    fn address(self, config: &Config) -> anyhow::Result<Option<SocketAddr>> {
        match (self.port(config), self.is_built()) {
            (Port::Off, _) | (Port::Auto, false) => Ok(None),
            (Port::At(_), false) => {
                bail!(
                    "this questline was built without the feature for --{self}, so that can only be off"
                )
            }
            (Port::At(address), true) => Ok(Some(address)),
            (Port::Auto, true) => self.usual_address(config),
        }
    }

    fn usual_address(self, config: &Config) -> anyhow::Result<Option<SocketAddr>> {
        let has_domain = config.domain.is_some();
        let ports_above = match self {
            Self::Web if has_domain => return Ok(Some((public_ip(config), HTTPS_PORT).into())),
            Self::Redirect if has_domain => return Ok(Some((public_ip(config), HTTP_PORT).into())),
            Self::Redirect => return Ok(None),
            Self::Web => 80,
            Self::Ssh => 22,
            Self::Tls => 43,
        };
        let main = config.listen;
        // Port 0 stays 0, which takes any free one.
        if main.port() == 0 {
            return Ok(Some(main));
        }
        let mut port = main.port().checked_add(ports_above).with_context(|| {
            format!("its usual port would be past 65535. Choose one with --{self}")
        })?;
        while self == Self::Web && PORTS_THAT_BROWSERS_REFUSE.contains(&port) {
            port += 1;
        }
        Ok(Some((main.ip(), port).into()))
    }
}

/// Where a domain's page listens. It must be reachable from outside, and by IPv4 and IPv6 alike,
/// since the domain may have an address of either kind.
fn public_ip(config: &Config) -> IpAddr {
    let main = config.listen.ip();
    match config.web {
        Port::At(web) => web.ip(),
        _ if !main.is_loopback() && !main.is_unspecified() => main,
        _ if has_ipv6() => Ipv6Addr::UNSPECIFIED.into(),
        _ => Ipv4Addr::UNSPECIFIED.into(),
    }
}

fn has_ipv6() -> bool {
    UdpSocket::bind((Ipv6Addr::LOCALHOST, 0)).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usual(service: Service, config: &str) -> Option<String> {
        let address = service.usual_address(&toml::from_str(config).unwrap()).unwrap();
        address.map(|address| address.to_string())
    }

    #[test]
    fn the_pages_usual_port_is_one_that_browsers_take() {
        for (listen, page) in [(4000, 4080), (23, 105), (10_000, 10_081), (6_585, 6_670)] {
            let config = format!("listen = '127.0.0.1:{listen}'");
            assert_eq!(usual(Service::Web, &config), Some(format!("127.0.0.1:{page}")));
        }
    }

    #[test]
    fn a_domain_opens_the_page_and_its_redirect_to_the_world_and_nothing_else() {
        let domain = "domain = 'example.org'\n";
        let everywhere = if has_ipv6() { "[::]" } else { "0.0.0.0" };
        assert_eq!(usual(Service::Web, domain), Some(format!("{everywhere}:443")));
        assert_eq!(usual(Service::Redirect, domain), Some(format!("{everywhere}:80")));
        assert_eq!(usual(Service::Ssh, domain).unwrap(), "127.0.0.1:4022");
        assert_eq!(usual(Service::Redirect, ""), None);

        let moved = format!("{domain}web = '192.0.2.1:8443'");
        assert_eq!(usual(Service::Redirect, &moved).unwrap(), "192.0.2.1:80");
    }
}
