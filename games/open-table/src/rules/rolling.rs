//! Rolling dice, in the open or in secret (2), and reading them.

use fieldpost_rules::fault::require;
use fieldpost_rules::stored::is_default;
use fieldpost_rules::words::check_line;
use fieldpost_rules::{Better, Die, Fault, Side, Sorting};
use serde::{Deserialize, Serialize};

use super::charts::{Cell, Lookup};
use super::equipment::Equipment;
use super::moves::Turn;
use super::notation::{self, Formula, Group, Kind};
use super::position::SecretRoll;
use super::rulings::Ruling;
use super::secrets::Faces;
use super::{CHARTS, DICE};

const LONGEST_PURPOSE: usize = 500;
/// The position lists the secret rolls that are not yet revealed, so a seat may have only so many.
const MOST_SECRET_ROLLS: usize = 50;
const MOST_SECRET_DICE: usize = 100;

/// Checks what a roll or a response is said to be for.
pub fn check_purpose(text: &str) -> Result<(), Fault> {
    check_line("`for`", text, LONGEST_PURPOSE)
}

/// All that is signed before the dice exist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Throw {
    pub dice: String,
    #[serde(rename = "for", default, skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifier: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lookup: Option<Lookup>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub better: Option<Better>,
}

/// How one roll fell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Fall {
    pub dice: String,
    /// The dice that count. One that is subtracted is below zero.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dropped: Vec<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub words: Vec<String>,
    /// What the notation adds.
    #[serde(skip_serializing_if = "is_default")]
    pub bonus: i64,
    /// With the bonus and the modifier.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hits: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chart: Option<Cell>,
}

impl Fall {
    /// What a condition can test. A chart's result takes the place of the number that gave it.
    pub fn results(&self) -> Vec<String> {
        let number = self.total.or(self.hits).map(|number| number.to_string());
        let main = self.chart.as_ref().map(|cell| cell.result.clone()).or(number);
        main.into_iter().chain(self.words.iter().cloned()).collect()
    }
}

/// A throw that has been checked against the table.
pub struct Cup<'a> {
    equipment: &'a Equipment,
    throw: &'a Throw,
    formulas: Vec<Formula<'a>>,
}

impl<'a> Cup<'a> {
    pub fn of(equipment: &'a Equipment, throw: &'a Throw) -> Result<Self, Fault> {
        let formulas = notation::read(&throw.dice, &equipment.dice)?;
        throw.purpose.iter().try_for_each(|text| check_purpose(text))?;
        let has_words = formulas.iter().any(Formula::has_words);
        require!(
            !has_words || throw.modifier == 0 && throw.lookup.is_none(),
            DICE,
            "dice with words on their faces take no modifier and no chart"
        );
        if let Some(lookup) = &throw.lookup {
            let chart = equipment.chart(&lookup.chart)?;
            require!(
                chart.read_off(lookup, 0).is_some(),
                CHARTS,
                "{} has no such column",
                chart.name
            );
        }
        Ok(Self { equipment, throw, formulas })
    }

    /// Every die, in the order rolled.
    pub fn dice(&self, side: Side) -> Vec<Die> {
        let chart =
            self.throw.lookup.as_ref().and_then(|one| self.equipment.chart(&one.chart).ok());
        let mut dice = Vec::new();
        for formula in &self.formulas {
            let (purpose, natural) = match formula.hits {
                Some(hits) if hits.least == i64::MIN => ("hits", Some(Better::Low)),
                Some(hits) => ("hits", (hits.most == i64::MAX).then_some(Better::High)),
                None => (
                    chart.map_or("roll", |_| "chart"),
                    chart.and_then(|chart| chart.better).or(Some(Better::High)),
                ),
            };
            for group in &formula.groups {
                let hope =
                    self.throw.better.or(natural).filter(|_| !matches!(group.kind, Kind::Named(_)));
                let luck = hope.map(|hope| match (hope, group.subtracted) {
                    (Better::High, false) | (Better::Low, true) => (side, Better::High),
                    _ => (side, Better::Low),
                });
                let die = Die { luck, ..Die::of(group.kind.sides(), purpose) };
                dice.extend(std::iter::repeat_n(die, group.count as usize));
            }
        }
        dice
    }

    /// Reads faces that are in the order of [`Self::dice`].
    pub fn read(&self, faces: &[u32]) -> Vec<Fall> {
        let mut faces = faces.iter().copied().chain(std::iter::repeat(1));
        self.formulas.iter().map(|formula| self.read_one(formula, &mut faces)).collect()
    }

