//! The traits that make a game: its rules, its orders, its words and its computer player.
//! Its picture is in [`scene`](super::scene).

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::actions::{Offer, Reaction};
use super::kit::Kit;
use super::strategy::{Doctrines, Effort, Worth};
use super::words::{Gist, Preview, Score};
use super::{
    About, Action, Briefing, Components, Dice, Fault, Flaw, Id, Illustrator, Instruction, Lexicon,
    Name, Order, Outcome, Rule, Section, Side, Standing, Status, Subject, Tabletop, Terms, Track,
    UnitFacts, Vocabulary,
};

/// Anything that is kept in a turn file or an annex. Its schema says which keys it may have.
pub trait Stored: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync {}
impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync> Stored for T {}

/// Something the referee decided, with its inputs, roll and result.
/// It is stored as a table with a `kind`.
pub trait Ruling: Stored {
    fn rule(&self) -> Rule;

    /// Whether it rests on our reading of a rule that is unclear.
    fn is_interpretation(&self) -> bool;

    /// The word from [`Vocabulary::results`] that it gives the order behind it.
    fn result(&self) -> Option<&'static str>;

    /// All the results that it gives. [`Orders::check_result`] knows those that are not fixed words.
    fn results(&self) -> Vec<String> {
        self.result().into_iter().map(str::to_owned).collect()
    }
}

/// The game as one side sees it.
pub struct Viewpoint<'a, G: Rules> {
    pub side: Side,
    pub position: &'a G::Position,
    /// The part of the secret state that this side knows.
    pub known: &'a G::Secrets,
}

impl<G: Rules> Clone for Viewpoint<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Rules> Copy for Viewpoint<'_, G> {}

/// The rules of play. A value holds the components, scenario and options.
pub trait Rules: Sized + Send + Sync + 'static {
    const ABOUT: About;

    /// All that is public, with the stack of pending steps. Stored as a table.
    type Position: Stored;
    /// All that is hidden from anyone; the default is "nothing known". Stored as a table.
    type Secrets: Stored + Default;
    /// One answer to a decision. Stored as a table.
    type Move: Stored;
    type Ruling: Ruling;

    fn load(components: &Components, terms: &Terms) -> Result<Self, Vec<Flaw>>;

    /// What these components hold, for a game whose host makes them up.
    fn kit(_components: &Components) -> Option<Kit> {
        None
    }

    /// The components with a kit taken in. Each of its lists replaces any of the same name.
    fn with_kit(_components: &Components, _kit: &Kit) -> Result<Components, Fault> {
        Err(Fault::new(format!("{} has no decks or charts of the host's own", Self::ABOUT.title)))
    }

    /// Who plays. A title whose host names the sides keeps those of its [`Terms`].
    fn sides(&self) -> Vec<Side> {
        Self::ABOUT.side_ids().collect()
    }

    /// The names of the components in use that are stand-ins.
    fn stand_ins(&self) -> Vec<&'static str>;

    /// The position before anything is rolled or set up.
    fn opening(&self) -> Self::Position;

    /// The names that positions, secrets, moves and rulings may hold.
    fn lexicon(&self) -> Lexicon;

    /// Checks that a position from a file can be played at all. It is asked of every stored
    /// position, so it may never come to refuse one that it once took.
    fn validate(&self, position: &Self::Position) -> Result<(), Fault>;

    /// Checks all else that play relies on, in a position that players propose in place of another.
    /// Both are valid and wait for a decision. One that play has reached must pass against itself.
    fn check_correction(
        &self,
        before: &Self::Position,
        after: &Self::Position,
    ) -> Result<(), Fault>;

    /// Carries out every step that needs no decision. At a decision it changes nothing.
    fn proceed(&self, position: &mut Self::Position, table: &mut Tabletop<'_, Self>) -> Status;

    /// Answers the decision at hand. On a fault nothing has been changed or rolled.
    fn play(
        &self,
        position: &mut Self::Position,
        play: &Self::Move,
        table: &mut Tabletop<'_, Self>,
    ) -> Result<(), Fault>;

    /// Lets play go on without a side that has left. It rolls nothing and touches no secret, and a
    /// second call changes nothing. A game that still comes to wait for that side ends there.
    fn depart(&self, _position: &mut Self::Position, _side: Side) {}

    /// Whether anything is hidden, with these options. Such a game needs a neutral host.
    fn has_secrets(&self) -> bool {
        true
    }

    /// Checks what only the mover can know, such as holding the chit that it plays.
    fn can_back(&self, _seat: Viewpoint<'_, Self>, _play: &Self::Move) -> Result<(), Fault> {
        Ok(())
    }

    /// A move without its secret parts. It must have the same public effect.
    fn publish(&self, play: Self::Move) -> Self::Move {
        play
    }

    /// The part of the secrets that a side knows.
    fn known_to(&self, _secrets: &Self::Secrets, _side: Side) -> Self::Secrets {
        Self::Secrets::default()
    }

    /// A whole secret state, sampled from those that fit what a side knows.
    fn imagine(&self, seat: Viewpoint<'_, Self>, _dice: &mut dyn Dice) -> Self::Secrets {
        seat.known.clone()
    }
}

