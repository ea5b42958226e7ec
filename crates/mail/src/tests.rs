//! The service on a Maildir and an outbox folder, under a clock that the test sets.

mod answers;
mod bounces;
mod deadlines;
mod reading;
mod servers;
mod sizes;
mod writing;

use std::path::PathBuf;
use std::time::Instant;

use jiff::{SignedDuration, Timestamp};
use mail_parser::{MessageParser, MimeHeaders};

use super::carrier::Carrier;
use super::service::{Round, Service};
use super::settings::Settings;
use super::spool::Spool;
use super::{mailbox, parts};
use fieldpost_engine as play;
use fieldpost_engine::Level;
use fieldpost_ledger::charter::{Deadlines, Miss};
use fieldpost_ledger::dice::Seed;
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::keys::{Namespace, PrivateKey};
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::turn::{Act, Kind};
use fieldpost_ledger::{Party, disk};
use fieldpost_referee::founding::{Founding, Invitee};
use fieldpost_referee::signing::Pen;
use fieldpost_referee::{Book, Referee, receipt};
use fieldpost_rules::{Id, Side};

const ANN: Player = Player("coalition", "ann@example.org");
const BOB: Player = Player("militant", "bob@example.org");

#[derive(Clone, Copy)]
struct Player(&'static str, &'static str);

impl Player {
    fn party(self) -> Party {
        Party(Id::of(self.0))
    }

    fn key(self) -> PrivateKey {
        PrivateKey::from_bytes(Hash::of(self.0))
    }
}

#[derive(Debug)]
struct Sent {
    to: String,
    subject: String,
    id: String,
    thread: Option<String>,
    automatic: bool,
    body: String,
    attached: Vec<String>,
}

struct Club {
    home: tempfile::TempDir,
    now: Timestamp,
    posted: u32,
    /// Drawing maps is slow in a test build.
    text_only: bool,
    /// Lines of a mail.toml. The Maildir and the outbox stand in for any server that it does not name.
    settings: String,
}

impl Club {
    /// A game founded at noon on the Thursday before Europe's clocks go forward. Its invitations have been read.
    fn new(adjust: impl FnOnce(&mut Founding)) -> Self {
        let club = Self {
            home: tempfile::tempdir().unwrap(),
            now: "2027-03-25T12:00:00Z".parse().unwrap(),
            posted: 0,
            text_only: true,
            settings: String::new(),
        };
        std::fs::create_dir_all(club.path("maildir/new")).unwrap();
        club.found("game", adjust);
        club.serve();
        club
    }

    fn joined(adjust: impl FnOnce(&mut Founding)) -> Self {
        let mut club = Self::new(adjust);
        for player in [ANN, BOB] {
            club.attach(player.1, &club.auto(player));
            club.serve();
        }
        club
    }

    fn with_deadline(miss: Miss) -> Self {
        Self::joined(|founding| founding.deadlines = Some(four_days(miss)))
    }

    fn act(&self, act: Act) {
        Referee::open(&self.path("root/game"), &|| None).unwrap().act(act, self.now).unwrap();
    }

