//! Hyperwar (27.12).

use crate::rules::field::{Field, ids};
use crate::rules::moves::Tally;
use crate::rules::position::{Cause, Fate, Pick, Position, Step, Unit};
use crate::rules::regions::Spot;
use crate::rules::rulings::{Reason, Ruling};
use crate::rules::sides::Camp;
use crate::{DecisionIraq, Tabletop};
use fieldpost_rules::{Better, Die, Id, UnitId};

impl Field<'_> {
    /// The enemy militia in a region that could defect.
    pub fn waverers(&self, region: Id) -> Vec<UnitId> {
        ids(self.within(self.phasing().enemy(), region).filter(|one| one.kind.is_iraqi_militia()))
    }
}

impl DecisionIraq {
    pub(crate) fn wage_hyperwar(
        &self,
        position: &mut Position,
        information: Option<Tally>,
        defection: Option<Id>,
        table: &mut Tabletop<'_>,
    ) {
        let side = position.phasing;
        let die = Die::six("hyperwar").favouring(side, Better::High);
        if let Some(tally) = information {
            let rolls = vec![table.roll(die), table.roll(die)];
            let total = rolls.iter().sum::<u32>() as i32;
            table.rule(Ruling::Information { rolls });
            let (index, points) =
                if tally == Tally::Add { (side, total) } else { (side.enemy(), -total) };
            position.score(index, points, Reason::Hyperwar, Vec::new(), table);
        }
        if let Some(region) = defection.filter(|_| position.defeated().is_none()) {
            let roll = table.roll(die);
            table.rule(Ruling::Defection { region, roll });
            let (among, count) = (self.field(position).waverers(region), roll as usize);
            let (side, cause) = (side.enemy(), Cause::Defection);
            position.schedule([Step::Pick(Pick {
                side,
                fate: Fate::Eliminate,
                cause,
                count,
                among,
            })]);
        }
    }

    /// Puts a militia of the side that won it over where a defector stood.
    pub(crate) fn replace_defector(
        &self,
        position: &mut Position,
        side: Camp,
        level: u8,
        at: Spot,
        table: &mut Tabletop<'_>,
    ) {
        let field = self.field(position);
        let mut kinds = self.counters.kinds.iter();
        let kind = kinds.find(|kind| kind.camp() == side && kind.is_iraqi_militia());
        let kind = kind.filter(|kind| field.check_entry(kind, &[], at.region).is_ok());
        let spare = kind.and_then(|of| field.spare(of, level));
        if let Some((unit, level)) = spare {
            position.units.insert(unit, Unit { at, level });
            table.rule(Ruling::Arrived { unit, level, at, cause: Cause::Defection });
        }
    }
}
