//! Finding the moves that a unit can make (12.0, 13.0, 22.0).

use crate::rules::counters::{Role, Unit};
use crate::rules::field::Field;
use crate::rules::moves::{Means, Move};
use fieldpost_rules::board::legs;
use fieldpost_rules::{Fault, Id, UnitId};

/// The longest move on the ground: two spaces, and one more with engineers.
const LONGEST_MARCH: usize = 3;

impl Field<'_> {
    /// The paths worth trying by one means, whether or not they are legal.
    fn paths(self, unit: &Unit, from: Id, by: Means) -> Vec<Vec<Id>> {
        let theater = &self.game.theater;
        let hops = |to_port: bool| {
            let ends = theater.where_is(move |space| space.port || !to_port);
            ends.filter(|end| *end != from).map(|end| vec![end]).collect()
        };
        let has_rear = || self.rear_areas().any(|rear| rear.contains(&from));
        match by {
            Means::Ground => theater.walks(from, LONGEST_MARCH - 1 + self.help_at(from)),
            Means::Air if unit.airborne && !unit.is_logistics() && !self.is_supported(unit.id) => {
                self.supported_spaces().into_iter().map(|end| vec![end]).collect()
            }
            Means::Administrative if has_rear() => {
                let lines = theater.lines_through(from);
                let lines = lines.flat_map(|(behind, ahead)| [behind, ahead.to_vec()]);
                let starts = |line: Vec<Id>| {
                    (1..=line.len()).map(move |far| line.iter().take(far).copied().collect())
                };
                lines.flat_map(starts).collect()
            }
            Means::Air if unit.airborne || unit.role == Role::Farp => hops(false),
            Means::Amphibious if !unit.is_amphibious() => Vec::new(),
            Means::Naval | Means::Amphibious if self.space(from).port => hops(true),
            _ => Vec::new(),
        }
    }

    /// Every legal move of a unit by one means, the shortest first.
    pub fn marches(self, id: UnitId, by: Means) -> impl Iterator<Item = Vec<Id>> {
        self.marches_to(id, by, |_| true)
    }

    /// Like [`Self::marches`], for the ends that are wanted.
    pub fn marches_to(
        self,
        id: UnitId,
        by: Means,
        is_wanted: impl Fn(&Id) -> bool,
    ) -> impl Iterator<Item = Vec<Id>> {
        let paths = self.locate(id, "12.1").map(|(unit, from)| self.paths(unit, from, by));
        let legal =
            move |path: &Vec<Id>| self.check(&Move::March { unit: id, by, path: path.clone() });
        paths
            .into_iter()
            .flatten()
            .filter(move |path| path.last().is_some_and(&is_wanted) && legal(path).is_ok())
    }

    /// A unit's way to a space: by the means given, or else the first that serves.
    pub fn route(self, id: UnitId, to: Id, by: Option<Means>, via: &[Id]) -> Result<Move, Fault> {
        let (unit, from) = self.locate(id, "12.1")?;
        let fits =
            |path: &Vec<Id>| path.last() == Some(&to) && via.iter().all(|one| path.contains(one));
        let blind = |path: &Vec<Id>| path.iter().filter(|place| self.is_hostile(**place)).count();
        for by in Means::ALL.into_iter().filter(|means| by.is_none_or(|only| only == *means)) {
            let paths = self.paths(unit, from, by).into_iter().filter(fits);
            let legal = paths.filter(|path| {
                self.check(&Move::March { unit: id, by, path: path.clone() }).is_ok()
            });
            if let Some(path) = legal.min_by_key(|path| (blind(path), path.len())) {
                return Ok(Move::March { unit: id, by, path });
            }
        }
        // Nothing serves, so explain what is wrong with the likeliest way.
        let land = self.shortest_way(from, via, to);
        let ashore = land.as_ref().is_some_and(|path| path.len() <= LONGEST_MARCH);
        let by = by.unwrap_or(match unit.role {
            Role::Farp => Means::Air,
            _ if unit.airborne && !ashore => Means::Air,
            _ if land.is_none() && self.space(from).port && !unit.is_logistics() => Means::Naval,
            _ => Means::Ground,
        });
        let path = land.filter(|_| matches!(by, Means::Ground | Means::Administrative));
        let play = Move::March { unit: id, by, path: path.unwrap_or(vec![to]) };
        self.check(&play)?;
        Err(Fault::against("12.3", format!("{id} has no such route to {}", self.name(to))))
    }

    /// The fewest links that lead through each of `via` to a space, whatever lies there.
    fn shortest_way(self, from: Id, via: &[Id], to: Id) -> Option<Vec<Id>> {
        let stops = [via, &[to]].concat();
        let stage = |(left, entered)| {
            self.game.theater.map.routes(left, usize::MAX, |_, _, _| true).remove(&entered)
        };
        Some(legs(from, &stops).map(stage).collect::<Option<Vec<_>>>()?.concat())
    }
}
