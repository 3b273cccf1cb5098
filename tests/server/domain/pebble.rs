//! Pebble, a certificate authority for tests, with a DNS server of its own. Both are on loopback.

use std::fs;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;
use tempfile::TempDir;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;

use crate::harness::{ChildExt, Setup, TIMEOUT};
use crate::tls::{Pair, connect_trusting};

pub(super) const DOMAIN: &str = "games.example.org";

pub(super) struct Pebble {
    /// Where it looks for the answer to a challenge, as a real one looks at port 443.
    pub https: SocketAddr,
    address: SocketAddr,
    management: SocketAddr,
    own: Pair,
    folder: TempDir,
    programs: Vec<Child>,
}

/// Pebble cannot take port 0 and say what it got. These lie below the ports that the system hands
/// out, so no other test's socket takes one before it is used.
fn free_address() -> SocketAddr {
    use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
    static TAKEN: AtomicU16 = AtomicU16::new(0);
    let first = 11_000 + (std::process::id() % 200) as u16 * 100;
    loop {
        let address = ([127, 0, 0, 1], first + TAKEN.fetch_add(1, Relaxed)).into();
        if TcpListener::bind(address).is_ok() {
            return address;
        }
    }
}

impl Pebble {
    /// It has its addresses, and is not running yet.
    pub(super) fn new() -> Self {
        Self {
            https: free_address(),
            address: free_address(),
            management: free_address(),
            own: Pair::new(),
            folder: TempDir::new().unwrap(),
            programs: Vec::new(),
        }
    }

    /// Its certificates last `seconds`. Its DNS leads every name to `record`, which may be empty.
    pub(super) fn start(&mut self, seconds: u32, record: &str) {
        let dns = free_address().to_string();
        let control = free_address();
        let mut names = Command::new("pebble-challtestsrv");
        names.args(["-dns01", &dns, "-management", &control.to_string(), "-defaultIPv4", record]);
        names.args(["-defaultIPv6=", "-http01=", "-https01=", "-tlsalpn01="]);
        self.programs.push(names.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        await_listener(control);

        let config = json!({ "pebble": {
            "listenAddress": self.address, "managementListenAddress": self.management,
            "certificate": "own.pem", "privateKey": "own.key",
            "httpPort": free_address().port(), "tlsPort": self.https.port(),
            "certificateValidityPeriod": seconds,
        }});
        let write = |name, text: &str| fs::write(self.folder.path().join(name), text).unwrap();
        write("config.json", &config.to_string());
        write("own.pem", &self.own.certificate);
        write("own.key", &self.own.key);
        let mut pebble = Command::new("pebble");
        pebble.args(["-config", "config.json", "-dnsserver", &dns]).current_dir(&self.folder);
        pebble.envs([("PEBBLE_VA_NOSLEEP", "1"), ("PEBBLE_WFE_NONCEREJECT", "0")]);
        let log = fs::File::create(self.folder.path().join("log")).unwrap();
        self.programs.push(pebble.stdout(log).stderr(Stdio::null()).spawn().unwrap());
        await_listener(self.address);
        await_listener(self.management);
    }

    /// A server that asks this authority for its certificate.
    pub(super) fn setup(&self) -> Setup {
        Setup::new()
            .file("root.pem", &self.own.certificate)
            .key("domain", DOMAIN)
            .key("acme_directory", format!("https://{}/dir", self.address))
            .key("acme_root", "root.pem")
            .key("web", self.https.to_string())
            .key("redirect", "127.0.0.1:0")
    }

    /// What its certificates are trusted by.
    pub(super) fn root(&self) -> CertificateDer<'static> {
        let mut stream = connect_trusting(&self.own.trusted, "localhost", self.management);
        stream.write_all(b"GET /roots/0 HTTP/1.0\r\n\r\n").unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        CertificateDer::from_pem_slice(&answer).unwrap()
    }

    pub(super) fn log_lines_with(&self, text: &str) -> usize {
        let log = fs::read_to_string(self.folder.path().join("log")).unwrap();
        log.lines().filter(|line| line.contains(text)).count()
    }
}

/// Pebble says that it is listening before it is.
fn await_listener(address: SocketAddr) {
    let began = Instant::now();
    while TcpStream::connect(address).is_err() {
        assert!(began.elapsed() < TIMEOUT, "nothing came to listen on {address}");
        thread::sleep(Duration::from_millis(10));
    }
}

impl Drop for Pebble {
    fn drop(&mut self) {
        for program in &mut self.programs {
            let _ = program.kill();
            program.wait_in_time();
        }
    }
}
