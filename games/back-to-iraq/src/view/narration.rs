//! Rulings in words.

use crate::rules::escalation::{Detonation, Escalation, Response};
use crate::rules::field::Field;
use crate::rules::moves::Move;
use crate::rules::position::{Phase, Position, Reconstitution, Season, Sequence};
use crate::rules::rulings::{Bonus, MippCause, Ruling};
use crate::view::battle::result_words;
use crate::{BackToIraq, Secrets, Viewpoint};
use fieldpost_rules::board::Hex;
use fieldpost_rules::words::{Score, agree, count, join, list};
use fieldpost_rules::{Briefing, Gist, Narrator, Section, UnitId};

impl BackToIraq {
    pub(crate) fn at(&self, hex: Hex) -> String {
        self.land.map.label(hex)
    }

    fn tell_escalation(&self, escalation: &Escalation) -> String {
        let die = |roll: &u32, modifier: &u32| match modifier {
            0 => format!("die {roll}"),
            _ => format!("die {roll} + {modifier}"),
        };
        match escalation {
            Escalation::NuclearStrike { hex, roll, modifier, result } => {
                let result = match result {
                    Detonation::OnTarget => "a hit on target",
                    Detonation::OffTarget => "a hit off target",
                    Detonation::Failed => "it fails",
                };
                format!("Nuclear strike on {}, {}: {result}", self.at(*hex), die(roll, modifier))
            }
            Escalation::Scatter { roll, hex } => {
                let place =
                    hex.map_or("off the map".to_owned(), |hex| format!("on {}", self.at(hex)));
                format!("  Scatter die {roll}: it falls {place}")
            }
            Escalation::Blast { steps, .. } => {
                format!("  The blast takes {}", count(steps, "step"))
            }
            Escalation::Ruined { hex, city: true } => {
                format!("  {} is in ruins: rough ground, with no supply", self.at(*hex))
            }
            Escalation::Ruined { hex, .. } => format!("  {} is a town no more", self.at(*hex)),
            Escalation::Response { roll, modifier, response } => {
                let response = match response {
                    Response::Limited => "limited, so the Coalition may use chemicals once",
                    Response::Massive => "massive, so the Coalition may remove a stack",
                    Response::Tactical => "tactical, so the Coalition may remove a stack",
                    Response::Strategic => "strategic",
                };
                format!("Washington's response, {}: {response}", die(roll, modifier))
            }
            Escalation::Retaliation { hex } => {
                format!("The Coalition retaliates on {}", self.at(*hex))
            }
        }
    }

