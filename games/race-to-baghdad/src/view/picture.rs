//! The map and counters, as reports draw them.

use crate::rules::charts::Activation;
use crate::rules::counters::{Arm, Asset, Iraqi, Pool, Role, Size, Target, Unit};
use crate::rules::fog::Secrets;
use crate::rules::moves::Means;
use crate::rules::position::Position;
use crate::rules::rulings::{Ruling, Upshot};
use crate::rules::spaces::{Bridge, Link, Space, Terrain};
use crate::{CENTCOM, IRAQ, RaceToBaghdad};
use fieldpost_rules::board::area::{Area, Scale};
use fieldpost_rules::displays::{SequenceOfPlay, Tray};
use fieldpost_rules::scene::{
    Board, Colour, Counter, Echelon, Face, Feature, Gait, Ground, Illustrator, Landmark, Line,
    Mark, Marker, Place, Point, Scene, Shape, State, Stroke, Symbol,
};
use fieldpost_rules::words::join;
use fieldpost_rules::{Id, Sorting, UnitId};

const SCALE: Scale = Scale(10);
const RADIUS: i32 = 42;
/// The wall drawn round a stronghold.
const RAMPART: [(i32, i32); 6] = [(0, -47), (47, -47), (47, 47), (-47, 47), (-47, -47), (0, -47)];

const STRONGHOLD: Colour = Colour(0xd0_1818);
const SUNNI: Colour = Colour(0xf0_9020);
const KURDISH: Colour = Colour(0xf0_e000);
const IRAQI_GREEN: Colour = Colour(0x5f_8f4a);
const ASSET_BLUE: Colour = Colour(0x2c_5fa8);
const TARGET_ORANGE: Colour = Colour(0xf0_8c28);

fn echelon(size: Size) -> Echelon {
    match size {
        Size::Battalion => Echelon::Battalion,
        Size::Regiment => Echelon::Regiment,
        Size::Brigade => Echelon::Brigade,
        Size::Division => Echelon::Division,
        Size::Corps => Echelon::Corps,
    }
}

fn symbol(role: Role) -> Symbol {
    match role {
        Role::Armor => Symbol::Armor,
        Role::Cavalry => Symbol::ArmoredCavalry,
        Role::Mechanized => Symbol::Mechanized,
        Role::CombinedArms => Symbol::CombinedArms,
        Role::Infantry | Role::Badr => Symbol::Infantry,
        Role::Marine | Role::ArmoredMarine => Symbol::Marines,
        Role::Airborne => Symbol::AirAssault,
        Role::Helicopter | Role::SpecialHelicopter => Symbol::Helicopter,
        Role::SpecialTaskForce => Symbol::SpecialForces,
        Role::Security => Symbol::Garrison,
        Role::Engineers | Role::PetroleumEngineers => Symbol::Engineers,
        Role::Peshmerga => Symbol::Guerrilla,
        Role::CorpsLogistics | Role::Farp => Symbol::Supply,
    }
}

/// A counter that belongs to nobody, lying nowhere.
fn blank(
    id: Id,
    name: &str,
    (colour, ink): (Colour, Colour),
    symbol: Symbol,
    factors: String,
) -> Counter {
    let face = Face { colour, ink, symbol, echelon: None, designation: id.to_string(), factors };
    Counter { id, place: None, side: None, name: name.to_owned(), face, states: Vec::new() }
}

/// The colours are those of 3.4.
pub fn friend(unit: &Unit, reduced: bool) -> Counter {
    let colours = match unit {
        _ if unit.is_irregular() => (Colour(0xb8_8a58), Colour::BLACK),
        Unit { allied: true, .. } => (Colour(0x8a_7448), Colour::WHITE),
        _ => (Colour(0xe6_d3a3), Colour::BLACK),
    };
    let strength = unit.reduced.filter(|_| reduced).unwrap_or(unit.strength);
    let (plus, wings) =
        (if unit.asymmetric { "+" } else { "" }, if unit.airborne { " ∞" } else { "" });
    let factors = if unit.is_logistics() {
        wings.trim().to_owned()
    } else {
        format!("{strength}{plus}{wings}")
    };
    let mut counter = blank(unit.id.0, &unit.name, colours, symbol(unit.role), factors);
    counter.face.echelon = unit.size.map(echelon);
    counter.states.extend(reduced.then_some(State::Reduced));
    Counter { side: Some(CENTCOM), ..counter }
}

