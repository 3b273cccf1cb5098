//! Telling a pupil what is set for them.

use protocol::{Homework, Refusal};

use crate::class::service::homework;
use crate::class::{Class, screens, sql};
use crate::db::Quota;
use crate::session::{Client, CommandResult};

/// `homework` with no name.
pub(crate) async fn list_homework(client: &mut Client) -> CommandResult {
    let (classes, homework) = own_homework(client).await?;
    screens::draw_homework(&mut client.out, &classes, homework, client.me.is_host());
    Ok(())
}

/// Tells a pupil who has just signed in, by any way, what is set for them.
pub(crate) async fn remind_of_homework(client: &mut Client) {
    let account = if client.me.is_account() { Some(client.me.id()) } else { None };
    let was_told = std::mem::replace(&mut client.told_of_homework, account) == account;
    if account.is_some() && !was_told {
        // The store has logged any failure, which is no reason to refuse the sign-in.
        let _ = Box::pin(greet_pupil(client)).await;
    }
}

async fn greet_pupil(client: &mut Client) -> CommandResult {
    let (classes, homework) = own_homework(client).await?;
    if classes.is_empty() {
        return Ok(());
    }
    client.out.gap();
    screens::draw_homework(&mut client.out, &classes, homework, client.me.is_host());
    let me = client.me.id();
    if client.read(move |db| sql::slips::is_unused(db, me)).await? {
        let note = move |db: &_| sql::slips::note_used(db, me);
        client.app.store.write(client.payer(), Quota::Exempt, note).await?;
    }
    Ok(())
}

async fn own_homework(client: &Client) -> Result<(Vec<Class>, Vec<Homework>), Refusal> {
    let me = client.me.id();
    let query = move |db: &_| {
        let assignments = sql::assignments::of_pupil(db, me)?;
        let all = assignments.iter().map(|assignment| homework(db, assignment, me));
        Ok((sql::classes::of_pupil(db, me)?, all.collect::<Result<_, _>>()?))
    };
    client.read(query).await
}
