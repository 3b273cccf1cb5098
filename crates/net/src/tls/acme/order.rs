//! One order for a certificate, from the account to the chain.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use instant_acme::{
    Account, AuthorizationStatus, ChallengeType, Identifier, Key, NewOrder, Order, OrderStatus,
    RetryPolicy,
};
use rcgen::{
    CertificateParams, CertificateSigningRequest, CustomExtension, DistinguishedName, KeyPair,
    PKCS_ECDSA_P256_SHA256,
};
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::pki_types::PrivateKeyDer;
use tokio_rustls::rustls::sign::CertifiedKey;

use super::{Acme, CHALLENGE_PROTOCOL, Failure};
use crate::tls::certificate::{provider, server_config};

const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_secs(90));

impl Acme {
    /// Returns the new key and its chain, in PEM.
    pub(super) async fn order(&self) -> Result<String, Failure> {
        let names = [Identifier::Dns(self.domain.clone())];
        let mut order = self.account().await?.new_order(&NewOrder::new(&names)).await?;
        self.take_challenge(&mut order).await?;
        let status = order.poll_ready(&POLLING).await;
        if !matches!(status, Ok(OrderStatus::Ready)) {
            find_failed_challenge(&mut order).await?;
            return Err(anyhow!("the order ended as {:?}", status?).into());
        }
        let (key, request) = signing_request(&self.domain)?;
        order.finalize_csr(request.der()).await?;
        Ok(key.serialize_pem() + &order.poll_certificate(&POLLING).await?)
    }

    /// An authority gives a key the account that it already has, so the key is all that is kept.
    async fn account(&self) -> Result<Account, Failure> {
        let secret = self.storage.account_key().await?;
        let key = (Key::from_pkcs8_der(secret.clone_key())?, secret.into());
        let builder = Account::builder_with_http(Box::new(self.client.clone()));
        Ok(builder.create_from_key(key, self.directory.clone()).await?.0)
    }

    async fn take_challenge(&self, order: &mut Order) -> Result<(), Failure> {
        let mut authorizations = order.authorizations();
        let mut authorization = authorizations.next().await.context("the order has no name")??;
        // An authority remembers a recent check.
        if authorization.status == AuthorizationStatus::Valid {
            return Ok(());
        }
        let challenge = authorization.challenge(ChallengeType::TlsAlpn01);
        let mut challenge = challenge.context("the authority does not offer TLS-ALPN-01")?;
        let answer = answer(&self.domain, challenge.key_authorization().digest().as_ref())?;
        *self.challenge.lock() = Some(Arc::new(answer));
        Ok(challenge.set_ready().await?)
    }
}

/// An order that fails seldom says why. Its challenge does.
async fn find_failed_challenge(order: &mut Order) -> Result<(), Failure> {
    let mut authorizations = order.authorizations();
    while let Some(authorization) = authorizations.next().await {
        let mut authorization = authorization?;
        let challenges = &authorization.refresh().await?.challenges;
        if let Some(problem) = challenges.iter().find_map(|challenge| challenge.error.clone()) {
            return Err(Failure::Challenge(problem));
        }
    }
    Ok(())
}

/// The key is of P-256, which signs a handshake many times faster than rcgen's default does.
fn signing_request(domain: &str) -> anyhow::Result<(KeyPair, CertificateSigningRequest)> {
    let key = KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)?;
    let mut wanted = CertificateParams::new([domain.to_owned()])?;
    wanted.distinguished_name = DistinguishedName::new();
    let request = wanted.serialize_request(&key)?;
    Ok((key, request))
}

/// A self-signed certificate that holds the challenge's digest, as RFC 8737 has it.
fn answer(domain: &str, digest: &[u8]) -> anyhow::Result<ServerConfig> {
    let key = KeyPair::generate()?;
    let mut wanted = CertificateParams::new([domain.to_owned()])?;
    wanted.custom_extensions.push(CustomExtension::new_acme_identifier(digest));
    let chain = vec![wanted.self_signed(&key)?.into()];
    let secret = PrivateKeyDer::Pkcs8(key.serialize_der().into());
    let signer = provider().key_provider.load_private_key(secret)?;
    let mut config = server_config(CertifiedKey::new(chain, signer))?;
    config.alpn_protocols = vec![CHALLENGE_PROTOCOL.into()];
    Ok(config)
}
