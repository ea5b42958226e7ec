//! Writing an order one answer at a time, by running its action on the answers so far.

use std::cell::{Cell, RefCell};

use fieldpost_rules::actions::{Chooser, Extra, Offer, Offering, Picking, Presence, Question};
use fieldpost_rules::writing::inline;
use fieldpost_rules::{
    Action, Game, Order, Side, SortedMap, Status, Stream, Tabletop, Timing, Viewpoint,
};
use toml::Value;

/// A search looks at this many offers before it works out the rest.
const FEW_OFFERS: usize = 3;
/// A set that is not yet legal is given up on at this size, unless it must be larger.
const LONGEST_GUESS: usize = 12;
const MOST_TRIES: u32 = 4_000;
/// An order that makes more moves than this without a die is not followed further.
const MOST_MOVES: usize = 1_000;

/// An order that is being picked.
pub struct Partial<G: Game> {
    pub action: &'static Action<G>,
    pub order: Order,
    pub settled: Vec<&'static str>,
    pub open: Option<&'static str>,
}

impl<G: Game> Clone for Partial<G> {
    fn clone(&self) -> Self {
        Self { order: self.order.clone(), settled: self.settled.clone(), ..*self }
    }
}

impl<G: Game> Partial<G> {
    pub fn new(action: &'static Action<G>) -> Self {
        Self { action, order: action.order(), settled: Vec::new(), open: None }
    }

    pub fn picked(&self, question: &Question) -> &[Value] {
        self.order.get(question.key.name).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    pub fn answered(&self, question: &Question, offer: &Offer) -> Self {
        let (mut next, value) = (self.clone(), offer.value.clone());
        let before = if question.adds { self.picked(question) } else { &[] };
        let list = |value| Value::Array(before.iter().cloned().chain([value]).collect());
        next.order.put(&question.key, if question.key.is_list { list(value) } else { value });
        if question.adds { next } else { next.settle(question) }
    }

    /// With the key left as it stands: a set that is done, an empty list, or the default.
    pub fn finished(&self, question: &Question) -> Self {
        let (mut next, key) = (self.clone(), &question.key);
        let meant_empty = key.presence == Presence::Required || !key.always_asked;
        if key.is_list && meant_empty && self.picked(question).is_empty() {
            next.order.put(key, Value::Array(Vec::new()));
        }
        next.settle(question)
    }

    pub fn opened(&self, extra: &Extra) -> Self {
        Self { open: Some(extra.key.name), ..self.clone() }
    }

    fn settle(mut self, question: &Question) -> Self {
        self.settled.push(question.key.name);
        self.open.take_if(|open| *open == question.key.name);
        self
    }
}

/// Where the answers so far lead.
pub enum Step<G: Game> {
    Ask(Question),
    /// A legal order, with its first move in each world.
    Whole {
        moves: Vec<G::Move>,
        extras: Vec<Extra>,
    },
    Dead,
}

/// Proof that an order can be completed.
pub struct Completion<G: Game> {
    /// Its first move in each world, if it took no further choice.
    pub moves: Vec<G::Move>,
}

/// The ways that the game might stand: one, or several that differ in what the side cannot know.
/// Only what holds in all of them is offered.
pub struct Worlds<'a, G: Game> {
    pub game: &'a G,
    each: Vec<(Viewpoint<'a, G>, G::Field<'a>)>,
}

impl<'a, G: Game> Worlds<'a, G> {
    pub fn new(game: &'a G, seats: impl IntoIterator<Item = Viewpoint<'a, G>>) -> Self {
        Self { game, each: seats.into_iter().map(|seat| (seat, game.lay_out(seat))).collect() }
    }

