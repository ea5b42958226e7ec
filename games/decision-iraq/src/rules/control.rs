//! Control of regions, and the points that it brings (18.0, 27.11).

use crate::rules::field::Field;
use crate::rules::position::Position;
use crate::rules::regions::{Affiliation, Country, Spot};
use crate::rules::rulings::{Doubling, Reason, Ruling};
use crate::rules::sides::Camp;
use crate::{DecisionIraq, Tabletop};
use fieldpost_rules::{Id, SortedMap};

impl Field<'_> {
    /// 18.2, 18.3.
    pub fn controller(&self, region: Id) -> Option<Camp> {
        let facts = self.game.region(region);
        match facts.country {
            Country::Kuwait | Country::SaudiArabia => Some(Camp::Counterinsurgent),
            Country::Iran | Country::Syria => Some(Camp::Insurgent),
            Country::Iraq => Camp::BOTH.into_iter().find(|camp| {
                self.stack(*camp, Spot::under(region)).count() == usize::from(facts.boxes)
            }),
        }
    }

    /// The regions of Iraq that a side controls, with their points (18.4).
    pub fn holdings(&self, camp: Camp) -> SortedMap<Id, i32> {
        let held = |id: &Id| self.game.in_iraq(*id) && self.controller(*id) == Some(camp);
        self.game.regions().filter(held).map(|id| (id, self.game.region(id).points(camp))).collect()
    }

    /// The affiliations wholly held by the Insurgent, with their numbers of regions (27.11).
    fn sects(&self, camp: Camp) -> Vec<(Affiliation, i32)> {
        let whole = |sect| {
            let of_sect = |id: &Id| self.game.region(*id).affiliation == Some(sect);
            let regions: Vec<Id> = self.game.regions().filter(of_sect).collect();
            let held = regions.iter().all(|id| self.controller(*id) == Some(camp));
            (held && !regions.is_empty()).then_some((sect, regions.len() as i32))
        };
        let applies = self.game.options.sectarian_control && camp == Camp::Insurgent;
        let sects = [Affiliation::Sunni, Affiliation::Shia, Affiliation::Kurdish];
        sects.into_iter().filter(|_| applies).filter_map(whole).collect()
    }
}

impl DecisionIraq {
    /// 18.4, 24.52.
    pub(crate) fn collect_control(&self, position: &mut Position, table: &mut Tabletop<'_>) {
        table.rule(Ruling::EndOfPlay { turn: position.turn });
        for side in Camp::BOTH {
            let field = self.field(position);
            let regions = field.holdings(side);
            let (sects, bonuses): (Vec<_>, Vec<i32>) = field.sects(side).into_iter().unzip();
            let points = regions.values().chain(&bonuses).sum();
            table.rule(Ruling::Control { side, regions, sects });
            let called_up = position.called_up(side) == Some(position.turn);
            let doublings = called_up.then_some(Doubling::CallUp).into_iter().collect();
            position.score(side, points, Reason::Control, doublings, table);
        }
        if position.high_value_target.is_some() {
            let points = self.chaos.high_value_target.at_large.into();
            position.score(Camp::Insurgent, points, Reason::HighValueTarget, Vec::new(), table);
        }
    }
}
