//! A position read against the map: who is where, and their zones of control (9.0).

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use crate::IraqWar2003;
use crate::rules::counters::{Camp, Counter, Factors, Nation};
use crate::rules::geography::{Country, Holder, Spot};
use crate::rules::movement::{Mover, Routes};
use crate::rules::position::Position;
use fieldpost_rules::UnitId;
use fieldpost_rules::board::{Grid, Hex};
use fieldpost_rules::id::{in_both, in_turn};

/// A ground unit on the map.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub id: UnitId,
    pub counter: &'a Counter,
    pub hex: Hex,
    pub nation: Nation,
    pub camp: Camp,
    pub factors: Factors,
    pub disrupted: bool,
}

pub fn ids(pieces: &[Piece<'_>]) -> Vec<UnitId> {
    pieces.iter().map(|piece| piece.id).collect()
}

/// What keeps a nation's units out of a hex, whatever the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    OutOfPlay,
    Enemy,
    /// Turks and others keep out of each other's zones of control. This does not bar an advance.
    TurkishZone,
}

impl Bar {
    pub fn rule(self) -> &'static str {
        match self {
            Self::OutOfPlay | Self::Enemy => "12.1",
            Self::TurkishZone => "16.10",
        }
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::OutOfPlay => "it is out of play",
            Self::Enemy => "the enemy is there",
            Self::TurkishZone => "only Kurds and Turks may enter each other's zones of control",
        }
    }
}

/// What is in and beside a hex, a bit for each. The first two are shifted by the camp.
#[derive(Clone, Copy, Default)]
struct Presence(u8);

const OCCUPIED: u8 = 1;
const ZONE: u8 = 4;
const TURKISH_ZONE: u8 = 16;
/// A zone that the Turks must keep out of.
const REGULAR_ZONE: u8 = 32;

impl Presence {
    fn has(self, bit: u8) -> bool {
        self.0 & bit != 0
    }
}

/// Most questions need none of the map, so each part is laid out when it is first asked for.
pub struct Field<'a> {
    pub game: &'a IraqWar2003,
    pub position: &'a Position,
    pieces: OnceCell<Vec<Piece<'a>>>,
    presence: OnceCell<Grid<Presence>>,
    pub(crate) free_airfields: OnceCell<u32>,
    /// The last stack's routes, which a choice and its order share.
    pub(crate) last_routes: Cell<Option<(Mover, Rc<Routes>)>>,
}

impl<'a> Field<'a> {
    pub fn new(game: &'a IraqWar2003, position: &'a Position) -> Self {
        let (pieces, presence, free_airfields, last_routes) = Default::default();
        Self { game, position, pieces, presence, free_airfields, last_routes }
    }

    fn on_map(&self, id: UnitId, hex: Hex, counter: &'a Counter) -> Piece<'a> {
        let back = counter.reduced.filter(|_| self.position.reduced.contains(&id));
        let (nation, disrupted) = (counter.nation, self.position.disrupted.contains(&id));
        Piece {
            id,
            counter,
            hex,
            nation,
            camp: nation.camp(),
            factors: back.unwrap_or(counter.full),
            disrupted,
        }
    }

    /// In id order.
    pub fn pieces(&self) -> &[Piece<'a>] {
        self.pieces.get_or_init(|| {
            let Position { units, reduced, disrupted, .. } = self.position;
            let (mut is_reduced, mut is_disrupted) = (in_turn(reduced), in_turn(disrupted));
            let mut pieces = Vec::with_capacity(units.len());
            for (id, &hex, counter) in in_both(units, &self.game.counters.ground) {
                let (nation, factors) = (
                    counter.nation,
                    counter.reduced.filter(|_| is_reduced(id)).unwrap_or(counter.full),
                );
                pieces.push(Piece {
                    id,
                    counter,
                    hex,
                    nation,
                    camp: nation.camp(),
                    factors,
                    disrupted: is_disrupted(id),
                });
            }
            pieces
        })
    }

    fn presence(&self, hex: Hex) -> Presence {
        self.presence.get_or_init(|| self.mark_presence()).at(hex)
    }

    fn mark_presence(&self) -> Grid<Presence> {
        let mut presence: Grid<Presence> = self.game.land.map.grid();
        let mut mark =
            |hex, bits| presence.get_mut(hex).into_iter().for_each(|here| here.0 |= bits);
        for piece in self.pieces() {
            mark(piece.hex, OCCUPIED << piece.camp as u8);
            let kind = match piece.nation {
                Nation::Turkey => TURKISH_ZONE,
                nation if nation.is_kurdish() => 0,
                _ => REGULAR_ZONE,
            };
            // 7.3.1: a disrupted unit has no zone. 9.0(3): none reaches over water.
            if !piece.disrupted {
                self.game
                    .land
                    .overland(piece.hex)
                    .for_each(|next| mark(next, ZONE << piece.camp as u8 | kind));
            }
        }
        presence
    }

    pub fn spot(&self, hex: Hex) -> Spot {
        self.game.land.spot(hex)
    }

    pub fn label(&self, hex: Hex) -> String {
        self.game.land.map.label(hex)
    }

    pub fn piece(&self, id: UnitId) -> Option<Piece<'a>> {
        Some(self.on_map(id, *self.position.units.get(&id)?, self.game.counters.ground.get(&id)?))
    }

