//! Lines of support, attrition and refit (21.0 to 22.3, 26.1).

use serde::{Deserialize, Serialize};

use crate::rules::airspace::Start;
use crate::rules::counters::{Camp, Kind, Nation};
use crate::rules::field::{Field, Piece, ids};
use crate::rules::geography::Country;
use crate::rules::movement::ALONG_A_LINE;
use crate::rules::moves::Play;
use crate::rules::options::{Optional, Variant};
use crate::rules::rulings::{Cause, Ruling};
use fieldpost_rules::board::{Direction, Hex, Points, Reach};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Better, Die, Fault, Sorting, UnitId};

/// The highest die that costs an unsupported unit a step, or an air unit its life (21.1).
pub const GROUND_ATTRITION: u32 = 2;
pub const AIR_ATTRITION: u32 = 3;

/// How a unit is, or could be, supported.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Support {
    #[strum(serialize = "needs nothing")]
    Always,
    #[strum(serialize = "local supply")]
    Local,
    #[strum(serialize = "sealift")]
    Sealift,
    #[strum(serialize = "supply from Pakistan")]
    Pakistan,
    #[strum(serialize = "base airlift")]
    BaseAirlift,
    #[strum(serialize = "airlift to aircraft")]
    AirUnit,
    #[strum(serialize = "emergency airlift")]
    EmergencyAirlift,
    #[strum(serialize = "airdrop")]
    Airdrop,
}

impl<'a> Field<'a> {
    fn is_pakistan(&self, piece: &Piece<'_>, hex: Hex) -> bool {
        self.site(hex).country == Country::Pakistan
            && piece.contingent.is_western()
            && self.position.has(Variant::PakistaniSupport)
    }

    /// Whether a unit is in one of these hexes, or can trace a line of support to one (21.2, 21.3).
    fn traces_to(&self, piece: &Piece<'_>, sources: impl IntoIterator<Item = Hex>) -> bool {
        let (land, counter) = (&self.game.land, piece.counter);
        let length = Points::whole(if piece.is_ground() { counter.movement.into() } else { 0 });
        let most_hexes = length.in_quarters() / ALONG_A_LINE.in_quarters();
        let sources: Vec<Hex> =
            sources.into_iter().filter(|hex| hex.distance(piece.hex) <= most_hexes).collect();
        let nearest = sources.iter().copied().min_by_key(|hex| hex.distance(piece.hex));
        if nearest.is_none_or(|nearest| nearest == piece.hex) {
            return nearest.is_some();
        }
        let open = |hex| self.politics.admits(counter.nation, self.site(hex).country);
        let clear = |hex| !self.enemy(hex, piece.camp).ground && !self.enemy(hex, piece.camp).zone;
        let by_sea = self.game.uses(Optional::AmphibiousSupply)
            && matches!(counter.kind, Kind::Marine | Kind::Hovercraft)
            && self.site(piece.hex).coast;
        let cost = |from: Hex, way: Direction| {
            let to = from.step(way);
            if !clear(to) || !open(to) && !self.is_pakistan(piece, to) {
                None
            } else if !land.is_overland(from, way) {
                let navigable = self.site(to).is_sea() || self.site(to).coast;
                (by_sea && navigable).then_some(Points::whole(1))
            } else if land.crossing(from, way).road {
                Some(ALONG_A_LINE)
            } else {
                Some(Points::whole(1 + u32::from(land.is_river(from, way))))
            }
        };
        let reach = Reach::search(piece.hex, length, nearest, cost);
        let by_air = || {
            let open = land.countries(|country| self.politics.admits(counter.nation, country));
            let safe = open.without(&self.defended_against(piece.camp));
            let radius = self.radius(Start::At(piece.hex), counter.movement, &safe, None);
            sources.iter().any(|hex| radius.hexes.contains(*hex) && clear(*hex))
        };
        sources.iter().any(|hex| reach.cost(*hex).is_some())
            || counter.kind.is_airmobile() && self.game.uses(Optional::AirmobileSupply) && by_air()
    }

