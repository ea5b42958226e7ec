//! The decision at hand, for an order template.

use crate::rules::air_transport::Delivery;
use crate::rules::counters::Camp;
use crate::rules::field::{Field, Piece, ids};
use crate::rules::moves::{Due, Move};
use crate::rules::position::{Fate, Phase};
use crate::view::examples::Example;
use fieldpost_rules::board::Hex;
use fieldpost_rules::words::{join, list, quoted};
use fieldpost_rules::{Briefing, Section, Sorting};

const TAKE_THE_SUGGESTION: &str = "[[order]]\nsetup = \"suggested\"\n";

const KEY: &str = "Ground units show [air defense]combat-movement, and air units air-ground-range.";

impl<'a> Field<'a> {
    pub fn briefing(&self, camp: Camp) -> Briefing {
        let mut briefing = match self.interruption() {
            Some((task, example)) => self.brief_interruption(task, example),
            None if self.position.phase.is_set_up() => self.brief_set_up(camp, self.position.phase),
            None => self.brief_turn(camp, self.position.phase),
        };
        briefing.sections.retain(|section| !section.lines.is_empty());
        briefing
    }

    fn brief_set_up(&self, camp: Camp, phase: Phase) -> Briefing {
        let mut task = vec![format!(
            "Set up your forces ({}). The order below takes the suggested set-up; `place` orders after it shift single units. A hex holds two mobile units, two air units, a base and a guerrilla unit (8.3).",
            self.game.scenario.rule()
        )];
        if phase == Phase::SetUp && self.has_phase(Phase::Uprising) {
            task.push("The Revolution is then rolled, and guerrillas and objective markers go to their suggested cities. To choose these yourself, add `place` orders for them last. To see the dice first, end with a `pass` order and then a `stop`.".to_owned());
        }
        let roster = self.to_set_up().into_iter().map(|counter| {
            let billet = self.billet(counter.id).zip(counter.nation.home());
            let region = match billet {
                Some((billet, home)) => format!("{billet} {home}"),
                None if counter.is_revolutionary_guard() => {
                    "in a city of Iran, the first in the capital".to_owned()
                }
                None => "in Kurdistan".to_owned(),
            };
            let station = counter
                .station
                .as_ref()
                .map(|name| format!("; suggested {name}"))
                .unwrap_or_default();
            format!("{} {}: {region}{station}", self.tag(counter), counter.name)
        });
        let sample = self.suggestion().and_then(|play| match play {
            Move::Place { units, hex } => {
                Some(("place", format!("place = {}\nat = \"{hex}\"", quoted(units))))
            }
            Move::PlaceMarker { marker, hex } => {
                Some(("place", format!("place = \"{marker}\"\nat = \"{hex}\"")))
            }
            _ => None,
        });
        Briefing {
            sections: vec![
                Section::new("What to do", task),
                Section::new("The war", self.state_of_the_war()),
                Section::new("Units to place", roster),
                Section::new("Objective markers", self.marker_lines()),
                Section::new("Already placed", self.stack_lines(camp)),
                Section::new("Enemy forces", self.stack_lines(camp.enemy())),
            ],
            suggested: TAKE_THE_SUGGESTION.to_owned(),
            examples: sample.into_iter().collect(),
        }
    }

    fn roster_line(&self, piece: &Piece<'_>, phase: Phase) -> String {
        let mut notes: Vec<String> = self.states(piece).into_iter().map(str::to_owned).collect();
        if phase <= Phase::Supply && !piece.flying {
            notes.extend(match self.support(piece).map(|way| (way, self.price(way))) {
                None => Some("out of support".to_owned()),
                Some((_, 0)) => None,
                Some((_, price)) => Some(format!("supply\u{a0}{price}")),
            });
        }
        notes.extend(self.position.moved.contains(&piece.id).then(|| "has moved".to_owned()));
        notes.insert(0, self.label(piece.hex));
        format!(
            "{:<11} {:<7} {:<13} {}",
            piece.id,
            self.factors(piece.counter),
            piece.counter.kind,
            notes.join(", ")
        )
    }

    fn airlift_lines(&self) -> Vec<String> {
        let prices = &self.game.charts.atp;
        let fares = self
            .reserve(Camp::Allied)
            .filter_map(|one| Some(format!("{}\u{a0}{}", one.id, self.airlift_price(one)?)));
        let fares: Vec<String> = fares.collect();
        let airfields = |garrisoned: bool| {
            let open = self.game.land.airfields().filter(|hex| {
                self.controller(*hex).is_some()
                    && !self.is_held_by_opfor(*hex)
                    && (self.delivery(*hex) == Delivery::GarrisonedAirfield) == garrisoned
            });
            list(open.map(|hex| self.label(hex)))
        };
        if fares.is_empty() {
            return Vec::new();
        }
        vec![
            format!("ATP to a garrisoned airfield: {}.", fares.join(", ")),
            format!(
                "Airborne units and rangers pay {} to an empty airfield, and {} to drop on clear or desert.",
                prices.to_empty_airfield, prices.parachute_drop
            ),
            format!("Garrisoned: {}.", airfields(true)),
            format!("Empty: {}.", airfields(false)),
        ]
    }

