//! The hexes that politics closes to a nation (3.5, 3.9, AG 5.3).

use crate::BackToIraq;
use crate::rules::counters::{Camp, Nation};
use crate::rules::geography::Country;
use fieldpost_rules::Fault;
use fieldpost_rules::board::Hex;

/// Why politics keeps a unit out of a hex (3.5, 3.9).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoGo {
    Neutral(Country),
    /// Militant units may attack into Turkey, but not enter it.
    Turkey,
    Kurdish,
    SaudiAbroad,
    /// The Israelis may attack over a border, but stay in Iraq and Iran (AG 5.3).
    IsraeliAbroad,
}

impl BackToIraq {
    pub(crate) fn is_neutral(&self, hex: Hex) -> bool {
        self.scenario.neutral.contains(&self.land.country(hex))
    }

    /// Whether a hex is Kurdish territory in a scenario where that counts.
    pub(crate) fn kurds_hold(&self, hex: Hex) -> bool {
        self.scenario.kurds_hold_out && self.land.kurdish.contains(&hex)
    }

    pub(crate) fn no_go(&self, nation: Nation, hex: Hex) -> Option<NoGo> {
        let cell = self.land.map.cell(hex)?;
        let militant = nation.camp() == Camp::Militant;
        if self.scenario.neutral.contains(&cell.country) {
            Some(NoGo::Neutral(cell.country))
        } else if militant && cell.country == Country::Turkey {
            Some(NoGo::Turkey)
        } else if militant && !cell.has_road && self.kurds_hold(hex) {
            Some(NoGo::Kurdish)
        } else if nation == Nation::SaudiArabia
            && !matches!(cell.country, Country::SaudiArabia | Country::Kuwait)
        {
            Some(NoGo::SaudiAbroad)
        } else if nation == Nation::Israel && !matches!(cell.country, Country::Iraq | Country::Iran)
        {
            Some(NoGo::IsraeliAbroad)
        } else {
            None
        }
    }

    pub(crate) fn no_go_fault(&self, no_go: NoGo, hex: Hex) -> Fault {
        let why = match no_go {
            NoGo::Neutral(country) => format!("is in {country}, which is closed to both sides"),
            NoGo::Turkey => "is in Turkey, which Militant units may attack but not enter".into(),
            NoGo::Kurdish => "is Kurdish territory off the road, closed to Iraqi units".into(),
            NoGo::SaudiAbroad => {
                "is outside Saudi Arabia and Kuwait, where the Saudi army stays".into()
            }
            NoGo::IsraeliAbroad => "is outside Iraq and Iran, where the Israelis stay".into(),
        };
        let rule = if no_go == NoGo::IsraeliAbroad { "AG 5.3" } else { self.scenario.no_go_rule() };
        Fault::against(rule, format!("{} {why}", self.land.map.label(hex)))
    }
}
