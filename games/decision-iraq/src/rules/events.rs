//! The Chaos Events tables (11.0), as data.

use serde::Deserialize;

use crate::rules::counters::CounterMix;
use crate::rules::regions::{Map, Zone};
use crate::rules::sides::Camp;
use fieldpost_rules::{Components, Flaw, Id, SortedMap, Source};

const FILE: &str = "chaos.toml";

/// Units that their owner chooses among.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Selection {
    /// Kinds of one side.
    pub kinds: Vec<Id>,
    pub count: u8,
    pub zone: Zone,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Effect {
    Points {
        side: Camp,
        amount: i8,
    },
    PointsPerRegion {
        side: Camp,
        amount: i8,
        zone: Zone,
        held_by: Camp,
    },
    Chits {
        side: Camp,
        count: u8,
    },
    Airstrikes {
        count: i8,
    },
    Units {
        kind: Id,
        count: u8,
        level: Option<u8>,
        zone: Zone,
    },
    Raise(Selection),
    Lower(Selection),
    Remove(Selection),
    HighValueTarget {},
    /// Anything else. The players settle it between them.
    Manual {
        text: String,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub name: String,
    pub effects: Vec<Effect>,
}

/// What the High Value Target marker is worth (2.9).
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Bounty {
    /// To the Insurgent, in each Control Phase.
    pub at_large: u8,
    /// To the Counterinsurgent, for taking a conflict's points in its region.
    pub capture: u8,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ChaosTables {
    pub source: Source,
    pub high_value_target: Bounty,
    /// By roll, from 11 to 66.
    counterinsurgent: SortedMap<Id, Event>,
    insurgent: SortedMap<Id, Event>,
}

impl ChaosTables {
    pub fn load(components: &Components, map: &Map, mix: &CounterMix) -> Result<Self, Vec<Flaw>> {
        let tables: Self = components.parse(FILE)?;
        let mut flaws = Vec::new();
        for camp in Camp::BOTH {
            let rolls = (1..=6).flat_map(|tens| (1..=6).map(move |ones| tens * 10 + ones));
            for roll in rolls.filter(|roll| tables.event(camp, *roll).is_none()) {
                let message = format!("the {camp} table has no event for a roll of {roll}");
                flaws.push(Flaw { file: FILE.to_owned(), span: None, message });
            }
        }
        let events = tables.counterinsurgent.values().chain(tables.insurgent.values());
        for (event, effect) in events.flat_map(|one| one.effects.iter().map(move |e| (one, e))) {
            let zone = match effect {
                Effect::PointsPerRegion { zone, .. } => zone,
                Effect::Units { kind, level, zone, .. } => {
                    flaws.extend(mix.flaw((*kind, *level), components, FILE));
                    zone
                }
                Effect::Raise(some) | Effect::Lower(some) | Effect::Remove(some) => {
                    let kinds = some.kinds.iter();
                    flaws.extend(kinds.filter_map(|id| mix.flaw((*id, None), components, FILE)));
                    let mut camps = some.kinds.iter().filter_map(|id| Some(mix.kind(*id)?.camp()));
                    if camps.next().is_some_and(|first| camps.any(|camp| camp != first)) {
                        let message = "the `kinds` of one effect must all be of one side";
                        flaws.push(components.flaw(FILE, &event.name, message.to_owned()));
                    }
                    &some.zone
                }
                _ => continue,
            };
            flaws.extend(zone.flaws(map, components, FILE));
        }
        if flaws.is_empty() { Ok(tables) } else { Err(flaws) }
    }

    /// Every effect of both tables.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        let events = self.counterinsurgent.values().chain(self.insurgent.values());
        events.flat_map(|event| &event.effects)
    }

    /// The words of the zones in which events bring units.
    pub fn zones(&self) -> impl Iterator<Item = Id> {
        self.effects().flat_map(|effect| match effect {
            Effect::Units { zone, .. } => zone.0.clone(),
            _ => Vec::new(),
        })
    }

    pub fn event(&self, camp: Camp, roll: u32) -> Option<&Event> {
        let table = if camp == Camp::Insurgent { &self.insurgent } else { &self.counterinsurgent };
        table.get(&Id::of(&roll.to_string()))
    }
}
