//! TLS in a build without it. No value of this type can be made, so the rest of the server needs
//! no conditions of its own.

use std::convert::Infallible;

use net::CertificateSource;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::OwnedSemaphorePermit;

use crate::cost::Payer;
use crate::server::Server;

#[derive(Clone)]
pub(crate) enum Tls {}

impl Tls {
    pub(crate) fn load(_: CertificateSource) -> anyhow::Result<Self> {
        anyhow::bail!(
            "this questline was built without its tls feature, so it can use no certificate"
        )
    }

    #[cfg_attr(not(feature = "web"), expect(dead_code))]
    pub(crate) fn has_certificate(&self) -> bool {
        match *self {}
    }

    #[cfg_attr(not(feature = "web"), expect(dead_code))]
    pub(crate) fn turn_to_refuse(&self) -> Option<OwnedSemaphorePermit> {
        match *self {}
    }

    pub(crate) async fn keep_renewing(&self) -> Infallible {
        match *self {}
    }

    #[cfg_attr(not(feature = "web"), expect(dead_code))]
    pub(crate) async fn handshake(&self, _: &Server, _: TcpStream, _: &Payer) -> Option<TcpStream> {
        match *self {}
    }

    pub(crate) async fn serve(&self, _: TcpListener, _: &Server) -> Infallible {
        match *self {}
    }
}
