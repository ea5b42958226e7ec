//! The decisions of the game, and the moves that answer them.

use serde::{Deserialize, Serialize};

use super::counters::Camp;
use super::position::{Phase, Position, Sequence, Step};
use crate::board::Hex;
use crate::rules::{Decision, Fault, PlayerTurn, UnitId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    },
    Support,
    /// The defender that loses a step, or that survives a blocked retreat.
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
}

/// The decision that a position is waiting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    SetUp,
    Reconstitution,
    Sequence,
    Movement,
    Combat,
    Step(Step),
}

impl Due {
    /// What is due, in a position that has been run to a decision.
    pub fn of(position: &Position) -> Self {
        match position.phase {
            _ if let Some(step) = position.pending.last() => Self::Step(*step),
            Phase::Reconstitution => Self::Reconstitution,
            Phase::Sequence => Self::Sequence,
            phase if phase.is_set_up() => Self::SetUp,
            phase if phase.is_movement() => Self::Movement,
            _ => Self::Combat,
        }
    }

    /// Its name. That of a step is the `on` of a standing order.
    pub fn name(self) -> &'static str {
        match self {
            Self::SetUp => "set-up",
            Self::Reconstitution => "reconstitution",
            Self::Sequence => "sequence",
            Self::Movement => "movement",
            Self::Combat | Self::Step(Step::Resolve) => "combat",
            Self::Step(Step::OfferAerialSupply) => "attacked-unsupplied",
            Self::Step(Step::OfferSupport) => "attacked",
            Self::Step(Step::InflictLoss) => "inflict-loss",
            Self::Step(Step::Retreat) => "retreat",
            Self::Step(Step::KeepOne) => "keep-one",
            Self::Step(Step::TakeLoss) => "take-loss",
            Self::Step(Step::Advance) => "advance",
        }
    }

    pub fn decision(self, position: &Position) -> Decision {
        let phasing = position.phase.camp();
        let camp = match self {
            Self::Step(Step::InflictLoss | Step::Advance | Step::Resolve) => phasing,
            Self::Step(_) => phasing.enemy(),
            _ => phasing,
        };
        let turn = if position.phase.is_set_up() { 0 } else { position.turn };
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
