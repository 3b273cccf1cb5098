//! `questline admin add`: makes all the accounts that it is asked for, or none.

use std::io::{IsTerminal, Read, stdin};

use anyhow::{Context, anyhow, bail, ensure};
use games::words::{count, quote};
use indicatif::{ProgressBar, ProgressIterator};
use net::clean;
use protocol::{ClassList, PasswordSlip, RowAction};

use crate::class::enrolment::{self, Plan};
use crate::class::list::{self, Choices, Sheet};
use crate::class::{self, Class, ClassName};
use crate::cli::{print, warn};
use crate::db::Db;
use crate::identity;
use crate::identity::secret::DrawnPassword;
use crate::names::{Name, NameSkeleton};
use crate::screens::{Page, Style, spreadsheet};

/// What the first class is called if no name is given.
const FIRST_CLASS: &str = "class";

#[derive(clap::Args)]
pub(super) struct Args {
    /// With none, a class list is read from standard input: CSV, .xlsx, or one name a line
    names: Vec<String>,
    /// The class that they join. A list needs this only if there are several
    #[arg(long, value_name = "NAME")]
    class: Option<String>,
    /// Show each row's account, and make nothing
    #[arg(long)]
    dry_run: bool,
    /// The list's columns that make up a name, counted from 1
    #[arg(long, value_name = "N,N", value_delimiter = ',', conflicts_with = "names")]
    columns: Vec<usize>,
    /// The list's row of headings, or 0 for none
    #[arg(long, value_name = "ROW", conflicts_with = "names")]
    header: Option<usize>,
    /// Let a pupil join with an account that already has their name
    #[arg(long)]
    existing: bool,
}

pub(super) fn run(db: &Db, args: &Args) -> anyhow::Result<()> {
    let is_for_a_class = args.names.is_empty() || args.class.is_some();
    let slips = if is_for_a_class { enrol(db, args) } else { add_outside_any_class(db, args) };
    let slips = slips.map_err(|faults| anyhow!("{faults:#}\nNo account was made."))?;
    let made = if args.dry_run { "Would make" } else { "Made" };
    let done = format!("{made} {}.", count(slips.len(), "account"));
    // An account in no class has no full name.
    let width = if is_for_a_class { 3 } else { 2 };
    let mut rows = vec![["name", "password", "full name"].map(String::from)];
    rows.extend(slips.into_iter().map(|slip| [slip.name, slip.password, slip.full_name]));
    print(&spreadsheet::csv(rows.iter().map(|row| &row[..width])))
        .context("the accounts are made, and 'admin password NAME' gives each a new password")?;
    warn(done);
    Ok(())
}

fn enrol(db: &Db, args: &Args) -> anyhow::Result<Vec<PasswordSlip>> {
    let class = class_meant(db, args.class.as_deref())?;
    let bytes = if args.names.is_empty() {
        piped()?
    } else {
        format!("name\n{}", args.names.join("\n")).into()
    };
    let sheet = Sheet::read(&bytes).map_err(anyhow::Error::msg)?;
    let choices = Choices {
        columns: args.columns.clone(),
        header: args.header,
        uses_existing: args.existing,
    };
    let plan = Plan::new(db, class.clone(), &sheet, &choices)?.map_err(|refusal| {
        let top = enrolment::unread(class.as_str(), &sheet);
        let top =
            Page::plain(Style::PLAIN, |page| class::screens::describe_unread_list(page, &top));
        anyhow!(
            "{refusal}\n{top}\nFor example, --columns 2,1 --header 1. With no headings, --header 0."
        )
    })?;
    warn(Page::plain(Style::PLAIN, |page| {
        class::screens::describe_plan(page, &plan.preview, args.dry_run)
    }));
    if args.dry_run {
        return Ok(without_passwords(&plan.preview));
    }
    let passwords = draw_passwords(plan.count_new_accounts())?;
    let transaction = db.begin_writing()?;
    let slips = plan.carry_out(db, &passwords)??;
    transaction.commit()?;
    Ok(slips)
}

fn class_meant(db: &Db, typed: Option<&str>) -> anyhow::Result<ClassName> {
    let classes = class::sql::classes::all(db)?;
    Ok(ClassName::choose(&match typed {
        Some(typed) => typed.into(),
        None if classes.is_empty() => FIRST_CLASS.into(),
        None => {
            Class::pick(&classes, None).map_err(|refusal| refusal.advise("Add --class NAME."))?.name
        }
    })?)
}

fn piped() -> anyhow::Result<Vec<u8>> {
    if stdin().is_terminal() {
        warn("Type one name a line, and then Ctrl-D.");
    }
    let mut bytes = Vec::new();
    let mut input = stdin().lock().take(list::MAX_BYTES as u64 + 1);
    input.read_to_end(&mut bytes).context("cannot read the list")?;
    Ok(bytes)
}

fn without_passwords(plan: &ClassList) -> Vec<PasswordSlip> {
    let new = plan.rows.iter().filter(|row| row.action == RowAction::Create);
    new.filter_map(|row| {
        Some(PasswordSlip {
            full_name: row.label.clone(),
            id: None,
            name: row.account.clone()?,
            password: String::new(),
        })
    })
    .collect()
}

/// The bar shows only at a terminal.
fn draw_passwords(count: usize) -> anyhow::Result<Vec<DrawnPassword>> {
    let each = (0..count).progress_with(ProgressBar::new(count as u64));
    Ok(each.map(|_| DrawnPassword::draw()).collect::<Result<_, _>>()?)
}

/// For accounts such as a teacher's own. Each gets just the name that was typed.
fn add_outside_any_class(db: &Db, args: &Args) -> anyhow::Result<Vec<PasswordSlip>> {
    let choose = |typed: &String| Name::choose(&clean(typed)).with_context(|| quote(&clean(typed)));
    let names = args.names.iter().map(choose).collect::<anyhow::Result<Vec<_>>>()?;
    check_are_free(db, &names)?;
    let slip = |name: &Name, password| PasswordSlip {
        full_name: String::new(),
        id: None,
        name: name.to_string(),
        password,
    };
    if args.dry_run {
        return Ok(names.iter().map(|name| slip(name, String::new())).collect());
    }
    let passwords = draw_passwords(names.len())?;
    let transaction = db.begin_writing()?;
    let mut slips = Vec::new();
    for (name, password) in names.iter().zip(passwords) {
        if identity::sql::is_registered(db, &NameSkeleton::of(name.as_str()))? {
            bail!("'{name}' has just been registered by someone else.");
        }
        identity::sql::add_account(db, name, &password.hash)?;
        slips.push(slip(name, password.text));
    }
    transaction.commit()?;
    Ok(slips)
}

/// Names every clash at once, with an account or among the names.
fn check_are_free(db: &Db, names: &[Name]) -> anyhow::Result<()> {
    let skeletons = Vec::from_iter(names.iter().map(|name| NameSkeleton::of(name.as_str())));
    let mut faults = Vec::new();
    for (at, (name, skeleton)) in names.iter().zip(&skeletons).enumerate() {
        if let Some(twin) = skeletons[..at].iter().position(|earlier| earlier.matches(skeleton)) {
            faults
                .push(format!("'{name}' is too like '{}' before it: add an initial", names[twin]));
        } else if identity::sql::is_registered(db, skeleton)? {
            faults.push(format!("'{name}' is taken: leave it out, or add an initial"));
        }
    }
    ensure!(faults.is_empty(), faults.join("\n"));
    Ok(())
}
