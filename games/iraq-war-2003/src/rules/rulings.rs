//! What the referee decides.

use serde::{Deserialize, Serialize};

use crate::rules::charts::CombatResult;
use crate::rules::combat::Assessment;
use crate::rules::counters::Camp;
use crate::rules::geography::Holder;
use crate::rules::position::{Group, Phase, Target};
use fieldpost_rules::board::{Hex, Points};
use fieldpost_rules::{self as rules, Rule, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Shot {
    Missed,
    Aborted,
    Destroyed,
}

/// The back of a palace marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Find {
    Dummy,
    Saddam,
    Sahaf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Means {
    Ground,
    Road,
    Air,
    Rail,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Ruling {
    /// A phase begins.
    Phase { turn: u8, camp: Camp, phase: Phase },
    /// A unit sets up or arrives.
    Placed { unit: UnitId, hex: Hex },
    /// Reinforcements are lost with Kuwait City.
    Forfeited { units: Vec<UnitId> },
    /// The turn's weather is rolled.
    Weather { die: u32, sandstorm: bool },
    /// A sandstorm may ground the aircraft.
    Visibility { die: u32, grounded: bool },
    /// The Coalition may learn that the palace is worth bombing.
    Tip { die: u32, received: bool },
    /// A raid, drop or attack is declared.
    Declared { target: Target, units: Vec<UnitId>, group: Group },
    /// The other side sends up aircraft.
    Replied { target: Target, group: Group },
    /// One aircraft fires at another.
    AirCombat { unit: UnitId, target: UnitId, value: u32, dice: Vec<u32>, result: Shot },
    /// Ground defenses fire at an aircraft.
    AntiAir { target: UnitId, value: u32, dice: Vec<u32>, result: Shot },
    /// A target is bombed.
    Bombing { unit: UnitId, target: Target, value: u32, die: u32, hit: bool },
    /// A palace marker is hit.
    Palace { found: Find, points: i32 },
    /// The supply check finds units cut off.
    OutOfSupply { units: Vec<UnitId> },
    /// Iraq receives command points.
    Command { points: u32, rolled: bool },
    /// A stack moves.
    Moved { units: Vec<UnitId>, from: Hex, path: Vec<Hex>, by: Means, cost: Option<Points> },
    /// Paratroops land.
    Landed { unit: UnitId, hex: Hex },
    /// A scoring place changes hands.
    Captured { hex: Hex, by: Holder },
    /// A unit is no longer disrupted.
    Recovered { unit: UnitId },
    /// A unit destroys or repairs roads.
    Roadwork { unit: UnitId, hex: Hex, repaired: bool },
    /// A ground combat is resolved.
    Battle {
        hex: Hex,
        attackers: Vec<UnitId>,
        defenders: Vec<UnitId>,
        #[serde(flatten)]
        assessment: Assessment,
        die: u32,
        result: CombatResult,
    },
    /// A unit loses a step.
    Reduced { unit: UnitId },
    /// A unit is destroyed.
    Eliminated { unit: UnitId },
    /// A unit retreats.
    /// With no path, the unit holds on in a city.
    Retreated { unit: UnitId, from: Hex, path: Vec<Hex> },
    /// A unit cannot retreat.
    Trapped { unit: UnitId, off_map: bool },
    /// Attackers advance after combat.
    Advanced { units: Vec<UnitId>, hex: Hex },
    /// The turn ends with Iraqis in Kuwait.
    KuwaitInvaded,
    /// The Kurds hold a city early.
    KurdishGain { hex: Hex },
    /// The game ends.
    Ended { points: i32 },
}

impl rules::Ruling for Ruling {
    fn rule(&self) -> Rule {
        Rule(match self {
            Self::Phase { .. } => "4.1",
            Self::Placed { .. } => "3.0",
            Self::Forfeited { .. } => "16.8",
            Self::Weather { .. } | Self::Visibility { .. } => "16.6",
            Self::Tip { .. } | Self::Palace { .. } => "16.1",
            Self::Declared { target: Target::Battle(_), .. } => "13.1",
            Self::Declared { .. } | Self::Replied { .. } => "5.2",
            Self::AirCombat { .. } => "5.5",
            Self::AntiAir { .. } => "5.6",
            Self::Bombing { .. } => "5.7",
            Self::OutOfSupply { .. } => "10.0",
            Self::Command { .. } => "11.1",
            Self::Moved { by: Means::Ground, .. } => "12.1",
            Self::Moved { by: Means::Road, .. } => "12.4",
            Self::Moved { by: Means::Air, .. } => "12.5",
            Self::Moved { by: Means::Rail, .. } => "16.7",
            Self::Landed { .. } => "16.2",
            Self::Recovered { .. } => "7.3.3",
            Self::Roadwork { repaired: false, .. } => "14.1",
            Self::Roadwork { repaired: true, .. } => "14.4",
            Self::Battle { .. } => "13.4",
            Self::Reduced { .. } | Self::Eliminated { .. } => "13.4.1",
            Self::Retreated { .. } | Self::Trapped { .. } => "13.5",
            Self::Advanced { .. } => "13.6",
            Self::Captured { .. } | Self::KuwaitInvaded | Self::KurdishGain { .. } => "15.2",
            Self::Ended { .. } => "15.1",
        })
    }

    fn is_interpretation(&self) -> bool {
        match self {
            Self::Battle { assessment: Assessment { odds, air, terrain, .. }, .. } => {
                air != terrain
                    && !(crate::rules::charts::WORST..=crate::rules::charts::BEST).contains(odds)
            }
            Self::Palace { .. }
            | Self::KurdishGain { .. }
            | Self::Trapped { off_map: true, .. } => true,
            _ => false,
        }
    }

    fn result(&self) -> Option<&'static str> {
        match self {
            Self::Battle { result, .. } if result.defender.steps > 0 => Some("defender-loss"),
            Self::Battle { result, .. } if result.defender.retreat => Some("defender-retreat"),
            Self::Battle { .. } => Some("repulsed"),
            Self::Advanced { .. } => Some("advanced"),
            Self::Landed { .. } => Some("landed"),
            _ => None,
        }
    }
}
