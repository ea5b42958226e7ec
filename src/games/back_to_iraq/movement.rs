//! Movement (10.0, 12.2, 12.3).

use super::counters::{Camp, Mobility};
use super::field::{Field, Piece, ids};
use super::geography::Terrain;
use super::position::{Phase, Position, Reconstitution};
use super::rulings::Ruling;
use super::scenario::NoGo;
use super::stacking::Crowding;
use super::{BackToIraq, Table};
use crate::board::map_file::EdgeKind;
use crate::board::{Direction, Hex, Points};
use crate::rules::fault::require;
use crate::rules::{Better, Die, Fault, UnitId};

/// 10.21.
const DISMOUNTED_MOVEMENT: u32 = 4;

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    OffMap,
    Water,
    Escarpment,
    Terrain(Terrain),
    /// Where the 101st may fly but not land (12.3).
    NoLanding(Terrain),
    NoGo(NoGo),
    Crowding(Crowding),
    /// The unit stands in a zone of control (7.3).
    Pinned,
}

/// The price of one step.
#[derive(Clone, Copy, Debug)]
pub struct Toll {
    points: Points,
    /// A die is added for a mechanized river crossing (10.15).
    pub river_die: bool,
}

impl Toll {
    pub fn with_die(self, die: u32) -> Points {
        self.points + Points::whole(if self.river_die { die } else { 0 })
    }
}

impl<'a> Field<'a> {
    /// The cost of the hex entered, by road if that is cheaper (10.10 to 10.14, 10.19, 10.20).
    pub fn entry_cost(
        &self,
        mobility: Mobility,
        from: Hex,
        way: Direction,
    ) -> Result<Points, Barrier> {
        let chart = &self.game.charts.terrain;
        let terrain = self.terrain(from.step(way));
        let across = chart.effect(terrain).ok_or(Barrier::Water)?.cost(mobility);
        let road = self.cell(from).and_then(|cell| cell.side(way).road);
        let along = road.and_then(|road| chart.along(road).cost(mobility));
        across.into_iter().chain(along).min().ok_or(Barrier::Terrain(terrain))
    }

    /// The cost of a step by terrain alone, hexside included (10.15 to 10.17, 12.3).
    pub fn terrain_cost(
        &self,
        mobility: Mobility,
        from: Hex,
        way: Direction,
    ) -> Result<Toll, Barrier> {
        self.cell(from.step(way)).ok_or(Barrier::OffMap)?;
        let toll = |points, river_die| Ok(Toll { points, river_die });
        if mobility == Mobility::Airmobile {
            return toll(Points::whole(1), false);
        }
        let entry = || self.entry_cost(mobility, from, way);
        match self.cell(from).and_then(|cell| cell.side(way).edge) {
            Some(EdgeKind::Water) => Err(Barrier::Water),
            Some(EdgeKind::Escarpment) => Err(Barrier::Escarpment),
            Some(EdgeKind::River) if mobility == Mobility::Mechanized => toll(entry()?, true),
            Some(EdgeKind::River) => toll(entry()? + Points::whole(1), false),
            None => toll(entry()?, false),
        }
    }

    /// Whether a unit of this mobility may be at rest in a hex.
    pub fn check_footing(&self, mobility: Mobility, hex: Hex) -> Result<(), Barrier> {
        let cell = self.cell(hex).ok_or(Barrier::OffMap)?;
        let terrain = self.terrain(hex);
        let effect = self.game.charts.terrain.effect(terrain).ok_or(Barrier::Water)?;
        match (mobility, terrain) {
            (Mobility::Airmobile, Terrain::Marsh | Terrain::Mountain) => {
                Err(Barrier::NoLanding(terrain))
            }
            _ if effect.cost(mobility).is_none() && !cell.has_road => {
                Err(Barrier::Terrain(terrain))
            }
            _ => Ok(()),
        }
    }

