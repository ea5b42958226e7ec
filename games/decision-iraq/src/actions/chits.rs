//! Playing a chit in its window, and looking at hands (20.0, 25.2).

use fieldpost_rules::actions::{Offer, ValueKey, prefers_nothing};
use fieldpost_rules::{Fault, Id, Names, Order, Reading, Timing};

use super::names::{CHITS, must_be_true};
use super::timing::{at_step, in_phase};
use crate::rules::chits::{Chit, Use};
use crate::rules::field::Field;
use crate::rules::hands::holds;
use crate::rules::moves::{Due, Move};
use crate::rules::position::{Phase, Step};
use crate::{Action, Chooser, DecisionIraq, NameKey, Next, Reaction, Viewpoint};

const CHIT: NameKey<Chit> = NameKey::one("play", |_, _, name| CHITS.read(name), "The chit.");

pub const PLAY: Action =
    Action::new("Play the chit that this moment allows.", &[&CHIT], timing, play)
        .titled("Play a chit")
        .standing(&[
            Reaction {
                word: "tactical-edge",
                on: &["attacking", "attacked"],
                about: "play one, to double your strength",
                prefer: prefers_nothing,
                answer: |_, _, _| Some(Move::Play { effect: Use::TacticalEdge }),
            },
            Reaction {
                word: "infowar",
                on: &["won"],
                about: "play one, to double the points",
                prefer: prefers_nothing,
                answer: |_, _, _| Some(Move::Play { effect: Use::Infowar }),
            },
            Reaction {
                word: "negate",
                on: &["enemy-chit", "chit-negated"],
                about: "play Black Ops or a Fatwa; `prefer` limits it to the chits listed",
                prefer: |_, _, prefer| prefer.faults(|name| CHITS.read(name)),
                answer: negate,
            },
        ]);

/// The chits that a step is a window for.
fn playable(step: &Step) -> &'static [Chit] {
    match step {
        Step::TacticalEdge { .. } => &[Chit::TacticalEdge],
        Step::InfoWar { .. } => &[Chit::Infowar],
        Step::Counterplay { .. } => &[Chit::BlackOps, Chit::Fatwa],
        _ => &[],
    }
}

fn timing(_: &DecisionIraq, seat: Viewpoint<'_>, order: &Order) -> Timing {
    let names = CHIT.names(order);
    let is_named =
        |chit: &Chit| names.iter().all(|name| CHITS.read(name).is_ok_and(|it| it == *chit));
    at_step(seat, |step| playable(step).iter().any(is_named))
}

fn play(_: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let held = || CHITS.offers(|chit| holds(chooser.seat, chit).then(|| chit.to_string()));
    let play = match chooser.one(&CHIT, "Which chit?", held)? {
        Chit::TacticalEdge => Move::Play { effect: Use::TacticalEdge },
        Chit::Infowar => Move::Play { effect: Use::Infowar },
        _ => Move::Negate,
    };
    Ok(chooser.is_first_move().then(|| play.into()))
}

fn negate(field: &Field<'_>, _: &Chooser<'_>, prefer: &Names) -> Option<Move> {
    let Due::Step(Step::Counterplay { effect, .. }) = field.position.due() else { return None };
    let aimed = |name| CHITS.read(name).is_ok_and(|chit| effect.chits().contains(&chit));
    (prefer.is_empty() || prefer.iter().any(aimed)).then_some(Move::Negate)
}

const LOOK: ValueKey<bool> = ValueKey::new("examine", "true.");

pub const EXAMINE: Action = Action::new(
    "In your conflict phase, play an ISR to see the enemy's chits.",
    &[&LOOK],
    |game, seat, _| in_phase(game, seat, Phase::Conflict),
    examine,
)
.titled("See the enemy's chits")
.spending("isr")
.only_if(|_, _, order| must_be_true(&LOOK, order));

fn examine(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    chooser.value(&LOOK, "See the enemy's chits?", || {
        [Offer::of(true).label("Play an ISR to see them")]
    })?;
    chooser.is_first_move().then(|| field.playing(Use::Examine).map(Reading::from)).transpose()
}

const SHOW: ValueKey<bool> = ValueKey::new("show_hand", "true.");

pub const SHOW_HAND: Action = Action::new(
    "Let the enemy see your chits (25.2).",
    &[&SHOW],
    |game, seat, _| in_phase(game, seat, seat.position.phase.max(Phase::ExtraEvents)),
    show_hand,
)
.titled("Show your chits")
.confirmed()
.only_if(|_, _, order| must_be_true(&SHOW, order))
.costly();

fn show_hand(_: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    chooser
        .value(&SHOW, "Show your chits?", || [Offer::of(true).label("Let the enemy see them")])?;
    Ok(chooser.is_first_move().then(|| Move::ShowHand.into()))
}

impl Field<'_> {
    /// The move that plays a chit, if the position allows its use.
    pub fn playing(&self, effect: Use) -> Result<Move, Fault> {
        self.check_use(&effect).map(|()| Move::Play { effect })
    }

    /// The region that a chit is played on, if any.
    pub fn scene_of(&self, effect: &Use) -> Option<Id> {
        match effect {
            Use::Kinetic { region } => Some(*region),
            Use::Promote { unit } | Use::Pgm { unit, .. } => Some(self.piece(*unit)?.at.region),
            Use::Recruit { at, .. } => Some(at.region),
            Use::Hyperwar { defection, .. } => *defection,
            Use::TacticalEdge | Use::Infowar | Use::Examine => None,
        }
    }
}
