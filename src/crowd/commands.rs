//! Opening a quest for its watchers to steer, and voting in one.

use std::sync::Arc;

use protocol::{Code, Kind, Refusal};

use super::{House, screens};
use crate::app::App;
use crate::catalog;
use crate::ids::GameId;
use crate::session::commands::phrases;
use crate::session::{Args, Client, CommandResult, Place, enter};
use crate::table::Mode;

pub(crate) async fn crowd(client: &mut Client, args: Args<'_>) -> CommandResult {
    open(client, if args.text.is_empty() { "new" } else { args.text }).await.map(drop)
}

/// `name` is a labyrinth's, or `new` and a level.
pub(crate) async fn open(client: &mut Client, name: &str) -> Result<GameId, Refusal> {
    // The computer's reasons would be hints, on a copy of a racer's labyrinth.
    client.viewer().check_may_get_help()?;
    let course = catalog::commands::course_called(client, Kind::Quest, name, None).await?;
    let table = client.app.tables.create_for_crowd(client.payer(), course, Mode::Crowd).await?;
    enter::watch(client, &table)?;
    client.app.watch.followers.wake_the_idle();
    Ok(table.id)
}

pub(crate) fn vote(client: &mut Client, args: Args) -> CommandResult {
    cast(client, phrases::meaning(client, args.text))
}

/// A vote may become a stored move, so it counts against its address's day as one does.
pub(crate) fn cast(client: &mut Client, line: &str) -> CommandResult {
    let payer = &client.me.payer;
    payer.check_rows()?;
    let Place::Watching(watching) = &mut client.place else { return Err(no_vote()) };
    let game = watching.game.as_mut().ok_or_else(no_vote)?;
    let seen = game.cursor.current.scene.seq;
    game.voter.as_mut().ok_or_else(no_vote)?.cast(seen, line)?;
    payer.book_rows(1);
    if let Some(votes) = game.votes() {
        screens::draw_votes(&mut client.out, votes);
    }
    watching.stay();
    Ok(())
}

pub(crate) fn abstain(client: &mut Client, _: Args) -> CommandResult {
    let game = client.place.watched_mut().ok_or_else(no_vote)?;
    game.voter.as_mut().ok_or_else(no_vote)?.abstain();
    if let Some(votes) = game.votes() {
        screens::draw_abstention(&mut client.out, votes);
    }
    Ok(())
}

pub(crate) fn hold(client: &mut Client, args: Args) -> CommandResult {
    let is_on = args.text.is_empty() || args.on_or_off()?;
    let game = client.place.watched_mut().ok_or_else(no_vote)?;
    game.voter.as_ref().ok_or_else(no_vote)?.hold(is_on)?;
    if let Some(votes) = game.votes() {
        screens::draw_votes(&mut client.out, votes);
    }
    Ok(())
}

fn no_vote() -> Refusal {
    Code::WrongPlace.because("There is no vote here.")
}

pub(crate) async fn glance(client: &mut Client, _: Args<'_>) -> CommandResult {
    let app = Arc::clone(&client.app);
    let table = house(&app)?.quest().await?;
    app.crowds.polls.glance(&table);
    screens::draw_glance(&mut client.out, &table.latest(), table.watchers());
    Ok(())
}

pub(crate) fn house(app: &App) -> Result<&House, Refusal> {
    app.crowds.house.as_ref().ok_or_else(|| {
        Code::NotFound
            .because("This server has no house Fellowship.")
            .advise("'crowd' opens a quest that its watchers steer.")
    })
}
