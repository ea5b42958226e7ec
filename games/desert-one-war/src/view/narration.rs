//! Rulings in words.

use crate::rules::air_transport::Delivery;
use crate::rules::assessment::{Assessment, Shift};
use crate::rules::charts::CombatResult;
use crate::rules::combat::Arena;
use crate::rules::counters::{Kind, Objective};
use crate::rules::field::Field;
use crate::rules::logistics::{AIR_ATTRITION, GROUND_ATTRITION, Support};
use crate::rules::moves::{Due, Move};
use crate::rules::naval::INTERCEPTED_AT_MOST;
use crate::rules::position::{Base, Phase, Position};
use crate::rules::rulings::{Cause, Ruling, Upheaval};
use crate::rules::special_operations::Mission;
use crate::rules::victory;
use crate::{DesertOneWar, Secrets, Viewpoint};
use fieldpost_rules::board::{Hex, Odds};
use fieldpost_rules::words::{Score, agree, count, join, list};
use fieldpost_rules::working::{self, Term};
use fieldpost_rules::{Briefing, Gist, Illustrator, Narrator, Section, SortedMap, UnitId};

fn result_words(arena: Arena, result: CombatResult) -> &'static str {
    use CombatResult::*;
    match (arena, result) {
        (Arena::Air, A1) | (Arena::Strike | Arena::Interdiction, A2) => "one attacker is shot down",
        (Arena::Air, A2) => "one attacker is shot down and one aborts",
        (Arena::Air, Ar) | (Arena::Strike | Arena::Interdiction, A1) => "one attacker aborts",
        (Arena::Air, D1) => "one defending air unit is shot down",
        (Arena::Air, D2) => "one defending air unit is shot down and one aborts",
        (Arena::Air, D3) => "two defending air units are shot down and one aborts",
        (Arena::Air, Dr) => "one defending air unit aborts",
        (Arena::Air, E1) => "each side loses an air unit",
        (Arena::Ground, A1) => "the attackers lose a step",
        (Arena::Ground, A2) => "the attackers lose two steps and retreat two hexes",
        (Arena::Ground, Ar) => "the attackers retreat one hex",
        (Arena::Ground, D2) => "the defenders lose two steps and retreat two hexes",
        (Arena::Ground, D3) => "the defenders lose three steps and retreat three hexes",
        (Arena::Ground, Dr) => "the defenders retreat one hex",
        (Arena::Ground, E1) => "each side loses a step",
        (_, D1) => "the defenders lose a step",
        (_, D2) => "the defenders lose a step and one unit retreats",
        (_, D3) => "the defenders lose two steps and one unit retreats",
        (_, Dr) => "one defending unit retreats",
        (_, Ar | E1) => "no effect",
    }
}

fn cause_words(cause: Cause) -> &'static str {
    match cause {
        Cause::Losses => "is eliminated",
        Cause::Overstacked => "is eliminated for overstacking",
        Cause::NoBase => "has no base in range and is eliminated",
        Cause::Overrun => "is overrun on the ground",
        Cause::NoRetreat => "has nowhere to retreat and is eliminated",
        Cause::Static => "is static, cannot retreat and is eliminated",
        Cause::AtSea => "did not get ashore and is eliminated",
        Cause::Intercepted => "is sunk",
        Cause::Raided => "is destroyed on the ground",
        Cause::Debacle => "is lost",
        Cause::Routed => "is driven from its prize and eliminated",
    }
}

fn mission_words(mission: Mission) -> &'static str {
    match mission {
        Mission::Recon => "reconnaissance",
        Mission::Rescue => "hostage rescue",
        Mission::AirfieldAttack => "airfield attack",
        Mission::RaiseKurds => "mission to the Kurds",
        Mission::Seize => "seizure",
    }
}

fn upheaval_words(fate: Upheaval) -> &'static str {
    match fate {
        Upheaval::Intact => "stays at full strength",
        Upheaval::Reduced => "is reduced",
        Upheaval::Delayed => "will come as a reinforcement",
        Upheaval::Disbanded => "is disbanded",
    }
}

