//! Stacking (8.0).

use crate::rules::counters::{Camp, Counter};
use crate::rules::field::{Field, Piece, counters};
use fieldpost_rules::Fault;
use fieldpost_rules::board::Hex;

/// 8.1.
const STACKING_LIMIT: usize = 3;

/// 8.1. The fault says why these units may not share a hex.
pub fn check_stack(stack: &[&Counter]) -> Result<(), Fault> {
    crowding(stack).map_or(Ok(()), |why| Err(Fault::against("8.1", why)))
}

pub fn crowding(stack: &[&Counter]) -> Option<&'static str> {
    let weight: usize = stack.iter().map(|one| 1 + usize::from(one.large)).sum();
    if weight > STACKING_LIMIT {
        Some("a hex holds three units, and an Iraqi division counts as two")
    } else if stack.windows(2).any(|pair| pair[0].nation != pair[1].nation) {
        Some("units of different nationalities do not stack")
    } else {
        (!one_division(stack)).then_some("units of different divisions do not stack")
    }
}

pub fn one_division(units: &[&Counter]) -> bool {
    let mut divisions = units.iter().filter_map(|one| one.division);
    divisions.next().is_none_or(|first| divisions.all(|other| other == first))
}

impl Field<'_> {
    /// Whether units may stop in a hex with those that are there (8.2).
    pub fn check_room(&self, units: &[&Counter], hex: Hex) -> Result<(), Fault> {
        let fault = |why| Err(Fault::against("8.1", format!("there is no room in {hex}: {why}")));
        self.crowding_in(units, hex).map_or(Ok(()), fault)
    }

    pub fn crowding_in(&self, units: &[&Counter], hex: Hex) -> Option<&'static str> {
        if Camp::BOTH.iter().all(|camp| !self.has_units(hex, *camp)) {
            return crowding(units);
        }
        let others = self
            .pieces()
            .iter()
            .filter(|piece| piece.hex == hex && units.iter().all(|one| one.id != piece.id));
        crowding(
            &others.map(|piece| piece.counter).chain(units.iter().copied()).collect::<Vec<_>>(),
        )
    }

    pub fn has_room(&self, stack: &[Piece<'_>], hex: Hex) -> bool {
        self.crowding_in(&counters(stack), hex).is_none()
    }

    /// Whether a move may end in a hex: it is land, and has room.
    pub fn may_stop(&self, units: &[&Counter], hex: Hex) -> bool {
        self.spot(hex).is_land() && self.crowding_in(units, hex).is_none()
    }
}
