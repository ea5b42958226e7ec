//! Rulings in words.

use crate::actions::attack::ATTACK;
use crate::rules::chits::Use;
use crate::rules::hands::Secrets;
use crate::rules::moves::{Move, Purse};
use crate::rules::netwar::verdict;
use crate::rules::position::{Cause, Phase, Position};
use crate::rules::regions::Affiliation;
use crate::rules::rulings::{Bill, Doubling, Reason, Ruling};
use crate::rules::sides::Camp;
use crate::{DecisionIraq, Viewpoint};
use fieldpost_rules::chance::without;
use fieldpost_rules::words::{Score, count, join, list};
use fieldpost_rules::{Briefing, Gist, Id, Narrator, Order, Preview, Section, SortedMap, UnitId};

fn cause_words(cause: Cause) -> &'static str {
    match cause {
        Cause::Conflict | Cause::Event => "",
        Cause::NoRetreat => ", having nowhere to retreat",
        Cause::Attrition => " by attrition",
        Cause::LeaderNode => " by the Leader Node",
        Cause::Demobilization => " by demobilization",
        Cause::Defection => " by defection",
    }
}

fn doubling_words(doubling: &Doubling) -> &'static str {
    match doubling {
        Doubling::CollateralDamage => "the airstrike (22.4)",
        Doubling::Suicide => "the suicide attack (27.6)",
        Doubling::Infowar => "InfoWar",
        Doubling::CallUp => "the Jihad or Surge (24.52)",
        Doubling::Election => "the US election (26.1)",
    }
}

fn netwar_words(
    side: Camp,
    reason: Reason,
    points: i32,
    doublings: &[Doubling],
    change: i32,
) -> String {
    let why = match reason {
        Reason::Conflict | Reason::Event => "",
        Reason::Control => " for control",
        Reason::ExtraEvent => " for another event",
        Reason::HighValueTarget if side == Camp::Insurgent => " for the High Value Target at large",
        Reason::HighValueTarget => " for capturing the High Value Target",
        Reason::Hyperwar => " by Hyperwar",
    };
    let verb = if change > 0 { "gains" } else { "loses" };
    let mut words = format!("The {side} {verb} {}{why}", count(change.unsigned_abs(), "point"));
    if !doublings.is_empty() {
        let causes = join(doublings.iter().map(doubling_words), " and for ");
        words += &format!(": {}, doubled for {causes}", points.unsigned_abs());
    }
    words
}

fn bill_words(bill: &Bill) -> String {
    match bill.purse {
        Purse::Netwar => format!("for {} (index {})", bill.cost, bill.left),
        Purse::CallUp => format!("for {} Jihad or Surge points ({} left)", bill.cost, bill.left),
    }
}

impl DecisionIraq {
    pub(crate) fn use_words(&self, effect: &Use) -> String {
        match effect {
            Use::TacticalEdge => "to double its strength".to_owned(),
            Use::Infowar => "to double the points".to_owned(),
            Use::Kinetic { region } => {
                format!("to use the Kinetic table underground in {}", self.map.name(*region))
            }
            Use::Examine => "to see the enemy's chits".to_owned(),
            Use::Promote { unit } => format!("to raise {unit}"),
            Use::Recruit { unit, at } => format!("to place {unit} in {}", self.label(*at)),
            Use::Pgm { unit, column } => format!("for a precision strike on {unit} at {column}"),
            Use::Hyperwar { information, defection } => {
                let information = information.map(|_| "information operations".to_owned());
                let defection = defection.map(|id| format!("defections in {}", self.map.name(id)));
                format!("for {}", list(information.into_iter().chain(defection)))
            }
        }
    }

    fn kind_name(&self, unit: UnitId) -> &str {
        self.counters.kind_of(unit).map_or("unknown", |kind| &kind.name)
    }

    fn control_words(
        &self,
        side: Camp,
        regions: &SortedMap<Id, i32>,
        sects: &[Affiliation],
    ) -> String {
        let held =
            list(regions.iter().map(|(id, points)| format!("{} ({points})", self.map.name(*id))));
        let whole = sects.iter().map(|sect| format!(", and every {sect} region (27.11)"));
        format!("The {side} controls {held}{}", whole.collect::<String>())
    }

