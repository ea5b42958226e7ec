//! The decision at hand, for an order template.

use super::counters::{Camp, Counter, Kind};
use super::field::{Field, Piece, ids};
use super::moves::{Due, Move};
use super::options::Optional;
use super::position::{Fate, Phase};
use super::special::Mission;
use crate::board::Hex;
use crate::rules::words::{join, list, quoted};
use crate::rules::{Briefing, Section};

const TAKE_THE_SUGGESTION: &str = "[[order]]\nsetup = \"suggested\"\n";

const KEY: &str = "Ground units show [air defense]combat-movement, and air units air-ground-range.";

type Example = (&'static str, String);

impl<'a> Field<'a> {
    pub fn briefing(&self, camp: Camp) -> Briefing {
        let mut briefing = match Due::of(self.position) {
            Due::Phase(phase) if phase.is_set_up() => self.brief_set_up(camp, phase),
            Due::Phase(phase) => self.brief_turn(camp, phase),
            due => self.brief_interruption(due),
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
                let (enemy, ours) =
                    (self.enemy(*hex, Camp::Allied), self.presence(*hex, Camp::Allied));
                self.controller(*hex).is_some()
                    && !enemy.ground
                    && !enemy.air
                    && (ours.ground || self.is_lent(*hex)) == garrisoned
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
        own.sort_by_key(|piece| piece.hex);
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

    /// A sample of each order that applies, with its phase.
    fn examples(&self) -> Vec<(Phase, Option<Example>)> {
        let (side, land) = (self.position.side, &self.game.land);
        let waiting = |test: &dyn Fn(&Counter) -> bool| self.reserve(side).find(|one| test(one));
        let going = |verb, key, (unit, hex): (&Counter, Hex)| {
            (verb, format!("{verb} = {}\n{key} = \"{hex}\"", quoted([unit.id])))
        };
        let reveal = self
            .face_down()
            .next()
            .map(|(marker, _)| ("reveal", format!("reveal = {}", quoted([marker]))));
        let landing = self.aloft(side).find_map(|piece| {
            Some((
                "land",
                format!(
                    "land = {}\nat = \"{}\"",
                    quoted([piece.id]),
                    self.bases_for(&piece).first()?
                ),
            ))
        });
        let placing = waiting(&|one| !one.nation.is_expeditionary()).and_then(|one| {
            Some((one, self.nearest_to_station(one.station.as_ref(), self.deployments(one))?))
        });
        let hurt = self
            .position
            .eliminated
            .iter()
            .chain(&self.position.reduced)
            .find(|id| self.check_restore(**id).is_ok());
        let supply = self.supply_bill().last().map(|(piece, _)| {
            ("supply", format!("supply = \"all\"\nfirst = {}\nkeep = 10", quoted([piece.id])))
        });
        let refit = self.own().any(|piece| piece.reduced && piece.contingent.is_expeditionary());
        let mission = waiting(&|one| one.kind == Kind::Sof).and_then(|_| {
            let (mission, hex) = Mission::ALL
                .into_iter()
                .find_map(|one| Some((one, *self.mission_sites(one).first()?)))?;
            Some(("mission", format!("mission = \"{}\"\nat = \"{hex}\"", <&str>::from(mission))))
        });
        let by_worth =
            |hexes: &mut dyn Iterator<Item = Hex>| hexes.max_by_key(|hex| self.worth(*hex, side));
        let airlift = waiting(&|one| one.kind.is_airborne())
            .or(waiting(&|one| self.airlift_price(one).is_some()))
            .and_then(|one| {
                Some((
                    one,
                    by_worth(
                        &mut land
                            .airfields()
                            .filter(|hex| self.check_airlift(&[one.id], *hex).is_ok()),
                    )?,
                ))
            });
        let sortie = self.ready_to_fly().into_iter().find_map(|one| {
            let radius = self.mission_radius(one, false);
            Some((
                one,
                radius
                    .hexes
                    .into_iter()
                    .find(|hex| self.enemy(*hex, side).ground && self.has_room(*hex, &[one]))?,
            ))
        });
        let overhead = self
            .targets()
            .into_iter()
            .find(|hex| self.presence(*hex, side).flying && self.position.phase > Phase::Basing);
        let strike = overhead.or(sortie.map(|(_, hex)| hex)).map(|hex| {
            ("strike", format!("strike = \"{hex}\"\nif = {{ odds_at_least = \"2:1\" }}"))
        });
        let march = self.own().filter(|piece| self.can_move(piece)).find_map(|piece| {
            Some((
                piece.counter,
                land.around(piece.hex)
                    .find(|hex| self.check_march(&[piece.id], &[*hex]).is_ok())?,
            ))
        });
        let sealift = waiting(&|one| one.kind == Kind::Marine).and_then(|one| {
            Some((
                one,
                by_worth(
                    &mut land
                        .coast
                        .iter()
                        .copied()
                        .filter(|hex| self.check_sealift(&[one.id], *hex).is_ok()),
                )?,
            ))
        });
        let withdrawal = self.own().find(|piece| {
            self.game.uses(Optional::AmphibiousWithdrawal)
                && self.check_withdrawal(&[piece.id]).is_ok()
        });
        vec![
            (if side == Camp::Opfor { Phase::Combat } else { Phase::Caper }, reveal),
            (Phase::Basing, landing),
            (Phase::Reinforcement, placing.map(|found| going("place", "at", found))),
            (
                Phase::Reinforcement,
                hurt.map(|id| ("restore", format!("restore = {}", quoted([id])))),
            ),
            (Phase::Supply, supply),
            (Phase::Refit, refit.then(|| ("refit", "refit = \"all\"".to_owned()))),
            (Phase::SpecialOperations, mission),
            (Phase::AirTransport, airlift.map(|found| going("airlift", "to", found))),
            (Phase::AirMovement, sortie.map(|found| going("fly", "to", found))),
            (Phase::AirStrikes, strike),
            (Phase::Movement, march.map(|found| going("move", "to", found))),
            (Phase::Amphibious, sealift.map(|found| going("sealift", "to", found))),
            (
                Phase::Amphibious,
                withdrawal.map(|piece| ("withdraw", format!("withdraw = {}", quoted([piece.id])))),
            ),
            (Phase::Combat, self.attack_example()),
        ]
    }

    /// An attack on the enemy nearest to any of the side's units.
    fn attack_example(&self) -> Option<Example> {
        let fighters = self.own().filter(|piece| piece.is_ground() && !piece.counter.is_static());
        let pairs =
            fighters.flat_map(|piece| self.targets().into_iter().map(move |hex| (piece, hex)));
        let (piece, hex) = pairs.min_by_key(|(piece, hex)| piece.hex.distance(*hex))?;
        let with = quoted([piece.id]);
        Some((
            "attack",
            format!(
                "attack = \"{hex}\"\nwith = {with}\nif = {{ odds_at_least = \"3:1\" }}\nadvance = {with}"
            ),
        ))
    }

    fn brief_interruption(&self, due: Due) -> Briefing {
        let place =
            self.position.battle.as_ref().map(|battle| self.label(battle.hex)).unwrap_or_default();
        let casualties = ids(&self.casualties());
        let choose = ("choose", format!("choose = {}", quoted(&casualties)));
        let (task, example) = match due {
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
                let Some((piece, hexes)) = self.retreater() else { return Briefing::default() };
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
                let Some(Piece { id, .. }) = self.homebound() else { return Briefing::default() };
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
            Due::Overstack | Due::Phase(_) => (
                format!(
                    "A hex is overstacked. Choose which of {} is eliminated.",
                    list(&casualties)
                ),
                choose,
            ),
        };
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
