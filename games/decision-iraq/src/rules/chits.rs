//! Netwar chits and their play (20.0, 27.10).

use serde::{Deserialize, Serialize};

use crate::rules::charts::{Column, Crt};
use crate::rules::counters::Role;
use crate::rules::field::Field;
use crate::rules::moves::{Purse, Tally};
use crate::rules::position::{Attack, Battle, Cause, Fate, Phase, Position, Step, Unit};
use crate::rules::regions::Spot;
use crate::rules::rulings::Ruling;
use crate::rules::sides::Camp;
use crate::{DecisionIraq, Tabletop};
use fieldpost_rules::fault::require;
use fieldpost_rules::words::list;
use fieldpost_rules::{Fault, Id, UnitId};

/// In the order of their ids, which is the order of a pool.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Chit {
    #[strum(to_string = "Black Ops")]
    BlackOps,
    Fatwa,
    #[strum(to_string = "InfoWar")]
    Infowar,
    #[strum(to_string = "ISR")]
    Isr,
    #[strum(to_string = "Leader Node")]
    LeaderNode,
    #[strum(to_string = "Tactical Edge")]
    TacticalEdge,
}

impl Chit {
    pub fn negator(camp: Camp) -> Self {
        if camp == Camp::Insurgent { Self::Fatwa } else { Self::BlackOps }
    }
}

/// What a chit is played for (20.5).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "for", rename_all = "kebab-case")]
pub enum Use {
    TacticalEdge,
    Infowar,
    /// ISR opens the Kinetic table against a region's underground.
    Kinetic {
        region: Id,
    },
    Examine,
    Promote {
        unit: UnitId,
    },
    Recruit {
        unit: UnitId,
        at: Spot,
    },
    /// A precision strike (27.10).
    Pgm {
        unit: UnitId,
        column: Column,
    },
    Hyperwar {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        information: Option<Tally>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        defection: Option<Id>,
    },
}

pub const HYPERWAR_CHITS: [Chit; 3] = [Chit::Infowar, Chit::Isr, Chit::LeaderNode];

impl Use {
    pub fn chits(&self) -> &'static [Chit] {
        match self {
            Self::TacticalEdge => &[Chit::TacticalEdge],
            Self::Infowar => &[Chit::Infowar],
            Self::Kinetic { .. } | Self::Examine | Self::Pgm { .. } => &[Chit::Isr],
            Self::Promote { .. } | Self::Recruit { .. } => &[Chit::LeaderNode],
            Self::Hyperwar { .. } => &HYPERWAR_CHITS,
        }
    }
}

impl DecisionIraq {
    /// Nobody has more to say: the chit takes effect, unless the last word negated it.
    pub(crate) fn settle_counterplay(
        &self,
        position: &mut Position,
        side: Camp,
        effect: Use,
        negated: bool,
        table: &mut Tabletop<'_>,
    ) {
        let battle = position.battle.iter_mut();
        match effect {
            _ if negated => table.rule(Ruling::Negated { chits: effect.chits().to_vec() }),
            Use::TacticalEdge => battle.for_each(|battle| battle.tactical_edge[side] = true),
            Use::Infowar => battle.for_each(|battle| battle.infowar = true),
            Use::Kinetic { region } => drop(position.done.isr.insert(region)),
            Use::Examine => position.show_hand(side.enemy(), table),
            Use::Promote { unit } => {
                self.meet_fate(position, &[unit], Fate::Raise, Cause::LeaderNode, table);
            }
            Use::Recruit { unit, at } => {
                position.units.insert(unit, Unit { at, level: 1 });
                position.done.mobilized.insert(unit);
                table.rule(Ruling::Arrived { unit, level: 1, at, cause: Cause::LeaderNode });
            }
            Use::Pgm { unit, column } => position.launch_pgm(unit, column, table),
            Use::Hyperwar { information, defection } => {
                self.wage_hyperwar(position, information, defection, table);
            }
        }
    }
}