    fn sentence(&self, ruling: &Ruling) -> String {
        let name = |region: &Id| self.map.name(*region);
        match ruling {
            Ruling::Initiative { turn, chooser, first, .. } => {
                let order = if chooser == first { "first" } else { "second" };
                format!("The {chooser} has the initiative for {turn}, and goes {order}")
            }
            Ruling::PlayerTurn { turn, side } => format!("# {turn}, {side} player turn"),
            Ruling::EndOfPlay { turn } => format!("# End of {turn}"),
            Ruling::Declared { side } => format!("The {side} declares the {}", side.call_up()),
            Ruling::CallUpPoints { side, rolls, points } => {
                format!("The {} brings {} = {points} points", side.call_up(), join(rolls, " + "))
            }
            Ruling::Event { roll, name, .. } => format!("Chaos event {roll}: {name}"),
            Ruling::Manual { text } => format!("The players must settle this: {text}"),
            Ruling::Arrived { unit, level, at, cause } => format!(
                "{unit} ({}, level {level}) appears in {}{}",
                self.kind_name(*unit),
                self.label(*at),
                cause_words(*cause)
            ),
            Ruling::NoArrival { of } => format!("No counter or place is left for another {of}"),
            Ruling::Airstrikes { available } => format!("Airstrikes available: {available}"),
            Ruling::TargetHidden { region } => {
                format!("The High Value Target is in {}", name(region))
            }
            Ruling::Mobilized { unit, level, at, bill } => format!(
                "{unit} ({}, level {level}) is mobilized in {} {}",
                self.kind_name(*unit),
                self.label(*at),
                bill_words(bill)
            ),
            Ruling::BoughtChit { side, bill } => {
                format!("The {side} buys a chit {}", bill_words(bill))
            }
            Ruling::BoughtAirstrike { bill } => {
                format!("An airstrike is bought {}", bill_words(bill))
            }
            Ruling::Drew { side, count: drawn, holds } => {
                format!("The {side} draws {} and holds {holds}", count(drawn, "chit"))
            }
            Ruling::Played { side, chits, effect } => {
                format!("The {side} plays {} {}", list(chits), self.use_words(effect))
            }
            Ruling::Negation { side, chit } => format!("The {side} answers with {chit}"),
            Ruling::Negated { chits } => format!("The play of {} is negated", list(chits)),
            Ruling::HandSeen { by } => format!("The {by} sees the {}'s chits", by.enemy()),
            Ruling::Moved { units, from, path, to, cargo, .. } => {
                let mut words =
                    format!("{}: {} to {}", list(units), self.label(*from), self.label(*to));
                if let Some((_, via @ [_, ..])) = path.split_last() {
                    words += &format!(" by way of {}", list(via.iter().map(name)));
                }
                let load =
                    cargo.map(|one| format!(", carrying {} to {}", one.unit, name(&one.drop)));
                words + &load.unwrap_or_default()
            }
            Ruling::Airstrike { column } => format!("An airstrike sets the odds at {column}"),
            Ruling::Netwar { side, reason, points, doublings, change, index } => {
                let words = netwar_words(*side, *reason, *points, doublings, *change);
                format!("{words} (index {index})")
            }
            Ruling::Raised { unit, level, cause } => {
                format!("{unit} rises to level {level}{}", cause_words(*cause))
            }
            Ruling::NotRaised { unit, level } => {
                format!("{unit} stays at level {level}: no higher counter is to be had")
            }
            Ruling::Lowered { unit, level, cause, .. } => {
                format!("{unit} falls to level {level}{}", cause_words(*cause))
            }
            Ruling::Eliminated { unit, at, cause } => {
                format!("{unit} in {} is eliminated{}", self.label(*at), cause_words(*cause))
            }
            Ruling::Retreated { unit, to } => format!("{unit} retreats to {}", self.label(*to)),
            Ruling::StoodFast { units } => {
                format!("The base keeps {} from retreating", list(units))
            }
            Ruling::Occupied { units, region } => {
                format!("The emptied boxes in {} are taken by {}", name(region), list(units))
            }
            Ruling::Information { rolls } => {
                format!("Information operations roll {}", join(rolls, " + "))
            }
            Ruling::Defection { region, roll } => {
                format!("The defection die in {} is {roll}", name(region))
            }
            Ruling::Control { side, regions, sects } => self.control_words(*side, regions, sects),
            Ruling::Victory { winner, score, grade, sudden_death, .. } => {
                verdict(*winner, *score, *grade, *sudden_death)
            }
            Ruling::SetUp { side, .. } => format!("The {side} sets up"),
            Ruling::Conflict { battle, result, .. } => self.result_words(battle, *result),
        }
    }
}

