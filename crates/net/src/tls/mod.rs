//! TLS, with a certificate that is replaced while the server runs.

mod acme;
mod certificate;
mod files;

use std::convert::Infallible;
use std::io;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::net::TcpStream;
use tokio_rustls::LazyConfigAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::server::TlsStream;

use crate::{CertificateSource, Stream};
use acme::Acme;
use files::Files;

pub struct Acceptor {
    serving: Slot,
    renewer: Renewer,
}

enum Renewer {
    Files(Files),
    Acme(Acme),
}

/// What handshakes are answered with, once there is a certificate.
type Slot = Mutex<Option<Arc<ServerConfig>>>;

impl Stream for TlsStream<TcpStream> {
    const IS_ENCRYPTED: bool = true;
}

impl Acceptor {
    /// Reads what is on disk. It writes nothing, and asks no authority.
    pub fn load(source: CertificateSource) -> anyhow::Result<Self> {
        let serving = Slot::default();
        let renewer = match source {
            CertificateSource::Files(files) => Renewer::Files(Files::load(files, &serving)?),
            CertificateSource::Acme(settings) => Renewer::Acme(Acme::load(settings, &serving)?),
        };
        Ok(Self { serving, renewer })
    }

    pub fn has_certificate(&self) -> bool {
        self.serving.lock().is_some()
    }

    pub async fn keep_renewing(&self) -> Infallible {
        match &self.renewer {
            Renewer::Files(files) => files.keep_reloading(&self.serving).await,
            Renewer::Acme(acme) => acme.keep_renewing(&self.serving).await,
        }
    }

    /// `None` for an authority that came only to see the answer to its challenge.
    pub async fn handshake(&self, socket: TcpStream) -> io::Result<Option<impl Stream + use<>>> {
        let start = LazyConfigAcceptor::new(Default::default(), socket).await?;
        if let Renewer::Acme(acme) = &self.renewer
            && let Some(answer) = acme.answer_to(&start.client_hello())
        {
            start.into_stream(answer).await?;
            return Ok(None);
        }
        let config = self.serving.lock().clone();
        let config = config.ok_or_else(|| io::Error::other("there is no certificate yet"))?;
        start.into_stream(config).await.map(Some)
    }
}
