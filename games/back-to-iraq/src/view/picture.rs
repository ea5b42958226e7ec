//! The map and counters, as reports draw them.

use crate::rules::advanced::rulings::Operation;
use crate::rules::advanced::targets::Target;
use crate::rules::counters::{Counter, Factors, Nation, Size, Trait, UnitType};
use crate::rules::escalation::Escalation;
use crate::rules::field::{Field, Piece};
use crate::rules::geography::{Country, Terrain};
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use crate::{BackToIraq, Secrets};
use fieldpost_rules::board::Hex;
use fieldpost_rules::board::drawing::{self, Palette};
use fieldpost_rules::displays::{SequenceOfPlay, Tray};
use fieldpost_rules::scene::{
    self, Board, Colour, Echelon, Face, Feature, Gait, Ground, Illustrator, Landmark, Mark, Marker,
    Scene, State, Stroke, Symbol,
};
use fieldpost_rules::{Id, Side, Sorting, UnitId};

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
        (Nation::Israel, _) => (Colour::WHITE, Colour(0x14_3f9e)),
        (Nation::AlQaeda, _) => (Colour(0xf5_9e2b), Colour::BLACK),
        (Nation::SaudiArabia | Nation::JointForces, _) => (Colour(0x5d_6b32), Colour::WHITE),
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
        UnitType::Headquarters => Symbol::Headquarters,
        UnitType::SpecialOperations => Symbol::Letters("SOF".to_owned()),
        UnitType::Infantry => Symbol::Infantry,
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

pub fn printed(counter: &Counter, factors: Factors, reduced: bool) -> scene::Counter {
    let (colour, ink) = colours(counter);
    let (name, factors) = match counter.radius() {
        0 => (counter.name.clone(), factors.to_string()),
        radius => (
            format!("{}, radius {radius}", counter.name),
            format!("({radius}) {}-{}", factors.defense, factors.movement),
        ),
    };
    scene::Counter {
        id: counter.id.into(),
        place: None,
        side: Some(counter.nation.camp().into()),
        name,
        face: Face {
            colour,
            ink,
            symbol: symbol(counter.kind),
            echelon: Some(echelon(counter.size)),
            designation: counter.id.to_string(),
            factors,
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
            .states
            .extend(self.is_suppressed(piece).then_some(State::Tagged("S", "suppressed")));
        counter
    }

    fn markers(&self) -> Vec<Marker> {
        let (position, targets) = (self.position, &self.position.targets);
        let tag = |hex: &Hex, text: &str, name: String, colour| Marker {
            place: (*hex).into(),
            text: text.to_owned(),
            name,
            colour: Colour(colour),
        };
        let hidden = targets.face_down.iter().map(|hex| match self.known_target(*hex) {
            Some(one) => tag(
                hex,
                &format!("{}?", tag_of(one)),
                format!("{}, face down", one.name()),
                0xff_f3b0,
            ),
            None => tag(hex, "?", "Strategic Target, face down".to_owned(), 0xff_f3b0),
        });
        let shown =
            targets.face_up.iter().map(|(hex, one)| match targets.neutralized.contains(hex) {
                true => tag(hex, tag_of(*one), format!("{}, neutralized", one.name()), 0xd9_d9d9),
                false => tag(hex, tag_of(*one), one.name().to_owned(), 0xff_d21f),
            });
        let others = [
            (
                position.aerial_supply.iter().collect::<Vec<_>>(),
                "AIR",
                "Aerial supply (8.13)",
                0xbf_e3ff,
            ),
            (position.crater.iter().collect(), "NUKE", "Nuclear detonation (13.9)", 0xff_9d6b),
            (position.ruined.iter().collect(), "RUIN", "Ruined town or city (13.12)", 0xc9_b8a8),
            (
                position.air.raids.iter().map(|raid| &raid.hex).collect(),
                "RAID",
                "Airstrike (AG 2.4)",
                0xbf_e3ff,
            ),
        ];
        let others = others.into_iter().flat_map(|(hexes, text, name, colour)| {
            hexes.into_iter().map(move |hex| tag(hex, text, name.to_owned(), colour))
        });
        hidden.chain(shown).chain(others).collect()
    }
}

fn tag_of(target: Target) -> &'static str {
    match target {
        Target::AirDefense => "ADC",
        Target::C4i => "C4I",
        Target::Deception => "DECOY",
        Target::Hostages => "HOST",
        Target::Infowar => "INFO",
        Target::Infrastructure => "INFRA",
        Target::Ssm => "SSM",
        Target::TerroristBase => "BASE",
        Target::Uprising => "RISE",
        Target::Wmd => "WMD",
    }
}

