//! A race's marks, for whoever has no shell on the server.

use super::args::Args;
use crate::client::{Client, Done};
use crate::model::GameId;
use crate::refusal::Code;
use crate::view::spreadsheet;

pub(super) async fn results(client: &mut Client, args: Args<'_>) -> Done {
    let (hub, me) = (&client.hub, client.me.id());
    let id = match args.optional()? {
        Some(id) => Some(GameId(id)),
        None => hub.records.latest_race(me).await?,
    };
    let no_race = || Code::NotFound.because("There is no such race. 'races' lists yours.");
    let race = hub.races.read(id.ok_or_else(no_race)?).await?.ok_or_else(no_race)?;
    if race.owner != me && !hub.moderation.is_host(&client.me).await? {
        race.check_access(&client.me.access()).map_err(|_| no_race())?;
        return Err(Code::NotOwner.because(format!(
            "Only its owner or a host gets a race's results. 'watch {}' shows its standings.",
            race.id
        )));
    }
    let marks = hub.records.marks(race.id).await?;
    spreadsheet::draw_results(&mut client.out, race.id, &marks);
    Ok(())
}
