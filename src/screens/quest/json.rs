//! A quest as bots are sent it.

use games::quest::{
    Breed, Creature, Direction, Event, Exits, Fight, Folk, Holder, Member, MemberId, Outcome,
    Scene, Summary,
};
use protocol::{CodeHolder, CreatureKind, QuestEvent, QuestOutcome, QuestState, QuestSummary};

use super::Flavour;

pub(super) fn state(scene: &Scene, flavour: Flavour) -> QuestState {
    let party = scene.party.iter().map(|seen| protocol::Member {
        player: seen.player.as_deref().map(String::from),
        odds: seen.odds,
        ..member(&seen.member)
    });
    let visited = scene.visited.iter().map(|visit| protocol::Visit {
        cave: visit.cave.0,
        creature: visit.creature.map(creature),
    });
    QuestState {
        options: scene.options.iter().map(ToString::to_string).collect(),
        cave: scene.cave.map(|cave| cave.0),
        exits: exits(scene.exits),
        back: scene.back.map(direction),
        onward: scene.onward.map(direction),
        party: party.collect(),
        visited: visited.collect(),
        code: scene.code.map(|holder| match holder {
            Holder::Member(id) => CodeHolder { member: Some(id.as_str()), cave: None },
            Holder::Cave(cave) => CodeHolder { member: None, cave: Some(cave.0) },
        }),
        safe: scene.safe,
        left_to_kill: scene.left_to_kill.iter().copied().map(breed).collect(),
        loss_strands: scene.loss_strands,
        moves: scene.moves,
        summary: scene.summary.as_ref().map(summary),
        description: flavour.description.map(|description| description.to_string()),
        caution: flavour.caution,
        epilogue: flavour.epilogue,
    }
}

pub(super) fn event(event: &Event) -> QuestEvent {
    let names = |members: &[MemberId]| members.iter().map(|id| id.as_str()).collect();
    match *event {
        Event::SetOut { ref party } => QuestEvent::SetOut { party: names(party) },
        Event::Moved { direction: way, cave } => {
            QuestEvent::Moved { direction: direction(way), cave: cave.0 }
        }
        Event::Entered { cave, first, creature: found, fight } => {
            QuestEvent::Entered { cave: cave.0, first, creature: found.map(creature), fight }
        }
        Event::Rested { ref healed } => QuestEvent::Rested { healed: names(healed) },
        Event::Fought(Fight {
            member,
            creature,
            cave,
            weapon,
            won,
            member_damage,
            creature_damage,
        }) => QuestEvent::Fought {
            member: member.as_str(),
            creature: breed(creature),
            cave: cave.0,
            weapon,
            won,
            member_damage,
            creature_damage,
        },
        Event::CodeStolen { member, creature, cave } => QuestEvent::CodeStolen {
            member: member.as_str(),
            creature: breed(creature),
            cave: cave.0,
        },
        Event::CodeWon { member } => QuestEvent::CodeWon { member: member.as_str() },
        Event::MemberDied { member } => QuestEvent::MemberDied { member: member.as_str() },
        Event::CreatureDied { creature, cave } => {
            QuestEvent::CreatureDied { creature: breed(creature), cave: cave.0 }
        }
        Event::CodePickedUp { member } => QuestEvent::CodePickedUp { member: member.as_str() },
        Event::CodeDropped { cave } => QuestEvent::CodeDropped { cave: cave.0 },
        Event::TurnedSafe => QuestEvent::TurnedSafe,
        Event::Hinted => QuestEvent::Hinted,
        Event::Ended { summary: ref ending } => QuestEvent::Ended { summary: summary(ending) },
    }
}

fn summary(summary: &Summary) -> QuestSummary {
    let Summary { outcome, deliverer, caves, changes, ref dead, fights, wins } = *summary;
    let outcome = match outcome {
        Outcome::Delivered => QuestOutcome::Delivered,
        Outcome::Fallen => QuestOutcome::Fallen,
        Outcome::Stranded => QuestOutcome::Stranded,
        Outcome::Resigned => QuestOutcome::Resigned,
        Outcome::OutOfTime => QuestOutcome::OutOfTime,
        Outcome::Removed => QuestOutcome::Removed,
    };
    let deliverer = deliverer.map(MemberId::as_str);
    QuestSummary { outcome, deliverer, caves, changes, dead: dead.clone(), fights, wins }
}

pub(crate) fn member(&Member { id, kind, damage, weapon, alive }: &Member) -> protocol::Member {
    protocol::Member {
        id: id.as_str(),
        kind: folk(kind),
        damage,
        weapon,
        alive,
        player: None,
        odds: None,
    }
}

pub(super) fn folk(folk: Folk) -> protocol::Folk {
    match folk {
        Folk::Hobbit => protocol::Folk::Hobbit,
        Folk::Elf => protocol::Folk::Elf,
        Folk::Dwarf => protocol::Folk::Dwarf,
    }
}

pub(crate) fn creature(Creature { kind, damage, alive }: Creature) -> protocol::Creature {
    protocol::Creature { kind: breed(kind), damage, alive }
}

pub(crate) fn breed(breed: Breed) -> CreatureKind {
    match breed {
        Breed::Goblin => CreatureKind::Goblin,
        Breed::Orc => CreatureKind::Orc,
        Breed::Troll => CreatureKind::Troll,
    }
}

pub(crate) fn direction(direction: Direction) -> protocol::Direction {
    match direction {
        Direction::North => protocol::Direction::North,
        Direction::East => protocol::Direction::East,
        Direction::South => protocol::Direction::South,
        Direction::West => protocol::Direction::West,
    }
}

pub(crate) fn exits(exits: Exits) -> protocol::Exits {
    let [north, east, south, west] =
        Direction::ALL.map(|way| exits.towards(way).map(|cave| cave.0));
    protocol::Exits { north, east, south, west }
}

/// For the page.
#[cfg(feature = "web")]
pub(crate) fn labyrinth_rules() -> protocol::LabyrinthRules {
    let folk = [Folk::Hobbit, Folk::Elf, Folk::Dwarf].map(|folk| (folk.to_string(), folk.power()));
    let breeds = Breed::ALL.map(|breed| (breed.to_string(), breed.power()));
    protocol::LabyrinthRules {
        mount_api: games::quest::MOUNT_API.0,
        max_companions: games::quest::MAX_COMPANIONS,
        deadly_damage: games::quest::DEADLY_DAMAGE,
        winner_damage: games::quest::WINNER_DAMAGE,
        loser_damage: games::quest::LOSER_DAMAGE,
        occupied_percent: 100 * Breed::ALL.len() / games::quest::OCCUPANT_SIDES,
        power: folk.into_iter().chain(breeds).collect(),
    }
}
