//! Special operations forces: infiltration, and slipping away from a battle (AG 3.3, AG 3.7).

use crate::rules::advanced::rulings::Operation;
use crate::rules::advanced::targets::Target;
use crate::rules::counters::{Camp, Counter, Nation};
use crate::rules::field::Field;
use crate::rules::position::Position;
use crate::rules::steps::Step;
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Better, Die, Fault, UnitId};

const RULE: &str = "AG 3.7";

/// Rolls for each enemy-held hex that a unit enters, until it is caught (AG 3.3).
/// Returns the rulings, and where in the path it was caught, if it was.
pub fn infiltrate(
    field: &Field<'_>,
    unit: UnitId,
    path: &[Hex],
    table: &mut Tabletop<'_>,
) -> (Vec<Operation>, Option<usize>) {
    let camp = field.position.phase.camp();
    let mut rulings = Vec::new();
    for (at, &hex) in path.iter().enumerate().filter(|(_, hex)| field.holds(**hex, camp.enemy())) {
        let roll = table.roll(Die::six("infiltration").favouring(camp, Better::Low));
        rulings.push(Operation::Infiltration { unit, hex, roll, caught: roll == 6 });
        if roll == 6 {
            return (rulings, Some(at));
        }
    }
    (rulings, None)
}

impl Field<'_> {
    /// Whether special operations forces are all that holds a hex.
    pub fn holds_only_special_forces(&self, hex: Hex) -> bool {
        self.stacks.at(hex).is_only_special_forces()
    }

    fn has_room_for(&self, counter: &Counter, hex: Hex) -> bool {
        !self.terrain(hex).is_water()
            && self.game.no_go(counter.nation, hex).is_none()
            && self.stacks.at(hex).admit(counter).is_ok()
    }

    /// The hexes of friendly headquarters that have room. Al-Nida may not stack with
    /// one (AG 5.4), so it comes back beside it.
    fn by_headquarters(&self, counter: &Counter) -> Vec<Hex> {
        let staffs = self.of(counter.nation.camp()).filter(|one| one.counter.is_headquarters());
        let mut hexes: Vec<Hex> = staffs.map(|staff| staff.hex).collect();
        if counter.nation == Nation::AlQaeda {
            let map = &self.game.land.map;
            hexes = hexes.iter().flat_map(|hex| map.around(*hex)).map(|(_, hex)| hex).collect();
        }
        hexes.retain(|hex| self.has_room_for(counter, *hex));
        hexes
    }

    /// Where a neutralized unit may come back, as far as the reader knows.
    pub fn places_to_return(&self, unit: UnitId) -> Vec<Hex> {
        let Some(counter) = self.game.counters.units.get(&unit) else { return Vec::new() };
        let mut hexes = self.by_headquarters(counter);
        if counter.nation == Nation::AlQaeda {
            let bases = self.position.targets.working(Target::TerroristBase);
            let bases = bases.chain(self.may_be(Target::TerroristBase));
            hexes.extend(bases.filter(|hex| self.has_room_for(counter, *hex)));
        }
        hexes
    }

    pub fn check_return(&self, unit: UnitId, hex: Hex) -> Result<(), Fault> {
        let open = self.places_to_return(unit).contains(&hex);
        require!(open, RULE, "{unit} cannot come back in {}", self.label(hex));
        Ok(())
    }

    /// Whether all can see that a unit has somewhere to come back to.
    fn must_return(&self, unit: UnitId) -> bool {
        let counter = self.game.counters.units.get(&unit);
        counter.is_some_and(|counter| !self.by_headquarters(counter).is_empty())
    }
}

impl BackToIraq {
    /// A unit that cannot retreat leaves the map for a die of turns.
    pub(crate) fn neutralize(
        &self,
        position: &mut Position,
        unit: UnitId,
        table: &mut Tabletop<'_>,
    ) {
        let camp = position.phase.camp().enemy();
        let roll = table.roll(Die::six("neutralized").favouring(camp, Better::Low));
        let returns = position.turn + roll;
        position.remove(unit);
        position.neutralized.insert(unit, returns);
        table.rule(Operation::Neutralized { unit, roll, returns }.into());
    }

    /// Calls back a side's units as its player turn begins.
    pub(crate) fn recall_special_forces(&self, position: &mut Position, camp: Camp) {
        let due = position.neutralized.iter().filter(|(unit, turn)| {
            let own = self.counters.units.get(unit).is_some_and(|one| one.nation.camp() == camp);
            own && **turn <= position.turn
        });
        let steps: Vec<Step> = due.rev().map(|(unit, _)| Step::Return(*unit)).collect();
        position.pending.extend(steps);
    }

    pub(crate) fn bring_back(
        &self,
        position: &mut Position,
        unit: UnitId,
        hex: Hex,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        self.field(position).check_return(unit, hex)?;
        position.neutralized.remove(&unit);
        position.units.insert(unit, hex);
        table.rule(Operation::Returned { unit, hex: Some(hex) }.into());
        self.occupy(position, hex, position.phase.camp(), table);
        Ok(())
    }

    /// The side says that none of its face-down markers is a base to come back to.
    pub(crate) fn forgo_return(
        &self,
        position: &mut Position,
        unit: UnitId,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        require!(!self.field(position).must_return(unit), RULE, "{unit} must be placed");
        self.lose_in_transit(position, unit, table);
        Ok(())
    }

    pub(crate) fn lose_in_transit(
        &self,
        position: &mut Position,
        unit: UnitId,
        table: &mut Tabletop<'_>,
    ) {
        position.neutralized.remove(&unit);
        table.rule(Operation::Returned { unit, hex: None }.into());
        self.eliminate(position, &[unit], table);
    }
}
