//! Looking at a position, and changing it.

use std::cmp::Reverse;

use crate::rules::charts::Activation;
use crate::rules::counters::{Asset, Iraqi, Unit};
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use crate::rules::spaces::{Bridge, Space};
use crate::{CENTCOM, RaceToBaghdad, Tabletop};
use fieldpost_rules::fault::require;
use fieldpost_rules::id::in_both;
use fieldpost_rules::words::count;
use fieldpost_rules::{Better, Die, Fault, Id, SortedSet, Sorting, UnitId};

/// 14.2.
pub const STACK: usize = 5;

/// A position with the game that gives it meaning. It holds nothing secret.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub game: &'a RaceToBaghdad,
    pub position: &'a Position,
}

/// Carries out what [`Field`] has found legal, and plays Iraq.
pub struct Umpire<'a, 't> {
    pub game: &'a RaceToBaghdad,
    pub position: &'a mut Position,
    pub table: &'a mut Tabletop<'t>,
}

pub fn ids<'a>(units: impl IntoIterator<Item = &'a Unit>) -> Vec<UnitId> {
    units.into_iter().map(|unit| unit.id).collect()
}

pub fn all_differ<T: Ord>(items: &[T]) -> bool {
    items.iter().collect::<SortedSet<_>>().len() == items.len()
}

