//! The map and counters, as reports draw them.

use std::cmp::Reverse;

use crate::rules::counters::{Camp, Counter, Kind, Nation, Objective, Size};
use crate::rules::field::Field;
use crate::rules::geography::{Country, Terrain};
use crate::rules::options::Optional;
use crate::rules::politics::Stance;
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use crate::view::trays::Tray;
use crate::{DesertOneWar, Secrets};
use fieldpost_rules::board::drawing::{self, Palette};
use fieldpost_rules::board::{Hex, Points};
use fieldpost_rules::displays::{self, SequenceOfPlay};
use fieldpost_rules::scene::{
    self, Board, Colour, Echelon, Face, Feature, Gait, Ground, Illustrator, Label, Landmark,
    Lettering, Mark, Marker, Scene, State, Stroke, Symbol,
};
use fieldpost_rules::{Id, Side, SortedSet, Sorting, UnitId};

const PALETTE: Palette<Terrain, Country> = Palette {
    terrain: |terrain| match terrain {
        Terrain::Clear => (Ground::Clear, "Clear"),
        Terrain::Desert => (Ground::Desert, "Desert"),
        Terrain::Rough => (Ground::Rough, "Rough"),
        Terrain::Mountain => (Ground::Mountain, "Mountain"),
        Terrain::Marsh => (Ground::Marsh, "Marsh"),
        Terrain::Sea | Terrain::Lake => (Ground::Water, "Sea"),
    },
    country: |country| (country != Country::None).then(|| country.to_string()),
    sea: "",
};

pub const NEUTRAL: Colour = Colour(0x8c_8c8c);
/// A country with fewer hexes goes without its name.
const ROOM_FOR_A_NAME: usize = 8;
const HALF_A_LETTER: i32 = 29;

/// The counter and its ink (2.3.3).
fn colours(nation: Nation) -> (Colour, Colour) {
    let dark = |colour| (Colour(colour), Colour::WHITE);
    match nation {
        Nation::Us => (Colour(0x8f_b86a), Colour::BLACK),
        Nation::Nato => (Colour(0xa5_cdf0), Colour::BLACK),
        Nation::Iran => (Colour(0xf0_c987), Colour::BLACK),
        Nation::Israel => dark(0x1f_3a7a),
        Nation::Soviet => dark(0xc0_2222),
        Nation::Iraq => dark(0x94_6f35),
        Nation::Kuwait => dark(0x7d_5533),
        Nation::SaudiArabia => dark(0x7c_7442),
        Nation::Bahrain | Nation::Qatar | Nation::Uae => dark(0x75_4a55),
        Nation::ArabLeague | Nation::ArabGuerrillas => dark(0x9c_452c),
        Nation::Kurds => dark(0x45_2d1c),
    }
}

fn symbol(counter: &Counter) -> Symbol {
    match counter.kind {
        Kind::Infantry => Symbol::Infantry,
        Kind::Mechanized => Symbol::Mechanized,
        Kind::Armored => Symbol::Armor,
        Kind::ArmoredCavalry => Symbol::ArmoredCavalry,
        Kind::CombinedArms => Symbol::CombinedArms,
        Kind::Airborne => Symbol::Airborne,
        Kind::Ranger => Symbol::Letters("RGR".to_owned()),
        Kind::Airmobile => Symbol::AirAssault,
        Kind::AirCavalry => Symbol::Helicopter,
        Kind::Marine => Symbol::Marines,
        Kind::Hovercraft => Symbol::Letters("HOV".to_owned()),
        Kind::Guerrilla => Symbol::Guerrilla,
        Kind::Base => Symbol::Base,
        Kind::Air if counter.combat > counter.air_defense => Symbol::Bomber,
        Kind::Air => Symbol::Fighter,
        Kind::Sof => Symbol::SpecialForces,
        Kind::Awg | Kind::Sag => Symbol::Ship,
    }
}

fn printed(counter: &Counter, side: Option<Camp>, factors: String) -> scene::Counter {
    let (colour, ink) = colours(counter.nation);
    let echelon = counter.size.map(|size| match size {
        Size::Regiment => Echelon::Regiment,
        Size::Brigade => Echelon::Brigade,
        Size::Division => Echelon::Division,
        Size::Corps => Echelon::Corps,
    });
    scene::Counter {
        id: counter.id.into(),
        place: None,
        side: side.map(Side::from),
        name: counter.name.clone(),
        face: Face {
            colour,
            ink,
            symbol: symbol(counter),
            echelon,
            designation: counter.id.to_string(),
            factors,
        },
        states: Vec::new(),
    }
}

