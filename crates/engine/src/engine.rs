//! A game with its types hidden: positions, moves and rulings are TOML tables here.

use schemars::Schema;
use serde::{Deserialize, Serialize};
use toml::Table;

use super::cases::{Case, Trial};
use super::choices::{Choice, Choices};
use super::computer::Level;
use super::pointing::{Bookmarks, Cursor, Form, Occasion, Pending};
use super::rehearsal::Checked;
use super::replay::{Replay, Replayed};
pub use super::run::{Glimpse, Played};
use super::simulation::{Finished, Players};
use super::sketch::Sketch;
use super::spelling::Spelling;
use super::told::Told;
use fieldpost_rules::Outcome;
use fieldpost_rules::displays::{SequenceOfPlay, Tray};
use fieldpost_rules::kit::Kit;
use fieldpost_rules::reading::Problem;
use fieldpost_rules::scene::{Board, Counter, Mark, Scene};
use fieldpost_rules::seals::Sealing;
use fieldpost_rules::table::Fact;
use fieldpost_rules::words::{Gist, Score};
use fieldpost_rules::{
    About, Briefing, Components, Condition, Dice, Fault, Flaw, Roll, Section, Side, SortedMap,
    Standing, Status, Terms, Track, Vocabulary,
};

/// One of the games that Fieldpost referees.
pub trait Title: Send + Sync {
    fn about(&self) -> About;

    fn load(&self, components: &Components, terms: &Terms) -> Result<Box<dyn Engine>, Vec<Flaw>>;

    /// The schemas of an `[[order]]` and a `[[standing]]` block, as `order` and `standing` keys.
    fn order_schema(&self) -> Schema;

    /// What these components hold, for a game whose host makes them up.
    fn kit(&self, components: &Components) -> Option<Kit>;

    /// The components with a kit taken in.
    fn with_kit(&self, components: &Components, kit: &Kit) -> Result<Components, Fault>;
}

/// Where something stands in a file.
pub type Place = Option<std::ops::Range<usize>>;

/// A word of an order or standing order, and what it does.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Verb {
    pub key: &'static str,
    pub about: &'static str,
}

/// What one side alone knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Private {
    /// Its part of the secret state.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub known: Table,
    /// Its orders that are waiting to be carried out.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub agenda: Table,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub standing: Vec<Standing>,
}

/// What one side alone learns from one turn file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct News {
    /// What became of its orders, and what it saw behind the screen.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Lets the side check its own moves before the reveal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub glimpses: Vec<Glimpse<Table>>,
}

/// The game as one side sees it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub side: Side,
    pub position: &'a Table,
    pub private: &'a Private,
}

/// A file of orders.
#[derive(Clone, Copy)]
pub struct OrderText<'a> {
    pub side: Side,
    pub seq: u64,
    pub text: &'a str,
}

/// How the hidden part of a game is known to whoever plays it on.
pub enum SecretSource<'a> {
    /// The referee's way, and an auditor's after the reveal.
    Held { secrets: &'a Table, dice: &'a mut dyn Dice },
    /// From the turn file, and from the glimpses in the annexes at hand.
    Recorded { facts: &'a [Fact], glimpses: SortedMap<Side, &'a [Glimpse<Table>]> },
}

/// All that goes into one advance of play.
pub struct Advance<'a> {
    pub position: &'a Table,
    /// The sides that play from their orders. The others follow `recorded`.
    pub sides: &'a SortedMap<Side, Private>,
    pub recorded: &'a [Played<Table>],
    /// The new file, if its side is among `sides`.
    pub orders: Option<OrderText<'a>>,
    pub dice: &'a mut dyn Dice,
    pub hidden: SecretSource<'a>,
}

/// All that comes out of it.
#[derive(Clone, Debug)]
pub struct Advanced {
    pub position: Table,
    pub status: Status,
    pub moves: Vec<Played<Table>>,
    /// Each with its `rule`, and `interpretation = true` where it rests on our reading.
    pub rulings: Vec<Table>,
    pub rolls: Vec<Roll>,
    pub facts: Vec<Fact>,
    /// Each `seal` and `open` that the sides in sight carried out.
    pub sealings: Vec<(Side, Sealing)>,
    /// How often the rules went behind the screen.
    pub hidden_steps: usize,
    pub hidden_rolls: Vec<Roll>,
    pub secrets: Table,
    pub sides: SortedMap<Side, (Private, News)>,
}

/// One game with its components, scenario and options.
/// A fault means that a stored table is not what the game can read.
pub trait Engine: Send + Sync {
    fn about(&self) -> About;

    fn sides(&self) -> Vec<Side>;

    /// It is a fault if the game has no computer player.
    fn check_computer(&self) -> Result<(), Fault>;

    /// Whether only its players can end it.
    fn is_open_ended(&self) -> bool;

    /// The result on which computer players agree, once they have played such a game long enough.
    fn agreed_result(&self, position: &Table) -> Result<Option<Outcome>, Fault>;

    /// The position without these sides, which have left the game.
    fn without(&self, position: &Table, gone: &[Side]) -> Result<Table, Fault>;

