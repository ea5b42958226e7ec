//! What a unit can do in the operations phase besides fight: move, recover, work on roads, jump.

use crate::rules::counters::{Arm, Camp, Nation};
use crate::rules::field::{Bar, Field, Piece};
use crate::rules::geography::Holder;
use crate::rules::movement::{Mover, Pace};
use crate::rules::options::Optional;
use crate::rules::play::Play;
use crate::rules::position::{Group, Mission, Target};
use crate::rules::rulings::{Means, Ruling};
use fieldpost_rules::board::{Hex, Points};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, UnitId};

impl<'a> Field<'a> {
    /// Units of the moving side, in one hex, each named once.
    pub fn own_stack(&self, units: &[UnitId]) -> Result<Vec<Piece<'a>>, Fault> {
        require!(!units.is_empty(), "4.1", "no unit is named");
        let mut stack: Vec<Piece<'_>> = Vec::new();
        for &id in units {
            let piece = self.piece(id).ok_or_else(|| {
                Fault::against("12.0", format!("{id} is not on the map")).word(id)
            })?;
            require!(piece.camp == self.position.side, "12.0", "{id} is not yours");
            require!(stack.iter().all(|other| other.id != id), "12.1", "{id} is named twice");
            require!(
                stack.iter().all(|other| other.hex == piece.hex),
                "12.1",
                "units act together only as one stack"
            );
            stack.push(piece);
        }
        Ok(stack)
    }

    /// Units that have yet to act, with a command point for each Iraqi (11.2, 16.10).
    fn fresh(&self, units: &[UnitId]) -> Result<Vec<Piece<'a>>, Fault> {
        let stack = self.own_stack(units)?;
        for id in units {
            require!(!self.position.moved.contains(id), "12.1", "{id} has already acted this turn");
        }
        let (cost, left) = (
            stack.iter().filter(|piece| piece.nation == Nation::Iraq).count(),
            self.position.command,
        );
        require!(
            cost <= left as usize,
            "11.3",
            "this needs command points: {cost}, of {left} left"
        );
        Ok(stack)
    }

    /// Units that may move and attack.
    pub fn able(&self, units: &[UnitId]) -> Result<(Vec<Piece<'a>>, Mover), Fault> {
        let stack = self.fresh(units)?;
        for piece in &stack {
            require!(!piece.disrupted, "7.3.1", "{} is disrupted", piece.id);
        }
        let mover = self.mover(&stack).ok_or_else(|| Fault::new("no unit is named"))?;
        Ok((stack, mover))
    }

    /// 16.7.
    pub fn entrained(&self, unit: UnitId) -> Result<(Vec<Piece<'a>>, Mover), Fault> {
        self.game.check_uses(Optional::Railroad, "16.7")?;
        require!(
            self.game.counters.unit(unit)?.nation == Nation::Iraq,
            "16.7",
            "only Iraqi units go by rail"
        );
        require!(
            self.position.moved.is_empty(),
            "16.7",
            "one unit goes by rail, before any other acts"
        );
        self.able(&[unit]).map(|(stack, mover)| (stack, mover.by_rail()))
    }

    pub fn check_journey(
        &self,
        (stack, mover): (Vec<Piece<'_>>, Mover),
        path: &[Hex],
    ) -> Result<(Pace, Points), Fault> {
        let priced = self.check_path(mover, path)?;
        path.last().map_or(Ok(()), |end| self.check_halt(&stack, *end))?;
        Ok(priced)
    }

    /// 7.3.3, 16.4(6).
    pub fn check_recovery(&self, unit: UnitId) -> Result<(), Fault> {
        for piece in self.fresh(&[unit])? {
            require!(piece.disrupted, "7.3.3", "{unit} is not disrupted");
            require!(self.is_supplied(unit), "7.3.3", "{unit} cannot recover while out of supply");
            let silenced = piece.counter.firepower > 0 && self.game.uses(Optional::AntiAir);
            require!(!silenced, "16.4", "the anti-air unit never recovers");
        }
        Ok(())
    }

    /// Whether a hex has a road, or a railroad that matters, to destroy (14.1, 16.7.1).
    pub fn has_way(&self, hex: Hex) -> bool {
        self.spot(hex).road || self.spot(hex).rail && self.game.uses(Optional::Railroad)
    }

    /// 14.1, 14.3 to 14.5.
    pub fn check_roadwork(&self, unit: UnitId, repair: bool) -> Result<(), Fault> {
        for Piece { hex, disrupted, .. } in self.fresh(&[unit])? {
            let broken = self.position.broken_roads.contains(&hex);
            require!(!disrupted, "14.5", "{unit} is disrupted");
            require!(broken || !repair, "14.4", "there is nothing to repair in {hex}");
            require!(self.has_way(hex), "14.1", "there is no road in {hex}");
            require!(repair || !broken, "14.3", "the roads in {hex} are already destroyed");
        }
        Ok(())
    }

    /// 16.2.
    pub fn check_drop(&self, unit: UnitId, hex: Hex, escort: Option<UnitId>) -> Result<(), Fault> {
        if let Some(clear) = self.cleared_for(&[unit]) {
            return self.game.field(&clear).check_drop(unit, hex, escort);
        }
        self.game.check_uses(Optional::Paratroops, "16.2")?;
        require!(!self.position.dropped, "16.2", "the game's one drop has been made");
        let (stack, _) = self.able(&[unit])?;
        for piece in &stack {
            let ready =
                piece.counter.arm == Arm::Paratroops && piece.hex == self.game.land.kuwait_city;
            require!(
                ready && piece.camp == Camp::Coalition,
                "16.2",
                "only Coalition paratroops in Kuwait City can jump"
            );
            if let Some(reason) = self.bar(piece.nation, hex).map(Bar::reason) {
                return Err(Fault::against(
                    "16.2",
                    format!("{unit} cannot land in {hex}: {reason}"),
                ));
            }
        }
        self.check_halt(&stack, hex)?;
        escort.map_or(Ok(()), |escort| self.check_fighter(Camp::Coalition, escort))
    }
}

