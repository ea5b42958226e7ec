//! Who may fly, and on what mission (5.1 to 5.4, 5.8).

use crate::rules::charts::{Function, Sector, Site};
use crate::rules::counters::{Camp, Nation, Plane};
use crate::rules::field::{Field, Piece};
use crate::rules::options::Optional;
use crate::rules::play::Play;
use crate::rules::position::{Group, Mission, Phase, Step, Target};
use crate::rules::rulings::Ruling;
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, UnitId};

/// Why an air or naval unit cannot fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unready {
    NotYours,
    ShotDown,
    MissilesFired,
    Flown,
    /// A ship, outside the facility bombing phase.
    FacilitiesOnly,
    Sandstorm,
    NoAirfield,
}

impl Unready {
    /// Whether it could never have gone along as an escort or in support, however the turn went.
    pub fn is_a_mistake(self) -> bool {
        matches!(self, Self::NotYours | Self::MissilesFired | Self::FacilitiesOnly)
    }

    fn fault(self, id: UnitId) -> Fault {
        let (rule, message) = match self {
            Self::NotYours => ("5.1", format!("{id} is not yours")),
            Self::ShotDown => ("5.5", format!("{id} has been shot down")),
            Self::MissilesFired => ("2.5.4", format!("{id} has fired its missiles")),
            Self::Flown => ("5.2", format!("{id} has already flown this turn")),
            Self::FacilitiesOnly => ("2.5.4", format!("{id} can only bomb facilities")),
            Self::Sandstorm => ("16.6", format!("the sandstorm keeps {id} on the ground")),
            Self::NoAirfield => ("5.8.2", format!("no airfield is free for {id}")),
        };
        Fault::against(rule, message)
    }
}

impl<'a> Field<'a> {
    /// The boxes of one kind that still work, in one sector or in all.
    pub fn working(&self, kind: Function, sector: Option<Sector>) -> u32 {
        let boxes = self.game.charts.display.boxes().filter(|(site, one)| {
            one.kind == kind
                && sector.is_none_or(|sector| site.sector == sector)
                && !self.position.destroyed.contains(&one.id)
        });
        boxes.count() as u32
    }

    /// How many more Iraqi air units can take off this turn (5.8.2).
    pub fn free_airfields(&self) -> u32 {
        *self.free_airfields.get_or_init(|| {
            let flown = self.position.used.iter().filter_map(|id| self.game.counters.air.get(id));
            let iraqi = flown.filter(|one| one.nation.camp() == Camp::Iraq).count();
            self.working(Function::Airfield, None).saturating_sub(iraqi as u32)
        })
    }

    pub fn unready(&self, camp: Camp, plane: &Plane) -> Option<Unready> {
        let (position, naval) = (self.position, plane.is_naval());
        if plane.nation.camp() != camp {
            Some(Unready::NotYours)
        } else if position.eliminated.contains(&plane.id) {
            Some(Unready::ShotDown)
        } else if position.used.contains(&plane.id) {
            Some(if naval { Unready::MissilesFired } else { Unready::Flown })
        } else if naval && position.phase != Phase::FacilityBombing {
            Some(Unready::FacilitiesOnly)
        } else if !naval && position.grounded {
            Some(Unready::Sandstorm)
        } else {
            (camp == Camp::Iraq && self.free_airfields() == 0).then_some(Unready::NoAirfield)
        }
    }

