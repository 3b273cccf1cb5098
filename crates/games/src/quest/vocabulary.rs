//! The plain words for what happens in a labyrinth, in a quest and in Rivals alike.
//!
//! Only the words listed here are ever passed over, so `not elf` cannot be read as `elf`.

use super::{Breed, Direction, Folk};

/// These add nothing to any move.
pub(crate) const SMALL_TALK: &[&str] = &[
    "the", "and", "then", "with", "to", "at", "on", "i", "we", "my", "our", "his", "her", "its",
    "let", "let's", "lets", "please", "take",
];
pub(crate) const GOING: &[&str] = &[
    "go", "walk", "move", "head", "run", "into", "toward", "towards", "way", "passage", "cave",
    "mount",
];
pub const FIGHTING: &[&str] = &[
    "attack", "attacks", "fight", "fights", "kill", "kills", "hit", "hits", "strike", "strikes",
    "stab", "stabs", "slay", "slays", "smash", "smashes", "charge", "charges", "finish",
    "finishes", "off", "beat", "beats", "against", "again", "send", "use", "uses", "using",
    "special", "goblin", "orc", "troll", "creature", "monster", "thief", "it", "him",
];
pub(crate) const WEAPON: &[&str] =
    &["weapon", "w", "sword", "blade", "dagger", "bow", "axe", "arrow", "shoot", "shoots"];
pub(crate) const BACK: &[&str] = &["back", "return", "retreat"];
pub(crate) const FLEEING: &[&str] = &["flee", "escape", "away", "hide", "sneak", "skip"];
pub(crate) const STAYING: &[&str] = &["stay", "wait", "rest", "heal", "sleep", "pass"];
pub(crate) const DELIVERING: &[&str] = &["api", "deliver", "wizard"];

pub fn is_among(word: &str, lists: &[&[&str]]) -> bool {
    lists.iter().any(|list| list.contains(&word))
}

/// Every map is drawn with north at the top.
pub fn direction(word: &str) -> Option<Direction> {
    match word {
        "north" | "n" | "up" => Some(Direction::North),
        "east" | "e" | "right" => Some(Direction::East),
        "south" | "s" | "down" => Some(Direction::South),
        "west" | "w" | "left" => Some(Direction::West),
        _ => None,
    }
}

pub fn folk(word: &str) -> Option<Folk> {
    match word {
        "hobbit" | "h" => Some(Folk::Hobbit),
        "elf" | "elves" | "elfs" | "e" => Some(Folk::Elf),
        "dwarf" | "dwarves" | "dwarfs" | "d" => Some(Folk::Dwarf),
        _ => None,
    }
}

pub fn breed(word: &str) -> Option<Breed> {
    Breed::ALL.into_iter().find(|breed| breed.to_string() == word)
}

/// `dwarf 2` becomes `dwarf2`, and `elf1's` becomes `elf1`.
pub(super) fn with_names_joined<'a>(words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for word in words.map(|word| word.strip_suffix("'s").unwrap_or(word)) {
        match (joined.last_mut(), word) {
            (Some(kind), "1" | "2" | "3") if kind == "elf" || kind == "dwarf" => *kind += word,
            _ => joined.push(word.into()),
        }
    }
    joined
}
