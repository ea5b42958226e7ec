//! What the computer player thinks things are worth, in tenths of a Netwar point.

use crate::rules::charts::{Column, Crt, Effects, Party, Share};
use crate::rules::field::{Field, Piece};
use crate::rules::netwar::CEILING;
use crate::rules::regions::Spot;
use crate::rules::sides::Camp;
use fieldpost_rules::Id;

/// One level of one unit.
const LEVEL: i32 = 12;

/// An attack that the computer is weighing.
pub struct Clash<'p, 'a> {
    pub target: Spot,
    pub attackers: &'p [&'p Piece<'a>],
    pub defenders: &'p [&'p Piece<'a>],
}

impl Field<'_> {
    /// What holding one of a region's boxes is worth for a turn.
    pub fn box_worth(&self, region: Id) -> i32 {
        let facts = self.game.region(region);
        10 * i32::from(facts.insurgent.saturating_add(facts.counterinsurgent))
            / i32::from(facts.boxes.max(1))
    }

    fn unit_worth(&self, piece: &Piece<'_>) -> i32 {
        let line = self.game.charts.mobilization.units.get(&piece.kind.id);
        let held = if piece.at.underground { 2 * self.box_worth(piece.at.region) } else { 0 };
        8 * line.map_or(3, |line| i32::from(line.cost))
            + LEVEL * i32::from(piece.level.saturating_sub(1))
            + held
    }

    fn points_worth(&self, side: Camp, region: Id) -> i32 {
        let (facts, position) = (self.game.region(region), self.position);
        let doubled = |camp| position.doubled(camp, facts.points(camp), &mut Vec::new());
        let room = i32::from(CEILING.saturating_sub(position.netwar[side]));
        let urgency = if position.netwar[side.enemy()] < 15 { 20 } else { 10 };
        (10 * doubled(side).min(room)).max(urgency * doubled(side.enemy()))
    }

    /// What a result is worth to one party of a clash.
    fn result_worth(
        &self,
        clash: &Clash<'_, '_>,
        effects: &Effects,
        party: Party,
        strike: bool,
    ) -> i32 {
        let (side, pieces, losses) = match party {
            Party::Attacker => (self.phasing(), clash.attackers, effects.attacker_loses),
            Party::Defender => (self.phasing().enemy(), clash.defenders, effects.defender_loses),
        };
        let cheapest = |mut costs: Vec<i32>, share: Share| {
            costs.sort_unstable();
            costs.iter().take(share.of(costs.len())).sum::<i32>()
        };
        let mut worth = -cheapest(pieces.iter().map(|one| self.unit_worth(one)).collect(), losses);
        if effects.retreats == Some(party) {
            worth -=
                if clash.target.underground { self.box_worth(clash.target.region) } else { LEVEL };
        }
        if effects.points == Some(party) {
            let conventional = || pieces.iter().filter(|one| one.kind.is_conventional());
            let falls =
                conventional().map(|one| if one.level > 1 { LEVEL } else { self.unit_worth(one) });
            let risers = conventional().filter(|one| one.level < one.kind.highest()).count();
            let collateral = if strike && side == Camp::Insurgent { 2 } else { 1 };
            worth += collateral * self.points_worth(side, clash.target.region);
            worth += LEVEL * effects.raised.of(conventional().count()).min(risers) as i32;
            worth -= cheapest(falls.collect(), effects.lowered);
        }
        worth
    }

    /// The attacker's average gain on a table; on the column given, if an airstrike sets it.
    pub fn expectation(&self, clash: &Clash<'_, '_>, table: Crt, strike: Option<Column>) -> i32 {
        let strength =
            |pieces: &[&Piece<'_>]| pieces.iter().map(|one| u32::from(one.face.conflict)).sum();
        let grid = self.game.charts.grid(table);
        let column = strike
            .unwrap_or_else(|| grid.column(strength(clash.attackers), strength(clash.defenders)));
        let net = |(_, effects): &(Id, Effects)| {
            self.result_worth(clash, effects, Party::Attacker, strike.is_some())
                - self.result_worth(clash, effects, Party::Defender, strike.is_some())
        };
        grid.results(column).map(net).sum::<i32>() / 6
    }

    /// The best table that needs no chit, with its average gain.
    pub fn best_table(&self, clash: &Clash<'_, '_>) -> (i32, Crt) {
        let kinetic =
            clash.attackers.iter().all(|one| self.check_kinetic(one, clash.target).is_ok());
        let tables = Crt::ALL.into_iter().filter(|table| kinetic || *table != Crt::Kinetic);
        let rated = tables.map(|table| (self.expectation(clash, table, None), table));
        rated.max_by_key(|(gain, _)| *gain).unwrap_or((0, Crt::Guerrilla))
    }
}