impl Field<'_> {
    pub fn picture_of(&self, counter: &Counter, place: Id) -> scene::Counter {
        let (id, position) = (counter.id, self.position);
        let mut picture = printed(counter, self.side_of(id), self.factors(counter));
        let states = [
            (position.reduced.contains(&id), State::Reduced),
            (position.flying.contains_key(&id), State::Tagged("F", "flying a mission")),
        ];
        picture
            .states
            .extend(states.into_iter().filter_map(|(holds, state)| holds.then_some(state)));
        scene::Counter { place: Some(place), ..picture }
    }

    fn marker_picture(&self, marker: UnitId, place: Id) -> Marker {
        let shown = self.position.faces.get(&marker).copied();
        let face = shown.or(self.known.objective(marker));
        let text = face.map_or(marker.0.as_str(), |face| match face {
            Objective::CityOfBlood => "BLOOD",
            Objective::Deception => "DECOY",
            Objective::HighValueTarget => "HVT",
            Objective::Hostages => "HOST",
        });
        let name = match (shown, face) {
            (Some(face), _) => format!("{marker}: {face}"),
            (None, Some(face)) => format!("{marker}, face down: {face}"),
            (None, None) => format!("{marker}, face down"),
        };
        Marker {
            place,
            text: text.to_owned(),
            name,
            colour: Colour(if shown.is_some() { 0xff_d84d } else { 0x55_3d73 }),
        }
    }
}

impl DesertOneWar {
    /// Keeps the countries' names on the sheet and off their neighbours, and names the sea.
    fn letter(&self, board: &mut Board) {
        let (land, width) = (&self.land, board.size.x);
        let is_small = |name: &str| {
            land.map.hexes().filter(|hex| land.site(*hex).country.to_string() == name).count()
                < ROOM_FOR_A_NAME
        };
        board.labels.retain(|label| {
            !(label.text.is_empty() || label.style == Lettering::Country && is_small(&label.text))
        });
        for label in board.labels.iter_mut().filter(|label| label.style == Lettering::Country) {
            let half = (HALF_A_LETTER * label.text.len() as i32).min(width / 2);
            label.at.x = label.at.x.clamp(half, width - half);
        }
        let sea: Vec<Hex> = land.map.hexes().filter(|hex| land.site(*hex).is_sea()).collect();
        let room = |hex: &&Hex| sea.iter().filter(|other| other.distance(**hex) <= 2).count();
        let (west, east) = sea.split_at(sea.len() / 2);
        for (name, waters) in [("Persian Gulf", west), ("Gulf of Oman", east)] {
            board.labels.extend(
                waters
                    .iter()
                    .max_by_key(room)
                    .map(|hex| Label::new(name, drawing::centre(*hex), Lettering::Sea)),
            );
        }
    }

    /// The countries that no roll of the variants could bring into play.
    fn is_out_of_play(&self, country: Country) -> bool {
        let rolled = self
            .scenario
            .variants
            .iter()
            .filter(|(_, at_most)| **at_most > 0 && self.uses(Optional::RolledVariants));
        let variants =
            self.chosen.iter().chain(rolled.map(|(variant, _)| variant)).copied().collect();
        country != Country::None && self.politics(&variants).stance(country) == Stance::Neutral
    }
}

impl Illustrator for DesertOneWar {
    fn board(&self) -> Board {
        let land = &self.land;
        let mut board = land.map.draw(&PALETTE);
        self.letter(&mut board);
        // A town is only a name here, so its dot gives way to the symbols that matter.
        board.features.retain(|feature| feature.landmark != Landmark::Town);
        for place in &mut board.places {
            let Some((hex, site)) = Hex::from_id(place.id).map(|hex| (hex, land.site(hex))) else {
                continue;
            };
            place.facts.retain(|fact| *fact != Landmark::Town.to_string());
            if self.is_out_of_play(site.country) {
                place.tint = Some(NEUTRAL);
                place.facts.push("Neutral".to_owned());
            }
            let symbols = [
                (site.capital, Landmark::Capital, (0, 0)),
                (site.airfield, Landmark::Airfield, (-32, 0)),
                (site.port, Landmark::Port, (32, 0)),
                (site.oilfield, Landmark::Oilfield, if site.port { (-32, 0) } else { (32, 0) }),
            ];
            for (_, landmark, (x, y)) in symbols.into_iter().filter(|(there, ..)| *there) {
                board.features.push(Feature { landmark, at: drawing::centre(hex).plus(x, y) });
                place.facts.push(landmark.to_string());
            }
        }
        board.tints.push((NEUTRAL, "Neutral country".to_owned()));
        let kurdistan: SortedSet<Hex> =
            land.map.hexes().filter(|hex| land.site(*hex).kurdistan).collect();
        drawing::add_zone(
            &mut board,
            "Kurdistan",
            &kurdistan,
            Stroke::Limit(Colour(0x1d_7a46)),
            None,
        );
        self.draw_trays(&mut board);
        board
    }

