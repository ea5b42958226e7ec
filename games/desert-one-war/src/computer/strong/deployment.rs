//! Placing reinforcements, the Guards and the objective markers, and choosing airfields.

use std::cmp::Reverse;

use super::bearings::Bearings;
use super::ledger::Ledger;
use super::{Campaign, Value};
use crate::computer::staff::Staff;
use crate::rules::counters::{Counter, Kind};
use crate::rules::field::{Field, Piece};
use crate::rules::hex_set::HexSet;
use crate::rules::moves::Move;
use crate::rules::position::{Base, Phase};
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Instruction, Sorting, Task};

/// An idle air unit moves to an airfield that is better by this much.
const WORTH_A_FLIGHT: Value = 20;

impl Ledger<'_, '_> {
    /// An airfield is good if it is safe and has the enemy in range.
    fn airfield_worth(&self, counter: &Counter, hex: Hex) -> Value {
        let field = self.field;
        let (price, range) =
            (field.aircraft_price(counter, self.camp), u32::from(counter.movement));
        let mut fronts: Vec<Hex> =
            field.of(self.camp.enemy()).filter(Piece::is_ground).map(|piece| piece.hex).collect();
        if fronts.is_empty() {
            let is_rich = |hex: &&Hex| field.site(**hex).oilfield || field.site(**hex).port;
            fronts.extend(field.game.land.landmarks.iter().filter(is_rich));
        }
        let in_range = fronts.iter().filter(|front| front.distance(hex) <= range).count().min(5);
        let nearest = fronts.iter().map(|front| front.distance(hex)).min().unwrap_or(0);
        let (garrison, threat) = (self.own(hex), self.menace.at(hex));
        let attack = self.menace.attackers(hex, field.site(hex).coast, 0).strength;
        let risk = match garrison.units {
            0 if threat.may_enter => 80,
            0 if self.menace.airborne > 0 => 30,
            0 => 5,
            _ => (10 * attack / garrison.strength.max(1) - 10 * i64::from(field.cover(hex)) - 10)
                .clamp(0, 50),
        };
        let flak = if field.presence(hex, self.camp).air_defense { 15 } else { 0 };
        12 * in_range as i64 - 4 * i64::from(nearest.saturating_sub(range)) + flak
            - price * risk / 100
    }

    /// Where an idle air unit would rather land next turn. Those from afar keep their bases.
    pub(super) fn better_airfield(
        &self,
        counter: &Counter,
        radius: &HexSet,
        now: &Field<'_>,
    ) -> Option<Hex> {
        let base = now.piece(counter.id).filter(|_| !counter.nation.is_expeditionary())?.hex;
        let is_open = |hex: &Hex| {
            radius.contains(*hex)
                && now.may_base_at(counter, *hex)
                && now.has_room(*hex, &[counter])
                && !now.enemy(*hex, self.camp).air
        };
        let open = now.game.land.airfields().filter(is_open);
        let (worth, hex) = open.map(|hex| (self.airfield_worth(counter, hex), hex)).max()?;
        let is_better = worth >= self.airfield_worth(counter, base) + WORTH_A_FLIGHT;
        (is_better && now.turns_left(self.camp) > 0).then_some(hex)
    }
}

/// The suggested set-up. The file then ends, so that the Guards can fill the gaps that the Revolution leaves.
pub fn set_up(field: &Field<'_>, staff: &mut Staff<'_>) {
    staff.reinforce();
    if field.has_phase(Phase::Uprising) {
        staff.orders.extend([Task::Pass, Task::Stop].map(Instruction::plain));
    }
}

impl Campaign {
    pub(super) fn land_aircraft(&self, field: &Field<'_>, staff: &mut Staff<'_>) {
        let camp = field.position.side;
        let local = field.aloft(camp).filter(|piece| !piece.contingent.is_expeditionary());
        let local: Vec<Piece<'_>> = local.collect();
        if local.is_empty() {
            return;
        }
        let ledger = Ledger::new(field, camp, self);
        for piece in local {
            let now = staff.field();
            let bases = now.bases_for(&piece).into_iter().filter_map(Base::hex);
            let open = bases.filter(|hex| now.has_room(*hex, &[piece.counter]));
            let best = open.min_by_key(|hex| Reverse(ledger.airfield_worth(piece.counter, *hex)));
            staff.order(
                best.map(|hex| Move::Land { units: vec![piece.id], base: Base::Airfield(hex) }),
            );
        }
    }

    pub(super) fn deploy<'a>(&self, field: &Field<'a>, staff: &mut Staff<'a>) {
        let phase = field.position.phase;
        let restored = field.restorable().next().filter(|_| !phase.is_set_up());
        staff.order(restored.map(|unit| Move::Restore { unit }));
        let mut units: Vec<&Counter> = match phase.is_set_up() {
            true => field.to_set_up(),
            false => staff.waiting(|one| !one.nation.is_expeditionary()),
        };
        units.order_by(|one| (one.kind == Kind::Air, Reverse(one.combat)));
        if !units.is_empty() {
            self.place(field, units, staff);
        }
        if phase == Phase::Uprising {
            place_markers(staff);
        }
    }

    fn place<'a>(&self, field: &Field<'a>, units: Vec<&'a Counter>, staff: &mut Staff<'_>) {
        let (camp, is_set_up) = (field.position.side, field.position.phase.is_set_up());
        let mut ledger = Ledger::new(field, camp, self);
        let moves = field.turns_left(camp) + i64::from(!is_set_up);
        let mut bearings = Bearings::new(&ledger, self.zeal, moves);
        for counter in units {
            let (now, coming) = (staff.field(), [counter]);
            let sites = now.likely_sites(counter);
            let is_open = now.placements(&coming);
            let sites = sites.filter(|hex| is_open.as_ref().is_some_and(|is_open| is_open(*hex)));
            let sites: Vec<Hex> = sites.filter(|hex| now.has_room(*hex, &coming)).collect();
            drop(is_open);
            let best = if counter.kind == Kind::Air {
                sites.into_iter().max_by_key(|hex| ledger.airfield_worth(counter, *hex))
            } else {
                let troop = ledger.recruit(counter);
                let worth = |hex: &Hex| ledger.gain(&troop, *hex) + bearings.pull(&troop, *hex);
                sites.into_iter().max_by_key(worth).inspect(|hex| {
                    ledger.put(&troop, *hex);
                    bearings.commit(&troop, *hex);
                })
            };
            staff.order(best.map(|hex| Move::Place { units: vec![counter.id], hex }));
        }
    }
}

/// In the best-held cities, away from the sea. They go by their ids, which say nothing of their faces.
fn place_markers(staff: &mut Staff<'_>) {
    for marker in staff.field().markers_to_place() {
        let field = staff.field();
        let safety = |hex: &Hex| {
            let garrison = field.stack(*hex, field.position.side).filter(Piece::is_ground);
            let strength: u32 = garrison.map(|piece| field.strength(&piece)).sum();
            if field.site(*hex).coast { strength } else { 2 * strength }
        };
        let hex = field.marker_sites().max_by_key(safety);
        staff.order(hex.map(|hex| Move::PlaceMarker { marker, hex }));
    }
}
