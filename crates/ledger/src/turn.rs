//! Turn files: the public record, signed by the referee.

use std::collections::BTreeMap;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Table;

use super::attachment::Attachment;
use super::charter::Charter;
use super::digest::{Digest, Hash, Signature};
use super::keys::PublicKey;
use super::record::Record;
use super::seal::SealEvent;
use super::{Edition, Format, Party};
use fieldpost_rules::table::Fact;
use fieldpost_rules::{Fault, Id, Played, Roll, SortedMap};

type AnyTable = BTreeMap<String, serde_json::Value>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Turn {
    pub format: Format,
    pub game: Id,
    pub number: u64,
    pub kind: Kind,
    /// The id of the turn file before: the SHA-256 of its signed text.
    pub prev: Option<Hash>,
    #[schemars(with = "String")]
    pub time: Timestamp,
    /// The revision of the game's rules that made it.
    pub revision: u32,
    /// In turn file 0 only.
    #[serde(flatten)]
    pub charter: Option<Charter>,
    /// The submission's public message.
    pub message: Option<String>,
    /// What the host did, when no file was submitted.
    pub act: Option<Act>,
    /// Revealed in the last turn file.
    pub seed: Option<Hash>,
    #[serde(rename = "submission", default, skip_serializing_if = "Vec::is_empty")]
    pub submissions: Vec<Submission>,
    pub dice: Option<DiceLog>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<Played<AnyTable>>")]
    pub moves: Vec<Played<Table>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<AnyTable>")]
    pub rulings: Vec<Table>,
    /// What came out of the secret state, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<Fact>,
    /// The statements that were sealed and opened.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seals: Vec<SealEvent>,
    #[schemars(with = "AnyTable")]
    pub position: Table,
    pub record: Record,
    /// The SHA-256 of each side's annex and of the referee's.
    pub annexes: SortedMap<Party, Hash>,
}

impl Turn {
    /// The fingerprint of the file or the act that it answers.
    pub fn answers(&self) -> Result<Option<Hash>, Fault> {
        let file = self.submissions.first().map(|file| file.digest.fingerprint());
        file.map(Ok).or(self.act.map(|act| act.fingerprint())).transpose()
    }

    pub fn attachments(&self) -> impl Iterator<Item = &Attachment> {
        self.submissions.iter().flat_map(|file| &file.attachments)
    }

    pub fn edition(&self) -> Edition {
        Edition { format: self.format, revision: self.revision }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    Charter,
    Join,
    /// Standing orders, seals, attachments, a message or an address.
    Note,
    Hold,
    Link,
    Play,
    Resignation,
    Proposal,
    Vote,
    Amendment,
    Replacement,
    Clock,
    Forfeit,
    Abandonment,
}

/// Something that the host does on their own authority.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Act {
    /// Call a player late.
    Deadline {
        side: Party,
    },
    Extend {
        hours: u32,
    },
    Pause,
    Resume,
    /// Set the deadlines afresh after the clock has jumped.
    Reset,
    /// Give a seat to another key without consent.
    Seize {
        seat: Party,
        key: PublicKey,
    },
    Abandon,
}

impl Act {
    pub fn fingerprint(&self) -> Result<Hash, Fault> {
        fieldpost_rules::writing::document(self).map(Hash::of)
    }
}

/// A file that the referee accepted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Submission {
    pub side: Party,
    pub seq: u64,
    /// The number of the turn file that it answers.
    pub after: u64,
    /// Whether it is a sealed file with orders.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub orders: bool,
    pub digest: Digest,
    /// The Ed25519 signature from its SSHSIG armour.
    pub signature: Signature,
    /// Its signed text, unless it is sealed.
    pub text: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attachments: Vec<Attachment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DiceLog {
    /// In the charter: the commitment to the seed.
    pub commitment: Option<Hash>,
    pub k: Option<u64>,
    pub link: Option<Hash>,
    /// The hash of the next link.
    pub next: Hash,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub digests: Vec<Digest>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub witness_links: Vec<Hash>,
    #[serde(default)]
    pub rolls: Vec<Roll>,
}

impl DiceLog {
    pub fn key(&self) -> Option<Hash> {
        Some(super::dice::key(self.link?, &self.digests, &self.witness_links))
    }
}

/// A turn file whose signature has been checked.
#[derive(Clone, Debug)]
pub struct Issued {
    pub turn: Turn,
    pub id: Hash,
}
