//! One turn file on the map, a step at a time, and the same under other dice.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Sitting;
use super::history::Ruled;
use fieldpost_engine::replay::{DieKey, Replay, Replayed, Thrown};
use fieldpost_ledger::Result;
use fieldpost_report::map::{Layers, Step};
use fieldpost_report::story::{self, Passage};
use fieldpost_rules::scene::{Mark, Scene};
use fieldpost_rules::words::spoken;
use fieldpost_rules::{Fault, Id, SortedMap, writing};

/// So many moves without a die make one step.
const MOST_ROUTINE: usize = 12;

#[derive(Deserialize, JsonSchema)]
pub struct Reel {
    number: u64,
}

#[derive(Serialize, JsonSchema)]
pub struct Film {
    /// Each drawing lists the steps in which it shows.
    layers: Layers,
    steps: Vec<Still>,
}

/// A battle with all that came of it, or a run of routine moves.
#[derive(Serialize, JsonSchema)]
struct Still {
    rulings: Vec<Ruled>,
    dice: Vec<Die>,
    /// Where it happened.
    places: Vec<Id>,
}

#[derive(Serialize, JsonSchema)]
struct Die {
    key: (usize, usize),
    sides: u32,
    value: u32,
    purpose: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Otherwise {
    number: u64,
    /// Each die's key, and the face that it is to show.
    changed: Vec<((usize, usize), u32)>,
}

#[derive(Serialize, JsonSchema)]
pub struct Tried {
    layers: Layers,
    /// Each ruling in words, with the dice that went into it.
    rulings: Vec<(Vec<String>, Vec<Die>)>,
    /// Why some of the moves that were made could not be made now.
    left_out: Vec<String>,
    /// The turn file as a case, for `fieldpost whatif`.
    case: String,
}

fn dice_of(thrown: &[Thrown], rulings: Range<usize>) -> Vec<Die> {
    let die = |Thrown { key, roll, .. }: &Thrown| Die {
        key: (key.after_move, key.nth),
        sides: roll.sides,
        value: roll.value,
        purpose: spoken(roll.purpose.as_str()),
    };
    thrown.iter().filter(|one| rulings.contains(&one.ruling)).map(die).collect()
}

/// Parts the passages into steps. `is_routine` is asked of a ruling's index.
fn into_steps(passages: Vec<Passage>, is_routine: impl Fn(usize) -> bool) -> Vec<Vec<Passage>> {
    let mut steps: Vec<Vec<Passage>> = Vec::new();
    for passage in passages {
        let joins = |step: &&mut Vec<Passage>| {
            let all_routine = step.iter().chain([&passage]).all(|one| is_routine(one.index));
            passage.follows || all_routine && passage.heading.is_none() && step.len() < MOST_ROUTINE
        };
        match steps.last_mut().filter(joins) {
            Some(step) => step.push(passage),
            None => steps.push(vec![passage]),
        }
    }
    steps
}

/// Moves a scene's counters as a mark says. One that arrives is taken from the scene at the `end`.
fn follow(scene: &mut Scene, mark: &Mark, end: &Scene) {
    let arrives = |id: Id, place: Option<Id>| match mark {
        Mark::Move { units, .. } | Mark::Units(units) => units.contains(&id),
        Mark::Place(at) => place == Some(*at),
        Mark::Battle { .. } | Mark::Loss(_) => false,
    };
    let is_new = |id: Id| scene.counters.iter().all(|one| one.id != id);
    let new: Vec<_> = end
        .counters
        .iter()
        .filter(|one| arrives(one.id, one.place) && is_new(one.id))
        .cloned()
        .collect();
    scene.counters.extend(new);
    match mark {
        Mark::Move { units, path, .. } => {
            for counter in scene.counters.iter_mut().filter(|one| units.contains(&one.id)) {
                counter.place = path.last().copied().or(counter.place);
            }
        }
        Mark::Loss(units) => scene.counters.retain(|one| !units.contains(&one.id)),
        _ => {}
    }
}

impl Sitting {
    fn replay(&self, number: u64, changed: &SortedMap<DieKey, u32>) -> Result<Replayed> {
        let (before, turn) =
            (self.book.turn(number.saturating_sub(1))?.turn, self.book.turn(number)?.turn);
        let rolls = turn.dice.as_ref().map_or(&[][..], |dice| &dice.rolls);
        let position = self.book.position_played_on(&before, &turn)?;
        let replay =
            Replay { position: &position, moves: &turn.moves, facts: &turn.facts, rolls, changed };
        Ok(self.book.engine_for(&before.record, turn.revision)?.replay(replay)?)
    }

