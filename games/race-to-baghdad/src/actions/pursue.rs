//! Pursuing after a battle that is won (20.3).

use std::cmp::Reverse;

use fieldpost_rules::actions::prefers_nothing;
use fieldpost_rules::names::first_that_works;
use fieldpost_rules::{Fault, Id, Names, Sorting, UnitId};

use super::names::{offer_places, own_unit, place, some_places};
use super::timing::at_step;
use crate::rules::field::{Field, ids};
use crate::rules::moves::Move;
use crate::rules::position::Step;
use crate::{Action, Chooser, NameKey, Next, Reaction};

const TO: NameKey<Id> =
    NameKey::list("pursue", place, "Spaces, best first. An empty list holds the ground.");
const WITH: NameKey<UnitId> =
    NameKey::list("with", own_unit, "The units that pursue; without it, all that can.")
        .optional()
        .always_asked();

pub const PURSUE: Action = Action::new(
    "Pursue to the first of these spaces that is open (20.3).",
    &[&TO, &WITH],
    |game, seat, _| at_step(game, seat, |step| matches!(step, Step::Pursuit { .. })),
    pursue,
)
.standing(&[
    Reaction {
        word: "pursue",
        on: &["pursuit"],
        about: "pursue with all that can, to the first open space in `prefer`",
        prefer: some_places,
        answer: |field, chooser, prefer| {
            chooser.follow(field, &PURSUE.order().with(&TO, prefer.iter()))
        },
    },
    Reaction {
        word: "advance",
        on: &["pursuit"],
        about: "pursue with all that can, one space towards Baghdad",
        prefer: prefers_nothing,
        answer: |field, chooser, _| {
            let &Step::Pursuit { from } = field.step_for(chooser)? else { return None };
            let (_, ahead) = field.game.theater.lines_through(from).next()?;
            field.chase(from, *ahead.first()?, None).ok()
        },
    },
    Reaction {
        word: "hold",
        on: &["pursuit"],
        about: "stay",
        prefer: prefers_nothing,
        answer: |_, _, _| Some(Move::Hold),
    },
]);

fn pursue(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let Some(&Step::Pursuit { from }) = field.step_for(chooser) else { return Ok(None) };
    let prompt = "Where do you pursue to? Left out, you hold the ground.";
    if chooser.best(&TO, prompt, || offer_places(field.pursuit_goals(from)))?.is_empty() {
        return Ok(Some(Move::Hold.into()));
    }
    let prompt = "Which units pursue? All, unless you pick some.";
    let units = chooser.set(&WITH, prompt, |_| ids(field.pursuers(from)))?;
    let with = WITH.is_in(chooser.order).then_some(units.as_slice());
    Ok(Some(field.chase_any(from, &TO.names(chooser.order), with)?.into()))
}

impl Field<'_> {
    /// The spaces that a pursuit might reach: a second one takes an engineer asset (20.4).
    pub fn pursuit_goals(self, from: Id) -> Vec<Id> {
        let most = 1 + usize::from(self.position.ready.engineer > 0);
        let walks = self.game.theater.walks(from, most).into_iter();
        let open = walks
            .filter(|path| self.can_pursue(from) && self.check_road(from, path, true, 1).is_ok());
        open.filter_map(|mut path| path.pop()).collect()
    }

    /// A pursuit to one space, by those chosen or else by the strongest that can go.
    fn chase(self, from: Id, to: Id, with: Option<&[UnitId]>) -> Result<Move, Fault> {
        let units = with.map(<[UnitId]>::to_vec).unwrap_or_else(|| {
            let able = self.pursuers(from).filter(|unit| self.check_entry(unit, to).is_ok());
            let mut able: Vec<_> = able.collect();
            able.order_by(|unit| Reverse(self.strength(unit)));
            ids(able.into_iter().take(self.room(to).max(1)))
        });
        let pursue = |path| self.legal(Move::Pursue { units: units.clone(), path });
        let walks = self.game.theater.walks(from, 2).into_iter();
        let mut tries = walks.filter(|path| path.last() == Some(&to)).map(pursue);
        let far = || Fault::against("20.3", format!("{} is too far for a pursuit", self.name(to)));
        let first = tries.next().ok_or_else(far)?;
        first.or_else(|fault| tries.find_map(Result::ok).ok_or(fault))
    }

    pub fn chase_any(
        self,
        from: Id,
        places: &Names,
        with: Option<&[UnitId]>,
    ) -> Result<Move, Fault> {
        if places.is_empty() {
            return Ok(Move::Hold);
        }
        first_that_works(places, |name| self.chase(from, self.game.theater.map.find(name)?, with))
    }
}
