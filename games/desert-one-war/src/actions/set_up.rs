//! Taking the suggested set-up, or the suggested places for reinforcements (3.1, 9.0).

use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::{Order, Reading, Timing};
use serde::{Deserialize, Serialize};

use super::timing::{in_phase, is_interrupted};
use crate::rules::field::Field;
use crate::rules::position::Phase;
use crate::{Action, Chooser, DesertOneWar, Next, Viewpoint};

#[derive(Clone, Copy, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// Each unit goes to its usual station, or as near as it may.
    Suggested,
}

pub const LAYOUT: ValueKey<Layout> = ValueKey::new("setup", "The layout to follow.");

pub const SET_UP: Action = Action::new(
    "Put every unit that waits to be placed where the suggestion has it.",
    &[&LAYOUT],
    timing,
    set_up,
)
.titled("Set up");

fn timing(game: &DesertOneWar, seat: Viewpoint<'_>, _: &Order) -> Timing {
    let now = seat.position.phase;
    in_phase(game, seat, if now.is_set_up() { now } else { Phase::Reinforcement })
}

fn set_up(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if is_interrupted(chooser) {
        return Ok(None);
    }
    let suggested = || [Offer::of(Layout::Suggested).label("The suggested places")];
    chooser.value(&LAYOUT, "Where do the waiting units go?", suggested)?;
    Ok(field.suggestion().map(Reading::from))
}
