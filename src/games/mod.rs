//! The registry: the only place that names a game.

mod back_to_iraq;
mod decision_iraq;
mod desert_one_war;
mod iraq_war_2003;
mod race_to_baghdad;

use crate::rules::Game;

/// Something to be done once for each game.
pub trait EachGame {
    fn visit<G: Game>(&mut self);
}

pub fn each(visitor: &mut impl EachGame) {
    visitor.visit::<back_to_iraq::BackToIraq>();
    visitor.visit::<decision_iraq::DecisionIraq>();
    visitor.visit::<race_to_baghdad::RaceToBaghdad>();
    visitor.visit::<desert_one_war::DesertOneWar>();
    visitor.visit::<iraq_war_2003::IraqWar2003>();
}
