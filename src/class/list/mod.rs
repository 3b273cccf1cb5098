//! Reads a class list: from a file's bytes to a sheet, and from that to who is in each row.
//!
//! It makes nothing, and knows no account. Each of its errors is a sentence for the teacher.

mod account_names;
mod columns;
mod delimited;
mod headings;
mod reading;
mod sheet;
#[cfg(test)]
mod tests;
mod top;
mod xlsx;

pub(super) use account_names::AccountNames;
pub(super) use headings::{gives_full_marks, letters};
pub(crate) use reading::Choices;
pub(super) use reading::{Entry, List, Listed};
pub(crate) use sheet::{MAX_BYTES, Sheet};
pub(super) use sheet::{MAX_COLUMNS, Row};
