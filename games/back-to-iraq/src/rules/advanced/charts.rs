//! The tables of the Advanced Game, and its mix of markers.

use serde::{Deserialize, Serialize};

use crate::rules::advanced::airstrikes::Aircraft;
use crate::rules::advanced::targets::Target;
use fieldpost_rules::{Components, Flaw, Id, SortedMap, Source, chance};

const CHARTS: &str = "advanced.toml";
const MARKERS: &str = "markers.toml";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ScudResult {
    MissilesExpended,
    LaunchersSpotted,
    CityHit,
    InternationalReaction,
    IsraelIntervenes,
    NoEffect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum AirResult {
    NoEffect,
    Collateral,
    Suppression,
    Strategic,
    StrategicOrSuppression,
    SuppressionAndStrategic,
    SuppressionStrategicAndCollateral,
    Reconned,
    PoliticalReaction,
    Effective,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum MissionResult {
    Eliminated,
    NoEffect,
    Successful,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct AirTable {
    /// For a modified roll of 1 or less, up to 7 or more.
    pub results: [AirResult; 7],
    /// The modifier while the Coalition may respond to chemical or nuclear weapons.
    #[serde(default)]
    pub response: i8,
    #[serde(default)]
    pub rough_or_city: i8,
    #[serde(default)]
    pub mountain: i8,
}

/// What the Advanced Game adds to one scenario (AG 1.1, AG 1.6, AG 2.2).
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Additions {
    pub chosen_targets: u8,
    pub random_targets: u8,
    /// The fewest Strategic Targets that go in Iraq.
    pub targets_in_iraq: u8,
    /// Added to the die for each turn's airstrikes.
    pub airstrikes: u8,
    /// Added to the MIPP limit.
    pub mipps: u16,
}

impl Additions {
    pub fn targets(&self) -> usize {
        usize::from(self.chosen_targets) + usize::from(self.random_targets)
    }
}

/// `advanced.toml`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct AdvancedCharts {
    pub source: Source,
    /// For a total of 2 up to 12.
    pub scuds: [ScudResult; 11],
    /// For a modified roll of 1 up to 6 or more.
    pub missions: [MissionResult; 6],
    conventional: AirTable,
    stealth: AirTable,
    surveillance: AirTable,
    special_operations_wing: AirTable,
    scenario: SortedMap<Id, Additions>,
}

impl AdvancedCharts {
    pub fn air(&self, aircraft: Aircraft) -> &AirTable {
        match aircraft {
            Aircraft::Conventional => &self.conventional,
            Aircraft::Stealth => &self.stealth,
            Aircraft::Surveillance => &self.surveillance,
            Aircraft::SpecialOperationsWing => &self.special_operations_wing,
        }
    }
}

/// The result for a roll in a table whose first row is for `first`; the end rows take the rest.
pub fn look_up<T: Copy, const ROWS: usize>(rows: &[T; ROWS], first: i32, roll: i32) -> T {
    rows[usize::try_from(roll - first).unwrap_or(0).min(ROWS - 1)]
}

/// `markers.toml`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Markers {
    pub source: Source,
    /// The Strategic Targets that the suggested set-up chooses, best first.
    pub suggested: Vec<Target>,
    /// How many there are of each Strategic Target.
    targets: SortedMap<Target, u8>,
    /// How many counters there are of each airstrike, besides the Israeli ones.
    aircraft: SortedMap<Aircraft, u8>,
}

impl Markers {
    pub fn counters_of(&self, aircraft: Aircraft) -> u32 {
        self.aircraft.get(&aircraft).copied().unwrap_or(0).into()
    }

    pub fn count(&self, target: Target) -> usize {
        self.targets.get(&target).copied().unwrap_or(0).into()
    }

    /// The Strategic Targets left in the mix once these are out of it.
    pub fn without(&self, taken: &[Target]) -> Vec<Target> {
        let copies = |target: &Target| std::iter::repeat_n(*target, self.count(*target));
        chance::without(self.targets.keys().flat_map(copies).collect(), taken.iter().copied())
    }

    /// One of these of which the mix has too few.
    pub fn lacks(&self, wanted: &[Target]) -> Option<Target> {
        let named = |target: &Target| wanted.iter().filter(|one| *one == target).count();
        wanted.iter().copied().find(|target| named(target) > self.count(*target))
    }
}

/// The components of the Advanced Game, for one scenario.
pub struct Kit {
    pub charts: AdvancedCharts,
    pub markers: Markers,
    pub additions: Additions,
}

impl Kit {
    pub fn load(components: &Components, scenario: Id) -> Result<Self, Vec<Flaw>> {
        let flaw = |file, needle, message| vec![components.flaw(file, needle, message)];
        let charts: AdvancedCharts = components.parse(CHARTS)?;
        let markers: Markers = components.parse(MARKERS)?;
        let Some(&additions) = charts.scenario.get(&scenario) else {
            return Err(flaw(CHARTS, "[scenario", format!("there is no [scenario.{scenario}]")));
        };
        let (needed, chosen) = (additions.targets(), additions.chosen_targets);
        if usize::from(additions.targets_in_iraq) > needed {
            let message = format!("{scenario} has only {needed} Strategic Targets to put in Iraq");
            return Err(flaw(CHARTS, "targets_in_iraq", message));
        }
        if markers.without(&[]).len() < needed {
            let message = format!("{scenario} needs {needed} Strategic Targets");
            return Err(flaw(MARKERS, "[targets]", message));
        }
        if markers.suggested.len() < chosen.into() || markers.lacks(&markers.suggested).is_some() {
            let message = format!("`suggested` must list at least {chosen} markers of the mix");
            return Err(flaw(MARKERS, "suggested =", message));
        }
        Ok(Self { charts, markers, additions })
    }
}
