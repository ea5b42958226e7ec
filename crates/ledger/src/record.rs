//! The state of a game's correspondence: who sits where, and what is held, proposed and due.
//! Every turn file carries it whole, so the referee needs only the latest.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Party;
use super::charter::Deadlines;
use super::digest::{Digest, Hash};
use super::keys::PublicKey;
use super::seal::Seal;
use fieldpost_rules::stored::is_default;
use fieldpost_rules::{Outcome, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// How many turn files have advanced play.
    pub k: u64,
    /// The hash of the referee's next link.
    pub next: Hash,
    /// The last turn file that advanced, held or amended play. Orders that answer an earlier one are stale.
    pub last_change: u64,
    /// The side that the position waits for.
    pub to_move: Option<Side>,
    pub seats: Vec<Seat>,
    pub hold: Option<Hold>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub motions: Vec<Motion>,
    /// The statements that are still sealed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seals: Vec<Seal>,
    /// For each component that was amended, the turn file that proposed its text.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub corrected: BTreeMap<String, u64>,
    /// What every later report and audit must mention.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Incident>,
    pub clock: Clock,
    pub ending: Option<Outcome>,
}

/// A player, a witness or the arbiter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    pub side: Party,
    pub key: PublicKey,
    /// That of its last file.
    pub seq: u64,
    /// The latest turn file that it has answered, and so must hold.
    pub seen: Option<u64>,
    /// The turn file that recorded its last orders.
    pub acted: Option<u64>,
    pub joined: bool,
    /// The digest of its join, kept until set-up is rolled.
    pub join: Option<Digest>,
    /// A witness's commitment to its next link.
    pub pledge: Option<Pledge>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub days_away: u32,
    #[schemars(with = "Option<String>")]
    pub back: Option<Timestamp>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub presence: Presence,
}

/// Whether a seat is still in a game that goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    #[default]
    Seated,
    /// It has resigned or forfeited during a hold, and leaves when that ends.
    Leaving,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pledge {
    pub next: Hash,
    /// The `seq` of the file that gave it.
    pub seq: u64,
}

/// What sets play going.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum PlayCause {
    SetUp,
    /// The file is in its author's annex to `turn_file`.
    Orders {
        side: Side,
        seq: u64,
        after: u64,
        digest: Digest,
        turn_file: u64,
    },
    Deadline {
        side: Side,
    },
}

/// Play that waits for the witnesses' links.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    /// The id of the turn file that began it; absent in that turn file itself.
    pub id: Option<Hash>,
    #[serde(rename = "spark")]
    pub cause: PlayCause,
    pub awaited: Vec<Party>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub links: BTreeMap<Party, Hash>,
}

/// A proposal that is open to votes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Motion {
    /// The SHA-256 of its signed text.
    pub hash: Hash,
    /// The turn file that publishes it.
    pub turn_file: u64,
    pub topic: Topic,
    /// The proposer first.
    pub agreed: Vec<Party>,
    /// The result that it would record.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Draw,
    Result,
    Abandon,
    GoBack,
    Position,
    Components,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Incident {
    Amended {
        turn_file: u64,
        topic: Topic,
        by_arbiter: bool,
    },
    /// The host gave a seat to another key, with neither the old key's nor the arbiter's consent.
    Seized {
        turn_file: u64,
        seat: Party,
    },
    /// The arbiter gave a seat to another key.
    Reseated {
        turn_file: u64,
        seat: Party,
    },
    /// This turn file is dated before the one that it follows.
    ClockWentBack {
        turn_file: u64,
    },
    /// A witness was replaced while a hold waited for its link.
    ReplacedInHold {
        turn_file: u64,
        seat: Party,
    },
    /// This turn file holds play only for links that were committed to when the rest of the dice's key could be known.
    Recommitted {
        turn_file: u64,
    },
    /// The witnesses of this turn file's play all left the game when the rest of the dice's key could be known.
    Unwitnessed {
        turn_file: u64,
    },
}

/// The time that each seat has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    /// When the game began to wait for what it now waits for.
    #[schemars(with = "String")]
    pub since: Timestamp,
    /// In format 1: the host's extension of the deadline.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_hours: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
    /// The furthest player turn that play has come to.
    pub player_turn: Option<u32>,
    /// A seat that has none has the charter's full time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accounts: Vec<Account>,
    /// The steps back that the referee's clock has taken, and has not yet made up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub falls: Vec<Fall>,
    /// The times from which it has leapt far ahead, and to which it may return.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<String>")]
    pub leaps: Vec<Timestamp>,
}

impl Clock {
    pub fn new(since: Timestamp) -> Self {
        let (extra_hours, paused, player_turn, accounts, falls, leaps) = Default::default();
        Self { since, extra_hours, paused, player_turn, accounts, falls, leaps }
    }
}

/// One seat's time for one thing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Account {
    pub side: Party,
    pub owed: Owed,
    /// What is left at `since`; below zero in the time of grace.
    pub seconds: i64,
    /// It does not run before this.
    #[schemars(with = "String")]
    pub since: Timestamp,
    pub running: bool,
    /// All that the host has added since it was renewed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_hours: u32,
    /// The turn file that last set it running, of which its owner must be told.
    pub asked_in: u64,
}

impl Account {
    /// One with the full time, not yet running.
    pub fn full(
        side: Party,
        owed: Owed,
        deadlines: &Deadlines,
        since: Timestamp,
        asked_in: u64,
    ) -> Self {
        let seconds = i64::from(deadlines.hours) * 3_600;
        Self { side, owed, seconds, since, running: false, extra_hours: 0, asked_in }
    }

    /// When it runs out, if it runs from `since` on.
    pub fn due(&self) -> Timestamp {
        self.since.checked_add(SignedDuration::from_secs(self.seconds)).unwrap_or(Timestamp::MAX)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Owed {
    /// Orders, or a join.
    Move,
    Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fall {
    #[schemars(with = "String")]
    pub from: Timestamp,
    #[schemars(with = "String")]
    pub to: Timestamp,
}

impl Record {
    pub fn seat(&self, party: Party) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.side == party)
    }

    /// Whether the host has stopped the clock of a game that goes on.
    pub fn is_paused(&self) -> bool {
        self.clock.paused && self.ending.is_none()
    }

    pub fn has_left(&self, party: impl Into<Party>) -> bool {
        self.seat(party.into()).is_some_and(|seat| seat.presence == Presence::Left)
    }

    /// The sides that have left a game which went on.
    pub fn departed(&self) -> Vec<Side> {
        let gone = self.seats.iter().filter(|seat| seat.presence == Presence::Left);
        gone.map(|seat| Side(seat.side.0)).collect()
    }

    /// Those whom a seal names and is still waiting for.
    pub fn lacking(&self, seal: &Seal) -> Vec<Side> {
        let has_sealed = |side: Side| {
            self.seals
                .iter()
                .any(|one| (one.side, &one.id, &one.with) == (side, &seal.id, &seal.with))
        };
        seal.with
            .iter()
            .copied()
            .filter(|side| !self.has_left(*side) && !has_sealed(*side))
            .collect()
    }

    /// Whose files play is waiting for.
    pub fn awaited(&self) -> Vec<Party> {
        let absent: Vec<Party> =
            self.seats.iter().filter(|seat| !seat.joined).map(|seat| seat.side).collect();
        match &self.hold {
            _ if self.ending.is_some() => Vec::new(),
            _ if !absent.is_empty() => absent,
            Some(hold) => hold.awaited.clone(),
            None => self.to_move.into_iter().map(Party::from).collect(),
        }
    }
}
