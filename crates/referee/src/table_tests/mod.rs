//! Seals, departures, results and attachments in real games. Every copy audits each turn file as it comes.

mod attachments;
mod departures;
mod length;
mod seals;
#[cfg(unix)]
mod stamps;

use jiff::Timestamp;

use super::adjudication::Unsigned;
use super::audit::audit;
use super::examination::Depth;
use super::founding::Founding;
use super::practice::{Pace, PracticeGame};
use super::protocol::clock::later;
use super::signing::Pen;
use super::{Book, receipt};
use fieldpost_engine::Level;
use fieldpost_ledger::charter::{Deadlines, Miss};
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::keys::Namespace;
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::turn::{Act, Turn};
use fieldpost_ledger::{Party, Result};
use fieldpost_rules::{Id, Side};

fn side(name: &str) -> Side {
    Side(Id::of(name))
}

/// Order blocks, from their keys with `|` between one block and the next.
fn orders(blocks: &str) -> String {
    blocks
        .split('|')
        .map(|keys| format!("[[order]]\n{}\n", keys.trim().replace("; ", "\n")))
        .collect()
}

struct Table {
    home: tempfile::TempDir,
    game: PracticeGame,
    now: Timestamp,
}

impl Table {
    /// The sample table, with a week for each move, once it is set up.
    fn with(seats: &str, witnessed: bool, adjust: impl FnOnce(&mut Founding)) -> Self {
        super::forgeries::install_games();
        let about = fieldpost_engine::title("open-table").unwrap().about();
        let mut founding = Founding::new(about, about.terms(Some("sample"), &[]).unwrap());
        founding.terms.sides = seats.split(' ').map(side).collect();
        let (remind_hours, miss) = (Vec::new(), Miss::Forfeit);
        founding.deadlines =
            Some(Deadlines { hours: 168, grace_hours: 0, remind_hours, absence_days: 0, miss });
        adjust(&mut founding);
        let home = tempfile::tempdir().unwrap();
        let mut game =
            PracticeGame::found(home.path(), founding, 1, witnessed, Pace::Repeatable).unwrap();
        while game.referee.book.record().k == 0 {
            game.step(Level::Autopilot, None).unwrap();
        }
        Self { now: game.referee.book.latest.turn.time, home, game }
    }

    fn new(seats: &str) -> Self {
        Self::with(seats, false, |_| ())
    }

    fn book(&self) -> &Book {
        &self.game.referee.book
    }

    fn turn(&self) -> &Turn {
        &self.book().latest.turn
    }

    /// A seat's copy, brought up to date.
    fn copy(&self, seat: &str) -> Result<Book> {
        let party = Party::from(side(seat));
        Ok(receipt::receive(&self.game.copy_path(party), self.book().packet_due(party)?, false)?
            .book)
    }

    /// Keys that are empty stand for the link that is due. A fixed salt gives the same dice in every run.
    fn signed(&self, seat: &str, keys: &str) -> Result<String> {
        let (copy, party) = (self.copy(seat)?, side(seat).into());
        let text = if keys.is_empty() {
            copy.template(party, None)?
        } else {
            copy.envelope(party)? + keys
        };
        self.sign_text(seat, &text)
    }

    fn sign_text(&self, seat: &str, text: &str) -> Result<String> {
        let (key, salt) = (self.game.key(side(seat).into())?, Some(Hash::of(text)));
        Ok(self.copy(seat)?.sign(text, Pen { salt, replace: true, ..Pen::new(&key) })?.file)
    }

    fn take(&mut self, file: &str) -> Result<()> {
        self.game.referee.adjudicate(file, self.now)
    }

    #[track_caller]
    fn send(&mut self, seat: &str, keys: &str) {
        self.take(&self.signed(seat, keys).unwrap()).unwrap();
    }

    #[track_caller]
    fn order(&mut self, seat: &str, blocks: &str) {
        self.send(seat, &orders(blocks));
    }

    #[track_caller]
    fn assert_refused(&self, seat: &str, keys: &str, why: &str) {
        let refusal = self.signed(seat, keys).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }

    fn call_late(&mut self, seat: &str) {
        self.now = later(self.now, 200);
        self.game.referee.act(Act::Deadline { side: side(seat).into() }, self.now).unwrap();
    }

    /// Has the referee take a file, and doctor the turn file before it signs.
    fn forge(&mut self, seat: &str, keys: &str, doctor: impl FnOnce(&mut Unsigned)) {
        self.forge_file(&self.signed(seat, keys).unwrap(), doctor);
    }

    fn forge_file(&mut self, file: &str, doctor: impl FnOnce(&mut Unsigned)) {
        let signed = Signed::read(file, Namespace::Orders).unwrap();
        let examined = self.book().examine(&signed.text, Some(&signed), Depth::Verdict).unwrap();
        let sealed = examined.letter.is_sealed().then_some(signed.text.as_str());
        let mut unsigned =
            self.game.referee.prepare(&examined.input, sealed, None, self.now).unwrap();
        doctor(&mut unsigned);
        self.game.referee.issue(unsigned, &examined.input).unwrap();
    }

    /// Why an audit with no secrets fails, if it does.
    fn breach(&self) -> Option<String> {
        let findings = audit(self.book().folder.clone(), false, &|| ()).unwrap().1.findings;
        findings.failure.map(|breach| breach.reason)
    }

    /// All that a seat is sent, but for the components.
    fn sent_to(&self, seat: &str) -> String {
        self.book().packet(Some(side(seat).into()), 1).unwrap().write().unwrap()
    }

    /// Every copy takes the game as it stands, and again once it is revealed.
    #[track_caller]
    fn assert_sound(mut self) {
        for _ in 0..2 {
            self.book().charter.sides().for_each(|seat| drop(self.copy(seat.0.as_str()).unwrap()));
            assert_eq!(self.breach(), None);
            if self.book().record().ending.is_none() {
                self.game.referee.act(Act::Abandon, self.now).unwrap();
            }
        }
    }
}
