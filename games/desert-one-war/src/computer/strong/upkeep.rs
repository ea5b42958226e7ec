//! What the Allies spend on supply, refits and special operations.

use super::{Campaign, Value, percent};
use crate::actions::names::ALL;
use crate::actions::{refit, supply};
use crate::computer::staff::Staff;
use crate::rules::counters::{Camp, Counter, Kind, Objective};
use crate::rules::field::{Field, Piece};
use crate::rules::logistics::GROUND_ATTRITION;
use crate::rules::moves::Move;
use crate::rules::special_operations::{Mission, MissionResult, Raid};
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Instruction, Sorting};

/// What it is worth to know one marker, apart from any rescue, and to have one more Kurdish unit.
const INTELLIGENCE: Value = 30;
const KURDS: Value = 120;

/// Units that attrition would eliminate come first. While troops wait for transport,
/// those that can be refitted for less than their supply go without (21.1, 22.3).
pub fn supply(field: &Field<'_>) -> Vec<Instruction> {
    let mut bill = field.supply_bill();
    if bill.is_empty() {
        return Vec::new();
    }
    bill.order_by(|(piece, _)| (piece.has_two_steps(), piece.is(Kind::Air)));
    let waiting = field.reserve(Camp::Allied).filter(|one| one.kind.is_ground());
    let fares: u32 = waiting.filter_map(|one| field.airlift_price(one)).sum();
    let prices = &field.game.charts.atp;
    let refits: u32 =
        field.own().filter(|one| one.reduced).map(|one| prices.refit(one.counter.kind)).sum();
    let wanted = fares + refits + bill.iter().map(|(_, price)| price).sum::<u32>();
    if wanted > field.position.atp {
        bill.retain(|(piece, price)| {
            let would_refit =
                field.site(piece.hex).airfield || *price <= prices.supply.base_airlift.into();
            let is_cheaper = prices.refit(piece.counter.kind) * GROUND_ATTRITION < price * 6;
            !(piece.has_two_steps() && would_refit && is_cheaper)
        });
    }
    let units = bill.iter().map(|(piece, _)| piece.id);
    vec![Instruction::order(supply::SUPPLY.order().with(&supply::UNITS, units))]
}

/// It is ordered even if nobody needs it, since attrition is rolled after the file is written.
pub fn refit(field: &Field<'_>) -> Vec<Instruction> {
    let order = Instruction::order(refit::REFIT.order().with(&refit::UNITS, [ALL]));
    field.own().any(|piece: Piece<'_>| piece.is_ground()).then_some(order).into_iter().collect()
}

impl Field<'_> {
    /// What a mission brings if it succeeds.
    fn mission_prize(&self, mission: Mission, hex: Hex) -> Value {
        let turns = self.turns_left(Camp::Allied);
        let hostages = self.prize(Objective::Hostages);
        match mission {
            Mission::Rescue => hostages,
            Mission::Recon => {
                let unseen = self.unseen_faces();
                let held = unseen.iter().filter(|face| **face == Objective::Hostages).count();
                let chance = hostages * held as i64 / unseen.len().max(1) as i64;
                percent(chance, 25 * turns.min(3)) + INTELLIGENCE * turns.min(1)
            }
            Mission::AirfieldAttack => {
                let parked = self.parked(hex, Camp::Opfor);
                parked.map(|one| self.aircraft_price(one.counter, Camp::Opfor)).max().unwrap_or(0)
            }
            Mission::RaiseKurds => KURDS * turns.min(1),
            // It is left for the last turn and for hexes far from the enemy, who need only walk in.
            Mission::Seize => {
                let is_near = |one: Piece<'_>| {
                    one.is_ground() && one.hex.distance(hex) <= 2 * u32::from(one.counter.movement)
                };
                let is_safe = turns == 0 && !self.of(Camp::Opfor).any(is_near);
                if is_safe && self.controller(hex) == Some(Camp::Opfor) {
                    self.swing(hex)
                } else {
                    0
                }
            }
        }
    }

    fn raid_gain(&self, unit: &Counter, mission: Mission, hex: Hex) -> Value {
        let (prize, modifier) =
            (self.mission_prize(mission, hex), self.mission_modifier(mission, hex));
        let gain = |roll| match self.mission_result(roll, modifier) {
            MissionResult::Success => prize,
            MissionResult::Failure => 0,
            MissionResult::Debacle => -self.bounty(unit, Camp::Allied),
        };
        (1..=6).map(gain).sum::<Value>() / 6
    }
}

impl Campaign {
    pub(super) fn raid(&self, field: &Field<'_>, staff: &mut Staff<'_>) {
        let markers = staff.waiting(|counter| counter.kind == Kind::Sof);
        let Some(first) = markers.first() else { return };
        let fare = self.fare * i64::from(field.game.charts.atp.sof_mission);
        let mut raids: Vec<(Value, Hex, Mission)> = Vec::new();
        for mission in Mission::ALL {
            let sites = field.mission_sites(mission).into_iter();
            raids.extend(sites.map(|hex| (field.raid_gain(first, mission, hex), hex, mission)));
        }
        raids.retain(|(gain, ..)| *gain > fare);
        raids.put_in_order();
        for unit in markers {
            let now = staff.field();
            let mut raids =
                raids.iter().rev().map(|&(_, hex, mission)| Raid::new(unit.id, hex, mission));
            let raid = raids.find(|raid| now.check_raid(raid).is_ok());
            staff.order(raid.map(|raid| Move::Insert { raid }));
        }
    }
}
