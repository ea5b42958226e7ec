//! A game in memory, played one order file at a time under dummy dice.

use toml::Table;

use super::Level;
use super::engine::{Advance, Advanced, Engine, OrderText, Private, SecretSource, View};
use fieldpost_rules::Stream;
use fieldpost_rules::writing::document;
use fieldpost_rules::{Fault, Side, SortedMap, Status};

pub struct MockGame<'a> {
    engine: &'a dyn Engine,
    /// The number of the next file.
    seq: u64,
    /// What came of the last one.
    pub latest: Advanced,
}

impl<'a> MockGame<'a> {
    /// Plays up to the first decision.
    pub fn open(engine: &'a dyn Engine) -> Result<Self, Fault> {
        let sides = engine.sides().into_iter().map(|side| (side, Private::default())).collect();
        let latest = advance(engine, (&engine.opening()?, &Table::new()), &sides, None)?;
        Ok(Self { engine, seq: 1, latest })
    }

    /// The view of the side that must decide; none when the game is over.
    pub fn due(&self) -> Option<View<'_>> {
        let Status::Waiting(decision) = self.latest.status else { return None };
        let (private, _) = self.latest.sides.get(&decision.side)?;
        Some(View { side: decision.side, position: &self.latest.position, private })
    }

    /// Why the orders that a template would suggest now are refused, if they are.
    pub fn faults_in_template(&self) -> Result<Vec<Fault>, Fault> {
        let Some(view) = self.due() else { return Ok(Vec::new()) };
        let suggested = self.engine.briefing(view)?.suggested;
        if suggested.is_empty() {
            return Ok(Vec::new());
        }
        let problems = self.engine.verdict(view, self.seq, &suggested)?;
        Ok(problems.into_iter().map(|problem| problem.fault).collect())
    }

    /// Plays the computer's file for the side that is due, and returns that side.
    pub fn step(&mut self) -> Result<Option<Side>, Fault> {
        let Some(view) = self.due() else { return Ok(None) };
        let (side, text) =
            (view.side, document(&self.engine.plan(Level::Autopilot, view, self.seq)?)?);
        let Advanced { position, secrets, sides, .. } = &self.latest;
        let sides = sides.iter().map(|(side, (private, _))| (*side, private.clone())).collect();
        let orders = OrderText { side, seq: self.seq, text: &text };
        self.latest = advance(self.engine, (position, secrets), &sides, Some(orders))?;
        self.seq += 1;
        Ok(Some(side))
    }
}

fn advance(
    engine: &dyn Engine,
    (position, secrets): (&Table, &Table),
    sides: &SortedMap<Side, Private>,
    orders: Option<OrderText<'_>>,
) -> Result<Advanced, Fault> {
    let seq = orders.map_or(0, |file| file.seq);
    let hidden = SecretSource::Held { secrets, dice: &mut Stream::dummy("hidden", seq) };
    let dice = &mut Stream::dummy("dice", seq);
    engine.advance(Advance { position, sides, recorded: &[], orders, dice, hidden })
}
