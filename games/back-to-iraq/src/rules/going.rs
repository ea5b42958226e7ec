//! What the map alone fixes about marches and roads, worked out once and then looked up.

use std::sync::OnceLock;

use crate::BackToIraq;
use crate::rules::advanced::targets::Target;
use crate::rules::counters::{Camp, Mobility, Nation, Trait};
use crate::rules::field::{Field, Piece};
use fieldpost_rules::board::{Direction, Grid, Hex, Points, Reach};

/// One step's cost in quarters, by terrain and politics.
#[derive(Clone, Copy, Default)]
struct Fare {
    quarters: u16,
    is_open: bool,
    river_die: bool,
    /// Whether it may be a step of a supply line off the roads (8.11).
    carries: bool,
}

/// Each hex is worked out when a search first leaves it, since one turn sees little of the map.
type FareTable = Grid<OnceLock<[Fare; 6]>>;

/// What a unit pays, from the table that it shares with its like.
#[derive(Clone, Copy)]
struct Fares<'f> {
    table: &'f FareTable,
    field: &'f Field<'f>,
    piece: &'f Piece<'f>,
}

impl Fares<'_> {
    #[inline]
    fn get(self, from: Hex, way: Direction) -> Option<Fare> {
        let work_out = || Direction::ALL.map(|way| self.field.fare(self.piece, from, way));
        Some(self.table.get(from)?.get_or_init(work_out)[way as usize])
    }
}

#[derive(Default)]
pub struct Tables {
    /// By weather, mobility and the borders that are closed.
    fares: [[[OnceLock<FareTable>; 4]; 3]; 2],
    /// For each hex, a bit for each way in which a road leads on without entering a neutral country.
    roads: OnceLock<Grid<u8>>,
}

/// A march with nothing unusual about it.
pub struct Going<'f> {
    field: &'f Field<'f>,
    stack: &'f [Piece<'f>],
    /// Each table by which some unit pays.
    fares: Vec<Fares<'f>>,
}

/// Nations with the same number keep out of the same hexes (3.5, 3.9, AG 5.3).
fn borders(nation: Nation) -> usize {
    match nation {
        Nation::SaudiArabia => 0,
        Nation::Israel => 1,
        _ if nation.camp() == Camp::Militant => 2,
        _ => 3,
    }
}

impl BackToIraq {
    fn by_hex<T: Copy + Default>(&self, value: impl Fn(Hex) -> T) -> Grid<T> {
        let mut grid = self.land.map.grid();
        self.land.map.hexes().for_each(|hex| grid.set(hex, value(hex)));
        grid
    }

    /// The hexes to which a road leads from this one, outside the neutral countries.
    pub(crate) fn along_roads(&self, hex: Hex) -> impl Iterator<Item = Hex> + use<> {
        let ways = |hex: Hex| {
            let has_road = |way: &Direction| {
                self.land.map.cell(hex).is_some_and(|cell| cell.side(*way).road.is_some())
            };
            let open = Direction::ALL
                .into_iter()
                .filter(has_road)
                .filter(|way| !self.is_neutral(hex.step(*way)));
            open.fold(0, |ways, way| ways | 1 << way as u8)
        };
        let mut ways: u8 = self.tables.roads.get_or_init(|| self.by_hex(ways)).at(hex);
        std::iter::from_fn(move || {
            let way = *Direction::ALL.get(ways.trailing_zeros() as usize)?;
            ways &= ways - 1;
            Some(hex.step(way))
        })
    }
}

