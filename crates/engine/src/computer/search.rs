//! The `strong` player. It writes a file by each of the game's doctrines, plays them all under the
//! same sampled dice, improves the best, and then lets the other side reply to the best few.

use std::cmp::Reverse;

use super::trial::Horizon;
use super::{Autopilot, Plan};
use crate::rehearsal::Stage;
use fieldpost_rules::strategy::Effort;
use fieldpost_rules::{Game, Sorting, Stream};

/// A file, and its worth under each sample.
struct Candidate {
    plan: Plan,
    worths: Vec<i64>,
}

impl Candidate {
    fn total(&self) -> i64 {
        self.worths.iter().sum()
    }

    /// Whether its lead is more than luck: the mean gain is over twice its standard error.
    fn beats(&self, other: &Self) -> bool {
        let gains =
            || self.worths.iter().zip(&other.worths).map(|(own, its)| i128::from(own - its));
        let (count, sum) = (self.worths.len() as i128, gains().sum::<i128>());
        let squares: i128 = gains().map(|gain| gain * gain).sum();
        sum > 0 && sum * sum * (count - 1) >= 4 * (count * squares - sum * sum)
    }
}

impl<G: Game> Stage<'_, G> {
    pub fn search(&self, effort: Effort) -> Plan {
        let mut plans: Vec<Plan> = Vec::new();
        for doctrine in self.game.doctrines(self.seat).iter().take(effort.plans) {
            let plan = self.by_doctrine(&**doctrine);
            if !plans.contains(&plan) {
                plans.push(plan);
            }
        }
        if plans.len() > 1 || effort.variations > 0 {
            let mut ranked = self.ranked(plans, 0..effort.samples, Horizon::Turn);
            let improved = ranked.first().and_then(|best| self.improved(best, effort));
            ranked.splice(0..0, improved);
            plans = ranked.into_iter().take(effort.finalists).map(|one| one.plan).collect();
        }
        if plans.len() > 1 {
            let fresh = effort.samples..effort.samples + effort.replies;
            plans =
                self.ranked(plans, fresh, Horizon::Reply).into_iter().map(|one| one.plan).collect();
        }
        plans.into_iter().next().unwrap_or_else(|| self.by_doctrine(&Autopilot))
    }

    fn tried(&self, plan: Plan, samples: std::ops::Range<u64>, horizon: Horizon) -> Candidate {
        let worths = samples.map(|sample| self.trial(&plan, sample, horizon).0.into()).collect();
        Candidate { plan, worths }
    }

    /// Best first. Of equals, the earlier stays ahead.
    fn ranked(
        &self,
        plans: Vec<Plan>,
        samples: std::ops::Range<u64>,
        horizon: Horizon,
    ) -> Vec<Candidate> {
        let mut ranked: Vec<Candidate> =
            plans.into_iter().map(|plan| self.tried(plan, samples.clone(), horizon)).collect();
        ranked.order_by(|one| Reverse(one.total()));
        ranked
    }

    /// Keeps each change that plainly helps. None if none did.
    fn improved(&self, start: &Candidate, effort: Effort) -> Option<Candidate> {
        let (mut dice, mut best) = (Stream::dummy("variations", self.seq), None);
        for _ in 0..effort.variations {
            let so_far: &Candidate = best.as_ref().unwrap_or(start);
            let Some(plan) = self.varied(&so_far.plan, &mut dice) else { continue };
            // Most changes are for the worse, and one sample shows it.
            let first = i64::from(self.trial(&plan, 0, Horizon::Turn).0);
            if so_far.worths.first().is_none_or(|worth| first <= *worth) {
                continue;
            }
            let stage = Stage { standing: &plan.standing, ..*self };
            let plan = Plan { orders: stage.made_legal(plan.orders.clone()), ..plan };
            let changed = self.tried(plan, 0..effort.samples, Horizon::Turn);
            if changed.beats(so_far) {
                best = Some(changed);
            }
        }
        best
    }
}
