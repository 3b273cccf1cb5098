//! `help`: the few groups of commands that matter at a prompt, and the rest on request.

use games::words::{nearest, quote};
use protocol::{Code, Prompt};

use super::available::Availability;
use super::{Args, Command, Group, find, known};
use crate::session::screens::{self, Section};
use crate::session::{Client, CommandResult};

pub(super) async fn help(client: &mut Client, args: Args<'_>) -> CommandResult {
    let asked = args.text;
    let prompt = client.place.prompt();
    if let Some(command) = find(client, asked) {
        let Command { usage, summary, details, aliases, .. } = command;
        screens::help::draw_usage(&mut client.out, usage, summary, details, aliases);
        return Ok(());
    }
    client.app.identities.confirm(&client.me).await?;
    let listed =
        known(client).filter(|command| command.availability(client) == Availability::Listed);
    let section = |commands: &[&Command]| {
        let group = commands[0].group;
        let title = <&str>::from(commands[0].group);
        let is_shown = match asked {
            "" if group == Group::You && client.may_only_watch() => true,
            "" => matters_at(prompt, group) || client.is_local,
            _ => ["all", title].iter().any(|word| word.eq_ignore_ascii_case(asked)),
        };
        Section {
            title,
            commands: commands.iter().map(|command| command.name()).collect(),
            is_shown,
        }
    };
    let listed: Vec<_> = listed.collect();
    let mut sections: Vec<_> = listed.chunk_by(|a, b| a.group == b.group).map(section).collect();
    if !asked.is_empty() {
        sections.retain(|section| section.is_shown);
    }
    if sections.is_empty() {
        let near = nearest(asked, known(client).map(Command::name));
        return Err(Code::UnknownCommand
            .because(format!("{} is not a command.", quote(asked)))
            .suggest(near)
            .advise("'help' lists them."));
    }
    screens::help::draw_commands(&mut client.out, prompt, &sections);
    Ok(())
}

/// `Watch` is always shown, since `help watch` means the command.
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
