//! All that is on the table.

use serde::{Deserialize, Serialize};

use crate::IraqWar2003;
use crate::rules::counters::Camp;
use crate::rules::geography::Holder;
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, Id, SortedMap, SortedSet, UnitId};

/// The name of the Presidential Palace, in orders and on the display.
pub const PALACE: &str = "palace";

/// 4.1, in order.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Phase {
    #[default]
    SetUp,
    FacilityBombing,
    GroundBombing,
    Supply,
    /// The part of the Iraqi supply check in which command points are received.
    Command,
    Reinforcement,
    Operations,
    Over,
}

impl Phase {
    pub fn words(self) -> String {
        if self == Self::SetUp { "set-up".to_owned() } else { <&str>::from(self).replace('-', " ") }
    }
}

/// What an air group is placed on (5.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Facility(Id),
    Palace,
    Unit(UnitId),
    Road(Hex),
    Drop(Hex),
    Battle(Hex),
}

impl Target {
    /// Where it is, unless it is a unit.
    pub fn place(self) -> Option<Id> {
        match self {
            Self::Facility(id) => Some(id),
            Self::Palace => Some(Id::of(PALACE)),
            Self::Road(hex) | Self::Drop(hex) | Self::Battle(hex) => Some(hex.into()),
            Self::Unit(_) => None,
        }
    }
}

/// One side's aircraft over a target (5.1.1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Group {
    /// The unit that bombs, supports or jumps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strike: Option<UnitId>,
    /// The escort or interceptor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fighter: Option<UnitId>,
}

impl Group {
    pub fn units(self) -> impl Iterator<Item = UnitId> {
        self.strike.into_iter().chain(self.fighter)
    }

    pub fn remove(&mut self, unit: UnitId) {
        self.strike.take_if(|one| *one == unit);
        self.fighter.take_if(|one| *one == unit);
    }
}

/// A raid, drop or ground combat that has been declared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Mission {
    pub target: Target,
    /// The ground units of an attack.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attackers: Vec<UnitId>,
    #[serde(default)]
    pub group: Group,
    /// The other side's aircraft.
    #[serde(default)]
    pub reply: Group,
    /// The aircraft that have had their shot.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fired: Vec<UnitId>,
    /// Whom each aircraft has chosen to shoot at.
    #[serde(default, skip_serializing_if = "SortedMap::is_empty")]
    pub aims: SortedMap<UnitId, UnitId>,
}

impl Mission {
    pub fn new(target: Target, attackers: Vec<UnitId>, group: Group) -> Self {
        Self {
            target,
            attackers,
            group,
            reply: Group::default(),
            fired: Vec::new(),
            aims: SortedMap::new(),
        }
    }
}

/// Something still to be done. `mission` is an index into the position's missions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "step", rename_all = "kebab-case")]
pub enum Step {
    Reply {
        mission: usize,
    },
    AirCombat {
        mission: usize,
    },
    AntiAir {
        mission: usize,
    },
    Resolve {
        mission: usize,
    },
    Loss {
        units: Vec<UnitId>,
        steps: u8,
    },
    Retreat {
        unit: UnitId,
    },
    Advance {
        mission: usize,
    },
    /// The missions are over.
    Land,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Position {
    /// The game turn, from 1.
    pub turn: u8,
    /// Whose player turn it is.
    pub side: Camp,
    /// Where the sequence of play stands (4.1).
    pub phase: Phase,
    /// Iraq's command points.
    pub command: u32,
    /// Whether this turn has a sandstorm (16.6).
    pub sandstorm: bool,
    /// Whether it keeps aircraft down in this phase or segment.
    pub grounded: bool,
    /// Whether the palace may be bombed now (16.1).
    pub tip: bool,
    /// Whether Saddam Hussein has been hit there.
    pub saddam_hit: bool,
    /// How many dummies have been.
    pub dummies_hit: u8,
    /// The points lost by hitting Sahaf.
    pub press_conferences: u8,
    /// Whether the one paratroop drop has been made (16.2).
    pub dropped: bool,
    /// Turns that ended with Iraqis in Kuwait (15.2).
    pub kuwait_turns: u8,
    /// Cities that the Kurds took early (15.2).
    pub kurdish_cities: u8,
    /// Units that have lost a step (13.4.1).
    pub reduced: SortedSet<UnitId>,
    /// Units that bombing has disrupted (7.3).
    pub disrupted: SortedSet<UnitId>,
    /// Units out of supply (10.0).
    pub unsupplied: SortedSet<UnitId>,
    /// Ground units with a "moved" marker.
    pub moved: SortedSet<UnitId>,
    /// The units that have just moved and may still attack.
    pub active: Vec<UnitId>,
    /// Air units that have flown this turn, even if shot down, and ships that have fired.
    pub used: SortedSet<UnitId>,
    /// Ground and air units that have been destroyed.
    pub eliminated: SortedSet<UnitId>,
    /// Reinforcements that will never come (16.8).
    pub forfeited: SortedSet<UnitId>,
    /// The boxes of the Air Operation Display that have been hit (6.4).
    pub destroyed: SortedSet<Id>,
    /// Hexes whose roads are destroyed (14.1).
    pub broken_roads: SortedSet<Hex>,
    /// The raids, drops and combats that have been declared.
    pub missions: Vec<Mission>,
    /// What must be done before the phase goes on; the first is done next.
    pub pending: Vec<Step>,
    /// Every ground unit on the map.
    pub units: SortedMap<UnitId, Hex>,
    /// The hexes that are not in their first owner's hands.
    pub control: SortedMap<Hex, Holder>,
}

impl Position {
    pub fn validate(&self, game: &IraqWar2003) -> Result<(), Fault> {
        let (counters, turns) = (&game.counters, game.charts.track.turns);
        require!((1..=turns).contains(&self.turn), "4.0", "the turns run from 1 to {turns}");
        for (id, hex) in &self.units {
            counters.unit(*id)?;
            require!(game.land.spot(*hex).is_land(), "12.2", "{id} is in {hex}, which is not land");
            require!(
                !self.eliminated.contains(id),
                "13.4.1",
                "{id} is both eliminated and on the map"
            );
        }
        for id in
            self.disrupted.iter().chain(&self.unsupplied).chain(&self.moved).chain(&self.active)
        {
            counters.unit(*id)?;
        }
        for id in &self.reduced {
            require!(counters.unit(*id)?.reduced.is_some(), "2.2.12", "{id} has no reduced side");
        }
        for mission in &self.missions {
            if let Target::Drop(hex) = mission.target {
                require!(game.land.spot(hex).is_land(), "12.2", "{hex} is not land");
            }
        }
        for id in &self.used {
            counters.plane(*id)?;
        }
        for id in &self.destroyed {
            require!(game.charts.display.facility(*id).is_some(), "6.1.1", "there is no box {id}");
        }
        for hex in self.broken_roads.iter().chain(self.control.keys()) {
            require!(game.land.map.cell(*hex).is_some(), "2.1", "hex {hex} is off the map");
        }
        Ok(())
    }
}
