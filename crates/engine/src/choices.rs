//! What can be ordered after a draft, one question at a time. It serves `fieldpost choices` and the desk.

use fieldpost_rules::actions::{Extra, Offer, Question};
use fieldpost_rules::names::suggest;
use fieldpost_rules::scene::Counter;
use fieldpost_rules::{Action, Fault, Game, Id, Instruction, SortedMap, Sorting, Task, writing};
use schemars::JsonSchema;
use serde::Serialize;
use toml::Value;

use crate::order_file::{self, OrderFile};
use crate::outlook::{Lookout, Outlook};
use crate::picks::{Completion, Partial, Step, Worlds, passing};
use crate::rehearsal::Stage;

/// The id of the option that finishes a set, leaves a key out, or gives the order as it stands.
pub const DONE: &str = "done";
const PASS: &str = "pass";
const STOP: &str = "stop";

/// Where a series of picks has led.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Choices {
    /// There are no options only when no order can follow the draft.
    Question {
        prompt: String,
        options: Vec<Choice>,
        /// Whether any words will do as the pick, so that the options are only samples.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        typed: bool,
    },
    /// A whole order, as an `[[order]]` block to add to the draft.
    Order { order: String },
}

impl Choices {
    pub fn question(prompt: impl Into<String>, options: Vec<Choice>) -> Self {
        Self::Question { prompt: prompt.into(), options, typed: false }
    }
}

/// One option of a question.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Choice {
    pub id: String,
    pub label: String,
    pub kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Id>,
    /// The counters that stand for it, if it is only a part of its place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<String>,
    /// After shifts, if the order went in with this answer and no more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds: Option<String>,
    /// Whether it lies past a die, a secret or another side's decision.
    pub uncertain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// An order for the decision at hand.
    Action,
    /// An order for a later phase, which ends this one.
    LaterAction,
    Unit,
    Place,
    /// A word, number or flag.
    Word,
    /// A further key for an order that is already whole.
    Extra,
    Finish,
}

impl Choice {
    pub(crate) fn new(
        kind: Kind,
        id: impl Into<String>,
        label: impl Into<String>,
        uncertain: bool,
    ) -> Self {
        let (unit, place, counters, cost, odds) = Default::default();
        Self {
            id: id.into(),
            label: label.into(),
            kind,
            unit,
            place,
            counters,
            cost,
            odds,
            uncertain,
        }
    }
}

/// An offer's id is what the order will say. Names are read in any letter case, so one can give way to [`DONE`].
pub fn id_of(offer: &Offer) -> String {
    match &offer.value {
        Value::String(name) if name == DONE => name.to_uppercase(),
        Value::String(name) => name.clone(),
        other => writing::inline(other),
    }
}

fn whole<G: Game>(task: Task, picks: &[String]) -> Result<Choices, Fault> {
    if let Some(pick) = picks.first() {
        let fault = Fault::new(format!("the order is whole before the pick {pick:?}"));
        return Err(fault.help("add it to the draft, and pick the next from the start"));
    }
    let block = order_file::write::<G>(&Instruction::plain(task))?;
    Ok(Choices::Order { order: writing::document(&SortedMap::from([("order", [block])]))? })
}

fn not_offered(pick: &str, options: &[Choice]) -> Fault {
    let meant = suggest(pick, options.iter().map(|option| option.id.as_str()));
    Fault::new(format!("{pick:?} is not one of the options"))
        .help(format!("only what is legal here is offered; {meant}"))
}

