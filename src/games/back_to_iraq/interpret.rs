//! Turning orders, standing orders and defaults into moves.

use std::cmp::Reverse;

use super::counters::Camp;
use super::field::{Field, Piece, ids};
use super::moves::{Due, Move};
use super::orders::{Action, Order, VOCABULARY};
use super::position::{Phase, Position, Sequence, Step};
use super::routes::BEST_DIE;
use super::{BackToIraq, Seat};
use crate::board::Hex;
use crate::rules::names::{first_that_works, needs};
use crate::rules::words::{join, list};
use crate::rules::{
    Fault, Id, Name, Names, Orders, Progress, Reading, Side, Subject, Timing, Track, UnitFacts,
    UnitId, Vocabulary,
};

const RECONSTITUTIONS: [&str; 2] = ["roll", "discretionary"];
const SEQUENCES: [&str; 2] = ["move-first", "fight-first"];

type Next = Result<Option<Reading<Move>>, Fault>;

impl BackToIraq {
    fn units(&self, names: &Names) -> Result<Vec<UnitId>, Fault> {
        names.resolve(|name| self.counters.find(name))
    }

    fn hexes(&self, names: &Names) -> Result<Vec<Hex>, Fault> {
        names.iter().map(|name| self.land.map.find(name)).collect()
    }

    /// Faults in a list of units that should all be of one side.
    fn vet_units(&self, names: &Names, camp: Camp) -> Vec<Fault> {
        names.faults(|name| match self.counters.units.get(&self.counters.find(name)?) {
            Some(counter) if counter.nation.camp() != camp => {
                Err(Fault::new(format!("{} is not a {camp} unit", counter.id)).word(name))
            }
            _ => Ok(()),
        })
    }
}

impl Orders for BackToIraq {
    const VOCABULARY: Vocabulary = VOCABULARY;

    type Order = Order;
    type Action = Action;

    fn vet(&self, side: Side, order: &Order) -> Vec<Fault> {
        let camp = Camp::from(side);
        let places = |names: &Names| names.faults(|name| self.land.map.find(name));
        let place = |name: &Name| self.land.map.find(name).err().into_iter().collect();
        let own = |names: &Names| self.vet_units(names, camp);
        let word = |name: &Name, what, words: &[&str]| {
            name.among(what, words.iter().copied()).err().into_iter().collect()
        };
        match order {
            Order::Setup { setup } => word(setup, "set-up", &["suggested"]),
            Order::Place { place, at } => {
                [needs("place", place), own(place), needs("at", at), places(at)].concat()
            }
            Order::Reconstitution { reconstitution } => {
                word(reconstitution, "reconstitution", &RECONSTITUTIONS)
            }
            Order::Sequence { sequence } => word(sequence, "sequence", &SEQUENCES),
            Order::Dismount { dismount: units }
            | Order::Remount { remount: units }
            | Order::Advance { advance: units } => own(units),
            Order::Move { units, to, via } => {
                [needs("move", units), own(units), needs("to", to), places(to), places(via)]
                    .concat()
            }
            Order::AerialSupply { aerial_supply } => place(aerial_supply),
            Order::Attack { attack, with, advance, loss } => {
                let friends = with.iter().chain(advance).flat_map(own).collect();
                [place(attack), friends, self.vet_units(loss, camp.enemy())].concat()
            }
            Order::Support { .. } => Vec::new(),
            Order::Retreat { retreat } => places(retreat),
            Order::Choose { choose } => choose.faults(|name| self.counters.find(name)),
        }
    }

    fn vet_action(&self, action: &Action, prefer: &Names) -> Vec<Fault> {
        match action {
            Action::Retreat => prefer.faults(|name| self.land.map.find(name)),
            Action::Choose | Action::Advance => prefer.faults(|name| self.counters.find(name)),
            _ if prefer.is_empty() => Vec::new(),
            _ => vec![Fault::new("this action has nothing to prefer").word("prefer")],
        }
    }

