//! Air transport from the displays (7.2 to 7.5).

use serde::{Deserialize, Serialize};

use crate::rules::counters::{Camp, Counter, Kind, Nation, Trait};
use crate::rules::field::Field;
use crate::rules::moves::Play;
use crate::rules::options::Optional;
use crate::rules::politics::Stance;
use crate::rules::rulings::Ruling;
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, UnitId};

/// The three ways in of 7.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Delivery {
    GarrisonedAirfield,
    EmptyAirfield,
    Parachute,
}

impl Field<'_> {
    /// Whether the Allies have the use of an airfield or port without a garrison (26.2, 26.6).
    pub fn is_lent(&self, hex: Hex) -> bool {
        self.presence(hex, Camp::Allied).seized
            || self.politics.stance(self.site(hex).country) == Stance::Host
    }

    pub fn delivery(&self, hex: Hex) -> Delivery {
        match self.site(hex).airfield {
            true if self.presence(hex, Camp::Allied).ground || self.is_lent(hex) => {
                Delivery::GarrisonedAirfield
            }
            true => Delivery::EmptyAirfield,
            false => Delivery::Parachute,
        }
    }

    /// 7.3: the price of flying a unit to a garrisoned airfield, if it can be flown in at all.
    pub fn airlift_price(&self, counter: &Counter) -> Option<u32> {
        let navy =
            counter.nation == Nation::Us && counter.is(Trait::Carrier) && !counter.is(Trait::Usmc);
        let based_afar = counter.kind == Kind::Air
            && (navy || counter.is(Trait::UnlimitedRange) || counter.nation == Nation::Israel);
        self.game
            .charts
            .atp
            .airlift(counter)
            .filter(|_| counter.nation.is_expeditionary() && !based_afar)
    }

    /// 20.4, 26.1: a sea hex from which an enemy on the coast can be assaulted.
    pub fn is_off_enemy_shore(&self, hex: Hex, camp: Camp) -> bool {
        self.site(hex).is_sea()
            && !self.enemy(hex, camp).ground
            && self
                .game
                .land
                .around(hex)
                .any(|next| self.site(next).is_land() && self.enemy(next, camp).ground)
    }

    pub fn is_air_assault(&self, hex: Hex) -> bool {
        self.site(hex).is_sea()
            && self.game.uses(Optional::AirAssaults)
            && self.is_off_enemy_shore(hex, self.position.side)
    }

    fn airlift_cost(&self, counter: &Counter, hex: Hex) -> Result<u32, Fault> {
        let (id, prices, delivery) = (counter.id, &self.game.charts.atp, self.delivery(hex));
        let Some(price) = self.airlift_price(counter) else {
            return Err(Fault::against("7.3", format!("{id} cannot be air transported")).word(id));
        };
        let assault = self.is_air_assault(hex);
        if !assault {
            self.check_entry(counter, None, hex)?;
        }
        if delivery == Delivery::GarrisonedAirfield {
            require!(
                counter.kind != Kind::Air || self.may_base_at(counter, hex),
                "11.1",
                "{id} needs an airfield that its own ground units hold"
            );
            return Ok(price);
        }
        require!(
            counter.kind.is_airborne(),
            "7.2",
            "{id} is not airborne, and needs an airfield with an Allied ground unit on it"
        );
        if delivery == Delivery::EmptyAirfield {
            return Ok(prices.to_empty_airfield.into());
        }
        require!(
            self.site(hex).is_drop_zone() || assault,
            "7.2",
            "paratroops land on an airfield, or in clear or desert outside a city; {} is neither",
            self.label(hex)
        );
        Ok(prices.parachute_drop.into())
    }

    /// 7.4.
    pub fn is_held_by_opfor(&self, hex: Hex) -> bool {
        let enemy = self.enemy(hex, Camp::Allied);
        enemy.ground || enemy.air
    }

    pub fn check_airlift(&self, units: &[UnitId], hex: Hex) -> Result<u32, Fault> {
        self.price_airlift(&self.muster_off_map(units, "7.2")?, hex)
    }

    /// For units that are known to be waiting.
    pub fn price_airlift(&self, counters: &[&Counter], hex: Hex) -> Result<u32, Fault> {
        require!(!self.is_held_by_opfor(hex), "7.4", "{} holds enemy units", self.label(hex));
        let cost = counters
            .iter()
            .map(|counter| self.airlift_cost(counter, hex))
            .sum::<Result<u32, _>>()?;
        // Ground units can still march off, and aircraft fly, before stacking is checked.
        let stays = |counter: &Counter| counter.is_static() || self.site(hex).is_sea();
        let staying: Vec<&Counter> =
            counters.iter().copied().filter(|counter| stays(counter)).collect();
        self.check_room_among(hex, &staying, |piece| stays(piece.counter))?;
        Ok(cost)
    }
}

impl Play<'_, '_> {
    pub fn airlift(&mut self, units: &[UnitId], hex: Hex, cost: u32) {
        let (delivery, left) = (self.field().delivery(hex), self.position.atp);
        self.put(units, hex);
        self.note_ashore(units);
        self.table.rule(Ruling::Airlifted { units: units.to_vec(), hex, delivery, cost, left });
        self.enter(units, hex);
    }
}
