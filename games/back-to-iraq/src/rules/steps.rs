//! The steps that interrupt a phase: each is carried out by itself, or waits for a decision.

use serde::{Deserialize, Serialize};

use crate::rules::counters::Camp;
use crate::rules::field::{Field, ids};
use crate::rules::fire_support::Fire;
use crate::rules::moves::{Due, Move};
use crate::rules::position::Position;
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Fault, UnitId};

/// Something that is still to come before the phase goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    /// The Coalition may supply the defenders by air (8.13).
    OfferAerialSupply,
    /// The Coalition may commit the 101st (12.6).
    OfferSupport,
    /// The defender may call on naval guns, the heavy strike or chemicals.
    OfferFire(Fire),
    /// The Militant defender may turn Strategic Targets face up (AG 1.4).
    OfferReveal,
    Resolve,
    /// The attacker picks the defender that loses a step (11.12).
    InflictLoss,
    Retreat,
    /// A blocked stack with no full two-step unit keeps one unit (11.22).
    KeepOne,
    /// Coalition units with only a no-go hex to retreat to lose one step (3.5, 3.9).
    TakeLoss,
    Advance,
    /// The second hex of an advance (AG 4.5).
    Onward,
    /// Washington answers the use of chemicals (13.5).
    ChemicalResponse,
    /// The Coalition removes a stack (13.7, 13.13).
    MassiveResponse,
    /// The steps still to be lost to a nuclear strike (13.9).
    Blast {
        hex: Hex,
        steps: u32,
    },
    /// The MIPP check and the response that follow it; `modifier` is for a town or city (13.13).
    Fallout {
        modifier: u32,
    },
    /// The last chance to turn Air Defense face up before aircraft are counted (AG 1.4).
    RevealBeforeAir,
    /// AG 2.2.
    CountAircraft,
    /// Neutralized special operations forces come back (AG 3.7).
    Return(UnitId),
}

impl Step {
    /// The `on` of a standing order that answers it.
    pub fn name(self) -> &'static str {
        match self {
            Self::OfferAerialSupply => "attacked-unsupplied",
            Self::OfferSupport => "attacked",
            Self::OfferFire(fire) => fire.into(),
            Self::OfferReveal => "defending",
            Self::InflictLoss | Self::Blast { .. } => "inflict-loss",
            Self::Retreat => "retreat",
            Self::KeepOne => "keep-one",
            Self::TakeLoss => "take-loss",
            Self::Advance => "advance",
            Self::Onward => "advance-again",
            Self::MassiveResponse => "massive-response",
            Self::RevealBeforeAir => "enemy-turn",
            Self::Return(_) => "sof-returns",
            Self::Resolve | Self::ChemicalResponse | Self::Fallout { .. } | Self::CountAircraft => {
                "combat"
            }
        }
    }

    pub fn falls_to(self, phasing: Camp) -> Camp {
        match self {
            Self::InflictLoss | Self::Advance | Self::Onward | Self::Return(_) => phasing,
            Self::Blast { .. } => Camp::Militant,
            Self::MassiveResponse => Camp::Coalition,
            _ => phasing.enemy(),
        }
    }

    pub fn is_part_of_battle(self) -> bool {
        !matches!(
            self,
            Self::MassiveResponse
                | Self::Blast { .. }
                | Self::Fallout { .. }
                | Self::RevealBeforeAir
                | Self::CountAircraft
                | Self::Return(_)
        )
    }
}

impl Field<'_> {
    /// Whether a step has a choice in it. This looks at nothing secret.
    fn calls_for_decision(&self, step: Step) -> bool {
        let hex = self.position.battle.as_ref().map(|battle| battle.hex);
        match step {
            Step::OfferAerialSupply => {
                self.check_aerial_supply().is_ok()
                    && self.defenders().iter().any(|piece| !self.in_supply(piece))
            }
            Step::OfferSupport => hex.and_then(|hex| self.supporter(hex)).is_some(),
            Step::OfferFire(fire) => !self.defensive_fire(fire).is_empty(),
            Step::OfferReveal | Step::RevealBeforeAir => {
                !self.position.targets.face_down.is_empty()
            }
            Step::InflictLoss | Step::KeepOne | Step::TakeLoss => self.defenders().len() > 1,
            Step::Retreat => self.retreats().has_choice(),
            Step::Advance => !self.advancers().is_empty(),
            Step::Onward => !self.ways_onward().is_empty(),
            Step::MassiveResponse => !self.stacks_in_the_open().is_empty(),
            Step::Blast { hex, steps } => self.blast_leaves_a_choice(hex, steps),
            Step::Return(unit) => !self.places_to_return(unit).is_empty(),
            Step::Resolve | Step::ChemicalResponse | Step::Fallout { .. } | Step::CountAircraft => {
                false
            }
        }
    }
}

