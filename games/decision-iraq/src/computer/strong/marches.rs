//! Movement: units are shifted, singly and in groups, for as long as the regions gain by it.

use std::cmp::Reverse;

use super::forces::{Fight, Force};
use super::values::{Stakes, Values};
use crate::Viewpoint;
use crate::actions::march;
use crate::rules::field::Piece;
use crate::rules::regions::Spot;
use crate::rules::sides::{BySide, Camp};
use fieldpost_rules::{Id, Order, SortedMap, Sorting, UnitId};

/// The enemy units that are expected to come to a region, of all that could.
const NEWCOMERS: usize = 3;
/// The most units that are brought to one attack together.
const LARGEST_GROUP: usize = 6;
/// A shift that gains no more than this is not worth an order.
const TRIFLE: i64 = 5;

/// A region, as the moves so far leave it.
#[derive(Clone, Copy)]
struct Theatre {
    region: Id,
    stakes: Stakes,
    open: BySide<Force>,
    under: BySide<Force>,
    /// What the enemy could attack with in the next turn.
    menace: Force,
    /// What a unit gains by being this near to regions still to be won.
    lure: i64,
    worth: i64,
}

/// A spot, by its theatre's number.
#[derive(Clone, Copy, PartialEq)]
struct Post {
    theatre: usize,
    underground: bool,
}

struct Mover<'a> {
    piece: &'a Piece<'a>,
    force: Force,
    /// Where it can be, its own spot first.
    posts: Vec<Post>,
    post: Post,
}

struct Deployment<'a> {
    values: &'a Values<'a>,
    theatres: Vec<Theatre>,
    movers: Vec<Mover<'a>>,
}

pub fn plan(values: &Values<'_>, _: Viewpoint<'_>) -> Vec<Order> {
    let mut deployment = Deployment::new(values);
    deployment.shift_each();
    for theatre in 0..deployment.theatres.len() {
        deployment.mass(Post { theatre, underground: false });
    }
    deployment.shift_each();
    deployment.orders()
}

impl Values<'_> {
    fn theatre(&self, region: Id, goals: &[(Id, i64)], enemies: &[&Piece<'_>]) -> Theatre {
        let (field, enemy) = (self.field, self.side.enemy());
        let stacks = |spot| BySide {
            counterinsurgent: self.force(field.stack(Camp::Counterinsurgent, spot)),
            insurgent: self.force(field.stack(Camp::Insurgent, spot)),
        };
        let distance = |to| Some(field.game.direct_route(region, to)?.len() as i64);
        let near = enemies.iter().copied().filter(|one| {
            distance(one.at.region).is_some_and(|far| (1..=one.face.movement.into()).contains(&far))
        });
        let pull = |(goal, points): &(Id, i64)| Some(6 * points / (1 + distance(*goal)?));
        let open = stacks(Spot::open(region));
        let mut theatre = Theatre {
            region,
            stakes: self.stakes(region),
            open,
            under: stacks(Spot::under(region)),
            menace: open[enemy].plus(&self.force(near.take(NEWCOMERS)), 1),
            lure: self.lasting(goals.iter().filter_map(pull).max().unwrap_or(0)),
            worth: 0,
        };
        theatre.worth = self.rate(&theatre);
        theatre
    }

    /// What a force can make of the enemy in a region. In the open it may have no choice (14.3).
    fn prospect(&self, theatre: &Theatre, attacker: Camp, attackers: &Force) -> i64 {
        let (open, under) = (&theatre.open[attacker.enemy()], &theatre.under[attacker.enemy()]);
        let fight =
            Fight { attacker, attackers, defenders: open, stakes: &theatre.stakes, dug_in: None };
        if attackers.count == 0 || open.count + under.count == 0 {
            return 0;
        }
        if open.count > 0 {
            let gain = self.best_table(&fight).0;
            return if attackers.conventional() > 0 { gain } else { gain.max(0) };
        }
        let fight =
            Fight { defenders: under, dug_in: Some(theatre.under[attacker].count), ..fight };
        let raiders = attackers.raiders();
        let raid = match (1..attackers.count).contains(&raiders.count) {
            true => self.best_table(&Fight { attackers: &raiders, ..fight }).0,
            false => 0,
        };
        self.best_table(&fight).0.max(raid).max(0)
    }

    fn rate(&self, theatre: &Theatre) -> i64 {
        let (side, open) = (self.side, &theatre.open[self.side]);
        let position = self.field.position;
        let has_reply = self.turns_left > 0 || position.first == side;
        let threat = match has_reply && self.operation.caution > 0 {
            true => self.prospect(theatre, side.enemy(), &theatre.menace).max(0),
            false => 0,
        };
        theatre.stakes.holding(side, theatre.under[side].count)
            + self.prospect(theatre, side, open)
            + theatre.lure * open.count
            - threat * self.operation.caution / 200
    }

    /// A theatre with a force added `times` times.
    fn joined(&self, theatre: &Theatre, underground: bool, force: &Force, times: i64) -> Theatre {
        let mut theatre = *theatre;
        let stacks = if underground { &mut theatre.under } else { &mut theatre.open };
        stacks[self.side] = stacks[self.side].plus(force, times);
        theatre.worth = self.rate(&theatre);
        theatre
    }
}

