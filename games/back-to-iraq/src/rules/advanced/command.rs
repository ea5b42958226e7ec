//! Headquarters: command, supply and suppression (AG 4.0).

use crate::rules::advanced::rulings::Operation;
use crate::rules::counters::{Camp, Mobility, Nation, UnitType};
use crate::rules::field::{Field, Piece, ids};
use crate::rules::position::Position;
use crate::rules::supply::Network;
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::map_file::EdgeKind;
use fieldpost_rules::board::{Direction, Hex};
use fieldpost_rules::{Sorting, UnitId};

/// What a line of communications is traced for. Only supply minds an Uprising.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    Command,
    Supply,
}

/// AG 4.3, AG 5.3, AG 5.4.
fn serves(headquarters: Nation, unit: Nation) -> bool {
    match unit {
        Nation::Iraq | Nation::Iran => headquarters == unit,
        Nation::Israel => headquarters == Nation::Us,
        _ => headquarters.camp() == unit.camp(),
    }
}

impl<'a> Field<'a> {
    pub fn headquarters_in(&self, hex: Hex, camp: Camp) -> Vec<Piece<'a>> {
        let mut stack = if self.holds(hex, camp) { self.stack(hex) } else { Vec::new() };
        stack.retain(|piece| piece.counter.is_headquarters());
        stack
    }

    pub fn is_suppressed(&self, piece: &Piece<'_>) -> bool {
        self.position.suppressed.contains(&piece.id)
    }

    /// The operational headquarters that a unit may use and is within the radius of.
    fn headquarters_near(&self, unit: &Piece<'_>) -> impl Iterator<Item = &Piece<'a>> {
        self.pieces.iter().filter(move |staff| {
            staff.counter.is_headquarters()
                && unit.is_within_reach_of(staff)
                && !self.is_suppressed(staff)
        })
    }

    /// Whether a line of communications may take one more step (AG 4.2, AG 4.4).
    fn line_goes_on(&self, piece: &Piece<'_>, from: Hex, way: Direction, kind: LineKind) -> bool {
        let (to, camp) = (from.step(way), piece.camp());
        if piece.is(Mobility::Airmobile) {
            return !self.game.is_neutral(to);
        }
        let open = match kind {
            LineKind::Command => !self.holds(to, camp.enemy()) && !self.game.is_neutral(to),
            LineKind::Supply => self.carries_supply(to, camp),
        };
        let afloat = piece.counter.kind == UnitType::MotorizedMarines
            && (self.terrain(to).is_water() || self.edge(from, way) == Some(EdgeKind::Water));
        open && !self.in_zone(to, camp) && (afloat || self.line_crosses(piece, from, way))
    }

    fn reaches(&self, piece: &Piece<'_>, staff: &Piece<'_>, kind: LineKind) -> bool {
        let step = |from, way| self.line_goes_on(piece, from, way, kind);
        let nearer = |from: Hex, way| from.step(way).distance(staff.hex) < from.distance(staff.hex);
        let (radius, is_goal) = (staff.counter.radius(), |hex| hex == staff.hex);
        // Most lines need no detour, and those are far quicker to find.
        self.traces(piece.hex, radius, is_goal, |from, way| nearer(from, way) && step(from, way))
            || self.traces(piece.hex, radius, is_goal, step)
    }

    /// AG 3.5, AG 4.2.
    pub fn in_command(&self, piece: &Piece<'_>) -> bool {
        piece.counter.is_special_forces()
            || self
                .headquarters_near(piece)
                .any(|staff| self.reaches(piece, staff, LineKind::Command))
    }

    /// Whether a headquarters is within its radius of a road to a source.
    pub fn has_lifeline(&self, staff: &Piece<'_>) -> bool {
        let step = |from, way| self.line_goes_on(staff, from, way, LineKind::Supply);
        let fed = self.fed_roads(Network::of(staff.nation()));
        self.traces(staff.hex, staff.counter.radius(), |hex| fed.at(hex), step)
    }

    /// The supply rule that replaces 8.10 (AG 4.4).
    pub fn is_supplied_by_headquarters(&self, piece: &Piece<'_>) -> bool {
        if piece.counter.is_headquarters() {
            return self.has_lifeline(piece);
        }
        let passes_it_on = |staff: &Piece<'_>| {
            let mut known = self.lifelines.take();
            let has_one = *known.entry(staff.id).or_insert_with(|| self.has_lifeline(staff));
            self.lifelines.set(known);
            has_one
        };
        let supplies =
            |staff: &Piece<'_>| passes_it_on(staff) && self.reaches(piece, staff, LineKind::Supply);
        self.headquarters_near(piece).any(supplies) || self.sources_for(piece).contains(&piece.hex)
    }
}

impl Piece<'_> {
    /// Whether a headquarters serves this unit's nation, and is near enough if nothing is between.
    pub fn is_within_reach_of(&self, staff: &Piece<'_>) -> bool {
        serves(staff.nation(), self.nation())
            && staff.hex.distance(self.hex) <= staff.counter.radius()
    }
}

impl BackToIraq {
    /// Suppresses up to `most` of the operational headquarters in a hex (AG 4.6).
    pub(crate) fn suppress(
        &self,
        position: &mut Position,
        hex: Hex,
        camp: Camp,
        most: usize,
        table: &mut Tabletop<'_>,
    ) {
        let field = self.field(position);
        let mut staffs = field.headquarters_in(hex, camp);
        staffs.retain(|staff| !field.is_suppressed(staff));
        staffs.order_by(|staff| std::cmp::Reverse(staff.counter.radius()));
        staffs.truncate(most);
        let units = ids(&staffs);
        if !units.is_empty() {
            position.suppressed.extend(&units);
            table.rule(Operation::Suppressed { units }.into());
        }
    }

    /// The end of a reconstitution turn: headquarters that kept `still` and are in
    /// supply recover (AG 4.7), and so do neutralized markers (AG 5.6).
    pub(crate) fn restore_command(
        &self,
        position: &mut Position,
        still: &[UnitId],
        table: &mut Tabletop<'_>,
    ) {
        let field = self.field(position);
        let mut staffs = field.present(still);
        staffs.retain(|staff| field.is_suppressed(staff) && field.in_overland_supply(staff));
        let units = ids(&staffs);
        if !units.is_empty() {
            position.suppressed.retain(|id| !units.contains(id));
            table.rule(Operation::Operational { units }.into());
        }
        let hexes = std::mem::take(&mut position.targets.neutralized);
        if !hexes.is_empty() {
            table.rule(Operation::TargetsRestored { hexes }.into());
        }
    }
}
