//! Who may and must attack whom, and at what odds (14.0, 15.0, 21.0, 23.3, 27.6, 27.7, 27.92).

use serde::{Deserialize, Serialize};

use crate::rules::charts::{Column, Crt};
use crate::rules::counters::Role;
use crate::rules::field::{Field, Piece, ids};
use crate::rules::position::{Attack, Battle};
use crate::rules::regions::Spot;
use crate::rules::sides::{BySide, Camp};
use fieldpost_rules::fault::require;
use fieldpost_rules::stored::is_default;
use fieldpost_rules::words::list;
use fieldpost_rules::{Fault, Id, SortedMap, UnitId};

/// A conflict worked out as far as its column (14.6).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Assessment {
    /// The attacker.
    pub side: Camp,
    pub target: Spot,
    pub table: Crt,
    /// Each unit's conflict rating, before doubling.
    pub attackers: SortedMap<UnitId, u8>,
    pub defenders: SortedMap<UnitId, u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub suicide: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tactical_edge: BySide<bool>,
    pub attack: u32,
    pub defense: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub airstrike: bool,
    pub column: Column,
    /// Who takes the points, once the die is rolled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winner: Option<Camp>,
}

impl<'a> Field<'a> {
    pub fn assess(&self, battle: &Battle) -> Assessment {
        let Attack { target, table, suicide, .. } = battle.attack;
        let side = self.phasing();
        let force = |units: &[UnitId], camp: Camp| {
            let pieces = self.present(units);
            let strength = |piece: &&Piece<'_>| {
                let bomber = suicide && piece.is(Role::Ansar); // 27.6
                u32::from(piece.face.conflict) << u32::from(bomber || battle.tactical_edge[camp])
            };
            let ratings = pieces.iter().map(|piece| (piece.id, piece.face.conflict)).collect();
            (ratings, pieces.iter().map(strength).sum())
        };
        let (attackers, attack) = force(&battle.attack.attackers, side);
        let (defenders, defense) = force(&battle.attack.defenders, side.enemy());
        let by_odds = self.game.charts.grid(table).column(attack, defense);
        Assessment {
            side,
            target,
            table,
            attackers,
            defenders,
            suicide,
            tactical_edge: battle.tactical_edge,
            attack,
            defense,
            airstrike: battle.airstrike.is_some(),
            column: battle.column.or(battle.airstrike).unwrap_or(by_odds),
            winner: None,
        }
    }

    /// The enemy units in a spot that have not been attacked there (14.5, 16.46).
    pub fn defenders(&self, target: Spot) -> Vec<&Piece<'a>> {
        let enemies = self.stack(self.phasing().enemy(), target);
        enemies.filter(|piece| !self.position.done.defended.contains(&piece.id)).collect()
    }

    /// Each unit attacks the open at most once, then the underground at most once (14.4).
    pub fn able_to_attack(&self, target: Spot) -> Vec<&Piece<'a>> {
        let done = &self.position.done;
        let spent = |id| {
            done.attacked_underground.contains(id)
                || !target.underground && done.attacked_open.contains(id)
        };
        let own = self.stack(self.phasing(), Spot::open(target.region));
        own.filter(|piece| !spent(&piece.id)).collect()
    }

    /// All combat in one region comes before any in the next (14.4).
    pub fn check_region_open(&self, region: Id) -> Result<(), Fault> {
        let Some((&current, finished)) = self.position.done.regions.split_last() else {
            return Ok(());
        };
        let name = self.name(region);
        require!(!finished.contains(&region), "14.4", "the fighting in {name} is finished");
        let free = current == region || self.owed_in(current).is_none();
        require!(free, "14.4", "the fighting in {} must be finished first", self.name(current));
        Ok(())
    }

    fn check_target(&self, target: Spot) -> Result<(), Fault> {
        let (camp, region, name) = (self.phasing(), target.region, self.name(target.region));
        if !self.in_the_open(camp, region) {
            let hidden = self.within(camp, region).next().is_some();
            require!(!hidden, "17.61", "your units in {name} are underground, and cannot attack");
            return Err(Fault::against("14.1", format!("you have no unit in {name}")));
        }
        if target.underground && self.in_the_open(camp.enemy(), region) {
            let mut own = self.stack(camp, Spot::open(region));
            let unseen = own.all(|piece| !piece.kind.is_conventional()); // 21.5
            require!(unseen, "15.1", "the enemy must first be cleared from the open in {name}");
        }
        let place = || self.game.label(target);
        let manned = self.stack(camp.enemy(), target).next().is_some();
        if !manned && !target.underground && self.within(camp.enemy(), region).count() > 0 {
            return Err(Fault::against("14.3", format!("the enemy in {name} is all underground"))
                .help(format!("attack \"{name} underground\"")));
        }
        require!(manned, "14.1", "no enemy unit is in {}", place());
        let fresh = !self.defenders(target).is_empty();
        require!(fresh, "14.5", "the enemy in {} has already been attacked", place());
        let able = !self.able_to_attack(target).is_empty();
        require!(able, "14.4", "every unit that could attack {} has done so", place());
        Ok(())
    }

    /// The spots that can be attacked now.
    pub fn targets(&self) -> impl Iterator<Item = Spot> {
        let manned = self.game.regions().filter(|id| self.in_the_open(self.phasing(), *id));
        let open = manned.filter(|id| self.check_region_open(*id).is_ok());
        open.flat_map(|id| [Spot::open(id), Spot::under(id)]).filter(|target| {
            !self.defenders(*target).is_empty() && self.check_target(*target).is_ok()
        })
    }

    /// The units that must join an attack: in the open, every conventional unit
    /// of a side that has no base there (14.4, 21.3, 23.3).
    pub fn bound_to_attack(&self, target: Spot) -> Vec<UnitId> {
        let free = target.underground || self.has_base(self.phasing(), target.region);
        let able = self.able_to_attack(target);
        ids(able.into_iter().filter(|piece| !free && piece.kind.is_conventional()))
    }

    /// The attack that must still be made in a region (14.3, 27.71).
    pub fn owed_in(&self, region: Id) -> Option<Spot> {
        let divided = self.position.done.divided.filter(|spot| spot.region == region);
        let open = Some(Spot::open(region)).filter(|spot| {
            !self.defenders(*spot).is_empty() && !self.bound_to_attack(*spot).is_empty()
        });
        divided.into_iter().chain(open).find(|spot| self.check_target(*spot).is_ok())
    }

    /// Every attack that must still be made, the region being fought in first.
    pub fn owed(&self) -> impl Iterator<Item = Spot> {
        let fought = &self.position.done.regions;
        let others = self.game.regions().filter(|region| !fought.contains(region));
        fought.last().copied().into_iter().chain(others).filter_map(|region| self.owed_in(region))
    }

    pub fn check_conflicts_fought(&self) -> Result<(), Fault> {
        let owed: Vec<String> = self.owed().map(|spot| self.game.label(spot)).collect();
        require!(owed.is_empty(), "14.3", "you must still attack in {}", list(&owed));
        Ok(())
    }

    /// 27.92, 27.93.
    fn is_supplied(&self, piece: &Piece<'_>) -> bool {
        let (camp, region) = (piece.camp(), piece.at.region);
        let serves = |next| self.has_base(camp, next) && !self.in_the_open(camp.enemy(), next);
        let by_air = || {
            let range = self.game.map.routes(region, piece.face.movement.into(), |_, _, _| true);
            range.into_keys().any(|region| self.has_fob(region))
        };
        !self.game.options.logistics
            || self.has_base(camp, region)
            || self.game.map.around(region).any(|(next, _)| serves(next))
            || camp == Camp::Counterinsurgent && piece.face.infiltrates && by_air()
    }

    /// Whether a unit may use the Kinetic table (15.2, 17.63, 21.4, 27.92).
    pub fn check_kinetic(&self, piece: &Piece<'_>, target: Spot) -> Result<(), Fault> {
        let (id, scouted) = (piece.id, self.position.done.isr.contains(&target.region));
        if target.underground && piece.kind.is_conventional() && !scouted {
            let message = format!("{id} cannot use the Kinetic table against the underground");
            let help = "attack with unconventional units only, or add `play = \"isr\"`";
            return Err(Fault::against("15.2", message).help(help));
        }
        require!(self.is_supplied(piece), "27.92", "{id} is too far from a base to use Kinetic");
        Ok(())
    }

    pub fn check_attack(&self, attack: &Attack) -> Result<(), Fault> {
        let (camp, target) = (self.phasing(), attack.target);
        self.check_target(target)?;
        self.check_region_open(target.region)?;
        let (able, place) = (ids(self.able_to_attack(target)), self.game.label(target));
        let attackers = self.commanded(camp, &attack.attackers)?;
        require!(!attackers.is_empty(), "14.6", "an attack needs at least one unit");
        for piece in &attackers {
            let id = piece.id;
            require!(piece.at.region == target.region, "14.1", "{id} is in another region");
            require!(!piece.at.underground, "17.61", "{id} is underground, and cannot attack");
            require!(able.contains(&id), "14.4", "{id} has already made its attack");
            if attack.table == Crt::Kinetic {
                self.check_kinetic(piece, target)?;
            }
        }
        let mut absent = self.bound_to_attack(target);
        absent.retain(|id| !attack.attackers.contains(id));
        require!(absent.is_empty(), "14.4", "{} must join the attack on {place}", list(&absent));

        let all = ids(self.defenders(target));
        self.commanded(camp.enemy(), &attack.defenders)?;
        let there = attack.defenders.iter().all(|id| all.contains(id));
        require!(
            there && !attack.defenders.is_empty(),
            "14.5",
            "{place} has {} to attack",
            list(&all)
        );
        if attack.defenders.len() < all.len() {
            let divides = self.game.options.base_coordination;
            require!(divides, "14.4", "all the enemy units in {place} defend together");
            require!(self.has_base(camp, target.region), "27.7", "dividing an attack needs a base");
            let in_reserve = attackers.len() < able.len();
            require!(in_reserve, "27.71", "a unit must be left to attack the other defenders");
        }
        if let Some(owed) = self.position.done.divided.filter(|spot| *spot != target) {
            let clear = self.owed_in(owed.region) != Some(owed);
            require!(clear, "27.71", "the divided attack must be finished first");
        }
        if attack.suicide {
            require!(self.game.options.suicide_bombers, "27.6", "this game has no suicide attacks");
            let bombers = attackers.iter().any(|piece| piece.is(Role::Ansar));
            require!(bombers, "27.6", "a suicide attack needs an Ansar brigade");
        }
        Ok(())
    }

    /// An attack by every unit that can use the table. A base joins only if it is alone.
    pub fn full_attack(&self, target: Spot, table: Crt) -> Attack {
        let mut attackers = self.able_to_attack(target);
        let bound = self.bound_to_attack(target);
        let mut narrow = |keep: &dyn Fn(&Piece<'_>) -> bool| {
            if attackers.iter().any(|piece| keep(piece)) {
                attackers.retain(|piece| keep(piece) || bound.contains(&piece.id));
            }
        };
        narrow(&|piece| table != Crt::Kinetic || self.check_kinetic(piece, target).is_ok());
        narrow(&|piece| !piece.is(Role::Base));
        let (attackers, defenders) = (ids(attackers), ids(self.defenders(target)));
        Attack { target, table, attackers, defenders, suicide: false }
    }
}