/// How a game reads orders, standing orders and conditions.
pub trait Orders: Rules {
    const VOCABULARY: Vocabulary;

    /// The one list of a game's actions. An order is the first of them whose verb it has as a key.
    const ACTIONS: &'static [Action<Self>];
    /// The standing orders that take no action.
    const DECLINING: &'static [Reaction<Self>];

    /// Whether a phase stays open when the orders run out.
    const WAITS: bool = false;

    /// A side's view of a position, laid out so that actions can ask questions of it.
    type Field<'a>;

    fn lay_out<'a>(&'a self, seat: Viewpoint<'a, Self>) -> Self::Field<'a>;

    /// Whether the decision of a [`Trigger`](super::Trigger) can come up with these options.
    fn arises(&self, _on: &str) -> bool {
        true
    }

    /// Checks a result that a condition asks for, and that is not in the vocabulary.
    fn check_result(&self, _result: &Name) -> Option<Result<(), Fault>> {
        None
    }

    /// Checks what bounds a whole file, whatever the position.
    fn check_file(&self, _orders: &[&Order]) -> Result<(), Fault> {
        Ok(())
    }

    /// Whether no order of its side can follow a move, though the player turn goes on.
    fn is_last(&self, _play: &Self::Move) -> bool {
        false
    }

    /// What a standing order might `prefer`, besides the units and the places.
    fn preferences(&self) -> Vec<Offer> {
        Vec::new()
    }

    /// The move made when no order speaks to the decision; `next` is the order
    /// waiting for a later phase. A fault means that the player must decide.
    fn default_move(
        &self,
        seat: Viewpoint<'_, Self>,
        next: Option<&Order>,
    ) -> Result<Self::Move, Fault>;

    fn find_place(&self, name: &Name) -> Result<Id, Fault>;

    /// A place as a report names it.
    fn place_name(&self, place: Id) -> String;

    fn find_unit(&self, name: &Name) -> Result<Id, Fault>;

    /// The sides that have units in a place.
    fn sides_in(&self, position: &Self::Position, place: Id) -> Vec<Side>;

    fn unit_facts(&self, position: &Self::Position, unit: Id) -> UnitFacts;

    /// It is asked of every unit at every click, so a game whose facts are slow to find gives it alone.
    fn place_of(&self, position: &Self::Position, unit: Id) -> Option<Id> {
        self.unit_facts(position, unit).place
    }

    fn tracks(&self, position: &Self::Position) -> Vec<Track>;

    /// What conditions are asked about: a move in view, or else the decision at hand.
    fn subject(&self, position: &Self::Position, play: Option<&Self::Move>) -> Subject;
}

/// How a game speaks to its players.
pub trait Narrator: Rules {
    /// Whether any ruling is made with [`Tabletop::rule_on`]. Reports then play its turn file again.
    const TELLS_FROM_POSITION: bool = false;

