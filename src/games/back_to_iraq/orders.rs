//! The orders that players write.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{Name, Names, Trigger, Verb, Vocabulary};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    /// Put every unit not yet placed where the suggested set-up has it.
    Setup {
        /// "suggested".
        setup: Name,
    },
    /// Set up units, or move some that were already set up.
    Place {
        place: Names,
        /// The first of these places that can take them.
        at: Names,
    },
    /// Answer the reconstitution check (9.2, 9.4).
    Reconstitution {
        /// "roll" or "discretionary".
        reconstitution: Name,
    },
    /// Choose the order of the Coalition's phases (5.3).
    Sequence {
        /// "move-first" or "fight-first".
        sequence: Name,
    },
    /// Turn mechanized units into infantry (10.21).
    Dismount { dismount: Names },
    /// Turn dismounted units back (10.21).
    Remount { remount: Names },
    /// Move one unit or stack.
    Move {
        #[serde(rename = "move")]
        units: Names,
        /// The first of these places that can be reached.
        to: Names,
        /// Places to pass through, in order.
        #[serde(default, skip_serializing_if = "Names::is_empty")]
        via: Names,
    },
    /// Place the aerial supply marker (8.13).
    AerialSupply { aerial_supply: Name },
    /// Attack one hex.
    Attack {
        attack: Name,
        /// The attackers; without it, every unit that can take part.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        with: Option<Names>,
        /// The units to advance if the hex is cleared, as many as fit.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        advance: Option<Names>,
        /// The enemy unit to lose a step on a DL1, best first.
        #[serde(default, skip_serializing_if = "Names::is_empty")]
        loss: Names,
    },
    /// Say whether the 101st supports the defence at hand (12.6).
    Support { support: bool },
    /// Retreat to the first of these places that is open (11.22).
    Retreat { retreat: Names },
    /// Name the defender that loses a step, or that survives a blocked retreat.
    Choose { choose: Names },
    /// Advance these units, as many as fit (11.23).
    Advance { advance: Names },
}

/// What a standing order can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    #[strum(serialize = "support-with-101st")]
    Support,
    AerialSupply,
    Decline,
    Retreat,
    Choose,
    Advance,
}

const DECLINE: Verb = Verb { key: "decline", about: "do nothing" };
const CHOOSE: Verb = Verb { key: "choose", about: "the first unit in `prefer` that is there" };

pub const VOCABULARY: Vocabulary = Vocabulary {
    // `attack` stands before `advance`, which is also one of its keys.
    verbs: &[
        Verb { key: "setup", about: "Accept the suggested set-up for every unit not yet placed." },
        Verb { key: "place", about: "Set up units in a hex, or shift some already placed." },
        Verb {
            key: "reconstitution",
            about: "\"roll\" (the default) risks losing the turn on a 5 or 6; \"discretionary\" gives up attacks and moves one hex (9.2, 9.4).",
        },
        Verb {
            key: "sequence",
            about: "\"fight-first\" shifts every attack one column right; with \"move-first\" minor powers attack with 1 (5.3). Left out, it follows your first move or attack.",
        },
        Verb {
            key: "dismount",
            about: "Before any move: US, UK or French mechanized units spend the turn becoming infantry, with halved factors and 4 movement (10.21).",
        },
        Verb {
            key: "remount",
            about: "Before any move: dismounted units spend the turn remounting (10.21).",
        },
        Verb {
            key: "move",
            about: "Move a unit or stack to the first place in `to` that it can reach, by the cheapest route or through `via`.",
        },
        Verb {
            key: "aerial_supply",
            about: "Supply one hex by air for the rest of the game turn (8.13).",
        },
        Verb {
            key: "attack",
            about: "Attack a hex. Without `with`, every unit that can joins in. With an odds condition it goes in even if some units are missing.",
        },
        Verb {
            key: "support",
            about: "Commit the 101st to this defence (true) or keep it back (false) (12.6).",
        },
        Verb { key: "retreat", about: "Retreat to the first of these hexes that is open (11.22)." },
        Verb { key: "choose", about: "Choose the first of these units that is there." },
        Verb {
            key: "advance",
            about: "Advance these units, as many as fit; [] stays put (11.23).",
        },
    ],
    triggers: &[
        Trigger {
            on: "attacked-unsupplied",
            side: Some("coalition"),
            about: "Units out of supply are attacked and the aerial supply marker is free (8.13). Default: aerial-supply.",
            actions: &[
                Verb { key: "aerial-supply", about: "supply the defenders by air" },
                DECLINE,
            ],
        },
        Trigger {
            on: "attacked",
            side: Some("coalition"),
            about: "Your units are attacked and the 101st could support them (12.6). Default: decline.",
            actions: &[
                Verb { key: "support-with-101st", about: "add its defense factor" },
                DECLINE,
            ],
        },
        Trigger {
            on: "retreat",
            side: None,
            about: "Your units have more than one way to retreat (11.22). Default: a city, else the hex with the fewest enemies beside it.",
            actions: &[Verb { key: "retreat", about: "to the first open place in `prefer`" }],
        },
        Trigger {
            on: "keep-one",
            side: Some("militant"),
            about: "Your stack cannot retreat and keeps one unit (11.22). Default: the best defender.",
            actions: &[CHOOSE],
        },
        Trigger {
            on: "take-loss",
            side: Some("coalition"),
            about: "Your stack could retreat only to a no-go hex and loses one step (3.5, 3.9). Default: the weakest two-step unit.",
            actions: &[CHOOSE],
        },
        Trigger {
            on: "inflict-loss",
            side: Some("militant"),
            about: "Your attack takes one step and its order has no `loss` (11.12). Default: a unit that it destroys, else the strongest.",
            actions: &[CHOOSE],
        },
        Trigger {
            on: "advance",
            side: None,
            about: "Your attack clears the hex and its order has no `advance` (11.23). Default: decline, except into Kuwait City.",
            actions: &[
                Verb { key: "advance", about: "with the units in `prefer`, or else the strongest" },
                DECLINE,
            ],
        },
    ],
    unit_states: &[
        "full",
        "reduced",
        "eliminated",
        "supplied",
        "unsupplied",
        "dismounted",
        "moved",
    ],
    results: &["DE", "DL1", "DR", "AS", "advanced", "crossed", "stranded"],
};
