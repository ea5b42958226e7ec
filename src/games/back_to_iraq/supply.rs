//! Supply (8.0, 12.9).

use super::counters::{Camp, Mobility, Nation, Trait};
use super::field::{Field, Piece};
use super::geography::Country;
use super::position::Position;
use super::rulings::Ruling;
use super::{BackToIraq, Table};
use crate::board::map_file::EdgeKind;
use crate::board::{Direction, Grid, Hex};
use crate::rules::Fault;
use crate::rules::fault::require;

/// The longest part of a line off the roads (8.10, 12.9).
const OFF_ROAD: u32 = 4;
const AIRMOBILE_OFF_ROAD: u32 = 10;

/// Units that share supply sources (8.8, 8.9).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Network {
    Coalition,
    Iraqi,
    Iranian,
}

impl Network {
    pub fn of(nation: Nation) -> Self {
        match nation {
            Nation::Iraq => Self::Iraqi,
            Nation::Iran => Self::Iranian,
            _ => Self::Coalition,
        }
    }

    fn camp(self) -> Camp {
        if self == Self::Coalition { Camp::Coalition } else { Camp::Militant }
    }
}

impl Field<'_> {
    pub fn in_supply(&self, piece: &Piece<'_>) -> bool {
        let by_air =
            piece.camp() == Camp::Coalition && self.position.aerial_supply == Some(piece.hex);
        by_air || self.in_overland_supply(piece)
    }

    /// In supply without the aerial marker (8.13).
    pub fn in_overland_supply(&self, piece: &Piece<'_>) -> bool {
        let on_the_coast =
            piece.counter.is(Trait::Mef) && self.game.land.coast.contains(&piece.hex); // 8.14
        on_the_coast || self.in_limited_source(piece) || self.traces_line(piece)
    }

    /// The sources that lines may now be traced to (8.5, 8.7, 8.8).
    pub fn sources(&self, network: Network) -> Vec<Hex> {
        let (land, scenario) = (&self.game.land, &self.game.scenario);
        let mut sources: Vec<Hex> = match network {
            Network::Coalition => {
                let exits = land.exits(Country::SaudiArabia).chain(land.exits(Country::Turkey));
                exits.chain([scenario.kuwait_city]).collect()
            }
            Network::Iraqi => scenario
                .baghdad
                .iter()
                .copied()
                .filter(|hex| !self.position.fallen.contains(hex))
                .collect(),
            Network::Iranian => land.exits(Country::Iran).collect(),
        };
        sources.retain(|hex| self.carries_supply(*hex, network.camp()));
        sources
    }

    /// A city that has never fallen feeds its own nation's units inside it (8.6, 8.7).
    pub fn in_limited_source(&self, piece: &Piece<'_>) -> bool {
        let home = match Network::of(piece.nation()) {
            Network::Coalition => return false,
            Network::Iraqi => Country::Iraq,
            Network::Iranian => Country::Iran,
        };
        let land = &self.game.land;
        land.is_city(piece.hex)
            && land.country(piece.hex) == home
            && !self.position.fallen.contains(&piece.hex)
    }

    /// No line enters an enemy's hex or a neutral country (8.11).
    fn carries_supply(&self, hex: Hex, camp: Camp) -> bool {
        !self.holds(hex, camp.enemy()) && !self.game.is_neutral(hex)
    }

    /// The sources, and every hex from which roads lead to one (8.10).
    /// A Militant line may end in a zone of control but not pass through one (7.6).
    fn road_supply(&self, network: Network) -> Grid<bool> {
        let camp = network.camp();
        let mut fed = self.game.land.map.grid();
        let mut open = self.sources(network);
        open.iter().for_each(|hex| fed.set(*hex, true));
        while let Some(hex) = open.pop() {
            let Some(cell) = self.cell(hex) else { continue };
            for way in Direction::ALL {
                if cell.side(way).road.is_some()
                    && let next = hex.step(way)
                    && !fed.at(next)
                    && self.carries_supply(next, camp)
                    && !self.in_zone(next, camp)
                {
                    fed.set(next, true);
                    open.push(next);
                }
            }
        }
        fed
    }

    fn traces_line(&self, piece: &Piece<'_>) -> bool {
        let (network, camp) = (Network::of(piece.nation()), piece.camp());
        let fed = self.supply_roads[network as usize].get_or_init(|| self.road_supply(network));
        if fed.at(piece.hex) {
            return true;
        }
        let length = if piece.is(Mobility::Airmobile) { AIRMOBILE_OFF_ROAD } else { OFF_ROAD };
        let mut seen = self.game.land.map.grid();
        let mut ring = vec![piece.hex];
        for _ in 0..length {
            for from in std::mem::take(&mut ring) {
                for (way, hex) in self.game.land.map.around(from) {
                    if seen.at(hex)
                        || !self.carries_supply(hex, camp)
                        || !self.line_crosses(piece, from, way)
                    {
                        continue;
                    }
                    if fed.at(hex) {
                        return true;
                    }
                    seen.set(hex, true);
                    if !self.in_zone(hex, camp) {
                        ring.push(hex);
                    }
                }
            }
        }
        false
    }

    /// Off the roads a line goes only where the unit itself could (8.11). Water
    /// stops every line but the MEF's (8.14).
    fn line_crosses(&self, piece: &Piece<'_>, from: Hex, way: Direction) -> bool {
        let edge = self.cell(from).and_then(|cell| cell.side(way).edge);
        let to = self.terrain(from.step(way));
        if edge == Some(EdgeKind::Water) || to.is_water() {
            piece.counter.is(Trait::Mef)
                && (to.is_water() || self.entry_cost(piece.mobility(), from, way).is_ok())
        } else {
            self.terrain_cost(piece.mobility(), from, way).is_ok()
        }
    }

    /// 8.13.
    pub fn check_aerial_supply(&self) -> Result<(), Fault> {
        require!(
            self.position.bad_weather.is_none(),
            "8.13",
            "there is no aerial supply in bad weather"
        );
        require!(
            self.position.aerial_supply.is_none(),
            "8.13",
            "the aerial supply marker has already been placed this turn"
        );
        Ok(())
    }
}

impl BackToIraq {
    /// 8.13.
    pub(super) fn supply_by_air(
        &self,
        position: &mut Position,
        hex: Hex,
        table: &mut Table<'_>,
    ) -> Result<(), Fault> {
        self.field(position).check_aerial_supply()?;
        require!(self.land.map.cell(hex).is_some(), "8.13", "hex {hex} is off the map");
        position.aerial_supply = Some(hex);
        table.rule(Ruling::AerialSupply { hex });
        Ok(())
    }
}