fn operation_marks(operation: &Operation) -> Option<Mark> {
    let burst = |hex: &Hex, attackers, result: &str| Mark::Battle {
        place: (*hex).into(),
        attackers,
        result: result.to_owned(),
    };
    let arrive =
        |unit: &UnitId, path: Vec<Id>| Mark::Move { units: vec![unit.0], path, gait: Gait::Flight };
    Some(match operation {
        Operation::Airstrike { hex, .. } => burst(hex, Vec::new(), "Air"),
        Operation::Mission { unit, hex, .. } => burst(hex, vec![unit.0], "SOF"),
        Operation::Flew { unit, from, to, .. } => {
            arrive(unit, from.iter().chain([to]).map(|hex| Id::from(*hex)).collect())
        }
        Operation::Returned { unit, hex: Some(hex) } => arrive(unit, vec![(*hex).into()]),
        Operation::Suppressed { units } | Operation::Operational { units } => Mark::units(units),
        Operation::Neutralized { unit, .. }
        | Operation::Withdrawn { unit }
        | Operation::Surrender { unit, .. } => Mark::Units(vec![unit.0]),
        Operation::Revealed { hex, .. }
        | Operation::TargetRemoved { hex, .. }
        | Operation::TargetNeutralized { hex }
        | Operation::Infiltration { hex, .. }
        | Operation::Scud { site: Some(hex), .. } => Mark::Place((*hex).into()),
        _ => return None,
    })
}

impl BackToIraq {
    /// Each city that is not neutral, with the side that controls it.
    pub(super) fn cities_held(&self, position: &Position) -> impl Iterator<Item = (Id, Side)> {
        let places = self.land.map.places().map(|(hex, _)| hex);
        let cities = places.filter(|hex| self.land.is_city(*hex) && !self.is_neutral(*hex));
        cities.map(|hex| (hex.into(), self.controller(position, hex).into()))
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

    fn scene(&self, position: &Position, known: &Secrets) -> Scene {
        let field = Field::new(self, position, Some(known));
        let mut pieces = field.pieces.clone();
        pieces
            .order_by(|piece| std::cmp::Reverse(piece.factors().attack + piece.factors().defense));
        Scene {
            counters: pieces.iter().map(|piece| field.picture_of(piece)).collect(),
            markers: field.markers(),
            control: self.cities_held(position).collect(),
        }
    }

    fn trays(
        &self,
        position: &Position,
        _: &Secrets,
        side: Option<fieldpost_rules::Side>,
    ) -> Vec<Tray> {
        self.field(position).trays(side.map(Into::into))
    }

    fn sequence(&self, position: &Position) -> SequenceOfPlay {
        self.sequence_of_play(position)
    }

    fn marks(&self, ruling: &Ruling) -> Vec<Mark> {
        match ruling {
            Ruling::Moved { units, from, path, stranded, .. } => {
                let route = [&[*from], path.as_slice()].concat();
                let near_bank = &route[..path.len()];
                let across: Vec<_> =
                    units.iter().copied().filter(|unit| !stranded.contains(unit)).collect();
                let parties = [(&across, route.as_slice()), (stranded, near_bank)];
                let parties = parties.into_iter().filter(|(units, _)| !units.is_empty());
                parties.map(|(units, path)| Mark::arrow(units, None, path, Gait::March)).collect()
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
                vec![Mark::arrow(units, Some(*from), &[*to], Gait::Retreat)]
            }
            Ruling::Advanced { units, hex, .. } => {
                vec![Mark::arrow(units, None, &[*hex], Gait::Advance)]
            }
            Ruling::Eliminated { units, .. } => vec![Mark::loss(units)],
            Ruling::Reduced { units, .. }
            | Ruling::Recovered { units, .. }
            | Ruling::Converted { units, .. } => vec![Mark::units(units)],
            Ruling::AerialSupply { hex, .. }
            | Ruling::Blocked { hex, .. }
            | Ruling::Captured { hex, .. } => vec![Mark::Place((*hex).into())],
            Ruling::Escalation(Escalation::Blast { hex, .. } | Escalation::Retaliation { hex }) => {
                vec![Mark::Battle {
                    place: (*hex).into(),
                    attackers: Vec::new(),
                    result: "WMD".to_owned(),
                }]
            }
            Ruling::Escalation(
                Escalation::NuclearStrike { hex, .. }
                | Escalation::Scatter { hex: Some(hex), .. }
                | Escalation::Ruined { hex, .. },
            ) => vec![Mark::Place((*hex).into())],
            Ruling::Operation(operation) => operation_marks(operation).into_iter().collect(),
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
