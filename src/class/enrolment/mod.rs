//! What loading a list does to a class. It is worked out as a [`Plan`], which the teacher is shown,
//! and then that same plan is carried out.

mod matching;
mod merge;
mod preview;

use std::collections::HashSet;

use protocol::{Code, PasswordSlip, Refusal};

use super::list::{AccountNames, Choices, List, Listed, MAX_COLUMNS, Sheet};
use super::roster::Person;
use super::{ClassName, Pupil, Roster, RosterRow, sql};
use crate::db::{self, Db};
use crate::identity;
use crate::identity::secret::DrawnPassword;
use crate::ids::PlayerId;
use crate::names::{Name, NameSkeleton};

use merge::Merged;

pub(crate) use preview::unread;

const MAX_CLASSES: usize = 200;
const MAX_ROWS_IN_A_CLASS: usize = 5_000;

pub(crate) struct Plan {
    class: ClassName,
    pub preview: protocol::ClassList,
    /// The list that the class had, if there was such a class.
    before: Option<Roster>,
    after: Merged,
}

enum PlannedRow {
    /// It needs no new account.
    Ready(RosterRow),
    Newcomer {
        cells: Vec<String>,
        person: Person,
        account: Name,
    },
}

/// What becomes of one pupil of the list.
enum Outcome {
    /// They are in the class already, in this row of its roster.
    Kept(usize),
    Joins(PlayerId, Name),
    Created(Name),
}

impl Plan {
    /// The inner error is what is wrong with the list.
    pub(crate) fn new(
        db: &Db,
        class: ClassName,
        sheet: &Sheet,
        choices: &Choices,
    ) -> db::Result<Result<Self, Refusal>> {
        let list = match List::read(sheet, choices) {
            Ok(list) => list,
            Err(cause) => return Ok(Err(Code::BadFile.because(cause))),
        };
        let classes = sql::classes::all(db)?;
        let stored = classes.iter().find(|it| it.is_called(class.as_str()));
        if stored.is_none() && classes.len() >= MAX_CLASSES {
            let cause = format!("A server holds {MAX_CLASSES} classes. Delete one first.");
            return Ok(Err(Code::Full.because(cause)));
        }
        let before = stored.map(|class| sql::classes::roster(db, class.id)).transpose()?;
        let assignments =
            stored.map(|class| sql::assignments::of_class(db, class.id)).transpose()?;
        let empty = Roster::default();
        let roster = before.as_ref().unwrap_or(&empty);

        let outcomes = outcomes(db, roster, &list, choices)?;
        let name = stored.map_or(class.as_str(), |class| &class.name);
        let preview = preview::of(name, before.as_ref(), sheet, &list, &outcomes);
        let merged =
            merge::merge(before.as_ref(), &assignments.unwrap_or_default(), sheet, &list, outcomes);
        if merged.rows.len() > MAX_ROWS_IN_A_CLASS || merged.headings.len() > MAX_COLUMNS {
            let cause =
                format!("A class holds {MAX_ROWS_IN_A_CLASS} rows of {MAX_COLUMNS} columns.");
            return Ok(Err(Code::Full.because(cause)));
        }
        Ok(Ok(Self { class, preview, before, after: merged }))
    }

    pub(crate) fn count_new_accounts(&self) -> usize {
        self.after.rows.iter().filter(|row| matches!(row, PlannedRow::Newcomer { .. })).count()
    }

    /// It takes a password for each new account, and must run in a transaction. It does
    /// nothing, and refuses, if the plan no longer holds.
    pub(crate) fn carry_out(
        &self,
        db: &Db,
        passwords: &[DrawnPassword],
    ) -> db::Result<Result<Vec<PasswordSlip>, Refusal>> {
        let stored =
            sql::classes::all(db)?.into_iter().find(|it| it.is_called(self.class.as_str()));
        let now = stored.as_ref().map(|class| sql::classes::roster(db, class.id)).transpose()?;
        if now != self.before || !self.accounts_are_as_planned(db)? {
            return Ok(Err(Code::Stale.because(
                "The class or one of its accounts has changed since the list was shown, so nothing was made. Load the list again.",
            )));
        }
        let mut slips = Vec::new();
        let mut rows = Vec::new();
        for row in &self.after.rows {
            rows.push(match row {
                PlannedRow::Ready(row) => row.clone(),
                PlannedRow::Newcomer { cells, person, account } => {
                    let password = &passwords[slips.len()];
                    let player = identity::sql::add_account(db, account, &password.hash)?;
                    sql::slips::note_unused(db, player)?;
                    let pupil = Pupil { player, account: account.clone(), person: person.clone() };
                    slips.push(pupil.slip(password));
                    RosterRow { cells: cells.clone(), pupil: Some(pupil) }
                }
            });
        }
        let Merged { titles, headings, name_columns, .. } = &self.after;
        let roster = Roster {
            titles: titles.clone(),
            headings: headings.clone(),
            name_columns: name_columns.clone(),
            rows,
        };
        sql::classes::save(db, &self.class, &roster)?;
        Ok(Ok(slips))
    }

    fn accounts_are_as_planned(&self, db: &Db) -> db::Result<bool> {
        for row in &self.after.rows {
            let is_as_planned = match row {
                PlannedRow::Newcomer { account, .. } => {
                    !identity::sql::is_registered(db, &NameSkeleton::of(account.as_str()))?
                }
                PlannedRow::Ready(RosterRow { pupil: Some(pupil), .. }) => {
                    identity::sql::password_hash(db, pupil.player)?.is_some()
                }
                PlannedRow::Ready(_) => true,
            };
            if !is_as_planned {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// One for each pupil of the list, in its order.
fn outcomes(db: &Db, roster: &Roster, list: &List, choices: &Choices) -> db::Result<Vec<Outcome>> {
    let mut in_class: HashSet<PlayerId> = roster.pupils().map(|pupil| pupil.player).collect();
    let mut names = AccountNames::default();
    let mut outcomes = Vec::new();
    for ((_, listed), known) in list.pupils().zip(matching::find_in_roster(roster, list)) {
        outcomes.push(if let Some(place) = known {
            Outcome::Kept(place)
        } else if let Some((player, name)) = own_account(db, listed, choices)?
            && in_class.insert(player)
        {
            Outcome::Joins(player, name)
        } else {
            let is_registered = |name: &NameSkeleton| identity::sql::is_registered(db, name);
            Outcome::Created(names.give(&listed.preferred_name(), is_registered)?)
        });
    }
    Ok(outcomes)
}

/// The account that a pupil has from another class or, if the teacher says so, under their name.
fn own_account(
    db: &Db,
    listed: &Listed,
    choices: &Choices,
) -> db::Result<Option<(PlayerId, Name)>> {
    let person = &listed.person;
    if !person.ids.is_empty() {
        let namesakes = sql::classes::namesakes(db, person)?;
        if let Some(same) = namesakes.into_iter().find(|it| it.person.shares_an_id_with(person)) {
            return Ok(Some((same.player, same.account)));
        }
    }
    if choices.uses_existing
        && let Some(account) = identity::sql::account(db, listed.preferred_name().as_str())?
        && !identity::sql::is_host(db, account.id)?
    {
        return Ok(Some((account.id, account.name)));
    }
    Ok(None)
}