    fn check_ready(&self, camp: Camp, id: UnitId) -> Result<&'a Plane, Fault> {
        let plane = self.game.counters.plane(id)?;
        self.unready(camp, plane).map_or(Ok(plane), |why| Err(why.fault(id)))
    }

    pub fn ready(&self, camp: Camp) -> Vec<&'a Plane> {
        self.game.counters.air.values().filter(|one| self.unready(camp, one).is_none()).collect()
    }

    /// 5.3(1), 5.3(2).
    pub fn check_fighter(&self, camp: Camp, id: UnitId) -> Result<(), Fault> {
        let plane = self.check_ready(camp, id)?;
        require!(!plane.is_naval(), "2.5.4", "{id} can only bomb facilities");
        require!(plane.air() > 0, "5.3", "{id} has no air combat value");
        Ok(())
    }

    fn check_pair(&self, camp: Camp, group: Group) -> Result<(), Fault> {
        let Some(fighter) = group.fighter else { return Ok(()) };
        self.check_fighter(camp, fighter)?;
        require!(group.strike != Some(fighter), "5.1.1", "{fighter} can fly only one mission");
        let room = camp != Camp::Iraq || self.free_airfields() as usize >= group.units().count();
        require!(room, "5.8.2", "only one airfield is free");
        Ok(())
    }

    pub fn site_of(&self, target: Target) -> Option<&'a Site> {
        let display = &self.game.charts.display;
        match target {
            Target::Facility(id) => display.facility(id).map(|(site, _)| site),
            Target::Palace => display.site.iter().find(|site| site.palace),
            _ => None,
        }
    }

    pub fn hex_of(&self, target: Target) -> Option<Hex> {
        match target {
            Target::Unit(id) => self.position.units.get(&id).copied(),
            Target::Road(hex) | Target::Drop(hex) | Target::Battle(hex) => Some(hex),
            Target::Facility(_) | Target::Palace => None,
        }
    }

    /// 6.2, 7.1, 16.1, 16.10(6).
    pub fn check_target(&self, target: Target) -> Result<(), Fault> {
        let position = self.position;
        let phase = if matches!(target, Target::Facility(_) | Target::Palace) {
            Phase::FacilityBombing
        } else {
            Phase::GroundBombing
        };
        require!(
            position.phase == phase,
            "4.1",
            "that target is bombed in the {} phase",
            phase.words()
        );
        if target == Target::Palace || self.site_of(target).is_some_and(|site| site.palace) {
            self.game.check_uses(Optional::Palace, "16.1")?;
        }
        match target {
            Target::Facility(id) => {
                require!(self.site_of(target).is_some(), "6.2", "there is no box {id}");
                require!(!position.destroyed.contains(&id), "6.4", "{id} is already destroyed");
            }
            Target::Palace => {
                require!(position.tip, "16.1", "there is no tip on the palace this turn")
            }
            Target::Unit(id) => {
                let piece = self.piece(id).filter(|piece| piece.camp != position.side);
                require!(piece.is_some(), "7.1", "{id} is not an enemy unit on the map");
                require!(
                    piece.is_some_and(|piece| piece.nation != Nation::Turkey),
                    "16.10",
                    "the Turks may not be bombed"
                );
            }
            Target::Road(hex) => require!(self.has_way(hex), "7.1", "there is no road in {hex}"),
            Target::Drop(_) | Target::Battle(_) => {
                return Err(Fault::against("5.1", "that cannot be bombed"));
            }
        }
        Ok(())
    }

    pub fn check_raid(
        &self,
        target: Target,
        bomber: UnitId,
        escort: Option<UnitId>,
    ) -> Result<(), Fault> {
        self.check_target(target)?;
        require!(
            self.check_ready(self.position.side, bomber)?.bombing() > 0,
            "5.3",
            "{bomber} has no bombing value"
        );
        self.check_pair(self.position.side, Group { strike: Some(bomber), fighter: escort })
    }

    /// The ground units of both sides in a combat.
    pub fn combatants(&self, attackers: &[UnitId], hex: Hex) -> Vec<Piece<'a>> {
        [self.survivors(attackers), self.stack(hex)].concat()
    }

    /// 5.3(3), 16.5, 16.10(5).
    pub fn check_support(
        &self,
        camp: Camp,
        group: Group,
        combatants: &[Piece<'_>],
    ) -> Result<(), Fault> {
        if let Some(id) = group.strike {
            let plane = self.check_ready(camp, id)?;
            require!(plane.support() > 0, "5.3", "{id} has no ground support value");
            for nation in
                combatants.iter().map(|piece| piece.nation).filter(|_| camp == Camp::Coalition)
            {
                require!(
                    nation != Nation::Turkey,
                    "16.10",
                    "no Coalition aircraft support a combat with the Turks"
                );
                if self.game.uses(Optional::NationalSupport) {
                    require!(!nation.is_kurdish(), "16.5", "no aircraft support the Kurds");
                    require!(
                        nation != Nation::Uk || plane.nation == Nation::Uk,
                        "16.5",
                        "only British aircraft support British units"
                    );
                }
            }
        }
        self.check_pair(camp, group)
    }

    /// 5.8.1: a hex on a sector's border is watched from both sides.
    fn has_radar(&self, target: Target) -> bool {
        let covers = |sector: &Sector| match (target, self.hex_of(target)) {
            (Target::Palace, _) => *sector == Sector::Central,
            (_, Some(hex)) => self.spot(hex).is_in(*sector),
            _ => self.site_of(target).is_some_and(|site| site.sector == *sector),
        };
        Sector::ALL
            .into_iter()
            .filter(covers)
            .any(|sector| self.working(Function::Radar, Some(sector)) > 0)
    }

    pub fn is_untouchable(&self, id: UnitId) -> bool {
        self.game.counters.air.get(&id).is_some_and(Plane::is_untouchable)
    }

    /// 5.3.1(2), 5.4.1.
    pub fn check_reply(&self, mission: &Mission, reply: Group) -> Result<(), Fault> {
        let camp = self.position.side.enemy();
        if reply.fighter.is_some() {
            let quarry = mission.group.units().next();
            require!(quarry.is_some(), "5.3", "there are no aircraft to intercept");
            require!(
                quarry.is_some_and(|id| !self.is_untouchable(id)),
                "5.4.1",
                "stealth aircraft and missiles cannot be intercepted"
            );
            require!(
                camp != Camp::Iraq || self.has_radar(mission.target),
                "5.4.1",
                "no radar is left in that air sector"
            );
        }
        let Target::Battle(hex) = mission.target else {
            require!(reply.strike.is_none(), "5.3.1", "ground support needs a ground combat");
            return self.check_pair(camp, reply);
        };
        self.check_support(camp, reply, &self.combatants(&mission.attackers, hex))
    }

    /// The other side's aircraft that could answer a mission alone, in the role that `role` gives.
    pub fn repliers(&self, mission: &Mission, role: fn(UnitId) -> Group) -> Vec<&'a Plane> {
        let mut planes = self.ready(self.position.side.enemy());
        planes.retain(|plane| self.check_reply(mission, role(plane.id)).is_ok());
        planes
    }
}

