//! Commands that meet a failing disk, a full one, or a kill.

use std::process::{Output, Stdio};
use std::time::Instant;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::support::{PROGRAM, Running, Workplace, copy_folder, said};

const CALLS: [&str; 3] = ["write", "fsync", "/^rename"];
/// The disk fills and stays full; one call fails; the process dies. `N` is the number of the call.
pub const INJURIES: [&str; 3] = ["error=ENOSPC:when=N+", "error=EIO:when=N", "signal=KILL:when=N"];

const RANDOM_KILLS: u32 = 25;

/// Runs a command on a fresh copy of `start`, in `work`, once for each hardship. Then `check` looks at the result.
fn injure(place: &Workplace, command: &str, check: impl Fn()) {
    fail_each_call(place, command, &check);
    kill_at_random(place, command, &check);
    fill_the_disk(place, command, &check);
}

fn start_afresh(place: &Workplace) {
    drop(std::fs::remove_dir_all(place.path("work")));
    copy_folder(&place.path("start"), &place.path("work"));
}

#[track_caller]
fn assert_no_panic(output: &Output) {
    assert_ne!(output.status.code(), Some(101), "{}", said(output));
}

fn fail_each_call(place: &Workplace, command: &str, check: &impl Fn()) {
    let mut runs = 0;
    for (call, injury) in CALLS.iter().flat_map(|call| INJURIES.map(|injury| (call, injury))) {
        for number in 1.. {
            start_afresh(place);
            let inject =
                format!("inject={call}:{}", injury.replace("when=N", &format!("when={number}")));
            let arguments = ["-o", "trace", "-e", &format!("trace={call}"), "-e", &inject, PROGRAM];
            let output =
                place.program("strace").args(arguments).args(command.split(' ')).output().unwrap();
            let trace = place.read("trace");
            if !trace.contains("(INJECTED)") && !trace.contains("killed by SIGKILL") {
                assert!(output.status.success(), "{}", said(&output));
                break;
            }
            println!("{inject}");
            assert_no_panic(&output);
            check();
            runs += 1;
        }
    }
    assert!(runs > 20, "only {runs} injuries were made");
}

/// A run that ends before its kill does not count, and brings the later kills forward.
fn kill_at_random(place: &Workplace, command: &str, check: &impl Fn()) {
    start_afresh(place);
    let began = Instant::now();
    place.ok(command);
    let (mut whole, mut random, mut kills) = (began.elapsed(), ChaCha8Rng::seed_from_u64(1), 0);
    while kills < RANDOM_KILLS {
        start_afresh(place);
        let delay = whole * (random.next_u32() % 1_000) / 1_000;
        let mut running = Running(place.command(command).stdout(Stdio::null()).spawn().unwrap());
        std::thread::sleep(delay);
        match running.0.try_wait().unwrap() {
            None => kills += 1,
            Some(_) => whole = delay,
        }
        drop(running);
        println!("killed after {delay:?}");
        check();
    }
}

/// `work` is a small file system of its own, with more room each time until the command has enough.
fn fill_the_disk(place: &Workplace, command: &str, check: &impl Fn()) {
    for kilobytes in (0..2_000).step_by(8) {
        start_afresh(place);
        let script = format!(
            "mount -t tmpfs -o size=4m tmpfs work && cp -a start/. work || exit 99
             cat /dev/zero > work/filler 2> /dev/null; truncate -s -{kilobytes}K work/filler
             \"$0\" {command}; status=$?
             rm work/filler; cp -a work after; exit $status"
        );
        let output =
            place.program("unshare").args(["-rm", "sh", "-c", &script, PROGRAM]).output().unwrap();
        println!("{kilobytes} KB free: {}", said(&output));
        assert!(matches!(output.status.code(), Some(0 | 1)));
        std::fs::remove_dir_all(place.path("work")).unwrap();
        std::fs::rename(place.path("after"), place.path("work")).unwrap();
        check();
        if !said(&output).contains("No space left") {
            assert!(kilobytes > 0 && output.status.success());
            return;
        }
    }
    panic!("the command never had room enough");
}

#[test]
#[ignore = "needs strace and unshare"]
fn adjudicate_leaves_the_old_turn_file_or_the_new_and_a_retry_gives_the_same_dice() {
    let place = Workplace::joined("");
    place.sign_auto("ann");
    copy_folder(&place.path("ref"), &place.path("start"));
    place.ok("-C ref adjudicate ann.toml");
    let right = place.turn("ref", 3);
    injure(&place, "-C work adjudicate ann.toml", || {
        let latest = format!("turns/{}", place.list("work/turns").pop().unwrap());
        for packet in place.list("work/packets") {
            assert!(
                place.read(&format!("work/packets/{packet}")).contains(&latest),
                "{packet} is stale"
            );
        }
        if place.list("work/turns").len() == 3 {
            place.ok("-C work adjudicate ann.toml");
        }
        let turn = place.turn("work", 3);
        assert!(["dice", "position", "annexes"].iter().all(|key| turn[*key] == right[*key]));
        assert_eq!(place.json("-C work audit")["ok"], true);
    });
}

#[test]
#[ignore = "needs strace and unshare"]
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
#[ignore = "needs strace and unshare"]
fn serve_adjudicates_once_and_mails_at_least_once() {
    let place = Workplace::invited("");
    copy_folder(&place.path("ref"), &place.path("start/root/game"));
    // Their removal would make room on a full disk.
    for handouts in ["packets", "reports"] {
        std::fs::remove_dir_all(place.path("start/root/game").join(handouts)).unwrap();
    }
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
