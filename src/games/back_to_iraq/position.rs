//! The public position.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::BackToIraq;
use super::counters::Camp;
use crate::board::{Hex, Points};
use crate::rules::{Fault, UnitId};

/// The sequence of play (5.2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    #[default]
    Season,
    CoalitionSetUp,
    MilitantSetUp,
    Weather,
    Reconstitution,
    Sequence,
    CoalitionMovement,
    CoalitionCombat,
    MilitantMovement,
    MilitantCombat,
    Recovery,
    Over,
}

impl Phase {
    /// Whose player turn it is.
    pub fn camp(self) -> Camp {
        match self {
            Self::MilitantSetUp | Self::MilitantMovement | Self::MilitantCombat => Camp::Militant,
            _ => Camp::Coalition,
        }
    }

    pub fn is_set_up(self) -> bool {
        matches!(self, Self::CoalitionSetUp | Self::MilitantSetUp)
    }

    pub fn is_movement(self) -> bool {
        matches!(self, Self::CoalitionMovement | Self::MilitantMovement)
    }

    pub fn is_combat(self) -> bool {
        matches!(self, Self::CoalitionCombat | Self::MilitantCombat)
    }
}

/// The order of the Coalition's phases (5.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sequence {
    MoveFirst,
    FightFirst,
}

/// 9.3, 9.4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reconstitution {
    Mandatory,
    Discretionary,
}

/// 13.1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Season {
    Dry,
    Wet,
}

/// A turn of bad weather (13.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BadWeather {
    /// The 101st's range this turn (12.7).
    pub airmobile_range: u8,
}

/// The battle being fought.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub hex: Hex,
    pub attackers: Vec<UnitId>,
    /// The airmobile unit committed to the defence (12.6).
    pub support: Option<UnitId>,
}

/// A part of a battle that is still to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    /// The Coalition may supply the defenders by air (8.13).
    OfferAerialSupply,
    /// The Coalition may commit the 101st (12.6).
    OfferSupport,
    Resolve,
    /// The attacker picks the defender that loses a step (11.12).
    InflictLoss,
    Retreat,
    /// A blocked Militant stack keeps one unit (11.22).
    KeepOne,
    /// Coalition units with only a no-go hex to retreat to lose one step (3.5, 3.9).
    TakeLoss,
    Advance,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Position {
    pub turn: u32,
    pub phase: Phase,
    pub mipps: u32,
    /// The turn of the next reconstitution check (9.2).
    pub next_check: u32,
    pub sequence: Option<Sequence>,
    pub reconstitution: Option<Reconstitution>,
    pub season: Option<Season>,
    pub bad_weather: Option<BadWeather>,
    pub aerial_supply: Option<Hex>,
    /// Cities that are not with the side that began with them (4.8).
    pub captured: BTreeSet<Hex>,
    /// Cities that have lost their supply capacity for good (8.5 to 8.7).
    pub fallen: BTreeSet<Hex>,
    pub reduced: BTreeSet<UnitId>,
    pub dismounted: BTreeSet<UnitId>,
    pub eliminated: BTreeSet<UnitId>,
    /// Units that have moved this turn.
    pub moved: BTreeSet<UnitId>,
    /// Units that have attacked, or supported a defence, this turn.
    pub fought: BTreeSet<UnitId>,
    /// Units that have been attacked this turn (11.3).
    pub attacked: BTreeSet<UnitId>,
    /// Units that spend this turn dismounting or remounting (10.21).
    pub converting: BTreeSet<UnitId>,
    /// Units that will recover if they stay put and in supply (9.5).
    pub recovering: BTreeSet<UnitId>,
    /// Coalition units out of supply as the Militant movement phase began (8.3).
    pub without_zone: Option<BTreeSet<UnitId>>,
    /// Where the stack now moving began (10.5).
    pub parent_stack: Option<Hex>,
    /// The points left to units of that stack that may still go on.
    pub points_left: BTreeMap<UnitId, Points>,
    pub battle: Option<Battle>,
    /// The steps left of that battle; the last comes first.
    pub pending: Vec<Step>,
    /// Every unit on the map.
    pub units: BTreeMap<UnitId, Hex>,
}

impl Position {
    pub fn opening(next_check: u8) -> Self {
        Self { turn: 1, next_check: next_check.into(), ..Self::default() }
    }

    pub fn eliminate(&mut self, unit: UnitId) {
        self.units.remove(&unit);
        for states in [&mut self.reduced, &mut self.dismounted, &mut self.recovering] {
            states.remove(&unit);
        }
        self.eliminated.insert(unit);
    }

    pub fn validate(&self, game: &BackToIraq) -> Result<(), Fault> {
        let wrong = |message: String| Err(Fault::new(message));
        if !(1..=u32::from(game.scenario.turns)).contains(&self.turn) {
            return wrong(format!("the scenario has no turn {}", self.turn));
        }
        for (id, hex) in &self.units {
            if !game.counters.units.contains_key(id) {
                return wrong(format!("there is no unit {id}"));
            }
            if game.land.map.cell(*hex).is_none_or(|cell| cell.terrain.is_water()) {
                return wrong(format!("{id} is in {hex}, which is not a land hex of the map"));
            }
            if self.eliminated.contains(id) {
                return wrong(format!("{id} is both on the map and eliminated"));
            }
        }
        let field = game.field(self);
        if let Some(id) = self
            .reduced
            .iter()
            .find(|id| field.piece(**id).is_none_or(|piece| piece.counter.reduced.is_none()))
        {
            return wrong(format!(
                "{id} is listed as reduced, but is not a two-step unit on the map"
            ));
        }
        field.check_all_stacks()?;
        let attackers = self.battle.iter().flat_map(|battle| &battle.attackers);
        if let Some(id) = attackers.into_iter().find(|id| !self.units.contains_key(id)) {
            return wrong(format!("{id} is attacking, but is not on the map"));
        }
        if self.battle.is_some() == self.pending.is_empty()
            || self.battle.is_some() && !self.phase.is_combat()
        {
            return wrong("a battle and its pending steps go together, in a combat phase".into());
        }
        Ok(())
    }
}