impl Field<'_> {
    /// None if a step's cost hangs on more than the map and the weather. Then [`Self::toll`] must be asked.
    pub fn going<'f>(&'f self, stack: &'f [Piece<'f>]) -> Option<Going<'f>> {
        let (lead, position) = (stack.first()?, self.position);
        let has_boats = |piece: &Piece<'_>| self.game.options.mef && piece.counter.is(Trait::Mef);
        let is_plain = position.crater.is_none()
            && (lead.camp() == Camp::Coalition
                || position.targets.working(Target::Uprising).next().is_none())
            && stack.iter().all(|piece| piece.hex == lead.hex && !has_boats(piece));
        let fares = stack.iter().map(|piece| self.fares(piece).filter(|_| is_plain));
        let mut fares: Vec<Fares<'f>> = fares.collect::<Option<_>>()?;
        fares.dedup_by(|one, other| std::ptr::eq(one.table, other.table));
        Some(Going { field: self, stack, fares })
    }

    /// The tables serve every position of the game, so none is made from one with ruins.
    fn fares<'f>(&'f self, piece: &'f Piece<'f>) -> Option<Fares<'f>> {
        if !self.position.ruined.is_empty() {
            return None;
        }
        let grounded = [Mobility::Mechanized, Mobility::Foot, Mobility::MountainFoot];
        let mobility = grounded.iter().position(|one| piece.is(*one))?;
        let weather = usize::from(self.position.bad_weather.is_some());
        let table = &self.game.tables.fares[weather][mobility][borders(piece.nation())];
        let table = table.get_or_init(|| self.game.land.map.grid());
        Some(Fares { table, field: self, piece })
    }

    /// [`Self::line_crosses`] for one unit, from the tables where they serve.
    pub fn line_steps<'f>(&'f self, piece: &'f Piece<'_>) -> impl Fn(Hex, Direction) -> bool + 'f {
        let fares = self.fares(piece).filter(|_| !piece.counter.is(Trait::Mef));
        move |from, way| match fares.and_then(|fares| fares.get(from, way)) {
            Some(fare) => fare.carries,
            None => self.line_crosses(piece, from, way),
        }
    }

    fn fare(&self, piece: &Piece<'_>, from: Hex, way: Direction) -> Fare {
        let is_open = self.game.no_go(piece.nation(), from.step(way)).is_none();
        let carries = !self.terrain(from.step(way)).is_water();
        self.terrain_cost(piece.mobility(), from, way).map_or_else(
            |_| Fare::default(),
            |toll| {
                // No unit has anything like this many points.
                let quarters = u16::try_from(toll.with_die(0).in_quarters()).unwrap_or(u16::MAX);
                Fare { quarters, is_open, river_die: toll.river_die, carries }
            },
        )
    }
}

impl Going<'_> {
    pub fn pays_alike(&self) -> bool {
        self.fares.len() == 1
    }

    /// Searches over the steps that the whole stack may take, if each river die shows `die`.
    /// Each is priced for the `lead`, or else at its dearest.
    pub fn search(
        &self,
        lead: Option<&Piece<'_>>,
        start: Hex,
        limit: Points,
        goal: Option<Hex>,
        die: u32,
    ) -> Reach {
        let (field, stack) = (self.field, self.stack);
        let zones = stack.first().and_then(|piece| field.zones_holding(piece.camp()));
        let fare = |fares: Fares<'_>, from: Hex, way: Direction| {
            let fare = fares.get(from, way)?;
            let quarters = u32::from(fare.quarters) + u32::from(fare.river_die) * die * 4;
            fare.is_open.then_some(Points::quarters(quarters))
        };
        let is_clear = |from: Hex, way: Direction| {
            let to = from.step(way);
            zones.is_none_or(|zones| !zones.at(from))
                && (field.stacks.at(to).camp().is_none() || field.room(stack, to).is_ok())
        };
        if let [fares] = self.fares[..] {
            return Reach::search(start, limit, goal, |from, way| {
                fare(fares, from, way).filter(|_| is_clear(from, way))
            });
        }
        let lead = lead.and_then(|lead| field.fares(lead));
        Reach::search(start, limit, goal, |from, way| {
            let dearest = self
                .fares
                .iter()
                .try_fold(Points::ZERO, |most, fares| Some(most.max(fare(*fares, from, way)?)))?;
            lead.map_or(Some(dearest), |lead| fare(lead, from, way)).filter(|_| is_clear(from, way))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fieldpost_rules::{Components, Rules, UnitId};

    /// A city is clear (10.10) and its ruins are rough (13.12). A club plays many games on one set of tables.
    #[test]
    fn ruins_in_one_position_cost_nothing_in_another() {
        let cost_after = |sees_ruins: bool| {
            let terms = BackToIraq::ABOUT.terms(None, &[]).unwrap();
            let game = BackToIraq::load(&Components::built_in(&BackToIraq::ABOUT), &terms).unwrap();
            let (mut whole, unit) = (game.opening(), UnitId(fieldpost_rules::Id::of("US-3ID")));
            whole.units.insert(unit, game.scenario.kuwait_city);
            let mut ruined = whole.clone();
            ruined.ruined.extend(game.land.map.hexes().filter(|hex| game.land.is_city(*hex)));
            let costs = |position| {
                let field = game.field(position);
                let reach = field.reach(&field.present(&[unit]), game.scenario.kuwait_city, 1);
                let piece = field.piece(unit).unwrap();
                let fares = field.fares(&piece);
                let all = |fares: Fares<'_>| {
                    let ways = |hex| Direction::ALL.map(|way| Some(fares.get(hex, way)?.quarters));
                    game.land.map.hexes().map(ways).collect::<Vec<_>>()
                };
                (reach.hexes().count(), fares.map(all))
            };
            if sees_ruins {
                costs(&ruined);
            }
            costs(&whole)
        };
        assert!(cost_after(true) == cost_after(false));
    }
}
