//! The one loop that plays a game on. Adjudication, rehearsals, the computer's
//! plans, rule cases and audits all go through it.

mod bookmarks;
mod explaining;
mod interruptions;
mod phases;

use serde::{Deserialize, Serialize};

use super::agenda::{Agenda, Label, Queued, credit};
use super::diary::{DiaryLine, Event, Setting, order_words};
pub use bookmarks::Bookmarks;
pub(crate) use bookmarks::Premises;
pub use fieldpost_rules::Played;
use fieldpost_rules::seals::Sealing;
use fieldpost_rules::{
    Decision, Fault, Game, Instruction, Order, PlayerTurn, Ruling, Side, SortedMap, Standing,
    Status, Tabletop, Task, Viewpoint,
};

/// No file makes this many moves; the limit stops a faulty order from running for ever.
const MOST_MOVES: usize = 50_000;

/// What a side knew from some move of a turn file on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glimpse<S> {
    pub from_move: usize,
    pub known: S,
}

/// A side whose orders are at hand.
pub struct Player<G: Game> {
    pub agenda: Agenda<G>,
    pub standing: Vec<Standing>,
    pub known: G::Secrets,
    /// Each change in `known`. A run with the secrets writes it; one without reads it.
    pub glimpses: Vec<Glimpse<G::Secrets>>,
    pub diary: Vec<DiaryLine>,
}

impl<G: Game> Player<G> {
    pub fn new(agenda: Agenda<G>, standing: Vec<Standing>, known: G::Secrets) -> Self {
        Self { agenda, standing, known, glimpses: Vec::new(), diary: Vec::new() }
    }
}

impl<G: Game> Clone for Player<G> {
    fn clone(&self) -> Self {
        let fresh = Self::new(self.agenda.clone(), self.standing.clone(), self.known.clone());
        Self { glimpses: self.glimpses.clone(), diary: self.diary.clone(), ..fresh }
    }
}

impl<G: Game> Default for Player<G> {
    fn default() -> Self {
        Self::new(Agenda::default(), Vec::new(), G::Secrets::default())
    }
}

/// How a run differs from an adjudication.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Manner {
    /// Give every entry in a diary its [`Setting`].
    pub explain: bool,
    /// Describe each of the author's moves in its diary.
    pub preview: bool,
    /// Leave the phase open when the orders run out.
    pub hold_open: bool,
    /// Halt at the first thing that the author could not foresee.
    pub foreseeable_only: bool,
    /// Halt when the time has come for the next order, without carrying it out.
    pub halt_at_order: bool,
}

/// For tests: it is shown each order that makes a move, with the view before it and that move.
pub type Watcher<G> = fn(&G, Viewpoint<'_, G>, &Order, &<G as fieldpost_rules::Rules>::Move);

pub struct Run<'a, G: Game> {
    pub game: &'a G,
    pub position: G::Position,
    pub table: Tabletop<'a, G>,
    pub manner: Manner,
    pub players: SortedMap<Side, Player<G>>,
    /// The moves of a turn file, which stand in for any side that is not among `players`.
    pub recorded: &'a [Played<G::Move>],
    pub moves: Vec<Played<G::Move>>,
    /// Each `seal` and `open` that was carried out. The referee gives them their effect.
    pub sealings: Vec<(Side, Sealing)>,
    /// Whether [`Manner::halt_at_order`] has stopped it.
    pub halted: bool,
    pub watcher: Option<Watcher<G>>,
    /// In a rehearsal, what its author really knows.
    pub before: Option<Viewpoint<'a, G>>,
    /// When explaining, that of the last decision that a player took.
    moment: String,
    author: Option<Side>,
    /// Whether the decision at hand is the one that the author's file answers.
    answering: bool,
    opposed: bool,
    /// The rulings whose results have been credited to orders.
    credited: usize,
}

/// What came of looking for an answer to a decision.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Moved,
    /// Nothing was played; look further.
    Unanswered,
    Wait,
}

impl<'a, G: Game> Run<'a, G> {
    pub fn new(game: &'a G, position: G::Position, table: Tabletop<'a, G>) -> Self {
        Self {
            game,
            position,
            table,
            manner: Manner::default(),
            players: SortedMap::new(),
            recorded: &[],
            moves: Vec::new(),
            sealings: Vec::new(),
            halted: false,
            watcher: None,
            before: None,
            moment: String::new(),
            author: None,
            answering: false,
            opposed: false,
            credited: 0,
        }
    }

