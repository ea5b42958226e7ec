//! The strengths, shifts and odds of a battle (14.2, 14.4, 16.2, 17.3).

use serde::{Deserialize, Serialize};

use crate::rules::charts::CombatResult;
use crate::rules::combat::{Arena, Battle};
use crate::rules::counters::{Objective, Trait};
use crate::rules::field::{Field, Piece};
use crate::rules::geography::Terrain;
use crate::rules::options::Optional;
use fieldpost_rules::board::{Hex, Odds};
use fieldpost_rules::{SortedMap, UnitId};

/// 15.3.
const WILD_WEASEL_SHIFT: i32 = 2;

/// A reason for a column shift.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Shift {
    #[strum(serialize = "terrain (17.3)")]
    Terrain,
    #[strum(serialize = "the city (17.3)")]
    City,
    #[strum(serialize = "the river (17.3)")]
    River,
    #[strum(serialize = "the City of Blood (18.3)")]
    CityOfBlood,
    #[strum(serialize = "a Wild Weasel (15.3)")]
    WildWeasel,
    #[strum(serialize = "a human wave (23.1)")]
    HumanWave,
    #[strum(serialize = "light units (26.1)")]
    LightUnits,
    #[strum(serialize = "close air support (26.3)")]
    CloseAirSupport,
    #[strum(serialize = "the TRICAP division (26.4)")]
    Tricap,
}

/// A battle as far as its column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Assessment {
    pub arena: Arena,
    pub hex: Hex,
    pub attack: u32,
    pub defense: u32,
    /// Held to the table, before shifts.
    pub odds: Odds,
    pub column: Odds,
    pub attackers: SortedMap<UnitId, u32>,
    pub defenders: SortedMap<UnitId, u32>,
    /// Columns in the attacker's favour.
    #[serde(default, skip_serializing_if = "SortedMap::is_empty")]
    pub shifts: SortedMap<Shift, i32>,
    /// Naval guns fire with no aircraft (20.5).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guns_alone: bool,
}

impl Assessment {
    /// 23.1.
    pub fn convert(&self, result: CombatResult) -> CombatResult {
        let wave = self.shifts.contains_key(&Shift::HumanWave);
        if wave && result == CombatResult::Dr { CombatResult::E1 } else { result }
    }

    pub fn rests_on_our_reading(&self, result: CombatResult) -> bool {
        let steps = match result {
            CombatResult::D2 => 2,
            CombatResult::D3 => 3,
            _ => 0,
        };
        let has = |shift| self.shifts.contains_key(&shift);
        let held_then_shifted =
            self.odds != Odds::of(self.attack, self.defense) && !self.shifts.is_empty();
        let free_wave =
            has(Shift::HumanWave) && !matches!(result, CombatResult::A1 | CombatResult::E1);
        held_then_shifted
            || match self.arena {
                Arena::Air => has(Shift::WildWeasel),
                Arena::Ground => {
                    result == CombatResult::A2 || self.defenders.len() < steps || free_wave
                }
                Arena::Strike | Arena::Interdiction => {
                    self.defenders.len() + 1 < steps || self.guns_alone || has(Shift::CityOfBlood)
                }
            }
    }
}

impl Field<'_> {
    /// 14.2, 14.4: the ratio is held to the table, then shifted.
    pub fn assess(&self, battle: &Battle) -> Assessment {
        let (table, arena) = (&self.game.charts.combat, battle.arena);
        let (attackers, defenders) =
            (self.present(&battle.attackers), self.present(&battle.defenders));
        let weasel = arena == Arena::Air
            && attackers.iter().any(|piece| piece.counter.is(Trait::WildWeasel));
        let factor = |piece: &Piece<'_>| match arena {
            Arena::Air if weasel && piece.is_ground() => (piece.id, 0),
            Arena::Air => (piece.id, piece.counter.air_defense.into()),
            _ => (piece.id, self.strength(piece)),
        };
        let ship = battle.gunfire.and_then(|id| self.game.counters.units.get(&id));
        let guns = ship.map(|ship| (ship.id, u32::from(ship.combat)));
        let attacking: SortedMap<UnitId, u32> = attackers.iter().map(factor).chain(guns).collect();
        let defending: SortedMap<UnitId, u32> = defenders.iter().map(factor).collect();
        let (attack, defense) = (attacking.values().sum(), defending.values().sum());
        let odds = table.odds(attack, defense);
        let mut shifts = match arena {
            Arena::Air => {
                SortedMap::from([(Shift::WildWeasel, WILD_WEASEL_SHIFT * i32::from(weasel))])
            }
            _ => self.shifts(battle, &attackers),
        };
        shifts.retain(|_, columns| *columns != 0);
        let column = table.hold(odds.shifted(shifts.values().sum()));
        Assessment {
            arena,
            hex: battle.hex,
            attack,
            defense,
            odds,
            column,
            attackers: attacking,
            defenders: defending,
            shifts,
            guns_alone: battle.gunfire.is_some() && battle.attackers.is_empty(),
        }
    }

    /// The columns that a hex gives its defenders (17.3).
    pub fn cover(&self, hex: Hex) -> i32 {
        let (site, chart) = (self.site(hex), &self.game.charts.terrain);
        chart.effect(site.terrain).shift.max(u8::from(site.city) * chart.city_shift).into()
    }

    /// 16.2, 17.3.
    fn shifts(&self, battle: &Battle, attackers: &[Piece<'_>]) -> SortedMap<Shift, i32> {
        let (land, chart, hex) = (&self.game.land, &self.game.charts.terrain, battle.hex);
        let (site, on_the_ground) = (self.site(hex), battle.arena == Arena::Ground);
        let terrain = chart.effect(site.terrain).shift;
        let cover = if site.city && chart.city_shift > terrain {
            (Shift::City, chart.city_shift)
        } else {
            (Shift::Terrain, terrain)
        };
        let across = |piece: &Piece<'_>| land.is_river_between(piece.hex, hex);
        let river = on_the_ground && attackers.iter().all(across);
        let blood = matches!(self.marker_at(hex), Some((_, Some(Objective::CityOfBlood))))
            && self.has_iranians(&battle.defenders);
        let light = matches!(site.terrain, Terrain::Rough | Terrain::Marsh)
            && cover.1 > 0
            && attackers.iter().any(|piece| self.is_light(piece.counter));
        let marines = |piece: &Piece<'_>| piece.counter.is(Trait::Usmc);
        let close_support = !on_the_ground
            && self.game.uses(Optional::CloseAirSupport)
            && attackers.iter().any(marines)
            && self
                .pieces()
                .iter()
                .any(|piece| piece.is_ground() && marines(piece) && piece.hex.distance(hex) == 1);
        let cavalry =
            || self.game.counters.units.values().filter(|counter| counter.is(Trait::Tricap));
        let tricap = self.game.uses(Optional::Tricap)
            && cavalry().next().is_some()
            && cavalry().all(|counter| battle.attackers.contains(&counter.id));
        SortedMap::from([
            (cover.0, -i32::from(cover.1)),
            (Shift::River, -i32::from(river) * i32::from(chart.river.shift)),
            (Shift::CityOfBlood, -i32::from(blood)),
            (Shift::HumanWave, battle.human_wave.into()),
            (Shift::LightUnits, light.into()),
            (Shift::CloseAirSupport, close_support.into()),
            (Shift::Tricap, tricap.into()),
        ])
    }
}
