//! `questline admin gradebook`: a class's list, with its marks.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

use crate::class::{self, Class};
use crate::cli::{print, warn};
use crate::db::Db;
use crate::screens::spreadsheet;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Needed only if there are several
    #[arg(long, value_name = "NAME")]
    class: Option<String>,
    /// Write a workbook to this new file, in place of CSV to standard output
    #[arg(long, value_name = "FILE")]
    xlsx: Option<PathBuf>,
}

pub(super) fn run(db: &Db, Args { class, xlsx }: Args) -> anyhow::Result<()> {
    let reading = db.unchecked_transaction()?;
    let class = Class::pick(&class::sql::classes::all(db)?, class.as_deref())?;
    let rows = class::gradebook::rows(db, &class)?;
    drop(reading);
    let Some(path) = xlsx else { return print(&spreadsheet::csv(rows)) };
    let workbook = spreadsheet::xlsx(&rows)?;
    let written = File::create_new(&path).and_then(|mut file| file.write_all(&workbook));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    warn(format_args!("Wrote {}.", path.display()));
    Ok(())
}
