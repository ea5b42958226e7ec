//! The rulings of the Advanced Game in words.

use crate::BackToIraq;
use crate::rules::advanced::airstrikes::{Aim, Aircraft};
use crate::rules::advanced::charts::{AirResult, MissionResult, ScudResult, look_up};
use crate::rules::advanced::rulings::{Flight, Modifier, Operation, Reason, Sway, modified};
use crate::rules::advanced::targets::Target;
use fieldpost_rules::board::Hex;
use fieldpost_rules::words::{agree, count, join, list};
use fieldpost_rules::working::chances;
use fieldpost_rules::{SortedMap, UnitId};

fn sway_words(cause: Sway) -> &'static str {
    match cause {
        Sway::ScudHit => "the hit",
        Sway::InternationalReaction => "the international reaction",
        Sway::IsraelIntervenes => "drawing Israel in",
        Sway::Collateral => "collateral damage",
        Sway::DeceptionBombed => "the bombing of a decoy",
        Sway::HostagesKilled => "the bombing of the hostages",
        Sway::HostagesRescued => "the rescue of the hostages",
        Sway::CityRaided => "the raid on the city",
        Sway::AlQaedaRaid => "Al-Qaeda's part in it",
        Sway::AlQaedaLost => "the loss of an Al-Qaeda unit",
        Sway::MajorCascade => "the political effect in Baghdad",
        Sway::MinorCascade => "the political effect in the city",
        Sway::WeaponsSurvive => "WMD that survived the war",
    }
}

fn air_words(result: AirResult) -> &'static str {
    match result {
        AirResult::NoEffect => "no effect",
        AirResult::Collateral => "collateral damage",
        AirResult::Suppression => "suppression",
        AirResult::Strategic => "a strategic hit",
        AirResult::StrategicOrSuppression => "a strategic hit or suppression",
        AirResult::SuppressionAndStrategic => "suppression and a strategic hit",
        AirResult::SuppressionStrategicAndCollateral => {
            "suppression, a strategic hit and collateral damage"
        }
        AirResult::Reconned => "target reconned",
        AirResult::PoliticalReaction => "a political reaction",
        AirResult::Effective => "effective",
    }
}

fn mission_words(result: MissionResult) -> &'static str {
    match result {
        MissionResult::Eliminated => "the unit is lost",
        MissionResult::NoEffect => "no effect",
        MissionResult::Successful => "success",
    }
}

fn scud_words(result: ScudResult) -> &'static str {
    match result {
        ScudResult::MissilesExpended => "the missiles are spent",
        ScudResult::LaunchersSpotted => "the launchers are spotted",
        ScudResult::CityHit => "a city is hit",
        ScudResult::InternationalReaction => "an international reaction",
        ScudResult::IsraelIntervenes => "Israel intervenes",
        ScudResult::NoEffect => "no effect",
    }
}

fn modifier_line(modifier: &Modifier) -> String {
    let reason = match modifier.reason {
        Reason::MoreAircraft => "more aircraft",
        Reason::Response => "Washington's response",
        Reason::RoughOrCity => "rough ground or a city",
        Reason::Mountain => "mountains",
        Reason::HeavyLosses => "heavy Militant losses",
        Reason::CitiesOccupied => "the cities occupied",
        Reason::UsOrUk => "a US or UK unit",
        Reason::Unguarded => "an unguarded hex",
        Reason::FriendlyGround => "friendly ground",
    };
    format!("  {:+} for {reason}", modifier.by)
}

/// A roll on a table, or before the roll the chance of each result.
fn rolled<T: Copy, const ROWS: usize>(
    heading: String,
    roll: Option<u32>,
    modifiers: &[Modifier],
    rows: &[T; ROWS],
    words: fn(T) -> &'static str,
) -> Vec<String> {
    let result = |roll| words(look_up(rows, 1, modified(roll, modifiers)));
    let last = match roll {
        None => chances((1..=6).map(|roll| result(roll).to_owned())),
        Some(roll) if modifiers.is_empty() => vec![format!("  Die {roll}: {}", result(roll))],
        Some(roll) => {
            vec![format!("  Die {roll}, making {}: {}", modified(roll, modifiers), result(roll))]
        }
    };
    [heading].into_iter().chain(modifiers.iter().map(modifier_line)).chain(last).collect()
}

impl BackToIraq {
    pub(crate) fn airstrike_lines(
        &self,
        hex: Hex,
        (aircraft, counters): (Aircraft, u32),
        roll: Option<u32>,
        modifiers: &[Modifier],
    ) -> Vec<String> {
        let force = match aircraft {
            Aircraft::SpecialOperationsWing => "the Special Operations Wing".to_owned(),
            _ => count(counters, &format!("{aircraft} counter")),
        };
        let heading = format!("Airstrike on {} by {force}", self.at(hex));
        rolled(heading, roll, modifiers, &self.kit.charts.air(aircraft).results, air_words)
    }

    pub(crate) fn mission_lines(
        &self,
        unit: UnitId,
        (hex, aim): (Hex, Aim),
        roll: Option<u32>,
        modifiers: &[Modifier],
    ) -> Vec<String> {
        let heading = format!("Mission by {unit} against the {aim} in {}", self.at(hex));
        rolled(heading, roll, modifiers, &self.kit.charts.missions, mission_words)
    }

