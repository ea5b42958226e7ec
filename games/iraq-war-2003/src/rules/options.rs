//! The optional rules (16.0).

use fieldpost_rules::{Choice, SortedSet, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Optional {
    Palace,
    Paratroops,
    Artillery,
    AntiAir,
    NationalSupport,
    Sandstorms,
    Railroad,
    Reinforcements,
    Mountains,
    Turkey,
    SameDivision,
}

impl Optional {
    pub fn chosen(terms: &Terms) -> SortedSet<Self> {
        let recommended = [Self::Paratroops, Self::Artillery, Self::AntiAir, Self::NationalSupport];
        let recommended = recommended.into_iter().filter(|_| terms.has("recommended"));
        terms.options.iter().filter_map(|id| id.as_str().parse().ok()).chain(recommended).collect()
    }
}

pub const OPTIONS: &[Choice] = &[
    Choice { id: "recommended", name: "The four recommended options (16.2 to 16.5)" },
    Choice { id: "palace", name: "Bombing the Presidential Palace (16.1)" },
    Choice { id: "paratroops", name: "One paratroop drop (16.2)" },
    Choice { id: "artillery", name: "Artillery support (16.3)" },
    Choice { id: "anti-air", name: "The Iraqi anti-air unit (16.4)" },
    Choice { id: "national-support", name: "Ground support depends on nationality (16.5)" },
    Choice { id: "sandstorms", name: "Sandstorms (16.6)" },
    Choice { id: "railroad", name: "Iraqi rail transport (16.7)" },
    Choice { id: "reinforcements", name: "US reinforcements (16.8)" },
    Choice { id: "mountains", name: "The Kurdish areas are mountains (16.9)" },
    Choice { id: "turkey", name: "Turkish intervention (16.10)" },
    Choice { id: "same-division", name: "Divisions fight apart (16.11)" },
];
