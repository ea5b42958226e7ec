//! Airstrikes (AG 2.0, AG 5.2).

use serde::{Deserialize, Serialize};

use crate::rules::advanced::charts::{AirResult, look_up};
use crate::rules::advanced::rulings::{Modifier, Operation, Reason, Sway, applicable, modified};
use crate::rules::advanced::targets::Target;
use crate::rules::counters::Camp;
use crate::rules::field::Field;
use crate::rules::geography::Terrain;
use crate::rules::position::Position;
use crate::rules::rulings::MippCause;
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::Hex;
use fieldpost_rules::board::map_file::PlaceKind;
use fieldpost_rules::fault::require;
use fieldpost_rules::words::count;
use fieldpost_rules::{Better, Die, Fault, Sorting};

/// A type of airstrike.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
    strum::EnumString,
    schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Aircraft {
    /// Suppresses headquarters and destroys markers, at a risk of collateral damage.
    #[default]
    Conventional,
    /// Best at destroying markers.
    Stealth,
    /// Turns a marker face up.
    Surveillance,
    /// Psychological warfare against units, cities and revealed markers (AG 5.6).
    SpecialOperationsWing,
}

impl Aircraft {
    pub const ALL: [Self; 4] =
        [Self::Conventional, Self::Stealth, Self::Surveillance, Self::SpecialOperationsWing];
}

/// What an airstrike or mission is after, in a hex that offers a choice.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
    strum::EnumString,
    schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Aim {
    /// The Strategic Target.
    Marker,
    /// The enemy headquarters.
    Headquarters,
    /// The city itself.
    City,
    /// The ground units, for the Special Operations Wing.
    Units,
}

/// Aircraft placed on a hex.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Raid {
    pub hex: Hex,
    pub aircraft: Aircraft,
    pub count: u8,
    pub aim: Aim,
}

/// The Coalition's aircraft this turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Air {
    pub sorties: u8,
    /// Conventional airstrikes, beyond the Coalition's own and its counters (AG 5.2).
    pub israeli: u8,
    /// Those placed, in the order that they will be resolved.
    pub raids: Vec<Raid>,
}

impl Air {
    fn placed(&self, which: impl Fn(Aircraft) -> bool) -> u32 {
        let raids = self.raids.iter().filter(|raid| which(raid.aircraft));
        raids.map(|raid| u32::from(raid.count)).sum()
    }

    pub fn unplaced(&self) -> u32 {
        (u32::from(self.sorties) + u32::from(self.israeli)).saturating_sub(self.placed(|_| true))
    }
}

impl Field<'_> {
    /// How many more airstrikes of a type can be placed (AG 2.2).
    pub fn aircraft_left(&self, aircraft: Aircraft) -> u32 {
        let air = &self.position.air;
        let counters = self.game.kit.markers.counters_of(aircraft);
        let placed = air.placed(|one| one == aircraft);
        let left = match aircraft {
            Aircraft::SpecialOperationsWing if !self.game.options.wing => 0,
            Aircraft::Conventional => (counters + u32::from(air.israeli)).saturating_sub(placed),
            _ => {
                let others = air.placed(|one| one != Aircraft::Conventional);
                counters.saturating_sub(placed).min(u32::from(air.sorties).saturating_sub(others))
            }
        };
        left.min(air.unplaced())
    }

    /// What aircraft could be after in a hex; the first is the default (AG 2.4).
    pub fn air_aims(&self, aircraft: Aircraft, hex: Hex) -> Vec<Aim> {
        if aircraft == Aircraft::SpecialOperationsWing {
            return self.wing_aims(hex);
        }
        let marker = self.position.targets.can_be_attacked(hex).then_some(Aim::Marker);
        let staff = !self.headquarters_in(hex, Camp::Militant).is_empty();
        marker.into_iter().chain(staff.then_some(Aim::Headquarters)).collect()
    }

    /// The towns and cities, and the hexes of a side's units: all that can be a target.
    pub(crate) fn places_and_stacks(&self, camp: Camp) -> Vec<Hex> {
        let places = self.game.land.map.places().map(|(hex, _)| hex);
        let mut hexes: Vec<Hex> = places.chain(self.of(camp).map(|piece| piece.hex)).collect();
        hexes.put_in_order();
        hexes.dedup();
        hexes
    }

    /// The hexes on which aircraft of a type could still be placed.
    pub fn air_targets(&self, aircraft: Aircraft) -> Vec<Hex> {
        if self.aircraft_left(aircraft) == 0 {
            return Vec::new();
        }
        let mut hexes = self.places_and_stacks(Camp::Militant);
        hexes.retain(|hex| !self.is_raided(*hex) && !self.air_aims(aircraft, *hex).is_empty());
        hexes
    }

    fn is_raided(&self, hex: Hex) -> bool {
        self.position.air.raids.iter().any(|raid| raid.hex == hex)
    }

    pub fn can_strike_from_the_air(&self) -> bool {
        Aircraft::ALL.into_iter().any(|aircraft| !self.air_targets(aircraft).is_empty())
    }

    pub fn check_raid(&self, raid: &Raid) -> Result<(), Fault> {
        let (Raid { hex, aircraft, aim, .. }, place) = (*raid, self.label(raid.hex));
        let wing = aircraft == Aircraft::SpecialOperationsWing;
        let in_play = !wing || self.game.options.wing;
        require!(in_play, "AG 5.6", "this game is played without the Special Operations Wing");
        let (aims, rule) = (self.air_aims(aircraft, hex), if wing { "AG 5.6" } else { "AG 2.4" });
        require!(!aims.is_empty(), rule, "{place} has nothing that this airstrike may attack");
        require!(aims.contains(&aim), rule, "{place} has no {aim} that this airstrike may attack");
        require!(!self.is_raided(hex), "AG 2.5", "{place} already has an airstrike this turn");
        require!(raid.count > 0, "AG 2.5", "an airstrike takes at least one counter");
        let left = self.aircraft_left(aircraft);
        require!(
            u32::from(raid.count) <= left,
            "AG 2.2",
            "you have {} left this turn",
            count(left, &format!("{aircraft} airstrike"))
        );
        Ok(())
    }

    pub fn air_modifiers(&self, raid: &Raid) -> Vec<Modifier> {
        let (chart, position) = (self.game.kit.charts.air(raid.aircraft), self.position);
        let (terrain, place) = (self.terrain(raid.hex), self.place(raid.hex));
        let responding =
            !position.limited_responses.is_empty() || position.nuclear_response.is_some();
        let covered = terrain == Terrain::Rough || place == Some(PlaceKind::City);
        let mut modifiers = applicable([
            (true, Reason::MoreAircraft, i32::from(raid.count) - 1),
            (responding && place.is_none(), Reason::Response, chart.response.into()),
            (covered, Reason::RoughOrCity, chart.rough_or_city.into()),
            (terrain == Terrain::Mountain, Reason::Mountain, chart.mountain.into()),
        ]);
        if raid.aircraft == Aircraft::SpecialOperationsWing {
            modifiers.extend(self.wing_modifiers());
        }
        modifiers
    }
}

