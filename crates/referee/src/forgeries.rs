//! A referee that holds the real key and signs its forgeries. Each must be caught, at the right turn file.

use std::path::PathBuf;

use jiff::Timestamp;
use toml::Value;

use super::adjudication::Unsigned;
use super::audit::{Auditor, audit};
use super::examination::Depth;
use super::founding::Founding;
use super::protocol::Input;
use super::signing::Pen;
use super::{Book, receipt};
use crate::practice::{Pace, PracticeGame};
use fieldpost_engine as play;
use fieldpost_engine::Level;
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::folder::{Entry, Folder};
use fieldpost_ledger::keys::Namespace;
use fieldpost_ledger::letter::{Business, Proposal, Vote};
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::turn::{Act, Turn};
use fieldpost_ledger::{Party, dice};
use fieldpost_rules::Id;
use fieldpost_rules::writing;

const COALITION: Party = Party(Id::of("coalition"));
const MILITANT: Party = Party(Id::of("militant"));
/// In a game without witnesses, both sides have set up by this turn file.
const SET_UP: u64 = 4;

pub fn install_games() {
    play::install(&[
        fieldpost_back_to_iraq::TITLE,
        fieldpost_decision_iraq::TITLE,
        fieldpost_race_to_baghdad::TITLE,
        fieldpost_open_table::TITLE,
    ]);
}

struct Cheat {
    home: tempfile::TempDir,
    game: PracticeGame,
}

impl Cheat {
    fn at(title: &str, witnessed: bool, number: u64) -> Self {
        install_games();
        let (home, about) = (tempfile::tempdir().unwrap(), play::title(title).unwrap().about());
        let founding = Founding::new(about, about.terms(None, &[]).unwrap());
        let mut game =
            PracticeGame::found(home.path(), founding, 1, witnessed, Pace::Repeatable).unwrap();
        while game.referee.book.number() < number {
            assert!(game.step(Level::Autopilot, None).unwrap());
        }
        Self { home, game }
    }

    fn new() -> Self {
        Self::at("back-to-iraq", false, SET_UP)
    }

    fn book(&self) -> &Book {
        &self.game.referee.book
    }

    fn copy(&self, party: Party) -> Book {
        Book::open(&self.game.copy_path(party)).unwrap()
    }

    /// Has a player sign a file. Returns what the referee makes of it, and its text.
    fn signed(&self, party: Party, text: &str) -> (Input, String) {
        let key = self.game.key(party).unwrap();
        let pen =
            Pen { key: &key, replace: true, salt: Some(Hash::of(text)), depth: Depth::Verdict };
        let signed =
            Signed::read(&self.copy(party).sign(text, pen).unwrap().file, Namespace::Orders)
                .unwrap();
        (
            self.book().examine(&signed.text, Some(&signed), Depth::Verdict).unwrap().input,
            signed.text,
        )
    }

    fn letter(&self, party: Party, keys: &str) -> String {
        self.copy(party).envelope(party).unwrap() + keys
    }

    fn orders_due(&self) -> (Input, String) {
        let party = self.book().record().awaited()[0];
        self.signed(party, &self.copy(party).template(party, Some(Level::Autopilot)).unwrap())
    }

    fn issue(&mut self, input: &Input, sealed: Option<&str>, doctor: impl FnOnce(&mut Unsigned)) {
        let mut unsigned =
            self.game.referee.prepare(input, sealed, None, Timestamp::UNIX_EPOCH).unwrap();
        doctor(&mut unsigned);
        self.game.referee.issue(unsigned, input).unwrap();
    }

    /// Plays the orders that are due, and doctors the turn file before signing it.
    fn forge(&mut self, doctor: impl FnOnce(&mut Turn)) {
        let (input, text) = self.orders_due();
        self.issue(&input, Some(&text), |unsigned| doctor(&mut unsigned.turn));
    }

    fn path(&self, entry: Entry) -> PathBuf {
        self.book().folder.path(entry)
    }

