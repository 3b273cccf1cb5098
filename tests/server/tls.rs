//! TLS from the host's certificate files, for lines and for the page.

use std::fs;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;

use rcgen::{CertificateParams, KeyPair};
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use crate::harness::CommandExt;
use crate::harness::{Client, GAME01, Program, Server, Setup, TIMEOUT, assert_has, questline};
use crate::storage::complaint;

pub(crate) struct Pair {
    pub certificate: String,
    pub key: String,
    pub trusted: CertificateDer<'static>,
}

/// A client that asks for `name`, and trusts `root` alone.
pub(crate) fn connect_trusting(
    root: &CertificateDer,
    name: &'static str,
    address: SocketAddr,
) -> StreamOwned<ClientConnection, TcpStream> {
    let mut roots = RootCertStore::empty();
    roots.add(root.clone()).unwrap();
    #[expect(deprecated)]
    let provider = Arc::new(tokio_rustls::rustls::crypto::ring::default_provider());
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap();
    let config = Arc::new(config.with_root_certificates(roots).with_no_client_auth());
    let socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    StreamOwned::new(ClientConnection::new(config, name.try_into().unwrap()).unwrap(), socket)
}

impl Pair {
    fn until(year: i32) -> Self {
        let key = KeyPair::generate().unwrap();
        let mut wanted = CertificateParams::new(["localhost".into(), "127.0.0.1".into()]).unwrap();
        wanted.not_after = rcgen::date_time_ymd(year, 1, 1);
        let certificate = wanted.self_signed(&key).unwrap();
        Self {
            certificate: certificate.pem(),
            key: key.serialize_pem(),
            trusted: certificate.der().clone(),
        }
    }

    pub(crate) fn new() -> Self {
        Self::until(4000)
    }

    pub(crate) fn setup(&self) -> Setup {
        let setup = Setup::new().file("chain.pem", &self.certificate).file("key.pem", &self.key);
        setup.key("certificate", "chain.pem").key("key", "key.pem").key("tls", "127.0.0.1:0")
    }

    /// A client that trusts this certificate alone.
    fn connect(&self, address: SocketAddr) -> StreamOwned<ClientConnection, TcpStream> {
        connect_trusting(&self.trusted, "localhost", address)
    }

    /// All that comes back, or nothing if the server has another certificate.
    fn exchange(&self, address: SocketAddr, text: &str) -> String {
        let (mut stream, mut answer) = (self.connect(address), Vec::new());
        let _ = stream.write_all(text.as_bytes()).and_then(|()| stream.read_to_end(&mut answer));
        String::from_utf8_lossy(&answer).into()
    }

    fn is_served_by(&self, server: &Server) -> bool {
        self.exchange(server.address_of("tls"), "quit\n").contains("Farewell.")
    }
}

/// At once, so that the server never reads half of it.
fn replace(server: &Server, file: &str, text: &str) {
    fs::write(server.path("new.pem"), text).unwrap();
    fs::rename(server.path("new.pem"), server.path(file)).unwrap();
}

#[test]
fn a_game_is_played_and_no_password_is_said_to_be_in_the_clear() {
    let pair = Pair::new();
    let server = pair.setup().start();
    let lines = format!("zero game01\n{}\nlogin ada\n\nquit\n", GAME01.join("\n"));
    let shown = pair.exchange(server.address_of("tls"), &lines);
    assert_has(&shown, "well done");
    assert!(shown.contains("will show"), "{shown}");
    assert!(!shown.contains("not encrypted"), "{shown}");
    assert_has(&server.join().types("login ada"), "not encrypted");
}

#[test_with::executable("ncat")]
#[test]
fn ncat_plays() {
    let server = Pair::new().setup().start();
    let mut ncat = Program::start(server.address_of("tls"), &["ncat", "--ssl", "HOST", "PORT"]);
    ncat.shows("lobby> ");
    ncat.wins_a_board();
    ncat.quits();
}

