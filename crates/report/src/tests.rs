//! Reports of whole games, for every title.

use std::collections::BTreeSet;

use jiff::Timestamp;

use super::{audit, html, png, proof, text};

use fieldpost_ledger::digest::Hash;

use fieldpost_engine::Engine;
use fieldpost_engine::engine::Title;
use fieldpost_engine::mock_game::MockGame;
use fieldpost_referee::chronicle::{Breach, Chapter, Chronicle, Derivation, Duty, Findings};
use fieldpost_rules::scene::Mark;
use fieldpost_rules::{Components, Id, Roll, Terms};

/// A game of computer players, as far as `files` turn files, as its first side sees it.
fn chronicle<'a>(engine: &'a dyn Engine, terms: &Terms, files: u64) -> Chronicle<'a> {
    let (about, mut game) = (engine.about(), MockGame::open(engine).unwrap());
    let reader = about.side_ids().next().unwrap();
    let chapter = |number: u64| {
        let author = if number > 1 { Some(game.step().unwrap()?) } else { None };
        let (latest, key) = (game.latest.clone(), Hash::of(number.to_be_bytes()));
        let (private, news) = latest.sides.get(&reader).unwrap().clone();
        let (digests, witness_links, rolls) = (Vec::new(), Vec::new(), latest.rolls);
        Some(Chapter {
            number,
            id: key,
            time: Timestamp::UNIX_EPOCH,
            author,
            events: Vec::new(),
            message: None,
            rulings: latest.rulings,
            working: Default::default(),
            dice: Some(Derivation {
                k: number,
                link: key,
                digests,
                witness_links,
                key,
                rolls,
                went_into: Vec::new(),
            }),
            position: latest.position,
            known: private.known,
            notes: news.notes,
        })
    };
    let chapters = (1..=files).map_while(chapter).collect();
    let (who, what) = (about.side_name(reader).to_owned(), "send orders".to_owned());
    Chronicle {
        engine,
        game: Id::of("gulf-3f9a1c"),
        name: None,
        terms: terms.clone(),
        reader: Some(reader),
        zone: jiff::tz::TimeZone::UTC,
        players: Default::default(),
        earlier: None,
        overtaken_by: None,
        notices: Vec::new(),
        duties: vec![Duty { side: Some(reader), who, what, by: Some("Friday".to_owned()) }],
        outcome: None,
        chapters,
        news_from: 0,
    }
}

fn load(title: &dyn Title, components: &Components) -> (Box<dyn Engine>, Terms) {
    let terms = title.about().terms(None, &[]).unwrap();
    (title.load(components, &terms).unwrap(), terms)
}

/// Whatever a game puts on its map must be in a place of its board, or readers would not see it.
#[test]
fn every_game_draws_all_that_happens_on_its_own_board() {
    for &title in crate::all_titles() {
        let (engine, terms) = load(title, &Components::built_in(&title.about()));
        let (game, board) = (title.about().id, engine.board());
        let places: BTreeSet<Id> = board.places.iter().map(|place| place.id).collect();
        assert_eq!(places.len(), board.places.len(), "{game}: two places share an id");
        assert!(!engine.counter_sheet().is_empty(), "{game}");
        let story = chronicle(&*engine, &terms, 12);
        let mut used = BTreeSet::new();
        for chapter in &story.chapters {
            let scene = engine.scene(&chapter.position, &chapter.known).unwrap();
            used.extend(scene.counters.iter().filter_map(|counter| counter.place));
            used.extend(scene.markers.iter().map(|marker| marker.place));
            used.extend(scene.control.iter().map(|(place, _)| *place));
            for mark in chapter.rulings.iter().flat_map(|one| engine.marks(one).unwrap()) {
                match mark {
                    Mark::Move { path, .. } => used.extend(path),
                    Mark::Battle { place, .. } | Mark::Place(place) => used.extend([place]),
                    Mark::Loss(_) | Mark::Units(_) => {}
                }
            }
        }
        assert!(!used.is_empty(), "{game}: nothing is drawn");
        assert_eq!(used.difference(&places).next(), None, "{game}: not on the board");

        let text = text::render(&story).unwrap();
        assert_eq!(text.lines().find(|line| line.chars().count() > 72), None, "{game}");
        assert!(html::render(&story).unwrap().contains("data-unit="), "{game}");
    }
}

