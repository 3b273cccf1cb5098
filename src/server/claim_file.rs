//! The link that makes the first host, left in the data folder for `questline admin claim`.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::path::Path;
use std::{fs, future};

use anyhow::{Context, bail};

use crate::app::App;

const FILE: &str = "claim.txt";

/// Players are served even if this fails.
pub(super) fn write(data_dir: &Path, text: &str) {
    if let Err(error) = system::write_private(data_dir, FILE, text.as_bytes()) {
        tracing::warn!(%error, "cannot write {FILE}, so 'questline admin claim' will not work");
    }
}

pub(super) fn remove(data_dir: &Path) {
    if let Err(error) = fs::remove_file(data_dir.join(FILE))
        && error.kind() != ErrorKind::NotFound
    {
        tracing::warn!(%error, "cannot remove {FILE}");
    }
}

pub(super) async fn remove_once_used(app: &App) -> Infallible {
    app.identities.claim.closed().await;
    remove(&app.config.data_dir);
    future::pending().await
}

pub(crate) fn read(data_dir: &Path) -> anyhow::Result<String> {
    let path = data_dir.join(FILE);
    match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(
            "there is no link until the server's next start. 'questline admin grant NAME' makes a host now"
        ),
        read => read.with_context(|| format!("cannot read {}", path.display())),
    }
}
