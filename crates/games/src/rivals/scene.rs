//! All that players and watchers may know: no seed, no order, and no unknown creature.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use super::state::{Holder, State};
use super::{Chart, LAST_ROUND, Order, Party, PartyId, Step, Summary, Way, order};
use crate::game::Occupant;
use crate::quest::{CaveId, Creature, Exits, Spot, odds};

#[derive(Clone, Debug)]
pub struct Scene {
    pub chart: Arc<Chart>,
    /// The round being ordered, or at the end the last one played.
    pub round: u32,
    pub last_round: u32,
    pub lair: CaveId,
    pub forges: Vec<CaveId>,
    /// In rising id.
    pub caves: Vec<SeenCave>,
    pub parties: Vec<SeenParty>,
    pub code: SeenCode,
    pub summary: Option<Summary>,
}

#[derive(Clone, Copy, Debug)]
pub struct SeenCave {
    pub cave: CaveId,
    pub exits: Exits,
    pub at: Option<Spot>,
    pub known: bool,
    pub creature: Option<Creature>,
}

#[derive(Clone, Debug)]
pub struct SeenParty {
    party: Party,
    pub computer: bool,
    /// `None` for a computer.
    pub player: Option<Arc<str>>,
    pub name: Arc<str>,
    pub away: bool,
    pub bot: bool,
    pub ordered: bool,
    pub to_door: u8,
    pub to_code: u8,
    /// Empty for a party that gives no order now.
    pub ways: Vec<Choice>,
    pub standing: Option<Order>,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub way: Way,
    pub cave: CaveId,
    /// Each living member's chance in percent, if a known creature would be fought there.
    pub odds: Option<BTreeMap<&'static str, u8>>,
    /// Whether a fight for the code could come there.
    pub contest: bool,
    /// Whether a weapon would be kept for that, and not drawn on a creature on the way.
    pub keeps_weapon: bool,
}

/// With neither a party nor a creature to hold it, the code lies in its cave.
#[derive(Clone, Copy, Debug)]
pub struct SeenCode {
    pub cave: CaveId,
    pub party: Option<PartyId>,
    pub creature: bool,
}

impl Scene {
    pub(super) fn new(state: &State) -> Self {
        Self {
            chart: Arc::clone(&state.chart),
            round: if state.summary.is_some() {
                state.rounds_closed
            } else {
                state.rounds_closed + 1
            },
            last_round: LAST_ROUND,
            lair: state.lair,
            forges: state.forges.clone(),
            caves: state.chart.caves().map(|cave| SeenCave::new(state, cave)).collect(),
            parties: state.parties.iter().map(|party| SeenParty::new(state, party)).collect(),
            code: SeenCode {
                cave: state.code_cave(),
                party: state.carrier().map(|carrier| carrier.id),
                creature: matches!(state.code, Holder::Creature(_)),
            },
            summary: state.summary.clone(),
        }
    }

    /// Says who plays each party, and whether they have ordered, but never what.
    pub(super) fn with_players(mut self, players: &[Occupant]) -> Self {
        for (party, player) in self.parties.iter_mut().zip(players) {
            if !party.computer {
                party.name = Arc::clone(&player.label);
                party.player = Some(Arc::clone(&player.name));
                party.away = player.is_away;
                party.bot = player.is_bot;
                party.ordered = player.has_ordered;
            }
        }
        self
    }

    pub fn cave(&self, id: CaveId) -> Option<&SeenCave> {
        self.caves.binary_search_by_key(&id, |seen| seen.cave).ok().map(|at| &self.caves[at])
    }

    pub fn party(&self, id: PartyId) -> Option<&SeenParty> {
        self.parties.get(id.seat())
    }

    pub fn carrier(&self) -> Option<&SeenParty> {
        self.party(self.code.party?)
    }

    pub fn parties_in(&self, cave: CaveId) -> impl Iterator<Item = &SeenParty> + Clone {
        self.parties.iter().filter(move |party| party.cave == cave)
    }
}

impl SeenCave {
    fn new(state: &State, cave: CaveId) -> Self {
        Self {
            cave,
            exits: state.chart.exits(cave),
            at: state.chart.spot(cave),
            known: state.is_known(cave),
            creature: state.occupant(cave),
        }
    }

    pub fn living(&self) -> Option<Creature> {
        self.creature.filter(|creature| creature.alive)
    }
}

impl SeenParty {
    fn new(state: &State, party: &Party) -> Self {
        let computer = party.style.is_some();
        let acts = !party.dazed && state.summary.is_none();
        let choice = |step| Choice::new(state, party, step);
        Self {
            party: party.clone(),
            computer,
            player: None,
            // No player's name has a space, so none can pass for these.
            name: format!("{} {}", if computer { "computer" } else { "party" }, party.id).into(),
            away: false,
            bot: false,
            ordered: computer && acts,
            to_door: state.chart.distance(party.cave, party.door),
            to_code: state.chart.distance(party.cave, state.code_cave()),
            ways: if acts { order::steps(state, party).map(choice).collect() } else { Vec::new() },
            standing: if acts { Some(order::standing(state, party)) } else { None },
        }
    }
}

impl Deref for SeenParty {
    type Target = Party;

    fn deref(&self) -> &Party {
        &self.party
    }
}

impl Choice {
    fn new(state: &State, party: &Party, step: Step) -> Self {
        let Step { way, cave } = step;
        let is_fought = cave != party.cave || state.code == Holder::Creature(cave);
        let foe = if is_fought { state.creature(cave) } else { None };
        let odds = foe.map(|foe| {
            party.living().map(|member| (member.id.as_str(), odds(member.kind, foe.kind))).collect()
        });
        Self {
            way,
            cave,
            odds,
            contest: state.may_contest(party.id, cave),
            keeps_weapon: order::keeps_weapon(state, party, step),
        }
    }
}
