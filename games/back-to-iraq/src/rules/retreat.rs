//! Retreat after combat (11.22, 3.5, 3.9).

use crate::rules::advanced::rulings::Operation;
use crate::rules::counters::{Camp, Mobility, Nation};
use crate::rules::field::{Field, Piece, ids};
use crate::rules::movement::Barrier;
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use crate::rules::steps::Step;
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::words::list;
use fieldpost_rules::{Fault, Sorting, UnitId};

/// Where the defenders may go next.
pub enum Retreats {
    /// All that can move go to one of these hexes.
    Together(Vec<UnitId>, Vec<Hex>),
    /// No hex takes them all, so they go one at a time, each to one of its hexes.
    Apart(Vec<(UnitId, Vec<Hex>)>),
}

impl Retreats {
    /// Every legal next retreat.
    pub fn options(&self) -> Vec<(Vec<UnitId>, Hex)> {
        match self {
            Self::Together(units, hexes) => hexes.iter().map(|hex| (units.clone(), *hex)).collect(),
            Self::Apart(units) => units
                .iter()
                .flat_map(|(id, hexes)| hexes.iter().map(|hex| (vec![*id], *hex)))
                .collect(),
        }
    }

    pub fn has_choice(&self) -> bool {
        self.options().len() > 1
    }
}

impl Field<'_> {
    /// What keeps units from retreating to an adjacent hex. Politics is named
    /// only if nothing else is in the way.
    fn check_retreat(&self, units: &[Piece<'_>], to: Hex) -> Result<(), Barrier> {
        for piece in units {
            let way = piece.hex.direction_to(to).ok_or(Barrier::OffMap)?;
            self.check_passage(piece, way)?;
            if self.in_zone(to, piece.camp()) {
                return Err(Barrier::Pinned);
            }
        }
        self.check_halt(units, to)?;
        let no_go = units.iter().find_map(|piece| self.game.no_go(piece.nation(), to));
        no_go.map_or(Ok(()), |no_go| Err(Barrier::NoGo(no_go)))
    }

    /// The open hexes; if any is nearer a supply source, or is a city that
    /// would feed the units (8.6), only those.
    fn retreat_hexes(&self, units: &[Piece<'_>]) -> Vec<Hex> {
        let Some(first) = units.first() else { return Vec::new() };
        let around = self.game.land.map.around(first.hex).map(|(_, hex)| hex);
        let mut open: Vec<Hex> =
            around.filter(|hex| self.check_retreat(units, *hex).is_ok()).collect();
        let sources = self.sources_for(first);
        let from_supply = |hex: Hex| sources.iter().map(|source| source.distance(hex)).min();
        let nearer = |hex: &Hex| {
            from_supply(*hex) < from_supply(first.hex) || self.in_limited_source(&first.at(*hex))
        };
        if open.iter().any(nearer) {
            open.retain(nearer);
        }
        open.put_in_order();
        open
    }

    fn can_give_ground(&self, piece: &Piece<'_>) -> bool {
        !piece.is(Mobility::Static) && !self.is_mired(piece)
    }

    pub fn retreats(&self) -> Retreats {
        let mut mobile = self.defenders();
        mobile.retain(|piece| self.can_give_ground(piece));
        let together = self.retreat_hexes(&mobile);
        if together.is_empty() {
            Retreats::Apart(
                mobile.iter().map(|piece| (piece.id, self.retreat_hexes(&[*piece]))).collect(),
            )
        } else {
            Retreats::Together(ids(&mobile), together)
        }
    }

    /// Whether a blocked unit could have retreated but for a no-go area.
    fn blocked_by_politics(&self, piece: &Piece<'_>) -> bool {
        let political =
            |(_, hex)| matches!(self.check_retreat(&[*piece], hex), Err(Barrier::NoGo(_)));
        self.can_give_ground(piece) && self.game.land.map.around(piece.hex).any(political)
    }

    /// An Israeli defender whose only way back is over a border (AG 5.3).
    fn israeli_driven_abroad(&self) -> Option<UnitId> {
        let driven =
            |piece: &Piece<'_>| piece.nation() == Nation::Israel && self.blocked_by_politics(piece);
        self.defenders().into_iter().find(driven).map(|piece| piece.id)
    }
}

impl BackToIraq {
    pub(crate) fn retreat(
        &self,
        position: &mut Position,
        units: &[UnitId],
        to: Hex,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        let field = self.field(position);
        let (from, options) = (field.battle()?.hex, field.retreats().options());
        let open = options.iter().any(|(able, hex)| able == units && *hex == to);
        require!(open, "11.22", "{} cannot retreat to {}", list(units), self.land.map.label(to));
        units.iter().for_each(|id| position.shift(*id, to));
        position.pending.push(Step::Retreat);
        table.rule(Ruling::Retreated { units: units.to_vec(), from, to });
        self.occupy(position, to, position.phase.camp().enemy(), table);
        Ok(())
    }

    /// Makes the only retreat there is, or settles with those that have none.
    pub(crate) fn retreat_unasked(&self, position: &mut Position, table: &mut Tabletop<'_>) {
        if let Some((units, to)) = self.field(position).retreats().options().pop()
            && self.retreat(position, &units, to, table).is_ok()
        {
            return;
        }
        let field = self.field(position);
        let blocked = field.defenders();
        let Some(&Piece { id, hex: from, counter, .. }) = blocked.first() else { return };
        if field.holds_only_special_forces(from) {
            return self.neutralize(position, id, table);
        }
        if let Some(unit) = field.israeli_driven_abroad() {
            position.remove(unit);
            position.withdrawn.insert(unit);
            position.pending.push(Step::Retreat);
            return table.rule(Operation::Withdrawn { unit }.into());
        }
        let camp = counter.nation.camp();
        let no_go = blocked.iter().any(|piece| field.blocked_by_politics(piece));
        let two_step: Vec<UnitId> =
            blocked.iter().filter(|piece| piece.has_two_steps()).map(|piece| piece.id).collect();
        let units = ids(&blocked);
        table.rule(Ruling::Blocked { units: units.clone(), hex: from, no_go });
        match camp {
            Camp::Militant if no_go => self.eliminate(position, &units, table),
            Camp::Coalition if no_go => position.pending.push(Step::TakeLoss),
            _ if units.len() == 1 => self.lose_steps(position, &units, table),
            Camp::Militant if self.revision == 1 => position.pending.push(Step::KeepOne),
            Camp::Coalition if self.revision == 1 => self.lose_steps(position, &two_step, table),
            _ if two_step.is_empty() => position.pending.push(Step::KeepOne),
            _ => self.lose_steps(position, &two_step, table),
        }
    }
}
