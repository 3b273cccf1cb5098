//! Opens the ports that the config asks for, and serves them all.

use std::convert::Infallible;
use std::net::SocketAddr;

use anyhow::{Context, bail, ensure};
use futures::FutureExt;
use futures::future::{LocalBoxFuture, select_all};
use tokio::net::TcpListener;

use super::directions::Directions;
use super::{Server, Tls};
use crate::config::{Config, Port};

const PORTS_THAT_BROWSERS_REFUSE: [u16; 5] = [4045, 5060, 6000, 6667, 10080];

/// One way in beside `listen`.
#[derive(Clone, Copy)]
struct Service {
    /// Its flag, its config key and its Cargo feature.
    word: &'static str,
    title: &'static str,
    ports_above: u16,
    is_built: bool,
}

const WEB: Service =
    Service { word: "web", title: "web page", ports_above: 80, is_built: cfg!(feature = "web") };
const SSH: Service =
    Service { word: "ssh", title: "SSH", ports_above: 22, is_built: cfg!(feature = "ssh") };
const TLS: Service =
    Service { word: "tls", title: "TLS", ports_above: 43, is_built: cfg!(feature = "tls") };

pub(crate) struct Sockets {
    telnet: TcpListener,
    web: Option<TcpListener>,
    ssh: Option<TcpListener>,
    tls: Option<TcpListener>,
    certificate: Option<Tls>,
    #[cfg(feature = "ssh")]
    host_key: Option<russh::keys::PrivateKey>,
    fingerprint: Option<String>,
}

impl Sockets {
    pub(super) fn listen(config: &Config) -> anyhow::Result<Self> {
        let certificate = config.certificate_files()?.map(Tls::load).transpose()?;
        ensure!(
            config.tls == Port::Off || certificate.is_some(),
            "TLS needs a certificate: name its PEM files with --certificate and --key, or in the config"
        );
        let telnet = net::listen(config.listen, "--listen", config.limits.write_timeout())?;
        // Ports that the host chose are bound first, so that a default port cannot take one of
        // them.
        let mut services =
            [(WEB, config.web, None), (SSH, config.ssh, None), (TLS, config.tls, None)];
        for usual in [false, true] {
            for (service, port, listener) in
                services.iter_mut().filter(|it| (it.1 == Port::Auto) == usual)
            {
                *listener = service
                    .tolerate_default_failure(*port, service.listen(*port, config))?
                    .flatten();
            }
        }
        let [web, ssh, tls] = services.map(|(.., listener)| listener);
        if let Some(port) = address(&web)
            .map(|web| web.port())
            .filter(|port| PORTS_THAT_BROWSERS_REFUSE.contains(port))
        {
            tracing::warn!("browsers refuse to connect to port {port}: choose another with --web");
        }
        Ok(Self {
            telnet,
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
            self.host_key =
                SSH.tolerate_default_failure(config.ssh, host_key::read_or_make(&config.data_dir))?;
            self.fingerprint = self.host_key.as_ref().map(host_key::fingerprint);
            self.ssh.take_if(|_| self.host_key.is_none());
        }
        Ok(self)
    }

    pub(super) fn directions(&self, config: &Config) -> anyhow::Result<Directions> {
        Ok(Directions {
            telnet: self.telnet.local_addr()?,
            web: address(&self.web),
            ssh: address(&self.ssh).zip(self.fingerprint.clone()),
            tls: address(&self.tls),
            is_https: self.certificate.is_some(),
            public_url: config.public_url.as_ref().map(ToString::to_string),
        })
    }

    #[cfg_attr(not(feature = "web"), expect(unused_variables))]
    pub(super) async fn serve(self, server: &Server, config: &Config) -> Infallible {
        let certificate = self.certificate.as_ref();
        let mut serving: Vec<LocalBoxFuture<Infallible>> =
            vec![server.serve_telnet(self.telnet).boxed_local()];
        #[cfg(feature = "web")]
        serving.extend(
            self.web.map(|port| crate::web::serve(port, server, config, certificate).boxed_local()),
        );
        #[cfg(feature = "ssh")]
        serving.extend(
            self.ssh
                .zip(self.host_key)
                .map(|(port, key)| super::ssh::serve(port, server, key).boxed_local()),
        );
        if let Some(certificate) = certificate {
            serving.extend(self.tls.map(|port| certificate.serve(port, server).boxed_local()));
            serving.push(certificate.keep_renewing().boxed_local());
        }
        select_all(serving).await.0
    }
}

fn address(listener: &Option<TcpListener>) -> Option<SocketAddr> {
    listener.as_ref()?.local_addr().ok()
}

impl Service {
    fn listen(self, port: Port, config: &Config) -> anyhow::Result<Option<TcpListener>> {
        let main = config.listen;
        let Self { word, ports_above, is_built, .. } = self;
        let address = match (port, is_built) {
            (Port::Off, _) | (Port::Auto, false) => return Ok(None),
            (Port::At(_), false) => {
                bail!(
                    "this questline was built without its {word} feature, so --{word} can only be off"
                )
            }
            (Port::At(address), true) => address,
            // Port 0 stays 0, which takes any free one.
            (Port::Auto, true) if main.port() == 0 => main,
            (Port::Auto, true) => {
                let port = main.port().checked_add(ports_above);
                let past =
                    || format!("its usual port would be past 65535. Choose one with --{word}");
                (main.ip(), port.with_context(past)?).into()
            }
        };
        net::listen(address, &format!("--{word}"), config.limits.write_timeout()).map(Some)
    }

    /// Failing to bind a port that the host chose is fatal. A default port is skipped, and the rest
    /// still serve.
    fn tolerate_default_failure<T>(
        self,
        port: Port,
        outcome: anyhow::Result<T>,
    ) -> anyhow::Result<Option<T>> {
        match outcome {
            Err(error) if port == Port::Auto => {
                tracing::warn!("there is no {}: {error:#}", self.title);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }
}
