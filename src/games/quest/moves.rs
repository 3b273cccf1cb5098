//! Reads a typed line as a move in a quest. Whether the move is allowed is for the rules.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{CaveId, Direction, Folk, MOST_COMPANIONS, MOUNT_API, MemberId, Quest};
use crate::games::{Phase, split};
use crate::refusal::{Code, Refusal};
use crate::util::words::{did_you_mean, quote};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Party(Vec<Folk>),
    Fight { member: MemberId, weapon: bool },
    Go(Direction),
    Hint,
    Resign,
}

pub(crate) const USUAL_COMPANIONS: [Folk; 3] = [Folk::Elf, Folk::Dwarf, Folk::Dwarf];
const PARTY_FORMS: &str =
    "Type up to three elves or dwarves, such as 'elf dwarf dwarf', or 'none'.";

impl Quest {
    /// `line` is in lower case, and `me` is the member of the player who typed it.
    pub(crate) fn read(&self, line: &str, me: MemberId) -> Result<Move, Refusal> {
        match self.phase {
            Phase::Party if line.is_empty() => Ok(Move::Party(USUAL_COMPANIONS.into())),
            Phase::Party => read_companions(line).map(Move::Party),
            Phase::Fight => self.read_fight(line, me),
            _ => self.read_way(line).map(Move::Go),
        }
    }

    fn read_fight(&self, line: &str, me: MemberId) -> Result<Move, Refusal> {
        let words: Vec<&str> = split(line).collect();
        let (who, weapon) = match words[..] {
            [who, "weapon" | "w"] | ["weapon" | "w", who] => (who, true),
            [who] if !matches!(who, "weapon" | "w") => (who, false),
            _ => {
                let fighters = self.fighters();
                let text = format!("Who fights? {fighters} Add 'weapon' to use that member's.");
                return Err(Code::BadFighter.because(text));
            }
        };
        let by_number = || self.party.get(who.parse::<usize>().ok()?.checked_sub(1)?);
        let least_damaged = || {
            let folk = folk(who)?;
            let kin = self.living().filter(|member| member.kind == folk);
            kin.min_by_key(|member| (weapon && !member.weapon, member.damage))
        };
        let member = (who == "me")
            .then_some(me)
            .or_else(|| MemberId::try_from(who.to_owned()).ok())
            .or_else(|| by_number().or_else(least_damaged).map(|member| member.id))
            .ok_or_else(|| {
                let near = did_you_mean(who, self.living().map(|member| member.id.as_str()));
                let (who, fighters) = (quote(who), self.fighters());
                Code::BadFighter.because(format!("{who} is not a living member.{near} {fighters}"))
            })?;
        Ok(Move::Fight { member, weapon })
    }

    fn read_way(&self, line: &str) -> Result<Direction, Refusal> {
        let refuse = |cause: String| Code::BadWay.because(format!("{cause} {}", self.ways_on()));
        let exit_to = |cave: CaveId| {
            let exits = self.world.labyrinth.exits(self.cave);
            let way = exits.iter().find(|&(_, to)| to == cave).map(|(way, _)| way);
            way.ok_or_else(|| refuse(format!("No passage leads from here to {cave}.")))
        };
        let words: Vec<&str> =
            split(line).filter(|word| !matches!(*word, "go" | "to" | "cave" | "mount")).collect();
        match words[..] {
            [] => match self.open_exits().collect::<Vec<_>>()[..] {
                [(only, _)] if line.is_empty() => Ok(only),
                _ => Err(refuse("Which way?".into())),
            },
            [word] if let Some(direction) = Direction::read(word) => Ok(direction),
            ["api"] => exit_to(MOUNT_API),
            [word] if let Ok(id) = word.parse() => exit_to(CaveId(id)),
            _ => {
                let near = did_you_mean(line, self.open_exits().map(|(way, _)| way.to_string()));
                Err(refuse(format!("{} is not a way.{near}", quote(line))))
            }
        }
    }
}

/// Reads `elf dwarf`, `e,d,d`, `2 elves 1 dwarf` or `none`, in lower case.
pub(crate) fn read_companions(line: &str) -> Result<Vec<Folk>, Refusal> {
    let refuse = |cause: String| Code::BadParty.because(format!("{cause} {PARTY_FORMS}"));
    if matches!(
        split(line).filter(|word| *word != "hobbit").collect::<Vec<_>>()[..],
        ["none" | "nobody" | "alone" | "0"]
    ) {
        return Ok(Vec::new());
    }
    let mut companions = Vec::new();
    let mut words = split(line).filter(|word| !matches!(*word, "and" | "the" | "+")).peekable();
    if words.peek().is_none() {
        return Err(refuse("Who comes along?".into()));
    }
    while let Some(word) = words.next() {
        let (how_many, kind) = match how_many(word) {
            Some(number) => (number, words.next()),
            None => (1, Some(word)),
        };
        let kind = kind.ok_or_else(|| refuse(format!("{} of which kind?", quote(word))))?;
        match folk(kind) {
            Some(Folk::Hobbit) => {}
            Some(_) if how_many > MOST_COMPANIONS - companions.len() => return Err(party_too_big()),
            Some(folk) => companions.extend(std::iter::repeat_n(folk, how_many)),
            None => {
                let near = did_you_mean(kind, ["elf", "dwarf", "elves", "dwarves"]);
                return Err(refuse(format!(
                    "{} is neither an elf nor a dwarf.{near}",
                    quote(kind)
                )));
            }
        }
    }
    Ok(companions)
}

pub(super) fn party_too_big() -> Refusal {
    Code::BadParty.because(format!("Only three can come with the hobbit. {PARTY_FORMS}"))
}

fn how_many(word: &str) -> Option<usize> {
    match word {
        "a" | "an" | "one" => Some(1),
        "two" => Some(2),
        "three" => Some(3),
        _ => word.parse().ok(),
    }
}

pub(crate) fn folk(word: &str) -> Option<Folk> {
    match word {
        "hobbit" | "h" => Some(Folk::Hobbit),
        "elf" | "elves" | "elfs" | "e" => Some(Folk::Elf),
        "dwarf" | "dwarves" | "dwarfs" | "d" => Some(Folk::Dwarf),
        _ => None,
    }
}

/// The line that a player types.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Party(companions) if companions.is_empty() => f.write_str("none"),
            Self::Party(companions) => {
                f.write_str(&companions.iter().map(Folk::to_string).collect::<Vec<_>>().join(" "))
            }
            Self::Fight { member, weapon: false } => member.fmt(f),
            Self::Fight { member, weapon: true } => write!(f, "{member} weapon"),
            Self::Go(direction) => direction.fmt(f),
            Self::Hint => f.write_str("hint"),
            Self::Resign => f.write_str("resign"),
        }
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
