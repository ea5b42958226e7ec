//! The hands of Netwar chits, which are secret (20.3, 20.4, 25.2).

use serde::{Deserialize, Serialize};

use crate::rules::chits::{Chit, HYPERWAR_CHITS};
use crate::rules::moves::Move;
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use crate::rules::sides::{BySide, Camp};
use crate::{DecisionIraq, Tabletop, Viewpoint};
use fieldpost_rules::chance::{take, without};
use fieldpost_rules::fault::require;
use fieldpost_rules::words::list;
use fieldpost_rules::{Dice, Fault, Sorting};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Secrets {
    /// The Netwar chits that each side holds.
    pub hands: BySide<Vec<Chit>>,
    /// The chits that each side has seen in the other's hand and not yet seen played.
    pub seen: BySide<Vec<Chit>>,
}

impl Secrets {
    pub fn known_to(&self, camp: Camp) -> Self {
        let mut known = Self::default();
        known.hands[camp].clone_from(&self.hands[camp]);
        known.seen[camp].clone_from(&self.seen[camp]);
        known
    }
}

pub fn holds(seat: Viewpoint<'_>, chit: Chit) -> bool {
    seat.known.hands[Camp::from(seat.side)].contains(&chit)
}

pub fn holds_hyperwar_chits(seat: Viewpoint<'_>) -> bool {
    HYPERWAR_CHITS.iter().all(|chit| holds(seat, *chit))
}

/// Whether the mover holds the chits that a move shows.
pub fn check_hand(seat: Viewpoint<'_>, play: &Move) -> Result<(), Fault> {
    let shown = match play {
        Move::Play { effect } => effect.chits(),
        Move::Negate => &[Chit::negator(seat.side.into())],
        _ => &[],
    };
    for chit in shown {
        require!(holds(seat, *chit), "20.4", "you hold no {chit} chit");
    }
    Ok(())
}

impl DecisionIraq {
    fn pool(&self, camp: Camp, hand: &[Chit]) -> Vec<Chit> {
        without(self.counters.chits[camp].clone(), hand.iter().copied())
    }

    /// Deals the enemy a hand of the right size, which has whatever this side has seen of it.
    pub(crate) fn guess_hands(&self, seat: Viewpoint<'_>, dice: &mut dyn Dice) -> Secrets {
        let (mut secrets, camp) = (seat.known.clone(), Camp::from(seat.side));
        let mut hand = secrets.seen[camp].clone();
        let mut pool = self.pool(camp.enemy(), &hand);
        while hand.len() < seat.position.chits[camp.enemy()].into() && !pool.is_empty() {
            hand.push(pool.remove(dice.index(pool.len())));
        }
        hand.put_in_order();
        secrets.hands[camp.enemy()] = hand;
        secrets
    }

    /// 20.3, 20.4.
    pub(crate) fn draw_chits(
        &self,
        position: &mut Position,
        side: Camp,
        wanted: u8,
        table: &mut Tabletop<'_>,
    ) {
        if wanted == 0 {
            return;
        }
        let in_pool = (self.counters.chits[side].len() as u8).saturating_sub(position.chits[side]);
        let count = wanted.min(in_pool);
        position.chits[side] += count;
        table.rule(Ruling::Drew { side, count, holds: position.chits[side] });
        table.conceal(|secrets, hidden| {
            let mut pool = self.pool(side, &secrets.hands[side]);
            let drawn: Vec<Chit> =
                (0..count).filter_map(|_| hidden.draw(&mut pool, "chit")).collect();
            hidden.tell(side, format!("You draw {}.", list(&drawn)));
            secrets.hands[side].extend(drawn);
            secrets.hands[side].put_in_order();
        });
    }
}

impl Position {
    /// Returns chits to the pool (20.5).
    pub fn discard(&mut self, side: Camp, chits: &[Chit], table: &mut Tabletop<'_>) {
        self.chits[side] = self.chits[side].saturating_sub(chits.len() as u8);
        table.conceal(|secrets, _| {
            for chit in chits {
                take(&mut secrets.hands[side], chit);
                take(&mut secrets.seen[side.enemy()], chit);
            }
        });
    }

    /// 25.2.
    pub fn show_hand(&self, holder: Camp, table: &mut Tabletop<'_>) {
        let by = holder.enemy();
        table.rule(Ruling::HandSeen { by });
        table.conceal(|secrets, hidden| {
            secrets.seen[by] = secrets.hands[holder].clone();
            hidden.tell(by, format!("The {holder} holds {}.", list(&secrets.hands[holder])));
        });
    }
}