    fn found(&self, name: &str, adjust: impl FnOnce(&mut Founding)) {
        fieldpost_engine::install(&[fieldpost_back_to_iraq::TITLE]);
        let about = play::title("back-to-iraq").unwrap().about();
        let mut founding = Founding::new(about, about.terms(None, &[]).unwrap());
        let seat = |player: Player| {
            (Side(player.party().0), Invitee::new(player.key().public(), Some(player.1.to_owned())))
        };
        (founding.players, founding.name, founding.practice) =
            (vec![seat(ANN), seat(BOB)], Some(name.to_owned()), Some(Seed::practice(1)));
        adjust(&mut founding);
        founding.found(&self.path("root").join(name), self.now).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn book(&self) -> Book {
        Book::open(&self.path("root/game")).unwrap()
    }

    fn sign(&self, player: Player, keys: &str) -> String {
        let text = format!(
            "{}salt = \"{:.32}\"\n{keys}",
            self.book().envelope(player.party()).unwrap(),
            Hash::of(keys)
        );
        Signed::new(&text, &player.key(), Namespace::Orders).unwrap().file()
    }

    fn auto(&self, player: Player) -> String {
        let packet = self.book().packet(Some(player.party()), 0).unwrap();
        let copy = receipt::receive(&self.path(player.0), packet, false).unwrap().book;
        copy.sign(
            &copy.template(player.party(), Some(Level::Autopilot)).unwrap(),
            Pen::new(&player.key()),
        )
        .unwrap()
        .file
    }

    fn post_in(&mut self, folder: &str, raw: &str) {
        self.posted += 1;
        disk::write(
            &self.path(&format!("maildir/{folder}/{:04}.mail", self.posted)),
            raw,
            disk::Access::Anyone,
        )
        .unwrap();
    }

    fn write(&mut self, from: &str, headers: &str, body: &str) {
        self.post_in(
            "new",
            &format!(
                "From: {from}\nReply-To: mallory@example.net\nSubject: Hello\n{headers}\n{body}"
            ),
        );
    }

    fn attach(&mut self, from: &str, file: &str) {
        use base64::Engine;
        let file = base64::engine::general_purpose::STANDARD.encode(file);
        let part = "Content-Type: image/gif; name=cat.gif\nContent-Disposition: attachment\nContent-Transfer-Encoding: base64";
        self.write(
            from,
            "Content-Type: multipart/mixed; boundary=cut\n",
            &format!("--cut\n\nHere you are.\n--cut\n{part}\n\n{file}\n--cut--\n"),
        );
    }

    fn settings(&self) -> Settings {
        let mut settings: Settings = toml::from_str(&self.settings).unwrap();
        settings.text_only = self.text_only;
        settings.outbox = settings.smtp.is_none().then(|| self.path("outbox"));
        settings.maildir = settings.imap.is_none().then(|| self.path("maildir"));
        settings
    }

    fn round(&self) -> Round {
        let settings = self.settings();
        let mut service =
            Service::start(&self.path("root"), Carrier::new(&settings).unwrap(), &|_| (), self.now)
                .unwrap();
        service.round(
            &mut *mailbox::open(&settings, Spool::of(&self.path("root")).folder()).unwrap(),
            self.now,
            Instant::now(),
        )
    }

    /// One run of the service. Returns what it sent, by recipient.
    fn serve(&self) -> Vec<Sent> {
        self.round();
        let read = |name: String| {
            let raw = std::fs::read(self.path("outbox").join(&name)).unwrap();
            std::fs::remove_file(self.path("outbox").join(name)).unwrap();
            let mail = MessageParser::default().parse(&raw).unwrap();
            Sent {
                to: mail.to().unwrap().first().unwrap().address().unwrap().to_owned(),
                subject: mail.subject().unwrap().to_owned(),
                id: mail.message_id().unwrap().to_owned(),
                thread: mail.references().as_text().map(str::to_owned),
                automatic: mail.header_raw("Auto-Submitted").is_some(),
                body: mail
                    .body_text(0)
                    .unwrap()
                    .split_whitespace()
                    .filter(|word| *word != "|")
                    .collect::<Vec<_>>()
                    .join(" "),
                attached: mail
                    .attachments()
                    .map(|part| part.attachment_name().unwrap().to_owned())
                    .collect(),
            }
        };
        let mut sent: Vec<Sent> =
            disk::list(&self.path("outbox")).unwrap().into_iter().map(read).collect();
        sent.sort_by(|one, other| one.to.cmp(&other.to));
        sent
    }

    fn keep_copy_under_the_root(&self, witness: Player) -> Book {
        std::fs::rename(self.path(witness.0), self.path("root/copy")).unwrap();
        witness.key().save(&self.path("witness.key"), None).unwrap();
        let copy = Book::open(&self.path("root/copy")).unwrap();
        copy.update_preferences(|kept| kept.key = Some(self.path("witness.key"))).unwrap();
        copy
    }

    /// The referee and the witness share the mailbox here: all that goes out comes back in.
    fn echo(&self) {
        for _ in 0..3 {
            self.round();
            for name in disk::list(&self.path("outbox")).unwrap() {
                std::fs::rename(
                    self.path("outbox").join(&name),
                    self.path("maildir/new").join(name),
                )
                .unwrap();
            }
        }
    }

    /// Lets time pass, with a run every twelve hours.
    fn pass_hours(&mut self, hours: i64) -> Vec<Sent> {
        let step = |_| {
            self.now = self.now.checked_add(SignedDuration::from_hours(12)).unwrap();
            self.serve()
        };
        (0..hours / 12).flat_map(step).collect()
    }

    fn unread(&self) -> usize {
        disk::list(&self.path("maildir/new")).unwrap().len()
    }
}

fn four_days(miss: Miss) -> Deadlines {
    Deadlines { hours: 96, grace_hours: 12, remind_hours: vec![24], absence_days: 10, miss }
}

fn recipients(sent: &[Sent]) -> Vec<&str> {
    sent.iter().map(|mail| mail.to.as_str()).collect()
}
