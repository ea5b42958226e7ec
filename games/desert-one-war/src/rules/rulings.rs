//! What the referee records.

use serde::{Deserialize, Serialize};

use crate::rules::air_transport::Delivery;
use crate::rules::assessment::Assessment;
use crate::rules::charts::CombatResult;
use crate::rules::combat::Arena;
use crate::rules::counters::{Camp, Objective};
use crate::rules::logistics::Support;
use crate::rules::options::Variant;
use crate::rules::position::Base;
use crate::rules::special_operations::{Mission, MissionResult};
use crate::rules::victory::Level;
use fieldpost_rules::board::{Hex, Points};
use fieldpost_rules::{self as rules, Rule, SortedMap, UnitId};

/// Why a unit left play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Losses,
    Overstacked,
    NoBase,
    Overrun,
    NoRetreat,
    Static,
    AtSea,
    Intercepted,
    Raided,
    Debacle,
    Routed,
}

/// What the Islamic Revolution does to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Upheaval {
    Intact,
    Reduced,
    Delayed,
    Disbanded,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Ruling {
    /// A variant is chosen or rolled for.
    Variant {
        variant: Variant,
        roll: Option<u32>,
        in_play: bool,
        /// The Arab League comes in where Iraq would not be OPFOR's (25.5, 26.6).
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        with_iraq: bool,
    },
    /// A side has set up.
    SetUp { side: Camp, stacks: SortedMap<Hex, Vec<UnitId>> },
    /// The Revolution befalls an Iranian unit.
    Revolution {
        unit: UnitId,
        roll: u32,
        fate: Upheaval,
        /// It is disbanded because it has no reduced side.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        one_step: bool,
    },
    /// It raises guerrillas.
    Uprising { rolls: Vec<u32>, raised: usize },
    /// A player turn begins.
    PlayerTurn { turn: u8, side: Camp, atp: Option<u32> },
    /// Reinforcements arrive.
    Received { side: Camp, units: Vec<UnitId> },
    /// Units are put on the map.
    Placed { units: Vec<UnitId>, hex: Hex },
    /// An objective marker is put on the map.
    MarkerPlaced { marker: UnitId, hex: Hex },
    /// Foreign aid restores or replaces a unit.
    Restored { unit: UnitId, replaced: bool },
    /// An air unit returns to a base.
    Landed { unit: UnitId, from: Hex, base: Base, aborted: bool },
    /// The Allies pay for support.
    Supplied { units: SortedMap<UnitId, Support>, cost: u32, left: u32 },
    /// A unit without support rolls.
    Attrition { unit: UnitId, roll: u32, lost: bool },
    /// Reduced units return to full strength.
    Refitted { units: Vec<UnitId>, cost: u32, left: u32 },
    /// A SOF marker is sent on a mission.
    Inserted { unit: UnitId, hex: Hex, mission: Mission, cost: u32, left: u32 },
    /// Its mission is resolved.
    Mission {
        unit: UnitId,
        hex: Hex,
        mission: Mission,
        roll: u32,
        modifier: i32,
        result: MissionResult,
    },
    /// An objective marker is turned up.
    Revealed { marker: UnitId, hex: Hex, objective: Objective },
    /// The marker leaves the map, to the Allies if it is worth anything.
    MarkerRemoved { marker: UnitId, hex: Hex, objective: Objective },
    /// Units are carried by air transport.
    Airlifted { units: Vec<UnitId>, hex: Hex, delivery: Delivery, cost: u32, left: u32 },
    /// Air units fly to a hex.
    Flew {
        units: Vec<UnitId>,
        from: Base,
        hex: Hex,
        refueling: u32,
        /// Unlimited-range units came from the sea, since the west edge is neutral (11.1).
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        by_sea: bool,
    },
    /// A stack moves overland.
    Moved { units: Vec<UnitId>, from: Hex, path: Vec<Hex>, cost: Points },
    /// Units move by helicopter.
    /// With no `from`, it came from the fleet (26.1).
    Airmobile { units: Vec<UnitId>, from: Option<Hex>, hex: Hex },
    /// Units come by sea.
    Sealifted { units: Vec<UnitId>, hex: Hex },
    /// Units go back to sea.
    Withdrew { units: Vec<UnitId>, from: Hex },
    /// The hovercraft risks the open sea.
    Interception { unit: UnitId, roll: u32, sunk: bool },
    /// A guerrilla's strength is revealed.
    Tried { unit: UnitId, strength: u8 },
    /// A combat of any kind is resolved.
    Battle {
        roll: u32,
        result: CombatResult,
        #[serde(flatten)]
        assessment: Assessment,
    },
    /// A unit loses a step.
    Reduced { unit: UnitId },
    /// A unit is destroyed.
    Eliminated { unit: UnitId, hex: Hex, cause: Cause },
    /// A unit retreats.
    Retreated { unit: UnitId, from: Hex, path: Vec<Hex> },
    /// A unit in a city ignores a retreat.
    StoodFast { unit: UnitId, hex: Hex },
    /// Attackers advance after combat.
    Advanced { units: Vec<UnitId>, path: Vec<Hex> },
    /// The game ends.
    Victory {
        allied: Points,
        opfor: Points,
        winner: Option<Camp>,
        level: Level,
        /// The points are those of the chart's unheaded column.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        regional: bool,
    },
}

