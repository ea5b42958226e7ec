//! Games stored by earlier releases open, audit and play on. Never regenerate `tests/fixtures`; add to it.

use std::path::Path;

use crate::support::{Workplace, copy_folder};

#[test]
fn stored_games_open_audit_and_play_on() {
    let shelf = Workplace::new();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"), &shelf.path("."));
    let mut half_played = Vec::new();
    for release in shelf.list(".") {
        for game in shelf.list(&release).iter().map(|name| format!("{release}/{name}")) {
            let (referee, status) =
                (format!("-C {game}/referee"), shelf.json(&format!("-C {game}/referee status")));
            shelf.ok(&format!("{referee} audit"));
            shelf.ok(&format!("{referee} report -o report.html"));
            let Some(side) = status["waiting_for"][0].as_str() else { continue };
            shelf.ok(&format!("{referee} export --side {side} -o packet.toml"));
            shelf.ok(&format!("-C {game}/copy receive packet.toml --accept-older"));
            shelf.ok(&format!("-C {game}/copy orders --auto -o orders.toml"));
            shelf.ok(&format!("-C {game}/copy sign orders.toml --key {game}/keys/{side}.key"));
            assert_eq!(
                shelf.json(&format!("{referee} adjudicate orders.toml"))["number"],
                status["number"].as_u64().unwrap() + 1
            );
            shelf.ok(&format!("-C {game}/copy receive {game}/referee/packets/{side}.toml"));
            half_played.push(status["title"].clone());
        }
    }
    for game in shelf.json("games").as_array().unwrap() {
        assert!(half_played.contains(&game["id"]), "{} has no fixture", game["id"]);
    }
}
