//! What the names in orders mean.

use fieldpost_rules::actions::{Offer, ValueKey, those_able};
use fieldpost_rules::board::Odds;
use fieldpost_rules::names::fold;
use fieldpost_rules::{Fault, Id, Name, Names, Order, Side, UnitId};

use crate::rules::charts::Column;
use crate::rules::chits::Chit;
use crate::rules::counters::Kind;
use crate::rules::field::{Field, Piece, ids};
use crate::rules::moves::Tally;
use crate::rules::regions::Spot;
use crate::rules::sides::Camp;
use crate::{DecisionIraq, Viewpoint};

/// A few words and what each means.
pub struct Glossary<T: 'static>(pub &'static str, pub &'static [(&'static str, T)]);

impl<T: Copy> Glossary<T> {
    pub fn read(&self, name: &Name) -> Result<T, Fault> {
        let exact = self.1.iter().find(|(word, _)| *word == name.as_str());
        let found =
            exact.or_else(|| self.1.iter().find(|(word, _)| fold(word) == fold(name.as_str())));
        found.map(|(_, meaning)| *meaning).ok_or_else(|| {
            let unknown = name.among(self.0, self.1.iter().map(|(word, _)| *word));
            unknown.err().unwrap_or_else(|| Fault::new(format!("there is no such {}", self.0)))
        })
    }

    /// The words whose meanings have a label.
    pub fn offers(&self, label: impl Fn(T) -> Option<String>) -> Vec<Offer> {
        self.1.iter().filter_map(|(word, it)| Some(Offer::of(word).label(label(*it)?))).collect()
    }
}

pub const TALLIES: Glossary<Tally> =
    Glossary("use of points", &[("add", Tally::Add), ("deduct", Tally::Deduct)]);
pub const CHITS: Glossary<Chit> = Glossary(
    "chit",
    &[
        ("black-ops", Chit::BlackOps),
        ("fatwa", Chit::Fatwa),
        ("infowar", Chit::Infowar),
        ("isr", Chit::Isr),
        ("leader-node", Chit::LeaderNode),
        ("tactical-edge", Chit::TacticalEdge),
    ],
);

pub fn spot(game: &DecisionIraq, _: Side, name: &Name) -> Result<Spot, Fault> {
    game.find_spot(name)
}

pub fn region(game: &DecisionIraq, _: Side, name: &Name) -> Result<Id, Fault> {
    game.map.find(name)
}

pub fn own_unit(game: &DecisionIraq, side: Side, name: &Name) -> Result<UnitId, Fault> {
    let id = game.counters.find(name)?;
    check_owner(name, game.counters.kind_of(id)?, side.into()).map(|()| id)
}

pub fn enemy_unit(game: &DecisionIraq, side: Side, name: &Name) -> Result<UnitId, Fault> {
    own_unit(game, Camp::from(side).enemy().into(), name)
}

/// A side's units in a region's open, or in its underground, that can carry an order out.
pub fn stack_in(
    game: &DecisionIraq,
    seat: Viewpoint<'_>,
    place: &Name,
    is_able: impl Fn(&Field<'_>, &Piece<'_>) -> bool,
) -> Result<Vec<UnitId>, Fault> {
    let (field, spot) = (game.field(seat.position), game.find_spot(place)?);
    let own = ids(field.stack(seat.side.into(), spot));
    Ok(those_able(own, |id| field.piece(id).is_some_and(|piece| is_able(&field, piece))))
}

/// A unit that is not yet on the map, named by its kind or by the id that it is to have.
#[derive(Clone, Copy)]
pub struct Recruit {
    pub kind: Id,
    pub unit: Option<UnitId>,
}

/// Counters of one kind are all alike.
impl PartialEq for Recruit {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

pub fn new_unit(game: &DecisionIraq, side: Side, name: &Name) -> Result<Recruit, Fault> {
    let is_numbered = name.as_str().ends_with(|c: char| c.is_ascii_digit());
    let unit = if is_numbered { Some(game.counters.find(name)?) } else { game.counters.get(name) };
    let kind =
        unit.map_or_else(|| game.counters.find_kind(name), |id| game.counters.kind_of(id))?;
    check_owner(name, kind, side.into()).map(|()| Recruit { kind: kind.id, unit })
}

fn check_owner(name: &Name, kind: &Kind, camp: Camp) -> Result<(), Fault> {
    let foreign = || Fault::against("7.1", format!("{name} is not the {camp}'s")).word(name);
    (kind.camp() == camp).then_some(()).ok_or_else(foreign)
}

/// Reads "3-1" or "3:1"; "<1-1" and any odds below even are the first column.
pub fn column(_: &DecisionIraq, _: Side, name: &Name) -> Result<Column, Fault> {
    let text = name.as_str().trim();
    let odds = if matches!(text, "<1-1" | "<1:1") { "1:2" } else { text }.parse::<Odds>();
    let above = odds.map_err(|why| Fault::new(why).word(name))?.columns_above(Odds::EVEN);
    Ok(Column(above.saturating_add(1).clamp(0, u8::MAX.into()) as u8))
}

/// Faults in a standing order's list of places.
pub fn any_spots(game: &DecisionIraq, _: Side, prefer: &Names) -> Vec<Fault> {
    prefer.faults(|name| game.find_spot(name))
}

/// Faults in a standing order's list of units.
pub fn any_units(game: &DecisionIraq, _: Side, prefer: &Names) -> Vec<Fault> {
    prefer.faults(|name| game.counters.find(name))
}

/// For an order that has no opposite.
pub fn must_be_true(key: &ValueKey<bool>, order: &Order) -> Result<(), Fault> {
    let name = key.form.name;
    let fault = || Fault::new(format!("`{name}` can only be true")).help("leave the order out");
    (key.of(order) != Some(false)).then_some(()).ok_or_else(|| fault().word(name))
}

/// A spot on offer. There are many, so each is put into words only if it is wanted.
pub struct SpotOffer<'a> {
    game: &'a DecisionIraq,
    spot: Spot,
    cost: Option<usize>,
}

impl SpotOffer<'_> {
    pub fn cost(self, cost: impl Into<usize>) -> Self {
        Self { cost: Some(cost.into()), ..self }
    }
}

/// A box is offered as a part of its region.
impl From<SpotOffer<'_>> for Offer {
    fn from(SpotOffer { game, spot, cost }: SpotOffer<'_>) -> Self {
        let offer = Self::of(spot.to_string()).at(spot.region).label(game.label(spot));
        Self { cost: cost.map(|cost| cost.to_string()), ..offer }
    }
}

impl<'a> Field<'a> {
    pub fn offer(&self, spot: Spot) -> SpotOffer<'a> {
        SpotOffer { game: self.game, spot, cost: None }
    }

    pub fn columns(&self) -> impl Iterator<Item = Offer> + use<> {
        (0..=self.last_column().0).map(|column| Offer::of(Column(column).to_string()))
    }
}
