//! Opens the ports that the config asks for, and serves them all.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;

use anyhow::ensure;
use futures::FutureExt;
use futures::future::{LocalBoxFuture, select_all};
use tokio::net::TcpListener;

use super::directions::Directions;
use super::ports::Service;
use super::{Server, Tls};
use crate::config::{Config, Port};
use crate::identity::secret::ResumeCode;

pub(crate) struct Sockets {
    telnet: TcpListener,
    web: Option<TcpListener>,
    redirect: Option<TcpListener>,
    ssh: Option<TcpListener>,
    tls: Option<TcpListener>,
    certificate: Option<Tls>,
    #[cfg(feature = "ssh")]
    host_key: Option<russh::keys::PrivateKey>,
    fingerprint: Option<String>,
}

impl Sockets {
    pub(super) fn listen(config: &Config) -> anyhow::Result<Self> {
        let certificate = config.certificate_source()?.map(Tls::load).transpose()?;
        ensure!(
            config.tls == Port::Off || certificate.is_some(),
            "TLS needs a certificate: give --domain, or name its PEM files with --certificate and --key"
        );
        let is_https = config.public_url().is_some_and(|url| url.is_https);
        ensure!(
            is_https || !matches!(config.redirect, Port::At(_)),
            "--redirect needs an https:// address to send people to: give --domain or --public-url"
        );
        let telnet = net::listen(config.listen, "--listen", config.limits.write_timeout())?;
        let mut services =
            [Service::Web, Service::Redirect, Service::Ssh, Service::Tls].map(|it| (it, None));
        // Ports that the host chose are bound first, so that a default port cannot take one of them.
        for is_default in [false, true] {
            for (service, listener) in &mut services {
                if (service.port(config) == Port::Auto) == is_default {
                    *listener = service.listen(config)?;
                }
            }
        }
        let [web, redirect, ssh, tls] = services.map(|(_, listener)| listener);
        Ok(Self {
            telnet,
            redirect: if web.is_some() { redirect } else { None },
            web,
            ssh,
            tls,
            certificate,
            #[cfg(feature = "ssh")]
            host_key: None,
            fingerprint: None,
        })
    }

    /// Call it once the data folder is this server's alone.
    #[cfg(feature = "ssh")]
    pub(super) fn with_host_key(mut self, config: &Config) -> anyhow::Result<Self> {
        use net::ssh::host_key;
        if self.ssh.is_some() {
            let key = host_key::read_or_make(&config.data_dir);
            self.host_key = Service::Ssh.tolerate_default_failure(config, key)?;
            self.fingerprint = self.host_key.as_ref().map(host_key::fingerprint);
            if self.host_key.is_none() {
                self.ssh = None;
            }
        }
        Ok(self)
    }

    pub(super) fn directions(
        &self,
        config: &Config,
        claim: Option<ResumeCode>,
    ) -> anyhow::Result<Directions> {
        Ok(Directions {
            telnet: self.telnet.local_addr()?,
            web: address(&self.web)?,
            redirect: address(&self.redirect)?,
            ssh: address(&self.ssh)?.zip(self.fingerprint.clone()),
            tls: address(&self.tls)?,
            is_https: self.certificate.is_some(),
            domain: config.domain.clone(),
            public_url: config.public_url(),
            claim,
            data_dir: config.data_dir.clone(),
        })
    }

    pub(super) async fn serve(self, server: &Server, config: &Config) -> Infallible {
        let certificate = self.certificate.as_ref();
        let mut serving: Vec<LocalBoxFuture<Infallible>> =
            vec![server.serve_telnet(self.telnet).boxed_local()];
        if let Some(certificate) = certificate {
            serving.extend(self.tls.map(|port| certificate.serve(port, server).boxed_local()));
            // Without the page's port, an authority's every check would fail.
            if self.web.is_some() || config.domain.is_none() {
                serving.push(certificate.keep_renewing().boxed_local());
            }
        }
        #[cfg(feature = "web")]
        {
            use crate::web::{serve_page, serve_redirect};
            if let Some(port) = self.web {
                serving.push(serve_page(port, server, certificate).boxed_local());
            }
            if let Some((port, url)) = self.redirect.zip(config.public_url()) {
                serving.push(serve_redirect(port, server, url, certificate).boxed_local());
            }
        }
        #[cfg(feature = "ssh")]
        if let Some((port, key)) = self.ssh.zip(self.host_key) {
            serving.push(super::ssh::serve(port, server, key).boxed_local());
        }
        select_all(serving).await.0
    }
}

fn address(listener: &Option<TcpListener>) -> io::Result<Option<SocketAddr>> {
    listener.as_ref().map(TcpListener::local_addr).transpose()
}
