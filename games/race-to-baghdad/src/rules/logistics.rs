//! Logistics units and lines of support (22.0, 23.0).

use crate::rules::counters::{Asset, Role, Unit};
use crate::rules::field::{Field, Umpire};
use crate::rules::moves::Means;
use crate::rules::position::{Phase, Step};
use crate::rules::rulings::Ruling;
use crate::rules::spaces::Bridge;
use fieldpost_rules::board::legs;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, Id, SortedSet, Sorting, UnitId};

/// 23.2(2).
const REACH: usize = 2;

impl Field<'_> {
    /// As judged when the phase began (23.7).
    pub fn is_supported(self, unit: UnitId) -> bool {
        !self.position.unsupported.contains(&unit)
    }

    /// A line of spaces as far as the first with Iraqi units, which it includes (23.5).
    fn unblocked(self, line: &[Id]) -> impl Iterator<Item = Id> {
        let open = line.iter().take_while(|place| !self.is_hostile(**place)).count();
        line.iter().take(open + 1).copied()
    }

    /// A corps logistics unit's space, and its vector back to an activated base (23.2(3), 42.12).
    fn rear_area(self, at: Id) -> Vec<Id> {
        let lines = self.game.theater.lines_through(at).map(|(behind, _)| behind);
        let mut based =
            lines.filter(|line| line.last().is_some_and(|end| self.is_active_base(*end)));
        std::iter::once(at).chain(self.unblocked(&based.next().unwrap_or_default())).collect()
    }

    /// The rear area of each corps logistics unit.
    pub fn rear_areas(self) -> impl Iterator<Item = Vec<Id>> {
        let corps = self.forces().filter(|(unit, _)| unit.role == Role::CorpsLogistics);
        corps.map(move |(_, at)| self.rear_area(at))
    }

    /// 2.3, 23.2, 23.4(1), 23.5, 23.6, 41.2.
    pub fn supported_spaces(self) -> SortedSet<Id> {
        let theater = &self.game.theater;
        let everywhere = theater.ids();
        let mut spaces: SortedSet<Id> =
            everywhere.filter(|id| self.game.quick_start || self.is_active_base(*id)).collect();
        for (unit, at) in self.forces().filter(|(unit, _)| unit.is_logistics()) {
            spaces.insert(at);
            // 22.8: no line of support leads out of Baghdad.
            for (behind, ahead) in theater.lines_through(at).filter(|_| !self.space(at).baghdad) {
                spaces.extend(self.unblocked(&behind).take(REACH));
                spaces.extend(self.unblocked(ahead).take(REACH));
            }
            if unit.role == Role::CorpsLogistics {
                spaces.extend(self.rear_area(at));
            }
        }
        spaces
    }

    /// The units that would be out of support if it were judged now (23.4, 23.7, 36.2).
    pub fn cut_off(self) -> SortedSet<UnitId> {
        let (spaces, position) = (self.supported_spaces(), self.position);
        let exempt = |unit: &Unit| {
            let assaulting = position.this_turn.landed.contains(&unit.id);
            unit.is_special()
                || unit.is_peshmerga()
                || assaulting && position.phase == Phase::Combat
        };
        let cut = self.forces().filter(|(unit, at)| !spaces.contains(at) && !exempt(unit));
        cut.map(|(unit, _)| unit.id).collect()
    }

    /// A logistics unit's move (22.2 to 22.6).
    pub fn check_haul(self, id: UnitId, by: Means, path: &[Id]) -> Result<(), Fault> {
        let (unit, from, to) = self.check_departure(id, path)?;
        require!(unit.is_logistics(), "7.2", "{id} moves only in the maneuver phase");
        for &place in path {
            require!(!self.is_hostile(place), "22.5", "the enemy is in {}", self.name(place));
        }
        if unit.role == Role::Farp {
            require!(by == Means::Air && path.len() == 1, "22.4", "a FARP moves only by air");
            let usable = self.space(to).is_base() || self.space(to).airbase && self.is_occupied(to);
            require!(
                usable,
                "22.4",
                "{} is neither a base nor an airbase that you occupy",
                self.name(to)
            );
        } else {
            require!(by == Means::Ground, "22.3", "a corps logistics unit moves only by road");
            self.check_convoy(from, path)?;
        }
        self.check_berth(unit, to)
    }

    fn check_convoy(self, from: Id, path: &[Id]) -> Result<(), Fault> {
        let forward =
            self.game.theater.lines_through(from).any(|(_, ahead)| ahead.starts_with(path));
        require!(
            forward,
            "22.3",
            "a corps logistics unit moves only up its vector, towards Baghdad"
        );
        require!(path.len() <= 2, "22.2", "it moves one space, or two with engineers");
        if self.road_crew(from).is_none() {
            self.check_assets(Asset::Engineer, path.len().saturating_sub(1), "22.2")?;
        }
        for (index, (left, entered)) in legs(from, path).enumerate() {
            let baghdad = self.space(entered).baghdad;
            require!(!baghdad, "41.2", "a corps logistics unit never enters Baghdad");
            let open =
                !self.is_blown(left, entered) || self.is_tended(Bridge::between(left, entered));
            require!(
                open,
                "22.3",
                "the bridge to {} is blown, with no engineer at it",
                self.name(entered)
            );
            require!(
                index == 0 || !self.stops(left),
                "12.6",
                "it must stop in {}",
                self.name(left)
            );
        }
        Ok(())
    }

    /// Whether all that has reached a space, or else cut its line, may yet prove a deception.
    fn only_face_down_threaten(self, at: Id, overrun: bool) -> bool {
        let is_seen = |place: Id| self.iraqis_at(place).next().is_some();
        if overrun {
            return !is_seen(at);
        }
        let mut line = self.game.theater.lines_through(at).take(1).flat_map(|(behind, _)| behind);
        !line.any(|place| is_seen(place) && !self.is_occupied(place))
    }

    /// Where the enemy drives a corps logistics unit, and whether by cutting its line (22.7, 22.8).
    fn refuge(self, at: Id, overrun: bool) -> Option<(Id, bool)> {
        let (behind, _) = self.game.theater.lines_through(at).next()?;
        let cut =
            behind.iter().rposition(|place| self.is_hostile(*place) && !self.is_occupied(*place));
        let skip = cut.map(|index| index + 1).or(overrun.then_some(0))?;
        let is_free = |place: &&Id| {
            self.space(**place).is_base()
                || !self.is_hostile(**place) && !self.units_at(**place).any(Unit::is_logistics)
        };
        let to = behind.iter().skip(skip).find(is_free).unwrap_or(&self.game.theater.arrivals);
        Some((*to, !overrun))
    }
}

