//! Rolling dice (2), looking them up in a chart (3), and revealing a secret roll.

use std::borrow::Cow;

use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::words::join;
use fieldpost_rules::{Better, Fault, Name, Names, Order, Side};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize};

use super::keys::{self, FOR, Number};
use super::{now, once};
use crate::rules::charts::Lookup;
use crate::rules::moves::Move;
use crate::rules::notation::{self, Formula};
use crate::rules::rolling::{Throw, check_purpose};
use crate::rules::{DICE, lookup};
use crate::{Action, Chooser, NameKey, OpenTable};

const USUAL_DICE: [&str; 6] = ["d6", "2d6", "3d6", "d10", "d20", "d100"];

/// One roll or several, which a list may give as well as commas.
#[derive(Serialize)]
pub struct Notation(pub String);

impl<'de> Deserialize<'de> for Notation {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Names::deserialize(from).map(|rolls| Self(join(rolls.iter(), ", ")))
    }
}

impl JsonSchema for Notation {
    fn schema_name() -> Cow<'static, str> {
        Names::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        Names::schema_id()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Names::json_schema(generator)
    }
}

pub const NOTATION: ValueKey<Notation> =
    ValueKey::new("roll", "The dice, such as d10, 3d6+2, 6d6<=2 (counting hits) or \"d6, 2d6\".")
        .typed();
pub const CHART: NameKey<String> =
    NameKey::one("chart", chart, "The chart to look the roll up in.").optional();
pub const COLUMN: ValueKey<Name> =
    ValueKey::new("column", "The chart's column: its heading, or a number within it.")
        .typed()
        .optional()
        .always_asked();
const SHIFT: ValueKey<Number> =
    ValueKey::new("shift", "Columns to the right, or to the left if below zero.")
        .typed()
        .optional();
const MODIFIER: ValueKey<Number> =
    ValueKey::new("modifier", "Added to the total, or to each die when counting hits.")
        .typed()
        .optional();
pub const SECRET: ValueKey<bool> =
    ValueKey::new("secret", "Show the result only to you, until you reveal it.").or_blank();
const BETTER: ValueKey<Better> =
    ValueKey::new("better", "Whether low or high is lucky, for the summary of luck.").optional();

pub const ROLL: Action = Action::new(
    "Roll dice for a stated purpose.",
    &[&NOTATION, &FOR, &CHART, &COLUMN, &SHIFT, &MODIFIER, &SECRET, &BETTER],
    now,
    |(), chooser| once(chooser, roll),
)
.only_if(is_readable)
.titled("Roll");

fn chart(game: &OpenTable, _: Side, name: &Name) -> Result<String, Fault> {
    let charts = game.equipment.charts.iter();
    let known = charts.map(|chart| ([chart.id.as_str(), chart.name.as_str()], &chart.id));
    lookup::by_id_or_name("chart", name, known).cloned()
}

/// A slip of the pen refuses the file, wherever in it the roll stands.
fn is_readable(game: &OpenTable, side: Side, order: &Order) -> Result<(), Fault> {
    NOTATION.of(order).map(|dice| notation::read(&dice.0, &game.equipment.dice)).transpose()?;
    FOR.of(order).map_or(Ok(()), |text| check_purpose(text.as_str()))?;
    keys::needs(order, COLUMN.form.name, CHART.form.name)?;
    keys::needs(order, SHIFT.form.name, CHART.form.name)?;
    match (CHART.names(order).iter().next(), COLUMN.of(order)) {
        (Some(name), Some(column)) => {
            game.equipment.chart(&chart(game, side, name)?)?.column(Some(&column)).map(drop)
        }
        _ => Ok(()),
    }
}

/// How many dice a whole order rolls. It is a fault if its chart lacks a column.
pub fn dice_in(game: &OpenTable, order: &Order) -> Result<u32, Fault> {
    let (Some(dice), Some(side)) = (NOTATION.of(order), game.sides.first()) else { return Ok(0) };
    for name in CHART.names(order).iter() {
        game.equipment.chart(&chart(game, *side, name)?)?.column(COLUMN.of(order).as_ref())?;
    }
    Ok(notation::read(&dice.0, &game.equipment.dice)?.iter().map(Formula::dice).sum())
}

fn small_numbers() -> [Offer; 6] {
    [-3, -2, -1, 1, 2, 3].map(|number: i32| Offer::of(number).label(format!("{number:+}")))
}

fn roll(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let equipment = &chooser.game.equipment;
    let named = || equipment.dice.iter().map(|die| die.id.as_str());
    let Notation(dice) = chooser.value(&NOTATION, "Roll which dice?", || {
        USUAL_DICE.into_iter().chain(named()).map(Offer::of)
    })?;
    let purpose = keys::purpose(chooser, &["Combat", "Initiative", "Weather"])?;
    let charts = || equipment.charts.iter().map(|chart| Offer::of(&chart.id).label(&chart.name));
    let lookup = chooser
        .best(&CHART, "Look it up in a chart", charts)?
        .pop()
        .map(|id| look_up(chooser, id))
        .transpose()?;
    let modifier =
        chooser.maybe(&MODIFIER, "Add a modifier", small_numbers)?.map_or(0, |number| number.0);
    let secret = keys::flag(chooser, &SECRET, "Roll in secret")?;
    let ends = || {
        [Offer::of(Better::Low).label("Low is good"), Offer::of(Better::High).label("High is good")]
    };
    let better = chooser.maybe(&BETTER, "Say which end is lucky", ends)?;
    Ok(Move::Roll {
        throw: Throw { dice: dice.trim().to_owned(), purpose, modifier, lookup, better },
        secret,
    })
}

fn look_up(chooser: &Chooser<'_>, id: String) -> Result<Lookup, Fault> {
    let chart = chooser.game.equipment.chart(&id)?;
    let headings = || chart.columns.iter().filter(|heading| !heading.is_empty()).map(Offer::of);
    let column =
        chart.column(chooser.maybe(&COLUMN, "Which column?", headings)?.as_ref())?.to_owned();
    let shift =
        chooser.maybe(&SHIFT, "Shift the column", small_numbers)?.map_or(0, |number| number.0);
    Ok(Lookup { chart: id, column, shift })
}

pub const WHICH: ValueKey<Name> =
    ValueKey::new("reveal", "The secret roll's number, or what it was `for`.");

pub const REVEAL: Action =
    Action::new("Show everyone one of your secret rolls.", &[&WHICH], now, |(), chooser| {
        once(chooser, reveal)
    })
    .titled("Reveal a roll");

fn reveal(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let own =
        chooser.seat.position.secret_rolls.iter().filter(|roll| roll.side == chooser.seat.side);
    let offers = own.clone().map(|roll| {
        let purpose = roll.throw.purpose.as_ref().unwrap_or(&roll.throw.dice);
        Offer::of(roll.number).label(format!("{}: {purpose}", roll.number))
    });
    let name = chooser.value(&WHICH, "Reveal which secret roll?", || offers)?;
    let by_number = own.clone().find(|roll| name.is(&roll.number.to_string()));
    let by_purpose = || {
        own.clone().find(|roll| {
            roll.throw.purpose.as_ref().is_some_and(|text| lookup::same(text, name.as_str()))
        })
    };
    let none =
        || Fault::against(DICE, format!("you have no secret roll {:?}", name.as_str())).word(&name);
    Ok(Move::Reveal { number: by_number.or_else(by_purpose).ok_or_else(none)?.number })
}
