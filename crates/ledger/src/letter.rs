//! A file from a player, a witness or the arbiter.

use std::collections::BTreeMap;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::de::{DeTable, DeValue};

use super::attachment::{self, Attachment};
use super::digest::Hash;
use super::keys::PublicKey;
use super::{Format, Party, check_format};
use fieldpost_rules::reading::{self, Problem};
use fieldpost_rules::seals::{OPEN, SEAL};
use fieldpost_rules::words::list;
use fieldpost_rules::{Fault, Id, Name, Side};

const LONGEST_MESSAGE: usize = 4_000;
const SHORTEST_SALT: usize = 32;

/// A file's keys, apart from its orders and standing orders.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fields {
    /// 1, or 2 for a file that only a turn file of format 2 or later may accept.
    format: Format,
    /// The game's own id, from its charter.
    game: Id,
    /// Who signs.
    side: Party,
    /// Rises with each file from this signer.
    seq: u64,
    /// The id of the turn file that this answers.
    after: Hash,
    /// At least 32 hex digits. `fieldpost sign` adds it.
    salt: Option<String>,
    /// Words for everyone who follows the game.
    message: Option<String>,
    /// Files that go with this one, for everyone who follows the game. `--attach` adds them.
    #[serde(default)]
    attach: Vec<Attachment>,
    /// A new mail address, which only the referee sees until the game ends.
    address: Option<String>,
    /// The time zone for deadlines, such as "Europe/Paris".
    zone: Option<String>,
    /// Accept the charter. This is each player's and witness's first file.
    #[serde(default)]
    join: bool,
    /// Give up the game.
    #[serde(default)]
    resign: bool,
    /// Stop your clock for this many days.
    away_days: Option<u32>,
    /// For a witness: the id of the turn file that began the hold.
    hold: Option<Hash>,
    /// For a witness: its link. `fieldpost sign` adds it.
    link: Option<Hash>,
    /// For a witness: the hash of its next link. `fieldpost sign` adds it.
    next: Option<Hash>,
    /// Tell a recovering referee that `after` is the latest turn file you hold.
    #[serde(default)]
    latest: bool,
    /// Ask the other players, or the arbiter, to agree to something.
    propose: Option<Proposal>,
    vote: Option<Vote>,
    /// Hand a seat to another key.
    replace: Option<Replacement>,
    #[schemars(skip)]
    order: Option<toml::Value>,
    #[schemars(skip)]
    standing: Option<toml::Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Proposal {
    Draw,
    /// End the game with this result, and reveal it.
    Result {
        /// None if nobody wins.
        #[serde(default)]
        winners: Vec<Side>,
        /// Such as "Paris has fallen".
        reason: Option<String>,
    },
    /// End the game with no result, and reveal it.
    Abandon,
    /// Go back to the position after this turn file.
    GoBack(u64),
    /// Lay these keys over the public position.
    Position(#[schemars(with = "BTreeMap<String, serde_json::Value>")] toml::Table),
    /// The new text of component files, by name.
    Components(BTreeMap<String, String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Vote {
    /// The SHA-256 of the proposal's signed text.
    pub proposal: Hash,
    pub agree: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Replacement {
    pub seat: Party,
    pub key: PublicKey,
    /// The newcomer's mail address. It is published with the rest.
    pub address: Option<String>,
}

/// What a file does. All but the first are published whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Business {
    /// Orders, standing orders, seals, a message or an address.
    Sealed {
        orders: bool,
        standing: bool,
        /// Whether its `[[order]]` blocks only seal statements, which is no play.
        seals: bool,
    },
    Join {
        next: Option<Hash>,
    },
    Resign,
    Away {
        days: u32,
    },
    /// The link and the next commitment are absent until the file is signed.
    Link {
        hold: Hash,
        link: Option<Hash>,
        next: Option<Hash>,
    },
    Latest,
    Propose(Proposal),
    Vote(Vote),
    Replace(Replacement),
}

#[derive(Clone, Debug)]
pub struct Letter {
    pub format: Format,
    pub game: Id,
    pub side: Party,
    pub seq: u64,
    pub after: Hash,
    pub salted: bool,
    pub message: Option<String>,
    pub attachments: Vec<Attachment>,
    pub address: Option<String>,
    pub zone: Option<String>,
    pub business: Business,
    /// Whether any order is a `seal` or an `open`.
    pub has_sealings: bool,
    /// The new standing orders, not yet checked.
    pub standing: Option<toml::Value>,
    /// Where each top-level key and its value stand.
    pub spans: BTreeMap<String, Range<usize>>,
}

impl Letter {
    pub fn read(text: &str) -> Result<Self, Vec<Problem>> {
        let document = reading::parse(text)?.into_inner();
        let span_of =
            |(key, value): (&toml::Spanned<std::borrow::Cow<'_, str>>, &toml::Spanned<_>)| {
                (key.get_ref().to_string(), key.span().start..value.span().end.max(key.span().end))
            };
        let spans: BTreeMap<String, Range<usize>> = document.iter().map(span_of).collect();
        let point = |fault: Fault| Problem {
            span: fault.word.as_ref().and_then(|key| spans.get(key)).cloned(),
            fault,
        };
        recognise(&document).map_err(|fault| vec![point(fault)])?;
        let mut problems = Vec::new();
        let fields: Option<Fields> = reading::lenient(document, 0..0, &mut problems);
        let Some(fields) = fields else { return Err(problems) };
        let business = fields.business().map_err(|fault| problems.push(point(fault)));
        problems.extend(fields.faults().into_iter().map(point));
        let (Ok(business), true) = (business, problems.is_empty()) else { return Err(problems) };
        let mut blocks = fields.order.iter().filter_map(toml::Value::as_array).flatten();
        let has_sealings = blocks.any(|block| block.get(SEAL).or(block.get(OPEN)).is_some());
        let Fields {
            format,
            game,
            side,
            seq,
            after,
            salt,
            message,
            attach,
            address,
            zone,
            standing,
            ..
        } = fields;
        let side = Party(Id::of(&side.0.as_str().to_lowercase()));
        Ok(Self {
            format,
            game,
            side,
            seq,
            after,
            salted: salt.is_some(),
            message,
            attachments: attach,
            address,
            zone,
            business,
            has_sealings,
            standing,
            spans,
        })
    }

    /// Points a fault at the top-level key that is its word.
    pub fn locate(&self, fault: Fault) -> Problem {
        Problem { span: fault.word.as_ref().and_then(|key| self.spans.get(key)).cloned(), fault }
    }

    pub fn is_sealed(&self) -> bool {
        matches!(self.business, Business::Sealed { .. })
    }

    pub fn has_orders(&self) -> bool {
        matches!(self.business, Business::Sealed { orders: true, .. })
    }
}

/// Tells apart the files that are not a player's at all.
fn recognise(document: &DeTable<'_>) -> Result<(), Fault> {
    let format = document
        .get("format")
        .and_then(|value| value.get_ref().as_integer()?.as_str().parse().ok());
    check_format(format).map_err(|fault| fault.word("format"))?;
    if document.contains_key("file") {
        Err(Fault::new("this is a packet, not an order file")
            .help("`fieldpost receive` takes packets"))
    } else if document.contains_key("number") && document.contains_key("kind") {
        Err(Fault::new("this is a turn file, not an order file"))
    } else if document.get("attach").is_some_and(|given| names_only(given.get_ref())) {
        Err(Fault::new("an attachment is fixed by its hash, which a name alone does not give")
            .help("remove this line, and sign with `--attach FILE`")
            .word("attach"))
    } else if ["format", "game", "side", "seq", "after"]
        .iter()
        .all(|key| !document.contains_key(*key))
    {
        Err(Fault::new("this file lacks the lines that say which game and turn it is for")
            .help("start from `fieldpost orders -o FILE`, and keep its first five keys at the top"))
    } else {
        Ok(())
    }
}

fn names_only(given: &DeValue<'_>) -> bool {
    given.is_str()
        || given.as_array().is_some_and(|all| all.iter().any(|one| one.get_ref().is_str()))
}

/// Whether an `[[order]]` block seals a statement, whatever comes of the others.
fn is_plain_seal(block: &toml::Value) -> bool {
    block.get(SEAL).is_some() && block.get("if").is_none() && block.get("unless").is_none()
}

impl Fields {
    fn business(&self) -> Result<Business, Fault> {
        let blocks = self.order.as_ref().map(toml::Value::as_array);
        let orders = blocks.is_some_and(|all| all.is_none_or(|all| !all.iter().all(is_plain_seal)));
        let seals = !orders && blocks.flatten().is_some_and(|all| !all.is_empty());
        let standing = self.standing.is_some();
        let private = orders || seals || standing || self.address.is_some() || self.zone.is_some();
        let (link, next) = (self.link, self.next);
        let kinds = [
            (
                "orders, standing orders or an address",
                private.then_some(Business::Sealed { orders, standing, seals }),
            ),
            ("join", self.join.then_some(Business::Join { next })),
            ("resign", self.resign.then_some(Business::Resign)),
            ("away_days", self.away_days.map(|days| Business::Away { days })),
            ("hold", self.hold.map(|hold| Business::Link { hold, link, next })),
            ("latest", self.latest.then_some(Business::Latest)),
            ("propose", self.propose.clone().map(Business::Propose)),
            ("vote", self.vote.map(Business::Vote)),
            ("replace", self.replace.clone().map(Business::Replace)),
        ];
        let (names, mut found): (Vec<&str>, Vec<Business>) =
            kinds.into_iter().filter_map(|(name, business)| Some((name, business?))).unzip();
        match (found.pop(), names.as_slice()) {
            (Some(business), [_]) => Ok(business),
            (Some(_), [.., last]) => Err(Fault::new(format!("one file cannot hold {}", list(&names)))
                .help(format!("`{last}` is published whole, so send it in a file of its own"))
                .word(last)),
            _ if self.message.is_some() || !self.attach.is_empty() => {
                Ok(Business::Sealed { orders, standing, seals })
            }
            _ => Err(Fault::new("this file gives no orders").help(
                "remove the `#` from the orders you want; to do nothing, write [[order]] and `pass = true`",
            )),
        }
    }

    fn faults(&self) -> Vec<Fault> {
        let weak = |salt: &String| {
            salt.len() < SHORTEST_SALT || !salt.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        let long = |message: &String| message.chars().count() > LONGEST_MESSAGE;
        let checks = [
            (
                self.salt.as_ref().is_some_and(weak),
                "salt",
                format!("the salt must be at least {SHORTEST_SALT} hex digits"),
            ),
            (
                self.message.as_ref().is_some_and(long),
                "message",
                format!("a message may have at most {LONGEST_MESSAGE} characters"),
            ),
            (
                self.address.as_deref().is_some_and(|address| !is_address(address)),
                "address",
                "this is not a mail address".to_owned(),
            ),
            (
                self.replace
                    .iter()
                    .flat_map(|new| &new.address)
                    .any(|address| !is_address(address)),
                "replace",
                "its `address` is not a mail address".to_owned(),
            ),
            (
                self.link.is_some() && self.hold.is_none(),
                "link",
                "a link needs the `hold` that it is for".to_owned(),
            ),
        ];
        checks
            .into_iter()
            .filter(|(wrong, ..)| *wrong)
            .map(|(_, key, why)| Fault::new(why).word(Name::of(key)))
            .chain(attachment::check(&self.attach).err().map(|fault| fault.word("attach")))
            .collect()
    }
}

/// Whether text is a bare mail address, with nothing that could reach into a header.
pub fn is_address(text: &str) -> bool {
    text.parse::<lettre::Address>().is_ok()
}

pub fn check_address(text: &str) -> Result<(), Fault> {
    if is_address(text) {
        Ok(())
    } else {
        Err(Fault::new(format!("{text:?} is not a mail address")))
    }
}
