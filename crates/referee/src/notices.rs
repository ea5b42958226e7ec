//! Where a game stands, in words: its terms, whom it asks you to trust and who must act.

use super::Book;
use fieldpost_ledger::charter::{Miss, Particulars, Tournament};
use fieldpost_ledger::letter::{Business, Letter};
use fieldpost_ledger::record::{Incident, Record, Topic};
use fieldpost_ledger::turn::Turn;
use fieldpost_ledger::{Format, Party};
use fieldpost_rules::Fault;
use fieldpost_rules::words::{agree, count, join, list};

/// What someone agrees to by joining.
pub fn terms(book: &Book) -> Vec<String> {
    let charter = &book.charter;
    let mut lines = vec![
        format!(
            "Scenario: {}. Options: {}.",
            charter.scenario,
            if charter.options.is_empty() { "none".to_owned() } else { list(&charter.options) }
        ),
        format!(
            "Charter: {}. Compare this id with the other players: everyone must have the same.",
            book.charter_id
        ),
        format!("Referee: {}", charter.referee.fingerprint()),
    ];
    lines.extend(
        book.record()
            .seats
            .iter()
            .map(|seat| format!("{}: {}", book.full_name(seat.side), seat.key.fingerprint())),
    );
    lines.push(match &charter.deadlines {
        None => "There are no deadlines.".to_owned(),
        Some(deadlines) => format!(
            "Each move is due in {}, with {} of grace. Each player may be away for {}. {}",
            span(deadlines.hours),
            span(deadlines.grace_hours),
            count(deadlines.absence_days, "day"),
            match deadlines.miss {
                Miss::Wait => "The game waits for a late player.",
                Miss::Pass => "A late player passes, or forfeits if it is a link or a new key's join that is late.",
                Miss::Autopilot => "The computer moves for a late player, who forfeits if it is a link or a new key's join that is late.",
                Miss::Forfeit => "A late player forfeits.",
            }
        ),
    });
    let built_in = fieldpost_rules::Components::built_in(&book.about).0;
    let own = charter.components.iter().filter(|(name, hash)| {
        built_in.get(*name).map(fieldpost_ledger::digest::Hash::of) != Some(**hash)
    });
    let own: Vec<&String> = own.map(|(name, _)| name).collect();
    if !own.is_empty() && book.about.sides.is_empty() {
        lines.push("The decks, charts and tracks are those that the host has entered.".to_owned());
    } else if !own.is_empty() {
        lines.push(format!(
            "These components differ from the ones built into this Fieldpost: {}.",
            list(own)
        ));
    }
    lines.extend(about_trust(book, book.record()));
    lines
}

/// What the charter says of the game besides its rules: its name, players, marks, teams and house rules.
pub fn particulars(book: &Book) -> Vec<String> {
    let (charter, mut lines) = (&book.charter, Vec::new());
    let Particulars { name, house_rules, rated, tournament } = &charter.particulars;
    lines.extend(name.iter().map(|name| format!("This game is called {name:?}.")));
    if charter.sides().any(|side| book.player_name(side).is_some()) {
        lines.push(format!("Players: {}.", list(charter.sides().map(|side| book.full_name(side)))));
    }
    lines.extend(rated.then(|| "It is a rated game.".to_owned()));
    lines.extend(tournament.iter().map(|Tournament { name, round, .. }| {
        let round = round.map_or(String::new(), |round| format!("round {round} of "));
        format!("It is a part of {round}the tournament {name:?}.")
    }));
    lines.extend(charter.teams.iter().map(|team| {
        let names = list(team.iter().map(|side| book.name(*side)));
        format!("One team is {names}, who see each other's secrets.")
    }));
    lines.extend((1..).zip(house_rules).map(|(number, rule): (u32, _)| {
        format!("House rule {number}: {}", join(rule.split_whitespace(), " "))
    }));
    lines
}

pub fn span(hours: u32) -> String {
    if hours > 0 && hours.is_multiple_of(24) {
        count(hours / 24, "day")
    } else {
        count(hours, "hour")
    }
}

/// What an audit cannot rule out in this game, and what has been done outside its rules.
pub fn about_trust(book: &Book, record: &Record) -> Vec<String> {
    let charter = &book.charter;
    let witnesses = charter.witnesses.iter().map(|witness| witness.side);
    let witnesses: Vec<Party> = witnesses.filter(|witness| !record.has_left(*witness)).collect();
    let outside = witnesses.iter().any(|witness| book.side(*witness).is_none());
    let mut lines = Vec::new();
    if let Some(host) = charter.host_plays {
        let others = witnesses.iter().any(|witness| *witness != host.into());
        let secrets =
            book.engine_for(record, book.about.revision()).is_ok_and(|engine| engine.has_secrets());
        let mut line = format!(
            "The host plays {}, and so can read every sealed order and standing order",
            book.name(host)
        );
        line += if secrets { ", and every secret that this game hides. " } else { ". " };
        line += match (others, outside) {
            (false, _) => {
                "With no witness, the host can also choose the dice, and the result proves nothing to others."
            }
            (true, false) => {
                "The witness's links keep the host from choosing its own dice, but the host sees each result first and can stall."
            }
            (true, true) => {
                "The witnesses' links keep the host from choosing the dice, but the host can stall."
            }
        };
        lines.push(line);
    } else if witnesses.is_empty() {
        lines.push("This game has no witness: a referee and a player acting together could choose that player's dice.".to_owned());
    }
    // Nobody witnesses their own files, so a lone witness who plays has none.
    if let [only] = witnesses[..]
        && book.side(only).is_some_and(|side| charter.host_plays != Some(side))
    {
        lines.push(format!(
            "{} is the only witness, and its own files have none: a referee and that player acting together could choose that player's dice.",
            book.name(only)
        ));
    }
    if !witnesses.is_empty() {
        lines.push(format!(
            "Witnessed by {}.",
            list(witnesses.iter().map(|witness| book.name(*witness)))
        ));
    }
    lines.extend(about_keys(book, record));
    let fell = |mark: &Incident| match mark {
        Incident::ClockWentBack { turn_file } => Some(*turn_file),
        _ => None,
    };
    let falls: Vec<u64> = record.marks.iter().filter_map(fell).collect();
    if !falls.is_empty() {
        lines.push(format!("The referee's clock went back at turn file {}, so some dates in this record are wrong.", list(falls)));
    }
    lines.extend(lasting(book, record));
    lines
}

