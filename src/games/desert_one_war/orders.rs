//! The orders that players write.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::special::Mission;
use crate::rules::{Name, Names, Trigger, Verb, Vocabulary};

/// The word that stands for every unit in `supply` and `refit`.
pub const ALL: &str = "all";

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// Each unit goes to its usual station, or as near as it may.
    Suggested,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Means {
    /// Over the terrain, paying its costs.
    Ground,
    /// One point a hex, from or to an airfield or base (13.1).
    Helicopter,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    /// Put every unit that waits to be placed where the suggestion has it.
    Setup {
        /// The layout to follow.
        setup: Layout,
    },
    /// Set up units or objective markers, or bring on reinforcements.
    Place {
        /// The units or markers.
        place: Names,
        /// Each takes the first of these places that will have it.
        at: Names,
    },
    /// Turn objective markers face up (18.2).
    Reveal {
        /// The markers, or the places that hold them. An empty list declines.
        reveal: Names,
    },
    /// Choose a base for air units that are flying (11.4).
    Land {
        /// The air units.
        land: Names,
        /// Each takes the first of these airfields that it can. "display" is its base off the map.
        at: Names,
    },
    /// Use Soviet or covert aid to replace an air unit or refit a ground unit (26.6).
    Restore {
        /// The first of these units that qualifies.
        restore: Names,
    },
    /// Pay for support, each unit the cheapest way (21.4).
    Supply {
        /// The units, or "all".
        supply: Names,
        /// Units to pay for before the rest. Otherwise the cheapest come first.
        #[serde(default, skip_serializing_if = "Names::is_empty")]
        first: Names,
        /// ATP to keep back for the rest of the turn.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        keep: Option<u32>,
        /// The most ATP to pay for any one unit that is not among `first`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at_most: Option<u32>,
    },
    /// Bring reduced units back to full strength (22.3).
    Refit {
        /// The units, or "all" for as many as can be afforded.
        refit: Names,
    },
    /// Send a SOF marker on a mission (19.3).
    Mission {
        /// What it is to do.
        mission: Mission,
        /// The first of these places in which the mission can be flown.
        at: Names,
        /// The SOF marker; without it, the first that is free.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        with: Option<Name>,
        /// The air unit that an airfield attack destroys; without it, the best.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Name>,
        /// The place, in or next to the mission's hex, where raised Kurds appear.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rally: Option<Name>,
    },
    /// Fly units in from the displays (7.2).
    Airlift {
        /// The units, in the order in which they land.
        airlift: Names,
        /// Each takes the first of these places that it can.
        to: Names,
    },
    /// Send air units on a mission (11.3).
    Fly {
        /// The air units.
        fly: Names,
        /// The first of these places that all can reach.
        to: Names,
        /// Pay to refuel those that would fall short (26.3).
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        refuel: bool,
    },
    /// Fight one hex's air combat ahead of the others (15.1).
    Dogfight {
        /// The place.
        dogfight: Name,
        /// Your units to take any loss, first to last.
        #[serde(default, skip_serializing_if = "Names::is_empty")]
        loss: Names,
    },
    /// Attack ground units from the air or the sea (16.0, 20.5).
    Strike {
        /// The place.
        strike: Name,
        /// The air units; without it, all that are overhead.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        with: Option<Names>,
        /// Add a surface action group's guns.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        gunfire: bool,
        /// Your units to take any loss, first to last.
        #[serde(default, skip_serializing_if = "Names::is_empty")]
        loss: Names,
    },
    /// Move one unit or stack (12.1, 13.1).
    Move {
        /// The units, all in one hex.
        #[serde(rename = "move")]
        units: Names,
        /// The first of these places that can be reached.
        to: Names,
        /// Places to pass through on the ground, in order.
        #[serde(default, skip_serializing_if = "Names::is_empty")]
        via: Names,
        /// Without it, on the ground if that is possible and otherwise by helicopter.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<Means>,
    },
    /// Land one amphibious group's load from the Staging Area (20.1).
    Sealift {
        /// Two marine units, or one unit of any type.
        sealift: Names,
        /// The first of these places that will do: the coast, or the sea beside an enemy.
        to: Names,
    },
    /// Take one amphibious group's load from a port back to the Staging Area (26.1).
    Withdraw {
        /// The units.
        withdraw: Names,
    },
    /// Attack one hex on the ground (17.1).
    Attack {
        /// The place.
        attack: Name,
        /// The attackers; without it, the strongest contingent's units beside the hex.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        with: Option<Names>,
        /// Make it a human wave (23.1).
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        human_wave: bool,
        /// The units to advance if the hex is cleared, as many as fit.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        advance: Option<Names>,
        /// Places for the second hex of that advance, best first (17.7.1).
        #[serde(default, skip_serializing_if = "Names::is_empty")]
        onward: Names,
        /// Your units to take any loss, first to last.
        #[serde(default, skip_serializing_if = "Names::is_empty")]
        loss: Names,
    },
    /// Say whether your aircraft attack the units that have moved under them (26.3).
    Interdict {
        /// Whether they attack.
        interdict: bool,
    },
    /// Name the units that take the loss at hand.
    Choose {
        /// Your units, first to last.
        choose: Names,
    },
    /// Say where the retreat at hand ends (17.6).
    Retreat {
        /// Each unit takes the first of these places that it can. Its own city means standing fast.
        retreat: Names,
        /// The units that this order is for; without it, all that must retreat.
        #[serde(default, skip_serializing_if = "Names::is_empty")]
        with: Names,
    },
    /// Advance after the combat at hand (17.7).
    Advance {
        /// The units, as many as fit.
        advance: Names,
        /// Places for the second hex, best first (17.7.1).
        #[serde(default, skip_serializing_if = "Names::is_empty")]
        onward: Names,
    },
}

