//! `classes` and `timezone`.

use games::words::quote;
use jiff::tz::TimeZone;
use protocol::{Code, Topic};

use super::lookup::class_called;
use crate::class::{screens, sql};
use crate::db::Quota;
use crate::session::{Args, Client, CommandResult, split_at_keyword};

pub(crate) async fn classes(client: &mut Client, _: Args<'_>) -> CommandResult {
    let classes = client.app.classes.read_slow(sql::classes::summaries).await?;
    screens::draw_classes(&mut client.out, &classes);
    Ok(())
}

pub(crate) async fn timezone(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (typed, class) = split_at_keyword(args.text, "class");
    let class = class_called(client, class).await?;
    let zone = TimeZone::get(typed).ok().and_then(|zone| zone.iana_name().map(String::from));
    let zone = zone.ok_or_else(|| {
        Code::Usage
            .because(format!("There is no time zone called {}.", quote(typed)))
            .advise("Name its city, as in Europe/London or America/New_York.")
    })?;
    let text =
        format!("Due dates in {} are now in {zone} time. None that is set has moved.", class.name);
    let set = move |db: &_| sql::classes::set_zone(db, class.id, &zone);
    client.app.store.write(client.payer(), Quota::Exempt, set).await?;
    client.out.tell(Topic::Host, text);
    Ok(())
}
