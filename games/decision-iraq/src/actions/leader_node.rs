//! The two uses of a Leader Node chit (20.0).

use fieldpost_rules::{Order, Timing, UnitId};

use super::names::{Recruit, new_unit, own_unit, spot};
use super::timing::in_phase;
use crate::rules::chits::{Chit, Use};
use crate::rules::counters::Role;
use crate::rules::field::{Field, ids};
use crate::rules::hands::holds;
use crate::rules::position::Phase;
use crate::rules::regions::Spot;
use crate::{Action, Chooser, DecisionIraq, NameKey, Next, Viewpoint};

pub const RISING: NameKey<UnitId> =
    NameKey::some("promote", own_unit, "The first of these units that can rise.");

pub const PROMOTE: Action = Action::new(
    "Play a Leader Node to raise a unit one level.",
    &[&RISING],
    in_mobilization,
    promote,
)
.spending("leader-node");

fn in_mobilization(game: &DecisionIraq, seat: Viewpoint<'_>, _: &Order) -> Timing {
    in_phase(game, seat, Phase::Mobilization)
}

fn promote(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !chooser.is_first_move() {
        return Ok(None);
    }
    let held = holds(chooser.seat, Chit::LeaderNode);
    let own = || ids(field.of(field.phasing()).filter(|_| held));
    let play = chooser
        .first(&RISING, "Which unit rises?", own, |unit| field.playing(Use::Promote { unit }))?;
    Ok(Some(play.into()))
}

pub const KIND: NameKey<Recruit> =
    NameKey::one("recruit", new_unit, "A kind of militia, or an unused id.");
pub const AT: NameKey<Spot> =
    NameKey::some("at", spot, "The first of these places that can take it.");

pub const RECRUIT: Action = Action::new(
    "Play a Leader Node to place a militia unit for nothing.",
    &[&KIND, &AT],
    in_mobilization,
    recruit,
)
.spending("leader-node");

fn recruit(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !chooser.is_first_move() {
        return Ok(None);
    }
    let held = holds(chooser.seat, Chit::LeaderNode);
    let militia = || field.spare_kinds(|kind| held && kind.role == Role::Militia);
    let recruit = chooser.one(&KIND, "Which militia?", militia)?;
    let Some(name) = KIND.names(chooser.order).0.pop() else { return Ok(None) };
    let unit = field.counter_for(recruit, &name)?;
    let placed = |at| field.playing(Use::Recruit { unit, at });
    let kind = field.game.counters.kind_of(unit)?;
    let open =
        || field.likely_sites(kind).filter(|at| placed(*at).is_ok()).map(|at| field.offer(at));
    Ok(Some(chooser.first(&AT, "Where?", open, placed)?.into()))
}
