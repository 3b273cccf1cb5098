//! What the server prints as it starts: where it is, and how players reach it.

use std::fmt::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use net::Ports;

use crate::config::{Domain, PublicUrl};
use crate::identity::secret::ResumeCode;

/// More would only be noise, on a machine with many interfaces.
const MAX_ADDRESSES: usize = 4;
const USUAL_SSH_PORT: u16 = 22;

/// Where the directions go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Audience {
    /// It can show a QR code.
    Terminal,
    Program,
    /// It is kept, and read by others, so it gets no secret.
    Log,
}

pub(super) struct Directions {
    pub telnet: SocketAddr,
    pub web: Option<SocketAddr>,
    pub redirect: Option<SocketAddr>,
    /// The SSH address, and the host key's fingerprint.
    pub ssh: Option<(SocketAddr, String)>,
    pub tls: Option<SocketAddr>,
    pub is_https: bool,
    pub domain: Option<Domain>,
    pub public_url: Option<PublicUrl>,
    /// What makes the first host, while there is none.
    pub claim: Option<ResumeCode>,
    pub data_dir: PathBuf,
}

impl Directions {
    /// The page's address for links: the public one, or else the first that others can reach.
    pub(super) fn page_url(&self) -> Option<String> {
        let web = self.web?;
        Some(match &self.public_url {
            Some(url) => url.to_string(),
            None => self.url((first_reachable(web.ip()), web.port()).into()),
        })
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

    pub(super) fn claim(&self) -> Option<String> {
        let secret = self.claim?;
        Some(match self.page_url() {
            Some(page) => format!(
                "To become this server's host, open:\n  {page}claim/{secret}\n  \
                 Or in a terminal, type:  claim {secret}\n"
            ),
            None => format!("To become this server's host, connect and type:  claim {secret}\n"),
        })
    }

    pub(super) fn text(&self, audience: Audience) -> String {
        let mut text = self.addresses() + &self.for_terminals();
        if let Some((web, page)) = self.web.zip(self.page_url()) {
            let _ = writeln!(text, "Or in a browser:  {page}");
            let is_for_others =
                self.public_url.is_some() || !first_reachable(web.ip()).is_loopback();
            if audience == Audience::Terminal && is_for_others {
                text += &qr_code(&page);
            }
        }
        if audience != Audience::Log {
            text.extend(self.claim());
        } else if self.claim.is_some() {
            let folder = self.data_dir.display();
            let _ = writeln!(
                text,
                "For the link that makes you its host, run:  questline admin --data-dir {folder} claim"
            );
        }
        if self.telnet.ip().is_loopback() {
            let how =
                if self.public_url.is_some() { " by nc or SSH, use a tunnel or" } else { ", add" };
            let _ = writeln!(text, "To let other machines in{how}:  --listen 0.0.0.0:4000");
        }
        text
    }

    /// Programs read these lines.
    fn addresses(&self) -> String {
        let mut text = format!("listening on {}\n", self.telnet);
        text.extend(self.web.map(|web| format!("web on {}\n", self.url(web))));
        text.extend(self.redirect.map(|redirect| format!("redirect on http://{redirect}/\n")));
        text.extend(self.ssh.as_ref().map(|(ssh, _)| format!("ssh on {ssh}\n")));
        text.extend(self.tls.map(|tls| format!("tls on {tls}\n")));
        text
    }

    fn for_terminals(&self) -> String {
        let mut text = self.for_nc();
        if let Some((ssh, fingerprint)) = &self.ssh {
            let port = match ssh.port() {
                USUAL_SSH_PORT => String::new(),
                port => format!("-p {port} "),
            };
            let _ = writeln!(text, "Or with SSH:  ssh {port}{}", self.host(ssh.ip()));
            let _ = writeln!(text, "  Its host key is {fingerprint}");
        }
        if let Some(tls) = self.tls {
            let _ =
                writeln!(text, "Or over TLS:  ncat --ssl {} {}", self.host(tls.ip()), tls.port());
        }
        text
    }

    fn for_nc(&self) -> String {
        let ip = self.telnet.ip();
        let port = self.telnet.port();
        if ip.is_loopback() {
            return format!("Play from this machine with:  nc {ip} {port}\n");
        }
        if let Some(domain) = &self.domain {
            return format!("Play with:  nc {domain} {port}\n");
        }
        match &reachable(ip)[..] {
            [] => format!(
                "This machine has no network address yet. Play here with:  nc localhost {port}\n"
            ),
            all => all.iter().map(|ip| format!("Play with:  nc {ip} {port}\n")).collect(),
        }
    }

    /// What a player types to reach a listener on `ip`.
    fn host(&self, ip: IpAddr) -> String {
        match &self.domain {
            Some(domain) if !ip.is_loopback() => domain.to_string(),
            _ => first_reachable(ip).to_string(),
        }
    }
}

fn first_reachable(ip: IpAddr) -> IpAddr {
    reachable(ip).first().copied().unwrap_or(Ipv4Addr::LOCALHOST.into())
}

/// The addresses that a listener on `ip` can be reached at, with the likeliest first.
fn reachable(ip: IpAddr) -> Vec<IpAddr> {
    if !ip.is_unspecified() {
        return vec![ip];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let outward = interfaces.filter(|interface| {
        interface.is_oper_up() && !interface.is_loopback() && !interface.is_link_local()
    });
    let mut own = Vec::from_iter(outward.map(|interface| interface.ip()));
    own.retain(|own| ip.is_ipv6() || own.is_ipv4());
    let routed = address_of_default_route();
    own.sort_by_key(|&own| Some(own) != routed);
    own.truncate(MAX_ADDRESSES);
    own
}

/// A laptop often lists the network of a container or a virtual machine before its own Wi-Fi.
/// Connecting a UDP socket picks a route, and sends nothing.
fn address_of_default_route() -> Option<IpAddr> {
    const RESERVED_FOR_EXAMPLES: Ipv4Addr = Ipv4Addr::new(203, 0, 113, 1);
    let socket = std::net::UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((RESERVED_FOR_EXAMPLES, 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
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

    fn at(ip: [u8; 4]) -> Directions {
        Directions {
            telnet: (ip, 4000).into(),
            web: Some((ip, 4080).into()),
            redirect: None,
            ssh: Some(((ip, 22).into(), String::new())),
            tls: None,
            is_https: false,
            domain: None,
            public_url: None,
            claim: None,
            data_dir: PathBuf::new(),
        }
    }

    #[test]
    fn a_qr_code_is_drawn_only_on_a_terminal_and_for_an_address_that_others_can_reach() {
        let has_code = |ip, audience| at(ip).text(audience).contains('█');
        assert!(has_code([192, 0, 2, 7], Audience::Terminal));
        assert!(!has_code([192, 0, 2, 7], Audience::Program));
        assert!(!has_code([127, 0, 0, 1], Audience::Terminal));
    }

    /// A secret that the terminal has wrapped is easily copied in part.
    #[test]
    fn the_usual_directions_fit_eighty_columns() {
        for public_url in [None, "https://games.example.org:8443/".parse().ok()] {
            let claim = ResumeCode::draw().ok();
            let text =
                Directions { claim, public_url, ..at([127, 0, 0, 1]) }.text(Audience::Program);
            assert!(
                text.contains("/claim/") && text.lines().all(|line| line.len() <= 80),
                "{text}"
            );
        }
    }

    #[test]
    fn terminals_are_sent_to_the_domain_unless_their_port_is_on_loopback() {
        let text = |ip| Directions { domain: "example.org".parse().ok(), ..at(ip) }.for_terminals();
        assert!(
            text([0, 0, 0, 0]).contains("nc example.org 4000\nOr with SSH:  ssh example.org\n")
        );
        assert!(!text([127, 0, 0, 1]).contains("example.org"));
    }
}
