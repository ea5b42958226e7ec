//! Everything that is public about a game in progress.

use serde::{Deserialize, Serialize};

use crate::RaceToBaghdad;
use crate::rules::battle::ROUNDS;
use crate::rules::chaos::Chaos;
use crate::rules::charts::Activation;
use crate::rules::command::HIGHEST_C2;
use crate::rules::counters::Assets;
use crate::rules::spaces::Bridge;
use crate::rules::victory::{Ending, MOST_VP};
use fieldpost_rules::stored::is_default;
use fieldpost_rules::{Fault, Id, SortedMap, SortedSet, UnitId};

/// The set-up (43.0), then the sequence of play (7.2).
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
    Opening,
    Activation,
    Deployment,
    JointStrike,
    Mobilization,
    Intelligence,
    Maneuver,
    Combat,
    Logistics,
    SpecialOperations,
    Chaos,
    Counterattack,
    Administration,
    EndOfTurn,
}

/// Why a battle is fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Attack,
    RollingAttack,
    Ambush,
    Counterattack,
    Fedayeen,
}

impl Cause {
    pub fn centcom_attacks(self) -> bool {
        matches!(self, Self::Attack | Self::RollingAttack)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub place: Id,
    pub cause: Cause,
    /// The rounds of ground combat begun so far.
    pub round: u8,
    /// The surviving units that came from the bin.
    pub reinforcements: Vec<UnitId>,
}

/// Something that must be done before the phase goes on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "step", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Step {
    Engage {
        place: Id,
        cause: Cause,
    },
    AirSupport,
    Round,
    Fire,
    IraqiFire,
    Targets {
        hits: u32,
    },
    Losses {
        hits: u32,
    },
    Review,
    FightOn,
    Withdrawal,
    Pursuit {
        from: Id,
    },
    Overstack,
    /// A FARP that the enemy has driven off the map needs a base.
    Rebase {
        unit: UnitId,
        /// Only face-down units drove it off.
        #[serde(default, skip_serializing_if = "is_default")]
        unseen: bool,
    },
    Counterattack,
    NextBattle,
    Fedayeen {
        place: Id,
    },
    /// The chaos markers that act in the counterattack sub-phase, in the order drawn.
    Raid {
        marker: Chaos,
    },
    Victory,
}

impl Step {
    /// The trigger of the decision that it may call for.
    pub fn name(&self) -> &'static str {
        match self {
            Self::AirSupport => "air-support",
            Self::Fire => "fire",
            Self::Targets { .. } => "targets",
            Self::Losses { .. } => "losses",
            Self::FightOn => "fight-on",
            Self::Withdrawal => "withdrawal",
            Self::Pursuit { .. } => "pursuit",
            Self::Overstack => "overstack",
            Self::Rebase { .. } => "rebase",
            Self::NextBattle => "next-battle",
            Self::Victory => "victory",
            _ => "referee",
        }
    }
}

/// Declares a stored table that leaves out whatever is empty.
macro_rules! sparse {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$plain_doc:meta])* $plain:ident: $plain_type:ty,)* ;
        $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$plain_doc])* pub $plain: $plain_type,)*
            $($(#[$field_doc])* #[serde(skip_serializing_if = "is_default")] pub $field: $type,)*
        }
    };
}

sparse! {
    /// What is remembered until the turn ends.
    ThisTurn {
        ;
        moved: SortedSet<UnitId>,
        /// Units that made an airborne or amphibious move (20.2, 23.4).
        landed: SortedSet<UnitId>,
        /// Units that crossed a river at a blown bridge (17.1).
        forded: SortedSet<UnitId>,
        pursued: SortedSet<UnitId>,
        /// Spaces with an ISR asset that succeeded (11.3).
        watched: SortedSet<Id>,
        /// Spaces with an engineer asset, in this phase (35.0).
        engineers: SortedSet<Id>,
        repairs: SortedSet<Bridge>,
        /// Engineer units that have sped a corps logistics unit (22.2).
        paved: SortedSet<UnitId>,
        /// Whether anything has moved or fought in this phase.
        acted: bool,
        /// Chaos markers that wait for the counterattack sub-phase.
        raids: Vec<Chaos>,
        sandstorm: bool,
    }
}