    /// Signs a turn file again with a change.
    fn resign(&self, number: u64, doctor: impl FnOnce(&mut Turn)) -> String {
        let mut turn = self.book().turn(number).unwrap().turn;
        doctor(&mut turn);
        Signed::new(&writing::document(&turn).unwrap(), &self.game.referee.key, Namespace::Turn)
            .unwrap()
            .file()
    }

    /// What a copy's `receive` says of the referee's record; none is a new observer.
    fn received_by(&self, reader: Option<Party>) -> Result<(), String> {
        let path =
            reader.map_or(self.home.path().join("observer"), |party| self.game.copy_path(party));
        receipt::receive(&path, self.book().packet(reader, 0).unwrap(), false)
            .map(drop)
            .map_err(|error| error.to_string())
    }

    /// An audit with no secrets fails at this turn file, for this reason.
    #[track_caller]
    fn assert_caught(&self, number: u64, reason: &str) {
        let findings =
            audit(Folder::at(self.book().folder.root()), false, &|| ()).unwrap().1.findings;
        let breach = findings.failure.expect("the audit passed");
        assert!(
            !findings.ok && breach.turn_file == number && breach.reason.contains(reason),
            "{breach:?}"
        );
    }

    /// An observer's `receive` refuses it too, and keeps nothing.
    #[track_caller]
    fn assert_refused(&self, number: u64, reason: &str) {
        self.assert_caught(number, reason);
        let refusal = self.received_by(None).unwrap_err();
        assert!(
            refusal.starts_with(&format!("turn file {number} fails")) && refusal.contains(reason),
            "{refusal}"
        );
        assert!(!self.home.path().join("observer").exists());
    }

    fn reveal(&mut self) {
        self.game.referee.act(Act::Abandon, Timestamp::UNIX_EPOCH).unwrap();
    }
}

#[test]
fn an_honest_referee_passes_before_and_after_the_reveal() {
    let mut cheat = Cheat::new();
    cheat.forge(|_| ());
    assert_eq!(cheat.received_by(None), Ok(()));
    cheat.reveal();
    assert_eq!((cheat.received_by(None), cheat.received_by(Some(MILITANT))), (Ok(()), Ok(())));
}

#[test]
fn a_changed_roll() {
    let mut cheat = Cheat::new();
    cheat.forge(|turn| {
        let roll = &mut turn.dice.as_mut().unwrap().rolls[0];
        roll.value = roll.value % 6 + 1;
    });
    cheat.assert_refused(5, "roll 1 is given as");
}

#[test]
fn another_link_with_the_dice_that_it_gives() {
    let mut cheat = Cheat::new();
    let (input, text) = cheat.orders_due();
    cheat.game.referee.seed = dice::Seed::practice(99);
    cheat.issue(&input, Some(&text), |_| ());
    cheat.assert_refused(5, "not the one that the referee committed to");
}

#[test]
fn a_changed_ruling() {
    let mut cheat = Cheat::new();
    cheat.forge(|turn| {
        let moved = turn.rulings.iter_mut().find(|ruling| ruling.contains_key("cost")).unwrap();
        moved["cost"] = "0".into();
    });
    cheat.assert_refused(5, "but the rules give");
}

fn add_mipps(turn: &mut Turn) {
    turn.position["mipps"] = Value::Integer(29);
}

#[test]
fn a_changed_position_is_named_though_play_went_on() {
    let mut cheat = Cheat::new();
    cheat.forge(add_mipps);
    cheat.reveal();
    cheat.assert_refused(5, "`position.mipps` is 29");
}

#[test]
fn a_dropped_turn_file() {
    let mut cheat = Cheat::new();
    cheat.game.step(Level::Autopilot, None).unwrap();
    let skipping = cheat.resign(5, |turn| turn.number = 4);
    std::fs::write(cheat.path(Entry::Turn(4)), skipping).unwrap();
    std::fs::remove_file(cheat.path(Entry::Turn(5))).unwrap();
    cheat.assert_caught(4, "dropped, moved or replaced");
}

