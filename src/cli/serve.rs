//! `questline serve`.

use std::io::{IsTerminal, stdout};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::{env, process};

use ipnet::IpNet;
use same_file::Handle;

use super::data::Data;
use super::{environment, logs, print};
use crate::config::{
    AcmeDirectory, Config, Domain, Port, Proxies, PublicUrl, address, server_name,
};
use crate::server::{self, Audience, Listeners};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Where to listen; 0.0.0.0:4000 lets other machines in [default: 127.0.0.1:4000]
    #[arg(long, env = "QUESTLINE_LISTEN", value_name = "ADDR:PORT", value_parser = address)]
    listen: Option<SocketAddr>,
    /// What players see the server called [default: Questline]
    #[arg(long, env = "QUESTLINE_NAME", value_name = "TEXT", value_parser = server_name)]
    name: Option<String>,
    /// Serve the page to everyone at https://NAME/, with a certificate that the server gets and
    /// renews. This accepts the authority's terms
    #[arg(long, env = "QUESTLINE_DOMAIN", value_name = "NAME")]
    domain: Option<Domain>,
    /// The page's address as players see it, behind a tunnel, a proxy or a mapped port
    #[arg(long, env = "QUESTLINE_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// A proxy, or a network of them, whose X-Forwarded-For is believed. Separate several with commas
    #[arg(long, env = "QUESTLINE_TRUSTED_PROXY", value_name = "ADDR")]
    #[arg(value_delimiter = ',', value_parser = Proxies::network)]
    trusted_proxy: Option<Vec<IpNet>>,
    /// Where to serve the web page [default: the same address, at its port plus 80; with --domain, 443]
    #[arg(long, env = "QUESTLINE_WEB", value_name = "ADDR:PORT|off")]
    web: Option<Port>,
    /// Where to serve SSH [default: the same address, at its port plus 22]
    #[arg(long, env = "QUESTLINE_SSH", value_name = "ADDR:PORT|off")]
    ssh: Option<Port>,
    /// Where to serve terminals over TLS, which needs a domain or a certificate [default: off]
    #[arg(long, env = "QUESTLINE_TLS", value_name = "ADDR:PORT|auto")]
    tls: Option<Port>,
    /// Where to send plain HTTP on to HTTPS [default: with --domain, port 80; otherwise off]
    #[arg(long, env = "QUESTLINE_REDIRECT", value_name = "ADDR:PORT|off")]
    redirect: Option<Port>,
    /// The certificate authority for --domain [default: Let's Encrypt]
    #[arg(long, env = "QUESTLINE_ACME_DIRECTORY", value_name = "URL")]
    acme_directory: Option<AcmeDirectory>,
    /// The root, in PEM, that the authority's own HTTPS is trusted by [default: the public roots]
    #[arg(long, env = "QUESTLINE_ACME_ROOT", value_name = "FILE")]
    acme_root: Option<PathBuf>,
    /// A certificate chain of your own, in PEM. With --key, the page is served over HTTPS
    #[arg(long, env = "QUESTLINE_CERTIFICATE", value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// The certificate's private key, in PEM
    #[arg(long, env = "QUESTLINE_KEY", value_name = "FILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    data: Data,
    /// A folder of labyrinths to add to the built-in ones [default: labyrinths]
    #[arg(long, env = "QUESTLINE_LABYRINTHS", value_name = "DIR")]
    labyrinths: Option<PathBuf>,
    /// A folder of boards to add to the built-in ones [default: boards]
    #[arg(long, env = "QUESTLINE_BOARDS", value_name = "DIR")]
    boards: Option<PathBuf>,
}

impl Args {
    fn config(self) -> anyhow::Result<Config> {
        let config = self.data.config()?;
        Ok(Config {
            listen: self.listen.unwrap_or(config.listen),
            name: self.name.unwrap_or(config.name),
            domain: self.domain.or(config.domain),
            given_url: self.public_url.or(config.given_url),
            trusted_proxies: self.trusted_proxy.map_or(config.trusted_proxies, Proxies),
            web: self.web.unwrap_or(config.web),
            ssh: self.ssh.unwrap_or(config.ssh),
            tls: self.tls.unwrap_or(config.tls),
            redirect: self.redirect.unwrap_or(config.redirect),
            acme_directory: self.acme_directory.unwrap_or(config.acme_directory),
            acme_root: self.acme_root.unwrap_or(config.acme_root),
            certificate: self.certificate.unwrap_or(config.certificate),
            key: self.key.unwrap_or(config.key),
            labyrinths: self.labyrinths.unwrap_or(config.labyrinths),
            boards: self.boards.unwrap_or(config.boards),
            ..config
        })
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let config = args.config()?;
    let _logs = logs::start(tracing::Level::INFO);
    environment::warn_of_unknown_variables::<Args>();
    if let Err(error) = system::raise_open_file_limit() {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    tokio::runtime::Runtime::new()?.block_on(serve(config))
}

async fn serve(config: Config) -> anyhow::Result<()> {
    let stop = system::stop_signal()?;
    let listeners = Listeners::bind(&config).await?;
    print(&listeners.directions(audience_of_stdout()))?;
    server::run(listeners, stop).await;
    Ok(())
}

fn audience_of_stdout() -> Audience {
    if stdout_is_logged() {
        Audience::Log
    } else if stdout().is_terminal() && system::enable_colour() {
        Audience::Terminal
    } else {
        Audience::Program
    }
}

fn stdout_is_logged() -> bool {
    // Where a container has an init of its own, only its image can say that it is one.
    let is_a_container = process::id() == 1 || env::var_os(environment::IN_CONTAINER).is_some();
    // As in systemd's journal, or under `nohup`.
    let shares_with_log =
        matches!((Handle::stdout(), Handle::stderr()), (Ok(out), Ok(log)) if out == log);
    is_a_container || (shares_with_log && !stdout().is_terminal())
}
