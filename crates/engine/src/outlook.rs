//! How the game might stand after a draft. It all runs on what the author can see, under kind
//! dice, with the phase held open.

use std::cell::RefCell;
use std::rc::Rc;

use fieldpost_rules::scene::Mark;
use fieldpost_rules::{
    Action, Decision, Game, Instruction, Oracle, Order, Played, Side, SortedMap, Status, Stream,
    Tabletop, Timing, Viewpoint,
};

use crate::agenda::Agenda;
use crate::diary::Event;
use crate::order_file::OrderFile;
use crate::picks::Worlds;
use crate::rehearsal::{Fortune, Stage};
use crate::run::{Bookmarks, Manner, Player, Run};

/// How many further guesses at the secrets are played, once a draft would bring one to light.
const GUESSES: usize = 5;
/// A guess under which the decision never comes hides nothing, so another is made, up to this many.
const MOST_GUESSES: u64 = 30;

/// The author's next decision after a draft.
pub struct Outlook<G: Game> {
    pub decision: Decision,
    /// A position and what the author would know in it, for each way that the secrets were guessed.
    views: Vec<(G::Position, G::Secrets)>,
    /// Whether a die, a secret or another side's decision comes before it.
    pub uncertain: bool,
}

impl<G: Game> Outlook<G> {
    pub fn seats(&self) -> impl Iterator<Item = Viewpoint<'_, G>> {
        let side = self.decision.side;
        self.views.iter().map(move |(position, known)| Viewpoint { side, position, known })
    }

    pub fn worlds<'a>(&'a self, game: &'a G) -> Worlds<'a, G> {
        Worlds::new(game, self.seats())
    }

    /// Whether the decision is one that standing orders can answer.
    pub fn interrupts(&self) -> bool {
        G::VOCABULARY.trigger(self.decision.name).is_some()
    }

    /// Whether an order belongs to a later phase.
    pub fn is_early_for(&self, game: &G, action: &Action<G>, order: &Order) -> bool {
        (action.allowed)(game, self.decision.side, order).is_ok()
            && self.seats().any(|seat| matches!((action.timing)(game, seat, order), Timing::Later))
    }

    /// What every guess at the secrets gives, if they all give the same.
    pub fn agreed<T: PartialEq>(&self, ask: impl Fn(Viewpoint<'_, G>) -> T) -> Option<T> {
        let mut each = self.seats().map(ask);
        each.next().filter(|first| each.all(|other| other == *first))
    }
}

/// Where one rehearsal ended.
pub struct Ending<G: Game> {
    pub position: G::Position,
    pub known: G::Secrets,
    pub agenda: Agenda<G>,
    pub moves: Vec<Played<G::Move>>,
    /// One list for each ruling.
    pub marks: Vec<Vec<Mark>>,
    pub foreseeable: bool,
    pub showed_a_secret: bool,
    went_behind_the_screen: bool,
    secrets: G::Secrets,
    /// The author's decision, if another order could answer it.
    decision: Option<Decision>,
}

/// Looks ahead from the first `count` orders of a draft. It plays them once for each guess at the secrets.
pub struct Lookout<'a, G: Game> {
    pub stage: &'a Stage<'a, G>,
    pub draft: &'a OrderFile<'a>,
    count: usize,
    pub bookmarks: Option<&'a Bookmarks>,
    endings: RefCell<SortedMap<u64, Rc<Ending<G>>>>,
}

impl<G: Game> Stage<'_, G> {
    pub(crate) fn known_in(&self, run: &Run<'_, G>) -> G::Secrets {
        run.table.unseal().map_or_else(
            || self.seat.known.clone(),
            |secrets| self.game.known_to(secrets, self.seat.side),
        )
    }
}

fn own_decision<G: Game>(run: &mut Run<'_, G>, side: Side) -> Option<Decision> {
    match run.status() {
        Status::Waiting(decision) if decision.side == side => Some(decision),
        _ => None,
    }
}

impl<'a, G: Game> Lookout<'a, G> {
    pub fn new(stage: &'a Stage<'a, G>, draft: &'a OrderFile<'a>, count: usize) -> Self {
        Self { stage, draft, count, bookmarks: None, endings: RefCell::default() }
    }

    /// Where the orders end under kind dice and the first guess at the secrets.
    pub fn kindest(&self) -> Rc<Ending<G>> {
        self.guessed(0)
    }

    /// Where they end under other dice.
    pub fn under(&self, fortune: Fortune) -> Ending<G> {
        self.play(self.stage, fortune)
    }

    fn guessed(&self, guess: u64) -> Rc<Ending<G>> {
        let stage = Stage { seq: self.stage.seq.wrapping_add(guess), ..*self.stage };
        let play = || Rc::new(self.play(&stage, Fortune::Kind));
        self.endings.borrow_mut().entry(guess).or_insert_with(play).clone()
    }