#[test]
fn a_dropped_turn_file_with_the_chain_mended() {
    let mut cheat = Cheat::new();
    cheat.game.step(Level::Autopilot, None).unwrap();
    let prev = cheat.book().id_of(3).unwrap();
    let annexes = cheat.book().turn(4).unwrap().turn.annexes;
    let skipping =
        cheat.resign(5, |turn| (turn.number, turn.prev, turn.annexes) = (4, Some(prev), annexes));
    std::fs::write(cheat.path(Entry::Turn(4)), skipping).unwrap();
    std::fs::remove_file(cheat.path(Entry::Turn(5))).unwrap();
    cheat.assert_caught(4, "should have refused");
}

#[test]
fn reordered_turn_files() {
    let cheat = Cheat::new();
    let (third, fourth) =
        (cheat.resign(4, |turn| turn.number = 3), cheat.resign(3, |turn| turn.number = 4));
    std::fs::write(cheat.path(Entry::Turn(3)), third).unwrap();
    std::fs::write(cheat.path(Entry::Turn(4)), fourth).unwrap();
    cheat.assert_caught(3, "dropped, moved or replaced");
}

#[test]
fn a_fork_is_kept_as_proof() {
    let mut cheat = Cheat::new();
    let before = cheat.book().latest.clone();
    let (resignation, _) = cheat.signed(MILITANT, &cheat.letter(MILITANT, "resign = true"));
    cheat.game.step(Level::Autopilot, None).unwrap();
    cheat.game.referee.book.latest = before;
    cheat.issue(&resignation, None, |_| ());

    assert!(
        cheat
            .received_by(Some(COALITION))
            .unwrap_err()
            .contains("two different turn files numbered 5")
    );
    let breach = audit(Folder::at(cheat.game.copy_path(COALITION)), false, &|| ())
        .unwrap()
        .1
        .findings
        .failure
        .unwrap();
    assert_eq!((breach.turn_file, breach.reason.contains("forks/0005-")), (5, true));
}

#[test]
fn moves_that_were_not_ordered_are_caught_by_their_author_and_by_all_at_the_reveal() {
    let mut cheat = Cheat::new();
    let (input, text) = cheat.orders_due();
    let idle = cheat.letter(COALITION, "[[order]]\npass = true\n");
    cheat.issue(&input, Some(&idle), |unsigned| {
        unsigned.annexes.get_mut(&COALITION).unwrap().file = Some(text)
    });

    let refusal = cheat.received_by(Some(COALITION)).unwrap_err();
    assert!(
        refusal.starts_with("turn file 5 fails: move ")
            && refusal.contains("the orders of coalition give"),
        "{refusal}"
    );
    assert_eq!(
        cheat.received_by(Some(MILITANT)),
        Ok(()),
        "the moves are legal, and the file is sealed"
    );
    cheat.reveal();
    cheat.assert_refused(5, "the orders of coalition give");
}

/// The Militant's signature on other orders is passed off as a vote, with and without its true text.
#[test]
fn a_signature_reused_as_a_vote() {
    for (true_text, reason) in
        [(false, "is not the text that militant signed"), (true, "misreports the file")]
    {
        let mut cheat = Cheat::new();
        cheat.game.submit(COALITION, &cheat.letter(COALITION, "propose = \"draw\"")).unwrap();
        let vote = Vote { proposal: cheat.book().record().motions[0].hash, agree: true };
        let (Input::File(mut file, _), text) =
            cheat.signed(MILITANT, &cheat.letter(MILITANT, "standing = []"))
        else {
            panic!()
        };
        let made_up = cheat.letter(
            MILITANT,
            &format!("vote = {{ proposal = \"{}\", agree = true }}\n", vote.proposal),
        );
        file.text = Some(if true_text { text } else { made_up });
        cheat.issue(&Input::File(file, Business::Vote(vote)), None, |_| ());
        cheat.assert_refused(6, reason);
    }
}

