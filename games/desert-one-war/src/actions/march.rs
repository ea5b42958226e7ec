//! Moving a unit or stack, on the ground or by helicopter (12.1, 13.1).

use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::board::approach::{cheapest_first, hexes_short, no_nearer, over_hexes};
use fieldpost_rules::board::{Approach, Hex, Points};
use fieldpost_rules::{Fault, Reading, Sorting, UnitId};
use serde::{Deserialize, Serialize};

use super::names::{place, stack_in, unit};
use super::timing::in_phase;
use crate::rules::counters::Counter;
use crate::rules::field::Field;
use crate::rules::moves::Move;
use crate::rules::options::Optional;
use crate::rules::position::Phase;
use crate::{Action, Chooser, NameKey, Next};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Means {
    /// Over the terrain, paying its costs.
    Ground,
    /// One point a hex, from or to an airfield or base (13.1).
    Helicopter,
}

pub const UNITS: NameKey<UnitId> = NameKey::some("move", unit, "The units, all in one hex.")
    .or_stacks(|game, seat, _, place| {
        stack_in(game, seat, place, |field, piece| field.can_move(piece))
    });
pub const TO: NameKey<Hex> =
    NameKey::some("to", place, "The first of these places that can be reached.");
const TOWARD: NameKey<Hex> = NameKey::one(
    "toward",
    place,
    "A place to get as near to as the move allows, if `to` has none in reach.",
)
.standing_in_for(&TO.form);
const VIA: NameKey<Hex> =
    NameKey::list("via", place, "Places to pass through on the ground, in order.").or_empty();
const BY: ValueKey<Means> = ValueKey::new(
    "by",
    "Without it, on the ground if that is possible and otherwise by helicopter.",
)
.optional();

pub const MOVE: Action = Action::new(
    "Move a unit or stack to the first place in `to` that it can reach, by the cheapest route, through `via`, or `by = \"helicopter\"`. `toward = \"PLACE\"` goes as far as it can, and `move = \"the stack in PLACE\"` saves naming the units.",
    &[&UNITS, &TO, &TOWARD, &VIA, &BY],
    |game, seat, _| in_phase(game, seat, Phase::Movement),
    march,
)
.on_click();

fn march(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !chooser.is_first_move() {
        return Ok(None);
    }
    let units = chooser.set(&UNITS, "Which units move?", |so_far| field.could_go_with(so_far))?;
    let goals = chooser.best(&TO, "Where to?", || field.destinations(&units))?;
    let is_start = |hex: &Hex| units.iter().all(|id| field.position.units.get(id) == Some(hex));
    let key = if goals.first().is_none_or(is_start) { VIA.always_asked() } else { VIA };
    let via = chooser.series(&key, "By way of where?", |so_far| {
        let ends = field.movers(&units).ok().zip(goals.first());
        let detours =
            ends.map(|((stack, start), goal)| field.detours(&stack, start, so_far, *goal));
        detours.into_iter().flatten()
    })?;
    let by = chooser.maybe(&BY, "On the ground or by helicopter?", || {
        let ways = [(Means::Ground, "On the ground"), (Means::Helicopter, "By helicopter")];
        let ways = ways.into_iter().filter(|_| field.are_airmobile(&units));
        ways.map(|(means, label)| Offer::of(means).label(label))
    })?;

    // Where the units stand can always be reached, so no place after it counts.
    let stay = goals.iter().position(|hex| via.is_empty() && is_start(hex));
    let mut to = TO.names(chooser.order);
    to.0.truncate(stay.unwrap_or(goals.len()));
    match field.first_place(&to, &units, |hex| field.journey(&units, &via, hex, by)) {
        Err(_) if stay.is_some() => Ok(None),
        Err(_) if let Some(goal) = chooser.named(&TOWARD)?.pop() => {
            match via.is_empty() && is_start(&goal) {
                true => Ok(None),
                false => field.toward(&units, &via, goal, by).map(Some),
            }
        }
        play => Ok(Some(play?.into())),
    }
}

/// Where a move may end. Each becomes an offer only if it is wanted.
enum End {
    ByGround(Hex, Points),
    ByAir(Hex),
    OutAndBack(Hex),
}

impl From<End> for Offer {
    fn from(end: End) -> Self {
        match end {
            End::ByGround(hex, cost) => Self::place(hex).cost(cost).proven(),
            End::ByAir(hex) => Self::place(hex).cost("air").proven(),
            End::OutAndBack(hex) => Self::place(hex).label("Out and back"),
        }
    }
}