    fn bases(&self, camp: Camp) -> impl Iterator<Item = Piece<'a>> {
        self.of(camp).filter(|piece| piece.is(Kind::Base))
    }

    pub fn price(&self, support: Support) -> u32 {
        let prices = &self.game.charts.atp.supply;
        u32::from(match support {
            Support::Always | Support::Local | Support::Sealift | Support::Pakistan => 0,
            Support::BaseAirlift => prices.base_airlift,
            Support::AirUnit => prices.air_unit,
            Support::EmergencyAirlift => prices.emergency_airlift,
            Support::Airdrop => prices.airdrop,
        })
    }

    /// The cheapest way to support a unit, if there is any.
    pub fn support(&self, piece: &Piece<'_>) -> Option<Support> {
        if matches!(piece.counter.kind, Kind::Base | Kind::Guerrilla | Kind::Sof)
            || piece.contingent == Nation::Soviet
        {
            return Some(Support::Always);
        }
        if piece.contingent.is_expeditionary() {
            return self.support_from_afar(piece);
        }
        // 21.5.
        let feeds = |&hex: &Hex| {
            let site = self.site(hex);
            piece.contingent.is_at_home_in(site.country)
                && (site.airfield && piece.is(Kind::Air)
                    || (site.city || site.airfield) && self.controller(hex) == Some(piece.camp))
        };
        let is_own = |base: &Piece<'_>| {
            let league = piece.contingent == Nation::ArabLeague
                && matches!(base.contingent, Nation::Iraq | Nation::SaudiArabia);
            base.contingent == piece.contingent || league
        };
        let towns = self.game.land.landmarks.iter().copied().filter(feeds);
        let bases = self.bases(piece.camp).filter(is_own).map(|base| base.hex);
        (feeds(&piece.hex) || self.traces_to(piece, towns.chain(bases))).then_some(Support::Local)
    }

    /// 21.4.
    fn support_from_afar(&self, piece: &Piece<'_>) -> Option<Support> {
        let bases = || self.bases(piece.camp).map(|base| base.hex);
        let clear_skies = |hex| !self.enemy(hex, piece.camp).flying;
        let has_runway = |hex| self.site(hex).airfield && clear_skies(hex);
        let is_open = |way: &Support| match way {
            Support::Sealift => self.traces_to(piece, bases().filter(|hex| self.site(*hex).port)),
            Support::Pakistan => {
                let pakistan = self.game.land.hexes_of(Country::Pakistan);
                pakistan.first().is_some_and(|hex| self.is_pakistan(piece, *hex))
                    && self.traces_to(piece, pakistan.iter().copied())
            }
            Support::AirUnit => !piece.is_ground() && has_runway(piece.hex),
            _ if !piece.is_ground() => false,
            Support::BaseAirlift => self.traces_to(piece, bases().filter(|hex| has_runway(*hex))),
            Support::EmergencyAirlift => has_runway(piece.hex),
            Support::Airdrop => clear_skies(piece.hex),
            Support::Always | Support::Local => false,
        };
        let mut ways = [
            Support::Sealift,
            Support::Pakistan,
            Support::BaseAirlift,
            Support::AirUnit,
            Support::EmergencyAirlift,
            Support::Airdrop,
        ];
        ways.order_by(|way| self.price(*way));
        ways.into_iter().find(is_open)
    }

    fn is_supported(&self, piece: &Piece<'_>) -> bool {
        self.position.supplied.contains(&piece.id)
            || self.support(piece).is_some_and(|way| self.price(way) == 0)
    }

    /// The phasing side's units that would roll for attrition as things stand.
    pub fn unsupported(&self) -> Vec<Piece<'a>> {
        self.own().filter(|piece| !piece.flying && !self.is_supported(piece)).collect()
    }

    /// The units that ATP could still support, with the price of each. The cheapest come
    /// first, and at one price those that attrition would eliminate.
    pub fn supply_bill(&self) -> Vec<(Piece<'a>, u32)> {
        self.bill.get_or_init(|| self.draw_up_bill()).clone()
    }

    fn draw_up_bill(&self) -> Vec<(Piece<'a>, u32)> {
        let unpaid = self.own().filter(|piece| {
            piece.contingent.is_expeditionary()
                && !piece.flying
                && !self.position.supplied.contains(&piece.id)
        });
        let priced = unpaid.filter_map(|piece| Some((piece, self.price(self.support(&piece)?))));
        let mut bill: Vec<_> = priced.filter(|(_, price)| *price > 0).collect();
        bill.order_by(|(piece, price)| (*price, piece.has_two_steps()));
        bill
    }

    pub fn check_supply(&self, units: &[UnitId]) -> Result<u32, Fault> {
        if units.is_empty() {
            require!(!self.position.allocated, "21.4", "no units are named");
            return Ok(0);
        }
        let price = |piece @ Piece { id, .. }: &Piece<'_>| {
            require!(
                piece.contingent.is_expeditionary(),
                "21.5",
                "{id} lives on local supply, not on ATP"
            );
            require!(!self.position.supplied.contains(id), "21.4", "{id} is already supplied");
            let support = self.support(piece).ok_or_else(|| {
                Fault::against(
                    "21.4",
                    format!(
                        "enemy aircraft over {} keep supplies from {id}",
                        self.label(piece.hex)
                    ),
                )
            });
            Ok(self.price(support?))
        };
        self.muster(units, "21.4")?.iter().map(price).sum()
    }

    /// 22.2, 22.3.
    pub fn check_refit(&self, units: &[UnitId]) -> Result<u32, Fault> {
        let price = |piece @ Piece { id, .. }: &Piece<'_>| {
            require!(piece.contingent.is_expeditionary(), "22.2", "{id} is not a US or NATO unit");
            require!(piece.reduced, "22.3", "{id} is not reduced");
            let in_reach = piece.is(Kind::Base)
                || self.site(piece.hex).airfield
                || self.traces_to(piece, self.bases(piece.camp).map(|base| base.hex));
            require!(
                in_reach,
                "22.3",
                "{id} must be on an airfield or trace a line of support to a base"
            );
            Ok(self.game.charts.atp.refit(piece.counter.kind))
        };
        self.muster(units, "22.3")?.iter().map(price).sum()
    }
}