fn price(cost: u32, left: u32) -> String {
    format!("for {cost} ATP, leaving {left}")
}

impl DesertOneWar {
    fn at(&self, hex: Hex) -> String {
        self.land.map.label(hex)
    }

    fn base_words(&self, base: Base) -> String {
        base.hex()
            .map_or("returns to its display".to_owned(), |hex| format!("lands at {}", self.at(hex)))
    }

    /// A battle as far as its column.
    pub fn battle_lines(&self, assessment: &Assessment) -> Vec<String> {
        let Assessment { attack, defense, odds, column, .. } = assessment;
        let side = |label, total: &u32, units: &SortedMap<UnitId, u32>| {
            working::total(label, *total, [Term::of(units.iter().map(|(id, one)| (id, *one)))])
        };
        let title = match assessment.arena {
            Arena::Air => "Air combat over",
            Arena::Strike => "Strike on",
            Arena::Interdiction => "Interdiction in",
            Arena::Ground => "Attack on",
        };
        let mut lines = vec![
            format!("{title} {} at {column}", self.at(assessment.hex)),
            side("Attack", attack, &assessment.attackers),
            side("Defense", defense, &assessment.defenders),
        ];
        let is_blinded = assessment.shifts.contains_key(&Shift::WildWeasel)
            && assessment.defenders.values().any(|factor| *factor == 0);
        lines.extend(
            is_blinded.then(|| "  Air defenses count 0 against a Wild Weasel (15.3)".to_owned()),
        );
        let ratio = if *defense == 0 { *odds } else { Odds::of(*attack, *defense) };
        let held = |from: Odds, to: &Odds| (from != *to).then(|| working::held(from, to, "14.4"));
        lines.push(working::odds(*attack, *defense, ratio));
        lines.extend(held(ratio, odds));
        lines.extend(assessment.shifts.iter().filter_map(|(why, by)| working::shift(*by, why)));
        lines.extend(held(odds.shifted(assessment.shifts.values().sum()), column));
        lines
    }

    /// A result, and what it means in this battle.
    fn meaning(&self, assessment: &Assessment, result: CombatResult) -> String {
        use CombatResult::{D1, D2, D3, Dr, E1};
        let grounded = |id: &UnitId| self.counters.get(*id).is_ok_and(|one| one.kind.is_ground());
        let flak_only = assessment.arena == Arena::Air && assessment.defenders.keys().all(grounded);
        let meaning = match result {
            E1 if flak_only => "one attacker is shot down",
            D1 | D2 | D3 | Dr if flak_only => "the aircraft get through",
            _ => result_words(assessment.arena, result),
        };
        format!("{result}, {meaning}")
    }

    /// What a face of the die does in a battle.
    pub fn outcome(&self, assessment: &Assessment, die: u32) -> String {
        let printed = self.charts.combat.result(assessment.column, die);
        match assessment.convert(printed) {
            result if result == printed => self.meaning(assessment, result),
            result => format!(
                "{} (a human wave makes that of {printed}, 23.1)",
                self.meaning(assessment, result)
            ),
        }
    }

    fn tell_supply(units: &SortedMap<UnitId, Support>, cost: u32, left: u32) -> Vec<String> {
        let mut ways = SortedMap::<Support, Vec<UnitId>>::new();
        units.iter().for_each(|(id, way)| ways.entry(*way).or_default().push(*id));
        let details = ways.into_iter().map(|(way, units)| format!("  By {way}: {}.", list(units)));
        let head = (!units.is_empty()).then(|| format!("Supply costs {cost} ATP, leaving {left}."));
        head.into_iter().chain(details).collect()
    }

