//! Moving by land, air and sea (12.0, 13.0, 42.8 to 42.10).

use crate::rules::counters::{Asset, Role, Unit};
use crate::rules::field::{Field, Umpire};
use crate::rules::moves::Means;
use crate::rules::rulings::Ruling;
use crate::rules::spaces::Link;
use fieldpost_rules::board::legs;
use fieldpost_rules::fault::require;
use fieldpost_rules::words::count;
use fieldpost_rules::{Fault, Id, UnitId};

/// 12.9.
const ADMINISTRATIVE: usize = 6;

impl<'a> Field<'a> {
    /// A unit that has yet to move, where it stands and where the path ends.
    pub fn check_departure(self, id: UnitId, path: &[Id]) -> Result<(&'a Unit, Id, Id), Fault> {
        let (unit, from) = self.locate(id, "12.1")?;
        require!(!self.position.this_turn.moved.contains(&id), "12.3", "{id} has already moved");
        let Some(&to) = path.last().filter(|to| **to != from) else {
            return Err(Fault::against("12.3", format!("{id} is already in {}", self.name(from))));
        };
        path.iter().try_for_each(|place| self.check_entry(unit, *place))?;
        Ok((unit, from, to))
    }

    pub fn check_march(self, id: UnitId, by: Means, path: &[Id]) -> Result<(), Fault> {
        let (unit, from, to) = self.check_departure(id, path)?;
        require!(!unit.is_logistics(), "22.2", "{id} moves only in the logistics phase");
        if self.space(to).is_base() {
            self.check_berth(unit, to)?;
        }
        let walks = !unit.is_peshmerga() || by == Means::Ground;
        require!(walks, "36.3", "Peshmerga move one space, on the ground");
        match by {
            Means::Ground => self.check_ground(unit, from, path),
            Means::Administrative => self.check_administrative(from, path),
            _ if path.len() > 1 => Err(Fault::against("13.2", "a move by air or sea is one hop")),
            Means::Air => self.check_flight(unit, from, to),
            Means::Amphibious | Means::Naval => self.check_voyage(unit, by, from, to),
        }
    }

    /// The space that engineers add to a move (35.2).
    pub fn help_at(self, from: Id) -> usize {
        self.position.this_turn.engineers.contains(&from).into()
    }

    /// 12.2, 12.10, 23.8(2), 35.2, 36.3.
    fn check_ground(self, unit: &Unit, from: Id, path: &[Id]) -> Result<(), Fault> {
        let helped = self.help_at(from);
        let (most, rule) = match self.is_supported(unit.id) {
            _ if unit.is_peshmerga() => (1, "36.3"),
            true => (2 + helped, "12.2"),
            false => (1 + helped, "23.8"),
        };
        let (id, far) = (unit.id, path.len());
        require!(far <= most, rule, "{id} can move {}, and this is {far}", count(most, "space"));
        self.check_road(from, path, self.is_supported(id), helped)
    }

    /// What ends a move on the ground (12.5 to 12.8). Face-down units do not make a path
    /// illegal, since they may be a deception; real ones halt the move when it is made.
    /// `beyond` is how far engineers let a unit go on after a river.
    pub fn check_road(
        self,
        from: Id,
        path: &[Id],
        supported: bool,
        beyond: usize,
    ) -> Result<(), Fault> {
        for (index, (left, entered)) in legs(from, path).enumerate() {
            let name = |place| std::fmt::from_fn(move |f| f.write_str(self.name(place)));
            let (here, there) = (name(left), name(entered));
            let link = self.game.theater.map.link(left, entered);
            require!(link.is_some(), "12.3", "no route joins {here} to {there}");
            let whole = link != Some(Link::Lateral) || path.len() == 1;
            require!(whole, "12.5", "the lateral route from {here} to {there} takes a whole move");
            if self.is_blown(left, entered) {
                require!(supported, "12.7", "a unit out of support cannot cross to {there}");
                let spent = index == 0 && path.len() <= 1 + beyond;
                let held = self.position.controlled.contains(&entered);
                require!(spent || held, "12.7", "the blown bridge to {there} takes a whole move");
            }
            if index > 0 {
                require!(!self.stops(left), "12.6", "a unit must stop in {here}");
                let clear = self.iraqis_at(left).next().is_none();
                require!(clear, "12.8", "the enemy in {here} stops the move");
            }
        }
        Ok(())
    }

