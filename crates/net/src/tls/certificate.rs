//! The host's certificate, which is read again whenever its files change.

use std::convert::Infallible;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use parking_lot::Mutex;
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tokio_rustls::rustls::client::verify_server_cert_signed_by_trust_anchor;
use tokio_rustls::rustls::crypto::{CryptoProvider, ring};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, UnixTime};
use tokio_rustls::rustls::server::{ClientHello, ParsedCertificate, ResolvesServerCert};
use tokio_rustls::rustls::sign::CertifiedKey;
use tokio_rustls::rustls::{CertificateError, Error, RootCertStore};

use crate::CertificateFiles;

/// Renewal tools replace files and links in many ways, and reading two small files sees them all.
const CHECK_EVERY: Duration = Duration::from_secs(2);
const MAX_FILE_BYTES: u64 = 1 << 20;

/// The bytes of both files, or why one could not be read.
type Contents = Result<[Vec<u8>; 2], String>;

#[derive(Debug)]
pub(super) struct Certificate {
    pub provider: Arc<CryptoProvider>,
    files: CertificateFiles,
    serving: Mutex<Arc<CertifiedKey>>,
    last_read: Mutex<Contents>,
}

impl Certificate {
    /// One that has expired is still served, so that a lapse does not take down every way in.
    pub(super) fn load(files: CertificateFiles) -> anyhow::Result<Self> {
        #[expect(
            deprecated,
            reason = "it has no post-quantum key exchange, but SSH shares it, and a C compiler builds it"
        )]
        let provider = Arc::new(ring::default_provider());
        let contents = read_both(&files);
        let pair = parse(&files, &contents, &provider)?;
        if let Err(error) = check_date(&files, &pair) {
            tracing::warn!("{error}");
        }
        Ok(Self {
            provider,
            files,
            serving: Mutex::new(Arc::new(pair)),
            last_read: Mutex::new(contents),
        })
    }

    pub(super) async fn keep_renewing(self: Arc<Self>) -> Infallible {
        loop {
            sleep(CHECK_EVERY).await;
            let certificate = Arc::clone(&self);
            let _ = spawn_blocking(move || certificate.renew_if_changed()).await;
        }
    }

    fn renew_if_changed(&self) {
        let files = &self.files;
        let contents = read_both(&self.files);
        if std::mem::replace(&mut *self.last_read.lock(), contents.clone()) == contents {
            return;
        }
        match parse(files, &contents, &self.provider)
            .and_then(|pair| check_date(files, &pair).map(|()| pair))
        {
            Ok(pair) => {
                *self.serving.lock() = Arc::new(pair);
                tracing::info!(
                    "now serving the new certificate in {}",
                    files.certificate.display()
                );
            }
            Err(error) => tracing::warn!("the old certificate serves on: {error:#}"),
        }
    }
}

impl ResolvesServerCert for Certificate {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        Some(Arc::clone(&self.serving.lock()))
    }
}

fn read_both(files: &CertificateFiles) -> Contents {
    let read = |path: &Path| {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
        read.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        // Windows editors add a byte-order mark, and some save as UTF-16.
        Ok::<_, String>(encoding_rs::UTF_8.decode(&bytes).0.as_bytes().to_vec())
    };
    Ok([read(&files.certificate)?, read(&files.key)?])
}

fn parse(
    files: &CertificateFiles,
    contents: &Contents,
    provider: &CryptoProvider,
) -> anyhow::Result<CertifiedKey> {
    let [chain, key] = contents.as_ref().map_err(|why| anyhow!("{why}"))?;
    let chain_file = files.certificate.display();
    let key_file = files.key.display();
    let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(chain).collect();
    let chain = chain.ok().filter(|chain| !chain.is_empty()).with_context(|| {
        format!("{chain_file} holds no whole certificate. It takes PEM, from BEGIN CERTIFICATE to END CERTIFICATE")
    })?;
    let key = PrivateKeyDer::from_pem_slice(key).ok().with_context(|| {
        format!("{key_file} holds no whole private key. It takes PEM, with no passphrase")
    })?;
    let key = provider.key_provider.load_private_key(key).ok().with_context(|| {
        format!("the key in {key_file} cannot be used. It takes RSA of 2048 to 4096 bits, P-256, P-384 or Ed25519")
    })?;
    let pair = CertifiedKey::new(chain, key);
    pair.keys_match().map_err(|error| match error {
        Error::InconsistentKeys(_) => {
            anyhow!("the key in {key_file} is not that of the first certificate in {chain_file}")
        }
        error => anyhow!("the first certificate in {chain_file} cannot be used: {error}"),
    })?;
    Ok(pair)
}

/// Dates are checked before the issuer, so a check that trusts no one still finds this fault.
fn check_date(files: &CertificateFiles, pair: &CertifiedKey) -> anyhow::Result<()> {
    let certificate = ParsedCertificate::try_from(pair.end_entity_cert()?)?;
    let no_one = RootCertStore::empty();
    let checked =
        verify_server_cert_signed_by_trust_anchor(&certificate, &no_one, &[], UnixTime::now(), &[]);
    ensure!(
        !matches!(checked, Err(Error::InvalidCertificate(CertificateError::ExpiredContext { .. }))),
        "the certificate in {} has expired: renew it",
        files.certificate.display()
    );
    Ok(())
}
