//! Iraq's operations. Each command point goes to whatever costs the Coalition most (11.2, 15.2).

use std::cmp::Reverse;

use super::battles::Errand;
use super::lifeline::Lifeline;
use super::{Campaign, POINT};
use crate::IraqWar2003;
use crate::actions::tasks;
use crate::computer::plans::Plan;
use crate::rules::counters::Camp;
use crate::rules::field::{Field, Piece, counters};
use crate::rules::geography::Country;
use crate::rules::moves::Move;
use crate::rules::position::Position;
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Instruction, SortedMap, Sorting, UnitId};

/// After a first look at every unit, only this many are weighed again.
const SHORT_LIST: usize = 12;

struct Command<'a> {
    campaign: &'a Campaign,
    lifeline: Lifeline,
    /// How many units have been sent against the line, and into Kuwait.
    cutters: i32,
    invaders: i32,
}

impl Campaign {
    pub(super) fn resist(&self, game: &IraqWar2003, start: &Position) -> Plan {
        let (field, mut position, mut plan) = (game.field(start), start.clone(), Plan::new());
        let lifeline = field.lifeline();
        let invaders = field.of(Camp::Iraq).filter(|one| field.is_in_kuwait(one)).count() as i32;
        let mut command = Command {
            campaign: self,
            cutters: lifeline.breaks.len().min(3) as i32 / 2,
            lifeline,
            invaders,
        };
        let mut parties: Vec<Vec<UnitId>> = field.of(Camp::Iraq).map(|one| vec![one.id]).collect();
        let mut stacks = SortedMap::<Hex, Vec<UnitId>>::new();
        field
            .of(Camp::Iraq)
            .filter(|one| !one.disrupted)
            .for_each(|one| stacks.entry(one.hex).or_default().push(one.id));
        parties.extend(stacks.into_values().filter(|units| units.len() > 1));
        while position.command > 0 {
            let field = game.field(&position);
            let mut errands: Vec<Errand> =
                parties.iter().filter_map(|units| command.errand(&field, units)).collect();
            errands.order_by(|one| Reverse(one.merit / one.units.len() as i32));
            parties =
                errands.iter().skip(1).take(SHORT_LIST).map(|one| one.units.clone()).collect();
            let Some(errand) = errands.first() else { break };
            command.cutters += i32::from(command.lifeline.is_touched_from(&field, errand.to));
            command.invaders += i32::from(field.spot(errand.to).country == Country::Kuwait);
            match field.survivors(&errand.units)[..] {
                [Piece { id: unit, disrupted: true, .. }] => {
                    plan.push(Instruction::order(
                        tasks::RECOVER.order().with(&tasks::RESTING, [unit]),
                    ));
                    game.suppose(&mut position, &Move::Recover { unit });
                }
                _ => game.send(&mut position, errand, &mut plan),
            }
        }
        plan
    }
}

impl Command<'_> {
    /// What it is worth to have a stack in a hex, ready to fight.
    fn post(&self, field: &Field<'_>, stack: &[Piece<'_>], hex: Hex) -> i32 {
        let (campaign, points) = (self.campaign, field.worth(hex));
        let turns_left = field.turns_left();
        let garrison = || {
            let is_other =
                |one: &&Piece<'_>| one.hex == hex && stack.iter().all(|own| own.id != one.id);
            let solidity =
                |one: &Piece<'_>| i32::from(one.factors.1) + 2 * i32::from(field.steps(one));
            let there: i32 = field.pieces().iter().filter(is_other).map(solidity).sum();
            let added: i32 = stack.iter().map(solidity).sum();
            let range = field
                .of(Camp::Coalition)
                .map(|one| one.hex.distance(hex))
                .min()
                .unwrap_or(99)
                .clamp(3, 30) as i32;
            let weight = if points > 2 { campaign.capital } else { campaign.caution };
            points * weight * added / (there + added + 6) * 8 / (range + 5)
        };
        let cut = self.lifeline.is_touched_from(field, hex) && turns_left > 0;
        let cut = i32::from(cut)
            * if self.lifeline.hexes.contains(&hex) { 150 } else { 60 }
            * campaign.line
            / 100
            / (1 + self.cutters);
        let invades = field.spot(hex).country == Country::Kuwait
            && (self.invaders == 0 || stack.iter().any(|one| field.is_in_kuwait(one)));
        cut + i32::from(invades) * 2 * POINT
            + if points > 0 && turns_left > 0 { garrison() } else { 0 }
    }

    /// For a unit with nothing in reach: getting nearer to the line or to a place that scores.
    fn approach(&self, field: &Field<'_>, hex: Hex) -> i32 {
        let places = field.game.charts.victory.places.iter();
        places
            .map(|prize| 4 * i32::from(prize.points) - 2 * prize.hex.distance(hex) as i32)
            .max()
            .unwrap_or(0)
    }

    fn errand(&self, field: &Field<'_>, units: &[UnitId]) -> Option<Errand> {
        if units.iter().any(|id| field.position.moved.contains(id))
            || units.len() > field.position.command as usize
        {
            return None;
        }
        let (stack, units) = (field.survivors(units), units.to_vec());
        let lead = stack.first()?;
        let staying = self.post(field, &stack, lead.hex);
        if lead.disrupted {
            let is_near = field.of(Camp::Coalition).any(|one| one.hex.distance(lead.hex) <= 5)
                || field.could_invade(lead);
            let merit = staying / 3 + i32::from(is_near) * (10 + 4 * i32::from(lead.factors.0));
            return field.check_recovery(lead.id).ok().map(|()| Errand {
                units,
                to: lead.hex,
                assault: None,
                merit,
            });
        }
        let (routes, counters, mut battles) =
            (field.routes(field.mover(&stack)?), counters(&stack), SortedMap::new());
        let staying = staying + self.approach(field, lead.hex);
        let open = routes.ends().filter(|(hex, _)| field.may_stop(&counters, *hex));
        let weighed = open.map(|(hex, _)| {
            let there = || stack.iter().map(|one| Piece { hex, ..*one }).collect::<Vec<_>>();
            let assaults = field
                .game
                .land
                .overland(hex)
                .filter(|next| field.has_units(*next, Camp::Coalition))
                .filter_map(|target| {
                    let stakes = battles.entry(target).or_insert_with(|| {
                        field.stakes(&stack, target, 0, field.worth(target) * POINT)
                    });
                    field.assault(&there(), target, *stakes, &[])
                });
            let assault = assaults.max_by_key(|one| one.gain);
            let retaken =
                if field.is_held_by(hex, Camp::Coalition) { field.worth(hex) * POINT } else { 0 };
            let gain = assault.map_or(0, |one| one.gain) * self.campaign.zeal / 100;
            (
                self.post(field, &stack, hex) + self.approach(field, hex) + retaken + gain
                    - staying,
                hex,
                assault,
            )
        });
        let (merit, to, assault) =
            weighed.max_by_key(|(merit, ..)| *merit).filter(|(merit, ..)| *merit > 0)?;
        Some(Errand { units, to, assault, merit })
    }
}
