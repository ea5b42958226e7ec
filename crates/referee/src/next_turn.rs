//! Working out what a turn file must say. The referee does this to write it,
//! and an auditor does it again, with whatever secrets it holds, to compare.

use toml::Table;

use super::annex::Contents;
use super::overtaking::Posted;
use super::protocol::{self, Effect, Input, Progress, Transition};
use super::{Book, amendments};
use fieldpost_engine::Engine;
use fieldpost_engine::Level;
use fieldpost_engine::engine::{Advance, OrderText, Private, SecretSource, View};
use fieldpost_ledger::charter::Miss;
use fieldpost_ledger::dice::{self, Seed};
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::letter::{Business, Letter, Proposal};
use fieldpost_ledger::record::{PlayCause, Record};
use fieldpost_ledger::seal::SealEvent;
use fieldpost_ledger::turn::Turn;
use fieldpost_ledger::{Edition, Format, Party, Result};
use fieldpost_rules::Played;
use fieldpost_rules::Stream;
use fieldpost_rules::seals::Sealing;
use fieldpost_rules::table::Fact;
use fieldpost_rules::{Fault, Outcome, PlayerTurn, Roll, Side, SortedMap, Standing, Status};
use fieldpost_rules::{reading, writing};

const PASS: &str = "[[order]]\npass = true\n";

/// How much the drafter knows.
pub enum Sight<'a> {
    /// The seed and every annex.
    All(&'a Seed),
    /// The turn file under audit, and these sides' annexes to it.
    Partial(&'a Turn, &'a SortedMap<Party, Contents>),
}

/// The part of a turn file that follows from the game's rules, with the annexes in sight.
pub struct Draft {
    pub record: Record,
    pub position: Table,
    pub moves: Vec<Played<Table>>,
    pub rulings: Vec<Table>,
    pub facts: Vec<Fact>,
    pub rolls: Vec<Roll>,
    pub hidden_steps: usize,
    /// Each `seal` and `open` of the sides in sight.
    pub sealings: Vec<(Side, Sealing)>,
    pub seals: Vec<SealEvent>,
    pub annexes: SortedMap<Party, Contents>,
}

pub struct Drafter<'a> {
    pub book: &'a Book,
    /// Loaded at the revision of `edition`.
    pub engine: &'a dyn Engine,
    pub edition: Edition,
    pub prev: &'a Turn,
    pub sight: Sight<'a>,
    pub input: &'a Input,
    /// The signed text of the sealed file that is being accepted, if it is in sight.
    pub sealed: Option<&'a str>,
}

