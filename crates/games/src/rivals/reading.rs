//! Reads a typed line as an order that can be played, or says what would work.

use std::fmt::Display;

use protocol::{Code, Refusal};

use super::state::State;
use super::{Aim, Order, Party, PartyId, Way, order};
use crate::quest::vocabulary::{
    BACK, DELIVERING, FIGHTING, GOING, SMALL_TALK, STAYING, WEAPON, breed, direction, folk,
    is_among,
};
use crate::quest::{CaveId, Direction, MOUNT_API, Member};
use crate::words::{count, list, nearest, quote, split};

const CODE: &[&str] = &["code", "get", "steal", "grab", "chase", "follow", "catch", "them", "for"];
/// Each may be followed by a party's letter.
const RIVAL: &[&str] = &["rival", "rivals", "party", "computer", "carrier"];
const HOME: &[&str] = &["door", "home"];
const OBVIOUS_MOVE: &str = "Enter makes the obvious move.";

/// `line` is in lower case. What it leaves out comes from the standing order.
pub(super) fn read(state: &State, party: &Party, line: &str) -> Result<Order, Refusal> {
    if party.dazed {
        return Err(Code::NotYourTurn.because("You are dazed, and give no order this round."));
    }
    Reader { state, party }.order(line)
}

struct Reader<'a> {
    state: &'a State,
    party: &'a Party,
}

