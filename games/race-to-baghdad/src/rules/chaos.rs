//! The twelve chaos markers (26.0, 38.2, 39.1, 44.0).

use serde::{Deserialize, Serialize};

use crate::rules::counters::Role;
use crate::rules::field::{Field, Umpire};
use crate::rules::position::Step;
use crate::rules::rulings::{Reason, Ruling};
use crate::rules::spaces::Terrain;
use fieldpost_rules::{Better, Die};

/// In the order of their ids, which is the order in which the bin is drawn from.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub enum Chaos {
    BaghdadBob,
    BlowBridges,
    BlowOilFields,
    CounterattackA,
    CounterattackB,
    IraqisDigIn,
    Rioting,
    SaddamFedayeen,
    SaddamHusseinProclamation,
    Sandstorm,
    ScudAttacks,
    #[strum(serialize = "WMD Attacks")]
    WmdAttacks,
}

impl Chaos {
    /// 26.3(3).
    pub fn lasts(self) -> bool {
        matches!(self, Self::IraqisDigIn | Self::ScudAttacks | Self::WmdAttacks)
    }
}

impl Field<'_> {
    pub fn in_effect(self, marker: Chaos) -> bool {
        marker.lasts() && self.position.out_of_bin.contains(&marker)
    }

    fn chaos_bin(self) -> Vec<Chaos> {
        let all = <Chaos as strum::VariantArray>::VARIANTS.iter().copied();
        all.filter(|marker| !self.position.out_of_bin.contains(marker)).collect()
    }

    /// 26.3, 44.0.
    fn returns_to_bin(self, marker: Chaos) -> bool {
        match marker {
            Chaos::BaghdadBob
            | Chaos::CounterattackA
            | Chaos::CounterattackB
            | Chaos::SaddamFedayeen => true,
            Chaos::SaddamHusseinProclamation => !self
                .game
                .theater
                .where_is(|space| space.baghdad)
                .any(|half| self.is_occupied(half)),
            _ => false,
        }
    }

    fn riot_cost(self) -> i32 {
        let towns = self.game.theater.where_is(|space| space.is_settlement());
        let policed = |place| self.units_at(place).any(|unit| unit.role == Role::Security);
        towns
            .filter(|place| self.is_occupied(*place))
            .map(|place| 2 - i32::from(policed(place)))
            .sum()
    }
}

impl Umpire<'_, '_> {
    /// 26.2. A marker that returns does so at once, and may be drawn again.
    pub fn draw_chaos(&mut self) {
        for _ in 0..self.field().c2_number() {
            let mut bin = self.field().chaos_bin();
            let Some(marker) = self.draw(&mut bin, "chaos-marker") else { return };
            if !self.field().returns_to_bin(marker) {
                self.position.out_of_bin.insert(marker);
            }
            self.obey(marker);
            if self.position.ending.is_some() {
                return;
            }
        }
    }

    fn obey(&mut self, marker: Chaos) {
        let rolls = matches!(marker, Chaos::BaghdadBob | Chaos::SaddamHusseinProclamation);
        let roll = rolls.then(|| self.table.roll(Die::six("chaos-event")));
        self.rule(Ruling::Chaos { marker, roll });
        let roll = roll.unwrap_or_default();
        let even = roll.is_multiple_of(2);
        match marker {
            Chaos::BaghdadBob => self.score(Reason::Chaos, roll as i32 * if even { -1 } else { 1 }),
            Chaos::SaddamHusseinProclamation => self.shift_command(even, false),
            Chaos::BlowBridges => self.blow_bridges(),
            Chaos::BlowOilFields => self.fire_oilfields(),
            Chaos::Rioting => self.score(Reason::Chaos, -self.field().riot_cost()),
            Chaos::Sandstorm => self.position.this_turn.sandstorm = true,
            Chaos::CounterattackA | Chaos::CounterattackB | Chaos::SaddamFedayeen => {
                self.position.this_turn.raids.push(marker);
            }
            Chaos::IraqisDigIn | Chaos::ScudAttacks | Chaos::WmdAttacks => {}
        }
    }

    /// 39.1.
    fn blow_bridges(&mut self) {
        for &bridge in &self.game.theater.bridges {
            if bridge.0.iter().all(|end| !self.field().is_occupied(*end)) {
                let roll = self.roll("bridge-demolition", Better::High);
                let blown = roll <= 2;
                self.position.blown.extend(blown.then_some(bridge));
                self.rule(Ruling::Demolition { bridge, roll, blown });
            }
        }
    }

    /// 38.2.
    fn fire_oilfields(&mut self) {
        for place in self.game.theater.where_is(|space| space.terrain == Terrain::Oilfield) {
            if !self.field().is_occupied(place) {
                let roll = self.roll("oilfield-fire", Better::High);
                let burning = roll <= 3;
                self.position.fires.extend(burning.then_some(place));
                self.rule(Ruling::Sabotage { place, roll, burning });
            }
        }
    }

    /// Starts on a marker that waited for the counterattack sub-phase (28.1, 28.8).
    pub fn raid(&mut self, marker: Chaos) {
        if marker == Chaos::SaddamFedayeen {
            let strongholds: Vec<_> = self.game.theater.strongholds().collect();
            self.position.schedule(strongholds.into_iter().map(|place| Step::Fedayeen { place }));
        } else {
            self.position.schedule([Step::Counterattack]);
        }
    }
}