impl Group {
    pub fn supporting(id: UnitId) -> Self {
        Self { strike: Some(id), fighter: None }
    }

    pub fn intercepting(id: UnitId) -> Self {
        Self { strike: None, fighter: Some(id) }
    }
}

impl Play<'_, '_> {
    fn take_off(&mut self, group: Group) {
        self.position
            .used
            .extend(group.units().filter(|id| self.game.counters.air.contains_key(id)));
    }

    pub fn declare(&mut self, mission: Mission) {
        let Mission { target, group, .. } = mission;
        self.take_off(group);
        self.table.rule(Ruling::Declared { target, units: mission.attackers.clone(), group });
        self.position.missions.push(mission);
    }

    pub fn reply(&mut self, index: usize, reply: Group) {
        self.take_off(reply);
        let Some(mission) = self.position.missions.get_mut(index) else { return };
        mission.reply = reply;
        if reply != Group::default() {
            self.table.rule(Ruling::Replied { target: mission.target, group: reply });
        }
    }

    /// 5.2, 13.1: each stage is done for every mission before the next stage begins.
    pub fn launch(&mut self) {
        let stages: [fn(usize) -> Step; 4] = [
            |mission| Step::Reply { mission },
            |mission| Step::AirCombat { mission },
            |mission| Step::AntiAir { mission },
            |mission| Step::Resolve { mission },
        ];
        let count = self.position.missions.len();
        self.position.pending = stages
            .into_iter()
            .flat_map(|stage| (0..count).map(stage))
            .chain([Step::Land])
            .collect();
    }
}
