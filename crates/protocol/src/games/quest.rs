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

/// The cave that each open way leads to.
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
    /// The chance to win the fight at hand, in percent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub odds: Option<u8>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Visit {
    pub cave: u64,
    pub creature: Option<Creature>,
}

/// Where the code is.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct CodeHolder {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub member: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cave: Option<u64>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct QuestState {
    /// Every fight or way that would be accepted now.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    pub cave: Option<u64>,
    pub exits: Exits,
    /// The exit that leads to the cave just left.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub back: Option<Direction>,
    /// The exit that `go` takes, where there is no choice to make.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub onward: Option<Direction>,
    pub party: Vec<Member>,
    pub visited: Vec<Visit>,
    pub code: Option<CodeHolder>,
    pub safe: bool,
    pub left_to_kill: Vec<CreatureKind>,
    /// Whether losing the fight at hand would strand the quest.
    pub loss_strands: bool,
    pub moves: u32,
    pub summary: Option<QuestSummary>,
    pub description: Option<String>,
    pub caution: Option<String>,
    pub epilogue: Option<&'static str>,
}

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
    SetOut {
        party: Vec<&'static str>,
    },
    Moved {
        direction: Direction,
        cave: u64,
    },
    Entered {
        cave: u64,
        first: bool,
        creature: Option<Creature>,
        fight: bool,
    },
    Rested {
        healed: Vec<&'static str>,
    },
    Fought {
        member: &'static str,
        creature: CreatureKind,
        cave: u64,
        weapon: bool,
        won: bool,
        member_damage: u8,
        creature_damage: u8,
    },
    CodeStolen {
        member: &'static str,
        creature: CreatureKind,
        cave: u64,
    },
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
    CodePickedUp {
        member: &'static str,
    },
    CodeDropped {
        cave: u64,
    },
    TurnedSafe,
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
