//! The map and counters, as reports draw them.

use crate::DecisionIraq;
use crate::rules::counters::{Contingent, Kind, Role};
use crate::rules::field::Piece;
use crate::rules::hands::Secrets;
use crate::rules::position::Position;
use crate::rules::regions::{Affiliation, Region, Spot};
use crate::rules::rulings::Ruling;
use fieldpost_rules::board::area::{Area, Scale};
use fieldpost_rules::displays::{SequenceOfPlay, Tray};
use fieldpost_rules::scene::{
    Board, Colour, Counter, Echelon, Face, Gait, Ground, Illustrator, Line, Mark, Marker, Place,
    Point, Scene, Shape, State, Stroke, Symbol,
};
use fieldpost_rules::words::join;
use fieldpost_rules::{Id, UnitId};

const SCALE: Scale = Scale(16);

const TINTS: [(Affiliation, Colour); 4] = [
    (Affiliation::Sunni, Colour(0xe0_9a4a)),
    (Affiliation::Shia, Colour(0x62_a860)),
    (Affiliation::Kurdish, Colour(0xe8_d43c)),
    (Affiliation::Mixed, Colour(0x9c_7cc4)),
];

/// The point so many tenths of the way from one place to another.
fn between(from: Point, to: Point, tenths: i32) -> Point {
    from.plus((to.x - from.x) * tenths / 10, (to.y - from.y) * tenths / 10)
}

/// 2.51, 2.61.
fn colours(contingent: Contingent) -> (Colour, Colour) {
    match contingent {
        Contingent::Mnf => (Colour(0xe2_cb9a), Colour::BLACK),
        Contingent::Government => (Colour(0xa9_d69a), Colour::BLACK),
        Contingent::Rebel => (Colour(0xc2_2b25), Colour::WHITE),
        Contingent::Foreign => (Colour(0x26_2626), Colour::WHITE),
    }
}

fn symbol(role: Role) -> (Symbol, Option<Echelon>) {
    match role {
        Role::Heavy => (Symbol::Mechanized, Some(Echelon::Brigade)),
        Role::Airmobile => (Symbol::AirAssault, Some(Echelon::Brigade)),
        Role::Division => (Symbol::Infantry, Some(Echelon::Division)),
        Role::Ansar => (Symbol::Infantry, Some(Echelon::Brigade)),
        Role::Contractor => (Symbol::Garrison, None),
        Role::Riverine => (Symbol::Ship, None),
        Role::Militia => (Symbol::Guerrilla, None),
        Role::Base => (Symbol::Base, None),
        Role::Sof | Role::Jihadi => (Symbol::SpecialForces, None),
        Role::Prt => (Symbol::Engineers, None),
    }
}

fn printed(piece: &Piece<'_>) -> Counter {
    let ((colour, ink), (symbol, echelon)) =
        (colours(piece.kind.contingent), symbol(piece.kind.role));
    let (designation, factors) = (piece.id.to_string(), piece.ratings());
    Counter {
        id: piece.id.0,
        place: None,
        side: Some(piece.camp().into()),
        name: format!("{}, level {}", piece.kind.name, piece.level),
        face: Face { colour, ink, symbol, echelon, designation, factors },
        states: Vec::new(),
    }
}

/// One counter of each level of a kind.
pub fn specimens(kind: &Kind) -> impl Iterator<Item = Counter> {
    (kind.lowest()..=kind.highest()).filter_map(move |level| {
        let (id, at) = (UnitId(kind.prefix), Spot::open(kind.id));
        Some(printed(&Piece { id, kind, level, face: kind.face(level)?, at }))
    })
}