impl Field<'_> {
    fn are_airmobile(&self, units: &[UnitId]) -> bool {
        units.iter().all(|id| self.game.counters.get(*id).is_ok_and(|one| one.kind.is_airmobile()))
    }

    /// The units that are free to move, from the same hex or fleet as any that are already going.
    fn could_go_with(&self, going: &[UnitId]) -> Vec<UnitId> {
        let start = going.first().map(|id| self.position.units.get(id));
        let ashore = self.own().filter(|piece| {
            start.is_none_or(|start| start == Some(&piece.hex))
                && self.can_move(piece)
                && !going.contains(&piece.id)
                && (going.is_empty() || self.movers(&[going, &[piece.id]].concat()).is_ok())
        });
        let may_embark = start.flatten().is_none() && self.game.uses(Optional::CarrierAirmobile);
        let afloat = may_embark.then(|| self.reserve(self.position.side)).into_iter().flatten();
        let afloat = afloat.filter(|one| self.flies_from_the_fleet(one));
        ashore.map(|piece| piece.id).chain(afloat.map(|one| one.id)).collect()
    }

    /// Everywhere that a move can end, with its cost on the ground, or "air" for a helicopter move.
    fn destinations(&self, units: &[UnitId]) -> Vec<End> {
        let (counters, mut offers) = (self.counters(units), Vec::new());
        let has_room = self.room_for(&counters, |piece| !self.can_move(piece));
        let mut round_trip = None;
        if let Ok((stack, start)) = self.movers(units) {
            let reach = self.reach(&stack, start);
            let ends = reach.hexes().filter(|(hex, _)| *hex != start && self.site(*hex).is_land());
            let ends = ends.filter(|(hex, _)| has_room(*hex));
            offers.extend(ends.map(|(hex, cost)| End::ByGround(hex, cost)));
            round_trip = Some(End::OutAndBack(start));
        }
        if self.are_airmobile(units) {
            let flown = self.touchdowns(&counters).into_iter().filter(|hex| has_room(*hex));
            offers.extend(flown.map(End::ByAir));
        }
        offers.extend(round_trip);
        offers
    }

    fn touchdowns(&self, counters: &[&Counter]) -> Vec<Hex> {
        let radii: Vec<_> = counters.iter().map(|one| self.helicopter_radius(one)).collect();
        let mut ends = radii.first().map_or(Vec::new(), |one| one.nearest_first(&self.game.land));
        for (one, radius) in counters.iter().zip(&radii) {
            let is_open = self.may_touch_down(one);
            ends.retain(|hex| radius.hexes.contains(*hex) && is_open(*hex));
        }
        ends
    }

    /// The move to `goal`, or else the one that ends nearest to it in a hex with room (8.5).
    /// Units go part of the way by helicopter only when told to, or from the fleet.
    fn toward(
        &self,
        units: &[UnitId],
        via: &[Hex],
        goal: Hex,
        by: Option<Means>,
    ) -> Result<Reading<Move>, Fault> {
        let (counters, name) = (self.counters(units), self.label(goal));
        let attempt = |via: &[Hex], end: Hex, by| {
            self.has_room(end, &counters).then_some(())?;
            let play = self.legal(self.journey(units, via, end, by).ok()?).ok()?;
            Some(Reading { play, remark: hexes_short(end, goal, &name) })
        };
        let afloat =
            |one: &&Counter| self.piece(one.id).is_none() && self.flies_from_the_fleet(one);
        let nearest = if by == Some(Means::Helicopter) || counters.first().is_some_and(afloat) {
            self.journey(units, via, goal, by)?;
            let here =
                units.first().and_then(|id| self.piece(*id)).map(|one| one.hex.distance(goal));
            let mut ends = self.touchdowns(&counters);
            ends.retain(|end| here.is_none_or(|here| end.distance(goal) < here));
            ends.order_by(|end| (end.distance(goal), *end));
            ends.into_iter().find_map(|end| attempt(&[], end, Some(Means::Helicopter)))
        } else {
            let (stack, start) = self.movers(units)?;
            let ends = cheapest_first(self.reach(&stack, start).hexes());
            attempt(via, goal, by).or_else(|| {
                Approach { start, via, goal, ends }.furthest(
                    |goal| over_hexes(goal, |from, way| self.going(&stack, from, way)),
                    |via, end| attempt(via, end, Some(Means::Ground)),
                )
            })
        };
        nearest.ok_or_else(|| no_nearer("12.1", units, &name))
    }

    /// A move on the ground if that will do, and otherwise by helicopter.
    pub fn journey(
        &self,
        units: &[UnitId],
        via: &[Hex],
        hex: Hex,
        by: Option<Means>,
    ) -> Result<Move, Fault> {
        let flight = Move::Airmobile { units: units.to_vec(), hex };
        let march = || {
            let (stack, start) = self.movers(units)?;
            let path = self.route(&stack, start, via, hex)?;
            self.legal(Move::March { units: units.to_vec(), path })
        };
        match by {
            Some(Means::Helicopter) if !via.is_empty() => {
                Err(Fault::new("a helicopter move finds its own way").word("via"))
            }
            Some(Means::Helicopter) => Ok(flight),
            None if self.are_airmobile(units) && via.is_empty() => march().or(Ok(flight)),
            _ => march(),
        }
    }
}