    pub fn seats(&self) -> impl Iterator<Item = Viewpoint<'a, G>> {
        self.each.iter().map(|(seat, _)| *seat)
    }

    pub fn step(&self, partial: &Partial<G>, most_offers: usize) -> Step<G> {
        let step_in = |(seat, field): &(Viewpoint<'_, G>, _)| match self.step_in(
            *seat,
            field,
            partial,
            Offering::First(most_offers),
        ) {
            Step::Whole { moves, .. } if !is_sound(self.game, *seat, partial, &moves) => Step::Dead,
            step => step,
        };
        let mut steps = self.each.iter().map(step_in);
        let first = steps.next().unwrap_or(Step::Dead);
        if matches!(first, Step::Dead) { first } else { steps.fold(first, common) }
    }

    /// A step in the first world, with only the offer that a lot draws. The rules may yet refuse an
    /// order that it finds whole.
    pub fn draw(&self, partial: &Partial<G>, lot: usize) -> Step<G> {
        let first = self.each.first();
        first.map_or(Step::Dead, |(seat, field)| {
            self.step_in(*seat, field, partial, Offering::Drawn(lot))
        })
    }

    /// An order's move in the first world, after those already made for it.
    pub fn next_move(&self, partial: &Partial<G>, done: &[G::Move]) -> Option<G::Move> {
        let (seat, field) = self.each.first()?;
        let chooser = Chooser { done, ..Chooser::new(self.game, *seat, &partial.order) };
        Some((partial.action.choose)(field, &chooser).ok()??.play)
    }

    fn step_in(
        &self,
        seat: Viewpoint<'_, G>,
        field: &G::Field<'_>,
        partial: &Partial<G>,
        offering: Offering,
    ) -> Step<G> {
        let (game, Partial { action, order, settled, open }) = (self.game, partial);
        if (action.allowed)(game, seat.side, order).is_err()
            || !matches!((action.timing)(game, seat, order), Timing::Now)
        {
            return Step::Dead;
        }
        let (question, extras) = (RefCell::default(), RefCell::default());
        let picking = Picking { settled, open: *open, offering, question, extras };
        let chooser = Chooser { picking: Some(&picking), ..Chooser::new(game, seat, order) };
        let reading = (action.choose)(field, &chooser);
        match (picking.question.into_inner(), reading) {
            (Some(question), _) => Step::Ask(question),
            (None, Ok(Some(reading))) if open.is_none() => {
                Step::Whole { moves: vec![reading.play], extras: picking.extras.into_inner() }
            }
            _ => Step::Dead,
        }
    }

    /// Whether the rules take a whole order.
    pub fn takes(&self, partial: &Partial<G>) -> bool {
        matches!(self.step(partial, 0), Step::Whole { .. })
    }

    pub fn completion(&self, partial: &Partial<G>) -> Option<Completion<G>> {
        self.search(partial, &Cell::new(MOST_TRIES))
    }

    /// Like [`Self::completion`], for an answer to a question.
    pub fn completion_with(
        &self,
        partial: &Partial<G>,
        question: &Question,
        offer: &Offer,
    ) -> Option<Completion<G>> {
        match offer.proven {
            true => Some(Completion { moves: Vec::new() }),
            false => self.completion(&partial.answered(question, offer)),
        }
    }

    /// Each first member of a set is tried, but after it only the first on offer,
    /// since there are too many subsets to try them all.
    fn search(&self, partial: &Partial<G>, tries: &Cell<u32>) -> Option<Completion<G>> {
        tries.set(tries.get().checked_sub(1)?);
        let question = match self.step(partial, FEW_OFFERS) {
            Step::Whole { moves, .. } => return Some(Completion { moves }),
            Step::Dead => return None,
            Step::Ask(question) => question,
        };
        if question.may_finish
            && let Some(done) = self.search(&partial.finished(&question), tries)
        {
            return Some(done);
        }
        let to_try = match if question.adds { partial.picked(&question).len() } else { 0 } {
            0 => usize::MAX,
            size if question.may_finish && (!question.more_may_help || size >= LONGEST_GUESS) => 0,
            _ => 1,
        };
        let works = |offer: &Offer| {
            offer.proven || self.search(&partial.answered(&question, offer), tries).is_some()
        };
        let few = &question.offers;
        // Where there are several worlds, the first few of each may have little in common.
        let has_more = few.len() < to_try && (few.len() == FEW_OFFERS || self.each.len() > 1);
        let found = few.iter().take(to_try).any(works)
            || has_more
                && matches!(self.step(partial, usize::MAX), Step::Ask(all)
                    if all.offers.iter().filter(|offer| !few.contains(offer)).take(to_try).any(works));
        found.then(|| Completion { moves: Vec::new() })
    }
}

