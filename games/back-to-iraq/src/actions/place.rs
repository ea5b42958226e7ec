//! Setting units up, and bringing back neutralized ones (3.1, AG 3.7).

use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Order, Sorting, Timing, UnitId};

use super::names::{own_unit, pick, place, places};
use super::timing::Moment;
use crate::rules::counters::{Camp, Counter};
use crate::rules::field::Field;
use crate::rules::geography::Country;
use crate::rules::moves::{Due, Move};
use crate::rules::set_up::Billet;
use crate::rules::stacking::Stack;
use crate::rules::steps::Step;
use crate::{Action, BackToIraq, Chooser, NameKey, Next, Reaction, Viewpoint};

pub const UNITS: NameKey<UnitId> = NameKey::some("place", own_unit, "The units.");
pub const AT: NameKey<Hex> =
    NameKey::some("at", place, "The first of these places that can take them.");

pub const PLACE: Action = Action::new(
    "Set up units in a hex, or shift some already placed.",
    &[&UNITS, &AT],
    timing,
    place_units,
)
.on_click()
.standing(&[Reaction {
    word: "place",
    on: &["sof-returns"],
    about: "in the first open place in `prefer`",
    prefer: places,
    answer: |field, _, prefer| match Due::of(field.position) {
        Due::Step(Step::Return(unit)) => field.come_back(unit, &field.hexes_named(prefer)?),
        _ => None,
    },
}]);

fn timing(_: &BackToIraq, seat: Viewpoint<'_>, _: &Order) -> Timing {
    let moment = Moment::of(seat);
    moment.only_if(matches!(moment.due, Due::SetUp | Due::Step(Step::Return(_))))
}

fn place_units(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !chooser.is_first_move() {
        return Ok(None);
    }
    if let Due::Step(Step::Return(unit)) = Due::of(field.position) {
        let units = chooser.set(&UNITS, "Which unit returns?", |_| [unit])?;
        require!(units == [unit], "AG 3.7", "the unit to place now is {unit}");
        let returns = |hex| field.check_return(unit, hex).map(|()| hex);
        let hex = chooser.first(&AT, "Where?", || field.places_to_return(unit), returns)?;
        return Ok(Some(Move::Place { units, hex }.into()));
    }
    let units = chooser.stack(&UNITS, "Which units are placed?", |_| field.placeable())?;
    let fits = |hex| field.check_placement(&units, hex).map(|()| hex);
    let hex = chooser.first(&AT, "Where?", || field.billets(&units), fits)?;
    Ok(Some(Move::Place { units, hex }.into()))
}

impl Field<'_> {
    /// The side's units, with those that are still waiting first.
    fn placeable(&self) -> Vec<UnitId> {
        let mut own: Vec<&Counter> =
            self.game.counters.units.values().filter(|counter| self.sets_up(counter)).collect();
        own.order_by(|counter| !self.is_waiting(counter));
        own.into_iter().map(|counter| counter.id).collect()
    }

    /// The hexes in which all of these units may begin, those that 3.8 needs filled first.
    fn billets(&self, units: &[UnitId]) -> impl Iterator<Item = Hex> {
        let counters: Vec<&Counter> =
            units.iter().filter_map(|id| self.game.counters.units.get(id)).collect();
        let (land, camp) = (&self.game.land, self.position.phase.camp());
        let is_kuwaiti = |hex: &Hex| land.country(*hex) == Country::Kuwait;
        let there = self.of(camp).filter(|piece| is_kuwaiti(&piece.hex)).count();
        let short = camp == Camp::Militant && there < self.game.scenario.units_in_kuwait;
        let kuwait = short.then(|| land.map.hexes().filter(is_kuwaiti)).into_iter().flatten();
        let hexes = self
            .open_siege_hexes()
            .into_iter()
            .chain(Vec::from_iter(kuwait))
            .chain(land.map.hexes());
        let stacks =
            counters.iter().try_fold(Stack::default(), |stack, one| stack.admit(one)).is_ok();
        let billets: Vec<Billet<'_>> = counters.iter().map(|one| self.game.billet(one)).collect();
        hexes.take_while(move |_| stacks).filter(move |hex| {
            billets.iter().all(|billet| self.game.is_in(billet, *hex))
                && counters.iter().all(|one| self.check_footing(one.kind.mobility(), *hex).is_ok())
        })
    }

    pub fn come_back(&self, unit: UnitId, wanted: &[Hex]) -> Option<Move> {
        pick(&self.places_to_return(unit), wanted).map(|hex| Move::Place { units: vec![unit], hex })
    }
}
