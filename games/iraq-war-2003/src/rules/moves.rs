//! The decisions of the game, and the moves that answer them.

use serde::{Deserialize, Serialize};

use crate::rules::air_combat::Shooter;
use crate::rules::counters::Camp;
use crate::rules::field::{Field, Piece};
use crate::rules::position::{Group, Mission, Phase, Step, Target};
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, UnitId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Move {
    /// Fights what has been declared, or else ends the phase.
    Pass,
    Place {
        unit: UnitId,
        hex: Hex,
    },
    Bomb {
        target: Target,
        unit: UnitId,
        escort: Option<UnitId>,
    },
    Command {
        roll: bool,
    },
    March {
        units: Vec<UnitId>,
        path: Vec<Hex>,
    },
    Rail {
        unit: UnitId,
        path: Vec<Hex>,
    },
    Drop {
        unit: UnitId,
        hex: Hex,
        escort: Option<UnitId>,
    },
    Recover {
        unit: UnitId,
    },
    Roadwork {
        unit: UnitId,
        repair: bool,
    },
    /// With `more`, the rest of the stack may declare attacks before any is fought.
    Attack {
        units: Vec<UnitId>,
        hex: Hex,
        group: Group,
        more: bool,
    },
    Reply {
        group: Group,
    },
    Aim {
        target: UnitId,
    },
    Lose {
        unit: UnitId,
    },
    Retreat {
        hex: Hex,
    },
    /// No units is no advance.
    Advance {
        units: Vec<UnitId>,
    },
}

impl Move {
    /// The mission that it declares, if any.
    pub fn mission(&self) -> Option<Mission> {
        let group = |unit, fighter| Group { strike: Some(unit), fighter };
        Some(match *self {
            Self::Bomb { target, unit, escort } => {
                Mission::new(target, Vec::new(), group(unit, escort))
            }
            Self::Drop { unit, hex, escort } => {
                Mission::new(Target::Drop(hex), Vec::new(), group(unit, escort))
            }
            Self::Attack { ref units, hex, group, .. } => {
                Mission::new(Target::Battle(hex), units.clone(), group)
            }
            _ => return None,
        })
    }
}

/// The decision at hand.
pub enum Due<'a> {
    Phase(Phase),
    Command,
    Reply(&'a Mission),
    Aim(Shooter),
    Loss(Vec<Piece<'a>>),
    Retreat(Piece<'a>),
    Advance(&'a Mission),
}

impl Due<'_> {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Phase(phase) => (*phase).into(),
            Self::Command => "command",
            Self::Reply(Mission { target: Target::Battle(_), .. }) => "attacked",
            Self::Reply(_) => "raided",
            Self::Aim(_) => "air-combat",
            Self::Loss(_) => "loss",
            Self::Retreat(_) => "retreat",
            Self::Advance(_) => "advance",
        }
    }

    pub fn falls_to(&self, moving: Camp) -> Camp {
        match self {
            Self::Reply(_) => moving.enemy(),
            Self::Aim(shooter) => shooter.camp,
            Self::Loss(units) => units.first().map_or(moving, |piece| piece.camp),
            Self::Retreat(piece) => piece.camp,
            _ => moving,
        }
    }

    pub fn not_now(&self) -> Fault {
        Fault::against(
            "4.1",
            format!("that does not answer the decision at hand, which is {:?}", self.name()),
        )
    }
}

pub fn nothing_due() -> Fault {
    Fault::new("no decision is due")
}