    /// Those of the units that are still on the map.
    pub fn survivors(&self, units: &[UnitId]) -> Vec<Piece<'a>> {
        units.iter().filter_map(|id| self.piece(*id)).collect()
    }

    pub fn of(&self, camp: Camp) -> impl Iterator<Item = Piece<'a>> {
        self.pieces().iter().filter(move |piece| piece.camp == camp).copied()
    }

    pub fn stack(&self, hex: Hex) -> Vec<Piece<'a>> {
        self.pieces().iter().filter(|piece| piece.hex == hex).copied().collect()
    }

    pub fn has_units(&self, hex: Hex, camp: Camp) -> bool {
        self.presence(hex).has(OCCUPIED << camp as u8)
    }

    pub fn in_enemy_zone(&self, hex: Hex, camp: Camp) -> bool {
        self.presence(hex).has(ZONE << camp.enemy() as u8)
    }

    /// An enemy unit, or an enemy zone with no friend in it, stops supply and retreats (10.0, 13.5).
    pub fn is_blocked(&self, hex: Hex, camp: Camp) -> bool {
        self.has_units(hex, camp.enemy())
            || self.in_enemy_zone(hex, camp) && !self.has_units(hex, camp)
    }

    pub fn holder(&self, hex: Hex) -> Option<Holder> {
        self.position.control.get(&hex).copied().or_else(|| self.spot(hex).owner())
    }

    pub fn is_held_by(&self, hex: Hex, camp: Camp) -> bool {
        self.holder(hex).is_some_and(|holder| holder.camp() == camp)
    }

    /// Whether a hex is in a country that a nation's units may enter (12.1, 16.10).
    pub fn is_in_play(&self, nation: Nation, hex: Hex) -> bool {
        match self.spot(hex).country {
            Country::Iraq | Country::Kuwait => true,
            Country::Turkey => nation == Nation::Turkey,
            Country::None => self.game.land.map.cell(hex).is_some(),
            _ => false,
        }
    }

    pub fn bar(&self, nation: Nation, hex: Hex) -> Option<Bar> {
        let presence = self.presence(hex);
        let in_closed_zone = match nation {
            Nation::Turkey => presence.has(REGULAR_ZONE),
            _ => presence.has(TURKISH_ZONE) && !nation.is_kurdish(),
        };
        if !self.is_in_play(nation, hex) {
            Some(Bar::OutOfPlay)
        } else if presence.has(OCCUPIED << nation.camp().enemy() as u8) {
            Some(Bar::Enemy)
        } else {
            in_closed_zone.then_some(Bar::TurkishZone)
        }
    }

    pub fn is_supplied(&self, id: UnitId) -> bool {
        !self.position.unsupplied.contains(&id)
    }
}

pub fn counters<'a>(stack: &[Piece<'a>]) -> Vec<&'a Counter> {
    stack.iter().map(|piece| piece.counter).collect()
}
