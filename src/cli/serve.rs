//! `questline serve`.

use std::convert::Infallible;
use std::io::{IsTerminal, stdout};
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, bail};
use futures::future::OptionFuture;
use tokio::net::TcpListener;

use super::directions::Directions;
use super::{logs, print, signals};
use crate::config::{Config, Port, address};
use crate::hub::{Courses, Folders, Hub, SummaryFile};
use crate::server::{self, Server};
use crate::store::Store;
use crate::store::health::LateCheck;
use crate::util::clock::Clock;

const WEB_PORT_OFFSET: u16 = 80;
const PORTS_THAT_BROWSERS_REFUSE: [u16; 5] = [4045, 5060, 6000, 6667, 10080];

#[derive(clap::Args)]
pub(super) struct Args {
    /// Where to listen; 0.0.0.0:4000 lets other machines in [default: 127.0.0.1:4000]
    #[arg(long, value_name = "ADDR:PORT", value_parser = address)]
    listen: Option<SocketAddr>,
    /// Where to serve the web page [default: the same address, at its port plus 80]
    #[arg(long, value_name = "ADDR:PORT|off")]
    web: Option<Port>,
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
    let telnet = server::listen(config.listen, "--listen")?;
    let web = listen_for_browsers(&config)?;
    let store = Store::open(&config.data_dir, Clock::SYSTEM)?;
    let folders = Folders { labyrinths: config.labyrinths.clone(), boards: config.boards.clone() };
    let summaries = SummaryFile::InDataFolder(config.data_dir.clone());
    let hub = Hub::new(&config, store, Courses::load(Some(folders)).0, summaries).await?;
    let mut check = LateCheck::begin(&config.data_dir)?;

    let directions = Directions {
        telnet: telnet.local_addr()?,
        web: web.as_ref().map(TcpListener::local_addr).transpose()?,
        public_url: config.public_url.as_ref().map(|url| format!("{}{}", url.origin, url.path)),
    };
    if let Some(url) = directions.page_url() {
        hub.page_url.get_or_init(|| url);
    }
    print(&directions.text(stdout().is_terminal()))?;

    let server = Server::new(&hub);
    let stopped = tokio::select! {
        () = stop => Ok(()),
        Some(damage) = OptionFuture::from(check.as_mut().map(LateCheck::damage)) => Err(damage),
        never = server.serve_telnet(telnet) => match never {},
        never = serve_browsers(web, &server, &config) => match never {},
        never = hub.sweeper.keep_sweeping() => match never {},
    };
    server.stop().await;
    stopped
}

/// A port that was asked for must be had. The usual one may be taken, and the rest still serves.
fn listen_for_browsers(config: &Config) -> anyhow::Result<Option<TcpListener>> {
    let listener = match (config.web, cfg!(feature = "web")) {
        (Port::Off, _) | (Port::Auto, false) => return Ok(None),
        (Port::At(_), false) => {
            bail!("this questline was built without its web feature, so --web can only be off")
        }
        (Port::At(address), true) => server::listen(address, "--web")?,
        (Port::Auto, true) => match above(config.listen, WEB_PORT_OFFSET)
            .and_then(|address| server::listen(address, "--web"))
        {
            Ok(listener) => listener,
            Err(error) => {
                tracing::warn!("there is no web page: {error}");
                return Ok(None);
            }
        },
    };
    let port = listener.local_addr()?.port();
    if PORTS_THAT_BROWSERS_REFUSE.contains(&port) {
        tracing::warn!("browsers refuse to connect to port {port}: choose another with --web");
    }
    Ok(Some(listener))
}

/// Port 0 stays 0, which takes any free one.
fn above(address: SocketAddr, ports: u16) -> anyhow::Result<SocketAddr> {
    let port = if address.port() == 0 { Some(0) } else { address.port().checked_add(ports) };
    Ok((address.ip(), port.context("its usual port would be past 65535. Choose one with --web")?)
        .into())
}

#[cfg_attr(not(feature = "web"), expect(unused_variables))]
async fn serve_browsers(
    listener: Option<TcpListener>,
    server: &Server,
    config: &Config,
) -> Infallible {
    #[cfg(feature = "web")]
    if let Some(listener) = listener {
        return crate::web::serve(listener, server, config).await;
    }
    std::future::pending().await
}
