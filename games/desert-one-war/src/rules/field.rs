//! A position laid out on the map, for asking questions of.

use std::cell::OnceCell;

use crate::DesertOneWar;
use crate::rules::counters::{Camp, Counter, Kind, Nation};
use crate::rules::geography::Site;
use crate::rules::politics::Politics;
use crate::rules::position::Position;
use crate::rules::presence::{Presence, Presences};
use crate::rules::secrets::Secrets;
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, UnitId};

/// A unit on the map.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub id: UnitId,
    pub counter: &'a Counter,
    pub hex: Hex,
    pub camp: Camp,
    /// 8.4, 24.0.
    pub contingent: Nation,
    pub reduced: bool,
    pub flying: bool,
}

impl Piece<'_> {
    pub fn is(&self, kind: Kind) -> bool {
        self.counter.kind == kind
    }

    pub fn is_ground(&self) -> bool {
        self.counter.kind.is_ground()
    }

    pub fn has_two_steps(&self) -> bool {
        self.counter.reduced.is_some() && !self.reduced
    }

    /// Whether it fights aircraft that fly into its hex (15.1, 15.5).
    pub fn defends_the_air(&self) -> bool {
        self.is(Kind::Air) || self.is_ground() && self.counter.air_defense > 0
    }
}

pub fn ids<'a, 'p: 'a>(pieces: impl IntoIterator<Item = &'a Piece<'p>>) -> Vec<UnitId> {
    pieces.into_iter().map(|piece| piece.id).collect()
}

pub struct Field<'a> {
    pub game: &'a DesertOneWar,
    pub position: &'a Position,
    /// What the reader knows. No check of a move looks at it.
    pub known: &'a Secrets,
    pub politics: Politics,
    /// These are worked out when first needed, since many questions need none of them.
    pieces: OnceCell<Vec<Piece<'a>>>,
    presences: OnceCell<Presences>,
    /// See [`Self::supply_bill`].
    pub(super) bill: OnceCell<Vec<(Piece<'a>, u32)>>,
}

impl<'a> Field<'a> {
    pub fn new(game: &'a DesertOneWar, position: &'a Position, known: &'a Secrets) -> Self {
        let politics = game.politics(&position.variants);
        Self {
            game,
            position,
            known,
            politics,
            pieces: OnceCell::new(),
            presences: OnceCell::new(),
            bill: OnceCell::new(),
        }
    }

    /// Every unit on the map, in id order.
    pub fn pieces(&self) -> &[Piece<'a>] {
        self.pieces.get_or_init(|| {
            let mut pieces = Vec::with_capacity(self.position.units.len());
            let mut counter_of = self.game.counters.units.in_order();
            for (id, hex) in &self.position.units {
                pieces.extend(counter_of(id).and_then(|counter| self.piece_of(counter, *hex)));
            }
            pieces
        })
    }

    #[inline]
    fn piece_of(&self, counter: &'a Counter, hex: Hex) -> Option<Piece<'a>> {
        let (id, position) = (counter.id, self.position);
        let adopted =
            (counter.nation == Nation::ArabGuerrillas).then(|| Nation::of(self.site(hex).country));
        Some(Piece {
            id,
            counter,
            hex,
            camp: self.politics.side_of(counter.nation)?,
            contingent: adopted.flatten().unwrap_or(counter.nation),
            reduced: counter.reduced.is_some() && position.reduced.contains(&id),
            flying: counter.kind == Kind::Air && position.flying.contains_key(&id),
        })
    }

    #[inline]
    pub fn site(&self, hex: Hex) -> Site {
        self.game.land.site(hex)
    }

    pub fn label(&self, hex: Hex) -> String {
        self.game.land.map.label(hex)
    }

    #[inline]
    pub fn presence(&self, hex: Hex, camp: Camp) -> Presence {
        self.presences.get_or_init(|| Presences::of(self)).at(hex, camp)
    }

    /// What the enemies of `camp` have there.
    #[inline]
    pub fn enemy(&self, hex: Hex, camp: Camp) -> Presence {
        self.presence(hex, camp.enemy())
    }

    pub fn side_of(&self, id: UnitId) -> Option<Camp> {
        self.politics.side_of(self.game.counters.units.get(&id)?.nation)
    }

    pub fn piece(&self, id: UnitId) -> Option<Piece<'a>> {
        self.piece_of(self.game.counters.units.get(&id)?, *self.position.units.get(&id)?)
    }