impl BackToIraq {
    /// AG 2.2, AG 5.2. Nothing is kept from the turn before (AG 2.3).
    pub(crate) fn count_aircraft(&self, position: &mut Position, table: &mut Tabletop<'_>) {
        let die = |purpose| Die::six(purpose).favouring(Camp::Coalition, Better::High);
        let roll = table.roll(die("aircraft"));
        let air_defense = position.targets.working(Target::AirDefense).count() as u32;
        let sorties = (roll + u32::from(self.kit.additions.airstrikes)).saturating_sub(air_defense);
        let israeli_roll = position.israel_intervenes.then(|| table.roll(die("israeli-aircraft")));
        let israeli = israeli_roll.map_or(0, |roll| roll.div_ceil(3));
        let small = |number: u32| u8::try_from(number).unwrap_or(u8::MAX);
        position.air = Air { sorties: small(sorties), israeli: small(israeli), raids: Vec::new() };
        table
            .rule(Operation::Aircraft { roll, air_defense, sorties, israeli_roll, israeli }.into());
    }

    /// Resolves the airstrikes, once all have been placed (AG 2.4).
    pub(crate) fn fly_raids(&self, position: &mut Position, table: &mut Tabletop<'_>) {
        for raid in std::mem::take(&mut position.air).raids {
            let Raid { hex, aircraft, count, .. } = raid;
            let modifiers = self.field(position).air_modifiers(&raid);
            let roll = table.roll(Die::six("airstrike").favouring(Camp::Coalition, Better::High));
            let rows = &self.kit.charts.air(aircraft).results;
            let (result, count) = (look_up(rows, 1, modified(roll, &modifiers)), count.into());
            table.rule(
                Operation::Airstrike { hex, aircraft, count, roll, modifiers, result }.into(),
            );
            self.apply_raid(position, &raid, result, table);
        }
    }

    fn apply_raid(
        &self,
        position: &mut Position,
        raid: &Raid,
        result: AirResult,
        table: &mut Tabletop<'_>,
    ) {
        let hex = raid.hex;
        let (suppresses, destroys) = match result {
            AirResult::Suppression => (true, false),
            AirResult::Strategic => (false, true),
            AirResult::StrategicOrSuppression => {
                (raid.aim == Aim::Headquarters, raid.aim != Aim::Headquarters)
            }
            AirResult::SuppressionAndStrategic | AirResult::SuppressionStrategicAndCollateral => {
                (true, true)
            }
            _ => (false, false),
        };
        if suppresses {
            self.suppress(position, hex, Camp::Militant, usize::MAX, table);
        }
        if destroys || matches!(raid.aircraft, Aircraft::Conventional | Aircraft::Stealth) {
            position.bomb_target(hex, destroys, table);
        }
        match result {
            AirResult::Collateral | AirResult::SuppressionStrategicAndCollateral => {
                if let Some(place) = self.field(position).place(hex) {
                    let mipps = if place == PlaceKind::City { 2 } else { 1 };
                    position.sway(Sway::Collateral, Vec::new(), mipps, table);
                }
            }
            AirResult::Reconned => position.turn_up(hex, table),
            AirResult::PoliticalReaction => {
                self.check_mipps(position, MippCause::PoliticalReaction, Vec::new(), table);
            }
            AirResult::Effective => self.apply_wing(position, hex, raid.aim, table),
            _ => {}
        }
    }
}
