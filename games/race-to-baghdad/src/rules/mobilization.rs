//! Buying and refitting (10.0, 43.5).

use crate::rules::counters::{Asset, Unit};
use crate::rules::field::{Field, Umpire};
use crate::rules::position::Phase;
use crate::rules::rulings::Ruling;
use fieldpost_rules::fault::require;
use fieldpost_rules::words::count;
use fieldpost_rules::{Fault, Id, UnitId};

impl<'a> Field<'a> {
    /// 2.3.
    pub fn check_in_use(self, unit: &Unit) -> Result<(), Fault> {
        let unused = self.game.quick_start && unit.is_logistics();
        require!(!unused, "2.3", "the quick start game has no logistics units");
        Ok(())
    }

    pub fn off_map(self) -> impl Iterator<Item = &'a Unit> {
        let units = self.game.counters.units.values();
        units.filter(move |unit| {
            !self.position.units.contains_key(&unit.id) && self.check_in_use(unit).is_ok()
        })
    }

    /// The mobilization box, with the units that have been eliminated (10.4).
    pub fn for_sale(self) -> impl Iterator<Item = &'a Unit> {
        let playing = !self.position.phase.is_set_up();
        self.off_map().filter(move |unit| !unit.is_irregular() && (playing || unit.start.is_none()))
    }

    /// 10.2, 10.4, 42.7, 43.5.
    pub fn check_mobilization(self, id: UnitId, at: Id) -> Result<(), Fault> {
        let unit = self.game.counters.unit(id)?;
        self.check_in_use(unit)?;
        require!(!self.position.units.contains_key(&id), "10.6", "{id} is already in play");
        require!(!unit.is_irregular(), "27.6", "{id} cannot be bought by name");
        let (opening, arrivals) =
            (self.position.phase == Phase::Deployment, self.game.theater.arrivals);
        require!(!opening || unit.start.is_none(), "43.4", "{id} is free: `place` it");
        require!(self.space(at).is_base(), "10.2", "new units arrive in a base");
        let allowed = opening || unit.is_logistics() || at == arrivals;
        require!(allowed, "42.7", "new combat units arrive in {}", self.name(arrivals));
        self.check_berth(unit, at)?;
        self.check_funds(self.game.charts.costs.of(unit.role).buy.into())
    }

    /// 10.3, 23.8(1).
    pub fn check_refit(self, id: UnitId) -> Result<(), Fault> {
        let (unit, _) = self.locate(id, "10.3")?;
        require!(self.position.reduced.contains(&id), "10.3", "{id} is at full strength");
        require!(self.is_supported(id), "10.3", "{id} is out of support");
        self.check_funds(self.game.charts.costs.of(unit.role).refit.into())
    }

    /// The assets of a kind in play, whether ready or used.
    pub fn owned(self, asset: Asset) -> u8 {
        self.position.ready[asset].saturating_add(self.position.used[asset])
    }

    pub fn assets_for_sale(self, asset: Asset) -> u8 {
        self.game.counters.assets[asset].saturating_sub(self.owned(asset))
    }

    pub fn price(self, asset: Asset, number: u8) -> i32 {
        i32::from(self.game.charts.costs.assets[asset]) * i32::from(number)
    }

    /// 10.5, 10.6.
    pub fn check_purchase(self, asset: Asset, number: u8) -> Result<(), Fault> {
        let left = self.assets_for_sale(asset);
        require!(number > 0, "10.5", "buy at least one");
        require!(number <= left, "10.6", "the counter mix has {} left", count(left, asset.noun()));
        self.check_funds(self.price(asset, number))
    }
}

impl Umpire<'_, '_> {
    pub fn mobilize(&mut self, unit: UnitId, at: Id) {
        let Ok(counter) = self.game.counters.unit(unit) else { return };
        self.position.units.insert(unit, at);
        self.position.reduced.remove(&unit);
        self.rule(Ruling::Mobilized { unit, at });
        self.spend(self.game.charts.costs.of(counter.role).buy.into());
    }

    pub fn refit(&mut self, unit: UnitId) {
        let Ok(counter) = self.game.counters.unit(unit) else { return };
        self.position.reduced.remove(&unit);
        self.rule(Ruling::Refitted { unit });
        self.spend(self.game.charts.costs.of(counter.role).refit.into());
    }

    pub fn buy(&mut self, asset: Asset, count: u8) {
        self.position.ready[asset] = self.position.ready[asset].saturating_add(count);
        self.rule(Ruling::Bought { asset, count });
        self.spend(self.field().price(asset, count));
    }
}
