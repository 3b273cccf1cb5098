//! A whole server, from binding its ports to its last goodbye.

use std::net::SocketAddr;
use std::sync::Arc;

use super::directions::{Audience, Directions};
use super::sockets::Sockets;
use super::{Server, claim_file};
use crate::app::App;
use crate::catalog::{Courses, Folders};
use crate::config::Config;
use crate::db::Store;
use crate::table::SummaryFile;
use crate::util::clock::Clock;

/// A server that has its ports and its data folder, and takes no connection yet.
pub struct Listeners {
    sockets: Sockets,
    directions: Directions,
    app: Arc<App>,
}

impl Listeners {
    /// Binds every port in `config`, and then opens its data folder.
    pub async fn bind(config: &Config) -> anyhow::Result<Self> {
        let sockets = Sockets::listen(config)?;
        let store = Store::open(&config.data_dir, Clock::SYSTEM)?;
        let folders =
            Folders { labyrinths: config.labyrinths.clone(), boards: config.boards.clone() };
        let summaries = SummaryFile::InDataFolder(config.data_dir.clone());
        let app = App::new(config, store, Courses::load(Some(folders)).0, summaries).await?;
        #[cfg(feature = "ssh")]
        let sockets = sockets.with_host_key(config)?;
        let directions = sockets.directions(config, app.identities.open_claim().await?)?;
        if let Some(url) = directions.page_url() {
            app.page_url.get_or_init(|| url.into());
        }
        // A crash may have left the file of an earlier start behind.
        claim_file::remove(&config.data_dir);
        if let Some(text) = directions.claim() {
            claim_file::write(&config.data_dir, &text);
        }
        Ok(Self { sockets, directions, app })
    }

    /// Where `nc` and `telnet` reach it.
    pub fn address(&self) -> SocketAddr {
        self.directions.telnet
    }

    /// How players reach it, for a host to read.
    pub(crate) fn directions(&self, audience: Audience) -> String {
        self.directions.text(audience)
    }
}

/// Serves until `shutdown` resolves. It then tells every client, and gives them a moment to hear it.
pub async fn run(listeners: Listeners, shutdown: impl Future<Output = ()>) {
    let Listeners { sockets, directions, app } = listeners;
    let server = Server::new(&app, directions.ports());
    tokio::select! {
        () = shutdown => {}
        never = sockets.serve(&server, &app.config) => match never {},
        never = app.sweeper.keep_sweeping() => match never {},
        never = app.identities.follow_admin() => match never {},
        never = claim_file::remove_once_used(&app) => match never {},
    }
    server.stop().await;
    claim_file::remove(&app.config.data_dir);
}