impl Umpire<'_, '_> {
    /// 23.7.
    pub fn judge_support(&mut self) {
        self.position.unsupported = self.field().cut_off();
        if self.position.phase == Phase::Maneuver && !self.position.unsupported.is_empty() {
            let units = self.position.unsupported.iter().copied().collect();
            self.rule(Ruling::Unsupported { units });
        }
    }

    /// Drives back each logistics unit that the enemy has reached or cut off (22.7, 22.8).
    /// `raided` is a space where a unit from the bin has appeared.
    pub fn drive_back_logistics(&mut self, raided: Option<Id>) {
        let convoys = self.field().forces().filter(|(unit, _)| unit.is_logistics());
        let mut convoys: Vec<_> = convoys.map(|(unit, at)| (unit.id, unit.role, at)).collect();
        // The rearmost goes first, to leave room for those ahead of it.
        convoys.order_by(|(.., at)| std::cmp::Reverse(self.game.theater.number(*at)));
        for (unit, role, at) in convoys {
            let overrun = raided == Some(at) || self.field().is_hostile(at);
            let unseen = self.game.revision > 1
                && raided != Some(at)
                && self.field().only_face_down_threaten(at, overrun);
            if role == Role::CorpsLogistics {
                if let Some((to, severed)) = self.field().refuge(at, overrun) {
                    self.displace(unit, to, severed, unseen);
                }
            } else if overrun {
                self.position.units.remove(&unit);
                self.position.schedule([Step::Rebase { unit, unseen }]);
            }
        }
    }

    pub fn displace(&mut self, unit: UnitId, to: Id, severed: bool, unseen: bool) {
        self.position.units.insert(unit, to);
        self.rule(Ruling::Displaced { unit, to, severed, unseen });
    }
}
