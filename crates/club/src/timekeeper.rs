//! Calling members late, and picking up whatever was left undone.

use std::time::{Duration, Instant};

use jiff::Timestamp;

use crate::summary::{Seated, Summary};
use crate::{Club, OWN_FOLDER};
use fieldpost_ledger::Result;
use fieldpost_ledger::folder::Folder;
use fieldpost_ledger::turn::Act;
use fieldpost_mail::watch::Watch;
use fieldpost_referee::protocol::clock;

const EVERY: Duration = Duration::from_secs(60);

pub fn work(club: &Club) {
    let (mut watch, own) = (Watch::default(), Folder::at(club.root.join(OWN_FOLDER)));
    loop {
        let now = Timestamp::now();
        // After a jump of the clock, or a day on which the club was shut, nobody is late for a while.
        let is_steady =
            club.guarded("the clock", || watch.truce(&own, now, Instant::now())) == Some(None);
        for summary in club.catalogue.matching(|summary| summary.ending.is_none()) {
            club.computer.consider(&summary);
            if let Some(seat) = summary
                .seats
                .iter()
                .find(|seat| is_steady && seat.late.is_some_and(|late| late <= now))
            {
                club.guarded(summary.game, || call_late(club, &summary, seat, now));
            }
        }
        std::thread::sleep(EVERY);
        club.guarded("the folders", || club.look_over_the_folders());
        club.guarded("the offers", || club.resume_offers());
    }
}

/// A member's deadline is on their page. Any other seat is late only once it has been told by mail.
fn call_late(club: &Club, summary: &Summary, seat: &Seated, now: Timestamp) -> Result<()> {
    if club.member_in(seat)?.is_none() {
        return Ok(());
    }
    let judge = |referee: &mut fieldpost_referee::Referee| match &referee.book {
        book if book.number() != summary.number => Ok(()),
        book if clock::needs_reset(&book.charter, &book.latest.turn, now) => {
            referee.act(Act::Reset, now)
        }
        _ => referee.act(Act::Deadline { side: seat.party }, now),
    };
    club.issue(summary, judge).map(drop)
}