/// What two worlds have in common.
fn common<G: Game>(one: Step<G>, other: Step<G>) -> Step<G> {
    match (one, other) {
        (Step::Ask(mut one), Step::Ask(other)) if one.key.name == other.key.name => {
            one.may_finish &= other.may_finish;
            if one.offers == other.offers {
                return Step::Ask(one);
            }
            let twins: SortedMap<String, &Offer> =
                other.offers.iter().map(|twin| (inline(&twin.value), twin)).collect();
            one.offers.retain_mut(|offer| {
                let twin = twins.get(&inline(&offer.value));
                twin.inspect(|twin| keep_common(offer, twin)).is_some()
            });
            Step::Ask(one)
        }
        (Step::Whole { mut moves, mut extras }, Step::Whole { moves: more, extras: theirs }) => {
            extras.retain(|extra| theirs.iter().any(|twin| twin.key.name == extra.key.name));
            moves.extend(more);
            Step::Whole { moves, extras }
        }
        _ => Step::Dead,
    }
}

fn keep_common(offer: &mut Offer, twin: &Offer) {
    if offer.label != twin.label {
        offer.label = None;
    }
    if offer.cost != twin.cost {
        offer.cost = None;
    }
    if offer.place != twin.place {
        offer.place = None;
    }
    offer.uncertain |= twin.uncertain;
    offer.proven &= twin.proven;
}

fn is_sound<G: Game>(
    game: &G,
    seat: Viewpoint<'_, G>,
    partial: &Partial<G>,
    first_moves: &[G::Move],
) -> bool {
    partial.action.faults(game, seat.side, &partial.order).is_empty()
        && first_moves.iter().all(|first| carries_through(game, seat, partial, first))
}

/// Whether the rules take an order's moves, as far as the first thing that cannot be foreseen.
fn carries_through<G: Game>(
    game: &G,
    seat: Viewpoint<'_, G>,
    Partial { action, order, .. }: &Partial<G>,
    first: &G::Move,
) -> bool {
    let (mut position, mut dice) = (seat.position.clone(), Stream::dummy("picks", 0));
    let (mut table, mut done) = (Tabletop::scratch(&mut dice), Vec::new());
    let mut play = first.clone();
    let is_own = |status, side: Side| matches!(status, Status::Waiting(due) if due.side == side);
    while done.len() < MOST_MOVES {
        let backed = game.can_back(Viewpoint { position: &position, ..seat }, &play);
        if backed.and_then(|()| game.play(&mut position, &play, &mut table)).is_err() {
            return false;
        }
        done.push(play);
        if table.has_chanced()
            || !is_own(game.proceed(&mut position, &mut table), seat.side)
            || table.has_chanced()
        {
            break;
        }
        let seat = Viewpoint { position: &position, ..seat };
        let chooser = Chooser { done: &done, ..Chooser::new(game, seat, order) };
        play = match (action.choose)(&game.lay_out(seat), &chooser) {
            Ok(Some(reading)) => reading.play,
            Ok(None) => break,
            Err(_) => return false,
        };
    }
    true
}

/// The default move, if a `pass` would make it.
pub fn passing<G: Game>(game: &G, seat: Viewpoint<'_, G>) -> Option<G::Move> {
    let (play, mut dice) = (game.default_move(seat, None).ok()?, Stream::dummy("picks", 0));
    game.can_back(seat, &play).ok()?;
    game.play(&mut seat.position.clone(), &play, &mut Tabletop::scratch(&mut dice)).ok()?;
    Some(play)
}