#[test]
fn an_old_vote_used_again() {
    let mut cheat = Cheat::new();
    cheat.game.submit(COALITION, &cheat.letter(COALITION, "propose = { go_back = 3 }")).unwrap();
    let vote =
        |cheat: &Cheat| Vote { proposal: cheat.book().record().motions[0].hash, agree: true };
    let yes = format!("vote = {{ proposal = \"{}\", agree = true }}", vote(&cheat).proposal);
    cheat.game.submit(MILITANT, &cheat.letter(MILITANT, &yes)).unwrap();
    let mut old = cheat.book().latest.turn.submissions[0].clone();
    cheat.game.submit(COALITION, &cheat.letter(COALITION, "propose = \"draw\"")).unwrap();
    old.seq += 1;
    cheat.issue(&Input::File(Box::new(old), Business::Vote(vote(&cheat))), None, |_| ());
    cheat.assert_refused(8, "reuses a file and signature of militant");
}

#[test]
fn a_swapped_component() {
    let cheat = Cheat::new();
    let entry = Entry::component("counters.toml").unwrap();
    let swapped = cheat.book().folder.read(entry).unwrap().replacen("9-8-9", "9-9-9", 1);
    std::fs::write(cheat.path(entry), &swapped).unwrap();
    cheat.assert_refused(0, "is not the component that the charter names");

    let charter = cheat.resign(0, |turn| {
        turn.charter.as_mut().unwrap().components.insert("counters.toml".into(), Hash::of(swapped));
    });
    std::fs::write(cheat.path(Entry::Turn(0)), charter).unwrap();
    cheat.assert_caught(1, "dropped, moved or replaced");
}

#[test]
fn a_lie_about_a_hidden_draw_is_caught_at_the_reveal() {
    let mut cheat = Cheat::at("decision-iraq", false, 2);
    let number = loop {
        let (input, text) = cheat.orders_due();
        let unsigned =
            cheat.game.referee.prepare(&input, Some(&text), None, Timestamp::UNIX_EPOCH).unwrap();
        if unsigned.annexes.get(&Party::REFEREE).unwrap().hidden_rolls.is_empty() {
            cheat.game.step(Level::Autopilot, None).unwrap();
            continue;
        }
        cheat.issue(&input, Some(&text), |unsigned| {
            let roll = &mut unsigned.annexes.get_mut(&Party::REFEREE).unwrap().hidden_rolls[0];
            roll.value = roll.value % roll.sides + 1;
        });
        break unsigned.turn.number;
    };
    assert_eq!(cheat.received_by(None), Ok(()));
    cheat.reveal();
    cheat.assert_caught(number, "the hidden draws in the annex of referee");
}

/// The Insurgent's annex and the referee's own agree on the hand, so nothing shows until the seed does.
#[test]
fn a_chit_that_the_seed_did_not_give_is_caught_at_the_reveal() {
    let mut cheat = Cheat::at("decision-iraq", false, 1);
    let number = loop {
        let (input, text) = cheat.orders_due();
        let sealed =
            matches!(input, Input::File(_, Business::Sealed { .. })).then_some(text.as_str());
        let honest =
            cheat.game.referee.prepare(&input, sealed, None, Timestamp::UNIX_EPOCH).unwrap();
        let hands = honest.annexes.get(&Party::REFEREE).unwrap().secrets.to_string();
        let Some(dealt) = ["\"infowar\"", "\"leader-node\"", "\"tactical-edge\""]
            .into_iter()
            .find(|chit| hands.contains(chit))
        else {
            assert!(cheat.game.step(Level::Autopilot, None).unwrap());
            continue;
        };
        cheat.issue(&input, sealed, |unsigned| {
            for annex in unsigned.annexes.values_mut() {
                for secrets in [&mut annex.secrets, &mut annex.private.known] {
                    *secrets = secrets.to_string().replacen(dealt, "\"fatwa\"", 1).parse().unwrap();
                }
            }
        });
        break honest.turn.number;
    };
    assert_eq!(cheat.received_by(None), Ok(()));
    cheat.reveal();
    cheat.assert_caught(number, "the secrets in the annex of");
}