impl<G: Game> Stage<'_, G> {
    /// Follows the picks from where a draft leads.
    pub fn choices(&self, draft: &OrderFile<'_>, picks: &[String]) -> Result<Choices, Fault> {
        let lookout = Lookout::new(self, draft, usize::MAX);
        let Some(now) = lookout.outlook(None) else {
            let prompt = "No further order can follow: play has passed on, or waits for the dice.";
            return match picks.first() {
                None => Ok(Choices::question(prompt, Vec::new())),
                Some(pick) => Err(not_offered(pick, &[])),
            };
        };
        let Some((pick, rest)) = picks.split_first() else {
            let moment = now.agreed(|seat| self.game.moment(seat.position));
            let prompt = moment.map_or("What next?".to_owned(), |at| format!("{at}. What next?"));
            return Ok(Choices::question(prompt, self.first_options(&lookout, &now)));
        };
        if pick == STOP {
            return whole::<G>(Task::Stop, rest);
        }
        if pick == PASS && self.pass_option(&now).is_some() {
            return whole::<G>(Task::Pass, rest);
        }
        let action = G::ACTIONS.iter().find(|action| action.verb() == pick);
        let open =
            action.and_then(|action| Some((action, self.opening_for(&lookout, &now, action)?)));
        let Some((action, later)) = open else {
            return Err(not_offered(pick, &self.first_options(&lookout, &now)));
        };
        let outlook = later.as_ref().unwrap_or(&now);
        let (worlds, names) = (outlook.worlds(self.game), self.counter_names());
        Asker::new(&worlds, &names, outlook).follow(Partial::new(action), rest)
    }

    /// Whether an action can be taken, with the later phase that it waits for, if any.
    fn opening_for(
        &self,
        lookout: &Lookout<'_, G>,
        now: &Outlook<G>,
        action: &'static Action<G>,
    ) -> Option<Option<Outlook<G>>> {
        let blank = Partial::new(action);
        let later = lookout.time_for(now, action, &blank.order)?;
        let open = later.as_ref().unwrap_or(now).worlds(self.game).completion(&blank).is_some();
        open.then_some(later)
    }

    fn first_options(&self, lookout: &Lookout<'_, G>, now: &Outlook<G>) -> Vec<Choice> {
        let option = |action: &'static Action<G>| {
            let later = self.opening_for(lookout, now, action)?;
            let kind = if later.is_some() { Kind::LaterAction } else { Kind::Action };
            let uncertain = later.as_ref().unwrap_or(now).uncertain;
            Some(Choice::new(kind, action.verb(), action.about, uncertain))
        };
        let mut options: Vec<Choice> = G::ACTIONS.iter().filter_map(option).collect();
        options.order_by(|option| option.kind == Kind::LaterAction);
        let stop = "Get the game back at this point, to see the dice before you go on.";
        options.extend(self.pass_option(now));
        options.push(Choice::new(Kind::Action, STOP, stop, false));
        options
    }

    pub(crate) fn pass_option(&self, now: &Outlook<G>) -> Option<Choice> {
        let label = match now.interrupts() {
            true => "Take the default for this decision.",
            false => "End this phase.",
        };
        let open = now.seats().all(|seat| passing(self.game, seat).is_some());
        open.then(|| Choice::new(Kind::Action, PASS, label, now.uncertain))
    }

    /// Names and factors come from the real view, so that no rehearsed face is shown.
    pub(crate) fn counter_names(&self) -> SortedMap<Id, String> {
        let seen = self.game.scene(self.seat.position, self.seat.known).counters;
        let printed = self.game.counter_sheet().into_iter().rev();
        printed.chain(seen).map(|counter| (counter.id, counter_name(&counter))).collect()
    }
}

/// Puts an action's questions to whoever picks, without the answers that lead nowhere.
pub(crate) struct Asker<'a, 'w, G: Game> {
    pub worlds: &'a Worlds<'w, G>,
    counters: &'a SortedMap<Id, String>,
    uncertain: bool,
    /// Whether every option says that it lies past a die, or only those that give odds.
    marks_all: bool,
}

impl<'a, 'w, G: Game> Asker<'a, 'w, G> {
    pub fn new(
        worlds: &'a Worlds<'w, G>,
        counters: &'a SortedMap<Id, String>,
        outlook: &Outlook<G>,
    ) -> Self {
        Self { worlds, counters, uncertain: outlook.uncertain, marks_all: true }
    }

    /// A page says once that dice come first.
    pub fn for_a_page(self) -> Self {
        Self { marks_all: false, ..self }
    }

    fn follow(&self, mut partial: Partial<G>, picks: &[String]) -> Result<Choices, Fault> {
        let mut picks = picks.iter();
        loop {
            partial = match self.worlds.step(&partial, usize::MAX) {
                Step::Dead => return Err(Fault::new("these picks lead to no legal order")),
                Step::Ask(question) if is_idle(&partial, &question) => partial.finished(&question),
                Step::Ask(question) => {
                    let options = || self.options(&partial, &question);
                    let Some(pick) = picks.next() else {
                        return Ok(Choices::Question {
                            options: options(),
                            typed: question.key.typed,
                            prompt: question.prompt,
                        });
                    };
                    let own = (question.key.typed && pick != DONE).then(|| Offer::of(pick));
                    let offer = question.offers.iter().find(|offer| id_of(offer) == *pick);
                    let offer = offer.or(own.as_ref());
                    let finish =
                        (pick == DONE && question.may_finish).then(|| partial.finished(&question));
                    let next = offer.map(|offer| partial.answered(&question, offer)).or(finish);
                    next.filter(|next| self.worlds.completion(next).is_some())
                        .ok_or_else(|| not_offered(pick, &options()))?
                }
                Step::Whole { moves, mut extras } => {
                    extras.retain(|extra| self.has_answers(&partial.opened(extra)));
                    let options = || self.last_options(&moves, &extras);
                    if extras.is_empty() {
                        return whole::<G>(Task::Order(partial.order), picks.as_slice());
                    }
                    let Some(pick) = picks.next() else {
                        return Ok(Choices::question("Anything more?", options()));
                    };
                    if pick == DONE {
                        return whole::<G>(Task::Order(partial.order), picks.as_slice());
                    }
                    let extra = extras.iter().find(|extra| extra.key.name == pick);
                    partial.opened(extra.ok_or_else(|| not_offered(pick, &options()))?)
                }
            };
        }
    }

