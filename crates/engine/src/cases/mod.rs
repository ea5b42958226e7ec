//! Rule cases: a position, orders, forced dice and what the rulebook says must follow.
//! docs/whatif.md describes the format.

mod expectation;
mod trial;

use serde::{Deserialize, Serialize};
use toml::Table;

pub use self::expectation::Expectation;
pub use self::trial::{Trial, try_on};
use super::correction::{self, overlay};
use super::engine::{Engine, Played, Title};
use super::spelling::{Spelling, Usage};
use fieldpost_rules::{About, Components, Fault, Flaw, Side, SortedMap, Terms};

/// What came of a case, or each reason why it cannot be tried.
pub type Tried = Result<Trial, Vec<Fault>>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseFile {
    pub game: String,
    /// A folder, relative to the file, whose files replace the built-in components.
    pub components: Option<String>,
    /// Who plays, in a game whose host names the sides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sides: Vec<Side>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<Vec<Side>>,
    /// These four apply to every case that does not say otherwise.
    pub revision: Option<u32>,
    pub scenario: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub position: Table,
    #[serde(rename = "case")]
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<String>,
    /// The revision of the rules to play by. Left out, the latest.
    pub revision: Option<u32>,
    pub scenario: Option<String>,
    pub options: Option<Vec<String>>,
    pub dice: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hidden_dice: Vec<u32>,
    /// Lets the phases end when the orders run out, as they do in a real file.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub end_turn: bool,
    /// Moves as a turn file records them, played before any orders.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Played<Table>>,
    /// Facts as a turn file records them, in place of `secrets`.
    pub facts: Option<Vec<fieldpost_rules::table::Fact>>,
    /// Laid over the opening position.
    pub position: Table,
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub secrets: Table,
    /// The orders of the side that must decide.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<Table>,
    /// Further files, each from the side that must then decide.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<Vec<Table>>,
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub standing: SortedMap<Side, Vec<Table>>,
    /// Changes to the position that play has then reached, judged as `propose position` would.
    pub correction: Option<Table>,
    pub expect: Option<Expectation>,
}

fn all_flaws(flaws: Vec<Flaw>) -> Fault {
    Fault::new(fieldpost_rules::words::join(
        flaws.iter().map(|flaw| format!("{}: {}", flaw.file, flaw.message)),
        "; ",
    ))
}

impl Case {
    /// Each key, kind or name in the case's tables that the game does not have.
    fn misspelt(&self, spelling: &Spelling) -> Vec<Fault> {
        let input = |path, table, outline| spelling.check(path, table, outline, Usage::Input);
        let mut faults = input("position", &self.position, &spelling.position);
        faults.extend(input("secrets", &self.secrets, &spelling.secrets));
        faults.extend(self.moves.iter().flat_map(|one| input("moves", &one.play, &spelling.moves)));
        let sides = self.moves.iter().map(|one| &one.side).chain(self.standing.keys());
        faults.extend(sides.filter_map(|side| spelling.about.side(side.0.as_str()).err()));
        faults.extend(self.expect.iter().flat_map(|expect| expect.misspelt(spelling)));
        faults
    }
}

impl CaseFile {
    fn terms(&self, about: &About, case: &Case) -> Result<Terms, Fault> {
        let scenario = case.scenario.as_deref().or(self.scenario.as_deref());
        let mut terms = about.terms(scenario, case.options.as_ref().unwrap_or(&self.options))?;
        if !self.sides.is_empty() {
            about.check_sides(&self.sides)?;
            terms.sides.clone_from(&self.sides);
        }
        terms.teams.clone_from(&self.teams);
        let (revision, latest) = (case.revision.or(self.revision), terms.revision);
        match revision.unwrap_or(latest) {
            revision if (1..=latest).contains(&revision) => Ok(Terms { revision, ..terms }),
            revision => Err(Fault::new(format!("{} has no revision {revision}", about.title))
                .help(format!("the latest in this Fieldpost is {latest}"))),
        }
    }

    fn try_one(&self, case: &Case, engine: &dyn Engine, spelling: &Spelling) -> Tried {
        let mut faults =
            spelling.check("position", &self.position, &spelling.position, Usage::Input);
        faults.extend(case.misspelt(spelling));
        if !faults.is_empty() {
            return Err(faults);
        }
        let mut position = engine.opening().map_err(|fault| vec![fault])?;
        overlay(&mut position, &self.position);
        overlay(&mut position, &case.position);
        let mut trial =
            engine.try_case(&Case { position, ..case.clone() }).map_err(|fault| vec![fault])?;
        if let Some(changes) = case.correction.as_ref().filter(|_| trial.refusals.is_empty()) {
            match correction::check(engine, &trial.position, changes) {
                Ok(()) => {
                    overlay(&mut trial.position, changes);
                    trial.status = engine.status(&trial.position).map_err(|fault| vec![fault])?;
                }
                Err(fault) => trial.refusals.push(fault),
            }
        }
        Ok(trial)
    }

    /// Tries every case, with the components that the file names.
    pub fn try_all(&self, title: &dyn Title, components: &Components) -> Vec<Tried> {
        let about = title.about();
        let mut loaded: Vec<(Terms, Box<dyn Engine>, Spelling)> = Vec::new();
        let try_one = |case: &Case| {
            let terms = self.terms(&about, case).map_err(|fault| vec![fault])?;
            let (engine, spelling) = match loaded.iter().position(|(one, ..)| *one == terms) {
                Some(index) => {
                    let (_, engine, spelling) = loaded.swap_remove(index);
                    (engine, spelling)
                }
                None => {
                    let engine =
                        title.load(components, &terms).map_err(|flaws| vec![all_flaws(flaws)])?;
                    let spelling = engine.spelling();
                    (engine, spelling)
                }
            };
            let tried = self.try_one(case, &*engine, &spelling);
            loaded.push((terms, engine, spelling));
            tried
        };
        self.cases.iter().map(try_one).collect()
    }
}