#[test]
fn the_text_report_gives_duties_then_news_then_notes_then_the_position() {
    let title = crate::all_titles()[0];
    let (engine, terms) = load(title, &Components::built_in(&title.about()));
    let mut story = chronicle(&*engine, &terms, 6);
    story.news_from = 5;

    story.chapters[3].notes = vec!["An old lapse.".to_owned()];
    story.chapters[4].notes = vec!["A new lapse.".to_owned()];
    let text = text::render(&story).unwrap();
    let parts = [
        "You must send orders by Friday.",
        "* Turn file 5",
        "* Turn file 6",
        "A new lapse.",
        "WHERE EVERYTHING STANDS",
        "Stand-ins are in use",
    ];
    assert!(parts.map(|part| text.find(part).expect(part)).is_sorted(), "{text}");
    assert!(!text.contains("Turn file 4") && !text.contains("An old lapse."), "{text}");
}

#[test]
fn names_and_messages_stay_text() {
    // As it is written in a TOML string, then as it reads.
    const TYPED: &str = r#"</svg><script>\"&\u001b[2J\u202e"#;
    const MEANT: &str = "</svg><script>\"&\u{1b}[2J\u{202e}";
    let title = crate::all_titles()[0];
    let mut components = Components::built_in(&title.about());
    for text in components.0.values_mut() {
        *text = text.replace("name = \"", &format!("name = \"{TYPED}"));
    }
    let (engine, terms) = load(title, &components);
    let mut story = chronicle(&*engine, &terms, 4);
    (story.notices, story.duties[0].who) = (vec![MEANT.to_owned()], MEANT.to_owned());
    story.duties[0].side = None;
    for chapter in &mut story.chapters {
        chapter.message = Some(MEANT.to_owned());
        (chapter.events, chapter.notes) = (vec![MEANT.to_owned()], vec![MEANT.to_owned()]);
    }
    let failure = Some(Breach { turn_file: 2, reason: MEANT.to_owned(), help: None });
    let findings = Findings { failure, sealed: vec![MEANT.to_owned()], ..Findings::default() };

    let texts = [text::render(&story).unwrap(), audit::text(&story, &findings, true)];
    let pages =
        [html::render(&story).unwrap(), audit::html(&story, &findings), proof::render(&*engine)];
    for output in texts.iter().chain(&pages) {
        assert!(!output.contains(['\u{1b}', '\u{202e}']));
    }
    assert!(texts.iter().all(|text| text.contains("</svg><script>\"&")));
    for page in &pages {
        assert!(page.contains("&lt;/svg&gt;&lt;script&gt;&quot;&amp;"));
        assert!(!page.contains("</svg><script>"));
    }
    // resvg reads the map as strict XML.
    assert!(png::render(&story, png::View::Action).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_audit_works_each_roll_out_from_its_key() {
    let title = crate::all_titles()[0];
    let (engine, terms) = load(title, &Components::built_in(&title.about()));
    let mut story = chronicle(&*engine, &terms, 1);
    let roll =
        |value| Roll { sides: 6, value, purpose: Id::of("combat"), side: None, better: None };
    let dice = story.chapters[0].dice.as_mut().unwrap();
    (dice.key, dice.rolls) = (Hash([0; 32]), vec![roll(1), roll(5)]);
    let text = audit::text(&story, &Findings::default(), true);
    // RFC 8439, A.1: under the zero key the first words are 0xade0b876 and 0x903df1a0.
    assert!(text.contains("2917185654 mod 6 + 1 = 1  combat\n"), "{text}");
    assert!(text.contains("2419978656 mod 6 + 1 = 1  combat, but the turn file says 5"), "{text}");
}
