//! Asking for a file, and what came of it.

use games::files::{Fault, Findings, Report};
use protocol::{Kind, Refusal, StoredFile, Topic};

use crate::catalog::difficulty::Rating;
use crate::screens::{Ink, Output, Page};

/// `refusal` is what the command will come to, whatever the file.
pub(crate) fn draw_request(out: &mut Output, refusal: Option<&Refusal>, max_bytes: usize) {
    out.info(Topic::File { refusal: refusal.map(Into::into), most_bytes: max_bytes }, |page| {
        match refusal {
            None => {
                page.say("Paste a labyrinth or a board. Then type a line with only a dot, '.'.")
            }
            Some(refusal) => {
                page.say_in(Ink::Warning, refusal.to_string());
                page.say(
                "Whatever you paste now is dropped. Type a line with only a dot, '.', to go on.",
            );
            }
        }
    });
}

pub(crate) fn draw_reminder(out: &mut Output) {
    out.tell(
        Topic::FileNote,
        "No command works here. A line with only a dot, '.', ends the file. \
         If the line before it is 'cancel', the file is dropped.",
    );
}

/// A terminal shows a whole paste before its prompts, which then pile up on one line.
fn end_the_prompts(out: &mut Output) {
    out.prose(|page| page.end_line());
}

pub(crate) fn draw_faults(out: &mut Output, name: &str, faults: &[Fault]) {
    let topic =
        Topic::SubmissionRefused { name: name.into(), stored: false, faults: to_json(faults) };
    end_the_prompts(out);
    out.info(topic, |page| list_faults(page, faults));
}

pub(crate) fn draw_stored(out: &mut Output, name: &str, report: &Report, replaced: bool) {
    let Report { findings, warnings } = report;
    let (kind, rivals) = match findings {
        Findings::Labyrinth { rivals, .. } => (Kind::Quest, rivals.as_deref().unwrap_or_default()),
        Findings::Board { .. } => (Kind::Zero, &[][..]),
    };
    let stored = StoredFile {
        name: name.into(),
        stored: true,
        replaced,
        faults: to_json(warnings),
        kind,
        difficulty: Rating::of(findings).to_json(),
        rivals: rivals.into(),
        findings: findings.details(),
    };
    end_the_prompts(out);
    out.info(Topic::SubmissionStored(stored), |page| {
        list_faults(page, warnings);
        page.say_in(Ink::Strong, format!("{name}: {}", findings.summary()));
        for detail in findings.details() {
            page.wrap(Ink::Plain, "  ", "    ", &detail);
        }
        let stored = if replaced { "Stored, in place of the earlier one." } else { "Stored." };
        page.say_in(Ink::Good, format!("{stored} Anyone can play it with '{kind} {name}'."));
    });
}

fn to_json(faults: &[Fault]) -> Vec<protocol::Fault> {
    let json = |fault: &Fault| protocol::Fault {
        line: fault.line,
        warning: fault.is_warning,
        cause: fault.cause.clone(),
        excerpt: fault.excerpt.clone(),
    };
    faults.iter().map(json).collect()
}

fn list_faults(page: &mut Page, faults: &[Fault]) {
    let is_read_aloud = page.style.reader;
    for (of_one_line, excerpt) in Fault::by_line(faults) {
        for fault in of_one_line {
            let ink = if fault.is_warning { Ink::Warning } else { Ink::Bad };
            let text = if is_read_aloud { fault.sentence() } else { fault.to_string() };
            page.wrap(ink, "", "  ", &text);
        }
        if let Some(excerpt) = excerpt {
            let mark = if is_read_aloud { "It reads: " } else { "    | " };
            page.wrap(Ink::Faint, mark, mark, excerpt);
        }
    }
}

pub(crate) fn draw_withdrawn(out: &mut Output, name: &str) {
    let text = format!("{name} is withdrawn. Games on it go on, and can still be replayed.");
    out.tell(Topic::Withdrawn { name: name.into() }, text);
}
