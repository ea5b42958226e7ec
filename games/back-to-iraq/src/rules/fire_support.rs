//! What either side may add to a battle: chemicals, naval guns and the heavy strike
//! (13.4, 13.6, 13.14, 13.16).

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::BackToIraq;
use crate::rules::counters::Camp;
use crate::rules::field::{Field, strongest_hexes};
use crate::rules::position::Position;
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, SortedSet, UnitId};

/// Support for a battle, under the optional rule of the same name.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumString,
    schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Fire {
    /// Adds a die to the Coalition's strength in a coastal hex, once a game turn (13.14).
    NavalGuns,
    /// Shifts the odds a column the Coalition's way, once a game turn (13.16).
    HeavyStrike,
    /// Halves the enemy units in one hex (13.4, 13.6).
    Chemicals,
}

impl Fire {
    pub const ALL: [Self; 3] = [Self::NavalGuns, Self::HeavyStrike, Self::Chemicals];

    pub fn rule(self) -> &'static str {
        match self {
            Self::NavalGuns => "13.14",
            Self::HeavyStrike => "13.16",
            Self::Chemicals => "13.4",
        }
    }
}

impl fmt::Display for Fire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NavalGuns => "naval gun support",
            Self::HeavyStrike => "the heavy strike",
            Self::Chemicals => "chemical warfare",
        })
    }
}

/// All that has been committed to a battle besides the units in contact.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Backing {
    /// The airmobile unit that supports the defence (12.6).
    pub support: Option<UnitId>,
    pub naval_guns: bool,
    pub heavy_strike: bool,
    /// The hexes, of either side, that are under chemicals.
    pub gassed: SortedSet<Hex>,
}

impl Backing {
    /// That of an attack on a hex.
    pub fn of(fires: &[Fire], target: Hex) -> Self {
        fires.iter().fold(Self::default(), |backing, fire| backing.with(*fire, target))
    }

    pub fn with(mut self, fire: Fire, hex: Hex) -> Self {
        match fire {
            Fire::NavalGuns => self.naval_guns = true,
            Fire::HeavyStrike => self.heavy_strike = true,
            Fire::Chemicals => drop(self.gassed.insert(hex)),
        }
        self
    }
}

impl Position {
    pub fn spend(&mut self, fire: Fire, camp: Camp) {
        match fire {
            Fire::NavalGuns => self.spent.naval_guns = true,
            Fire::HeavyStrike => self.spent.heavy_strike = true,
            Fire::Chemicals if camp == Camp::Coalition && !self.limited_responses.is_empty() => {
                self.limited_responses.remove(0);
            }
            Fire::Chemicals => {}
        }
    }
}

impl BackToIraq {
    /// Whether a side has this kind of support in this game.
    pub(crate) fn check_arsenal(&self, fire: Fire, camp: Camp) -> Result<(), Fault> {
        let (in_play, open_to_camp) = match fire {
            Fire::NavalGuns => (self.options.naval_guns, camp == Camp::Coalition),
            Fire::HeavyStrike => (self.options.heavy_strike, camp == Camp::Coalition),
            Fire::Chemicals => (self.options.chemicals, true),
        };
        require!(in_play, fire.rule(), "this game is played without {fire}");
        require!(open_to_camp, fire.rule(), "only the Coalition has {fire}");
        Ok(())
    }

    pub(crate) fn fire_in_defence(
        &self,
        position: &mut Position,
        fire: Fire,
        hex: Hex,
    ) -> Result<(), Fault> {
        let (field, camp) = (self.field(position), position.phase.camp().enemy());
        field.check_fire(fire, camp, hex)?;
        require!(
            field.defensive_fire(fire).contains(&hex),
            fire.rule(),
            "{fire} cannot be aimed at {} in this battle",
            field.label(hex)
        );
        position.spend(fire, camp);
        if let Some(battle) = &mut position.battle {
            battle.backing = battle.backing.clone().with(fire, hex);
        }
        Ok(())
    }
}

impl Field<'_> {
    /// Whether a side may use support now. `hex` is the one fought over, or the one gassed.
    pub fn check_fire(&self, fire: Fire, camp: Camp, hex: Hex) -> Result<(), Fault> {
        self.game.check_arsenal(fire, camp)?;
        let (rule, position) = (fire.rule(), self.position);
        match fire {
            Fire::NavalGuns => {
                require!(!position.spent.naval_guns, rule, "the naval guns have fired this turn");
                let coastal = self.game.land.coast.contains(&hex);
                require!(coastal, rule, "{} is not on the coast", self.label(hex));
            }
            Fire::HeavyStrike => {
                require!(!position.spent.heavy_strike, rule, "{fire} has been used this turn");
            }
            Fire::Chemicals if camp == Camp::Coalition => {
                let allowed = !position.limited_responses.is_empty();
                require!(allowed, "13.6", "no limited response has been authorized");
                require!(
                    self.place(hex).is_none(),
                    "13.6",
                    "the Coalition does not use chemicals on a town or city"
                );
            }
            Fire::Chemicals => {}
        }
        Ok(())
    }

    /// Where the defender could aim support: for chemicals each hex of attackers,
    /// the strongest first; otherwise the hex under attack.
    pub fn defensive_fire(&self, fire: Fire) -> Vec<Hex> {
        let camp = self.position.phase.camp().enemy();
        let Ok(battle) = self.battle() else { return Vec::new() };
        let mut hexes = match fire {
            Fire::Chemicals => {
                strongest_hexes(&self.present(&battle.attackers), |piece| piece.factors().attack)
            }
            Fire::NavalGuns | Fire::HeavyStrike => vec![battle.hex],
        };
        hexes.retain(|hex| self.check_fire(fire, camp, *hex).is_ok());
        hexes
    }
}
