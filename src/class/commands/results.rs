//! A race's results, for whoever has no shell on the server.

use protocol::{Code, Topic};

use crate::class::results;
use crate::ids::GameId;
use crate::race;
use crate::screens::spreadsheet;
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
    let rows = client.read(move |db| results::sql::of_race(db, id)).await?;
    let csv = results::header() + &results::rows(&rows);
    let topic = Topic::Results { race: id.0, csv: csv.clone() };
    client.out.info(topic, |page| spreadsheet::draw_csv(page, &csv));
    Ok(())
}
