//! Rulings and moves in words.

use super::charts::{Column, CombatResult, Effect};
use super::combat::{Assessment, Cause, Group, Halving};
use super::counters::Camp;
use super::field::Field;
use super::movement::total;
use super::moves::{Due, Move};
use super::position::{Phase, Position, Reconstitution, Season, Sequence, Step};
use super::rulings::{MippCause, Ruling};
use super::{BackToIraq, Seat, Secrets};
use crate::board::Hex;
use crate::rules::words::{count, join, list};
use crate::rules::{Briefing, Narrator, Section, UnitId};

/// A verb that agrees with a list of units.
fn agree(units: &[UnitId], one: &str, many: &str) -> String {
    format!("{} {}", list(units), if units.len() == 1 { one } else { many })
}

fn halving_words(halving: Halving) -> &'static str {
    match halving {
        Halving::OutOfSupply => "out of supply (8.3)",
        Halving::Dismounted => "dismounted (10.21)",
        Halving::Mountain => "mechanized in mountains (11.16)",
        Halving::Marsh => "mechanized in marsh (11.18)",
        Halving::River => "across a river (11.20)",
        Halving::BadWeather => "flying in bad weather (12.7)",
    }
}

fn cause_words(cause: Cause) -> &'static str {
    match cause {
        Cause::FightFirst => "fighting first (5.3)",
        Cause::City => "the city (11.15)",
        Cause::Town => "the town (11.15)",
        Cause::SaddamLine => "the Saddam Line (11.15)",
        Cause::Mountain => "mountains (11.16)",
        Cause::Rough => "rough ground (11.17)",
        Cause::MarshOnFoot => "attacking marsh without vehicles (11.18)",
        Cause::Terrain => "terrain (14.1)",
        Cause::Envelopment => "envelopment (11.25)",
        Cause::AirAssault => "envelopment by air assault (12.5)",
    }
}

fn result_words(result: CombatResult) -> String {
    let meaning = match result.effect {
        Effect::Eliminated => "defender eliminated",
        Effect::LoseStep => "defender loses a step",
        Effect::Retreat => "defender retreats",
        Effect::Stalled => "attack stalled",
    };
    format!("{result}, {meaning}")
}

fn group_words(group: &Group) -> String {
    let mut strength: u32 = group.factors.values().sum();
    let mut text = join(group.factors.iter().map(|(id, factor)| format!("{id} {factor}")), " + ");
    if group.factors.len() > 1 && !group.halvings.is_empty() {
        text += &format!(" = {strength}");
    }
    for halving in &group.halvings {
        strength = halving.apply(strength);
        text += &format!(", halved to {strength} {}", halving_words(*halving));
    }
    text
}

impl BackToIraq {
    fn at(&self, hex: Hex) -> String {
        self.land.map.label(hex)
    }

    /// A battle as far as its column.
    pub(super) fn battle_lines(&self, battle: &Assessment) -> Vec<String> {
        let force = |groups: &[Group]| join(groups.iter().map(group_words), "; ");
        let mut lines = vec![
            format!("{} attack on {}", battle.attacker, self.at(battle.hex)),
            format!("  Attack {}: {}", battle.attack, force(&battle.attackers)),
        ];
        if !battle.minor_powers.is_empty() {
            lines.push(format!(
                "  {} with 1 after moving first (5.3)",
                agree(&battle.minor_powers, "attacks", "attack")
            ));
        }
        lines.push(format!("  Defense {}: {}", battle.defense, force(&battle.defenders)));
        lines.extend(battle.support.map(|id| format!("  {id} flies in support (12.6)")));
        lines.push(format!("  Odds {} to {}, or {}", battle.attack, battle.defense, battle.odds));
        for shift in &battle.shifts {
            let way = if shift.columns > 0 { "right" } else { "left" };
            lines.push(format!(
                "  {} {way} for {}",
                count(shift.columns.abs(), "column"),
                cause_words(shift.cause)
            ));
        }
        lines
    }

