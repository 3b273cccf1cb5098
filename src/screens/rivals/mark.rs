//! The one mark that stands for a cave on the map.

use games::quest::Breed;
use games::rivals::{PartyId, SeenCave};

use super::cast::Cast;
use crate::screens::Ink;

pub(super) struct Mark {
    pub ink: Ink,
    /// A party is in brackets, and a forge in braces. It has a `+` if there are `details`.
    pub label: String,
    /// What the label leaves out.
    pub details: Vec<String>,
    pub first: Thing,
}

/// What can be in a cave. The one that is listed first gets the mark.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Thing {
    Me(PartyId),
    Carrier(PartyId),
    Rival(PartyId),
    /// The creature that has the code.
    Guard(Breed),
    LooseCode,
    Creature(Breed),
    Door(PartyId),
    Unknown,
    Nothing,
}

impl Mark {
    /// The label is at most `room` wide. With `numbered`, a cave with nothing in it shows its number.
    pub(super) fn new(cast: Cast, cave: &SeenCave, room: usize, numbered: bool) -> Self {
        let things = things_in(cast, cave);
        let first = things.first().copied().unwrap_or(Thing::Nothing);
        let details = Vec::from_iter(things.iter().skip(1).map(|thing| thing.in_full(cast)));
        let is_forge = cast.scene.forges.contains(&cave.cave);
        let mut words = first.words(cast);
        match first {
            Thing::Nothing if numbered => words.insert(0, cave.cave.0.to_string()),
            Thing::Unknown if numbered => words.insert(0, format!("{}?", cave.cave.0)),
            Thing::Nothing if is_forge => words = vec!["forge".into(), " ".into()],
            _ => {}
        }
        let frames: &[_] = match first {
            _ if is_forge => &[("{", "}")],
            Thing::Me(_) | Thing::Carrier(_) | Thing::Rival(_) => &[("[", "]"), ("", "")],
            _ => &[("", "")],
        };
        let more = if details.is_empty() { "" } else { "+" };
        let mut labels = words.iter().flat_map(|word| {
            frames.iter().map(move |(open, close)| format!("{open}{word}{more}{close}"))
        });
        let ink = match first {
            Thing::Me(_) => Ink::Good,
            _ if cast.scene.code.cave == cave.cave => Ink::Warning,
            Thing::Door(owner) if cast.is_me(owner) => Ink::Good,
            Thing::Rival(_) | Thing::Door(_) => Ink::Talk,
            _ if is_forge => Ink::Strong,
            Thing::Unknown | Thing::Nothing => Ink::Faint,
            _ => Ink::Plain,
        };
        Self { ink, label: labels.find(|it| it.len() <= room).unwrap_or_default(), details, first }
    }
}

fn things_in(cast: Cast, cave: &SeenCave) -> Vec<Thing> {
    let scene = cast.scene;
    let mut things = Vec::from_iter(scene.parties_in(cave.cave).map(|party| match party.id {
        id if cast.is_me(id) => Thing::Me(id),
        id if scene.code.party == Some(id) => Thing::Carrier(id),
        id => Thing::Rival(id),
    }));
    let has_code = scene.code.cave == cave.cave && scene.code.party.is_none();
    let creature = if has_code && scene.code.creature { Thing::Guard } else { Thing::Creature };
    things.extend(cave.living().map(|it| creature(it.kind)));
    if has_code && !scene.code.creature {
        things.push(Thing::LooseCode);
    }
    let owners = scene.parties.iter().filter(|party| party.door == cave.cave);
    things.extend(owners.map(|owner| Thing::Door(owner.id)));
    if !cave.known {
        things.push(Thing::Unknown);
    }
    things.sort_unstable();
    things
}

impl Thing {
    fn in_full(self, cast: Cast) -> String {
        self.words(cast).swap_remove(0)
    }

    /// Longest first. The last fits the narrowest map, with all that can come with it.
    fn words(self, cast: Cast) -> Vec<String> {
        match self {
            Self::Me(id) if cast.scene.code.party == Some(id) => {
                vec!["YOU*".into(), format!("{id}*"), id.to_string()]
            }
            Self::Me(id) => vec!["YOU".into(), id.to_string()],
            Self::Carrier(id) => vec![format!("{id}*"), id.to_string()],
            Self::Rival(id) => vec![id.to_string()],
            Self::Guard(kind) => vec![format!("{kind}*"), format!("{kind:.3}*"), "*".into()],
            Self::LooseCode => vec!["*CODE*".into(), "*".into()],
            Self::Creature(kind) => {
                vec![kind.to_string(), format!("{kind:.3}"), format!("{kind:.1}")]
            }
            Self::Door(id) if cast.is_me(id) => vec!["YOUR DOOR".into(), "DOOR".into()],
            Self::Door(id) => vec![format!("door {id}"), format!("({id})")],
            Self::Unknown => vec!["?".into()],
            Self::Nothing => vec![".".into()],
        }
    }
}
