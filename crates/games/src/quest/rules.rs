//! The rules of Fellowship of Code: from a move to the events that follow.

use protocol::{Code, Phase, Refusal};

use super::{
    Breed, CaveId, Creature, DEADLY_DAMAGE, Direction, Event, Fight, Folk, Holder, MAX_COMPANIONS,
    MOUNT_API, Member, MemberId, Move, Outcome, Quest, Summary,
};
use crate::words::list;

pub const WINNER_DAMAGE: u8 = 1;
pub const LOSER_DAMAGE: u8 = 4;

/// The member's chance to win without a weapon, in percent.
pub fn odds(member: Folk, creature: Breed) -> u8 {
    odds_by_power(member.power(), creature.power())
}

pub(crate) fn odds_by_power(own: i16, other: i16) -> u8 {
    (50 + 10 * (own - other)).clamp(10, 90) as u8
}

impl Quest {
    pub(super) fn events_of(&self, mv: &Move) -> Result<Vec<Event>, Refusal> {
        Ok(self.clone().take_turn(mv)?.events)
    }

    /// The quest as a move leaves it.
    pub(super) fn after(self, mv: &Move) -> Result<Self, Refusal> {
        Ok(self.take_turn(mv)?.quest)
    }

    fn take_turn(self, mv: &Move) -> Result<Turn, Refusal> {
        let mut turn = Turn { quest: self, events: Vec::new() };
        match (turn.quest.phase, mv) {
            (Phase::Over, _) => return Err(Code::GameOver.because("This quest is over.")),
            (Phase::Party, Move::Party(companions)) => turn.set_out(companions)?,
            (Phase::Fight, &Move::Fight { member, weapon }) => turn.fight(member, weapon)?,
            (Phase::Way, &Move::Go(direction)) => turn.go(direction)?,
            (_, Move::Hint) if turn.quest.helped => {}
            (_, Move::Hint) => turn.emit(Event::Hinted),
            (_, Move::Resign) => turn.end(Outcome::Resigned),
            _ => {
                return Err(Code::BadMove
                    .because("That is not what is asked now.")
                    .advise("Try 'look'."));
            }
        }
        Ok(turn)
    }

    /// The exits that may be taken: the one to Mount Api is closed without the code.
    pub(super) fn open_exits(&self) -> impl Iterator<Item = (Direction, CaveId)> {
        let ways = self.world.labyrinth.exits(self.cave).iter();
        ways.filter(|&(_, to)| to != MOUNT_API || self.carrier().is_some())
    }

    /// The way that `go` takes, if there is nothing to choose. Without the code, going back is
    /// always worth a thought.
    pub(super) fn onward(&self) -> Option<Direction> {
        if self.phase != Phase::Way {
            return None;
        }
        let mut exits = Vec::from_iter(self.open_exits());
        if exits.len() > 1 && self.carrier().is_some() {
            exits.retain(|&(_, to)| Some(to) != self.came_from);
        }
        if let [(only, _)] = exits[..] { Some(only) } else { None }
    }

    pub(super) fn exit_to(&self, cave: CaveId) -> Option<Direction> {
        let exits = self.world.labyrinth.exits(self.cave);
        exits.iter().find(|&(_, to)| to == cave).map(|(way, _)| way)
    }

    /// Whether any route from here could deliver the code, were it with `holder`.
    pub(super) fn can_deliver(&self, holder: Holder) -> bool {
        let labyrinth = &self.world.labyrinth;
        match holder {
            Holder::Member(_) => labyrinth.reaches_api(self.cave),
            Holder::Cave(lair) => {
                labyrinth.leads_back(self.cave, lair) && labyrinth.reaches_api(lair)
            }
        }
    }

    pub(super) fn ways_on(&self) -> String {
        let ways = self.open_exits().map(|(way, to)| format!("'{way}' ({to})"));
        format!("Type {}.", list(ways, "or"))
    }

    pub(super) fn fighters(&self) -> String {
        format!("Type {}.", list(self.living().map(|member| format!("'{}'", member.id)), "or"))
    }
}

/// A move being worked out on a copy of the quest, so that each rule sees the ones before it.
struct Turn {
    quest: Quest,
    events: Vec<Event>,
}

impl Turn {
    fn emit(&mut self, event: Event) {
        self.quest.change(&event);
        self.events.push(event);
    }

    fn set_out(&mut self, companions: &[Folk]) -> Result<(), Refusal> {
        if companions.len() > MAX_COMPANIONS || companions.contains(&Folk::Hobbit) {
            return Err(super::companions::party_too_big());
        }
        self.emit(Event::SetOut { party: MemberId::party(companions) });
        self.enter(self.quest.cave);
        Ok(())
    }

    fn go(&mut self, direction: Direction) -> Result<(), Refusal> {
        let quest = &self.quest;
        let cave = quest.world.labyrinth.exits(quest.cave).towards(direction).ok_or_else(|| {
            Code::BadWay.because(format!("No passage leads {direction}.")).advise(quest.ways_on())
        })?;
        if cave == MOUNT_API && quest.carrier().is_none() {
            return Err(Code::ClosedWay
                .because("Mount Api is closed without the code.")
                .advise(quest.ways_on()));
        }
        self.emit(Event::Moved { direction, cave });
        if cave == MOUNT_API {
            self.end(Outcome::Delivered);
        } else {
            self.enter(cave);
        }
        Ok(())
    }

