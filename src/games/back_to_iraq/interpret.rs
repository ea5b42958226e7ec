//! Turning orders into moves.

use super::advanced::airstrikes::Aircraft;
use super::counters::Camp;
use super::field::{Field, Piece, ids};
use super::fire_support::{Backing, Fire};
use super::moves::{Due, Move};
use super::orders::{Action, Order};
use super::position::{Position, Sequence};
use super::routes::{BEST_DIE, WORST_DIE};
use super::steps::Step;
use super::vocabulary::{self, VOCABULARY};
use super::{BackToIraq, Seat};
use crate::board::Hex;
use crate::rules::fault::require;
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
    pub(super) fn units(&self, names: &Names) -> Result<Vec<UnitId>, Fault> {
        names.resolve(|name| self.counters.find(name))
    }

    pub(super) fn hexes(&self, names: &Names) -> Result<Vec<Hex>, Fault> {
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

    /// Whether the options allow an order, and allow it to this side.
    fn check_in_play(&self, order: &Order, camp: Camp) -> Result<(), Fault> {
        let options = self.options;
        let advanced = |rule, only| (options.advanced, "the Advanced Game", rule, only);
        let (in_play, option, rule, only) = match order {
            Order::Attack { fires, .. } => {
                return fires.iter().try_for_each(|fire| self.check_arsenal(*fire, camp));
            }
            Order::Nuke { .. } => {
                (options.nuclear, "nuclear weapons in Scenario Two", "13.8", Some(Camp::Militant))
            }
            Order::Targets { .. } => advanced("AG 1.1", Some(Camp::Militant)),
            Order::Reveal { .. } => advanced("AG 1.3", Some(Camp::Militant)),
            Order::Scuds { .. } => advanced("AG 1.5", Some(Camp::Militant)),
            Order::Airstrike { aircraft: Aircraft::SpecialOperationsWing, .. } => {
                (options.wing, "the Special Operations Wing", "AG 5.6", Some(Camp::Coalition))
            }
            Order::Airstrike { .. } => advanced("AG 2.2", Some(Camp::Coalition)),
            Order::Fly { .. } => advanced("AG 3.9", Some(Camp::Coalition)),
            Order::Mission { .. } => advanced("AG 3.6", None),
            _ => return Ok(()),
        };
        require!(in_play, rule, "this order needs a game played with {option}");
        let own = only.is_none_or(|only| only == camp);
        require!(own, rule, "only the {} side gives this order", camp.enemy());
        Ok(())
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
        let some_places = |key, names: &Names| [needs(key, names), places(names)].concat();
        let unit = |name: &Name| own(&Names::of([name]));
        if let Err(fault) = self.check_in_play(order, camp) {
            return vec![fault];
        }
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
            Order::Attack { attack, with, advance, loss, onward, .. } => {
                let friends = with.iter().chain(advance).flat_map(own).collect();
                [place(attack), friends, self.vet_units(loss, camp.enemy()), places(onward)]
                    .concat()
            }
            Order::Support { .. } => Vec::new(),
            Order::Retreat { retreat: names }
            | Order::Onward { onward: names }
            | Order::Scuds { scuds: names }
            | Order::Targets { at: names, .. } => places(names),
            Order::Chemicals { chemicals } => some_places("chemicals", chemicals),
            Order::Nuke { nuke } => some_places("nuke", nuke),
            Order::Retaliate { retaliate } => some_places("retaliate", retaliate),
            Order::Airstrike { airstrike, .. } => some_places("airstrike", airstrike),
            Order::Fly { fly, to } => [unit(fly), some_places("to", to)].concat(),
            Order::Mission { mission, by, .. } => {
                [some_places("mission", mission), by.iter().flat_map(unit).collect()].concat()
            }
            Order::Reveal { reveal } => self.vet_action(&Action::Reveal, reveal),
            Order::Choose { choose } => choose.faults(|name| self.counters.find(name)),
        }
    }

    fn vet_action(&self, action: &Action, prefer: &Names) -> Vec<Fault> {
        match action {
            Action::PressOn | Action::Reveal if prefer.is_empty() => {
                vec![Fault::new("this needs a list of what it applies to")]
            }
            Action::Retreat
            | Action::PressOn
            | Action::Use
            | Action::Strike
            | Action::Launch
            | Action::Place => prefer.faults(|name| self.land.map.find(name)),
            Action::Reveal => prefer.faults(|name| self.find_marker(name)),
            Action::Choose | Action::Advance => prefer.faults(|name| self.counters.find(name)),
            _ if prefer.is_empty() => Vec::new(),
            _ => vec![Fault::new("this action has nothing to prefer").word("prefer")],
        }
    }

    fn arises(&self, on: &str) -> bool {
        vocabulary::arises(self.options, on)
    }

    fn timing(&self, seat: Seat<'_>, order: &Order) -> Timing {
        self.time(seat.position, order)
    }

    fn interpret(&self, seat: Seat<'_>, order: &Order, progress: Progress<'_, Move>) -> Next {
        let field = self.view(seat);
        let (due, first) = (Due::of(seat.position), progress.done.is_empty());
        let play = match (order, due) {
            (Order::Setup { .. }, Due::SetUp) => return Ok(field.next_suggestion()),
            (Order::Move { units, to, via }, Due::Movement) => {
                return field.next_leg(&self.units(units)?, to, via, progress.done);
            }
            (Order::Attack { attack, with, fires, .. }, Due::Combat) if first => {
                return field
                    .attack_with(
                        self.land.map.find(attack)?,
                        with.as_ref(),
                        fires,
                        progress.odds_guarded,
                    )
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
            (Order::Attack { onward, .. }, Due::Step(Step::Onward)) => {
                return Ok(field.press_on(&self.hexes(onward)?).map(Reading::from));
            }
            (Order::Onward { onward }, Due::Step(Step::Onward)) => {
                field.press_on(&self.hexes(onward)?).unwrap_or(Move::Pass)
            }
            (Order::Choose { choose }, Due::Step(Step::Blast { .. })) if !first => {
                return Ok(field.choose(&self.units(choose)?).map(Reading::from));
            }
            (Order::Scuds { scuds }, Due::Scuds) => {
                let sites = self.hexes(scuds)?;
                field.next_launch(&sites).filter(|_| !sites.is_empty()).unwrap_or(Move::Pass)
            }
            (Order::Reveal { reveal }, _)
                if matches!(self.time(seat.position, order), Timing::Now) =>
            {
                match field.next_reveal(reveal)? {
                    None if first => {
                        return Err(Fault::against("AG 1.3", "no such marker is face down"));
                    }
                    play => return Ok(play.map(Reading::from)),
                }
            }
            _ if !first => return Ok(None),
            (Order::Place { place, at }, Due::Step(Step::Return(unit))) => {
                require!(self.units(place)? == [unit], "AG 3.7", "the unit to place now is {unit}");
                let hex = field.first_place(at, |hex| field.check_return(unit, hex))?;
                Move::Place { units: vec![unit], hex }
            }
            (Order::Place { place, at }, _) => {
                let units = self.units(place)?;
                let hex = field.first_place(at, |hex| field.check_placement(&units, hex))?;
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
            (Order::Support { support: false }, _) => Move::Pass,
            (Order::Support { .. }, Due::Step(Step::OfferFire(fire))) => {
                field.fire(fire, &[]).ok_or_else(|| due.not_now())?
            }
            (Order::Support { .. }, _) => Move::Support,
            (Order::Chemicals { chemicals }, _) => {
                field.fire(Fire::Chemicals, &self.hexes(chemicals)?).ok_or_else(|| {
                    Fault::against("13.4", "chemicals cannot be used on any of these hexes").help(
                        format!("choose among {}", list(field.defensive_fire(Fire::Chemicals))),
                    )
                })?
            }
            (Order::Nuke { nuke }, _) => Move::NuclearStrike {
                hex: field.first_place(nuke, |hex| field.check_nuclear_target(hex))?,
            },
            (Order::Retaliate { retaliate }, _) => Move::Retaliate {
                hex: field.first_place(retaliate, |hex| field.check_retaliation(hex))?,
            },
            (Order::Targets { targets, at, shuffle }, _) => {
                field.deploy(targets, &self.hexes(at)?, *shuffle)
            }
            (Order::Fly { fly, to }, _) => field.fly_to(fly, to)?,
            (Order::Airstrike { airstrike, aircraft, count, aim }, _) => {
                field.raid(airstrike, *aircraft, count.unwrap_or(1), *aim)?
            }
            (Order::Mission { mission, by, aim }, _) => {
                field.mission(mission, by.as_ref(), *aim)?
            }
            (Order::Choose { choose }, _) => {
                field.choose(&self.units(choose)?).ok_or_else(|| {
                    Fault::against("11.12", "none of these units is in the battle")
                        .help(format!("choose among {}", list(ids(&field.victims()))))
                })?
            }
            (Order::Advance { advance }, _) => field.advance(&self.units(advance)?),
            _ => return Err(due.not_now()),
        };
        Ok(Some(play.into()))
    }

    fn reach(&self, seat: Seat<'_>, order: &Order) -> Option<Vec<(Id, String)>> {
        let Order::Move { units, .. } = order else { return None };
        let field = self.view(seat);
        let Ok((stack, start)) = self.units(units).and_then(|units| field.movers(&units)) else {
            return Some(Vec::new());
        };
        let [lucky, unlucky] = [BEST_DIE, WORST_DIE].map(|die| field.reach(&stack, start, die));
        let open = lucky
            .hexes()
            .filter(|(hex, _)| *hex != start && field.check_halt(&stack, *hex).is_ok());
        // A question mark means that getting there hangs on a river die (10.15).
        Some(
            open.map(|(hex, cost)| {
                (
                    hex.into(),
                    unlucky.cost(hex).map_or_else(|| format!("{cost}?"), |sure| sure.to_string()),
                )
            })
            .collect(),
        )
    }

    fn react(&self, seat: Seat<'_>, action: &Action, prefer: &Names) -> Option<Move> {
        self.view(seat).react(*action, prefer)
    }

    fn default_move(&self, seat: Seat<'_>, next: Option<&Order>) -> Result<Move, Fault> {
        self.view(seat).default_move(next)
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
            let lost = position.eliminated.get(&id).map(|_| "eliminated");
            let away = position.neutralized.get(&id).map(|_| "neutralized");
            return UnitFacts { place: None, states: lost.into_iter().chain(away).collect() };
        };
        let mut states = vec![
            if piece.reduced { "reduced" } else { "full" },
            if field.in_supply(&piece) { "supplied" } else { "unsupplied" },
        ];
        states.extend(piece.dismounted.then_some("dismounted"));
        states.extend(position.moved.contains(&id).then_some("moved"));
        states.extend(field.is_suppressed(&piece).then_some("suppressed"));
        states.extend(field.in_command(&piece).then_some("in-command"));
        UnitFacts { place: Some(piece.hex.into()), states }
    }

    fn tracks(&self, position: &Position) -> Vec<Track> {
        let track =
            |id, name, level: u32| Track { id, name, level: level.try_into().unwrap_or(i32::MAX) };
        let air = self
            .options
            .advanced
            .then(|| track("airstrikes", "Airstrikes", position.air.unplaced()));
        let always =
            [track("turn", "Game turn", position.turn), track("mipps", "MIPPs", position.mipps)];
        always.into_iter().chain(air).collect()
    }

    fn subject(&self, position: &Position, play: Option<&Move>) -> Subject {
        let field = self.field(position);
        let (place, assessment) = match (play, &position.battle) {
            (_, Some(battle)) => (
                Some(battle.hex),
                position.pending.contains(&Step::Resolve).then(|| field.assess_battle(battle)),
            ),
            (Some(Move::Attack { hex, units, fires }), _) => (
                Some(*hex),
                Some(field.assess(*hex, &field.present(units), &Backing::of(fires, *hex))),
            ),
            (Some(Move::March { path, .. }), _) => (path.last().copied(), None),
            (Some(Move::Airstrike(raid)), _) => (Some(raid.hex), None),
            (
                Some(
                    Move::Place { hex, .. }
                    | Move::AerialSupply { hex }
                    | Move::NuclearStrike { hex }
                    | Move::Reveal { hex }
                    | Move::Mission { hex, .. }
                    | Move::Fly { hex, .. },
                ),
                _,
            ) => (Some(*hex), None),
            _ => (None, None),
        };
        Subject {
            place: place.map(Id::from),
            odds: assessment.map(|assessment| assessment.column),
            points: None,
        }
    }
}

