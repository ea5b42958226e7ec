//! A host's powers over one game, as officers use them. Each use goes in its record and in the minutes.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::library::Open;
use crate::lost_keys::WAITING_DAYS;
use crate::members::Member;
use crate::refusal;
use crate::summary::Seated;
use crate::visit::Visit;
use fieldpost_desk::api::Nothing;
use fieldpost_ledger::turn::Act;
use fieldpost_ledger::{Party, Result};
use fieldpost_rules::Fault;
use fieldpost_rules::words::count;

/// The host's powers over one game.
#[derive(Serialize, JsonSchema)]
pub struct Powers {
    has_deadlines: bool,
    is_paused: bool,
    /// The seats that are awaited, and those whose member has another key than the seat; each with its name.
    awaited: Vec<(Party, String)>,
    stranded: Vec<(Party, String)>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Acting {
    game: String,
    #[serde(flatten)]
    power: Power,
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Power {
    Extend {
        days: u32,
    },
    Pause,
    Resume,
    CallLate {
        seat: Party,
    },
    /// Gives a seat to the key that its member has now, and to no other.
    Reseat {
        seat: Party,
    },
    Abandon,
}

impl Visit {
    /// The key that a seat's member has now, if that is not the seat's.
    fn new_key_for(&self, seat: &Seated) -> Result<Option<Member>> {
        Ok(self.club.member_in(seat)?.filter(|member| member.key != seat.key && !member.is_removed))
    }

    /// An officer has none in a game in which they have, or were given, a seat, nor in the rest of its tournament.
    pub fn powers(&self, open: &Open) -> Result<Option<Powers>> {
        let (summary, Ok(officer)) = (&open.summary, self.officer()) else { return Ok(None) };
        let is_rival = self.club.database.with(|tables| tables.is_rival(&officer.id, summary))?;
        if summary.ending.is_some() || summary.seat_for(officer).is_some() || is_rival {
            return Ok(None);
        }
        let named = |seat: &Seated| (seat.party, seat.called());
        let mut stranded = Vec::new();
        for seat in &summary.seats {
            stranded.extend(self.new_key_for(seat)?.map(|_| named(seat)));
        }
        Ok(Some(Powers {
            has_deadlines: open.book.charter.deadlines.is_some(),
            is_paused: open.book.record().clock.paused,
            awaited: summary.seats.iter().filter(|seat| seat.is_awaited).map(named).collect(),
            stranded,
        }))
    }

    pub fn act(&self, Acting { game, power }: Acting) -> Result<Nothing> {
        let (officer, open) = (self.officer()?, self.game_named(&game)?);
        if self.powers(&open)?.is_none() {
            return refusal(
                "an officer has no powers in a game that is over, or in whose result they have a stake",
            );
        }
        let seated = |party| {
            open.summary
                .seats
                .iter()
                .find(|seat| seat.party == party)
                .ok_or_else(|| Fault::new("the game has no such seat"))
        };
        let (act, line) = match power {
            Power::Extend { days } => (
                Act::Extend { hours: days.saturating_mul(24) },
                format!("gave {} more", count(days, "day")),
            ),
            Power::Pause => (Act::Pause, "stopped the clock".to_owned()),
            Power::Resume => (Act::Resume, "started the clock".to_owned()),
            Power::CallLate { seat } => {
                (Act::Deadline { side: seat }, format!("called {} late", seated(seat)?.called()))
            }
            Power::Reseat { seat } => {
                let member = self
                    .new_key_for(seated(seat)?)?
                    .ok_or_else(|| Fault::new("that seat's member has no other key"))?;
                if self.club.database.with(|tables| tables.is_changing_key(&member.id))? {
                    let fault = Fault::new(format!(
                        "a seat is given back only {WAITING_DAYS} days after its member's key was changed"
                    ));
                    return Err(fault
                        .help("until then the old key can object; stop the clock meanwhile")
                        .into());
                }
                (
                    Act::Seize { seat, key: member.key },
                    format!("gave the seat of {} to their present key", member.name),
                )
            }
            Power::Abandon => (Act::Abandon, "ended play with no result".to_owned()),
        };
        let number = self
            .club
            .issue(&open.summary, |referee| referee.act(act, Timestamp::now()))?
            .book
            .number();
        let line = format!("{} {line} in {}, by turn file {number}.", officer.name, open.book.game);
        self.club.database.with(|tables| tables.minute(line)).map(|()| Nothing {})
    }
}
