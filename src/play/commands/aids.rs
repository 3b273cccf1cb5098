//! `map` and `hint`, which each game answers in its own way.

use std::sync::Arc;

use games::Control;
use games::quest::{Quest, advise};
use games::zero::Zero;
use protocol::Code;

use super::moves::{act, seat};
use crate::screens::{Entry, quest, zero};
use crate::session::{Args, Client, CommandResult};
use crate::table::Request;

pub(crate) fn map(client: &mut Client, args: Args) -> CommandResult {
    let page = args.page()?;
    let Some((Entry { scene: table, .. }, viewpoint)) = client.place.showing() else {
        return Ok(());
    };
    table.frame.draw_map(&mut client.out, table, viewpoint, page);
    Ok(())
}

/// The game is stored as unranked before the hint is shown, and only if there is one.
pub(crate) async fn hint(client: &mut Client, _: Args<'_>) -> CommandResult {
    let none =
        || Code::WrongPlace.because("There is no move to hint at now.").advise("Try 'look'.");
    let entry = Arc::clone(&seat(client)?.cursor.current);
    client.viewer().check_may_get_help()?;
    client.app.classes.check_may_get_help(&client.me, &entry.scene.course).await?;
    let line = if let Some(scene) = entry.scene.scene_of::<Zero>() {
        let hint = client.app.catalog.solver.hint(client.payer(), scene).await?.ok_or_else(none)?;
        act(client, Request::Control(Control::Hint)).await?;
        zero::draw_hint(&mut client.out, &hint, scene.target);
        hint.placement.to_string()
    } else {
        let advice = entry.scene.scene_of::<Quest>().and_then(advise).ok_or_else(none)?;
        act(client, Request::Control(Control::Hint)).await?;
        quest::draw_advice(&mut client.out, &advice);
        advice.mv.to_string()
    };
    note_help_with_homework(client);
    // In company, the game may have moved on by the next line.
    client.hinted_move = if entry.scene.shared { None } else { Some(line.into()) };
    Ok(())
}

/// After a hint or an undo.
pub(super) fn note_help_with_homework(client: &mut Client) {
    if client.place.showing().is_some_and(|(entry, _)| entry.scene.assignment.is_some()) {
        client.out.prose(|page| page.say("With help, this try earns no more marks."));
    }
}
