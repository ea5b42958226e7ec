//! The answers to decisions, and where each is checked and carried out.

use serde::{Deserialize, Serialize};

use crate::rules::counters::Asset;
use crate::rules::field::{Field, Umpire};
use crate::rules::position::{Cause, Phase, Step};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, Id, UnitId};

/// A way of moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Means {
    /// Along a vector or a lateral route (12.2).
    Ground,
    /// Up to six spaces behind a corps logistics unit (12.9).
    Administrative,
    /// Between two ports that you control (13.63).
    Naval,
    /// From a port to any port (13.61).
    Amphibious,
    /// To any space (13.2).
    Air,
}

impl Means {
    /// In the order in which they are tried.
    pub const ALL: [Self; 5] =
        [Self::Ground, Self::Administrative, Self::Naval, Self::Amphibious, Self::Air];
}

/// What an engineer asset does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Work {
    /// Add one to the movement of the units in the space (35.2).
    Mobility,
    /// Let the units attack a dug-in city at full strength (35.3).
    Assault,
    /// Repair a blown bridge (35.4).
    Bridge,
}

impl Work {
    pub fn phase(self) -> Phase {
        match self {
            Self::Mobility => Phase::Maneuver,
            Self::Assault => Phase::Combat,
            Self::Bridge => Phase::Logistics,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Move {
    EndPhase,
    Activate {
        base: Id,
    },
    Deploy {
        unit: UnitId,
        at: Id,
    },
    Recruit {
        at: Id,
    },
    Mobilize {
        unit: UnitId,
        at: Id,
    },
    Refit {
        unit: UnitId,
    },
    Buy {
        asset: Asset,
        count: u8,
    },
    Strike {
        air: u8,
        sof: u8,
    },
    Watch {
        places: Vec<Id>,
    },
    Engineer {
        at: Id,
        work: Work,
        /// The far end of the bridge.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        toward: Option<Id>,
    },
    March {
        unit: UnitId,
        by: Means,
        path: Vec<Id>,
    },
    Fight {
        place: Id,
    },
    Missions {
        captures: Vec<Id>,
        guerrillas: Vec<Id>,
    },
    Air {
        strikes: u8,
        dice: u32,
    },
    Fire {
        dice: u32,
    },
    /// The unit that takes each hit, on either side.
    Hit {
        units: Vec<UnitId>,
    },
    FightOn,
    Withdraw {
        to: Id,
    },
    Pursue {
        units: Vec<UnitId>,
        path: Vec<Id>,
    },
    Hold,
    Shed {
        unit: UnitId,
        to: Id,
    },
    Rebase {
        to: Id,
    },
    Declare {
        end: bool,
    },
}

impl Field<'_> {
    pub fn not_now(self) -> Fault {
        Fault::against("7.2", format!("that cannot be done now: it is {}", self.moment()))
    }

    /// Whether a move answers the decision at hand.
    pub fn check(self, play: &Move) -> Result<(), Fault> {
        require!(self.position.ending.is_none(), "4.4", "the game is over");
        match self.position.pending.last() {
            Some(step) => self.check_answer(step, play),
            None => self.check_in_phase(play),
        }
    }

    /// The move, if it is legal.
    pub fn legal(self, play: Move) -> Result<Move, Fault> {
        self.check(&play).map(|()| play)
    }

    fn check_in_phase(self, play: &Move) -> Result<(), Fault> {
        let buying = matches!(self.position.phase, Phase::Deployment | Phase::Mobilization);
        match (self.position.phase, play) {
            (Phase::Deployment, Move::EndPhase) => self.check_deployed(),
            (Phase::Combat, Move::EndPhase) => {
                Err(Fault::against("7.2", "every battle must be fought"))
            }
            (_, Move::EndPhase) => Ok(()),
            (Phase::Activation, Move::Activate { base }) => self.check_activation(*base),
            (Phase::Deployment, Move::Deploy { unit, at }) => self.check_deployment(*unit, *at),
            (Phase::Deployment, Move::Recruit { at }) => self.check_recruit(*at),
            (_, Move::Mobilize { unit, at }) if buying => self.check_mobilization(*unit, *at),
            (_, Move::Buy { asset, count }) if buying => self.check_purchase(*asset, *count),
            (Phase::Mobilization, Move::Refit { unit }) => self.check_refit(*unit),
            (Phase::JointStrike, Move::Strike { air, sof }) => self.check_strike(*air, *sof),
            (Phase::Intelligence, Move::Watch { places }) => self.check_watch(places),
            (phase, Move::Engineer { at, work, toward }) if phase == work.phase() => {
                self.check_engineer(*at, *work, *toward)
            }
            (Phase::Maneuver, Move::March { unit, by, path }) => self.check_march(*unit, *by, path),
            (Phase::Logistics, Move::March { unit, by, path }) => self.check_haul(*unit, *by, path),
            (Phase::Combat, Move::Fight { place }) => self.check_fight(*place),
            (Phase::SpecialOperations, Move::Missions { captures, guerrillas }) => {
                self.check_missions(captures, guerrillas)
            }
            _ => Err(self.not_now()),
        }
    }

    fn check_answer(self, step: &Step, play: &Move) -> Result<(), Fault> {
        match (step, play) {
            (Step::AirSupport, Move::Air { strikes, dice }) => self.check_air(*strikes, *dice),
            (Step::Fire, Move::Fire { dice }) => self.check_fire(*dice),
            (Step::Targets { hits }, Move::Hit { units }) => self.check_targets(*hits, units),
            (Step::Losses { hits }, Move::Hit { units }) => self.check_losses(*hits, units),
            (Step::FightOn | Step::Withdrawal, Move::Withdraw { to }) => self.check_withdrawal(*to),
            (Step::Pursuit { from }, Move::Pursue { units, path }) => {
                self.check_pursuit(*from, units, path)
            }
            (Step::Overstack, Move::Shed { unit, to }) => self.check_shedding(*unit, *to),
            (Step::Rebase { .. }, Move::Rebase { to }) => {
                require!(
                    self.is_active_base(*to),
                    "22.7",
                    "{} is no activated base",
                    self.name(*to)
                );
                Ok(())
            }
            (Step::NextBattle, Move::Fight { place }) => self.check_fight(*place),
            (Step::FightOn, Move::FightOn)
            | (Step::Pursuit { .. }, Move::Hold)
            | (Step::Victory, Move::Declare { .. }) => Ok(()),
            _ => Err(self.not_now()),
        }
    }
}

impl Umpire<'_, '_> {
    /// Makes a move that has passed [`Field::check`].
    pub fn make(&mut self, play: &Move) {
        let step = self.position.pending.pop();
        match (play, step) {
            (Move::EndPhase, _) => self.end_phase(),
            (Move::Activate { base }, _) => self.activate(*base),
            (Move::Deploy { unit, at }, _) => self.deploy(*unit, *at),
            (Move::Recruit { at }, _) => self.recruit(*at),
            (Move::Mobilize { unit, at }, _) => self.mobilize(*unit, *at),
            (Move::Refit { unit }, _) => self.refit(*unit),
            (Move::Buy { asset, count }, _) => self.buy(*asset, *count),
            (Move::Strike { air, sof }, _) => self.strike(*air, *sof),
            (Move::Watch { places }, _) => self.watch(places),
            (Move::Engineer { at, work, toward }, _) => self.send_engineer(*at, *work, *toward),
            (Move::March { unit, by, path }, _) => self.march(*unit, *by, path),
            (Move::Fight { place }, Some(_)) => self.meet_counterattack(*place),
            (Move::Fight { place }, None) => self.engage(*place, Cause::Attack),
            (Move::Missions { captures, guerrillas }, _) => self.run_missions(captures, guerrillas),
            (Move::Air { strikes, dice }, _) => self.strike_from_the_air(*strikes, *dice),
            (Move::Fire { dice }, _) => self.fire_on_the_ground(*dice),
            (Move::Hit { units }, Some(Step::Targets { .. })) => self.destroy(units),
            (Move::Hit { units }, _) => self.take_losses(units),
            (Move::FightOn, _) => self.position.schedule([Step::Round]),
            (Move::Withdraw { to }, _) => self.withdraw(Some(*to)),
            (Move::Pursue { units, path }, _) => self.pursue(units, path),
            (Move::Shed { unit, to }, _) => self.shed(*unit, Some(*to)),
            (Move::Rebase { to }, Some(Step::Rebase { unit, unseen })) => {
                self.displace(unit, *to, false, unseen)
            }
            (Move::Declare { end: true }, _) => self.end_game(true),
            (Move::Hold | Move::Declare { end: false } | Move::Rebase { .. }, _) => {}
        }
        self.settle_control();
    }
}
