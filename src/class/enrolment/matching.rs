//! Finds the pupils of a list that a class has already.

use std::collections::HashSet;

use crate::class::Roster;
use crate::class::list::List;
use crate::class::roster::Person;

/// A pupil, with the cells of their row.
struct Candidate<'a> {
    person: &'a Person,
    cells: &'a [String],
}

/// Whether a pupil of the class and a pupil of the list are one person.
type Test<'a> = &'a dyn Fn(&Candidate, &Candidate) -> bool;

/// For each pupil of `list`, their place among the roster's rows. The surest tests go first, so
/// that a newcomer never takes the place of a namesake.
pub(super) fn find_in_roster(roster: &Roster, list: &List) -> Vec<Option<usize>> {
    let listed = list.pupils().map(|(row, it)| Candidate { person: &it.person, cells: &row.cells });
    let listed = Vec::from_iter(listed);
    let names: HashSet<&str> = listed.iter().map(|it| it.person.key.as_str()).collect();

    let same_name = |old: &Candidate, new: &Candidate| old.person.key == new.person.key;
    let tests: [Test; 4] = [
        // The name and an id agree.
        &|old, new| same_name(old, new) && old.person.shares_an_id_with(new.person),
        // The whole row agrees, though the list may have gained columns.
        &|old, new| {
            same_name(old, new)
                && new.cells.starts_with(old.cells)
                && !old.person.has_another_id_than(new.person)
        },
        // An id agrees, and the old name is no longer in the list.
        &|old, new| new.person.is_renamed_from(old.person) && !names.contains(&*old.person.key),
        // The name agrees, and no id says otherwise.
        &|old, new| same_name(old, new) && !old.person.has_another_id_than(new.person),
    ];

    let mut unmatched = Vec::new();
    for (place, row) in roster.rows.iter().enumerate() {
        if let Some(pupil) = &row.pupil {
            unmatched.push((place, Candidate { person: &pupil.person, cells: &row.cells }));
        }
    }
    let mut places = vec![None; listed.len()];
    for is_the_same in tests {
        for (new, place) in listed.iter().zip(&mut places).filter(|(_, place)| place.is_none()) {
            if let Some(found) = unmatched.iter().position(|(_, old)| is_the_same(old, new)) {
                *place = Some(unmatched.remove(found).0);
            }
        }
    }
    places
}
