//! Choosing the units that rise, fall or are lost (16.42, 19.3).

use fieldpost_rules::words::list;
use fieldpost_rules::{Fault, UnitId};

use super::names::{any_units, own_unit};
use super::timing::at_step;
use crate::rules::field::Field;
use crate::rules::moves::Due;
use crate::rules::position::{Fate, Step};
use crate::{Action, Chooser, NameKey, Next, Reaction};

const UNITS: NameKey<UnitId> =
    NameKey::list("choose", own_unit, "The units to be raised, lowered or lost, best first.");

pub const CHOOSE: Action = Action::new(
    "Choose these units first; the default fills any shortfall.",
    &[&UNITS],
    |_, seat, _| at_step(seat, |step| matches!(step, Step::Pick(_))),
    choose,
)
.standing(&[Reaction {
    word: "choose",
    on: &["radicalized", "lowered", "losses", "attrition", "defection", "enemy-event"],
    about: "the units in `prefer` first",
    prefer: any_units,
    answer: |field, _, prefer| {
        let Due::Step(Step::Pick(pick)) = field.position.due() else { return None };
        let wanted = prefer.resolve(|name| field.game.counters.find(name)).ok()?;
        wanted.iter().any(|id| pick.among.contains(id)).then(|| field.choose(pick, &wanted))
    },
}]);

fn choose(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let (Due::Step(Step::Pick(pick)), true) = (field.position.due(), chooser.is_first_move())
    else {
        return Ok(None);
    };
    let fate = fate_words(pick.fate);
    let prompt = format!("Choose {} to {fate}.", pick.count);
    let wanted = chooser.set_of(&UNITS, &prompt, 0..=pick.count, |_| field.candidates(pick))?;
    if !wanted.is_empty() && !wanted.iter().any(|id| pick.among.contains(id)) {
        return Err(Fault::new("none of these units can be chosen")
            .help(format!("choose among {}", list(&pick.among))));
    }
    Ok(Some(field.choose(pick, &wanted).into()))
}

/// Follows the word "to".
pub fn fate_words(fate: Fate) -> &'static str {
    match fate {
        Fate::Raise => "go up a level",
        Fate::Lower => "go down a level",
        Fate::Eliminate => "be lost",
    }
}
