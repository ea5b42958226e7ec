//! The orders that the player writes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::counters::Asset;
use super::moves::{Means, Work};
use super::position::is_blank;
use super::rulings::RESULTS;
use crate::board::Odds;
use crate::rules::{Name, Names, Trigger, Verb, Vocabulary};

/// How many dice to fire (16.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Volume {
    /// Enough to expect one hit for each Iraqi unit.
    Measured,
    /// Half as many again.
    Heavy,
    /// Every die, whatever the overkill.
    All,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// The set-up that comes with the counters.
    Suggested,
}

/// Fight a battle. Whatever the plan leaves out is left to standing orders.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BattlePlan {
    /// The space where the battle is fought.
    pub attack: Name,
    /// The air strikes to commit, as far as you have them.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub air: Option<u8>,
    /// How hard to fire in each round.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub fire: Option<Volume>,
    /// The most dice to fire in a round.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub dice: Option<u16>,
    /// The Iraqi units to hit first; after them, the strongest.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub targets: Option<Names>,
    /// Your units to take hits first. Name a unit twice to lose both its steps.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub losses: Option<Names>,
    /// Whether to fight a second round.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub fight_on: Option<bool>,
    /// Fight a second round only if your strength to Iraq's is at least this.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub fight_on_at: Option<Odds>,
    /// The spaces to withdraw to, best first.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub withdraw: Option<Names>,
    /// The spaces to pursue to, best first. An empty list holds the ground.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub pursue: Option<Names>,
    /// The units that pursue; without it, all that can.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub with: Option<Names>,
    /// The air strikes for a rolling attack, which otherwise follows this plan.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub rolling_air: Option<u8>,
}

/// Move units one at a time, each to the first space that it can reach.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveOrder {
    /// Combat units, which move in the maneuver phase, or else logistics units.
    #[serde(rename = "move")]
    pub units: Names,
    /// Spaces or bases, best first.
    pub to: Names,
    /// Spaces to pass through.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub via: Names,
    /// How to go; without it, the first way that serves.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub by: Option<Means>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    /// Pay and roll to activate bases (42.4).
    Activate {
        /// The bases to try, in order.
        activate: Names,
    },
    /// Place every starting unit that is not yet placed.
    Setup {
        /// Which set-up to use.
        setup: Layout,
    },
    /// Place starting units, or shift some that are placed (43.4).
    Place {
        /// The units.
        place: Names,
        /// Each goes to the first of these places that can take it.
        at: Names,
    },
    /// Buy Peshmerga during the set-up (43.5).
    Recruit {
        /// A Kurdish space for each unit.
        recruit: Names,
    },
    /// Buy units, or buy back eliminated ones (10.2, 10.4).
    Mobilize {
        /// The units.
        mobilize: Names,
        /// Bases, best first; without it, the first that can take each unit.
        #[serde(default, skip_serializing_if = "is_blank")]
        at: Names,
    },
    /// Bring reduced units back to full strength (10.3).
    Refit {
        /// The units.
        refit: Names,
    },
    /// Buy support assets (10.5).
    Buy {
        /// The kind of asset.
        buy: Asset,
        /// How many; without it, one.
        #[serde(default, skip_serializing_if = "is_blank")]
        count: Option<u8>,
    },
    /// Make this turn's joint strike on Iraqi command (9.2).
    Strike {
        /// How many air strikes to commit.
        strike: u8,
        /// How many SOF teams to commit.
        #[serde(default, skip_serializing_if = "is_blank")]
        sof: u8,
    },
    /// Place all of this turn's ISR assets (11.2).
    Isr {
        /// The spaces to watch, with one asset each.
        isr: Names,
    },
    /// Place an engineer asset at the start of a phase (35.0).
    Engineer {
        /// A space with a unit that is in support.
        engineer: Name,
        /// What it is to do.
        work: Work,
        /// The far end of the bridge to repair; without it, any blown bridge at the space.
        #[serde(default, skip_serializing_if = "is_blank")]
        toward: Option<Name>,
    },
    Move(MoveOrder),
    Attack(BattlePlan),
    /// Place all of this turn's SOF teams (24.2). Missions that cannot be flown are left out.
    Capture {
        /// The spaces whose targets to seize, best first.
        capture: Names,
        /// The spaces in which to raise Peshmerga, with the teams left over.
        #[serde(default, skip_serializing_if = "is_blank")]
        guerrillas: Names,
    },
    /// Send all of this turn's SOF teams to raise Peshmerga (24.3).
    Guerrillas {
        /// The spaces, best first.
        guerrillas: Names,
    },
    /// Answer the victory check, when you hold every stronghold (4.2).
    Declare {
        /// Whether to end the game.
        declare: bool,
    },
    /// Commit air strikes to the battle at hand (31.2).
    Air {
        /// How many.
        air: u8,
        /// The dice to roll; without it, all that they have.
        #[serde(default, skip_serializing_if = "is_blank")]
        dice: Option<u16>,
    },
    /// Fire in this round of the battle (16.7).
    Dice {
        /// How many dice.
        dice: u16,
    },
    /// Say which Iraqi units your hits eliminate (16.3).
    Targets {
        /// The units to hit first; after them, the strongest.
        targets: Names,
    },
    /// Say which of your units take the hits (16.3).
    Losses {
        /// The units to take hits first. Name a unit twice to lose both its steps.
        losses: Names,
    },
    /// Decide on a second round (15.3).
    FightOn {
        /// Whether to fight it.
        fight_on: bool,
    },
    /// Withdraw from the battle (19.2), or out of a crowded space (14.5).
    Withdraw {
        /// Spaces, best first.
        withdraw: Names,
        /// The units to leave a crowded space, best first; without it, the weakest.
        #[serde(default, skip_serializing_if = "is_blank")]
        with: Names,
    },
    /// Pursue after the battle just won (20.3).
    Pursue {
        /// Spaces, best first. An empty list holds the ground.
        pursue: Names,
        /// The units that pursue; without it, all that can.
        #[serde(default, skip_serializing_if = "is_blank")]
        with: Option<Names>,
    },
    /// Find a base for a FARP that the enemy has reached (22.7).
    Rebase {
        /// Activated bases, best first.
        rebase: Names,
    },
    /// Choose which counterattack to fight next (28.2).
    Battle {
        /// Spaces, best first.
        battle: Names,
    },
}

