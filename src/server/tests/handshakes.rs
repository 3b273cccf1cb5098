//! Clients that stall in a handshake, over real sockets.

use net::{CertificateFiles, CertificateSource, Ports};
use tokio::net::{TcpListener, TcpStream};

use super::*;
use crate::server::{self, Tls, ssh};

/// How long a client that sends `opening` and no more is held by the port that `serve` serves.
async fn stalls_for(
    opening: &[u8],
    serve: impl AsyncFnOnce(TcpListener, &server::Server) -> Infallible,
) -> Duration {
    let app = Arc::clone(&Server::start().await.gate.app);
    let (server, listener) = (
        server::Server::new(&app, Ports::default()),
        TcpListener::bind("127.0.0.1:0").await.unwrap(),
    );
    let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    client.write_all(opening).await.unwrap();
    // Paused time leaps to the next timer, even past bytes on their way. These keep the leaps short.
    let tick = async {
        for _ in 0..20_000 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    let mut heard = Vec::new();
    tokio::select! {
        () = tick => panic!("the client was never dropped"),
        never = serve(listener, &server) => match never {},
        held = timed(client.read_to_end(&mut heard)) => held,
    }
}

#[tokio::test(start_paused = true)]
async fn a_stalled_ssh_handshake_is_dropped_after_two_minutes() {
    let folder = TempDir::new().unwrap();
    for opening in ["", "SSH-2", "SSH-2.0-client\r\n\0\0\x01"] {
        let key = net::ssh::host_key::read_or_make(folder.path()).unwrap();
        let held = stalls_for(opening.as_bytes(), async |port, server| {
            ssh::serve(port, server, key).await
        })
        .await;
        assert_eq!(held.as_secs(), 120, "{opening:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_stalled_tls_handshake_is_dropped_after_ten_seconds() {
    let (folder, pair) = (TempDir::new().unwrap(), rcgen::generate_simple_self_signed([]).unwrap());
    let [certificate, key] = ["chain", "key"].map(|name| folder.path().join(name));
    std::fs::write(&certificate, pair.cert.pem()).unwrap();
    std::fs::write(&key, pair.signing_key.serialize_pem()).unwrap();
    let tls = Tls::load(CertificateSource::Files(CertificateFiles { certificate, key })).unwrap();
    for opening in [&b""[..], b"\x16\x03\x01\x02\x00"] {
        let held = stalls_for(opening, async |port, server| tls.serve(port, server).await).await;
        assert_eq!(held.as_secs(), 10, "{opening:?}");
    }
}