    /// Seats every side that is not yet seated, with no orders.
    pub fn seat_all(mut self) -> Self {
        for side in self.game.sides() {
            self.players.entry(side).or_default();
        }
        self
    }

    pub fn status(&mut self) -> Status {
        let status = self.game.proceed(&mut self.position, &mut self.table);
        let fresh = self.table.rulings.get(self.credited..).unwrap_or_default();
        for result in fresh.iter().flat_map(Ruling::results) {
            for Player { agenda, .. } in self.players.values_mut() {
                for order in
                    agenda.current.iter().chain(agenda.aside.iter().map(|(_, order)| order))
                {
                    credit(&mut agenda.results, order, &result);
                }
            }
        }
        self.credited = self.table.rulings.len();
        self.turn_agendas(&status);
        status
    }

    /// Puts a file's orders ahead of any that a pause left waiting.
    pub fn submit(&mut self, side: Side, seq: u64, orders: Vec<(u32, Instruction)>) {
        let Status::Waiting(decision) = self.status() else { return };
        (self.author, self.answering) = (Some(side), true);
        let agenda = &mut self.players.entry(side).or_default().agenda;
        agenda.under_way |= G::VOCABULARY.trigger(decision.name).is_none();
        agenda.player_turn = Some(decision.player_turn);
        for (number, instruction) in orders.into_iter().rev() {
            if let Some(id) = &instruction.id {
                agenda.results.remove(&id.as_str().to_lowercase());
            }
            agenda.queue.push_front(Queued {
                label: Label { seq, number },
                instruction,
                done: Vec::new(),
            });
        }
    }

    /// Plays on until the game ends or must wait for a player. Only a recorded move can fail.
    pub fn go(&mut self) -> Result<Status, Fault> {
        self.go_watched(&mut |_| ())
    }

    /// `watch` is shown the run before each decision.
    fn go_watched(&mut self, watch: &mut dyn FnMut(&Self)) -> Result<Status, Fault> {
        let limit = self.moves.len() + MOST_MOVES;
        loop {
            watch(self);
            let status = self.status();
            let Status::Waiting(decision) = status else { return Ok(status) };
            self.opposed |= Some(decision.side) != self.author;
            if self.moves.len() >= limit || self.manner.foreseeable_only && !self.foreseeable() {
                return Ok(status);
            }
            let flow = match self.players.remove(&decision.side) {
                Some(player) => self.decide(decision, player),
                None => self.follow_record(decision)?,
            };
            self.answering = false;
            if flow != Flow::Moved {
                return Ok(status);
            }
        }
    }

    fn decide(&mut self, decision: Decision, mut player: Player<G>) -> Flow {
        self.refresh_knowledge(decision.side, &mut player);
        if self.manner.explain {
            self.moment = self.game.moment(&self.position);
        }
        let mut turn = Decider { run: self, player: &mut player, decision };
        let flow = match G::VOCABULARY.trigger(decision.name) {
            Some(_) => turn.answer_interruption(),
            None => turn.play_phase(),
        };
        self.players.insert(decision.side, player);
        flow
    }

    fn follow_record(&mut self, decision: Decision) -> Result<Flow, Fault> {
        let Some(played) = self.recorded.get(self.moves.len()) else { return Ok(Flow::Wait) };
        if played.side != decision.side {
            return Err(Fault::new(format!(
                "it is for {} to decide, not {}",
                decision.side, played.side
            )));
        }
        self.game.play(&mut self.position, &played.play, &mut self.table)?;
        self.moves.push(played.clone());
        Ok(Flow::Moved)
    }

    fn refresh_knowledge(&self, side: Side, player: &mut Player<G>) {
        let from_move = self.moves.len();
        if let Some(secrets) = self.table.unseal() {
            let known = self.game.known_to(secrets, side);
            if known != player.known {
                player.glimpses.push(Glimpse { from_move, known: known.clone() });
                player.known = known;
            }
        } else if let Some(glimpse) = player.glimpses.iter().find(|one| one.from_move == from_move)
        {
            player.known = glimpse.known.clone();
        }
    }

