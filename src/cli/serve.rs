//! `questline serve`.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use futures::future::OptionFuture;

use super::{logs, print, signals};
use crate::config::{Config, address};
use crate::hub::{Courses, Folders, Hub, SummaryFile};
use crate::server;
use crate::store::Store;
use crate::store::health::LateCheck;
use crate::util::clock::Clock;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Where to listen; 0.0.0.0:4000 lets other machines in [default: 127.0.0.1:4000]
    #[arg(long, value_name = "ADDR:PORT", value_parser = address)]
    listen: Option<SocketAddr>,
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

async fn serve(
    Config { listen, data_dir, labyrinths, boards, limits }: Config,
) -> anyhow::Result<()> {
    let stop = signals::stop()?;
    let listener = server::listen(listen)?;
    let store = Store::open(&data_dir, Clock::SYSTEM)?;
    let (courses, _) = Courses::load(Some(Folders { labyrinths, boards }));
    let hub = Hub::new(limits, store, courses, SummaryFile::InDataFolder(data_dir.clone())).await?;
    let mut check = LateCheck::begin(&data_dir)?;
    print(&directions(listener.local_addr()?))?;

    server::serve(listener, Arc::clone(&hub), async {
        tokio::select! {
            () = stop => Ok(()),
            Some(error) = OptionFuture::from(check.as_mut().map(LateCheck::damage)) => Err(error),
        }
    })
    .await
}

/// Where the server is, and the command that reaches it.
fn directions(address: SocketAddr) -> String {
    let (ip, port) = (address.ip(), address.port());
    let mut text = format!("listening on {address}\n");
    if ip.is_loopback() {
        text += &format!("Play from this machine with:  nc {ip} {port}\n");
        return text + "To let other machines in, add:  --listen 0.0.0.0:4000\n";
    }
    let reachable = if ip.is_unspecified() { own_addresses(ip.is_ipv6()) } else { vec![ip] };
    if reachable.is_empty() {
        text += &format!(
            "This machine has no network address yet. Play here with:  nc localhost {port}\n"
        );
    }
    for ip in reachable {
        text += &format!("Play with:  nc {ip} {port}\n");
    }
    text
}

fn own_addresses(with_ipv6: bool) -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let outward =
        interfaces.filter(|interface| !interface.is_loopback() && !interface.is_link_local());
    outward.map(|interface| interface.ip()).filter(|ip| with_ipv6 || ip.is_ipv4()).take(4).collect()
}