impl Play<'_, '_> {
    pub fn supply(&mut self, units: &[UnitId], cost: u32) {
        let field = self.field();
        let ways = field
            .present(units)
            .into_iter()
            .filter_map(|piece| Some((piece.id, field.support(&piece)?)));
        let ruling = Ruling::Supplied { units: ways.collect(), cost, left: self.position.atp };
        self.table.rule(ruling);
        self.position.supplied.extend(units);
        self.position.allocated = true;
    }

    pub fn refit(&mut self, units: &[UnitId], cost: u32) {
        self.position.reduced.retain(|id| !units.contains(id));
        self.table.rule(Ruling::Refitted { units: units.to_vec(), cost, left: self.position.atp });
    }

    /// 21.1.
    pub fn attrition(&mut self) {
        let side: Camp = self.position.side;
        let starved = self.field().unsupported();
        let in_the_air: Vec<bool> = starved.iter().map(|piece| piece.is(Kind::Air)).collect();
        for (unit, air) in ids(&starved).into_iter().zip(in_the_air) {
            let roll = self.table.roll(Die::six("attrition").favouring(side, Better::High));
            let lost = roll <= if air { AIR_ATTRITION } else { GROUND_ATTRITION };
            self.table.rule(Ruling::Attrition { unit, roll, lost });
            match (lost, air) {
                (true, true) => self.eliminate(unit, Cause::Losses),
                (true, false) => self.reduce(unit),
                (false, _) => {}
            }
        }
        self.position.supplied.clear();
    }
}