    pub(crate) fn route_words(&self, from: Hex, path: &[Hex]) -> String {
        match path {
            [] => String::new(),
            [to] => format!("from {} to {}", self.at(from), self.at(*to)),
            [via @ .., to] => {
                format!("from {} to {} by {}", self.at(from), self.at(*to), join(via, " "))
            }
        }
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
            Phase::NuclearStrike => format!("The start of game turn {turn}"),
            Phase::Airstrikes => format!("Game turn {turn}, Coalition airstrikes"),
            Phase::Scuds => format!("Game turn {turn}, SCUD attacks"),
            Phase::CoalitionCombat | Phase::MilitantCombat => {
                format!("Game turn {turn}, {camp} combat")
            }
            _ => format!("Game turn {turn}, {camp} player turn"),
        }
    }

    fn tell(&self, ruling: &Ruling) -> Vec<String> {
        let line = match ruling {
            Ruling::Season { roll, season } => {
                let months = if *season == Season::Dry { "dry months" } else { "wet winter" };
                format!("Season die {roll}: the {months}")
            }
            Ruling::SetUp { side, stacks } => {
                let units = count(stacks.values().flatten().count(), "unit");
                format!("The {side} side sets up {units} in {} hexes", stacks.len())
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
                reconstitution_line(*roll, *pause, *next_check)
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
                lines.extend(river_roll.map(|roll| river_line(roll, stranded)));
                lines.extend(
                    stopped_by_zone.then(|| "  Stopped by a zone of control (7.3)".to_owned()),
                );
                return lines;
            }
            Ruling::AerialSupply { hex } => format!("Aerial supply goes to {}", self.at(*hex)),
            Ruling::Battle { roll, result, assessment } => {
                let mut lines = self.battle_lines(assessment);
                let die = roll.map_or("off the table".to_owned(), |roll| format!("die {roll}"));
                let column = assessment.column;
                lines.push(format!("  Column {column}, {die}: {}", result_words(*result)));
                return lines;
            }
            Ruling::Mipps { cause, roll, bonuses, gained, total } => format!(
                "  {} for {}, making {total}",
                count(gained, "MIPP"),
                mipp_reason(*cause, *roll, bonuses)
            ),
            Ruling::Retreated { units, to, .. } => {
                format!("  {} to {}", agree(units, "retreats", "retreat"), self.at(*to))
            }
            Ruling::Blocked { units, no_go: false, .. } => {
                format!("  {} cannot retreat", list(units))
            }
            Ruling::Blocked { units, no_go: true, .. } => {
                let rule = self.scenario.no_go_rule();
                format!("  {} could retreat only to a hex that {rule} closes", list(units))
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
            Ruling::Escalation(escalation) => self.tell_escalation(escalation),
            Ruling::Operation(operation) => return self.tell_operation(operation),
            Ruling::Victory { summary, .. } => summary.trim_end_matches('.').to_owned(),
        };
        vec![line]
    }

    fn gist(&self, ruling: &Ruling) -> Option<Gist> {
        let whose = |units: &[UnitId]| {
            Some(self.counters.units.get(units.first()?)?.nation.camp().to_string())
        };
        Some(match ruling {
            Ruling::Battle { result, assessment, .. } => {
                Gist::Battle { place: self.at(assessment.hex), result: result_words(*result) }
            }
            Ruling::Eliminated { units } => {
                Gist::Eliminated { whose: whose(units)?, units: units.clone() }
            }
            Ruling::Reduced { units } => {
                Gist::Reduced { whose: whose(units)?, units: units.clone() }
            }
            Ruling::Moved { units, path, river_roll: None, .. } => {
                Gist::went("Moves", units, self.at(*path.last()?))
            }
            _ => return None,
        })
    }

    fn score(&self, position: &Position) -> Score {
        Score::of(self, position, &["mipps"], self.cities_held(position))
    }

    fn veil(&self, before: Viewpoint<'_>, rehearsed: Viewpoint<'_>) -> (Position, Secrets) {
        let mut position = rehearsed.position.clone();
        let (hidden, targets) = (&before.position.targets.face_down, &mut position.targets);
        targets.face_up.retain(|hex, _| !hidden.contains(hex));
        targets.removed.retain(|hex, _| !hidden.contains(hex));
        targets.face_down.extend(hidden.difference(&targets.removed_unseen));
        (position, before.known.clone())
    }

    fn preview(&self, seat: Viewpoint<'_>, play: &Move) -> Vec<String> {
        self.view(seat).preview(play)
    }

    fn forgone(&self, seat: Viewpoint<'_>, play: &Move) -> Option<String> {
        self.view(seat).forgone(play)
    }

    fn survey(&self, position: &Position, known: &Secrets) -> Vec<Section> {
        Field::new(self, position, Some(known)).survey()
    }

    fn briefing(&self, seat: Viewpoint<'_>) -> Briefing {
        self.view(seat).briefing(seat.side.into())
    }
}

fn reconstitution_line(
    roll: Option<u32>,
    pause: Option<Reconstitution>,
    next_check: u32,
) -> String {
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

fn mipp_reason(cause: MippCause, roll: Option<u32>, bonuses: &[Bonus]) -> String {
    let why = match cause {
        MippCause::Star => "the starred result",
        MippCause::Plus => "the plus result",
        MippCause::CityRegained => "retaking the city",
        MippCause::NuclearStrike => "the nuclear strike",
        MippCause::MissionLost => "the failed mission",
        MippCause::HeadquartersRaided => "the raid on the headquarters",
        MippCause::PoliticalReaction => "the political reaction",
    };
    let die = roll.map(|roll| format!(", on a die of {roll}")).unwrap_or_default();
    let bonus = |bonus: &Bonus| match bonus {
        Bonus::Infowar => ", with 1 added to the die for InfoWar",
        Bonus::Israelis => ", with 1 for the Israelis' part (AG 5.3)",
        Bonus::AlQaeda => ", with 1 for Al-Qaeda's part (AG 5.4)",
    };
    let bonuses: String = bonuses.iter().map(bonus).collect();
    format!("{why}{die}{bonuses}")
}

fn river_line(roll: u32, stranded: &[UnitId]) -> String {
    if stranded.is_empty() {
        return format!("  River die {roll}: across");
    }
    let stay = agree(stranded, "stays", "stay");
    format!("  River die {roll}: too few points, so {stay} on the near bank")
}
