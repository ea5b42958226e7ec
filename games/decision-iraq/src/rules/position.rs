//! The public position.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::DecisionIraq;
use crate::rules::charts::{Column, Crt};
use crate::rules::chits::Use;
use crate::rules::netwar::CEILING;
use crate::rules::regions::{Spot, Zone};
use crate::rules::sides::{BySide, Camp};
use fieldpost_rules::fault::require;
use fieldpost_rules::id::stored_as_text;
use fieldpost_rules::stored::is_default;
use fieldpost_rules::{Fault, Id, SortedMap, SortedSet, UnitId};

/// A half year, counted from 2003B (3.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HalfYear(u8);

impl HalfYear {
    pub const FIRST: Self = Self(1);
    pub const LAST: Self = Self(11);

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1).min(Self::LAST)
    }

    /// An "A" turn has mobilization; a "B" turn has attrition (4.1).
    pub fn is_a(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// 2004B and 2008B (26.1).
    pub fn is_election(self) -> bool {
        matches!(self.0, 3 | 11)
    }
}

impl fmt::Display for HalfYear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", 2003 + u32::from(self.0 / 2), if self.is_a() { 'A' } else { 'B' })
    }
}

impl FromStr for HalfYear {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut turns = (Self::FIRST.0..=Self::LAST.0).map(Self);
        turns
            .find(|turn| turn.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| format!("{text:?} is not a turn from \"2003B\" to \"2008B\""))
    }
}

stored_as_text!(HalfYear, "Turn", "^200[3-8][AB]$");

/// The sequence of play (4.1, 27.12).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    #[default]
    SetUp,
    Initiative,
    /// The start of a player turn, when a Jihad or Surge is declared (24.1).
    Declaration,
    /// The roll that every player turn has.
    Chaos,
    /// 27.1.
    ExtraEvents,
    Mobilization,
    Hyperwar,
    Movement,
    Conflict,
    Control,
    Attrition,
    EndOfTurn,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub at: Spot,
    pub level: u8,
}

/// An attack as it is declared (14.6).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub target: Spot,
    pub table: Crt,
    /// None in a precision strike (27.10).
    pub attackers: Vec<UnitId>,
    pub defenders: Vec<UnitId>,
    /// 27.6.
    #[serde(default, skip_serializing_if = "is_default")]
    pub suicide: bool,
}

/// The conflict being resolved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub attack: Attack,
    #[serde(default)]
    pub tactical_edge: BySide<bool>,
    /// The column that an airstrike chose (22.3).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub airstrike: Option<Column>,
    /// The column, once the die is rolled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<Column>,
    #[serde(default)]
    pub infowar: bool,
}

impl Battle {
    pub fn of(attack: Attack) -> Self {
        let tactical_edge = BySide::default();
        Self { attack, tactical_edge, airstrike: None, column: None, infowar: false }
    }
}

/// What is done to chosen units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Raise,
    Lower,
    Eliminate,
}

/// Why units change level or leave the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Conflict,
    NoRetreat,
    Attrition,
    Event,
    LeaderNode,
    Demobilization,
    Defection,
}

/// A side's choice of the units that meet a fate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pick {
    pub side: Camp,
    pub fate: Fate,
    pub cause: Cause,
    pub count: usize,
    pub among: Vec<UnitId>,
}

/// Free units that an event brings (12.5).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Arrival {
    pub side: Camp,
    pub kind: Id,
    pub level: u8,
    pub count: u8,
    pub zone: Zone,
}

/// Something that must happen before the phase goes on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "step", rename_all = "kebab-case")]
pub enum Step {
    /// One effect of the event that the phasing side rolled.
    Effect {
        roll: u32,
        index: usize,
    },
    Arrive(Arrival),
    HideTarget,
    /// The five dice of a Jihad or Surge (24.5).
    CallUp,
    /// The side must agree that a manual effect has been settled.
    Settle {
        side: Camp,
        text: String,
    },
    Pick(Pick),
    Attrition {
        side: Camp,
    },
    /// `side` has played a chit, and the last word so far leaves it `negated` or not.
    Counterplay {
        side: Camp,
        effect: Use,
        negated: bool,
    },
    TacticalEdge {
        side: Camp,
    },
    Airstrike,
    Roll,
    InfoWar {
        side: Camp,
    },
    Points {
        side: Camp,
    },
    Retreat {
        side: Camp,
        units: Vec<UnitId>,
    },
    /// Follows the losses: notes how many boxes they emptied (15.2).
    CountBoxes,
    Occupy {
        boxes: usize,
    },
    CaptureTarget,
    EndBattle,
}

