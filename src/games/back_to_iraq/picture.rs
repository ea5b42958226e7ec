//! The map and counters, as reports draw them.

use super::counters::{Counter, Factors, Nation, Size, Trait, UnitType};
use super::field::{Field, Piece};
use super::geography::{Country, Terrain};
use super::position::Position;
use super::rulings::Ruling;
use super::{BackToIraq, Secrets};
use crate::board::Hex;
use crate::board::drawing::{self, Palette};
use crate::rules::scene::{
    self, Board, Colour, Echelon, Face, Feature, Gait, Ground, Illustrator, Landmark, Mark, Marker,
    Scene, State, Stroke, Symbol,
};
use crate::rules::{Id, UnitId};

const PALETTE: Palette<Terrain, Country> = Palette {
    terrain: |terrain| match terrain {
        Terrain::Clear => (Ground::Clear, "Clear"),
        Terrain::Rough => (Ground::Rough, "Rough"),
        Terrain::Mountain => (Ground::Mountain, "Mountain"),
        Terrain::Dunes => (Ground::Dunes, "Dunes"),
        Terrain::Marsh => (Ground::Marsh, "Marsh"),
        Terrain::SaltPan => (Ground::SaltPan, "Salt pan"),
        Terrain::Sea | Terrain::Lake => (Ground::Water, "Sea or lake"),
    },
    country: |country| (country != Country::None).then(|| country.to_string()),
    sea: "Persian Gulf",
};

/// The counter and its ink (2.5).
fn colours(counter: &Counter) -> (Colour, Colour) {
    match (counter.nation, counter.is(Trait::Guard)) {
        (Nation::Us, _) => (Colour(0x9d_ad68), Colour::BLACK),
        (Nation::Uk, _) => (Colour(0xd8_c088), Colour::BLACK),
        (Nation::France, _) => (Colour(0xa5_cdf0), Colour::BLACK),
        (Nation::EuroCorps, _) => (Colour(0x3f_76b8), Colour(0xff_e680)),
        (Nation::Kuwait, _) => (Colour(0x6c_c489), Colour::BLACK),
        (Nation::SaudiArabia, _) => (Colour(0x5d_6b32), Colour::WHITE),
        (Nation::Iraq, true) => (Colour(0xb0_1f1f), Colour::WHITE),
        (Nation::Iraq, false) => (Colour(0xee_7663), Colour::BLACK),
        (Nation::Iran, true) => (Colour(0x26_2626), Colour::WHITE),
        _ => (Colour(0xb4_b4b4), Colour::BLACK),
    }
}

/// 2.8.
fn symbol(kind: UnitType) -> Symbol {
    match kind {
        UnitType::Armor => Symbol::Armor,
        UnitType::CombinedArms => Symbol::CombinedArms,
        UnitType::MechanizedInfantry => Symbol::Mechanized,
        UnitType::MotorizedInfantry => Symbol::Motorized,
        UnitType::MotorizedMarines => Symbol::Marines,
        UnitType::MotorizedParatroops => Symbol::MotorizedAirborne,
        UnitType::MotorizedSpecialForces => Symbol::Letters("MSF".to_owned()),
        UnitType::MountainInfantry => Symbol::Mountain,
        UnitType::SpecialForces => Symbol::SpecialForces,
        UnitType::Paratroops => Symbol::Airborne,
        UnitType::AirAssault => Symbol::AirAssault,
        UnitType::Garrison => Symbol::Garrison,
        UnitType::AirDefense => Symbol::AirDefense,
        _ => Symbol::Infantry,
    }
}

/// 2.7.
fn echelon(size: Size) -> Echelon {
    match size {
        Size::Battalion => Echelon::Battalion,
        Size::Brigade => Echelon::Brigade,
        Size::Corps => Echelon::Corps,
        Size::Army => Echelon::Army,
        _ => Echelon::Division,
    }
}

fn printed(counter: &Counter, factors: Factors, reduced: bool) -> scene::Counter {
    let (colour, ink) = colours(counter);
    scene::Counter {
        id: counter.id.into(),
        place: None,
        side: Some(counter.nation.camp().into()),
        name: counter.name.clone(),
        face: Face {
            colour,
            ink,
            symbol: symbol(counter.kind),
            echelon: Some(echelon(counter.size)),
            designation: counter.id.to_string(),
            factors: factors.to_string(),
        },
        states: reduced.then_some(State::Reduced).into_iter().collect(),
    }
}

impl Field<'_> {
    fn picture_of(&self, piece: &Piece<'_>) -> scene::Counter {
        let mut counter = printed(piece.counter, piece.factors(), piece.reduced);
        counter.place = Some(piece.hex.into());
        counter.states.extend((!self.in_supply(piece)).then_some(State::OutOfSupply));
        counter.states.extend(piece.dismounted.then_some(State::Tagged("D", "dismounted")));
        counter
    }
}