impl rules::Ruling for Ruling {
    fn rule(&self) -> Rule {
        Rule(match self {
            Self::Variant { .. } | Self::Restored { .. } => "26.6",
            Self::SetUp { .. } => "3.1",
            Self::Revolution { .. } | Self::Uprising { .. } => "25.2",
            Self::PlayerTurn { .. } => "6.1",
            Self::Received { .. } | Self::Placed { .. } => "9.0",
            Self::MarkerPlaced { .. } => "18.1",
            Self::Landed { .. } => "11.4",
            Self::Supplied { .. } => "21.4",
            Self::Attrition { .. } => "21.1",
            Self::Refitted { .. } => "22.3",
            Self::Inserted { .. } => "19.1",
            Self::Mission { .. } => "19.4",
            Self::Revealed { .. } => "18.2",
            Self::MarkerRemoved { .. } => "18.3",
            Self::Airlifted { .. } => "7.2",
            Self::Flew { .. } => "11.3",
            Self::Moved { .. } => "12.1",
            Self::Airmobile { from: None, .. } | Self::Withdrew { .. } => "26.1",
            Self::Airmobile { .. } => "13.1",
            Self::Sealifted { .. } => "20.1",
            Self::Interception { .. } => "23.2",
            Self::Tried { .. } => "24.1",
            Self::Battle { assessment, .. } => match assessment.arena {
                Arena::Air => "15.2",
                Arena::Strike => "16.1",
                Arena::Ground => "17.2",
                Arena::Interdiction => "26.3",
            },
            Self::Reduced { .. } => "22.1",
            Self::Eliminated { cause, .. } => match cause {
                Cause::Losses => "22.1",
                Cause::Overstacked => "8.5",
                Cause::NoBase => "11.4",
                Cause::Overrun => "11.8",
                Cause::NoRetreat => "17.6",
                Cause::Static => "17.6.2",
                Cause::AtSea => "20.4",
                Cause::Intercepted => "23.2",
                Cause::Raided | Cause::Debacle => "19.5",
                Cause::Routed => "26.2",
            },
            Self::Retreated { .. } => "17.6",
            Self::StoodFast { .. } => "17.6.1",
            Self::Advanced { .. } => "17.7",
            Self::Victory { .. } => "4.2",
        })
    }

    fn is_interpretation(&self) -> bool {
        match self {
            Self::Battle { result, assessment, .. } => assessment.rests_on_our_reading(*result),
            Self::Airmobile { from, .. } => from.is_none(),
            Self::Variant { with_iraq, .. } => *with_iraq,
            Self::Revolution { one_step, .. } => *one_step,
            Self::Flew { by_sea, .. } => *by_sea,
            Self::Victory { regional: true, .. } => true,
            Self::Victory { allied, opfor, .. } => {
                !allied.in_quarters().abs_diff(opfor.in_quarters()).is_multiple_of(4)
            }
            _ => false,
        }
    }

    fn result(&self) -> Option<&'static str> {
        match self {
            Self::Battle { result, .. } => Some(result.into()),
            Self::Advanced { .. } => Some("advanced"),
            _ => None,
        }
    }
}
