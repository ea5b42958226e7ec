//! Air units: bases, range, missions and landing (11.0 to 11.7, 23.3, 26.3).

use crate::rules::airspace::{Radius, Start};
use crate::rules::counters::{Camp, Counter, Kind, Nation, Trait};
use crate::rules::field::{Field, Piece, check_list, ids};
use crate::rules::moves::Play;
use crate::rules::options::Optional;
use crate::rules::position::{Base, Position, Step};
use crate::rules::rulings::{Cause, Ruling};
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, SortedMap, Sorting, UnitId};

/// Of a stack, those that count against aircraft that land. Any still overhead will land elsewhere.
fn is_on_the_ground(piece: &Piece<'_>) -> bool {
    !piece.flying
}

/// Of a stack, those that count against aircraft that fly in. The rest may still leave.
fn is_fixed(piece: &Piece<'_>) -> bool {
    piece.flying || piece.counter.is_static()
}

impl Position {
    /// Where an air unit of the phasing side would take off from.
    fn base_of(&self, id: UnitId) -> Base {
        self.units.get(&id).map_or(Base::Display, |hex| Base::Airfield(*hex))
    }
}

impl<'a> Field<'a> {
    /// The hexes by which a unit enters and leaves the map; none if it cannot fly from a display.
    fn gateway(&self, counter: &Counter) -> &'a [Hex] {
        let land = &self.game.land;
        let west_is_open = || {
            land.west_edge
                .iter()
                .any(|hex| self.may_overfly(counter.nation, self.site(*hex).country))
        };
        if counter.nation == Nation::Israel || counter.is(Trait::UnlimitedRange) && west_is_open() {
            &land.west_edge
        } else if counter.is(Trait::UnlimitedRange)
            || counter.is(Trait::Carrier) && !self.position.ashore.contains(&counter.id)
        {
            &land.south_sea_edge
        } else {
            &[]
        }
    }

    /// Whether a neutral west edge sends an unlimited-range unit in from the sea.
    fn is_diverted(&self, id: UnitId) -> bool {
        self.game.counters.get(id).is_ok_and(|counter| {
            counter.is(Trait::UnlimitedRange) && self.gateway(counter) != self.game.land.west_edge
        })
    }

    /// 11.1, 26.6.
    pub fn may_base_at(&self, counter: &Counter, hex: Hex) -> bool {
        let Some(camp) = self.politics.side_of(counter.nation) else { return false };
        let site = self.site(hex);
        let garrisons = |piece: Piece<'_>| {
            piece.is_ground() && [counter.nation, Nation::Us].contains(&piece.contingent)
        };
        site.airfield
            && !self.enemy(hex, camp).ground
            && !self.enemy(hex, camp).seized
            && match counter.nation {
                nation if nation.is_expeditionary() => {
                    (self.is_lent(hex) || self.stack(hex, camp).any(garrisons))
                        && self.airlift_price(counter).is_some()
                }
                Nation::Soviet => self.controller(hex) == Some(camp),
                nation => {
                    nation.is_at_home_in(site.country)
                        && self.politics.side(site.country) == Some(camp)
                }
            }
    }

    fn range(&self, counter: &Counter, refuel: bool) -> u8 {
        match counter.is(Trait::UnlimitedRange) {
            true => u8::MAX,
            false => counter.movement.saturating_mul(1 + u8::from(refuel)),
        }
    }

    fn take_off(&self, counter: &Counter) -> Start<'a> {
        self.position
            .base_of(counter.id)
            .hex()
            .map_or(Start::Beyond(self.gateway(counter)), Start::At)
    }

    /// The phasing side's air units that can still fly, as far as the reader knows.
    pub fn ready_to_fly(&self) -> Vec<&'a Counter> {
        let based = self.own().filter(|piece| piece.is(Kind::Air) && !piece.flying);
        let afar = self
            .reserve(self.position.side)
            .filter(|one| one.kind == Kind::Air && !self.gateway(one).is_empty());
        based.map(|piece| piece.counter).chain(afar).collect()
    }

    /// 11.2, 11.3, 11.5: where a unit can fly a mission to.
    pub fn mission_radius(&self, counter: &Counter, refuel: bool) -> Radius {
        let start = self.take_off(counter);
        let defended = self.defended_against(self.position.side);
        self.radius(
            start,
            self.range(counter, refuel),
            &self.skies(counter.nation),
            Some(&defended),
        )
    }

    pub fn check_flight(&self, units: &[UnitId], hex: Hex, refuel: bool) -> Result<u32, Fault> {
        check_list(units, "11.3")?;
        let mut counters = Vec::new();
        for &id in units {
            let counter = self.game.counters.get(id)?;
            require!(counter.kind == Kind::Air, "11.3", "{id} is not an air unit");
            if self.piece(id).is_some() {
                require!(
                    self.muster(&[id], "11.3")?.iter().all(|piece| !piece.flying),
                    "11.3",
                    "{id} is already flying a mission"
                );
            } else {
                self.muster_off_map(&[id], "11.3")?;
                require!(
                    !self.gateway(counter).is_empty(),
                    "11.1",
                    "{id} must be brought to an airfield before it can fly"
                );
            }
            if refuel {
                self.check_refueling(counter)?;
            }
            if self.mission_radius(counter, refuel).to(hex).is_none() {
                return Err(self.out_of_range(counter, hex, refuel));
            }
            counters.push(counter);
        }
        self.check_formation(&counters, hex)?;
        Ok(u32::from(refuel)
            * u32::from(self.game.charts.atp.aerial_refueling)
            * units.len() as u32)
    }

    /// 26.3.
    pub fn check_refueling(&self, counter: &Counter) -> Result<(), Fault> {
        self.game.check_uses(Optional::AerialRefueling, "26.3")?;
        let able = counter.nation.is_western() && !counter.is(Trait::UnlimitedRange);
        require!(able, "26.3", "{} cannot refuel in the air", counter.id);
        Ok(())
    }

    /// All the aircraft over a hex fight as one (15.1), which two contingents cannot (8.4).
    fn may_fight_together(&self, counters: &[&Counter], hex: Hex) -> bool {
        let side = self.position.side;
        let enemy = self.enemy(hex, side);
        !enemy.air && !enemy.air_defense || {
            let aloft =
                self.stack(hex, side).filter(|piece| piece.flying).map(|piece| piece.contingent);
            let mut nations = aloft.chain(counters.iter().map(|counter| counter.nation));
            nations.next().is_none_or(|first| nations.all(|nation| nation == first))
        }
    }

    fn check_formation(&self, counters: &[&Counter], hex: Hex) -> Result<(), Fault> {
        require!(
            self.may_fight_together(counters, hex),
            "8.4",
            "aircraft of two contingents cannot attack {} together",
            self.label(hex)
        );
        self.check_room_among(hex, counters, is_fixed)
    }

    /// The hexes over which these aircraft may gather, range apart.
    pub fn may_gather<'f>(&'f self, counters: &'f [&Counter]) -> impl Fn(Hex) -> bool + 'f {
        let has_room = self.room_for(counters, is_fixed);
        move |hex| has_room(hex) && self.may_fight_together(counters, hex)
    }

    fn out_of_range(&self, counter: &Counter, hex: Hex, refuel: bool) -> Fault {
        let (id, place, range) = (counter.id, self.label(hex), self.range(counter, refuel));
        let start = self.take_off(counter);
        let unopposed = self.radius(start, u8::MAX, &self.skies(counter.nation), None);
        match unopposed.to(hex) {
            None => Fault::against(
                "11.3",
                format!("{id} cannot reach {place} without flying over a neutral country"),
            ),
            Some(distance) if distance > range => Fault::against(
                "11.2",
                format!("{place} is {distance} hexes away for {id}, whose range is {range}"),
            ),
            Some(_) => Fault::against(
                "11.3",
                format!("enemy aircraft or air defenses would stop {id} short of {place}"),
            ),
        }
    }

    /// 11.4: the bases that a flying unit can reach, best first. That is any with room,
    /// then the one it left, then the nearest. Nothing stops a flight home.
    pub fn bases_for(&self, piece: &Piece<'_>) -> Vec<Base> {
        let counter = piece.counter;
        let range = self.range(counter, self.position.refueled.contains(&piece.id));
        let radius = self.radius(Start::At(piece.hex), range, &self.skies(counter.nation), None);
        let edge = self.gateway(counter).iter().filter_map(|hex| radius.to(*hex)).min();
        let display = edge.filter(|edge| *edge < range).map(|edge| (Base::Display, edge));
        let is_tied = counter.nation.is_expeditionary() && self.airlift_price(counter).is_none();
        let airfields = self.game.land.airfields().take_while(|_| !is_tied);
        let airfields = airfields.filter(|hex| radius.hexes.contains(*hex));
        let airfields = airfields.filter(|hex| self.may_base_at(counter, *hex));
        let airfields = airfields.filter_map(|hex| Some((Base::Airfield(hex), radius.to(hex)?)));
        let mut bases: Vec<(Base, u8)> = display.into_iter().chain(airfields).collect();
        let (coming, left) = ([counter], self.position.flying.get(&piece.id));
        let has_room = self.room_for(&coming, is_on_the_ground);
        bases.order_by(|(base, distance)| {
            (base.hex().is_some_and(|hex| !has_room(hex)), left != Some(base), *distance)
        });
        bases.into_iter().map(|(base, _)| base).collect()
    }

    fn check_apron(&self, hex: Hex, coming: &[&Counter]) -> Result<(), Fault> {
        self.check_room_among(hex, coming, is_on_the_ground)
    }

    /// The air unit that must land before play goes on (15.4, 26.3).
    pub fn homebound(&self) -> Option<Piece<'a>> {
        let Some(Step::Rebase { unit, .. }) = self.position.pending.last() else { return None };
        self.piece(*unit).filter(|piece| piece.flying)
    }

    /// The bases that its owner may choose among, best first.
    pub fn havens(&self) -> Vec<Base> {
        let Some(piece) = self.homebound() else { return Vec::new() };
        let mut bases = self.bases_for(&piece);
        bases.retain(|base| {
            base.hex().is_none_or(|hex| self.check_apron(hex, &[piece.counter]).is_ok())
        });
        bases
    }

    pub fn check_landing(&self, units: &[UnitId], base: Base) -> Result<(), Fault> {
        let pieces = match self.homebound() {
            Some(piece) => {
                require!(units == [piece.id], "11.4", "the unit to land now is {}", piece.id);
                vec![piece]
            }
            None => self.muster(units, "11.4")?,
        };
        for piece @ Piece { id, counter, .. } in &pieces {
            require!(piece.flying, "11.4", "{id} is not flying");
            match base {
                Base::Airfield(hex) => require!(
                    self.may_base_at(counter, hex),
                    "11.1",
                    "{id} cannot be based in {}",
                    self.label(hex)
                ),
                Base::Display if self.position.ashore.contains(id) => {
                    return Err(Fault::against(
                        "23.3",
                        format!("{id} has been based ashore, and cannot return to the carriers"),
                    ));
                }
                Base::Display => require!(
                    !self.gateway(counter).is_empty(),
                    "11.1",
                    "{id} needs an airfield on the map"
                ),
            }
            require!(
                self.bases_for(piece).contains(&base),
                "11.4",
                "that base is out of range for {id}"
            );
        }
        let counters: Vec<&Counter> = pieces.iter().map(|piece| piece.counter).collect();
        base.hex().map_or(Ok(()), |hex| self.check_apron(hex, &counters))
    }

    pub fn aloft(&self, camp: Camp) -> impl Iterator<Item = Piece<'a>> {
        self.of(camp).filter(|piece| piece.flying)
    }
}

