//! What a connection's bytes travel under: nothing, TLS or SSH.

use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use rcgen::{CertifiedKey, KeyPair};
use russh::client::{self, Handler};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};

/// Every server of this run that has a certificate has this one.
pub(crate) static CERTIFICATE: LazyLock<CertifiedKey<KeyPair>> = LazyLock::new(|| {
    rcgen::generate_simple_self_signed(["localhost".into()]).expect("a key can be made")
});

pub(crate) trait Wire: AsyncRead + AsyncWrite + Unpin {}

impl<T: AsyncRead + AsyncWrite + Unpin> Wire for T {}

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub(crate) enum Cover {
    None,
    Tls,
    /// As a person comes: with a key of their own, and a terminal.
    Ssh,
}

impl Cover {
    pub(crate) async fn open(self, socket: TcpStream) -> Result<Box<dyn Wire>> {
        match self {
            Self::None => Ok(Box::new(socket)),
            Self::Tls => Ok(Box::new(connector()?.connect("localhost".try_into()?, socket).await?)),
            Self::Ssh => Box::pin(open_ssh(socket)).await,
        }
    }
}

fn connector() -> Result<TlsConnector> {
    let mut roots = RootCertStore::empty();
    roots.add(CERTIFICATE.cert.der().clone())?;
    #[expect(deprecated, reason = "it is the provider that the server has")]
    let provider = Arc::new(tokio_rustls::rustls::crypto::ring::default_provider());
    let config =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    Ok(Arc::new(config.with_root_certificates(roots).with_no_client_auth()).into())
}

/// The server is this program's own child.
struct Trusting;

impl Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

async fn open_ssh(socket: TcpStream) -> Result<Box<dyn Wire>> {
    let mut seed = [0; 32];
    rand::TryRng::try_fill_bytes(&mut rand::rngs::SysRng, &mut seed)?;
    let key = PrivateKeyWithHashAlg::new(
        Arc::new(PrivateKey::from(Ed25519Keypair::from_seed(&seed))),
        None,
    );
    let mut session = client::connect_stream(Arc::default(), socket, Trusting).await?;
    ensure!(session.authenticate_publickey("bot", key).await?.success(), "a key was refused");
    let channel = session.channel_open_session().await?;
    channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await?;
    channel.request_shell(false).await?;
    Ok(Box::new(channel.into_stream()))
}
