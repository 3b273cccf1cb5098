//! Clients whose TCP connection is alive, as through a proxy, and who answer nothing.

use net::Ports;
use russh::client;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;

use super::*;
use crate::server::{self, ssh};

/// Paused time leaps to the next timer, even past bytes on their way. This keeps the leaps short.
const STEP: Duration = Duration::from_millis(10);

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

async fn until_connected(app: &App, wanted: usize) {
    for _ in 0..20_000 {
        if app.identities.online.with_all(|all| all.len()) == wanted {
            return;
        }
        sleep(STEP).await;
    }
    panic!("there were never {wanted} connections");
}

/// A client that `visit` runs stays while its bytes are relayed, and goes once they stop.
async fn is_dropped_only_once_silent(
    serve: impl AsyncFnOnce(TcpListener, &server::Server) -> Infallible,
    visit: impl AsyncFnOnce(DuplexStream),
) {
    let limits = Limits { idle_minutes: crate::config::Span(0.0), ..Limits::default() };
    let app = Arc::clone(&Server::with(limits, Clock::SYSTEM).await.gate.app);
    let server = server::Server::new(&app, Ports::default());
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut socket = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    let (near, mut far) = duplex(64 << 10);
    let relay = async {
        let stay = async {
            until_connected(&app, 1).await;
            for _ in 0..15_000 {
                sleep(STEP).await;
            }
        };
        tokio::select! {
            _ = copy_bidirectional(&mut far, &mut socket) => panic!("a client that answers was dropped"),
            () = stay => {}
        }
        timed(until_connected(&app, 0)).await
    };
    tokio::select! {
        never = serve(listener, &server) => match never {},
        () = visit(near) => panic!("the client gave up"),
        silent_for = relay => assert!((45..90).contains(&silent_for.as_secs()), "{silent_for:?}"),
    }
}

#[tokio::test(start_paused = true)]
async fn an_ssh_client_is_gone_within_90_seconds_of_its_last_answer() {
    let folder = TempDir::new().unwrap();
    let host_key = net::ssh::host_key::read_or_make(folder.path()).unwrap();
    let visit = async |stream| {
        let key = Arc::new(PrivateKey::from(Ed25519Keypair::from_seed(&[7; 32])));
        let mut session = client::connect_stream(Arc::default(), stream, Trusting).await.unwrap();
        session.authenticate_publickey("ada", PrivateKeyWithHashAlg::new(key, None)).await.unwrap();
        let mut channel = session.channel_open_session().await.unwrap();
        channel.request_shell(false).await.unwrap();
        while channel.wait().await.is_some() {}
    };
    is_dropped_only_once_silent(
        async |port, server| ssh::serve(port, server, host_key).await,
        visit,
    )
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_browser_is_gone_within_90_seconds_of_its_last_pong() {
    const UPGRADE: &str = "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n\
        Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    const PING: [u8; 2] = [0x89, 0];
    const MASKED_PONG: [u8; 6] = [0x8a, 0x80, 0, 0, 0, 0];
    let visit = async |mut stream: DuplexStream| {
        stream.write_all(UPGRADE.as_bytes()).await.unwrap();
        let mut heard = Vec::new();
        while stream.read_buf(&mut heard).await.unwrap() > 0 {
            if heard.ends_with(&PING) {
                stream.write_all(&MASKED_PONG).await.unwrap();
            }
        }
    };
    is_dropped_only_once_silent(
        async |port, server| crate::web::serve_page(port, server, None).await,
        visit,
    )
    .await;
}

/// OpenSSH gives up if anything but an answer comes while it signs in.
#[tokio::test(start_paused = true)]
async fn an_ssh_client_is_sent_nothing_while_a_person_types_a_passphrase() {
    let folder = TempDir::new().unwrap();
    let host_key = net::ssh::host_key::read_or_make(folder.path()).unwrap();
    let app = Arc::clone(&Server::start().await.gate.app);
    let server = server::Server::new(&app, Ports::default());
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut socket = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    let (near, mut far) = duplex(64 << 10);
    let steps = async |count| {
        for _ in 0..count {
            sleep(STEP).await;
        }
    };
    let visit = async {
        let connect = async {
            let mut session = client::connect_stream(Arc::default(), near, Trusting).await?;
            assert!(!session.authenticate_none("ada").await?.success());
            Ok::<_, russh::Error>(session)
        };
        let _session = tokio::select! {
            session = connect => session.unwrap(),
            _ = copy_bidirectional(&mut far, &mut socket) => panic!("the client was dropped"),
            () = steps(1_000) => panic!("the handshake stalled"),
        };
        tokio::select! {
            heard = socket.read_u8() => panic!("{heard:?} came during the wait"),
            () = steps(10_000) => {}
        }
    };
    tokio::select! {
        never = ssh::serve(listener, &server, host_key) => match never {},
        () = visit => {}
    }
}
