//! The moves that answer decisions, and how each is checked and made.

use serde::{Deserialize, Serialize};

use crate::rules::combat::{Arena, Battle};
use crate::rules::counters::Camp;
use crate::rules::field::Field;
use crate::rules::position::{Base, Fate, Phase, Position, Step};
use crate::rules::secrets::Secrets;
use crate::rules::special_operations::Raid;
use crate::{DesertOneWar, Tabletop};
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, UnitId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Move {
    /// End the phase, or decline.
    Pass,
    Place {
        units: Vec<UnitId>,
        hex: Hex,
    },
    PlaceMarker {
        marker: UnitId,
        hex: Hex,
    },
    Reveal {
        marker: UnitId,
    },
    Land {
        units: Vec<UnitId>,
        base: Base,
    },
    /// Use Soviet or covert aid (26.6).
    Restore {
        unit: UnitId,
    },
    Supply {
        units: Vec<UnitId>,
    },
    Refit {
        units: Vec<UnitId>,
    },
    Insert {
        raid: Raid,
    },
    Airlift {
        units: Vec<UnitId>,
        hex: Hex,
    },
    Fly {
        units: Vec<UnitId>,
        hex: Hex,
        refuel: bool,
    },
    March {
        units: Vec<UnitId>,
        path: Vec<Hex>,
    },
    Airmobile {
        units: Vec<UnitId>,
        hex: Hex,
    },
    Sealift {
        units: Vec<UnitId>,
        hex: Hex,
    },
    Withdraw {
        units: Vec<UnitId>,
    },
    Dogfight {
        hex: Hex,
    },
    Strike {
        hex: Hex,
        units: Vec<UnitId>,
        gunfire: bool,
    },
    Attack {
        hex: Hex,
        units: Vec<UnitId>,
        human_wave: bool,
    },
    Interdict {
        units: Vec<UnitId>,
    },
    /// Pick the unit that takes a loss.
    Choose {
        unit: UnitId,
    },
    /// To stand fast in a city, name the unit's own hex.
    Retreat {
        unit: UnitId,
        hex: Hex,
    },
    Advance {
        units: Vec<UnitId>,
        onward: Option<Hex>,
    },
}

impl Move {
    /// The units that it may bring onto the map.
    pub fn entrants(&self) -> &[UnitId] {
        match self {
            Self::Place { units, .. }
            | Self::Airlift { units, .. }
            | Self::Fly { units, .. }
            | Self::Airmobile { units, .. }
            | Self::Sealift { units, .. } => units,
            Self::Insert { raid } => std::slice::from_ref(&raid.unit),
            _ => &[],
        }
    }

    /// Where it happens or ends.
    pub fn place(&self) -> Option<Hex> {
        match self {
            Self::Place { hex, .. }
            | Self::PlaceMarker { hex, .. }
            | Self::Airlift { hex, .. }
            | Self::Fly { hex, .. }
            | Self::Airmobile { hex, .. }
            | Self::Sealift { hex, .. }
            | Self::Dogfight { hex }
            | Self::Strike { hex, .. }
            | Self::Attack { hex, .. }
            | Self::Retreat { hex, .. } => Some(*hex),
            Self::Insert { raid } => Some(raid.hex),
            Self::March { path, .. } => path.last().copied(),
            Self::Land { base, .. } => base.hex(),
            _ => None,
        }
    }
}

/// The decision at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    Phase(Phase),
    Reveal,
    Interdiction,
    Loss(Fate),
    Retreat,
    Advance,
    Rebase,
    Overstack,
}

impl Due {
    pub fn of(position: &Position) -> Self {
        match position.pending.last() {
            Some(Step::OfferReveal) => Self::Reveal,
            Some(Step::OfferInterdiction { .. }) => Self::Interdiction,
            Some(Step::Loss { fate, .. }) => Self::Loss(*fate),
            Some(Step::Retreat { .. }) => Self::Retreat,
            Some(Step::Advance) => Self::Advance,
            Some(Step::Rebase { .. }) => Self::Rebase,
            Some(Step::Stacking) => Self::Overstack,
            _ => Self::Phase(position.phase),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Phase(phase) => phase.into(),
            Self::Reveal => "objective-attacked",
            Self::Interdiction => "interdiction",
            Self::Loss(_) => "take-loss",
            Self::Retreat => "retreat",
            Self::Advance => "advance",
            Self::Rebase => "rebase",
            Self::Overstack => "overstacked",
        }
    }

