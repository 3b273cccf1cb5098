//! A class, and the teacher's list of it.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use games::words::{caseless, list, quote};
use jiff::tz::TimeZone;
use net::clean;
use protocol::{Code, PasswordSlip, Refusal};
use serde::{Deserialize, Serialize};
use unicode_normalization::char::is_combining_mark;

use super::list::letters;
use crate::identity::secret::DrawnPassword;
use crate::ids::{ClassId, PlayerId};
use crate::names::Name;

#[derive(Clone)]
pub(crate) struct Class {
    pub id: ClassId,
    pub name: String,
    /// That of its due dates.
    pub zone: TimeZone,
}

/// A name that a class may have.
#[derive(Clone)]
pub(crate) struct ClassName(String);

/// The teacher's list as it is kept, so that the gradebook is the same sheet.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Roster {
    /// The rows above the headings.
    pub titles: Vec<Vec<String>>,
    pub headings: Vec<String>,
    /// Those that make up a name, counted from 0.
    pub name_columns: Vec<usize>,
    pub rows: Vec<RosterRow>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct RosterRow {
    pub cells: Vec<String>,
    /// `None` for a row such as a total.
    pub pupil: Option<Pupil>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Pupil {
    pub player: PlayerId,
    pub account: Name,
    pub person: Person,
}

/// What a list says of who someone is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Person {
    pub full_name: String,
    /// The same, whatever its order and letter case.
    pub key: String,
    /// Their numbers and addresses, by heading.
    pub ids: BTreeMap<String, SchoolId>,
}

/// A pupil's number or address at their school. Leading zeros are kept, but do not tell two apart,
/// since a spreadsheet may have dropped them since the last list.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub(crate) struct SchoolId(pub String);

impl SchoolId {
    pub(super) fn without_zeros(&self) -> &str {
        self.0.trim_start_matches('0')
    }
}

impl PartialEq for SchoolId {
    fn eq(&self, other: &Self) -> bool {
        self.without_zeros() == other.without_zeros()
    }
}

impl Hash for SchoolId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.without_zeros().hash(state);
    }
}

impl Class {
    pub(crate) fn is_called(&self, typed: &str) -> bool {
        caseless(&self.name) == caseless(typed)
    }

    pub(crate) fn zone_name(&self) -> &str {
        self.zone.iana_name().unwrap_or("UTC")
    }

    /// The one among `all` that is called `typed` or, if nothing was typed, the only one.
    pub(crate) fn pick(all: &[Self], typed: Option<&str>) -> Result<Self, Refusal> {
        let names = || list(all.iter().map(|class| quote(&class.name)), "and");
        match (typed, all) {
            (_, []) => Err(Code::NotFound
                .because("There is no class yet.")
                .advise("'classlist CLASS' takes the list of one.")),
            (None, [only]) => Ok(only.clone()),
            (None, _) => Err(Code::Usage
                .because(format!("There are several classes, so name one of {}.", names()))),
            (Some(typed), _) => {
                all.iter().find(|class| class.is_called(typed)).cloned().ok_or_else(|| {
                    let typed = quote(typed);
                    Code::NotFound
                        .because(format!("There is no class called {typed}, only {}.", names()))
                })
            }
        }
    }
}

impl ClassName {
    const MAX_LENGTH: usize = 40;
    /// Commands take these beside a class's name.
    const KEYWORDS: [&str; 6] = ["base64", "due", "page", "with", "xlsx", "yes"];

    pub(crate) fn choose(typed: &str) -> Result<Self, Refusal> {
        let name = clean(typed);
        let allowed =
            |c: char| c.is_alphanumeric() || is_combining_mark(c) || " _-./'()".contains(c);
        let is_keyword = |word: &&str| Self::KEYWORDS.contains(&caseless(word).as_str());
        let fault = if !name.starts_with(char::is_alphanumeric) {
            "begins with a letter or a digit".into()
        } else if name.chars().count() > Self::MAX_LENGTH {
            format!("has at most {} characters", Self::MAX_LENGTH)
        } else if !name.chars().all(allowed) {
            "has no punctuation but _ - . / ' ( and )".into()
        } else if let Some(word) = name.split(' ').find(is_keyword) {
            format!("cannot hold the word '{word}', which commands use")
        } else {
            return Ok(Self(name));
        };
        Err(Code::BadName.because(format!("A class's name {fault}.")))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl Roster {
    pub(crate) fn pupils(&self) -> impl Iterator<Item = &Pupil> {
        self.rows.iter().filter_map(|row| row.pupil.as_ref())
    }
}

impl Pupil {
    pub(super) fn slip(&self, password: &DrawnPassword) -> PasswordSlip {
        let ids = &self.person.ids;
        PasswordSlip {
            full_name: self.person.full_name.clone(),
            id: ids.get(Person::EMAIL).or(ids.values().next()).map(|id| id.0.clone()),
            name: self.account.to_string(),
            password: password.text.clone(),
        }
    }
}

impl Person {
    /// The key of an email address among `ids`.
    pub(super) const EMAIL: &str = "email";

    pub(super) fn new(full_name: String, ids: BTreeMap<String, SchoolId>) -> Self {
        let lower_case = caseless(&full_name);
        let mut words = Vec::from_iter(lower_case.split([' ', '_']));
        words.sort_unstable();
        Self { key: words.join(" "), full_name, ids }
    }

    /// Under any heading, since two systems head the same number differently.
    pub(super) fn shares_an_id_with(&self, other: &Self) -> bool {
        self.ids.values().any(|id| other.ids.values().any(|it| it == id))
    }

    /// A school may change the domain of all its addresses, so that part does not count.
    pub(super) fn has_another_id_than(&self, other: &Self) -> bool {
        let differs = |one: &SchoolId, another: &SchoolId| {
            one.without_zeros().split('@').next() != another.without_zeros().split('@').next()
        };
        self.ids
            .iter()
            .any(|(heading, id)| other.ids.get(heading).is_some_and(|it| differs(it, id)))
    }

    /// Whether these are one pupil, though their names differ. Brothers and sisters may share an
    /// address, so with no other id the first name must agree.
    pub(super) fn is_renamed_from(&self, earlier: &Self) -> bool {
        let is_shared =
            |(heading, id): &(&String, &SchoolId)| earlier.ids.get(*heading) == Some(id);
        let first_name = |person: &Self| person.full_name.split(' ').next().map(letters);
        let is_sure = |(heading, _): (&String, _)| {
            heading != Self::EMAIL || first_name(self) == first_name(earlier)
        };
        self.ids.iter().filter(is_shared).any(is_sure)
    }
}
