//! Airstrikes (22.3) and precision-guided munitions (27.10).

use fieldpost_rules::UnitId;
use fieldpost_rules::actions::{Offer, ValueKey};

use super::names::{column, enemy_unit};
use super::timing::{at_step, in_phase};
use crate::rules::charts::Column;
use crate::rules::chits::{Chit, Use};
use crate::rules::field::{Field, ids};
use crate::rules::hands::holds;
use crate::rules::moves::Move;
use crate::rules::position::{Phase, Step};
use crate::{Action, Chooser, NameKey, Next, Reaction};

const COMMIT: ValueKey<bool> = ValueKey::new("airstrike", "true commits one; false keeps it back.");
const COLUMN: NameKey<Column> =
    NameKey::one("column", column, "The column to roll on; without it, the best end of the table.")
        .optional();

pub const AIRSTRIKE: Action = Action::new(
    "Commit an airstrike (true) on a `column`, or keep it back (22.3).",
    &[&COMMIT, &COLUMN],
    |_, seat, _| at_step(seat, |step| *step == Step::Airstrike),
    airstrike,
)
.standing(&[Reaction {
    word: "airstrike",
    on: &["air-attack", "air-defence"],
    about: "commit one, on the column in `prefer` or else the best end",
    prefer: |game, side, prefer| prefer.faults(|name| column(game, side, name)),
    answer: |field, chooser, prefer| {
        chooser.follow(field, &AIRSTRIKE.order().set(&COMMIT, true).with(&COLUMN, prefer.iter()))
    },
}]);

fn airstrike(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let commits = chooser.value(&COMMIT, "Commit an airstrike?", || {
        [Offer::of(true).label("Commit one"), Offer::of(false).label("Keep it back")]
    })?;
    let column =
        chooser.best(&COLUMN, "On which column?", || field.columns().filter(|_| commits))?.pop();
    let play = if commits { field.airstrike_on(column) } else { Move::Pass };
    Ok(chooser.is_first_move().then(|| play.into()))
}

const VICTIM: NameKey<UnitId> = NameKey::one("pgm", enemy_unit, "An enemy unit in the open.");

pub const PGM: Action = Action::new(
    "Spend an airstrike and an ISR on one unit in the open (27.10).",
    &[&VICTIM, &COLUMN],
    |game, seat, _| in_phase(game, seat, Phase::Conflict),
    pgm,
)
.titled("Precision strike")
.spending("isr")
.confirmed();

fn pgm(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !chooser.is_first_move() {
        return Ok(None);
    }
    let unit = chooser.one(&VICTIM, "Which unit is struck?", || {
        let armed = field.game.options.pgm && holds(chooser.seat, Chit::Isr);
        ids(field.of(field.phasing().enemy()).filter(|one| armed && !one.at.underground))
    })?;
    let column = chooser.best(&COLUMN, "On which column?", || field.columns())?.pop();
    Ok(Some(field.playing(Use::Pgm { unit, column: column.unwrap_or(field.best_end()) })?.into()))
}

impl Field<'_> {
    pub fn airstrike_on(&self, column: Option<Column>) -> Move {
        Move::Airstrike { column: column.unwrap_or(self.best_end()) }
    }
}
