//! Rivals. A party goes by its letter.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::{Creature, CreatureKind, Direction, Exits, Member};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    North,
    East,
    South,
    West,
    Stay,
    Api,
}

/// How the computer plays a party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum PartyStyle {
    Hunter,
    Lurker,
}

/// How well it does so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum PartyLevel {
    Easy,
    Normal,
    Hard,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Order {
    pub way: Way,
    pub fighter: &'static str,
    pub weapon: bool,
    /// Whom the weapon is kept for, as it is typed: `code`, `orc` or `rival B`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub foe: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(untagged)]
pub enum RivalsState {
    Begun(Box<RivalsPosition>),
    Gathering {},
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RivalsPosition {
    /// The round being ordered, or at the end the last one played.
    pub round: u32,
    pub last_round: u32,
    pub lair: u64,
    pub forges: Vec<u64>,
    pub caves: Vec<RivalsCave>,
    pub parties: Vec<Party>,
    pub code: RivalsCode,
    pub summary: Option<RivalsSummary>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RivalsCave {
    pub cave: u64,
    pub exits: Exits,
    /// `null` in a labyrinth that does not fit a grid.
    pub at: Option<GridPoint>,
    pub known: bool,
    pub creature: Option<Creature>,
}

/// `x` grows to the east, and `y` to the south.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct GridPoint {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Party {
    pub party: char,
    pub style: Option<PartyStyle>,
    /// `null` while a person plays it.
    pub level: Option<PartyLevel>,
    pub door: u64,
    pub cave: u64,
    pub dazed: bool,
    pub members: Vec<Member>,
    /// The rounds that it has ended with the code.
    pub carried: u32,
    pub wins: u32,
    pub computer: bool,
    /// `null` for a computer.
    pub player: Option<String>,
    pub name: String,
    /// Its player is at the table, and is a program.
    pub bot: bool,
    pub away: bool,
    pub ordered: bool,
    pub to_door: u8,
    pub to_code: u8,
    /// Empty for a party that gives no order now.
    pub ways: Vec<WayChoice>,
    pub standing: Option<Order>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct WayChoice {
    pub way: Way,
    pub cave: u64,
    /// Each living member's chance in percent, if a known creature would be fought there.
    pub odds: Option<BTreeMap<&'static str, u8>>,
    /// Whether a weapon with no foe named would be kept for the code, and not drawn on a creature there.
    pub keeps_weapon: bool,
}

/// With neither a party nor a creature to hold it, the code lies in its cave.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RivalsCode {
    pub cave: u64,
    pub party: Option<char>,
    pub creature: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum RivalsOutcome {
    Delivered,
    Undelivered,
    Abandoned,
    /// Its race has called time.
    OutOfTime,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RivalsSummary {
    pub outcome: RivalsOutcome,
    pub winner: Option<char>,
    pub rounds: u32,
    /// Best first, and empty without a winner.
    pub places: Vec<PartyPlace>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct PartyPlace {
    pub party: char,
    pub place: u8,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct PartyEntrant {
    pub party: char,
    pub door: u64,
    pub style: Option<PartyStyle>,
}

/// A fight with a creature or with a rival.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Clash {
    pub cave: u64,
    pub party: char,
    pub member: &'static str,
    pub weapon: bool,
    pub won: bool,
    pub rival: Option<char>,
    pub rival_member: Option<&'static str>,
    pub rival_weapon: bool,
    pub creature: Option<CreatureKind>,
    /// The chance that `party` had, in percent. `null` when a weapon decided.
    pub odds: Option<u8>,
    /// Each side's whole damage afterwards.
    pub damage: u8,
    pub foe_damage: u8,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum RivalsEvent {
    Began {
        /// Each row is a cave's id, and its exits north, east, south and west. 0 is blocked.
        labyrinth: Vec<[u64; 5]>,
        lair: u64,
        forges: Vec<u64>,
        parties: Vec<PartyEntrant>,
    },
    RoundClosed {
        round: u32,
        lot: Vec<char>,
        ways: BTreeMap<char, Way>,
    },
    Blocked {
        party: char,
        rival: char,
    },
    Moved {
        party: char,
        direction: Direction,
        cave: u64,
    },
    Discovered {
        cave: u64,
        creature: Option<Creature>,
    },
    Clashed(Clash),
    CodeTaken {
        party: char,
        from: Option<char>,
    },
    CodeStolen {
        cave: u64,
        creature: CreatureKind,
        from: char,
    },
    CodeDropped {
        cave: u64,
    },
    MemberDied {
        party: char,
        member: &'static str,
    },
    CreatureDied {
        cave: u64,
        creature: CreatureKind,
    },
    Dazed {
        party: char,
    },
    Rearmed {
        party: char,
        member: &'static str,
    },
    Regrouped {
        party: char,
        cave: u64,
    },
    Rested {
        party: char,
    },
    TakenOver {
        party: char,
        style: PartyStyle,
    },
    Ended {
        summary: RivalsSummary,
    },
}
