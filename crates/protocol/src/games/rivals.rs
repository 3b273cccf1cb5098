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
    /// While a table gathers, it adds no field.
    Gathering {},
}

/// Rivals' part of a scene, from the start on. The prompt is then always `order`.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RivalsPosition {
    /// The round being ordered, from 1, or at the end the last one played. Give one order in each,
    /// however many scenes it has.
    pub round: u32,
    /// The round after which nobody wins.
    pub last_round: u32,
    /// The cave where the code began.
    pub lair: u64,
    /// The caves that give a weapon back.
    pub forges: Vec<u64>,
    pub caves: Vec<RivalsCave>,
    pub parties: Vec<Party>,
    pub code: RivalsCode,
    /// `null` until the end.
    pub summary: Option<RivalsSummary>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RivalsCave {
    pub cave: u64,
    pub exits: Exits,
    /// `null` in a labyrinth that does not fit a grid.
    pub at: Option<GridPoint>,
    pub known: bool,
    /// `null` in an empty or unknown cave.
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
    /// It sits this round out. At a person's pace, an empty line says that you are ready for the
    /// next.
    pub dazed: bool,
    pub members: Vec<Member>,
    /// The rounds that it has ended with the code.
    pub carried: u32,
    /// The fights that it has won.
    pub wins: u32,
    pub computer: bool,
    /// `null` for a computer.
    pub player: Option<String>,
    /// What the screens call it.
    pub name: String,
    /// Its player is a program. Outside a race, that is known only while they are at the table.
    pub bot: bool,
    /// It has lost its player for now.
    pub away: bool,
    /// Whether it has given an order in this round.
    pub ordered: bool,
    /// In moves.
    pub to_door: u8,
    /// In moves.
    pub to_code: u8,
    /// Each way that it may take. Empty for a party that gives no order now.
    pub ways: Vec<WayChoice>,
    /// What an empty line orders. `null` while it is dazed.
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
    /// The carrier.
    pub party: Option<char>,
    /// Whether the cave's creature has it.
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
    /// Best first. Empty without a winner, unless a race has called time.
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
    /// In the contest, the party that stayed on, and against the holder the challenger.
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

/// A round's events come together, in this order, except that each fight is followed by what came
/// of it.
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
    /// `lot` lists the parties that take part, and `ways` has each one's.
    RoundClosed {
        round: u32,
        lot: Vec<char>,
        ways: BTreeMap<char, Way>,
    },
    /// The carrier stays where it is.
    Blocked {
        party: char,
        rival: char,
    },
    Moved {
        party: char,
        direction: Direction,
        cave: u64,
    },
    /// A cave is entered for the first time.
    Discovered {
        cave: u64,
        creature: Option<Creature>,
    },
    Clashed(Clash),
    /// `from` is `null` unless another party had it.
    CodeTaken {
        party: char,
        from: Option<char>,
    },
    /// A creature beats the carrier.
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
    /// A forge gives a weapon back.
    Rearmed {
        party: char,
        member: &'static str,
    },
    /// A party that was wiped out starts afresh.
    Regrouped {
        party: char,
        cave: u64,
    },
    /// Its living members heal by 1.
    Rested {
        party: char,
    },
    /// A party's player has resigned. This can come at any time in a round.
    TakenOver {
        party: char,
        style: PartyStyle,
    },
    Ended {
        summary: RivalsSummary,
    },
}
