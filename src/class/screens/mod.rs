//! What hosts and pupils are shown of a class.

mod enrolling;
mod homework;
mod marks;

use protocol::{Assignment, TaskKind, Work, WorkStatus};

pub(crate) use enrolling::{
    describe_plan, describe_unread_list, draw_hashing, draw_plan, draw_slips, draw_unread_list,
};
pub(crate) use homework::{draw_assigned, draw_homework, draw_how_to_hand_in, draw_progress};
pub(crate) use marks::{
    draw_classes, draw_gradebook_csv, draw_gradebook_xlsx, draw_grid, draw_work,
};

/// `87`, `87 late`, `87 given`, `87 provisional`, `begun`, `missing` or `not begun`.
fn standing(work: &Work, assignment: &Assignment) -> String {
    let given = if work.overruled { " given" } else { "" };
    let provisional = if is_provisional(work, assignment) { " provisional" } else { "" };
    let late = if work.late { " late" } else { "" };
    match (work.mark, work.status) {
        (Some(mark), _) => format!("{mark}{given}{provisional}{late}"),
        (None, WorkStatus::Begun) => "begun".into(),
        (None, _) if assignment.past_due || assignment.closed => "missing".into(),
        (None, _) => "not begun".into(),
    }
}

/// The same, as a sentence.
fn standing_in_full(work: &Work, assignment: &Assignment) -> String {
    let Some(mark) = work.mark else { return format!("It is {}.", standing(work, assignment)) };
    let given = if work.overruled { ", given by a host" } else { "" };
    let provisional = if is_provisional(work, assignment) {
        ", provisional until the series is over"
    } else {
        ""
    };
    let late = match (work.late, work.on_time) {
        (true, Some(earlier)) => format!(" It was late, and had {earlier} on time."),
        (true, None) => " It was late.".into(),
        (false, _) => String::new(),
    };
    format!("Its mark is {mark} of 100{given}{provisional}.{late}")
}

/// A series' marks follow its standings, so each round may raise or lower them.
fn is_provisional(work: &Work, assignment: &Assignment) -> bool {
    assignment.task == TaskKind::Race && !assignment.closed && !work.overruled
}

/// `due Fri 2026-10-02 23:59`, or `with no due date`.
fn when_due(assignment: &Assignment) -> String {
    match &assignment.due {
        Some(due) => format!("due {}", super::due::in_words(due)),
        None => "with no due date".into(),
    }
}