    /// Whether a key that has been opened has something to say.
    pub fn has_answers(&self, partial: &Partial<G>) -> bool {
        let Step::Ask(question) = self.worlds.step(partial, usize::MAX) else { return false };
        let works = |offer| self.worlds.completion_with(partial, &question, offer).is_some();
        question.offers.iter().any(works)
    }

    /// An offer as an option, if it leads to a legal order.
    pub fn option(
        &self,
        partial: &Partial<G>,
        question: &Question,
        offer: &Offer,
    ) -> Option<Choice> {
        let Completion { moves } = self.worlds.completion_with(partial, question, offer)?;
        let (odds, plain) = (self.odds(&moves), self.describe(offer));
        Some(Choice {
            uncertain: plain.uncertain || self.uncertain && odds.is_some(),
            odds,
            ..plain
        })
    }

    fn options(&self, partial: &Partial<G>, question: &Question) -> Vec<Choice> {
        let option = |offer| self.option(partial, question, offer);
        let finish = || {
            let Completion { moves } = self.worlds.completion(&partial.finished(question))?;
            let label = match partial.picked(question) {
                [] if question.key.is_list && !question.key.always_asked => "None",
                [] => "Leave it out",
                _ => "Done",
            };
            Some(self.finish(label, &moves))
        };
        let finish = question.may_finish.then(finish).flatten();
        question.offers.iter().filter_map(option).chain(finish).collect()
    }

    fn last_options(&self, moves: &[G::Move], extras: &[Extra]) -> Vec<Choice> {
        let extra =
            |extra: &Extra| Choice::new(Kind::Extra, extra.key.name, &extra.prompt, self.uncertain);
        [self.finish("Give the order", moves)].into_iter().chain(extras.iter().map(extra)).collect()
    }

    fn finish(&self, label: &str, moves: &[G::Move]) -> Choice {
        Choice { odds: self.odds(moves), ..Choice::new(Kind::Finish, DONE, label, self.uncertain) }
    }

    pub fn describe(&self, offer: &Offer) -> Choice {
        let (game, id) = (self.worlds.game, id_of(offer));
        let (kind, name) = match (offer.unit, offer.place) {
            (Some(unit), _) => (Kind::Unit, self.counters.get(&unit).cloned()),
            (None, Some(place)) => (Kind::Place, Some(game.place_name(place))),
            (None, None) => (
                Kind::Word,
                offer.value.as_bool().map(|yes| if yes { "Yes" } else { "No" }.to_owned()),
            ),
        };
        let label = offer.label.clone().or(name).unwrap_or_else(|| id.clone());
        let whereabouts =
            |unit| agreed(self.worlds.seats().map(|seat| game.place_of(seat.position, unit)));
        Choice {
            unit: offer.unit,
            place: offer.place.or_else(|| whereabouts(offer.unit?)),
            cost: offer.cost.clone(),
            counters: offer.counters.clone(),
            ..Choice::new(kind, id, label, self.uncertain && self.marks_all || offer.uncertain)
        }
    }

    pub fn odds(&self, moves: &[G::Move]) -> Option<String> {
        let each = self.worlds.seats().zip(moves);
        let odds =
            each.map(|(seat, play)| self.worlds.game.subject(seat.position, Some(play)).odds);
        agreed(odds).map(|odds| odds.to_string())
    }
}

/// Whether a key that may be left out has nothing on offer, so that nobody need be asked.
pub(crate) fn is_idle<G: Game>(partial: &Partial<G>, question: &Question) -> bool {
    question.may_finish && question.offers.is_empty() && partial.picked(question).is_empty()
}

fn counter_name(counter: &Counter) -> String {
    format!("{} {}", counter.name, counter.face.factors).trim_end().to_owned()
}

/// The value that every world gives, if they all give one.
fn agreed<T: PartialEq>(mut each: impl Iterator<Item = Option<T>>) -> Option<T> {
    let first = each.next()?;
    if each.all(|other| other == first) { first } else { None }
}