impl Play<'_, '_> {
    pub fn fly(&mut self, units: &[UnitId], hex: Hex, refuel: bool, cost: u32) {
        let mut flights = SortedMap::<Base, Vec<UnitId>>::new();
        for &id in units {
            let base = self.position.base_of(id);
            flights.entry(base).or_default().push(id);
            self.position.flying.insert(id, base);
            self.position.refueled.extend(refuel.then_some(id));
        }
        self.put(units, hex);
        for (from, flight) in flights {
            let refueling = cost * flight.len() as u32 / units.len() as u32;
            let by_sea =
                from == Base::Display && flight.iter().any(|id| self.field().is_diverted(*id));
            self.table.rule(Ruling::Flew { units: flight, from, hex, refueling, by_sea });
        }
    }

    /// 23.3.
    pub fn note_ashore(&mut self, units: &[UnitId]) {
        let naval =
            |id: &&UnitId| self.game.counters.get(**id).is_ok_and(|one| one.is(Trait::Carrier));
        self.position.ashore.extend(units.iter().filter(naval));
    }

    pub fn land(&mut self, units: &[UnitId], base: Base, aborted: bool) {
        for &id in units {
            let Some(&from) = self.position.units.get(&id) else { continue };
            self.position.flying.remove(&id);
            self.position.refueled.remove(&id);
            match base {
                Base::Display => self.stage(id),
                Base::Airfield(hex) => {
                    self.put(&[id], hex);
                    self.note_ashore(&[id]);
                }
            }
            self.table.rule(Ruling::Landed { unit: id, from, base, aborted });
        }
    }

    /// Sends a flying unit to its best base. With none in range it is lost (11.4).
    pub fn send_home(&mut self, id: UnitId, aborted: bool) {
        let field = self.field();
        let Some(piece) = field.piece(id).filter(|piece| piece.flying) else { return };
        match field.bases_for(&piece).first() {
            Some(&base) => self.land(&[id], base, aborted),
            None => self.eliminate(id, Cause::NoBase),
        }
    }

    pub fn land_the_rest(&mut self) {
        let aloft: Vec<Piece<'_>> = self.field().aloft(self.position.side).collect();
        ids(&aloft).into_iter().for_each(|id| self.send_home(id, false));
    }
}
