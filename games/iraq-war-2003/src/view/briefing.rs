//! The decision at hand, for an order template.

use crate::rules::charts::Function;
use crate::rules::counters::{Camp, Plane};
use crate::rules::field::{Field, Piece, ids};
use crate::rules::moves::{Due, Move};
use crate::rules::options::Optional;
use crate::rules::position::{Group, Phase, Target};
use crate::view::survey::line;
use fieldpost_rules::words::{count, list, quoted};
use fieldpost_rules::{Briefing, Section, SortedMap};

type Example = (&'static str, String);

fn example(verb: &'static str, value: String, rest: &str) -> Example {
    (verb, format!("{verb} = {value}{}{rest}", if rest.is_empty() { "" } else { "\n" }))
}

fn word(text: impl std::fmt::Display) -> String {
    format!("\"{text}\"")
}

impl Field<'_> {
    fn task(&self, due: &Due<'_>) -> Vec<String> {
        let say = |lines: &[&str]| lines.iter().map(|line| (*line).to_owned()).collect::<Vec<_>>();
        let operations = "Units then act one stack at a time: a `move`, with its `attack` straight after it. Separate stacks never combine, but each may attack the same hex in turn.";
        match due {
            Due::Phase(Phase::SetUp | Phase::Reinforcement) => {
                let mut zones = SortedMap::<_, Vec<String>>::new();
                self.waiting().iter().for_each(|one| {
                    zones.entry(one.zone).or_default().push(format!("{}\u{a0}{}", one.id, one.full))
                });
                let zones = zones
                    .into_iter()
                    .filter_map(|(zone, units)| line(&format!("Place {}", zone.words()), units));
                say(&["Place the units that you care about; the rest go where the suggestion has them."]).into_iter().chain(zones).collect()
            }
            Due::Phase(_) if self.position.side == Camp::Iraq => say(&[
                "Write any `bomb` orders first. Command points come after the bombing.",
                operations,
                "Each Iraqi unit that moves and attacks, recovers or works on a road costs one command point.",
            ]),
            Due::Phase(_) => say(&[
                "Bomb facilities first, then units and roads. The raids of a phase are all declared before any is rolled. An air unit flies once a turn, so keep some for ground support and for Iraq's turn. A ship fires once a game.",
                operations,
            ]),
            Due::Command => vec![format!(
                "Take {} for your radios, or roll a die.",
                count(self.working(Function::Radio, None), "command point")
            )],
            Due::Reply(mission) => {
                [self.prospects(mission), say(&["Choose the aircraft that answer, if any."])]
                    .concat()
            }
            Due::Aim(shooter) => vec![format!("Choose the target of {}.", shooter.id)],
            Due::Loss(units) => vec![format!("One of {} must lose a step.", list(ids(units)))],
            Due::Retreat(piece) => {
                vec![format!("Choose where {} in {} retreats.", piece.id, self.label(piece.hex))]
            }
            Due::Advance(mission) => vec![format!(
                "{} is clear. Choose the units that advance.",
                self.game.target_words(mission.target)
            )],
        }
    }

    fn bombing_example(&self) -> Option<Example> {
        let side = self.position.side;
        let standing = self
            .game
            .charts
            .display
            .boxes()
            .map(|(_, one)| one.id)
            .find(|id| self.check_target(Target::Facility(*id)).is_ok());
        let target = standing.or(self.of(side.enemy()).next().map(|piece| piece.id.0))?;
        let bomber =
            self.ready(side).into_iter().max_by_key(|plane| (plane.is_naval(), plane.bombing()))?;
        Some(example("bomb", word(target), &format!("with = {}", word(bomber.id))))
    }

    fn ground_examples(&self) -> Vec<Example> {
        let (side, uses) = (self.position.side, |option| self.game.uses(option));
        let range = |piece: &Piece<'_>| {
            self.of(side.enemy()).map(|enemy| (enemy.hex.distance(piece.hex), enemy.hex)).min()
        };
        let idle = self.of(side).filter(|piece| {
            !self.position.moved.contains(&piece.id) || self.is_active(&[piece.id])
        });
        let Some(piece) =
            idle.min_by_key(|piece| (piece.disrupted, piece.nation.is_kurdish(), range(piece)))
        else {
            return Vec::new();
        };
        let (unit, foe) = (quoted([piece.id]), range(&piece).map_or(piece.hex, |(_, hex)| hex));
        let routes = self.mover(&[piece]).map(|mover| self.routes(mover));
        let ends = routes
            .iter()
            .flat_map(|routes| routes.ends())
            .map(|(hex, _)| hex)
            .filter(|hex| self.check_halt(&[piece], *hex).is_ok());
        let to = format!("to = {}", quoted(ends.min_by_key(|hex| hex.distance(foe))));
        let mut examples = Vec::new();
        let passenger = self.of(side).find(|piece| {
            self.spot(piece.hex).rail && side == Camp::Iraq && uses(Optional::Railroad)
        });
        examples.extend(passenger.map(|piece| {
            example("rail", word(piece.id), &format!("to = {}", quoted([piece.hex])))
        }));
        examples.push(example("move", unit.clone(), &to));
        examples.push(example(
            "attack",
            word(foe),
            &format!("with = {unit}\nadvance = {unit}\nif = {{ odds_at_least = \"4:1\" }}"),
        ));
        let jumper = self.of(side).find(|piece| self.check_drop(piece.id, piece.hex, None).is_ok());
        examples.extend(jumper.map(|piece| example("drop", word(piece.id), &to)));
        examples.extend(
            self.of(side)
                .find(|piece| piece.disrupted)
                .map(|piece| example("recover", quoted([piece.id]), "")),
        );
        examples.extend(["demolish", "repair"].map(|verb| example(verb, unit.clone(), "")));
        examples
    }

    fn examples(&self, due: &Due<'_>) -> Vec<Example> {
        let names = |planes: Vec<&Plane>| quoted(planes.iter().map(|plane| plane.id));
        let command = || example("command", word("radio"), "");
        let phase = match due {
            Due::Phase(phase) => *phase,
            Due::Command => return [command()].into_iter().chain(self.ground_examples()).collect(),
            Due::Reply(mission) => {
                let support =
                    format!("support = {}", names(self.repliers(mission, Group::supporting)));
                return vec![example(
                    "intercept",
                    names(self.repliers(mission, Group::intercepting)),
                    &support,
                )];
            }
            Due::Aim(shooter) => return vec![example("choose", quoted(&shooter.targets), "")],
            Due::Loss(units) => return vec![example("choose", quoted(ids(units)), "")],
            Due::Retreat(piece) => {
                return vec![example("retreat", quoted(self.retreats(piece.id).keys()), "")];
            }
            Due::Advance(mission) => {
                return vec![example(
                    "advance",
                    quoted(ids(&self.survivors(&mission.attackers))),
                    "",
                )];
            }
        };
        let mut examples = Vec::new();
        if matches!(phase, Phase::FacilityBombing | Phase::GroundBombing) {
            examples.extend(self.bombing_example());
            examples.extend((self.position.side == Camp::Iraq).then(command));
        }
        let arriving = self.unplaced().find(|one| {
            phase < Phase::Operations && one.turn.is_some_and(|turn| turn <= self.position.turn)
        });
        let placement = match self.suggestion() {
            Some(Move::Place { unit, hex }) => Some((unit, hex)),
            _ => arriving.map(|one| (one.id, self.game.land.kuwait_city)),
        };
        examples.extend(placement.map(|(unit, hex)| {
            example("place", quoted([unit]), &format!("at = {}", quoted([hex])))
        }));
        if phase != Phase::SetUp {
            examples.extend(self.ground_examples());
        }
        examples
    }

    pub fn briefing(&self) -> Briefing {
        let Some(due) = self.due() else { return Briefing::default() };
        let (camp, setting_up) =
            (due.falls_to(self.position.side), self.position.phase == Phase::SetUp);
        let mut sections = vec![Section::new("What to do", self.task(&due))];
        if !setting_up {
            sections.extend([
                self.state_of_the_war(),
                self.display(),
                self.forces(camp),
                self.forces(camp.enemy()),
            ]);
        }
        let suggested = if setting_up { "[[order]]\nsetup = \"suggested\"\n" } else { "" };
        Briefing { sections, suggested: suggested.to_owned(), examples: self.examples(&due) }
    }
}
