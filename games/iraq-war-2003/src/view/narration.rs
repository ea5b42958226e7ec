//! Rulings in words.

use super::battle::{result_words, totals};
use crate::rules::counters::{Camp, Plane};
use crate::rules::geography::Holder;
use crate::rules::moves::Move;
use crate::rules::position::{Group, Phase, Position, Target};
use crate::rules::rulings::{Find, Means, Ruling, Shot};
use crate::{IraqWar2003, NoSecrets, Viewpoint};
use fieldpost_rules::board::Hex;
use fieldpost_rules::words::{Score, agree, count, join, list};
use fieldpost_rules::{Briefing, Gist, Narrator, Section, UnitId};

fn shot_words(target: UnitId, value: u32, dice: &[u32], shot: Shot) -> String {
    let outcome = match shot {
        Shot::Missed => "a miss".to_owned(),
        Shot::Aborted => format!("{target} turns back"),
        Shot::Destroyed => format!("{target} is shot down"),
    };
    format!("needing {value} or less to hit and again to destroy, rolls {}: {outcome}.", list(dice))
}

pub fn air_words(group: Group, fighter: &str) -> Vec<String> {
    let support = group.strike.map(|id| format!("{id} in support"));
    support.into_iter().chain(group.fighter.map(|id| format!("{id} {fighter}"))).collect()
}

impl IraqWar2003 {
    pub(crate) fn target_words(&self, target: Target) -> String {
        match target {
            Target::Facility(id) => id.to_string(),
            Target::Palace => "the Presidential Palace".to_owned(),
            Target::Unit(id) => id.to_string(),
            Target::Road(hex) => format!("the roads in {}", self.land.map.label(hex)),
            Target::Drop(hex) | Target::Battle(hex) => self.land.map.label(hex),
        }
    }

    pub(crate) fn mission_words(&self, target: Target, units: &[UnitId], group: Group) -> String {
        let (place, strike) = (self.target_words(target), list(group.strike));
        let escort = group.fighter.map_or(String::new(), |id| format!(", escorted by {id}"));
        match target {
            Target::Battle(_) if group == Group::default() => {
                format!("{} {place}.", agree(units, "attacks", "attack"))
            }
            Target::Battle(_) => format!(
                "{} {place}, with {}.",
                agree(units, "attacks", "attack"),
                list(air_words(group, "as escort"))
            ),
            Target::Drop(_) => format!("{strike} takes off to jump into {place}{escort}."),
            _ => format!("{strike} is sent against {place}{escort}."),
        }
    }

    /// The roll that hits, and how it comes from the printed value.
    pub(crate) fn bombing_words(&self, bomber: UnitId, value: u32) -> String {
        match self.counters.air.get(&bomber).map_or(value, Plane::bombing) {
            printed if printed > value => {
                format!("{value} or less ({printed}, halved over a built-up hex)")
            }
            _ => format!("{value} or less"),
        }
    }

    /// A ruling in words, with the working of a combat if its position is at hand.
    fn lines(&self, ruling: &Ruling, position: Option<&Position>) -> Vec<String> {
        let mut lines = Vec::from_iter(self.sentence(ruling));
        match ruling {
            &Ruling::Battle { hex, ref assessment, die, result, .. } => {
                let working = position.and_then(|position| {
                    let mut missions = position.missions.iter();
                    let mission = missions.find(|one| one.target == Target::Battle(hex))?;
                    Some(self.field(position).combat_lines(mission, hex, assessment))
                });
                lines.extend(working.unwrap_or_else(|| totals(assessment)));
                lines.push(format!(
                    "  Column {}, die {die}: {}",
                    assessment.column,
                    result_words(result)
                ));
            }
            Ruling::Moved { path, .. } if path.len() > 1 => {
                lines.push(format!("  Route: {}.", join(path, ", ")));
            }
            _ => {}
        }
        lines
    }

