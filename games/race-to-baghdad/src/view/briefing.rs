//! The decision at hand, for an order template.

use crate::actions::fire::Volume;
use crate::rules::charts::{Activation, Firer};
use crate::rules::counters::{Asset, Start};
use crate::rules::field::{Field, ids};
use crate::rules::position::{Phase, Step};
use crate::rules::spaces::Link;
use crate::view::examples::Example;
use crate::view::narration::dice_words;
use fieldpost_rules::words::{count, join, list, quoted};
use fieldpost_rules::{Briefing, Id, Section};

impl Field<'_> {
    pub fn briefing(self) -> Briefing {
        let (mut briefing, phase) = (Briefing::default(), self.position.phase);
        let task = match self.position.pending.last() {
            Some(step) => {
                let (task, example) = self.brief_step(step);
                briefing.examples.push(example);
                task
            }
            None if phase.is_set_up() => {
                briefing.suggested = "[[order]]\nsetup = \"suggested\"\n".to_owned();
                "Try for more bases if you wish, place the starting units, and buy what else you want. Victory points pay for everything. Activations go above the set-up order; put a `stop` after them to see the dice before you deploy.".to_owned()
            }
            None => "Give the orders for the rest of the turn, in this order: joint strike, purchases, ISR, moves, attacks, logistics moves, SOF missions. Every space that holds both sides is fought over, with or without an `attack` order. The referee then plays Iraq.".to_owned(),
        };
        briefing.sections.push(Section::new("What to do", [task]));
        briefing.sections.extend(self.survey());
        if phase.is_set_up() {
            self.brief_set_up(&mut briefing);
        }
        if phase <= Phase::Mobilization {
            briefing.sections.push(Section::new("For sale", self.price_list()));
        }
        if phase <= Phase::Logistics {
            briefing.sections.push(Section::new("The roads", self.road_list()));
        }
        briefing.examples.extend(self.examples());
        briefing
    }

    fn brief_set_up(self, briefing: &mut Briefing) {
        let bases = self.game.charts.activation.bases.iter();
        let bases = bases.filter(|(base, _)| !self.position.bases.contains_key(base)).map(
            |(base, attempt)| {
                let chances = |level| attempt.results.chances(|one| one == level);
                let (full, partial) = (chances(Activation::Full), chances(Activation::Partial));
                format!(
                    "{}: {} VP; full on {full} in 6, partial on {partial} in 6.",
                    self.name(*base),
                    attempt.cost
                )
            },
        );
        if self.position.phase == Phase::Activation {
            briefing.sections.push(Section::new("Bases to activate", bases));
        }
        let groups = [
            (Start::Base, "In any activated base"),
            (Start::Infiltrated, "In any activated base, or any space with no enemy"),
        ];
        let lines = groups.map(|(start, allowed)| {
            let units = self.undeployed().filter(|unit| unit.start == Some(start));
            format!("{allowed}: {}.", list(units.map(|unit| self.unit_words(unit))))
        });
        briefing.sections.push(Section::new("Units to place", lines));
    }

    fn price_list(self) -> Vec<String> {
        let costs = &self.game.charts.costs;
        let assets = Asset::ALL.map(|asset| {
            format!(
                "{} at {} VP",
                count(self.assets_for_sale(asset), asset.noun()),
                costs.assets[asset]
            )
        });
        let units = self.for_sale().map(|unit| {
            format!("{}, {}: {} VP.", self.unit_words(unit), unit.name, costs.of(unit.role).buy)
        });
        let worn = self.forces().filter(|(unit, _)| self.position.reduced.contains(&unit.id));
        let refits = worn
            .map(|(unit, _)| format!("Refit of {}: {} VP.", unit.id, costs.of(unit.role).refit));
        std::iter::once(format!("{}.", list(assets))).chain(units).chain(refits).collect()
    }

    fn road_list(self) -> Vec<String> {
        let theater = &self.game.theater;
        let stop = |place: &Id| {
            format!("{}{}", self.name(*place), if self.stops(*place) { "*" } else { "" })
        };
        let vectors = theater
            .vectors
            .iter()
            .map(|vector| format!("{}.", join(vector.iter().map(stop), " > ")));
        let laterals = theater.map.links().filter(|(.., link)| *link == Link::Lateral);
        let laterals =
            laterals.map(|(one, other, _)| format!("{}–{}", self.name(one), self.name(other)));
        let notes = [
            format!("Lateral routes: {}.", join(laterals, ", ")),
            "A move ends in a space marked *.".to_owned(),
        ];
        vectors.chain(notes).collect()
    }

    fn brief_step(self, step: &Step) -> (String, Example) {
        let chances = |firer| self.game.charts.battle.column(firer).chances(|hit| hit);
        let ways = || list(self.ways_out().into_iter().map(|to| self.name(to)));
        let (task, verb, keys) = match *step {
            Step::AirSupport => (
                format!(
                    "Commit air strikes, or none. Each rolls {}, and a die hits {} times in 6.",
                    dice_words(self.air_power()),
                    chances(Firer::Air)
                ),
                "air",
                "1".to_owned(),
            ),
            Step::Fire => (
                format!(
                    "Fire up to {}. A die hits {} times in 6, and each hit beyond {} costs 1 VP.",
                    dice_words(self.firepower()),
                    chances(Firer::Centcom),
                    self.foes().len()
                ),
                "dice",
                self.dice_for(Volume::Measured).to_string(),
            ),
            Step::Targets { hits } => (
                format!("Choose {} to eliminate.", count(hits, "Iraqi unit")),
                "targets",
                quoted(self.foes().iter().take(hits as usize).map(|foe| foe.id)),
            ),
            Step::Losses { hits } => (
                format!("Take {}.", count(hits, "hit")),
                "losses",
                quoted(self.spread_losses(hits, &[])),
            ),
            Step::FightOn => (
                format!("Fight a second round, or `withdraw` at 1 VP a unit. Open: {}.", ways()),
                "fight_on",
                "true".to_owned(),
            ),
            Step::Withdrawal => (
                format!("The battle is drawn, so withdraw. Open: {}.", ways()),
                "withdraw",
                self.names(self.ways_out()),
            ),
            Step::Pursuit { from } => {
                let (units, around) =
                    (ids(self.pursuers(from)), self.game.theater.map.around(from));
                let nearest =
                    around.map(|(to, _)| to).min_by_key(|to| self.game.theater.number(*to));
                (
                    format!(
                        "You have won in {}, and may pursue with {}.",
                        self.name(from),
                        list(&units)
                    ),
                    "pursue",
                    format!("{}\nwith = {}", self.names(nearest), quoted(units)),
                )
            }
            Step::Overstack => {
                let (ways, place) =
                    (self.ways_to_shed(), self.crowded().map_or("", |at| self.name(at)));
                let (units, places): (Vec<_>, Vec<_>) =
                    ways.iter().take(1).map(|(unit, to)| (unit.id, *to)).unzip();
                (
                    format!("{place} is overfull. Withdraw a unit, at 1 VP."),
                    "withdraw",
                    format!("{}\nwith = {}", self.names(places), quoted(units)),
                )
            }
            Step::Rebase { unit, .. } => (
                format!("The enemy has reached {unit}. Choose its base."),
                "rebase",
                self.names(self.active_bases()),
            ),
            Step::NextBattle => (
                "Choose the counterattack to fight next.".to_owned(),
                "battle",
                self.names(self.contested()),
            ),
            _ => (
                format!(
                    "You hold every stronghold, and may end the game at {} VP.",
                    self.projected_vp()
                ),
                "declare",
                "true".to_owned(),
            ),
        };
        (task, (verb, format!("{verb} = {keys}")))
    }
}
