//! `adjudicate` against `ssh-keygen -Y verify`, and `audit` against `git log --show-signature`.

use crate::support::{Workplace, copy_folder};
use crate::{LARGEST, median, milliseconds, peak_megabytes, scenarios};

const RUNS: usize = 21;

/// The median of each of several timings. They take turns, so that a busy spell slows them alike.
pub fn by_turns<const N: usize>(round: impl Fn() -> [f64; N]) -> [f64; N] {
    let rounds: Vec<_> = (0..RUNS).map(|_| round()).collect();
    std::array::from_fn(|column| median(rounds.iter().map(|round| round[column]).collect()))
}

/// Has a side of a demo game send a file that `command` writes, straight from the referee's folder.
fn send(place: &Workplace, game: &str, side: &str, command: &str) {
    place.ok(&format!("-C {game}/referee {command} --side {side} -o next.toml"));
    submit(place, game, side);
}

fn submit(place: &Workplace, game: &str, side: &str) {
    place.ok(&format!("-C {game}/referee sign next.toml --key {game}/keys/{side}.key"));
    place.ok(&format!("-C {game}/referee adjudicate next.toml"));
}

fn due(place: &Workplace, game: &str) -> String {
    place.json(&format!("-C {game}/referee status"))["waiting_for"][0].as_str().unwrap().to_owned()
}

/// Passes for whoever is due, and goes back to the start of play after every sixteen, until the game has this turn file.
fn idle_until(place: &Workplace, game: &str, last: u64) {
    for number in 5..=last {
        match (last - number) % 18 {
            1 => send(place, game, "coalition", "propose go-back 4"),
            0 => send(place, game, "militant", "vote yes"),
            _ => {
                let side = due(place, game);
                place.write(
                    "next.toml",
                    place.envelope(&format!("{game}/referee --side {side}"))
                        + "order = [{ pass = true }]",
                );
                submit(place, game, &side);
            }
        }
    }
}

/// Makes `run` a copy of a game, has its referee take the Militants' turn there, and signs the Coalition's as `next.toml`.
fn prepare(place: &Workplace, game: &str) {
    place.shell(&format!("rm -rf run; cp -a {game} run"));
    send(place, "run", "militant", "orders --auto");
    place.ok("-C run/referee orders --auto --side coalition -o next.toml");
    place.ok("-C run/referee sign next.toml --key run/keys/coalition.key");
    place.shell("sync -f .");
}

/// Two games from one seed come to a Coalition player turn, one after nine turn files and one after 999.
pub fn adjudicate() {
    const COMMAND: &str = "-C run/referee adjudicate next.toml";
    let place = Workplace::new();
    for (game, start) in [("short", 7), ("long", 997)] {
        place.ok(&format!("demo {game} {LARGEST} --seed 1 --stop-after 4"));
        idle_until(&place, game, start);
        send(&place, game, &due(&place, game), "orders --auto");
    }
    prepare(&place, "short");
    place.write("short.toml", place.read("next.toml"));
    place.shell("ssh-keygen -q -t ed25519 -N '' -f key; echo \"a $(cat key.pub)\" > signers; ssh-keygen -q -Y sign -f key -n x short.toml");
    let verify = || {
        let mut command = place.program("ssh-keygen");
        command
            .args("-Y verify -f signers -I a -n x -s short.toml.sig".split(' '))
            .stdin(std::fs::File::open(place.path("short.toml")).unwrap());
        milliseconds(|| assert!(command.output().unwrap().status.success()))
    };
    let once = |game| {
        prepare(&place, game);
        let orders = place.read("next.toml").matches("[[order]]").count();
        (milliseconds(|| drop(place.ok(COMMAND))), orders as f64)
    };
    let [verify, short, orders, long] = by_turns(|| {
        let (short, orders) = once("short");
        [verify(), short, orders, once("long").0]
    });
    prepare(&place, "short");
    let memory = peak_megabytes(&place, COMMAND);
    println!(
        "adjudicate {orders} orders: {short:.1} ms, {:.1} times one verify of {verify:.1} ms; {memory:.0} MB",
        short / verify
    );
    println!(
        "adjudicate at turn file 1000: {long:.1} ms, {:.2} times that at turn file 10",
        long / short
    );
}

/// The milliseconds that one audit takes for each turn file.
pub fn time_audit(place: &Workplace, folder: &str) -> f64 {
    let time = milliseconds(|| drop(place.ok(&format!("-C {folder} audit --json"))));
    time / (place.number(folder) as f64 + 1.0)
}

pub fn audit() {
    let place = Workplace::new();
    place.shell(
        "ssh-keygen -q -t ed25519 -N '' -f key; echo \"a@b.c $(cat key.pub)\" > signers; git init -q log; cd log
        git config user.name a; git config user.email a@b.c; git config gpg.format ssh
        git config user.signingkey ../key; git config gpg.ssh.allowedSignersFile ../signers
        for n in $(seq 50); do git commit -q -S --allow-empty -m $n; done",
    );
    let git = || {
        let log = || assert!(place.shell("git -C log log --show-signature").contains("Good"));
        milliseconds(log) / 50.0
    };
    for (game, _) in scenarios(&place) {
        place.ok(&format!("demo {game} --game {game} --seed 1"));
        let folder = format!("{game}/referee");
        let [git, audit] = by_turns(|| [git(), time_audit(&place, &folder)]);
        let files = place.number(&folder) + 1;
        println!(
            "audit {game}: {files} turn files in {:.0} ms, {:.1} times as fast as git at {git:.1} ms a commit",
            audit * files as f64,
            git / audit
        );
    }

    // A game grows tenfold by going back to its start again and again.
    place.ok("demo long --seed 1 --stop-after 24");
    copy_folder(&place.path("long/referee"), &place.path("usual"));
    while place.number("long/referee") < 244 {
        send(&place, "long", "coalition", "propose go-back 4");
        send(&place, "long", "militant", "vote yes");
        (0..20).for_each(|_| send(&place, "long", &due(&place, "long"), "orders --auto"));
    }
    let folders = ["usual", "long/referee"];
    let times = by_turns(|| folders.map(|folder| time_audit(&place, folder)));
    for (folder, time) in folders.into_iter().zip(times) {
        let memory = peak_megabytes(&place, &format!("-C {folder} audit --json"));
        let files = place.number(folder) + 1;
        println!("audit of {files} turn files: {time:.2} ms each, {memory:.0} MB");
    }
}
