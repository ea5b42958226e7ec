//! Retreat and advance after combat (10.2, 17.6, 17.7).

use crate::rules::counters::{Counter, Nation};
use crate::rules::field::{Field, Piece, check_list};
use crate::rules::moves::Play;
use crate::rules::position::Step;
use crate::rules::rulings::{Cause, Ruling};
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::words::join;
use fieldpost_rules::{Fault, SortedMap, UnitId};

/// One unit's way back. With no path, it stands fast (17.6.1).
pub struct Retreat {
    unit: UnitId,
    from: Hex,
    path: Vec<Hex>,
}

fn no_battle() -> Fault {
    Fault::new("there is no battle")
}

impl<'a> Field<'a> {
    /// The units that must still retreat, and how far.
    pub fn retreaters(&self) -> impl Iterator<Item = (Piece<'a>, u8)> {
        let (units, hexes) = match self.position.pending.last() {
            Some(Step::Retreat { units, hexes }) => (units.as_slice(), *hexes),
            _ => (&[][..], 0),
        };
        units.iter().filter_map(move |id| Some((self.piece(*id)?, hexes)))
    }

    pub fn retreater(&self) -> Option<(Piece<'a>, u8)> {
        self.retreaters().next()
    }

    /// 17.6.1, 26.5: a city in which a unit need not retreat.
    pub fn is_refuge(&self, piece: &Piece<'_>, hex: Hex) -> bool {
        let site = self.site(hex);
        site.city
            && match self.is_home_turf(hex) {
                true => piece.contingent == Nation::Kurds,
                false => self.politics.side(site.country) == Some(piece.camp),
            }
    }

    /// Each hex in which a retreat may end, with the way there. Every step leads further from
    /// the start, and a retreat that would end overstacked goes on.
    pub fn retreats(&self, piece: &Piece<'_>, hexes: u8) -> SortedMap<Hex, Vec<Hex>> {
        let (land, start) = (&self.game.land, piece.hex);
        let mut ends =
            SortedMap::from_iter(self.is_refuge(piece, start).then_some((start, Vec::new())));
        let mut frontier =
            SortedMap::from_iter((!piece.counter.is_static()).then_some((start, Vec::new())));
        while !frontier.is_empty() {
            let mut ring = SortedMap::<Hex, Vec<Hex>>::new();
            for (&from, path) in &frontier {
                for (way, to) in land.map.around(from) {
                    let open = start.distance(to) > start.distance(from)
                        && land.is_overland(from, way)
                        && self.bar(piece.counter, Some(start), to).is_none()
                        && !self.enemy(to, piece.camp).zone;
                    if open {
                        ring.entry(to).or_insert_with(|| [path.as_slice(), &[to]].concat());
                    }
                }
            }
            ring.retain(|&hex, path| {
                let (far_enough, room) =
                    (path.len() >= hexes.into(), self.has_room(hex, &[piece.counter]));
                if room && (far_enough || self.is_refuge(piece, hex)) {
                    ends.insert(hex, path.clone());
                }
                !(room && far_enough)
            });
            frontier = ring;
        }
        ends
    }

    pub fn plan_retreat(&self, unit: UnitId, hex: Hex) -> Result<Retreat, Fault> {
        let Some((piece, hexes)) = self.retreaters().find(|(piece, _)| piece.id == unit) else {
            return Err(Fault::against("17.6", format!("{unit} has no retreat to make")));
        };
        let ends = self.retreats(&piece, hexes);
        let path = ends.get(&hex).cloned().ok_or_else(|| {
            Fault::against(
                "17.6",
                format!("the retreat of {unit} cannot end in {}", self.label(hex)),
            )
            .help(format!("it may end in {}", join(ends.keys(), ", ")))
        })?;
        Ok(Retreat { unit, from: piece.hex, path })
    }

    /// 17.7: the attackers that could still enter the hex that they have cleared.
    pub fn advancers(&self) -> Vec<Piece<'a>> {
        let Some(battle) = &self.position.battle else { return Vec::new() };
        let able = |piece: &Piece<'_>| {
            !piece.counter.is_static()
                && piece.hex.distance(battle.hex) == 1
                && self.bar(piece.counter, Some(piece.hex), battle.hex).is_none()
        };
        self.present(&battle.attackers).into_iter().filter(able).collect()
    }

    pub fn check_advance(&self, units: &[UnitId], onward: Option<Hex>) -> Result<(), Fault> {
        check_list(units, "17.7")?;
        let (able, mut counters) = (self.advancers(), Vec::<&Counter>::new());
        let hex = self.position.battle.as_ref().ok_or_else(no_battle)?.hex;
        for id in units {
            let Some(piece) = able.iter().find(|piece| piece.id == *id) else {
                return Err(Fault::against(
                    "17.7",
                    format!("{id} cannot advance into {}", self.label(hex)),
                ));
            };
            if let Some(onward) = onward {
                require!(piece.contingent.is_first_rate(), "17.7.1", "{id} advances only one hex");
                let way =
                    hex.direction_to(onward).filter(|way| self.game.land.is_overland(hex, *way));
                require!(
                    way.is_some(),
                    "17.7.1",
                    "{} is not next to {} by land",
                    self.label(onward),
                    self.label(hex)
                );
                self.check_entry(piece.counter, Some(piece.hex), onward)?;
            }
            counters.push(piece.counter);
        }
        self.check_room(onward.unwrap_or(hex), &counters)
    }
}

impl Play<'_, '_> {
    /// Settles the next unit's retreat if its owner has no choice.
    pub fn make_forced_retreat(&mut self) -> bool {
        let field = self.field();
        let Some((piece, hexes)) = field.retreater() else { return false };
        let (unit, from, ends) = (piece.id, piece.hex, field.retreats(&piece, hexes));
        let cause = if piece.counter.is_static() { Cause::Static } else { Cause::NoRetreat };
        if ends.len() > 1 {
            return false;
        }
        match ends.into_values().next() {
            Some(path) => self.retreat(Retreat { unit, from, path }),
            None => self.eliminate(unit, cause),
        }
        true
    }

    pub fn retreat(&mut self, Retreat { unit, from, path }: Retreat) {
        if let Some(Step::Retreat { units, .. }) = self.position.pending.last_mut() {
            units.retain(|id| *id != unit);
        }
        self.table.rule(match path.is_empty() {
            true => Ruling::StoodFast { unit, hex: from },
            false => Ruling::Retreated { unit, from, path: path.clone() },
        });
        self.go(&[unit], &path);
    }

    pub fn advance(&mut self, units: &[UnitId], onward: Option<Hex>) -> Result<(), Fault> {
        let battle = self.position.battle.as_mut().ok_or_else(no_battle)?;
        battle.attackers.retain(|id| !units.contains(id));
        let path: Vec<Hex> = std::iter::once(battle.hex).chain(onward).collect();
        self.table.rule(Ruling::Advanced { units: units.to_vec(), path: path.clone() });
        self.go(units, &path);
        Ok(())
    }
}