impl Position {
    pub fn play_chit(&mut self, side: Camp, effect: Use, table: &mut Tabletop<'_>) {
        self.discard(side, effect.chits(), table);
        table.rule(Ruling::Played { side, chits: effect.chits().to_vec(), effect: effect.clone() });
        self.schedule([Step::Counterplay { side, effect, negated: false }]);
    }

    pub fn negate(&mut self, side: Camp, table: &mut Tabletop<'_>) {
        let chit = Chit::negator(side);
        self.discard(side, &[chit], table);
        table.rule(Ruling::Negation { side, chit });
    }

    /// 27.101. The target can still be attacked in the usual way (27.103).
    fn launch_pgm(&mut self, unit: UnitId, column: Column, table: &mut Tabletop<'_>) {
        if let Some(target) = self.units.get(&unit).map(|unit| unit.at) {
            let (attackers, defenders) = (Vec::new(), vec![unit]);
            let attack =
                Attack { target, table: Crt::Kinetic, attackers, defenders, suicide: false };
            self.begin_battle(Battle::of(attack));
            self.done.struck = Some(target.region);
            self.strike(column, table);
        }
    }
}

impl Field<'_> {
    /// The public conditions on playing a chit in one's own phase.
    pub fn check_use(&self, effect: &Use) -> Result<(), Fault> {
        let camp = self.phasing();
        let held = usize::from(self.position.chits[camp]);
        require!(held >= effect.chits().len(), "20.4", "you do not hold {}", list(effect.chits()));
        match (self.position.phase, effect) {
            (Phase::Conflict, Use::Examine) => Ok(()),
            (Phase::Conflict, Use::Kinetic { region }) => self.game.check_region(*region),
            (Phase::Conflict, Use::Pgm { unit, column }) => self.check_pgm(*unit, *column),
            (Phase::Mobilization, Use::Promote { unit }) => {
                for piece in self.commanded(camp, &[*unit])? {
                    require!(piece.kind.is_conventional(), "21.2", "{unit} has no levels");
                    let level = piece.level + 1;
                    let spare = self.has_counter(piece.kind, level);
                    require!(spare, "8.2", "no counter of level {level} is there for {unit}");
                }
                Ok(())
            }
            (Phase::Mobilization, Use::Recruit { unit, at }) => {
                let kind = self.game.counters.kind_of(*unit)?;
                let fits = kind.camp() == camp && kind.role == Role::Militia;
                require!(fits, "20.5", "a Leader Node places only friendly militia");
                self.check_recruitment(kind, *at)?;
                self.check_site(kind, at.region)?;
                self.entry_level(kind, Purse::Netwar)?;
                self.check_vacant(*unit)
            }
            (Phase::Hyperwar, Use::Hyperwar { information, defection }) => {
                require!(information.is_some() || defection.is_some(), "27.12", "choose an action");
                let bare = defection.filter(|region| self.waverers(*region).is_empty());
                require!(bare.is_none(), "27.12", "that region has no enemy Iraqi militia");
                Ok(())
            }
            _ => Err(self.position.not_now()),
        }
    }

    /// 27.101, 27.103.
    fn check_pgm(&self, unit: UnitId, column: Column) -> Result<(), Fault> {
        let allowed = self.game.options.pgm && self.phasing() == Camp::Counterinsurgent;
        require!(allowed, "27.10", "precision strikes need the `pgm` option and airstrikes");
        let done = &self.position.done;
        for piece in self.commanded(Camp::Insurgent, &[unit])? {
            let region = piece.at.region;
            self.check_air_target(piece.at, Crt::Kinetic)?;
            self.check_region_open(region)?;
            let early = !done.regions.contains(&region) || done.struck == Some(region);
            require!(early, "27.103", "a precision strike comes before other combat in its region");
        }
        self.check_column(column)
    }
}