/// What a standing order can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    Commit,
    Withhold,
    Measured,
    Heavy,
    All,
    Dice,
    Hit,
    Take,
    Fight,
    Withdraw,
    Pursue,
    Advance,
    Hold,
    Shed,
    Rebase,
    First,
    Declare,
    PlayOn,
}

const fn verb(key: &'static str, about: &'static str) -> Verb {
    Verb { key, about }
}

const fn trigger(on: &'static str, about: &'static str, actions: &'static [Verb]) -> Trigger {
    Trigger { on, side: None, about, actions }
}

const WITHDRAW: Verb = verb("withdraw", "withdraw, to the first open space in `prefer`");

pub const VOCABULARY: Vocabulary = Vocabulary {
    // A block is read as the first of these keys that it has.
    verbs: &[
        verb("activate", "Pay and roll to activate bases (42.4)."),
        verb("setup", "Place every starting unit that is not yet placed."),
        verb("place", "Place starting units, each in the first place that can take it (43.4)."),
        verb("recruit", "Buy a Peshmerga unit for each Kurdish space listed (43.5)."),
        verb("strike", "Send air strikes and SOF teams against Iraqi command (9.2)."),
        verb("mobilize", "Buy units, or buy back eliminated ones (10.2)."),
        verb("refit", "Bring reduced units back to full strength (10.3)."),
        verb("buy", "Buy support assets: air, sof, isr or engineer (10.5)."),
        verb("isr", "Look into spaces, with one ISR asset each (11.2)."),
        verb("engineer", "Place an engineer asset for mobility, assault or bridge (35.0)."),
        verb("move", "Move units, each to the first space that it can reach (12.0, 13.0, 22.0)."),
        verb("attack", "Fight a battle to a plan. Every key but the first may be left out (15.3)."),
        verb("capture", "Send SOF teams after revealed targets, and to raise Peshmerga (24.0)."),
        verb("guerrillas", "Send SOF teams to raise Peshmerga (24.3)."),
        verb("declare", "End the game at the victory check, if you hold every stronghold (4.2)."),
        verb("air", "Commit air strikes to this battle (31.2)."),
        verb("dice", "Fire this many dice (16.7)."),
        verb("targets", "Eliminate these Iraqi units first (16.3)."),
        verb("losses", "Put the hits on these units first (16.3)."),
        verb("fight_on", "Fight a second round, or withdraw (15.3)."),
        verb("withdraw", "Withdraw to the first of these spaces that is open (19.2, 14.5)."),
        verb("pursue", "Pursue to the first of these spaces that is open (20.3)."),
        verb("rebase", "Put the FARP in a base (22.7)."),
        verb("battle", "Fight this counterattack next (28.2)."),
    ],
    triggers: &[
        trigger(
            "air-support",
            "A battle starts and you have air strikes ready. By default one goes in for every two Iraqi units.",
            &[
                verb("commit", "commit the number in `prefer`, or else all"),
                verb("withhold", "commit none"),
            ],
        ),
        trigger(
            "fire",
            "Your units fire, and each hit too many costs 1 VP. The default is measured fire, then heavy fire in the second round.",
            &[
                verb("measured", "enough dice to expect one hit for each Iraqi unit"),
                verb("heavy", "half as many again"),
                verb("all", "every die"),
                verb("dice", "at most the number in `prefer`"),
            ],
        ),
        trigger(
            "targets",
            "You have fewer hits than there are Iraqi units. By default the strongest go.",
            &[verb("hit", "eliminate the units in `prefer` first")],
        ),
        trigger(
            "losses",
            "Iraq has hit you. By default full units are reduced before any is eliminated.",
            &[verb("take", "put the hits on the units in `prefer` first")],
        ),
        trigger(
            "fight-on",
            "The first round settled nothing. By default you fight on.",
            &[verb("fight", "fight a second round"), WITHDRAW],
        ),
        trigger(
            "withdrawal",
            "A battle is drawn and you must leave. By default you go where there is room, and friends.",
            &[WITHDRAW],
        ),
        trigger(
            "pursuit",
            "You have won an attack. By default you hold the ground.",
            &[
                verb("pursue", "pursue with all that can, to the first open space in `prefer`"),
                verb("advance", "pursue with all that can, one space towards Baghdad"),
                verb("hold", "stay"),
            ],
        ),
        trigger(
            "overstack",
            "A phase has ended with too many units in a space. By default the weakest withdraws.",
            &[verb("shed", "withdraw the units in `prefer` first")],
        ),
        trigger(
            "rebase",
            "The enemy has reached a FARP. By default it goes to the base with the most vectors.",
            &[verb("rebase", "go to the first activated base in `prefer`")],
        ),
        trigger(
            "next-battle",
            "Iraq is counterattacking in several spaces. By default the most valuable is first.",
            &[verb("first", "fight in the spaces in `prefer` first")],
        ),
        trigger(
            "victory",
            "You hold every stronghold at the victory check. By default you play on.",
            &[verb("declare", "end the game"), verb("play-on", "go on")],
        ),
    ],
    unit_states: &["full", "reduced", "supported", "unsupported", "moved", "off-map"],
    results: RESULTS,
};
