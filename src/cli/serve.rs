//! `questline serve`.

use std::io::{IsTerminal, stdout};
use std::net::SocketAddr;
use std::path::PathBuf;

use super::{logs, print, signals};
use crate::config::{Config, Port, address};
use crate::server::{self, Listeners};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Where to listen; 0.0.0.0:4000 lets other machines in [default: 127.0.0.1:4000]
    #[arg(long, value_name = "ADDR:PORT", value_parser = address)]
    listen: Option<SocketAddr>,
    /// Where to serve the web page [default: the same address, at its port plus 80]
    #[arg(long, value_name = "ADDR:PORT|off")]
    web: Option<Port>,
    /// Where to serve SSH [default: the same address, at its port plus 22]
    #[arg(long, value_name = "ADDR:PORT|off")]
    ssh: Option<Port>,
    /// Where to serve nc's lines over TLS, which takes a certificate [default: off]
    #[arg(long, value_name = "ADDR:PORT")]
    tls: Option<Port>,
    /// A certificate chain in PEM. With --key, the page is served over HTTPS
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// The certificate's private key, in PEM
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    data: Data,
    /// A folder of labyrinths to add to the built-in ones [default: labyrinths]
    #[arg(long, value_name = "DIR")]
    labyrinths: Option<PathBuf>,
    /// A folder of boards to add to the built-in ones [default: boards]
    #[arg(long, value_name = "DIR")]
    boards: Option<PathBuf>,
}

/// The flags that lead to the data folder, which `admin` takes too.
#[derive(clap::Args)]
pub(super) struct Data {
    /// A config file; flags win over it
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The folder for stored games and accounts [default: questline-data]
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

impl Data {
    pub(super) fn config(&self) -> anyhow::Result<Config> {
        let config = self.config.as_deref().map_or_else(|| Ok(Config::default()), Config::read)?;
        Ok(Config { data_dir: self.data_dir.clone().unwrap_or(config.data_dir), ..config })
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let config = args.data.config()?;
    let config = Config {
        listen: args.listen.unwrap_or(config.listen),
        web: args.web.unwrap_or(config.web),
        ssh: args.ssh.unwrap_or(config.ssh),
        tls: args.tls.unwrap_or(config.tls),
        certificate: args.certificate.unwrap_or(config.certificate),
        key: args.key.unwrap_or(config.key),
        labyrinths: args.labyrinths.unwrap_or(config.labyrinths),
        boards: args.boards.unwrap_or(config.boards),
        ..config
    };
    let _logs = logs::start("info");
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    tokio::runtime::Runtime::new()?.block_on(serve(config))
}

async fn serve(config: Config) -> anyhow::Result<()> {
    let stop = signals::stop()?;
    let listeners = Listeners::bind(&config).await?;
    print(&listeners.directions(stdout().is_terminal()))?;
    server::run(listeners, stop).await;
    Ok(())
}
