//! The supply lines of the Coalition's main force (10.0), which one side keeps open and the other cuts.

use crate::rules::counters::{Camp, Nation};
use crate::rules::field::{Field, Piece};
use fieldpost_rules::SortedSet;
use fieldpost_rules::board::{Hex, Points, Reach};

pub struct Lifeline {
    /// The best lines that there are, or could be, from Kuwait City to each heavy stack.
    pub hexes: SortedSet<Hex>,
    /// Those of them that carry no supply now.
    pub breaks: Vec<Hex>,
}

impl Field<'_> {
    /// The western ground units of which a stack could storm a city.
    pub(super) fn is_heavy(&self, piece: &Piece<'_>) -> bool {
        piece.nation.is_western()
            && !piece.counter.flying
            && piece.counter.full.0 >= self.heavy_from()
    }

    fn heavy_from(&self) -> u8 {
        let western = self.game.counters.ground.values().filter(|one| one.nation.is_western());
        western.map(|one| one.full.0 - one.full.0 / 4).max().unwrap_or(0)
    }

    pub(super) fn lifeline(&self) -> Lifeline {
        let (base, least) = (self.game.land.kuwait_city, self.heavy_from());
        let is_heavy = |one: &Piece<'_>| {
            one.nation.is_western() && !one.counter.flying && one.counter.full.0 >= least
        };
        let heads: SortedSet<Hex> =
            self.of(Camp::Coalition).filter(is_heavy).map(|one| one.hex).collect();
        let is_broken =
            |hex| !self.is_held_by(hex, Camp::Coalition) || self.is_blocked(hex, Camp::Coalition);
        // It keeps to ground that the Coalition holds, but for single hexes that have been won back.
        let lines = Reach::search(base, Points::UNLIMITED, None, |hex, way| {
            let next = hex.step(way);
            let is_near = self.is_held_by(next, Camp::Coalition)
                || self.is_held_by(hex, Camp::Coalition)
                || self.spot(next).road;
            let toll = match (self.is_held_by(next, Camp::Coalition), is_broken(next)) {
                (true, false) => 1,
                (true, true) => 60,
                (false, _) => 100,
            };
            (is_near && self.spot(hex).side(way).dry && self.is_in_play(Nation::Us, next))
                .then_some(Points::whole(toll))
        });
        let hexes: SortedSet<Hex> =
            heads.iter().filter_map(|head| lines.path(*head)).flatten().collect();
        Lifeline { breaks: hexes.iter().copied().filter(|hex| is_broken(*hex)).collect(), hexes }
    }
}

impl Lifeline {
    /// Whether a unit there, or its zone, would lie on the line.
    pub fn is_touched_from(&self, field: &Field<'_>, hex: Hex) -> bool {
        self.hexes.contains(&hex)
            || field
                .game
                .land
                .overland(hex)
                .any(|next| self.hexes.contains(&next) && !field.has_units(next, Camp::Coalition))
    }

    /// How many hexes away the line is, up to 9.
    pub fn distance_from(&self, hex: Hex) -> i32 {
        self.hexes.iter().map(|one| one.distance(hex)).min().unwrap_or(9).min(9) as i32
    }

    pub fn is_cut_from(&self, hex: Hex) -> bool {
        self.breaks.iter().any(|gap| gap.distance(hex) <= 1)
    }
}
