//! The map and counters, as reports draw them.

use crate::rules::charts::Sector;
use crate::rules::counters::{Arm, Counter, Craft, Factors, Nation, Plane, Zone};
use crate::rules::geography::{Country, Terrain};
use crate::rules::options::Optional;
use crate::rules::position::{PALACE, Position, Target};
use crate::rules::rulings::{Means, Ruling};
use crate::view::air_display::air_box;
use crate::{IraqWar2003, NoSecrets};
use fieldpost_rules::board::drawing::{self, Palette};
use fieldpost_rules::board::{Direction, Hex};
use fieldpost_rules::displays::{SequenceOfPlay, Tray};
use fieldpost_rules::scene::{
    self, Board, Colour, Echelon, Face, Feature, Gait, Ground, Illustrator, Landmark, Line, Mark,
    Marker, Scene, State, Stroke, Symbol,
};
use fieldpost_rules::{Id, Sorting, UnitId};

const PALETTE: Palette<Terrain, Country> = Palette {
    terrain: |terrain| match terrain {
        Terrain::Plains => (Ground::Clear, "Plains"),
        Terrain::Desert => (Ground::Desert, "Desert (as plains)"),
        Terrain::Swamp => (Ground::Marsh, "Swamp"),
        Terrain::Water => (Ground::Water, "Sea or lake"),
    },
    country: |country| (country != Country::None).then(|| country.to_string()),
    sea: "Gulf",
};

const DAMAGE: Colour = Colour(0xff_7a5c);

fn printed(
    id: UnitId,
    name: &str,
    nation: Nation,
    symbol: Symbol,
    factors: Factors,
) -> scene::Counter {
    let (colour, ink) = match nation {
        Nation::Us => (Colour(0x9d_ad68), Colour::BLACK),
        Nation::Uk => (Colour(0xe8_d6a4), Colour::BLACK),
        Nation::Kdp => (Colour(0x8f_3b2a), Colour::WHITE),
        Nation::Puk => (Colour(0xe0_8f78), Colour::BLACK),
        Nation::Iraq => (Colour(0x6e_5430), Colour::WHITE),
        Nation::Turkey => (Colour(0xc2_9d62), Colour::BLACK),
    };
    let face = Face {
        colour,
        ink,
        symbol,
        echelon: None,
        designation: id.to_string(),
        factors: factors.to_string(),
    };
    scene::Counter {
        id: id.into(),
        place: None,
        side: Some(nation.camp().into()),
        name: name.to_owned(),
        face,
        states: Vec::new(),
    }
}

pub fn ground_counter(counter: &Counter, reduced: bool) -> scene::Counter {
    let symbol = match counter.arm {
        Arm::Infantry => Symbol::Infantry,
        Arm::Mechanized => Symbol::Mechanized,
        Arm::Armor => Symbol::Armor,
        Arm::Marines => Symbol::Marines,
        Arm::Paratroops => Symbol::Airborne,
        Arm::AirAssault => Symbol::AirAssault,
        Arm::Helicopter => Symbol::Helicopter,
        Arm::Artillery => Symbol::Artillery,
        Arm::AntiAir => Symbol::AirDefense,
        Arm::Commando => Symbol::SpecialForces,
        Arm::Militia => Symbol::Guerrilla,
    };
    let factors = counter.reduced.filter(|_| reduced).unwrap_or(counter.full);
    let mut drawn = printed(counter.id, &counter.name, counter.nation, symbol, factors);
    drawn.face.echelon = Some(if counter.large { Echelon::Division } else { Echelon::Brigade });
    drawn.states.extend(reduced.then_some(State::Reduced));
    drawn.states.extend(counter.flying.then_some(State::Tagged("F", "flying unit")));
    drawn
}

pub fn air_counter(plane: &Plane) -> scene::Counter {
    let symbol = match plane.craft {
        Craft::Naval => Symbol::Missile,
        Craft::Carrier => Symbol::Ship,
        Craft::Aircraft if plane.air() > 0 => Symbol::Fighter,
        Craft::Aircraft => Symbol::Bomber,
    };
    let mut drawn = printed(plane.id, &plane.name, plane.nation, symbol, plane.values);
    drawn.states.extend(plane.stealth.then_some(State::Tagged("S", "stealth")));
    drawn
}

