//! Rivals as bots are sent it.

use games::Level;
use games::quest::{Direction, MemberId};
use games::rivals::{
    Choice, Clash, Event, Order, Outcome, Scene, SeenCave, SeenParty, Style, Summary, Way,
};
use protocol::{
    GridPoint, PartyEntrant, PartyLevel, PartyPlace, PartyStyle, RivalsCave, RivalsCode,
    RivalsEvent, RivalsOutcome, RivalsPosition, RivalsSummary, WayChoice,
};

use crate::screens::quest::json::{breed, creature, direction, exits, member};

pub(super) fn position(scene: &Scene) -> RivalsPosition {
    let code = scene.code;
    RivalsPosition {
        round: scene.round,
        last_round: scene.last_round,
        lair: scene.lair.0,
        forges: scene.forges.iter().map(|forge| forge.0).collect(),
        caves: scene.caves.iter().map(cave).collect(),
        parties: scene.parties.iter().map(party).collect(),
        code: RivalsCode {
            cave: code.cave.0,
            party: code.party.map(char::from),
            creature: code.creature,
        },
        summary: scene.summary.as_ref().map(summary),
    }
}

pub(super) fn cave(seen: &SeenCave) -> RivalsCave {
    RivalsCave {
        cave: seen.cave.0,
        exits: exits(seen.exits),
        at: seen.at.map(|spot| GridPoint { x: spot.x, y: spot.y }),
        known: seen.known,
        creature: seen.creature.map(creature),
    }
}

fn party(seen: &SeenParty) -> protocol::Party {
    let choice = |choice: &Choice| WayChoice {
        way: way(choice.way),
        cave: choice.cave.0,
        odds: choice.odds.clone(),
        keeps_weapon: choice.keeps_weapon,
    };
    protocol::Party {
        party: seen.id.into(),
        style: seen.style.map(style),
        level: seen.style.map(|_| level(seen.level)),
        door: seen.door.0,
        cave: seen.cave.0,
        dazed: seen.dazed,
        members: seen.members.iter().map(member).collect(),
        carried: seen.carried,
        wins: seen.wins,
        computer: seen.computer,
        player: seen.player.as_deref().map(String::from),
        name: seen.name.to_string(),
        bot: seen.bot,
        away: seen.away,
        ordered: seen.ordered,
        to_door: seen.to_door,
        to_code: seen.to_code,
        ways: seen.ways.iter().map(choice).collect(),
        standing: seen.standing.map(order),
    }
}

pub(super) fn order(order: Order) -> protocol::Order {
    protocol::Order {
        way: way(order.way),
        fighter: order.fighter.as_str(),
        weapon: order.weapon,
        foe: order.aim.map(|aim| aim.to_string()),
    }
}

pub(super) fn event(event: &Event) -> RivalsEvent {
    match *event {
        Event::Began { ref labyrinth, lair, ref forges, ref parties } => {
            let entrants = parties.iter().map(|entrant| PartyEntrant {
                party: entrant.party.into(),
                door: entrant.door.0,
                style: entrant.style.map(style),
            });
            RivalsEvent::Began {
                labyrinth: labyrinth.rows().collect(),
                lair: lair.0,
                forges: forges.iter().map(|forge| forge.0).collect(),
                parties: entrants.collect(),
            }
        }
        Event::RoundClosed { round, ref lot, ref ways, .. } => RivalsEvent::RoundClosed {
            round,
            lot: lot.iter().map(|&party| party.into()).collect(),
            ways: ways.iter().map(|(&party, &taken)| (party.into(), way(taken))).collect(),
        },
        Event::Blocked { party, rival } => {
            RivalsEvent::Blocked { party: party.into(), rival: rival.into() }
        }
        Event::Moved { party, direction: taken, cave } => {
            RivalsEvent::Moved { party: party.into(), direction: direction(taken), cave: cave.0 }
        }
        Event::Discovered { cave, creature: found } => {
            RivalsEvent::Discovered { cave: cave.0, creature: found.map(creature) }
        }
        Event::Clashed(fight) => RivalsEvent::Clashed(clash(fight)),
        Event::CodeTaken { party, from } => {
            RivalsEvent::CodeTaken { party: party.into(), from: from.map(char::from) }
        }
        Event::CodeStolen { cave, creature, from } => {
            RivalsEvent::CodeStolen { cave: cave.0, creature: breed(creature), from: from.into() }
        }
        Event::CodeDropped { cave } => RivalsEvent::CodeDropped { cave: cave.0 },
        Event::MemberDied { party, member } => {
            RivalsEvent::MemberDied { party: party.into(), member: member.as_str() }
        }
        Event::CreatureDied { cave, creature } => {
            RivalsEvent::CreatureDied { cave: cave.0, creature: breed(creature) }
        }
        Event::Dazed { party } => RivalsEvent::Dazed { party: party.into() },
        Event::Rearmed { party, member } => {
            RivalsEvent::Rearmed { party: party.into(), member: member.as_str() }
        }
        Event::Regrouped { party, cave } => {
            RivalsEvent::Regrouped { party: party.into(), cave: cave.0 }
        }
        Event::Rested { party } => RivalsEvent::Rested { party: party.into() },
        Event::TakenOver { party, style: how } => {
            RivalsEvent::TakenOver { party: party.into(), style: style(how) }
        }
        Event::Ended { summary: ref ending } => RivalsEvent::Ended { summary: summary(ending) },
    }
}

fn clash(clash: Clash) -> protocol::Clash {
    protocol::Clash {
        cave: clash.cave.0,
        party: clash.party.into(),
        member: clash.member.as_str(),
        weapon: clash.weapon,
        won: clash.won,
        rival: clash.rival.map(char::from),
        rival_member: clash.rival_member.map(MemberId::as_str),
        rival_weapon: clash.rival_weapon,
        creature: clash.creature.map(breed),
        odds: clash.odds,
        damage: clash.damage,
        foe_damage: clash.foe_damage,
    }
}

fn summary(summary: &Summary) -> RivalsSummary {
    let places = summary
        .places
        .iter()
        .map(|place| PartyPlace { party: place.party.into(), place: place.place });
    RivalsSummary {
        outcome: match summary.outcome {
            Outcome::Delivered => RivalsOutcome::Delivered,
            Outcome::Undelivered => RivalsOutcome::Undelivered,
            Outcome::Abandoned => RivalsOutcome::Abandoned,
            Outcome::OutOfTime => RivalsOutcome::OutOfTime,
        },
        winner: summary.winner.map(char::from),
        rounds: summary.rounds,
        places: places.collect(),
    }
}

fn way(way: Way) -> protocol::Way {
    match way {
        Way::Go(Direction::North) => protocol::Way::North,
        Way::Go(Direction::East) => protocol::Way::East,
        Way::Go(Direction::South) => protocol::Way::South,
        Way::Go(Direction::West) => protocol::Way::West,
        Way::Stay => protocol::Way::Stay,
        Way::Api => protocol::Way::Api,
    }
}

fn style(style: Style) -> PartyStyle {
    match style {
        Style::Hunter => PartyStyle::Hunter,
        Style::Lurker => PartyStyle::Lurker,
    }
}

fn level(level: Level) -> PartyLevel {
    match level {
        Level::Easy => PartyLevel::Easy,
        Level::Normal => PartyLevel::Normal,
        Level::Hard => PartyLevel::Hard,
    }
}
