//! The position in words, and the decision at hand for an order template.

use std::collections::BTreeMap;

use super::counters::{Camp, Mobility};
use super::field::{Field, Piece, ids};
use super::moves::Due;
use super::position::{Phase, Season, Sequence, Step};
use crate::board::Hex;
use crate::rules::words::{join, list, quoted};
use crate::rules::{Briefing, Section};

impl Field<'_> {
    /// What sets a unit apart just now.
    fn states(&self, piece: &Piece<'_>) -> Vec<&'static str> {
        let playing = !self.position.phase.is_set_up();
        let states = [
            (piece.reduced, "reduced"),
            (piece.dismounted, "dismounted"),
            (playing && !self.in_supply(piece), "out of supply"),
            (playing && self.in_zone(piece.hex, piece.camp()), "pinned"),
            (self.is_mired(piece), "mired"),
        ];
        states.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word).collect()
    }

    /// One line for each stack of a side.
    fn stack_lines(&self, camp: Camp) -> Vec<String> {
        let mut stacks: BTreeMap<Hex, Vec<String>> = BTreeMap::new();
        for piece in self.of(camp) {
            let states = self.states(&piece);
            let note =
                if states.is_empty() { String::new() } else { format!(" ({})", states.join(", ")) };
            stacks.entry(piece.hex).or_default().push(format!(
                "{}\u{a0}{}{note}",
                piece.id,
                piece.factors()
            ));
        }
        stacks
            .into_iter()
            .map(|(hex, units)| format!("{}: {}", self.label(hex), units.join(", ")))
            .collect()
    }

    fn state_of_the_war(&self) -> Vec<String> {
        let (game, position) = (self.game, self.position);
        let mut lines = vec![
            format!("Game turn {} of {}.", position.turn, game.scenario.turns),
            format!(
                "MIPPs: {}. The Coalition loses if they end above {}.",
                position.mipps, game.scenario.mipp_limit
            ),
        ];
        for (&country, needed) in &game.scenario.cities_to_take {
            let held = |camp| {
                let cities: Vec<_> = game
                    .land
                    .cities(country)
                    .filter(|city| game.controller(position, *city) == camp)
                    .collect();
                if cities.is_empty() {
                    "none".to_owned()
                } else {
                    join(cities.into_iter().map(|city| self.label(city)), ", ")
                }
            };
            lines.push(format!(
                "Cities of {country} (the Coalition needs {needed}). Coalition: {}. Militant: {}.",
                held(Camp::Coalition),
                held(Camp::Militant)
            ));
        }
        if position.phase != Phase::Over && position.next_check <= game.scenario.turns.into() {
            lines
                .push(format!("The next reconstitution check is on turn {}.", position.next_check));
        }
        lines.extend(position.season.map(|season| {
            let season = if season == Season::Wet { "wet" } else { "dry" };
            format!(
                "The season is {season} and the weather {}.",
                if position.bad_weather.is_some() { "bad" } else { "good" }
            )
        }));
        lines.extend(
            position.aerial_supply.map(|hex| format!("Aerial supply is in {}.", self.label(hex))),
        );
        lines
    }

    pub fn survey(&self) -> Vec<Section> {
        let mut sections = vec![Section::new("The war", self.state_of_the_war())];
        for camp in [Camp::Coalition, Camp::Militant] {
            let of_camp = |id: &&_| {
                self.game
                    .counters
                    .units
                    .get(id)
                    .is_some_and(|counter| counter.nation.camp() == camp)
            };
            let lost: Vec<_> = self.position.eliminated.iter().filter(of_camp).collect();
            let lost = (!lost.is_empty()).then(|| format!("Eliminated: {}", join(lost, ", ")));
            sections.push(Section::new(
                format!("{camp} forces"),
                self.stack_lines(camp).into_iter().chain(lost),
            ));
        }
        sections.retain(|section| !section.lines.is_empty());
        sections
    }

    pub fn briefing(&self, camp: Camp) -> Briefing {
        match Due::of(self.position) {
            Due::SetUp => self.brief_set_up(camp),
            Due::Step(step) => self.brief_step(step),
            due => self.brief_turn(due, camp),
        }
    }

    fn brief_set_up(&self, camp: Camp) -> Briefing {
        let (game, scenario) = (self.game, &self.game.scenario);
        let limit = if camp == Camp::Coalition {
            "three units"
        } else {
            "three divisions, a smaller unit counting a third"
        };
        let mut task = vec![format!(
            "Set up your forces ({}). A hex holds {limit} (6.1). The order below takes the suggested set-up; `place` orders after it shift single units.",
            scenario.set_up_rule(camp)
        )];
        if camp == Camp::Militant && scenario.kurds_hold_out {
            task.push("Kurdish territory is closed to you.".to_owned());
        }
        if camp == Camp::Militant && scenario.units_in_kuwait > 0 {
            task.push(format!(
                "At least {} units go in Kuwait, with one in each of {}.",
                scenario.units_in_kuwait,
                list(&scenario.siege_hexes)
            ));
            task.push(
                "Iraqis, Iranian regulars and Revolutionary Guards never share a hex.".to_owned(),
            );
        }
        let suggested = |id| {
            game.suggestions.stacks(camp).find(|(_, units)| units.contains(&id)).map(|(hex, _)| hex)
        };
        let unplaced = self.unplaced();
        let roster = unplaced.iter().map(|counter| {
            let hint = suggested(counter.id)
                .map(|hex| format!("; suggested {}", self.label(hex)))
                .unwrap_or_default();
            format!(
                "{} {} {}, {}: {}{hint}",
                counter.id,
                counter.full,
                counter.kind.mobility(),
                counter.name,
                game.describe_billet(counter)
            )
        });
        let sample =
            game.suggestions.stacks(camp).next().map(|(hex, units)| {
                ("place", format!("place = {}\nat = \"{hex}\"", quoted(units)))
            });
        Briefing {
            sections: vec![
                Section::new("What to do", task),
                Section::new("Units to place", roster),
                Section::new("Already placed", self.stack_lines(camp)),
                Section::new("Enemy forces", self.stack_lines(camp.enemy())),
            ],
            suggested: "[[order]]\nsetup = \"suggested\"\n".to_owned(),
            examples: sample.into_iter().collect(),
        }
    }

    fn brief_turn(&self, due: Due, camp: Camp) -> Briefing {
        let position = self.position;
        let opening = matches!(due, Due::Reconstitution | Due::Sequence);
        let fights_first =
            camp == Camp::Coalition && position.sequence == Some(Sequence::FightFirst);
        let moves = opening || due == Due::Movement || fights_first;
        let attacks = opening || due == Due::Combat || !fights_first && !self.moves_one_hex_only();
        let task = match due {
            Due::Reconstitution => {
                "A reconstitution check is due (9.2). Roll for it or call a rest, then give the turn's moves and attacks; they lapse if you roll a 5 or 6."
            }
            Due::Sequence => {
                "Give your moves and then your attacks, or your attacks and then your moves (5.3)."
            }
            _ if moves && attacks && due == Due::Movement => "Give your moves, then your attacks.",
            _ if moves && attacks => "Give your attacks, then your moves.",
            _ if moves => "Give your moves. No attacks follow.",
            _ => "Give your attacks.",
        };
        let mut own: Vec<Piece<'_>> = self.of(camp).collect();
        own.sort_by_key(|piece| piece.hex);
        let roster = own.iter().map(|piece| {
            let mut notes = self.states(piece);
            notes.extend(position.moved.contains(&piece.id).then_some("has moved"));
            notes.extend(position.fought.contains(&piece.id).then_some("has fought"));
            notes.insert(0, "");
            let factors = piece.factors().to_string();
            format!(
                "{:<12} {factors:<8} {:<13} {}{}",
                piece.id,
                piece.mobility(),
                self.label(piece.hex),
                notes.join(", ")
            )
        });
        let targets =
            self.targets().into_iter().filter(|_| attacks).map(|hex| {
                format!("{}: by {}", self.label(hex), list(ids(&self.able_to_attack(hex))))
            });

        let mut examples = Vec::new();
        let mut offer = |applies: bool, verb, keys: Option<String>| {
            examples.extend(keys.filter(|_| applies).map(|keys| (verb, keys)))
        };
        let convertible =
            |dismount| own.iter().find(|piece| self.check_conversion(piece, dismount).is_ok());
        offer(
            due == Due::Reconstitution,
            "reconstitution",
            Some("reconstitution = \"roll\"".to_owned()),
        );
        offer(opening, "sequence", Some("sequence = \"move-first\"".to_owned()));
        offer(
            moves,
            "dismount",
            convertible(true).map(|piece| format!("dismount = {}", quoted([piece.id]))),
        );
        offer(
            moves,
            "remount",
            convertible(false).map(|piece| format!("remount = {}", quoted([piece.id]))),
        );
        offer(moves, "move", self.sample_move(&own));
        offer(attacks, "attack", self.sample_attack(&own, camp));
        let airlift = camp == Camp::Coalition && self.check_aerial_supply().is_ok();
        let neediest = own.iter().min_by_key(|piece| self.in_supply(piece));
        offer(
            airlift,
            "aerial_supply",
            neediest.map(|piece| format!("aerial_supply = \"{}\"", piece.hex)),
        );
        Briefing {
            sections: vec![
                Section::new("What to do", [task.to_owned()]),
                Section::new("The war", self.state_of_the_war()),
                Section::new("Your units (attack-defense-movement)", roster),
                Section::new("Hexes you could attack from where you stand", targets),
                Section::new("Enemy forces", self.stack_lines(camp.enemy())),
            ],
            suggested: String::new(),
            examples,
        }
    }

    /// A move that is legal now.
    fn sample_move(&self, own: &[Piece<'_>]) -> Option<String> {
        own.iter().filter(|piece| self.check_free_to_move(piece).is_ok()).find_map(|piece| {
            let reach = self.reach(&[*piece], piece.hex, 6);
            let open = reach.hexes().map(|(hex, _)| hex).filter(|hex| {
                piece.hex.distance(*hex) == 1 && self.check_halt(&[*piece], *hex).is_ok()
            });
            let to: Vec<Hex> = open.take(2).collect();
            (!to.is_empty()).then(|| format!("move = {}\nto = {}", quoted([piece.id]), quoted(to)))
        })
    }

    /// An attack on the nearest enemy, by the units nearest to it.
    fn sample_attack(&self, own: &[Piece<'_>], camp: Camp) -> Option<String> {
        let fighters = || own.iter().filter(|piece| !piece.is(Mobility::Static));
        let gap = |hex: Hex| fighters().map(|piece| piece.hex.distance(hex)).min();
        let target = self.of(camp.enemy()).map(|piece| piece.hex).min_by_key(|hex| gap(*hex))?;
        let with = quoted(
            fighters()
                .filter(|piece| Some(piece.hex.distance(target)) == gap(target))
                .map(|piece| piece.id)
                .take(3),
        );
        Some(format!(
            "id = \"first\"\nattack = \"{target}\"\nwith = {with}\nif = {{ odds_at_least = \"3:1\" }}\nadvance = {with}"
        ))
    }

    fn brief_step(&self, step: Step) -> Briefing {
        let Some(battle) = &self.position.battle else { return Briefing::default() };
        let (place, defenders) = (self.label(battle.hex), ids(&self.defenders()));
        let choose = ("choose", format!("choose = {}", quoted(&defenders)));
        let (task, example) = match step {
            Step::OfferAerialSupply => (
                format!(
                    "Your units in {place} are attacked while out of supply. Supply them by air, or `pass`."
                ),
                ("aerial_supply", format!("aerial_supply = \"{}\"", battle.hex)),
            ),
            Step::OfferSupport | Step::Resolve => (
                format!(
                    "Your units in {place} are attacked. The 101st may support one defence a turn."
                ),
                ("support", "support = true".to_owned()),
            ),
            Step::InflictLoss | Step::TakeLoss => {
                (format!("Choose the unit in {place} that loses a step."), choose)
            }
            Step::KeepOne => (
                format!("Your stack in {place} cannot retreat. Choose the one unit that survives."),
                choose,
            ),
            Step::Retreat => {
                let options = self.retreats().options();
                let ways = join(
                    options
                        .iter()
                        .map(|(units, hex)| format!("{} to {}", list(units), self.label(*hex))),
                    "; ",
                );
                let hexes: std::collections::BTreeSet<Hex> =
                    options.iter().map(|(_, hex)| *hex).collect();
                (
                    format!("Retreat from {place}: {ways}."),
                    ("retreat", format!("retreat = {}", quoted(hexes))),
                )
            }
            Step::Advance => (
                format!("{place} is clear. Choose the units that advance."),
                ("advance", format!("advance = {}", quoted(self.advance_of(&battle.attackers)))),
            ),
        };
        let mut sections = vec![Section::new("What to do", [task])];
        if self.position.pending.contains(&Step::Resolve) {
            sections.push(Section::new(
                "The battle as it stands",
                self.game.prospects(&self.assess_battle(battle)),
            ));
        }
        sections.extend(self.survey());
        Briefing { sections, suggested: String::new(), examples: vec![example] }
    }
}
