//! Two people play by passing files, and a third checks them.

use serde_json::json;

use crate::support::{Workplace, assert_has, seed};

#[test]
fn a_game_runs_from_joining_to_the_reveal() {
    let place = Workplace::set_up("");
    assert_eq!(place.json("-C bob status")["waiting_for"], json!(["coalition"]));
    place.auto("ann");
    place.ok("-C ref export --public -o public.toml");
    place.ok("-C cat receive public.toml");
    assert!(place.list("cat/annexes").is_empty());
    assert_eq!(place.list("bob/annexes"), ["militant"]);
    let sealed = place.json("-C cat audit");
    assert_eq!(
        (&sealed["ok"], &sealed["turn_files"], &sealed["deferred"]),
        (&json!(true), &json!(6), &json!(3))
    );

    place.letter("bob", "resign");
    place.ok("-C ref export --public -o public.toml");
    assert_has(&place.ok("-C cat receive public.toml"), "the whole game checks out");
    let status = place.json("-C cat status");
    assert_eq!((&status["over"], &status["result"]["winner"]), (&json!(true), &json!("coalition")));
    assert_eq!(place.json("-C cat audit")["deferred"], 0);
    assert_has(&place.refused("-C ann orders"), "the game is over");
}

#[test]
fn a_draw_needs_both_players() {
    let place = Workplace::joined("--player-name militant=Bob");
    place.letter("ann", "propose draw");
    assert_has(&place.ok("-C bob status"), "You must accept or decline a draw");
    place.letter("bob", "vote no");
    assert_eq!(place.json("-C ann status")["over"], false);
    place.letter("bob", "propose draw");
    place.letter("ann", "vote yes");
    assert_eq!(
        place.json("-C ann status")["result"],
        json!({ "summary": "The players agreed a draw." })
    );
}

#[test]
fn bad_files_are_refused_and_change_nothing() {
    let place = Workplace::joined("");
    let other = Workplace::joined("");
    let refused = |file: &str, why: &str| {
        let before = place.list("ref/turns");
        assert_has(&place.refused(&format!("-C ref adjudicate {file}")), why);
        assert_eq!(place.list("ref/turns"), before);
    };
    place.ok("-C ann orders -o unsigned.toml");
    refused("unsigned.toml", "not signed");
    assert_has(
        &place.refused("-C ann sign unsigned.toml --key bob.key"),
        "not the key of coalition",
    );
    place.write("stale.toml", place.read("unsigned.toml").replace("seq = 2", "seq = 9"));
    place.ok("-C ann sign stale.toml --key ann.key");
    place.write("ann.toml", place.read("unsigned.toml"));
    assert_has(&place.refused("-C ann sign ann.toml"), "--replace");
    place.ok("-C ann sign ann.toml --replace");

    place.write("edited.toml", place.read("ann.toml").replace("seq = 2", "seq = 3"));
    refused("edited.toml", "has changed since it was signed");
    place.write("foreign.toml", other.read("ann.toml"));
    refused("foreign.toml", "this file is for game");
    place.write("noise.toml", [0xff, 0x00, 0x81, 0x90]);
    refused("noise.toml", "not UTF-8");
    refused("ref/packets/coalition.toml", "");
    place.submit("ann");
    refused("ann.toml", "already accepted, as turn file 3");
    refused("stale.toml", "stale");
}

#[test]
fn signing_again_gives_the_same_bytes() {
    let place = Workplace::joined("");
    place.ok("-C ann orders -o a.toml");
    place.write("b.toml", place.read("a.toml"));
    place.ok("-C ann sign a.toml --key ann.key");
    place.ok("-C ann sign b.toml");
    assert_eq!(place.read("a.toml"), place.read("b.toml"));
}

