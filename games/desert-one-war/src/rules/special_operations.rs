//! Special operations (19.0 to 19.5, 26.2).

use serde::{Deserialize, Serialize};

use crate::rules::counters::{Camp, Kind, Nation, Objective};
use crate::rules::field::{Field, Piece};
use crate::rules::moves::Play;
use crate::rules::options::Optional;
use crate::rules::rulings::{Cause, Ruling};
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Better, Die, Fault, Sorting, UnitId};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mission {
    /// Turn up an objective marker.
    Recon,
    /// Free hostages that have been found.
    Rescue,
    /// Destroy one air unit on the ground.
    AirfieldAttack,
    /// Bring a Kurdish guerrilla unit into play (26.2).
    RaiseKurds,
    /// Hold an empty oilfield, port or airfield (26.2).
    Seize,
}

impl Mission {
    pub const ALL: [Self; 5] =
        [Self::Recon, Self::Rescue, Self::AirfieldAttack, Self::RaiseKurds, Self::Seize];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum MissionResult {
    Success,
    Failure,
    Debacle,
}

/// A SOF marker and its mission.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Raid {
    pub unit: UnitId,
    pub hex: Hex,
    pub mission: Mission,
    /// The air unit to destroy. Left out, the one with the highest factors.
    pub target: Option<UnitId>,
    /// Where raised Kurds appear. Left out, the first hex that will do.
    pub rally: Option<Hex>,
}

impl Raid {
    pub fn new(unit: UnitId, hex: Hex, mission: Mission) -> Self {
        Self { unit, hex, mission, target: None, rally: None }
    }
}

impl<'a> Field<'a> {
    pub fn parked(&self, hex: Hex, camp: Camp) -> impl Iterator<Item = Piece<'a>> {
        self.stack(hex, camp).filter(|piece| piece.is(Kind::Air) && !piece.flying)
    }

    /// Where the next Kurdish unit could appear, with room for it first.
    pub fn rallying_points(&self, hex: Hex) -> Vec<Hex> {
        let next = self.guerrilla_pool(Nation::Kurds).next();
        let Some(kurds) = next.and_then(|id| self.game.counters.units.get(&id)) else {
            return Vec::new();
        };
        let near = std::iter::once(hex).chain(self.game.land.around(hex));
        let mut points: Vec<Hex> =
            near.filter(|hex| self.bar(kurds, None, *hex).is_none()).collect();
        points.order_by(|hex| !self.has_room(*hex, &[kurds]));
        points
    }

    /// What a mission needs that a hex lacks, and the rule that asks for it (19.3, 26.2).
    fn mission_lacks(&self, mission: Mission, hex: Hex) -> Option<(&'static str, &'static str)> {
        let (site, face) = (self.site(hex), self.marker_at(hex).map(|(_, face)| face));
        let (met, rule, need) = match mission {
            Mission::Recon => (face == Some(None), "19.3", "a face-down objective marker"),
            Mission::Rescue => (
                face == Some(Some(Objective::Hostages)),
                "19.3",
                "hostages that have been revealed",
            ),
            Mission::AirfieldAttack => (
                self.parked(hex, Camp::Opfor).next().is_some(),
                "19.3",
                "OPFOR air units on the ground",
            ),
            Mission::RaiseKurds if !self.game.uses(Optional::RaiseKurds) => {
                (false, "26.2", "the option raise-kurds")
            }
            Mission::RaiseKurds => (
                site.kurdistan && !self.rallying_points(hex).is_empty(),
                "26.2",
                "a hex of Kurdistan, and a Kurdish counter to spare",
            ),
            Mission::Seize if !self.game.uses(Optional::SeizeTargets) => {
                (false, "26.2", "the option seize-targets")
            }
            Mission::Seize => (
                (site.oilfield || site.port || site.airfield)
                    && self.stack(hex, Camp::Opfor).all(|piece| piece.flying)
                    && !self.presence(hex, Camp::Allied).ground,
                "26.2",
                "an oilfield, port or airfield with no units in it",
            ),
        };
        (!met).then_some((rule, need))
    }

    pub fn mission_sites(&self, mission: Mission) -> Vec<Hex> {
        let land = &self.game.land;
        let mut sites = match mission {
            Mission::RaiseKurds => {
                land.map.hexes().filter(|hex| self.site(*hex).kurdistan).collect()
            }
            _ => land.landmarks.clone(),
        };
        sites.retain(|hex| self.mission_lacks(mission, *hex).is_none());
        sites
    }

    pub fn check_raid(&self, raid: &Raid) -> Result<u32, Fault> {
        let Raid { unit, hex, mission, target, rally } = *raid;
        let (site, place) = (self.site(hex), self.label(hex));
        for counter in self.muster_off_map(&[unit], "19.1")? {
            require!(counter.kind == Kind::Sof, "19.1", "{unit} is not a SOF marker");
            require!(
                site.is_land() && self.politics.admits(counter.nation, site.country),
                "19.1",
                "{place} is not land that is in play"
            );
        }
        require!(
            !self.stack(hex, Camp::Allied).any(|piece| piece.is(Kind::Sof)),
            "19.2",
            "{place} already has a SOF marker"
        );
        if let Some((rule, need)) = self.mission_lacks(mission, hex) {
            return Err(Fault::against(rule, format!("this mission in {place} needs {need}")));
        }
        if let Some(target) = target {
            let parked = self.parked(hex, Camp::Opfor).any(|piece| piece.id == target);
            require!(
                parked && mission == Mission::AirfieldAttack,
                "19.5",
                "{target} is not an air unit that this mission could destroy"
            );
        }
        if let Some(rally) = rally {
            let fit = mission == Mission::RaiseKurds && self.rallying_points(hex).contains(&rally);
            require!(fit, "26.2", "this mission cannot raise Kurds in {}", self.label(rally));
        }
        Ok(self.game.charts.atp.sof_mission.into())
    }

    /// 19.4.
    pub fn mission_modifier(&self, mission: Mission, hex: Hex) -> i32 {
        self.mission_modifiers(mission, hex).into_iter().flatten().map(i32::from).sum()
    }

    /// For the mission itself, for enemy ground units in its hex, and for Allied ones near it.
    pub fn mission_modifiers(&self, mission: Mission, hex: Hex) -> [Option<i8>; 3] {
        let table = &self.game.charts.sof;
        let mut near = std::iter::once(hex).chain(self.game.land.around(hex));
        [
            table.mission.get(&mission).copied(),
            self.presence(hex, Camp::Opfor).ground.then_some(table.enemy_ground_units_in_hex),
            near.any(|hex| self.presence(hex, Camp::Allied).ground)
                .then_some(table.allied_ground_units_within_one_hex),
        ]
    }

    pub fn mission_result(&self, roll: u32, modifier: i32) -> MissionResult {
        let (table, total) = (&self.game.charts.sof, roll as i32 + modifier);
        if total >= table.success_at_least.into() {
            MissionResult::Success
        } else if total <= table.debacle_at_most.into() {
            MissionResult::Debacle
        } else {
            MissionResult::Failure
        }
    }
}

