//! The Coalition's operations. The strongest stacks choose first, and each makes for a goal that still needs it.

use std::cmp::Reverse;

use super::battles::{Assault, Errand, Stakes, step_price};
use super::lifeline::Lifeline;
use super::{Campaign, POINT};
use crate::IraqWar2003;
use crate::computer::plans::Plan;
use crate::rules::charts::{BEST, WORST};
use crate::rules::counters::Camp;
use crate::rules::field::{Field, Piece, counters, ids};
use crate::rules::position::Position;
use crate::rules::victory::KURDISH_TURN;
use fieldpost_rules::board::{Grid, Hex, Odds, Reach};
use fieldpost_rules::{SortedMap, Sorting, UnitId};

/// The attack factors that a goal calls for, for each factor of its defense.
const ENOUGH: i32 = 7;

struct Goal<'a> {
    hex: Hex,
    value: i32,
    /// The attack factors that are still wanted there.
    wanted: i32,
    defense: i32,
    /// None where the distance as the crow flies will do.
    march: Option<&'a Reach>,
}

struct Staff<'a> {
    campaign: &'a Campaign,
    goals: Vec<Goal<'a>>,
    lifeline: Lifeline,
    /// The strongest attack that one Iraqi stack could make on each hex.
    menace: Grid<u8>,
}

fn strength(stack: &[Piece<'_>]) -> i32 {
    stack.iter().map(|one| i32::from(one.factors.0)).sum()
}

impl Campaign {
    pub(super) fn advance(&self, game: &IraqWar2003, start: &Position) -> Plan {
        let (field, mut position, mut plan) = (game.field(start), start.clone(), Plan::new());
        let lifeline = field.lifeline();
        let mut staff = Staff {
            campaign: self,
            goals: self.goals(game, &field, &lifeline),
            lifeline,
            menace: field.menace(),
        };
        for units in staff.parties(&field) {
            let Some(errand) = staff.errand(&game.field(&position), units) else { continue };
            game.send(&mut position, &errand, &mut plan);
        }
        plan
    }

    fn goals<'a>(
        &self,
        game: &'a IraqWar2003,
        field: &Field<'_>,
        lifeline: &Lifeline,
    ) -> Vec<Goal<'a>> {
        let defense = |hex| {
            field
                .of(Camp::Iraq)
                .filter(|one| one.hex == hex)
                .map(|one| field.defense_value(&one) as i32)
                .sum()
        };
        let prizes =
            game.charts.victory.places.iter().zip(game.marches()).filter_map(|(prize, march)| {
                let (hex, defense) = (prize.hex, defense(prize.hex));
                let value = match field.is_held_by(hex, Camp::Coalition) {
                    true => field.risk_to(hex) * self.caution / 100,
                    false => self.prize(field, hex),
                };
                let spare = if prize.points > 2 && defense > 0 { 40 } else { 1 };
                (value > 0).then_some(Goal {
                    hex,
                    value,
                    wanted: defense * ENOUGH + spare,
                    defense,
                    march: Some(march),
                })
            });
        let near = |hex, value| Goal {
            hex,
            value,
            wanted: defense(hex) * ENOUGH + 1,
            defense: defense(hex),
            march: None,
        };
        let breaks = lifeline.breaks.iter().map(|hex| near(*hex, 2 * self.line));
        let pests =
            field.of(Camp::Iraq).filter(|one| field.worth(one.hex) == 0).filter_map(|one| {
                let bounty = self.bounty(field, lifeline, &one);
                (bounty > 0).then(|| near(one.hex, bounty))
            });
        prizes.chain(breaks).chain(pests).collect()
    }

    /// What it is worth to take a place.
    fn prize(&self, field: &Field<'_>, hex: Hex) -> i32 {
        let points = field.worth(hex);
        points * if points > 2 { self.capital } else { POINT }
    }

    /// What it is worth, beyond its price, to destroy each step of a unit.
    fn bounty(&self, field: &Field<'_>, lifeline: &Lifeline, piece: &Piece<'_>) -> i32 {
        let gap = lifeline.distance_from(piece.hex);
        let supply = if lifeline.is_cut_from(piece.hex) { 120 } else { (70 - 15 * gap).max(0) };
        supply * self.line / 100
            + if field.is_in_kuwait(piece) {
                4 * POINT
            } else {
                70 * i32::from(field.could_invade(piece))
            }
    }
}