#[test]
fn all_mistakes_are_shown_at_once_on_their_lines() {
    let place = Workplace::set_up("");
    let orders = "[[order]]\nmove = \"US-3DI\"\nto = \"Basrah\"\n[[order]]\nattack = \"Basra\"\nwiht = [\"US-1AD\"]\n";
    place.write("o.toml", place.envelope("ann") + orders);
    let errors = place.json("-C ann check o.toml")["errors"].clone();
    let at = |line: u64| {
        errors
            .as_array()
            .unwrap()
            .iter()
            .find(|error| error["line"] == line)
            .unwrap_or_else(|| panic!("{errors:#}"))["help"]
            .to_string()
    };
    assert_has(&at(7), "US-3ID");
    assert_has(&at(11), "with");
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let place = Workplace::set_up("");
    let clean = place.envelope("ann") + "[[order]]\nmove = [\"US-3ID\"]\nto = \"3230\"\n";
    let utf16 = |text: &str| {
        [0xfeff]
            .into_iter()
            .chain(text.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let crlf = clean.replace('\n', "\r\n");
    let forms = [
        format!("\u{feff}{clean}").into_bytes(),
        crlf.clone().into_bytes(),
        utf16(&crlf),
        clean.replace(" = ", "\t=\t").into_bytes(),
        clean
            .replace("US-3ID", "us-3id")
            .replace("\"3230\"", "3230")
            .replace("coalition", "Coalition")
            .into_bytes(),
        clean.trim_end().into(),
        clean
            .replace("[[order]]", "[[Order]]")
            .replace("move", "Move")
            .replace("to =", "TO =")
            .replace("seq", "Seq")
            .into(),
    ];
    place.write("o.toml", &clean);
    let expected = place.json("-C ann check o.toml");
    assert_eq!(expected["ok"], true);
    for form in forms {
        place.write("o.toml", form);
        assert_eq!(place.json("-C ann check o.toml")["reading"], expected["reading"]);
    }
    place.write("o.toml", clean.replace("\"3230\"", "“3230”"));
    assert_has(&place.refused("-C ann check o.toml"), "curly quotes");

    place.write("ann.toml", utf16(&crlf));
    place.ok("-C ann sign ann.toml --key ann.key");
    place.write("ann.toml", utf16(&place.read("ann.toml").replace('\n', "\r\n")));
    place.submit("ann");
}

#[test]
fn a_player_may_stop_and_send_another_file() {
    let place = Workplace::set_up("");
    place.write(
        "ann.toml",
        place.envelope("ann") + "[[order]]\nmove = \"US-3ID\"\nto = 3230\n[[order]]\nstop = true\n",
    );
    place.ok("-C ann sign ann.toml --key ann.key");
    place.submit("ann");
    assert_eq!(place.due(), "ann");
    place.auto("ann");
    assert_eq!(place.due(), "bob");
}

#[test]
fn a_message_stays_text_in_the_terminal_and_the_page() {
    let place = Workplace::joined("");
    place.write(
        "bob.toml",
        place.envelope("bob") + "message = \"\\u001b[2J<script>alert(1)</script>\"\n",
    );
    place.ok("-C bob sign bob.toml --key bob.key");
    place.submit("bob");
    let text = place.ok("-C ann report");
    assert!(text.contains("<script>alert(1)") && !text.contains('\u{1b}'));
    place.ok("-C ann report -o turn.html");
    assert!(!place.read("turn.html").contains("<script>alert"));
}

#[cfg(unix)]
#[test]
fn secrets_are_for_their_owner_only() {
    use std::os::unix::fs::PermissionsExt;
    let place = Workplace::joined("");
    for secret in [
        "ann.key",
        "ref/secret/seed.toml",
        "ref/secret/referee.key",
        "ref/annexes/referee/0002.toml",
        "ann/annexes/coalition/0002.toml",
        "ref/packets/militant.toml",
    ] {
        assert_eq!(
            place.path(secret).metadata().unwrap().permissions().mode() & 0o777,
            0o600,
            "{secret}"
        );
    }
}

#[test]
fn twenty_adjudications_at_once_accept_exactly_one() {
    let place = Workplace::joined("");
    place.sign_auto("ann");
    let start = |_| {
        place
            .command("-C ref adjudicate ann.toml")
            .stdout(std::process::Stdio::null())
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap()
    };
    let running: Vec<_> = (0..20).map(start).collect();
    let accepted = running
        .into_iter()
        .map(|mut one| one.wait().unwrap())
        .filter(|status| status.success())
        .count();
    assert_eq!((accepted, place.number("ref")), (1, 3));
    place.ok("-C ref audit");
}

#[test]
fn a_damaged_copy_names_the_file_and_a_packet_mends_it() {
    let place = Workplace::set_up("");
    place.edit("ann/turns/0003.toml", "number = 3", "number = 33");
    std::fs::remove_file(place.path("ann/components/map.toml")).unwrap();
    let refusal = place.refused("-C ann orders");
    assert_has(&refusal, "components/map.toml is missing");
    assert_has(&refusal, "mends this copy");
    assert_has(&place.refused("-C ann audit"), "mends this copy");
    place.ok("-C ref export --side coalition -o whole.toml");
    assert_has(
        &place.ok("-C ann receive whole.toml"),
        "Put back components/map.toml and turns/0003.toml",
    );
    place.ok("-C ann audit");
}

#[test]
fn a_packet_cannot_write_outside_its_folder() {
    let place = Workplace::invited("");
    place.write(
        "bad.toml",
        place.read("ref/packets/coalition.toml")
            + "\n[[file]]\npath = \"../escaped.toml\"\ntext = \"x\"\n",
    );
    assert_has(&place.refused("-C ann receive bad.toml"), "not a file of a game folder");
    assert!(!place.path("escaped.toml").exists());
}

#[test]
fn a_file_past_the_size_limit_or_from_a_newer_format_is_refused() {
    let place = Workplace::joined("");
    place.write("big.toml", "#".repeat(3 << 20));
    assert_has(&place.refused("-C ref adjudicate big.toml"), "larger than 2 MB");
    place.write("deep.toml", place.envelope("ann") + "order = " + &"[".repeat(100_000));
    place.refused("-C ann check deep.toml");
    place.write("new.toml", place.envelope("ann").replace("format = 1", "format = 3"));
    assert_has(
        &place.refused("-C ann check new.toml"),
        &format!("format 3, and Fieldpost {} reads format 2", env!("CARGO_PKG_VERSION")),
    );
}

#[test]
fn bad_usage_exits_with_2() {
    let place = Workplace::new();
    assert_has(&place.exits(2, "simulate --game back-to-irak"), "back-to-iraq");
    place.exits(2, "sign");
    assert_has(&place.refused("status"), "not a game folder");
}

#[test]
fn the_catalogue_and_the_simulator_speak_json() {
    let place = Workplace::new();
    let first = &place.json("games")[0];
    assert_eq!(first["sides"], json!(["coalition", "militant"]));
    assert_eq!(first["scenarios"], json!(["on-to-baghdad", "united-islamic-federation"]));
    let tally = place.json("simulate --game back-to-iraq --games 2 --random");
    assert_eq!((&tally["games"], &tally["failures"]), (&json!(2), &json!(0)));
    assert_has(&place.ok("completions bash"), "adjudicate");
}

#[test]
fn a_turn_file_can_be_tried_again_as_a_case() {
    let place = Workplace::new();
    place.demo("game --stop-after 5");
    place.ok("-C game/militant whatif --from 5 -o case.toml");
    let rulings = serde_json::to_value(&place.turn("game/militant", 5)["rulings"]).unwrap();
    assert_eq!(place.json("whatif case.toml")[0]["rulings"], rulings);
}

#[test]
fn practice_needs_no_keys() {
    let place = Workplace::new();
    assert_has(&place.practice("solo", seed()), "You must send orders");
    assert_has(&place.ok("practice solo"), "Game turn 1");
    assert_eq!(place.number("solo/coalition"), 4);
}

#[test]
fn one_seed_gives_one_practice_game_however_long_its_player_takes() {
    let place = Workplace::new();
    for folder in ["first", "again"] {
        place.practice(folder, seed());
        place.ok(&format!("practice {folder}"));
    }
    // The dice follow from the files, so these must be the same to the byte.
    assert_eq!(
        place.read("first/referee/turns/0004.toml"),
        place.read("again/referee/turns/0004.toml")
    );
}
