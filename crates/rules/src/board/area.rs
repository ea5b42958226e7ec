//! Maps of named areas joined by links. A point-to-point map is one whose areas have no outlines.

use std::collections::BTreeMap;
use std::collections::VecDeque;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::scene::{Board, Ground, Label, Lettering, Line, Patch, Point, Stroke};
use crate::{Components, Fault, Flaw, Gazetteer, Id, Name, SortedMap, Source};

/// `[x, y]` from the sheet's top left corner.
pub type SheetPoint = [i32; 2];

/// Map units to ten units of a sheet.
#[derive(Clone, Copy)]
pub struct Scale(pub i32);

impl Scale {
    pub fn point(self, [x, y]: SheetPoint) -> Point {
        let scaled = |length: i32| length.clamp(-20_000, 20_000) * self.0 / 10;
        Point::at(scaled(x), scaled(y))
    }

    pub fn points(self, outline: &[SheetPoint]) -> Vec<Point> {
        outline.iter().map(|point| self.point(*point)).collect()
    }
}

/// One area, with the facts `F` that its game prints in it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Area<F> {
    pub name: String,
    /// Other names that orders may use.
    #[serde(default)]
    pub aliases: Vec<String>,
    pub facts: F,
    /// Where its label and counters are drawn.
    pub centre: SheetPoint,
    #[serde(default)]
    pub outline: Vec<SheetPoint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SceneryKind {
    /// The outline of land that is out of play.
    Land,
    /// The outline of a sea or lake.
    Water,
    /// The course of a river.
    River,
    /// The outline of the land that a point-to-point map's spaces lie on.
    Theater,
    /// The course of a border.
    Border,
}

/// Something that is drawn and has no effect on play.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scenery {
    pub kind: SceneryKind,
    pub name: String,
    /// Where its name is printed, if anywhere.
    pub label: Option<SheetPoint>,
    pub points: Vec<SheetPoint>,
}

/// An area map as it is written, with links of the kinds `L`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AreaFile<F, L: Ord> {
    source: Source,
    /// The sheet's width and height.
    size: SheetPoint,
    /// For each kind of link, chains in which every area is joined to the next, both ways.
    links: SortedMap<L, Vec<Vec<Id>>>,
    area: SortedMap<Id, Area<F>>,
    #[serde(default)]
    scenery: Vec<Scenery>,
}

#[derive(Debug)]
pub struct AreaMap<F, L> {
    pub source: Source,
    pub size: SheetPoint,
    pub areas: SortedMap<Id, Area<F>>,
    pub scenery: Vec<Scenery>,
    links: SortedMap<Id, SortedMap<Id, L>>,
    names: Gazetteer<Id>,
}

impl<F: DeserializeOwned, L: DeserializeOwned + Ord + Copy> AreaMap<F, L> {
    /// Reads a map whose areas are called a `what` in messages.
    pub fn load(
        components: &Components,
        file: &str,
        what: &'static str,
    ) -> Result<Self, Vec<Flaw>> {
        let AreaFile::<F, L> { source, size, links: chains, area: areas, scenery } =
            components.parse(file)?;
        let mut flaws = Vec::new();
        let mut flaw = |needle: &str, message| flaws.push(components.flaw(file, needle, message));
        if size.iter().any(|side| !(1..=10_000).contains(side)) {
            flaw("size =", "the sheet's width and height must be from 1 to 10000".to_owned());
        }
        let mut names = Gazetteer::new(what);
        for (id, area) in &areas {
            let others = area.aliases.iter().map(String::as_str).chain([id.as_str()]);
            for name in [area.name.as_str()].into_iter().chain(others) {
                if !names.add(name, *id) {
                    flaw(name, format!("more than one {what} is called {name:?}"));
                }
            }
        }
        let mut links: BTreeMap<Id, BTreeMap<Id, L>> = BTreeMap::new();
        for (kind, chain) in chains.iter().flat_map(|(k, all)| all.iter().map(move |c| (*k, c))) {
            for id in chain.iter().filter(|id| !areas.contains_key(id)) {
                flaw(&format!("\"{id}\""), format!("a link names {id:?}, which is no {what}"));
            }
            for (&one, &other) in chain.iter().zip(chain.iter().skip(1)) {
                links.entry(one).or_default().insert(other, kind);
                let before = links.entry(other).or_default().insert(one, kind);
                if one == other || before.is_some_and(|before| before != kind) {
                    let message = format!("{one} cannot be linked to {other} in this way");
                    flaw(&format!("\"{other}\""), message);
                }
            }
        }
        if flaws.is_empty() {
            let links = links.into_iter().map(|(id, ways)| (id, ways.into_iter().collect()));
            Ok(Self { source, size, areas, scenery, links: links.collect(), names })
        } else {
            Err(flaws)
        }
    }
}

