//! Buying units, and taking them off the map (12.0).

use fieldpost_rules::actions::Offer;
use fieldpost_rules::{Fault, Name, Order, Timing, UnitId};

use super::names::{Glossary, Recruit, new_unit, own_unit, spot};
use super::timing::in_phase;
use crate::rules::counters::Kind;
use crate::rules::field::{Field, ids};
use crate::rules::moves::{Due, Move, Purse};
use crate::rules::position::Phase;
use crate::rules::regions::Spot;
use crate::{Action, Chooser, DecisionIraq, NameKey, Next, Viewpoint};

const PURSES: Glossary<Purse> = Glossary(
    "way to pay",
    &[
        ("netwar", Purse::Netwar),
        ("call-up", Purse::CallUp),
        ("jihad", Purse::CallUp),
        ("surge", Purse::CallUp),
    ],
);

pub const KINDS: NameKey<Recruit> = NameKey::some(
    "mobilize",
    new_unit,
    "Kinds, or unused ids by which later orders can name the new units.",
);
pub const AT: NameKey<Spot> =
    NameKey::some("at", spot, "Each goes to the first of these places that can take it.");
pub const PAY: NameKey<Purse> = NameKey::one(
    "pay",
    |_, _, name| PURSES.read(name),
    "\"netwar\" or \"call-up\"; without it, Jihad or Surge points while they last.",
)
.optional();

pub const MOBILIZE: Action = Action::new(
    "Buy units by kind, or by an unused id so that later orders can name them. Each goes to the first place in `at` that can take it (12.1).",
    &[&KINDS, &AT, &PAY],
    timing,
    mobilize,
).costly();

/// 27.13 lets units be bought during the set-up.
fn timing(game: &DecisionIraq, seat: Viewpoint<'_>, _: &Order) -> Timing {
    let setting_up = seat.position.phase == Phase::SetUp;
    in_phase(game, seat, if setting_up { Phase::SetUp } else { Phase::Mobilization })
}

fn mobilize(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !matches!(field.position.due(), Due::Phase(Phase::SetUp | Phase::Mobilization)) {
        return Ok(None);
    }
    let on_sale = field.position.phase != Phase::SetUp || field.game.options.more_mnf;
    chooser.series(&KINDS, "Which units are bought?", |_| field.spare_kinds(move |_| on_sale))?;
    let names = KINDS.names(chooser.order);
    let Some(name) = names.0.get(chooser.done.len()) else { return Ok(None) };
    let (unit, pay) =
        (field.counter_for(chooser.find(&KINDS, name)?, name)?, field.ask_purse(chooser)?);
    let bought = |at| {
        let purse = field.purse(pay, |purse| field.check_mobilization(unit, at, purse))?;
        Ok(Move::Mobilize { unit, at, purse })
    };
    let kind = field.game.counters.kind_of(unit)?;
    let priced = |at| Some(field.offer(at).cost(field.price(kind, at).ok()?));
    let open = || field.likely_sites(kind).filter(|at| bought(*at).is_ok()).filter_map(priced);
    Ok(Some(chooser.first(&AT, "Where?", open, bought)?.into()))
}

const LEAVING: NameKey<UnitId> = NameKey::some("demobilize", own_unit, "The units.");

pub const DEMOBILIZE: Action = Action::new(
    "Take units off the map, to free their counters (12.8).",
    &[&LEAVING],
    |game, seat, _| in_phase(game, seat, Phase::Mobilization),
    demobilize,
)
.costly();

fn demobilize(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let units =
        chooser.set(&LEAVING, "Which units leave the map?", |_| ids(field.of(field.phasing())))?;
    Ok(chooser.is_first_move().then(|| Move::Demobilize { units }.into()))
}

impl Field<'_> {
    /// The side's kinds of unit that have a counter to spare.
    pub fn spare_kinds(&self, wanted: impl Fn(&Kind) -> bool) -> impl Iterator<Item = Offer> {
        let own = self.game.counters.kinds_for(self.phasing());
        let spare = own.filter(move |kind| wanted(kind) && self.spare_ids(kind).next().is_some());
        spare.map(|kind| Offer::of(kind.id).label(&kind.name))
    }

    pub fn counter_for(&self, recruit: Recruit, name: &Name) -> Result<UnitId, Fault> {
        let kind = self.game.counters.find_kind(&Name::of(recruit.kind))?;
        recruit.unit.or_else(|| self.spare_ids(kind).next()).ok_or_else(|| {
            Fault::against("12.9", format!("every {} counter is in play", kind.name)).word(name)
        })
    }

    /// There is a choice only while Jihad or Surge points last.
    pub fn ask_purse(&self, chooser: &Chooser<'_>) -> Result<Option<Purse>, Fault> {
        let named = chooser.best(&PAY, "Pay with what?", || {
            let points = format!("{} points", self.phasing().call_up());
            let both =
                [Offer::of("netwar").label("The Netwar index"), Offer::of("call-up").label(points)];
            both.into_iter().filter(|_| self.position.done.call_up_points > 0)
        })?;
        Ok(named.first().copied())
    }

    /// The purse that an order names; otherwise Jihad or Surge points, if they are enough.
    pub fn purse<T>(
        &self,
        named: Option<Purse>,
        check: impl Fn(Purse) -> Result<T, Fault>,
    ) -> Result<Purse, Fault> {
        let free = || self.position.done.call_up_points > 0 && check(Purse::CallUp).is_ok();
        let purse = named.unwrap_or_else(|| if free() { Purse::CallUp } else { Purse::Netwar });
        check(purse).map(|_| purse)
    }
}