    /// Each `seal` and `open` in a file, with the place to point at if it is wrong.
    fn sealings(&self, view: View<'_>, text: &str) -> Result<Vec<(Sealing, Place)>, Fault>;

    fn has_map(&self) -> bool {
        !self.board().places.is_empty()
    }

    fn vocabulary(&self) -> Vocabulary;

    /// Each action's verb, and what it does.
    fn verbs(&self) -> Vec<Verb>;

    /// What a standing order on this decision can do, besides `ask`.
    fn reactions(&self, on: &str) -> Vec<Verb>;

    /// Whether a standing order on this decision could ever fire in this game.
    fn arises(&self, on: &str) -> bool;

    fn stand_ins(&self) -> Vec<&'static str>;

    fn has_secrets(&self) -> bool;

    /// The position before anything is rolled or set up.
    fn opening(&self) -> Result<Table, Fault>;

    /// What a position is waiting for. It is a fault if it is not at a decision or the end.
    fn status(&self, position: &Table) -> Result<Status, Fault>;

    /// Checks a position that players propose in place of another.
    fn check_correction(&self, before: &Table, after: &Table) -> Result<(), Fault>;

    /// All that the game's tables may hold. It takes some milliseconds to gather.
    fn spelling(&self) -> Spelling;

    /// Every reason to refuse a file's orders and standing orders.
    fn verdict(&self, view: View<'_>, seq: u64, text: &str) -> Result<Vec<Problem>, Fault>;

    /// The verdict, with the file read back and its risks.
    fn check(&self, view: View<'_>, seq: u64, text: &str) -> Result<Checked, Fault>;

    /// Each order of a draft in words, by its number.
    fn told(
        &self,
        view: View<'_>,
        text: &str,
        bookmarks: &Bookmarks,
    ) -> Result<SortedMap<u32, Told>, Fault>;

    /// Where a draft leads, and what can be begun there.
    fn sketch(&self, view: View<'_>, at: Cursor<'_>) -> Result<Sketch, Fault>;

    /// An order that is being put together at that point.
    fn form(&self, view: View<'_>, at: Cursor<'_>, pending: &Pending) -> Result<Form, Fault>;

    /// The conditions that the dice before that point could decide.
    fn conditions(&self, view: View<'_>, at: Cursor<'_>) -> Result<Vec<Condition>, Fault>;

    /// The phase in which play would wait at that point. None if it would have passed on.
    fn phase_at(&self, view: View<'_>, at: Cursor<'_>) -> Result<Option<usize>, Fault>;

    /// The decisions that the side's standing orders can answer.
    fn occasions(&self, view: View<'_>) -> Result<Vec<Occasion>, Fault>;

    /// All that a standing order could `prefer`.
    fn preferences(&self, view: View<'_>, on: &str, word: &str) -> Result<Vec<Choice>, Fault>;

    /// The question or the order that these picks lead to, after a draft that the verdict accepts.
    fn choices(
        &self,
        view: View<'_>,
        seq: u64,
        text: &str,
        picks: &[String],
    ) -> Result<Choices, Fault>;

    fn advance(&self, advance: Advance<'_>) -> Result<Advanced, Fault>;

    /// Plays an advance again to say what became of one side's orders: each note as its annex
    /// stores it, and as a report tells it.
    fn retell(&self, advance: Advance<'_>, side: Side) -> Result<Vec<(String, String)>, Fault>;

    /// A computer player's `order` and `standing` blocks.
    fn plan(&self, level: Level, view: View<'_>, seq: u64) -> Result<Table, Fault>;

    fn briefing(&self, view: View<'_>) -> Result<Briefing, Fault>;

    fn moment(&self, position: &Table) -> Result<String, Fault>;

    fn tell(&self, ruling: &Table) -> Result<Vec<String>, Fault>;

    /// Whether [`Self::replay`] can tell more of some rulings than [`Self::tell`] can.
    fn tells_from_position(&self) -> bool;

    fn gist(&self, ruling: &Table) -> Result<Option<Gist>, Fault>;

    fn score(&self, position: &Table) -> Result<Score, Fault>;

    /// `known` is empty for an observer.
    fn survey(&self, position: &Table, known: &Table) -> Result<Vec<Section>, Fault>;

    fn tracks(&self, position: &Table) -> Result<Vec<Track>, Fault>;

    fn board(&self) -> Board;

    /// `known` is empty for an observer.
    fn scene(&self, position: &Table, known: &Table) -> Result<Scene, Fault>;

    /// `known` is empty for an observer, who has no side.
    fn trays(
        &self,
        position: &Table,
        known: &Table,
        side: Option<Side>,
    ) -> Result<Vec<Tray>, Fault>;

    fn sequence(&self, position: &Table) -> Result<SequenceOfPlay, Fault>;

    fn marks(&self, ruling: &Table) -> Result<Vec<Mark>, Fault>;

    fn counter_sheet(&self) -> Vec<Counter>;

    fn simulate(&self, players: &Players, seed: u64) -> Result<Finished, String>;

    fn replay(&self, replay: Replay<'_>) -> Result<Replayed, Fault>;

    fn try_case(&self, case: &Case) -> Result<Trial, Fault>;
}