    pub(super) fn film(&self, Reel { number }: Reel) -> Result<Film> {
        let (engine, chapters) =
            (&*self.engine, self.book.chapters(self.reader, number.saturating_sub(1)..=number)?);
        let none = || Fault::new(format!("there is no turn file {number}"));
        let (first, chapter) = chapters
            .first()
            .zip(chapters.last())
            .filter(|(_, last)| last.number == number)
            .ok_or_else(none)?;
        let (mut scene, end) = (
            engine.scene(&first.position, &first.known)?,
            engine.scene(&chapter.position, &chapter.known)?,
        );
        let marks: Vec<Vec<Mark>> =
            chapter.rulings.iter().map(|one| engine.marks(one)).collect::<Result<_, _>>()?;
        let has_rolls = chapter.dice.as_ref().is_some_and(|dice| !dice.rolls.is_empty());
        let thrown =
            if has_rolls { self.replay(number, &SortedMap::new())?.dice } else { Vec::new() };
        let is_routine = |index: usize| {
            let is_fight = |mark: &Mark| matches!(mark, Mark::Battle { .. } | Mark::Loss(_));
            thrown.iter().all(|die| die.ruling != index)
                && !marks.get(index).is_some_and(|marks| marks.iter().any(is_fight))
        };
        let mut parts =
            into_steps(story::tell(engine, &chapters)?.pop().unwrap_or_default(), is_routine)
                .into_iter()
                .peekable();
        let (mut from, mut drawn, mut steps) = (0, Vec::new(), Vec::new());
        while let Some(passages) = parts.next() {
            let next = parts.peek().and_then(|next| next.first()).map(|passage| passage.index);
            let (rulings, before) = (from..next.unwrap_or(marks.len()), scene.clone());
            let marks = marks.get(rulings.clone()).unwrap_or_default().to_vec();
            marks.iter().flatten().for_each(|mark| follow(&mut scene, mark, &end));
            let step = self.atlas.step(
                Some(&before),
                if next.is_some() { scene.clone() } else { end.clone() },
                marks,
            );
            let (places, dice) = (
                step.traces.iter().filter_map(|trace| trace.place).collect(),
                dice_of(&thrown, rulings.clone()),
            );
            steps.push(Still {
                rulings: passages.into_iter().map(Ruled::from).collect(),
                dice,
                places,
            });
            drawn.push(step);
            from = rulings.end;
        }
        drawn.extend(steps.is_empty().then(|| Step::from(end)));
        Ok(Film { layers: self.atlas.layers(&drawn), steps })
    }

    /// Only what is public is shown: the secrets that other dice would have turned up are not known.
    pub(super) fn what_if(&self, Otherwise { number, changed }: Otherwise) -> Result<Tried> {
        let changed =
            changed.into_iter().map(|((after_move, nth), face)| (DieKey { after_move, nth }, face));
        let (case, engine) = (self.book.case_from(number)?, &self.engine);
        let tried = self.replay(number, &changed.collect())?;
        let scene = |position| engine.scene(position, &toml::Table::new());
        let marks =
            tried.rulings.iter().map(|ruling| engine.marks(ruling)).collect::<Result<_, _>>()?;
        let before = self.book.turn(number.saturating_sub(1))?.turn.position;
        let step = self.atlas.step(Some(&scene(&before)?), scene(&tried.position)?, marks);
        let told = |(index, ruling)| {
            let lines = tried.working.get(&index).cloned().map_or_else(|| engine.tell(ruling), Ok);
            Ok((lines?, dice_of(&tried.dice, index..index + 1)))
        };
        Ok(Tried {
            layers: self.atlas.layers(&[step]),
            rulings: tried.rulings.iter().enumerate().map(told).collect::<Result<_>>()?,
            left_out: tried.left_out.iter().map(Fault::to_string).collect(),
            case: writing::document(&case)?,
        })
    }
}
