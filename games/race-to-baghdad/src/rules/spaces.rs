//! The map: spaces, vectors of advance, lateral routes, bridges and bases (3.1, 41.0, 42.0).

use serde::{Deserialize, Serialize};

use fieldpost_rules::board::AreaMap;
use fieldpost_rules::{Components, Flaw, Id, SortedMap, SortedSet};

pub const FILE: &str = "map.toml";

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Terrain {
    #[default]
    Clear,
    Desert,
    Marsh,
    Mountain,
    Town,
    City,
    Oilfield,
    /// A CENTCOM base area, off the map.
    Base,
}

/// What is printed in a space or base.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Space {
    pub terrain: Terrain,
    /// What control of it is worth (5.4).
    pub vp: u8,
    pub stronghold: bool,
    /// It is one of the halves of Baghdad (41.1).
    pub baghdad: bool,
    pub kurdish: bool,
    /// It lies in the Sunni Triangle (12.2).
    pub sunni: bool,
    pub port: bool,
    pub airbase: bool,
    /// Its face-down units (43.3). Without this, a city, town or oilfield has one.
    defenders: Option<u8>,
    /// The spaces next along its vector that a bridge leads to.
    bridges: Vec<Id>,
    /// The most combat units that a base holds (42.11). Without this, any number.
    pub limit: Option<u8>,
    /// Later combat units arrive in this base (42.7).
    pub arrivals: bool,
}

impl Space {
    pub fn is_base(&self) -> bool {
        self.terrain == Terrain::Base
    }

    pub fn is_settlement(&self) -> bool {
        matches!(self.terrain, Terrain::City | Terrain::Town)
    }