impl Field<'_> {
    fn first_place(
        &self,
        names: &Names,
        check: impl Fn(Hex) -> Result<(), Fault>,
    ) -> Result<Hex, Fault> {
        first_that_works(names, |name| {
            let hex = self.game.land.map.find(name)?;
            check(hex).map(|()| hex)
        })
    }

    /// The next stack of the suggested set-up that has units still to place. If its hex
    /// has been taken, it goes in the nearest that will do.
    pub fn next_suggestion(&self) -> Option<Reading<Move>> {
        let (hex, units) = self.suggested_stacks().into_iter().next()?;
        let open = |hex: &Hex| self.check_placement(&units, *hex).is_ok();
        let nearest = || self.game.land.map.hexes().filter(open).min_by_key(|to| to.distance(hex));
        let instead = (!open(&hex)).then(nearest).flatten();
        let remark = instead.map(|_| format!("{} cannot take {}", self.label(hex), list(&units)));
        Some(Reading { play: Move::Place { units, hex: instead.unwrap_or(hex) }, remark })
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
    fn attack_with(
        &self,
        hex: Hex,
        with: Option<&Names>,
        fires: &[Fire],
        odds_guarded: bool,
    ) -> Next {
        self.check_target(hex)?;
        let able = self.able_to_attack(hex);
        let (raiders, troops): (Vec<Piece<'_>>, Vec<_>) =
            able.iter().partition(|piece| piece.counter.is_special_forces());
        let able = ids(&able);
        let named = with.map(|names| self.game.units(names)).transpose()?;
        let (units, missing): (Vec<UnitId>, Vec<UnitId>) = match &named {
            // Special operations forces are kept for their missions, unless there is nobody else.
            None => (ids(if troops.is_empty() { &raiders } else { &troops }), Vec::new()),
            Some(named) if odds_guarded && named.iter().any(|id| able.contains(id)) => {
                named.iter().partition(|id| able.contains(id))
            }
            Some(named) => (named.clone(), Vec::new()),
        };
        if units.is_empty() {
            return Err(Fault::against("11.2", format!("no unit can attack {}", self.label(hex))));
        }
        self.check_attack(hex, &units)?;
        let mut remarks: Vec<String> = (!missing.is_empty())
            .then(|| format!("{} cannot take part", list(&missing)))
            .into_iter()
            .collect();
        let wanted = Fire::ALL.into_iter().filter(|fire| fires.contains(fire));
        let to_be_had = |fire: &Fire| {
            let check = self.check_fire(*fire, self.position.phase.camp(), hex);
            check
                .map_err(|fault| remarks.push(format!("it goes in without {fire}: {fault}")))
                .is_ok()
        };
        let fires = wanted.filter(to_be_had).collect();
        let remark = (!remarks.is_empty()).then(|| remarks.join("; "));
        Ok(Some(Reading { play: Move::Attack { hex, units, fires }, remark }))
    }

    fn no_retreat_there(&self) -> Fault {
        let mut open: Vec<Hex> =
            self.retreats().options().into_iter().map(|(_, hex)| hex).collect();
        open.sort();
        open.dedup();
        Fault::against("11.22", "the retreat cannot go to any of these hexes")
            .help(format!("it may go to {}", join(open, ", ")))
    }
}
