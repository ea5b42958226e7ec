//! The scenarios: who takes part, where they set up and what they fight for (3.2 to 3.9).

use serde::Deserialize;

use crate::rules::counters::{Camp, Counter, Nation, Trait};
use crate::rules::geography::{Country, Geography};
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Components, Flaw, Id, SortedMap, Source};

const FILE: &str = "scenarios.toml";

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub source: Source,
    pub turns: u8,
    pub first_reconstitution_check: u8,
    /// The most MIPPs with which the Coalition can still win.
    pub mipp_limit: u16,
    /// How many city hexes of each country the Coalition needs.
    pub cities_to_take: SortedMap<Country, usize>,
    pub kuwait_city: Hex,
    pub baghdad: Vec<Hex>,
    pub air_defense_hex: Hex,
    /// Countries closed to both sides.
    pub neutral: Vec<Country>,
    pub coalition_sets_up_in: Vec<Country>,
    pub militant_sets_up_in: Vec<Country>,
    pub militant_nations: Vec<Nation>,
    /// Only Coalition units with the `scenario-one` trait take part.
    pub scenario_one_units_only: bool,
    /// Iraqis may not set up in Kurdish territory, and enter it only on roads.
    pub kurds_hold_out: bool,
    pub saddam_line: bool,
    /// The fewest Militant units that must set up in Kuwait.
    #[serde(default)]
    pub units_in_kuwait: usize,
    /// Hexes in which a Militant unit must set up.
    #[serde(default)]
    pub siege_hexes: Vec<Hex>,
}

impl Scenario {
    pub fn load(components: &Components, id: Id, land: &Geography) -> Result<Self, Vec<Flaw>> {
        let flaw = |needle: &str, message| vec![components.flaw(FILE, needle, message)];
        let mut all: SortedMap<Id, Self> = components.parse(FILE)?;
        let scenario = all.remove(&id).ok_or_else(|| flaw("[", format!("there is no [{id}]")))?;
        let cities = scenario.baghdad.iter().chain([&scenario.kuwait_city]);
        if let Some(hex) = cities.into_iter().find(|hex| !land.is_city(**hex)) {
            return Err(flaw(&hex.to_string(), format!("hex {hex} is not a city on the map")));
        }
        let mut sites = scenario.siege_hexes.iter().copied().chain([scenario.air_defense_hex]);
        if let Some(hex) = sites.find(|hex| land.map.cell(*hex).is_none()) {
            return Err(flaw(&hex.to_string(), format!("hex {hex} is off the map")));
        }
        if scenario.turns == 0 {
            return Err(flaw("turns = 0", "a scenario needs at least one turn".to_owned()));
        }
        Ok(scenario)
    }

    pub fn is_second(&self) -> bool {
        !self.scenario_one_units_only
    }

    /// The rule that says who sets up where.
    pub fn set_up_rule(&self, camp: Camp) -> &'static str {
        match (self.scenario_one_units_only, camp) {
            (true, Camp::Coalition) => "3.3",
            (true, Camp::Militant) => "3.4",
            (false, Camp::Coalition) => "3.7",
            (false, Camp::Militant) => "3.8",
        }
    }

    /// The rule that closes parts of the map.
    pub fn no_go_rule(&self) -> &'static str {
        if self.scenario_one_units_only { "3.5" } else { "3.9" }
    }

    /// 3.3, 3.4, 3.7, 3.8.
    pub fn includes(&self, counter: &Counter) -> bool {
        match counter.nation.camp() {
            Camp::Coalition => !self.scenario_one_units_only || counter.is(Trait::ScenarioOne),
            Camp::Militant => self.militant_nations.contains(&counter.nation),
        }
    }
}