#[test]
fn a_lie_about_a_hidden_fact_is_caught_by_the_reveal() {
    let mut cheat = Cheat::at("race-to-baghdad", false, 2);
    let number = loop {
        let (input, text) = cheat.orders_due();
        let turn = cheat
            .game
            .referee
            .prepare(&input, Some(&text), None, Timestamp::UNIX_EPOCH)
            .unwrap()
            .turn;
        let Some(index) = turn.facts.iter().position(|fact| fact.value.is_some()) else {
            assert!(cheat.game.step(Level::Autopilot, None).unwrap());
            continue;
        };
        cheat.issue(&input, Some(&text), |unsigned| {
            unsigned.turn.facts[index].value = Some("a lie".into())
        });
        break turn.number;
    };
    cheat.reveal();
    cheat.assert_caught(number, "is not what the secrets give");
}

#[test]
fn rolling_without_the_witness() {
    let mut cheat = Cheat::at("back-to-iraq", true, 8);
    assert!(cheat.book().record().hold.is_none());
    let (input, text) = cheat.orders_due();
    cheat.game.referee.book.charter.witnesses.clear();
    cheat.issue(&input, Some(&text), |_| ());
    cheat.assert_refused(9, "what it answers makes it `hold`");
}

#[test]
fn a_made_up_witness_link() {
    let mut cheat = Cheat::at("back-to-iraq", true, 9);
    let (Input::File(file, business), _) = cheat.orders_due() else { panic!() };
    cheat.issue(&Input::File(file, business), None, |unsigned| {
        unsigned.turn.dice.as_mut().unwrap().witness_links[0] = Hash::of("mine")
    });
    cheat.assert_refused(10, "not keyed to the witnesses' links");
}

#[test]
fn amending_without_consent() {
    let mut cheat = Cheat::new();
    let (input, _) = cheat.signed(MILITANT, &cheat.letter(MILITANT, "propose.position.mipps = 29"));
    assert!(matches!(input, Input::File(_, Business::Propose(Proposal::Position(_)))));
    cheat.issue(&input, None, |unsigned| add_mipps(&mut unsigned.turn));
    cheat.assert_refused(5, "changes the position without play or an amendment");

    let mut cheat = Cheat::new();
    let (input, _) = cheat.signed(MILITANT, &cheat.letter(MILITANT, "propose.position.mipps = 29"));
    cheat.issue(&input, None, |unsigned| {
        add_mipps(&mut unsigned.turn);
        unsigned.turn.kind = fieldpost_ledger::turn::Kind::Amendment;
    });
    cheat.assert_refused(5, "what it answers makes it `proposal`");
}

/// The same folder, as a later build with one more rules revision sees it.
fn audit_by_a_later_build(
    folder: &std::path::Path,
    accept_older: bool,
) -> super::chronicle::Findings {
    let mut book = Book::open(folder).unwrap();
    book.about.revisions = [book.about.revisions, &["Rivers cost more."]].concat().leak();
    Auditor::new(&book, accept_older).unwrap().audit_from(0, &|| ()).unwrap().findings
}

#[test]
fn a_forgery_passed_off_as_an_older_revision() {
    let mut cheat = Cheat::new();
    cheat.forge(add_mipps);
    let root = cheat.book().folder.root();
    let breach = audit_by_a_later_build(root, false).failure.unwrap();
    assert!(
        breach.turn_file == 5
            && breach.reason.contains("unverified")
            && breach.reason.contains("Rivers cost more."),
        "{breach:?}"
    );
    let lenient = audit_by_a_later_build(root, true);
    assert_eq!((lenient.ok, lenient.unverified), (true, 1));
}

