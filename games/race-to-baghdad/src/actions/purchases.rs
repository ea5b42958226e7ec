//! Buying units and support assets, and refitting (10.0).

use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::{Id, Names, Order, Timing, UnitId};

use super::names::{each_unit, offer_places, own_unit, place, vp};
use super::timing::in_phase;
use crate::rules::counters::{Asset, Unit};
use crate::rules::field::Field;
use crate::rules::moves::Move;
use crate::rules::position::{Phase, Position};
use crate::{Action, Chooser, NameKey, Next, RaceToBaghdad, Viewpoint};

/// Units and assets are also for sale during the set-up (43.5).
pub fn buying_phase(position: &Position) -> Phase {
    if position.phase.is_set_up() { Phase::Deployment } else { Phase::Mobilization }
}

fn when_buying(game: &RaceToBaghdad, seat: Viewpoint<'_>, _: &Order) -> Timing {
    in_phase(game, seat, buying_phase(seat.position))
}

/// The units that can be paid for, after those already chosen.
fn affordable<'a>(
    field: &Field<'_>,
    chosen: &[UnitId],
    units: impl Iterator<Item = &'a Unit>,
    price: impl Fn(&Unit) -> u8,
) -> Vec<Offer> {
    let chosen = chosen.iter().filter_map(|id| field.game.counters.units.get(id));
    let spent: i32 = chosen.map(|unit| i32::from(price(unit))).sum();
    let units = units.filter(|unit| field.check_funds(spent + i32::from(price(unit))).is_ok());
    units.map(|unit| Offer::unit(unit.id).cost(vp(price(unit)))).collect()
}

pub const NEW_UNITS: NameKey<UnitId> = NameKey::some("mobilize", own_unit, "The units.");
const AT: NameKey<Id> =
    NameKey::list("at", place, "Bases, best first; without it, the first that can take each unit.")
        .or_empty();

pub const MOBILIZE: Action = Action::new(
    "Buy units, or buy back eliminated ones (10.2).",
    &[&NEW_UNITS, &AT],
    when_buying,
    mobilize,
)
.costly();

fn mobilize(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !field.is_in(buying_phase(field.position)) {
        return Ok(None);
    }
    let price = |unit: &Unit| field.game.charts.costs.of(unit.role).buy;
    let units = chooser.set(&NEW_UNITS, "Which units do you buy?", |so_far| {
        affordable(field, so_far, field.for_sale(), price)
    })?;
    chooser.best(&AT, "In which base?", || offer_places(field.active_bases()))?;
    let named = AT.names(chooser.order);
    each_unit(chooser, &units, |unit| {
        let bases = if named.is_empty() { &arrival_bases(field, unit) } else { &named };
        field.first_legal(bases, |at| Move::Mobilize { unit, at })
    })
}

/// Where a bought unit goes if its order does not say.
fn arrival_bases(field: &Field<'_>, unit: UnitId) -> Names {
    let hauls = field.game.counters.unit(unit).is_ok_and(Unit::is_logistics);
    match hauls || field.position.phase.is_set_up() {
        true => Names::of(field.active_bases()),
        false => Names::of([field.game.theater.arrivals]),
    }
}

pub const WORN_UNITS: NameKey<UnitId> = NameKey::some("refit", own_unit, "The units.");

pub const REFIT: Action = Action::new(
    "Bring reduced units back to full strength (10.3).",
    &[&WORN_UNITS],
    |game, seat, _| in_phase(game, seat, Phase::Mobilization),
    refit,
);

fn refit(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !field.is_in(Phase::Mobilization) {
        return Ok(None);
    }
    let price = |unit: &Unit| field.game.charts.costs.of(unit.role).refit;
    let units = chooser.set(&WORN_UNITS, "Which units are refitted?", |so_far| {
        let all = field.forces().map(|(unit, _)| unit);
        affordable(field, so_far, all.filter(|unit| field.check_refit(unit.id).is_ok()), price)
    })?;
    each_unit(chooser, &units, |unit| field.legal(Move::Refit { unit }))
}

pub const ASSET: ValueKey<Asset> = ValueKey::new("buy", "The kind of asset.");
pub const COUNT: ValueKey<u8> = ValueKey::new("count", "How many; without it, one.").optional();

pub const BUY: Action = Action::new(
    "Buy support assets: air, sof, isr or engineer (10.5).",
    &[&ASSET, &COUNT],
    when_buying,
    buy,
)
.titled("Buy assets")
.costly();

fn buy(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !chooser.is_first_move() {
        return Ok(None);
    }
    let asset = chooser.value(&ASSET, "What do you buy?", || {
        let open = Asset::ALL.into_iter().filter(|asset| field.check_purchase(*asset, 1).is_ok());
        open.map(|asset| Offer::of(asset).label(asset.noun()).cost(vp(field.price(asset, 1))))
    })?;
    let count = chooser.maybe(&COUNT, "How many?", || {
        let counts = 1..=field.assets_for_sale(asset);
        counts.map(|count| Offer::of(count).cost(vp(field.price(asset, count))))
    })?;
    Ok(Some(Move::Buy { asset, count: count.unwrap_or(1) }.into()))
}
