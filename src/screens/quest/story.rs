//! A quest's events as sentences.

use games::quest::{Breed, Event, Fight, Folk, MOUNT_API, MemberId, Outcome, Summary};
use games::words::{capital, list};

use crate::names::Name;
use crate::screens::Ink;

/// Whether the scene that follows opens with this very news.
pub(super) fn scene_tells(event: &Event) -> bool {
    matches!(event, Event::Entered { fight: true, .. })
}

/// `by` made the move. In a `shared` Fellowship every choice is told by its player's name.
pub(super) fn tell(event: &Event, by: Option<&Name>, shared: bool) -> (Ink, String) {
    let chooser = if shared { by } else { None };
    match event {
        Event::SetOut { party } => {
            let party = list(party.iter().map(|member| member.spoken()), "and");
            let whose = by.map_or_else(|| "The".into(), |by| format!("{by}'s"));
            (Ink::Plain, format!("{whose} Fellowship sets out: {party}."))
        }
        Event::Moved { direction, cave } => {
            let into = if *cave == MOUNT_API { "to" } else { "into" };
            let text = match chooser {
                Some(by) => format!("{by} leads the Fellowship {direction}, {into} {cave}."),
                None => format!("The Fellowship goes {direction}, {into} {cave}."),
            };
            (Ink::Plain, text)
        }
        Event::Entered { cave, creature, fight, .. } => {
            let text = match creature {
                None => format!("Cave {} is empty.", cave.0),
                Some(dead) if !dead.alive => format!("The {} of {cave} lies dead.", dead.kind),
                Some(foe) if *fight => format!("In {cave}, {} attacks.", foe.kind.spoken()),
                Some(shy) => format!("The {} of {cave} hides, but no one can rest.", shy.kind),
            };
            (Ink::Plain, text)
        }
        Event::Rested { healed } => {
            let healed = list(healed.iter().map(|member| member.spoken()), "and");
            (Ink::Good, format!("A rest heals {healed} by 1."))
        }
        Event::Fought(fight) => {
            let sent = chooser.map(|by| format!("{by} sends {} forward. ", fight.member.spoken()));
            (if fight.won { Ink::Good } else { Ink::Bad }, sent.unwrap_or_default() + &blows(fight))
        }
        Event::CodeStolen { member, creature, .. } => {
            (Ink::Bad, format!("The {creature} takes the code from {}.", member.spoken()))
        }
        Event::CodeWon { member } => {
            (Ink::Good, format!("{} wins the code back.", subject(*member)))
        }
        Event::MemberDied { member } => (Ink::Bad, format!("{} dies.", subject(*member))),
        Event::CreatureDied { creature, .. } => (Ink::Good, last_breath(*creature).into()),
        Event::CodePickedUp { member } => {
            (Ink::Plain, format!("The code falls, and {} picks it up.", member.spoken()))
        }
        Event::CodeDropped { .. } => {
            (Ink::Bad, "The code falls, and no one is left to pick it up.".into())
        }
        Event::TurnedSafe => (
            Ink::Good,
            "A goblin, an orc and a troll have died, and the labyrinth turns safe: \
             new caves are empty, and only a thief will fight."
                .into(),
        ),
        Event::Hinted => {
            let asked = by.map(|by| format!("{by} takes a hint. ")).unwrap_or_default();
            (Ink::Faint, asked + "With a hint, this quest is unranked.")
        }
        Event::Ended { summary } => ending(summary),
    }
}

/// `elf1` keeps its small letter, since it is also the word to type.
fn subject(member: MemberId) -> String {
    if member == MemberId::HOBBIT { capital(member.spoken()) } else { member.to_string() }
}

fn blows(fight: &Fight) -> String {
    let Fight { member, creature, cave, member_damage, creature_damage, .. } = *fight;
    // Damage rises with every bout, so a run of fights with one creature is not told in one way.
    let variety = (cave.0 % 3) as usize + usize::from(creature_damage);
    let one_of = |ploys: [&'static str; 3]| ploys[variety % ploys.len()];
    let damage = || format!("Damage: {member} {member_damage}, {creature} {creature_damage}.");
    let who = subject(member);
    match (fight.weapon, fight.won) {
        (true, _) => {
            let sign = one_of(["A flash!", "Steel sings!", "One blow!"]);
            format!("{sign} {who} strikes the {creature} with a special weapon.")
        }
        (_, true) => {
            let ploy = one_of(match member.folk {
                Folk::Hobbit => ["darts in low", "throws a stone", "ducks, jabs"],
                Folk::Elf => ["whirls aside", "feints twice", "leaps high"],
                Folk::Dwarf => ["stands firm", "swings an axe", "roars, charges"],
            });
            format!("{who} {ploy} and beats the {creature}. {}", damage())
        }
        (_, false) => {
            let ploy = one_of(match creature {
                Breed::Goblin => ["fights dirty", "flings grit", "bites an ankle"],
                Breed::Orc => ["hacks wildly", "howls, lunges", "rams a shield"],
                Breed::Troll => ["hurls a boulder", "barely blinks", "swings a fist"],
            });
            format!("The {creature} {ploy} and beats {}. {}", member.spoken(), damage())
        }
    }
}

fn last_breath(creature: Breed) -> &'static str {
    match creature {
        Breed::Goblin => "The goblin dies with a squeal.",
        Breed::Orc => "The orc dies cursing.",
        Breed::Troll => "The troll dies, and the cave shakes.",
    }
}

fn ending(summary: &Summary) -> (Ink, String) {
    let deliverer = summary.deliverer.map(subject).unwrap_or_default();
    match summary.outcome {
        Outcome::Delivered => {
            (Ink::Good, format!("{deliverer} hands the code to the Java wizard!"))
        }
        Outcome::Fallen => (Ink::Bad, "The last of the Fellowship has fallen.".into()),
        Outcome::Stranded => (
            Ink::Bad,
            "The Fellowship is stranded: no route can bring the code to Mount Api.".into(),
        ),
        Outcome::Resigned => (Ink::Plain, "The Fellowship gives up the quest.".into()),
        Outcome::OutOfTime => (Ink::Plain, "The Fellowship has run out of time.".into()),
        Outcome::Removed => (Ink::Plain, "The Fellowship is removed from the race.".into()),
    }
}