    /// 43.3(3).
    pub fn defenders(&self) -> u8 {
        self.defenders.unwrap_or((self.is_settlement() || self.terrain == Terrain::Oilfield).into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    /// A vector of advance, listed from its far end to Baghdad.
    Vector,
    Lateral,
    /// A land route between two bases (42.8).
    Overland,
}

/// A river crossing, named by the spaces at its ends, lowest id first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Bridge(pub [Id; 2]);

impl Bridge {
    pub fn between(one: Id, other: Id) -> Self {
        Self([one.min(other), one.max(other)])
    }
}

pub struct Theater {
    pub map: AreaMap<Space, Link>,
    /// Each from its far end to Baghdad.
    pub vectors: Vec<Vec<Id>>,
    pub bridges: SortedSet<Bridge>,
    /// The base where later units arrive.
    pub arrivals: Id,
    numbers: SortedMap<Id, usize>,
    nowhere: Space,
}

impl Theater {
    pub fn load(components: &Components) -> Result<Self, Vec<Flaw>> {
        #[derive(Deserialize)]
        struct Chains {
            links: SortedMap<Link, Vec<Vec<Id>>>,
        }
        let map = AreaMap::<Space, Link>::load(components, FILE, "space")?;
        let vectors = components.parse::<Chains>(FILE)?.links.remove(&Link::Vector);
        let vectors = vectors.unwrap_or_default();
        let arrivals = map.areas.iter().find(|(_, one)| one.facts.arrivals && one.facts.is_base());
        let Some((&arrivals, _)) = arrivals else {
            let message = "one base must have `arrivals = true`".to_owned();
            return Err(vec![components.flaw(FILE, "[links]", message)]);
        };
        let spans = map.areas.iter().flat_map(|(id, area)| {
            area.facts.bridges.iter().map(|other| Bridge::between(*id, *other))
        });
        let bridges = spans.collect();
        let mut numbers: SortedMap<Id, usize> =
            vectors.iter().flat_map(|vector| vector.iter().rev().copied().zip(0..)).collect();
        // 41.3: a space on no vector lies just beyond everything that it is linked to.
        for &id in map.areas.keys() {
            let beyond = map.around(id).filter_map(|(next, _)| numbers.get(&next)).max();
            let number = beyond.map_or(1, |farthest| farthest + 1);
            numbers.entry(id).or_insert(number);
        }
        let theater = Self { map, vectors, bridges, arrivals, numbers, nowhere: Space::default() };
        let flaws: Vec<Flaw> = (theater.mistakes().into_iter())
            .map(|(id, message)| components.flaw(FILE, &format!("[area.{id}]"), message))
            .collect();
        if flaws.is_empty() { Ok(theater) } else { Err(flaws) }
    }

    fn mistakes(&self) -> Vec<(Id, String)> {
        let mut found = Vec::new();
        let mut seen = SortedSet::new();
        for vector in &self.vectors {
            for (index, &id) in vector.iter().enumerate() {
                let space = self.space(id);
                let wrong = if space.baghdad != (index + 1 == vector.len()) {
                    "a vector must end in Baghdad, and only there"
                } else if space.is_base() && index > 0 {
                    "a base can only start a vector"
                } else if !space.baghdad && !space.is_base() && !seen.insert(id) {
                    "only a base or Baghdad can be on two vectors"
                } else {
                    continue;
                };
                found.push((id, format!("{id}: {wrong}")));
            }
        }
        for &Bridge([one, other]) in &self.bridges {
            if self.map.link(one, other) != Some(Link::Vector) {
                found.push((one, format!("a bridge from {one} to {other} is on no vector")));
            }
        }
        for (id, space) in self.spaces() {
            if space.defenders() > 3 || space.is_base() && space.defenders() > 0 {
                found.push((id, format!("{id} cannot hold so many defenders")));
            }
            if space.is_base() && (space.stronghold || space.kurdish) {
                found.push((id, format!("{id} is a base, so it is no stronghold or Kurdish area")));
            }
        }
        if self.where_is(|space| space.kurdish).count() != 2 {
            found.push((self.arrivals, "the map needs two Kurdish areas".to_owned()));
        }
        if self.strongholds().next().is_none() {
            found.push((self.arrivals, "the map needs a regime stronghold".to_owned()));
        }
        found
    }

    pub fn space(&self, id: Id) -> &Space {
        self.map.areas.get(&id).map_or(&self.nowhere, |area| &area.facts)
    }

    pub fn has(&self, id: Id) -> bool {
        self.map.areas.contains_key(&id)
    }

    pub fn spaces(&self) -> impl Iterator<Item = (Id, &Space)> {
        self.map.areas.iter().map(|(id, area)| (*id, &area.facts))
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.map.areas.keys().copied()
    }

    pub fn where_is(&self, test: impl Fn(&Space) -> bool) -> impl Iterator<Item = Id> {
        self.spaces().filter(move |(_, space)| test(space)).map(|(id, _)| id)
    }

    pub fn strongholds(&self) -> impl Iterator<Item = Id> {
        self.where_is(|space| space.stronghold)
    }

    pub fn is_base(&self, id: Id) -> bool {
        self.space(id).is_base()
    }

    /// How far it is from Baghdad along its vector (3.1). A base is beyond every space.
    pub fn number(&self, id: Id) -> usize {
        self.numbers.get(&id).copied().filter(|_| !self.is_base(id)).unwrap_or(usize::MAX)
    }

    /// For each vector through a space, the spaces behind it and those ahead, nearest first.
    pub fn lines_through(&self, id: Id) -> impl Iterator<Item = (Vec<Id>, &[Id])> {
        self.vectors.iter().filter_map(move |vector| {
            let (behind, rest) = vector.split_at(vector.iter().position(|one| *one == id)?);
            Some((behind.iter().rev().copied().collect(), rest.get(1..)?))
        })
    }

    /// Every way of entering up to `most` spaces without doubling back, shortest first.
    pub fn walks(&self, from: Id, most: usize) -> Vec<Vec<Id>> {
        let mut walks: Vec<Vec<Id>> = self.map.around(from).map(|(next, _)| vec![next]).collect();
        let mut index = 0;
        while let Some(walk) = walks.get(index).filter(|walk| walk.len() < most).cloned() {
            let onward = walk.last().into_iter().flat_map(|end| self.map.around(*end));
            let fresh = onward.filter(|(next, _)| *next != from && !walk.contains(next));
            walks.extend(fresh.map(|(next, _)| [walk.as_slice(), &[next]].concat()));
            index += 1;
        }
        walks
    }
}