impl Drafter<'_> {
    pub fn draft(&self, transition: &Transition<'_>) -> Result<Draft> {
        let (moves, rulings, facts, rolls) = Default::default();
        let (record, position) = (transition.record.clone(), self.prev.position.clone());
        let mut draft = Draft {
            record,
            position,
            moves,
            rulings,
            facts,
            rolls,
            hidden_steps: 0,
            sealings: Vec::new(),
            seals: Vec::new(),
            annexes: self.carried(self.prev)?,
        };
        if let Input::File(submission, business) = self.input {
            if let Business::Propose(proposal) = business {
                amendments::check(self.book, self.prev, proposal, self.edition)?;
            }
            if let (Some(text), Some(own)) = (self.sealed, draft.annexes.get_mut(&submission.side))
            {
                own.file = Some(text.to_owned());
                if !submission.orders
                    && let Some(standing) = standing_in(text)?
                {
                    own.private.standing = standing;
                }
                if let Business::Sealed { seals: true, .. } = business {
                    let (side, position) = (Side(submission.side.0), &self.prev.position);
                    let view = View { side, position, private: &own.private };
                    let sealings = self.engine.sealings(view, text)?.into_iter();
                    draft.sealings = sealings.map(|(sealing, _)| (side, sealing)).collect();
                }
            }
        }
        match &transition.effect {
            Effect::Nothing => {}
            Effect::Amend { proposed_in } => {
                self.amend(&mut draft, *proposed_in)?;
                self.go_on_without_the_departed(&mut draft)?;
                transition.keep_time(&mut draft.record, None);
            }
            Effect::Depart => {
                let reached = self.go_on_without_the_departed(&mut draft)?.map(|turn| turn.0);
                let furthest = &mut draft.record.clock.player_turn;
                *furthest = furthest.and((*furthest).max(reached));
                transition.keep_time(&mut draft.record, None);
            }
            Effect::Play { cause, digests, witness_links } => {
                let link = match self.sight {
                    Sight::All(seed) => Some(seed.link(draft.record.k)),
                    Sight::Partial(turn, _) => turn.dice.as_ref().and_then(|dice| dice.link),
                };
                let link = link.ok_or_else(|| Fault::new("play advanced without a link"))?;
                let to = self.play(&mut draft, *cause, dice::key(link, digests, witness_links))?;
                let to = self.go_on_without_the_departed(&mut draft)?.or(to);
                let from = transition.lacks_player_turn().then(|| self.player_turn()).flatten();
                transition.keep_time(&mut draft.record, to.map(|to| Progress { from, to }));
            }
        }
        self.keep_seals(&mut draft, &transition.effect)?;
        Ok(draft)
    }

    /// Takes each seat that has left out of the position. Returns the player turn that this leaves it in.
    fn go_on_without_the_departed(&self, draft: &mut Draft) -> Result<Option<PlayerTurn>> {
        let gone = draft.record.departed();
        let Some(due) = draft.record.to_move.filter(|_| !gone.is_empty()) else { return Ok(None) };
        draft.position = self.engine.without(&draft.position, &gone)?;
        // Orders that were waiting go with their author, or if the move passes with no play to set them off.
        for (owner, annex) in draft.annexes.iter_mut() {
            if gone.contains(&due) || gone.contains(&Side(owner.0)) {
                annex.private.agenda.clear();
            }
        }
        let outcome = match self.engine.status(&draft.position)? {
            Status::Waiting(decision) if gone.contains(&decision.side) => {
                let name = self.book.name(decision.side);
                Outcome::new(None, format!("The game cannot go on without {name}."))
            }
            Status::Waiting(decision) => {
                draft.record.to_move = Some(decision.side);
                return Ok(Some(decision.player_turn));
            }
            Status::Over(outcome) => outcome,
        };
        protocol::close(&mut draft.record, outcome);
        Ok(None)
    }

    /// The player turn that play was in. There is none before set-up.
    fn player_turn(&self) -> Option<PlayerTurn> {
        match self.engine.status(&self.prev.position) {
            Ok(Status::Waiting(decision)) => Some(decision.player_turn),
            _ => None,
        }
    }

    /// The lasting part of each annex in sight.
    fn carried(&self, turn: &Turn) -> Result<SortedMap<Party, Contents>> {
        let owners: Vec<Party> = match self.sight {
            Sight::All(_) => {
                self.book.charter.sides().map(Party::from).chain([Party::REFEREE]).collect()
            }
            Sight::Partial(_, annexes) => annexes.keys().copied().collect(),
        };
        let carry = |owner: Party| {
            let Contents { private, secrets, .. } = self.book.annex(turn, owner)?.contents;
            Ok((owner, Contents { private, secrets, ..Contents::default() }))
        };
        owners.into_iter().map(carry).collect()
    }

    pub(super) fn turn(&self, number: u64) -> Result<std::borrow::Cow<'_, Turn>> {
        use std::borrow::Cow;
        Ok(if number == self.prev.number {
            Cow::Borrowed(self.prev)
        } else {
            Cow::Owned(self.book.turn(number)?.turn)
        })
    }

    /// Waiting orders are dropped, since they were written for another position.
    fn amend(&self, draft: &mut Draft, proposed_in: u64) -> Result<()> {
        let proposal = match self.input {
            Input::File(_, Business::Propose(proposal)) => proposal.clone(),
            _ => self.book.proposal(proposed_in)?,
        };
        let Some(amended) =
            amendments::work_out(self.book, self.prev, &proposal, self.edition.revision)?
        else {
            return Ok(());
        };
        if let Proposal::Components(texts) = proposal {
            draft.record.corrected.extend(texts.into_keys().map(|name| (name, proposed_in)));
        }
        let mut earlier =
            amended.back_to.map(|turn| self.carried(&turn)).transpose()?.unwrap_or_default();
        for (owner, annex) in draft.annexes.iter_mut() {
            annex.private.agenda.clear();
            if let Some(earlier) = earlier.remove(owner).filter(|_| !draft.record.has_left(*owner))
            {
                (annex.secrets, annex.private.known) = (earlier.secrets, earlier.private.known);
            }
        }
        (draft.position, draft.record.to_move) = (amended.position, Some(amended.to_move));
        Ok(())
    }

    /// Returns the player turn that play comes to, unless the game ends.
    fn play(&self, draft: &mut Draft, cause: PlayCause, key: Hash) -> Result<Option<PlayerTurn>> {
        let in_sight = |side: Side| Some((side, draft.annexes.get(&side.into())?.private.clone()));
        let mut sides: SortedMap<Side, Private> =
            self.book.charter.sides().filter_map(in_sight).collect();
        // A seat that has left gives no more orders, and learns no more secrets.
        sides.retain(|side, _| !self.prev.record.has_left(*side));
        let mut answered = None;
        if let PlayCause::Orders { after, .. } = cause
            && after != self.prev.number
        {
            // Standing orders and departures since then must not let the order of the post decide anything.
            for (owner, then) in self.carried(answered.insert(self.turn(after)?))? {
                sides.entry(Side(owner.0)).and_modify(|side| side.standing = then.private.standing);
            }
        }
        let orders = self.orders_for(cause, &sides)?;
        let secrets = draft
            .annexes
            .get(&Party::REFEREE)
            .map(|annex| annex.secrets.clone())
            .unwrap_or_default();
        let mut secret_dice;
        let (hidden, recorded) = match self.sight {
            Sight::All(seed) => {
                secret_dice = Stream::new(seed.secret_key(key).0);
                (SecretSource::Held { secrets: &secrets, dice: &mut secret_dice }, &[][..])
            }
            Sight::Partial(turn, annexes) => {
                let glimpses = annexes
                    .iter()
                    .map(|(owner, annex)| (Side(owner.0), annex.news.glimpses.as_slice()));
                (
                    SecretSource::Recorded { facts: &turn.facts, glimpses: glimpses.collect() },
                    turn.moves.as_slice(),
                )
            }
        };
        let advanced = self.engine.advance(Advance {
            position: &answered.as_deref().unwrap_or(self.prev).position,
            sides: &sides,
            recorded,
            orders: orders.as_ref().map(|(side, seq, text)| OrderText {
                side: *side,
                seq: *seq,
                text,
            }),
            dice: &mut Stream::new(key.0),
            hidden,
        })?;
        let new_standing =
            orders.map(|(.., text)| self.new_standing(cause, &text)).transpose()?.flatten();
        for (side, (private, news)) in advanced.sides {
            let Some(annex) = draft.annexes.get_mut(&side.into()) else { continue };
            let standing = new_standing.clone().filter(|(author, _)| *author == side);
            annex.private = Private {
                standing: standing.map_or(annex.private.standing.clone(), |(_, new)| new),
                ..private
            };
            annex.news = news;
            if let Sight::Partial(_, given) = self.sight
                && let Some(given) = given.get(&side.into())
            {
                // What a side has come to know can be checked only at the reveal.
                annex.private.known = given.private.known.clone();
            }
        }
        if let Some(annex) = draft.annexes.get_mut(&Party::REFEREE) {
            (annex.secrets, annex.hidden_rolls) = (advanced.secrets, advanced.hidden_rolls);
        }
        (draft.position, draft.moves, draft.rulings) =
            (advanced.position, advanced.moves, advanced.rulings);
        (draft.facts, draft.rolls, draft.hidden_steps) =
            (advanced.facts, advanced.rolls, advanced.hidden_steps);
        draft.sealings = advanced.sealings;
        Ok(match advanced.status {
            Status::Waiting(decision) => {
                draft.record.to_move = Some(decision.side);
                Some(decision.player_turn)
            }
            Status::Over(outcome) => {
                protocol::close(&mut draft.record, outcome);
                None
            }
        })
    }

    /// The standing orders that a file of orders leaves in force, unless it was overtaken by newer ones.
    fn new_standing(&self, cause: PlayCause, text: &str) -> Result<Option<(Side, Vec<Standing>)>> {
        let PlayCause::Orders { side, seq, after, turn_file, .. } = cause else { return Ok(None) };
        // The file in hand has been read already.
        if let Input::File(_, Business::Sealed { standing: false, .. }) = self.input
            && self.sealed == Some(text)
        {
            return Ok(None);
        }
        let Some(standing) = standing_in(text)? else { return Ok(None) };
        if self.edition.format > Format::One {
            let later =
                self.book.overtaking(Posted { side: side.into(), seq, after }, turn_file)?;
            if later.iter().any(|letter| letter.standing.is_some()) {
                return Ok(None);
            }
        }
        Ok(Some((side, standing)))
    }

    /// The side, `seq` and text of the orders to play, if they are in sight.
    fn orders_for(
        &self,
        cause: PlayCause,
        sides: &SortedMap<Side, Private>,
    ) -> Result<Option<(Side, u64, String)>> {
        match cause {
            PlayCause::Orders { side, seq, turn_file, .. } if sides.contains_key(&side) => {
                let text = match self.sealed.filter(|_| turn_file > self.prev.number) {
                    Some(text) => Some(text.to_owned()),
                    None => self.book.annex(&*self.turn(turn_file)?, side)?.contents.file,
                };
                Ok(Some((
                    side,
                    seq,
                    text.ok_or_else(|| Fault::new("the order file is not in its annex"))?,
                )))
            }
            PlayCause::Deadline { side } if let Some(private) = sides.get(&side) => {
                let view = View { side, position: &self.prev.position, private };
                Ok(Some((side, 0, self.book.late_orders(self.engine, view)?)))
            }
            _ => Ok(None),
        }
    }
}

impl Book {
    /// The orders that are made up for a player who has missed a deadline.
    pub(super) fn late_orders(&self, engine: &dyn Engine, view: View<'_>) -> Result<String> {
        let passes = self.charter.deadlines.as_ref().is_some_and(|terms| terms.miss == Miss::Pass);
        // Where the rules have no default, as at set-up, the computer decides.
        if passes && engine.verdict(view, 0, PASS)?.is_empty() {
            return Ok(PASS.to_owned());
        }
        let mut plan = engine.plan(Level::Autopilot, view, 0)?;
        plan.remove("standing");
        Ok(writing::text(&plan))
    }
}

/// The standing orders that a file sets, if it sets any.
fn standing_in(text: &str) -> Result<Option<Vec<Standing>>> {
    let standing = Letter::read(text).map_err(fieldpost_ledger::Error::refused)?.standing;
    let unreadable =
        |fault: Fault| Fault::new(format!("the standing orders cannot be read: {fault}"));
    Ok(standing.as_ref().map(reading::stored).transpose().map_err(unreadable)?)
}
