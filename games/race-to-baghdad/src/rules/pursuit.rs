//! Pursuit and rolling attacks (20.0, 21.0).

use crate::rules::counters::{Asset, Unit};
use crate::rules::field::{Field, Umpire, all_differ};
use crate::rules::position::{Cause, Step};
use crate::rules::rulings::Ruling;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, Id, UnitId};

impl<'a> Field<'a> {
    /// 12.2(3), 20.2, 20.4, 21.2, 23.8(5).
    fn check_pursuer(self, unit: &Unit) -> Result<(), Fault> {
        let (turn, id) = (&self.position.this_turn, unit.id);
        require!(!turn.pursued.contains(&id), "20.4", "{id} has pursued already");
        require!(!turn.landed.contains(&id), "20.2", "{id} came by air or sea this turn");
        require!(self.is_supported(id), "20.2", "{id} is out of support");
        let spent = unit.is_peshmerga() && turn.moved.contains(&id);
        require!(!spent, "12.2", "{id} has had its one space this turn");
        Ok(())
    }

    pub fn pursuers(self, from: Id) -> impl Iterator<Item = &'a Unit> {
        self.fighters(from).filter(move |unit| self.check_pursuer(unit).is_ok())
    }

    pub fn can_pursue(self, from: Id) -> bool {
        self.pursuers(from).next().is_some()
    }

    /// 20.3 to 20.5. A second space takes an engineer asset.
    pub fn check_pursuit(self, from: Id, units: &[UnitId], path: &[Id]) -> Result<(), Fault> {
        require!(!units.is_empty() && all_differ(units), "20.3", "no unit can pursue there");
        let Some(&to) = path.last().filter(|to| **to != from && path.len() <= 2) else {
            return Err(Fault::against("20.3", "a pursuit is one space, or two with engineers"));
        };
        self.check_assets(Asset::Engineer, path.len() - 1, "20.4")?;
        for &id in units {
            let Some(unit) = self.fighters(from).find(|unit| unit.id == id) else {
                return Err(Fault::against("20.1", format!("{id} did not win this battle")));
            };
            self.check_pursuer(unit)?;
            require!(!unit.is_peshmerga() || path.len() == 1, "36.3", "Peshmerga move one space");
            path.iter().try_for_each(|place| self.check_entry(unit, *place))?;
        }
        require!(units.len() <= self.room(to), "20.4", "that would overfill {}", self.name(to));
        self.check_road(from, path, true, 1)
    }
}

impl Umpire<'_, '_> {
    pub fn pursue(&mut self, units: &[UnitId], path: &[Id]) {
        let place_of = |umpire: &Self| umpire.position.units.get(units.first()?).copied();
        let Some(from) = place_of(self) else { return };
        self.use_up(Asset::Engineer, u8::from(path.len() > 1));
        let turn = &mut self.position.this_turn;
        turn.pursued.extend(units);
        turn.forded.retain(|unit| !units.contains(unit));
        let waiting = self.position.pending.len();
        self.travel(units, path, true, |path| Ruling::Pursued {
            units: units.to_vec(),
            from,
            path,
        });
        // 21.2: they fight as they are supported where they arrive.
        let cut_off = self.field().cut_off();
        self.position.unsupported.extend(units.iter().filter(|unit| cut_off.contains(unit)));
        // An ambush takes the place of the rolling attack.
        let ambushed = self.position.pending.len() > waiting;
        if let Some(place) = place_of(self).filter(|at| !ambushed && self.field().is_hostile(*at)) {
            self.position.schedule([Step::Engage { place, cause: Cause::RollingAttack }]);
        }
    }
}