    fn read_one(&self, formula: &Formula<'_>, faces: &mut impl Iterator<Item = u32>) -> Fall {
        let mut fall = Fall { dice: formula.text.clone(), bonus: formula.bonus, ..Fall::default() };
        for group in &formula.groups {
            read_group(group, faces.take(group.count as usize), &mut fall);
        }
        let added = formula.bonus + i64::from(self.throw.modifier);
        match formula.hits {
            _ if formula.has_words() => {}
            Some(hits) => {
                fall.hits =
                    Some(fall.numbers.iter().filter(|die| hits.contains(*die + added)).count()
                        as i64)
            }
            None => fall.total = Some(fall.numbers.iter().sum::<i64>() + added),
        }
        fall.chart =
            self.throw.lookup.as_ref().zip(fall.total.or(fall.hits)).and_then(|(lookup, roll)| {
                self.equipment.chart(&lookup.chart).ok()?.read_off(lookup, roll)
            });
        fall
    }
}

fn read_group(group: &Group<'_>, faces: impl Iterator<Item = u32>, fall: &mut Fall) {
    if group.kind.has_words() {
        return fall
            .words
            .extend(faces.map(|face| group.kind.word(face).unwrap_or_default().to_owned()));
    }
    let mut numbers: Vec<i64> = faces.map(|face| group.kind.number(face)).collect();
    if let Some((end, kept)) = group.keep {
        numbers.order_by(|number| if end == Better::High { -number } else { *number });
        fall.dropped.extend(numbers.drain(numbers.len().min(kept as usize)..));
    }
    fall.numbers
        .extend(numbers.into_iter().map(|number| if group.subtracted { -number } else { number }));
}

impl Turn<'_, '_> {
    pub(super) fn roll(&mut self, throw: &Throw) -> Result<(), Fault> {
        let (cup, side) = (Cup::of(&self.game.equipment, throw)?, self.side);
        let faces: Vec<u32> = cup.dice(side).into_iter().map(|die| self.table.roll(die)).collect();
        let (throw, falls) = (throw.clone(), cup.read(&faces));
        self.table.rule(Ruling::Rolled { side, secret: None, throw, falls });
        Ok(())
    }

    pub(super) fn roll_in_secret(&mut self, throw: &Throw) -> Result<(), Fault> {
        let (game, side) = (self.game, self.side);
        let cup = Cup::of(&game.equipment, throw)?;
        let (dice, own) =
            (cup.dice(side), self.position.secret_rolls.iter().filter(|roll| roll.side == side));
        require!(
            dice.len() <= MOST_SECRET_DICE,
            DICE,
            "a secret roll has at most {MOST_SECRET_DICE} dice"
        );
        require!(
            own.count() < MOST_SECRET_ROLLS,
            DICE,
            "you have {MOST_SECRET_ROLLS} secret rolls, and must reveal some before you make more"
        );
        let number = self.position.next_number();
        self.table.conceal(|secrets, hidden| {
            let faces: Vec<u32> = dice.into_iter().map(|die| hidden.roll(die)).collect();
            let results =
                cup.read(&faces).iter().flat_map(Fall::results).collect::<Vec<_>>().join(", ");
            game.team(side)
                .for_each(|to| hidden.tell(to, format!("Secret roll {number} gives {results}.")));
            secrets.rolls.push(Faces { number, side, faces });
        });
        self.position.secret_rolls.push(SecretRoll { number, side, throw: throw.clone() });
        self.table.rule(Ruling::RolledInSecret { side, number, throw: throw.clone() });
        Ok(())
    }

    pub(super) fn reveal(&mut self, number: u32) -> Result<(), Fault> {
        let side = self.side;
        let own = self
            .position
            .secret_rolls
            .iter()
            .find(|roll| (roll.side, roll.number) == (side, number));
        let none = || Fault::against(DICE, format!("you have no secret roll {number}"));
        let throw = own.ok_or_else(none)?.throw.clone();
        let cup = Cup::of(&self.game.equipment, &throw)?;
        let faces: Vec<u32> = self.table.disclose("secret-roll", |secrets, _| {
            secrets
                .rolls
                .extract_if(.., |roll| roll.number == number)
                .flat_map(|roll| roll.faces)
                .collect()
        });
        self.position.secret_rolls.retain(|roll| roll.number != number);
        let falls = cup.read(&faces);
        self.table.rule(Ruling::Rolled { side, secret: Some(number), throw, falls });
        Ok(())
    }
}
