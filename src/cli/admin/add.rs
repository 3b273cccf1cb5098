//! `questline admin add`: accounts for a whole class, or for none of it.

use std::io::{IsTerminal, Read, stdin};

use anyhow::{Context, bail, ensure};
use games::files;
use games::words::{count, quote};
use net::clean;

use crate::cli::{print, warn};
use crate::db::Db;
use crate::identity::secret::{Password, ResumeCode};
use crate::names::{Name, NameSkeleton};
use crate::screens::spreadsheet;
use crate::{class, identity};

/// Each takes a slow hash, and a list longer than this is more likely the wrong file.
const MAX_AT_ONCE: usize = 2_000;

/// A name, and where to find it in a list, as the start of a message.
struct Wanted {
    place: String,
    name: Name,
}

pub(super) fn run(db: &Db, names: &[String]) -> anyhow::Result<()> {
    let wanted = if names.is_empty() { piped() } else { given(names) };
    let wanted = wanted.and_then(|wanted| check(db, &wanted).map(|()| wanted));
    let wanted = wanted.map_err(|faults| anyhow::anyhow!("{faults:#}\nNo account was made."))?;

    let mut accounts = Vec::new();
    let mut rows = Vec::new();
    for Wanted { name, .. } in wanted {
        let password = ResumeCode::draw()?.to_string();
        accounts.push((name.clone(), Password::new(&password).hash()?));
        rows.push([name.to_string(), password]);
    }
    if let Some(name) = identity::sql::add_accounts(db, &accounts)? {
        bail!("'{name}' has just been registered by someone else.\nNo account was made.");
    }
    print(&(spreadsheet::header(&["name", "password"]) + &spreadsheet::rows(rows)))
        .context("the accounts are made, and 'admin password NAME' gives each a new password")?;
    warn(format_args!("Made {}.", count(accounts.len(), "account")));
    Ok(())
}

fn given(names: &[String]) -> anyhow::Result<Vec<Wanted>> {
    let choose = |typed: &String| {
        let name = Name::choose(&clean(typed));
        Ok(Wanted { place: String::new(), name: name.with_context(|| quote(&clean(typed)))? })
    };
    names.iter().map(choose).collect()
}

fn piped() -> anyhow::Result<Vec<Wanted>> {
    if stdin().is_terminal() {
        warn("Type one name a line, and then Ctrl-D.");
    }
    let mut bytes = Vec::new();
    let mut input = stdin().lock().take(files::MAX_BYTES as u64 + 1);
    input.read_to_end(&mut bytes).context("cannot read the list")?;
    let listed = class::list::read("list", &bytes)?.into_iter();
    Ok(listed.map(|it| Wanted { place: format!("list:{}: ", it.line), name: it.name }).collect())
}

/// Names every clash at once, with an account or within the list.
fn check(db: &Db, wanted: &[Wanted]) -> anyhow::Result<()> {
    ensure!(!wanted.is_empty(), "There are no names. Give some, or a list: admin add < class.csv");
    ensure!(wanted.len() <= MAX_AT_ONCE, "Up to {MAX_AT_ONCE} accounts can be made at once.");
    let skeletons = Vec::from_iter(wanted.iter().map(|it| NameSkeleton::of(it.name.as_str())));
    let mut faults = Vec::new();
    for (Wanted { place, name }, (at, skeleton)) in wanted.iter().zip(skeletons.iter().enumerate())
    {
        if let Some(twin) = skeletons[..at].iter().position(|earlier| earlier.matches(skeleton)) {
            let twin = &wanted[twin].name;
            faults.push(format!("{place}'{name}' is too like '{twin}' before it: add an initial"));
        } else if identity::sql::is_registered(db, skeleton)? {
            faults.push(format!("{place}'{name}' is taken: leave it out, or add an initial"));
        }
    }
    ensure!(faults.is_empty(), faults.join("\n"));
    Ok(())
}
