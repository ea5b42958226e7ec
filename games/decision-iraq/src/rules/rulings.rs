//! What the referee records.

use serde::{Deserialize, Serialize};

use crate::rules::charts::Column;
use crate::rules::chits::{Chit, Use};
use crate::rules::conflict::Assessment;
use crate::rules::moves::{Cargo, Purse};
use crate::rules::position::{Cause, HalfYear};
use crate::rules::regions::{Affiliation, Spot};
use crate::rules::sides::{BySide, Camp};
use fieldpost_rules::stored::is_default;
use fieldpost_rules::{self as rules, Id, Rule, SortedMap, UnitId};

/// Why an index moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Conflict,
    Control,
    Event,
    ExtraEvent,
    HighValueTarget,
    Hyperwar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Doubling {
    CollateralDamage,
    Suicide,
    Infowar,
    CallUp,
    Election,
}

/// 5.1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    Draw,
    Marginal,
    Reasonable,
    TurningPoint,
}

/// What a purchase cost, and what is left in the purse that paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Bill {
    pub cost: u8,
    pub purse: Purse,
    pub left: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Ruling {
    /// A side has set up.
    SetUp { side: Camp, stacks: SortedMap<Spot, Vec<UnitId>> },
    /// The leader chooses who goes first.
    Initiative { turn: HalfYear, chooser: Camp, first: Camp, tied: bool },
    /// A player turn begins.
    PlayerTurn { turn: HalfYear, side: Camp },
    /// A Jihad or Surge is declared.
    Declared { side: Camp },
    /// Its points are rolled.
    CallUpPoints { side: Camp, rolls: Vec<u32>, points: u8 },
    /// A chaos event is rolled.
    Event { side: Camp, roll: u32, name: String },
    /// The players must settle an effect themselves.
    Manual { text: String },
    /// A free unit arrives.
    Arrived { unit: UnitId, level: u8, at: Spot, cause: Cause },
    /// There is no counter or no place for one.
    NoArrival { of: Id },
    /// An event changes the airstrikes available.
    Airstrikes { available: u8 },
    /// The High Value Target is placed.
    TargetHidden { region: Id },
    /// A unit is bought.
    Mobilized { unit: UnitId, level: u8, at: Spot, bill: Bill },
    /// A Netwar chit is bought.
    BoughtChit { side: Camp, bill: Bill },
    /// An airstrike is bought.
    BoughtAirstrike { bill: Bill },
    /// A side draws chits.
    Drew { side: Camp, count: u8, holds: u8 },
    /// Chits are played.
    Played { side: Camp, chits: Vec<Chit>, effect: Use },
    /// A chit is played against another.
    Negation { side: Camp, chit: Chit },
    /// The counterplay is over, and the chit that began it has no effect.
    Negated { chits: Vec<Chit> },
    /// A side sees the other's chits.
    HandSeen { by: Camp },
    /// Units move.
    Moved {
        units: Vec<UnitId>,
        from: Spot,
        path: Vec<Id>,
        to: Spot,
        cost: usize,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        cargo: Option<Cargo>,
    },
    /// An airstrike picks a conflict's column.
    Airstrike { column: Column },
    /// A conflict is resolved.
    Conflict {
        #[serde(flatten)]
        battle: Assessment,
        roll: u32,
        result: Id,
    },
    /// An index moves.
    Netwar {
        side: Camp,
        reason: Reason,
        /// Before doublings.
        points: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        doublings: Vec<Doubling>,
        change: i32,
        index: u8,
    },
    /// A unit goes up a level.
    Raised { unit: UnitId, level: u8, cause: Cause },
    /// It has no higher counter to take.
    NotRaised { unit: UnitId, level: u8 },
    /// A unit goes down.
    Lowered { unit: UnitId, from: u8, level: u8, cause: Cause },
    /// A unit leaves the map.
    Eliminated { unit: UnitId, at: Spot, cause: Cause },
    /// A unit retreats.
    Retreated { unit: UnitId, to: Spot },
    /// Units at a base ignore a retreat.
    StoodFast { units: Vec<UnitId> },
    /// Attackers enter emptied boxes.
    Occupied { units: Vec<UnitId>, region: Id },
    /// Hyperwar rolls for points.
    Information { rolls: Vec<u32> },
    /// Hyperwar rolls for defectors.
    Defection { region: Id, roll: u32 },
    /// Both player turns are over.
    EndOfPlay { turn: HalfYear },
    /// A side's regions are counted.
    Control {
        side: Camp,
        regions: SortedMap<Id, i32>,
        /// The affiliations whose every region the Insurgent holds (27.11).
        #[serde(default, skip_serializing_if = "is_default")]
        sects: Vec<Affiliation>,
    },
    /// The game ends.
    Victory {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        winner: Option<Camp>,
        netwar: BySide<u8>,
        score: u8,
        grade: Grade,
        sudden_death: bool,
    },
}

