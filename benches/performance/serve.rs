//! `serve` with ten games under its root, and with ten thousand.

use std::path::Path;

use crate::support::Workplace;
use crate::{median, peak_megabytes};

fn link_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from)
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.file_name() != "post.toml")
    {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            link_folder(&entry.path(), &target)
        } else {
            std::fs::hard_link(entry.path(), target).unwrap()
        }
    }
}

/// One game is played. The others are hard-linked copies of it whose `post.toml` gives another id:
/// `serve` reads only that file and `local.toml` of a game that has nothing due.
pub fn serve() {
    let place = Workplace::set_up("--deadline 7d");
    std::fs::create_dir_all(place.path("root")).unwrap();
    std::fs::rename(place.path("ref"), place.path("root/played")).unwrap();
    place.write("in/new/.keep", "");
    let line = "serve root --once --maildir in --outbox out";
    place.ok(line);
    link_folder(&place.path("root/played"), &place.path("idle"));
    let (post, mut made) = (place.read("root/played/post.toml"), 1);
    for games in [10, 10_000] {
        for number in made..games {
            link_folder(&place.path("idle"), &place.path(&format!("root/{number}")));
            place.write(
                &format!("root/{number}/post.toml"),
                post.replacen("game = \"back-to-iraq", &format!("game = \"g{number}"), 1),
            );
        }
        made = games;
        place.shell("sync");
        let round = |number| {
            place.ok("-C bob note --zone Europe/Paris --key bob.key -o note.toml");
            place.write(
                &format!("in/new/{games}-{number}"),
                format!("From: bob@example.org\n\n{}", place.read("note.toml")),
            );
            let round = place.json(line);
            assert_eq!(
                (&round["handled"], &round["games"], &round["troubles"]),
                (&1.into(), &games.into(), &0.into())
            );
            round
        };
        let rounds: Vec<_> = (0..11).map(round).collect();
        let [mail, start, sweep] = ["mail", "start_up", "sweep"].map(|part| {
            1e3 * median(
                rounds
                    .iter()
                    .map(|round| round[format!("{part}_seconds")].as_f64().unwrap())
                    .collect(),
            )
        });
        println!(
            "serve {games} games: a mail {mail:.1} ms, start-up {start:.0} ms, sweep {sweep:.0} ms, {:.0} MB",
            peak_megabytes(&place, line)
        );
    }
}
