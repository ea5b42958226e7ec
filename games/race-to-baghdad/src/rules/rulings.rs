//! What the referee decides.

use serde::{Deserialize, Serialize};

use crate::rules::chaos::Chaos;
use crate::rules::charts::{Activation, Firer, MissionResult};
use crate::rules::counters::Asset;
use crate::rules::moves::{Means, Work};
use crate::rules::position::Cause;
use crate::rules::spaces::Bridge;
use crate::rules::victory::{Ending, Grade};
use fieldpost_rules::{self as rules, Id, Rule, UnitId};

/// What an order's `result` can be.
pub const RESULTS: &[&str] =
    &["won", "lost", "draw", "withdrew", "halted", "ambushed", "success", "failure"];

/// Why the victory point index moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Politics,
    Spending,
    Kills,
    Casualties,
    Overkill,
    Withdrawal,
    Mission,
    Capture,
    Chaos,
    ProtractedWar,
    Control,
    Reckoning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Mission {
    JointStrike,
    Isr,
    Guerrillas,
    Capture,
}

/// How a battle ends, for CENTCOM (18.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Upshot {
    Won,
    Lost,
    Draw,
    Withdrew,
}

/// One side's roll for the tactical edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct EdgeRoll {
    pub roll: u32,
    pub bonus: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Ruling {
    /// The starting points are rolled.
    Politics { roll: u32 },
    /// Iraq's face-down counters are dealt.
    IraqDeployed { face_down: usize, targets: usize },
    /// Ansar al Islam is placed.
    Ansar { unit: UnitId, roll: u32, at: Id },
    /// The Badr Brigade is placed, and takes a side.
    Badr { unit: UnitId, roll: u32, at: Id, friendly: bool },
    /// A base is rolled for.
    Activation { base: Id, roll: u32, level: Activation },
    /// A starting unit is placed.
    Deployed { unit: UnitId, at: Id },
    /// A unit is bought or raised.
    Mobilized { unit: UnitId, at: Id },
    /// A reduced unit returns to full strength.
    Refitted { unit: UnitId },
    /// Support assets are bought.
    Bought { asset: Asset, count: u8 },
    /// A game turn begins.
    Turn { turn: u8 },
    /// The victory point index moves.
    Points { reason: Reason, change: i32, total: i32 },
    /// A space that matters is gained or lost.
    Control { place: Id, gained: bool },
    /// The C2 marker moves.
    Command { level: u8, rose: bool, baghdad: bool },
    /// An asset rolls for its mission.
    Mission { mission: Mission, asset: Asset, place: Option<Id>, roll: u32, result: MissionResult },
    /// Iraqi units are turned up.
    Revealed { place: Id, units: Vec<UnitId> },
    /// A face-down unit proves a deception.
    Deception { place: Id, unit: UnitId },
    /// A target is turned up.
    TargetFound { place: Id, target: Id },
    /// A target proves an ambush.
    Ambush { place: Id, sprung: bool },
    /// A target is captured.
    Captured { place: Id, target: Id },
    /// An engineer asset is sent.
    Engineer { at: Id, work: Work },
    /// A bridge is repaired.
    Repaired { bridge: Bridge },
    /// Units are out of support.
    Unsupported { units: Vec<UnitId> },
    /// A unit moves.
    Moved { unit: UnitId, by: Means, from: Id, path: Vec<Id>, halted: bool },
    /// A battle begins.
    Battle { place: Id, cause: Cause, centcom: Vec<UnitId>, iraqis: Vec<UnitId> },
    /// Iraq draws from the bin.
    Reinforced { place: Id, units: Vec<UnitId>, decoys: Vec<UnitId> },
    /// The sides roll for the tactical edge.
    Edge { round: u8, iraq: EdgeRoll, centcom: EdgeRoll, first: Firer },
    /// One side, or an air strike, fires.
    Fire { firer: Firer, strength: u32, rolls: Vec<u32>, hits: u32 },
    /// Iraqi units are eliminated.
    Destroyed { units: Vec<UnitId> },
    /// A CENTCOM unit loses a step.
    Reduced { unit: UnitId },
    /// A CENTCOM unit is eliminated.
    Eliminated { unit: UnitId, trapped: bool },
    /// A battle ends.
    BattleOver { place: Id, result: Upshot },
    /// Units fall back from a battle or a crowded space.
    Withdrew { units: Vec<UnitId>, from: Id, to: Id, overstacked: bool },
    /// The winners pursue.
    Pursued { units: Vec<UnitId>, from: Id, path: Vec<Id> },
    /// A logistics unit is driven back; `unseen` if by face-down units alone.
    Displaced {
        unit: UnitId,
        to: Id,
        severed: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        unseen: bool,
    },
    /// A chaos marker is drawn.
    Chaos { marker: Chaos, roll: Option<u32> },
    /// A bridge is rolled for.
    Demolition { bridge: Bridge, roll: u32, blown: bool },
    /// An oilfield is rolled for.
    Sabotage { place: Id, roll: u32, burning: bool },
    /// A counterattack begins.
    Counterattack { number: u8 },
    /// An Iraqi unit rolls to take part.
    Roused { unit: UnitId, from: Id, roll: u32, active: bool, to: Option<Id> },
    /// The Fedayeen may rise in a stronghold.
    Fedayeen { place: Id, roll: u32, rises: bool },
    /// A long war costs a die of points.
    ProtractedWar { roll: u32 },
    /// A sandstorm costs a turn.
    TurnLost { turn: u8 },
    /// An oilfield is scored at the end.
    Oilfield { place: Id, points: i32 },
    /// A target is scored at the end.
    TargetScored { target: Id, captured: bool, points: i32 },
    /// The targets that were never dealt are shown.
    Unpicked { targets: Vec<Id> },
    /// The game ends.
    GameOver { ending: Ending, vp: i32, grade: Grade },
}