    /// Whether a stack on the move may take one step, whatever it costs.
    pub fn check_step(
        &self,
        stack: &[Piece<'_>],
        from: Hex,
        way: Direction,
    ) -> Result<(), Barrier> {
        let to = from.step(way);
        for piece in stack {
            if self.in_zone(from, piece.camp()) {
                return Err(Barrier::Pinned);
            }
            self.terrain_cost(piece.mobility(), from, way)?;
            self.game
                .no_go(piece.nation(), to)
                .map_or(Ok(()), |no_go| Err(Barrier::NoGo(no_go)))?;
        }
        if flies(stack) { Ok(()) } else { self.room(stack, to).map_err(Barrier::Crowding) }
    }

    /// Whether a stack that can reach a hex may stop there.
    pub fn check_halt(&self, stack: &[Piece<'_>], hex: Hex) -> Result<(), Barrier> {
        stack.iter().try_for_each(|piece| self.check_footing(piece.mobility(), hex))?;
        self.room(stack, hex).map_err(Barrier::Crowding)
    }

    pub fn barrier_fault(&self, barrier: Barrier, from: Hex, to: Hex, camp: Camp) -> Fault {
        let (start, place) = (self.label(from), self.label(to));
        match barrier {
            Barrier::OffMap => Fault::against("10.2", format!("{to} is off the map")),
            Barrier::Water if self.terrain(to).is_water() => {
                Fault::against("10.16", format!("{place} is all water"))
            }
            Barrier::Water => {
                Fault::against("10.16", format!("water lies between {start} and {place}"))
            }
            Barrier::Escarpment => {
                Fault::against("10.17", format!("an escarpment lies between {start} and {place}"))
            }
            Barrier::Terrain(Terrain::Dunes) => {
                Fault::against("10.11", format!("{place} is dunes, closed to mechanized units"))
            }
            Barrier::Terrain(terrain) => Fault::against(
                if terrain == Terrain::Marsh { "10.14" } else { "10.13" },
                format!("{place} is {terrain}, which mechanized units enter only along a road"),
            ),
            Barrier::NoLanding(terrain) => Fault::against(
                "12.3",
                format!(
                    "{place} is {terrain}, which the airmobile division may cross but not stop in"
                ),
            ),
            Barrier::NoGo(no_go) => self.game.no_go_fault(no_go, to),
            Barrier::Crowding(crowding) => self.crowding_fault(crowding, to, camp),
            Barrier::Pinned => Fault::against(
                "7.3",
                format!("Militant units cannot leave the zone of control in {start}"),
            ),
        }
    }

    /// A mechanized unit caught off the road in a salt pan by bad weather (10.14).
    pub fn is_mired(&self, piece: &Piece<'_>) -> bool {
        let in_pan = self
            .cell(piece.hex)
            .is_some_and(|cell| cell.terrain == Terrain::SaltPan && !cell.has_road);
        in_pan && self.position.bad_weather.is_some() && piece.is(Mobility::Mechanized)
    }

    /// The points that a unit has to spend (8.3, 10.2, 10.21, 10.22).
    pub fn allowance(&self, piece: &Piece<'_>) -> Points {
        if let Some(left) = self.position.points_left.get(&piece.id) {
            return *left;
        }
        let mut factor =
            if piece.dismounted { DISMOUNTED_MOVEMENT } else { piece.factors().movement };
        if piece.camp() == Camp::Militant && self.position.bad_weather.is_some() {
            factor += if piece.is(Mobility::Mechanized) { 2 } else { 1 };
        }
        Points::whole(if self.in_supply(piece) { factor } else { factor.div_ceil(2) })
    }

    pub fn check_free_to_move(&self, piece: &Piece<'_>) -> Result<(), Fault> {
        let (id, position) = (piece.id, self.position);
        let under_way = position.points_left.contains_key(&id);
        require!(!piece.is(Mobility::Static), "2.8", "{id} is static and never moves");
        require!(
            under_way || !position.moved.contains(&id),
            "10.2",
            "{id} has finished its move for this turn"
        );
        require!(
            !position.converting.contains(&id),
            "10.21",
            "{id} spends this turn dismounting or remounting"
        );
        require!(
            !piece.is(Mobility::Airmobile) || !position.fought.contains(&id),
            "12.2",
            "{id} has fought this turn, so it may not move"
        );
        require!(
            !self.is_mired(piece),
            "10.14",
            "{id} is stuck in a salt pan until the weather clears"
        );
        require!(
            !self.in_zone(piece.hex, piece.camp()),
            "7.3",
            "{id} is in a zone of control and may not move"
        );
        Ok(())
    }

    /// Units that may now move together (10.4, 10.5), and the hex they stand in.
    pub fn movers(&self, units: &[UnitId]) -> Result<(Vec<Piece<'a>>, Hex), Fault> {
        let stack = self.own(units)?;
        for piece in &stack {
            self.check_free_to_move(piece).map_err(|fault| fault.word(piece.id))?;
        }
        let first = *stack.first().ok_or_else(|| Fault::new("the order names no units"))?;
        if let Some(stray) = stack
            .iter()
            .find(|piece| piece.hex != first.hex || self.origin(piece) != self.origin(&first))
        {
            let message = format!(
                "{} and {} did not begin the phase in one hex, so they cannot move as a stack",
                first.id, stray.id
            );
            return Err(Fault::against("10.4", message)
                .help("give each its own order")
                .word(stray.id));
        }
        Ok((stack, first.hex))
    }

    /// Where a unit that is free to move began the phase.
    pub fn origin(&self, piece: &Piece<'_>) -> Hex {
        let under_way = self.position.points_left.contains_key(&piece.id);
        self.position.parent_stack.filter(|_| under_way).unwrap_or(piece.hex)
    }

    /// 9.4.
    pub fn moves_one_hex_only(&self) -> bool {
        self.position.phase == Phase::CoalitionMovement
            && self.position.reconstitution == Some(Reconstitution::Discretionary)
    }

    /// What each step of a path costs one unit.
    pub fn tolls(&self, mobility: Mobility, start: Hex, path: &[Hex]) -> Vec<Toll> {
        let toll =
            |(from, to): (Hex, Hex)| self.terrain_cost(mobility, from, from.direction_to(to)?).ok();
        steps(start, path).map_while(toll).collect()
    }

    /// The part of a path up to the first hex that a river die decides.
    pub fn first_leg(&self, stack: &[Piece<'_>], start: Hex, path: &[Hex]) -> Vec<Hex> {
        let crossing = |piece: &Piece<'_>| {
            self.tolls(piece.mobility(), start, path).iter().position(|toll| toll.river_die)
        };
        let length = stack.iter().filter_map(crossing).min().map_or(path.len(), |at| at + 1);
        path.iter().take(length).copied().collect()
    }

    /// Checks a whole path, taking each river die as a 1.
    pub fn check_path(&self, stack: &[Piece<'_>], start: Hex, path: &[Hex]) -> Result<(), Fault> {
        let camp = self.position.phase.camp();
        let end =
            *path.last().ok_or_else(|| Fault::against("10.2", "a move enters at least one hex"))?;
        require!(
            path.len() == 1 || !self.moves_one_hex_only(),
            "9.4",
            "units move only one hex in a discretionary reconstitution"
        );
        for (from, to) in steps(start, path) {
            let way = from.direction_to(to).ok_or_else(|| {
                Fault::against("10.2", format!("{from} and {to} are not adjacent"))
            })?;
            self.check_step(stack, from, way)
                .map_err(|barrier| self.barrier_fault(barrier, from, to, camp))?;
        }
        self.check_halt(stack, end)
            .map_err(|barrier| self.barrier_fault(barrier, start, end, camp))?;
        for piece in stack {
            let (cost, has) =
                (total(&self.tolls(piece.mobility(), start, path), 1), self.allowance(piece));
            if cost > has {
                let message =
                    format!("{} is {cost} points away; {} has {has}", self.label(end), piece.id);
                let fault = Fault::against("10.3", message);
                return Err(
                    if !self.in_supply(piece) && !self.position.moved.contains(&piece.id) {
                        fault.help(format!(
                            "{} is out of supply, which halves its movement (8.3)",
                            piece.id
                        ))
                    } else if stack.len() > 1 {
                        fault.help("a stack goes no further than its slowest unit (10.6); choose a nearer hex, or split it")
                    } else {
                        fault.help("choose a nearer hex, or list several in `to`, best first")
                    },
                );
            }
        }
        Ok(())
    }

    /// 10.21.
    pub fn check_conversion(&self, piece: &Piece<'_>, dismount: bool) -> Result<(), Fault> {
        let (id, position) = (piece.id, self.position);
        let able = piece.nation().is_great_power()
            && piece.counter.kind.mobility() == Mobility::Mechanized;
        require!(
            able,
            "10.21",
            "only US, UK and French mechanized units dismount; {id} is not one"
        );
        require!(
            position.parent_stack.is_none(),
            "10.21",
            "units dismount and remount before any unit moves"
        );
        require!(
            piece.dismounted != dismount,
            "10.21",
            "{id} is already {}",
            if dismount { "dismounted" } else { "mounted" }
        );
        require!(
            !position.converting.contains(&id),
            "10.21",
            "{id} has already dismounted or remounted this turn"
        );
        require!(!position.fought.contains(&id), "10.21", "{id} has attacked this turn");
        require!(self.in_overland_supply(piece), "10.21", "{id} is not in overland supply");
        require!(
            !self.is_next_to(piece.hex, Camp::Militant),
            "10.21",
            "{id} is next to an enemy unit"
        );
        require!(
            dismount || self.check_footing(Mobility::Mechanized, piece.hex).is_ok(),
            "10.21",
            "{id} cannot remount where vehicles cannot go"
        );
        Ok(())
    }
}

/// Whether a stack passes over the hexes on its way, and their units (12.3).
pub fn flies(stack: &[Piece<'_>]) -> bool {
    stack.iter().all(|piece| piece.is(Mobility::Airmobile))
}

/// Each step of a path as the hex left and the hex entered.
pub fn steps(start: Hex, path: &[Hex]) -> impl Iterator<Item = (Hex, Hex)> {
    std::iter::once(start).chain(path.iter().copied()).zip(path.iter().copied())
}

/// The cost of some steps if every river die shows `die`.
pub fn total(tolls: &[Toll], die: u32) -> Points {
    tolls.iter().fold(Points::ZERO, |sum, toll| sum + toll.with_die(die))
}

/// One unit's side of a move.
struct Marcher {
    id: UnitId,
    points: Points,
    tolls: Vec<Toll>,
}

impl BackToIraq {
    /// Moves a stack along a path. A river die can be only its last step, since
    /// the player chooses how to go on after seeing the roll.
    pub(super) fn march(
        &self,
        position: &mut Position,
        units: &[UnitId],
        path: &[Hex],
        table: &mut Table<'_>,
    ) -> Result<(), Fault> {
        let field = self.field(position);
        let camp = position.phase.camp();
        let (stack, from) = field.movers(units)?;
        field.check_path(&stack, from, path)?;
        require!(
            field.first_leg(&stack, from, path) == path,
            "10.15",
            "a move pauses at each river die"
        );
        let Some((&end, before)) = path.split_last() else { return Ok(()) };
        let bank = before.last().copied().unwrap_or(from);
        let marcher = |piece: &Piece<'_>| Marcher {
            id: piece.id,
            points: field.allowance(piece),
            tolls: field.tolls(piece.mobility(), from, path),
        };
        let marchers: Vec<Marcher> = stack.iter().map(marcher).collect();
        let unsupplied = stack
            .iter()
            .filter(|piece| !position.moved.contains(&piece.id) && !field.in_supply(piece));
        let unsupplied = ids(&unsupplied.copied().collect::<Vec<_>>());
        let origin = stack.first().map(|piece| field.origin(piece));
        let (airborne, stopped) = (flies(&stack), field.in_zone(end, camp));
        let off_road_in_rough = |(from, to): (Hex, Hex)| {
            let road = from.direction_to(to).and_then(|way| field.cell(from)?.side(way).road);
            road.is_none() && field.terrain(to) == Terrain::Rough
        };
        let over_rough = stack.iter().any(|piece| piece.is(Mobility::Mechanized))
            && steps(from, path).any(off_road_in_rough);
        let must_end = stopped || field.moves_one_hex_only();

        // One die serves the whole stack; those that cannot pay stay on the near bank (10.15).
        let by_die = marchers.iter().flat_map(|marcher| &marcher.tolls).any(|toll| toll.river_die);
        let roll = by_die.then(|| table.roll(Die::six("river").favouring(camp, Better::Low)));
        let cost = |marcher: &Marcher| total(&marcher.tolls, roll.unwrap_or(0));
        let (arrived, stranded): (Vec<&Marcher>, Vec<&Marcher>) =
            marchers.iter().partition(|marcher| cost(marcher) <= marcher.points);

        if position.parent_stack != origin {
            position.parent_stack = origin;
            position.points_left.clear(); // 10.5
        }
        for marcher in &marchers {
            position.moved.insert(marcher.id);
            position.points_left.remove(&marcher.id);
        }
        for marcher in arrived.iter().filter(|_| !must_end) {
            position.points_left.insert(marcher.id, marcher.points.less(cost(marcher)));
        }
        for (group, hex) in [(&arrived, end), (&stranded, bank)] {
            for marcher in group.iter().filter(|_| path.len() > 1 || hex != from) {
                position.units.insert(marcher.id, hex);
                position.recovering.remove(&marcher.id);
            }
        }
        let stranded: Vec<UnitId> = stranded.iter().map(|marcher| marcher.id).collect();
        let entered = match arrived.is_empty() {
            true => before,
            false if airborne => &[end][..],
            false => path,
        };
        table.rule(Ruling::Moved {
            units: units.to_vec(),
            from,
            path: path.to_vec(),
            cost: marchers.iter().map(cost).max().unwrap_or_default(),
            unsupplied,
            river_roll: roll,
            stranded,
            stopped_by_zone: stopped && !arrived.is_empty(),
            over_rough,
        });
        for hex in entered {
            self.take_control(position, *hex, camp, table);
        }
        Ok(())
    }

    /// Dismounts or remounts units (10.21).
    pub(super) fn convert(
        &self,
        position: &mut Position,
        units: &[UnitId],
        dismount: bool,
        table: &mut Table<'_>,
    ) -> Result<(), Fault> {
        let field = self.field(position);
        for piece in field.own(units)? {
            field.check_conversion(&piece, dismount).map_err(|fault| fault.word(piece.id))?;
        }
        position.converting.extend(units);
        position.dismounted.retain(|id| !units.contains(id));
        position.dismounted.extend(units.iter().filter(|_| dismount));
        table.rule(Ruling::Converted { units: units.to_vec(), dismounted: dismount });
        Ok(())
    }
}