impl Field<'_> {
    /// What it is worth to garrison a place that the Coalition holds.
    fn risk_to(&self, hex: Hex) -> i32 {
        let is_last = self.position.turn + 1 >= self.game.charts.track.turns;
        let raider =
            self.of(Camp::Iraq).filter(|one| one.hex.distance(hex) <= self.stride_of(one, hex) + 1);
        let nearness = raider.map(|one| if one.disrupted { 1 } else { 3 }).max().unwrap_or(0);
        self.worth(hex) * nearness * if is_last { POINT / 2 } else { POINT / 5 }
    }

    fn menace(&self) -> Grid<u8> {
        let mut stacks: SortedMap<Hex, (u8, u32)> = SortedMap::new();
        for piece in self.of(Camp::Iraq).filter(|one| !one.disrupted) {
            let (attack, range) = stacks.entry(piece.hex).or_default();
            (*attack, *range) = (
                attack.saturating_add(piece.factors.0),
                (*range).max(self.allowance(&piece).min(12)),
            );
        }
        let mut menace: Grid<u8> = self.game.land.map.grid();
        for (base, (attack, range)) in stacks {
            let span = |middle: u8| {
                middle.saturating_sub(range as u8)..=middle.saturating_add(range as u8)
            };
            let near = span(base.column)
                .flat_map(|column| span(base.row).map(move |row| Hex { column, row }));
            // Entering a zone costs two more points (12.3).
            for hex in near
                .filter(|hex| hex.distance(base) < range.max(2) + u32::from(self.spot(*hex).road))
            {
                menace.set(hex, menace.at(hex).max(attack));
            }
        }
        menace
    }
}

