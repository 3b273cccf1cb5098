//! `stats`.

use super::screens;
use crate::session::{Args, Client, CommandResult};

pub(crate) async fn stats(client: &mut Client, _: Args<'_>) -> CommandResult {
    screens::draw_stats(&mut client.out, &client.app.monitor.stats().await);
    Ok(())
}
