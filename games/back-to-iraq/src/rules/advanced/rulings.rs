//! What the referee records of the Advanced Game.

use serde::{Deserialize, Serialize};

use crate::rules::advanced::airstrikes::{Aim, Aircraft};
use crate::rules::advanced::charts::{AirResult, MissionResult, ScudResult};
use crate::rules::advanced::targets::Target;
use crate::rules::rulings::Ruling;
use fieldpost_rules::board::Hex;
use fieldpost_rules::{SortedMap, SortedSet, UnitId};

/// Why the MIPPs rise or fall, other than by a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Sway {
    ScudHit,
    InternationalReaction,
    IsraelIntervenes,
    Collateral,
    DeceptionBombed,
    HostagesKilled,
    HostagesRescued,
    CityRaided,
    AlQaedaRaid,
    AlQaedaLost,
    MajorCascade,
    MinorCascade,
    WeaponsSurvive,
}

/// Why a die is modified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    MoreAircraft,
    Response,
    RoughOrCity,
    Mountain,
    HeavyLosses,
    CitiesOccupied,
    UsOrUk,
    Unguarded,
    FriendlyGround,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Modifier {
    pub reason: Reason,
    pub by: i32,
}

/// The modifiers that apply, of some that might.
pub fn applicable(all: impl IntoIterator<Item = (bool, Reason, i32)>) -> Vec<Modifier> {
    let applying = all.into_iter().filter(|(applies, _, by)| *applies && *by != 0);
    applying.map(|(_, reason, by)| Modifier { reason, by }).collect()
}

pub fn modified(roll: u32, modifiers: &[Modifier]) -> i32 {
    modifiers.iter().fold(roll.cast_signed(), |total, modifier| total.saturating_add(modifier.by))
}

/// A move that takes no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Flight {
    /// AG 3.9.
    Airborne,
    /// AG 5.2.
    Israeli,
    /// AG 5.5.
    Airmobile,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Operation {
    /// Al-Qaeda's units are rolled for.
    Volunteers { roll: u32, units: Vec<UnitId> },
    /// The Strategic Targets are placed.
    TargetsPlaced { hexes: SortedSet<Hex> },
    /// Terrorist Bases bring Al-Nida units.
    AlNida { units: Vec<UnitId> },
    /// A marker is turned up.
    Revealed { hex: Hex, target: Target },
    /// A marker leaves the map.
    /// `target` is absent if it is lost face down.
    TargetRemoved { hex: Hex, target: Option<Target> },
    /// An Uprising is rolled for.
    Uprising { hex: Hex, roll: u32, spreads: bool },
    /// A SCUD is launched.
    /// `site` is absent if it is face down.
    Scud { site: Option<Hex>, rolls: [u32; 2], result: ScudResult },
    /// The MIPPs rise or fall without a check.
    /// `change` is before the floor of 0.
    Sway { cause: Sway, rolls: Vec<u32>, change: i32, total: u32 },
    /// The Coalition counts its aircraft.
    Aircraft { roll: u32, air_defense: u32, sorties: u32, israeli_roll: Option<u32>, israeli: u32 },
    /// An airstrike is resolved.
    Airstrike {
        hex: Hex,
        aircraft: Aircraft,
        count: u32,
        roll: u32,
        modifiers: Vec<Modifier>,
        result: AirResult,
    },
    /// Headquarters are suppressed.
    Suppressed { units: Vec<UnitId> },
    /// Headquarters recover.
    Operational { units: Vec<UnitId> },
    /// A special operations unit enters an enemy hex.
    Infiltration { unit: UnitId, hex: Hex, roll: u32, caught: bool },
    /// A special operations mission is resolved.
    Mission {
        unit: UnitId,
        hex: Hex,
        aim: Aim,
        roll: u32,
        modifiers: Vec<Modifier>,
        result: MissionResult,
    },
    /// A special operations unit leaves the map for a time.
    Neutralized { unit: UnitId, roll: u32, returns: u32 },
    /// It is due back.
    /// `hex` is absent if it has nowhere to return to.
    Returned { unit: UnitId, hex: Option<Hex> },
    /// A unit moves by air.
    Flew { unit: UnitId, from: Option<Hex>, to: Hex, flight: Flight },
    /// An Israeli unit leaves for good.
    Withdrawn { unit: UnitId },
    /// A unit rolls for surrender.
    Surrender { unit: UnitId, roll: u32, surrenders: bool },
    /// A marker stops working.
    TargetNeutralized { hex: Hex },
    /// Such markers work again.
    TargetsRestored { hexes: SortedSet<Hex> },
    /// What was still face down as the game ended.
    Unveiled { surviving: SortedMap<Hex, Target>, destroyed: SortedMap<Hex, Target> },
}

impl From<Operation> for Ruling {
    fn from(operation: Operation) -> Self {
        Self::Operation(operation)
    }
}

impl Operation {
    pub fn rule(&self) -> &'static str {
        match self {
            Self::Volunteers { .. } => "AG 5.4",
            Self::TargetsPlaced { .. } => "AG 1.1",
            Self::AlNida { .. } => "AG 3.11",
            Self::Revealed { .. } | Self::TargetRemoved { .. } | Self::Uprising { .. } => "AG 1.4",
            Self::Scud { .. } => "AG 1.5",
            Self::Sway { cause, .. } => match cause {
                Sway::ScudHit | Sway::InternationalReaction | Sway::IsraelIntervenes => "AG 1.5",
                Sway::Collateral => "AG 2.5",
                Sway::DeceptionBombed | Sway::HostagesKilled | Sway::HostagesRescued => "AG 1.4",
                Sway::CityRaided => "AG 3.6",
                Sway::AlQaedaRaid | Sway::AlQaedaLost => "AG 5.4",
                Sway::MajorCascade | Sway::MinorCascade => "AG 5.6",
                Sway::WeaponsSurvive => "AG 1.6",
            },
            Self::Aircraft { .. } => "AG 2.2",
            Self::Airstrike { aircraft: Aircraft::SpecialOperationsWing, .. }
            | Self::Surrender { .. }
            | Self::TargetNeutralized { .. }
            | Self::TargetsRestored { .. } => "AG 5.6",
            Self::Airstrike { .. } => "AG 2.5",
            Self::Suppressed { .. } => "AG 4.6",
            Self::Operational { .. } => "AG 4.7",
            Self::Infiltration { .. } => "AG 3.3",
            Self::Mission { .. } => "AG 3.6",
            Self::Neutralized { .. } | Self::Returned { .. } => "AG 3.7",
            Self::Flew { flight: Flight::Airborne, .. } => "AG 3.9",
            Self::Flew { flight: Flight::Israeli, .. } => "AG 5.2",
            Self::Flew { flight: Flight::Airmobile, .. } => "AG 5.5",
            Self::Withdrawn { .. } => "AG 5.3",
            Self::Unveiled { .. } => "AG 1.6",
        }
    }

    /// 4.1 says that MIPPs are never lost.
    pub fn is_interpretation(&self) -> bool {
        matches!(self, Self::Sway { change: ..0, .. })
    }

    pub fn result(&self) -> Option<&'static str> {
        match self {
            Self::Mission { result: MissionResult::Successful, .. } => Some("succeeded"),
            Self::Mission { result: MissionResult::NoEffect, .. } => Some("failed"),
            Self::Mission { result: MissionResult::Eliminated, .. }
            | Self::Infiltration { caught: true, .. } => Some("caught"),
            _ => None,
        }
    }
}
