//! Firing in a round of battle (16.7).

use fieldpost_rules::actions::{Offer, ValueKey, prefers_nothing};
use serde::{Deserialize, Serialize};

use super::names::{first_number, not_empty, number};
use super::timing::at_step;
use crate::rules::charts::Firer;
use crate::rules::field::Field;
use crate::rules::moves::Move;
use crate::rules::position::Step;
use crate::{Action, Chooser, Next, Reaction};

/// How many dice to fire (16.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Volume {
    /// Enough to expect one hit for each Iraqi unit.
    Measured,
    /// Half as many again.
    Heavy,
    /// Every die, whatever the overkill.
    All,
}

impl Volume {
    pub const EACH: [Self; 3] = [Self::Measured, Self::Heavy, Self::All];

    pub fn offer(self) -> Offer {
        Offer::of(self).label(match self {
            Self::Measured => "Measured: expect one hit for each Iraqi unit",
            Self::Heavy => "Heavy: half as many dice again",
            Self::All => "Every die, whatever the overkill",
        })
    }
}

const DICE: ValueKey<u16> = ValueKey::new("dice", "How many dice.");

pub const FIRE: Action = Action::new(
    "Fire this many dice (16.7).",
    &[&DICE],
    |game, seat, _| at_step(game, seat, |step| *step == Step::Fire),
    fire,
)
.standing(&[
    Reaction {
        word: "measured",
        on: &["fire"],
        about: "enough dice to expect one hit for each Iraqi unit",
        prefer: prefers_nothing,
        answer: |field, _, _| Some(field.volley(Volume::Measured, None)),
    },
    Reaction {
        word: "heavy",
        on: &["fire"],
        about: "half as many again",
        prefer: prefers_nothing,
        answer: |field, _, _| Some(field.volley(Volume::Heavy, None)),
    },
    Reaction {
        word: "all",
        on: &["fire"],
        about: "every die",
        prefer: prefers_nothing,
        answer: |field, _, _| Some(field.volley(Volume::All, None)),
    },
    Reaction {
        word: "dice",
        on: &["fire"],
        about: "at most the number in `prefer`",
        prefer: |_, _, prefer| not_empty(prefer, prefer.faults(number)),
        answer: |field, _, prefer| {
            Some(field.volley(Volume::All, first_number(prefer).map(u32::from)))
        },
    },
]);

fn fire(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let Some(Step::Fire) = field.step_for(chooser) else { return Ok(None) };
    let prompt = "How many dice do you fire? Each hit too many costs 1 VP.";
    let dice = chooser.value(&DICE, prompt, || (0..=field.firepower()).map(Offer::of))?;
    Ok(Some(Move::Fire { dice: dice.into() }.into()))
}

impl Field<'_> {
    pub fn dice_for(self, volume: Volume) -> u32 {
        self.dice_against(volume, self.foes().len() as u32)
    }

    pub fn dice_against(self, volume: Volume, foes: u32) -> u32 {
        let faces = self.game.charts.battle.column(Firer::Centcom).chances(|hit| hit).max(1);
        let wanted = |sixths: u32| (foes * sixths).div_ceil(faces);
        self.firepower().min(match volume {
            Volume::Measured => wanted(6),
            Volume::Heavy => wanted(9),
            Volume::All => u32::MAX,
        })
    }

    pub fn volley(self, volume: Volume, most: Option<u32>) -> Move {
        Move::Fire { dice: self.dice_for(volume).min(most.unwrap_or(u32::MAX)) }
    }
}