fn foe(iraqi: &Iraqi) -> Counter {
    let colour = match iraqi.pool {
        Pool::Ansar | Pool::Badr => Colour(0x26_2626),
        Pool::Reinforcement => Colour(0x2f_5a2c),
        _ if iraqi.guard => Colour(0x44_7036),
        _ => IRAQI_GREEN,
    };
    let symbol = match iraqi.arm {
        Arm::Infantry => Symbol::Infantry,
        Arm::Mechanized => Symbol::Mechanized,
        Arm::Armor => Symbol::Armor,
        Arm::Guerrilla => Symbol::Guerrilla,
        Arm::Deception => Symbol::Letters("DEC".to_owned()),
    };
    let factors = format!("{}{}", iraqi.strength, if iraqi.is_asymmetric() { "+" } else { "" });
    let factors = if iraqi.pool == Pool::Garrison { format!("({factors})") } else { factors };
    let mut counter = blank(iraqi.id.0, &iraqi.name, (colour, Colour::WHITE), symbol, factors);
    counter.face.echelon = iraqi.size.map(echelon);
    Counter { side: Some(IRAQ), ..counter }
}

fn back(id: UnitId) -> Counter {
    let counter = blank(
        id.0,
        "Unknown Iraqi unit",
        (IRAQI_GREEN, Colour::WHITE),
        Symbol::Unknown,
        String::new(),
    );
    Counter { side: Some(IRAQ), states: vec![State::FaceDown], ..counter }
}

fn target(target: &Target) -> Counter {
    let symbol = Symbol::Letters("HVT".to_owned());
    blank(
        target.id,
        &target.name,
        (TARGET_ORANGE, Colour::BLACK),
        symbol,
        format!("{} VP", target.vp),
    )
}

fn ground(terrain: Terrain) -> Ground {
    match terrain {
        Terrain::Clear | Terrain::Town => Ground::Fertile,
        Terrain::Desert => Ground::Desert,
        Terrain::Oilfield => Ground::Rough,
        Terrain::Marsh => Ground::Marsh,
        Terrain::Mountain => Ground::Mountain,
        Terrain::City => Ground::Urban,
        Terrain::Base => Ground::Panel,
    }
}

fn landmarks(space: &Space) -> impl Iterator<Item = (Landmark, Point)> {
    let centre = match space.terrain {
        Terrain::City if space.baghdad => Some(Landmark::Capital),
        Terrain::City => Some(Landmark::City),
        Terrain::Town => Some(Landmark::Town),
        Terrain::Oilfield => Some(Landmark::Oilfield),
        _ => None,
    };
    let marks = [
        centre.map(|one| (one, Point::at(0, 0))),
        space.airbase.then_some((Landmark::Airfield, Point::at(RADIUS + 18, -26))),
        space.port.then_some((Landmark::Port, Point::at(RADIUS + 18, 18))),
    ];
    marks.into_iter().flatten().filter(|_| !space.is_base())
}

impl RaceToBaghdad {
    pub(super) fn asset_counter(&self, asset: Asset) -> Counter {
        let (id, symbol) = match asset {
            Asset::Air => ("AIR", Symbol::Fighter),
            Asset::Sof => ("SOF", Symbol::SpecialForces),
            Asset::Isr => ("ISR", Symbol::Reconnaissance),
            Asset::Engineer => ("ENG", Symbol::Engineers),
        };
        let strength = (asset == Asset::Air).then(|| self.counters.air_strength.to_string());
        blank(
            Id::of(id),
            asset.noun(),
            (ASSET_BLUE, Colour::WHITE),
            symbol,
            strength.unwrap_or_default(),
        )
    }

    fn centre(&self, place: Id) -> Point {
        self.theater.map.areas.get(&place).map(|area| SCALE.point(area.centre)).unwrap_or_default()
    }

