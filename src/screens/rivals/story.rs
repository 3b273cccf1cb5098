//! A round's events as sentences.

use games::rivals::{Clash, Event, Outcome, PartyId, Summary, Way};
use games::words::list;

use super::cast::Cast;
use crate::names::Name;
use crate::screens::{Ink, Page};

/// A line for the moves, and one for each fight with all that came of it.
pub(super) fn draw(page: &mut Page, cast: Cast, events: &[Event], by: Option<&Name>) {
    let told: Vec<&Event> = (events.iter().enumerate())
        .filter(|&(place, event)| is_news(page, cast, event, &events[..place]))
        .map(|(_, event)| event)
        .collect();
    for line in told.chunk_by(|before, event| follows_from(before, event)) {
        let text: Vec<String> = line.iter().map(|event| tell(cast, event, by)).collect();
        let is_detail = matches!(line[0], Event::Clashed(_)) || is_recovery(line[0]);
        let (first, rest) = if is_detail { ("  ", "    ") } else { ("", "  ") };
        let ink = line.iter().rev().find_map(|event| ink(cast, event)).unwrap_or(Ink::Plain);
        page.wrap(ink, first, rest, &text.join(" "));
    }
}

/// Whether an event says more than the drawings and the `earlier` events do.
fn is_news(page: &Page, cast: Cast, event: &Event, earlier: &[Event]) -> bool {
    match event {
        Event::Moved { .. } | Event::Discovered { .. } => false,
        Event::Rested { party } => cast.is_me(*party),
        Event::Rearmed { party, .. } => cast.is_me(*party) || page.style.reader,
        Event::Dazed { party } => {
            cast.scene.summary.is_none() && (cast.is_me(*party) || page.style.reader)
        }
        // A weapon's kill is told with its fight.
        Event::MemberDied { .. } | Event::CreatureDied { .. } => {
            let odds = |event: &Event| event.clash().map(|clash| clash.odds);
            earlier.iter().rev().find_map(odds).flatten().is_some()
        }
        _ => true,
    }
}

fn follows_from(before: &Event, event: &Event) -> bool {
    match event {
        Event::Clashed(_) | Event::Ended { .. } => false,
        // The code's cave is settled last, which may be after another's fight somewhere else.
        Event::CodeTaken { party, .. } => {
            before.clash().is_none_or(|clash| clash.winner() == Some(*party))
        }
        _ if is_recovery(event) => {
            matches!(before, Event::RoundClosed { .. }) || is_recovery(before)
        }
        _ => true,
    }
}

fn is_recovery(event: &Event) -> bool {
    matches!(event, Event::Rearmed { .. } | Event::Rested { .. } | Event::Regrouped { .. })
}

fn ink(cast: Cast, event: &Event) -> Option<Ink> {
    let is_me = |party: Option<PartyId>| party.is_some() && party == cast.me;
    match *event {
        Event::Clashed(clash) if is_me(clash.winner()) => Some(Ink::Good),
        Event::Clashed(clash) if is_me(clash.loser()) => Some(Ink::Bad),
        Event::CodeTaken { party, .. } if cast.is_me(party) => Some(Ink::Good),
        Event::CodeTaken { from, .. } if is_me(from) => Some(Ink::Bad),
        Event::CodeStolen { from: party, .. } | Event::Regrouped { party, .. }
            if cast.is_me(party) =>
        {
            Some(Ink::Bad)
        }
        Event::CodeTaken { .. } | Event::CodeStolen { .. } | Event::CodeDropped { .. } => {
            Some(Ink::Warning)
        }
        Event::Began { .. } | Event::Ended { .. } => Some(Ink::Strong),
        _ => None,
    }
}

