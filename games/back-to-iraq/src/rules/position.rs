//! The public position.

use serde::{Deserialize, Serialize};

use crate::BackToIraq;
use crate::rules::advanced::airstrikes::Air;
use crate::rules::advanced::targets::Targets;
use crate::rules::counters::Camp;
use crate::rules::escalation::Response;
use crate::rules::fire_support::Backing;
use crate::rules::steps::Step;
use crate::rules::supply::Lines;
use fieldpost_rules::board::{Grid, Hex, Points};
use fieldpost_rules::memo::Memo;
use fieldpost_rules::stored::is_default;
use fieldpost_rules::{Fault, SortedMap, SortedSet, UnitId};

/// The sequence of play (5.2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    #[default]
    Season,
    CoalitionSetUp,
    MilitantSetUp,
    /// The very start of a game turn (13.8).
    NuclearStrike,
    Weather,
    Reconstitution,
    Sequence,
    CoalitionMovement,
    /// The first part of Coalition combat (AG 2.4).
    Airstrikes,
    CoalitionCombat,
    MilitantMovement,
    MilitantCombat,
    /// The end of the Militant player turn (AG 1.5).
    Scuds,
    Recovery,
    Over,
}

impl Phase {
    /// Whose player turn it is.
    pub fn camp(self) -> Camp {
        match self {
            Self::MilitantSetUp
            | Self::NuclearStrike
            | Self::MilitantMovement
            | Self::MilitantCombat
            | Self::Scuds => Camp::Militant,
            _ => Camp::Coalition,
        }
    }

    pub fn is_set_up(self) -> bool {
        matches!(self, Self::CoalitionSetUp | Self::MilitantSetUp)
    }

    pub fn is_movement(self) -> bool {
        matches!(self, Self::CoalitionMovement | Self::MilitantMovement)
    }

    fn is_combat(self) -> bool {
        matches!(self, Self::CoalitionCombat | Self::MilitantCombat)
    }
}

/// The order of the Coalition's phases (5.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Sequence {
    MoveFirst,
    FightFirst,
}

/// 9.3, 9.4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reconstitution {
    Mandatory,
    Discretionary,
}

/// 13.1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Season {
    Dry,
    Wet,
}

/// A turn of bad weather (13.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BadWeather {
    /// The 101st's range this turn (12.7).
    pub airmobile_range: u8,
}

/// The battle being fought.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub hex: Hex,
    pub attackers: Vec<UnitId>,
    #[serde(default)]
    pub backing: Backing,
    /// Units that have advanced, and may go one hex more (AG 4.5).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub onward: Vec<UnitId>,
}

