//! What the routes share.

use std::sync::OnceLock;

use super::files::{Asset, Files};
use super::preview::Preview;
use super::proxy_faults::ProxyFaults;
use crate::config::{Config, PublicUrl};
use crate::server::Server;

pub(super) struct Site {
    pub server: Server,
    pub public_url: Option<PublicUrl>,
    /// The server's own idea of its address, where the host has given none.
    pub guessed_url: Option<PublicUrl>,
    /// The public address's path, such as `/games/`, unless that is only `/`.
    pub sub_path: Option<String>,
    pub proxy_faults: ProxyFaults,
    /// The page as it is served at the top.
    pub index: Asset,
    pub files: Files,
    /// Made when it is first asked for.
    pub schema: OnceLock<Asset>,
}

impl Site {
    pub(super) fn new(server: &Server) -> Self {
        let app = server.app();
        let public_url = app.config.public_url();
        let guessed_url = match public_url {
            Some(_) => None,
            None => app.page_url.get().and_then(|url| url.parse().ok()),
        };
        let sub_path = public_url.as_ref().map(|url| url.path.clone()).filter(|path| path != "/");
        let files = Files::new();
        let name = &app.config.name;
        // A sub-path is named in full, since a link to it may lack its last slash.
        let base = sub_path.as_deref().unwrap_or("./");
        Self {
            server: server.clone(),
            index: files.index(base, name, &Preview::of_server(name)),
            public_url,
            guessed_url,
            sub_path,
            proxy_faults: ProxyFaults::default(),
            files,
            schema: OnceLock::new(),
        }
    }

    pub(super) fn config(&self) -> &Config {
        &self.server.app().config
    }

    /// The page as it is served one folder down, such as at a game's link.
    pub(super) fn page_at_link(&self, preview: &Preview) -> Asset {
        self.files.index(self.sub_path.as_deref().unwrap_or("../"), &self.config().name, preview)
    }
}
