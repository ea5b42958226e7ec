//! Netwar chits: the hands, which are secret, and their play, which is not (20.0, 25.2, 27.10, 27.12).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::charts::{Column, Crt};
use crate::rules::counters::Role;
use crate::rules::field::{Field, ids};
use crate::rules::moves::{Move, Purse, Tally};
use crate::rules::position::{Attack, Battle, Cause, Fate, Phase, Pick, Position, Step, Unit};
use crate::rules::regions::Spot;
use crate::rules::rulings::{Reason, Ruling};
use crate::rules::sides::{BySide, Camp};
use crate::{DecisionIraq, Tabletop, Viewpoint};
use fieldpost_rules::chance::{take, without};
use fieldpost_rules::fault::require;
use fieldpost_rules::words::list;
use fieldpost_rules::{Better, Dice, Die, Fault, Id, Sorting, UnitId};

/// In the order of their ids, which is the order of a pool.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
pub enum Chit {
    #[strum(to_string = "Black Ops")]
    BlackOps,
    Fatwa,
    #[strum(to_string = "InfoWar")]
    Infowar,
    #[strum(to_string = "ISR")]
    Isr,
    #[strum(to_string = "Leader Node")]
    LeaderNode,
    #[strum(to_string = "Tactical Edge")]
    TacticalEdge,
}

impl Chit {
    pub fn negator(camp: Camp) -> Self {
        if camp == Camp::Insurgent { Self::Fatwa } else { Self::BlackOps }
    }
}

/// What a chit is played for (20.5).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "for", rename_all = "kebab-case")]
pub enum Use {
    TacticalEdge,
    Infowar,
    /// ISR opens the Kinetic table against a region's underground.
    Kinetic {
        region: Id,
    },
    Examine,
    Promote {
        unit: UnitId,
    },
    Recruit {
        unit: UnitId,
        at: Spot,
    },
    /// A precision strike (27.10).
    Pgm {
        unit: UnitId,
        column: Column,
    },
    Hyperwar {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        information: Option<Tally>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        defection: Option<Id>,
    },
}

const HYPERWAR_CHITS: [Chit; 3] = [Chit::Infowar, Chit::Isr, Chit::LeaderNode];

