//! `help`: the few groups of commands that matter at a prompt, and the rest on request.

use games::words::{nearest, quote};
use protocol::{Code, Prompt, Refusal};

use super::available::Availability;
use super::{Args, Command, Group, find, known};
use crate::session::screens::{self, Section};
use crate::session::{Client, CommandResult};

pub(super) async fn help(client: &mut Client, args: Args<'_>) -> CommandResult {
    let asked = args.text;
    if let Some(Command { usage, summary, details, aliases, .. }) = find(client, asked) {
        screens::help::draw_usage(&mut client.out, usage, summary, details, aliases);
        return Ok(());
    }
    // A host's commands are listed only while they are still a host.
    client.app.identities.confirm(&client.me).await?;
    let mut sections = sections(client, asked);
    if !asked.is_empty() {
        sections.retain(|section| section.is_shown);
    }
    if sections.is_empty() {
        return Err(nothing_to_list(client, asked));
    }
    screens::help::draw_commands(&mut client.out, client.place.prompt(), &sections);
    Ok(())
}

/// One for each group that has a command to offer here.
fn sections(client: &Client, asked: &str) -> Vec<Section> {
    let offered: Vec<_> = known(client)
        .filter(|command| command.availability(client) == Availability::Listed)
        .collect();
    let section = |commands: &[&Command]| Section {
        title: commands[0].group.into(),
        commands: commands.iter().map(|command| command.name()).collect(),
        is_shown: is_shown(client, commands[0].group, asked),
    };
    offered.chunk_by(|a, b| a.group == b.group).map(section).collect()
}

fn is_shown(client: &Client, group: Group, asked: &str) -> bool {
    if !asked.is_empty() {
        return asked.eq_ignore_ascii_case("all") || asked.eq_ignore_ascii_case(group.into());
    }
    let needs_to_sign_in = group == Group::You && client.may_only_watch();
    needs_to_sign_in || client.is_local || matters_at(client.place.prompt(), group)
}

fn nothing_to_list(client: &Client, asked: &str) -> Refusal {
    let mut titles = known(client).map(|command| <&str>::from(command.group));
    if let Some(title) = titles.find(|title| title.eq_ignore_ascii_case(asked)) {
        return Code::WrongPlace
            .because(format!("No command of the group {title} is offered to you here."))
            .advise("'help all' lists those that are.");
    }
    Code::UnknownCommand
        .because(format!("{} is not a command.", quote(asked)))
        .suggest(nearest(asked, known(client).map(Command::name)))
        .advise("'help' lists them.")
}

/// `Watch` is always shown, since there is no asking for it: `help watch` explains the command.
fn matters_at(prompt: Prompt, group: Group) -> bool {
    match group {
        Group::Game | Group::Watch | Group::Basics => true,
        Group::Play => prompt == Prompt::Lobby,
        Group::Together => prompt != Prompt::Watch,
        Group::Talk => matches!(prompt, Prompt::Lobby | Prompt::Watch | Prompt::Wait),
        Group::Records | Group::Make | Group::You | Group::Screen | Group::Host | Group::Teach => {
            false
        }
    }
}