impl Narrator for DecisionIraq {
    fn moment(&self, position: &Position) -> String {
        let (turn, side) = (position.turn, position.phasing);
        let phase = match position.phase {
            Phase::SetUp => return format!("{side} set-up"),
            Phase::Initiative => return format!("{turn}, initiative"),
            Phase::Control | Phase::Attrition | Phase::EndOfTurn => {
                return format!("End of {turn}");
            }
            Phase::Over => return format!("{turn}, game over"),
            Phase::Declaration => side.call_up(),
            Phase::Chaos | Phase::ExtraEvents => "chaos events",
            Phase::Mobilization => "mobilization",
            Phase::Hyperwar => "Hyperwar",
            Phase::Movement => "movement",
            Phase::Conflict => "conflict",
        };
        format!("{turn}, {side} {phase}")
    }

    fn tell(&self, ruling: &Ruling) -> Vec<String> {
        let mut lines = vec![self.sentence(ruling)];
        match ruling {
            Ruling::Conflict { battle, roll, result } => {
                return self.tell_conflict(battle, *roll, *result);
            }
            Ruling::SetUp { stacks, .. } => lines.extend(
                stacks
                    .iter()
                    .map(|(at, units)| format!("  {}: {}", self.label(*at), join(units, ", "))),
            ),
            _ => {}
        }
        lines
    }

    fn gist(&self, ruling: &Ruling) -> Option<Gist> {
        let whose = |unit| Some(self.counters.kind_of(unit).ok()?.camp().to_string());
        Some(match *ruling {
            Ruling::Conflict { ref battle, result, .. } => Gist::Battle {
                place: self.label(battle.target),
                result: self.result_words(battle, result),
            },
            Ruling::Eliminated { unit, .. } => {
                Gist::Eliminated { whose: whose(unit)?, units: vec![unit] }
            }
            Ruling::Lowered { unit, .. } => {
                Gist::Reduced { whose: whose(unit)?, units: vec![unit] }
            }
            Ruling::Moved { ref units, to, cargo: None, .. } => {
                Gist::went("Moves", units, self.label(to))
            }
            Ruling::Mobilized { unit, at, .. } => {
                Gist::routine("Mobilized", &[unit], format!("in {}", self.label(at)))
            }
            _ => return None,
        })
    }

    fn score(&self, position: &Position) -> Score {
        let (field, iraq) = (self.field(position), self.iraq());
        let held = iraq.filter_map(|id| Some((id, field.controller(id)?.into())));
        Score::of(self, position, &["counterinsurgent", "insurgent"], held)
    }

    /// A side is left with the chits that it held before, less those that it has played.
    fn veil(&self, before: Viewpoint<'_>, rehearsed: Viewpoint<'_>) -> (Position, Secrets) {
        let (mut known, camp) = (before.known.clone(), Camp::from(before.side));
        let played =
            without(known.hands[camp].clone(), rehearsed.known.hands[camp].iter().copied());
        known.hands[camp] = without(known.hands[camp].clone(), played);
        (rehearsed.position.clone(), known)
    }

    /// An attack's preview has its order's chit and airstrike in it, so those add no odds of their own.
    fn preview_order(&self, seat: Viewpoint<'_>, order: &Order, play: &Move) -> Option<Preview> {
        match play {
            _ if !order.is(&ATTACK) => None,
            Move::Attack(attack) => Some(self.preview_attack(seat, order, attack)),
            Move::Play { effect: Use::TacticalEdge } | Move::Airstrike { .. } => {
                Some(Preview { lines: Vec::new(), odds: None })
            }
            _ => None,
        }
    }

    fn preview(&self, seat: Viewpoint<'_>, play: &Move) -> Vec<String> {
        self.foretell(seat, play)
    }

    fn forgone(&self, seat: Viewpoint<'_>, play: &Move) -> Option<String> {
        self.loose_ends(seat, play)
    }

    fn survey(&self, position: &Position, known: &Secrets) -> Vec<Section> {
        self.field(position).survey(known)
    }

    fn briefing(&self, seat: Viewpoint<'_>) -> Briefing {
        self.field(seat.position).briefing(seat)
    }
}
