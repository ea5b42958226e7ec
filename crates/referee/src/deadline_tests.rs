//! Deadlines in real games, with a clock that the test sets. Every turn file is audited as it is received.

use jiff::Timestamp;

use super::founding::Founding;
use super::practice::{Pace, PracticeGame};
use super::protocol::clock::{self, later};
use super::signing::Pen;
use super::{Book, receipt};
use fieldpost_ledger::Party;
use fieldpost_ledger::charter::{Deadlines, Miss};
use fieldpost_ledger::turn::{Act, Kind};
use fieldpost_rules::{Id, Side};

const COALITION: Party = Party(Id::of("coalition"));
const MILITANT: Party = Party(Id::of("militant"));
const DAY: i64 = 24;
const STOP: &str = "[[order]]\nstop = true\n";

struct Timed {
    _home: tempfile::TempDir,
    game: PracticeGame,
    now: Timestamp,
}

impl Timed {
    /// A game with a week for each move and a day of grace, in which `k` turn files have advanced play.
    fn new(title: &str, witnessed: bool, k: u64) -> Self {
        super::forgeries::install_games();
        let about = fieldpost_engine::title(title).unwrap().about();
        let mut founding = Founding::new(about, about.terms(None, &[]).unwrap());
        let (remind_hours, miss) = (Vec::new(), Miss::Pass);
        founding.deadlines =
            Some(Deadlines { hours: 168, grace_hours: 24, remind_hours, absence_days: 30, miss });
        let home = tempfile::tempdir().unwrap();
        let mut game =
            PracticeGame::found(home.path(), founding, 1, witnessed, Pace::Repeatable).unwrap();
        while game.referee.book.record().k < k {
            assert!(game.step(fieldpost_engine::Level::Autopilot, None).unwrap());
        }
        Self { now: game.referee.book.latest.turn.time, _home: home, game }
    }

    fn book(&self) -> &Book {
        &self.game.referee.book
    }

    fn wait(&mut self, days: i64) {
        self.now = later(self.now, days * DAY);
    }

    fn due(&self, party: Party) -> Timestamp {
        clock::due_at(&self.book().charter, self.book().record(), party).unwrap()
    }

    fn days_left(&self, party: Party) -> i64 {
        self.due(party).duration_since(self.now).as_hours() / DAY
    }

    /// With no keys, the computer writes whatever is due.
    fn send(&mut self, party: Party, keys: &str) {
        let packet = self.book().packet_due(party).unwrap();
        let copy = receipt::receive(&self.game.copy_path(party), packet, false).unwrap().book;
        let text = match keys {
            "" => copy.template(party, Some(fieldpost_engine::Level::Autopilot)).unwrap(),
            _ => copy.envelope(party).unwrap() + keys,
        };
        // A fixed salt gives the same dice in every run.
        let (key, salt) =
            (self.game.key(party).unwrap(), Some(fieldpost_ledger::digest::Hash::of(&text)));
        let file = copy.sign(&text, Pen { salt, ..Pen::new(&key) }).unwrap().file;
        self.game.referee.adjudicate(&file, self.now).unwrap();
    }

    fn act(&mut self, act: Act) -> bool {
        self.game.referee.act(act, self.now).is_ok()
    }

    fn assert_audits(&self) {
        let verdict = super::audit::audit(self.book().folder.clone(), false, &|| ()).unwrap().1;
        assert_eq!(verdict.findings.failure, None);
    }
}

#[test]
fn stop_gains_no_time_and_the_wait_for_a_link_costs_the_mover_none() {
    let mut timed = Timed::new("back-to-iraq", true, 3);
    for left in [5, 3] {
        timed.wait(2);
        timed.send(COALITION, STOP);
        assert_eq!(timed.days_left(MILITANT), 7, "each link has its own time");
        timed.wait(6);
        timed.send(MILITANT, "");
        assert_eq!(timed.days_left(COALITION), left);
    }
    timed.send(COALITION, "[[order]]\npass = true\n");
    timed.send(MILITANT, "");
    assert_eq!(timed.days_left(MILITANT), 7, "the move has passed");
    timed.assert_audits();
}