/// What a standing order can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    Decline,
    Reveal,
    RevealIfBlood,
    Interdict,
    Choose,
    Land,
    Retreat,
    Advance,
}

const fn verb(key: &'static str, about: &'static str) -> Verb {
    Verb { key, about }
}

const DECLINE: Verb = verb("decline", "do nothing");
const CHOOSE: Verb = verb("choose", "the first unit in `prefer` that can be chosen");

pub const VOCABULARY: Vocabulary = Vocabulary {
    // `attack` stands before `advance`, which is also one of its keys.
    verbs: &[
        verb("setup", "Put every unit that waits to be placed where the suggestion has it."),
        verb("place", "Place units or markers, each in the first place of `at` that will have it."),
        verb("reveal", "Turn objective markers face up (18.2)."),
        verb(
            "land",
            "Choose a base for flying units; \"display\" is off the map. The rest go back where they came from, or to the nearest base (11.4).",
        ),
        verb(
            "restore",
            "Use foreign aid to replace an eliminated air unit, or to refit a unit on an airfield (26.6).",
        ),
        verb(
            "supply",
            "Pay for support the cheapest way: those in `first`, then the cheapest, keeping back `keep` ATP. With no such order, all are supplied; [] supplies none (21.4).",
        ),
        verb("refit", "Bring reduced units back to full strength, or \"all\" (22.3)."),
        verb(
            "mission",
            "Send a SOF marker on a recon, rescue or airfield-attack. All missions are rolled after the last is placed (19.3).",
        ),
        verb(
            "airlift",
            "Fly units in one by one. An airborne unit can open an empty airfield for the rest (7.2).",
        ),
        verb(
            "fly",
            "Send air units to a hex. They fight any aircraft and air defenses there, and stay until your next turn (11.3).",
        ),
        verb(
            "dogfight",
            "Fight one hex's air combat first. The others follow by themselves (15.1).",
        ),
        verb(
            "strike",
            "Attack the ground units under your aircraft; `gunfire = true` adds the SAG on the coast (16.0, 20.5).",
        ),
        verb(
            "move",
            "Move a unit or stack to the first place in `to` that it can reach, by the cheapest route, through `via`, or `by = \"helicopter\"`.",
        ),
        verb(
            "sealift",
            "Land two marine units, or one of any type, on the coast. Marines may stop at sea to assault (20.1, 20.4).",
        ),
        verb("withdraw", "Ship units from a port back to the Staging Area (26.1)."),
        verb(
            "attack",
            "Attack a hex. Without `with`, the strongest contingent beside it goes in. With an odds condition it goes in even if some units are missing.",
        ),
        verb(
            "interdict",
            "Attack the units that have moved under your aircraft (true), or let them pass (false) (26.3).",
        ),
        verb("choose", "Take the loss from the first of these units that can take it."),
        verb(
            "retreat",
            "Retreat each unit, or those in `with`, to the first of these hexes that is open; its own city means standing fast (17.6).",
        ),
        verb("advance", "Advance these units, as many as fit; [] stays put (17.7)."),
    ],
    triggers: &[
        Trigger {
            on: "objective-attacked",
            side: Some("opfor"),
            about: "Iranian units are attacked in a hex with a face-down marker (18.2). Default: reveal-if-blood.",
            actions: &[
                verb("reveal-if-blood", "turn it up only if it is the City of Blood"),
                verb("reveal", "turn it up, whatever it is"),
                DECLINE,
            ],
        },
        Trigger {
            on: "interdiction",
            side: None,
            about: "With the option, enemy units move under your aircraft (26.3). Default: interdict at 2:1 or better.",
            actions: &[verb("interdict", "with the units in `prefer`, or else all"), DECLINE],
        },
        Trigger {
            on: "take-loss",
            side: None,
            about: "A result reduces, eliminates, aborts or drives back one of several units of yours (17.5). Default: the one that costs least.",
            actions: &[CHOOSE],
        },
        Trigger {
            on: "rebase",
            side: None,
            about: "An air unit of yours aborts or has interdicted, and has several bases in range (11.4, 26.3). Default: the base it left, else the nearest.",
            actions: &[verb(
                "land",
                "at the first open base in `prefer`; \"display\" is off the map",
            )],
        },
        Trigger {
            on: "retreat",
            side: None,
            about: "A unit of yours has more than one way to retreat (17.6). Default: stand fast in a friendly city, else make for one, else go where enemies are fewest.",
            actions: &[verb(
                "retreat",
                "to the first open place in `prefer`; with none listed, do not stand fast",
            )],
        },
        Trigger {
            on: "advance",
            side: None,
            about: "Your attack clears the hex and its order has no `advance` (17.7). Default: only units at sea advance.",
            actions: &[
                verb("advance", "with the units in `prefer`, or else the strongest"),
                DECLINE,
            ],
        },
        Trigger {
            on: "overstacked",
            side: None,
            about: "A hex of yours is over its limit and loses a unit (8.5). Default: the one that costs least.",
            actions: &[CHOOSE],
        },
    ],
    unit_states: &["full", "reduced", "eliminated", "off-map", "flying", "untried", "moved"],
    results: &["A1", "A2", "AR", "D1", "D2", "D3", "DR", "E1", "advanced"],
};
