//! Sample orders for each phase, for an order template.

use crate::actions::purchases::buying_phase;
use crate::rules::field::{Field, ids};
use crate::rules::position::Phase;
use fieldpost_rules::Id;
use fieldpost_rules::words::quoted;

pub type Example = (&'static str, String);

impl Field<'_> {
    pub fn names(self, places: impl IntoIterator<Item = Id>) -> String {
        quoted(places.into_iter().map(|place| self.name(place)))
    }

    /// A sample of each order that the rest of the player turn may take.
    pub fn examples(self) -> Vec<Example> {
        let (position, theater) = (self.position, &self.game.theater);
        let (phase, ready) = (position.phase, position.ready);
        let mut examples = Vec::new();
        let mut offer = |due: Phase, verb: &'static str, keys: Option<String>| {
            let ahead = phase <= due && phase.is_set_up() == due.is_set_up();
            examples.extend(keys.filter(|_| ahead).map(|keys| (verb, format!("{verb} = {keys}"))));
        };
        let buying = buying_phase(position);
        let next =
            self.undeployed().next().and_then(|unit| Some((unit.id, self.suggested_place(unit)?)));
        let stronghold = self.strongholds_left().next();
        let (march, haul) = (self.sample_march(false), self.sample_march(true));
        let front = self.contested().pop_first().or(march.as_ref().map(|sample| sample.1));
        let worn = position.reduced.iter().filter(|id| self.is_supported(**id));

        offer(
            Phase::Activation,
            "activate",
            self.untried_bases().next().map(|base| self.names([base])),
        );
        offer(
            Phase::Deployment,
            "place",
            next.map(|(unit, at)| format!("[\"{unit}\"]\nat = {}", self.names([at]))),
        );
        offer(
            Phase::Deployment,
            "recruit",
            Some(self.names(theater.where_is(|space| space.kurdish))),
        );
        let strike =
            (ready.air > 0 || ready.sof > 0).then(|| format!("{}\nsof = {}", ready.air, ready.sof));
        offer(Phase::JointStrike, "strike", strike);
        offer(buying, "buy", Some("\"air\"\ncount = 1".to_owned()));
        offer(buying, "mobilize", self.for_sale().next().map(|unit| quoted([unit.id])));
        offer(Phase::Mobilization, "refit", worn.clone().next().map(|_| quoted(worn)));
        offer(
            Phase::Intelligence,
            "isr",
            stronghold.filter(|_| ready.isr > 0).map(|at| self.names([at])),
        );
        let stack = position.units.values().next().filter(|_| ready.engineer > 0);
        offer(
            Phase::Maneuver,
            "engineer",
            stack.map(|at| format!("\"{}\"\nwork = \"mobility\"", self.name(*at))),
        );
        offer(Phase::Maneuver, "move", march.map(|sample| sample.0));
        offer(Phase::Combat, "attack", front.map(|place| self.sample_plan(place)));
        offer(Phase::Logistics, "move", haul.map(|sample| sample.0));
        let quarry =
            position.targets.keys().next().copied().or(stronghold).filter(|_| ready.sof > 0);
        let kurds = self.names(theater.where_is(|space| space.kurdish).take(1));
        offer(
            Phase::SpecialOperations,
            "capture",
            quarry.map(|at| format!("{}\nguerrillas = {kurds}", self.names([at]))),
        );
        let declare = "true\nif = { track_at_least = { final-vp = 71 } }".to_owned();
        offer(
            Phase::SpecialOperations,
            "declare",
            (self.strongholds_left().count() <= 2).then_some(declare),
        );
        examples
    }

    /// The keys of an order that takes a strong unit one space up its vector, and that space.
    fn sample_march(self, logistics: bool) -> Option<(String, Id)> {
        let fresh = self.forces().filter(|(unit, _)| unit.is_logistics() == logistics);
        let steps = fresh.filter_map(|(unit, at)| {
            let ahead =
                self.game.theater.lines_through(at).filter_map(|(_, ahead)| ahead.first().copied());
            let to = ahead.min_by_key(|to| self.is_hostile(*to) == logistics)?;
            self.check_departure(unit.id, &[to]).ok().map(|_| (unit, to))
        });
        let (unit, to) = steps.max_by_key(|(unit, _)| (!unit.airborne, self.strength(unit)))?;
        let by = if logistics {
            ""
        } else {
            "\nby = \"ground\"  # or administrative, naval, amphibious, air"
        };
        Some((format!("[\"{}\"]\nto = {}{by}", unit.id, self.names([to])), to))
    }

    fn sample_plan(self, place: Id) -> String {
        let (behind, ahead) = self.game.theater.lines_through(place).next().unwrap_or_default();
        format!(
            "\"{}\"\nair = {}\nfire = \"measured\"  # or heavy, all; `dice = 6` sets a limit\nlosses = {}\nfight_on_at = \"1:1\"\nwithdraw = {}\npursue = {}\nrolling_air = 0",
            self.name(place),
            self.position.ready.air.min(2),
            quoted(ids(self.fighters(place).take(2))),
            self.names(behind.into_iter().take(1)),
            self.names(ahead.iter().copied().take(1)),
        )
    }
}
