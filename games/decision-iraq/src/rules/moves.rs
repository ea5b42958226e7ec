//! The decisions of the game, and the moves that answer them.

use serde::{Deserialize, Serialize};

use crate::rules::charts::Column;
use crate::rules::chits::Use;
use crate::rules::position::{Attack, Cause, Fate, Phase, Position, Step};
use crate::rules::regions::Spot;
use crate::rules::sides::Camp;
use fieldpost_rules::stored::is_default;
use fieldpost_rules::{Decision, Fault, Id, PlayerTurn, UnitId};

/// What a side does with points that it has won (16.33).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Tally {
    Add,
    Deduct,
}

/// What pays for a purchase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Purse {
    #[default]
    Netwar,
    /// The points of a Jihad or Surge (24.5).
    CallUp,
}

/// A passenger, picked up on the way and set down in `drop` (27.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Cargo {
    pub unit: UnitId,
    pub drop: Id,
}

/// Units that start in one spot and take one route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct March {
    pub units: Vec<UnitId>,
    /// The regions entered.
    pub path: Vec<Id>,
    /// They end in boxes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub underground: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cargo: Option<Cargo>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Move {
    /// End the phase, or decline what is offered.
    Pass,
    Deploy {
        unit: UnitId,
        at: Spot,
    },
    Initiative {
        first: Camp,
    },
    /// Declare a Jihad or Surge.
    Declare,
    RollEvent,
    /// Place a unit that an event brings, or the High Value Target.
    Place {
        at: Spot,
    },
    Settled,
    Mobilize {
        unit: UnitId,
        at: Spot,
        purse: Purse,
    },
    BuyChit {
        purse: Purse,
    },
    BuyAirstrike {
        purse: Purse,
    },
    Demobilize {
        units: Vec<UnitId>,
    },
    March(March),
    Attack(Attack),
    Play {
        effect: Use,
    },
    /// Play Black Ops or a Fatwa.
    Negate,
    ShowHand,
    Airstrike {
        column: Column,
    },
    Points {
        tally: Tally,
    },
    Choose {
        units: Vec<UnitId>,
    },
    Retreat {
        unit: UnitId,
        to: Spot,
    },
    Occupy {
        units: Vec<UnitId>,
    },
}

/// The decisions that take orders.
pub const PHASES: &[&str] = &[
    "set-up",
    "initiative",
    "call-up",
    "extra-events",
    "chaos-event",
    "manual-event",
    "mobilization",
    "hyperwar",
    "movement",
    "conflict",
];

/// The decision that a position is waiting on.
#[derive(Clone, Copy, Debug)]
pub enum Due<'a> {
    Phase(Phase),
    Step(&'a Step),
}

impl Position {
    /// What is due, once the position has been run to a decision.
    pub fn due(&self) -> Due<'_> {
        self.pending.last().map_or(Due::Phase(self.phase), Due::Step)
    }

    /// Whether a phase itself is waiting, with nothing interrupting it.
    pub fn is_in(&self, phase: Phase) -> bool {
        self.phase == phase && self.pending.is_empty()
    }

    /// The side that makes the decision at hand.
    pub fn decider(&self) -> Camp {
        match self.due() {
            Due::Step(Step::Arrive(arrival)) => arrival.side,
            Due::Step(Step::Pick(pick)) => pick.side,
            Due::Step(Step::HideTarget) => Camp::Insurgent,
            Due::Step(Step::Airstrike) => Camp::Counterinsurgent,
            Due::Step(Step::Counterplay { side, negated: false, .. }) => side.enemy(),
            Due::Step(
                Step::Counterplay { side, .. }
                | Step::Settle { side, .. }
                | Step::TacticalEdge { side }
                | Step::InfoWar { side }
                | Step::Points { side }
                | Step::Retreat { side, .. },
            ) => *side,
            _ => self.phasing,
        }
    }

    /// Its name. Where it interrupts play, that is the `on` of a standing order.
    pub fn decision_name(&self) -> &'static str {
        let own_turn = self.decider() == self.phasing;
        // A player's own event comes just before a mail that is due anyway, so it is a phase.
        let event = if own_turn { "chaos-event" } else { "enemy-event" };
        match self.due() {
            Due::Phase(Phase::SetUp) => "set-up",
            Due::Phase(Phase::Initiative) => "initiative",
            Due::Phase(Phase::Declaration) => "call-up",
            Due::Phase(Phase::Chaos | Phase::ExtraEvents) => "extra-events",
            Due::Phase(Phase::Mobilization) => "mobilization",
            Due::Phase(Phase::Hyperwar) => "hyperwar",
            Due::Phase(Phase::Movement) => "movement",
            Due::Step(Step::Arrive(_) | Step::HideTarget) => event,
            Due::Step(Step::Settle { .. }) => "manual-event",
            Due::Step(Step::Pick(pick)) => match (pick.cause, pick.fate) {
                (Cause::Event, _) => event,
                (Cause::Attrition, _) => "attrition",
                (Cause::Defection, _) => "defection",
                (_, Fate::Raise) => "radicalized",
                (_, Fate::Lower) => "lowered",
                (_, Fate::Eliminate) => "losses",
            },
            Due::Step(Step::Counterplay { negated: false, .. }) => "enemy-chit",
            Due::Step(Step::Counterplay { .. }) => "chit-negated",
            Due::Step(Step::TacticalEdge { .. }) if own_turn => "attacking",
            Due::Step(Step::TacticalEdge { .. }) => "attacked",
            Due::Step(Step::Airstrike) if own_turn => "air-attack",
            Due::Step(Step::Airstrike) => "air-defence",
            Due::Step(Step::InfoWar { .. }) => "won",
            Due::Step(Step::Points { .. }) => "points",
            Due::Step(Step::Retreat { .. }) => "retreat",
            Due::Step(Step::Occupy { .. }) => "occupy",
            _ => "conflict",
        }
    }

    /// The initiative belongs with the first player turn, so a leader who goes first needs one file.
    pub fn decision(&self) -> Decision {
        let turn = if self.phase == Phase::SetUp { 0 } else { u32::from(self.turn.number()) };
        let stretch = match self.phase {
            Phase::SetUp => u32::from(self.phasing == Camp::Insurgent),
            Phase::Initiative => 0,
            phase if phase > Phase::Conflict => 1,
            _ => u32::from(self.phasing != self.first),
        };
        let player_turn = PlayerTurn(turn * 2 + stretch);
        Decision { side: self.decider().into(), name: self.decision_name(), player_turn }
    }

    /// The fault of a move or order that does not answer the decision at hand.
    pub fn not_now(&self) -> Fault {
        let name = self.decision_name();
        Fault::against("4.1", format!("this cannot be done now: the decision at hand is {name:?}"))
            .help("`fieldpost orders` shows the orders that apply")
    }
}