#[test]
#[cfg(feature = "web")]
fn the_page_and_its_socket_are_served_over_https() {
    let pair = Pair::new();
    let server = pair.setup().start();
    assert_eq!(server.ways_in[1], format!("web on https://{}/", server.web));
    let request = "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    assert_has(&pair.exchange(server.web, request), "200 OK");

    let (mut socket, _) =
        tungstenite::client("wss://localhost/ws", pair.connect(server.web)).unwrap();
    socket.send("login ada".into()).unwrap();
    let asked = [(); 2].map(|()| socket.read().unwrap().to_string()).concat();
    assert!(asked.contains("Type your password"), "{asked}");
    assert!(!asked.contains("not encrypted"), "{asked}");

    let mut plain = Client::connect(server.web);
    plain.send(request);
    assert_has(&plain.read_to_end(), &format!("use https:// and port {}.", server.web.port()));
}

#[test]
fn the_gate_refuses_in_words_and_a_plain_client_is_told_its_port() {
    let pair = Pair::new();
    let server = pair.setup().limit("connections_per_address", 1).start();
    let _only = server.join();
    assert_has(
        &pair.exchange(server.address_of("tls"), "who\n"),
        "too many connections from your address",
    );

    let mut plain = Client::connect(server.address_of("tls"));
    plain.send("help\n");
    assert_has(
        &plain.read_to_end(),
        &format!("For nc or telnet, use port {}", server.address.port()),
    );
}

#[test]
fn a_renewed_certificate_is_taken_up_and_a_bad_one_is_named() {
    let (old, new, expired) = (Pair::new(), Pair::new(), Pair::until(2001));
    let server = old.setup().start();
    replace(&server, "chain.pem", &expired.certificate);
    server.await_log(
        "the old certificate serves on: the key in key.pem is not that of the first certificate",
    );
    replace(&server, "key.pem", &expired.key);
    server.await_log("the old certificate serves on: the certificate in chain.pem has expired");
    assert!(old.is_served_by(&server));
    assert!(!new.is_served_by(&server));

    replace(&server, "key.pem", &new.key);
    replace(&server, "chain.pem", &new.certificate);
    server.await_log("now serving the new certificate");
    assert!(new.is_served_by(&server));
    assert!(!old.is_served_by(&server));
}

#[test]
fn a_start_without_a_good_certificate_names_the_cause() {
    let (folder, pair) = (tempfile::tempdir().unwrap(), Pair::new());
    for (name, text) in
        [("chain", &pair.certificate), ("key", &pair.key), ("cut", &pair.certificate[..200].into())]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (flags, cause) in [
        ("--tls 127.0.0.1:0", "TLS needs a certificate"),
        ("--certificate chain", "name both files"),
        ("--certificate chain --key gone", "cannot read gone: No such file"),
        ("--certificate key --key chain", "key holds no whole certificate"),
        ("--certificate cut --key key", "cut holds no whole certificate"),
        ("--certificate chain --key chain", "chain holds no whole private key"),
    ] {
        let output = questline(folder.path())
            .args(["--listen", "127.0.0.1:0"])
            .args(flags.split(' '))
            .run_in_time();
        assert_eq!(output.status.code(), Some(1), "{flags}");
        assert_has(&String::from_utf8_lossy(&output.stderr), cause);
    }
}

#[cfg(feature = "web")]
#[test]
fn too_many_connections_are_told_so_inside_tls() {
    let pair = Pair::new();
    let server = pair.setup().limit("connections_per_address", 1).start();
    let _held = [(); 8].map(|()| TcpStream::connect(server.web).unwrap());
    assert_has(&pair.exchange(server.web, "GET / HTTP/1.1\r\n\r\n"), "HTTP/1.1 429");
}

#[test]
fn a_certificate_of_version_1_is_named_with_its_cure() {
    // The version is the first field of a certificate's body, and is counted from 0.
    const VERSION_3: [u8; 5] = [0xa0, 3, 2, 1, 2];
    let pair = Pair::new();
    let mut der = pair.trusted.to_vec();
    let at = der.windows(5).position(|field| field == VERSION_3).unwrap();
    der[at + 4] = 0;
    let folder = tempfile::TempDir::new().unwrap();
    fs::write(folder.path().join("old.pem"), pem::encode(&pem::Pem::new("CERTIFICATE", der)))
        .unwrap();
    fs::write(folder.path().join("key.pem"), &pair.key).unwrap();
    let output = questline(folder.path())
        .args(["--certificate", "old.pem", "--key", "key.pem"])
        .run_in_time();
    let said = complaint(output);
    assert_has(&said, "old.pem is of X.509 version 1");
    assert_has(&said, "subjectAltName=DNS:");
}
