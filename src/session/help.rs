//! `help` and `rules`.

use serde_json::json;

use super::command::{Command, Group, usage};
use super::{Done, Session};
use crate::games::Kind;
use crate::refusal::Code;
use crate::util::words::{did_you_mean, quote};
use crate::view::{Ink, Prompt, Topic, lobby};

/// What a prompt takes besides commands.
fn answers(prompt: Prompt) -> Option<&'static str> {
    Some(match prompt {
        Prompt::Party => "up to three elves or dwarves: 'elf dwarf', 'e,d,d', '2 elves', or 'none'",
        Prompt::Fight => {
            "who fights: 'dwarf1', '3' or 'dwarf'; 'elf1 weapon' or '2 w' is a sure kill"
        }
        Prompt::Way => {
            "a way: 'north' or 'n', a cave's number, or 'api'; Enter if there is only one"
        }
        Prompt::Zero => "an item, then the row and column of its top-left corner: '5 0 0'",
        Prompt::Again => "'yes' to play again, or 'no'",
        Prompt::Replay => "Enter for the next move",
        Prompt::Lobby | Prompt::Watch | Prompt::Wait | Prompt::Password => return None,
    })
}

impl Session {
    pub(super) async fn help(&mut self, topic: &str) -> Done {
        if !topic.is_empty() {
            return self.explain(topic);
        }
        let (prompt, is_host) = (self.place.prompt(), self.check_host().await.is_ok());
        let racing = self.place.pass().is_some();
        let in_view = self.place.showing().map(|(entry, _)| entry.scene.kind);
        let works = |command: &&Command| {
            command.prompts.contains(&prompt)
                && match command.name() {
                    "hint" | "undo" => !racing,
                    "standings" | "finish" => {
                        racing || matches!(prompt, Prompt::Lobby | Prompt::Watch)
                    }
                    "map" => in_view == Some(Kind::Quest),
                    "items" | "row" => in_view == Some(Kind::Zero),
                    _ => is_host || command.group != Group::Host,
                }
        };
        let here: Vec<&Command> = self.commands().filter(works).collect();
        let names = |commands: &[&Command]| {
            commands.iter().map(|command| command.name()).collect::<Vec<_>>()
        };
        self.out.info(Topic::Help, json!({ "commands": names(&here) }), |page| {
            if let Some(answers) = answers(prompt) {
                page.field("Type", 10, answers);
            }
            for group in here.chunk_by(|a, b| a.group == b.group) {
                page.field(&group[0].group.to_string(), 10, &names(group).join(", "));
            }
            page.say_in(
                Ink::Faint,
                format!("'help COMMAND' explains one, such as 'help {}'.", here[0].name()),
            );
        });
        Ok(())
    }

    fn explain(&mut self, word: &str) -> Done {
        let command = self.find_command(word).ok_or_else(|| {
            let near = did_you_mean(word, self.commands().map(Command::name));
            Code::UnknownCommand
                .because(format!("{} is not a command.{near} 'help' lists them.", quote(word)))
        })?;
        self.out.info(
            Topic::Help,
            json!({ "usage": command.usage, "summary": command.summary }),
            |page| {
                page.say_in(Ink::Strong, command.usage);
                page.wrap(Ink::Plain, "  ", "  ", command.summary);
            },
        );
        Ok(())
    }

    /// The game that is named, or else the one in view, or else both.
    pub(super) fn rules(&mut self, game: &str) -> Done {
        let named = (!game.is_empty())
            .then(|| game.parse::<Kind>().map_err(|_| usage("rules")))
            .transpose()?;
        let wanted = named.or(self.place.showing().map(|(entry, _)| entry.scene.kind));
        let kinds =
            Kind::ALL.into_iter().filter(|&kind| wanted.is_none_or(|wanted| wanted == kind));
        self.out
            .info(Topic::Rules, (), |page| kinds.for_each(|kind| lobby::draw_rules(page, kind)));
        Ok(())
    }
}
