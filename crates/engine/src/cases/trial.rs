//! Playing one case.

use toml::Table;

use super::Case;
use crate::correction::overlay;
use crate::diary::{DiaryLine, Event};
use crate::erased::{read, read_moves, read_position, write_ruling};
use crate::order_file::OrderFile;
use crate::rehearsal::Stage;
use crate::replay::tell_all;
use crate::run::{Run, Watcher};
use crate::simulation::known_to;
use fieldpost_rules::Stream;
use fieldpost_rules::writing::{table, text};
use fieldpost_rules::{self as rules, Dice, Die, Fault, Game, Oracle, Side, Status, Viewpoint};

/// What came of a case.
#[derive(Clone, Debug)]
pub struct Trial {
    /// Why the last file or move was refused.
    pub refusals: Vec<Fault>,
    pub rulings: Vec<Table>,
    /// The rulings in words, then each side's notes.
    pub story: Vec<String>,
    /// What `check` says of each file, if the case asks about that.
    pub reading: Vec<String>,
    /// Orders by their number in their file.
    pub lapsed: Vec<(u32, Fault)>,
    pub skipped: Vec<u32>,
    pub position: Table,
    pub secrets: Table,
    pub status: Status,
    /// Dice that were missing, left over or impossible.
    pub dice_trouble: Vec<String>,
}

/// Dice that show what the case says. When they run out, dummy dice go on.
struct Forced<'a> {
    what: &'static str,
    faces: std::slice::Iter<'a, u32>,
    spare: Stream,
    trouble: Vec<String>,
}

impl<'a> Forced<'a> {
    fn new(what: &'static str, faces: &'a [u32]) -> Self {
        Self { what, faces: faces.iter(), spare: Stream::dummy(what, 0), trouble: Vec::new() }
    }

    fn finish(mut self) -> Vec<String> {
        if self.faces.len() > 0 {
            self.trouble.push(format!("`{}` has {:?} left over", self.what, self.faces.as_slice()));
        }
        self.trouble
    }
}

impl Dice for Forced<'_> {
    fn face(&mut self, die: Die) -> u32 {
        let given = self.faces.next().copied();
        given.filter(|face| (1..=die.sides).contains(face)).unwrap_or_else(|| {
            let face = self.spare.face(die);
            let (what, Die { sides, purpose, .. }) = (self.what, die);
            self.trouble.push(format!(
                "`{what}` lacks a number from 1 to {sides} for {purpose:?}; {face} was used"
            ));
            face
        })
    }
}

fn file_of(key: &str, blocks: &[Table]) -> String {
    text(&Table::from_iter([(key.to_owned(), blocks.to_vec().into())]))
}

pub fn try_on<G: Game>(game: &G, case: &Case, watcher: Option<Watcher<G>>) -> Result<Trial, Fault> {
    let position = read_position(game, &case.position)?;
    let mut secrets = table(&G::Secrets::default())?;
    overlay(&mut secrets, &case.secrets);
    let recorded = read_moves::<G>(&case.moves)?;
    let (mut dice, mut hidden) =
        (Forced::new("dice", &case.dice), Forced::new("hidden_dice", &case.hidden_dice));
    let oracle = match &case.facts {
        Some(facts) => Oracle::Recorded(facts.iter()),
        None => Oracle::Holding(read("secret state", &secrets)?, &mut hidden),
    };
    let mut run = Run::new(game, position, rules::Tabletop::new(&mut dice, oracle));
    (run.recorded, run.watcher) = (&recorded, watcher);
    (run.manner.hold_open, run.manner.explain, run.manner.preview) = (!case.end_turn, true, true);
    run.table.grounds = Some(Default::default());
    let mut reading = case.expect.as_ref().filter(|one| one.asks_check()).map(|_| Vec::new());
    let mut refusals: Vec<Fault> = run.go().err().into_iter().collect();
    let mut run = run.seat_all();
    if refusals.is_empty() {
        refusals = play_files(&mut run, case, &mut reading).err().unwrap_or_default();
    }
    let mut trial = record(&mut run, refusals)?;
    drop(run);
    trial.reading = reading.unwrap_or_default();
    trial.dice_trouble = [dice.finish(), hidden.finish()].concat();
    Ok(trial)
}

fn play_files<G: Game>(
    run: &mut Run<'_, G>,
    case: &Case,
    reading: &mut Option<Vec<String>>,
) -> Result<(), Vec<Fault>> {
    for (side, standing) in &case.standing {
        let side = G::ABOUT.side(side.0.as_str()).map_err(|fault| vec![fault])?;
        play_file(run, side, 0, &file_of("standing", standing), reading)?;
    }
    let files = std::iter::once(&case.order).filter(|orders| !orders.is_empty()).chain(&case.then);
    for (seq, orders) in (1..).zip(files) {
        let Status::Waiting(decision) = run.status() else {
            return Err(vec![Fault::new("the game is over")]);
        };
        play_file(run, decision.side, seq, &file_of("order", orders), reading)?;
    }
    Ok(())
}

fn play_file<G: Game>(
    run: &mut Run<'_, G>,
    side: Side,
    seq: u64,
    text: &str,
    reading: &mut Option<Vec<String>>,
) -> Result<(), Vec<Fault>> {
    let (game, known) = (run.game, known_to(run.game, &run.table, side));
    let player = run.players.entry(side).or_default();
    let sheet = OrderFile::read(game, side, text, player.agenda.ids());
    let seat = Viewpoint { side, position: &run.position, known: &known };
    let stage = Stage { game, seat, agenda: &player.agenda, standing: &player.standing, seq };
    if let Some(reading) = reading {
        let checked = stage.check(&sheet);
        reading.extend(checked.reading.into_iter().chain(checked.afterwards));
        reading.extend(checked.warnings.into_iter().map(|warning| warning.fault.message));
    }
    let problems = stage.verdict(&sheet);
    if !problems.is_empty() {
        return Err(problems.into_iter().map(|problem| problem.fault).collect());
    }
    if let Some(standing) = sheet.standing {
        player.standing = standing;
        return Ok(());
    }
    run.submit(side, seq, sheet.orders);
    run.go().map(drop).map_err(|fault| vec![fault])
}

fn record<G: Game>(run: &mut Run<'_, G>, refusals: Vec<Fault>) -> Result<Trial, Fault> {
    let status = run.status();
    let diary: Vec<&DiaryLine> = run.players.values().flat_map(|player| &player.diary).collect();
    let events = diary.iter().filter_map(|entry| Some((entry.order?.number, &entry.event)));
    let (mut lapsed, mut skipped) = (Vec::new(), Vec::new());
    for (number, event) in events {
        match event {
            Event::Lapsed(fault) => lapsed.push((number, fault.clone())),
            Event::Skipped(_) => skipped.push(number),
            _ => {}
        }
    }
    let told = tell_all(run.game, &run.table).into_iter().flatten();
    Ok(Trial {
        refusals,
        rulings: run.table.rulings.iter().map(write_ruling).collect::<Result<_, _>>()?,
        story: told.chain(diary.iter().filter_map(|entry| entry.retold())).collect(),
        reading: Vec::new(),
        lapsed,
        skipped,
        position: table(&run.position)?,
        secrets: run.table.unseal().map(table).transpose()?.unwrap_or_default(),
        status,
        dice_trouble: Vec::new(),
    })
}