/// What has been used of the things that each game turn allows only so often.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Spent {
    pub nuclear_strike: bool,
    pub naval_guns: bool,
    pub heavy_strike: bool,
    /// AG 3.9.
    pub airborne_moves: u8,
    /// The unit that has made the airmobile move (AG 5.5).
    pub airlift: Option<UnitId>,
    /// The hexes that have had a mission in this player turn (AG 3.6).
    pub missions: SortedSet<Hex>,
    /// The SSM sites that have been seen to fire (AG 1.5).
    pub launchers: SortedSet<Hex>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Position {
    /// The game turn, from 1.
    pub turn: u32,
    /// Where the sequence of play stands (5.2).
    pub phase: Phase,
    /// The Militant side's prestige points (4.2).
    pub mipps: u32,
    /// The turn of the next reconstitution check (9.2).
    pub next_check: u32,
    /// The order of the Coalition's phases this turn (5.3).
    pub sequence: Option<Sequence>,
    /// Set in a reconstitution turn (9.3, 9.4).
    pub reconstitution: Option<Reconstitution>,
    /// Rolled before the set-up (13.1).
    pub season: Option<Season>,
    /// Set in a turn of bad weather (13.3).
    pub bad_weather: Option<BadWeather>,
    /// The hex supplied by air this turn (8.13).
    pub aerial_supply: Option<Hex>,
    /// Cities that are not with the side that began with them (4.8).
    pub captured: SortedSet<Hex>,
    /// Cities that have lost their supply capacity for good (8.5 to 8.7).
    pub fallen: SortedSet<Hex>,
    /// Two-step units that have lost a step (2.11).
    pub reduced: SortedSet<UnitId>,
    /// Mechanized units that fight as infantry (10.21).
    pub dismounted: SortedSet<UnitId>,
    /// Units that have been destroyed.
    pub eliminated: SortedSet<UnitId>,
    /// Units that have moved this turn.
    pub moved: SortedSet<UnitId>,
    /// Units that have attacked, or supported a defence, this turn.
    pub fought: SortedSet<UnitId>,
    /// Units that have been attacked this turn (11.3).
    pub attacked: SortedSet<UnitId>,
    /// Units that spend this turn dismounting or remounting (10.21).
    pub converting: SortedSet<UnitId>,
    /// Units that will recover if they stay put and in supply (9.5).
    pub recovering: SortedSet<UnitId>,
    /// Coalition units out of supply as the Militant movement phase began (8.3).
    pub without_zone: Option<SortedSet<UnitId>>,
    /// Where the stack now moving began (10.5).
    pub parent_stack: Option<Hex>,
    /// The points left to units of that stack that may still go on.
    pub points_left: SortedMap<UnitId, Points>,
    /// The battle being fought.
    pub battle: Option<Battle>,
    /// What must be done before the phase goes on; the last comes first.
    pub pending: Vec<Step>,
    /// What has been used of each turn's allowances.
    #[serde(skip_serializing_if = "is_default")]
    pub spent: Spent,
    /// The last turn of each use of chemicals that the Coalition has been granted (13.6).
    #[serde(skip_serializing_if = "is_default")]
    pub limited_responses: Vec<u32>,
    /// The hex that a nuclear strike hit this turn (13.9).
    pub crater: Option<Hex>,
    /// Washington's answer to it (13.13).
    pub nuclear_response: Option<Response>,
    /// Towns and cities that a nuclear strike has destroyed (13.12).
    #[serde(skip_serializing_if = "is_default")]
    pub ruined: SortedSet<Hex>,
    /// The Strategic Targets, by hex (AG 1.0).
    #[serde(skip_serializing_if = "is_default")]
    pub targets: Targets,
    /// The Coalition's aircraft this turn (AG 2.2).
    #[serde(skip_serializing_if = "is_default")]
    pub air: Air,
    /// Headquarters on their suppressed side (AG 4.6).
    #[serde(skip_serializing_if = "is_default")]
    pub suppressed: SortedSet<UnitId>,
    /// Special operations forces off the map, with the turn on which each returns (AG 3.7).
    #[serde(skip_serializing_if = "is_default")]
    pub neutralized: SortedMap<UnitId, u32>,
    /// The Al-Qaeda units that take part (AG 3.11, AG 5.4).
    #[serde(skip_serializing_if = "is_default")]
    pub volunteers: SortedSet<UnitId>,
    /// Whether Israel has joined the war (AG 5.2).
    #[serde(skip_serializing_if = "is_default")]
    pub israel_intervenes: bool,
    /// Israeli units that have left for good (AG 5.3).
    #[serde(skip_serializing_if = "is_default")]
    pub withdrawn: SortedSet<UnitId>,
    /// Every unit on the map.
    pub units: SortedMap<UnitId, Hex>,
    /// For each supply network.
    #[serde(skip)]
    pub fed_roads: [Memo<Lines, Grid<bool>>; 3],
}

impl Position {
    pub fn opening(next_check: u8) -> Self {
        Self { turn: 1, next_check: next_check.into(), ..Self::default() }
    }

    /// Takes a unit off the map.
    pub fn remove(&mut self, unit: UnitId) {
        self.units.remove(&unit);
        self.points_left.remove(&unit);
        let Self { reduced, dismounted, recovering, suppressed, .. } = self;
        for states in [reduced, dismounted, recovering, suppressed] {
            states.remove(&unit);
        }
    }

    /// Puts a unit in another hex, which costs it this turn's recovery (9.5, AG 4.7).
    pub fn shift(&mut self, unit: UnitId, hex: Hex) {
        self.units.insert(unit, hex);
        self.recovering.remove(&unit);
    }

    /// Whether a unit is on the map, or has left it for good.
    pub fn has_entered(&self, unit: UnitId) -> bool {
        self.units.contains_key(&unit)
            || self.eliminated.contains(&unit)
            || self.withdrawn.contains(&unit)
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
        let staff =
            |id: &&UnitId| field.piece(**id).is_some_and(|one| one.counter.is_headquarters());
        if let Some(id) = self.suppressed.iter().find(|id| !staff(id)) {
            return wrong(format!(
                "{id} is listed as suppressed, but is not a headquarters on the map"
            ));
        }
        if let Some(id) = self.neutralized.keys().find(|id| self.has_entered(**id)) {
            return wrong(format!("{id} is neutralized, but also on the map or out of the game"));
        }
        let Targets { face_down, face_up, .. } = &self.targets;
        if let Some(hex) = face_down.iter().find(|hex| face_up.contains_key(hex)) {
            return wrong(format!("the marker in {hex} is both face up and face down"));
        }
        let attackers = self.battle.iter().flat_map(|battle| &battle.attackers);
        if let Some(id) = attackers.into_iter().find(|id| !self.units.contains_key(id)) {
            return wrong(format!("{id} is attacking, but is not on the map"));
        }
        let sound = match self.battle {
            Some(_) => self.phase.is_combat() && !self.pending.is_empty(),
            None => !self.pending.iter().any(|step| step.is_part_of_battle()),
        };
        if !sound {
            return wrong("a battle and its pending steps go together, in a combat phase".into());
        }
        Ok(())
    }
}
