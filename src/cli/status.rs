//! `status`.

use clap::Args;
use jiff::Timestamp;

use super::Console;
use fieldpost_ledger::Result;
use fieldpost_mail::post::Post;
use fieldpost_referee::overview;
use fieldpost_referee::protocol::clock;
use fieldpost_referee::{Book, notices, recovery};
use fieldpost_rules::words::list;

/// Show whose move it is
#[derive(Args)]
pub struct Status {}

impl Status {
    pub fn run(self, console: &Console) -> Result<()> {
        let book = console.book()?;
        if console.json {
            return console.data(overview::standing(&book)?);
        }
        let whose = match book.preferences()?.side {
            Some(party) => format!("the copy of {}", book.name(party)),
            None if book.folder.is_referees() => "the referee's folder".to_owned(),
            None => "an observer's copy".to_owned(),
        };
        console.say(format!("{}, game {}: {whose}.", book.about.title, book.game))?;
        console.say(format!("Turn file {}, with the id {}.", book.number(), book.latest.id))?;
        if book.record().to_move.is_some() {
            console.say(format!("{}.", book.engine()?.moment(&book.latest.turn.position)?))?;
        }
        notices::lasting(&book, book.record()).iter().try_for_each(|notice| console.say(notice))?;
        let reader = book.preferences()?.side.and_then(|party| book.side(party));
        book.seals_in_words(reader)?.iter().try_for_each(|line| console.say(line))?;
        let bounces = super::mailing::bounces(&book, &Post::of(&book.folder));
        bounces.iter().try_for_each(|bounce| console.say(bounce))?;
        if book.folder.is_referees()
            && clock::needs_reset(&book.charter, &book.latest.turn, Timestamp::now())
        {
            console.say("The clock has jumped since the deadline was set. If it is right now, run `fieldpost host reset-clock`.")?;
        }
        say_duties(console, &book)
    }
}

pub fn say_duties(console: &Console, book: &Book) -> Result<()> {
    if let Some((code, awaited)) = recovery::under_way(book)? {
        return console.say(format!(
            "Recovering, with the code {code}: waiting to hear from {}.",
            list(awaited)
        ));
    }
    if let Some(fault) = book.behind()? {
        return console.say(notices::behind(&fault));
    }
    let reader = book.preferences()?.side;
    for duty in book.duties(reader)? {
        let by = duty.by.map_or(String::new(), |by| format!(" by {by}"));
        let own = reader.is_some_and(|reader| book.full_name(reader) == duty.who);
        console.say(format!("{} must {}{by}.", if own { "You" } else { &duty.who }, duty.what))?;
    }
    book.record()
        .ending
        .iter()
        .try_for_each(|ending| console.say(format!("The game is over. {}", ending.summary)))
}
