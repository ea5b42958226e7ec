//! Moves by air: special operations forces, the Israeli division and the airmobile move
//! (AG 3.9, AG 5.2, AG 5.5).

use crate::rules::advanced::rulings::{Flight, Operation};
use crate::rules::counters::{Camp, Counter, Mobility, Nation, UnitType};
use crate::rules::field::{Field, Piece};
use crate::rules::geography::{Country, Terrain};
use crate::rules::position::{Phase, Position};
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, UnitId};

/// AG 3.9.
const AIRBORNE_MOVES: u8 = 2;
/// AG 5.5.
const AIRMOBILE_RANGE: u32 = 10;

/// US light infantry, mountain, marine and airborne units (AG 5.5).
fn is_light(counter: &Counter) -> bool {
    counter.nation == Nation::Us
        && matches!(
            counter.kind,
            UnitType::Infantry
                | UnitType::MountainInfantry
                | UnitType::MotorizedMarines
                | UnitType::Paratroops
                | UnitType::MotorizedParatroops
        )
}

impl Position {
    /// Counts a flight against the turn's allowance.
    pub fn spend_flight(&mut self, unit: UnitId, flight: Flight) {
        match flight {
            Flight::Airborne => self.spent.airborne_moves += 1,
            Flight::Airmobile => self.spent.airlift = Some(unit),
            Flight::Israeli => {}
        }
    }
}

impl<'a> Field<'a> {
    /// The Israeli units that have yet to enter the game.
    pub fn israelis_in_reserve(&self) -> impl Iterator<Item = &'a Counter> {
        let waiting = |counter: &&Counter| {
            counter.nation == Nation::Israel && !self.position.has_entered(counter.id)
        };
        self.game.counters.units.values().filter(waiting)
    }

    /// AG 5.3.
    pub fn israelis_have_entered(&self) -> bool {
        let entered = |counter: &Counter| {
            counter.nation == Nation::Israel && self.position.has_entered(counter.id)
        };
        self.game.counters.units.values().any(entered)
    }

    /// How a unit could fly now, wherever it is bound.
    pub fn check_take_off(&self, unit: UnitId) -> Result<(Flight, &'a Counter), Fault> {
        let position = self.position;
        let able = self.game.options.advanced && position.phase == Phase::CoalitionMovement;
        require!(able, "AG 3.9", "only the Coalition moves by air, in the Advanced Game");
        require!(!self.moves_one_hex_only(), "9.4", "nothing flies in a reconstitution turn");
        if let Some(counter) = self.israelis_in_reserve().find(|counter| counter.id == unit) {
            require!(position.israel_intervenes, "AG 5.2", "Israel has not intervened");
            return Ok((Flight::Israeli, counter));
        }
        let piece = self.one_of_own(unit)?;
        let (flight, rule) = match piece.counter.is_special_forces() {
            true => (Flight::Airborne, "AG 3.9"),
            false => (Flight::Airmobile, "AG 5.5"),
        };
        require!(!position.moved.contains(&unit), rule, "{unit} has moved this turn");
        self.check_free_to_move(&piece)?;
        if flight == Flight::Airborne {
            let free = position.spent.airborne_moves < AIRBORNE_MOVES;
            require!(free, rule, "two special operations units have flown this turn");
        } else {
            self.check_airlift(&piece)?;
        }
        Ok((flight, piece.counter))
    }

    fn check_airlift(&self, piece: &Piece<'_>) -> Result<(), Fault> {
        const RULE: &str = "AG 5.5";
        let (id, position) = (piece.id, self.position);
        require!(
            is_light(piece.counter),
            RULE,
            "{id} is not US light infantry, mountain, marine or airborne"
        );
        require!(position.spent.airlift.is_none(), RULE, "there is one airmobile move a turn");
        require!(!position.fought.contains(&id), RULE, "{id} has attacked this turn");
        let busy =
            |one: Piece<'_>| one.is(Mobility::Airmobile) && position.fought.contains(&one.id);
        require!(!self.of(Camp::Coalition).any(busy), RULE, "the 101st has attacked this turn");
        require!(self.in_supply(piece), RULE, "{id} is out of supply");
        Ok(())
    }

    /// Whether a unit that can take off may land in a hex.
    pub fn check_landing(&self, flight: Flight, counter: &Counter, to: Hex) -> Result<(), Fault> {
        let (piece, land) = (self.piece(counter.id), &self.game.land);
        let from = piece.map_or(to, |piece| piece.hex);
        if flight == Flight::Israeli {
            let clear = self.cell(to).is_some_and(|cell| cell.terrain == Terrain::Clear);
            let open = clear && !land.is_city(to) && land.country(to) == Country::Iraq;
            require!(open, "AG 5.2", "the Israelis land in a clear hex of Iraq, and not in a city");
        } else {
            require!(from != to, "10.2", "{} is already in {}", counter.id, self.label(to));
        }
        let distance = from.distance(to);
        require!(
            flight != Flight::Airmobile || distance <= AIRMOBILE_RANGE,
            "AG 5.5",
            "{} is {distance} hexes away; an airmobile move goes {AIRMOBILE_RANGE}",
            self.label(to)
        );
        if let Some(no_go) = self.game.no_go(counter.nation, to) {
            return Err(self.game.no_go_fault(no_go, to));
        }
        let mobility = piece.map_or(counter.kind.mobility(), |piece| piece.mobility());
        self.check_footing(mobility, to)
            .map_err(|barrier| self.barrier_fault(barrier, from, to, Camp::Coalition))?;
        let room = self.stacks.at(to).admit(counter);
        room.map(drop).map_err(|crowding| self.crowding_fault(crowding, to, Camp::Coalition))
    }

    /// Every hex that a unit could fly to now.
    pub fn landings(&self, unit: UnitId) -> Vec<Hex> {
        let Ok((flight, counter)) = self.check_take_off(unit) else { return Vec::new() };
        let base = self.piece(unit).filter(|_| flight == Flight::Airmobile).map(|piece| piece.hex);
        let near = |hex: &Hex| base.is_none_or(|base| base.distance(*hex) <= AIRMOBILE_RANGE);
        let hexes =
            self.game.land.map.hexes().filter(|hex| near(hex) && !self.game.is_neutral(*hex));
        hexes.filter(|hex| self.check_landing(flight, counter, *hex).is_ok()).collect()
    }

    /// The units that could fly now.
    pub fn fliers(&self) -> Vec<UnitId> {
        if !self.game.options.advanced || self.position.phase != Phase::CoalitionMovement {
            return Vec::new();
        }
        let on_map = self.of(Camp::Coalition).map(|piece| piece.counter);
        let likely = on_map.filter(|counter| counter.is_special_forces() || is_light(counter));
        let units = likely.chain(self.israelis_in_reserve()).map(|counter| counter.id);
        units.filter(|unit| self.check_take_off(*unit).is_ok()).collect()
    }
}

impl BackToIraq {
    pub(crate) fn fly(
        &self,
        position: &mut Position,
        unit: UnitId,
        to: Hex,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        let field = self.field(position);
        let (flight, counter) = field.check_take_off(unit)?;
        field.check_landing(flight, counter, to)?;
        let from = position.units.get(&unit).copied();
        position.spend_flight(unit, flight);
        position.parent_stack = from.or(Some(to));
        position.points_left.clear(); // 10.2
        position.moved.insert(unit);
        position.shift(unit, to);
        table.rule(Operation::Flew { unit, from, to, flight }.into());
        self.occupy(position, to, Camp::Coalition, table);
        Ok(())
    }
}
