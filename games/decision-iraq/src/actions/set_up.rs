//! Setting up (3.2, 3.3).

use fieldpost_rules::{Order, Sorting, Timing, UnitId};

use super::names::{Glossary, own_unit, spot};
use super::timing::in_phase;
use crate::rules::field::Field;
use crate::rules::moves::Move;
use crate::rules::position::Phase;
use crate::rules::regions::Spot;
use crate::{Action, Chooser, DecisionIraq, NameKey, Next, Viewpoint};

const SET_UPS: Glossary<()> = Glossary("set-up", &[("suggested", ())]);

pub const WHICH: NameKey<()> =
    NameKey::one("setup", |_, _, name| SET_UPS.read(name), "\"suggested\".");

pub const SET_UP: Action = Action::new(
    "Accept the suggested set-up for every unit not yet placed.",
    &[&WHICH],
    in_set_up,
    set_up,
)
.titled("Set up");

fn in_set_up(game: &DecisionIraq, seat: Viewpoint<'_>, _: &Order) -> Timing {
    in_phase(game, seat, Phase::SetUp)
}

fn set_up(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !field.position.is_in(Phase::SetUp) {
        return Ok(None);
    }
    chooser.one(&WHICH, "Which set-up?", || {
        SET_UPS.offers(|()| Some("The suggested set-up".into()))
    })?;
    Ok(field.next_suggestion().map(|(unit, at)| Move::Deploy { unit, at }.into()))
}

const UNITS: NameKey<UnitId> = NameKey::some("place", own_unit, "The units.");
const AT: NameKey<Spot> =
    NameKey::some("at", spot, "Each goes to the first of these places that can take it.");

pub const PLACE: Action =
    Action::new("Set up units, or shift some already placed.", &[&UNITS, &AT], in_set_up, place)
        .on_click();

fn place(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !field.position.is_in(Phase::SetUp) {
        return Ok(None);
    }
    let units = chooser.stack(&UNITS, "Which units are placed?", |so_far| {
        let alike = field.groups().filter(|group| so_far.iter().all(|id| group.units.contains(id)));
        let mut units: Vec<UnitId> = alike.flat_map(|group| &group.units).copied().collect();
        units.order_by(|id| field.piece(*id).is_some());
        units
    })?;
    let Some(&unit) = units.get(chooser.done.len()) else { return Ok(None) };
    let open = || field.starting_spots(unit).map(|at| field.offer(at));
    let at =
        chooser.first(&AT, "Where?", open, |at| field.check_deployment(unit, at).map(|_| at))?;
    Ok(Some(Move::Deploy { unit, at }.into()))
}