    /// The rulings that take one line, but for those of [`Self::tell_movement`].
    fn tell_briefly(&self, ruling: &Ruling) -> Option<String> {
        let at = |hex: &Hex| self.at(*hex);
        Some(match ruling {
            Ruling::Variant { variant, roll: None, .. } => format!("In play: {}.", variant.name()),
            Ruling::Variant { variant, roll: Some(roll), in_play, .. } => {
                let effect = if *in_play { "brings it into play" } else { "leaves it out" };
                format!("{}: a roll of {roll} {effect}.", variant.name())
            }
            Ruling::Revolution { unit, roll, fate, .. } => {
                format!("The Revolution: {unit} rolls {roll} and {}.", upheaval_words(*fate))
            }
            Ruling::Uprising { rolls, raised } => {
                let (rolls, raised) = (join(rolls, ", "), count(raised, "unit"));
                format!("The Revolutionary Guards roll {rolls} and raise {raised}.")
            }
            Ruling::Received { side, units } => format!("{side} reinforcements: {}.", list(units)),
            Ruling::Placed { units, hex } => {
                format!("{} in {}.", agree(units, "is placed", "are placed"), at(hex))
            }
            Ruling::MarkerPlaced { marker, hex } => {
                format!("{marker} goes face down in {}.", at(hex))
            }
            Ruling::Restored { unit, replaced } => {
                format!("Foreign aid {} {unit}.", if *replaced { "replaces" } else { "refits" })
            }
            Ruling::Attrition { unit, roll, lost } => {
                let fate = if *lost { "suffers for it" } else { "holds out" };
                let flies = self.counters.get(*unit).is_ok_and(|one| one.kind == Kind::Air);
                let most = if flies { AIR_ATTRITION } else { GROUND_ATTRITION };
                format!(
                    "{unit} is out of support and, needing more than {most}, rolls {roll} and {fate}."
                )
            }
            Ruling::Refitted { units, cost, left } => {
                format!("{} {}.", agree(units, "refits", "refit"), price(*cost, *left))
            }
            Ruling::Inserted { unit, hex, mission, cost, left } => {
                let (mission, price) = (mission_words(*mission), price(*cost, *left));
                format!("{unit} goes to {} on its {mission}, {price}.", at(hex))
            }
            Ruling::Mission { unit, hex, mission, roll, modifier, result } => {
                let (mission, hex) = (mission_words(*mission), at(hex));
                let total = i64::from(*roll) + i64::from(*modifier);
                let total =
                    if *modifier == 0 { String::new() } else { format!(", making {total}") };
                format!("The {mission} by {unit} in {hex} rolls {roll}{total}: a {result}.")
            }
            Ruling::Revealed { marker, hex, objective } => {
                format!("{marker} in {} is turned up: {objective}.", at(hex))
            }
            Ruling::MarkerRemoved { hex, objective, .. } => match objective {
                Objective::Hostages => format!("The hostages in {} are freed.", at(hex)),
                Objective::HighValueTarget => {
                    format!("The High Value Target in {} is taken.", at(hex))
                }
                _ => format!("The {objective} marker in {} is removed.", at(hex)),
            },
            Ruling::Interception { unit, roll, sunk } => {
                let result = if *sunk { "catches" } else { "misses" };
                format!(
                    "The US Navy, needing {INTERCEPTED_AT_MOST} or less, rolls {roll} and {result} {unit}."
                )
            }
            Ruling::Tried { unit, strength } => {
                format!("{unit} proves to have a strength of {strength}.")
            }
            Ruling::Reduced { unit } => format!("  {unit} is reduced."),
            Ruling::Eliminated { unit, hex, cause } => match cause {
                Cause::Overstacked | Cause::NoBase | Cause::AtSea => {
                    format!("{unit}, in {}, {}.", at(hex), cause_words(*cause))
                }
                _ => format!("  {unit} {}.", cause_words(*cause)),
            },
            Ruling::Victory { allied, opfor, .. } => victory::summary(*allied, *opfor),
            Ruling::Landed { .. }
            | Ruling::Airlifted { .. }
            | Ruling::Flew { .. }
            | Ruling::Moved { .. }
            | Ruling::Airmobile { .. }
            | Ruling::Sealifted { .. }
            | Ruling::Withdrew { .. }
            | Ruling::Retreated { .. }
            | Ruling::StoodFast { .. }
            | Ruling::Advanced { .. } => return self.tell_movement(ruling),
            Ruling::SetUp { .. }
            | Ruling::PlayerTurn { .. }
            | Ruling::Supplied { .. }
            | Ruling::Battle { .. } => return None,
        })
    }

