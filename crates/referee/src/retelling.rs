//! Playing a turn file again, to say more in a report than the record stores.
//!
//! Stored rulings and notes must be reproduced to the byte, so they cannot gain detail. If a turn
//! file does not come out the same here, the report keeps to what is stored; judging it is the audit's job.

use super::Book;
use super::annex::Contents;
use super::chronicle::Chapter;
use fieldpost_engine::engine::{Advance, OrderText, SecretSource, View};
use fieldpost_engine::replay::Replay;
use fieldpost_ledger::record::PlayCause;
use fieldpost_ledger::turn::{Act, Turn};
use fieldpost_rules::{Side, SortedMap, Stream};

/// A turn file after the one that it follows.
type Pair<'a> = (&'a Turn, &'a Turn);

impl Book {
    /// Adds the working of its rulings, and what each roll went into.
    /// Unless that is `wanted`, a game whose rulings store all their working is not played again.
    pub(super) fn add_working(
        &self,
        chapter: &mut Chapter,
        (before, turn): Pair<'_>,
        wanted: bool,
    ) {
        let Some(dice) = chapter.dice.as_mut().filter(|dice| !dice.rolls.is_empty()) else {
            return;
        };
        let engine = self.engine_for(&before.record, turn.revision).ok();
        let replayed =
            engine.filter(|engine| wanted || engine.tells_from_position()).and_then(|engine| {
                let (position, changed) = (&before.position, &SortedMap::new());
                let (moves, facts, rolls) = (&turn.moves, &turn.facts, &dice.rolls);
                engine.replay(Replay { position, moves, facts, rolls, changed }).ok()
            });
        if let Some(replayed) = replayed.filter(|replayed| replayed.rulings == turn.rulings) {
            dice.went_into = replayed.dice.iter().map(|die| die.ruling).collect();
            chapter.working = replayed.working;
        }
    }

    /// The notes in a side's annex, with those about its orders told in terms of the game.
    pub(super) fn retold(&self, side: Side, turns: Pair<'_>, annex: &Contents) -> Vec<String> {
        let stored = &annex.news.notes;
        let retold = self.play_again(side, turns, annex);
        let mut retold = retold.into_iter().flatten().peekable();
        let better = |note: &String| {
            retold
                .next_if(|(as_stored, _)| as_stored == note)
                .map_or(note.clone(), |(_, told)| told)
        };
        let notes: Vec<String> = stored.iter().map(better).collect();
        let counted = |same: &[String]| match same.len() {
            1 => same[0].clone(),
            times => format!("{} ({times} times)", same[0]),
        };
        notes.chunk_by(|one, other| one == other).map(counted).collect()
    }

    fn cause(&self, (before, turn): Pair<'_>) -> Option<PlayCause> {
        let file = turn.submissions.iter().find(|file| file.orders);
        match (&before.record.hold, turn.act, file) {
            (Some(hold), ..) => Some(hold.cause),
            (_, Some(Act::Deadline { side }), _) => {
                Some(PlayCause::Deadline { side: self.side(side)? })
            }
            (.., Some(file)) => Some(PlayCause::Orders {
                side: self.side(file.side)?,
                seq: file.seq,
                after: file.after,
                digest: file.digest,
                turn_file: turn.number,
            }),
            _ => Some(PlayCause::SetUp),
        }
    }

    /// As an audit on that side's copy does: its own moves from its orders, the others' from the record.
    fn play_again(
        &self,
        side: Side,
        (before, turn): Pair<'_>,
        annex: &Contents,
    ) -> Option<Vec<(String, String)>> {
        let key = turn.dice.as_ref()?.key()?;
        let engine = self.engine_for(&before.record, turn.revision).ok()?;
        let annex_to =
            |number| Some(self.annex(&self.shared_turn(number).ok()?.turn, side).ok()?.contents);
        let (cause, position) = (self.cause((before, turn))?, &before.position);
        let mut private = self.annex(before, side).ok()?.contents.private;
        if let PlayCause::Orders { after, .. } = cause
            && after != before.number
        {
            private.standing = annex_to(after)?.private.standing;
        }
        let file = match cause {
            PlayCause::Orders { side: author, seq, turn_file, .. } if author == side => {
                Some((seq, annex_to(turn_file)?.file?))
            }
            PlayCause::Deadline { side: late } if late == side => Some((
                0,
                self.late_orders(&*engine, View { side, position, private: &private }).ok()?,
            )),
            _ => None,
        };
        let glimpses = [(side, annex.news.glimpses.as_slice())].into();
        let advance = Advance {
            position,
            sides: &[(side, private)].into(),
            recorded: &turn.moves,
            orders: file.as_ref().map(|(seq, text)| OrderText { side, seq: *seq, text }),
            dice: &mut Stream::new(key.0),
            hidden: SecretSource::Recorded { facts: &turn.facts, glimpses },
        };
        engine.retell(advance, side).ok()
    }
}
