//! What the referee records.

use serde::{Deserialize, Serialize};

use crate::rules::advanced::rulings::Operation;
use crate::rules::assessment::{Assessment, Group};
use crate::rules::charts::CombatResult;
use crate::rules::counters::Camp;
use crate::rules::escalation::Escalation;
use crate::rules::position::{Reconstitution, Season, Sequence};
use fieldpost_rules::board::{Hex, Points};
use fieldpost_rules::{self as rules, Rule, SortedMap, UnitId};

/// 4.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum MippCause {
    Star,
    Plus,
    CityRegained,
    /// 13.9, 13.10.
    NuclearStrike,
    /// AG 3.6.
    MissionLost,
    /// AG 3.6.
    HeadquartersRaided,
    /// AG 5.6.
    PoliticalReaction,
}

/// What adds 1 to the MIPPs gained, or for InfoWar to the die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Bonus {
    Infowar,
    /// AG 5.3.
    Israelis,
    /// AG 5.4.
    AlQaeda,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Ruling {
    /// The season is rolled.
    Season { roll: u32, season: Season },
    /// A side has set up.
    SetUp { side: Camp, stacks: SortedMap<Hex, Vec<UnitId>> },
    /// A player turn begins.
    PlayerTurn { turn: u32, side: Camp },
    /// The turn's weather is rolled.
    Weather { rolls: Vec<u32>, bad: bool },
    /// The 101st's range in bad weather is rolled.
    AirmobileRange { roll: u32, range: u8 },
    /// A reconstitution is rolled for, or called.
    Reconstitution { roll: Option<u32>, pause: Option<Reconstitution>, next_check: u32 },
    /// The Coalition chooses the order of its phases.
    Sequence { sequence: Sequence },
    /// Units dismount or remount.
    Converted { units: Vec<UnitId>, dismounted: bool },
    /// A stack moves.
    Moved {
        units: Vec<UnitId>,
        from: Hex,
        path: Vec<Hex>,
        /// To the unit that paid most, with the river die.
        cost: Points,
        /// Units whose movement was halved (8.3).
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        unsupplied: Vec<UnitId>,
        /// The die for crossing into the last hex (10.15).
        river_roll: Option<u32>,
        /// Units that could not pay for that crossing.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        stranded: Vec<UnitId>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        stopped_by_zone: bool,
        /// Vehicles paid for rough ground, on which 10.12 and 14.1 disagree.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        over_rough: bool,
    },
    /// A hex is supplied by air.
    AerialSupply { hex: Hex },
    /// An attack is resolved.
    Battle {
        roll: Option<u32>,
        result: CombatResult,
        #[serde(flatten)]
        assessment: Assessment,
    },
    /// The Militant side gains prestige.
    Mipps {
        cause: MippCause,
        roll: Option<u32>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        bonuses: Vec<Bonus>,
        gained: u32,
        total: u32,
    },
    /// Defenders give ground.
    Retreated { units: Vec<UnitId>, from: Hex, to: Hex },
    /// Defenders cannot retreat.
    /// `no_go` if only a no-go hex was open (3.5, 3.9).
    Blocked { units: Vec<UnitId>, hex: Hex, no_go: bool },
    /// Units lose a step.
    Reduced { units: Vec<UnitId> },
    /// Units are destroyed.
    Eliminated { units: Vec<UnitId> },
    /// Attackers advance after combat.
    Advanced { units: Vec<UnitId>, hex: Hex },
    /// A city changes hands.
    Captured { hex: Hex, by: Camp },
    /// Reduced units return to full strength.
    Recovered { units: Vec<UnitId> },
    /// The game ends.
    Victory {
        winner: Camp,
        sudden_death: bool,
        /// The war ended in a strategic response (13.13).
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        nuclear: bool,
        scenario_two: bool,
        summary: String,
    },
    #[serde(untagged)]
    Escalation(Escalation),
    #[serde(untagged)]
    Operation(Operation),
}

impl rules::Ruling for Ruling {
    fn rule(&self) -> Rule {
        Rule(match self {
            Self::Season { .. } => "13.1",
            Self::SetUp { .. } => "3.1",
            Self::PlayerTurn { .. } => "5.2",
            Self::Weather { .. } => "13.2",
            Self::AirmobileRange { .. } => "12.7",
            Self::Reconstitution { roll: None, .. } => "9.4",
            Self::Reconstitution { .. } => "9.2",
            Self::Sequence { .. } => "5.3",
            Self::Converted { .. } => "10.21",
            Self::Moved { river_roll: Some(_), .. } => "10.15",
            Self::Moved { .. } => "10.2",
            Self::AerialSupply { .. } => "8.13",
            Self::Battle { roll: None, .. } => "11.7",
            Self::Battle { .. } => "11.10",
            Self::Mipps { roll: None, .. } => "4.2",
            Self::Mipps { .. } => "4.3",
            Self::Retreated { .. } | Self::Blocked { .. } => "11.22",
            Self::Reduced { .. } | Self::Eliminated { .. } => "2.11",
            Self::Advanced { .. } => "11.23",
            Self::Captured { .. } => "4.8",
            Self::Recovered { .. } => "9.5",
            Self::Escalation(escalation) => escalation.rule(),
            Self::Operation(operation) => operation.rule(),
            Self::Victory { nuclear: true, .. } => "13.13",
            Self::Victory { sudden_death: true, .. } => "4.6",
            Self::Victory { scenario_two: true, .. } => "4.5",
            Self::Victory { .. } => "4.4",
        })
    }

    fn is_interpretation(&self) -> bool {
        let halved_twice =
            |groups: &[Group]| groups.iter().map(|group| group.halvings.len()).sum::<usize>() > 1;
        match self {
            Self::Moved { stranded, over_rough, .. } => *over_rough || !stranded.is_empty(),
            Self::Blocked { units, no_go, .. } => *no_go || units.len() > 1,
            Self::Converted { dismounted, .. } => !dismounted,
            Self::Battle { roll, result, assessment } => {
                halved_twice(&assessment.attackers)
                    || halved_twice(&assessment.defenders)
                    || assessment.support.is_some()
                    || roll.is_none() && result.mark == crate::rules::charts::PrestigeEffect::Star
            }
            Self::Escalation(escalation) => escalation.is_interpretation(),
            Self::Operation(operation) => operation.is_interpretation(),
            _ => false,
        }
    }

    fn result(&self) -> Option<&'static str> {
        match self {
            Self::Battle { result, .. } => Some(result.effect.into()),
            Self::Moved { river_roll: Some(_), stranded, .. } => {
                Some(if stranded.is_empty() { "crossed" } else { "stranded" })
            }
            Self::Advanced { .. } => Some("advanced"),
            Self::Operation(operation) => operation.result(),
            _ => None,
        }
    }
}
