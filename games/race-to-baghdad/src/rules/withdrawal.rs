//! Falling back from a battle, or out of a crowded space (14.5, 19.0).

use crate::rules::battle::ROUNDS;
use crate::rules::counters::Unit;
use crate::rules::field::{Field, STACK, Umpire};
use crate::rules::position::Step;
use crate::rules::rulings::{Reason, Ruling, Upshot};
use crate::rules::spaces::Link;
use fieldpost_rules::fault::require;
use fieldpost_rules::words::list;
use fieldpost_rules::{Fault, Id, SortedMap, UnitId};

impl<'a> Field<'a> {
    /// The spaces that 19.2 allows, whoever withdraws.
    pub fn rearward(self, from: Id) -> impl Iterator<Item = Id> {
        let theater = &self.game.theater;
        let allowed = move |&(to, link): &(Id, Link)| {
            let (here, there) = (theater.number(from), theater.number(to));
            (there > here || there == here && link == Link::Lateral) && !self.is_hostile(to)
        };
        theater.map.around(from).filter(allowed).map(|(to, _)| to)
    }

    /// Those of the units that a place will take. A space may be overfilled, but not a base.
    fn admitted(self, units: &[&Unit], to: Id) -> Vec<UnitId> {
        let room = if self.space(to).is_base() { self.room(to) } else { usize::MAX };
        let welcome = units.iter().filter(|unit| self.check_entry(unit, to).is_ok());
        welcome.take(room).map(|unit| unit.id).collect()
    }

    /// Where the units in the battle can withdraw to. When they must go and no place takes
    /// them all, a place that takes some will do.
    pub fn ways_out(self) -> Vec<Id> {
        let Some(battle) = &self.position.battle else { return Vec::new() };
        let units = self.engaged();
        let taking = |least: usize| -> Vec<Id> {
            let ways = self.rearward(battle.place);
            ways.filter(|to| self.admitted(&units, *to).len() >= least).collect()
        };
        let whole = taking(units.len());
        if whole.is_empty() && battle.round >= ROUNDS { taking(1) } else { whole }
    }

    pub fn check_withdrawal(self, to: Id) -> Result<(), Fault> {
        let ways = self.ways_out();
        let open = || list(ways.iter().map(|way| self.name(*way)));
        require!(
            ways.contains(&to),
            "19.2",
            "you cannot withdraw to {}; open: {}",
            self.name(to),
            open()
        );
        Ok(())
    }

    /// The first space with too many combat units (14.2).
    pub fn crowded(self) -> Option<Id> {
        let mut stacks = SortedMap::<Id, usize>::new();
        for (_, at) in self.forces().filter(|(unit, _)| !unit.is_logistics()) {
            *stacks.entry(at).or_default() += 1;
        }
        let over = |(at, units): &(Id, usize)| *units > STACK && !self.space(*at).is_base();
        stacks.into_iter().find(over).map(|(at, _)| at)
    }

    /// Each unit that could leave the crowded space, with a place for it.
    pub fn ways_to_shed(self) -> Vec<(&'a Unit, Id)> {
        let Some(from) = self.crowded() else { return Vec::new() };
        let pairs =
            self.fighters(from).flat_map(|unit| self.rearward(from).map(move |to| (unit, to)));
        pairs.filter(|(unit, to)| !self.admitted(&[unit], *to).is_empty()).collect()
    }

    pub fn check_shedding(self, id: UnitId, to: Id) -> Result<(), Fault> {
        let open = self.ways_to_shed().iter().any(|(unit, way)| (unit.id, *way) == (id, to));
        require!(open, "14.5", "{id} cannot leave the crowded space for {}", self.name(to));
        Ok(())
    }
}

impl Umpire<'_, '_> {
    /// Ends the battle with CENTCOM leaving it; with nowhere to go, its units are lost.
    pub fn withdraw(&mut self, to: Option<Id>) {
        let field = self.game.field(self.position);
        let Some(battle) = field.position.battle.clone() else { return };
        let engaged = field.engaged();
        let units = to.map(|to| field.admitted(&engaged, to)).unwrap_or_default();
        let trapped: Vec<UnitId> =
            engaged.iter().map(|unit| unit.id).filter(|id| !units.contains(id)).collect();
        self.close_battle(if battle.round < ROUNDS { Upshot::Withdrew } else { Upshot::Draw });
        if let Some(to) = to {
            self.fall_back(&units, battle.place, to, false);
        }
        self.lose_trapped(&trapped);
        self.drive_back_logistics(None);
    }

    /// 19.2, 19.3.
    fn fall_back(&mut self, units: &[UnitId], from: Id, to: Id, overstacked: bool) {
        let ruling = Ruling::Withdrew { units: units.to_vec(), from, to, overstacked };
        self.travel(units, &[to], false, |_| ruling);
        self.score(Reason::Withdrawal, -(units.len() as i32));
    }

    fn lose_trapped(&mut self, units: &[UnitId]) {
        let cost: i32 = units.iter().map(|unit| self.eliminate(*unit, true)).sum();
        self.score(Reason::Casualties, -cost);
    }

    /// Moves one unit out of a crowded space, or loses it, and looks again.
    pub fn shed(&mut self, unit: UnitId, to: Option<Id>) {
        self.position.schedule([Step::Overstack]);
        match self.position.units.get(&unit).copied().zip(to) {
            Some((from, to)) => self.fall_back(&[unit], from, to, true),
            None => self.lose_trapped(&[unit]),
        }
    }

    /// A crowded space that nobody can leave loses its weakest unit.
    pub fn disband_excess(&mut self) {
        let field = self.field();
        let weakest = |place| field.fighters(place).min_by_key(|unit| field.strength(unit));
        if let Some(unit) = field.crowded().and_then(weakest).map(|unit| unit.id) {
            self.shed(unit, None);
        }
    }
}