    fn place(&self, id: Id, area: &Area<Space>) -> Place {
        let space = &area.facts;
        // A base that vectors start from has to hold most of the army.
        let (width, height) =
            if self.theater.lines_through(id).count() > 1 { (480, 260) } else { (290, 200) };
        let shape = if space.is_base() {
            Shape::Box { width, height }
        } else {
            Shape::Space { radius: RADIUS }
        };
        let mut place = Place::new(id, &area.name, self.centre(id), shape);
        let worth = (space.vp > 0).then(|| format!("{} VP", space.vp));
        let limit = space.limit.map(|limit| format!("{limit} units"));
        let port = (space.port && space.is_base()).then(|| "port".to_owned());
        let stop = self.charts.terrain.stop.contains(&space.terrain).then(|| "stop".to_owned());
        place.caption = join([worth, limit, port, stop].into_iter().flatten(), ", ");
        if !space.is_base() {
            place.ground = ground(space.terrain);
            place.terrain =
                if space.terrain == Terrain::Town { Terrain::Clear } else { space.terrain }
                    .to_string();
            place.facts.push(format!("Space {} from Baghdad", self.theater.number(id)));
        }
        let tints = [(space.sunni, SUNNI), (space.kurdish, KURDISH)];
        place.tint = tints.iter().find(|tint| tint.0).map(|tint| tint.1);
        let traits = [
            (space.stronghold, "Regime stronghold"),
            (space.sunni, "Sunni Triangle"),
            (space.airbase, "Airbase"),
        ];
        place.facts.extend(traits.iter().filter(|one| one.0).map(|one| one.1.to_owned()));
        place
    }

    fn markers(&self, position: &Position) -> Vec<Marker> {
        let mut markers = Vec::new();
        let mut tag = |place: &Id, text: &str, name: String, colour| {
            markers.push(Marker { place: *place, text: text.to_owned(), name, colour });
        };
        for place in &position.hidden_targets {
            tag(place, "HVT?", "A face-down target".to_owned(), TARGET_ORANGE);
        }
        for (place, target) in &position.targets {
            tag(place, "HVT", self.target_words(target), TARGET_ORANGE);
        }
        for place in &position.fires {
            tag(place, "FIRE", "Burning oilfield".to_owned(), STRONGHOLD);
        }
        for bridge @ Bridge(ends) in &position.blown {
            // The tag goes on the bank from which CENTCOM comes.
            if let Some(end) = ends.iter().max_by_key(|end| self.theater.number(**end)) {
                tag(
                    end,
                    "BLOWN",
                    format!("The {} bridge is blown", self.bridge_words(bridge)),
                    Colour::BLACK,
                );
            }
        }
        for place in &position.this_turn.watched {
            tag(place, "ISR", "Watched by an ISR asset".to_owned(), ASSET_BLUE);
        }
        for place in &position.this_turn.engineers {
            tag(place, "ENG", "Engineer asset".to_owned(), ASSET_BLUE);
        }
        for base in self.charts.activation.bases.keys() {
            let level = self.field(position).activation(*base);
            let (text, colour) = match level {
                Activation::None => ("CLOSED", Colour::BLACK),
                Activation::Partial => ("PART", ASSET_BLUE),
                Activation::Full => ("OPEN", ASSET_BLUE),
            };
            tag(base, text, format!("A base that is {level}"), colour);
        }
        markers
    }
}

impl Illustrator for RaceToBaghdad {
    fn board(&self) -> Board {
        let map = &self.theater.map;
        let mut board = map.draw_scenery(SCALE);
        for (&id, area) in &map.areas {
            board.places.push(self.place(id, area));
            let feature = |(landmark, by): (_, Point)| Feature {
                landmark,
                at: self.centre(id).plus(by.x, by.y),
            };
            board.features.extend(landmarks(&area.facts).map(feature));
        }
        board.lines.extend(map.links().map(|(one, other, link)| {
            let (stroke, key) = match link {
                Link::Vector => (Stroke::Highway, "Vector of advance"),
                Link::Lateral => (Stroke::Trail, "Lateral route"),
                Link::Overland => (Stroke::Link, "Road between bases"),
            };
            Line { stroke, key: key.to_owned(), points: vec![self.centre(one), self.centre(other)] }
        }));
        board.features.extend(self.theater.bridges.iter().map(|Bridge(ends)| {
            // Nearer the lower space, to keep clear of the upper one's name.
            let mut ends = ends.map(|end| self.centre(end));
            ends.order_by(|end| end.y);
            let [upper, lower] = ends;
            let at = upper.plus((lower.x - upper.x) * 5 / 8, (lower.y - upper.y) * 5 / 8);
            Feature { landmark: Landmark::Bridge, at }
        }));
        board.lines.extend(self.theater.strongholds().map(|place| Line {
            stroke: Stroke::Limit(STRONGHOLD),
            key: "Regime stronghold".to_owned(),
            points: RAMPART.map(|(x, y)| self.centre(place).plus(x, y)).to_vec(),
        }));
        let tints = [(SUNNI, "Sunni Triangle"), (KURDISH, "Kurdish area")];
        board.tints = tints.map(|(colour, meaning)| (colour, meaning.to_owned())).to_vec();
        board
    }