impl Reader<'_> {
    fn order(&self, line: &str) -> Result<Order, Refusal> {
        let mut all =
            Vec::from_iter(split(line).map(|word| word.strip_suffix("'s").unwrap_or(word)));
        let wants_code = all
            .iter()
            .any(|&word| matches!(word, "code" | "chase" | "follow") || self.is_the_carrier(word));
        let foe = self.take_foe(&mut all)?;
        let is_filler = |word: &&str| {
            is_among(word, &[SMALL_TALK, GOING, FIGHTING, CODE, RIVAL]) || self.is_the_carrier(word)
        };
        let mut words = all.into_iter().filter(|word| !is_filler(word)).peekable();
        if words.peek().is_none() && !line.is_empty() && !wants_code {
            return Err(self.no_way_named(line));
        }
        let mut way = None;
        let mut fighter = None;
        let mut weapon = false;
        for (place, word) in words.enumerate() {
            // After the first word, `e` is the elf and `w` a weapon.
            let may_be_way = place == 0 || !matches!(word, "e" | "w");
            if may_be_way && let Some(named) = self.way(word)? {
                if way.replace(named).is_some_and(|other| other != named) {
                    return Err(Code::BadOrder
                        .because("An order has one way.")
                        .advise(self.ways()));
                }
            } else if WEAPON.contains(&word) {
                weapon = true;
            } else if fighter.replace(self.fighter(word)?).is_some() {
                return Err(Code::BadOrder
                    .because("An order has one fighter.")
                    .advise(self.fighters()));
            }
        }
        // The standing order already heads for the code, or home with it.
        let standing = order::standing(self.state, self.party);
        let way = way.unwrap_or(standing.way);
        if !weapon {
            return Ok(fighter.map_or(Order { way, ..standing }, |it| Order::unarmed(way, it)));
        }
        let aim = foe.or(self.likely_aim(way));
        Ok(Order { aim, ..Order::armed(way, self.wielder(fighter)?) })
    }

    fn no_way_named(&self, line: &str) -> Refusal {
        let question = format!("Which way? {} {OBVIOUS_MOVE}", self.ways());
        if split(line).any(|word| FIGHTING.contains(&word)) {
            Code::BadOrder.because("A fight comes when you go where the foe is.").advise(question)
        } else {
            Code::BadOrder.because("No way was named.").advise_only(question)
        }
    }

    /// Takes the foe that a weapon is for out of `words`. Without a weapon, it takes nothing.
    fn take_foe(&self, words: &mut Vec<&str>) -> Result<Option<Aim>, Refusal> {
        // As the first word, `w` is west.
        let is_weapon =
            |(place, word): (usize, &&str)| WEAPON.contains(word) && (place, *word) != (0, "w");
        if !words.iter().enumerate().any(is_weapon) {
            return Ok(None);
        }
        let is_for_the_code = words.iter().any(|word| *word == "code" || RIVAL.contains(word));
        let mut foes = Vec::new();
        let typed = without_articles(&std::mem::take(words));
        for (place, &word) in typed.iter().enumerate() {
            match self.foe_at(&typed, place) {
                Some(foe) => foes.push(foe),
                None => words.push(word),
            }
        }
        match foes[..] {
            [] if is_for_the_code => Ok(Some(Aim::Code)),
            [] => Ok(None),
            [foe] => Ok(Some(foe)),
            _ => Err(Code::BadOrder.because("A weapon is for one foe.").advise("Name only one.")),
        }
    }

    /// A letter may be an initial too, so the word before it says whether it is a party's.
    fn foe_at(&self, words: &[&str], place: usize) -> Option<Aim> {
        let word = words[place];
        if let Some(breed) = breed(word) {
            return Some(Aim::Creature(breed));
        }
        let before = words[..place].last().copied().unwrap_or_default();
        let is_announced = before == "for" || RIVAL.contains(&before);
        let rival =
            if is_announced { self.rival_with_letter(word) } else { self.rival_called(word) };
        rival.map(Aim::Rival)
    }

    fn likely_aim(&self, way: Way) -> Option<Aim> {
        let step = order::steps(self.state, self.party).find(|step| step.way == way)?;
        if order::keeps_weapon(self.state, self.party, step) { Some(Aim::Code) } else { None }
    }

    fn is_the_carrier(&self, word: &str) -> bool {
        self.rival_called(word).is_some_and(|id| self.state.is_carrier(id))
    }

    /// `Ok(None)` if the word does not name a way at all.
    fn way(&self, word: &str) -> Result<Option<Way>, Refusal> {
        let cave = word.parse().ok().map(CaveId);
        let way = if STAYING.contains(&word) {
            Way::Stay
        } else if DELIVERING.contains(&word) || cave == Some(MOUNT_API) {
            self.delivery()?
        } else if HOME.contains(&word) {
            self.way_home()?
        } else if BACK.contains(&word) {
            self.passage("back yet", |_, to| Some(to) == self.party.came_from)?
        } else if let Some(cave) = cave {
            self.passage(format!("to {cave}"), |_, to| to == cave)?
        } else if let Some(wanted) = direction(word) {
            self.passage(wanted, |way, _| way == wanted)?
        } else {
            return Ok(None);
        };
        Ok(Some(way))
    }

    /// `leading` finishes the refusal "No passage leads ...".
    fn passage(
        &self,
        leading: impl Display,
        is_meant: impl Fn(Direction, CaveId) -> bool,
    ) -> Result<Way, Refusal> {
        let exits = self.state.chart.exits(self.party.cave);
        match exits.iter().find(|&(way, to)| is_meant(way, to)) {
            Some((way, _)) => Ok(Way::Go(way)),
            None => Err(Code::BadOrder
                .because(format!("No passage leads {leading}."))
                .advise(self.ways())),
        }
    }

    fn way_home(&self) -> Result<Way, Refusal> {
        match self.state.chart.step(self.party.cave, self.party.door) {
            Some(way) => Ok(Way::Go(way)),
            None => Err(Code::BadOrder.because("You are at your door.").advise(self.ways())),
        }
    }

    fn delivery(&self) -> Result<Way, Refusal> {
        let cause = match self.state.chart.distance(self.party.cave, self.party.door) {
            _ if !self.state.is_carrier(self.party.id) => "You do not have the code".into(),
            0 => return Ok(Way::Api),
            moves => format!("Your door is {} away", count(moves, "move")),
        };
        Err(Code::BadOrder.because(format!("{cause}, so 'api' is closed.")).advise(self.ways()))
    }

    fn fighter(&self, word: &str) -> Result<&Member, Refusal> {
        let is_meant = |member: &&Member| {
            member.id.as_str() == word || folk(word).is_some_and(|folk| folk == member.kind)
        };
        if let Some(member) = self.party.living().filter(is_meant).min_by_key(|it| it.damage) {
            return Ok(member);
        }
        if self.party.members.iter().any(|member| is_meant(&member)) {
            return Err(Code::BadOrder
                .because(format!("{} is dead.", quote(word)))
                .advise(self.fighters()));
        }
        if self.rival_called(word).is_some() {
            return Err(Code::BadOrder
                .because("Rivals fight only in the cave where the code is.")
                .advise("Enter heads there."));
        }
        let ways = order::steps(self.state, self.party).map(|step| step.way.to_string());
        let fighters = self.party.living().map(|member| member.id.to_string());
        let near = nearest(word, ways.chain(fighters).chain(["weapon".into()]));
        Err(Code::BadOrder
            .unknown_word(format!("{} is not a way or a fighter.", quote(word)))
            .suggest(near)
            .advise(self.ways())
            .advise(OBVIOUS_MOVE))
    }

    /// Finds a rival party by its letter. `d` and `e` are read as a dwarf and the elf first.
    fn rival_called(&self, word: &str) -> Option<PartyId> {
        if folk(word).is_some() { None } else { self.rival_with_letter(word) }
    }

    fn rival_with_letter(&self, word: &str) -> Option<PartyId> {
        let mut parties = self.state.parties.iter().map(|party| party.id);
        parties.find(|&id| id != self.party.id && id.to_string().eq_ignore_ascii_case(word))
    }

    /// Who draws the weapon: the `named` member, or else the first who has one.
    fn wielder<'m>(&'m self, named: Option<&'m Member>) -> Result<&'m Member, Refusal> {
        match (named, self.party.armed()) {
            (Some(member), _) if member.weapon => Ok(member),
            (None, Some(armed)) => Ok(armed),
            (_, None) => Err(Code::BadOrder
                .because("Your party has no weapon left.")
                .advise("Leave 'weapon' out.")),
            (Some(Member { id, .. }), Some(armed)) => Err(Code::BadOrder
                .because(format!("'{id}' has no weapon."))
                .advise(format!("Type '{} weapon', or leave it out.", armed.id))),
        }
    }

    fn ways(&self) -> String {
        let ways = order::steps(self.state, self.party).map(|step| format!("'{}'", step.way));
        format!("Type {}.", list(ways, "or"))
    }

    fn fighters(&self) -> String {
        let fighters = self.party.living().map(|member| format!("'{}'", member.id));
        format!("Send {}.", list(fighters, "or"))
    }
}

/// `a` is an article before a noun, and otherwise party A.
fn without_articles<'w>(words: &[&'w str]) -> Vec<&'w str> {
    let is_noun = |word: &str| {
        is_among(word, &[WEAPON, RIVAL]) || breed(word).is_some() || folk(word).is_some()
    };
    let is_article = |place: usize| {
        words[place] == "a" && words.get(place + 1).is_some_and(|next| is_noun(next))
    };
    (0..words.len()).filter(|&place| !is_article(place)).map(|place| words[place]).collect()
}
