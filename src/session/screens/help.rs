//! `help` and `rules`.

use games::words::list;
use protocol::{Kind, Prompt, Topic};
use strum::IntoEnumIterator;

use crate::screens::{GameText, Ink, Output, Page, text_of};

const LABEL_WIDTH: usize = 10;

/// The commands of one group that are offered at a prompt.
pub(crate) struct Section {
    pub title: &'static str,
    pub commands: Vec<&'static str>,
    /// Otherwise it is only named, as one to ask about.
    pub is_shown: bool,
}

/// A bot is given every command, shown or not.
pub(crate) fn draw_commands(out: &mut Output, prompt: Prompt, sections: &[Section]) {
    let commands = sections.iter().flat_map(|section| &section.commands).copied().collect();
    let (shown, named): (Vec<_>, Vec<_>) = sections.iter().partition(|section| section.is_shown);
    out.info(Topic::Help { commands }, |page| {
        if let Some(answers) = answers(prompt) {
            page.field("Type", LABEL_WIDTH, answers);
        }
        for section in &shown {
            page.field(section.title, LABEL_WIDTH, &section.commands.join(", "));
        }
        if !named.is_empty() {
            let titles = Vec::from_iter(named.iter().map(|section| section.title.to_lowercase()));
            let more = format!("'help all', or 'help' and one of: {}", titles.join(", "));
            page.field("More", LABEL_WIDTH, &more);
        }
        let in_view = Vec::from_iter(shown.iter().flat_map(|section| &section.commands).copied());
        draw_advice(page, &in_view);
    });
}

fn draw_advice(page: &mut Page, commands: &[&str]) {
    let aids = commands.iter().filter(|name| matches!(**name, "hint" | "undo"));
    let aids = list(aids.map(|name| format!("'{name}'")), "or");
    if !aids.is_empty() {
        page.say(format!("Using {aids} makes a game unranked, so it is not in the scores."));
    }
    if let Some(first) = commands.first() {
        page.say_in(Ink::Faint, format!("'help COMMAND' explains one, such as 'help {first}'."));
    }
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
        page.field(label, LABEL_WIDTH, rule);
    }
}
