//! Deadlines: when a file is due, what lateness costs, and the acts that move a deadline.
//! All sums are in UTC, so a change to daylight saving moves nothing.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::{Transition, name};
use fieldpost_ledger::charter::{Charter, Deadlines, Miss};
use fieldpost_ledger::record::{Account, PlayCause, Record};
use fieldpost_ledger::turn::{Act, Kind};
use fieldpost_ledger::{Format, Party};
use fieldpost_rules::{Fault, Side};

pub use super::jumps::{needs_reset, stamp, to_the_second};

/// A moment as a person in a time zone would say it.
pub fn in_zone(time: Timestamp, zone: &TimeZone) -> String {
    time.to_zoned_datetime(zone.clone()).strftime("%A %-d %B %Y, %H:%M %Z").to_string()
}

pub fn later(time: Timestamp, hours: i64) -> Timestamp {
    shifted(time, SignedDuration::from_hours(hours))
}

pub fn shifted(time: Timestamp, by: SignedDuration) -> Timestamp {
    time.checked_add(by).unwrap_or(if by.is_negative() { Timestamp::MIN } else { Timestamp::MAX })
}

/// A party's account, if it is awaited and its clock is running.
pub fn running(charter: &Charter, record: &Record, party: Party) -> Option<Account> {
    let accounts = super::accounts::of(charter.deadlines.as_ref()?, record);
    accounts.into_iter().find(|account| account.side == party && account.running)
}

/// When a party's file is due.
pub fn due_at(charter: &Charter, record: &Record, party: Party) -> Option<Timestamp> {
    running(charter, record, party).map(|account| account.due())
}

/// When its grace runs out.
pub fn late_at(charter: &Charter, record: &Record, party: Party) -> Option<Timestamp> {
    Some(later(due_at(charter, record, party)?, charter.deadlines.as_ref()?.grace_hours.into()))
}

/// What it costs to be called late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    Pass,
    Autopilot,
    Forfeit,
    /// The game ends with no winner: nobody who agreed to play it is at fault.
    NoResult,
}

/// Only orders can be made up for a late player. A join or a link can only be forfeited,
/// since dice that were rolled without a link could have been chosen.
pub fn penalty(charter: &Charter, record: &Record, party: Party) -> Option<Penalty> {
    let awaits_orders = record.hold.is_none() && record.seats.iter().all(|seat| seat.joined);
    let plays = charter.players.iter().any(|player| player.side == party);
    let unborn = record.k == 0 && record.seats.iter().any(|seat| !seat.joined && seat.seq == 0);
    match charter.deadlines.as_ref()?.miss {
        Miss::Wait => None,
        _ if unborn || !plays => Some(Penalty::NoResult),
        Miss::Pass if awaits_orders => Some(Penalty::Pass),
        Miss::Autopilot if awaits_orders => Some(Penalty::Autopilot),
        _ => Some(Penalty::Forfeit),
    }
}

impl<'a> Transition<'a> {
    /// Format 1 has one clock for the whole game, which most things start afresh.
    pub(super) fn restart_shared_clock(&mut self) {
        if self.format == Format::One {
            (self.record.clock.since, self.record.clock.extra_hours) = (self.time, 0);
        }
    }

    fn deadlines(&self) -> Result<&'a Deadlines, Fault> {
        self.charter.deadlines.as_ref().ok_or_else(|| Fault::new("this game has no deadlines"))
    }

    pub(super) fn set_clock(&mut self, act: Act) -> Result<(), Fault> {
        self.deadlines()?;
        let jumped = self.format > Format::One && self.clock_has_jumped();
        let clock = &mut self.record.clock;
        match act {
            Act::Extend { hours } if self.format == Format::One => {
                clock.extra_hours = clock.extra_hours.saturating_add(hours);
            }
            Act::Extend { hours } => self.extend(hours),
            Act::Reset if jumped => {}
            Act::Reset => {
                return Err(Fault::new("the deadlines agree with this computer's clock"));
            }
            Act::Pause if !clock.paused => clock.paused = true,
            Act::Pause => return Err(Fault::new("the clock is already paused")),
            _ if !clock.paused => return Err(Fault::new("the clock is not paused")),
            _ => {
                clock.paused = false;
                self.restart_shared_clock();
                let awaited = self.record.awaited();
                self.refill(|account| awaited.contains(&account.side));
            }
        }
        self.kind = Kind::Clock;
        Ok(())
    }

    fn clock_has_jumped(&self) -> bool {
        needs_reset(self.charter, &self.prev.turn, self.time)
    }

    pub(super) fn go_away(&mut self, party: Party, days: u32) -> Result<(), Fault> {
        let (allowed, now) = (self.deadlines()?.absence_days, self.time);
        let seat = self.seat_mut(party)?;
        let left = allowed.saturating_sub(seat.days_away);
        if !(1..=left).contains(&days) {
            return Err(Fault::new(format!(
                "you have {left} of your {allowed} days of absence left"
            ))
            .word("away_days"));
        }
        let back = later(seat.back.map_or(now, |back| back.max(now)), i64::from(days) * 24);
        (seat.days_away, seat.back) = (seat.days_away + days, Some(back));
        self.put_off(party, back);
        self.kind = Kind::Clock;
        Ok(())
    }

    pub(super) fn call_late(&mut self, party: Party) -> Result<(), Fault> {
        self.seat_mut(party)?;
        let (who, side) = (name(&self.about, party), Side(party.0));
        let late = late_at(self.charter, &self.record, party);
        let penalty = self.penalty_on(party).filter(|_| late.is_some_and(|late| late <= self.time));
        match penalty {
            Some(Penalty::Pass | Penalty::Autopilot) => {
                self.start_play(PlayCause::Deadline { side })
            }
            Some(Penalty::Forfeit) => {
                self.concede(side, Kind::Forfeit, "missed a deadline and forfeited")?;
            }
            Some(Penalty::NoResult) => {
                let summary = format!("{who} missed a deadline, so the game ends with no result.");
                self.end(Kind::Abandonment, None, summary);
            }
            None => {
                let fault = Fault::new(format!(
                    "{who} has not missed a deadline that the charter enforces"
                ));
                return Err(match late {
                    _ if self.record.clock.paused => fault.help("the clock is paused"),
                    _ if self.clock_has_jumped() => fault.help(
                        "this computer's clock has jumped; once it is right, run `fieldpost host reset-clock`",
                    ),
                    Some(late) if late > self.time => fault.help(format!("its grace ends on {}", in_zone(late, &TimeZone::UTC))),
                    _ => fault,
                });
            }
        }
        Ok(())
    }

    /// In format 1 only `forfeit` applies to a join or a link, and only once play has begun.
    fn penalty_on(&self, party: Party) -> Option<Penalty> {
        let forfeits = self.deadlines().is_ok_and(|deadlines| deadlines.miss == Miss::Forfeit);
        penalty(self.charter, &self.record, party).filter(|penalty| match penalty {
            _ if self.format > Format::One => true,
            Penalty::Pass | Penalty::Autopilot => true,
            Penalty::Forfeit => forfeits && self.record.k > 0,
            Penalty::NoResult => false,
        })
    }
}
