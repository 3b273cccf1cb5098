//! A race's marks, for whoever has no shell on the server.

use protocol::Code;

use crate::client::{Client, CommandResult};
use crate::commands::Args;
use crate::model::GameId;
use crate::race::sql;
use crate::store::marks;
use crate::view::spreadsheet;

pub(crate) async fn results(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (hub, me) = (&client.hub, client.me.id());
    let id = match args.optional()? {
        Some(id) => Some(GameId(id)),
        None => client.read(move |db| sql::latest(db, me)).await?,
    };
    let no_race =
        || Code::NotFound.because("There is no such race.").advise("'races' lists yours.");
    let race =
        hub.races.read(client.payer(), id.ok_or_else(no_race)?).await?.ok_or_else(no_race)?;
    if race.owner != me && !hub.identities.confirm(&client.me).await? {
        race.check_access(&client.viewer()).map_err(|_| no_race())?;
        return Err(Code::NotOwner
            .because("Only its owner or a host gets a race's results.")
            .advise(format!("'watch {}' shows its standings.", race.id)));
    }
    let id = race.id;
    let marks = client.read(move |db| marks::of_race(db, id)).await?;
    spreadsheet::draw_results(&mut client.out, race.id, &marks);
    Ok(())
}
