//! All that is public.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::DesertOneWar;
use crate::rules::combat::Battle;
use crate::rules::counters::{Camp, Kind, Objective};
use crate::rules::options::Variant;
use crate::rules::special_operations::Raid;
use fieldpost_rules::board::Hex;
use fieldpost_rules::id::stored_as_text;
use fieldpost_rules::stored::is_default;
use fieldpost_rules::{Fault, SortedMap, SortedSet, UnitId};

/// The phases and actions of 6.1, in order, after those of the set-up.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Phase {
    /// Before the variants and the random reinforcements are rolled.
    Opening,
    SetUp,
    /// OPFOR places guerrillas and objective markers after the Revolution (25.2).
    Uprising,
    /// The Allies turn up two markers (26.6).
    Caper,
    Basing,
    Reinforcement,
    Supply,
    Refit,
    SpecialOperations,
    AirTransport,
    AirMovement,
    AirCombat,
    AirStrikes,
    Movement,
    Amphibious,
    Combat,
    Over,
}

impl Phase {
    pub fn is_set_up(self) -> bool {
        self <= Self::Uprising
    }

    pub fn words(self) -> String {
        <&str>::from(self).replace('-', " ").replace("set up", "set-up")
    }
}

/// Where an air unit is based (11.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Base {
    /// The carriers, the Air Staging Display or Israel.
    Display,
    Airfield(Hex),
}

impl Base {
    pub const DISPLAY: &'static str = "display";

    pub fn hex(self) -> Option<Hex> {
        match self {
            Self::Display => None,
            Self::Airfield(hex) => Some(hex),
        }
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Display => f.write_str(Self::DISPLAY),
            Self::Airfield(hex) => hex.fmt(f),
        }
    }
}

impl FromStr for Base {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == Self::DISPLAY { Ok(Self::Display) } else { text.parse().map(Self::Airfield) }
    }
}

stored_as_text!(Base, "Base", "^(display|[0-9]{3,4})$");

/// What a combat result does to the unit that its owner picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Reduce,
    Eliminate,
    Abort,
    /// One hex, from an air strike.
    Retreat,
}

/// Something that must be settled before the phase goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "step", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Step {
    /// OPFOR may turn up the marker in the hex attacked (18.2).
    OfferReveal,
    Resolve,
    /// `count` of these units meet a fate. Those already `hit` wait until all have been.
    Loss {
        fate: Fate,
        among: Vec<UnitId>,
        count: u8,
        hit: Vec<UnitId>,
    },
    Retreat {
        units: Vec<UnitId>,
        hexes: u8,
    },
    Advance,
    EndBattle,
    /// What is left of a move.
    March {
        units: Vec<UnitId>,
        path: Vec<Hex>,
    },
    /// These units have come under enemy aircraft (26.3).
    OfferInterdiction {
        units: Vec<UnitId>,
        hex: Hex,
    },
    /// An air unit that has aborted, or has interdicted, lands at once (15.4, 26.3).
    Rebase {
        unit: UnitId,
        aborted: bool,
    },
    /// The hovercraft has crossed a sea hex (23.2).
    Interception {
        unit: UnitId,
    },
    /// The next SOF mission, until none is left (19.3).
    Missions,
    /// Every hex is brought within its limits (8.5).
    Stacking,
    NextPhase,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Position {
    /// The game turn, from 1.
    pub turn: u8,
    /// The phasing side.
    pub side: Camp,
    /// Where the sequence of play stands (6.1).
    pub phase: Phase,
    /// The Allies' air transport points left this turn (7.1).
    pub atp: u32,
    /// The scenario variants in play (26.6).
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub variants: SortedSet<Variant>,
    /// Units that have been received and are off the map: on a display, or still to be placed.
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub ready: SortedSet<UnitId>,
    /// Random reinforcements not yet seen. Only their owner knows when, or whether, each comes.
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub awaited: SortedSet<UnitId>,
    /// Units that have lost a step (22.1).
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub reduced: SortedSet<UnitId>,
    /// The destroyed units that count for victory.
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub eliminated: SortedSet<UnitId>,
    /// Carrier aircraft that have been based on the map (23.3).
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub ashore: SortedSet<UnitId>,
    /// Air units whose range is doubled until they land (26.3).
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub refueled: SortedSet<UnitId>,
    /// Objective markers that the Allies have taken.
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub taken: SortedSet<UnitId>,
    /// Ground units that have moved in this player turn, and naval markers used.
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub moved: SortedSet<UnitId>,
    /// Units that have attacked in this action.
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub fought: SortedSet<UnitId>,
    /// Hexes attacked in this action.
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub attacked: SortedSet<Hex>,
    /// Units whose support has been paid for in this logistics phase.
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub supplied: SortedSet<UnitId>,
    /// Whether the Allies have said whom they supply.
    #[serde(default, skip_serializing_if = "is_default")]
    pub allocated: bool,
    /// Whether this turn's foreign aid has been used (26.6).
    #[serde(default, skip_serializing_if = "is_default")]
    pub aided: bool,
    /// The markers that the hostage caper has turned up (26.6).
    #[serde(default, skip_serializing_if = "SortedSet::is_empty")]
    pub scouted: SortedSet<UnitId>,
    /// SOF missions not yet resolved.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub raids: Vec<Raid>,
    /// What must be settled before the phase goes on; the last comes first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pending: Vec<Step>,
    /// The battle being fought.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub battle: Option<Battle>,
    /// Every unit on or over the map.
    #[serde(default)]
    pub units: SortedMap<UnitId, Hex>,
    /// Air units on a mission, and where each took off.
    #[serde(default, skip_serializing_if = "SortedMap::is_empty")]
    pub flying: SortedMap<UnitId, Base>,
    /// The strengths of guerrillas that have fought (24.1).
    #[serde(default, skip_serializing_if = "SortedMap::is_empty")]
    pub tried: SortedMap<UnitId, u8>,
    /// Objective markers on the map.
    #[serde(default, skip_serializing_if = "SortedMap::is_empty")]
    pub markers: SortedMap<UnitId, Hex>,
    /// Every marker that has been turned up.
    #[serde(default, skip_serializing_if = "SortedMap::is_empty")]
    pub faces: SortedMap<UnitId, Objective>,
}