    /// The rulings that say where units have gone.
    fn tell_movement(&self, ruling: &Ruling) -> Option<String> {
        let at = |hex: &Hex| self.at(*hex);
        Some(match ruling {
            Ruling::Landed { unit, base, aborted, .. } => {
                let aborts = if *aborted { "aborts and " } else { "" };
                format!("{unit} {aborts}{}.", self.base_words(*base))
            }
            Ruling::Airlifted { units, hex, delivery, cost, left } => {
                let (one, many) = match delivery {
                    Delivery::GarrisonedAirfield => ("is flown into", "are flown into"),
                    Delivery::EmptyAirfield => ("takes the airfield at", "take the airfield at"),
                    Delivery::Parachute => ("drops on", "drop on"),
                };
                format!("{} {} {}.", agree(units, one, many), at(hex), price(*cost, *left))
            }
            Ruling::Flew { units, from, hex, refueling, .. } => {
                let from = from.hex().as_ref().map_or("off the map".to_owned(), at);
                let tankers = match refueling {
                    0 => String::new(),
                    _ => format!(", refueling for {refueling} ATP"),
                };
                format!("{} from {from} to {}{tankers}.", agree(units, "flies", "fly"), at(hex))
            }
            Ruling::Moved { units, from, path, cost } => {
                let (end, way) = path.split_last()?;
                let way =
                    if way.is_empty() { String::new() } else { format!(" by {}", join(way, " ")) };
                let (moves, cost) = (agree(units, "moves", "move"), count(cost, "point"));
                format!("{moves} from {}{way} to {}, for {cost}.", at(from), at(end))
            }
            Ruling::Airmobile { units, from, hex } => {
                let from = from.as_ref().map_or("the fleet".to_owned(), at);
                format!("{} by helicopter from {from} to {}.", agree(units, "goes", "go"), at(hex))
            }
            Ruling::Sealifted { units, hex } if self.land.site(*hex).is_sea() => {
                format!("{} off the shore in {hex}.", agree(units, "lies", "lie"))
            }
            Ruling::Sealifted { units, hex } => {
                format!("{} from the sea at {}.", agree(units, "lands", "land"), at(hex))
            }
            Ruling::Withdrew { units, from } => {
                format!("{} from {} for the Staging Area.", agree(units, "sails", "sail"), at(from))
            }
            Ruling::Retreated { unit, path, .. } => {
                format!("  {unit} retreats to {}.", at(path.last()?))
            }
            Ruling::StoodFast { unit, hex } => format!("  {unit} stands fast in {}.", at(hex)),
            Ruling::Advanced { units, path } => {
                format!("  {} to {}.", agree(units, "advances", "advance"), at(path.last()?))
            }
            _ => return None,
        })
    }
}

impl Narrator for DesertOneWar {
    const TELLS_FROM_POSITION: bool = true;

    fn moment(&self, position: &Position) -> String {
        let Position { turn, side, phase, .. } = position;
        match phase {
            Phase::Over => "The game is over".to_owned(),
            Phase::Opening | Phase::SetUp => format!("{side} set-up"),
            Phase::Uprising => format!("{side} set-up, guerrillas and objectives"),
            Phase::Caper | Phase::Basing => format!("Game turn {turn}, {side} player turn"),
            _ => format!("Game turn {turn}, {side} {}", phase.words()),
        }
    }

