//! Dismounting and remounting (10.21).

use crate::rules::counters::{Camp, Mobility};
use crate::rules::field::{Field, Piece};
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, UnitId};

impl Field<'_> {
    /// 10.21.
    pub fn check_conversion(&self, piece: &Piece<'_>, dismount: bool) -> Result<(), Fault> {
        let (id, position) = (piece.id, self.position);
        require!(
            piece.counter.can_dismount(),
            "10.21",
            "only US, UK and French mechanized units dismount; {id} is not one"
        );
        require!(
            position.parent_stack.is_none(),
            "10.21",
            "units dismount and remount before any unit moves"
        );
        require!(
            piece.dismounted != dismount,
            "10.21",
            "{id} is already {}",
            if dismount { "dismounted" } else { "mounted" }
        );
        require!(
            !position.converting.contains(&id),
            "10.21",
            "{id} has already dismounted or remounted this turn"
        );
        require!(!position.fought.contains(&id), "10.21", "{id} has attacked this turn");
        require!(self.in_overland_supply(piece), "10.21", "{id} is not in overland supply");
        require!(
            !self.is_next_to(piece.hex, Camp::Militant),
            "10.21",
            "{id} is next to an enemy unit"
        );
        require!(
            dismount || self.check_footing(Mobility::Mechanized, piece.hex).is_ok(),
            "10.21",
            "{id} cannot remount where vehicles cannot go"
        );
        Ok(())
    }
}

impl BackToIraq {
    /// Dismounts or remounts units (10.21).
    pub(crate) fn convert(
        &self,
        position: &mut Position,
        units: &[UnitId],
        dismount: bool,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        let field = self.field(position);
        for piece in field.own(units)? {
            field.check_conversion(&piece, dismount).map_err(|fault| fault.word(piece.id))?;
        }
        position.converting.extend(units);
        position.dismounted.retain(|id| !units.contains(id));
        position.dismounted.extend(units.iter().filter(|_| dismount));
        table.rule(Ruling::Converted { units: units.to_vec(), dismounted: dismount });
        Ok(())
    }
}
