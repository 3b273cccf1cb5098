//! `homework`: what is set for a pupil, and starting it.

use std::sync::Arc;

use games::Course;
use games::words::{list, nearest, quote};
use protocol::{Code, Kind, Refusal};

use super::begin_alone;
use super::gather::{RoleChoice, join_as};
use crate::class::{self, Assignment, Task};
use crate::identity;
use crate::ids::AssignmentId;
use crate::names::split_owner;
use crate::session::commands::check_in_lobby;
use crate::session::{Args, Client, CommandResult, enter, first_word, split_at_keyword};
use crate::table::Mode;

pub(crate) async fn homework(client: &mut Client, args: Args<'_>) -> CommandResult {
    if args.text.is_empty() {
        return class::commands::list_homework(client).await;
    }
    check_in_lobby(client, "homework NAME")?;
    let assignment = named(client, args).await?;
    let me = client.me.id();
    let id = assignment.id;
    let course = match assignment.task {
        Task::Race(race) => return join_as(client, race, RoleChoice::Any).await,
        Task::CalledOff => {
            return Err(
                Code::NotOpen.because(format!("The race for {} was called off.", assignment.name))
            );
        }
        Task::Make { .. } => {
            class::screens::draw_how_to_hand_in(&mut client.out, &assignment);
            return Ok(());
        }
        Task::Solve(course) => course,
        Task::SolveNew { kind, level } => {
            client.app.classes.own_puzzle(client.payer(), me, id, kind, level).await?
        }
    };
    match client.read(move |db| class::sql::work::game_to_go_on_with(db, id, me)).await? {
        Some(game) => enter::unfinished(client, game).await,
        None => begin_alone(client, course, Mode::Homework(id), None).await,
    }
}

async fn named(client: &Client, args: Args<'_>) -> Result<Assignment, Refusal> {
    let (name, rest) = first_word(args.text);
    let ("", class) = split_at_keyword(rest, "class") else { return Err(args.misused()) };
    let me = client.me.id();
    let all = client.read(move |db| class::sql::assignments::of_pupil(db, me)).await?;
    let is_meant =
        |it: &&Assignment| it.is_called(name) && class.is_none_or(|c| it.class.is_called(c));
    match Vec::from_iter(all.iter().filter(is_meant))[..] {
        [only] => Ok(only.clone()),
        [] => Err(Code::NotFound
            .because(format!("You have no homework called {}.", quote(name)))
            .suggest(nearest(name, all.iter().map(|it| &it.name)))
            .advise("'homework' lists yours.")),
        ref several => {
            let lines =
                several.iter().map(|it| format!("'homework {name} class {}'", it.class.name));
            Err(Code::Usage
                .because(format!("Several of your classes have homework called {name}."))
                .advise(format!("Type {}.", list(lines, "or"))))
        }
    }
}

/// Homework that is not on offer to all, which its maker or a host may play alone.
pub(super) async fn hidden_file(
    client: &Client,
    kind: Kind,
    typed: &str,
) -> Result<Option<(Arc<Course>, AssignmentId)>, Refusal> {
    let Some((owner, title)) = split_owner(typed) else { return Ok(None) };
    let me = client.me.id();
    let is_host = client.me.is_host();
    let owner = owner.to_owned();
    let title = title.to_owned();
    client
        .read(move |db| match identity::sql::account(db, &owner)? {
            Some(owner) if is_host || owner.id == me => {
                class::sql::work::hidden_file(db, owner.id, &title, kind)
            }
            _ => Ok(None),
        })
        .await
}
