//! What is done when no order speaks: the defaults that the vocabulary documents.

use std::cmp::Reverse;

use crate::rules::charts::{Column, Crt};
use crate::rules::counters::Role;
use crate::rules::field::{Field, ids};
use crate::rules::moves::{Due, Move, Tally};
use crate::rules::netwar::CEILING;
use crate::rules::position::{Battle, Fate, Phase, Pick, Step};
use crate::rules::regions::Spot;
use crate::rules::sides::Camp;
use fieldpost_rules::{Fault, Sorting, UnitId};

impl Field<'_> {
    /// `more_orders` tells that the player's file goes on to a later phase.
    pub fn default_move(&self, more_orders: bool) -> Result<Move, Fault> {
        let position = self.position;
        let side = position.decider();
        let best = |spots: Vec<Spot>| spots.into_iter().max_by_key(|at| self.shelter(side, *at));
        let play = match position.due() {
            Due::Phase(Phase::SetUp) => Some(self.check_set_up().map(|()| Move::Pass)?),
            Due::Phase(Phase::Initiative) => Some(Move::Initiative { first: side }),
            Due::Phase(Phase::Declaration) if !more_orders => {
                let message = format!("the {side} may declare the {}", side.call_up());
                return Err(
                    Fault::against("24.1", message).help("order `declare = true` or `false`")
                );
            }
            Due::Phase(Phase::Conflict) => {
                Some(self.owed().next().map_or(Move::Pass, |target| self.owed_attack(target)))
            }
            Due::Step(Step::Settle { text, .. }) => {
                return Err(Fault::against(
                    "11.2",
                    format!("the players must settle this: {text}"),
                )
                .help("amend the position if need be, then order `settled = true`"));
            }
            Due::Step(Step::Arrive(arrival)) => {
                best(self.arrival_spots(arrival)).map(|at| Move::Place { at })
            }
            Due::Step(Step::HideTarget) => {
                let hunters = |id: &_| self.within(Camp::Counterinsurgent, *id).count();
                self.hideouts()
                    .into_iter()
                    .min_by_key(hunters)
                    .map(|id| Move::Place { at: Spot::open(id) })
            }
            Due::Step(Step::Pick(pick)) => Some(self.choose(pick, &[])),
            Due::Step(Step::Points { .. }) => Some(Move::Points { tally: self.better_tally(side) }),
            Due::Step(Step::Retreat { units, .. }) if self.check_standing_fast(side).is_err() => {
                self.present(units).into_iter().find_map(|piece| {
                    Some(Move::Retreat { unit: piece.id, to: best(self.retreats(piece))? })
                })
            }
            Due::Step(Step::Occupy { boxes }) => Some(self.occupy_with_weakest(*boxes)),
            _ => Some(Move::Pass),
        };
        play.ok_or_else(|| position.not_now())
    }

    /// Guerrilla at 2-1 or better, and otherwise Civic Action.
    fn owed_attack(&self, target: Spot) -> Move {
        let attack = self.full_attack(target, Crt::Guerrilla);
        let strong = self.assess(&Battle::of(attack.clone())).column >= Column(2);
        Move::Attack(if strong { attack } else { self.full_attack(target, Crt::CivicAction) })
    }

    /// The choice that moves an index further, unless deducting ends the game.
    pub fn better_tally(&self, side: Camp) -> Tally {
        let room = i32::from(CEILING.saturating_sub(self.position.netwar[side]));
        let (gain, loss) =
            (self.worth(side, Tally::Add).min(room), self.worth(side, Tally::Deduct));
        let fatal = loss >= self.position.netwar[side.enemy()].into();
        if fatal || loss > gain { Tally::Deduct } else { Tally::Add }
    }

    /// The wanted units first, then those that the side can best spare or best use.
    pub fn choose(&self, pick: &Pick, wanted: &[UnitId]) -> Move {
        let mut pieces = self.present(&pick.among);
        match pick.fate {
            Fate::Raise => pieces
                .order_by(|one| (!self.has_counter(one.kind, one.level + 1), Reverse(one.level))),
            Fate::Lower | Fate::Eliminate => pieces.order_by(|one| {
                let lost = pick.fate == Fate::Eliminate || one.level == 1;
                let precious = one.is(Role::Base) || !one.kind.is_conventional();
                (lost, precious, lost && one.at.underground, one.face.conflict)
            }),
        }
        pieces.order_by(|one| wanted.iter().position(|id| *id == one.id).unwrap_or(usize::MAX));
        Move::Choose { units: ids(pieces.into_iter().take(pick.count)) }
    }

    pub fn occupy_with(&self, boxes: usize, wanted: &[UnitId]) -> Move {
        let able = ids(self.occupiers());
        let going = wanted.iter().copied().filter(|id| able.contains(id));
        let units: Vec<UnitId> = going.take(self.room_to_occupy(boxes)).collect();
        if units.is_empty() { Move::Pass } else { Move::Occupy { units } }
    }

    pub fn occupy_with_weakest(&self, boxes: usize) -> Move {
        let mut able = self.occupiers();
        able.order_by(|piece| (!piece.kind.is_conventional(), piece.face.conflict));
        self.occupy_with(boxes, &ids(able))
    }

    /// The end of the table that favours the Counterinsurgent.
    pub fn best_end(&self) -> Column {
        if self.phasing() == Camp::Insurgent { Column(0) } else { self.last_column() }
    }
}