impl BackToIraq {
    /// Carries out the next step, unless it needs a decision.
    pub(crate) fn run_step(
        &self,
        position: &mut Position,
        table: &mut Tabletop<'_>,
    ) -> Option<Due> {
        let Some(&step) = position.pending.last() else {
            position.battle = None;
            return None;
        };
        let field = self.field(position);
        if field.calls_for_decision(step) {
            return Some(Due::Step(step));
        }
        let defenders = ids(&field.defenders());
        position.pending.pop();
        match step {
            Step::Retreat => self.retreat_unasked(position, table),
            Step::Resolve => self.resolve(position, table),
            Step::InflictLoss | Step::TakeLoss => self.lose_steps(position, &defenders, table),
            Step::ChemicalResponse => self.answer_chemicals(position, table),
            Step::Blast { hex, steps } => self.blast_unasked(position, hex, steps, table),
            Step::Fallout { modifier } => self.answer_nuclear_strike(position, modifier, table),
            Step::CountAircraft => self.count_aircraft(position, table),
            Step::Return(unit) => self.lose_in_transit(position, unit, table),
            Step::OfferAerialSupply
            | Step::OfferSupport
            | Step::OfferFire(_)
            | Step::OfferReveal
            | Step::RevealBeforeAir
            | Step::KeepOne
            | Step::Advance
            | Step::Onward
            | Step::MassiveResponse => {}
        }
        None
    }

    /// Answers the decision that a step calls for. A step that has more to do pushes itself again.
    pub(crate) fn decide_step(
        &self,
        position: &mut Position,
        step: Step,
        play: &Move,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        position.pending.pop();
        let decided = match (step, play) {
            (
                Step::OfferAerialSupply
                | Step::OfferSupport
                | Step::OfferFire(_)
                | Step::OfferReveal
                | Step::RevealBeforeAir
                | Step::Advance
                | Step::Onward
                | Step::MassiveResponse,
                Move::Pass,
            ) => Ok(()),
            (Step::OfferAerialSupply, Move::AerialSupply { hex }) => {
                self.supply_by_air(position, *hex, table)
            }
            (Step::OfferSupport, Move::Support) => self.fly_in_support(position),
            (Step::OfferFire(offered), Move::Fire { fire, hex }) if offered == *fire => {
                self.fire_in_defence(position, *fire, *hex)
            }
            (Step::OfferReveal | Step::RevealBeforeAir, Move::Reveal { hex }) => {
                self.reveal(position, *hex, table).map(|()| position.pending.push(step))
            }
            (Step::InflictLoss | Step::TakeLoss | Step::KeepOne, Move::Choose { unit }) => {
                self.single_out(position, step, *unit, table)
            }
            (Step::Retreat, Move::Retreat { units, hex }) => {
                self.retreat(position, units, *hex, table)
            }
            (Step::Advance, Move::Advance { units }) => self.advance(position, units, table),
            (Step::Onward, Move::Onward { units, hex }) => {
                self.advance_onward(position, units, *hex, table)
            }
            (Step::MassiveResponse, Move::Retaliate { hex }) => {
                self.retaliate(position, *hex, table)
            }
            (Step::Blast { hex, steps }, Move::Choose { unit }) => {
                self.blast_one(position, hex, steps, *unit, table)
            }
            (Step::Return(unit), Move::Place { units, hex }) if *units == [unit] => {
                self.bring_back(position, unit, *hex, table)
            }
            (Step::Return(unit), Move::Pass) => self.forgo_return(position, unit, table),
            _ => Err(Due::Step(step).not_now()),
        };
        decided.inspect_err(|_| position.pending.push(step))
    }
}
