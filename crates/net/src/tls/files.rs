//! The host's own certificate, which is read again whenever its files change.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use super::Slot;
use super::certificate::{Certificate, Pem};
use crate::CertificateFiles;

/// Renewal tools replace files and links in many ways, and reading two small files sees them all.
const CHECK_EVERY: Duration = Duration::from_secs(2);

/// The chain and the key, or why one could not be read.
type Contents = Result<[Pem; 2], String>;

pub(super) struct Files {
    paths: Arc<CertificateFiles>,
    first_read: Contents,
}

impl Files {
    /// One that has expired is still served, so that a lapse does not take down every way in.
    pub(super) fn load(paths: CertificateFiles, serving: &Slot) -> anyhow::Result<Self> {
        let files = Self { first_read: read(&paths), paths: Arc::new(paths) };
        let certificate = parse(&files.first_read)?;
        if let Err(error) = files.check_date(&certificate) {
            tracing::warn!("{error}");
        }
        *serving.lock() = Some(certificate.config);
        Ok(files)
    }

    pub(super) async fn keep_reloading(&self, serving: &Slot) -> Infallible {
        let mut last_read = self.first_read.clone();
        loop {
            sleep(CHECK_EVERY).await;
            let paths = Arc::clone(&self.paths);
            let contents = spawn_blocking(move || read(&paths)).await;
            let contents = contents.unwrap_or_else(|error| Err(error.to_string()));
            if contents == last_read {
                continue;
            }
            if let Err(error) = self.reload(&contents, serving) {
                tracing::warn!("the old certificate serves on: {error:#}");
            }
            last_read = contents;
        }
    }

    fn reload(&self, contents: &Contents, serving: &Slot) -> anyhow::Result<()> {
        let certificate = parse(contents)?;
        self.check_date(&certificate)?;
        *serving.lock() = Some(certificate.config);
        tracing::info!("now serving the new certificate in {}", self.paths.certificate.display());
        Ok(())
    }

    fn check_date(&self, certificate: &Certificate) -> anyhow::Result<()> {
        let file = self.paths.certificate.display();
        ensure!(!certificate.has_expired(), "the certificate in {file} has expired: renew it");
        Ok(())
    }
}

fn read(paths: &CertificateFiles) -> Contents {
    let read = |path| Pem::read(path).map_err(|error| format!("{error:#}"));
    Ok([read(&paths.certificate)?, read(&paths.key)?])
}

fn parse(contents: &Contents) -> anyhow::Result<Certificate> {
    let [chain, key] = contents.as_ref().map_err(|why| anyhow!("{why}"))?;
    Certificate::parse(chain, key)
}