    /// A battle not yet rolled, with the chance of each result.
    pub(super) fn prospects(&self, battle: &Assessment) -> Vec<String> {
        let chances = match self.charts.combat(battle.attacker).column(battle.column) {
            Column::Automatic(result) => {
                format!("off the table, so {} for certain", result_words(result))
            }
            Column::Rolled(results) => {
                let firsts = results
                    .iter()
                    .enumerate()
                    .filter(|(at, result)| !results[..*at].contains(result));
                join(
                    firsts.map(|(_, one)| {
                        format!(
                            "{one} {}/6",
                            results.iter().filter(|result| *result == one).count()
                        )
                    }),
                    ", ",
                )
            }
        };
        let mut lines = self.battle_lines(battle);
        lines.push(format!("  Column {}: {chances}", battle.column));
        lines
    }

    fn route_words(&self, from: Hex, path: &[Hex]) -> String {
        match path {
            [] => String::new(),
            [to] => format!("from {} to {}", self.at(from), self.at(*to)),
            [via @ .., to] => {
                format!("from {} to {} by {}", self.at(from), self.at(*to), join(via, " "))
            }
        }
    }
}

impl Field<'_> {
    fn preview_march(&self, units: &[UnitId], path: &[Hex]) -> Vec<String> {
        let stack = self.present(units);
        let Some(from) = stack.first().map(|piece| piece.hex) else { return Vec::new() };
        let mut lines = vec![format!(
            "{} {}",
            agree(units, "moves", "move"),
            self.game.route_words(from, path)
        )];
        for piece in &stack {
            let (tolls, has) = (self.tolls(piece.mobility(), from, path), self.allowance(piece));
            let river = if tolls.iter().any(|toll| toll.river_die) {
                let chances = (1..=6).filter(|die| total(&tolls, *die) <= has).count();
                format!(" plus a river die (10.15), and gets across on {chances} rolls in 6")
            } else {
                String::new()
            };
            lines.push(format!(
                "  {} pays {} of its {has} points{river}",
                piece.id,
                total(&tolls, 0)
            ));
            if path.last().is_some_and(|end| !self.in_supply(&piece.at(*end))) {
                lines.push(format!("  {} will be out of supply there", piece.id));
            }
        }
        lines
    }
}

impl Narrator for BackToIraq {
    fn moment(&self, position: &Position) -> String {
        let (turn, camp) = (position.turn, position.phase.camp());
        match position.phase {
            Phase::Season => "Before set-up".to_owned(),
            Phase::CoalitionSetUp | Phase::MilitantSetUp => format!("{camp} set-up"),
            Phase::Over => format!("The war ended on game turn {turn}"),
            Phase::CoalitionMovement | Phase::MilitantMovement => {
                format!("Game turn {turn}, {camp} movement")
            }
            Phase::CoalitionCombat | Phase::MilitantCombat => {
                format!("Game turn {turn}, {camp} combat")
            }
            _ => format!("Game turn {turn}, {camp} player turn"),
        }
    }

