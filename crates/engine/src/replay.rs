//! Playing a turn file's moves again, perhaps under other dice.
//!
//! Other dice bring other decisions. Each move keeps the dice that it was rolled, a decision that
//! the turn file never met takes its default, and a move that is no longer legal is left out.

use std::ops::Range;

use fieldpost_rules::table::Fact;
use fieldpost_rules::writing::table;
use fieldpost_rules::{
    Decision, Dice, Die, Fault, Game, Oracle, Played, Roll, SortedMap, Status, Stream, Tabletop,
    Viewpoint,
};
use toml::Table;

use crate::erased::{read_moves, read_position, write_ruling};

/// No replay takes more defaults than this.
const MOST_DEFAULTS: usize = 1_000;

/// Names a die by the move that set it off, counted from 1, and its place among that move's dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DieKey {
    pub after_move: usize,
    pub nth: usize,
}

/// What one turn file records, with the position before it.
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    pub position: &'a Table,
    pub moves: &'a [Played<Table>],
    pub facts: &'a [Fact],
    pub rolls: &'a [Roll],
    /// The dice that are to show another face.
    pub changed: &'a SortedMap<DieKey, u32>,
}

#[derive(Default)]
pub struct Replayed {
    pub position: Table,
    pub rulings: Vec<Table>,
    /// The words of each ruling whose working is read from the position, by its index.
    pub working: SortedMap<usize, Vec<String>>,
    pub dice: Vec<Thrown>,
    /// Why each move that was left out could not be made.
    pub left_out: Vec<Fault>,
}

pub struct Thrown {
    pub key: DieKey,
    pub roll: Roll,
    /// Which of the rulings it went into.
    pub ruling: usize,
}

/// A recorded move as it was played, with the dice and facts up to the next decision.
struct Stretch {
    decision: Option<Decision>,
    rolls: Range<usize>,
    facts: Range<usize>,
}

/// The faces of one stretch, and dummy dice once those run out.
struct Faces<'a> {
    key: DieKey,
    recorded: &'a [Roll],
    changed: &'a SortedMap<DieKey, u32>,
    spare: Stream,
}

impl Dice for Faces<'_> {
    fn face(&mut self, die: Die) -> u32 {
        let recorded = self.recorded.get(self.key.nth).map(|roll| roll.value);
        let face = self.changed.get(&self.key).copied().or(recorded);
        self.key.nth += 1;
        face.filter(|face| (1..=die.sides).contains(face)).unwrap_or_else(|| self.spare.face(die))
    }
}

struct Replayer<'a, G: Game> {
    game: &'a G,
    position: G::Position,
    faces: Faces<'a>,
    told: Replayed,
}

impl<'a, G: Game> Replayer<'a, G> {
    fn new(game: &'a G, position: G::Position, changed: &'a SortedMap<DieKey, u32>) -> Self {
        let (key, spare) = (DieKey { after_move: 0, nth: 0 }, Stream::dummy("replay", 0));
        let faces = Faces { key, recorded: &[], changed, spare };
        Self { game, position, faces, told: Replayed::default() }
    }

    fn take_dice(&mut self, after_move: usize, recorded: &'a [Roll]) {
        (self.faces.key, self.faces.recorded) = (DieKey { after_move, nth: 0 }, recorded);
    }

    /// Makes a move and goes on to the next decision. Gives that, and how many facts were used.
    fn play(&mut self, play: Option<&G::Move>, facts: &[Fact]) -> Result<(Status, usize), Fault> {
        let first = self.faces.key;
        let mut table = Tabletop::new(&mut self.faces, Oracle::Recorded(facts.iter()));
        table.grounds = Some(SortedMap::new());
        if let Some(play) = play {
            self.game.play(&mut self.position, play, &mut table)?;
        }
        let status = self.game.proceed(&mut self.position, &mut table);
        let earlier = self.told.rulings.len();
        let working = working(self.game, &table);
        self.told.working.extend(working.map(|(index, lines)| (earlier + index, lines)));
        for (nth, roll) in table.rolls.into_iter().enumerate() {
            let ruling = table.rolls_before.partition_point(|before| *before <= nth);
            let key = DieKey { nth: first.nth + nth, ..first };
            self.told.dice.push(Thrown { key, roll, ruling: earlier + ruling });
        }
        for ruling in &table.rulings {
            self.told.rulings.push(write_ruling(ruling)?);
        }
        Ok((status, table.facts.len()))
    }