    fn scene(&self, position: &Position, known: &Secrets) -> Scene {
        let field = Field::new(self, position, known);
        let mut pieces = field.pieces().to_vec();
        pieces.order_by(|piece| (piece.camp, !piece.is_ground(), Reverse(field.strength(piece))));
        let scoring = self
            .land
            .landmarks
            .iter()
            .filter(|hex| field.worth(**hex, Camp::Allied) > Points::ZERO);
        let on_map = position.markers.iter().map(|(marker, hex)| (*marker, Id::from(*hex)));
        let taken =
            position.taken.iter().map(|marker| (*marker, Tray::Eliminated(Camp::Allied).id()));
        let mut scene = Scene {
            counters: pieces
                .iter()
                .map(|piece| field.picture_of(piece.counter, piece.hex.into()))
                .collect(),
            markers: on_map
                .chain(taken)
                .map(|(marker, place)| field.marker_picture(marker, place))
                .collect(),
            control: scoring
                .filter_map(|hex| Some((Id::from(*hex), field.controller(*hex)?.into())))
                .collect(),
        };
        Camp::BOTH.into_iter().for_each(|camp| field.add_trays(camp, &mut scene));
        scene
    }

    fn trays(
        &self,
        position: &Position,
        known: &Secrets,
        side: Option<fieldpost_rules::Side>,
    ) -> Vec<displays::Tray> {
        let own = Camp::BOTH.into_iter().find(|camp| Some((*camp).into()) == side);
        own.map(|camp| Field::new(self, position, known).displays(camp)).unwrap_or_default()
    }

    fn sequence(&self, position: &Position) -> SequenceOfPlay {
        self.sequence_of_play(position)
    }

    fn marks(&self, ruling: &Ruling) -> Vec<Mark> {
        let mark = match ruling {
            Ruling::Moved { units, from, path, .. } => {
                Mark::arrow(units, Some(*from), path, Gait::March)
            }
            Ruling::Airmobile { units, from: Some(from), hex } => {
                Mark::arrow(units, Some(*from), &[*hex], Gait::Flight)
            }
            Ruling::Flew { units, from, hex, .. } if from.hex().is_some() => {
                Mark::arrow(units, from.hex(), &[*hex], Gait::Flight)
            }
            Ruling::Retreated { unit, from, path } => {
                Mark::arrow(&[*unit], Some(*from), path, Gait::Retreat)
            }
            Ruling::Advanced { units, path } => Mark::arrow(units, None, path, Gait::Advance),
            // An arrow from a box would cross the whole map, so arrivals begin where they end.
            Ruling::Flew { units, hex, .. }
            | Ruling::Airmobile { units, hex, .. }
            | Ruling::Airlifted { units, hex, .. }
            | Ruling::Sealifted { units, hex }
            | Ruling::Placed { units, hex } => {
                Mark::arrow(units, Some(*hex), &[*hex], Gait::Flight)
            }
            Ruling::Inserted { unit, hex, .. } => {
                Mark::arrow(&[*unit], Some(*hex), &[*hex], Gait::Flight)
            }
            Ruling::Landed { unit, base, .. } if let Some(hex) = base.hex() => {
                Mark::arrow(&[*unit], Some(hex), &[hex], Gait::Flight)
            }
            Ruling::Battle { result, assessment, .. } => Mark::Battle {
                place: assessment.hex.into(),
                attackers: assessment
                    .attackers
                    .keys()
                    .filter(|id| self.counters.get(**id).is_ok_and(|one| one.kind != Kind::Sag))
                    .map(|id| id.0)
                    .collect(),
                result: result.to_string(),
            },
            Ruling::Eliminated { unit, hex, .. } => {
                return vec![
                    Mark::arrow(&[*unit], Some(*hex), &[*hex], Gait::Flight),
                    Mark::Loss(vec![unit.0]),
                ];
            }
            Ruling::Reduced { unit }
            | Ruling::Attrition { unit, .. }
            | Ruling::Tried { unit, .. }
            | Ruling::StoodFast { unit, .. } => Mark::Units(vec![unit.0]),
            Ruling::Refitted { units, .. } => Mark::units(units),
            Ruling::Mission { hex, .. }
            | Ruling::Revealed { hex, .. }
            | Ruling::MarkerPlaced { hex, .. }
            | Ruling::MarkerRemoved { hex, .. }
            | Ruling::Withdrew { from: hex, .. } => Mark::Place((*hex).into()),
            _ => return Vec::new(),
        };
        vec![mark]
    }

    fn counter_sheet(&self) -> Vec<scene::Counter> {
        let politics = self.politics(&self.chosen);
        let faces = self.counters.units.values().flat_map(|counter| {
            let face = |combat| {
                printed(counter, politics.side_of(counter.nation), counter.factors(combat))
            };
            let back = counter
                .reduced
                .map(|combat| scene::Counter { states: vec![State::Reduced], ..face(combat) });
            std::iter::once(face(counter.combat)).chain(back)
        });
        faces.collect()
    }
}