impl IraqWar2003 {
    fn add_railroad(&self, board: &mut Board) {
        for hex in self.land.map.hexes().filter(|hex| self.land.spot(*hex).rail) {
            for next in Direction::ALL
                .map(|way| hex.step(way))
                .into_iter()
                .filter(|next| hex < *next && self.land.spot(*next).rail)
            {
                let points = [hex, next].map(|end| drawing::centre(end).plus(10, 10)).to_vec();
                board.lines.push(Line {
                    stroke: Stroke::Trail,
                    key: "Railroad".to_owned(),
                    points,
                });
            }
        }
    }
}

impl Illustrator for IraqWar2003 {
    fn board(&self) -> Board {
        let land = &self.land;
        let mut board = land.map.draw(&PALETTE);
        for place in &mut board.places {
            let Some(spot) = Hex::from_id(place.id).map(|hex| land.spot(hex)) else { continue };
            if spot.is_land() && spot.owner().is_none() {
                (place.ground, place.terrain) = (Ground::Foreign, "Out of play".to_owned());
            } else if spot.kurdish && spot.city.is_none() && self.uses(Optional::Mountains) {
                (place.ground, place.terrain) = (Ground::Mountain, "Mountain".to_owned());
            }
            place.facts.extend(
                Sector::ALL
                    .into_iter()
                    .filter(|sector| spot.is_in(*sector))
                    .map(|sector| format!("{sector} air sector")),
            );
            let prize =
                self.charts.victory.places.iter().find(|prize| Id::from(prize.hex) == place.id);
            place.facts.extend(prize.map(|prize| format!("{} VP", prize.points)));
        }
        let zones = [
            (Zone::FirstCorps, "I Corps area", 0x9a_6fb0),
            (Zone::SecondCorps, "II Corps area", 0xc9_7b2a),
            (Zone::ThirdCorps, "III Corps area", 0xb0_4a6a),
            (Zone::FourthCorps, "IV Corps area", 0x5f_74b8),
            (Zone::FifthCorps, "V Corps area", 0x8a_8a2a),
            (Zone::KdpArea, "KDP area", 0x1d_7a46),
            (Zone::PukArea, "PUK area", 0x2a_9d8f),
        ];
        for (zone, name, colour) in zones {
            drawing::add_zone(
                &mut board,
                name,
                &land.zone(zone).iter().copied().collect(),
                Stroke::Limit(Colour(colour)),
                None,
            );
        }
        let central =
            land.map.hexes().filter(|hex| land.spot(*hex).is_in(Sector::Central)).collect();
        drawing::add_zone(
            &mut board,
            "Edge of the Central air sector",
            &central,
            Stroke::Limit(Colour::WHITE),
            None,
        );
        board
            .places
            .iter_mut()
            .for_each(|place| place.facts.retain(|fact| !fact.starts_with("Edge of")));
        if self.uses(Optional::Railroad) {
            self.add_railroad(&mut board);
        }
        let sources = [land.kuwait_city, land.kdp_source, land.puk_source]
            .map(|hex| (Landmark::SupplySource, hex, 30));
        let prizes =
            self.charts.victory.places.iter().map(|prize| (Landmark::Objective, prize.hex, -30));
        board.features.extend(prizes.chain(sources).map(|(landmark, hex, aside)| Feature {
            landmark,
            at: drawing::centre(hex).plus(aside, 0),
        }));
        self.add_display(&mut board);
        board
    }

