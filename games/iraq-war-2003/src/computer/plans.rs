//! The autopilot. The Coalition silences the radios, bombs what stands in its way and drives
//! for the places that score. Iraq garrisons those places and strikes at weak stacks.

use std::cmp::Reverse;

use crate::actions::place::{LAYOUT, Layout, SET_UP};
use crate::actions::{attack, bomb, march, tasks};
use crate::computer::strong::Campaign;
use crate::rules::charts::Function;
use crate::rules::counters::{Camp, Plane};
use crate::rules::field::{Field, Piece, ids};
use crate::rules::moves::{Due, Move};
use crate::rules::position::{Group, PALACE, Phase, Position, Target};
use crate::{IraqWar2003, Viewpoint};
use fieldpost_rules::board::{Hex, Odds, Reach};
use fieldpost_rules::strategy::{Doctrines, Effort, Worth, doctrines};
use fieldpost_rules::{
    Computer, Condition, Id, Instruction, Side, SortedMap, Sorting, Standing, UnitId,
};

pub type Plan = Vec<Instruction>;

/// What a stack means to do.
struct Intent {
    merit: i32,
    units: Vec<UnitId>,
    path: Vec<Hex>,
    attack: Option<Hex>,
}

/// The worst odds at which the computer attacks.
const NERVE: Odds = Odds::EVEN.shifted(2);

fn camp_of(side: Side) -> Camp {
    if side == Camp::Iraq.into() { Camp::Iraq } else { Camp::Coalition }
}

fn raid(target: impl ToString, plane: &Plane) -> Instruction {
    Instruction::order(
        bomb::BOMB.order().with(&bomb::TARGET, [target]).with(&bomb::WITH, [plane.id]),
    )
}

impl<'a> Field<'a> {
    /// The boxes of one kind that have yet to be destroyed.
    pub(super) fn working_boxes(&self, kind: Function) -> impl Iterator<Item = Id> {
        let all = self.game.charts.display.boxes().filter(move |(_, one)| one.kind == kind);
        all.map(|(_, one)| one.id).filter(|id| !self.position.destroyed.contains(id))
    }

    /// Missiles and stealth aircraft go for the radios and airfields, which no gun can stop.
    fn plan_facility_raids(&self) -> Plan {
        let mut planes = self.ready(Camp::Coalition);
        planes.retain(|plane| plane.is_naval() || plane.stealth && self.position.tip);
        let (ships, stealthy): (Vec<&Plane>, Vec<&Plane>) =
            planes.into_iter().partition(|plane| plane.is_naval());
        let boxes = |kind| self.working_boxes(kind);
        // Below four radios Iraq does better with a die.
        let targets = boxes(Function::Airfield).chain(boxes(Function::Radio).skip(3));
        let palace = stealthy
            .into_iter()
            .take(usize::from(!self.position.saddam_hit))
            .map(|plane| raid(PALACE, plane));
        targets.zip(ships).map(|(id, ship)| raid(id, ship)).chain(palace).collect()
    }