    /// Where play stands, such as "Game turn 3, Coalition movement".
    fn moment(&self, position: &Self::Position) -> String;

    /// A ruling in words: a first line, then details indented by two spaces.
    /// A first line that starts with `# ` is a heading. No lines means nothing worth telling.
    fn tell(&self, ruling: &Self::Ruling) -> Vec<String>;

    /// Like [`Self::tell`], for a ruling made with [`Tabletop::rule_on`]: with the working that the
    /// ruling does not store, and its position shows.
    fn tell_from(&self, _position: &Self::Position, ruling: &Self::Ruling) -> Vec<String> {
        self.tell(ruling)
    }

    fn gist(&self, _ruling: &Self::Ruling) -> Option<Gist> {
        None
    }

    fn score(&self, _position: &Self::Position) -> Score {
        Score::default()
    }

    /// What a move will do, with its costs and chances, in the layout of [`Narrator::tell`].
    fn preview(&self, seat: Viewpoint<'_, Self>, play: &Self::Move) -> Vec<String>;

    /// In place of [`Self::preview`], where the rest of the order bears on the move, as a chit that
    /// is to be played does on an attack.
    fn preview_order(
        &self,
        _seat: Viewpoint<'_, Self>,
        _order: &Order,
        _play: &Self::Move,
    ) -> Option<Preview> {
        None
    }

    /// A rehearsal makes up whatever is drawn or turned over. This hides again all that it has made
    /// up since `before`, so that no preview can repeat it.
    fn veil(
        &self,
        before: Viewpoint<'_, Self>,
        rehearsed: Viewpoint<'_, Self>,
    ) -> (Self::Position, Self::Secrets) {
        (rehearsed.position.clone(), before.known.clone())
    }

    /// What the player gives up by leaving this decision to its default move.
    fn forgone(&self, seat: Viewpoint<'_, Self>, play: &Self::Move) -> Option<String>;

    /// Where everything stands, for a reader who knows `known`.
    fn survey(&self, position: &Self::Position, known: &Self::Secrets) -> Vec<Section>;

    /// The decision at hand, for the side that must make it.
    fn briefing(&self, seat: Viewpoint<'_, Self>) -> Briefing;
}

/// A game's computer players. They see only their side's seat.
pub trait Computer: Orders {
    /// A game without one says so here, and needs nothing more.
    const PLAYS: bool = true;

    /// Whether only its players can end it. Its computer player then merely shows the game off.
    const OPEN_ENDED: bool = false;

    /// The result on which computer players agree, once they have played an open-ended game long enough.
    fn agreed_result(&self, _position: &Self::Position) -> Option<Outcome> {
        None
    }

    /// The autopilot's orders for the decision at hand: a whole phase, or one interruption.
    /// Any that prove illegal are dropped; none means the default.
    /// Audits replay them, so a released revision keeps its advice.
    fn advise(&self, _seat: Viewpoint<'_, Self>) -> Vec<Instruction> {
        Vec::new()
    }

    fn advise_standing(&self, _seat: Viewpoint<'_, Self>) -> Vec<Standing> {
        Vec::new()
    }

    /// What the `strong` player chooses among. With none it plays as the autopilot does.
    fn doctrines(&self, _seat: Viewpoint<'_, Self>) -> Doctrines<Self> {
        Vec::new()
    }

    /// The search that takes about a quarter of a second for a player turn.
    fn effort(&self, _seat: Viewpoint<'_, Self>) -> Effort {
        Effort::NONE
    }

    /// How well a side stands, in a game that the search has imagined. It is asked after a player
    /// turn, after the reply and at the end of the game, where it must rank any win above any loss.
    fn worth(&self, _position: &Self::Position, _secrets: &Self::Secrets, _side: Side) -> Worth {
        Worth::default()
    }
}

/// A whole game.
pub trait Game: Computer + Narrator + Illustrator {}
impl<G: Computer + Narrator + Illustrator> Game for G {}