impl Reason {
    fn rule(self) -> &'static str {
        match self {
            Self::Politics => "43.2",
            Self::Spending => "5.5",
            Self::Kills => "5.2",
            Self::Casualties => "5.3",
            Self::Overkill => "16.6",
            Self::Withdrawal => "19.3",
            Self::Mission => "5.3",
            Self::Capture => "37.4",
            Self::Chaos => "44.0",
            Self::ProtractedWar => "43.7",
            Self::Control => "5.4",
            Self::Reckoning => "4.4",
        }
    }
}

impl rules::Ruling for Ruling {
    fn rule(&self) -> Rule {
        Rule(match self {
            Self::Politics { .. } => "43.2",
            Self::IraqDeployed { .. } | Self::Ansar { .. } => "43.3",
            Self::Badr { .. } | Self::Deception { .. } => "27.6",
            Self::Activation { .. } => "42.4",
            Self::Deployed { .. } => "43.4",
            Self::Mobilized { .. } => "10.2",
            Self::Refitted { .. } => "10.3",
            Self::Bought { .. } => "10.5",
            Self::Turn { .. } => "7.2",
            Self::Points { reason, .. } => reason.rule(),
            Self::Control { gained: true, .. } => "6.1",
            Self::Control { .. } => "6.2",
            Self::Command { .. } => "8.3",
            Self::Mission { mission: Mission::JointStrike, .. } => "9.2",
            Self::Mission { mission: Mission::Isr, .. } => "11.2",
            Self::Mission { mission: Mission::Guerrillas, .. } => "24.3",
            Self::Mission { mission: Mission::Capture, .. } => "24.7",
            Self::Revealed { .. } => "32.0",
            Self::TargetFound { .. } => "37.2",
            Self::Ambush { .. } => "37.5",
            Self::Captured { .. } | Self::TargetScored { .. } => "37.4",
            Self::Engineer { work: Work::Mobility, .. } => "35.2",
            Self::Engineer { work: Work::Assault, .. } => "35.3",
            Self::Engineer { .. } | Self::Repaired { .. } => "35.4",
            Self::Unsupported { .. } => "23.7",
            Self::Moved { by: Means::Ground, .. } => "12.3",
            Self::Moved { by: Means::Administrative, .. } => "12.9",
            Self::Moved { by: Means::Air, .. } => "13.2",
            Self::Moved { by: Means::Amphibious, .. } => "13.61",
            Self::Moved { by: Means::Naval, .. } => "13.63",
            Self::Battle { cause: Cause::RollingAttack, .. } => "21.2",
            Self::Battle { .. } | Self::Reinforced { .. } | Self::Edge { .. } => "15.3",
            Self::Fire { firer: Firer::Air, .. } => "31.2",
            Self::Fire { .. } => "16.2",
            Self::Destroyed { .. } => "16.4",
            Self::Eliminated { trapped: true, .. } => "19.2",
            Self::Reduced { .. } | Self::Eliminated { .. } => "16.5",
            Self::BattleOver { .. } => "18.1",
            Self::Withdrew { overstacked: true, .. } => "14.5",
            Self::Withdrew { .. } => "19.2",
            Self::Pursued { .. } => "20.3",
            Self::Displaced { severed: true, .. } => "22.8",
            Self::Displaced { .. } => "22.7",
            Self::Chaos { .. } | Self::Fedayeen { .. } => "44.0",
            Self::Demolition { .. } => "39.1",
            Self::Sabotage { .. } => "38.2",
            Self::Counterattack { .. } | Self::Roused { .. } => "28.2",
            Self::ProtractedWar { .. } => "43.7",
            Self::TurnLost { .. } => "40.1",
            Self::Oilfield { .. } => "38.1",
            Self::Unpicked { .. } => "37.6",
            Self::GameOver { ending: Ending::Collapse, .. } => "4.3",
            Self::GameOver { ending: Ending::Declared, .. } => "4.2",
            Self::GameOver { .. } => "4.4",
        })
    }

    fn is_interpretation(&self) -> bool {
        matches!(
            self,
            Self::Ambush { .. }
                | Self::Deception { .. }
                | Self::Displaced { unseen: true, .. }
                | Self::Counterattack { .. }
                | Self::Command { baghdad: true, .. }
                | Self::BattleOver { result: Upshot::Draw, .. }
                | Self::Eliminated { trapped: true, .. }
                | Self::Withdrew { overstacked: true, .. }
                | Self::Fire { firer: Firer::Air, .. }
                | Self::Points { reason: Reason::Reckoning, .. }
        )
    }

    fn result(&self) -> Option<&'static str> {
        Some(match self {
            Self::BattleOver { result, .. } => result.into(),
            Self::Moved { halted: true, .. } => "halted",
            Self::Ambush { sprung: true, .. } => "ambushed",
            Self::Mission { result: MissionResult { success: true, .. }, .. }
            | Self::Activation { level: Activation::Full | Activation::Partial, .. } => "success",
            Self::Mission { .. } | Self::Activation { .. } => "failure",
            _ => return None,
        })
    }
}
