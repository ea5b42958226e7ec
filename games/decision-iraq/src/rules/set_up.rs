//! Setting up (3.2, 3.3, 27.13).

use crate::rules::field::Field;
use crate::rules::position::{Position, Unit};
use crate::rules::regions::Spot;
use crate::rules::rulings::Ruling;
use crate::rules::scenario::Group;
use crate::rules::sides::Camp;
use crate::{DecisionIraq, Tabletop};
use fieldpost_rules::fault::require;
use fieldpost_rules::words::{join, list};
use fieldpost_rules::{Fault, SortedMap, UnitId};

impl DecisionIraq {
    pub(crate) fn deploy(
        &self,
        position: &mut Position,
        id: UnitId,
        at: Spot,
    ) -> Result<(), Fault> {
        let level = self.field(position).check_deployment(id, at)?.level;
        position.units.insert(id, Unit { at, level });
        Ok(())
    }

    pub(crate) fn finish_set_up(
        &self,
        position: &mut Position,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        let (field, side) = (self.field(position), position.phasing);
        field.check_set_up()?;
        let mut stacks: SortedMap<Spot, Vec<UnitId>> = SortedMap::new();
        for piece in field.of(side) {
            stacks.entry(piece.at).or_default().push(piece.id);
        }
        table.rule(Ruling::SetUp { side, stacks });
        self.draw_chits(position, side, self.scenario.chits[side], table);
        Ok(())
    }
}

impl<'a> Field<'a> {
    fn set_up_rule(&self) -> &'static str {
        if self.phasing() == Camp::Counterinsurgent { "3.2" } else { "3.3" }
    }

    /// The groups of the side that is setting up.
    pub fn groups(&self) -> impl Iterator<Item = &'a Group> {
        let camp = |group: &Group| self.game.counters.kind(group.kind).map(|kind| kind.camp());
        self.game.scenario.groups.iter().filter(move |group| camp(group) == Some(self.phasing()))
    }

    fn group_of(&self, id: UnitId) -> Option<&'a Group> {
        let kind =
            self.game.counters.kind_of(id).ok().filter(|kind| kind.camp() == self.phasing())?;
        let mut alike = self.game.scenario.groups.iter().filter(|group| group.kind == kind.id);
        alike.find(|group| group.units.contains(&id))
    }

    pub fn may_start_underground(&self, group: &Group) -> bool {
        group.underground || self.game.options.more_mnf && self.phasing() == Camp::Counterinsurgent // 27.13
    }

    pub fn check_deployment(&self, id: UnitId, at: Spot) -> Result<&'a Group, Fault> {
        let (rule, camp) = (self.set_up_rule(), self.phasing());
        let Some(group) = self.group_of(id) else {
            let message = format!("{id} is not among the {camp}'s starting forces");
            return Err(Fault::against(rule, message).word(id));
        };
        let within = self.game.in_zone(&group.zone, at.region);
        require!(within, rule, "{id} sets up in {}", join(&group.zone.0, " or "));
        let allowed = !at.underground || self.may_start_underground(group);
        require!(allowed, rule, "{id} sets up in the open");
        if let Some(role) = group.with {
            let escorted = self.within(camp, at.region).any(|piece| piece.is(role));
            require!(escorted, rule, "{id} sets up in a region that has a friendly {role}");
        }
        let there_already = self.piece(id).is_some_and(|piece| piece.at == at);
        self.check_room(at, usize::from(!there_already))?;
        Ok(group)
    }

    /// The starting units that are not on the map, or have lost the company that they need.
    fn unplaced(&self) -> impl Iterator<Item = UnitId> {
        let placed =
            |id| self.piece(id).is_some_and(|one| self.check_deployment(id, one.at).is_ok());
        self.groups().flat_map(|group| &group.units).copied().filter(move |id| !placed(*id))
    }

    pub fn check_set_up(&self) -> Result<(), Fault> {
        match self.unplaced().collect::<Vec<_>>() {
            none if none.is_empty() => Ok(()),
            units => Err(Fault::against(
                self.set_up_rule(),
                format!("the set-up still needs a proper place for {}", list(units)),
            )
            .help("add the order `setup = \"suggested\"` to place the rest")),
        }
    }

    pub fn starting_spots(&self, id: UnitId) -> impl Iterator<Item = Spot> {
        let spots = self.group_of(id).into_iter().flat_map(move |group| {
            let zone = self.game.regions().filter(|id| self.game.in_zone(&group.zone, *id));
            zone.flat_map(Spot::both)
                .filter(|at| !at.underground || self.may_start_underground(group))
        });
        spots.filter(move |at| self.check_deployment(id, *at).is_ok())
    }

    /// The next unit of the suggested set-up. If its place is taken it gets the best that is left.
    pub fn next_suggestion(&self) -> Option<(UnitId, Spot)> {
        let id = self.unplaced().next()?;
        let group = self.group_of(id)?;
        let suggested = group.units.iter().zip(&group.suggested).find(|(unit, _)| **unit == id);
        let suggested = suggested.map(|(_, at)| *at);
        let at = suggested
            .filter(|at| self.check_deployment(id, *at).is_ok())
            .or_else(|| self.starting_spots(id).max_by_key(|at| self.shelter(self.phasing(), *at)));
        Some((id, at?))
    }
}
