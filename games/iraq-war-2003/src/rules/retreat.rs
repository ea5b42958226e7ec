//! Retreats (13.5) and advances (13.6).

use crate::rules::field::{Bar, Field, Piece, counters};
use crate::rules::play::Play;
use crate::rules::position::{Mission, Target};
use crate::rules::rulings::Ruling;
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::words::list;
use fieldpost_rules::{Fault, SortedMap, UnitId};

/// The path to each hex in which a retreat may end.
pub type Retreats = SortedMap<Hex, Vec<Hex>>;

impl<'a> Field<'a> {
    /// Hexes nearer to supply come first. Among them, those with room; else the retreat goes on
    /// through the full ones. Only if that leads nowhere are the other hexes tried.
    fn fall_back(&self, piece: &Piece<'_>, path: &[Hex], seen: &mut Vec<Hex>) -> Retreats {
        let from = path.last().copied().unwrap_or(piece.hex);
        let here = self.distance_to_source(piece.nation, from);
        let open = self.game.land.overland(from).filter(|hex| {
            !seen.contains(hex)
                && self.bar(piece.nation, *hex).is_none()
                && !self.is_blocked(*hex, piece.camp)
        });
        let (nearer, others): (Vec<Hex>, Vec<Hex>) =
            open.partition(|hex| self.distance_to_source(piece.nation, *hex) < here.max(1));
        for hexes in [nearer, others] {
            let onward = |hex: Hex| [path, &[hex]].concat();
            let mut ends: Retreats = hexes
                .iter()
                .filter(|hex| self.has_room(&[*piece], **hex))
                .map(|&hex| (hex, onward(hex)))
                .collect();
            if ends.is_empty() {
                seen.extend(&hexes);
                for hex in hexes {
                    ends.extend(self.fall_back(piece, &onward(hex), seen));
                }
            }
            if !ends.is_empty() {
                return ends;
            }
        }
        Retreats::new()
    }

    /// A unit in a city may also stay where it is (13.5(8)).
    pub fn retreats(&self, unit: UnitId) -> Retreats {
        let Some(piece) = self.piece(unit) else { return Retreats::new() };
        let mut ends = self.fall_back(&piece, &[], &mut vec![piece.hex]);
        ends.extend(self.spot(piece.hex).city.map(|_| (piece.hex, Vec::new())));
        ends
    }

    /// The path of a unit's retreat to a hex.
    pub fn check_retreat(&self, unit: UnitId, hex: Hex) -> Result<Vec<Hex>, Fault> {
        let mut ends = self.retreats(unit);
        ends.remove(&hex).ok_or_else(|| {
            let open = list(ends.keys());
            Fault::against("13.5", format!("{unit} cannot retreat to {hex}; open to it: {open}"))
        })
    }

    /// The hex that a combat has emptied, and the attackers that could enter it.
    pub fn advancers(&self, mission: &Mission) -> Option<(Hex, Vec<Piece<'a>>)> {
        let Target::Battle(hex) = mission.target else { return None };
        let able = self.survivors(&mission.attackers);
        let open = able.first().is_some_and(|piece| {
            self.bar(piece.nation, hex).is_none_or(|bar| bar == Bar::TurkishZone)
        });
        (open && self.stack(hex).is_empty()).then_some((hex, able))
    }

    pub fn check_advance(&self, mission: &Mission, units: &[UnitId]) -> Result<(), Fault> {
        let (hex, able) = self
            .advancers(mission)
            .ok_or_else(|| Fault::against("13.6", "no hex has been cleared"))?;
        for id in units {
            require!(
                able.iter().any(|piece| piece.id == *id),
                "13.6",
                "{id} took no part in the attack"
            );
        }
        self.check_room(&counters(&self.own_stack(units)?), hex)
    }
}

impl Play<'_, '_> {
    pub fn retreat(&mut self, unit: UnitId, path: &[Hex]) {
        let Some(&from) = self.position.units.get(&unit) else { return };
        self.table.rule(Ruling::Retreated { unit, from, path: path.to_vec() });
        self.shift(unit, path);
    }

    /// 13.5(6), 13.5(7): a step is lost, unless the only way out is off the map.
    pub fn trap(&mut self, unit: UnitId) {
        let Some(&hex) = self.position.units.get(&unit) else { return };
        let off_map = self.game.land.map.around(hex).count() < 6;
        self.table.rule(Ruling::Trapped { unit, off_map });
        if off_map {
            self.remove(unit);
            self.table.rule(Ruling::Eliminated { unit });
        } else {
            self.lose_step(unit);
        }
    }

    pub fn advance(&mut self, units: &[UnitId], hex: Hex) {
        self.table.rule(Ruling::Advanced { units: units.to_vec(), hex });
        units.iter().for_each(|unit| self.shift(*unit, &[hex]));
    }
}
