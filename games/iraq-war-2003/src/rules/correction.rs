//! What a position that players have corrected must share with those that play reaches.

use crate::rules::charts::Function;
use crate::rules::counters::{Camp, Nation};
use crate::rules::field::{Field, Piece, counters};
use crate::rules::options::Optional;
use crate::rules::position::{Phase, Position, Step, Target};
use crate::rules::stacking::check_stack;
use crate::rules::victory::KURDISH_TURN;
use fieldpost_rules::correction::{each, only_with};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, SortedSet, UnitId};

/// The ground units that missions and steps name, and that are not on the map.
fn missing(position: &Position) -> SortedSet<UnitId> {
    let mut named = SortedSet::new();
    for mission in &position.missions {
        named.extend(&mission.attackers);
        match mission.target {
            Target::Unit(unit) => named.extend([unit]),
            Target::Drop(_) => named.extend(mission.group.strike),
            _ => {}
        }
    }
    for step in &position.pending {
        match step {
            Step::Loss { units, .. } => named.extend(units),
            Step::Retreat { unit } => named.extend([unit]),
            _ => {}
        }
    }
    named.retain(|id| !position.units.contains_key(id));
    named
}

impl Field<'_> {
    pub fn check_correction(&self, before: &Position) -> Result<(), Fault> {
        self.pieces().iter().try_for_each(|piece| self.check_standing(piece))?;
        self.check_unit_states()?;
        self.check_tracks()?;
        self.check_options()?;
        self.check_missions()?;
        // A step may go on naming a unit that the combat has eliminated.
        let lost = missing(before);
        each("pending", &missing(self.position), ("13.4", "is not on the map"), |id| {
            lost.contains(&id)
        })
    }

    /// 2.7, 8.1, 10.0, 12.1, 16.8.
    fn check_standing(&self, piece: &Piece<'_>) -> Result<(), Fault> {
        let &Piece { id, counter, hex, nation, camp, .. } = piece;
        let place = self.label(hex);
        require!(self.game.fields(counter), "2.7", "{id} takes no part with these options");
        let due = counter.turn.is_none_or(|turn| turn <= self.position.turn);
        require!(due, "16.8", "{id} has not arrived by this turn");
        require!(self.is_in_play(nation, hex), "12.1", "{place} is out of play for {id}");
        require!(!self.has_units(hex, camp.enemy()), "12.1", "both sides have units in {place}");
        check_stack(&counters(&self.stack(hex))).map_err(|fault| Fault {
            message: format!("{place} is overstacked: {}", fault.message),
            ..fault
        })?;
        // Turks take nothing (16.10).
        if nation != Nation::Turkey && !self.is_held_by(hex, camp) {
            let message = format!("{id} is in {place}, which its side does not control");
            return Err(Fault::against("10.0", message).help(format!("set `control.{hex}` too")));
        }
        Ok(())
    }

    fn check_unit_states(&self) -> Result<(), Fault> {
        let position = self.position;
        let states = [
            ("reduced", "13.4.1", &position.reduced),
            ("disrupted", "7.3.1", &position.disrupted),
            ("unsupplied", "10.0", &position.unsupplied),
        ];
        for (key, rule, units) in states {
            each(key, units, (rule, "is not on the map"), |id| self.piece(id).is_some())?;
        }
        each("active", &position.active, ("13.0", "has not just moved"), |id| {
            position.moved.contains(&id)
                && self.piece(id).is_some_and(|piece| piece.camp == position.side)
        })?;
        each(
            "forfeited",
            &position.forfeited,
            ("16.8", "is no reinforcement off the map"),
            |id| {
                self.piece(id).is_none()
                    && self.game.counters.unit(id).is_ok_and(|one| one.turn.is_some())
            },
        )?;
        each("broken_roads", &position.broken_roads, ("14.1", "has no road"), |hex| {
            self.has_way(hex)
        })
    }

    /// 4.1, 11.1, 15.2, 16.1.
    fn check_tracks(&self) -> Result<(), Fault> {
        let &Position { turn, side, phase, command, .. } = self.position;
        let has_phase = match phase {
            Phase::SetUp => turn == 1,
            Phase::FacilityBombing | Phase::Reinforcement => side == Camp::Coalition,
            Phase::Command => side == Camp::Iraq,
            _ => true,
        };
        require!(has_phase, "4.1", "this `side` has no {} phase on turn {turn}", phase.words());
        let radios =
            self.game.charts.display.boxes().filter(|(_, one)| one.kind == Function::Radio);
        let commanding = (phase, side) == (Phase::Operations, Camp::Iraq);
        let most = if commanding { radios.count().max(6) } else { 0 };
        require!(command as usize <= most, "11.1", "`command` can be at most {most} now");
        let ended = turn - 1;
        let invaded = self.position.kuwait_turns;
        require!(invaded <= ended, "15.2", "`kuwait_turns` can be at most {ended} now");
        let prizes = self.game.charts.victory.places.iter().filter(|prize| prize.kurdish);
        let most = if ended >= KURDISH_TURN { prizes.count() } else { 0 };
        let taken = usize::from(self.position.kurdish_cities);
        require!(taken <= most, "15.2", "`kurdish_cities` can be at most {most} now");
        let dummies = self.game.charts.display.palace_dummies;
        require!(self.position.dummies_hit <= dummies, "16.1", "there are only {dummies} dummies");
        Ok(())
    }

    fn check_options(&self) -> Result<(), Fault> {
        let (game, position) = (self.game, self.position);
        let palace = [
            ("tip", position.tip),
            ("saddam_hit", position.saddam_hit),
            ("dummies_hit", position.dummies_hit > 0),
            ("press_conferences", position.press_conferences > 0),
        ];
        only_with(game.uses(Optional::Palace), "16.1", &palace)?;
        only_with(game.uses(Optional::Paratroops), "16.2", &[("dropped", position.dropped)])?;
        only_with(game.uses(Optional::Sandstorms), "16.6", &[("sandstorm", position.sandstorm)])?;
        let clear = position.grounded && !position.sandstorm;
        require!(!clear, "16.6", "aircraft are `grounded` only in a `sandstorm`");
        Ok(())
    }

    /// 5.2, 13.1.
    fn check_missions(&self) -> Result<(), Fault> {
        let Position { missions, pending, side, phase, .. } = self.position;
        let mix = &self.game.counters;
        for mission in missions {
            let flown_in = match mission.target {
                Target::Facility(_) | Target::Palace => Phase::FacilityBombing,
                Target::Unit(_) | Target::Road(_) => Phase::GroundBombing,
                Target::Drop(_) | Target::Battle(_) => Phase::Operations,
            };
            require!(flown_in == *phase, "4.1", "`missions` has one of another phase");
            let own =
                mission.attackers.iter().chain(&mission.group.strike).chain(&mission.group.fighter);
            each("missions", own, ("5.1", "is not the moving side's"), |id| {
                mix.camp_of(id) == Some(*side)
            })?;
            let reply = mission.reply.strike.iter().chain(&mission.reply.fighter);
            each("missions", reply, ("5.1", "is not an enemy air unit"), |id| {
                mix.air.contains_key(&id) && mix.camp_of(id) == Some(side.enemy())
            })?;
        }
        for step in pending {
            if let Step::Reply { mission }
            | Step::AirCombat { mission }
            | Step::AntiAir { mission }
            | Step::Resolve { mission }
            | Step::Advance { mission } = *step
            {
                require!(mission < missions.len(), "5.2", "`missions` has no number {mission}");
            }
        }
        let lands = pending.last().is_none_or(|last| *last == Step::Land);
        require!(lands, "5.2", "`pending` must end with the step \"land\"");
        Ok(())
    }
}