    fn tell(&self, ruling: &Ruling) -> Vec<String> {
        let line = match ruling {
            Ruling::Season { roll, season: Season::Dry } => {
                format!("Season die {roll}: the dry months")
            }
            Ruling::Season { roll, season: Season::Wet } => {
                format!("Season die {roll}: the wet winter")
            }
            Ruling::SetUp { side, stacks } => {
                format!(
                    "The {side} side sets up {} in {} hexes",
                    count(stacks.values().flatten().count(), "unit"),
                    stacks.len()
                )
            }
            Ruling::PlayerTurn { turn, side } => format!("# Game turn {turn}: {side} player turn"),
            Ruling::Weather { rolls, bad } => format!(
                "Weather roll {}: {}",
                join(rolls, " + "),
                if *bad { "bad" } else { "good" }
            ),
            Ruling::AirmobileRange { roll, range } => {
                format!("Range die {roll}: the 101st reaches {range} hexes this turn")
            }
            Ruling::Reconstitution { roll, pause, next_check } => {
                let what = match pause {
                    None => "the Coalition presses on",
                    Some(Reconstitution::Mandatory) => {
                        "the Coalition must rest, with no moves, attacks or zones of control"
                    }
                    Some(Reconstitution::Discretionary) => {
                        "the Coalition chooses to rest, with one-hex moves and no attacks"
                    }
                };
                let die = roll.map(|roll| format!(" die {roll}")).unwrap_or_default();
                format!("Reconstitution{die}: {what}; the next check is on turn {next_check}")
            }
            Ruling::Sequence { sequence: Sequence::MoveFirst } => {
                "The Coalition moves, then fights".to_owned()
            }
            Ruling::Sequence { sequence: Sequence::FightFirst } => {
                "The Coalition fights, then moves".to_owned()
            }
            Ruling::Converted { units, dismounted: true } => agree(units, "dismounts", "dismount"),
            Ruling::Converted { units, dismounted: false } => agree(units, "remounts", "remount"),
            Ruling::Moved {
                units,
                from,
                path,
                cost,
                unsupplied,
                river_roll,
                stranded,
                stopped_by_zone,
                ..
            } => {
                let verb = if stranded.is_empty() {
                    agree(units, "moves", "move")
                } else {
                    agree(units, "tries to move", "try to move")
                };
                let mut lines = vec![format!(
                    "{verb} {} for {}",
                    self.route_words(*from, path),
                    count(cost, "point")
                )];
                if !unsupplied.is_empty() {
                    lines.push(format!(
                        "  {} half movement out of supply (8.3)",
                        agree(unsupplied, "has", "have")
                    ));
                }
                lines.extend(river_roll.map(|roll| match stranded.is_empty() {
                    true => format!("  River die {roll}: across"),
                    false => format!(
                        "  River die {roll}: too few points, so {} on the near bank",
                        agree(stranded, "stays", "stay")
                    ),
                }));
                lines.extend(
                    stopped_by_zone.then(|| "  Stopped by a zone of control (7.3)".to_owned()),
                );
                return lines;
            }
            Ruling::AerialSupply { hex } => format!("Aerial supply goes to {}", self.at(*hex)),
            Ruling::Battle { roll, result, assessment } => {
                let mut lines = self.battle_lines(assessment);
                let die = roll.map_or("off the table".to_owned(), |roll| format!("die {roll}"));
                lines.push(format!(
                    "  Column {}, {die}: {}",
                    assessment.column,
                    result_words(*result)
                ));
                return lines;
            }
            Ruling::Mipps { cause, roll, gained, total } => {
                let why = match cause {
                    MippCause::Star => "the starred result",
                    MippCause::Plus => "the plus result",
                    MippCause::CityRegained => "retaking the city",
                };
                let die = roll.map(|roll| format!(", on a die of {roll}")).unwrap_or_default();
                format!("  {} for {why}{die}, making {total}", count(gained, "MIPP"))
            }
            Ruling::Retreated { units, to, .. } => {
                format!("  {} to {}", agree(units, "retreats", "retreat"), self.at(*to))
            }
            Ruling::Blocked { units, no_go: false, .. } => {
                format!("  {} cannot retreat", list(units))
            }
            Ruling::Blocked { units, no_go: true, .. } => {
                format!(
                    "  {} could retreat only to a hex that {} closes",
                    list(units),
                    self.scenario.no_go_rule()
                )
            }
            Ruling::Reduced { units } => format!("  {} reduced", agree(units, "is", "are")),
            Ruling::Eliminated { units } => format!("  {} eliminated", agree(units, "is", "are")),
            Ruling::Advanced { units, hex } => {
                format!("  {} into {}", agree(units, "advances", "advance"), self.at(*hex))
            }
            Ruling::Captured { hex, by } => format!("  {} passes to the {by} side", self.at(*hex)),
            Ruling::Recovered { units } => {
                format!("{} to full strength", agree(units, "recovers", "recover"))
            }
            Ruling::Victory { summary, .. } => summary.trim_end_matches('.').to_owned(),
        };
        vec![line]
    }