impl<'a> Field<'a> {
    /// None while the next thing to do needs no decision.
    pub fn due(&self) -> Option<Due<'a>> {
        let position = self.position;
        let Some(step) = position.pending.first() else { return self.phase_due() };
        match step {
            Step::Reply { mission } => {
                let mission = position.missions.get(*mission)?;
                let roles = [Group::supporting, Group::intercepting];
                roles
                    .into_iter()
                    .any(|role| !self.repliers(mission, role).is_empty())
                    .then_some(Due::Reply(mission))
            }
            Step::AirCombat { mission } => {
                self.undecided(position.missions.get(*mission)?).map(Due::Aim)
            }
            Step::Loss { units, steps } => {
                let units = self.survivors(units);
                let all: usize = units.iter().map(|piece| usize::from(self.steps(piece))).sum();
                (units.len() > 1 && (1..all).contains(&usize::from(*steps)))
                    .then_some(Due::Loss(units))
            }
            Step::Retreat { unit } => {
                self.piece(*unit).filter(|_| self.retreats(*unit).len() > 1).map(Due::Retreat)
            }
            Step::Advance { mission } => position
                .missions
                .get(*mission)
                .filter(|one| self.advancers(one).is_some())
                .map(Due::Advance),
            Step::AntiAir { .. } | Step::Resolve { .. } | Step::Land => None,
        }
    }

    /// The mission that the next step belongs to.
    pub fn mission_at_hand(&self) -> Option<&'a Mission> {
        let (Step::Reply { mission } | Step::AirCombat { mission } | Step::Advance { mission }) =
            self.position.pending.first()?
        else {
            return None;
        };
        self.position.missions.get(*mission)
    }

    /// The move, if it is legal.
    pub fn legal(&self, play: Move) -> Result<Move, Fault> {
        self.check(&play).map(|()| play)
    }

    pub fn check(&self, play: &Move) -> Result<(), Fault> {
        let due = self.due().ok_or_else(nothing_due)?;
        let undeclared = self.position.missions.is_empty();
        match (&due, play) {
            (Due::Phase(Phase::SetUp | Phase::Reinforcement), Move::Place { unit, hex }) => {
                self.check_place(*unit, *hex)
            }
            (Due::Phase(Phase::SetUp | Phase::Reinforcement), Move::Pass) => {
                require!(
                    self.suggestion().is_none(),
                    "3.0",
                    "units are still waiting to be placed"
                );
                Ok(())
            }
            (Due::Phase(_), Move::Pass) | (Due::Command, Move::Command { .. }) => Ok(()),
            (Due::Phase(_), Move::Bomb { target, unit, escort }) => {
                self.check_raid(*target, *unit, *escort)
            }
            (Due::Phase(Phase::Operations), Move::Attack { units, hex, group, more }) => {
                if *more && !self.is_active(units) {
                    let fault =
                        Fault::against("13.1", "only a stack that has just moved can split");
                    return Err(
                        fault.help("`move` the whole stack first, to its own hex if it stays")
                    );
                }
                self.check_attack(units, *hex, *group)
            }
            (Due::Phase(Phase::Operations), play) if undeclared => match play {
                Move::March { units, path } => {
                    self.check_journey(self.able(units)?, path).map(drop)
                }
                Move::Rail { unit, path } => {
                    self.check_journey(self.entrained(*unit)?, path).map(drop)
                }
                Move::Drop { unit, hex, escort } => self.check_drop(*unit, *hex, *escort),
                Move::Recover { unit } => self.check_recovery(*unit),
                Move::Roadwork { unit, repair } => self.check_roadwork(*unit, *repair),
                _ => Err(due.not_now()),
            },
            (Due::Reply(mission), Move::Reply { group }) => self.check_reply(mission, *group),
            (Due::Aim(shooter), Move::Aim { target }) => {
                require!(
                    shooter.targets.contains(target),
                    "5.5",
                    "{} cannot fire at {target}",
                    shooter.id
                );
                Ok(())
            }
            (Due::Loss(units), Move::Lose { unit }) => {
                require!(
                    units.iter().any(|piece| piece.id == *unit),
                    "13.4.1",
                    "{unit} cannot take this loss"
                );
                Ok(())
            }
            (Due::Retreat(piece), Move::Retreat { hex }) => {
                self.check_retreat(piece.id, *hex).map(drop)
            }
            (Due::Advance(_), Move::Advance { units }) if units.is_empty() => Ok(()),
            (Due::Advance(mission), Move::Advance { units }) => self.check_advance(mission, units),
            _ => Err(due.not_now()),
        }
    }
}
