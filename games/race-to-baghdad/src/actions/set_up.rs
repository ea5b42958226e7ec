//! Placing the starting units, and buying Peshmerga (43.4, 43.5).

use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::{Id, Order, Timing, UnitId};
use serde::{Deserialize, Serialize};

use super::names::{each_unit, offer_places, own_unit, place, vp};
use super::timing::in_phase;
use crate::rules::counters::Role;
use crate::rules::field::{Field, ids};
use crate::rules::moves::Move;
use crate::rules::position::Phase;
use crate::{Action, Chooser, NameKey, Next, RaceToBaghdad, Viewpoint};

#[derive(Clone, Copy, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// The set-up that comes with the counters.
    Suggested,
}

fn in_deployment(game: &RaceToBaghdad, seat: Viewpoint<'_>, _: &Order) -> Timing {
    in_phase(game, seat, Phase::Deployment)
}

pub const LAYOUT: ValueKey<Layout> = ValueKey::new("setup", "Which set-up to use.");

pub const SET_UP: Action = Action::new(
    "Place every starting unit that is not yet placed.",
    &[&LAYOUT],
    in_deployment,
    set_up,
)
.titled("Set up");

fn set_up(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !field.is_in(Phase::Deployment) {
        return Ok(None);
    }
    let suggested = || [Offer::of(Layout::Suggested).label("The suggested set-up")];
    chooser.value(&LAYOUT, "Which set-up?", suggested)?;
    Ok(field.undeployed().find_map(|unit| {
        Some(Move::Deploy { unit: unit.id, at: field.suggested_place(unit)? }.into())
    }))
}

const UNITS: NameKey<UnitId> = NameKey::some("place", own_unit, "The units.");
const AT: NameKey<Id> =
    NameKey::some("at", place, "Each goes to the first of these places that can take it.");

pub const PLACE: Action = Action::new(
    "Place starting units, each in the first place that can take it (43.4).",
    &[&UNITS, &AT],
    in_deployment,
    place_units,
)
.on_click();

fn place_units(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !field.is_in(Phase::Deployment) {
        return Ok(None);
    }
    let units = chooser.set(&UNITS, "Which units are placed?", |_| {
        let placed = field.forces().map(|(unit, _)| unit).filter(|unit| unit.start.is_some());
        ids(field.undeployed().chain(placed))
    })?;
    let takes_all = |at| units.iter().try_for_each(|unit| field.check_deployment(*unit, at));
    chooser.best(&AT, "Where?", || offer_places(field.spaces_where(takes_all)))?;
    let places = AT.names(chooser.order);
    each_unit(chooser, &units, |unit| field.first_legal(&places, |at| Move::Deploy { unit, at }))
}

const AREAS: NameKey<Id> = NameKey::some("recruit", place, "A Kurdish space for each unit.");

pub const RECRUIT: Action = Action::new(
    "Buy a Peshmerga unit for each Kurdish space listed (43.5).",
    &[&AREAS],
    in_deployment,
    recruit,
)
.titled("Recruit Peshmerga");

fn recruit(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !field.is_in(Phase::Deployment) {
        return Ok(None);
    }
    let areas = chooser.series(&AREAS, "Where does each Peshmerga unit go?", |so_far| {
        let price = i32::from(field.game.charts.costs.of(Role::Peshmerga).buy);
        let number = so_far.len() + 1;
        let one_more = number <= field.recruits_left().min(field.peshmerga_bin().len())
            && field.check_funds(price * number as i32).is_ok();
        let has_room = |at: &Id| so_far.iter().filter(|one| *one == at).count() < field.room(*at);
        let open = field.spaces_where(|at| field.check_recruit(at));
        let open = open.filter(|at| one_more && has_room(at));
        open.map(|at| Offer::place(at).cost(vp(price))).collect::<Vec<_>>()
    })?;
    Ok(areas.get(chooser.done.len()).map(|&at| Move::Recruit { at }.into()))
}