impl Play<'_, '_> {
    pub fn insert(&mut self, raid: &Raid, cost: u32) {
        let Raid { unit, hex, mission, .. } = *raid;
        self.put(&[unit], hex);
        self.position.raids.push(*raid);
        self.table.rule(Ruling::Inserted { unit, hex, mission, cost, left: self.position.atp });
    }

    /// 19.4, 19.5. False if there was none.
    pub fn resolve_next_mission(&mut self) -> bool {
        let Some(&raid @ Raid { unit, hex, mission, .. }) = self.position.raids.first() else {
            return false;
        };
        let roll = self.table.roll(Die::six("sof-mission").favouring(Camp::Allied, Better::High));
        let field = self.field();
        let modifier = field.mission_modifier(mission, hex);
        let result = field.mission_result(roll, modifier);
        self.position.raids.remove(0);
        self.table
            .rule_on(self.position, Ruling::Mission { unit, hex, mission, roll, modifier, result });
        match result {
            MissionResult::Debacle => self.eliminate(unit, Cause::Debacle),
            MissionResult::Failure => self.stage(unit),
            MissionResult::Success => self.accomplish(raid),
        }
        true
    }

    fn accomplish(&mut self, Raid { unit, hex, mission, target, rally }: Raid) {
        let field = self.field();
        match mission {
            Mission::Seize => return,
            Mission::Recon => {
                field.marker_at(hex).into_iter().for_each(|(marker, _)| self.reveal(marker))
            }
            Mission::Rescue => self.take_marker(hex),
            Mission::AirfieldAttack => {
                let worth = |piece: &Piece<'_>| {
                    (
                        Some(piece.id) == target,
                        u32::from(piece.counter.air_defense) + u32::from(piece.counter.combat),
                    )
                };
                if let Some(victim) =
                    field.parked(hex, Camp::Opfor).max_by_key(worth).map(|piece| piece.id)
                {
                    self.eliminate(victim, Cause::Raided);
                }
            }
            Mission::RaiseKurds => {
                if let Some(&first) = field.rallying_points(hex).first() {
                    let units = self.raise_guerrillas(Nation::Kurds, 1);
                    self.place(&units, rally.unwrap_or(first));
                }
            }
        }
        self.stage(unit);
    }
}
