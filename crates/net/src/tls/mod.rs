//! TLS, with a certificate that is read again whenever its files change.

mod certificate;

use std::convert::Infallible;
use std::sync::Arc;

use tokio::net::TcpStream;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::server::TlsStream;

use crate::{CertificateFiles, Stream};
use certificate::Certificate;

#[derive(Clone)]
pub struct Acceptor {
    inner: tokio_rustls::TlsAcceptor,
    certificate: Arc<Certificate>,
}

impl Stream for TlsStream<TcpStream> {
    const IS_ENCRYPTED: bool = true;
}

impl Acceptor {
    pub fn load(files: CertificateFiles) -> anyhow::Result<Self> {
        let certificate = Arc::new(Certificate::load(files)?);
        let config = ServerConfig::builder_with_provider(Arc::clone(&certificate.provider))
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_cert_resolver(Arc::clone(&certificate) as _);
        Ok(Self { inner: Arc::new(config).into(), certificate })
    }

    pub async fn keep_renewing(&self) -> Infallible {
        Arc::clone(&self.certificate).keep_renewing().await
    }

    pub async fn handshake(&self, socket: TcpStream) -> std::io::Result<impl Stream + use<>> {
        self.inner.accept(socket).await
    }
}
