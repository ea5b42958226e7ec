//! Making a move: checking it, and handing it to its chapter.

use crate::rules::field::Field;
use crate::rules::moves::{Due, Move, nothing_due};
use crate::rules::position::{Position, Step, Target};
use crate::rules::rulings::Ruling;
use crate::{IraqWar2003, Tabletop};
use fieldpost_rules::Fault;

/// A position being changed.
pub struct Play<'a, 't> {
    pub game: &'a IraqWar2003,
    pub position: &'a mut Position,
    pub table: &'a mut Tabletop<'t>,
}

impl Play<'_, '_> {
    pub fn field(&self) -> Field<'_> {
        Field::new(self.game, self.position)
    }

    pub fn next_step(&mut self) -> Option<Step> {
        (!self.position.pending.is_empty()).then(|| self.position.pending.remove(0))
    }

    pub fn make(&mut self, play: &Move) -> Result<(), Fault> {
        let field = Field::new(self.game, self.position);
        field.check(play)?;
        match play {
            Move::Pass if self.position.missions.is_empty() => self.end_phase(),
            Move::Pass => self.launch(),
            &Move::Place { unit, hex } => {
                self.table.rule(Ruling::Placed { unit, hex });
                self.shift(unit, &[hex]);
            }
            Move::Bomb { .. } => play.mission().into_iter().for_each(|raid| self.declare(raid)),
            Move::Command { roll } => self.receive_command(*roll),
            Move::March { units, path } => {
                let priced = field.check_path(field.able(units)?.1, path)?;
                self.march(units, path, priced);
            }
            Move::Rail { unit, path } => {
                let priced = field.check_path(field.entrained(*unit)?.1, path)?;
                self.march(&[*unit], path, priced);
            }
            &Move::Drop { unit, hex, escort } => self.jump(unit, hex, escort),
            Move::Recover { unit } => self.recover(*unit),
            Move::Roadwork { unit, repair } => self.work_on_road(*unit, *repair),
            Move::Attack { units, hex, group, more } => self.attack(units, *hex, *group, *more),
            Move::Aim { target } => {
                if let (Some(Due::Aim(shooter)), Some(&Step::AirCombat { mission })) =
                    (field.due(), self.position.pending.first())
                {
                    self.position
                        .missions
                        .get_mut(mission)
                        .map(|mission| mission.aims.insert(shooter.id, *target));
                }
            }
            Move::Retreat { hex } => {
                let Some(Due::Retreat(piece)) = field.due() else { return Err(nothing_due()) };
                let (unit, path) = (piece.id, field.check_retreat(piece.id, *hex)?);
                self.next_step();
                self.retreat(unit, &path);
            }
            Move::Reply { .. } | Move::Lose { .. } | Move::Advance { .. } => self.settle(play),
        }
        Ok(())
    }

    /// Carries out the next step as a checked move has chosen.
    fn settle(&mut self, play: &Move) {
        match (self.next_step(), play) {
            (Some(Step::Reply { mission }), Move::Reply { group }) => self.reply(mission, *group),
            (Some(Step::Loss { units, steps }), Move::Lose { unit }) => {
                self.lose_step(*unit);
                self.position
                    .pending
                    .insert(0, Step::Loss { units, steps: steps.saturating_sub(1) });
            }
            (Some(Step::Advance { mission }), Move::Advance { units }) if !units.is_empty() => {
                if let Some(Target::Battle(hex)) =
                    self.position.missions.get(mission).map(|one| one.target)
                {
                    self.advance(units, hex);
                }
            }
            _ => {}
        }
    }
}
