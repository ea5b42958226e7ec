//! Keeping deadlines fair when the referee's clock jumps.
//!
//! When a turn file is dated before the one that it follows, nothing says which of the two was
//! wrong. So deadlines follow the clock down, and the record keeps the height from which it fell:
//! if the clock comes back up, any deadline that it leaps is set afresh.

use jiff::{SignedDuration, Timestamp};

use super::clock::{later, shifted};
use super::{Transition, accounts};
use fieldpost_ledger::Format;
use fieldpost_ledger::charter::Charter;
use fieldpost_ledger::record::{Account, Fall, Incident, Record, Seat};
use fieldpost_ledger::turn::Turn;

/// A clock that is this little behind the last turn file is taken to stand still.
const WOBBLE: SignedDuration = SignedDuration::from_mins(10);
/// A deadline that a player was told stands, unless a jump has put it further off than this.
const HORIZON_DAYS: i64 = 90;

/// Turn files carry whole seconds.
pub fn to_the_second(time: Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_second()).unwrap_or(time)
}

/// The time of the turn file after `prev`, in whole seconds.
pub fn stamp(prev: &Turn, now: Timestamp) -> Timestamp {
    let now = to_the_second(now);
    if prev.time.duration_since(now) <= WOBBLE { now.max(prev.time) } else { now }
}

fn is_far_off(seat: &Seat, time: Timestamp, now: Timestamp) -> bool {
    time > later(now, 24 * (HORIZON_DAYS + i64::from(seat.days_away)))
}

fn is_deep(fall: &Fall) -> bool {
    fall.from > later(fall.to, 24 * HORIZON_DAYS)
}

/// The falls that the clock has made up since `prev`, as one. The top of a deep fall
/// may itself have been somewhat ahead of the true time, so coming near it counts too.
fn made_up(prev: &Turn, now: Timestamp) -> Option<Fall> {
    let falls = prev.record.clock.falls.iter().filter_map(|&Fall { from, to }| {
        let near = later(from, -24 * HORIZON_DAYS);
        (from <= now || prev.time < near && near <= now).then_some(Fall { from: from.min(now), to })
    });
    falls.reduce(|one, other| Fall { from: one.from.max(other.from), to: one.to.min(other.to) })
}

/// Whether the clock has come up past an account's deadline, or has made up a fall so deep
/// that the deadline may have been brought forward.
fn is_leapt(account: &Account, fall: Fall) -> bool {
    account.due() < fall.from || is_deep(&fall) && account.since < fall.from
}

/// Whether a deadline that is running was set by a clock which has jumped since.
pub fn needs_reset(charter: &Charter, prev: &Turn, now: Timestamp) -> bool {
    let record = &prev.record;
    let astray = |account: Account| {
        let far =
            record.seat(account.side).is_some_and(|seat| is_far_off(seat, account.since, now));
        account.running && (far || made_up(prev, now).is_some_and(|fall| is_leapt(&account, fall)))
    };
    charter.deadlines.iter().flat_map(|deadlines| accounts::of(deadlines, record)).any(astray)
}

impl Transition<'_> {
    /// `calling_late` is whether this turn file can stand only if a deadline has passed.
    pub(super) fn follow_jump(&mut self, calling_late: bool) {
        let (before, now) = (self.prev.turn.time, self.time);
        if self.format == Format::One {
            return;
        }
        if now > later(before, 24 * HORIZON_DAYS) {
            let starts = self.record.clock.accounts.iter().map(|account| account.since);
            self.record.clock.leaps.push(starts.fold(before, Timestamp::max));
        }
        if now < before {
            // The clock may have fallen past the true time too, which it left at a leap.
            let passed: Vec<Timestamp> =
                self.record.clock.leaps.extract_if(.., |left| *left > now).collect();
            let near = passed.iter().filter(|left| **left <= later(now, 24 * HORIZON_DAYS));
            let from = near.copied().fold(now, Timestamp::max);
            let heights = passed.into_iter().chain([before]);
            self.record.clock.falls.extend(heights.map(|from| Fall { from, to: now }));
            self.record.clock.since = self.record.clock.since.min(now);
            self.record.marks.push(Incident::ClockWentBack { turn_file: self.number });
            self.restart(|account| account.since > now, |_| true, from);
        } else if let Some(fall) = made_up(&self.prev.turn, now) {
            // The earliest that it can truly be, or else nobody could ever be late again.
            let run = before.duration_since(fall.to).max(SignedDuration::ZERO);
            let from = if calling_late { shifted(fall.from, run).min(now) } else { now };
            self.record.clock.falls.retain(|fall| fall.from > now);
            self.record.clock.since = self.record.clock.since.max(fall.from);
            self.restart(
                |account| is_leapt(account, fall),
                |back| is_deep(&fall) && back < fall.from,
                from,
            );
        }
    }

    /// A time that lay ahead of the last turn file lies as far ahead of `from`, or stays where
    /// it was if that is later and not far off.
    fn carried(&self, seat: &Seat, time: Timestamp, from: Timestamp) -> Option<Timestamp> {
        let ahead = time.duration_since(self.prev.turn.time);
        let moved = ahead.is_positive().then(|| shifted(from, ahead));
        moved.max(Some(time).filter(|time| !is_far_off(seat, *time, from)))
    }

    /// Gives some accounts their full time again from `from`, and carries some absences over the jump.
    fn restart(
        &mut self,
        which: impl Fn(&Account) -> bool,
        ending: impl Fn(Timestamp) -> bool,
        from: Timestamp,
    ) {
        let Some(deadlines) = &self.charter.deadlines else { return };
        let Record { mut seats, mut clock, .. } = self.record.clone();
        for seat in &mut seats {
            if let Some(back) = seat.back.filter(|back| ending(*back)) {
                seat.back = self.carried(seat, back, from);
            }
            for account in
                clock.accounts.iter_mut().filter(|one| one.side == seat.side && which(one))
            {
                let starts = self.carried(seat, account.since, from).into_iter().chain(seat.back);
                accounts::refill(
                    account,
                    deadlines,
                    starts.fold(from, Timestamp::max),
                    self.number,
                );
            }
        }
        (self.record.seats, self.record.clock) = (seats, clock);
    }
}
