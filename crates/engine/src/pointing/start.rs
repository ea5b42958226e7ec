//! All that can be begun after a draft, and what a click on each lit thing begins.

use fieldpost_rules::actions::{Offer, Question};
use fieldpost_rules::displays::SequenceOfPlay;
use fieldpost_rules::{Action, Game, Id, SortedSet, Sorting, Timing};
use schemars::JsonSchema;
use serde::Serialize;

use crate::choices::{Asker, Choice, is_idle};
use crate::outlook::{Lookout, Outlook};
use crate::picks::{Partial, Step, Worlds, passing};

/// A first question with no more words on offer than this is put at once.
const FEW_WORDS: usize = 8;

#[derive(Serialize, JsonSchema)]
pub struct Start {
    /// Where play will stand, unless that hangs on a secret.
    pub moment: Option<String>,
    pub sequence: SequenceOfPlay,
    /// If the decision interrupts play: when it arises, and its default.
    pub interruption: Option<&'static str>,
    /// Whether a die, a secret or another side's decision comes first.
    pub uncertain: bool,
    /// Those for the phase at hand come first.
    pub actions: Vec<Opening>,
    /// Whether the phase can be ended, or the default taken.
    pub can_pass: bool,
    /// What that would give up.
    pub forgone: Option<String>,
}

/// An order that can be begun.
#[derive(Serialize, JsonSchema)]
pub struct Opening {
    pub verb: &'static str,
    pub title: String,
    pub about: &'static str,
    /// Whether it belongs to a later phase, and so ends this one.
    pub is_later: bool,
    /// The piece in a tray that begins it.
    pub piece: Option<&'static str>,
    /// Its first question.
    pub key: &'static str,
    pub prompt: String,
    /// Whether it asks for a set.
    pub adds: bool,
    /// Whether it takes words of the player's own.
    pub typed: bool,
    /// The answers that begin it at one click. No unit or place begins two orders.
    pub options: Vec<Choice>,
}

/// An action that is open.
struct Open<'a, 'w, G: Game> {
    action: &'static Action<G>,
    outlook: &'a Outlook<G>,
    worlds: &'a Worlds<'w, G>,
    is_later: bool,
    /// Whether it can be taken in later phases as well, so that it is no business of this one.
    can_wait: bool,
}

impl<G: Game> Lookout<'_, G> {
    /// None if no further order can follow.
    pub fn start(&self) -> Option<Start> {
        let (game, now) = (self.stage.game, self.outlook(None)?);
        let mut outlooks = vec![now];
        let mut times = Vec::new();
        for action in G::ACTIONS {
            let Some(later) = self.time_for(outlooks.first()?, action, &action.order()) else {
                continue;
            };
            let is_same = |one: &Outlook<G>| {
                later.as_ref().is_none_or(|later| {
                    later
                        .seats()
                        .map(|seat| seat.position)
                        .eq(one.seats().map(|seat| seat.position))
                })
            };
            let known = outlooks.iter().position(is_same);
            times.push((action, known.unwrap_or(outlooks.len())));
            outlooks.extend(later.filter(|_| known.is_none()));
        }
        let worlds: Vec<Worlds<'_, G>> = outlooks.iter().map(|one| one.worlds(game)).collect();
        let open = |(action, time): (&'static Action<G>, usize)| {
            let (outlook, worlds) = (outlooks.get(time)?, worlds.get(time)?);
            worlds.completion(&Partial::new(action))?;
            let is_due = |seat| matches!((action.timing)(game, seat, &action.order()), Timing::Now);
            let can_wait =
                time == 0 && outlooks.iter().skip(1).flat_map(Outlook::seats).any(is_due);
            Some(Open { action, outlook, worlds, is_later: time > 0, can_wait })
        };
        let mut open: Vec<Open<'_, '_, G>> = times.into_iter().filter_map(open).collect();
        let phase = |outlook: &Outlook<G>| {
            outlook.seats().next().and_then(|seat| game.sequence(seat.position).now)
        };
        open.order_by(|one| (one.is_later, phase(one.outlook), !one.action.on_click));
        let now = outlooks.first()?;
        Some(Start {
            moment: now.agreed(|seat| game.moment(seat.position)),
            sequence: now.agreed(|seat| game.sequence(seat.position)).unwrap_or_default(),
            interruption: G::VOCABULARY.trigger(now.decision.name).map(|trigger| trigger.about),
            uncertain: now.uncertain,
            actions: self.openings(&open),
            can_pass: self.stage.pass_option(now).is_some(),
            forgone: now
                .agreed(|seat| game.forgone(seat, &passing(game, seat)?))
                .flatten()
                .filter(|_| !now.uncertain),
        })
    }

    fn openings(&self, open: &[Open<'_, '_, G>]) -> Vec<Opening> {
        let names = self.stage.counter_names();
        let is_led = open.iter().any(|one| !one.is_later && one.action.on_click);
        let is_alone = open.iter().filter(|one| !one.is_later).count() == 1;
        let mut claimed = SortedSet::<(Option<Id>, Option<Id>)>::new();
        let opening = |Open { action, outlook, worlds, is_later, can_wait }: &Open<'_, '_, G>| {
            let is_lit = action.on_click
                || !is_later && !is_led && !can_wait && (is_alone || !action.costly);
            let thing = |offer: &Offer| (offer.unit, offer.place.filter(|_| offer.unit.is_none()));
            let (first, mut options) = (first_question(worlds, action, is_lit), Vec::new());
            if let Some((partial, question)) = &first {
                let asker = Asker::new(worlds, &names, outlook).for_a_page();
                let is_wanted = |offer: &&Offer| match thing(offer) {
                    (None, None) => {
                        !is_later && !action.confirmed && question.offers.len() <= FEW_WORDS
                    }
                    thing => is_lit && !claimed.contains(&thing),
                };
                let offers = question.offers.iter().filter(is_wanted);
                let taken: Vec<_> = offers
                    .filter_map(|one| Some((thing(one), asker.option(partial, question, one)?)))
                    .collect();
                claimed.extend(taken.iter().map(|(thing, _)| *thing));
                options.extend(taken.into_iter().map(|(_, option)| option));
            }
            let question = first.as_ref().map(|(_, question)| question);
            Opening {
                verb: action.verb(),
                title: action.title(),
                about: action.about,
                is_later: *is_later,
                piece: action.piece,
                key: question.map_or("", |question| question.key.name),
                prompt: question.map_or_else(|| action.title(), |question| question.prompt.clone()),
                adds: question.is_some_and(|question| question.adds),
                typed: question.is_some_and(|question| question.key.typed),
                options,
            }
        };
        open.iter().map(opening).collect()
    }
}

/// Unless its offers are to be lit, it is enough to know that there are too many to list.
fn first_question<G: Game>(
    worlds: &Worlds<'_, G>,
    action: &'static Action<G>,
    is_lit: bool,
) -> Option<(Partial<G>, Question)> {
    let mut partial = Partial::new(action);
    loop {
        if !is_lit
            && let Step::Ask(question) = worlds.step(&partial, FEW_WORDS + 1)
            && question.offers.len() > FEW_WORDS
        {
            return Some((partial, question));
        }
        let Step::Ask(question) = worlds.step(&partial, usize::MAX) else { return None };
        if question.key.typed || !is_idle(&partial, &question) {
            return Some((partial, question));
        }
        partial = partial.finished(&question);
    }
}