    fn take_default(&mut self, decision: Decision) -> Result<Status, Fault> {
        let known = G::Secrets::default();
        let seat = Viewpoint { side: decision.side, position: &self.position, known: &known };
        let play = self.game.default_move(seat, None)?;
        Ok(self.play(Some(&play), &[])?.0)
    }

    fn finish(self) -> Result<Replayed, Fault> {
        Ok(Replayed { position: table(&self.position)?, ..self.told })
    }
}

/// The words of each ruling on a table that has kept its grounds, by the ruling's index.
fn working<G: Game>(
    game: &G,
    table: &Tabletop<'_, G>,
) -> impl Iterator<Item = (usize, Vec<String>)> {
    table.grounds.iter().flatten().filter_map(|(index, position)| {
        Some((*index, game.tell_from(position, table.rulings.get(*index)?)))
    })
}

/// Each ruling on a table in words, with its working if the table has kept its grounds.
pub fn tell_all<G: Game>(game: &G, table: &Tabletop<'_, G>) -> Vec<Vec<String>> {
    let mut working: SortedMap<_, _> = working(game, table).collect();
    let rulings = table.rulings.iter().enumerate();
    rulings.map(|(index, one)| working.remove(&index).unwrap_or_else(|| game.tell(one))).collect()
}

pub fn replay<G: Game>(game: &G, given: Replay<'_>) -> Result<Replayed, Fault> {
    let (start, unchanged) = (read_position(game, given.position)?, SortedMap::new());
    let recorded = read_moves::<G>(given.moves)?;
    let moves: Vec<Option<&G::Move>> =
        [None].into_iter().chain(recorded.iter().map(|played| Some(&played.play))).collect();
    let mut first = Replayer::new(game, start.clone(), &unchanged);
    let (mut stretches, mut decision, mut facts) = (Vec::new(), None, 0);
    for (number, play) in moves.iter().enumerate() {
        let rolls = first.told.dice.len();
        first.take_dice(number, given.rolls.get(rolls..).unwrap_or_default());
        let (status, used) = first.play(*play, given.facts.get(facts..).unwrap_or_default())?;
        let rolls = rolls..first.told.dice.len();
        stretches.push(Stretch { decision, rolls, facts: facts..facts + used });
        (decision, facts) = (waiting(&status), facts + used);
    }
    if given.changed.is_empty() {
        return first.finish();
    }
    let mut second = Replayer::new(game, start, given.changed);
    follow(&mut second, given, &moves, &stretches, decision);
    second.finish()
}

fn waiting(status: &Status) -> Option<Decision> {
    if let Status::Waiting(decision) = status { Some(*decision) } else { None }
}

/// Keeps to the recorded moves as far as the other dice let it. `last` is where they ended.
fn follow<'a, G: Game>(
    replayer: &mut Replayer<'a, G>,
    given: Replay<'a>,
    moves: &[Option<&G::Move>],
    stretches: &[Stretch],
    last: Option<Decision>,
) {
    let interrupts = |decision: Option<Decision>| {
        decision.is_some_and(|decision| G::VOCABULARY.trigger(decision.name).is_some())
    };
    let (mut next, mut decision, mut defaults) = (0, None, 0);
    loop {
        let mut ahead = (stretches.iter().zip(moves).enumerate().skip(next))
            .take_while(|(_, (one, _))| !interrupts(decision) || interrupts(one.decision));
        let status = match (ahead.find(|(_, (one, _))| one.decision == decision), decision) {
            (Some((number, (stretch, play))), _) => {
                next = number + 1;
                let facts = given.facts.get(stretch.facts.clone()).unwrap_or_default();
                let rolls = given.rolls.get(stretch.rolls.clone()).unwrap_or_default();
                replayer.take_dice(number, rolls);
                match replayer.play(*play, facts) {
                    Ok((status, _)) => status,
                    Err(fault) => {
                        replayer.told.left_out.push(fault);
                        continue;
                    }
                }
            }
            (None, Some(due)) if defaults < MOST_DEFAULTS => {
                let mut left = stretches.iter().skip(next);
                let is_done = left.all(|one| interrupts(one.decision));
                if is_done && (decision == last || !interrupts(decision)) {
                    return;
                }
                defaults += 1;
                let Ok(status) = replayer.take_default(due) else { return };
                status
            }
            (None, _) => return,
        };
        let Some(due) = waiting(&status) else { return };
        decision = Some(due);
    }
}
