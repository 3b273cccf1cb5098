//! Handing in a labyrinth or a board, and taking one back.

use protocol::{Code, Refusal, Topic};

use crate::catalog::sql::Filter;
use crate::catalog::submissions::Submitted;
use crate::catalog::{Title, screens};
use crate::identity::Player;
use crate::names::split_owner;
use crate::session::{Args, Client, CommandResult, MAX_PASTED_BYTES, Paste, split_page};

/// What someone types who has not seen that `file> ` takes no commands.
const CALLS_FOR_HELP: [&str; 7] = ["?", "cancel", "exit", "help", "leave", "look", "quit"];

/// `allowed` is whether the command works here. The file is asked for even if it does not, since
/// it may be on its way already.
pub(crate) fn submit(client: &mut Client, args: Args, allowed: CommandResult) {
    let title = allowed.and_then(|()| choose_title(&client.me.player(), args));
    screens::draw_request(&mut client.out, title.as_ref().err(), MAX_PASTED_BYTES);
    client.paste = Some(Box::new(Paste::new(title)));
}

fn choose_title(me: &Player, args: Args) -> Result<Title, Refusal> {
    if !me.account {
        return Err(Code::Account
            .because("Only an account can submit.")
            .advise("'register NAME' makes one, and 'login NAME' signs in."));
    }
    if me.muted {
        return Err(Code::Muted.because("A host has muted you, so you cannot submit."));
    }
    match split_owner(args.checked()?.text) {
        Some((owner, title)) if me.name.answers_to(owner) => Title::choose(title),
        _ => Title::choose(args.text),
    }
}

pub(crate) async fn take_line(
    client: &mut Client,
    mut paste: Box<Paste>,
    line: &str,
) -> CommandResult {
    let word = line.trim();
    if word != "." {
        if CALLS_FOR_HELP.iter().any(|call| call.eq_ignore_ascii_case(word)) {
            screens::draw_reminder(&mut client.out);
        }
        paste.push(line);
        client.paste = Some(paste);
        return Ok(());
    }
    let (title, mut text) = paste.finish()?;
    text.truncate(text.trim_end().len());
    if text.lines().last().is_none_or(|last| last.trim().eq_ignore_ascii_case("cancel")) {
        client.out.tell(Topic::FileNote, "Cancelled, so nothing was stored.");
        return Ok(());
    }
    let me = client.me.player();
    let name = title.under(&me.name);
    match client.app.catalog.submissions.submit(client.payer(), &me, title, text).await? {
        Submitted::Stored { report, replaced } => {
            client.payer().log(|| tracing::info!(?name, "submitted"));
            screens::draw_stored(&mut client.out, &name, &report, replaced);
            Ok(())
        }
        Submitted::Bad(bad) => {
            screens::draw_faults(&mut client.out, &name, &bad.faults);
            Err(Code::BadFile
                .because("Nothing was stored.")
                .advise("Mend that, and submit it again."))
        }
    }
}

pub(crate) async fn withdraw(client: &mut Client, args: Args<'_>) -> CommandResult {
    let me = client.me.player();
    let (owner, title) = match split_owner(args.text) {
        Some((owner, title)) if me.name.answers_to(owner) => (me.clone(), title),
        Some((owner, title)) if client.app.identities.confirm(&client.me).await? => {
            (client.find_player(owner).await?, title)
        }
        Some(_) => {
            return Err(Code::NotOwner.because("Only its owner or a host can withdraw that."));
        }
        None => (me.clone(), args.text),
    };
    let name = client.app.catalog.submissions.withdraw(client.payer(), &owner, title, &me).await?;
    client.payer().log(|| tracing::info!(by = ?me.name.as_str(), ?name, "withdrew"));
    screens::draw_withdrawn(&mut client.out, &name);
    Ok(())
}

pub(crate) async fn submissions(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (name, page) = split_page(args.text);
    let owner = if name.is_empty() { None } else { Some(client.find_player(name).await?) };
    let filter = owner.as_ref().map_or(Filter::All, |owner| Filter::Owner(owner.id));
    let rows = client.app.catalog.submissions.list(client.payer(), filter, page.window()).await?;
    let owner = owner.as_ref().map(|owner| &owner.name);
    let is_host = client.app.identities.confirm(&client.me).await?;
    screens::draw_submissions(&mut client.out, owner, &page.fill(rows), is_host);
    Ok(())
}