    fn sentence(&self, ruling: &Ruling) -> Option<String> {
        let at = |hex: &Hex| self.land.map.label(*hex);
        Some(match ruling {
            Ruling::Phase { turn, camp, phase } => match (camp, phase) {
                (Camp::Coalition, Phase::FacilityBombing) | (Camp::Iraq, Phase::GroundBombing) => format!("# Turn {turn}: {camp}"),
                _ => return None,
            },
            Ruling::Placed { unit, hex } => format!("{unit} is placed in {}.", at(hex)),
            Ruling::Forfeited { units } => format!("Iraq holds Kuwait City, so {} will never arrive.", list(units)),
            Ruling::Weather { die, sandstorm } => format!("The weather die is {die}: {}.", if *sandstorm { "a sandstorm" } else { "clear" }),
            Ruling::Visibility { die, grounded } => format!("The visibility die is {die}: {}aircraft can fly.", if *grounded { "no " } else { "" }),
            Ruling::Tip { die, received } => format!("The intelligence die is {die}: {}.", if *received { "the palace may be bombed" } else { "no word of Saddam" }),
            Ruling::Declared { target, units, group } => self.mission_words(*target, units, *group),
            Ruling::Replied { target, group } => format!("Over {}, the defender has {}.", self.target_words(*target), list(air_words(*group, "intercepting"))),
            Ruling::AirCombat { unit, target, value, dice, result } => format!("{unit} fires at {target} and, {}", shot_words(*target, *value, dice, *result)),
            Ruling::AntiAir { target, value, dice, result } => format!("Anti-air fire at {target}, {}", shot_words(*target, *value, dice, *result)),
            Ruling::Bombing { unit, target, value, die, hit } => {
                let outcome = match target {
                    _ if !hit => "a miss",
                    Target::Unit(_) => "disrupted",
                    Target::Palace => "a hit",
                    _ => "destroyed",
                };
                format!("{unit} bombs {} and, needing {}, rolls {die}: {outcome}.", self.target_words(*target), self.bombing_words(*unit, *value))
            }
            Ruling::Palace { found, points } => match found {
                Find::Dummy => "The palace marker is a dummy.".to_owned(),
                Find::Saddam => format!("Saddam Hussein is hit: {points} VP, and Iraq must roll for command points from now on."),
                Find::Sahaf if *points < 0 => "Sahaf tells the press that Baghdad has no Americans, and is right: 1 VP is lost.".to_owned(),
                Find::Sahaf => "Sahaf tells the press that Baghdad has no Americans, to no effect.".to_owned(),
            },
            Ruling::OutOfSupply { units } => format!("Out of supply: {}.", list(units)),
            Ruling::Command { points, rolled } => format!("Iraq {} {}.", if *rolled { "rolls" } else { "counts its radios for" }, count(points, "command point")),
            Ruling::Moved { units, from, path, by, cost } => {
                let means = if *by == Means::Ground { String::new() } else { format!(" by {by}") };
                let cost = cost.map_or(String::new(), |cost| format!(", for {}", count(cost, "point")));
                format!("{}{means} from {} to {}{cost}.", agree(units, "moves", "move"), at(from), at(path.last()?))
            }
            Ruling::Landed { unit, hex } => format!("{unit} lands in {}.", at(hex)),
            Ruling::Captured { hex, by } => format!("{} falls to {}{by}.", at(hex), if *by == Holder::Iraq { "" } else { "the " }),
            Ruling::Recovered { unit } => format!("{unit} recovers from disruption."),
            Ruling::Roadwork { unit, hex, repaired } => format!("{unit} {} the roads in {}.", if *repaired { "repairs" } else { "destroys" }, at(hex)),
            Ruling::Battle { hex, attackers, .. } => format!("{} attack on {}", self.counters.camp_of(*attackers.first()?)?, at(hex)),
            Ruling::Reduced { unit } => format!("  {unit} is reduced."),
            Ruling::Eliminated { unit } => format!("  {unit} is eliminated."),
            Ruling::Retreated { unit, from, path } => match path.split_last() {
                Some((end, [])) => format!("  {unit} retreats to {}.", at(end)),
                Some((end, full)) => format!("  {unit} retreats to {}, past {} where it has no room.", at(end), list(full)),
                None => format!("  {unit} holds on in {}: a unit in a city need not retreat.", at(from)),
            },
            Ruling::Trapped { unit, off_map: true } => format!("  {unit} is driven off the map."),
            Ruling::Trapped { unit, .. } => format!("  {unit} has no retreat and loses a step."),
            Ruling::Advanced { units, hex } => format!("  {} into {}.", agree(units, "advances", "advance"), at(hex)),
            Ruling::KuwaitInvaded => "The turn ends with Iraqis in Kuwait: the Coalition loses 2 VP.".to_owned(),
            Ruling::KurdishGain { hex } => format!("The Kurds hold {}: 1 VP more.", at(hex)),
            Ruling::Ended { points } => format!("The war ends with the Coalition at {points} VP."),
        })
    }
}

