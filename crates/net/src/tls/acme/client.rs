//! HTTPS requests to the authority, one to a connection.
//!
//! The ACME crate's own client would bring in HTTP/2, and needs the system's root certificates,
//! which an empty container lacks.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use bytes::Bytes;
use futures::future::BoxFuture;
use http::header::{CONNECTION, HOST, USER_AGENT};
use http::{HeaderValue, Request, Response};
use http_body_util::{BodyExt, Full, Limited};
use hyper::client::conn::http1;
use hyper_util::rt::TokioIo;
use instant_acme::{BodyWrapper, BytesResponse, Error, HttpClient};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};

use crate::tls::certificate::{Pem, provider};

const REQUEST_TIME: Duration = Duration::from_secs(30);
const MAX_RESPONSE_BYTES: usize = 256 << 10;
const AGENT: &str = concat!("questline/", env!("CARGO_PKG_VERSION"));

#[derive(Clone)]
pub(super) struct Client(TlsConnector);

/// A request that got no answer.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub(super) struct Unanswered(anyhow::Error);

impl Client {
    /// It trusts the certificates in `root`, or else those that browsers do.
    pub(super) fn new(root: Option<&Path>) -> anyhow::Result<Self> {
        let mut roots = RootCertStore::empty();
        match root {
            Some(path) => {
                let (usable, _) = roots.add_parsable_certificates(Pem::read(path)?.certificates()?);
                ensure!(usable > 0, "{} holds no root that can be used", path.display());
            }
            None => roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned()),
        }
        let config = ClientConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()?
            .with_root_certificates(roots)
            .with_no_client_auth();
        Ok(Self(Arc::new(config).into()))
    }

    async fn send(self, mut request: Request<BodyWrapper<Bytes>>) -> anyhow::Result<BytesResponse> {
        let uri = request.uri().clone();
        let authority = uri.authority().with_context(|| format!("{uri} names no host"))?;
        let host = authority.host().trim_matches(['[', ']']);
        let socket = TcpStream::connect((host, authority.port_u16().unwrap_or(443))).await?;
        let stream = self.0.connect(host.to_owned().try_into()?, socket).await?;
        let (mut sender, connection) = http1::handshake(TokioIo::new(stream)).await?;

        *request.uri_mut() = uri.path_and_query().map_or("/", |path| path.as_str()).parse()?;
        let headers = request.headers_mut();
        headers.insert(HOST, authority.as_str().parse()?);
        headers.insert(USER_AGENT, HeaderValue::from_static(AGENT));
        headers.insert(CONNECTION, HeaderValue::from_static("close"));
        let exchange = async move {
            let (head, body) = sender.send_request(request).await?.into_parts();
            let body = Limited::new(body, MAX_RESPONSE_BYTES).collect().await;
            let body = body.map_err(|error| anyhow!(error))?.to_bytes();
            Ok(Response::from_parts(head, Full::new(body)).into())
        };
        // A connection that fails also fails the exchange on it.
        tokio::join!(exchange, connection).0
    }
}

impl HttpClient for Client {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> BoxFuture<'static, Result<BytesResponse, Error>> {
        let sending = timeout(REQUEST_TIME, self.clone().send(request));
        Box::pin(async move {
            let sent = sending.await.unwrap_or_else(|_| Err(anyhow!("it did not answer in time")));
            sent.map_err(|error| Error::Other(Box::new(Unanswered(error))))
        })
    }
}
