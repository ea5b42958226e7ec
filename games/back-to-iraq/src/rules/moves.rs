//! The decisions of the game, and the moves that answer them.

use serde::{Deserialize, Serialize};

use crate::rules::advanced::airstrikes::{Aim, Raid};
use crate::rules::advanced::deployment::Pick;
use crate::rules::counters::Camp;
use crate::rules::fire_support::Fire;
use crate::rules::position::{Phase, Position, Sequence};
use crate::rules::steps::Step;
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Decision, Fault, PlayerTurn, SortedSet, UnitId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Move {
    /// End the phase, or decline what is offered.
    Pass,
    Place {
        units: Vec<UnitId>,
        hex: Hex,
    },
    RollReconstitution,
    CallReconstitution,
    Sequence {
        sequence: Sequence,
    },
    Dismount {
        units: Vec<UnitId>,
    },
    Remount {
        units: Vec<UnitId>,
    },
    March {
        units: Vec<UnitId>,
        path: Vec<Hex>,
    },
    AerialSupply {
        hex: Hex,
    },
    Attack {
        hex: Hex,
        units: Vec<UnitId>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        fires: Vec<Fire>,
    },
    Support,
    /// Support for a defence. `hex` is the one attacked, or the one gassed.
    Fire {
        fire: Fire,
        hex: Hex,
    },
    /// The unit that loses a step, or that survives a blocked retreat.
    Choose {
        unit: UnitId,
    },
    Retreat {
        units: Vec<UnitId>,
        hex: Hex,
    },
    Advance {
        units: Vec<UnitId>,
    },
    /// The second hex of an advance.
    Onward {
        units: Vec<UnitId>,
        hex: Hex,
    },
    NuclearStrike {
        hex: Hex,
    },
    /// A massive response.
    Retaliate {
        hex: Hex,
    },
    /// Places the Strategic Targets. `picks` is secret.
    Targets {
        places: SortedSet<Hex>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        picks: Vec<Pick>,
    },
    Reveal {
        hex: Hex,
    },
    Scud {
        site: Hex,
    },
    /// A launch from a face-down marker. `site` is secret.
    HiddenScud {
        site: Option<Hex>,
    },
    Airstrike(Raid),
    Mission {
        unit: UnitId,
        hex: Hex,
        aim: Aim,
    },
    Fly {
        unit: UnitId,
        hex: Hex,
    },
}

/// The decision that a position is waiting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    SetUp,
    Reconstitution,
    Sequence,
    Movement,
    Airstrikes,
    Combat,
    Scuds,
    NuclearStrike,
    Step(Step),
}

impl Due {
    /// What is due, in a position that has been run to a decision.
    pub fn of(position: &Position) -> Self {
        match position.phase {
            _ if let Some(step) = position.pending.last() => Self::Step(*step),
            Phase::Reconstitution => Self::Reconstitution,
            Phase::Sequence => Self::Sequence,
            Phase::Airstrikes => Self::Airstrikes,
            Phase::Scuds => Self::Scuds,
            Phase::NuclearStrike => Self::NuclearStrike,
            phase if phase.is_set_up() => Self::SetUp,
            phase if phase.is_movement() => Self::Movement,
            _ => Self::Combat,
        }
    }

    /// Its name. That of an interruption is the `on` of a standing order.
    pub fn name(self) -> &'static str {
        match self {
            Self::SetUp => "set-up",
            Self::Reconstitution => "reconstitution",
            Self::Sequence => "sequence",
            Self::Movement => "movement",
            Self::Airstrikes => "airstrikes",
            Self::Combat => "combat",
            Self::Scuds => "scuds",
            Self::NuclearStrike => "nuclear-strike",
            Self::Step(step) => step.name(),
        }
    }

    pub fn decision(self, position: &Position) -> Decision {
        let phasing = position.phase.camp();
        let camp = match self {
            Self::Step(step) => step.falls_to(phasing),
            _ => phasing,
        };
        // A nuclear strike is ordered in the file that ends the turn before.
        let turn = match position.phase {
            Phase::NuclearStrike => position.turn.saturating_sub(1),
            phase if phase.is_set_up() => 0,
            _ => position.turn,
        };
        let player_turn = PlayerTurn(turn * 2 + u32::from(phasing == Camp::Militant));
        Decision { side: camp.into(), name: self.name(), player_turn }
    }

    /// The fault of a move or order that does not answer this decision.
    pub fn not_now(self) -> Fault {
        Fault::against(
            "5.2",
            format!("this cannot be done now: the decision at hand is {:?}", self.name()),
        )
        .help("`fieldpost orders` shows the orders that apply")
    }
}
