//! A class list before it is enrolled, and the slips that come of it.

use std::collections::HashMap;

use games::words::{count, list, quote};
use protocol::{ClassList, ListRow, PasswordSlip, RowAction, Topic};

use crate::screens::{Ink, Output, Page, Row};

pub(crate) fn draw_plan(out: &mut Output, plan: &ClassList) {
    out.info(Topic::ClassList(plan.clone()), |page| {
        describe_plan(page, plan, true);
        page.say_in(
            Ink::Strong,
            "Nothing has been made yet. Type 'enrol' to go ahead, or see 'help enrol' to read the list another way.",
        );
    });
}

/// Without `with_every_row`, it lists only the rows that have a remark or that take over an account.
pub(crate) fn describe_plan(page: &mut Page, plan: &ClassList, with_every_row: bool) {
    let is_of_note = |row: &&ListRow| {
        Some(row.line) != plan.header && (row.remark.is_some() || row.action == RowAction::Join)
    };
    let rows = plan.rows.iter().filter(|row| with_every_row || is_of_note(row));
    page.table(&["row", "in the list", "account", ""], rows.map(list_row));
    if let Some(encoding) = &plan.encoding {
        page.say_in(
            Ink::Warning,
            format!("The file was read as {encoding}. If the names look wrong, save it as CSV UTF-8 or .xlsx."),
        );
    }
    let with = |action| {
        plan.rows.iter().filter(|row| row.action == action && Some(row.line) != plan.header).count()
    };
    let mut parts = vec![count(with(RowAction::Create), "new account")];
    for (action, words) in [
        (RowAction::Join, "joining with their own"),
        (RowAction::Keep, "in the class already"),
        (RowAction::Skip, "passed over"),
    ] {
        if with(action) > 0 {
            parts.push(format!("{} {words}", with(action)));
        }
    }
    let class = if plan.new_class { "The new class" } else { "The class" };
    let columns = if plan.name_columns.len() == 1 { "column" } else { "columns" };
    page.say(format!(
        "{class} '{}': {}. The names are from {columns} {}.",
        plan.class,
        list(parts, "and"),
        list(&plan.name_columns, "and")
    ));
}

fn list_row(ListRow { line, label, action, account, remark }: &ListRow) -> Row {
    let action = match action {
        RowAction::Create => "new",
        RowAction::Join => "has this account",
        RowAction::Keep => "in the class already",
        RowAction::Skip => "passed over",
    };
    let note = remark.as_ref().map_or(action.into(), |remark| format!("{action}: {remark}"));
    let in_sentence = account.as_ref().map(|account| format!("{account}, ")).unwrap_or_default();
    Row {
        sentence: format!("Row {line}, {label}: {in_sentence}{note}."),
        cells: vec![line.to_string(), label.clone(), account.clone().unwrap_or_default(), note],
    }
}

pub(crate) fn draw_unread_list(out: &mut Output, top: &ClassList) {
    out.info(Topic::ClassList(top.clone()), |page| describe_unread_list(page, top));
}

pub(crate) fn describe_unread_list(page: &mut Page, top: &ClassList) {
    for ListRow { line, label, .. } in &top.rows {
        page.wrap(Ink::Plain, "", "  ", &format!("Row {line}: {label}"));
    }
    let columns =
        top.columns.iter().zip(1..).map(|(label, number)| format!("{number} {}", quote(label)));
    page.say(format!("Its columns: {}.", Vec::from_iter(columns).join(", ")));
}

pub(crate) fn draw_hashing(out: &mut Output, done: usize, total: usize) {
    out.tell(Topic::Progress { done, total }, format!("Made {done} of {total} passwords."));
}

/// `page_url` is the web page's address.
pub(crate) fn draw_slips(
    out: &mut Output,
    class: Option<String>,
    slips: &[PasswordSlip],
    page_url: Option<&str>,
) {
    out.info(Topic::Slips { class, slips: slips.to_vec() }, |page| {
        if slips.is_empty() {
            return page.say("Done. No one needs a new password.");
        }
        let mut name_counts = HashMap::new();
        for slip in slips {
            *name_counts.entry(&slip.full_name).or_insert(0) += 1;
        }
        let row = |PasswordSlip { full_name, id, name, password }: &PasswordSlip| {
            let has_a_namesake = name_counts[full_name] > 1;
            let pupil = match id {
                Some(id) if has_a_namesake => format!("{full_name} ({id})"),
                _ => full_name.clone(),
            };
            Row {
                sentence: format!("{pupil} signs in as {name}, with the password {password}"),
                cells: vec![pupil, name.clone(), password.clone()],
            }
        };
        page.table(&["pupil", "name", "password"], slips.iter().map(row));
        let or_page = page_url.map(|url| format!(", or opens {url}signin")).unwrap_or_default();
        page.say(format!("No password is shown again. A pupil types 'login NAME'{or_page}"));
    });
}
