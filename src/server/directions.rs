//! What the server prints as it starts: where it is, and how players reach it.

use std::fmt::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use net::Ports;

/// More would only be noise, on a machine with many interfaces.
const MAX_ADDRESSES: usize = 4;

pub(super) struct Directions {
    pub telnet: SocketAddr,
    pub web: Option<SocketAddr>,
    /// The SSH address, and the host key's fingerprint.
    pub ssh: Option<(SocketAddr, String)>,
    pub tls: Option<SocketAddr>,
    pub is_https: bool,
    pub public_url: Option<String>,
}

impl Directions {
    /// The page's address for links: the public one, or else the first that others can reach.
    pub(super) fn page_url(&self) -> Option<String> {
        let web = self.web?;
        self.public_url.clone().or_else(|| Some(self.url(first_reachable(web))))
    }

    fn url(&self, address: SocketAddr) -> String {
        format!("{}://{address}/", if self.is_https { "https" } else { "http" })
    }

    pub(super) fn ports(&self) -> Ports {
        Ports {
            telnet: self.telnet.port(),
            ssh: self.ssh.as_ref().map(|(ssh, _)| ssh.port()),
            tls: self.tls.map(|tls| tls.port()),
            web: self.web.map(|web| web.port()),
            is_https: self.is_https,
        }
    }

    /// `with_qr_code`: the output is a terminal.
    pub(super) fn text(&self, with_qr_code: bool) -> String {
        let mut text = format!("listening on {}\n", self.telnet);
        text.extend(self.web.map(|web| format!("web on {}\n", self.url(web))));
        text.extend(self.ssh.as_ref().map(|(ssh, _)| format!("ssh on {ssh}\n")));
        text.extend(self.tls.map(|tls| format!("tls on {tls}\n")));
        text += &telnet_directions(self.telnet);
        if let Some((ssh, fingerprint)) = &self.ssh {
            let ssh = first_reachable(*ssh);
            let _ = writeln!(text, "Or with SSH:  ssh -p {} {}", ssh.port(), ssh.ip());
            let _ = writeln!(text, "  Its host key is {fingerprint}");
        }
        if let Some(tls) = self.tls.map(first_reachable) {
            let _ = writeln!(text, "Or over TLS:  ncat --ssl {} {}", tls.ip(), tls.port());
        }
        if let Some((web, page)) = self.web.zip(self.page_url()) {
            let _ = writeln!(text, "Or in a browser:  {page}");
            let is_for_others =
                self.public_url.is_some() || !first_reachable(web).ip().is_loopback();
            if with_qr_code && is_for_others {
                text += &qr_code(&page);
            }
        }
        if self.telnet.ip().is_loopback() {
            text += "To let other machines in, add:  --listen 0.0.0.0:4000\n";
        }
        text
    }
}

fn first_reachable(address: SocketAddr) -> SocketAddr {
    let ip = reachable(address.ip()).first().copied().unwrap_or(Ipv4Addr::LOCALHOST.into());
    (ip, address.port()).into()
}

fn telnet_directions(address: SocketAddr) -> String {
    let ip = address.ip();
    let port = address.port();
    match &reachable(ip)[..] {
        _ if ip.is_loopback() => format!("Play from this machine with:  nc {ip} {port}\n"),
        [] => format!(
            "This machine has no network address yet. Play here with:  nc localhost {port}\n"
        ),
        all => all.iter().map(|ip| format!("Play with:  nc {ip} {port}\n")).collect(),
    }
}

/// The addresses that a listener on `ip` can be reached at.
fn reachable(ip: IpAddr) -> Vec<IpAddr> {
    if !ip.is_unspecified() {
        return vec![ip];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let outward = interfaces.filter(|interface| {
        interface.is_oper_up() && !interface.is_loopback() && !interface.is_link_local()
    });
    let own = outward.map(|interface| interface.ip());
    own.filter(|own| ip.is_ipv6() || own.is_ipv4()).take(MAX_ADDRESSES).collect()
}

/// Black on white whatever the terminal's own colours, since some cameras read no other way round.
#[cfg(feature = "web")]
fn qr_code(url: &str) -> String {
    use anstyle::AnsiColor::{Black, BrightWhite};
    let Ok(code) = qrcode::QrCode::new(url) else { return String::new() };
    let drawing = code.render::<qrcode::render::unicode::Dense1x2>().build();
    let ink = Black.on(BrightWhite);
    drawing.lines().map(|line| format!("{ink}{line}{ink:#}\n")).collect()
}

#[cfg(not(feature = "web"))]
fn qr_code(_: &str) -> String {
    String::new()
}

#[cfg(all(test, feature = "web"))]
mod tests {
    use super::*;

    #[test]
    fn a_qr_code_is_drawn_only_on_a_terminal_and_for_an_address_that_others_can_reach() {
        let has_code = |ip: [u8; 4], is_terminal| {
            let directions = Directions {
                telnet: (ip, 4000).into(),
                web: Some((ip, 4080).into()),
                ssh: None,
                tls: None,
                is_https: false,
                public_url: None,
            };
            directions.text(is_terminal).contains('█')
        };
        assert!(has_code([192, 0, 2, 7], true));
        assert!(!has_code([192, 0, 2, 7], false));
        assert!(!has_code([127, 0, 0, 1], true));
    }
}