    fn brief_turn(&self, camp: Camp, phase: Phase) -> Briefing {
        let ahead = |wanted: Phase| phase <= wanted && self.has_phase(wanted);
        let steps = [
            (Phase::Caper, "reveal"),
            (Phase::Basing, "land"),
            (Phase::Reinforcement, "place"),
            (Phase::Supply, "supply"),
            (Phase::Refit, "refit"),
            (Phase::SpecialOperations, "mission"),
            (Phase::AirTransport, "airlift"),
            (Phase::AirMovement, "fly"),
            (Phase::AirStrikes, "strike"),
            (Phase::Movement, "move"),
            (Phase::Amphibious, "sealift"),
            (Phase::Combat, "attack"),
        ];
        let verbs = steps.into_iter().filter(|(phase, _)| ahead(*phase)).map(|(_, verb)| verb);
        let mut task = vec![format!(
            "Give your orders in this order, leaving out any that you do not need: {}.",
            join(verbs, ", ")
        )];
        task.extend(
            ahead(Phase::Caper)
                .then(|| "The hostage caper lets you `reveal` two markers (26.6).".to_owned()),
        );
        let bill: u32 = self.supply_bill().iter().map(|(_, price)| price).sum();
        task.extend((ahead(Phase::Supply) && bill > 0).then(|| {
            format!("Unless you order otherwise, supply takes the first {bill} ATP, and a little more for aircraft that land.")
        }));
        let to_place = ahead(Phase::Reinforcement)
            && self.reserve(camp).any(|one| !one.nation.is_expeditionary());
        task.extend(to_place.then(|| {
            "The order below puts your reinforcements at their usual stations. Any `land` or `place` orders go before it.".to_owned()
        }));
        let mut own: Vec<Piece<'_>> = self.of(camp).collect();
        own.order_by(|piece| piece.hex);
        let targets = self
            .targets()
            .into_iter()
            .map(|hex| (hex, ids(&self.able_to_attack(hex))))
            .filter(|(_, able)| !able.is_empty());
        let examples = self
            .examples()
            .into_iter()
            .filter(|(phase, _)| ahead(*phase))
            .filter_map(|(_, example)| example);
        Briefing {
            sections: vec![
                Section::new("What to do", task),
                Section::new("The war", self.state_of_the_war()),
                Section::new("Objective markers", self.marker_lines()),
                Section::new(
                    "Your units",
                    own.first()
                        .map(|_| KEY.to_owned())
                        .into_iter()
                        .chain(own.iter().map(|piece| self.roster_line(piece, phase))),
                ),
                Section::new("Off the map", self.off_map_lines(camp)),
                Section::new(
                    "Air transport",
                    if ahead(Phase::AirTransport) { self.airlift_lines() } else { Vec::new() },
                ),
                Section::new(
                    "Hexes you could attack from where you stand",
                    targets.map(|(hex, able)| format!("{}: by {}", self.label(hex), list(able))),
                ),
                Section::new("Enemy forces", self.stack_lines(camp.enemy())),
            ],
            suggested: if to_place { TAKE_THE_SUGGESTION.to_owned() } else { String::new() },
            examples: examples.collect(),
        }
    }

    /// What an interruption asks for, with a sample answer; none in a phase.
    fn interruption(&self) -> Option<(String, Example)> {
        let place =
            self.position.battle.as_ref().map(|battle| self.label(battle.hex)).unwrap_or_default();
        let casualties = ids(&self.casualties());
        let choose = ("choose", format!("choose = {}", quoted(&casualties)));
        Some(match Due::of(self.position) {
            Due::Phase(_) => return None,
            Due::Reveal => (
                format!(
                    "Your units in {place} are attacked. Turn up the marker there, or decline with `reveal = []`."
                ),
                ("reveal", format!("reveal = {}", quoted(self.marker_under_attack()))),
            ),
            Due::Interdiction => (
                format!(
                    "Enemy units have moved under {}. Say whether to attack them.",
                    list(ids(&self.interdictors()))
                ),
                ("interdict", "interdict = true".to_owned()),
            ),
            Due::Loss(fate) => {
                let fate = match fate {
                    Fate::Reduce => "loses a step",
                    Fate::Eliminate => "is eliminated",
                    Fate::Abort => "aborts",
                    Fate::Retreat => "retreats",
                };
                (
                    format!(
                        "In the battle for {place}, choose which of {} {fate}.",
                        list(&casualties)
                    ),
                    choose,
                )
            }
            Due::Retreat => {
                let (piece, hexes) = self.retreater()?;
                let ends: Vec<Hex> = self.retreats(&piece, hexes).into_keys().collect();
                let task = format!(
                    "{} must retreat from {}. It may end in {}.",
                    piece.id,
                    self.label(piece.hex),
                    join(ends.iter().map(|hex| self.label(*hex)), ", ")
                );
                (task, ("retreat", format!("retreat = {}", quoted(ends))))
            }
            Due::Rebase => {
                let id = self.homebound()?.id;
                let bases = self.havens();
                let words = bases
                    .iter()
                    .map(|base| base.hex().map_or("its display".to_owned(), |hex| self.label(hex)));
                (
                    format!("{id} must land now. Its choices are {}.", list(words)),
                    ("land", format!("land = {}\nat = {}", quoted([id]), quoted(bases))),
                )
            }
            Due::Advance => (
                format!("{place} is clear. Choose the units that advance."),
                ("advance", format!("advance = {}", quoted(ids(&self.advancers())))),
            ),
            Due::Overstack => (
                format!(
                    "A hex is overstacked. Choose which of {} is eliminated.",
                    list(&casualties)
                ),
                choose,
            ),
        })
    }

    fn brief_interruption(&self, task: String, example: Example) -> Briefing {
        let due = Due::of(self.position);
        let planned = self.interdiction(&[]).and_then(|play| self.battle_of(&play)?.ok());
        let battle = planned.or(self.position.battle.clone().filter(|_| due == Due::Reveal));
        let mut sections = vec![
            Section::new("What to do", [task]),
            Section::new(
                "The battle as it stands",
                battle.iter().flat_map(|battle| self.prospects(battle)),
            ),
        ];
        sections.extend(self.survey());
        Briefing { sections, suggested: String::new(), examples: vec![example] }
    }
}
