//! What a file or an act of the host does besides play, in words.

use toml::{Table, Value};

use super::Book;
use super::notices::span;
use fieldpost_ledger::attachment::Attachment;
use fieldpost_ledger::letter::{Business, Letter, Proposal};
use fieldpost_ledger::record::{PlayCause, Presence, Record};
use fieldpost_ledger::turn::{Act, Kind, Turn};
use fieldpost_rules::words::{agree, count, join, list};
use fieldpost_rules::writing::inline;

pub fn proposal(proposal: &Proposal) -> String {
    fn changes(path: &str, table: &Table) -> Vec<String> {
        let one = |(key, value): (&String, &Value)| match value {
            Value::Table(inner) => changes(&format!("{path}{key}."), inner),
            _ => vec![format!("{path}{key} = {}", inline(value))],
        };
        table.iter().flat_map(one).collect()
    }
    match proposal {
        Proposal::Draw => "a draw".to_owned(),
        Proposal::Result { winners, reason } => {
            let who = if winners.is_empty() {
                "nobody wins".to_owned()
            } else {
                agree(winners, "wins", "win")
            };
            let why = reason.as_ref().map(|reason| format!(" ({reason:?})"));
            format!("the result that {who}{}", why.unwrap_or_default())
        }
        Proposal::Abandon => "abandoning the game".to_owned(),
        Proposal::GoBack(number) => format!(
            "going back to turn file {number}, with fresh dice (secrets already shown stay shown)"
        ),
        Proposal::Position(table) => {
            format!("correcting the position to {}", join(changes("", table), ", "))
        }
        Proposal::Components(texts) => format!("correcting {}", list(texts.keys())),
    }
}

/// What a published file does, to follow its author's name.
fn deed(book: &Book, business: &Business, before: &Record) -> Option<String> {
    Some(match business {
        Business::Sealed { .. } | Business::Latest => return None,
        Business::Join { .. } => "joins the game".to_owned(),
        Business::Resign => "resigns".to_owned(),
        Business::Away { days } => format!("is away for {}", count(days, "day")),
        Business::Link { .. } => "gives its link for the hold".to_owned(),
        Business::Propose(what) => format!("proposes {}", proposal(what)),
        Business::Vote(vote) => {
            let motion = before.motions.iter().find(|motion| motion.hash == vote.proposal);
            let what = motion.and_then(|motion| book.proposal(motion.turn_file).ok());
            format!(
                "{} {}",
                if vote.agree { "agrees to" } else { "declines" },
                what.map_or("a proposal".to_owned(), |what| proposal(&what))
            )
        }
        Business::Replace(new) => format!(
            "hands the seat of {} to the key {}",
            book.name(new.seat),
            new.key.fingerprint()
        ),
    })
}

/// The lines that `check` adds for all but the orders.
pub fn reading_of(book: &Book, letter: &Letter) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(deed) = deed(book, &letter.business, book.record()) {
        lines.push(format!(
            "{} {deed}. This file is published whole, with its comments.",
            book.name(letter.side)
        ));
    }
    lines.extend(letter.attachments.iter().map(|attachment| {
        format!("{} goes with this file, to everyone who follows the game.", attachment.label())
    }));
    if let Some(standing) = letter.standing.as_ref().and_then(Value::as_array) {
        lines.push(format!("Your standing orders are replaced by these {}.", standing.len()));
    }
    lines.extend(
        letter.address.as_ref().map(|address| format!("Your mail goes to {address} from now on.")),
    );
    lines.extend(
        letter
            .message
            .as_ref()
            .map(|_| "Your message goes to everyone who follows the game.".to_owned()),
    );
    lines
}

/// What a turn file records besides play. `before` is the record that it follows.
pub fn recorded_in(book: &Book, turn: &Turn, before: &Record) -> Vec<String> {
    let mut lines = Vec::new();
    for file in &turn.submissions {
        let letter = file.text.as_ref().and_then(|text| Letter::read(text).ok());
        let deed = letter.and_then(|letter| deed(book, &letter.business, before));
        let quiet = turn.kind == Kind::Play && before.hold.is_some();
        lines.extend(
            deed.filter(|_| !quiet).map(|deed| format!("{} {deed}.", book.name(file.side))),
        );
    }
    for file in &turn.submissions {
        let attaches =
            |one: &Attachment| format!("{} attaches {}.", book.name(file.side), one.label());
        lines.extend(file.attachments.iter().map(attaches));
    }
    lines.extend(turn.act.and_then(|act| match act {
        Act::Deadline { side } => Some(format!("{} missed the deadline.", book.name(side))),
        Act::Extend { hours } => Some(format!("The host extends the deadline by {}.", span(hours))),
        Act::Pause => Some("The host pauses the clock.".to_owned()),
        Act::Resume => Some("The host starts the clock afresh.".to_owned()),
        Act::Reset => {
            Some("The referee's clock has jumped, so the deadline is set afresh.".to_owned())
        }
        Act::Seize { seat, key } => Some(format!(
            "The host gives the seat of {} to the key {}, without consent.",
            book.name(seat),
            key.fingerprint()
        )),
        Act::Abandon => None,
    }));
    lines.extend(book.tell_seals(turn));
    for (seat, was) in turn.record.seats.iter().zip(&before.seats) {
        let name = book.name(seat.side);
        lines.extend(match seat.presence {
            now if now == was.presence => None,
            Presence::Leaving => Some(format!("{name} leaves the game when this hold ends.")),
            _ => Some(format!("{name} leaves the game, which goes on.")),
        });
    }
    match (turn.kind, &turn.record.hold) {
        (Kind::Amendment, _) => lines
            .push("The amendment is made. Any orders that were waiting are dropped.".to_owned()),
        (Kind::Hold, Some(hold)) if turn.number == book.number() => lines.push(match hold.cause {
            PlayCause::Orders { side, .. } => format!(
                "The orders of {} are accepted, and held until the witnesses' links are in.",
                book.name(side)
            ),
            _ => "Play is held until the witnesses' links are in.".to_owned(),
        }),
        _ => {}
    }
    lines
}
