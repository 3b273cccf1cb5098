//! What hosts and pupils are shown of a class.

mod enrolling;
mod homework;
mod marks;

use protocol::{Work, WorkStatus};

pub(crate) use enrolling::{
    describe_plan, describe_unread_list, draw_hashing, draw_plan, draw_slips, draw_unread_list,
};
pub(crate) use homework::{draw_assigned, draw_homework, draw_how_to_hand_in, draw_progress};
pub(crate) use marks::{
    draw_classes, draw_gradebook_csv, draw_gradebook_xlsx, draw_grid, draw_work,
};

/// `87`, `87, late`, `begun`, `missing` or `not begun`.
fn standing(work: &Work, is_past_due: bool) -> String {
    match (work.mark, work.status) {
        (Some(mark), _) if work.late => format!("{mark}, late"),
        (Some(mark), _) => mark.to_string(),
        (None, WorkStatus::Begun) => "begun".into(),
        (None, _) if is_past_due => "missing".into(),
        (None, _) => "not begun".into(),
    }
}

/// The same, as a sentence.
fn standing_in_full(work: &Work, is_past_due: bool) -> String {
    let Some(mark) = work.mark else { return format!("It is {}.", standing(work, is_past_due)) };
    let given = if work.overruled { ", given by a host" } else { "" };
    let late = if work.late { " It was late." } else { "" };
    format!("Its mark is {mark} of 100{given}.{late}")
}

/// `due Fri 2026-10-02 23:59`, or `with no due date`.
fn when_due(assignment: &protocol::Assignment) -> String {
    match &assignment.due {
        Some(due) => format!("due {}", super::due::in_words(due)),
        None => "with no due date".into(),
    }
}
