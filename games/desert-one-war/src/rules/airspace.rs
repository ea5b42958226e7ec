//! Distances by air, where every hex costs one (11.3, 13.2).

use crate::rules::counters::{Camp, Nation};
use crate::rules::field::{Field, Piece};
use crate::rules::geography::{Country, Geography};
use crate::rules::hex_set::HexSet;
use fieldpost_rules::board::Hex;

/// The hexes within some range.
pub struct Radius {
    pub hexes: HexSet,
    /// Those at each distance, from 0.
    rings: Vec<HexSet>,
    /// Those from which a flight may go on.
    passed: HexSet,
}

impl Radius {
    pub fn to(&self, hex: Hex) -> Option<u8> {
        self.hexes.contains(hex).then_some(())?;
        self.rings.iter().position(|ring| ring.contains(hex)).map(|distance| distance as u8)
    }

    /// Ring by ring, each in the order in which the one before it leads there.
    pub fn nearest_first(&self, land: &Geography) -> Vec<Hex> {
        let Some(first) = self.rings.iter().find(|ring| !ring.is_empty()) else {
            return Vec::new();
        };
        let (mut listed, mut at) = (first.clone(), 0);
        let mut hexes = first.hexes();
        while let Some(&hex) = hexes.get(at) {
            at += 1;
            for next in land.around(hex).filter(|_| self.passed.contains(hex)) {
                if self.hexes.contains(next) && !listed.contains(next) {
                    listed.insert(next);
                    hexes.push(next);
                }
            }
        }
        hexes
    }
}

/// Where a flight begins.
pub enum Start<'h> {
    At(Hex),
    /// Off the map, one hex short of any of these (11.5).
    Beyond(&'h [Hex]),
}

impl Field<'_> {
    /// 5.2, 11.3, 26.6.
    pub fn may_overfly(&self, nation: Nation, country: Country) -> bool {
        self.politics.admits(nation, country)
            || nation == Nation::Israel
                && !matches!(country, Country::Pakistan | Country::Afghanistan)
    }

    /// All the hexes that a contingent's aircraft may fly over.
    pub fn skies(&self, nation: Nation) -> HexSet {
        self.game.land.countries(|country| self.may_overfly(nation, country))
    }

    /// The hexes in which the enemies of `camp` have aircraft or air defenses.
    pub fn defended_against(&self, camp: Camp) -> HexSet {
        let defenders = self.of(camp.enemy()).filter(Piece::defends_the_air);
        self.game.land.set_of(defenders.map(|piece| piece.hex))
    }

    /// All that is within `range` through `open` hexes. Entering one of `halts` ends a flight.
    pub fn radius(
        &self,
        start: Start<'_>,
        range: u8,
        open: &HexSet,
        halts: Option<&HexSet>,
    ) -> Radius {
        let land = &self.game.land;
        let (mut hexes, mut next) = match start {
            Start::At(hex) => (land.set_of([hex]), land.set_of([hex]).grown()),
            Start::Beyond(edge) => (land.set_of([]), land.set_of(edge.iter().copied())),
        };
        let (mut rings, mut passed) = (Vec::with_capacity(32), hexes.clone());
        rings.push(hexes.clone());
        for flown in 1..=range {
            let ring = next.within(open).without(&hexes);
            if ring.is_empty() {
                break;
            }
            hexes.add(&ring);
            let onward = halts.map(|halts| ring.clone().without(halts));
            let onward = onward.as_ref().unwrap_or(&ring);
            if flown < range {
                passed.add(onward);
            }
            next = onward.grown();
            rings.push(ring);
        }
        Radius { hexes, rings, passed }
    }
}
