//! Fellowship of Code. A cave goes by its id, and a member by the word that is typed for them.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Folk {
    Hobbit,
    Elf,
    Dwarf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum CreatureKind {
    Goblin,
    Orc,
    Troll,
}

/// The cave that each open way leads to. In a quest, 100 is Mount Api, which is listed even while
/// it is closed.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Exits {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub north: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub east: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub south: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub west: Option<u64>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Creature {
    pub kind: CreatureKind,
    pub damage: u8,
    pub alive: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Member {
    pub id: &'static str,
    pub kind: Folk,
    pub damage: u8,
    /// Whether a special weapon is ready.
    pub weapon: bool,
    pub alive: bool,
    /// Who plays this member, in a shared Fellowship.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub player: Option<String>,
    /// In a quest's fight, a living member's chance to win it, in percent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub odds: Option<u8>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Visit {
    pub cave: u64,
    pub creature: Option<Creature>,
}

/// Where the code is: with a member, or else in a cave, where it is stolen or lies.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct CodeHolder {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub member: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cave: Option<u64>,
}

/// A quest's part of a scene.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct QuestState {
    /// In `fight` and `way`: every move that the rules accept, one spelling each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// Where the party is. `null` until the party is picked.
    pub cave: Option<u64>,
    pub exits: Exits,
    /// The exit that leads to the cave just left.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub back: Option<Direction>,
    /// The exit that `go` takes, where there is no choice to make. `go` is answered with the events
    /// and the scene of each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub onward: Option<Direction>,
    pub party: Vec<Member>,
    /// In order of first visit.
    pub visited: Vec<Visit>,
    /// `null` until the party is picked.
    pub code: Option<CodeHolder>,
    /// Whether the labyrinth has turned safe.
    pub safe: bool,
    /// The kinds that must still die before the labyrinth is safe.
    pub left_to_kill: Vec<CreatureKind>,
    /// Whether losing the fight at hand would strand the quest.
    pub loss_strands: bool,
    /// The exits taken.
    pub moves: u32,
    /// `null` until the end.
    pub summary: Option<QuestSummary>,
    /// What the party's cave looks like.
    pub description: Option<String>,
    /// Which ways may be one-way.
    pub caution: Option<String>,
    /// A last word on the ending.
    pub epilogue: Option<&'static str>,
}

/// Only a race ends a quest as `out_of_time` or `removed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum QuestOutcome {
    Delivered,
    Fallen,
    Stranded,
    Resigned,
    OutOfTime,
    Removed,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct QuestSummary {
    pub outcome: QuestOutcome,
    pub deliverer: Option<&'static str>,
    pub caves: usize,
    /// How many times the code changed hands.
    pub changes: u32,
    pub dead: Vec<String>,
    pub fights: u32,
    pub wins: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum QuestEvent {
    /// The party is picked.
    SetOut {
        party: Vec<&'static str>,
    },
    /// An exit is taken.
    Moved {
        direction: Direction,
        cave: u64,
    },
    /// A cave is entered.
    Entered {
        cave: u64,
        first: bool,
        creature: Option<Creature>,
        fight: bool,
    },
    /// These members lose a point of damage.
    Rested {
        healed: Vec<&'static str>,
    },
    /// The damage is each side's total after the fight.
    Fought {
        member: &'static str,
        creature: CreatureKind,
        cave: u64,
        weapon: bool,
        won: bool,
        member_damage: u8,
        creature_damage: u8,
    },
    /// A creature takes the code from `member`.
    CodeStolen {
        member: &'static str,
        creature: CreatureKind,
        cave: u64,
    },
    /// A member wins the code back.
    CodeWon {
        member: &'static str,
    },
    MemberDied {
        member: &'static str,
    },
    CreatureDied {
        creature: CreatureKind,
        cave: u64,
    },
    /// The code's holder has died.
    CodePickedUp {
        member: &'static str,
    },
    /// The code's holder has died, and no member is left.
    CodeDropped {
        cave: u64,
    },
    /// One creature of each kind has died.
    TurnedSafe,
    /// The first hint makes the game unranked.
    Hinted,
    Ended {
        summary: QuestSummary,
    },
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct MappedCave {
    pub cave: u64,
    pub creature: Option<Creature>,
    pub exits: Exits,
    pub description: String,
}

/// The fixed numbers of the labyrinth games, with which the page explains a choice.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct LabyrinthRules {
    pub mount_api: u64,
    pub max_companions: usize,
    pub deadly_damage: u8,
    pub winner_damage: u8,
    pub loser_damage: u8,
    /// The chance that a new cave holds a creature.
    pub occupied_percent: usize,
    /// Of each folk and each kind of creature.
    pub power: std::collections::BTreeMap<String, i16>,
}