impl<'a> Deployment<'a> {
    fn new(values: &'a Values<'a>) -> Self {
        let (field, game, side) = (values.field, values.field.game, values.side);
        let regions: Vec<Id> = game.regions().collect();
        let wanted = regions.iter().filter(|id| field.controller(**id) != Some(side));
        let points = |id| Camp::BOTH.map(|camp| i64::from(game.region(id).points(camp)));
        let goals: Vec<_> = wanted.map(|id| (*id, points(*id).iter().sum())).collect();
        let mut enemies: Vec<_> =
            field.of(side.enemy()).filter(|one| !one.at.underground).collect();
        enemies.order_by(|one| Reverse(one.face.conflict));
        let post = |Spot { region, underground }| {
            Some(Post { theatre: regions.binary_search(&region).ok()?, underground })
        };
        let mover = |piece: &'a Piece<'a>| {
            let ends = field.marches(piece).into_iter().map(|(to, _)| to);
            let useful =
                ends.filter(|to| game.in_iraq(to.region) || !game.in_iraq(piece.at.region));
            let posts = [piece.at].into_iter().chain(useful).filter_map(post).collect();
            Some(Mover { piece, force: values.force([piece]), posts, post: post(piece.at)? })
        };
        let free = field.of(side).filter(|piece| field.check_free_to_move(piece).is_ok());
        let mut movers: Vec<_> = free.filter_map(mover).collect();
        // The weakest choose first, and so take the boxes.
        movers.order_by(|one| (!one.piece.kind.is_conventional(), one.piece.face.conflict));
        let theatres = regions.iter().map(|id| values.theatre(*id, &goals, &enemies)).collect();
        Self { values, theatres, movers }
    }

    /// Takes a mover out of its post or puts it in, and gives the gain.
    fn count(&mut self, mover: usize, times: i64) -> i64 {
        let Mover { force, post, .. } = &self.movers[mover];
        let theatre = &mut self.theatres[post.theatre];
        let before = theatre.worth;
        *theatre = self.values.joined(theatre, post.underground, force, times);
        theatre.worth - before
    }

    fn shift(&mut self, mover: usize, to: Post) -> i64 {
        let left = self.count(mover, -1);
        self.movers[mover].post = to;
        left + self.count(mover, 1)
    }

    /// The gain if a mover were added to a post, or taken from it. None if there is no room.
    fn trial(&self, mover: &Mover<'_>, post: Post, times: i64) -> Option<i64> {
        let theatre = &self.theatres[post.theatre];
        let boxed = theatre.under.counterinsurgent.count + theatre.under.insurgent.count;
        (!post.underground || boxed + times <= theatre.stakes.boxes).then(|| {
            self.values.joined(theatre, post.underground, &mover.force, times).worth - theatre.worth
        })
    }

    fn shift_each(&mut self) {
        for at in 0..self.movers.len() {
            self.count(at, -1);
            let mover = &self.movers[at];
            let rated = mover.posts.iter().enumerate().filter_map(|(nth, post)| {
                Some((self.trial(mover, *post, 1)? + if nth == 0 { TRIFLE } else { 0 }, *post))
            });
            let best = rated.max_by_key(|(gain, _)| *gain).map_or(mover.post, |(_, post)| post);
            self.movers[at].post = best;
            self.count(at, 1);
        }
    }

    /// Odds rise in steps, so a group may pay where no one unit does. Those least missed come first.
    fn mass(&mut self, to: Post) {
        let (theatre, enemy) = (&self.theatres[to.theatre], self.values.side.enemy());
        if theatre.open[enemy].count + theatre.under[enemy].count == 0 {
            return;
        }
        let able = |at: &usize| self.movers[*at].post != to && self.movers[*at].posts.contains(&to);
        let mut group: Vec<usize> = (0..self.movers.len()).filter(able).collect();
        group.order_by(|at| {
            let mover = &self.movers[*at];
            let missed = -self.trial(mover, mover.post, -1).unwrap_or(0);
            (missed + 50) / i64::from(mover.piece.face.conflict.max(1))
        });
        let (mut gain, mut best, mut shifted) = (0, (TRIFLE, 0), Vec::new());
        for mover in group.into_iter().take(LARGEST_GROUP) {
            shifted.push((mover, self.movers[mover].post));
            gain += self.shift(mover, to);
            if gain > best.0 {
                best = (gain, shifted.len());
            }
        }
        for (mover, back) in shifted.split_off(best.1) {
            self.shift(mover, back);
        }
    }

    /// An order for each party. Boxes are left before any is entered.
    fn orders(&self) -> Vec<Order> {
        let mut parties: SortedMap<_, Vec<UnitId>> = SortedMap::new();
        for Mover { piece, post, .. } in &self.movers {
            let to =
                Spot { region: self.theatres[post.theatre].region, underground: post.underground };
            if to != piece.at {
                let turn = (to.underground, !piece.at.underground);
                parties.entry((turn, to, piece.at)).or_default().push(piece.id);
            }
        }
        let order = |((_, to, _), units)| {
            march::MOVE.order().with(&march::UNITS, units).with(&march::TO, [to])
        };
        parties.into_iter().map(order).collect()
    }
}
