//! The starting forces (3.0) and the optional rules (27.0).

use serde::Deserialize;

use crate::rules::counters::{CounterMix, Role};
use crate::rules::regions::{Map, Spot, Zone};
use crate::rules::sides::{BySide, Camp};
use fieldpost_rules::{Choice, Components, Flaw, Id, SortedMap, Source, Terms, UnitId};

const FILE: &str = "scenario.toml";

/// Declares each optional rule once: its field, its id and its name.
macro_rules! options {
    ($($field:ident $id:literal $name:literal,)+) => {
        pub const OPTIONS: &[Choice] = &[$(Choice { id: $id, name: $name }),+];

        /// The optional rules in use.
        pub struct Options {
            $(pub $field: bool,)+
        }

        impl Options {
            pub fn of(terms: &Terms) -> Self {
                Self { $($field: terms.has($id)),+ }
            }
        }
    };
}

options! {
    extra_events "extra-events" "Further chaos events can be bought (27.1)",
    green_zone "green-zone" "No rebel recruiting in a held Green Zone (27.2)",
    militia_recruiting "militia-recruiting" "Rebel militia anywhere, at double cost (27.3)",
    militia_movement "militia-movement" "Slow militia keep to their own people (27.4)",
    airmobile_transport "airmobile-transport" "Airmobile units carry PRTs and contractors (27.5)",
    suicide_bombers "suicide-bombers" "Suicide attacks by Ansar brigades (27.6)",
    base_coordination "base-coordination" "Bases let attacks be divided (27.7)",
    riverine "riverine" "The riverine squadron (27.8)",
    logistics "logistics" "Combat logistics (27.9)",
    pgm "pgm" "Precision strikes (27.10)",
    sectarian_control "sectarian-control" "Points for holding a whole sect's regions (27.11)",
    hyperwar "hyperwar" "The Hyperwar phase (27.12)",
    more_mnf "more-mnf" "Variant 1: more MNF forces (27.13)",
    _no_debaathification "no-debaathification" "Variant 2: the Iraqi army is kept (27.14)",
    iranian_intervention "iranian-intervention" "Variant 3: Iran intervenes (27.15)",
}

/// Units of one kind and level that set up under the same conditions.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub kind: Id,
    pub level: u8,
    count: u8,
    pub zone: Zone,
    /// They may set up in boxes.
    #[serde(default)]
    pub underground: bool,
    /// They need a friendly unit of this role in their region.
    pub with: Option<Role>,
    /// They are there only with this option.
    only_with: Option<Id>,
    /// They are not there with this option.
    not_with: Option<Id>,
    #[serde(default)]
    pub suggested: Vec<Spot>,
    #[serde(skip)]
    pub units: Vec<UnitId>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub source: Source,
    pub netwar: BySide<u8>,
    pub chits: BySide<u8>,
    pub airstrikes: u8,
    /// What each option adds to the starting indexes.
    #[serde(default)]
    netwar_with: SortedMap<Id, BySide<i8>>,
    #[serde(rename = "group")]
    pub groups: Vec<Group>,
}

impl Scenario {
    pub fn load(
        components: &Components,
        terms: &Terms,
        map: &Map,
        mix: &CounterMix,
    ) -> Result<Self, Vec<Flaw>> {
        let mut scenario: Self = components.parse(FILE)?;
        let gates = scenario.groups.iter().flat_map(|group| [group.only_with, group.not_with]);
        let named = gates.flatten().chain(scenario.netwar_with.keys().copied());
        let mut flaws: Vec<Flaw> = named
            .filter(|id| !OPTIONS.iter().any(|option| option.id == id.as_str()))
            .map(|id| components.flaw(FILE, id.as_str(), format!("there is no option {id:?}")))
            .collect();
        let chosen = |option: Id| terms.options.contains(&option);
        for camp in Camp::BOTH {
            let changes = scenario.netwar_with.iter().filter(|(option, _)| chosen(**option));
            let start = scenario.netwar[camp];
            let index = changes.fold(start, |index, (_, by)| index.saturating_add_signed(by[camp]));
            scenario.netwar[camp] = index.clamp(1, crate::rules::netwar::CEILING);
        }
        scenario.airstrikes = scenario.airstrikes.min(mix.airstrikes);
        scenario.groups.retain(|group| {
            group.only_with.is_none_or(chosen) && !group.not_with.is_some_and(chosen)
        });

        let mut taken: Vec<(Id, u8)> = Vec::new();
        for group in &mut scenario.groups {
            flaws.extend(group.zone.flaws(map, components, FILE));
            flaws.extend(mix.flaw((group.kind, Some(group.level)), components, FILE));
            let Some(kind) = mix.kind(group.kind) else { continue };
            let before = taken.iter().filter(|(id, _)| *id == kind.id).count();
            group.units =
                kind.units.iter().skip(before).take(group.count.into()).copied().collect();
            taken.extend(vec![(kind.id, group.level); group.count.into()]);
            let needed = taken.iter().filter(|one| **one == (kind.id, group.level)).count();
            if kind.face(group.level).is_some_and(|face| needed > face.counters.into()) {
                let message = format!("the mix has too few {} at level {}", kind.id, group.level);
                flaws.push(components.flaw(FILE, kind.id.as_str(), message));
            }
        }
        if flaws.is_empty() { Ok(scenario) } else { Err(flaws) }
    }
}