impl<F, L: Copy> AreaMap<F, L> {
    pub fn find(&self, name: &Name) -> Result<Id, Fault> {
        self.names.find(name)
    }

    pub fn name(&self, area: Id) -> &str {
        self.areas.get(&area).map_or("an unknown place", |area| &area.name)
    }

    /// The sheet with its scenery, ready for a game to add its places and links.
    pub fn draw_scenery(&self, scale: Scale) -> Board {
        let mut board = Board { size: scale.point(self.size), ..Board::default() };
        let [width, height] = self.size;
        let sheet = scale.points(&[[0, 0], [width, 0], [width, height], [0, height]]);
        board.backdrop.push(Patch { ground: Ground::Foreign, outline: sheet });
        for Scenery { kind, name, label, points } in &self.scenery {
            let points = scale.points(points);
            let lettering = match kind {
                SceneryKind::Water => Lettering::Sea,
                SceneryKind::River => Lettering::River,
                _ => Lettering::Country,
            };
            board.labels.extend(label.map(|at| Label::new(name, scale.point(at), lettering)));
            let patch = |ground| Patch { ground, outline: points.clone() };
            let line = |stroke, key: &str| Line { stroke, key: key.into(), points: points.clone() };
            match kind {
                SceneryKind::Land => board.backdrop.push(patch(Ground::Foreign)),
                SceneryKind::Theater => board.backdrop.push(patch(Ground::Clear)),
                SceneryKind::Water => board.backdrop.push(patch(Ground::Water)),
                SceneryKind::River => board.lines.push(line(Stroke::River, "River")),
                SceneryKind::Border => board.lines.push(line(Stroke::Border, "Border")),
            }
        }
        board
    }

    /// The areas linked to this one, lowest id first.
    pub fn around(&self, area: Id) -> impl Iterator<Item = (Id, L)> {
        self.links.get(&area).into_iter().flatten().map(|(next, kind)| (*next, *kind))
    }

    pub fn link(&self, from: Id, to: Id) -> Option<L> {
        self.links.get(&from)?.get(&to).copied()
    }

    /// Every link once.
    pub fn links(&self) -> impl Iterator<Item = (Id, Id, L)> {
        let from = |&one| self.around(one).map(move |(other, kind)| (one, other, kind));
        self.areas.keys().flat_map(from).filter(|(one, other, _)| one < other)
    }

    /// The areas entered on the way to each area within `most` steps, where `may_step` allows
    /// each step. A route has the fewest steps, then the lowest ids; that to `start` is empty.
    pub fn routes(
        &self,
        start: Id,
        most: usize,
        may_step: impl Fn(Id, Id, L) -> bool,
    ) -> SortedMap<Id, Vec<Id>> {
        let mut routes = SortedMap::from([(start, Vec::new())]);
        let mut open = VecDeque::from([start]);
        while let Some(at) = open.pop_front() {
            let Some(route) = routes.get(&at).filter(|route| route.len() < most).cloned() else {
                continue;
            };
            for (next, kind) in self.around(at) {
                if !routes.contains_key(&next) && may_step(at, next, kind) {
                    routes.insert(next, [route.as_slice(), &[next]].concat());
                    open.push_back(next);
                }
            }
        }
        routes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diamond(links: &str) -> Result<AreaMap<u8, Id>, Vec<Flaw>> {
        let area = |id| format!("[area.{id}]\nname = \"Town {id}\"\nfacts = 0\ncentre = [0, 0]\n");
        let areas = ["a", "b", "c", "d"].map(area).concat();
        let text = format!("source = \"owner\"\nsize = [9, 9]\nlinks.road = {links}\n{areas}");
        AreaMap::load(&Components([("map.toml".to_owned(), text)].into()), "map.toml", "town")
    }

    #[test]
    fn routes_take_the_fewest_steps_then_the_lowest_ids() {
        let map = diamond(r#"[["a", "c", "d", "b", "a"]]"#).unwrap();
        let [a, b, c, d] = ["a", "b", "c", "d"].map(Id::of);
        assert_eq!(map.routes(a, 9, |_, _, _| true).get(&d), Some(&vec![b, d]));
        assert_eq!(map.routes(a, 9, |_, to, _| to != b).get(&d), Some(&vec![c, d]));
        assert!(!map.routes(a, 1, |_, _, _| true).contains_key(&d));
        assert_eq!(map.links().count(), 4);
    }

    #[test]
    fn a_link_must_join_two_known_areas() {
        let flaws = diamond(r#"[["a", "e"], ["b", "b"]]"#).unwrap_err();
        assert_eq!(flaws[0].message, "a link names \"e\", which is no town");
        assert_eq!(flaws.len(), 2);
    }
}