    /// Those of the units that are on the map.
    pub fn present(&self, units: &[UnitId]) -> Vec<Piece<'a>> {
        units.iter().filter_map(|id| self.piece(*id)).collect()
    }

    pub fn of(&self, camp: Camp) -> impl Iterator<Item = Piece<'a>> {
        self.pieces().iter().filter(move |piece| piece.camp == camp).copied()
    }

    /// The phasing side's units.
    pub fn own(&self) -> impl Iterator<Item = Piece<'a>> {
        self.of(self.position.side)
    }

    /// A side's units that have been eliminated.
    pub fn losses(&self, camp: Camp) -> impl Iterator<Item = &'a Counter> {
        let lost =
            self.position.eliminated.iter().filter_map(|id| self.game.counters.units.get(id));
        lost.filter(move |counter| self.politics.side_of(counter.nation) == Some(camp))
    }

    pub fn stack(&self, hex: Hex, camp: Camp) -> impl Iterator<Item = Piece<'a>> {
        let is_empty = self.presences.get().is_some_and(|known| !known.at(hex, camp).any);
        let pieces = if is_empty { &[] } else { self.pieces() };
        pieces.iter().filter(move |piece| piece.hex == hex && piece.camp == camp).copied()
    }

    /// A list of the phasing side's units on the map, with no repeats.
    pub fn muster(&self, units: &[UnitId], rule: &'static str) -> Result<Vec<Piece<'a>>, Fault> {
        check_list(units, rule)?;
        let one = |&id: &UnitId| {
            let why = match self.piece(id) {
                Some(piece) if piece.camp == self.position.side => return Ok(piece),
                Some(_) => "is an enemy unit",
                None if self.position.eliminated.contains(&id) => "has been eliminated",
                None => "is not on the map",
            };
            Err(Fault::against(rule, format!("{id} {why}")).word(id))
        };
        units.iter().map(one).collect()
    }

    /// A list of the phasing side's units off the map. Whether a random
    /// reinforcement has come is for its owner alone to know, and is not checked here.
    pub fn muster_off_map(
        &self,
        units: &[UnitId],
        rule: &'static str,
    ) -> Result<Vec<&'a Counter>, Fault> {
        check_list(units, rule)?;
        let position = self.position;
        let one = |&id: &UnitId| {
            let counter = self.game.counters.get(id)?;
            let why = if self.side_of(id) != Some(position.side) {
                "is not yours in this game"
            } else if position.ready.contains(&id) || position.awaited.contains(&id) {
                return Ok(counter);
            } else if position.units.contains_key(&id) {
                "is already on the map"
            } else if position.eliminated.contains(&id) {
                "has been eliminated"
            } else {
                "has not arrived"
            };
            Err(Fault::against(rule, format!("{id} {why}")).word(id))
        };
        units.iter().map(one).collect()
    }

    /// Whether the reader knows that a random reinforcement has come.
    pub fn has_come(&self, id: UnitId) -> bool {
        !self.position.phase.is_set_up()
            && self.known.due(id).is_some_and(|turn| turn <= self.position.turn)
    }

    /// A side's units that wait off the map, as far as the reader knows.
    pub fn reserve(&self, camp: Camp) -> impl Iterator<Item = &'a Counter> {
        let come = self.position.awaited.iter().filter(|id| self.has_come(**id));
        let units = &self.game.counters.units;
        let ready = self.position.ready.iter().filter_map(units.in_order());
        (ready.chain(come.filter_map(|id| units.get(id))))
            .filter(move |counter| self.politics.side_of(counter.nation) == Some(camp))
    }

    /// 7.1.
    pub fn check_atp(&self, cost: u32) -> Result<u32, Fault> {
        let left = self.position.atp;
        require!(cost <= left, "7.1", "this costs {cost} ATP, and you have {left}");
        Ok(cost)
    }
}

pub fn check_list(units: &[UnitId], rule: &'static str) -> Result<(), Fault> {
    require!(!units.is_empty(), rule, "no units are named");
    let repeated = units.iter().enumerate().find(|(at, id)| units[..*at].contains(id));
    repeated.map_or(Ok(()), |(_, id)| Err(Fault::against(rule, format!("{id} is named twice"))))
}
