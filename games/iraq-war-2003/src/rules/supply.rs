//! Supply (10.0).

use crate::rules::counters::{Nation, Zone};
use crate::rules::field::{Field, Piece};
use crate::rules::geography::{Country, Holder};
use crate::rules::play::Play;
use crate::rules::rulings::Ruling;
use fieldpost_rules::UnitId;
use fieldpost_rules::board::{Hex, Points, Reach};

impl Field<'_> {
    fn is_source(&self, nation: Nation, hex: Hex) -> bool {
        let land = &self.game.land;
        match nation {
            Nation::Us | Nation::Uk => hex == land.kuwait_city,
            Nation::Kdp => hex == land.kdp_source,
            Nation::Puk => hex == land.puk_source,
            Nation::Iraq => land.spot(hex).owner() == Some(Holder::Iraq),
            Nation::Turkey => land.spot(hex).country == Country::Turkey,
        }
    }

    /// How many hexes lie between here and the nation's nearest source, as the crow flies.
    pub fn distance_to_source(&self, nation: Nation, hex: Hex) -> u32 {
        let land = &self.game.land;
        match nation {
            _ if self.is_source(nation, hex) => Some(0),
            Nation::Us | Nation::Uk => Some(hex.distance(land.kuwait_city)),
            Nation::Kdp => Some(hex.distance(land.kdp_source)),
            Nation::Puk => Some(hex.distance(land.puk_source)),
            Nation::Turkey => land.zone(Zone::Turkey).iter().map(|one| one.distance(hex)).min(),
            Nation::Iraq => land
                .map
                .hexes()
                .filter(|one| self.is_source(nation, *one))
                .map(|one| one.distance(hex))
                .min(),
        }
        .unwrap_or(0)
    }

    /// Every hex that a supply line from the unit can get to.
    pub fn supply_lines(&self, piece: &Piece<'_>) -> Reach {
        Reach::search(piece.hex, Points::UNLIMITED, None, |hex, way| {
            let next = hex.step(way);
            let friendly = self.is_held_by(next, piece.camp)
                || self.spot(next).country == Country::Turkey && piece.nation == Nation::Turkey;
            (self.spot(hex).side(way).dry && friendly && !self.is_blocked(next, piece.camp))
                .then_some(Points::whole(1))
        })
    }

    /// The moving side's units that have no line to a source.
    fn cut_off(&self) -> Vec<UnitId> {
        let mut traced: Vec<(Nation, Reach, bool)> = Vec::new();
        let mut is_cut = |piece: &Piece<'_>| {
            let known = traced.iter().find(|(nation, lines, _)| {
                *nation == piece.nation && lines.cost(piece.hex).is_some()
            });
            known.map(|(.., cut)| *cut).unwrap_or_else(|| {
                let lines = self.supply_lines(piece);
                let cut = !lines.hexes().any(|(hex, _)| self.is_source(piece.nation, hex));
                traced.push((piece.nation, lines, cut));
                cut
            })
        };
        let away =
            self.of(self.position.side).filter(|piece| !self.is_source(piece.nation, piece.hex));
        away.filter(|piece| is_cut(piece)).map(|piece| piece.id).collect()
    }
}

impl Play<'_, '_> {
    pub fn check_supply(&mut self) {
        let (side, counters) = (self.position.side, &self.game.counters);
        let units = self.field().cut_off();
        self.position
            .unsupplied
            .retain(|id| counters.unit(*id).is_ok_and(|one| one.nation.camp() != side));
        self.position.unsupplied.extend(&units);
        if !units.is_empty() {
            self.table.rule(Ruling::OutOfSupply { units });
        }
    }
}
