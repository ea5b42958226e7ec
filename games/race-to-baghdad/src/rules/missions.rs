//! Joint strikes, ISR and special operations (9.0, 11.0, 24.0).
//!
//! In each of these phases every asset is committed before any rolls, so one move is the phase.

use crate::rules::counters::Asset;
use crate::rules::field::{Field, Umpire, all_differ};
use crate::rules::rulings::{Mission, Reason, Ruling};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Better, Fault, Id};

impl Field<'_> {
    /// 9.2, 34.2.
    pub fn check_strike(self, air: u8, sof: u8) -> Result<(), Fault> {
        require!(air > 0 || sof > 0, "9.2", "a joint strike needs an air strike or a SOF team");
        self.check_assets(Asset::Air, air.into(), "9.2")?;
        self.check_assets(Asset::Sof, sof.into(), "9.2")
    }

    fn is_in_iraq(self, place: Id) -> bool {
        self.game.theater.has(place) && !self.space(place).is_base()
    }

    /// 11.2.
    pub fn check_watch(self, places: &[Id]) -> Result<(), Fault> {
        require!(all_differ(places), "11.2", "a space takes only one ISR asset");
        let inland = places.iter().all(|place| self.is_in_iraq(*place));
        require!(inland, "11.2", "ISR assets go to spaces in Iraq");
        self.check_assets(Asset::Isr, places.len(), "11.2")
    }

    /// 24.6, 37.3.
    pub fn check_capture(self, place: Id) -> Result<(), Fault> {
        let name = self.name(place);
        require!(
            self.position.targets.contains_key(&place),
            "24.6",
            "{name} has no revealed target"
        );
        require!(!self.is_hostile(place), "24.6", "Iraqi units guard the target in {name}");
        Ok(())
    }

    /// 24.5, 36.1.
    pub fn check_uprising(self, place: Id) -> Result<(), Fault> {
        let (space, name) = (self.space(place), self.name(place));
        require!(!space.stronghold, "24.5", "{name} is a regime stronghold");
        require!(self.is_in_iraq(place), "36.1", "Peshmerga cannot be raised in {name}");
        require!(!space.sunni, "12.2", "{name} is in the Sunni Triangle, closed to Peshmerga");
        Ok(())
    }

    /// 24.2.
    pub fn check_missions(self, captures: &[Id], guerrillas: &[Id]) -> Result<(), Fault> {
        let spread = all_differ(captures) && all_differ(guerrillas);
        require!(spread, "24.2", "a space takes only one SOF team for each kind of mission");
        captures.iter().try_for_each(|place| self.check_capture(*place))?;
        guerrillas.iter().try_for_each(|place| self.check_uprising(*place))?;
        self.check_assets(Asset::Sof, captures.len() + guerrillas.len(), "24.2")
    }
}

impl Umpire<'_, '_> {
    /// Rolls for one asset, and returns whether it succeeded.
    fn attempt(&mut self, mission: Mission, asset: Asset, place: Option<Id>) -> bool {
        if self.position.ending.is_some() {
            return false;
        }
        let purpose = match mission {
            Mission::JointStrike => "joint-strike",
            Mission::Isr => "isr",
            Mission::Guerrillas => "guerrilla-mobilization",
            Mission::Capture => "target-capture",
        };
        let roll = self.roll(purpose, Better::High);
        let result = self.game.charts.missions.of(mission).read(roll);
        if result.lost {
            // 29.3: back to the mobilization box.
            self.position.ready[asset] = self.position.ready[asset].saturating_sub(1);
        } else {
            self.use_up(asset, 1);
        }
        self.rule(Ruling::Mission { mission, asset, place, roll, result });
        self.score(Reason::Mission, -i32::from(result.penalty));
        result.success
    }

    /// 9.2, 9.4.
    pub fn strike(&mut self, air: u8, sof: u8) {
        for asset in [vec![Asset::Air; air.into()], vec![Asset::Sof; sof.into()]].concat() {
            if self.attempt(Mission::JointStrike, asset, None) {
                self.shift_command(false, false);
            }
        }
        self.end_phase();
    }

    /// 11.2 to 11.4.
    pub fn watch(&mut self, places: &[Id]) {
        for &place in places {
            if self.attempt(Mission::Isr, Asset::Isr, Some(place)) {
                self.position.this_turn.watched.insert(place);
                self.reveal(place);
            }
        }
        self.end_phase();
    }

    /// 24.3, 24.4, 24.7, 24.8, 37.4.
    pub fn run_missions(&mut self, captures: &[Id], guerrillas: &[Id]) {
        for &place in captures {
            if self.attempt(Mission::Capture, Asset::Sof, Some(place))
                && let Some(target) = self.position.targets.remove(&place)
            {
                self.position.captured.insert(target);
                self.rule(Ruling::Captured { place, target });
                let worth = self.game.counters.targets.get(&target).map_or(0, |one| one.vp);
                self.score(Reason::Capture, worth.into());
            }
        }
        for &place in guerrillas {
            if self.attempt(Mission::Guerrillas, Asset::Sof, Some(place)) {
                self.raise_peshmerga(place);
            }
        }
        self.end_phase();
    }
}
