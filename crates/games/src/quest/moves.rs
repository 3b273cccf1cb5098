//! Reads a typed line as a move in a quest. Whether the move is allowed is for the rules.

use std::fmt;

use protocol::{Code, Phase, Refusal};

use super::vocabulary::{
    BACK, DELIVERING, FIGHTING, FLEEING, GOING, SMALL_TALK, STAYING, WEAPON, direction, folk,
    is_among, with_names_joined,
};
use super::{
    CaveId, DEFAULT_COMPANIONS, Direction, Folk, Holder, MOUNT_API, Member, MemberId, Quest,
    read_companions,
};
use crate::words::{list, nearest, quote, split};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Party(Vec<Folk>),
    Fight { member: MemberId, weapon: bool },
    Go(Direction),
    Hint,
    Resign,
}

/// Takes the only way onward, again and again.
pub(super) const GO: &str = "go";

impl Quest {
    /// Reads a watcher's line as a player's would be read, and refuses it as theirs would be. The same
    /// companions in any order are one vote.
    pub fn read_vote(&self, line: &str) -> Result<Move, Refusal> {
        let mut mv = self.read_as(&line.trim().to_lowercase(), MemberId::HOBBIT)?;
        if let Move::Party(companions) = &mut mv {
            companions.sort_by_key(|folk| folk.power());
        }
        self.events_of(&mv)?;
        Ok(mv)
    }

    /// `line` is in lower case, and `me` is the member of the player who typed it.
    pub(super) fn read_as(&self, line: &str, me: MemberId) -> Result<Move, Refusal> {
        match self.phase {
            Phase::Party if line.is_empty() => Ok(Move::Party(DEFAULT_COMPANIONS.into())),
            Phase::Party => read_companions(line).map(Move::Party),
            Phase::Fight => self.read_fight(line, me),
            _ => self.read_way(line).map(Move::Go),
        }
    }

    fn read_fight(&self, line: &str, me: MemberId) -> Result<Move, Refusal> {
        let words = with_names_joined(split(line).filter(|word| !SMALL_TALK.contains(word)));
        self.refuse_moving_on(&words)?;
        let weapon = words.iter().any(|word| WEAPON.contains(&word.as_str()));
        if let Some(member) = self.named_fighter(&words, me, weapon)? {
            return Ok(Move::Fight { member, weapon });
        }
        let says_something = words.iter().any(|word| word != GO);
        let able = Vec::from_iter(self.living().filter(|member| member.weapon || !weapon));
        let no_fighter = || Code::BadFighter.because("No fighter was named.");
        match able[..] {
            [only] if says_something => Ok(Move::Fight { member: only.id, weapon }),
            [] => Err(Code::BadFighter
                .because("No weapon is left.")
                .advise("Who fights without one?")
                .advise(self.fighters())),
            _ if weapon => {
                Err(no_fighter().advise_only(format!("Whose weapon? Type {}.", self.wielders())))
            }
            _ => Err(no_fighter().advise_only(self.who_fights())),
        }
    }

    fn who_fights(&self) -> String {
        format!("Who fights? {}", self.fighters())
    }

    fn refuse_moving_on(&self, words: &[String]) -> Result<(), Refusal> {
        let is_going = |word: &str| {
            (word != GO && is_among(word, &[GOING, BACK, FLEEING, DELIVERING]))
                || (direction(word).is_some() && !matches!(word, "e" | "w"))
        };
        // Beside a fighter or a weapon, `e` is the elf and `w` a weapon. Alone, they may be ways.
        let alone = Vec::from_iter(words.iter().map(String::as_str).filter(|word| *word != GO));
        let doubt = match alone[..] {
            ["e"] => "'e' could mean east or the elf. ",
            ["w"] => "'w' could mean west or a weapon. ",
            _ if words.iter().any(|word| is_going(word)) => "",
            _ => return Ok(()),
        };
        Err(Code::BadFighter
            .because(format!("{doubt}No one can move on before this fight."))
            .advise(self.who_fights()))
    }

    fn named_fighter(
        &self,
        words: &[String],
        me: MemberId,
        weapon: bool,
    ) -> Result<Option<MemberId>, Refusal> {
        let mut named = None;
        for who in words.iter().filter(|word| !is_among(word, &[FIGHTING, WEAPON, GOING])) {
            let Some(member) = self.member_called(who, me, weapon) else {
                return Err(Code::BadFighter
                    .unknown_word(format!("{} is not one of your fighters.", quote(who)))
                    .suggest(nearest(who, self.living().map(|member| member.id.as_str())))
                    .advise(self.who_fights()));
            };
            if named.is_some_and(|other| other != member) {
                return Err(Code::BadFighter
                    .because("Only one member fights.")
                    .advise("Who is it?")
                    .advise(self.fighters()));
            }
            named = Some(member);
        }
        Ok(named)
    }

