//! Handing in a labyrinth or a board, and taking one back.

use std::sync::Arc;

use protocol::{Code, Refusal};

use crate::catalog::sql::{Asker, Filter};
use crate::catalog::{Title, screens};
use crate::class;
use crate::identity::Player;
use crate::names::split_owner;
use crate::session::{Args, Client, CommandResult, paste, split_page};

/// `allowed` is whether the command works here.
pub(crate) fn submit(client: &mut Client, args: Args, allowed: CommandResult) {
    let title = allowed.and_then(|()| choose_title(&client.me.player(), args));
    paste::begin(client, &paste::SUBMISSION, title.map(paste::Purpose::Submission));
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

pub(crate) async fn take_file(client: &mut Client, title: Title, text: &str) -> CommandResult {
    let me = client.me.player();
    let name = title.under(&me.name);
    let app = Arc::clone(&client.app);
    let file = match app.catalog.submissions.check(client.payer(), &me, title, text).await? {
        Ok(file) => file,
        Err(bad) => {
            screens::draw_faults(&mut client.out, &name, &bad.faults);
            return Err(Code::BadFile
                .because("Nothing was stored.")
                .advise("Mend that, and submit it again."));
        }
    };
    let answered = app.classes.check_file(client.payer(), me.id, &file).await?;
    let replaced = app.catalog.submissions.store(client.payer(), &me, &file).await?;
    client.payer().log(|| tracing::info!(?name, "submitted"));
    let is_hidden = answered.iter().any(|assignment| !assignment.is_due(app.store.clock.now()));
    screens::draw_stored(&mut client.out, &name, &file.report, replaced, is_hidden);
    for assignment in answered {
        let homework = app.classes.progress(client.payer(), me.id, assignment.id).await?;
        class::screens::draw_progress(&mut client.out, homework);
    }
    Ok(())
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
    if owner.id == me.id {
        client.app.classes.check_is_no_homework(client.payer(), me.id, title).await?;
    }
    let name = client.app.catalog.submissions.withdraw(client.payer(), &owner, title, &me).await?;
    client.payer().log(|| tracing::info!(by = ?me.name.as_str(), ?name, "withdrew"));
    screens::draw_withdrawn(&mut client.out, &name);
    Ok(())
}

pub(crate) async fn submissions(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (name, page) = split_page(args.text);
    let owner = if name.is_empty() { None } else { Some(client.find_player(name).await?) };
    let filter = owner.as_ref().map_or(Filter::All, |owner| Filter::Owner(owner.id));
    let is_host = client.app.identities.confirm(&client.me).await?;
    let asker = Asker { player: Some(client.me.id()), is_host };
    let submissions = &client.app.catalog.submissions;
    let rows = submissions.list(client.payer(), filter, asker, page.window()).await?;
    let owner = owner.as_ref().map(|owner| &owner.name);
    screens::draw_submissions(&mut client.out, owner, &page.fill(rows), is_host);
    Ok(())
}
