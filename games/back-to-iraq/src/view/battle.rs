//! A battle with its working (11.5 to 11.10).

use crate::BackToIraq;
use crate::rules::assessment::{Assessment, Cause, Group, Halving};
use crate::rules::charts::{Column, CombatResult, Effect, PrestigeEffect};
use crate::rules::counters::Camp;
use fieldpost_rules::words::agree;
use fieldpost_rules::working::{self, Term};

fn halving_words(halving: Halving) -> &'static str {
    match halving {
        Halving::OutOfSupply => "out of supply (8.3)",
        Halving::Dismounted => "dismounted (10.21)",
        Halving::Mountain => "mechanized in mountains (11.16)",
        Halving::Marsh => "mechanized in marsh (11.18)",
        Halving::River => "across a river (11.20)",
        Halving::BadWeather => "flying in bad weather (12.7)",
        Halving::Chemicals => "by chemicals (13.4)",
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
        Cause::FourthMechanized => "the 4th Mechanized (13.15)",
        Cause::HeavyStrike => "the heavy strike (13.16)",
        Cause::NearCity => "the city beside the special operations unit (AG 3.7)",
    }
}

pub fn result_words(result: CombatResult) -> String {
    let meaning = match result.effect {
        Effect::Eliminated => "defender eliminated",
        Effect::LoseStep => "defender loses a step",
        Effect::Retreat => "defender retreats",
        Effect::Stalled => "attack stalled",
    };
    let prestige = match result.mark {
        PrestigeEffect::Star => ", with a MIPP check",
        PrestigeEffect::Plus => ", with 1 MIPP",
        _ => "",
    };
    format!("{result}, {meaning}{prestige}")
}

fn term(group: &Group) -> Term {
    let factors = Term::of(group.factors.iter().map(|(id, factor)| (id, *factor)));
    group.halvings.iter().fold(factors, |term, halving| {
        term.halved(|strength| halving.apply(strength), halving_words(*halving))
    })
}

impl BackToIraq {
    /// A battle as far as its column.
    pub(crate) fn battle_lines(&self, battle: &Assessment) -> Vec<String> {
        let force = |label, total, groups: &[Group], camp| {
            let guns = battle.naval_guns.filter(|_| camp == Camp::Coalition);
            let guns = Term::of(guns.map(|guns| ("naval guns", guns.factors)));
            working::total(label, total, groups.iter().map(term).chain([guns]))
        };
        let mut lines = vec![
            format!("{} attack on {}", battle.attacker, self.at(battle.hex)),
            force("Attack", battle.attack, &battle.attackers, battle.attacker),
        ];
        if !battle.minor_powers.is_empty() {
            lines.push(format!(
                "  {} with 1 after moving first (5.3)",
                agree(&battle.minor_powers, "attacks", "attack")
            ));
        }
        lines.extend(battle.manhunt.then(|| {
            "  Other units count as 1 against special operations forces (AG 3.7)".to_owned()
        }));
        lines.push(force("Defense", battle.defense, &battle.defenders, battle.attacker.enemy()));
        lines.extend(battle.support.map(|id| format!("  {id} flies in support (12.6)")));
        lines.extend(battle.naval_guns.map(|guns| match guns.die {
            Some(die) => format!(
                "  Naval guns add their die of {die}, up to the ground units' own strength (13.14)"
            ),
            None => "  Naval guns add a die, counted here as 1 (13.14)".to_owned(),
        }));
        lines.push(working::odds(battle.attack, battle.defense, battle.odds));
        let shifts = battle.shifts.iter();
        lines.extend(shifts.filter_map(|one| working::shift(one.columns, cause_words(one.cause))));
        lines
    }

    /// A battle not yet rolled, with the chance of each result.
    pub(crate) fn prospects(&self, battle: &Assessment) -> Vec<String> {
        let (mut lines, column) = (self.battle_lines(battle), battle.column);
        match self.charts.combat(battle.attacker).column(column) {
            Column::Automatic(result) => lines.push(format!(
                "  Column {column}: off the table, so {} for certain",
                result_words(result)
            )),
            Column::Rolled(results) => {
                lines.push(format!("  Column {column}"));
                lines.extend(working::chances(results.map(result_words)));
            }
        }
        lines
    }
}