impl Staff<'_> {
    /// Stacks keep together, but one that stands in a threatened place may leave its weakest unit there.
    fn parties(&self, field: &Field<'_>) -> Vec<Vec<UnitId>> {
        let mut stacks = SortedMap::<_, Vec<Piece<'_>>>::new();
        for piece in
            field.of(Camp::Coalition).filter(|one| !one.disrupted && field.able(&[one.id]).is_ok())
        {
            stacks.entry((field.flies(&piece), piece.hex)).or_default().push(piece);
        }
        let mut parties: Vec<Vec<Piece<'_>>> = Vec::new();
        for ((_, hex), mut stack) in stacks {
            stack.order_by(|one| Reverse(one.factors.0));
            let is_late = field.position.turn >= field.game.charts.track.turns;
            let is_guard = |one: &mut Piece<'_>| {
                (is_late || !field.is_heavy(one))
                    && field.risk_to(hex) * self.campaign.caution >= 40 * POINT
            };
            let guard = (stack.len() > 1).then(|| stack.pop_if(is_guard)).flatten();
            parties.extend([stack].into_iter().chain(guard.map(|one| vec![one])));
        }
        // A lone unit that can stay as a garrison says so before a stronger stack is held back for that.
        let is_posted = |stack: &[Piece<'_>]| matches!(stack, [one] if field.risk_to(one.hex) > 0);
        let flies = |stack: &[Piece<'_>]| stack.iter().any(|one| field.flies(one));
        parties.order_by(|stack| (!is_posted(stack), flies(stack), Reverse(strength(stack))));
        parties.iter().map(|stack| ids(stack)).collect()
    }

    /// How much a goal draws a stack that is in a hex.
    fn pull(
        &self,
        field: &Field<'_>,
        goal: &Goal<'_>,
        (lead, power): (&Piece<'_>, i32),
        hex: Hex,
    ) -> i32 {
        let overland = goal
            .march
            .filter(|_| !field.flies(lead))
            .map(|march| march.cost(hex).map_or(400, |cost| cost.in_quarters().min(400) as i32));
        let way = overland.unwrap_or(4 * goal.hex.distance(hex) as i32);
        let pace = 4 * i32::from(lead.factors.2.max(1));
        let turns_left = field.turns_left();
        let value = goal.value * power.min(3 * goal.defense + 1) / (3 * goal.defense + 1);
        // A great stack is wasted on a small task, and none should set out for what it cannot reach in time.
        let value = value * (3 * goal.wanted + 20) / (3 * goal.wanted + 20).max(2 * power);
        let in_time = way <= pace * turns_left + 4 * i32::from(goal.defense > 0);
        if in_time {
            value * 3 * pace / (3 * pace + way) + i32::from(way == 0) * value / 3
        } else {
            0
        }
    }

    /// What the Coalition may expect to lose to attacks on a stack in a hex.
    fn exposure(&self, field: &Field<'_>, stack: &[Piece<'_>], hex: Hex) -> i32 {
        let attack = self.menace.at(hex);
        let Some(lead) = stack.first().filter(|_| attack > 0) else { return 0 };
        let column =
            Odds::of(attack.into(), stack.iter().map(|one| field.defense_value(one)).sum())
                .shifted(-field.cover(hex));
        let stakes = Stakes {
            own_step: 0,
            enemy_step: step_price(lead),
            enemy_steps: 2,
            ground: 0,
            in_city: true,
        };
        field.game.prospect(column.clamp(WORST, BEST), stakes) * self.campaign.caution / 100
    }

    fn stakes(&self, field: &Field<'_>, stack: &[Piece<'_>], target: Hex) -> Stakes {
        let (campaign, defenders) = (self.campaign, field.stack(target));
        let is_early =
            stack.iter().any(|one| one.nation.is_kurdish()) && field.position.turn <= KURDISH_TURN;
        let prize =
            campaign.prize(field, target) + POINT * i32::from(is_early && field.worth(target) > 0);
        let steps: i32 = defenders.iter().map(|one| i32::from(field.steps(one))).sum();
        let bounty = defenders
            .iter()
            .map(|one| campaign.bounty(field, &self.lifeline, one))
            .max()
            .unwrap_or(0)
            + prize / 2 / steps.max(1);
        field.stakes(
            stack,
            target,
            bounty * campaign.zeal / 100,
            (prize * 2 / 3 + 8) * campaign.zeal / 100,
        )
    }

    fn errand(&mut self, field: &Field<'_>, units: Vec<UnitId>) -> Option<Errand> {
        let (stack, mover) = field.able(&units).ok()?;
        let (lead, routes, counters) =
            (stack.iter().min_by_key(|one| one.factors.2)?, field.routes(mover), counters(&stack));
        let (party, on_foot) = ((lead, strength(&stack)), !field.flies(lead));
        // It weighs only the goals that draw it most from where it stands.
        let mut open: Vec<usize> =
            (0..self.goals.len()).filter(|at| self.goals[*at].wanted > 0).collect();
        let toward = |goal: &Goal<'_>| {
            if goal.hex == mover.start {
                goal.hex
            } else {
                routes
                    .ends()
                    .map(|(hex, _)| hex)
                    .min_by_key(|hex| hex.distance(goal.hex))
                    .unwrap_or(mover.start)
            }
        };
        open.order_by(|at| {
            Reverse(self.pull(field, &self.goals[*at], party, toward(&self.goals[*at])))
        });
        open.truncate(4);
        let mut battles = SortedMap::new();
        let mut best: Option<(i32, Hex, Option<Assault>, Option<usize>)> = None;
        for (hex, _) in routes.ends().filter(|(hex, _)| field.may_stop(&counters, *hex)) {
            let drawn =
                open.iter().map(|at| (self.pull(field, &self.goals[*at], party, hex), *at)).max();
            let there = || stack.iter().map(|one| Piece { hex, ..*one }).collect::<Vec<_>>();
            let assaults = field
                .game
                .land
                .overland(hex)
                .filter(|next| field.has_units(*next, Camp::Iraq))
                .filter_map(|target| {
                    let (stakes, planes) = battles.entry(target).or_insert_with(|| {
                        (self.stakes(field, &stack, target), field.supporters(&stack, target))
                    });
                    field.assault(&there(), target, *stakes, planes)
                });
            let assault = assaults.max_by_key(|one| one.gain);
            let taken =
                if field.is_held_by(hex, Camp::Iraq) { self.campaign.prize(field, hex) } else { 0 };
            let mut merit =
                drawn.map_or(0, |(pull, _)| pull) + assault.map_or(0, |one| one.gain) + taken
                    - self.exposure(field, &stack, hex);
            if best.is_none_or(|(most, ..)| merit > most) && lead.nation.is_western() {
                merit -= self.supply_risk(field, routes.path(hex).filter(|_| on_foot), hex)
                    * party.1
                    / 10
                    * self.campaign.line
                    / 100;
            }
            if best.is_none_or(|(most, ..)| merit > most || merit == most && hex == mover.start) {
                best = Some((merit, hex, assault, drawn.map(|(_, at)| at)));
            }
        }
        let (merit, to, assault, goal) = best?;
        goal.and_then(|at| self.goals.get_mut(at))
            .into_iter()
            .for_each(|goal| goal.wanted -= party.1.max(1));
        Some(Errand { units, to, assault, merit })
    }

    /// A march makes its own line, which zones beside it will cut. Those who fly must land by one (10.0).
    fn supply_risk(&self, field: &Field<'_>, path: Option<Vec<Hex>>, end: Hex) -> i32 {
        match path {
            Some(path) => {
                6 * path
                    .iter()
                    .filter(|hex| **hex != end && field.is_blocked(**hex, Camp::Coalition))
                    .count() as i32
            }
            None => {
                25 * i32::from(!field.game.land.overland(end).any(|next| {
                    field.is_held_by(next, Camp::Coalition)
                        && !field.is_blocked(next, Camp::Coalition)
                }))
            }
        }
    }
}
