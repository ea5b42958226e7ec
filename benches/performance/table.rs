//! `adjudicate` and `audit` as an open table with twelve seats grows.

use crate::referee::{by_turns, time_audit};
use crate::support::{Workplace, copy_folder};
use crate::{milliseconds, peak_megabytes};
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::keys::{Namespace, PrivateKey};
use fieldpost_ledger::signed::Signed;
use fieldpost_referee::Book;

const SEATS: u64 = 12;
const LENGTHS: [u64; 2] = [100, 5_000];

fn key(seat: u64) -> PrivateKey {
    PrivateKey::from_bytes(Hash::of(seat.to_string()))
}

/// The next file. The seats join, and then each in turn rolls and hands the table on.
fn next_file(book: &Book) -> String {
    let number = book.number() + 1;
    let (seat, seq) = ((number - 1) % SEATS, (number - 1) / SEATS + 1);
    let body = match seq {
        1 => "join = true",
        _ => "order = [{ roll = '2d6', for = 'An attack' }, { pass = true }]",
    };
    let text = format!(
        "format = 2\ngame = '{}'\nside = 'seat-{seat}'\nseq = {seq}\nafter = '{}'\nsalt = '{:.32}'\n{body}\n",
        book.game,
        book.latest.id,
        Hash::of(number.to_string())
    );
    Signed::new(&text, &key(seat), Namespace::Orders).unwrap().file()
}

/// Gives the milliseconds that `adjudicate` took.
fn play_on(place: &Workplace, folder: &str) -> f64 {
    place.write("next.toml", next_file(&Book::open(&place.path(folder)).unwrap()));
    milliseconds(|| drop(place.ok(&format!("-C {folder} adjudicate next.toml"))))
}

pub fn long_table() {
    crate::games::install();
    let place = Workplace::new();
    let player = |seat| {
        place.write(&format!("{seat}.pub"), key(seat).public().to_string());
        format!(" --player seat-{seat}={seat}.pub")
    };
    place.ok(&format!("new ref --game open-table{}", (0..SEATS).map(player).collect::<String>()));
    for number in 1..LENGTHS[1] {
        if number == LENGTHS[0] {
            copy_folder(&place.path("ref"), &place.path("short"));
        }
        play_on(&place, "ref");
    }
    let folders = ["short", "ref"];
    let [short, long] = by_turns(|| {
        folders.map(|folder| {
            place.shell("sync -f .");
            play_on(&place, folder)
        })
    });
    println!(
        "adjudicate at a table of twelve: {short:.1} ms from turn file 100, {long:.1} from 5000"
    );
    for folder in folders {
        let ending = milliseconds(|| drop(place.ok(&format!("-C {folder} host abandon --yes"))));
        let each = crate::median((0..3).map(|_| time_audit(&place, folder)).collect());
        let memory = peak_megabytes(&place, &format!("-C {folder} audit --json"));
        let number = place.number(folder) + 1;
        println!(
            "audit of its {number} turn files: {each:.2} ms each, {memory:.0} MB; the reveal took {ending:.0} ms"
        );
    }
}