sparse! {
    Position {
        /// The game turn, from 1.
        turn: u8,
        /// Where the sequence of play stands (7.2).
        phase: Phase,
        /// The victory point index (5.1).
        vp: i32,
        /// The box of the Iraqi C2 marker (8.2).
        c2: u8,
        ;
        /// Whether what happens at the start of the phase has happened.
        begun: bool,
        /// Why the game is over.
        ending: Option<Ending>,
        /// The result of each attempt to activate a base.
        bases: SortedMap<Id, Activation>,
        /// The support assets that are available (29.2).
        ready: Assets,
        /// Those that have been used this turn.
        used: Assets,
        /// Every CENTCOM unit in a space or a base.
        units: SortedMap<UnitId, Id>,
        /// Units that have lost a step (16.5).
        reduced: SortedSet<UnitId>,
        /// Units out of support, as judged when the phase began (23.7).
        unsupported: SortedSet<UnitId>,
        /// The spaces that CENTCOM controls (6.1).
        controlled: SortedSet<Id>,
        /// The halves of Baghdad that have ever been taken (8.3).
        taken: SortedSet<Id>,
        /// Face-up Iraqi units.
        iraqis: SortedMap<UnitId, Id>,
        /// Face-down Iraqi units, by ids that say nothing of what they are.
        face_down: SortedMap<UnitId, Id>,
        /// Iraqi units that are out of the game.
        destroyed: SortedSet<UnitId>,
        /// The spaces with a face-down target.
        hidden_targets: SortedSet<Id>,
        /// The face-up target in each space.
        targets: SortedMap<Id, Id>,
        /// Targets that have been captured (37.4).
        captured: SortedSet<Id>,
        /// Ambush markers that have been discarded.
        sprung: SortedSet<Id>,
        /// Blown bridges, each by the spaces at its ends (39.1).
        blown: SortedSet<Bridge>,
        /// Oilfields on fire (38.2).
        fires: SortedSet<Id>,
        /// Chaos markers that are discarded or in effect.
        out_of_bin: SortedSet<Chaos>,
        /// What is remembered until the turn ends.
        this_turn: ThisTurn,
        /// The battle being fought.
        battle: Option<Battle>,
        /// What must be done before the phase goes on; the last comes first.
        pending: Vec<Step>,
    }
}

impl Position {
    /// Puts steps on the stack, to be done in the order given.
    pub fn schedule(
        &mut self,
        steps: impl IntoIterator<Item = Step, IntoIter: DoubleEndedIterator>,
    ) {
        self.pending.extend(steps.into_iter().rev());
    }

    pub fn validate(&self, game: &RaceToBaghdad) -> Result<(), Fault> {
        let (theater, mix) = (&game.theater, &game.counters);
        let inland = |id: &Id| theater.has(*id) && !theater.is_base(*id);
        let drawn = self.battle.iter().flat_map(|battle| &battle.reinforcements);
        let stepped = |id| mix.units.get(id).is_some_and(|unit| unit.reduced.is_some());
        let sound = |step: &Step| match step {
            Step::Engage { place, .. } | Step::Fedayeen { place } => inland(place),
            Step::Rebase { unit, .. } => mix.unit(*unit).is_ok(),
            _ => true,
        };
        let tests = [
            ("turn", (1..=game.last_turn).contains(&self.turn)),
            ("vp", (i32::from(self.ending.is_none())..=MOST_VP).contains(&self.vp)),
            ("c2", self.c2 <= HIGHEST_C2),
            ("bases", self.bases.keys().all(|id| game.charts.activation.bases.contains_key(id))),
            ("units", self.units.iter().all(|(id, at)| mix.unit(*id).is_ok() && theater.has(*at))),
            ("reduced", self.reduced.iter().all(stepped)),
            ("iraqis", self.iraqis.keys().chain(drawn).all(|id| mix.iraqis.contains_key(id))),
            ("iraqis", self.iraqis.values().all(inland)),
            ("face_down", self.face_down.values().all(inland)),
            ("controlled", self.controlled.iter().all(inland)),
            ("targets", self.targets.keys().chain(&self.hidden_targets).all(inland)),
            ("targets", self.targets.values().all(|id| mix.targets.contains_key(id))),
            ("blown", self.blown.is_subset(&theater.bridges)),
            ("fires", self.fires.iter().all(inland)),
            ("battle", self.battle.iter().all(|one| inland(&one.place) && one.round <= ROUNDS)),
            ("battle", self.battle.is_none() || self.ending.is_some() || !self.pending.is_empty()),
            ("pending", self.pending.iter().all(sound)),
        ];
        match tests.iter().find(|(_, sound)| !sound) {
            Some((key, _)) => Err(Fault::new(format!("the position's `{key}` is impossible"))),
            None => Ok(()),
        }
    }
}