/// What `result` conditions can test: who took an attack's points, and whether a chit held.
pub const RESULTS: &[&str] = &["won", "lost", "occupied", "negated"];

impl rules::Ruling for Ruling {
    fn rule(&self) -> Rule {
        let by_cause = |cause: &Cause, in_conflict| match cause {
            Cause::Conflict => in_conflict,
            Cause::NoRetreat => "16.44",
            Cause::Attrition => "19.3",
            Cause::Event => "11.2",
            Cause::LeaderNode => "20.5",
            Cause::Demobilization => "12.8",
            Cause::Defection => "27.12",
        };
        Rule(match self {
            Self::SetUp { side: Camp::Counterinsurgent, .. } => "3.2",
            Self::SetUp { .. } => "3.3",
            Self::Initiative { .. } => "10.2",
            Self::PlayerTurn { .. } | Self::EndOfPlay { .. } => "4.1",
            Self::Declared { .. } => "24.1",
            Self::CallUpPoints { .. } => "24.5",
            Self::Event { .. } => "11.1",
            Self::Manual { .. } | Self::Airstrikes { .. } | Self::TargetHidden { .. } => "11.2",
            Self::Arrived { cause: Cause::Event, .. } => "12.5",
            Self::NoArrival { .. } => "12.9",
            Self::Mobilized { .. } | Self::BoughtAirstrike { .. } => "12.1",
            Self::BoughtChit { .. } => "12.10",
            Self::Drew { .. } => "20.4",
            Self::Played { .. } | Self::Negation { .. } | Self::Negated { .. } => "20.5",
            Self::HandSeen { .. } => "25.2",
            Self::Moved { .. } => "13.2",
            Self::Airstrike { .. } => "22.3",
            Self::Conflict { battle, .. } if battle.attackers.is_empty() => "27.101",
            Self::Conflict { battle, .. } if battle.target.underground => "15.2",
            Self::Conflict { .. } => "14.6",
            Self::Netwar { reason: Reason::Conflict, .. } => "16.33",
            Self::Netwar { reason: Reason::Control, .. } | Self::Control { .. } => "18.4",
            Self::Netwar { reason: Reason::ExtraEvent, .. } => "27.1",
            Self::Netwar { reason: Reason::Hyperwar, .. }
            | Self::Information { .. }
            | Self::Defection { .. } => "27.12",
            Self::Netwar { .. } => "11.2",
            Self::NotRaised { .. } => "8.2",
            Self::Arrived { cause, .. }
            | Self::Raised { cause, .. }
            | Self::Lowered { cause, .. } => by_cause(cause, "16.34"),
            Self::Eliminated { cause, .. } => by_cause(cause, "16.1"),
            Self::Retreated { .. } => "16.43",
            Self::StoodFast { .. } => "16.47",
            Self::Occupied { .. } => "15.2",
            Self::Victory { sudden_death: true, .. } => "5.2",
            Self::Victory { .. } => "5.1",
        })
    }

    fn is_interpretation(&self) -> bool {
        match self {
            Self::Initiative { tied, .. } => *tied,
            Self::Netwar { doublings, reason, .. } => {
                doublings.len() > 1 || *reason == Reason::ExtraEvent && !doublings.is_empty()
            }
            Self::Played { effect: Use::Kinetic { .. }, .. } => true,
            Self::Victory { winner: None, netwar, .. } => {
                netwar.insurgent != netwar.counterinsurgent
            }
            Self::Victory { score, .. } => *score > 100,
            _ => false,
        }
    }

    fn result(&self) -> Option<&'static str> {
        match self {
            Self::Conflict { battle, .. } => {
                battle.winner.map(|winner| if winner == battle.side { "won" } else { "lost" })
            }
            Self::Occupied { .. } => Some("occupied"),
            Self::Negated { .. } => Some("negated"),
            _ => None,
        }
    }
}