    fn timing(&self, seat: Seat<'_>, order: &Order) -> Timing {
        let position = seat.position;
        let due = Due::of(position);
        let answers = match (order, due) {
            (Order::Setup { .. } | Order::Place { .. }, Due::SetUp)
            | (Order::Reconstitution { .. }, Due::Reconstitution)
            | (Order::Sequence { .. }, Due::Sequence)
            | (
                Order::Dismount { .. } | Order::Remount { .. } | Order::Move { .. },
                Due::Movement,
            )
            | (Order::Attack { .. }, Due::Combat)
            | (Order::Support { .. }, Due::Step(Step::OfferSupport))
            | (Order::Retreat { .. }, Due::Step(Step::Retreat))
            | (
                Order::Choose { .. },
                Due::Step(Step::InflictLoss | Step::KeepOne | Step::TakeLoss),
            )
            | (Order::Advance { .. }, Due::Step(Step::Advance))
            | (Order::AerialSupply { .. }, Due::Step(Step::OfferAerialSupply)) => true,
            (Order::AerialSupply { .. }, Due::SetUp | Due::Step(_)) => false,
            (Order::AerialSupply { .. }, _) => position.phase.camp() == Camp::Coalition,
            _ => false,
        };
        if answers {
            Timing::Now
        } else {
            later(position, order).map_or_else(Timing::Never, |()| Timing::Later)
        }
    }

    fn interpret(&self, seat: Seat<'_>, order: &Order, progress: Progress<'_, Move>) -> Next {
        let field = self.field(seat.position);
        let (due, first) = (Due::of(seat.position), progress.done.is_empty());
        let play = match (order, due) {
            (Order::Setup { .. }, Due::SetUp) => return field.next_suggestion(),
            (Order::Move { units, to, via }, Due::Movement) => {
                return field.next_leg(&self.units(units)?, to, via, progress.done);
            }
            (Order::Attack { attack, with, .. }, Due::Combat) if first => {
                return field
                    .attack_with(self.land.map.find(attack)?, with.as_ref(), progress.odds_guarded)
                    .map_err(|fault| Fault {
                        word: fault.word.clone().or(Some(attack.to_string())),
                        ..fault
                    });
            }
            (Order::Attack { advance: Some(units), .. }, Due::Step(Step::Advance)) => {
                field.advance(&self.units(units)?)
            }
            (Order::Attack { loss, .. }, Due::Step(Step::InflictLoss)) => {
                return Ok(field.choose(&self.units(loss)?).map(Reading::from));
            }
            (Order::Retreat { retreat }, Due::Step(Step::Retreat)) => {
                match field.retreat_to(&self.hexes(retreat)?) {
                    None if first => return Err(field.no_retreat_there()),
                    play => return Ok(play.map(Reading::from)),
                }
            }
            _ if !first => return Ok(None),
            (Order::Place { place, at }, _) => {
                let units = self.units(place)?;
                let hex = first_that_works(at, |name| {
                    let hex = self.land.map.find(name)?;
                    field.check_placement(&units, hex).map(|()| hex)
                })?;
                Move::Place { units, hex }
            }
            (Order::Reconstitution { reconstitution }, _) if reconstitution.is("roll") => {
                Move::RollReconstitution
            }
            (Order::Reconstitution { .. }, _) => Move::CallReconstitution,
            (Order::Sequence { sequence }, _) if sequence.is("fight-first") => {
                Move::Sequence { sequence: Sequence::FightFirst }
            }
            (Order::Sequence { .. }, _) => Move::Sequence { sequence: Sequence::MoveFirst },
            (Order::Dismount { dismount }, _) => Move::Dismount { units: self.units(dismount)? },
            (Order::Remount { remount }, _) => Move::Remount { units: self.units(remount)? },
            (Order::AerialSupply { aerial_supply }, _) => {
                Move::AerialSupply { hex: self.land.map.find(aerial_supply)? }
            }
            (Order::Support { support }, _) => {
                if *support {
                    Move::Support
                } else {
                    Move::Pass
                }
            }
            (Order::Choose { choose }, _) => {
                field.choose(&self.units(choose)?).ok_or_else(|| {
                    Fault::against("11.12", "none of these units is in the battle")
                        .help(format!("choose among {}", list(ids(&field.defenders()))))
                })?
            }
            (Order::Advance { advance }, _) => field.advance(&self.units(advance)?),
            _ => return Err(due.not_now()),
        };
        Ok(Some(play.into()))
    }

