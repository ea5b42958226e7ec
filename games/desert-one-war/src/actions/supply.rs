//! Paying for support (21.4).

use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::words::list;
use fieldpost_rules::{Reading, SortedSet, Sorting, UnitId};

use super::names::{ALL, Whom, atp, unit, unit_or_all};
use super::timing::in_phase;
use crate::rules::field::{Field, Piece};
use crate::rules::moves::Move;
use crate::rules::position::Phase;
use crate::{Action, Chooser, NameKey, Next};

pub const UNITS: NameKey<Whom> = NameKey::list("supply", unit_or_all, "The units, or \"all\".");
const FIRST: NameKey<UnitId> = NameKey::list(
    "first",
    unit,
    "Units to pay for before the rest. Otherwise the cheapest come first.",
)
.or_empty();
const KEEP: ValueKey<u32> =
    ValueKey::new("keep", "ATP to keep back for the rest of the turn.").optional();
const AT_MOST: ValueKey<u32> =
    ValueKey::new("at_most", "The most ATP to pay for any one unit that is not among `first`.")
        .optional();

pub const SUPPLY: Action = Action::new(
    "Pay for support the cheapest way: those in `first`, then the cheapest, keeping back `keep` ATP. With no such order, all are supplied; [] supplies none (21.4).",
    &[&UNITS, &FIRST, &KEEP, &AT_MOST],
    |game, seat, _| in_phase(game, seat, Phase::Supply),
    supply,
);

/// Pays for `first` in order, then for the cheapest, passing over any that cannot be afforded.
fn supply(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !chooser.is_first_move() {
        return Ok(None);
    }
    let mut bill = field.supply_bill();
    let priced = || bill.iter().map(|(piece, price)| Offer::unit(piece.id).cost(atp(*price)));
    let only = Whom::only(&chooser.set(&UNITS, "Which units are supplied?", |so_far| {
        let total = atp(bill.iter().map(|(_, price)| price).sum());
        let all = so_far.is_empty().then(|| Offer::of(ALL).label("All of them").cost(total));
        let is_open = !so_far.contains(&Whom::All);
        all.into_iter().chain(priced().filter(move |_| is_open))
    })?);
    let first = chooser.set(&FIRST, "Which are paid for first?", |_| priced())?;
    let amounts = || (1..=field.position.atp).map(Offer::of);
    let keep = chooser.maybe(&KEEP, "How many ATP are kept back?", amounts)?.unwrap_or(0);
    let at_most = chooser.maybe(&AT_MOST, "What is the most to pay for one unit?", || {
        let prices: SortedSet<u32> = bill.iter().map(|(_, price)| *price).chain([0]).collect();
        prices.into_iter().map(Offer::of)
    })?;

    bill.retain(|(piece, price)| {
        let wanted = only.as_ref().is_none_or(|only| only.contains(&piece.id));
        wanted && at_most.is_none_or(|most| *price <= most) || first.contains(&piece.id)
    });
    let named = || first.iter().chain(only.iter().flatten());
    bill.order_by(|(piece, _)| named().position(|id| *id == piece.id).unwrap_or(usize::MAX));
    let (units, short) = field.afford(bill, keep);
    let remark = (!short.is_empty()).then(|| format!("the points run out before {}", list(&short)));
    let says_something = !units.is_empty() || !field.position.allocated;
    Ok(says_something.then_some(Reading { play: Move::Supply { units }, remark }))
}

impl Field<'_> {
    /// Those on a bill that can be paid for in its order with `keep` to spare, and the rest.
    pub fn afford(&self, bill: Vec<(Piece<'_>, u32)>, keep: u32) -> (Vec<UnitId>, Vec<UnitId>) {
        let mut left = self.position.atp.saturating_sub(keep);
        let (mut paid, mut short) = (Vec::new(), Vec::new());
        for (piece, price) in bill {
            if price <= left {
                left -= price;
                paid.push(piece.id);
            } else {
                short.push(piece.id);
            }
        }
        (paid, short)
    }
}