    fn enter(&mut self, cave: CaveId) {
        let Quest { world, code, .. } = &self.quest;
        let known = world.visit(cave);
        let creature = known.map_or_else(|| world.roll_occupant(cave), |visit| visit.creature);
        let occupied = creature.is_some_and(|creature| creature.alive);
        let fight = occupied && (!world.safe || *code == Holder::Cave(cave));
        self.emit(Event::Entered { cave, first: known.is_none(), creature, fight });
        if !occupied {
            self.rest();
        }
        if !fight {
            self.end_if_stuck();
        }
    }

    fn rest(&mut self) {
        let hurt = self.quest.living().filter(|member| member.damage > 0);
        let healed: Vec<MemberId> = hurt.map(|member| member.id).collect();
        if !healed.is_empty() {
            self.emit(Event::Rested { healed });
        }
    }

    fn fight(&mut self, id: MemberId, weapon: bool) -> Result<(), Refusal> {
        let (member, foe) = self.opponents(id, weapon)?;
        let cave = self.quest.cave;
        let won = weapon || self.quest.world.roll_fight(cave) < odds(member.kind, foe.kind);
        let (taken, dealt) = match (weapon, won) {
            (true, _) => (0, 0),
            (false, true) => (WINNER_DAMAGE, LOSER_DAMAGE),
            (false, false) => (LOSER_DAMAGE, WINNER_DAMAGE),
        };
        let fight = Fight {
            member: id,
            creature: foe.kind,
            cave,
            weapon,
            won,
            member_damage: member.damage.saturating_add(taken),
            creature_damage: foe.damage.saturating_add(dealt),
        };
        self.emit(Event::Fought(fight));
        self.pass_code(fight);
        self.bury(fight);
        self.pick_up_code();
        if !self.quest.world.safe && self.quest.world.left_to_kill().is_empty() {
            self.emit(Event::TurnedSafe);
        }
        self.end_if_stuck();
        Ok(())
    }

    fn opponents(&self, id: MemberId, weapon: bool) -> Result<(Member, Creature), Refusal> {
        let quest = &self.quest;
        let (Some(&member), Some(foe)) = (quest.living().find(|m| m.id == id), quest.foe()) else {
            let dead = quest.party.iter().any(|member| member.id == id);
            let why = if dead { "is dead" } else { "is not in the party" };
            return Err(Code::BadFighter
                .because(format!("'{id}' {why}."))
                .advise(quest.fighters()));
        };
        if weapon && !member.weapon {
            let why = if member.kind.is_armed() { "has used its weapon" } else { "has no weapon" };
            let wielders = quest.wielders();
            let others = if wielders.is_empty() { wielders } else { format!(", or {wielders}") };
            return Err(Code::NoWeapon
                .because(format!("'{id}' {why}."))
                .advise(format!("Type '{id}' to fight without{others}.")));
        }
        Ok((member, foe))
    }

    fn pass_code(&mut self, Fight { member, creature, cave, won, .. }: Fight) {
        match self.quest.code {
            Holder::Member(member) if !won => {
                self.emit(Event::CodeStolen { member, creature, cave })
            }
            Holder::Cave(lair) if won && lair == cave => self.emit(Event::CodeWon { member }),
            _ => {}
        }
    }

    fn bury(&mut self, fight: Fight) {
        if fight.member_damage >= DEADLY_DAMAGE {
            self.emit(Event::MemberDied { member: fight.member });
        }
        if fight.weapon || fight.creature_damage >= DEADLY_DAMAGE {
            self.emit(Event::CreatureDied { creature: fight.creature, cave: fight.cave });
        }
    }

    fn pick_up_code(&mut self) {
        let quest = &self.quest;
        let holder_lives = match quest.code {
            Holder::Member(id) => quest.living().any(|member| member.id == id),
            Holder::Cave(lair) => {
                quest.world.visit(lair).is_some_and(|lair| lair.living().is_some())
            }
        };
        if !holder_lives {
            let heir = quest.living().next().map(|member| member.id);
            let dropped = Event::CodeDropped { cave: quest.cave };
            self.emit(heir.map_or(dropped, |member| Event::CodePickedUp { member }));
        }
    }

    /// After a cave's events, the quest may be unable to go on.
    fn end_if_stuck(&mut self) {
        if self.quest.living().next().is_none() {
            self.end(Outcome::Fallen);
        } else if !self.quest.can_deliver(self.quest.code) {
            self.end(Outcome::Stranded);
        }
    }

    fn end(&mut self, outcome: Outcome) {
        let Quest { party, world, tally, .. } = &self.quest;
        let members = party.iter().filter(|member| !member.alive).map(|dead| dead.id.to_string());
        let creatures = world.dead().map(|(cave, breed)| format!("{breed} of {cave}"));
        let summary = Summary {
            outcome,
            deliverer: if outcome == Outcome::Delivered { self.quest.carrier() } else { None },
            caves: world.visited.len(),
            changes: tally.changes,
            dead: members.chain(creatures).collect(),
            fights: tally.fights,
            wins: tally.wins,
        };
        self.emit(Event::Ended { summary });
    }
}
