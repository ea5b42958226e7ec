//! The decision at hand, for an order template.

use crate::rules::counters::{Camp, Mobility};
use crate::rules::field::{Field, Piece, ids};
use crate::rules::fire_support::Fire;
use crate::rules::moves::Due;
use crate::rules::position::Sequence;
use crate::rules::steps::Step;
use crate::view::advanced_briefing::Example;
use fieldpost_rules::board::Hex;
use fieldpost_rules::words::{join, list, quoted};
use fieldpost_rules::{Briefing, Section, SortedSet, Sorting};

impl Field<'_> {
    pub fn briefing(&self, camp: Camp) -> Briefing {
        let mut briefing = match Due::of(self.position) {
            Due::SetUp => self.brief_set_up(camp),
            Due::Step(step) => self.brief_pause(self.step_task(step)),
            Due::Scuds => self.brief_pause((
                "Choose the SSM sites that fire.".to_owned(),
                Some(self.sample_scuds()),
            )),
            Due::NuclearStrike => self.brief_pause((
                "A game turn begins. Attempt a nuclear strike, or `pass`.".to_owned(),
                self.sample_nuke(),
            )),
            due => self.brief_turn(due, camp),
        };
        briefing.sections.retain(|section| !section.lines.is_empty());
        briefing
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
        let waiting = game.counters.units.values().filter(|counter| self.is_waiting(counter));
        let roster = waiting.map(|counter| {
            let instead = game.counters.alternative(counter).filter(|other| self.sets_up(other));
            let instead =
                instead.map(|other| format!(", unless you use {}", other.id)).unwrap_or_default();
            let hint = suggested(counter.id)
                .map(|hex| format!("; suggested {}", self.label(hex)))
                .unwrap_or_default();
            let radius =
                counter.is_headquarters().then(|| format!(", radius {}", counter.radius()));
            format!(
                "{} {} {}{}, {}: {}{instead}{hint}",
                counter.id,
                counter.full,
                counter.kind.mobility(),
                radius.unwrap_or_default(),
                counter.name,
                game.describe_billet(counter)
            )
        });
        let sample = self.suggested_stacks().into_iter().next();
        let sample = sample
            .map(|(hex, units)| ("place", format!("place = {}\nat = \"{hex}\"", quoted(units))));
        let mut examples: Vec<Example> = sample.into_iter().collect();
        if self.targets_are_due() {
            let (lines, example) = self.brief_targets();
            task.extend(lines);
            examples.push(example);
        }
        examples.extend(self.sample_nuke().filter(|_| camp == Camp::Militant));
        Briefing {
            sections: vec![
                Section::new("What to do", task),
                Section::new("Units to place", roster),
                Section::new("Already placed", self.stack_lines(camp)),
                Section::new("Enemy forces", self.stack_lines(camp.enemy())),
            ],
            suggested: "[[order]]\nsetup = \"suggested\"\n".to_owned(),
            examples,
        }
    }

    fn brief_turn(&self, due: Due, camp: Camp) -> Briefing {
        let position = self.position;
        let opening = matches!(due, Due::Reconstitution | Due::Sequence);
        let fights_first =
            camp == Camp::Coalition && position.sequence == Some(Sequence::FightFirst);
        let moves = opening || due == Due::Movement || fights_first;
        let attacks =
            opening || due != Due::Movement || !fights_first && !self.moves_one_hex_only();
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
        own.order_by(|piece| piece.hex);
        let roster = own.iter().map(|piece| {
            let mut notes = self.states(piece);
            notes.extend(position.moved.contains(&piece.id).then(|| "has moved".to_owned()));
            notes.extend(position.fought.contains(&piece.id).then(|| "has fought".to_owned()));
            notes.insert(0, String::new());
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
        let airlift = camp == Camp::Coalition && self.check_aerial_supply().is_ok();
        let neediest = own.iter().min_by_key(|piece| self.in_supply(piece));
        offer(
            airlift,
            "aerial_supply",
            neediest.map(|piece| format!("aerial_supply = \"{}\"", piece.hex)),
        );
        offer(moves, "move", self.sample_move(&own));
        examples.extend(self.sample_flight().filter(|_| moves && camp == Camp::Coalition));
        let strikes = attacks && camp == Camp::Coalition && due != Due::Combat;
        examples.extend(self.sample_airstrike().filter(|_| strikes));
        examples.extend(
            self.sample_attack(&own, camp).filter(|_| attacks).map(|keys| ("attack", keys)),
        );
        examples.extend(self.sample_mission(camp).filter(|_| attacks));
        if camp == Camp::Militant {
            examples.extend(self.sample_reveal());
            examples.extend((!self.launches().is_empty()).then(|| self.sample_scuds()));
            examples.extend(self.sample_nuke());
        }
        let air = (strikes && self.can_strike_from_the_air())
            .then(|| "Airstrikes go just before the attacks (AG 2.4).".to_owned());
        Briefing {
            sections: vec![
                Section::new("What to do", [task.to_owned()].into_iter().chain(air)),
                Section::new("The war", self.state_of_the_war()),
                self.target_section(),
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
        let fighters = || {
            own.iter().filter(|piece| piece.factors().attack > 0 && !piece.is(Mobility::SpecialOps))
        };
        let gap = |hex: Hex| fighters().map(|piece| piece.hex.distance(hex)).min();
        let target = self.of(camp.enemy()).map(|piece| piece.hex).min_by_key(|hex| gap(*hex))?;
        let with = quoted(
            fighters()
                .filter(|piece| Some(piece.hex.distance(target)) == gap(target))
                .map(|piece| piece.id)
                .take(3),
        );
        let fires =
            Fire::ALL.into_iter().filter(|fire| self.game.check_arsenal(*fire, camp).is_ok());
        let fires: Vec<&str> = fires.map(Into::into).collect();
        let fires =
            if fires.is_empty() { String::new() } else { format!("\nuse = {}", quoted(fires)) };
        Some(format!(
            "id = \"first\"\nattack = \"{target}\"\nwith = {with}\nif = {{ odds_at_least = \"3:1\" }}\nadvance = {with}{fires}"
        ))
    }

    fn sample_nuke(&self) -> Option<Example> {
        let hex = *self.stacks_by_strength(Camp::Coalition).first()?;
        self.game.options.nuclear.then(|| ("nuke", format!("nuke = [\"{hex}\"]")))
    }

    /// What a step asks, and a sample answer.
    fn step_task(&self, step: Step) -> (String, Option<Example>) {
        let hex = match step {
            Step::Blast { hex, .. } => Some(hex),
            _ => self.battle().ok().map(|battle| battle.hex),
        };
        let place = hex.map(|hex| self.label(hex)).unwrap_or_default();
        let among = |verb, hexes: Vec<Hex>| Some((verb, format!("{verb} = {}", quoted(hexes))));
        let choose = Some(("choose", format!("choose = {}", quoted(ids(&self.victims())))));
        let support = Some(("support", "support = true".to_owned()));
        let attacked = format!("Your units in {place} are attacked");
        match step {
            Step::OfferAerialSupply => (
                format!("{attacked} while out of supply. Supply them by air, or `pass`."),
                hex.map(|hex| ("aerial_supply", format!("aerial_supply = \"{hex}\""))),
            ),
            Step::OfferSupport => {
                (format!("{attacked}. The 101st may support one defence a turn."), support)
            }
            Step::OfferFire(Fire::Chemicals) => (
                format!("{attacked}. Use chemicals on one hex of attackers, or `pass`."),
                among("chemicals", self.defensive_fire(Fire::Chemicals)),
            ),
            Step::OfferFire(fire) => {
                (format!("{attacked}. You may use {fire} once a game turn."), support)
            }
            Step::OfferReveal => {
                (format!("{attacked}. Turn markers face up, then `pass`."), self.sample_reveal())
            }
            Step::RevealBeforeAir => (
                "The Coalition is about to count its aircraft. Turn markers face up, then `pass`."
                    .to_owned(),
                self.sample_reveal(),
            ),
            Step::InflictLoss | Step::TakeLoss => {
                (format!("Choose the unit in {place} that loses a step."), choose)
            }
            Step::Blast { steps, .. } => (
                format!(
                    "The blast takes {steps} more from {place}. List the units that lose steps first."
                ),
                choose,
            ),
            Step::KeepOne => (
                format!("Your stack in {place} cannot retreat. Choose the one unit that survives."),
                choose,
            ),
            Step::Retreat => {
                let options = self.retreats().options();
                let way = |(units, hex): &(Vec<_>, Hex)| {
                    format!("{} to {}", list(units), self.label(*hex))
                };
                let hexes: SortedSet<Hex> = options.iter().map(|(_, hex)| *hex).collect();
                (
                    format!("Retreat from {place}: {}.", join(options.iter().map(way), "; ")),
                    among("retreat", hexes.into_iter().collect()),
                )
            }
            Step::Advance => (
                format!("{place} is clear. Choose the units that advance."),
                Some((
                    "advance",
                    format!("advance = {}", quoted(self.advance_of(&ids(&self.advancers())))),
                )),
            ),
            Step::Onward => (
                format!("Your units in {place} may advance one hex more, or `pass`."),
                among("onward", self.ways_onward().into_iter().map(|(hex, _)| hex).collect()),
            ),
            Step::MassiveResponse => (
                "Choose an enemy stack to remove, outside a town or city.".to_owned(),
                among("retaliate", self.stacks_in_the_open()),
            ),
            Step::Return(unit) => (
                format!("{unit} returns to the map. Choose where."),
                Some((
                    "place",
                    format!("place = \"{unit}\"\nat = {}", quoted(self.places_to_return(unit))),
                )),
            ),
            Step::Resolve | Step::ChemicalResponse | Step::Fallout { .. } | Step::CountAircraft => {
                ("There is nothing to decide.".to_owned(), None)
            }
        }
    }

    fn brief_pause(&self, (task, example): (String, Option<Example>)) -> Briefing {
        let mut sections = vec![Section::new("What to do", [task])];
        if let Ok(battle) = self.battle()
            && self.position.pending.contains(&Step::Resolve)
        {
            let prospects = self.game.prospects(&self.assess_battle(battle));
            sections.push(Section::new("The battle as it stands", prospects));
        }
        sections.extend(self.survey());
        Briefing { sections, suggested: String::new(), examples: example.into_iter().collect() }
    }
}
