//! Saying which units take the hits, on either side (16.3).

use std::cmp::Reverse;

use fieldpost_rules::actions::Offer;
use fieldpost_rules::{Id, Sorting, UnitId};

use super::names::{iraqi_unit, own_unit, own_units};
use super::timing::at_step;
use crate::rules::field::{Field, ids};
use crate::rules::moves::Move;
use crate::rules::position::{Battle, Step};
use crate::{Action, Chooser, NameKey, Next, Reaction};

const FOES: NameKey<UnitId> =
    NameKey::list("targets", iraqi_unit, "The units to hit first; after them, the strongest.");

pub const TARGETS: Action = Action::new(
    "Eliminate these Iraqi units first (16.3).",
    &[&FOES],
    |game, seat, _| at_step(game, seat, |step| matches!(step, Step::Targets { .. })),
    targets,
)
.standing(&[Reaction {
    word: "hit",
    on: &["targets"],
    about: "eliminate the units in `prefer` first",
    prefer: |game, side, prefer| prefer.faults(|name| iraqi_unit(game, side, name)),
    answer: |field, chooser, prefer| {
        chooser.follow(field, &TARGETS.order().with(&FOES, prefer.iter()))
    },
}]);

fn targets(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let (Some(&Step::Targets { hits }), Some(Battle { place, .. })) =
        (field.step_for(chooser), &field.position.battle)
    else {
        return Ok(None);
    };
    let prompt = "Which Iraqi units are hit? The strongest take the rest.";
    let prefer = chooser.set_of(&FOES, prompt, 0..=hits as usize, |_| {
        field.foes().into_iter().map(|foe| Offer::unit(foe.id).at(*place))
    })?;
    Ok(Some(field.aim(hits, &prefer).into()))
}

const OWN: NameKey<UnitId> = NameKey::list(
    "losses",
    own_unit,
    "The units to take hits first. Name a unit twice to lose both its steps.",
);

pub const LOSSES: Action = Action::new(
    "Put the hits on these units first (16.3).",
    &[&OWN],
    |game, seat, _| at_step(game, seat, |step| matches!(step, Step::Losses { .. })),
    losses,
)
.standing(&[Reaction {
    word: "take",
    on: &["losses"],
    about: "put the hits on the units in `prefer` first",
    prefer: own_units,
    answer: |field, chooser, prefer| {
        chooser.follow(field, &LOSSES.order().with(&OWN, prefer.iter()))
    },
}]);

fn losses(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let (Some(&Step::Losses { hits }), Some(Battle { place, .. })) =
        (field.step_for(chooser), &field.position.battle)
    else {
        return Ok(None);
    };
    let prefer = chooser.series(&OWN, "Which of your units takes each hit?", |so_far| {
        if so_far.len() < hits as usize {
            field.with_steps_left(*place, so_far)
        } else {
            Vec::new()
        }
    })?;
    Ok(Some(Move::Hit { units: field.spread_losses(hits, &prefer) }.into()))
}

impl Field<'_> {
    /// Those preferred, then the strongest.
    pub fn aim(self, hits: u32, prefer: &[UnitId]) -> Move {
        let mut foes = self.foes();
        foes.order_by(|foe| {
            let rank = prefer.iter().position(|id| *id == foe.id).unwrap_or(usize::MAX);
            (rank, Reverse((foe.strength, foe.is_asymmetric())))
        });
        Move::Hit { units: foes.iter().take(hits as usize).map(|foe| foe.id).collect() }
    }

    /// The units in a space that could take another hit after these.
    pub fn with_steps_left(self, place: Id, hit: &[UnitId]) -> Vec<UnitId> {
        let taken = |id: UnitId| hit.iter().filter(|one| **one == id).count();
        ids(self.fighters(place).filter(|unit| taken(unit.id) < self.steps(unit) as usize))
    }
}