    fn react(&self, seat: Seat<'_>, action: &Action, prefer: &Names) -> Option<Move> {
        let field = self.field(seat.position);
        match action {
            Action::Support => Some(Move::Support),
            Action::AerialSupply => {
                Some(Move::AerialSupply { hex: seat.position.battle.as_ref()?.hex })
            }
            Action::Decline => Some(Move::Pass),
            Action::Retreat => field.retreat_to(&self.hexes(prefer).ok()?),
            Action::Choose => field.choose(&self.units(prefer).ok()?),
            Action::Advance if prefer.is_empty() => Some(field.advance_in_strength()),
            Action::Advance => {
                Some(field.advance(&self.units(prefer).ok()?)).filter(|play| *play != Move::Pass)
            }
        }
    }

    fn default_move(&self, seat: Seat<'_>, next: Option<&Order>) -> Result<Move, Fault> {
        let (field, due) = (self.field(seat.position), Due::of(seat.position));
        let play = match due {
            Due::SetUp => Some(field.check_set_up().map(|()| Move::Pass)?),
            Due::Reconstitution => Some(Move::RollReconstitution),
            Due::Sequence if matches!(next, Some(Order::Attack { .. })) => {
                Some(Move::Sequence { sequence: Sequence::FightFirst })
            }
            Due::Sequence => Some(Move::Sequence { sequence: Sequence::MoveFirst }),
            Due::Movement | Due::Combat => Some(Move::Pass),
            Due::Step(step) => field.default_step(step),
        };
        play.ok_or_else(|| due.not_now())
    }

    fn find_place(&self, name: &Name) -> Result<Id, Fault> {
        self.land.map.find(name).map(Id::from)
    }

    fn find_unit(&self, name: &Name) -> Result<Id, Fault> {
        self.counters.find(name).map(Id::from)
    }

    fn sides_in(&self, position: &Position, place: Id) -> Vec<Side> {
        let camp = Hex::from_id(place).and_then(|hex| self.field(position).stacks.at(hex).camp());
        camp.map(Side::from).into_iter().collect()
    }

    fn unit_facts(&self, position: &Position, unit: Id) -> UnitFacts {
        let (field, id) = (self.field(position), UnitId(unit));
        let Some(piece) = field.piece(id) else {
            return UnitFacts {
                place: None,
                states: position.eliminated.get(&id).map(|_| "eliminated").into_iter().collect(),
            };
        };
        let mut states = vec![
            if piece.reduced { "reduced" } else { "full" },
            if field.in_supply(&piece) { "supplied" } else { "unsupplied" },
        ];
        states.extend(piece.dismounted.then_some("dismounted"));
        states.extend(position.moved.contains(&id).then_some("moved"));
        UnitFacts { place: Some(piece.hex.into()), states }
    }

    fn tracks(&self, position: &Position) -> Vec<Track> {
        let track =
            |id, name, level: u32| Track { id, name, level: level.try_into().unwrap_or(i32::MAX) };
        vec![track("turn", "Game turn", position.turn), track("mipps", "MIPPs", position.mipps)]
    }

    fn subject(&self, position: &Position, play: Option<&Move>) -> Subject {
        let field = self.field(position);
        let (place, assessment) = match (play, &position.battle) {
            (_, Some(battle)) => (
                Some(battle.hex),
                position.pending.contains(&Step::Resolve).then(|| field.assess_battle(battle)),
            ),
            (Some(Move::Attack { hex, units }), _) => {
                (Some(*hex), Some(field.assess(*hex, &field.present(units), None)))
            }
            (Some(Move::March { path, .. }), _) => (path.last().copied(), None),
            (Some(Move::Place { hex, .. } | Move::AerialSupply { hex }), _) => (Some(*hex), None),
            _ => (None, None),
        };
        Subject {
            place: place.map(Id::from),
            odds: assessment.map(|assessment| assessment.column),
            points: None,
        }
    }
}