    fn scene(&self, position: &Position, _known: &Secrets) -> Scene {
        let field = self.field(position);
        let (cut_off, mut forces) = (field.cut_off(), field.forces().collect::<Vec<_>>());
        forces.order_by(|(unit, _)| std::cmp::Reverse(field.strength(unit)));
        let friends = forces.into_iter().map(|(unit, at)| {
            let mut counter = friend(unit, position.reduced.contains(&unit.id));
            counter.states.extend(cut_off.contains(&unit.id).then_some(State::OutOfSupply));
            (counter, at)
        });
        let drawn = position
            .battle
            .iter()
            .flat_map(|one| one.reinforcements.iter().map(|id| (id, &one.place)));
        let foes = position.iraqis.iter().chain(drawn);
        let foes = foes.filter_map(|(id, at)| Some((foe(self.counters.iraqis.get(id)?), *at)));
        let backs = position.face_down.iter().map(|(id, at)| (back(*id), *at));
        let counters = friends.chain(foes).chain(backs);
        Scene {
            counters: counters
                .map(|(counter, at)| Counter { place: Some(at), ..counter })
                .collect(),
            markers: self.markers(position),
            control: position.controlled.iter().map(|place| (*place, CENTCOM)).collect(),
        }
    }

    fn trays(
        &self,
        position: &Position,
        _: &Secrets,
        _: Option<fieldpost_rules::Side>,
    ) -> Vec<Tray> {
        self.field(position).trays()
    }

    fn sequence(&self, position: &Position) -> SequenceOfPlay {
        self.sequence_of_play(position)
    }

    fn marks(&self, ruling: &Ruling) -> Vec<Mark> {
        vec![match ruling {
            Ruling::Moved { unit, by, from, path, .. } => {
                let by_road = matches!(by, Means::Ground | Means::Administrative);
                Mark::arrow(
                    &[*unit],
                    Some(*from),
                    path,
                    if by_road { Gait::March } else { Gait::Flight },
                )
            }
            Ruling::Pursued { units, from, path } => {
                Mark::arrow(units, Some(*from), path, Gait::Advance)
            }
            Ruling::Withdrew { units, from, to, .. } => {
                Mark::arrow(units, Some(*from), &[*to], Gait::Retreat)
            }
            Ruling::Roused { unit, from, to: Some(to), .. } => {
                Mark::arrow(&[*unit], Some(*from), &[*to], Gait::March)
            }
            Ruling::Displaced { unit, to, .. } => {
                Mark::arrow(&[*unit], None, &[*to], Gait::Retreat)
            }
            Ruling::BattleOver { place, result } => {
                let result = if *result == Upshot::Withdrew { "off" } else { result.into() };
                Mark::Battle { place: *place, attackers: Vec::new(), result: result.to_owned() }
            }
            Ruling::Eliminated { unit, .. } => Mark::Loss(vec![unit.0]),
            Ruling::Reduced { unit } | Ruling::Refitted { unit } => Mark::Units(vec![unit.0]),
            Ruling::Unsupported { units } => Mark::units(units),
            Ruling::Deployed { at: place, .. }
            | Ruling::Mobilized { at: place, .. }
            | Ruling::Engineer { at: place, .. }
            | Ruling::Mission { place: Some(place), .. }
            | Ruling::Battle { place, .. }
            | Ruling::Control { place, .. }
            | Ruling::Revealed { place, .. }
            | Ruling::Sabotage { place, .. }
            | Ruling::Fedayeen { place, .. } => Mark::Place(*place),
            _ => return Vec::new(),
        }]
    }

    fn counter_sheet(&self) -> Vec<Counter> {
        let mix = &self.counters;
        let sides = |unit| {
            std::iter::once(friend(unit, false)).chain(unit.reduced.map(|_| friend(unit, true)))
        };
        let assets = Asset::ALL.map(|asset| self.asset_counter(asset));
        let iraq = mix.iraqis.values().map(foe).chain(mix.targets.values().map(target));
        mix.units.values().flat_map(sides).chain(assets).chain(iraq).collect()
    }
}
