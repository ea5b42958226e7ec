//! What a position that players have corrected must share with those that play reaches.

use crate::rules::field::Field;
use crate::rules::position::{HalfYear, Phase, Position, Step};
use crate::rules::sides::Camp;
use fieldpost_rules::correction::{each, keeps_secrets};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, SortedSet, UnitId};

/// Five dice (24.5).
const MOST_CALL_UP_POINTS: u8 = 30;

/// The units that the conflict and the steps name, and that are not on the map.
fn missing(position: &Position) -> SortedSet<UnitId> {
    let attack = position.battle.iter().map(|battle| &battle.attack);
    let fighting = attack.flat_map(|attack| attack.attackers.iter().chain(&attack.defenders));
    let waiting = position.pending.iter().flat_map(|step| match step {
        Step::Pick(pick) => pick.among.as_slice(),
        Step::Retreat { units, .. } => units,
        _ => &[],
    });
    fighting.chain(waiting).copied().filter(|id| !position.units.contains_key(id)).collect()
}

impl Field<'_> {
    pub fn check_correction(&self, before: &Position) -> Result<(), Fault> {
        let position = self.position;
        keeps_secrets(position.chits == before.chits, "chits", "20.4")?;
        for piece in Camp::BOTH.into_iter().flat_map(|camp| self.of(camp)) {
            self.check_entry(piece.kind, &[piece.id], piece.at.region).map_err(|fault| Fault {
                message: format!("{} cannot be there: {}", piece.id, fault.message),
                ..fault
            })?;
        }
        each("high_value_target", &position.high_value_target, ("2.9", "is not in Iraq"), |at| {
            self.game.in_iraq(at)
        })?;
        self.check_calendar()?;
        self.check_conflict()?;
        position.pending.iter().try_for_each(|step| self.check_pending(step))?;
        // A step may go on naming a unit that an earlier one has eliminated.
        let lost = missing(before);
        each("pending", &missing(position), ("16.1", "is not on the map"), |id| lost.contains(&id))
    }

    /// 3.4, 24.1, 24.5.
    fn check_calendar(&self) -> Result<(), Fault> {
        let position = self.position;
        let &Position { turn, phase, phasing, .. } = position;
        let timely = turn == HalfYear::FIRST || phase != Phase::SetUp;
        require!(timely, "3.4", "the set-up belongs to turn {}", HalfYear::FIRST);
        for (key, declared) in [("jihad", position.jihad), ("surge", position.surge)] {
            each(key, &declared, ("24.1", "is not an A turn that has come"), |on| {
                on.is_a() && on <= turn
            })?;
        }
        let calling = phase == Phase::Mobilization && position.called_up(phasing) == Some(turn);
        let most = if calling { MOST_CALL_UP_POINTS } else { 0 };
        let points = position.done.call_up_points;
        require!(points <= most, "24.5", "`done.call_up_points` can be at most {most} now");
        Ok(())
    }

    fn check_owner(&self, key: &str, units: &[UnitId], side: Camp) -> Result<(), Fault> {
        each(key, units, ("7.1", &format!("is not the {side}'s unit")), |id| {
            self.game.counters.kind_of(id).is_ok_and(|kind| kind.camp() == side)
        })
    }

    /// 14.6.
    fn check_conflict(&self) -> Result<(), Fault> {
        let Some(battle) = &self.position.battle else { return Ok(()) };
        let attack = &battle.attack;
        self.check_owner("battle", &attack.attackers, self.phasing())?;
        self.check_owner("battle", &attack.defenders, self.phasing().enemy())?;
        if self.position.pending.contains(&Step::Roll) {
            let fighting = attack.attackers.iter().chain(&attack.defenders);
            each("battle", fighting, ("14.3", "is not in the region of the conflict"), |id| {
                self.piece(id).is_some_and(|piece| piece.at.region == attack.target.region)
            })?;
        }
        battle.airstrike.into_iter().try_for_each(|column| self.check_column(column))
    }

    fn check_pending(&self, step: &Step) -> Result<(), Fault> {
        let (game, fighting) = (self.game, self.position.battle.is_some());
        match step {
            Step::Effect { roll, index } => {
                let event = game.chaos.event(self.phasing(), *roll);
                let known = event.is_some_and(|event| *index < event.effects.len());
                require!(known, "11.1", "event {roll} has no effect number {index}");
            }
            Step::Arrive(arrival) => {
                let (side, kind, level) = (arrival.side, arrival.kind, arrival.level);
                let own = game.counters.kind(kind).filter(|kind| kind.camp() == side);
                let known = own.is_some_and(|kind| kind.face(level).is_some());
                require!(known, "12.5", "the {side} has no {kind} of level {level}");
            }
            Step::Pick(pick) => self.check_owner("pending", &pick.among, pick.side)?,
            Step::Retreat { side, units } => {
                require!(fighting, "16.43", "`pending` has a retreat with no `battle`");
                self.check_owner("pending", units, *side)?;
            }
            Step::TacticalEdge { .. }
            | Step::Airstrike
            | Step::Roll
            | Step::InfoWar { .. }
            | Step::Points { .. }
            | Step::CountBoxes
            | Step::Occupy { .. }
            | Step::CaptureTarget => {
                require!(fighting, "14.6", "`pending` has a step of a conflict, with no `battle`");
            }
            _ => {}
        }
        Ok(())
    }
}