    pub fn not_now(self) -> Fault {
        let now = match self {
            Self::Phase(phase) => phase.words(),
            _ => self.name().to_owned(),
        };
        Fault::against("6.1", format!("that does not answer the decision at hand, which is {now}"))
    }
}

impl Field<'_> {
    /// The side that must decide.
    pub fn decider(&self) -> Camp {
        let side = self.position.side;
        let owner = match Due::of(self.position) {
            Due::Phase(_) | Due::Advance => None,
            Due::Reveal => Some(Camp::Opfor),
            Due::Interdiction => Some(side.enemy()),
            Due::Loss(_) | Due::Overstack => self.casualties().first().map(|piece| piece.camp),
            Due::Retreat => self.retreater().map(|(piece, _)| piece.camp),
            Due::Rebase => self.homebound().map(|piece| piece.camp),
        };
        owner.unwrap_or(side)
    }

    /// The battle that a move would start.
    pub fn battle_of(&self, play: &Move) -> Option<Result<Battle, Fault>> {
        Some(match play {
            Move::Dogfight { hex } => self.plan_dogfight(*hex),
            Move::Strike { hex, units, gunfire } => self.plan_strike(*hex, units, *gunfire),
            Move::Attack { hex, units, human_wave } => self.plan_attack(*hex, units, *human_wave),
            Move::Interdict { units } => self.plan_interdiction(units),
            _ => return None,
        })
    }

    /// Whether a move is legal, from public facts alone. Gives its cost in ATP.
    fn check(&self, play: &Move) -> Result<u32, Fault> {
        use Phase::*;
        let due = Due::of(self.position);
        let free = |checked: Result<(), Fault>| checked.map(|()| 0);
        let cost = match (due, play) {
            (Due::Phase(Opening | Over), _) => Err(due.not_now()),
            (Due::Phase(phase), Move::Pass) => free(self.check_phase_may_end(phase)),
            (Due::Reveal | Due::Interdiction | Due::Advance, Move::Pass) => Ok(0),
            (Due::Phase(_) | Due::Reveal, Move::Reveal { marker }) => {
                free(self.check_reveal(*marker))
            }
            (Due::Phase(SetUp | Uprising | Reinforcement), Move::Place { units, hex }) => {
                free(self.check_placement(units, *hex))
            }
            (Due::Phase(Uprising), Move::PlaceMarker { marker, hex }) => {
                free(self.check_marker_placement(*marker, *hex))
            }
            (Due::Phase(Basing) | Due::Rebase, Move::Land { units, base }) => {
                free(self.check_landing(units, *base))
            }
            (Due::Phase(Reinforcement), Move::Restore { unit }) => free(self.check_restore(*unit)),
            (Due::Phase(Supply), Move::Supply { units }) => self.check_supply(units),
            (Due::Phase(Refit), Move::Refit { units }) => self.check_refit(units),
            (Due::Phase(SpecialOperations), Move::Insert { raid }) => self.check_raid(raid),
            (Due::Phase(AirTransport), Move::Airlift { units, hex }) => {
                self.check_airlift(units, *hex)
            }
            (Due::Phase(AirMovement), Move::Fly { units, hex, refuel }) => {
                self.check_flight(units, *hex, *refuel)
            }
            (Due::Phase(Movement), Move::March { units, path }) => {
                free(self.check_march(units, path))
            }
            (Due::Phase(Movement), Move::Airmobile { units, hex }) => {
                free(self.check_airmobile(units, *hex))
            }
            (Due::Phase(Amphibious), Move::Sealift { units, hex }) => {
                free(self.check_sealift(units, *hex))
            }
            (Due::Phase(Amphibious), Move::Withdraw { units }) => {
                free(self.check_withdrawal(units))
            }
            (Due::Phase(AirCombat), Move::Dogfight { .. })
            | (Due::Phase(AirStrikes), Move::Strike { .. })
            | (Due::Phase(Combat), Move::Attack { .. })
            | (Due::Interdiction, Move::Interdict { .. }) => {
                self.battle_of(play).transpose().map(|_| 0)
            }
            (Due::Loss(_) | Due::Overstack, Move::Choose { unit }) => {
                free(self.check_casualty(*unit))
            }
            (Due::Retreat, Move::Retreat { unit, hex }) => {
                self.plan_retreat(*unit, *hex).map(|_| 0)
            }
            (Due::Advance, Move::Advance { units, onward }) => {
                free(self.check_advance(units, *onward))
            }
            _ => Err(due.not_now()),
        };
        self.check_atp(cost?)
    }

    /// A move that the rules will accept from this reader.
    pub fn legal(&self, play: Move) -> Result<Move, Fault> {
        self.check_backing(&play)?;
        self.check(&play).map(|_| play)
    }

    /// 9.4: a random reinforcement must have come, which only its owner knows.
    pub fn check_backing(&self, play: &Move) -> Result<(), Fault> {
        for &id in play.entrants().iter().filter(|id| self.position.awaited.contains(id)) {
            require!(self.has_come(id), "9.4", "{id} has not arrived");
        }
        Ok(())
    }
}