impl Play<'_, '_> {
    /// Marks units as moved and pays for them. The stack before can no longer attack.
    pub fn activate(&mut self, units: &[UnitId]) {
        let is_iraqi = |id: &&UnitId| {
            self.game.counters.unit(**id).is_ok_and(|one| one.nation == Nation::Iraq)
        };
        let cost = units.iter().filter(is_iraqi).count() as u32;
        self.position.command = self.position.command.saturating_sub(cost);
        self.position.moved.extend(units);
        self.position.active.clear();
        self.position.grounded = false;
    }

    /// Puts a unit at the end of a path and takes control along it. Turks take nothing (16.10).
    pub fn shift(&mut self, unit: UnitId, path: &[Hex]) {
        let (Some(&end), Ok(counter)) = (path.last(), self.game.counters.unit(unit)) else {
            return;
        };
        self.position.units.insert(unit, end);
        let holder = match counter.nation {
            Nation::Us | Nation::Uk => Holder::Coalition,
            Nation::Kdp | Nation::Puk => Holder::Kurds,
            Nation::Iraq => Holder::Iraq,
            Nation::Turkey => return,
        };
        for &hex in path {
            let owner = self.game.land.spot(hex).owner();
            let control = &mut self.position.control;
            let before = if owner == Some(holder) {
                control.remove(&hex)
            } else {
                control.insert(hex, holder)
            };
            let is_prize = self.game.charts.victory.places.iter().any(|prize| prize.hex == hex);
            if is_prize && before.or(owner).map(Holder::camp) != Some(holder.camp()) {
                self.table.rule(Ruling::Captured { hex, by: holder });
            }
        }
    }

    pub fn march(&mut self, units: &[UnitId], path: &[Hex], (pace, cost): (Pace, Points)) {
        self.activate(units);
        self.position.active = units.to_vec();
        let Some(from) = units.first().and_then(|id| self.position.units.get(id)).copied() else {
            return;
        };
        let by = match pace {
            Pace::Road => Means::Road,
            Pace::Ground => Means::Ground,
            Pace::Flight => Means::Air,
            Pace::Rail => Means::Rail,
        };
        if !path.is_empty() {
            let cost = (pace != Pace::Rail).then_some(cost);
            self.table.rule(Ruling::Moved {
                units: units.to_vec(),
                from,
                path: path.to_vec(),
                by,
                cost,
            });
        }
        // Those who fly take only the hex in which they stop.
        let trodden =
            if pace == Pace::Flight { &path[path.len().saturating_sub(1)..] } else { path };
        units.iter().for_each(|unit| self.shift(*unit, trodden));
        let end = path.last().copied().unwrap_or(from);
        if self.position.sandstorm && !self.field().targets(end).is_empty() {
            self.check_visibility();
        }
    }

    pub fn recover(&mut self, unit: UnitId) {
        self.activate(&[unit]);
        self.position.disrupted.remove(&unit);
        self.table.rule(Ruling::Recovered { unit });
    }

    pub fn work_on_road(&mut self, unit: UnitId, repair: bool) {
        self.activate(&[unit]);
        let Some(&hex) = self.position.units.get(&unit) else { return };
        if repair {
            self.position.broken_roads.remove(&hex);
        } else {
            self.position.broken_roads.insert(hex);
        }
        self.table.rule(Ruling::Roadwork { unit, hex, repaired: repair });
    }

    pub fn jump(&mut self, unit: UnitId, hex: Hex, escort: Option<UnitId>) {
        self.activate(&[unit]);
        self.position.dropped = true;
        self.declare(Mission::new(
            Target::Drop(hex),
            Vec::new(),
            Group { strike: Some(unit), fighter: escort },
        ));
        self.launch();
    }
}
