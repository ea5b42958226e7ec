use std::fs;
use std::time::Duration;

use super::*;
use crate::Referee;
use crate::stamps::{LONG_GAME, Stamps};
use fieldpost_ledger::folder::{Entry, Folder};

/// As a command does it, with a referee that is opened for one act.
fn act_in(folder: &Folder, now: Timestamp) -> Result<u64> {
    let mut referee = Referee::open(folder.root(), &|| None)?;
    let paused = referee.book.record().clock.paused;
    referee.act(if paused { Act::Resume } else { Act::Pause }, now)?;
    Ok(referee.book.number())
}

/// Acts until every folder has a stamp, and waits until the system's clock has moved on from them.
fn stamp(folder: &Folder, now: Timestamp) -> u64 {
    let is_whole = |plain: &Stamps| {
        ["a", "b", "referee"].iter().all(|one| plain.has(&format!("annexes/{one}/")))
    };
    for _ in 0..100 {
        let number = act_in(folder, now).unwrap();
        std::thread::sleep(Duration::from_millis(50));
        if Stamps::kept_in(folder).is_some_and(|(last, plain)| last == number && is_whole(&plain)) {
            return number;
        }
    }
    panic!("the folders were never stamped");
}

#[test]
fn a_long_game_is_refused_for_every_trace_though_its_folders_are_not_listed_each_time() {
    let Table { home: _home, game, now } = Table::new("a b");
    let folder = game.referee.book.folder.clone();
    drop(game);
    while act_in(&folder, now).unwrap() < LONG_GAME - 1 {}
    assert!(Stamps::kept_in(&folder).is_none());

    let traces: [fn(u64) -> String; 4] = [
        |last| format!("annexes/b/{:04}.toml", last + 1),
        |last| format!("annexes/a/{:04}.toml", last + 7),
        |last| format!("annexes/referee/{:04} (conflicted copy).toml", last + 2),
        |last| format!("turns/.{:04}.toml.icloud", last + 1),
    ];
    for trace in traces {
        let name = trace(stamp(&folder, now));
        let (path, within) = (folder.path(&name), folder.path(&name).with_file_name(""));
        let modified = within.metadata().unwrap().modified().unwrap();
        fs::write(&path, "").unwrap();
        // As rsync and tar do.
        fs::File::open(&within).unwrap().set_modified(modified).unwrap();
        let refusal = act_in(&folder, now).unwrap_err().to_string();
        assert!(refusal.contains(&name), "{refusal}");
        fs::remove_file(path).unwrap();
    }

    for (back, why) in [(7, "is missing"), (0, "the game went further")] {
        let lost = stamp(&folder, now) - back;
        let (path, aside) = (folder.path(Entry::Turn(lost)), folder.path("../aside"));
        fs::rename(&path, &aside).unwrap();
        let refusal = act_in(&folder, now).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
        fs::rename(aside, path).unwrap();
    }
}

#[test]
fn a_turn_file_that_arrives_once_the_folder_is_open_is_not_signed_over() {
    let Table { home: _home, game, now } = Table::new("a b");
    let folder = game.referee.book.folder.clone();
    drop(game);
    let path = folder.path(Entry::Turn(act_in(&folder, now).unwrap()));
    let theirs = fs::read(&path).unwrap();
    fs::remove_file(&path).unwrap();
    let mut referee = Referee::open(folder.root(), &|| None).unwrap();
    fs::write(&path, &theirs).unwrap();
    let refusal = referee.act(Act::Abandon, now).unwrap_err().to_string();
    assert!(refusal.contains("has only just arrived"), "{refusal}");
    assert_eq!(fs::read(path).unwrap(), theirs);
}