/// `by` is the player who resigned, if that is what happened.
pub(super) fn tell(cast: Cast, event: &Event, by: Option<&Name>) -> String {
    let does = |party, you, another, rest: &str| {
        cast.sentence(party, format!("{} {rest}", cast.does(party, you, another)))
    };
    match *event {
        Event::Began { ref parties, .. } => {
            let names = list(parties.iter().map(|entrant| cast.name(entrant.party)), "and");
            format!("The doors open for {names}.")
        }
        Event::RoundClosed { round, ref lot, ref ways, .. } => {
            let moves =
                lot.iter().filter_map(|party| Some(intent(cast, *party, *ways.get(party)?)));
            format!("Round {round}: {}.", list(moves, "and"))
        }
        Event::Blocked { party, rival } => {
            does(rival, "block", "blocks", &format!("{} in the passage.", cast.name(party)))
        }
        Event::Moved { party, direction, cave } => {
            does(party, "go", "goes", &format!("{direction}, into {cave}."))
        }
        Event::Discovered { cave, creature } => match creature {
            Some(creature) => format!("Cave {} holds {}.", cave.0, creature.kind.spoken()),
            None => format!("Cave {} is empty.", cave.0),
        },
        Event::Clashed(clash) => blows(cast, clash),
        Event::CodeTaken { party, .. } => does(party, "take", "takes", "THE CODE!"),
        Event::CodeStolen { creature, .. } => format!("The {creature} takes THE CODE!"),
        Event::CodeDropped { .. } => "THE CODE falls to the floor.".into(),
        Event::MemberDied { party, member } => {
            cast.sentence(party, format!("{} dies.", cast.member(party, member)))
        }
        Event::CreatureDied { creature, .. } => format!("The {creature} dies of its wounds."),
        Event::Dazed { party } => does(party, "are", "is", "dazed."),
        Event::Rearmed { party, member } => {
            format!("The forge gives {} a new weapon.", cast.member(party, member))
        }
        Event::Regrouped { party, .. } => {
            does(party, "are", "is", "wiped out. A fresh party steps through the door.")
        }
        Event::Rested { party } => does(party, "heal", "heals", "by 1."),
        Event::TakenOver { party, .. } => {
            let player = by.map_or("A player", Name::as_str);
            format!("{player} resigns, and {} takes over.", cast.name(party))
        }
        Event::Ended { ref summary } => ending(cast, summary),
    }
}

fn intent(cast: Cast, party: PartyId, way: Way) -> String {
    match way {
        Way::Go(direction) => format!("{} {direction}", cast.does(party, "go", "goes")),
        Way::Stay => cast.does(party, "stay", "stays"),
        Way::Api => format!("{} to deliver", cast.does(party, "try", "tries")),
    }
}

/// The percentage is the chance of whoever the sentence opens with.
fn blows(cast: Cast, clash: Clash) -> String {
    let own = cast.member(clash.party, clash.member);
    let Some((rival, rival_member)) = clash.rival.zip(clash.rival_member) else {
        let foe = clash.creature.map(|creature| creature.spoken()).unwrap_or_default();
        let text = match (clash.odds, clash.won) {
            (None, _) => format!("{own} kills {foe} with a weapon."),
            (Some(odds), true) => format!("{own} beats {foe} ({odds}% to win)."),
            (Some(odds), false) => format!("{own} loses to {foe} ({odds}% to win)."),
        };
        return cast.sentence(clash.party, text);
    };
    let other = cast.member(rival, rival_member);
    let (party, winner, loser, odds) = if clash.won {
        (clash.party, own, other, clash.odds)
    } else {
        (rival, other, own, clash.odds.map(|odds| 100_u8.saturating_sub(odds)))
    };
    let Some(odds) = odds else {
        return cast.sentence(party, format!("{winner} kills {loser} with a weapon."));
    };
    let text = cast.sentence(party, format!("{winner} beats {loser} ({odds}% to win)."));
    if clash.weapon { format!("Weapons clash! {text}") } else { text }
}

fn ending(cast: Cast, summary: &Summary) -> String {
    match (summary.winner, summary.outcome) {
        (Some(winner), _) => {
            let (hands, wins) =
                if cast.is_me(winner) { ("hand", "win") } else { ("hands", "wins") };
            let name = cast.name(winner);
            cast.sentence(
                winner,
                format!("{name} {hands} the code to the Java wizard, and {wins}!"),
            )
        }
        (None, Outcome::OutOfTime) => "No one has delivered the code in time.".into(),
        (None, Outcome::Abandoned) => "The last player resigns, and the game is abandoned.".into(),
        (None, _) => "The last round is over, and the code is undelivered. Nobody wins.".into(),
    }
}