impl Narrator for IraqWar2003 {
    const TELLS_FROM_POSITION: bool = true;

    fn moment(&self, position: &Position) -> String {
        match position.phase {
            Phase::SetUp => format!("{} set-up", position.side),
            Phase::Over => "The game is over".to_owned(),
            phase => format!("Turn {}, {} {}", position.turn, position.side, phase.words()),
        }
    }

    fn tell(&self, ruling: &Ruling) -> Vec<String> {
        self.lines(ruling, None)
    }

    fn tell_from(&self, position: &Position, ruling: &Ruling) -> Vec<String> {
        self.lines(ruling, Some(position))
    }

    fn gist(&self, ruling: &Ruling) -> Option<Gist> {
        let (at, whose) = (
            |hex: &Hex| self.land.map.label(*hex),
            |unit| Some(self.counters.camp_of(unit)?.to_string()),
        );
        Some(match *ruling {
            Ruling::Battle { hex, result, .. } => {
                Gist::Battle { place: at(&hex), result: result_words(result) }
            }
            Ruling::Eliminated { unit }
            | Ruling::AirCombat { target: unit, result: Shot::Destroyed, .. }
            | Ruling::AntiAir { target: unit, result: Shot::Destroyed, .. } => {
                Gist::Eliminated { whose: whose(unit)?, units: vec![unit] }
            }
            Ruling::Reduced { unit } => Gist::Reduced { whose: whose(unit)?, units: vec![unit] },
            Ruling::Moved { ref units, ref path, .. } => {
                Gist::went("Moves", units, at(path.last()?))
            }
            Ruling::Placed { unit, hex } => {
                Gist::routine("Placed", &[unit], format!("in {}", at(&hex)))
            }
            Ruling::Declared { target: Target::Battle(_) | Target::Drop(_), .. } => return None,
            Ruling::Declared { target, group, .. } => {
                let escort =
                    group.fighter.map(|id| format!(", escorted by {id}")).unwrap_or_default();
                Gist::routine(
                    "Raids",
                    &[group.strike?],
                    format!("on {}{escort}", self.target_words(target)),
                )
            }
            _ => return None,
        })
    }

    fn score(&self, position: &Position) -> Score {
        let (field, prizes) = (self.field(position), self.charts.victory.places.iter());
        let held =
            prizes.filter_map(|one| Some((one.hex.into(), field.holder(one.hex)?.camp().into())));
        Score::of(self, position, &["vp"], held)
    }

    fn preview(&self, seat: Viewpoint<'_>, play: &Move) -> Vec<String> {
        self.field(seat.position).preview(play)
    }

    fn forgone(&self, seat: Viewpoint<'_>, play: &Move) -> Option<String> {
        let position = seat.position;
        if *play != Move::Pass || !position.missions.is_empty() {
            return None;
        }
        match position.phase {
            Phase::FacilityBombing if position.tip => {
                Some("you let a tip on the palace go unused".to_owned())
            }
            Phase::GroundBombing if position.side == Camp::Coalition => {
                Some("you bomb no units or roads this turn".to_owned())
            }
            Phase::Operations if position.command > 0 => Some(format!(
                "this ends your turn with {} unspent",
                count(position.command, "command point")
            )),
            Phase::Operations if position.moved.is_empty() => {
                Some("this ends your turn with no unit having acted".to_owned())
            }
            _ => None,
        }
    }

    fn survey(&self, position: &Position, _: &NoSecrets) -> Vec<Section> {
        self.field(position).survey()
    }

    fn briefing(&self, seat: Viewpoint<'_>) -> Briefing {
        self.field(seat.position).briefing()
    }
}
