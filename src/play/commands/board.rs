//! The commands that only a board has.

use games::Control;
use games::zero::Zero;
use protocol::{Code, Prompt};

use super::aids::note_help_with_homework;
use super::moves::{act, answer, seat};
use crate::screens::zero::{draw_items, draw_row};
use crate::session::{Args, Client, CommandResult};
use crate::table::Request;

pub(crate) fn items(client: &mut Client, args: Args) -> CommandResult {
    draw_items(&mut client.out, args.text)
}

pub(crate) async fn row(client: &mut Client, args: Args<'_>) -> CommandResult {
    // A move may begin with its row: `row 2 column 2 bomb 1`.
    if client.place.prompt() == Prompt::Zero && args.text.contains(' ') {
        return answer(client, &format!("row {}", args.text)).await;
    }
    let zero = client.place.showing().and_then(|(entry, _)| entry.scene.scene_of::<Zero>());
    let zero = zero.ok_or_else(|| {
        Code::WrongPlace.because("There is no board in view.").advise("Try 'look'.")
    })?;
    draw_row(&mut client.out, &zero.board, args.text)
}

pub(crate) async fn undo(client: &mut Client, _: Args<'_>) -> CommandResult {
    let course = &seat(client)?.cursor.current.scene.course;
    client.app.classes.check_may_get_help(&client.me, course).await?;
    act(client, Request::Control(Control::Undo)).await?;
    note_help_with_homework(client);
    Ok(())
}

pub(crate) async fn restart(client: &mut Client, _: Args<'_>) -> CommandResult {
    act(client, Request::Control(Control::Restart)).await
}