impl Position {
    pub fn opening(side: Camp, variants: SortedSet<Variant>) -> Self {
        Self {
            turn: 1,
            side,
            phase: Phase::Opening,
            atp: 0,
            variants,
            ready: SortedSet::new(),
            awaited: SortedSet::new(),
            reduced: SortedSet::new(),
            eliminated: SortedSet::new(),
            ashore: SortedSet::new(),
            refueled: SortedSet::new(),
            taken: SortedSet::new(),
            moved: SortedSet::new(),
            fought: SortedSet::new(),
            attacked: SortedSet::new(),
            supplied: SortedSet::new(),
            allocated: false,
            aided: false,
            scouted: SortedSet::new(),
            raids: Vec::new(),
            pending: Vec::new(),
            battle: None,
            units: SortedMap::new(),
            flying: SortedMap::new(),
            tried: SortedMap::new(),
            markers: SortedMap::new(),
            faces: SortedMap::new(),
        }
    }

    pub fn has(&self, variant: Variant) -> bool {
        self.variants.contains(&variant)
    }

    pub fn validate(&self, game: &DesertOneWar) -> Result<(), Fault> {
        let wrong = |message: String| Err(Fault::new(message));
        if !(1..=game.scenario.turns).contains(&self.turn) {
            return wrong(format!("this scenario has no turn {}", self.turn));
        }
        let politics = game.politics(&self.variants);
        let off_map = self.ready.iter().chain(&self.awaited).chain(&self.eliminated);
        let mut seen = SortedSet::new();
        for &id in self.units.keys().chain(off_map) {
            if politics.side_of(game.counters.get(id)?.nation).is_none() {
                return wrong(format!("{id} is neutral"));
            }
            if !seen.insert(id) {
                return wrong(format!("{id} is in two places"));
            }
        }
        let marches = self.pending.iter().flat_map(|step| match step {
            Step::March { path, .. } => path.as_slice(),
            _ => &[],
        });
        let mut hexes = (self.units.values().chain(self.markers.values()).chain(marches))
            .chain(self.raids.iter().map(|raid| &raid.hex));
        if let Some(hex) = hexes.find(|hex| game.land.map.cell(**hex).is_none()) {
            return wrong(format!("hex {hex} is off the map"));
        }
        for &id in self.flying.keys() {
            if game.counters.get(id)?.kind != Kind::Air || !self.units.contains_key(&id) {
                return wrong(format!("{id} cannot be flying"));
            }
        }
        let mut markers = self.markers.keys().chain(self.faces.keys()).chain(&self.taken);
        if let Some(id) = markers.find(|id| !game.counters.markers.contains_key(id)) {
            return wrong(format!("{id} is not an objective marker"));
        }
        Ok(())
    }
}
