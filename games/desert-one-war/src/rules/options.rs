//! The optional rules (26.1 to 26.5) and the scenario variants (26.6).

use serde::{Deserialize, Serialize};

use fieldpost_rules::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Optional {
    LightUnits,
    CarrierAirmobile,
    AirAssaults,
    AirmobileSupply,
    AmphibiousSupply,
    AmphibiousWithdrawal,
    RaiseKurds,
    SeizeTargets,
    Interdiction,
    CloseAirSupport,
    AerialRefueling,
    Tricap,
    HomeTurf,
    RolledVariants,
}

/// In the order in which they are rolled for.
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
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Variant {
    ArabLeague,
    SuezClosed,
    SovietIntervention,
    NatoSupport,
    IsraeliIntervention,
    PakistaniSupport,
    HostageCaper,
    ForwardBasing,
    HeightenedAlert,
    CovertSupport,
    KurdishRebellion,
    GulfLimitedSupport,
    GulfFullSupport,
}

impl Variant {
    pub fn name(self) -> &'static str {
        let choice = OPTIONS.iter().find(|choice| choice.id == <&str>::from(self));
        choice.map_or("", |choice| choice.name.trim_end_matches(" (26.6)"))
    }
}

const fn option(id: &'static str, name: &'static str) -> Choice {
    Choice { id, name }
}

pub const OPTIONS: &[Choice] = &[
    option("light-units", "Rangers and guerrillas are light units (26.1)"),
    option("carrier-airmobile", "Helicopters fly in from the fleet (26.1)"),
    option("air-assaults", "Air assaults from sea hexes (26.1)"),
    option("airmobile-supply", "Airmobile units trace support by air (26.1)"),
    option("amphibious-supply", "Amphibious units trace support by sea (26.1)"),
    option("amphibious-withdrawal", "Amphibious withdrawal (26.1)"),
    option("raise-kurds", "SOF raise Kurdish guerrillas (26.2)"),
    option("seize-targets", "SOF seize oilfields, ports and airfields (26.2)"),
    option("interdiction", "Interdiction (26.3)"),
    option("close-air-support", "Marine close air support (26.3)"),
    option("aerial-refueling", "Aerial refueling (26.3)"),
    option("tricap", "The TRICAP division (26.4)"),
    option("home-turf", "Kurdistan is home turf to Kurds alone (26.5)"),
    option("rolled-variants", "Roll for each variant that is not chosen (26.6)"),
    option("arab-league", "Arab League intervention (26.6)"),
    option("suez-closed", "Suez Canal closed (26.6)"),
    option("soviet-intervention", "Soviet intervention (26.6)"),
    option("nato-support", "NATO support (26.6)"),
    option("israeli-intervention", "Israeli intervention (26.6)"),
    option("covert-support", "Covert support for Iran (26.6)"),
    option("pakistani-support", "Pakistani support (26.6)"),
    option("hostage-caper", "Hostage caper (26.6)"),
    option("forward-basing", "Forward US basing (26.6)"),
    option("kurdish-rebellion", "Kurdish rebellion (26.6)"),
    option("heightened-alert", "Heightened US alert (26.6)"),
    option("gulf-limited-support", "Limited Gulf support (26.6)"),
    option("gulf-full-support", "Full Gulf support (26.6)"),
];