    /// 12.6, 38.3.
    pub fn stops(self, place: Id) -> bool {
        let chart = &self.game.charts.terrain;
        chart.stop.contains(&self.space(place).terrain)
            || chart.fire_stops && self.position.fires.contains(&place)
    }

    /// 12.9.
    fn check_administrative(self, from: Id, path: &[Id]) -> Result<(), Fault> {
        require!(
            path.len() <= ADMINISTRATIVE,
            "12.9",
            "an administrative move is at most six spaces"
        );
        let in_rear = self
            .rear_areas()
            .any(|rear| rear.contains(&from) && path.iter().all(|place| rear.contains(place)));
        require!(in_rear, "12.9", "the move is not all between a base and a corps logistics unit");
        for (left, entered) in legs(from, path) {
            let (link, there) = (self.game.theater.map.link(left, entered), self.name(entered));
            require!(link == Some(Link::Vector), "12.9", "the move leaves its vector at {there}");
            require!(!self.is_blown(left, entered), "12.9", "the bridge to {there} is blown");
            require!(!self.is_hostile(entered), "12.9", "the enemy is in {there}");
        }
        Ok(())
    }

    /// 13.1 to 13.4, 23.8(3).
    fn check_flight(self, unit: &Unit, from: Id, to: Id) -> Result<(), Fault> {
        require!(unit.airborne, "13.1", "{} is not airborne", unit.id);
        let supported = self.is_supported(unit.id) || self.supported_spaces().contains(&to);
        require!(
            supported,
            "13.4",
            "neither {} nor {} is in support",
            self.name(from),
            self.name(to)
        );
        Ok(())
    }

    /// 13.6 to 13.63, 42.9, 42.10.
    fn check_voyage(self, unit: &Unit, by: Means, from: Id, to: Id) -> Result<(), Fault> {
        let rule = if by == Means::Naval { "13.63" } else { "13.61" };
        require!(
            by == Means::Naval || unit.is_amphibious(),
            "13.6",
            "{} is not amphibious",
            unit.id
        );
        for port in [from, to] {
            let (space, name) = (self.space(port), self.name(port));
            require!(space.port, rule, "{name} is not a port");
            let held = space.is_base() || self.position.controlled.contains(&port);
            require!(held || by == Means::Amphibious, rule, "you do not control {name}");
        }
        Ok(())
    }
}

impl Umpire<'_, '_> {
    pub fn march(&mut self, unit: UnitId, by: Means, path: &[Id]) {
        let Ok((counter, from)) = self.game.field(self.position).locate(unit, "12.1") else {
            return;
        };
        let (logistics, corps) = (counter.is_logistics(), counter.role == Role::CorpsLogistics);
        if corps && path.len() > 1 {
            match self.field().road_crew(from) {
                Some(crew) => self.position.this_turn.paved.extend([crew]),
                None => self.use_up(Asset::Engineer, 1),
            }
        }
        let turn = &mut self.position.this_turn;
        turn.acted = true;
        turn.moved.insert(unit);
        if !logistics && matches!(by, Means::Air | Means::Amphibious) {
            turn.landed.insert(unit);
        }
        self.travel(&[unit], path, by == Means::Ground, |walked| {
            let halted = walked.len() < path.len();
            Ruling::Moved { unit, by, from, path: walked, halted }
        });
    }

    /// Takes units along a path, turning up what they meet, until the enemy stops them
    /// (12.8, 27.6, 32.0, 37.5). `told` makes the ruling from the spaces entered.
    pub fn travel(
        &mut self,
        units: &[UnitId],
        path: &[Id],
        may_ford: bool,
        told: impl FnOnce(Vec<Id>) -> Ruling,
    ) {
        let (before, mut walked) = (self.table.rulings.len(), Vec::new());
        for &place in path {
            for &unit in units {
                let left = self.position.units.insert(unit, place);
                if may_ford && left.is_some_and(|left| self.field().is_blown(left, place)) {
                    self.position.this_turn.forded.insert(unit);
                }
            }
            walked.push(place);
            if self.reveal(place) || self.field().is_hostile(place) {
                break;
            }
        }
        // The move is told ahead of what it found.
        self.table.rule_ahead_of(before, told(walked));
    }
}