    /// Aircraft that are poor at ground support bomb the strongest units near the front.
    fn plan_ground_raids(&self) -> Plan {
        let (side, enemy) = (self.position.side, self.position.side.enemy());
        let range = |piece: &Piece<'_>| {
            self.of(side)
                .filter(|own| !own.nation.is_kurdish())
                .map(|own| own.hex.distance(piece.hex))
                .min()
                .unwrap_or(0) as i32
        };
        let mut targets: Vec<_> = self
            .of(enemy)
            .filter(|piece| !piece.disrupted && self.check_target(Target::Unit(piece.id)).is_ok())
            .collect();
        // A disrupted unit has no zone of control with which to cut the supply line.
        let on_the_line = |piece: &Piece<'_>| {
            self.game.land.overland(piece.hex).any(|next| {
                self.position.control.contains_key(&next)
                    && self.is_held_by(next, side)
                    && !self.has_units(next, side)
            })
        };
        targets.order_by(|piece| {
            2 * range(piece).max(6)
                - i32::from(piece.factors.1)
                - 3 * self.worth(piece.hex)
                - 30 * i32::from(on_the_line(piece))
        });
        let mut planes = self.safe_planes();
        planes.retain(|plane| plane.bombing() > 0 && plane.support() < 2);
        targets.iter().zip(planes).map(|(piece, plane)| raid(piece.id, plane)).collect()
    }

    /// The ready aircraft that no enemy fighter outclasses.
    fn safe_planes(&self) -> Vec<&'a Plane> {
        let side = self.position.side;
        let danger = self.ready(side.enemy()).iter().map(|plane| plane.air()).max().unwrap_or(0);
        let mut planes = self.ready(side);
        planes.retain(|plane| plane.stealth || plane.air() >= danger);
        planes
    }

    fn supporter(&self, stack: &[Piece<'_>], hex: Hex) -> Option<UnitId> {
        let (side, combatants) = (self.position.side, self.combatants(&ids(stack), hex));
        let able = self.safe_planes().into_iter().filter(|plane| {
            self.check_support(side, Group::supporting(plane.id), &combatants).is_ok()
        });
        able.max_by_key(|plane| (plane.support(), plane.air())).map(|plane| plane.id)
    }

    /// How much a side wants a stack in a hex: on a place that scores, or on the way to one.
    fn appeal(&self, stack: &[Piece<'_>], hex: Hex, goals: &[(Hex, i32)], lines: &Reach) -> i32 {
        let Some(first) = stack.first() else { return 0 };
        let pull = goals
            .iter()
            .map(|(goal, worth)| {
                worth - 4 * goal.distance(hex) as i32 + 14 * i32::from(*goal == hex)
            })
            .max()
            .unwrap_or(0);
        let adrift = self.flies(first)
            && !self.game.land.overland(hex).any(|next| lines.cost(next).is_some());
        pull + self.cover(hex) + 3 * i32::from(self.spot(hex).road) - 24 * i32::from(adrift)
    }

    /// The places that a stack might make for, each with its pull.
    fn goals(&self, stack: &[Piece<'_>]) -> Vec<(Hex, i32)> {
        let Some(first) = stack.first() else { return Vec::new() };
        let (camp, strength) =
            (first.camp, stack.iter().map(|piece| u32::from(piece.factors.0)).sum::<u32>());
        let pull = |hex: Hex, points: i32| {
            let others = self.stack(hex).into_iter().filter(|piece| {
                piece.hex != first.hex || stack.iter().all(|own| own.id != piece.id)
            });
            let others: Vec<_> = others.collect();
            let defense: u32 = others.iter().map(|piece| self.defense_value(piece)).sum();
            let threatened = self.of(camp.enemy()).any(|enemy| enemy.hex.distance(hex) <= 4);
            match (self.is_held_by(hex, camp), camp) {
                (false, _) if others.is_empty() => Some(30 + 6 * points),
                (false, Camp::Coalition) => {
                    Some(10 + 6 * points - 30 * i32::from(strength < 2 * defense))
                }
                (true, Camp::Coalition) => {
                    (others.is_empty() && threatened && strength <= 8).then_some(16 + 6 * points)
                }
                (true, Camp::Iraq) => self.has_room(stack, hex).then_some(
                    10 + 6 * points - defense as i32 + 10 * i32::from(others.is_empty()),
                ),
                (false, Camp::Iraq) => None,
            }
        };
        let prizes = self.game.charts.victory.places.iter();
        prizes
            .filter_map(|prize| Some((prize.hex, pull(prize.hex, prize.points.into())?)))
            .collect()
    }

    fn intent(&self, units: &[UnitId]) -> Option<Intent> {
        let (stack, mover) = self.able(units).ok()?;
        // Kurds are too weak to leave a city of theirs and win it back.
        if stack.iter().any(|piece| piece.nation.is_kurdish() && self.worth(piece.hex) > 0) {
            return None;
        }
        let (routes, mut goals, first) = (self.routes(mover), self.goals(&stack), *stack.first()?);
        let lines = self.supply_lines(&Piece { hex: self.game.land.kuwait_city, ..first });
        // Troops near a break in their supply line go back and close it.
        if first.nation.is_western() && !self.flies(&first) && lines.cost(first.hex).is_none() {
            let nearest =
                lines.hexes().map(|(hex, _)| hex).min_by_key(|hex| hex.distance(first.hex));
            goals.extend(nearest.map(|hex| (hex, 70)));
        }
        let staying = self.appeal(&stack, mover.start, &goals, &lines);
        let mut helpers = SortedMap::new();
        let open = routes.ends().map(|(hex, _)| hex).filter(|hex| {
            self.spot(*hex).is_land()
                && (!self.has_units(*hex, first.camp) || self.has_room(&stack, *hex))
        });
        let weighed = open.map(|hex| {
            let there: Vec<_> = stack.iter().map(|piece| Piece { hex, ..*piece }).collect();
            let attacks = self.targets(hex).into_iter().filter_map(|target| {
                let support =
                    *helpers.entry(target).or_insert_with(|| self.supporter(&stack, target));
                let margin =
                    self.assess(&there, target, [support, None]).column.columns_above(NERVE);
                (margin >= 0).then(|| (10 + 2 * margin.min(4) + 10 * self.worth(target), target))
            });
            let (gain, attack) = attacks.max().unzip();
            (self.appeal(&stack, hex, &goals, &lines) - staying + gain.unwrap_or(0), hex, attack)
        });
        let (merit, hex, attack) = weighed.max().filter(|(merit, ..)| *merit > 0)?;
        Some(Intent { merit, units: units.to_vec(), path: routes.path(hex)?, attack })
    }

    /// Coalition units keep to their stacks, ground troops first. Iraqis act singly.
    fn parties(&self) -> Vec<Vec<UnitId>> {
        let mut parties = SortedMap::<_, Vec<UnitId>>::new();
        for piece in self.of(self.position.side).filter(|piece| self.able(&[piece.id]).is_ok()) {
            let alone = (piece.camp == Camp::Iraq).then_some(piece.id);
            parties.entry((self.flies(&piece), piece.hex, alone)).or_default().push(piece.id);
        }
        parties.into_values().collect()
    }
}

impl IraqWar2003 {
    fn plan_operations(&self, start: &Position) -> Plan {
        let (mut position, mut plan) = (start.clone(), Plan::new());
        let field = self.field(start);
        let mut parties = field.parties();
        if start.side == Camp::Iraq {
            // Points are few: the best moves first, and first of all the defenders of the capital.
            parties.order_by(|units| Reverse(field.intent(units).map(|intent| intent.merit)));
            let shaken =
                field.of(Camp::Iraq).filter(|piece| piece.disrupted && field.worth(piece.hex) > 1);
            for unit in shaken.map(|piece| piece.id).take(2) {
                if self.suppose(&mut position, &Move::Recover { unit }) {
                    plan.push(Instruction::order(
                        tasks::RECOVER.order().with(&tasks::RESTING, [unit]),
                    ));
                }
            }
        }
        for units in parties {
            let Some(Intent { units, path, attack, .. }) = self.field(&position).intent(&units)
            else {
                continue;
            };
            if let Some(end) = path.last() {
                // If the dice have left the way blocked, the stack goes as far as it can.
                let to = [end].into_iter().chain(path.iter().rev().skip(1).take(4));
                plan.push(Instruction::order(
                    march::MOVE.order().with(&march::UNITS, &units).with(&march::TO, to),
                ));
                self.suppose(&mut position, &Move::March { units: units.clone(), path });
            }
            let field = self.field(&position);
            let stack = field.survivors(&units);
            let Some(hex) = attack else { continue };
            let strike = field.supporter(&stack, hex);
            let order = attack::ATTACK
                .order()
                .with(&attack::TARGET, [hex])
                .with(&attack::WITH, &units)
                .with(&attack::SUPPORT, strike);
            plan.push(
                Instruction::order(order)
                    .only_if(Condition { odds_at_least: Some(NERVE), ..Condition::default() }),
            );
            self.suppose(
                &mut position,
                &Move::Attack { units, hex, group: Group { strike, fighter: None }, more: false },
            );
        }
        plan
    }
}

impl Computer for IraqWar2003 {
    fn advise(&self, seat: Viewpoint<'_>) -> Plan {
        let field = self.field(seat.position);
        match field.due() {
            Some(Due::Phase(Phase::SetUp | Phase::Reinforcement)) => {
                vec![Instruction::order(SET_UP.order().set(&LAYOUT, Layout::Suggested))]
            }
            Some(Due::Phase(_)) if !seat.position.missions.is_empty() => Plan::new(),
            Some(Due::Phase(Phase::FacilityBombing)) => field.plan_facility_raids(),
            Some(Due::Phase(Phase::GroundBombing)) => field.plan_ground_raids(),
            Some(Due::Phase(Phase::Operations)) => self.plan_operations(seat.position),
            _ => Plan::new(),
        }
    }

    fn advise_standing(&self, _: Viewpoint<'_>) -> Vec<Standing> {
        vec![Standing::always("retreat", "hold")]
    }

    fn doctrines(&self, seat: Viewpoint<'_>) -> Doctrines<Self> {
        doctrines(Campaign::all(camp_of(seat.side)))
    }

    fn effort(&self, seat: Viewpoint<'_>) -> Effort {
        Campaign::effort(seat.position)
    }

    fn worth(&self, position: &Position, _: &Self::Secrets, side: Side) -> Worth {
        self.field(position).outlook(camp_of(side))
    }
}
