//! What came of a file that was handed in.

use games::files::{Fault, Findings, Report};
use protocol::{Kind, StoredFile, Topic};

use crate::catalog::difficulty::StoredDifficulty;
use crate::screens::{Ink, Output, Page};

pub(crate) fn draw_faults(out: &mut Output, name: &str, faults: &[Fault]) {
    let topic =
        Topic::SubmissionRefused { name: name.into(), stored: false, faults: to_json(faults) };
    out.info(topic, |page| list_faults(page, faults));
}

pub(crate) fn draw_stored(
    out: &mut Output,
    name: &str,
    report: &Report,
    replaced: bool,
    is_hidden: bool,
) {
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
        difficulty: StoredDifficulty::of(findings).to_json(),
        rivals: rivals.into(),
        findings: findings.details(),
    };
    out.info(Topic::SubmissionStored(stored), |page| {
        let stored = if replaced { "Stored, in place of the earlier one." } else { "Stored." };
        let who = if is_hidden { "Until it is due, only you and the hosts" } else { "Anyone" };
        page.say_in(Ink::Good, format!("{stored} {who} can play it with '{kind} {name}'."));
        page.say_in(Ink::Strong, format!("{name}: {}", findings.summary()));
        for detail in findings.details() {
            page.wrap(Ink::Plain, "  ", "    ", &detail);
        }
        for warning in warnings {
            page.wrap(Ink::Warning, "", "  ", &warning.sentence());
        }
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
