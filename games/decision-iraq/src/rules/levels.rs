//! Unit levels, losses and attrition (8.0, 19.0).

use std::cmp::Reverse;

use crate::rules::field::{Field, ids};
use crate::rules::position::{Cause, Fate, Pick, Position, Step};
use crate::rules::rulings::Ruling;
use crate::rules::sides::Camp;
use crate::{DecisionIraq, Tabletop};
use fieldpost_rules::fault::require;
use fieldpost_rules::words::{count, list};
use fieldpost_rules::{Fault, Sorting, UnitId};

impl Field<'_> {
    pub fn candidates(&self, pick: &Pick) -> Vec<UnitId> {
        ids(self.present(&pick.among))
    }

    pub fn check_choice(&self, pick: &Pick, units: &[UnitId]) -> Result<(), Fault> {
        let rule = if pick.cause == Cause::Attrition { "19.3" } else { "16.1" };
        self.commanded(pick.side, units)?;
        let fits = units.len() == pick.count && units.iter().all(|id| pick.among.contains(id));
        require!(fits, rule, "choose {} among {}", count(pick.count, "unit"), list(&pick.among));
        Ok(())
    }

    /// Half the Iraqi militia in each region that their side does not control (19.1 to 19.3).
    pub fn attrition(&self, side: Camp) -> Vec<Step> {
        let exposed = self.game.regions().filter(|region| self.controller(*region) != Some(side));
        let pick = |region| {
            let among = ids(self.within(side, region).filter(|one| one.kind.is_iraqi_militia()));
            let count = among.len().div_ceil(2);
            let pick = Pick { side, fate: Fate::Lower, cause: Cause::Attrition, count, among };
            (count > 0).then_some(Step::Pick(pick))
        };
        exposed.filter_map(pick).collect()
    }
}

impl DecisionIraq {
    /// Units go up from the top and down from the bottom, so that each frees a counter for the next.
    pub(crate) fn meet_fate(
        &self,
        position: &mut Position,
        units: &[UnitId],
        fate: Fate,
        cause: Cause,
        table: &mut Tabletop<'_>,
    ) {
        let level = |id: &UnitId| position.units.get(id).map(|unit| unit.level);
        let mut units = units.to_vec();
        match fate {
            Fate::Raise => units.order_by(|id| Reverse(level(id))),
            Fate::Lower | Fate::Eliminate => units.order_by(level),
        }
        for unit in units {
            let field = self.field(position);
            let Some(&piece) = field.piece(unit) else { continue };
            let (kind, from) = (piece.kind, piece.level);
            let new_level = match fate {
                Fate::Eliminate => None,
                _ if !kind.is_conventional() => continue, // 8.9, 21.2
                Fate::Raise if field.has_counter(kind, from + 1) => Some(from + 1),
                Fate::Raise => Some(from), // 8.2, 8.4
                Fate::Lower => field.best_level(kind, from - 1), // 8.3, 8.4, 8.5
            };
            let (at, defector) = (piece.at, (cause == Cause::Defection).then_some(kind.camp()));
            table.rule(match new_level {
                None => Ruling::Eliminated { unit, at, cause },
                Some(level) if level > from => Ruling::Raised { unit, level, cause },
                Some(level) if level < from => Ruling::Lowered { unit, from, level, cause },
                Some(level) => Ruling::NotRaised { unit, level },
            });
            match new_level.zip(position.units.get_mut(&unit)) {
                Some((level, unit)) => unit.level = level,
                None => drop(position.units.remove(&unit)), // 12.7
            }
            if let Some(camp) = defector {
                self.replace_defector(position, camp.enemy(), from, at, table);
            }
        }
    }
}
