//! A race's marks, for whoever has no shell on the server.

use protocol::Code;

use super::{screens, sql};
use crate::ids::GameId;
use crate::race;
use crate::session::{Args, Client, CommandResult};

pub(crate) async fn results(client: &mut Client, args: Args<'_>) -> CommandResult {
    let app = &client.app;
    let me = client.me.id();
    let id = match args.optional()? {
        Some(id) => Some(GameId(id)),
        None => client.read(move |db| race::sql::latest(db, me)).await?,
    };
    let no_race =
        || Code::NotFound.because("There is no such race.").advise("'races' lists yours.");
    let race =
        app.races.read(client.payer(), id.ok_or_else(no_race)?).await?.ok_or_else(no_race)?;
    if race.owner != me && !app.identities.confirm(&client.me).await? {
        race.check_access(&client.viewer()).map_err(|_| no_race())?;
        return Err(Code::NotOwner
            .because("Only its owner or a host gets a race's results.")
            .advise(format!("'watch {}' shows its standings.", race.id)));
    }
    let id = race.id;
    let marks = client.read(move |db| sql::of_race(db, id)).await?;
    screens::draw_results(&mut client.out, race.id, &marks);
    Ok(())
}