    fn scene(&self, position: &Position, _: &NoSecrets) -> Scene {
        let field = self.field(position);
        let mut pieces = field.pieces().to_vec();
        pieces.order_by(|piece| std::cmp::Reverse(piece.factors.0));
        let ground = pieces.iter().map(|piece| {
            let mut drawn = ground_counter(piece.counter, position.reduced.contains(&piece.id));
            drawn.place = Some(piece.hex.into());
            drawn.states.extend(piece.disrupted.then_some(State::Tagged("D", "disrupted")));
            drawn.states.extend((!field.is_supplied(piece.id)).then_some(State::OutOfSupply));
            drawn
                .states
                .extend(position.moved.contains(&piece.id).then_some(State::Spent("has moved")));
            drawn
        });
        let air =
            self.counters.air.values().filter(|plane| !position.eliminated.contains(&plane.id));
        let air = air.map(|plane| scene::Counter {
            place: Some(air_box(plane.nation.camp(), position.used.contains(&plane.id)).0),
            ..air_counter(plane)
        });
        let tag = |place, text: &str, name: &str, colour| Marker {
            place,
            text: text.to_owned(),
            name: name.to_owned(),
            colour,
        };
        let mut markers: Vec<_> = position
            .destroyed
            .iter()
            .map(|id| tag(*id, "HIT", "Facility destroyed (6.4)", DAMAGE))
            .collect();
        markers.extend(
            position
                .broken_roads
                .iter()
                .map(|hex| tag((*hex).into(), "CUT", "Roads destroyed (14.2)", DAMAGE)),
        );
        if self.uses(Optional::Palace) {
            let dummies = self.charts.display.palace_dummies.saturating_sub(position.dummies_hit);
            let left = u32::from(dummies) + u32::from(!position.saddam_hit) + 1;
            markers.push(tag(
                Id::of(PALACE),
                &left.to_string(),
                "Palace markers left (16.1)",
                Colour(0xff_f3b0),
            ));
        }
        // Supply runs only through friendly hexes, so every hex that has changed hands is shown.
        let prizes = self
            .charts
            .victory
            .places
            .iter()
            .map(|prize| prize.hex)
            .filter(|hex| !position.control.contains_key(hex));
        let held = prizes
            .chain(position.control.keys().copied())
            .filter_map(|hex| Some((hex.into(), field.holder(hex)?.camp().into())));
        Scene { counters: ground.chain(air).collect(), markers, control: held.collect() }
    }

    fn trays(
        &self,
        position: &Position,
        _: &NoSecrets,
        side: Option<fieldpost_rules::Side>,
    ) -> Vec<Tray> {
        self.field(position).trays(side)
    }

    fn sequence(&self, position: &Position) -> SequenceOfPlay {
        self.sequence_of_play(position)
    }

    fn marks(&self, ruling: &Ruling) -> Vec<Mark> {
        vec![match ruling {
            Ruling::Moved { units, from, path, by, .. } => Mark::arrow(
                units,
                Some(*from),
                path,
                if *by == Means::Air { Gait::Flight } else { Gait::March },
            ),
            Ruling::Landed { unit, hex } => Mark::arrow(&[*unit], None, &[*hex], Gait::Flight),
            Ruling::Retreated { unit, from, path } if !path.is_empty() => {
                Mark::arrow(&[*unit], Some(*from), path, Gait::Retreat)
            }
            Ruling::Advanced { units, hex } => Mark::arrow(units, None, &[*hex], Gait::Advance),
            Ruling::Battle { hex, attackers, result, .. } => Mark::Battle {
                place: (*hex).into(),
                attackers: attackers.iter().map(|unit| unit.0).collect(),
                result: result.to_string(),
            },
            Ruling::Eliminated { unit } => Mark::Loss(vec![unit.0]),
            Ruling::Bombing { target: Target::Unit(unit), .. }
            | Ruling::Declared { target: Target::Unit(unit), .. }
            | Ruling::Reduced { unit }
            | Ruling::Recovered { unit }
            | Ruling::Retreated { unit, .. }
            | Ruling::Trapped { unit, .. } => Mark::Units(vec![unit.0]),
            Ruling::OutOfSupply { units } => Mark::units(units),
            Ruling::Bombing { target, .. } | Ruling::Declared { target, .. } => {
                return target.place().map(Mark::Place).into_iter().collect();
            }
            Ruling::Placed { hex, .. }
            | Ruling::Captured { hex, .. }
            | Ruling::Roadwork { hex, .. }
            | Ruling::KurdishGain { hex } => Mark::Place((*hex).into()),
            _ => return Vec::new(),
        }]
    }

    fn counter_sheet(&self) -> Vec<scene::Counter> {
        let ground = self.counters.ground.values().flat_map(|one| {
            std::iter::once(ground_counter(one, false))
                .chain(one.reduced.map(|_| ground_counter(one, true)))
        });
        ground.chain(self.counters.air.values().map(air_counter)).collect()
    }
}