    fn play(&self, stage: &Stage<'_, G>, fortune: Fortune) -> Ending<G> {
        let (side, draft) = (stage.seat.side, self.draft);
        let manner = Manner { hold_open: true, ..Manner::default() };
        let first =
            stage.play_under(&[], (Fortune::Kind, manner), None, |run, _| own_decision(run, side));
        let played = draft.orders.partition_point(|(number, _)| *number as usize <= self.count);
        stage.play_under(&draft.orders[..played], (fortune, manner), self.bookmarks, |run, _| {
            let mut ending = self.ending(run);
            let diary = run.players.get(&side).into_iter().flat_map(|player| &player.diary);
            let stopped = diary
                .filter(|entry| entry.foreseeable)
                .any(|entry| matches!(entry.event, Event::Stopped(_)));
            let is_over = stopped || draft.stops_within(self.count);
            let same_turn =
                |now: &Decision| first.is_some_and(|one| one.player_turn == now.player_turn);
            ending.decision = ending.decision.filter(|now| !is_over && same_turn(now));
            ending.marks = run.table.rulings.iter().map(|one| stage.game.marks(one)).collect();
            ending
        })
    }

    fn ending(&self, run: &mut Run<'_, G>) -> Ending<G> {
        let side = self.stage.seat.side;
        Ending {
            decision: own_decision(run, side),
            position: run.position.clone(),
            known: self.stage.known_in(run),
            secrets: run.table.unseal().cloned().unwrap_or_default(),
            agenda: run.players.get(&side).map(|player| player.agenda.clone()).unwrap_or_default(),
            moves: std::mem::take(&mut run.moves),
            marks: Vec::new(),
            foreseeable: run.foreseeable(),
            went_behind_the_screen: run.table.hidden_steps > 0,
            showed_a_secret: !run.table.facts.is_empty(),
        }
    }

    /// Goes on from an ending until the time has come for `next`.
    fn until(&self, from: &Ending<G>, next: &Order) -> Option<Ending<G>> {
        let Stage { game, seat, standing, seq, .. } = *self.stage;
        let (mut dice, mut hidden) = (self.stage.luck(true), Stream::dummy("outlook", seq));
        let table = Tabletop::new(&mut dice, Oracle::Holding(from.secrets.clone(), &mut hidden));
        let mut run = Run::new(game, from.position.clone(), table).seat_all();
        let author = Player::new(from.agenda.clone(), standing.to_vec(), from.known.clone());
        run.players.insert(seat.side, author);
        run.manner = Manner { hold_open: true, halt_at_order: true, ..Manner::default() };
        run.submit(seat.side, seq, vec![(0, Instruction::order(next.clone()))]);
        run.go().ok().filter(|_| run.halted)?;
        let mut ending = self.ending(&mut run);
        ending.foreseeable &= from.foreseeable;
        ending.went_behind_the_screen |= from.went_behind_the_screen;
        ending.showed_a_secret |= from.showed_a_secret;
        Some(ending)
    }

    /// The decision after the orders, or the one at which `next` would be carried out.
    /// None if the author can order nothing more.
    ///
    /// A rehearsal makes up whatever is drawn or turned over. So that none of that shows, the author
    /// is also taken to know no more than now, and the secrets are guessed in several ways.
    pub fn outlook(&self, next: Option<&Order>) -> Option<Outlook<G>> {
        let ending = |guess| {
            let after = Some(self.guessed(guess)).filter(|after| after.decision.is_some())?;
            next.map_or(Some(after.clone()), |next| self.until(&after, next).map(Rc::new))
        };
        let view = |ending: Rc<Ending<G>>| (ending.position.clone(), ending.known.clone());
        let first = ending(0)?;
        let mut views = vec![view(first.clone())];
        if first.went_behind_the_screen {
            views.push((first.position.clone(), self.stage.seat.known.clone()));
        }
        let others = (1..=MOST_GUESSES).filter(|_| first.showed_a_secret).filter_map(ending);
        views.extend(others.take(GUESSES).map(view));
        views.dedup();
        Some(Outlook { decision: first.decision?, views, uncertain: !first.foreseeable })
    }

    /// The later decision that an action waits for, or `Some(None)` if it is for `now`.
    pub fn time_for(
        &self,
        now: &Outlook<G>,
        action: &Action<G>,
        order: &Order,
    ) -> Option<Option<Outlook<G>>> {
        match now.is_early_for(self.stage.game, action, order) {
            true => self.outlook(Some(order)).map(Some),
            false => Some(None),
        }
    }
}
