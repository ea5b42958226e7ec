//! The missions of special operations forces (AG 3.6).

use crate::rules::advanced::airstrikes::Aim;
use crate::rules::advanced::charts::{MissionResult, look_up};
use crate::rules::advanced::rulings::{Modifier, Operation, Reason, Sway, applicable, modified};
use crate::rules::advanced::targets::Target;
use crate::rules::battle::notoriety;
use crate::rules::counters::{Camp, Nation};
use crate::rules::field::{Field, Piece};
use crate::rules::geography::Country;
use crate::rules::position::Position;
use crate::rules::rulings::MippCause;
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::Hex;
use fieldpost_rules::board::map_file::PlaceKind;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Better, Die, Fault, UnitId};

const RULE: &str = "AG 3.6";

impl<'a> Field<'a> {
    /// A city of the other side's countries that `camp` does not occupy.
    pub(crate) fn is_enemy_city(&self, hex: Hex, camp: Camp) -> bool {
        let militant = matches!(self.game.land.country(hex), Country::Iraq | Country::Iran);
        self.place(hex) == Some(PlaceKind::City)
            && militant == (camp == Camp::Coalition)
            && !self.game.is_neutral(hex)
            && !self.holds(hex, camp)
    }

    /// What a side's mission could be after in a hex; the first is the default.
    pub fn mission_aims(&self, hex: Hex, camp: Camp) -> Vec<Aim> {
        let staffed = !self.headquarters_in(hex, camp.enemy()).is_empty();
        let aims = [
            (Aim::Marker, camp == Camp::Coalition && self.position.targets.can_be_attacked(hex)),
            (Aim::Headquarters, staffed),
            (Aim::City, self.is_enemy_city(hex, camp)),
        ];
        aims.into_iter().filter(|(_, offered)| *offered).map(|(aim, _)| aim).collect()
    }

    /// Every hex that a side could run a mission against, if it had a unit beside it.
    pub fn mission_targets(&self, camp: Camp) -> Vec<Hex> {
        let mut hexes = self.places_and_stacks(camp.enemy());
        hexes.retain(|hex| !self.mission_aims(*hex, camp).is_empty());
        hexes
    }

    /// Each unit that could run a mission now, with each hex that it could run it against.
    pub fn missions(&self) -> Vec<(Piece<'a>, Hex)> {
        let camp = self.position.phase.camp();
        let free = |piece: &Piece<'_>| {
            piece.counter.is_special_forces() && !self.position.fought.contains(&piece.id)
        };
        let open = |(_, hex): &(Piece<'_>, Hex)| {
            !self.position.spent.missions.contains(hex) && !self.mission_aims(*hex, camp).is_empty()
        };
        let around = |piece: Piece<'a>| {
            self.game.land.map.around(piece.hex).map(move |(_, hex)| (piece, hex))
        };
        self.of(camp).filter(free).flat_map(around).filter(open).collect()
    }

    pub fn check_mission(&self, unit: UnitId, hex: Hex, aim: Aim) -> Result<Piece<'a>, Fault> {
        let (piece, place) = (self.one_of_own(unit)?, self.label(hex));
        require!(
            piece.counter.is_special_forces(),
            RULE,
            "{unit} is not a special operations unit"
        );
        require!(
            !self.position.fought.contains(&unit),
            RULE,
            "{unit} has been in action this turn"
        );
        require!(piece.hex.distance(hex) == 1, RULE, "{unit} is not next to {place}");
        let fresh = !self.position.spent.missions.contains(&hex);
        require!(fresh, RULE, "there has been a mission against {place} this turn");
        let aims = self.mission_aims(hex, piece.camp());
        require!(!aims.is_empty(), RULE, "{place} has no target for a mission");
        require!(aims.contains(&aim), RULE, "{place} has no {aim} that a mission may attack");
        Ok(piece)
    }

    pub fn mission_modifiers(&self, piece: &Piece<'_>, hex: Hex) -> Vec<Modifier> {
        let (game, nation) = (self.game, piece.nation());
        let base = self.position.targets.working(Target::TerroristBase).any(|base| base == hex);
        let kurdish = game.kurds_hold(hex);
        let at_home = match (piece.camp(), game.land.country(hex)) {
            (Camp::Coalition, Country::Kuwait | Country::SaudiArabia) => true,
            (Camp::Coalition, _) => kurdish,
            (Camp::Militant, country) => nation == Nation::Iran && country == Country::Iran,
        };
        applicable([
            (matches!(nation, Nation::Us | Nation::Uk), Reason::UsOrUk, 1),
            (!base && !self.holds(hex, piece.camp().enemy()), Reason::Unguarded, 1),
            (at_home, Reason::FriendlyGround, 1),
        ])
    }
}

impl BackToIraq {
    pub(crate) fn run_mission(
        &self,
        position: &mut Position,
        unit: UnitId,
        hex: Hex,
        aim: Aim,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        let field = self.field(position);
        let piece = field.check_mission(unit, hex, aim)?;
        let (camp, bonuses) = (piece.camp(), notoriety(&[piece]));
        let modifiers = field.mission_modifiers(&piece, hex);
        position.fought.insert(unit);
        position.spent.missions.insert(hex);
        let roll = table.roll(Die::six("mission").favouring(camp, Better::High));
        let result = look_up(&self.kit.charts.missions, 1, modified(roll, &modifiers));
        table.rule(Operation::Mission { unit, hex, aim, roll, modifiers, result }.into());
        match (result, aim) {
            (MissionResult::NoEffect, _) => {}
            (MissionResult::Eliminated, _) => {
                self.eliminate(position, &[unit], table);
                if camp == Camp::Coalition {
                    self.check_mipps(position, MippCause::MissionLost, bonuses, table);
                }
            }
            (MissionResult::Successful, Aim::Marker) => seize_target(position, hex, table),
            (MissionResult::Successful, Aim::City) => {
                if position.sway_by_dice(Sway::CityRaided, table) > 0 && !bonuses.is_empty() {
                    position.sway(Sway::AlQaedaRaid, Vec::new(), 1, table);
                }
            }
            (MissionResult::Successful, Aim::Headquarters | Aim::Units) => {
                self.suppress(position, hex, camp.enemy(), 1, table);
                if camp == Camp::Militant {
                    self.check_mipps(position, MippCause::HeadquartersRaided, bonuses, table);
                }
            }
        }
        Ok(())
    }
}

/// A mission turns a marker up, or removes one that is already up.
fn seize_target(position: &mut Position, hex: Hex, table: &mut Tabletop<'_>) {
    let Some(&target) = position.targets.face_up.get(&hex) else {
        return position.turn_up(hex, table);
    };
    position.remove_target(hex, table);
    if target == Target::Hostages {
        position.sway_by_dice(Sway::HostagesRescued, table);
    }
}
