//! Movement (10.0, 12.2, 12.3, 13.9, 13.17, AG 3.2, AG 3.3).

use crate::rules::counters::{Camp, Mobility, Trait};
use crate::rules::field::{Field, Piece};
use crate::rules::geography::Terrain;
use crate::rules::no_go::NoGo;
use crate::rules::position::{Phase, Reconstitution};
use crate::rules::stacking::Crowding;
use fieldpost_rules::board::map_file::EdgeKind;
use fieldpost_rules::board::{Direction, Hex, Points, legs};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, UnitId};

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
    /// The step is by boat, and must be the whole move (13.17).
    pub by_boat: bool,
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
        let toll = |points, river_die| Ok(Toll { points, river_die, by_boat: false });
        if matches!(mobility, Mobility::Airmobile | Mobility::SpecialOps) {
            return toll(Points::whole(1), false);
        }
        let entry = || self.entry_cost(mobility, from, way);
        match self.edge(from, way) {
            Some(EdgeKind::Water) => Err(Barrier::Water),
            Some(EdgeKind::Escarpment) => Err(Barrier::Escarpment),
            Some(EdgeKind::River) if mobility == Mobility::Mechanized => toll(entry()?, true),
            Some(EdgeKind::River) => toll(entry()? + Points::whole(1), false),
            None => toll(entry()?, false),
        }
    }

    /// Whether a unit can cross the water beside it (13.17).
    pub fn has_boats_for(&self, piece: &Piece<'_>, way: Direction) -> bool {
        self.game.options.mef
            && piece.counter.is(Trait::Mef)
            && self.edge(piece.hex, way) == Some(EdgeKind::Water)
    }

    /// Whether terrain lets a unit advance or retreat one hex.
    pub fn check_passage(&self, piece: &Piece<'_>, way: Direction) -> Result<(), Barrier> {
        match self.has_boats_for(piece, way) {
            true => self.entry_cost(piece.mobility(), piece.hex, way).map(drop),
            false => self.terrain_cost(piece.mobility(), piece.hex, way).map(drop),
        }
    }

    /// What one step of a move costs a unit, with all that bears on it besides terrain.
    pub fn toll(&self, piece: &Piece<'_>, from: Hex, way: Direction) -> Result<Toll, Barrier> {
        let (mobility, to, position) = (piece.mobility(), from.step(way), self.position);
        let entry = || self.entry_cost(mobility, from, way);
        let by_boat = from == piece.hex
            && self.has_boats_for(piece, way)
            && !position.moved.contains(&piece.id);
        let mut toll = match by_boat {
            true => Toll { points: entry()?, river_die: false, by_boat },
            false => self.terrain_cost(mobility, from, way)?,
        };
        let militant = piece.camp() == Camp::Militant;
        let dearer = match mobility {
            Mobility::SpecialOps if militant && self.terrain(to).is_water() => {
                return Err(Barrier::Water);
            }
            Mobility::SpecialOps => self.holds(to, piece.camp().enemy()),
            Mobility::Airmobile => false,
            _ => {
                if position.crater == Some(to) {
                    toll.points = toll.points + entry()?;
                }
                militant && position.targets.in_revolt(to)
            }
        };
        Ok(Toll { points: toll.points + Points::whole(dearer.into()), ..toll })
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
            if self.is_pinned(piece, from) {
                return Err(Barrier::Pinned);
            }
            self.toll(piece, from, way)?;
            self.game
                .no_go(piece.nation(), to)
                .map_or(Ok(()), |no_go| Err(Barrier::NoGo(no_go)))?;
        }
        match self.room(stack, to) {
            Err(Crowding::Enemy)
                if infiltrates(stack) && !self.stacks.at(to).has_special_forces() =>
            {
                Ok(())
            }
            Err(crowding) if !flies(stack) => Err(Barrier::Crowding(crowding)),
            _ => Ok(()),
        }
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
        self.allowance_if(piece, || self.in_supply(piece))
    }

    pub fn allowance_if(&self, piece: &Piece<'_>, is_supplied: impl Fn() -> bool) -> Points {
        if let Some(left) = self.position.points_left.get(&piece.id) {
            return *left;
        }
        let mut factor =
            if piece.dismounted { DISMOUNTED_MOVEMENT } else { piece.factors().movement };
        let unwatched = piece.camp() == Camp::Militant && self.position.bad_weather.is_some();
        if unwatched && !piece.is(Mobility::SpecialOps) {
            factor += if piece.is(Mobility::Mechanized) { 2 } else { 1 };
        }
        Points::whole(if is_supplied() { factor } else { factor.div_ceil(2) })
    }

    /// The rule that keeps a unit from moving, and what it says of the unit.
    pub fn hindrance(&self, piece: &Piece<'_>) -> Option<(&'static str, &'static str)> {
        let (id, position) = (piece.id, self.position);
        if piece.is(Mobility::Static) {
            Some(("2.8", "is static and never moves"))
        } else if position.moved.contains(&id) && !position.points_left.contains_key(&id) {
            Some(("10.2", "has finished its move for this turn"))
        } else if position.converting.contains(&id) {
            Some(("10.21", "spends this turn dismounting or remounting"))
        } else if piece.is(Mobility::Airmobile) && position.fought.contains(&id) {
            Some(("12.2", "has fought this turn, so it may not move"))
        } else if self.is_mired(piece) {
            Some(("10.14", "is stuck in a salt pan until the weather clears"))
        } else if self.is_pinned(piece, piece.hex) {
            Some(("7.3", "is in a zone of control and may not move"))
        } else {
            None
        }
    }

    pub fn check_free_to_move(&self, piece: &Piece<'_>) -> Result<(), Fault> {
        let fault = |(rule, why)| Err(Fault::against(rule, format!("{} {why}", piece.id)));
        self.hindrance(piece).map_or(Ok(()), fault)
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
        if let Some(loner) =
            stack.iter().find(|one| stack.len() > 1 && one.is(Mobility::SpecialOps))
        {
            let message = format!("{} is a special operations unit, and moves alone", loner.id);
            return Err(Fault::against("AG 3.2", message)
                .help("give it its own order")
                .word(loner.id));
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
    pub fn tolls(&self, piece: &Piece<'_>, start: Hex, path: &[Hex]) -> Vec<Toll> {
        let toll = |(from, to): (Hex, Hex)| self.toll(piece, from, from.direction_to(to)?).ok();
        legs(start, path).map_while(toll).collect()
    }

    /// The part of a path up to the first hex that a river die decides.
    pub fn first_leg(&self, stack: &[Piece<'_>], start: Hex, path: &[Hex]) -> Vec<Hex> {
        let crossing = |piece: &Piece<'_>| {
            self.tolls(piece, start, path).iter().position(|toll| toll.river_die)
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
        for (from, to) in legs(start, path) {
            let way = from.direction_to(to).ok_or_else(|| {
                Fault::against("10.2", format!("{from} and {to} are not adjacent"))
            })?;
            self.check_step(stack, from, way)
                .map_err(|barrier| self.barrier_fault(barrier, from, to, camp))?;
        }
        self.check_halt(stack, end)
            .map_err(|barrier| self.barrier_fault(barrier, start, end, camp))?;
        for piece in stack {
            let tolls = self.tolls(piece, start, path);
            require!(
                path.len() == 1 || !tolls.iter().any(|toll| toll.by_boat),
                "13.17",
                "a crossing of open water is the whole move of {}",
                piece.id
            );
            let (cost, has) = (total(&tolls, 1), self.allowance(piece));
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
}

/// Whether a stack passes over the hexes on its way, and their units (12.3).
pub fn flies(stack: &[Piece<'_>]) -> bool {
    stack.iter().all(|piece| piece.is(Mobility::Airmobile))
}

/// Whether a stack may slip through enemy units (AG 3.3).
pub fn infiltrates(stack: &[Piece<'_>]) -> bool {
    stack.iter().all(|piece| piece.is(Mobility::SpecialOps))
}

/// The cost of some steps if every river die shows `die`.
pub fn total(tolls: &[Toll], die: u32) -> Points {
    tolls.iter().fold(Points::ZERO, |sum, toll| sum + toll.with_die(die))
}