    /// A kind means the least damaged of that kind, among those with a `weapon` if one is wanted.
    fn member_called(&self, who: &str, me: MemberId, weapon: bool) -> Option<MemberId> {
        if who == "me" {
            return Some(me);
        }
        if let Ok(id) = MemberId::try_from(who.to_owned()) {
            return Some(id);
        }
        if let Ok(number) = who.parse::<usize>() {
            return self.party.get(number.checked_sub(1)?).map(|member| member.id);
        }
        let folk = folk(who)?;
        let kin = self.living().filter(|member| member.kind == folk);
        kin.min_by_key(|member| (weapon && !member.weapon, member.damage)).map(|member| member.id)
    }

    /// `'hobbit weapon' or 'elf1 weapon'`, or nothing if none is left.
    pub(super) fn wielders(&self) -> String {
        let armed = self.living().filter(|member| member.weapon);
        list(armed.map(|Member { id, .. }| format!("'{id} weapon'")), "or")
    }

    /// Every word must mean the same way, as in `east to cave 2`.
    fn read_way(&self, line: &str) -> Result<Direction, Refusal> {
        let is_filler = |word: &&str| {
            is_among(word, &[SMALL_TALK, GOING]) || matches!(*word, "enter" | "code" | "java")
        };
        let mut ways = Vec::new();
        for word in split(line).filter(|word| !is_filler(word)) {
            ways.push(self.way_called(word).map_err(|refusal| refusal.advise(self.ways_on()))?);
        }
        ways.dedup();
        match (&ways[..], &Vec::from_iter(self.open_exits())[..]) {
            ([way], _) => Ok(*way),
            ([], [(only, _)]) if line.is_empty() => Ok(*only),
            ([], _) if line == GO => self.onward().ok_or_else(|| {
                Code::BadWay.because("There is a choice of ways here.").advise(self.ways_on())
            }),
            ([], _) => Err(Code::BadWay
                .because("No way was named.")
                .advise_only(format!("Which way? {}", self.ways_on()))),
            _ => Err(Code::BadWay.because("That is more than one way.").advise(self.ways_on())),
        }
    }

    fn way_called(&self, word: &str) -> Result<Direction, Refusal> {
        let exit_to = |cave| {
            self.exit_to(cave).ok_or_else(|| {
                Code::BadWay.because(format!("No passage leads from here to {cave}."))
            })
        };
        if let Some(direction) = direction(word) {
            Ok(direction)
        } else if let Ok(id) = word.parse() {
            exit_to(CaveId(id))
        } else if DELIVERING.contains(&word) {
            exit_to(MOUNT_API)
        } else if BACK.contains(&word) {
            self.way_back()
        } else if STAYING.contains(&word) {
            Err(Code::BadWay
                .because("The Fellowship heals as it goes, in each cave with no living creature."))
        } else if is_among(word, &[FIGHTING, WEAPON]) || self.is_a_member(word) {
            Err(Code::BadWay.because(self.why_there_is_no_fight()))
        } else {
            let near = nearest(word, self.open_exits().map(|(way, _)| way.to_string()));
            Err(Code::BadWay.unknown_word(format!("{} is not a way.", quote(word))).suggest(near))
        }
    }

    fn way_back(&self) -> Result<Direction, Refusal> {
        let Some(cave) = self.came_from else {
            return Err(Code::BadWay.because("The quest began here, so there is no way back yet."));
        };
        self.exit_to(cave).ok_or_else(|| {
            Code::BadWay
                .because(format!("The passage from {cave} was one-way, so there is no going back."))
        })
    }

    fn why_there_is_no_fight(&self) -> String {
        if self.code == Holder::Cave(self.cave) {
            return "The thief fights again only when you go to another cave and come back.".into();
        }
        match self.foe() {
            Some(foe) => {
                format!("The {} has had its one fight of this visit, and lets you pass.", foe.kind)
            }
            None => "There is no fight now, only a way to choose.".into(),
        }
    }

    fn is_a_member(&self, word: &str) -> bool {
        folk(word).is_some() || self.party.iter().any(|member| member.id.as_str() == word)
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
