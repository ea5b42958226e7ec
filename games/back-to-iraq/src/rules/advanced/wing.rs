//! The Special Operations Wing (AG 5.6).

use crate::rules::advanced::airstrikes::Aim;
use crate::rules::advanced::rulings::{Modifier, Operation, Reason, Sway, applicable};
use crate::rules::counters::{Camp, Nation, Trait};
use crate::rules::field::{Field, Piece};
use crate::rules::geography::Country;
use crate::rules::position::Position;
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Better, Die, UnitId};

const HEAVY_LOSSES: usize = 10;
const CITIES_OCCUPIED: usize = 2;

impl Field<'_> {
    pub(crate) fn wing_aims(&self, hex: Hex) -> Vec<Aim> {
        let (game, targets) = (self.game, &self.position.targets);
        let hostile = game.scenario.baghdad.contains(&hex)
            || game.controller(self.position, hex) == Camp::Militant;
        let aims = [
            (Aim::City, hostile && self.is_enemy_city(hex, Camp::Coalition)),
            (Aim::Units, self.holds(hex, Camp::Militant)),
            (Aim::Marker, targets.face_up.contains_key(&hex) && targets.can_be_attacked(hex)),
        ];
        aims.into_iter().filter(|(_, offered)| *offered).map(|(aim, _)| aim).collect()
    }

    pub(crate) fn wing_modifiers(&self) -> Vec<Modifier> {
        let land = &self.game.land;
        let cities = land.cities(Country::Iraq).chain(land.cities(Country::Iran));
        let occupied = cities.filter(|city| self.holds(*city, Camp::Coalition)).count();
        applicable([
            (self.losses(Camp::Militant).len() >= HEAVY_LOSSES, Reason::HeavyLosses, 1),
            (occupied >= CITIES_OCCUPIED, Reason::CitiesOccupied, 1),
        ])
    }

    /// The units that must roll for surrender, each with the least roll on which it does.
    fn wavering(&self, hex: Hex) -> Vec<(UnitId, u32)> {
        let exposed = |piece: &Piece<'_>| {
            piece.hex.distance(hex) <= 1
                && piece.nation() != Nation::AlQaeda
                && self.is_next_to(piece.hex, Camp::Coalition)
        };
        let resolve = |piece: Piece<'_>| {
            let elite = piece.counter.is_special_forces() || piece.counter.is(Trait::Guard);
            (piece.id, if elite { 6 } else { 5 })
        };
        self.of(Camp::Militant).filter(exposed).map(resolve).collect()
    }
}

impl BackToIraq {
    pub(crate) fn apply_wing(
        &self,
        position: &mut Position,
        hex: Hex,
        aim: Aim,
        table: &mut Tabletop<'_>,
    ) {
        match aim {
            Aim::City if self.scenario.baghdad.contains(&hex) => {
                position.sway_by_dice(Sway::MajorCascade, table);
            }
            Aim::City => drop(position.sway_by_dice(Sway::MinorCascade, table)),
            Aim::Marker => {
                position.targets.neutralized.insert(hex);
                table.rule(Operation::TargetNeutralized { hex }.into());
            }
            Aim::Units | Aim::Headquarters => {
                for (unit, least) in self.field(position).wavering(hex) {
                    let die = Die::six("surrender").favouring(Camp::Coalition, Better::High);
                    let roll = table.roll(die);
                    let surrenders = roll >= least;
                    table.rule(Operation::Surrender { unit, roll, surrenders }.into());
                    self.eliminate(position, surrenders.then_some(unit).as_slice(), table);
                }
            }
        }
    }
}