/// A position being changed.
pub struct Play<'p, 't> {
    pub game: &'p DesertOneWar,
    pub position: &'p mut Position,
    pub table: &'p mut Tabletop<'t>,
}

impl Play<'_, '_> {
    pub fn field(&self) -> Field<'_> {
        Field::new(self.game, self.position, Secrets::NONE)
    }

    pub fn make(&mut self, play: &Move) -> Result<(), Fault> {
        let field = self.field();
        let (cost, battle) = (field.check(play)?, field.battle_of(play).transpose()?);
        self.position.atp -= cost;
        match play {
            Move::Pass if self.position.pending.pop().is_some() => {}
            Move::Pass => self.end_phase(),
            Move::Place { units, hex } => self.place(units, *hex),
            Move::PlaceMarker { marker, hex } => self.place_marker(*marker, *hex),
            Move::Reveal { marker } => {
                self.position.pending.pop();
                self.position
                    .scouted
                    .extend((self.position.phase == Phase::Caper).then_some(*marker));
                self.reveal(*marker);
            }
            Move::Land { units, base } => {
                let aborted =
                    matches!(self.position.pending.pop(), Some(Step::Rebase { aborted: true, .. }));
                self.land(units, *base, aborted);
            }
            Move::Restore { unit } => self.restore(*unit),
            Move::Supply { units } => self.supply(units, cost),
            Move::Refit { units } => self.refit(units, cost),
            Move::Insert { raid } => self.insert(raid, cost),
            Move::Airlift { units, hex } => self.airlift(units, *hex, cost),
            Move::Fly { units, hex, refuel } => self.fly(units, *hex, *refuel, cost),
            Move::March { units, path } => self.set_out(units, path),
            Move::Airmobile { units, hex } => self.lift_by_helicopter(units, *hex),
            Move::Sealift { units, hex } => self.sealift(units, *hex),
            Move::Withdraw { units } => self.withdraw(units),
            Move::Choose { unit } => self.take_loss(*unit),
            Move::Retreat { unit, hex } => {
                let retreat = self.field().plan_retreat(*unit, *hex)?;
                self.retreat(retreat);
            }
            Move::Advance { units, onward } => self.advance(units, *onward)?,
            Move::Dogfight { .. }
            | Move::Strike { .. }
            | Move::Attack { .. }
            | Move::Interdict { .. } => {}
        }
        if let Some(battle) = battle {
            self.position.pending.pop_if(|_| battle.arena == Arena::Interdiction);
            self.open_battle(battle);
        }
        Ok(())
    }

    /// Puts units in a hex, from wherever they were.
    pub fn put(&mut self, units: &[UnitId], hex: Hex) {
        for &id in units {
            self.position.ready.remove(&id);
            self.position.awaited.remove(&id);
            self.position.units.insert(id, hex);
        }
    }

    /// Takes a unit off the map to its display.
    pub fn stage(&mut self, id: UnitId) {
        self.position.units.remove(&id);
        self.position.ready.insert(id);
    }
}
