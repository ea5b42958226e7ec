//! The sequence of play (4.0), with the receiving of command points (11.1).

use crate::rules::charts::Function;
use crate::rules::counters::{Camp, Nation, Plane};
use crate::rules::field::Field;
use crate::rules::moves::Due;
use crate::rules::play::Play;
use crate::rules::position::{Phase, Step};
use crate::rules::rulings::Ruling;
use fieldpost_rules::{Better, Decision, Die, PlayerTurn, Status};

impl<'a> Field<'a> {
    /// A phase with nothing to decide passes by itself.
    pub fn phase_due(&self) -> Option<Due<'a>> {
        let position = self.position;
        let open = match position.phase {
            Phase::SetUp => self.unplaced().any(|one| one.turn.is_none()),
            Phase::Reinforcement => !self.waiting().is_empty(),
            Phase::FacilityBombing | Phase::GroundBombing => {
                let mut planes = self.game.counters.air.values();
                planes.any(|plane| {
                    plane.bombing() > 0 && self.unready(position.side, plane).is_none()
                })
            }
            // 16.1(4).
            Phase::Command => {
                return (!position.saddam_hit && self.working(Function::Radio, None) > 0)
                    .then_some(Due::Command);
            }
            Phase::Operations => true,
            Phase::Supply | Phase::Over => false,
        };
        open.then_some(Due::Phase(position.phase))
    }

    fn player_turn(&self) -> PlayerTurn {
        let iraq = u32::from(self.position.side == Camp::Iraq);
        PlayerTurn(if self.position.phase == Phase::SetUp {
            1 - iraq
        } else {
            2 * u32::from(self.position.turn) + iraq
        })
    }
}

impl Play<'_, '_> {
    pub fn proceed(&mut self) -> Status {
        loop {
            let field = self.field();
            if self.position.phase == Phase::Over {
                return Status::Over(field.outcome());
            }
            if let Some(due) = field.due() {
                let side = due.falls_to(self.position.side).into();
                return Status::Waiting(Decision {
                    side,
                    name: due.name(),
                    player_turn: field.player_turn(),
                });
            }
            match (self.next_step(), self.position.phase) {
                (Some(step), _) => self.carry_out(step),
                (None, _) if !self.position.missions.is_empty() => self.launch(),
                (None, Phase::Command) => self.receive_command(true),
                (None, _) => self.end_phase(),
            }
        }
    }

    /// Does a step that leaves nobody a choice.
    fn carry_out(&mut self, step: Step) {
        match step {
            Step::Reply { .. } | Step::Advance { .. } => {}
            Step::AirCombat { mission } => {
                if self.fire_volley(mission) {
                    self.position.pending.insert(0, step);
                }
            }
            Step::AntiAir { mission } => self.fire_anti_air(mission),
            Step::Resolve { mission } => self.resolve(mission),
            Step::Loss { units, steps } => {
                for _ in 0..steps {
                    let next = units.iter().find(|id| self.position.units.contains_key(id));
                    next.into_iter().for_each(|unit| self.lose_step(*unit));
                }
            }
            Step::Retreat { unit } => {
                let only = self.field().retreats(unit).pop_first();
                match only {
                    Some((_, path)) => self.retreat(unit, &path),
                    None => self.trap(unit),
                }
            }
            Step::Land => {
                self.position.missions.clear();
                self.position.active.clear();
                self.position.grounded = false;
                if self.position.phase != Phase::Operations {
                    self.end_phase();
                }
            }
        }
    }

    pub fn end_phase(&mut self) {
        (self.position.grounded, self.position.tip) = (false, false);
        match (self.position.phase, self.position.side) {
            (Phase::SetUp, Camp::Iraq) => self.position.side = Camp::Coalition,
            (Phase::SetUp, Camp::Coalition) => self.begin_turn(),
            (Phase::FacilityBombing, _) => self.begin(Phase::GroundBombing),
            (Phase::GroundBombing, _) => self.begin(Phase::Supply),
            (Phase::Supply, side) => {
                self.check_supply();
                self.begin(if side == Camp::Iraq { Phase::Command } else { Phase::Reinforcement });
            }
            (Phase::Command | Phase::Reinforcement, _) => self.begin(Phase::Operations),
            (Phase::Operations, side) => {
                self.end_operations();
                if side == Camp::Iraq {
                    return self.end_turn();
                }
                self.position.side = Camp::Iraq;
                self.begin(Phase::GroundBombing);
            }
            (Phase::Over, _) => {}
        }
    }

    fn begin(&mut self, phase: Phase) {
        self.position.phase = phase;
        self.table.rule(Ruling::Phase {
            turn: self.position.turn,
            camp: self.position.side,
            phase,
        });
        if phase == Phase::FacilityBombing {
            self.roll_weather();
            self.await_tip();
        }
        match phase {
            Phase::FacilityBombing | Phase::GroundBombing => self.check_visibility(),
            Phase::Reinforcement => self.forfeit_reinforcements(),
            _ => {}
        }
    }

    fn begin_turn(&mut self) {
        self.position.side = Camp::Coalition;
        self.begin(Phase::FacilityBombing);
    }

    /// 7.3.3: units that need no command point recover by standing idle. 11.3: points are not kept.
    fn end_operations(&mut self) {
        let field = self.field();
        let idle = field
            .of(self.position.side)
            .filter(|piece| piece.disrupted && piece.nation != Nation::Iraq);
        let rested: Vec<_> =
            idle.map(|piece| piece.id).filter(|id| field.check_recovery(*id).is_ok()).collect();
        rested.into_iter().for_each(|unit| self.recover(unit));
        self.position.moved.clear();
        self.position.active.clear();
        self.position.command = 0;
    }

    /// 4.3.
    fn end_turn(&mut self) {
        self.score_turn();
        let air = &self.game.counters.air;
        self.position.used.retain(|id| air.get(id).is_some_and(Plane::is_naval));
        self.position.sandstorm = false;
        if self.position.turn < self.game.charts.track.turns {
            self.position.turn += 1;
            return self.begin_turn();
        }
        self.position.phase = Phase::Over;
        let points = self.field().points();
        self.table.rule(Ruling::Ended { points });
    }

    pub fn receive_command(&mut self, rolled: bool) {
        let points = if rolled {
            self.table.roll(Die::six("command").favouring(Camp::Iraq, Better::High))
        } else {
            self.field().working(Function::Radio, None)
        };
        self.position.command = points;
        self.table.rule(Ruling::Command { points, rolled });
        self.end_phase();
    }
}