/// Whether an order that does not answer the decision at hand has a later phase in this player turn.
fn later(position: &Position, order: &Order) -> Result<(), Fault> {
    let phase = position.phase;
    let opening = matches!(phase, Phase::Reconstitution | Phase::Sequence);
    let fights_first =
        phase.camp() == Camp::Coalition && position.sequence == Some(Sequence::FightFirst);
    let resting = phase.camp() == Camp::Coalition && position.reconstitution.is_some();
    let never = |rule, message: &str| Err(Fault::against(rule, message));
    match order {
        _ if phase.is_set_up() || !position.pending.is_empty() => Err(Due::of(position).not_now()),
        Order::Reconstitution { .. } | Order::Sequence { .. } | Order::AerialSupply { .. }
            if phase.camp() == Camp::Militant =>
        {
            never("5.2", "only the Coalition gives this order")
        }
        Order::Reconstitution { .. } => never(
            "9.4",
            &format!("no reconstitution check is due; the next is on turn {}", position.next_check),
        ),
        Order::Sequence { .. } if opening => Ok(()),
        Order::Sequence { .. } | Order::Attack { .. } if resting => {
            never("9.4", "the Coalition does not attack in a reconstitution turn")
        }
        Order::Sequence { .. } => never("5.3", "the sequence is chosen before any move or attack"),
        Order::Dismount { .. } | Order::Remount { .. } | Order::Move { .. }
            if opening || fights_first =>
        {
            Ok(())
        }
        Order::Dismount { .. } | Order::Remount { .. } | Order::Move { .. } => {
            Err(Fault::against("5.2", "the movement phase is over")
                .help("put every move before the first attack"))
        }
        Order::Attack { .. } if opening || !fights_first => Ok(()),
        Order::Attack { .. } => {
            Err(Fault::against("5.3", "the combat phase is over, or had nothing to attack")
                .help("when you fight first, attacks come before every move"))
        }
        _ => Err(Due::of(position).not_now()),
    }
}

