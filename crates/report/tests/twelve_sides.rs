//! A title whose host names the sides, and which has neither a map nor a computer player.
#![allow(clippy::unwrap_used, reason = "these are tests")]

use fieldpost_engine::Level;
use fieldpost_engine::choices::Choices;
use fieldpost_ledger::Party;
use fieldpost_referee::founding::Founding;
use fieldpost_referee::practice::{Pace, PracticeGame};
use fieldpost_referee::{Book, Extent, audit};
use fieldpost_report::{html, png, text};
use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::*;
use serde::{Deserialize, Serialize};

/// Each side in turn rolls one die, and the last of the highest wins.
struct HighRoll(Vec<Side>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Rolls {
    rolls: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Nothing {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Rolled {
    Rolled { side: Side, die: u32 },
}

impl Ruling for Rolled {
    fn rule(&self) -> Rule {
        Rule("1")
    }

    fn is_interpretation(&self) -> bool {
        false
    }

    fn result(&self) -> Option<&'static str> {
        None
    }
}

impl Rules for HighRoll {
    const ABOUT: About = About {
        id: "high-roll",
        title: "High Roll",
        revisions: &["The first rules."],
        format_2_revision: 1,
        sides: &[],
        scenarios: &[Choice { id: "round", name: "One round" }],
        options: &[],
        not_in_all: &[],
        components: &[],
        schemas: "",
    };

    type Position = Rolls;
    type Secrets = Nothing;
    type Move = Nothing;
    type Ruling = Rolled;

    fn load(_: &Components, terms: &Terms) -> Result<Self, Vec<Flaw>> {
        Ok(Self(terms.sides.clone()))
    }

    fn sides(&self) -> Vec<Side> {
        self.0.clone()
    }

    fn stand_ins(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn opening(&self) -> Rolls {
        Rolls::default()
    }

    fn lexicon(&self) -> Lexicon {
        Lexicon::new(&["roll"])
    }

    fn validate(&self, _: &Rolls) -> Result<(), Fault> {
        Ok(())
    }

    fn check_correction(&self, _: &Rolls, _: &Rolls) -> Result<(), Fault> {
        Ok(())
    }

    fn proceed(&self, Rolls { rolls }: &mut Rolls, _: &mut Tabletop<'_, Self>) -> Status {
        let player_turn = PlayerTurn(rolls.len() as u32);
        if let Some(&side) = self.0.get(rolls.len()) {
            return Status::Waiting(Decision { side, name: "roll", player_turn });
        }
        let (&winner, _) = self.0.iter().zip(rolls).max_by_key(|(_, die)| **die).unwrap();
        Status::Over(Outcome::new([winner], format!("{winner} wins.")))
    }

    fn play(
        &self,
        Rolls { rolls }: &mut Rolls,
        _: &Nothing,
        table: &mut Tabletop<'_, Self>,
    ) -> Result<(), Fault> {
        let (side, die) = (self.0[rolls.len()], table.roll(Die::six("round")));
        table.rule(Rolled::Rolled { side, die });
        rolls.push(die);
        Ok(())
    }
}

const ROLL: ValueKey<bool> = ValueKey::new("roll", "true.");

impl Orders for HighRoll {
    const VOCABULARY: Vocabulary = Vocabulary { triggers: &[], unit_states: &[], results: &[] };
    const ACTIONS: &'static [Action<Self>] = &[Action::new(
        "Roll your die.",
        &[&ROLL],
        |_, _, _| Timing::Now,
        |(), chooser| {
            chooser.value(&ROLL, "Roll?", || [Offer::of(true)])?;
            Ok(chooser.is_first_move().then(|| Nothing {}.into()))
        },
    )];
    const DECLINING: &'static [actions::Reaction<Self>] = &[];

    type Field<'a> = ();

    fn lay_out(&self, _: Viewpoint<'_, Self>) {}

    fn default_move(&self, _: Viewpoint<'_, Self>, _: Option<&Order>) -> Result<Nothing, Fault> {
        Err(Fault::new("you must roll"))
    }

    fn find_place(&self, _: &Name) -> Result<Id, Fault> {
        Err(Fault::new("there are no places"))
    }

    fn place_name(&self, place: Id) -> String {
        place.to_string()
    }

    fn find_unit(&self, _: &Name) -> Result<Id, Fault> {
        Err(Fault::new("there are no units"))
    }

    fn sides_in(&self, _: &Rolls, _: Id) -> Vec<Side> {
        Vec::new()
    }

    fn unit_facts(&self, _: &Rolls, _: Id) -> UnitFacts {
        UnitFacts { place: None, states: Vec::new() }
    }

    fn tracks(&self, _: &Rolls) -> Vec<Track> {
        Vec::new()
    }

    fn subject(&self, _: &Rolls, _: Option<&Nothing>) -> Subject {
        Subject::default()
    }
}

impl Narrator for HighRoll {
    fn moment(&self, position: &Rolls) -> String {
        format!("After {} rolls", position.rolls.len())
    }

    fn tell(&self, Rolled::Rolled { side, die }: &Rolled) -> Vec<String> {
        vec![format!("{side} rolls {die}.")]
    }

    fn preview(&self, _: Viewpoint<'_, Self>, _: &Nothing) -> Vec<String> {
        Vec::new()
    }

    fn forgone(&self, _: Viewpoint<'_, Self>, _: &Nothing) -> Option<String> {
        None
    }

    fn survey(&self, _: &Rolls, _: &Nothing) -> Vec<Section> {
        Vec::new()
    }

    fn briefing(&self, _: Viewpoint<'_, Self>) -> Briefing {
        Briefing::default()
    }
}

impl Computer for HighRoll {
    const PLAYS: bool = false;
}

impl Illustrator for HighRoll {}

fn found(root: &std::path::Path, names: &[String]) -> fieldpost_ledger::Result<PracticeGame> {
    fieldpost_engine::install(&[&fieldpost_engine::TitleOf::<HighRoll>::NEW]);
    let mut terms = HighRoll::ABOUT.terms(None, &[])?;
    terms.sides = names.iter().map(|name| Side(Id::of(name))).collect();
    PracticeGame::found(root, Founding::new(HighRoll::ABOUT, terms), 1, false, Pace::Repeatable)
}

fn players(count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("player-{number}")).collect()
}

#[test]
fn twelve_sides_play_audit_and_get_a_report() {
    let (root, names) = (tempfile::tempdir().unwrap(), players(12));
    let mut game = found(root.path(), &names).unwrap();
    for _ in &names {
        assert!(game.step(Level::Autopilot, None).unwrap(), "each side joins");
    }
    let refusal = game.step(Level::Autopilot, None).unwrap_err();
    assert_eq!(refusal.problems[0].fault.message, "High Roll has no computer player");
    for party in names.iter().map(|name| Party(Id::of(name))) {
        let copy = Book::open(&game.copy_path(party)).unwrap();
        let picked = copy.choices(|| Ok(party), "", &["roll".into(), "true".into()]).unwrap();
        let Choices::Order { order } = picked else { unreachable!("{picked:?}") };
        game.submit(party, &copy.letter(party, &order.parse().unwrap()).unwrap()).unwrap();
    }

    let copy = Book::open(&game.copy_path(Party(Id::of("player-7")))).unwrap();
    assert!(copy.record().ending.as_ref().unwrap().summary.ends_with(" wins."));
    assert!(audit::Auditor::new(&copy, false).unwrap().audit_from(0, &|| ()).unwrap().findings.ok);
    let engine = copy.engine().unwrap();
    let chronicle = copy.chronicle(&*engine, None, Extent::Whole(None)).unwrap();
    assert!(text::render(&chronicle).unwrap().contains("player-12 rolls"));
    assert!(!html::render(&chronicle).unwrap().contains("Key to the map"));
    assert!(png::render(&chronicle, png::View::Both).unwrap_err().message.contains("no map"));
}

#[test]
fn a_thirteenth_side_or_one_with_an_officials_name_is_refused() {
    for names in [players(13), vec!["arbiter".to_owned()], vec!["witness-1".to_owned()]] {
        let refusal = found(tempfile::tempdir().unwrap().path(), &names).err().unwrap();
        assert!(refusal.problems[0].fault.message.contains("from 1 to 12 sides"), "{names:?}");
    }
}