    fn tell(&self, ruling: &Ruling) -> Vec<String> {
        match ruling {
            Ruling::SetUp { side, stacks } => {
                let stacks = stacks
                    .iter()
                    .map(|(hex, units)| format!("  {}: {}", self.at(*hex), join(units, ", ")));
                std::iter::once(format!("{side} set-up")).chain(stacks).collect()
            }
            Ruling::PlayerTurn { turn, side, atp } => {
                let atp = atp.map(|atp| format!("The Allies have {atp} ATP."));
                std::iter::once(format!("# Game turn {turn}, {side} player turn"))
                    .chain(atp)
                    .collect()
            }
            Ruling::Supplied { units, cost, left } => Self::tell_supply(units, *cost, *left),
            Ruling::Battle { roll, result, assessment } => {
                let outcome = match self.charts.combat.result(assessment.column, *roll) {
                    printed if assessment.convert(printed) == *result => {
                        self.outcome(assessment, *roll)
                    }
                    _ => self.meaning(assessment, *result),
                };
                let mut lines = self.battle_lines(assessment);
                lines.push(format!("  Column {}, die {roll}: {outcome}", assessment.column));
                lines
            }
            _ => self.tell_briefly(ruling).into_iter().collect(),
        }
    }

    fn tell_from(&self, position: &Position, ruling: &Ruling) -> Vec<String> {
        let mut lines = self.tell(ruling);
        if let Ruling::Mission { hex, mission, .. } = ruling {
            lines.extend(self.field(position).mission_working(*mission, *hex));
        }
        lines
    }

    fn gist(&self, ruling: &Ruling) -> Option<Gist> {
        let whose = |unit| Some(self.counters.get(unit).ok()?.nation.to_string());
        Some(match *ruling {
            Ruling::Battle { result, ref assessment, .. } => {
                let kind = match assessment.arena {
                    Arena::Ground => "",
                    Arena::Air => "in air combat, ",
                    Arena::Strike | Arena::Interdiction => "in a strike, ",
                };
                Gist::Battle {
                    place: self.at(assessment.hex),
                    result: format!("{kind}{}", self.meaning(assessment, result)),
                }
            }
            Ruling::Eliminated { unit, .. } => {
                Gist::Eliminated { whose: whose(unit)?, units: vec![unit] }
            }
            Ruling::Reduced { unit } => Gist::Reduced { whose: whose(unit)?, units: vec![unit] },
            Ruling::Moved { ref units, ref path, .. } => {
                Gist::went("Moves", units, self.at(*path.last()?))
            }
            Ruling::Airmobile { ref units, hex, .. } => {
                Gist::went("Moves", units, format!("{} by helicopter", self.at(hex)))
            }
            Ruling::Flew { ref units, hex, refueling: 0, .. } => {
                Gist::went("Flights", units, self.at(hex))
            }
            Ruling::Landed { unit, base, aborted: false, .. } => Gist::went(
                "Back to base",
                &[unit],
                base.hex().map_or("its display".to_owned(), |hex| self.at(hex)),
            ),
            Ruling::Placed { ref units, hex } => {
                Gist::routine("Placed", units, format!("in {}", self.at(hex)))
            }
            _ => return None,
        })
    }

    fn score(&self, position: &Position) -> Score {
        let held = self.scene(position, Secrets::NONE).control;
        Score::of(self, position, &["allied-vp", "opfor-vp"], held)
    }

    fn veil(&self, before: Viewpoint<'_>, rehearsed: Viewpoint<'_>) -> (Position, Secrets) {
        let (tried, faces) = (before.position.tried.clone(), before.position.faces.clone());
        (Position { tried, faces, ..rehearsed.position.clone() }, before.known.clone())
    }

    fn preview(&self, seat: Viewpoint<'_>, play: &Move) -> Vec<String> {
        self.foretell(seat, play)
    }

    fn forgone(&self, seat: Viewpoint<'_>, play: &Move) -> Option<String> {
        match (Due::of(seat.position), play) {
            (Due::Phase(phase), Move::Pass) => self.view(seat).loose_ends(phase),
            _ => None,
        }
    }

    fn survey(&self, position: &Position, known: &Secrets) -> Vec<Section> {
        Field::new(self, position, known).survey()
    }

    fn briefing(&self, seat: Viewpoint<'_>) -> Briefing {
        self.view(seat).briefing(seat.side.into())
    }
}
