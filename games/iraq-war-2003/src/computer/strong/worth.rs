//! The worth of a position (15.0), and the distances and dangers that it rests on.

use super::POINT;
use crate::IraqWar2003;
use crate::rules::counters::{Camp, Nation};
use crate::rules::field::{Field, Piece};
use crate::rules::geography::{Country, River, Terrain};
use crate::rules::position::Phase;
use fieldpost_rules::board::{Hex, Points, Reach};
use fieldpost_rules::strategy::Worth;

const VICTORY: i32 = 30 * POINT;

impl IraqWar2003 {
    /// For each place that scores, what the ground alone asks of a march to it (12.2, 12.4).
    pub(super) fn marches(&self) -> &[Reach] {
        let step = |from: Hex, way| {
            let (side, spot) = (self.land.spot(from).side(way), self.land.spot(from.step(way)));
            let quarters = match side.river {
                _ if side.road => 2,
                _ if spot.terrain == Terrain::Swamp => 16,
                Some(River::Large) => 24,
                river => 4 + 4 * u32::from(river.is_some()),
            };
            (side.dry && matches!(spot.country, Country::Iraq | Country::Kuwait))
                .then_some(Points::quarters(quarters))
        };
        let search = |hex| Reach::search(hex, Points::UNLIMITED, None, step);
        self.marches.get_or_init(|| {
            self.charts.victory.places.iter().map(|prize| search(prize.hex)).collect()
        })
    }
}

impl Field<'_> {
    /// About how many hexes a unit can go in a turn, toward a hex.
    pub(super) fn stride_of(&self, piece: &Piece<'_>, to: Hex) -> u32 {
        let by_road = self.spot(piece.hex).road && self.spot(to).road;
        u32::from(piece.factors.2) * (2 + u32::from(by_road)) / 2
    }

    /// The turns after this one.
    pub(super) fn turns_left(&self) -> i32 {
        i32::from(self.game.charts.track.turns) - i32::from(self.position.turn)
    }

    pub(super) fn is_in_kuwait(&self, piece: &Piece<'_>) -> bool {
        piece.nation == Nation::Iraq && self.spot(piece.hex).country == Country::Kuwait
    }

    /// Whether an Iraqi unit is about a move from Kuwait, where it would cost two points a turn.
    pub(super) fn could_invade(&self, piece: &Piece<'_>) -> bool {
        let base = self.game.land.kuwait_city;
        piece.hex.distance(base) <= self.stride_of(piece, base) + 4
    }

    /// The share of a place's points, in hundredths, that the Coalition may yet expect to add or keep.
    fn hope_of(&self, hex: Hex, march: &Reach) -> i32 {
        let turns_left = self.turns_left() + i32::from(self.position.side == Camp::Coalition);
        if self.is_held_by(hex, Camp::Coalition) {
            let is_open = !self.has_units(hex, Camp::Coalition)
                && self.of(Camp::Iraq).any(|one| {
                    !one.disrupted && one.hex.distance(hex) <= self.stride_of(&one, hex)
                });
            return if is_open { -30 } else { 0 };
        }
        let defense: i32 = self
            .stack(hex)
            .iter()
            .map(|one| i32::from(one.factors.1) + i32::from(self.steps(one)))
            .sum();
        let way = |one: &Piece<'_>| {
            march.cost(one.hex).map_or(400, |cost| cost.in_quarters().min(400) as i32)
        };
        let mut force: Vec<(i32, i32)> =
            self.of(Camp::Coalition).map(|one| (way(&one), i32::from(one.factors.0))).collect();
        force.sort_unstable();
        let (wanted, mut gathered, mut quarters) = (3 * defense + 1, 0, 0);
        for (way, attack) in force {
            let share = attack.min(wanted - gathered);
            (gathered, quarters) = (gathered + share, quarters + share * way);
        }
        // In tenths of a turn, to get there and to wear the garrison down.
        let needed = quarters / gathered.max(1) * 10 / 18 + 2 * defense + 5;
        (80 - 60 * needed / (10 * turns_left).max(1)).max(0)
    }

    pub fn outlook(&self, camp: Camp) -> Worth {
        let (points, chart) = (self.points(), &self.game.charts.victory);
        let coalition = if self.position.phase == Phase::Over {
            points * POINT + if points >= chart.needed.into() { VICTORY } else { -VICTORY }
        } else {
            let places = chart.places.iter().zip(self.game.marches());
            let hopes: i32 = places
                .map(|(prize, march)| i32::from(prize.points) * self.hope_of(prize.hex, march))
                .sum();
            let iraqis: i32 = self
                .of(Camp::Iraq)
                .map(|one| {
                    i32::from(self.steps(&one)) * if one.disrupted { 5 } else { 9 }
                        + 150 * i32::from(self.is_in_kuwait(&one))
                })
                .sum();
            let kurds =
                20 * self.of(Camp::Coalition).filter(|one| one.nation.is_kurdish()).count() as i32;
            let breaks = self.lifeline().breaks;
            let cut: i32 = breaks
                .iter()
                .map(|hex| if self.is_held_by(*hex, Camp::Iraq) { 70 } else { 25 })
                .sum();
            let hungry: i32 = self
                .of(Camp::Coalition)
                .filter(|one| !self.is_supplied(one.id))
                .map(|one| i32::from(one.factors.0))
                .sum();
            points * POINT + hopes + kurds - iraqis - cut.min(200) - hungry
        };
        Worth(if camp == Camp::Coalition { coalition } else { -coalition })
    }
}
