//! Attempting a nuclear strike as the next game turn begins (13.8).

use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Order, Sorting, Timing};

use super::names::{pick, place, places};
use super::options::needs_option;
use super::timing::Moment;
use crate::rules::counters::Camp;
use crate::rules::field::Field;
use crate::rules::moves::{Due, Move};
use crate::{Action, BackToIraq, Chooser, NameKey, Next, Reaction, Viewpoint};

const AT: NameKey<Hex> =
    NameKey::some("nuke", place, "The first of these places that has Coalition units.");

pub const NUKE: Action = Action::new("As your last order: attempt a nuclear strike when the next game turn begins (13.8). A hit may lose you the game (13.13).", &[&AT], timing, strike).titled("Nuclear strike").confirmed()
    .only_if(|game, side, _| {
        let option = (game.options.nuclear, "nuclear weapons in Scenario Two");
        needs_option(option, "13.8", Some(Camp::Militant), side)
    })
    .standing(&[Reaction {
        word: "launch",
        on: &["nuclear-strike"],
        about: "at the first stack in `prefer`, or else the strongest outside a town or city",
        prefer: places,
        answer: |field, _, prefer| {
            let mut open = field.stacks_by_strength(Camp::Coalition);
            open.order_by(|hex| field.place(*hex).is_some());
            pick(&open, &field.hexes_named(prefer)?).map(|hex| Move::NuclearStrike { hex })
        },
    }]);

/// It may be ordered with the set-up.
fn timing(game: &BackToIraq, seat: Viewpoint<'_>, _: &Order) -> Timing {
    let moment = Moment::of(seat);
    if moment.due == Due::SetUp {
        return Timing::Later;
    }
    moment.now_or(moment.due == Due::NuclearStrike, || {
        require!(
            seat.position.turn < game.scenario.turns.into(),
            "13.8",
            "no game turn follows this one"
        );
        Ok(())
    })
}

fn strike(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !chooser.is_first_move() {
        return Ok(None);
    }
    let stacks = || field.stacks_by_strength(Camp::Coalition);
    let hex = chooser.first(&AT, "At which stack?", stacks, |hex| {
        field.check_nuclear_target(hex).map(|()| hex)
    })?;
    Ok(Some(Move::NuclearStrike { hex }.into()))
}
