//! Setting up (3.0) and bringing on reinforcements (16.8).

use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Order, Reading, Timing, UnitId};
use serde::{Deserialize, Serialize};

use super::names::{ground_unit, place};
use super::timing::in_phase;
use crate::rules::counters::Counter;
use crate::rules::field::Field;
use crate::rules::moves::{Due, Move};
use crate::rules::position::Phase;
use crate::rules::stacking::crowding;
use crate::{Action, Chooser, IraqWar2003, NameKey, Next, Viewpoint};

#[derive(Clone, Copy, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// Each unit goes to its usual station, or as near as it may.
    Suggested,
}

fn timing(game: &IraqWar2003, seat: Viewpoint<'_>, _: &Order) -> Timing {
    let setting_up = seat.position.phase == Phase::SetUp;
    in_phase(
        &game.field(seat.position),
        if setting_up { Phase::SetUp } else { Phase::Reinforcement },
    )
}

pub const LAYOUT: ValueKey<Layout> = ValueKey::new("setup", "The layout to follow.");

pub const SET_UP: Action =
    Action::new("Place every waiting unit as suggested.", &[&LAYOUT], timing, set_up)
        .titled("Set up");

fn set_up(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let Some(Due::Phase(Phase::SetUp | Phase::Reinforcement)) = field.due() else {
        return Ok(None);
    };
    let suggested = || [Offer::of(Layout::Suggested).label("The suggested set-up")];
    chooser.value(&LAYOUT, "Which set-up?", suggested)?;
    Ok(field.suggestion().map(Reading::from))
}

const UNITS: NameKey<UnitId> = NameKey::some("place", ground_unit, "The units.");
const AT: NameKey<Hex> =
    NameKey::some("at", place, "Each takes the first of these places that will have it.");

pub const PLACE: Action =
    Action::new("Set up units or bring on reinforcements.", &[&UNITS, &AT], timing, place_units)
        .on_click();

fn place_units(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !field.is_in_a_phase() {
        return Ok(None);
    }
    let counters = |units: &[UnitId]| -> Vec<&Counter> {
        units.iter().filter_map(|id| field.game.counters.ground.get(id)).collect()
    };
    let units = chooser.set(&UNITS, "Which units are placed?", |so_far| {
        let stack = counters(so_far);
        let joins =
            move |one: &&Counter| field.billets([&stack[..], &[*one]].concat()).next().is_some();
        field.waiting().into_iter().filter(joins).map(|counter| counter.id)
    })?;
    let Some(&unit) = units.get(chooser.done.len()) else { return Ok(None) };
    let open = || field.billets(counters(&units));
    Ok(Some(
        chooser.first(&AT, "Where?", open, |hex| field.legal(Move::Place { unit, hex }))?.into(),
    ))
}

impl Field<'_> {
    /// The hexes that are in the zones of all these units, and have room for them together.
    fn billets(&self, stack: Vec<&Counter>) -> impl Iterator<Item = Hex> {
        let zone = |counter: &Counter| self.game.land.zone(counter.zone);
        let first = stack.first().filter(|_| crowding(&stack).is_none()).map(|one| zone(one));
        first.into_iter().flatten().copied().filter(move |hex| {
            stack.iter().skip(1).all(|one| zone(one).contains(hex))
                && self.crowding_in(&stack, *hex).is_none()
        })
    }
}
