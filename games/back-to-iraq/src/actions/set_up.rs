//! Taking the suggested set-up (3.1).

use fieldpost_rules::actions::Offer;
use fieldpost_rules::board::Hex;
use fieldpost_rules::words::list;
use fieldpost_rules::{Reading, Sorting, UnitId};

use super::timing::in_set_up;
use crate::rules::counters::Camp;
use crate::rules::field::Field;
use crate::rules::geography::Country;
use crate::rules::moves::{Due, Move};
use crate::rules::set_up::Billet;
use crate::{Action, Chooser, NameKey, Next};

pub const SUGGESTED: &str = "suggested";
pub const LAYOUT: NameKey<&str> =
    NameKey::one("setup", |_, _, name| name.among("set-up", [SUGGESTED]), "\"suggested\".");

pub const SET_UP: Action = Action::new(
    "Accept the suggested set-up for every unit not yet placed.",
    &[&LAYOUT],
    in_set_up,
    set_up,
)
.titled("Set up");

fn set_up(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let suggested = || [Offer::of(SUGGESTED).label("The suggested set-up")];
    chooser.one(&LAYOUT, "Which set-up?", suggested)?;
    Ok(field.next_suggestion().filter(|_| Due::of(field.position) == Due::SetUp))
}

impl Field<'_> {
    /// The next stack of the suggested set-up that has units still to place. If its hex
    /// has been taken, it goes in the nearest that will do.
    pub fn next_suggestion(&self) -> Option<Reading<Move>> {
        let improvises = self.game.revision > 1;
        let known = |(hex, mut units): (Hex, Vec<UnitId>)| {
            units.retain(|id| !improvises || self.game.counters.units.contains_key(id));
            (!units.is_empty()).then_some((hex, units))
        };
        let Some((hex, mut units)) = self.suggested_stacks().into_iter().find_map(known) else {
            let play = improvises.then(|| self.place_one_left_out().or_else(|| self.man_kuwait()));
            return play.flatten().map(Reading::from);
        };
        let mut at = self.nearest_billet(&units, hex);
        if at.is_none() && improvises {
            units.truncate(1);
            at = self.nearest_billet(&units, hex);
        }
        let at = at.unwrap_or(hex);
        let remark =
            (at != hex).then(|| format!("{} cannot take {}", self.label(hex), list(&units)));
        Some(Reading { play: Move::Place { units, hex: at }, remark })
    }

    fn nearest_billet(&self, units: &[UnitId], wanted: Hex) -> Option<Hex> {
        let open = |hex: &Hex| self.check_placement(units, *hex).is_ok();
        Some(wanted).filter(open).or_else(|| {
            let counter = self.game.counters.units.get(units.first()?)?;
            let billets =
                self.game.land.map.hexes().filter(|hex| self.game.in_billet(counter, *hex));
            let mut billets: Vec<Hex> = billets.collect();
            billets.order_by(|hex| hex.distance(wanted));
            billets.into_iter().find(open)
        })
    }

    /// A unit that the suggestion leaves out goes by Kuwait City, or by each Militant city in turn.
    /// Those with the least choice go first.
    fn place_one_left_out(&self) -> Option<Move> {
        let (game, mut waiting) = (self.game, self.unplaced());
        waiting.order_by(|counter| matches!(game.billet(counter), Billet::Countries(_)));
        let counter = waiting.first()?;
        let cities =
            game.scenario.militant_sets_up_in.iter().flat_map(|one| game.land.cities(*one));
        let cities: Vec<Hex> = cities.filter(|_| counter.nation.camp() == Camp::Militant).collect();
        let city =
            cities.get(waiting.len() % cities.len().max(1)).unwrap_or(&game.scenario.kuwait_city);
        let units = vec![counter.id];
        Some(Move::Place { hex: self.nearest_billet(&units, *city)?, units })
    }

    /// Shifts a Militant unit to where 3.8 still needs one.
    fn man_kuwait(&self) -> Option<Move> {
        let (land, scenario) = (&self.game.land, &self.game.scenario);
        let is_kuwaiti = |hex: &Hex| land.country(*hex) == Country::Kuwait;
        let (there, mut spare): (Vec<_>, Vec<_>) =
            self.of(Camp::Militant).partition(|piece| is_kuwaiti(&piece.hex));
        let mut wanted = self.open_siege_hexes();
        if !wanted.is_empty() {
            spare.extend(there);
        } else if self.position.phase.camp() == Camp::Militant
            && there.len() < scenario.units_in_kuwait
        {
            wanted.extend(land.map.hexes().filter(is_kuwaiti));
        }
        spare.retain(|piece| !scenario.siege_hexes.contains(&piece.hex));
        spare.order_by(|piece| piece.hex.distance(scenario.kuwait_city));
        wanted.order_by(|hex| hex.distance(scenario.kuwait_city));
        spare.iter().find_map(|piece| {
            let hex =
                *wanted.iter().find(|hex| self.check_placement(&[piece.id], **hex).is_ok())?;
            Some(Move::Place { units: vec![piece.id], hex })
        })
    }
}
