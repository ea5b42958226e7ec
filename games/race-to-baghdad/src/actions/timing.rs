//! When in a turn orders can be carried out (7.2).

use fieldpost_rules::{Fault, Timing};

use crate::rules::counters::Asset;
use crate::rules::field::Field;
use crate::rules::position::{Phase, Step};
use crate::{Chooser, RaceToBaghdad, Viewpoint};

/// For an order of one phase.
pub fn in_phase(game: &RaceToBaghdad, seat: Viewpoint<'_>, phase: Phase) -> Timing {
    in_phase_or(game, seat, phase, None)
}

/// Like [`in_phase`], with a better reason than that the phase is over, if there is one.
pub fn in_phase_or(
    game: &RaceToBaghdad,
    seat: Viewpoint<'_>,
    phase: Phase,
    too_late: Option<Fault>,
) -> Timing {
    let (field, now) = (game.field(seat.position), seat.position.phase);
    if now.is_set_up() && !phase.is_set_up() {
        Timing::Never(field.not_now().help("the first turn takes a file of its own"))
    } else if field.is_in(phase) {
        Timing::Now
    } else if phase >= now {
        Timing::Later
    } else {
        Timing::Never(too_late.unwrap_or_else(|| is_over(phase)))
    }
}

fn is_over(phase: Phase) -> Fault {
    if phase.is_set_up() {
        return Fault::against("43.6", "the set-up is over");
    }
    Fault::against("7.2", format!("the phase for {} is over", phase.title()))
        .help("a turn runs: strike, purchases, isr, moves, attacks, logistics moves, SOF missions")
}

pub fn no_battle_left() -> Fault {
    Fault::against("15.1", "there is no battle left to fight")
}

/// For an order that answers only some steps.
pub fn at_step(game: &RaceToBaghdad, seat: Viewpoint<'_>, answers: fn(&Step) -> bool) -> Timing {
    match seat.position.pending.last().is_some_and(answers) {
        true => Timing::Now,
        false => Timing::Never(game.field(seat.position).not_now()),
    }
}

impl<'a> Field<'a> {
    /// Whether this phase is waiting for orders, with no step to answer first.
    pub fn is_in(self, phase: Phase) -> bool {
        self.position.phase == phase && self.position.pending.is_empty()
    }

    /// The step at hand, unless the order has had its one answer.
    pub fn step_for(self, chooser: &Chooser<'_>) -> Option<&'a Step> {
        self.position.pending.last().filter(|_| chooser.is_first_move())
    }

    /// Whether the player has had no such asset all turn.
    pub fn lacks(self, asset: Asset) -> bool {
        self.owned(asset) == 0
    }
}