#[test]
fn a_lone_player_gets_fresh_time_only_for_a_game_turn_not_played_before() {
    let mut timed = Timed::new("race-to-baghdad", false, 2);
    let (player, start) = (timed.book().record().awaited()[0], timed.book().number());
    let turn = |timed: &Timed| timed.book().record().clock.player_turn;
    let finish_turn = |timed: &mut Timed, from| {
        while timed.book().latest.turn.position["turn"].as_integer() == Some(from) {
            timed.send(player, "");
        }
    };
    timed.wait(2);
    timed.send(player, STOP);
    assert_eq!((timed.days_left(player), turn(&timed)), (5, Some(1)));
    finish_turn(&mut timed, 1);
    assert_eq!((timed.days_left(player), turn(&timed)), (7, Some(2)));
    timed.wait(3);
    timed.send(player, &format!("propose = {{ go_back = {start} }}"));
    finish_turn(&mut timed, 1);
    assert_eq!(timed.days_left(player), 4);
    timed.assert_audits();
}

#[test]
fn a_silent_player_who_is_the_witness_forfeits_and_no_link_is_rolled() {
    let mut timed = Timed::new("back-to-iraq", true, 3);
    let late = Act::Deadline { side: COALITION };
    timed.wait(8);
    assert!(timed.act(late) && timed.book().latest.turn.kind == Kind::Hold);
    timed.send(MILITANT, "");
    timed.wait(7);
    assert!(!timed.act(late), "the link has its grace too");
    timed.wait(1);
    assert!(timed.act(late));
    let record = timed.book().record();
    assert_eq!((record.ending.as_ref().unwrap().winner, record.k), (Some(Side(MILITANT.0)), 3));
    timed.assert_audits();
}

#[test]
fn a_call_that_comes_too_early_says_when_the_grace_ends() {
    let mut timed = Timed::new("back-to-iraq", false, 1);
    let (late, ends) = (timed.book().record().awaited()[0], later(timed.now, 8 * DAY));
    let refusal = timed.game.referee.act(Act::Deadline { side: late }, timed.now).unwrap_err();
    let words = ends.strftime("its grace ends on %A %-d %B %Y, %H:%M UTC").to_string();
    assert_eq!(refusal.problems[0].fault.help, Some(words));
}

#[test]
fn an_extension_outlasts_a_pause_and_counts_from_now_once_the_deadline_is_past() {
    let mut timed = Timed::new("back-to-iraq", false, 1);
    assert!(timed.act(Act::Extend { hours: 720 }) && timed.act(Act::Pause));
    timed.wait(100);
    assert!(!timed.act(Act::Deadline { side: COALITION }) && timed.act(Act::Resume));
    assert_eq!(timed.days_left(COALITION), 37);
    timed.wait(37 + 7);
    assert!(timed.act(Act::Extend { hours: 72 }));
    assert_eq!(timed.days_left(COALITION), 3);
    timed.wait(2);
    timed.send(COALITION, "away_days = 4");
    assert_eq!(timed.days_left(COALITION), 5, "an absence adds its days and no more");
    timed.assert_audits();
}

#[test]
fn a_turn_file_under_a_wrong_clock_spoils_no_later_deadline() {
    for wrong in ["2072-01-05T00:00Z", "1970-01-01T00:00Z"] {
        let mut timed = Timed::new("back-to-iraq", false, 1);
        let right = std::mem::replace(&mut timed.now, wrong.parse().unwrap());
        timed.send(COALITION, "");
        timed.now = later(right, DAY);
        assert!(!timed.act(Act::Deadline { side: MILITANT }), "{wrong}");
        assert!(timed.act(Act::Reset) && !timed.act(Act::Reset));
        assert_eq!(timed.days_left(MILITANT), 7);
        timed.wait(1);
        timed.send(MILITANT, "");
        assert_eq!(timed.days_left(COALITION), 7);
        timed.wait(8);
        assert!(timed.act(Act::Deadline { side: COALITION }));
        timed.assert_audits();
    }
}

#[test]
fn the_audit_catches_an_early_call_and_a_doctored_account() {
    let breach = |doctor: &dyn Fn(&mut Timed)| {
        let mut timed = Timed::new("back-to-iraq", false, 1);
        doctor(&mut timed);
        let verdict = super::audit::audit(timed.book().folder.clone(), false, &|| ()).unwrap().1;
        verdict.findings.failure.unwrap().reason
    };
    let shorten = |timed: &mut Timed| {
        let accounts = &mut std::sync::Arc::make_mut(&mut timed.game.referee.book.latest)
            .turn
            .record
            .clock
            .accounts;
        accounts.iter_mut().for_each(|account| account.seconds = 0);
        timed.wait(2);
    };
    let early = breach(&|timed| {
        shorten(timed);
        assert!(timed.act(Act::Deadline { side: COALITION }));
    });
    assert!(early.contains("has not missed a deadline"), "{early}");
    let doctored = breach(&|timed| {
        shorten(timed);
        assert!(timed.act(Act::Pause));
    });
    assert!(doctored.contains("record.clock"), "{doctored}");
}
