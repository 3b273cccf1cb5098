//! The account's key and the certificates, in a folder for each authority.

use std::path::PathBuf;

use anyhow::Context;
use http::Uri;
use rcgen::{KeyPair, PKCS_ECDSA_P256_SHA256};
use tokio::task::spawn_blocking;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;

use crate::AcmeSettings;
use crate::tls::certificate::{Certificate, Pem};

const ACCOUNT_KEY: &str = "account.key";

#[derive(Clone)]
pub(super) struct Storage {
    folder: PathBuf,
    /// The key and its chain share a file, so that a crash cannot part them.
    certificate_file: String,
}

impl Storage {
    /// A trial with a staging authority must not leave its certificate to be served for months.
    pub(super) fn new(settings: &AcmeSettings) -> anyhow::Result<Self> {
        let directory: Uri = settings.directory.parse()?;
        let authority = directory.authority().context("the ACME directory names no host")?;
        let name = authority.as_str().replace(|c: char| !c.is_alphanumeric() && c != '.', "-");
        Ok(Self {
            folder: settings.folder.join(name),
            certificate_file: format!("{}.pem", settings.domain),
        })
    }

    pub(super) fn certificate(&self) -> anyhow::Result<Option<Certificate>> {
        let pem = self.read(&self.certificate_file)?;
        pem.map(|pem| Certificate::parse(&pem, &pem)).transpose()
    }

    pub(super) async fn save_certificate(&self, pem: String) -> anyhow::Result<()> {
        let storage = self.clone();
        spawn_blocking(move || storage.write(&storage.certificate_file, &pem)).await?
    }

    /// Makes it if there is none.
    pub(super) async fn account_key(&self) -> anyhow::Result<PrivatePkcs8KeyDer<'static>> {
        let storage = self.clone();
        spawn_blocking(move || storage.read_or_make_account_key()).await?
    }

    fn read_or_make_account_key(&self) -> anyhow::Result<PrivatePkcs8KeyDer<'static>> {
        if let Some(Pem { name, text }) = self.read(ACCOUNT_KEY)? {
            let key = PrivatePkcs8KeyDer::from_pem_slice(text.as_bytes());
            return key.with_context(|| format!("{name} is damaged: remove it for a new account"));
        }
        let key = KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)?;
        self.write(ACCOUNT_KEY, &key.serialize_pem())?;
        Ok(key.serialize_der().into())
    }

    fn read(&self, name: &str) -> anyhow::Result<Option<Pem>> {
        let path = self.folder.join(name);
        if path.exists() { Pem::read(&path).map(Some) } else { Ok(None) }
    }

    fn write(&self, name: &str, text: &str) -> anyhow::Result<()> {
        system::create_private_folder(&self.folder)
            .and_then(|()| system::write_private(&self.folder, name, text.as_bytes()))
            .with_context(|| format!("cannot write {}", self.folder.join(name).display()))
    }
}
