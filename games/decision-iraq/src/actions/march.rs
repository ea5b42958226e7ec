//! Moving units (13.0).

use fieldpost_rules::actions::Offer;
use fieldpost_rules::board::Approach;
use fieldpost_rules::board::approach::{no_nearer, over_links};
use fieldpost_rules::{Fault, Id, Sorting, UnitId};

use super::names::{SpotOffer, own_unit, region, spot, stack_in};
use super::timing::in_phase;
use crate::rules::counters::Role;
use crate::rules::field::{Field, Piece, ids};
use crate::rules::movement::cost;
use crate::rules::moves::{Cargo, March, Move};
use crate::rules::position::Phase;
use crate::rules::regions::Spot;
use crate::{Action, Chooser, NameKey, Next};

pub const UNITS: NameKey<UnitId> =
    NameKey::some("move", own_unit, "The units. Each moves by itself.").or_stacks(
        |game, seat, _, place| {
            stack_in(game, seat, place, |field, piece| field.check_free_to_move(piece).is_ok())
        },
    );
pub const TO: NameKey<Spot> =
    NameKey::some("to", spot, "Places such as \"Basrah underground\" or \"Basrah\", best first.");
const TOWARD: NameKey<Spot> = NameKey::one(
    "toward",
    spot,
    "A place to get as near to as the move allows, if `to` has none in reach.",
)
.standing_in_for(&TO.form);
const VIA: NameKey<Id> =
    NameKey::list("via", region, "Regions to pass through, in order.").or_empty();
const CARRY: NameKey<UnitId> =
    NameKey::one("carry", own_unit, "A PRT or contractor to pick up (27.5).").optional();
const DROP: NameKey<Id> =
    NameKey::one("drop", region, "Where to set it down; without it, where the move ends.")
        .optional();

pub const MOVE: Action = Action::new("Move each unit to the first place in `to` that it can reach. \"Basrah underground\" is a box, and costs a point to enter or leave. `toward = \"PLACE\"` goes as far as it can, and `move = \"the stack in PLACE\"` saves naming the units.", &[&UNITS, &TO, &TOWARD, &VIA, &CARRY, &DROP], |game, seat, _| in_phase(game, seat, Phase::Movement), march).on_click();

/// What an order says of the way, wherever it leads.
struct Itinerary {
    via: Vec<Id>,
    passenger: Option<UnitId>,
    landing: Option<Id>,
}

/// Moves the next unit, with all that can go the same way.
fn march(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !field.position.is_in(Phase::Movement) {
        return Ok(None);
    }
    let mut units = chooser.stack(&UNITS, "Which units move?", |so_far| {
        let start = field.present(so_far).first().map(|piece| piece.at);
        let near = field.of(field.phasing()).filter(move |one| start.is_none_or(|at| at == one.at));
        near.filter(|one| field.check_free_to_move(one).is_ok()).map(|one| one.id)
    })?;
    let gone = |id: &UnitId| {
        chooser
            .done
            .iter()
            .any(|play| matches!(play, Move::March(march) if march.units.contains(id)))
    };
    units.retain(|id| !gone(id));
    let pieces = field.commanded(field.phasing(), &units)?;
    let Some(lead) = pieces.first() else { return Ok(None) };
    let itinerary = Itinerary::ask(field, chooser, lead)?;
    let (mut together, toward) = (None::<March>, chooser.named(&TOWARD)?.pop());
    for &piece in &pieces {
        let open = || field.destinations(piece);
        let planned = chooser.first(&TO, "Where to?", open, |to| itinerary.plan(field, piece, to));
        let planned = match (planned, toward) {
            (Err(_), Some(goal)) => {
                field.check_free_to_move(piece).map(|()| itinerary.toward(field, piece, goal))
            }
            (planned, _) => planned,
        };
        match (&mut together, planned) {
            (None, planned) => together = planned?,
            (Some(march), Ok(Some(own)))
                if own.path == march.path && own.underground == march.underground =>
            {
                march.units.push(piece.id);
                if field.check_march(march).is_err() {
                    march.units.pop();
                }
            }
            _ => {}
        }
    }
    let is_stuck = together.is_none() && chooser.is_first_move() && !TO.is_in(chooser.order);
    if let Some(goal) = toward.filter(|goal| is_stuck && pieces.iter().any(|one| one.at != *goal)) {
        return Err(no_nearer("13.2", &units, &field.game.label(goal)));
    }
    Ok(together.map(|march| Move::March(march).into()))
}

impl Itinerary {
    fn ask(field: &Field<'_>, chooser: &Chooser<'_>, lead: &Piece<'_>) -> Result<Self, Fault> {
        let in_range = || {
            let routes =
                field.game.map.routes(lead.at.region, field.allowance(lead, &[]), |_, _, _| true);
            routes.into_keys().map(Offer::place)
        };
        let via = chooser.series(&VIA, "By way of where?", |so_far| {
            let last = so_far.last().copied().unwrap_or(lead.at.region);
            in_range().filter(move |offer| offer.place != Some(last))
        })?;
        let lifts = lead.is(Role::Airmobile) || lead.is(Role::Riverine);
        let passenger = chooser
            .best(&CARRY, "Pick up which unit?", || {
                let light =
                    |one: &&Piece<'_>| lifts && (one.is(Role::Prt) || one.is(Role::Contractor));
                ids(field.of(field.phasing()).filter(light))
            })?
            .pop();
        let landings = || in_range().filter(|_| passenger.is_some());
        let landing = chooser.best(&DROP, "Set it down where?", landings)?.pop();
        Ok(Self { via, passenger: passenger.filter(|_| chooser.is_first_move()), landing })
    }

    /// The march to `goal`, or else to the open of the region nearest to it. None if it gets no nearer.
    fn toward(&self, field: &Field<'_>, piece: &Piece<'_>, goal: Spot) -> Option<March> {
        self.plan(field, piece, goal).unwrap_or_else(|_| {
            let mut marches = field.marches(piece);
            marches.order_by(|(to, march)| (march.path.len(), *to));
            let ends = marches.into_iter().map(|(to, _)| to.region).collect();
            let is_open = |region| field.check_step(piece, &[piece.id], region).is_ok();
            Approach { start: piece.at.region, via: &self.via, goal: goal.region, ends }.furthest(
                |goal| over_links(&field.game.map, goal, is_open),
                |via, end| {
                    Self { via: via.to_vec(), ..*self }.plan(field, piece, Spot::open(end)).ok()?
                },
            )
        })
    }

    /// A unit that is there already has no march.
    fn plan(&self, field: &Field<'_>, piece: &Piece<'_>, to: Spot) -> Result<Option<March>, Fault> {
        let Self { via, passenger, landing } = self;
        if to == piece.at && via.is_empty() && passenger.is_none() {
            return Ok(None);
        }
        let cargo = passenger.map(|unit| Cargo { unit, drop: landing.unwrap_or(to.region) });
        let pick_up = passenger.and_then(|unit| field.piece(unit)).map(|one| one.at.region);
        let stops: Vec<Id> = pick_up.into_iter().chain(*landing).collect();
        field.plan_march(piece, if via.is_empty() { &stops } else { via }, to, cargo).map(Some)
    }
}

impl<'a> Field<'a> {
    fn destinations(&self, piece: &Piece<'_>) -> impl Iterator<Item = SpotOffer<'a>> {
        let priced = |(to, march): (Spot, March)| {
            self.offer(to).cost(cost(piece.at, &march.path, to.underground))
        };
        self.marches(piece).into_iter().map(priced)
    }
}