    fn preview(&self, seat: Seat<'_>, play: &Move) -> Vec<String> {
        let (field, due) = (self.field(seat.position), Due::of(seat.position));
        let line = match play {
            Move::March { units, path } => return field.preview_march(units, path),
            Move::Attack { hex, units } => {
                let mut lines = self.prospects(&field.assess(*hex, &field.present(units), None));
                if let Some(support) =
                    field.supporter(*hex).filter(|_| seat.position.phase.camp() == Camp::Militant)
                {
                    let column = field.assess(*hex, &field.present(units), Some(support)).column;
                    lines.push(format!(
                        "  If {} flies in support (12.6), the column is {column}",
                        support.id
                    ));
                }
                return lines;
            }
            Move::Pass if due == Due::Step(Step::Advance) => {
                "  If the hex is cleared, nobody advances".to_owned()
            }
            Move::Pass if matches!(due, Due::Step(_)) => "Decline".to_owned(),
            Move::Pass => format!("End the {} phase", due.name()),
            Move::Place { units, hex } => {
                format!("{} in {}", agree(units, "sets up", "set up"), self.at(*hex))
            }
            Move::RollReconstitution => {
                "Roll for reconstitution: on a 5 or 6 the turn is lost and your orders lapse (9.2)"
                    .to_owned()
            }
            Move::CallReconstitution => {
                "Call a discretionary reconstitution: one-hex moves and no attacks (9.4)".to_owned()
            }
            Move::Sequence { sequence } => {
                return self.tell(&Ruling::Sequence { sequence: *sequence });
            }
            Move::Dismount { units } => {
                format!("{} the turn dismounting", agree(units, "spends", "spend"))
            }
            Move::Remount { units } => {
                format!("{} the turn remounting", agree(units, "spends", "spend"))
            }
            Move::AerialSupply { hex } => return self.tell(&Ruling::AerialSupply { hex: *hex }),
            Move::Support => "The 101st supports the defence".to_owned(),
            Move::Choose { unit } if due == Due::Step(Step::KeepOne) => format!("{unit} survives"),
            Move::Choose { unit } => format!("  A step loss falls on {unit}"),
            Move::Retreat { units, hex } => {
                format!("{} to {}", agree(units, "retreats", "retreat"), self.at(*hex))
            }
            Move::Advance { units } => {
                format!("  If the hex is cleared, {}", agree(units, "advances", "advance"))
            }
        };
        vec![line]
    }

    fn forgone(&self, seat: Seat<'_>, play: &Move) -> Option<String> {
        let (position, field) = (seat.position, self.field(seat.position));
        let camp = position.phase.camp();
        match (Due::of(position), play) {
            (Due::Movement, Move::Pass) if position.parent_stack.is_none() => {
                Some("this ends your movement phase with no moves".to_owned())
            }
            (Due::Combat, Move::Pass)
                if !field.of(camp).any(|piece| position.fought.contains(&piece.id)) =>
            {
                let ends =
                    if position.sequence == Some(Sequence::FightFirst) && camp == Camp::Coalition {
                        "combat phase"
                    } else {
                        "turn"
                    };
                let targets: Vec<String> =
                    field.targets().into_iter().map(|hex| self.at(hex)).collect();
                (!targets.is_empty()).then(|| {
                    format!(
                        "this ends your {ends} with no attacks; you could attack {}",
                        join(targets, ", ")
                    )
                })
            }
            (Due::Step(Step::Advance), Move::Pass) => {
                let city = position
                    .battle
                    .as_ref()
                    .map(|battle| battle.hex)
                    .filter(|hex| self.land.is_city(*hex))?;
                Some(format!(
                    "nobody advances into {} if it is cleared; add `advance` to take it",
                    self.at(city)
                ))
            }
            _ => None,
        }
    }

    fn survey(&self, position: &Position, _: &Secrets) -> Vec<Section> {
        self.field(position).survey()
    }

    fn briefing(&self, seat: Seat<'_>) -> Briefing {
        self.field(seat.position).briefing(seat.side.into())
    }
}
