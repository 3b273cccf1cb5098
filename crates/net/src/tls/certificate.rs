//! A certificate with its key: reading them from PEM, and the dates between which they are valid.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, anyhow, bail};
use tokio_rustls::rustls::client::verify_server_cert_signed_by_trust_anchor;
use tokio_rustls::rustls::crypto::{CryptoProvider, ring};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio_rustls::rustls::{CertificateError, Error, RootCertStore, ServerConfig};

const MAX_FILE_BYTES: u64 = 1 << 20;

pub(super) struct Certificate {
    pub config: Arc<ServerConfig>,
    pub valid: Range<SystemTime>,
}

/// Text in PEM, and what an error calls it.
#[derive(Clone, PartialEq)]
pub(super) struct Pem {
    pub name: String,
    pub text: String,
}

impl Pem {
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {name}"))?;
        // Windows editors add a byte-order mark, and some save as UTF-16.
        Ok(Self { name, text: encoding_rs::UTF_8.decode(&bytes).0.into_owned() })
    }

    pub(super) fn certificates(&self) -> anyhow::Result<Vec<CertificateDer<'static>>> {
        match CertificateDer::pem_slice_iter(self.text.as_bytes()).collect::<Result<Vec<_>, _>>() {
            Ok(certificates) if !certificates.is_empty() => Ok(certificates),
            _ => bail!(
                "{} holds no whole certificate. It takes PEM, from BEGIN CERTIFICATE to END CERTIFICATE",
                self.name
            ),
        }
    }
}

impl Certificate {
    pub(super) fn parse(chain: &Pem, key: &Pem) -> anyhow::Result<Self> {
        let chain_file = &chain.name;
        let key_file = &key.name;
        let chain = chain.certificates()?;
        let key = PrivateKeyDer::from_pem_slice(key.text.as_bytes()).ok().with_context(|| {
            format!("{key_file} holds no whole private key. It takes PEM, with no passphrase")
        })?;
        let key = provider().key_provider.load_private_key(key).ok().with_context(|| {
            format!("the key in {key_file} cannot be used. It takes RSA of 2048 to 4096 bits, P-256, P-384 or Ed25519")
        })?;
        let pair = CertifiedKey::new(chain, key);
        pair.keys_match().map_err(|error| match error {
            Error::InconsistentKeys(_) => {
                anyhow!("the key in {key_file} is not that of the first certificate in {chain_file}")
            }
            error if is_version_1(&error) => anyhow!(
                "the first certificate in {chain_file} is of X.509 version 1, which cannot name a host. \
                 Sign it again, and give openssl '-extfile FILE', with the line 'subjectAltName=DNS:your.name' in that file"
            ),
            error => anyhow!("the first certificate in {chain_file} cannot be used: {error}"),
        })?;
        let valid = validity(&pair)
            .with_context(|| format!("the first certificate in {chain_file} has no valid dates"))?;
        Ok(Self { config: Arc::new(server_config(pair)?), valid })
    }

    pub(super) fn has_expired(&self) -> bool {
        SystemTime::now() > self.valid.end
    }
}

pub(super) fn provider() -> Arc<CryptoProvider> {
    #[expect(
        deprecated,
        reason = "it has no post-quantum key exchange, but SSH shares it, and a C compiler builds it"
    )]
    Arc::new(ring::default_provider())
}

pub(super) fn server_config(pair: CertifiedKey) -> Result<ServerConfig, Error> {
    Ok(ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(SingleCertAndKey::from(pair))))
}

fn is_version_1(error: &Error) -> bool {
    let Error::InvalidCertificate(CertificateError::Other(cause)) = error else { return false };
    cause.0.downcast_ref() == Some(&webpki::Error::UnsupportedCertVersion)
}

/// rustls checks the dates before all else, and names the one that was missed. So checking at the
/// two ends of time gives both, and spares a second X.509 parser.
fn validity(pair: &CertifiedKey) -> Option<Range<SystemTime>> {
    let certificate = ParsedCertificate::try_from(pair.end_entity_cert().ok()?).ok()?;
    let check_at = |seconds| {
        let time = UnixTime::since_unix_epoch(Duration::from_secs(seconds));
        verify_server_cert_signed_by_trust_anchor(
            &certificate,
            &RootCertStore::empty(),
            &[],
            time,
            &[],
        )
    };
    let start = match check_at(0) {
        Err(Error::InvalidCertificate(CertificateError::NotValidYetContext {
            not_before, ..
        })) => not_before.as_secs(),
        _ => 0,
    };
    let Err(Error::InvalidCertificate(CertificateError::ExpiredContext { not_after, .. })) =
        check_at(u64::MAX)
    else {
        return None;
    };
    let date = |seconds| UNIX_EPOCH.checked_add(Duration::from_secs(seconds));
    Some(date(start)?..date(not_after.as_secs())?)
}