/// What has been done in the phase, and is forgotten at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Done {
    #[serde(skip_serializing_if = "is_default")]
    pub mobilized: SortedSet<UnitId>,
    #[serde(skip_serializing_if = "is_default")]
    pub moved: SortedSet<UnitId>,
    #[serde(skip_serializing_if = "is_default")]
    pub attacked_open: SortedSet<UnitId>,
    #[serde(skip_serializing_if = "is_default")]
    pub attacked_underground: SortedSet<UnitId>,
    #[serde(skip_serializing_if = "is_default")]
    pub defended: SortedSet<UnitId>,
    /// The regions fought in, in order. All but the last are finished (14.4).
    #[serde(skip_serializing_if = "is_default")]
    pub regions: Vec<Id>,
    /// The region being fought in, while it has had only precision strikes (27.103).
    #[serde(skip_serializing_if = "is_default")]
    pub struck: Option<Id>,
    /// An attack that was divided and has defenders left over (27.71).
    #[serde(skip_serializing_if = "is_default")]
    pub divided: Option<Spot>,
    /// The regions for which an ISR chit was played (15.2).
    #[serde(skip_serializing_if = "is_default")]
    pub isr: SortedSet<Id>,
    /// Jihad or Surge points not yet spent (24.5).
    #[serde(skip_serializing_if = "is_default")]
    pub call_up_points: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Position {
    /// The half year, from "2003B" to "2008B".
    pub turn: HalfYear,
    /// Where the sequence of play stands (4.1).
    pub phase: Phase,
    /// Whose set-up or player turn it is.
    pub phasing: Camp,
    /// Who goes first this turn (10.3).
    pub first: Camp,
    /// Each side's Netwar index (6.2).
    pub netwar: BySide<u8>,
    /// How many chits each side holds face down (20.4).
    pub chits: BySide<u8>,
    /// The airstrikes available (22.1).
    pub airstrikes: u8,
    /// The turn of the Jihad (24.12).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jihad: Option<HalfYear>,
    /// The turn of the Surge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surge: Option<HalfYear>,
    /// The region of the High Value Target (2.9).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high_value_target: Option<Id>,
    /// Every unit on the map.
    pub units: SortedMap<UnitId, Unit>,
    /// What has been done in this phase.
    #[serde(skip_serializing_if = "is_default")]
    pub done: Done,
    /// The conflict being resolved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub battle: Option<Battle>,
    /// What must happen before the phase goes on; the last comes first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pending: Vec<Step>,
}

impl Default for Position {
    fn default() -> Self {
        Self {
            turn: HalfYear::FIRST,
            phase: Phase::SetUp,
            phasing: Camp::Counterinsurgent,
            first: Camp::Counterinsurgent,
            netwar: BySide { counterinsurgent: 30, insurgent: 70 },
            chits: BySide::default(),
            airstrikes: 0,
            jihad: None,
            surge: None,
            high_value_target: None,
            units: SortedMap::new(),
            done: Done::default(),
            battle: None,
            pending: Vec::new(),
        }
    }
}

impl Position {
    /// The turn of a side's Jihad or Surge.
    pub fn called_up(&self, camp: Camp) -> Option<HalfYear> {
        if camp == Camp::Insurgent { self.jihad } else { self.surge }
    }

    /// Puts steps ahead of all that is pending, to be taken in the order given.
    pub fn schedule(
        &mut self,
        steps: impl IntoIterator<Item = Step, IntoIter: DoubleEndedIterator>,
    ) {
        self.pending.extend(steps.into_iter().rev());
    }

    pub fn validate(&self, game: &DecisionIraq) -> Result<(), Fault> {
        for camp in Camp::BOTH {
            require!(self.netwar[camp] <= CEILING, "6.2", "the {camp} index is above {CEILING}");
            let mix = game.counters.chits[camp].len();
            require!(
                usize::from(self.chits[camp]) <= mix,
                "20.1",
                "the {camp} has only {mix} chits"
            );
        }
        let airstrikes = game.counters.airstrikes;
        require!(self.airstrikes <= airstrikes, "12.9", "there are only {airstrikes} airstrikes");
        self.high_value_target.iter().try_for_each(|region| game.check_region(*region))?;
        let field = game.field(self);
        for (id, unit) in &self.units {
            let (kind, level) = (game.counters.kind_of(*id)?, unit.level);
            game.check_region(unit.at.region)?;
            let Some(face) = kind.face(level) else {
                return Err(Fault::against("8.1", format!("{id} has no level {level}")));
            };
            let (name, region) = (&kind.name, game.map.name(unit.at.region));
            let fits = field.in_play(kind, level) <= face.counters.into();
            require!(fits, "12.9", "the mix has too few {name} counters of level {level}");
            let boxed = field.at(Spot::under(unit.at.region)).count();
            let fits = boxed <= game.region(unit.at.region).boxes.into();
            require!(fits, "9.3", "{region} has more units underground than boxes");
        }
        let ends = self.pending.iter().filter(|step| **step == Step::EndBattle).count();
        let fits = ends == usize::from(self.battle.is_some());
        require!(fits, "14.6", "the conflict and its pending steps do not match");
        Ok(())
    }
}
