//! The movement phase: first the attacks that pay, then each other unit to its best hex.

use std::cmp::Reverse;

use super::bearings::Bearings;
use super::forces::{Force, Target};
use super::ledger::{Ledger, Troop};
use super::{Campaign, Value, percent};
use crate::computer::staff::order_for;
use crate::rules::counters::{Kind, Nation};
use crate::rules::field::{Field, Piece};
use crate::rules::moves::Move;
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Instruction, Sorting};

/// No attack is planned with more units than this.
const MOST_ATTACKERS: usize = 8;
/// The share of what an attacker could gain elsewhere that is lost, in percent. Another may go there.
const FORGONE: i64 = 25;
/// What it costs to stay in a hex that is over its limit (8.5).
const OVERSTACKED: Value = 100_000;

struct Mover<'a> {
    troop: Troop<'a>,
    /// In number order, with its own hex.
    ends: Vec<Hex>,
    /// What it could gain by a move that is no attack.
    prospect: Value,
    is_settled: bool,
}

/// Which movers go where for one attack, and what that gains.
#[derive(Default)]
struct Assault {
    posts: Vec<(usize, Hex)>,
    gain: Value,
}

struct March<'f, 'a> {
    ledger: Ledger<'f, 'a>,
    bearings: Bearings<'a>,
    movers: Vec<Mover<'a>>,
    ferocity: i64,
    orders: Vec<Instruction>,
}

impl Field<'_> {
    /// A hovercraft keeps off the sea while the US Navy is on it (23.2).
    fn ends_of_move(&self, piece: &Piece<'_>) -> Vec<Hex> {
        let mut ends = vec![piece.hex];
        if self.can_move(piece) {
            let is_penned = piece.is(Kind::Hovercraft) && !self.game.scenario.regional;
            let reach = self.reach(&[*piece], piece.hex);
            let reach = reach.hexes().map(|(hex, _)| hex);
            ends.extend(reach.filter(|hex| !is_penned || piece.hex.distance(*hex) == 1));
            if piece.counter.kind.is_airmobile() {
                let is_open = self.may_touch_down(piece.counter);
                let flown = self.helicopter_radius(piece.counter).hexes.hexes();
                ends.extend(flown.into_iter().filter(|hex| is_open(*hex)));
            }
            ends.retain(|hex| self.site(*hex).is_land());
            ends.put_in_order();
            ends.dedup();
        }
        ends
    }
}

impl Campaign {
    pub(super) fn march(&self, field: &Field<'_>) -> Vec<Instruction> {
        let camp = field.position.side;
        let ledger = Ledger::new(field, camp, self);
        let bearings = Bearings::new(&ledger, self.zeal, field.turns_left(camp));
        let mover = |piece| Mover {
            troop: ledger.troop(piece),
            ends: field.ends_of_move(&piece),
            prospect: 0,
            is_settled: false,
        };
        let mut movers: Vec<Mover<'_>> = field.own().filter(Piece::is_ground).map(mover).collect();
        movers.order_by(|mover| mover.troop.force.strength);
        let mut march =
            March { ledger, bearings, movers, ferocity: self.ferocity, orders: Vec::new() };
        march.mount_assaults();
        for at in 0..march.movers.len() {
            if !march.movers[at].is_settled {
                let (hex, _) = march.best_move(at);
                march.send(at, hex);
            }
        }
        march.orders
    }
}

impl March<'_, '_> {
    /// A mover's best hex, and what it gains over staying.
    fn best_move(&mut self, at: usize) -> (Hex, Value) {
        let Mover { troop, ends, .. } = &self.movers[at];
        let start = troop.piece.hex;
        if ends.len() == 1 {
            return (start, 0);
        }
        self.ledger.lift(troop, start);
        let (ledger, goals) = (&self.ledger, self.bearings.heeded(&self.ledger, troop, start));
        let value = |hex| ledger.gain(troop, hex) + goals.pull(troop, hex);
        let staying = value(start);
        let mut best = (start, if ledger.has_room(troop, start) { 0 } else { -OVERSTACKED });
        for &hex in ends {
            let gain = value(hex) - staying;
            if gain > best.1 && ledger.has_room(troop, hex) {
                best = (hex, gain);
            }
        }
        self.ledger.put(troop, start);
        best
    }

    fn send(&mut self, at: usize, hex: Hex) {
        let Mover { troop, is_settled, .. } = &mut self.movers[at];
        *is_settled = true;
        if !troop.piece.counter.is_static() {
            self.bearings.commit(troop, hex);
        }
        if hex != troop.piece.hex {
            self.ledger.lift(troop, troop.piece.hex);
            self.ledger.put(troop, hex);
            let play = Move::March { units: vec![troop.piece.id], path: vec![hex] };
            self.orders.extend(order_for(&play).map(Instruction::order));
        }
    }

