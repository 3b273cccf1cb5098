//! A certificate that the server gets and renews for itself, by ACME.
//!
//! The authority checks the domain by TLS-ALPN-01, on the port that serves HTTPS. So no other port
//! has to be open.

mod client;
mod failure;
mod order;
mod storage;

use std::convert::Infallible;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::anyhow;
use tokio::time::{sleep, timeout};
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::server::ClientHello;

use super::Slot;
use super::certificate::{Certificate, Pem};
use crate::AcmeSettings;
use client::Client;
use failure::Failure;
use storage::Storage;

const CHALLENGE_PROTOCOL: &[u8] = b"acme-tls/1";
const ATTEMPT_TIME: Duration = Duration::from_secs(180);
/// A timer stands still while a machine is suspended, so the date is looked at this often.
const MAX_SLEEP: Duration = Duration::from_secs(600);

pub(super) struct Acme {
    domain: String,
    directory: String,
    client: Client,
    storage: Storage,
    /// When the certificate that was found at the start is to be renewed.
    first_due: SystemTime,
    /// What the authority is shown while it checks the domain.
    challenge: Slot,
}

impl Acme {
    pub(super) fn load(settings: AcmeSettings, serving: &Slot) -> anyhow::Result<Self> {
        let storage = Storage::new(&settings)?;
        let mut first_due = SystemTime::now();
        match storage.certificate() {
            Ok(Some(certificate)) => {
                first_due = renewal_date(&certificate.valid);
                *serving.lock() = Some(certificate.config);
            }
            Ok(None) => {}
            Err(error) => tracing::warn!("the stored certificate will be replaced: {error:#}"),
        }
        Ok(Self {
            client: Client::new(settings.root.as_deref())?,
            domain: settings.domain,
            directory: settings.directory,
            storage,
            first_due,
            challenge: Slot::default(),
        })
    }

    /// `None` for any client but an authority whose challenge is open.
    pub(super) fn answer_to(&self, hello: &ClientHello) -> Option<Arc<ServerConfig>> {
        if hello.alpn()?.eq([CHALLENGE_PROTOCOL]) { self.challenge.lock().clone() } else { None }
    }

    pub(super) async fn keep_renewing(&self, serving: &Slot) -> Infallible {
        let mut due = self.first_due;
        let mut wait = Duration::ZERO;
        loop {
            sleep_until(due).await;
            match self.renew(serving).await {
                Ok(next) => {
                    due = next;
                    wait = Duration::ZERO;
                }
                Err(failure) => {
                    wait = failure.wait_after(wait);
                    due = SystemTime::now() + wait;
                    tracing::error!(
                        "cannot get a certificate for {}. {} The next try is in {}, or at a restart.",
                        self.domain,
                        failure.explain(&self.domain),
                        in_words(wait)
                    );
                }
            }
        }
    }

    /// Returns when the new certificate is to be renewed in its turn.
    async fn renew(&self, serving: &Slot) -> Result<SystemTime, Failure> {
        let domain = &self.domain;
        tracing::info!("asking {} for a certificate for {domain}", self.directory);
        let ordered = timeout(ATTEMPT_TIME, self.order()).await;
        *self.challenge.lock() = None;
        let text = ordered.map_err(|_| anyhow!("it took over {}", in_words(ATTEMPT_TIME)))??;
        let pem = Pem { name: "the authority's answer".into(), text };
        let certificate = Certificate::parse(&pem, &pem)?;
        // A failed save is only logged, since a new order would use up the authority's rate limit.
        if let Err(error) = self.storage.save_certificate(pem.text).await {
            tracing::warn!("the new certificate will be lost at a restart: {error:#}");
        }
        *serving.lock() = Some(certificate.config);
        let due = renewal_date(&certificate.valid);
        let left = due.duration_since(SystemTime::now()).map_err(|_| Failure::WrongClock)?;
        tracing::info!("got a certificate for {domain}, and will renew it in {}", in_words(left));
        Ok(due)
    }
}

/// A third of its life is left to notice and mend a failure, whether that life is days or months.
fn renewal_date(valid: &Range<SystemTime>) -> SystemTime {
    valid.end - valid.end.duration_since(valid.start).unwrap_or_default() / 3
}

async fn sleep_until(date: SystemTime) {
    while let Ok(left) = date.duration_since(SystemTime::now()) {
        sleep(left.min(MAX_SLEEP)).await;
    }
}

fn in_words(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7_200 => format!("{} minutes", seconds / 60),
        seconds @ ..172_800 => format!("{} hours", seconds / 3_600),
        seconds => format!("{} days", seconds / 86_400),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_certificate_is_renewed_with_a_third_of_its_life_left() {
        let day = |number: u64| SystemTime::UNIX_EPOCH + Duration::from_secs(number * 86_400);
        assert_eq!(renewal_date(&(day(10)..day(100))), day(70));
        assert_eq!(renewal_date(&(day(10)..day(16))), day(14));
    }
}
