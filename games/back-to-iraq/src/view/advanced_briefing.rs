//! What the Advanced Game adds to reports and order templates.

use crate::rules::advanced::airstrikes::Aircraft;
use crate::rules::advanced::rulings::Flight;
use crate::rules::advanced::targets::Target;
use crate::rules::counters::Camp;
use crate::rules::field::Field;
use crate::rules::position::Phase;
use fieldpost_rules::board::{Direction, Hex};
use fieldpost_rules::words::{count, join, quoted};
use fieldpost_rules::{Section, Sorting};

pub type Example = (&'static str, String);

impl Field<'_> {
    pub fn target_section(&self) -> Section {
        let targets = &self.position.targets;
        let hidden = |hex: &Hex| match self.known_target(*hex) {
            Some(target) => format!("{}: {}, face down", self.label(*hex), target.name()),
            None => format!("{}: face down", self.label(*hex)),
        };
        let shown = |(hex, target): (&Hex, &Target)| {
            let state = if targets.neutralized.contains(hex) { "neutralized" } else { "face up" };
            format!("{}: {}, {state}", self.label(*hex), target.name())
        };
        let unseen = |hex: &Hex| match self.known_target(*hex) {
            Some(target) => format!("{} in {}", target.name(), self.label(*hex)),
            None => self.label(*hex),
        };
        let gone = [
            ("Removed", self.game.target_words(&targets.removed)),
            ("Destroyed unseen", join(targets.removed_unseen.iter().map(unseen), ", ")),
        ];
        let gone = gone.into_iter().filter(|(_, all)| !all.is_empty());
        let lines = targets.face_up.iter().map(shown).chain(targets.face_down.iter().map(hidden));
        Section::new(
            "Strategic Targets",
            lines.chain(gone.map(|(fate, all)| format!("{fate}: {all}"))),
        )
    }

    pub fn advanced_state(&self) -> Vec<String> {
        let position = self.position;
        let mut lines = Vec::new();
        if position.air.unplaced() > 0 && position.phase != Phase::Over {
            let types = Aircraft::ALL.into_iter().map(|one| (one, self.aircraft_left(one)));
            let types =
                types.filter(|(_, left)| *left > 0).map(|(one, left)| format!("{left} {one}"));
            lines.push(format!(
                "The Coalition has {} this turn: at most {}.",
                count(position.air.unplaced(), "airstrike"),
                join(types, ", ")
            ));
        }
        lines.extend(position.air.raids.iter().map(|raid| {
            format!("Placed on {}: {} {}.", self.label(raid.hex), raid.count, raid.aircraft)
        }));
        if position.israel_intervenes {
            let ready =
                self.israelis_in_reserve().map(|one| format!(" {} may be flown in.", one.id));
            lines.push(format!("Israel has intervened.{}", ready.collect::<String>()));
        }
        let away = position.neutralized.iter();
        lines.extend(away.map(|(unit, turn)| format!("{unit} is neutralized until turn {turn}.")));
        if position.targets.war_aims_met() {
            lines.push("No WMD or Terrorist Base is left, which counts as a city (AG 1.6).".into());
        }
        lines
    }

    /// What to do about the Strategic Targets, and a sample order.
    pub fn brief_targets(&self) -> (Vec<String>, Example) {
        let kit = &self.game.kit;
        let mut mix = kit.markers.without(&[]);
        mix.dedup();
        let mix =
            mix.into_iter().map(|one| format!("{} {}", kit.markers.count(one), <&str>::from(one)));
        let task = vec![
            format!(
                "You choose {} Strategic Targets and draw {} more, for towns and cities (AG 1.1). The mix: {}.",
                kit.additions.chosen_targets,
                kit.additions.random_targets,
                join(mix, ", ")
            ),
            "Give `targets` after your units, and place Al-Nida after that: each Terrorist Base brings one, up to two. Without `targets` you take the suggested choice, dealt unseen over the safest places.".to_owned(),
        ];
        let kinds = quoted(self.suggested_kinds().into_iter().map(<&str>::from));
        let mut sites: Vec<Hex> = self.suggested_sites().into_iter().collect();
        sites.order_by(|hex| self.game.land.country(*hex));
        (task, ("targets", format!("targets = {kinds}\nat = {}\nshuffle = true", quoted(sites))))
    }

    /// A flight by a special operations unit, to a hex beside a target.
    pub fn sample_flight(&self) -> Option<Example> {
        let unit = self.of(Camp::Coalition).find(|piece| piece.counter.is_special_forces())?;
        let beside =
            self.mission_targets(Camp::Coalition).into_iter().map(|hex| hex.step(Direction::North));
        let open = |hex: &Hex| self.check_landing(Flight::Airborne, unit.counter, *hex).is_ok();
        let to: Vec<Hex> = beside.filter(open).take(1).collect();
        (!to.is_empty()).then(|| ("fly", format!("fly = \"{}\"\nto = {}", unit.id, quoted(to))))
    }

    pub fn sample_airstrike(&self) -> Option<Example> {
        let hex = *self.air_targets(Aircraft::Conventional).first()?;
        Some((
            "airstrike",
            format!("airstrike = \"{hex}\"\naircraft = \"conventional\"\ncount = 1"),
        ))
    }

    /// A mission by one of a side's units, against the nearest target.
    pub fn sample_mission(&self, camp: Camp) -> Option<Example> {
        let unit = self.of(camp).find(|piece| piece.counter.is_special_forces())?;
        let hex =
            self.mission_targets(camp).into_iter().min_by_key(|hex| hex.distance(unit.hex))?;
        let aim = *self.mission_aims(hex, camp).first()?;
        Some(("mission", format!("mission = \"{hex}\"\nby = \"{}\"\naim = \"{aim}\"", unit.id)))
    }

    pub fn sample_reveal(&self) -> Option<Example> {
        let hex = self.position.targets.face_down.first()?;
        Some(("reveal", format!("reveal = [\"{hex}\"]")))
    }

    pub fn sample_scuds(&self) -> Example {
        ("scuds", format!("scuds = {}", quoted(self.launches().into_iter().map(|(site, _)| site))))
    }
}
