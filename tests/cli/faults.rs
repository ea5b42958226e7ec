//! Each write, sync and rename fails in turn, or is the moment of a kill. strace does the injuring.

use crate::support::{PROGRAM, Workplace, copy_folder};

const CALLS: [&str; 3] = ["write", "fsync", "/^rename"];
/// The disk fills and stays full; one call fails; the process dies. `N` is the number of the call.
const INJURIES: [&str; 3] = ["error=ENOSPC:when=N+", "error=EIO:when=N", "signal=KILL:when=N"];

/// Runs a command on a fresh copy of `start`, in `work`, once for each injury at each call. Then `check` looks at the result.
fn injure(place: &Workplace, command: &str, check: impl Fn()) {
    let mut runs = 0;
    for (call, injury) in CALLS.iter().flat_map(|call| INJURIES.map(|injury| (call, injury))) {
        for number in 1.. {
            drop(std::fs::remove_dir_all(place.path("work")));
            copy_folder(&place.path("start"), &place.path("work"));
            let inject =
                format!("inject={call}:{}", injury.replace("when=N", &format!("when={number}")));
            let arguments = ["-o", "trace", "-e", &format!("trace={call}"), "-e", &inject, PROGRAM];
            let output =
                place.program("strace").args(arguments).args(command.split(' ')).output().unwrap();
            let trace = place.read("trace");
            if !trace.contains("(INJECTED)") && !trace.contains("killed by SIGKILL") {
                assert!(output.status.success(), "{}", crate::support::said(&output));
                break;
            }
            println!("{inject}");
            assert_ne!(output.status.code(), Some(101), "a panic");
            check();
            runs += 1;
        }
    }
    assert!(runs > 20, "only {runs} injuries were made");
}

#[test]
#[ignore = "needs strace"]
fn adjudicate_leaves_the_old_turn_file_or_the_new_and_a_retry_gives_the_same_dice() {
    let place = Workplace::joined("");
    place.sign_auto("ann");
    copy_folder(&place.path("ref"), &place.path("start"));
    place.ok("-C ref adjudicate ann.toml");
    let right = place.turn("ref", 3);
    injure(&place, "-C work adjudicate ann.toml", || {
        if place.list("work/turns").len() == 3 {
            place.ok("-C work adjudicate ann.toml");
        }
        let turn = place.turn("work", 3);
        assert!(["dice", "position", "annexes"].iter().all(|key| turn[*key] == right[*key]));
        assert_eq!(place.json("-C work audit")["ok"], true);
    });
}

#[test]
#[ignore = "needs strace"]
fn receive_leaves_a_copy_that_audits_and_a_retry_completes_it() {
    let place = Workplace::joined("");
    copy_folder(&place.path("ann"), &place.path("start"));
    place.auto("ann");
    injure(&place, "-C work receive ref/packets/coalition.toml", || {
        place.ok("-C work audit");
        assert_eq!(place.json("-C work receive ref/packets/coalition.toml")["number"], 3);
    });
}

#[test]
#[ignore = "needs strace"]
fn serve_adjudicates_once_and_mails_at_least_once() {
    let place = Workplace::invited("");
    copy_folder(&place.path("ref"), &place.path("start/root/game"));
    place.write("start/in/new/.keep", "");
    place.ok("serve start/root --once --maildir start/in --outbox invitations");
    place.sign_auto("ann");
    place.write("start/in/new/1", format!("From: ann@example.org\n\n{}", place.read("ann.toml")));
    let serve = "serve work/root --once --maildir work/in --outbox work/out";
    injure(&place, serve, || {
        place.ok(serve);
        assert_eq!(place.json("-C work/root/game audit")["turn_files"], 2);
        let id = |name: &String| {
            place
                .read(&format!("work/out/{name}"))
                .lines()
                .find(|line| line.starts_with("Message-ID"))
                .map(str::to_owned)
        };
        let ids: std::collections::BTreeSet<_> = place.list("work/out").iter().map(id).collect();
        assert_eq!(ids.len(), 1, "{ids:?}");
    });
}
