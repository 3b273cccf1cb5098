//! The flags that lead to the data folder, which `serve` and `admin` both take.

use std::path::PathBuf;

use crate::config::Config;

#[derive(clap::Args)]
pub(super) struct Data {
    /// A config file; flags and the environment win over it
    #[arg(long, env = "QUESTLINE_CONFIG", value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The folder for stored games and accounts [default: questline-data]
    #[arg(long, env = "QUESTLINE_DATA_DIR", value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

impl Data {
    pub(super) fn config(&self) -> anyhow::Result<Config> {
        let config = self.config.as_deref().map_or_else(|| Ok(Config::default()), Config::read)?;
        Ok(Config { data_dir: self.data_dir.clone().unwrap_or(config.data_dir), ..config })
    }
}
