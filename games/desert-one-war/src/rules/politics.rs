//! Who is at war, and who controls what (5.0 to 5.2).

use crate::DesertOneWar;
use crate::rules::counters::{Camp, Counter, Kind, Nation};
use crate::rules::field::Field;
use crate::rules::geography::Country;
use crate::rules::options::{Optional, Variant};
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Fault, SortedSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Neutral,
    /// Open to US and NATO forces, but not at war (26.6).
    Host,
    Belligerent(Camp),
}

/// Where each country stands, given the scenario and its variants.
#[derive(Clone, Copy)]
pub struct Politics {
    stances: [Stance; Country::COUNT],
    regional: bool,
}

impl Politics {
    pub fn stance(&self, country: Country) -> Stance {
        self.stances[country as usize]
    }

    pub fn side(&self, country: Country) -> Option<Camp> {
        match self.stance(country) {
            Stance::Belligerent(camp) => Some(camp),
            Stance::Neutral | Stance::Host => None,
        }
    }

    #[inline]
    pub fn side_of(&self, nation: Nation) -> Option<Camp> {
        match nation {
            Nation::Us | Nation::Nato | Nation::Israel => Some(Camp::Allied),
            Nation::Soviet => Some(if self.regional { Camp::Allied } else { Camp::Opfor }),
            Nation::Kurds => Some(if self.regional { Camp::Opfor } else { Camp::Allied }),
            Nation::ArabLeague | Nation::ArabGuerrillas => self.side(Country::Iraq),
            _ => self.side(nation.home()?),
        }
    }

    /// 5.2: whether a contingent may be in or over a country, or open water.
    pub fn admits(&self, nation: Nation, country: Country) -> bool {
        match self.stance(country) {
            Stance::Neutral => country == Country::None,
            Stance::Host => nation.is_western(),
            Stance::Belligerent(_) => true,
        }
    }
}

impl DesertOneWar {
    pub(crate) fn politics(&self, variants: &SortedSet<Variant>) -> Politics {
        let mut stances = [Stance::Neutral; Country::COUNT];
        let mut enlist = |countries: &[Country], stance| {
            for country in countries.iter().filter(|country| **country != Country::None) {
                if stances[*country as usize] == Stance::Neutral {
                    stances[*country as usize] = stance;
                }
            }
        };
        let (allied, opfor) = (Stance::Belligerent(Camp::Allied), Stance::Belligerent(Camp::Opfor));
        enlist(&self.scenario.allied, allied);
        enlist(&self.scenario.opfor, opfor);
        if variants.contains(&Variant::GulfFullSupport) {
            enlist(&Country::GULF_STATES, allied);
        }
        if variants.contains(&Variant::GulfLimitedSupport) {
            enlist(&Country::GULF_STATES, Stance::Host);
        }
        // 25.5, 25.6: the League brings in the Arab states that are still neutral.
        if variants.contains(&Variant::ArabLeague) {
            enlist(&[Country::Iraq], opfor);
            enlist(&Country::GULF_STATES, opfor);
        }
        Politics { stances, regional: self.scenario.regional }
    }
}

/// Why a ground unit may not be in a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    Water,
    Neutral,
    Enemy,
    Inland,
    Abroad,
    OutsideKurdistan,
}

impl Field<'_> {
    /// 5.0.
    pub fn controller(&self, hex: Hex) -> Option<Camp> {
        let (allied, opfor) = (self.presence(hex, Camp::Allied), self.presence(hex, Camp::Opfor));
        let country = self.site(hex).country;
        match self.politics.stance(country) {
            Stance::Neutral => None,
            Stance::Host => Some(Camp::Allied),
            _ if opfor.ground => Some(Camp::Opfor),
            _ if allied.ground || allied.seized => Some(Camp::Allied),
            _ if allied.western_zone && !opfor.zone => Some(Camp::Allied),
            Stance::Belligerent(camp) => Some(camp),
        }
    }

    /// What keeps a ground unit out of a hex. `from` is where it stands, if on the map.
    #[inline]
    pub fn bar(&self, counter: &Counter, from: Option<Hex>, hex: Hex) -> Option<Bar> {
        let site = self.site(hex);
        let enemy = self.politics.side_of(counter.nation).map(Camp::enemy);
        if !site.is_land() {
            Some(Bar::Water)
        } else if !self.politics.admits(counter.nation, site.country) {
            Some(Bar::Neutral)
        } else if enemy.is_some_and(|enemy| self.presence(hex, enemy).ground) {
            Some(Bar::Enemy)
        } else if counter.kind == Kind::Hovercraft {
            (!site.coast).then_some(Bar::Inland)
        } else if counter.nation == Nation::Kurds {
            (!site.kurdistan).then_some(Bar::OutsideKurdistan)
        } else {
            let abroad = from.is_some_and(|from| self.site(from).country != site.country);
            (counter.kind == Kind::Guerrilla && abroad).then_some(Bar::Abroad)
        }
    }

    #[inline]
    pub fn check_entry(&self, counter: &Counter, from: Option<Hex>, hex: Hex) -> Result<(), Fault> {
        self.bar(counter, from, hex).map_or(Ok(()), |bar| Err(self.barred(counter, hex, bar)))
    }

    fn barred(&self, counter: &Counter, hex: Hex, bar: Bar) -> Fault {
        let (id, place, country) = (counter.id, self.label(hex), self.site(hex).country);
        let (rule, message) = match bar {
            Bar::Water => ("12.5", format!("{place} is all water")),
            Bar::Neutral => ("5.2", format!("{place} is in {country}, which is closed to {id}")),
            Bar::Enemy => ("12.3", format!("{place} holds enemy ground units")),
            Bar::Inland => ("23.2", format!("{id} keeps to the coast, and {place} is inland")),
            Bar::Abroad => ("24.3", format!("{id} may not leave its country for {place}")),
            Bar::OutsideKurdistan => ("26.5", format!("{place} is outside Kurdistan")),
        };
        Fault::against(rule, message)
    }

    /// Whether 26.5 is in force, as it is in any game that may have Kurds.
    pub fn is_home_turf(&self, hex: Hex) -> bool {
        self.site(hex).kurdistan
            && (self.game.uses(Optional::HomeTurf)
                || self.game.uses(Optional::RaiseKurds)
                || self.position.has(Variant::KurdishRebellion))
    }
}