    fn unveiled_lines(
        &self,
        surviving: &SortedMap<Hex, Target>,
        destroyed: &SortedMap<Hex, Target>,
    ) -> Vec<String> {
        let groups = [("Still on the map", surviving), ("Destroyed unseen", destroyed)];
        let lines = groups.into_iter().filter(|(_, targets)| !targets.is_empty());
        let lines = lines.map(|(fate, all)| format!("  {fate}: {}", self.target_words(all)));
        ["The last markers are turned up".to_owned()].into_iter().chain(lines).collect()
    }

    pub(crate) fn tell_operation(&self, operation: &Operation) -> Vec<String> {
        let line = match operation {
            Operation::Volunteers { roll, units } if units.is_empty() => {
                format!("Al-Qaeda die {roll}: nobody comes")
            }
            Operation::Volunteers { roll, units } => {
                format!("Al-Qaeda die {roll}: {} the war", agree(units, "joins", "join"))
            }
            Operation::TargetsPlaced { hexes } => {
                let places = list(hexes.iter().map(|hex| self.at(*hex)));
                format!("Strategic Targets go face down in {places}")
            }
            Operation::AlNida { units } if units.is_empty() => return Vec::new(),
            Operation::AlNida { units } => format!("  Terrorist Bases bring {}", list(units)),
            Operation::Revealed { hex, target } => {
                format!("  The marker in {} is turned up: {}", self.at(*hex), target.name())
            }
            Operation::TargetRemoved { hex, target: None } => {
                format!("  The marker in {} is destroyed unseen", self.at(*hex))
            }
            Operation::TargetRemoved { hex, target: Some(target) } => {
                format!("  The {} marker in {} is removed", target.name(), self.at(*hex))
            }
            Operation::Uprising { roll, spreads: true, .. } => {
                format!("  Uprising die {roll}: it takes hold for the rest of the war")
            }
            Operation::Uprising { roll, .. } => {
                format!("  Uprising die {roll}: it comes to nothing")
            }
            Operation::Scud { site, rolls, result } => {
                let site = site.map_or("a hidden site".to_owned(), |site| self.at(site));
                format!(
                    "SCUD attack from {site}, dice {}: {}",
                    join(rolls, " + "),
                    scud_words(*result)
                )
            }
            Operation::Sway { cause, rolls, change, total } => {
                sway_line(*cause, rolls, *change, *total)
            }
            Operation::Aircraft { roll, air_defense, sorties, israeli_roll, israeli } => {
                let less = (*air_defense > 0)
                    .then(|| format!(", after {air_defense} lost to Air Defense"));
                let own = count(sorties, "airstrike");
                let own = format!("Aircraft die {roll}: {own}{}", less.unwrap_or_default());
                let more = israeli_roll.map(|roll| format!("  Israeli die {roll}: {israeli} more"));
                return [own].into_iter().chain(more).collect();
            }
            Operation::Airstrike { hex, aircraft, count, roll, modifiers, .. } => {
                return self.airstrike_lines(*hex, (*aircraft, *count), Some(*roll), modifiers);
            }
            Operation::Mission { unit, hex, aim, roll, modifiers, .. } => {
                return self.mission_lines(*unit, (*hex, *aim), Some(*roll), modifiers);
            }
            Operation::Suppressed { units } => {
                format!("  {} suppressed", agree(units, "is", "are"))
            }
            Operation::Operational { units } => {
                format!("{} operational again", agree(units, "is", "are"))
            }
            Operation::Infiltration { hex, roll, caught, .. } => {
                let fate = if *caught { "caught" } else { "slips through" };
                format!("  Infiltration die {roll} in {}: {fate}", self.at(*hex))
            }
            Operation::Neutralized { unit, roll, returns } => {
                format!(
                    "  {unit} cannot retreat and goes to ground; die {roll}: it returns on turn {returns}"
                )
            }
            Operation::Returned { unit, hex: Some(hex) } => {
                format!("{unit} returns in {}", self.at(*hex))
            }
            Operation::Returned { unit, hex: None } => format!("{unit} has nowhere to return to"),
            Operation::Flew { unit, to, flight, .. } => {
                let how = match flight {
                    Flight::Airborne => "flies to",
                    Flight::Israeli => "enters the war, dropping into",
                    Flight::Airmobile => "makes the airmobile move to",
                };
                format!("{unit} {how} {}", self.at(*to))
            }
            Operation::Withdrawn { unit } => {
                format!("  {unit} is driven over the border, and withdraws from the war")
            }
            Operation::Surrender { unit, roll, surrenders } => {
                format!("  Die {roll}: {unit} {}", if *surrenders { "surrenders" } else { "holds" })
            }
            Operation::TargetNeutralized { hex } => {
                format!("  The marker in {} is neutralized until a reconstitution", self.at(*hex))
            }
            Operation::TargetsRestored { hexes } => {
                format!("Neutralization ends in {}", list(hexes.iter().map(|hex| self.at(*hex))))
            }
            Operation::Unveiled { surviving, destroyed } => {
                return self.unveiled_lines(surviving, destroyed);
            }
        };
        vec![line]
    }
}

fn sway_line(cause: Sway, rolls: &[u32], change: i32, total: u32) -> String {
    let lead = if cause == Sway::WeaponsSurvive { "" } else { "  " };
    let (mipps, why) = (count(change.unsigned_abs(), "MIPP"), sway_words(cause));
    let way = if change < 0 { " lost" } else { "" };
    let dice = match rolls {
        [] => String::new(),
        rolls => format!(", on a roll of {}", join(rolls, " + ")),
    };
    format!("{lead}{mipps}{way} for {why}{dice}, making {total}")
}
