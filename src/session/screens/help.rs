//! `help` and `rules`.

use games::words::list;
use protocol::{Kind, Prompt, Topic};
use strum::IntoEnumIterator;

use crate::screens::{GameText, Ink, Output, Page, text_of};

/// The commands of one group that work at a prompt.
pub(crate) struct Section {
    pub title: &'static str,
    pub commands: Vec<&'static str>,
    /// Otherwise it is only named, as one to ask about.
    pub is_shown: bool,
}

/// A bot is given every command, shown or not.
pub(crate) fn draw_commands(out: &mut Output, prompt: Prompt, sections: &[Section]) {
    let commands =
        |sections: &[&Section]| Vec::from_iter(sections.iter().flat_map(|it| it.commands.clone()));
    let (shown, named): (Vec<_>, Vec<_>) = sections.iter().partition(|section| section.is_shown);
    out.info(Topic::Help { commands: commands(&Vec::from_iter(sections)) }, |page| {
        if let Some(answers) = answers(prompt) {
            page.field("Type", 10, answers);
        }
        for section in &shown {
            page.field(section.title, 10, &section.commands.join(", "));
        }
        if !named.is_empty() {
            let titles = named.iter().map(|section| section.title.to_lowercase());
            page.field(
                "More",
                10,
                &format!("'help all', or 'help' and one of: {}", Vec::from_iter(titles).join(", ")),
            );
        }
        let shown = commands(&shown);
        let aids = shown.iter().filter(|name| matches!(**name, "hint" | "undo"));
        let aids = list(aids.map(|name| format!("'{name}'")), "or");
        if !aids.is_empty() {
            page.say(format!("Using {aids} makes a game unranked, so it is not in the scores."));
        }
        if let Some(first) = shown.first() {
            page.say_in(
                Ink::Faint,
                format!("'help COMMAND' explains one, such as 'help {first}'."),
            );
        }
    });
}

/// What a prompt takes besides commands.
fn answers(prompt: Prompt) -> Option<&'static str> {
    if prompt == Prompt::Replay {
        return Some("Enter or 'next' for the next move, or a turn's number");
    }
    let mut all = Kind::iter().flat_map(|kind| text_of(kind).answers);
    all.find(|(asked, _)| *asked == prompt).map(|(_, answers)| *answers)
}

pub(crate) fn draw_usage(
    out: &mut Output,
    usage: &'static str,
    summary: &'static str,
    details: &[&str],
    aliases: &[&str],
) {
    out.info(Topic::Usage { usage, summary }, |page| {
        page.say_in(Ink::Strong, usage);
        page.wrap(Ink::Plain, "  ", "  ", summary);
        for paragraph in details {
            page.gap();
            page.wrap(Ink::Plain, "  ", "  ", paragraph);
        }
        for alias in aliases {
            page.gap();
            page.wrap(Ink::Plain, "  ", "  ", &format!("'{alias}' does the same."));
        }
    });
}

/// The rules of one game, or of all.
pub(crate) fn draw_rules(out: &mut Output, only: Option<Kind>) {
    let kinds = Kind::iter().filter(|&kind| only.is_none_or(|only| only == kind));
    out.info(Topic::Rules, |page| kinds.for_each(|kind| draw_rules_of(page, kind)));
}

fn draw_rules_of(page: &mut Page, kind: Kind) {
    page.gap();
    let GameText { title, rules, .. } = text_of(kind);
    page.say_in(Ink::Strong, title);
    for (label, rule) in *rules {
        page.field(label, 10, rule);
    }
}
