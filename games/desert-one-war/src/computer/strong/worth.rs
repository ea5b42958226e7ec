//! The worth of a position: the margin of victory points that it is likely to end in.

use super::ledger::Ledger;
use super::stakes::value;
use super::{Campaign, USUAL, Value};
use crate::rules::counters::{Camp, Kind};
use crate::rules::field::{Field, Piece};
use crate::rules::position::{Phase, Position};
use crate::{DesertOneWar, Secrets};
use fieldpost_rules::strategy::Worth;

/// What a win counts for, over and above its margin. It plays to win, so a draw is a small loss.
const VICTORY: Value = 2_000;
const DRAW: Value = -600;

impl Field<'_> {
    /// What a side's units may yet do, less the part of a kill that each has suffered.
    fn troops(&self, camp: Camp) -> Value {
        let afield = self
            .of(camp)
            .filter(Piece::is_ground)
            .map(|piece| self.force_of(&piece).price() - self.bounty(piece.counter, camp));
        let downed = self.losses(camp).filter(|one| one.kind == Kind::Air);
        let downed = downed.map(|one| self.aircraft_price(one, camp) - self.bounty(one, camp));
        let waiting = self.reserve(camp).filter(|one| one.kind.is_ground());
        let waiting = waiting.map(|one| i64::from(one.combat) * self.factor_price(camp) * 2 / 3);
        afield.sum::<Value>() + waiting.sum::<Value>() - downed.sum::<Value>()
    }

    /// For the side that has just moved, whose ground is now at risk.
    fn outlook(&self, camp: Camp) -> Value {
        let ledger = Ledger::new(self, camp, &Campaign { greed: 100, ..USUAL });
        let posts =
            self.of(camp).map(|piece| piece.hex).chain(self.game.land.landmarks.iter().copied());
        let ground: Value =
            self.game.land.set_of(posts).hexes().into_iter().map(|hex| ledger.worth(hex)).sum();
        // The ledger counts as gains the markers and aircraft that are merely kept.
        let markers = self.marker_prices().into_iter().filter(|_| camp == Camp::Opfor);
        let parked = self.of(camp).filter(|piece| piece.is(Kind::Air) && !piece.flying);
        let kept = markers
            .map(|(_, price)| price)
            .chain(parked.map(|one| self.aircraft_price(one.counter, camp)));
        let earned = |camp| {
            let score = self.score(camp);
            value(score.kills + score.markers) + self.troops(camp)
        };
        let forfeits = self.game.land.landmarks.iter().map(|hex| self.worth(*hex, camp.enemy()));
        let forfeits = self.faded(forfeits.map(value).sum());
        ground - forfeits - kept.sum::<Value>() + earned(camp) - earned(camp.enemy())
    }
}

pub fn worth(game: &DesertOneWar, position: &Position, secrets: &Secrets, camp: Camp) -> Worth {
    let field = Field::new(game, position, secrets);
    let own = if position.phase == Phase::Over {
        let total = |camp| value(field.score(camp).total());
        let winner = field.outcome().winner.map(Camp::from);
        let result = winner.map_or(DRAW, |winner| if winner == camp { VICTORY } else { -VICTORY });
        total(camp) - total(camp.enemy()) + result
    } else {
        let mover = position.side.enemy();
        if mover == camp { field.outlook(mover) } else { -field.outlook(mover) }
    };
    Worth(own.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}