impl Use {
    pub fn chits(&self) -> &'static [Chit] {
        match self {
            Self::TacticalEdge => &[Chit::TacticalEdge],
            Self::Infowar => &[Chit::Infowar],
            Self::Kinetic { .. } | Self::Examine | Self::Pgm { .. } => &[Chit::Isr],
            Self::Promote { .. } | Self::Recruit { .. } => &[Chit::LeaderNode],
            Self::Hyperwar { .. } => &HYPERWAR_CHITS,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Secrets {
    /// The Netwar chits that each side holds.
    pub hands: BySide<Vec<Chit>>,
    /// The chits that each side has seen in the other's hand and not yet seen played.
    pub seen: BySide<Vec<Chit>>,
}

impl Secrets {
    pub fn known_to(&self, camp: Camp) -> Self {
        let mut known = Self::default();
        known.hands[camp].clone_from(&self.hands[camp]);
        known.seen[camp].clone_from(&self.seen[camp]);
        known
    }
}

pub fn holds(seat: Viewpoint<'_>, chit: Chit) -> bool {
    seat.known.hands[Camp::from(seat.side)].contains(&chit)
}

pub fn holds_hyperwar_chits(seat: Viewpoint<'_>) -> bool {
    HYPERWAR_CHITS.iter().all(|chit| holds(seat, *chit))
}

/// Whether the mover holds the chits that a move shows.
pub fn check_hand(seat: Viewpoint<'_>, play: &Move) -> Result<(), Fault> {
    let shown = match play {
        Move::Play { effect } => effect.chits(),
        Move::Negate => &[Chit::negator(seat.side.into())],
        _ => &[],
    };
    for chit in shown {
        require!(holds(seat, *chit), "20.4", "you hold no {chit} chit");
    }
    Ok(())
}

impl DecisionIraq {
    fn pool(&self, camp: Camp, hand: &[Chit]) -> Vec<Chit> {
        without(self.counters.chits[camp].clone(), hand.iter().copied())
    }

    /// Deals the enemy a hand of the right size, which has whatever this side has seen of it.
    pub(crate) fn guess_hands(&self, seat: Viewpoint<'_>, dice: &mut dyn Dice) -> Secrets {
        let (mut secrets, camp) = (seat.known.clone(), Camp::from(seat.side));
        let mut hand = secrets.seen[camp].clone();
        let mut pool = self.pool(camp.enemy(), &hand);
        while hand.len() < seat.position.chits[camp.enemy()].into() && !pool.is_empty() {
            hand.push(pool.remove(dice.index(pool.len())));
        }
        hand.put_in_order();
        secrets.hands[camp.enemy()] = hand;
        secrets
    }

    /// 20.3, 20.4.
    pub(crate) fn draw_chits(
        &self,
        position: &mut Position,
        side: Camp,
        wanted: u8,
        table: &mut Tabletop<'_>,
    ) {
        if wanted == 0 {
            return;
        }
        let in_pool = (self.counters.chits[side].len() as u8).saturating_sub(position.chits[side]);
        let count = wanted.min(in_pool);
        position.chits[side] += count;
        table.rule(Ruling::Drew { side, count, holds: position.chits[side] });
        table.conceal(|secrets, hidden| {
            let mut pool = self.pool(side, &secrets.hands[side]);
            let drawn: Vec<Chit> =
                (0..count).filter_map(|_| hidden.draw(&mut pool, "chit")).collect();
            hidden.tell(side, format!("You draw {}.", list(&drawn)));
            secrets.hands[side].extend(drawn);
            secrets.hands[side].put_in_order();
        });
    }

    /// Nobody has more to say: the chit takes effect, unless the last word negated it.
    pub(crate) fn settle_counterplay(
        &self,
        position: &mut Position,
        side: Camp,
        effect: Use,
        negated: bool,
        table: &mut Tabletop<'_>,
    ) {
        let battle = position.battle.iter_mut();
        match effect {
            _ if negated => table.rule(Ruling::Negated { chits: effect.chits().to_vec() }),
            Use::TacticalEdge => battle.for_each(|battle| battle.tactical_edge[side] = true),
            Use::Infowar => battle.for_each(|battle| battle.infowar = true),
            Use::Kinetic { region } => drop(position.done.isr.insert(region)),
            Use::Examine => position.show_hand(side.enemy(), table),
            Use::Promote { unit } => {
                self.meet_fate(position, &[unit], Fate::Raise, Cause::LeaderNode, table);
            }
            Use::Recruit { unit, at } => {
                position.units.insert(unit, Unit { at, level: 1 });
                position.done.mobilized.insert(unit);
                table.rule(Ruling::Arrived { unit, level: 1, at, cause: Cause::LeaderNode });
            }
            Use::Pgm { unit, column } => position.launch_pgm(unit, column, table),
            Use::Hyperwar { information, defection } => {
                self.wage_hyperwar(position, information, defection, table);
            }
        }
    }

    /// 27.12.
    fn wage_hyperwar(
        &self,
        position: &mut Position,
        information: Option<Tally>,
        defection: Option<Id>,
        table: &mut Tabletop<'_>,
    ) {
        let side = position.phasing;
        let die = Die::six("hyperwar").favouring(side, Better::High);
        if let Some(tally) = information {
            let rolls = vec![table.roll(die), table.roll(die)];
            let total = rolls.iter().sum::<u32>() as i32;
            table.rule(Ruling::Information { rolls });
            let (index, points) =
                if tally == Tally::Add { (side, total) } else { (side.enemy(), -total) };
            position.score(index, points, Reason::Hyperwar, Vec::new(), table);
        }
        if let Some(region) = defection.filter(|_| position.defeated().is_none()) {
            let roll = table.roll(die);
            table.rule(Ruling::Defection { region, roll });
            let (among, count) = (self.field(position).waverers(region), roll as usize);
            let (side, cause) = (side.enemy(), Cause::Defection);
            position.schedule([Step::Pick(Pick {
                side,
                fate: Fate::Eliminate,
                cause,
                count,
                among,
            })]);
        }
    }

    /// Puts a militia of the side that won it over where a defector stood (27.12).
    pub(crate) fn replace_defector(
        &self,
        position: &mut Position,
        side: Camp,
        level: u8,
        at: Spot,
        table: &mut Tabletop<'_>,
    ) {
        let field = self.field(position);
        let mut kinds = self.counters.kinds.iter();
        let kind = kinds.find(|kind| kind.camp() == side && kind.is_iraqi_militia());
        let kind = kind.filter(|kind| field.check_entry(kind, &[], at.region).is_ok());
        let spare = kind.and_then(|of| field.spare_ids(of).next().zip(field.best_level(of, level)));
        if let Some((unit, level)) = spare {
            position.units.insert(unit, Unit { at, level });
            table.rule(Ruling::Arrived { unit, level, at, cause: Cause::Defection });
        }
    }
}

impl Position {
    /// Returns chits to the pool (20.5).
    fn discard(&mut self, side: Camp, chits: &[Chit], table: &mut Tabletop<'_>) {
        self.chits[side] = self.chits[side].saturating_sub(chits.len() as u8);
        table.conceal(|secrets, _| {
            for chit in chits {
                take(&mut secrets.hands[side], chit);
                take(&mut secrets.seen[side.enemy()], chit);
            }
        });
    }

    pub fn play_chit(&mut self, side: Camp, effect: Use, table: &mut Tabletop<'_>) {
        self.discard(side, effect.chits(), table);
        table.rule(Ruling::Played { side, chits: effect.chits().to_vec(), effect: effect.clone() });
        self.schedule([Step::Counterplay { side, effect, negated: false }]);
    }

    pub fn negate(&mut self, side: Camp, table: &mut Tabletop<'_>) {
        let chit = Chit::negator(side);
        self.discard(side, &[chit], table);
        table.rule(Ruling::Negation { side, chit });
    }

    /// 25.2.
    pub fn show_hand(&self, holder: Camp, table: &mut Tabletop<'_>) {
        let by = holder.enemy();
        table.rule(Ruling::HandSeen { by });
        table.conceal(|secrets, hidden| {
            secrets.seen[by] = secrets.hands[holder].clone();
            hidden.tell(by, format!("The {holder} holds {}.", list(&secrets.hands[holder])));
        });
    }

    /// 27.101. The target can still be attacked in the usual way (27.103).
    fn launch_pgm(&mut self, unit: UnitId, column: Column, table: &mut Tabletop<'_>) {
        if let Some(target) = self.units.get(&unit).map(|unit| unit.at) {
            let (attackers, defenders) = (Vec::new(), vec![unit]);
            let attack =
                Attack { target, table: Crt::Kinetic, attackers, defenders, suicide: false };
            self.begin_battle(Battle::of(attack));
            self.done.struck = Some(target.region);
            self.strike(column, table);
        }
    }
}

impl Field<'_> {
    /// The enemy militia in a region that could defect (27.12).
    pub fn waverers(&self, region: Id) -> Vec<UnitId> {
        ids(self.within(self.phasing().enemy(), region).filter(|one| one.kind.is_iraqi_militia()))
    }

    /// The public conditions on playing a chit in one's own phase.
    pub fn check_use(&self, effect: &Use) -> Result<(), Fault> {
        let camp = self.phasing();
        let held = usize::from(self.position.chits[camp]);
        require!(held >= effect.chits().len(), "20.4", "you do not hold {}", list(effect.chits()));
        match (self.position.phase, effect) {
            (Phase::Conflict, Use::Examine) => Ok(()),
            (Phase::Conflict, Use::Kinetic { region }) => self.game.check_region(*region),
            (Phase::Conflict, Use::Pgm { unit, column }) => self.check_pgm(*unit, *column),
            (Phase::Mobilization, Use::Promote { unit }) => {
                for piece in self.commanded(camp, &[*unit])? {
                    require!(piece.kind.is_conventional(), "21.2", "{unit} has no levels");
                    let level = piece.level + 1;
                    let spare = self.has_counter(piece.kind, level);
                    require!(spare, "8.2", "no counter of level {level} is there for {unit}");
                }
                Ok(())
            }
            (Phase::Mobilization, Use::Recruit { unit, at }) => {
                let kind = self.game.counters.kind_of(*unit)?;
                let fits = kind.camp() == camp && kind.role == Role::Militia;
                require!(fits, "20.5", "a Leader Node places only friendly militia");
                self.check_recruitment(kind, *at)?;
                self.check_site(kind, at.region)?;
                self.entry_level(kind, Purse::Netwar)?;
                self.check_vacant(*unit)
            }
            (Phase::Hyperwar, Use::Hyperwar { information, defection }) => {
                require!(information.is_some() || defection.is_some(), "27.12", "choose an action");
                let bare = defection.filter(|region| self.waverers(*region).is_empty());
                require!(bare.is_none(), "27.12", "that region has no enemy Iraqi militia");
                Ok(())
            }
            _ => Err(self.position.not_now()),
        }
    }

    /// 27.101, 27.103.
    fn check_pgm(&self, unit: UnitId, column: Column) -> Result<(), Fault> {
        let allowed = self.game.options.pgm && self.phasing() == Camp::Counterinsurgent;
        require!(allowed, "27.10", "precision strikes need the `pgm` option and airstrikes");
        let done = &self.position.done;
        for piece in self.commanded(Camp::Insurgent, &[unit])? {
            let region = piece.at.region;
            self.check_air_target(piece.at, Crt::Kinetic)?;
            self.check_region_open(region)?;
            let early = !done.regions.contains(&region) || done.struck == Some(region);
            require!(early, "27.103", "a precision strike comes before other combat in its region");
        }
        self.check_column(column)
    }
}