#[test]
fn no_revision_excuses_a_changed_roll_or_a_falling_revision() {
    let mut cheat = Cheat::new();
    cheat.forge(|turn| turn.dice.as_mut().unwrap().rolls[0].value = 7);
    assert_eq!(
        audit_by_a_later_build(cheat.book().folder.root(), true).failure.unwrap().turn_file,
        5
    );

    let mut cheat = Cheat::new();
    cheat.forge(|turn| turn.revision -= 1);
    cheat.assert_refused(5, "revision is older");
}

#[test]
fn neither_an_older_format_nor_the_rules_from_before_the_format_can_be_chosen() {
    let mut cheat = Cheat::new();
    cheat.forge(|turn| turn.format = fieldpost_ledger::Format::One);
    cheat.assert_refused(5, "its format is older");

    let mut book = cheat.book().clone();
    book.about.format_2_revision = book.about.revision() + 1;
    let findings = Auditor::new(&book, true).unwrap().audit_from(0, &|| ()).unwrap().findings;
    assert!(findings.failure.unwrap().reason.contains("older than any that its format"));
}

#[test]
fn a_newer_revision_names_both_versions() {
    let mut cheat = Cheat::new();
    let ours = cheat.book().about.revision();
    cheat.forge(|turn| turn.revision = 77);
    let refusal = cheat.received_by(None).unwrap_err();
    assert!(
        refusal.contains("revision 77") && refusal.contains(&format!("has revision {ours}")),
        "{refusal}"
    );
}

#[test]
fn revealing_another_seed_or_none() {
    for (seed, reason) in [
        (Some(Hash::of("another")), "not the one that the charter commits to"),
        (None, "without revealing the seed"),
    ] {
        let mut cheat = Cheat::new();
        cheat.issue(&Input::Act(Act::Abandon), None, |unsigned| unsigned.turn.seed = seed);
        cheat.assert_refused(5, reason);
    }
}

#[test]
fn a_reveal_without_the_annexes() {
    let mut cheat = Cheat::new();
    cheat.reveal();
    let mut packet = cheat.book().packet(None, 0).unwrap();
    packet.files.retain(|file| !matches!(file.path, Entry::Annex(..)));
    let refusal = receipt::receive(&cheat.home.path().join("observer"), packet, false)
        .err()
        .unwrap()
        .to_string();
    assert!(
        refusal.starts_with("turn file 5 fails") && refusal.contains("not been revealed"),
        "{refusal}"
    );
}

#[test]
fn time_the_order_of_the_post_and_new_standing_orders_change_nothing() {
    let play = |meanwhile: &[&str], time: &str| {
        let mut cheat = Cheat::new();
        let key = cheat.game.key(COALITION).unwrap();
        let file = Signed::new(&cheat.orders_due().1, &key, Namespace::Orders).unwrap().file();
        for keys in meanwhile {
            cheat.game.submit(MILITANT, &cheat.letter(MILITANT, keys)).unwrap();
        }
        cheat.game.referee.adjudicate(&file, time.parse().unwrap()).unwrap();
        let Turn { dice, moves, rulings, position, .. } = cheat.book().latest.turn.clone();
        assert_eq!(cheat.received_by(Some(MILITANT)), Ok(()));
        (dice.unwrap(), moves, rulings, position)
    };
    let ask =
        "standing = [{ on = \"retreat\", do = \"ask\" }, { on = \"keep-one\", do = \"ask\" }]";
    let plain = play(&[], "2026-02-01T00:00:00Z");
    assert!(!plain.0.rolls.is_empty());
    assert_eq!(plain, play(&[], "2031-07-09T13:14:15Z"));
    assert_eq!(plain, play(&[ask, "message = \"Hurry up\""], "2026-02-01T00:00:00Z"));
    assert_eq!(
        plain,
        play(&["message = \"Hurry up\"", ask, "propose = \"draw\""], "2026-03-01T00:00:00Z")
    );
}