impl Field<'_> {
    /// The next stack of the suggested set-up that has units still to place.
    fn next_suggestion(&self) -> Next {
        for (hex, units) in self.game.suggestions.stacks(self.position.phase.camp()) {
            let units: Vec<UnitId> =
                units.iter().copied().filter(|id| !self.position.units.contains_key(id)).collect();
            if !units.is_empty() {
                return Ok(Some(Move::Place { units, hex }.into()));
            }
        }
        Ok(None)
    }

    /// The next part of a `move`. After each river die the route is planned afresh,
    /// and if no listed place is left in reach the stack gets as near as it can.
    fn next_leg(&self, units: &[UnitId], to: &Names, via: &Names, done: &[Move]) -> Next {
        let mut via = self.game.hexes(via)?;
        let mut going = units.to_vec();
        if let Some(Move::March { units, path }) = done.last() {
            let under_way = |id: &UnitId| self.position.points_left.contains_key(id);
            going = units.iter().copied().filter(under_way).collect();
            let at_a_goal = self.game.hexes(to)?.first() == path.last();
            let entered = done.iter().flat_map(|play| {
                if let Move::March { path, .. } = play { path.as_slice() } else { &[] }
            });
            let passed =
                entered.fold(0, |passed, hex| passed + usize::from(via.get(passed) == Some(hex)));
            via.drain(..passed);
            if going.is_empty() || at_a_goal && via.is_empty() {
                return Ok(None);
            }
        }
        let (stack, start) = self.movers(&going)?;
        let planned = first_that_works(to, |name| {
            self.route(&stack, start, &via, self.game.land.map.find(name)?).or_else(|fault| {
                let already_there = via.is_empty() && self.game.land.map.find(name) == Ok(start);
                if already_there { Ok(Vec::new()) } else { Err(fault) }
            })
        });
        let path = match planned {
            Ok(path) => path,
            Err(fault) if done.is_empty() => return Err(fault),
            Err(_) => self
                .game
                .hexes(to)?
                .iter()
                .find_map(|goal| self.part_way(&stack, start, &via, *goal))
                .unwrap_or_default(),
        };
        if path.is_empty() {
            return Ok(None);
        }
        let leg = self.first_leg(&stack, start, &path);
        let remark = (leg != path && done.is_empty())
            .then(|| self.beyond_the_river(&stack, start, &path, leg.len()));
        Ok(Some(Reading { play: Move::March { units: going, path: leg }, remark }))
    }

    fn beyond_the_river(
        &self,
        stack: &[Piece<'_>],
        start: Hex,
        path: &[Hex],
        crossed: usize,
    ) -> String {
        let onward = join(path.iter().skip(crossed), " ");
        match (BEST_DIE..=6).rev().find(|die| self.affords(stack, start, path, *die)) {
            Some(6) => format!("it goes on by {onward}, and arrives whatever is rolled"),
            highest => format!(
                "it goes on by {onward}, and arrives if no river die is above {}",
                highest.unwrap_or(BEST_DIE)
            ),
        }
    }

    /// An attack goes in whole or not at all, unless an odds condition guards it.
    fn attack_with(&self, hex: Hex, with: Option<&Names>, odds_guarded: bool) -> Next {
        self.check_target(hex)?;
        let able = ids(&self.able_to_attack(hex));
        let named = with.map(|names| self.game.units(names)).transpose()?;
        let (units, missing): (Vec<UnitId>, Vec<UnitId>) = match &named {
            None => (able, Vec::new()),
            Some(named) if odds_guarded && named.iter().any(|id| able.contains(id)) => {
                named.iter().partition(|id| able.contains(id))
            }
            Some(named) => (named.clone(), Vec::new()),
        };
        if units.is_empty() {
            return Err(Fault::against("11.2", format!("no unit can attack {}", self.label(hex))));
        }
        self.check_attack(hex, &units)?;
        let remark = (!missing.is_empty()).then(|| format!("{} cannot take part", list(&missing)));
        Ok(Some(Reading { play: Move::Attack { hex, units }, remark }))
    }

    fn advance(&self, wanted: &[UnitId]) -> Move {
        let units = self.advance_of(wanted);
        if units.is_empty() { Move::Pass } else { Move::Advance { units } }
    }

    fn advance_in_strength(&self) -> Move {
        let mut able = self.advancers();
        able.sort_by_key(|piece| Reverse(piece.factors().defense));
        self.advance(&ids(&able))
    }

    fn choose(&self, wanted: &[UnitId]) -> Option<Move> {
        let defenders = ids(&self.defenders());
        wanted.iter().find(|id| defenders.contains(id)).map(|&unit| Move::Choose { unit })
    }

    fn retreat_to(&self, wanted: &[Hex]) -> Option<Move> {
        let options = self.retreats().options();
        let (units, hex) =
            wanted.iter().find_map(|wanted| options.iter().find(|(_, hex)| hex == wanted))?.clone();
        Some(Move::Retreat { units, hex })
    }

    fn no_retreat_there(&self) -> Fault {
        let mut open: Vec<Hex> =
            self.retreats().options().into_iter().map(|(_, hex)| hex).collect();
        open.sort();
        open.dedup();
        Fault::against("11.22", "the retreat cannot go to any of these hexes")
            .help(format!("it may go to {}", join(open, ", ")))
    }

    /// The defaults that [`VOCABULARY`] documents.
    fn default_step(&self, step: Step) -> Option<Move> {
        let battle = self.position.battle.as_ref()?;
        let defenders = self.defenders().into_iter();
        let choose = |piece: Option<Piece<'_>>| piece.map(|piece| Move::Choose { unit: piece.id });
        match step {
            Step::OfferAerialSupply => Some(Move::AerialSupply { hex: battle.hex }),
            Step::Advance if battle.hex == self.game.scenario.kuwait_city => {
                Some(self.advance_in_strength())
            }
            Step::OfferSupport | Step::Resolve | Step::Advance => Some(Move::Pass),
            Step::InflictLoss => choose(
                defenders
                    .min_by_key(|piece| (piece.has_two_steps(), Reverse(piece.factors().defense))),
            ),
            Step::TakeLoss => choose(
                defenders.min_by_key(|piece| (!piece.has_two_steps(), piece.factors().defense)),
            ),
            Step::KeepOne => choose(defenders.min_by_key(|piece| Reverse(piece.factors().defense))),
            Step::Retreat => {
                let land = &self.game.land;
                let enemies = |hex| {
                    land.map
                        .around(hex)
                        .filter(|(_, next)| self.holds(*next, self.position.phase.camp()))
                        .count()
                };
                let best = self
                    .retreats()
                    .options()
                    .into_iter()
                    .min_by_key(|(_, hex)| (!land.is_city(*hex), enemies(*hex), *hex));
                best.map(|(units, hex)| Move::Retreat { units, hex })
            }
        }
    }
}
