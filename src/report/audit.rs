//! What an audit found, how the dice have treated each side, and where every roll came from.

use super::luck;
use super::page::Page;
use crate::ledger::dice::Stream;
use crate::referee::chronicle::{Chronicle, Derivation, Findings};
use crate::rules::words::{count, join};
use crate::rules::{Roll, Section};

const SCORING: &str = "A roll scores one pip for each face that it lies above the worst for its \
    side, so a 1 scores five when low is good. The verdict is the exact chance that fair dice do \
    as well, or as badly.";

const FORMULA: &str = "Each key is SHA-256 of \"fieldpost/dice\", the link, the digests and the \
    witness links. It starts a ChaCha20 stream of 32-bit words, and an n-sided die shows its word \
    mod n, plus 1.";

fn rolls<'a>(chronicle: &'a Chronicle<'_>) -> impl Iterator<Item = &'a Roll> {
    chronicle.chapters.iter().flat_map(|chapter| &chapter.dice).flat_map(|dice| &dice.rolls)
}

/// The verdict first, then what it rests on.
fn summary(findings: &Findings) -> Vec<String> {
    let (files, rolls) = (count(findings.turn_files, "turn file"), count(findings.rolls, "roll"));
    let mut lines = vec![match (&findings.failure, findings.ok) {
        (Some(breach), _) => {
            format!("The audit FAILS at turn file {}: {}", breach.turn_file, breach.reason)
        }
        (None, false) => "The audit FAILS.".to_owned(),
        (None, true) => format!("The audit passes: {files} and {rolls} checked."),
    }];
    if findings.unverified > 0 {
        lines.push(format!(
            "Unverified: {} from an older revision of the rules, which this one cannot reproduce.",
            count(findings.unverified, "turn file")
        ));
    }
    if findings.deferred > 0 {
        lines.push(format!("{} must wait for the reveal.", count(findings.deferred, "check")));
    }
    if findings.revealed && findings.ok {
        lines.push("The seed, the order files and the annexes are revealed, and agree.".to_owned());
    }
    lines
}

fn lists(findings: &Findings) -> impl Iterator<Item = Section> {
    let sections = [("Still sealed", &findings.sealed), ("Worth knowing", &findings.notices)];
    let filled = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    filled.map(|(heading, lines)| Section::new(heading, lines.iter().cloned()))
}

/// The inputs of a turn file's key, and the key.
fn ingredients(dice: &Derivation) -> Vec<(&'static str, String)> {
    let digests = dice.digests.iter().map(|digest| ("digest", digest.to_string()));
    let witnesses = dice.witness_links.iter().map(|link| ("witness", link.to_string()));
    let link = std::iter::once(("link", dice.link.to_string()));
    link.chain(digests).chain(witnesses).chain([("key", dice.key.to_string())]).collect()
}

/// Each roll worked out afresh from the key: the sum, and what it was for.
fn workings(chronicle: &Chronicle<'_>, dice: &Derivation) -> Vec<(String, String)> {
    let mut stream = Stream::new(dice.key);
    let work = |roll: &Roll| {
        let (face, word) = stream.throw(roll.sides);
        let mut purpose = roll.purpose.to_string();
        if let Some((side, better)) = roll.side.zip(roll.better) {
            let side = chronicle.engine.about().side_name(side);
            purpose += &format!(" ({side}, {})", luck::hope(better));
        }
        if face != roll.value {
            purpose += &format!(", but the turn file says {}", roll.value);
        }
        (format!("{word:>10} mod {} + 1 = {face}", roll.sides), purpose)
    };
    dice.rolls.iter().map(work).collect()
}

/// The audit for a terminal. `every_roll` adds the derivation of each roll.
pub fn text(chronicle: &Chronicle<'_>, findings: &Findings, every_roll: bool) -> String {
    let mut page = Page::default();
    page.heading(&format!("Audit of {} ({})", chronicle.game, chronicle.title()), '=');
    summary(findings).iter().for_each(|line| page.paragraph(line));
    for section in lists(findings) {
        page.heading(&section.heading, '-');
        section.lines.iter().for_each(|line| page.bullet(line));
    }

    let fortunes = luck::fortunes(rolls(chronicle));
    if !fortunes.is_empty() {
        page.heading("Luck", '-');
        for (side, fortune) in &fortunes {
            let side = chronicle.engine.about().side_name(*side);
            page.line(&format!("{side}: {}", fortune.overall.verdict()));
            page.line(&format!("  In all: {}", fortune.overall.score()));
            for ((purpose, hope), tally) in &fortune.by_purpose {
                page.line(&format!("  {purpose} ({hope}): {}", tally.score()));
            }
        }
        page.gap();
        page.paragraph(SCORING);
    }
    let faces = luck::faces(rolls(chronicle));
    if faces.iter().any(|times| *times > 0) {
        page.gap();
        page.paragraph(&format!("Faces 1 to 6 came up {} times.", join(faces, ", ")));
    }

    if every_roll {
        page.heading("Every roll", '-');
        page.paragraph(FORMULA);
        for chapter in &chronicle.chapters {
            let Some(dice) = chapter.dice.as_ref().filter(|dice| !dice.rolls.is_empty()) else {
                continue;
            };
            page.gap();
            page.paragraph(&format!("Turn file {} (k = {})", chapter.number, dice.k));
            for (name, value) in ingredients(dice) {
                page.hang(&format!("{name:8}"), &" ".repeat(8), &value);
            }
            for (sum, purpose) in workings(chronicle, dice) {
                page.hang(&format!("  {sum}  "), &" ".repeat(16), &purpose);
            }
        }
    }
    page.finish()
}