impl DecisionIraq {
    fn place(&self, id: Id, area: &Area<Region>) -> Place {
        let shape = match area.outline.as_slice() {
            [] => Shape::Box { width: 260, height: 200 },
            outline => Shape::Region { outline: SCALE.points(outline) },
        };
        let mut place = Place::new(id, &area.name, SCALE.point(area.centre), shape);
        let Region { insurgent, counterinsurgent, boxes, petroleum, affiliation, .. } = area.facts;
        let around = self.map.around(id).map(|(next, _)| self.map.name(next));
        place.facts.push(format!("Routes to {}", join(around, ", ")));
        if self.in_iraq(id) {
            let (boxes, oil) = ("□".repeat(boxes.into()), if petroleum { "  oil" } else { "" });
            place.caption = format!("I-{insurgent}/C-{counterinsurgent}  {boxes}{oil}");
            place.tint = TINTS.iter().find(|(of, _)| Some(*of) == affiliation).map(|one| one.1);
        } else {
            place.ground = Ground::Desert;
        }
        place
    }
}

impl Illustrator for DecisionIraq {
    fn board(&self) -> Board {
        let mut board = self.map.draw_scenery(SCALE);
        board.places = self.map.areas.iter().map(|(id, area)| self.place(*id, area)).collect();
        let centre =
            |id| self.map.areas.get(&id).map(|area| SCALE.point(area.centre)).unwrap_or_default();
        board.lines.extend(self.map.links().map(|(one, other, _)| Line {
            stroke: Stroke::Trail,
            key: "Route".to_owned(),
            points: [1, 9].map(|tenths| between(centre(one), centre(other), tenths)).to_vec(),
        }));
        board.tints = TINTS.iter().map(|(of, colour)| (*colour, of.to_string())).collect();
        board
    }

    fn scene(&self, position: &Position, _known: &Secrets) -> Scene {
        let field = self.field(position);
        let pieces = self.spots().flat_map(|spot| field.at(spot));
        let counters = pieces.map(|piece| {
            let hidden =
                piece.at.underground.then_some(State::Tagged("U", "underground, in a box"));
            Counter {
                place: Some(piece.at.region),
                states: hidden.into_iter().collect(),
                ..printed(piece)
            }
        });
        let target = position.high_value_target.map(|place| Marker {
            place,
            text: "HVT".to_owned(),
            name: "High Value Target".to_owned(),
            colour: Colour(0xf0_8c28),
        });
        let iraq = self.iraq();
        Scene {
            counters: counters.collect(),
            markers: target.into_iter().collect(),
            control: iraq.filter_map(|id| Some((id, field.controller(id)?.into()))).collect(),
        }
    }

    fn trays(
        &self,
        position: &Position,
        known: &Secrets,
        side: Option<fieldpost_rules::Side>,
    ) -> Vec<Tray> {
        self.field(position).trays(known, side.map(Into::into))
    }

    fn sequence(&self, position: &Position) -> SequenceOfPlay {
        self.sequence_of_play(position)
    }

    fn marks(&self, ruling: &Ruling) -> Vec<Mark> {
        vec![match ruling {
            Ruling::Moved { units, from, path, .. } if !path.is_empty() => {
                Mark::arrow(units, Some(from.region), path, Gait::March)
            }
            Ruling::Retreated { unit, to } => {
                Mark::arrow(&[*unit], None, &[to.region], Gait::Retreat)
            }
            Ruling::Conflict { battle, result, .. } => Mark::Battle {
                place: battle.target.region,
                attackers: battle.attackers.keys().map(|unit| unit.0).collect(),
                result: result.to_string(),
            },
            Ruling::Eliminated { unit, .. } => Mark::Loss(vec![unit.0]),
            Ruling::Moved { units, .. }
            | Ruling::StoodFast { units }
            | Ruling::Occupied { units, .. } => Mark::units(units),
            Ruling::Raised { unit, .. } | Ruling::Lowered { unit, .. } => Mark::Units(vec![unit.0]),
            Ruling::Mobilized { at, .. } | Ruling::Arrived { at, .. } => Mark::Place(at.region),
            Ruling::TargetHidden { region } | Ruling::Defection { region, .. } => {
                Mark::Place(*region)
            }
            _ => return Vec::new(),
        }]
    }

    fn counter_sheet(&self) -> Vec<Counter> {
        self.counters.kinds.iter().flat_map(specimens).collect()
    }
}