    /// Whether nothing has happened that the author could not foresee.
    pub fn foreseeable(&self) -> bool {
        !self.opposed && !self.table.has_chanced()
    }

    /// Lets orders lapse that have outlived their player turn or their interruption.
    fn turn_agendas(&mut self, status: &Status) {
        let (player_turn, name): (Option<PlayerTurn>, _) = match status {
            Status::Waiting(decision) => (Some(decision.player_turn), decision.name),
            Status::Over(_) => (None, ""),
        };
        let foreseeable = self.foreseeable() && player_turn.is_some();
        let setting = self.setting();
        for Player { agenda, diary, .. } in self.players.values_mut() {
            agenda.aside.take_if(|(interruption, _)| interruption != name);
            if agenda.player_turn == player_turn {
                continue;
            }
            let ended = if player_turn.is_some() { "the player turn" } else { "the game" };
            let old = std::mem::replace(agenda, Agenda { player_turn, ..Agenda::default() });
            diary.extend(lapse(self.game, old.queue, ended, foreseeable, setting.clone()));
        }
    }
}

/// How the reason ends when an order lapses with all those after it.
pub(crate) const LEFT_OVER: &str = "ended before this order could be used";

/// The lines for the orders that are left when something has `ended`.
fn lapse<G: Game>(
    game: &G,
    queue: impl IntoIterator<Item = Queued<G>>,
    ended: &str,
    foreseeable: bool,
    setting: Setting,
) -> impl Iterator<Item = DiaryLine> {
    let unplayed = queue.into_iter();
    let unplayed =
        unplayed.filter(|order| !matches!(order.instruction.task, Task::Stop | Task::Pass));
    unplayed.map(move |order| DiaryLine {
        order: Some(order.label),
        event: Event::Lapsed(Fault::new(format!("{ended} {LEFT_OVER}"))),
        foreseeable,
        setting: Setting { order: order_words(game, &order.instruction), ..setting.clone() },
    })
}

/// One side at one decision.
struct Decider<'r, 'a, G: Game> {
    run: &'r mut Run<'a, G>,
    player: &'r mut Player<G>,
    decision: Decision,
}

impl<G: Game> Decider<'_, '_, G> {
    fn seat(&self) -> Viewpoint<'_, G> {
        Viewpoint {
            side: self.decision.side,
            position: &self.run.position,
            known: &self.player.known,
        }
    }

    fn entry(&self, order: Option<Label>, event: Event, setting: Setting) -> DiaryLine {
        DiaryLine { order, event, foreseeable: self.run.foreseeable(), setting }
    }

    fn note(&mut self, order: Option<Label>, event: Event) {
        self.note_in(order, event, self.setting());
    }

    fn note_in(&mut self, order: Option<Label>, event: Event, setting: Setting) {
        self.player.diary.push(self.entry(order, event, setting));
    }

    /// Makes a move. On a fault nothing has changed.
    fn make(&mut self, order: Option<&Queued<G>>, play: &G::Move) -> Result<(), Fault> {
        let game = self.run.game;
        game.can_back(self.seat(), play)?;
        let preview = self.previews().then(|| self.preview_entry(order, play));
        game.play(&mut self.run.position, play, &mut self.run.table)?;
        self.player.diary.extend(preview);
        self.run.moves.push(Played { side: self.decision.side, play: game.publish(play.clone()) });
        if game.is_last(play) {
            let left = std::mem::take(&mut self.player.agenda.queue);
            let lapses =
                lapse(self.run.game, left, "your part", self.run.foreseeable(), self.setting());
            self.player.diary.extend(lapses);
        }
        Ok(())
    }

    /// Makes the default move, if the rules have one.
    fn make_default(
        &mut self,
        pass: Option<&Queued<G>>,
        next: Option<&Order>,
    ) -> Result<(), Fault> {
        let play = self.run.game.default_move(self.seat(), next)?;
        if let Some(forgone) = self.previews().then(|| self.forgone(&play)).flatten() {
            self.note(pass.map(|order| order.label), Event::Forgone(forgone));
        }
        self.make(pass, &play)
    }
}