    fn mount_assaults(&mut self) {
        let targets = self.ledger.field.targets();
        let mut is_weighed = vec![false; self.movers.len()];
        let mut worthwhile = Vec::new();
        for hex in targets {
            for at in self.able(hex) {
                if !std::mem::replace(&mut is_weighed[at], true) {
                    self.movers[at].prospect = percent(self.best_move(at).1.max(0), FORGONE);
                }
            }
            let gain = self.best_assault(hex).gain;
            worthwhile.extend((gain > 0).then_some((Reverse(gain), hex)));
        }
        worthwhile.put_in_order();
        for (_, target) in worthwhile {
            self.best_assault(target).posts.into_iter().for_each(|(at, hex)| self.send(at, hex));
        }
    }

    /// The movers that could still attack a hex.
    fn able(&self, target: Hex) -> Vec<usize> {
        let around = self.ledger.field.game.land.overland(target);
        let is_able = |at: &usize| {
            let Mover { troop, ends, is_settled, .. } = &self.movers[*at];
            !is_settled
                && troop.force.strength > 0
                && troop.piece.hex.distance(target)
                    <= 2 * u32::from(troop.piece.counter.movement) + 1
                && around.iter().any(|hex| ends.binary_search(hex).is_ok())
        };
        (0..self.movers.len()).filter(is_able).collect()
    }

    /// By the best of the contingents at hand (8.4).
    fn best_assault(&mut self, target: Hex) -> Assault {
        let able = self.able(target);
        let mut nations: Vec<Nation> =
            able.iter().map(|at| self.movers[*at].troop.piece.contingent).collect();
        nations.put_in_order();
        nations.dedup();
        let mut best = Assault::default();
        for nation in nations {
            let mut force = able.clone();
            force.retain(|at| self.movers[*at].troop.piece.contingent == nation);
            let assault = self.assault(target, force);
            if assault.gain > best.gain {
                best = assault;
            }
        }
        best
    }

    /// A mover's best hex beside a target, and what going there costs it.
    fn post_beside(&mut self, at: usize, target: Hex) -> Option<(Hex, Value)> {
        let Mover { troop, ends, prospect, .. } = &self.movers[at];
        self.ledger.lift(troop, troop.piece.hex);
        let ledger = &self.ledger;
        let around = ledger.field.game.land.overland(target);
        let open = around.iter().copied().filter(|hex| ends.binary_search(hex).is_ok());
        // Attackers on opposite sides leave no retreat (17.6).
        let flank = |hex: Hex| {
            let is_facing = |other: &Hex| {
                ledger.own(*other).units > 0
                    && other.distance(hex) == 2
                    && other.direction_to(target) == target.direction_to(hex)
            };
            let closes = ledger.own(hex).units == 0 && around.iter().any(is_facing);
            ledger
                .target(target)
                .filter(|one| closes && !one.is_refuge)
                .map_or(0, |one| one.force.price() / 4)
        };
        let best = (open.filter(|hex| ledger.has_room(troop, *hex)))
            .map(|hex| (hex, ledger.gain(troop, hex)))
            .max_by_key(|(hex, gain)| gain + flank(*hex));
        let staying = ledger.gain(troop, troop.piece.hex);
        self.ledger.put(troop, troop.piece.hex);
        best.map(|(hex, gain)| (hex, staying + prospect - gain))
    }

    /// Brings up the units that cost least for their strength, and keeps as many as pay.
    fn assault(&mut self, target: Hex, able: Vec<usize>) -> Assault {
        let field = self.ledger.field;
        let all = able.iter().fold(Force::default(), |sum, at| sum + self.movers[*at].troop.force);
        let at_best = self.ledger.target(target).map(|one| Target { trapped: 100, ..one });
        if at_best.is_none_or(|one| field.assault_gain(all, one) <= 0) {
            return Assault::default();
        }
        let dearness = |at: usize| {
            let (_, cost) = self.post_beside(at, target)?;
            Some(((cost + 50) * 10 / self.movers[at].troop.force.strength, at))
        };
        let mut queue: Vec<(Value, usize)> = able.into_iter().filter_map(dearness).collect();
        queue.put_in_order();
        let (mut posts, mut best) = (Vec::new(), Assault::default());
        let (mut force, mut costs) = (Force::default(), 0);
        for (_, at) in queue.into_iter().take(MOST_ATTACKERS) {
            let Some((hex, cost)) = self.post_beside(at, target) else { continue };
            let troop = &self.movers[at].troop;
            self.ledger.lift(troop, troop.piece.hex);
            self.ledger.put(troop, hex);
            posts.push((at, hex));
            (force, costs) = (force + troop.force, costs + cost + 5);
            let gain = self.ledger.target(target).map_or(0, |one| field.assault_gain(force, one));
            let gain = percent(gain, self.ferocity) - costs;
            if gain > best.gain && gain + costs > 0 {
                best = Assault { posts: posts.clone(), gain };
            }
        }
        for (at, hex) in posts {
            let troop = &self.movers[at].troop;
            self.ledger.lift(troop, hex);
            self.ledger.put(troop, troop.piece.hex);
        }
        best
    }
}