impl Illustrator for BackToIraq {
    fn board(&self) -> Board {
        let (land, scenario) = (&self.land, &self.scenario);
        let mut board = land.map.draw(&PALETTE);
        for place in &mut board.places {
            let country = Hex::from_id(place.id).map(|hex| land.country(hex));
            if country.is_some_and(|country| scenario.neutral.contains(&country)) {
                place.tint = Some(Colour(0x8c_8c8c));
                place.facts.push("Neutral".to_owned());
            }
        }
        board.tints.push((Colour(0x8c_8c8c), "Neutral country".to_owned()));
        if scenario.kurds_hold_out {
            let limit = Stroke::Limit(Colour(0x1d_7a46));
            drawing::add_zone(&mut board, "Kurdish territory", &land.kurdish, limit, None);
        }
        if scenario.saddam_line {
            let works = Stroke::Fortification;
            drawing::add_zone(&mut board, "Saddam Line", &land.saddam_line, works, None);
        }
        board.lines.extend(land.road_exits.iter().filter_map(|hex| land.map.draw_exit(*hex)));
        // 8.7, 8.8.
        let feeding = [Country::Iran, Country::SaudiArabia, Country::Turkey];
        let feeding = feeding.into_iter().filter(|country| !scenario.neutral.contains(country));
        let has_town = |hex| land.map.cell(hex).is_some_and(|cell| cell.place.is_some());
        board.features.extend(feeding.flat_map(|country| land.exits(country)).map(|hex| Feature {
            landmark: Landmark::SupplySource,
            at: drawing::centre(hex).plus(if has_town(hex) { 30 } else { 0 }, 0),
        }));
        board
    }

    fn scene(&self, position: &Position, _: &Secrets) -> Scene {
        let field = self.field(position);
        let mut pieces = field.pieces.clone();
        pieces.sort_by_key(|piece| {
            std::cmp::Reverse(piece.factors().attack + piece.factors().defense)
        });
        let cities =
            self.land.map.places().map(|(hex, _)| hex).filter(|hex| self.land.is_city(*hex));
        let cities = cities.filter(|hex| !self.scenario.neutral.contains(&self.land.country(*hex)));
        let aerial_supply = position.aerial_supply.map(|hex| Marker {
            place: hex.into(),
            text: "AIR".to_owned(),
            name: "Aerial supply (8.13)".to_owned(),
            colour: Colour(0xbf_e3ff),
        });
        Scene {
            counters: pieces.iter().map(|piece| field.picture_of(piece)).collect(),
            markers: aerial_supply.into_iter().collect(),
            control: cities
                .map(|hex| (hex.into(), self.controller(position, hex).into()))
                .collect(),
        }
    }

    fn marks(&self, ruling: &Ruling) -> Vec<Mark> {
        let ids = |units: &[UnitId]| units.iter().map(|unit| unit.0).collect::<Vec<Id>>();
        let arrow = |units: &[UnitId], path: &[Hex], gait| Mark::Move {
            units: ids(units),
            path: path.iter().map(|hex| Id::from(*hex)).collect(),
            gait,
        };
        match ruling {
            Ruling::Moved { units, from, path, stranded, .. } => {
                let route = [&[*from], path.as_slice()].concat();
                let near_bank = &route[..path.len()];
                let across: Vec<_> =
                    units.iter().copied().filter(|unit| !stranded.contains(unit)).collect();
                let parties = [(&across, route.as_slice()), (stranded, near_bank)];
                let parties = parties.into_iter().filter(|(units, _)| !units.is_empty());
                parties.map(|(units, path)| arrow(units, path, Gait::March)).collect()
            }
            Ruling::Battle { result, assessment, .. } => {
                let attackers = assessment.attackers.iter().flat_map(|group| group.factors.keys());
                vec![Mark::Battle {
                    place: assessment.hex.into(),
                    attackers: attackers.map(|unit| unit.0).collect(),
                    result: result.to_string(),
                }]
            }
            Ruling::Retreated { units, from, to, .. } => {
                vec![arrow(units, &[*from, *to], Gait::Retreat)]
            }
            Ruling::Advanced { units, hex, .. } => vec![arrow(units, &[*hex], Gait::Advance)],
            Ruling::Eliminated { units, .. } => vec![Mark::Loss(ids(units))],
            Ruling::Reduced { units, .. }
            | Ruling::Recovered { units, .. }
            | Ruling::Converted { units, .. } => vec![Mark::Units(ids(units))],
            Ruling::AerialSupply { hex, .. }
            | Ruling::Blocked { hex, .. }
            | Ruling::Captured { hex, .. } => vec![Mark::Place((*hex).into())],
            _ => Vec::new(),
        }
    }

    fn counter_sheet(&self) -> Vec<scene::Counter> {
        let faces = self.counters.units.values().flat_map(|counter| {
            let back = counter.reduced.map(|factors| printed(counter, factors, true));
            std::iter::once(printed(counter, counter.full, false)).chain(back)
        });
        faces.collect()
    }
}