impl<'a> Field<'a> {
    pub fn space(self, id: Id) -> &'a Space {
        self.game.theater.space(id)
    }

    pub fn name(self, id: Id) -> &'a str {
        self.game.theater.map.name(id)
    }

    /// Every CENTCOM unit on the map, and where it is.
    pub fn forces(self) -> impl Iterator<Item = (&'a Unit, Id)> {
        in_both(&self.position.units, &self.game.counters.units).map(|(_, at, unit)| (unit, *at))
    }

    pub fn units_at(self, place: Id) -> impl Iterator<Item = &'a Unit> {
        let here = self.position.units.iter().filter(move |(_, at)| **at == place);
        here.filter_map(move |(id, _)| self.game.counters.units.get(id))
    }

    pub fn fighters(self, place: Id) -> impl Iterator<Item = &'a Unit> {
        self.units_at(place).filter(|unit| !unit.is_logistics())
    }

    /// A unit that must be on the map.
    pub fn locate(self, id: UnitId, rule: &'static str) -> Result<(&'a Unit, Id), Fault> {
        let absent = || Fault::against(rule, format!("{id} is not on the map")).word(id);
        Ok((self.game.counters.unit(id)?, *self.position.units.get(&id).ok_or_else(absent)?))
    }

    pub fn is_occupied(self, place: Id) -> bool {
        self.position.units.values().any(|at| *at == place)
    }

    /// The strength on the side that is up.
    pub fn strength(self, unit: &Unit) -> u32 {
        let back = unit.reduced.filter(|_| self.position.reduced.contains(&unit.id));
        back.unwrap_or(unit.strength).into()
    }

    /// 16.5.
    pub fn steps(self, unit: &Unit) -> u32 {
        1 + u32::from(unit.reduced.is_some() && !self.position.reduced.contains(&unit.id))
    }

    pub fn iraqis_at(self, place: Id) -> impl Iterator<Item = &'a Iraqi> {
        let here = self.position.iraqis.iter().filter(move |(_, at)| **at == place);
        here.filter_map(move |(id, _)| self.game.counters.iraqis.get(id))
    }

    pub fn face_down_at(self, place: Id) -> impl Iterator<Item = UnitId> {
        self.position.face_down.iter().filter(move |(_, at)| **at == place).map(|(id, _)| *id)
    }

    /// The Iraqi counters in a space, whichever way up.
    pub fn enemies(self, place: Id) -> usize {
        let Position { iraqis, face_down, .. } = self.position;
        iraqis.values().chain(face_down.values()).filter(|at| **at == place).count()
    }

    pub fn is_hostile(self, place: Id) -> bool {
        let Position { iraqis, face_down, .. } = self.position;
        iraqis.values().any(|at| *at == place) || face_down.values().any(|at| *at == place)
    }

    /// The spaces where both sides have combat units (15.1).
    pub fn contested(self) -> SortedSet<Id> {
        let Position { iraqis, face_down, .. } = self.position;
        let held: SortedSet<Id> = iraqis.values().chain(face_down.values()).copied().collect();
        let met = self.forces().filter(|(unit, at)| !unit.is_logistics() && held.contains(at));
        met.map(|(_, at)| at).collect()
    }

    pub fn is_blown(self, from: Id, to: Id) -> bool {
        self.position.blown.contains(&Bridge::between(from, to))
    }

    /// 42.5, 42.6.
    pub fn activation(self, base: Id) -> Activation {
        match self.game.charts.activation.bases.contains_key(&base) {
            true => self.position.bases.get(&base).copied().unwrap_or_default(),
            false => Activation::Full,
        }
    }

    pub fn is_active_base(self, place: Id) -> bool {
        self.space(place).is_base() && self.activation(place) != Activation::None
    }

    /// The activated bases, those with the most vectors first.
    pub fn active_bases(self) -> Vec<Id> {
        let theater = &self.game.theater;
        let all = theater.ids();
        let mut bases: Vec<Id> = all.filter(|id| self.is_active_base(*id)).collect();
        bases.order_by(|base| Reverse(theater.lines_through(*base).count()));
        bases
    }

    /// Whether a unit may ever be in a place.
    pub fn check_entry(self, unit: &Unit, place: Id) -> Result<(), Fault> {
        let area = self.game.theater.map.areas.get(&place);
        let area =
            area.ok_or_else(|| Fault::against("12.3", format!("there is no space {place}")))?;
        let (space, name, id) = (&area.facts, &area.name, unit.id);
        if unit.is_peshmerga() {
            require!(!space.is_base(), "42.13", "Peshmerga may not enter a base");
            require!(!space.sunni, "12.2", "{name} is in the Sunni Triangle, closed to Peshmerga");
        }
        if space.is_base() {
            let level = self.activation(place);
            let light = unit.is_special() || unit.is_logistics();
            let open = level == Activation::Full || level == Activation::Partial && light;
            require!(open, "42.6", "{name} is {level}, and closed to {id}");
        }
        Ok(())
    }

    /// How many more combat units a place can keep (14.2, 42.11).
    pub fn room(self, place: Id) -> usize {
        let space = self.space(place);
        let limit =
            if space.is_base() { space.limit.map_or(usize::MAX, usize::from) } else { STACK };
        limit.saturating_sub(self.fighters(place).count())
    }

    /// Whether a unit may be put in a place and stay there.
    pub fn check_berth(self, unit: &Unit, place: Id) -> Result<(), Fault> {
        self.check_entry(unit, place)?;
        let (in_base, name) = (self.space(place).is_base(), self.name(place));
        if unit.is_logistics() {
            let alone = in_base || !self.units_at(place).any(Unit::is_logistics);
            require!(alone, "14.2", "{name} already has a logistics unit");
        } else {
            require!(
                self.room(place) > 0,
                if in_base { "42.11" } else { "14.2" },
                "{name} is full"
            );
        }
        Ok(())
    }

    pub fn check_assets(
        self,
        asset: Asset,
        wanted: usize,
        rule: &'static str,
    ) -> Result<(), Fault> {
        let ready = self.position.ready[asset];
        let needed = || count(wanted, asset.noun());
        require!(
            wanted <= ready.into(),
            rule,
            "this takes {}, and you have {ready} ready",
            needed()
        );
        Ok(())
    }
}

impl Umpire<'_, '_> {
    pub fn field(&self) -> Field<'_> {
        self.game.field(self.position)
    }

    pub fn rule(&mut self, ruling: Ruling) {
        self.table.rule(ruling);
    }

    /// Rolls a die on which CENTCOM hopes for one end.
    pub fn roll(&mut self, purpose: &'static str, better: Better) -> u32 {
        self.table.roll(Die::six(purpose).favouring(CENTCOM, better))
    }

    /// Picks from a bin whose contents everyone can work out, so the die is public.
    pub fn draw<T: Ord>(&mut self, bin: &mut Vec<T>, purpose: &'static str) -> Option<T> {
        fieldpost_rules::chance::draw(bin, |size| self.table.roll(Die::of(size, purpose)))
    }

    /// Moves assets from the available box to the used box (29.2).
    pub fn use_up(&mut self, asset: Asset, number: u8) {
        let Position { ready, used, .. } = self.position;
        ready[asset] = ready[asset].saturating_sub(number);
        used[asset] = used[asset].saturating_add(number);
    }
}