/// The arbiter's powers, and any seat that the referee's key holds unannounced.
fn about_keys(book: &Book, record: &Record) -> Vec<String> {
    let arbiter = record.seat(Party::ARBITER).map(|_| {
        "The arbiter alone can amend the game, replace a player or abandon it.".to_owned()
    });
    let host = book.charter.host_plays.map(Party::from);
    let held = record
        .seats
        .iter()
        .filter(|seat| seat.key == book.charter.referee && Some(seat.side) != host);
    let held = held.map(|seat| {
        format!(
            "{} has the referee's key, so the host can sign for that seat.",
            book.name(seat.side)
        )
    });
    arbiter.into_iter().chain(held).collect()
}

/// A turn file of format 1 leaves no mark when the arbiter gives a seat away, so those are searched.
fn unmarked_reseatings(book: &Book, record: &Record) -> Vec<Incident> {
    if record.seat(Party::ARBITER).is_none_or(|arbiter| arbiter.seq == 0) {
        return Vec::new();
    }
    let reseating = |turn: Turn| {
        let file = turn.submissions.iter().find(|file| file.side == Party::ARBITER)?;
        match Letter::read(file.text.as_ref()?).ok()?.business {
            Business::Replace(new) if new.seat != Party::ARBITER => {
                Some(Incident::Reseated { turn_file: turn.number, seat: new.seat })
            }
            _ => None,
        }
    };
    let turns = (0..=book.number()).filter_map(|number| Some(book.turn(number).ok()?.turn));
    turns.take_while(|turn| turn.format == Format::One).filter_map(reseating).collect()
}

/// Why a folder that is behind its game signs nothing, and the way out.
pub fn behind(fault: &Fault) -> String {
    format!("THIS FOLDER NEEDS MENDING: {}.", fault.with_help())
}

/// What every report repeats.
pub fn lasting(book: &Book, record: &Record) -> Vec<String> {
    let practice = book.charter.practice.then(|| {
        "This is a practice game: its seed was chosen, so its dice can be foreseen.".to_owned()
    });
    let mark = |mark: &Incident| {
        Some(match *mark {
            Incident::ClockWentBack { .. } => return None,
            Incident::Reseated { turn_file, seat } => format!(
                "In turn file {turn_file} the arbiter gave the seat of {} to another key.",
                book.name(seat)
            ),
            Incident::Amended { turn_file, topic, by_arbiter } => format!(
                "Amended in turn file {turn_file}, {}: {}.",
                if by_arbiter { "by the arbiter" } else { "with every player's consent" },
                match topic {
                    Topic::GoBack => "play went back to an earlier position",
                    Topic::Components => "a component was corrected",
                    _ => "the position was corrected",
                }
            ),
            Incident::Seized { turn_file, seat } => {
                format!(
                    "In turn file {turn_file} the seat of {} was taken without consent: the host gave it to another key.",
                    book.name(seat)
                )
            }
            Incident::Recommitted { turn_file } => format!(
                "The play held in turn file {turn_file} was witnessed only by links that were committed to late, so the referee and those witnesses together could have chosen its dice."
            ),
            Incident::Unwitnessed { turn_file } => format!(
                "The witnesses of the play in turn file {turn_file} left while it was due, so the referee could have chosen between its dice and others."
            ),
            Incident::ReplacedInHold { turn_file, seat } => {
                format!(
                    "In turn file {turn_file}, {} was replaced while play was held for its link, which changed those dice.",
                    book.name(seat)
                )
            }
        })
    };
    let paused = record
        .is_paused()
        .then(|| "The host has paused the clock, so no deadline is running.".to_owned());
    let gone: Vec<String> = record.departed().into_iter().map(|side| book.name(side)).collect();
    let gone =
        (!gone.is_empty()).then(|| format!("{} left the game.", agree(&gone, "has", "have")));
    let unmarked = unmarked_reseatings(book, record);
    let marks = unmarked.iter().chain(&record.marks).filter_map(mark);
    particulars(book).into_iter().chain(practice).chain(gone).chain(marks).chain(paused).collect()
}

/// Who must act, and where play stands.
pub fn headline(book: &Book) -> fieldpost_ledger::Result<String> {
    let record = book.record();
    let who = list(record.awaited().into_iter().map(|party| book.name(party)));
    Ok(match () {
        () if record.ending.is_some() => "the game is over".to_owned(),
        () if record.seats.iter().any(|seat| !seat.joined) => format!("{who} to join"),
        () if record.hold.is_some() => format!("held for the link of {who}"),
        () => format!("{who} to move ({})", book.engine()?.moment(&book.latest.turn.position)?),
    })
}
