//! What a position that players have corrected must share with those that play reaches.

use crate::rules::counterattack::IRAQI_STACK;
use crate::rules::counters::{Arm, Asset, Pool, Role, Unit};
use crate::rules::field::{Field, all_differ};
use crate::rules::position::{Phase, Position, Step};
use crate::rules::spaces::Terrain;
use fieldpost_rules::correction::{each, keeps_secrets};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, Id, SortedSet, UnitId};

impl Field<'_> {
    pub fn check_correction(self, before: Field<'_>) -> Result<(), Fault> {
        let Position { turn, phase, .. } = self.position;
        require!(*turn == 1 || !phase.is_set_up(), "43.4", "the set-up belongs to turn 1");
        self.check_hidden(before)?;
        self.forces().try_for_each(|(unit, at)| self.check_standing(unit, at))?;
        self.check_iraqis(before)?;
        self.check_control()?;
        self.check_markers()?;
        self.check_steps()
    }

    /// A counter that the player has not seen may be one of those that lie face down (32.0).
    fn check_hidden(self, before: Field<'_>) -> Result<(), Fault> {
        let (now, was) = (self.position, before.position);
        let dealt = now.face_down.keys().all(|id| was.face_down.contains_key(id));
        keeps_secrets(dealt, "face_down", "32.0")?;
        keeps_secrets(now.hidden_targets.is_subset(&was.hidden_targets), "hidden_targets", "32.0")?;
        let seen = |position: &Position, id: UnitId| {
            position.iraqis.contains_key(&id) || position.destroyed.contains(&id)
        };
        let turned_up =
            self.game.counters.pool(Pool::Start).any(|one| seen(now, one.id) && !seen(was, one.id));
        keeps_secrets(!turned_up || now.face_down.is_empty(), "iraqis", "32.0")?;
        let unseen = self.unseen_targets();
        let found = before.unseen_targets().iter().any(|id| !unseen.contains(id));
        keeps_secrets(!found || now.hidden_targets.is_empty(), "targets", "37.2")
    }

    fn check_standing(self, unit: &Unit, at: Id) -> Result<(), Fault> {
        let (id, name, position) = (unit.id, self.name(at), self.position);
        self.check_in_use(unit)?;
        if unit.is_logistics() {
            require!(!self.is_hostile(at), "22.7", "{id} cannot stay among the enemy in {name}");
            let alone = self.units_at(at).filter(|one| one.is_logistics()).count() == 1;
            require!(alone || self.space(at).is_base(), "14.2", "{name} has two logistics units");
            let barred = unit.role == Role::CorpsLogistics && self.space(at).baghdad;
            require!(!barred, "41.2", "a corps logistics unit never enters Baghdad");
            return Ok(());
        }
        self.check_entry(unit, at)?;
        let limit = self.space(at).limit.filter(|_| self.space(at).is_base());
        let full = limit.is_some_and(|limit| self.fighters(at).count() > limit.into());
        require!(!full, "42.11", "{name} holds more units than it may");
        // A counterattacking unit stays face down until its battle begins (28.2).
        let unseen = self.face_down_at(at).next().is_some()
            && position.phase != Phase::Counterattack
            || position.hidden_targets.contains(&at);
        require!(!unseen, "32.0", "{id} would have turned up what lies face down in {name}");
        Ok(())
    }

    /// 14.6, 27.2 to 27.6.
    fn check_iraqis(self, before: Field<'_>) -> Result<(), Fault> {
        let (position, mix) = (self.position, &self.game.counters);
        for (id, at) in &position.iraqis {
            let Some(iraqi) = mix.iraqis.get(id) else { continue };
            require!(!position.destroyed.contains(id), "27.2", "{id} is on the map and destroyed");
            require!(iraqi.pool != Pool::Reinforcement, "27.4", "{id} comes only for a battle");
            require!(iraqi.arm != Arm::Deception, "27.6", "{id} is removed once it is face up");
            let home = iraqi.at.filter(|_| iraqi.pool == Pool::Garrison);
            require!(home.is_none_or(|home| home == *at), "27.6", "the garrison {id} never moves");
            let friendly = self.forces().any(|(unit, _)| unit.role == Role::Badr);
            let torn = friendly && iraqi.pool == Pool::Badr;
            require!(!torn, "27.6", "the Badr Brigade is on one side only");
        }
        let held = position.iraqis.values().chain(position.face_down.values());
        each("iraqis", held, ("14.6", "holds too many Iraqi units"), |at| {
            self.enemies(at) <= IRAQI_STACK.max(before.enemies(at))
        })?;
        each("destroyed", &position.destroyed, ("27.2", "is not an Iraqi unit that can be"), |id| {
            mix.iraqis.get(&id).is_some_and(|one| one.pool != Pool::Reinforcement)
        })
    }

    /// 6.1 to 6.3, 8.3, 14.5. Control waits for the end of the set-up, and of a battle.
    fn check_control(self) -> Result<(), Fault> {
        let position = self.position;
        let Position { controlled, taken, phase, pending, .. } = position;
        each("taken", taken, ("8.3", "is not a half of Baghdad"), |at| self.space(at).baghdad)?;
        each("controlled", controlled, ("8.3", "belongs in `taken` too"), |at| {
            !self.space(at).baghdad || taken.contains(&at)
        })?;
        if position.battle.is_none() {
            each("controlled", controlled, ("6.2", "CENTCOM does not occupy"), |at| {
                self.is_occupied(at) && !phase.is_set_up()
            })?;
            let held = ("6.1", "CENTCOM holds alone, and so belongs in `controlled`");
            each("units", position.units.values(), held, |at| {
                controlled.contains(&at)
                    || phase.is_set_up()
                    || self.space(at).is_base()
                    || self.is_hostile(at)
                    || self.awaits_battle(at)
            })?;
        }
        let fluid = matches!(phase, Phase::Maneuver | Phase::Combat | Phase::Counterattack)
            || pending.contains(&Step::Overstack);
        let crowded = self.crowded().filter(|_| !fluid);
        each("units", &crowded, ("14.2", "holds too many combat units"), |_| false)
    }

    fn check_markers(self) -> Result<(), Fault> {
        let (position, mix) = (self.position, &self.game.counters);
        let on_map = |id| position.units.contains_key(&id);
        each("reduced", &position.reduced, ("16.5", "is not on the map"), on_map)?;
        each("unsupported", &position.unsupported, ("23.7", "is not on the map"), on_map)?;
        for asset in Asset::ALL {
            let owned = u32::from(position.ready[asset]) + u32::from(position.used[asset]);
            let most = mix.assets[asset];
            require!(
                owned <= most.into(),
                "10.6",
                "`ready` and `used` have {owned} of the {most} {} markers",
                asset.noun()
            );
        }
        each("fires", &position.fires, ("38.2", "is not an oilfield"), |at| {
            self.space(at).terrain == Terrain::Oilfield
        })?;
        let Position { targets, captured, sprung, hidden_targets, .. } = position;
        let is_target = |id| mix.targets.contains_key(&id);
        each("captured", captured, ("37.4", "is not a target"), is_target)?;
        each("sprung", sprung, ("37.5", "is not a target"), is_target)?;
        let seen: Vec<&Id> = targets.values().chain(captured).chain(sprung).collect();
        require!(all_differ(&seen), "37.2", "a target marker is in two places");
        each("targets", targets.keys(), ("37.2", "has a face-down target too"), |at| {
            !hidden_targets.contains(&at)
        })
    }

    /// 15.3, 16.3, 22.7, 27.3.
    fn check_steps(self) -> Result<(), Fault> {
        let (position, mix) = (self.position, &self.game.counters);
        let mut onward = 0;
        for step in &position.pending {
            match *step {
                Step::Rebase { unit, .. } => {
                    let driven =
                        mix.unit(unit)?.role == Role::Farp && !position.units.contains_key(&unit);
                    require!(
                        driven,
                        "22.7",
                        "`pending` rebases {unit}, which is no FARP off the map"
                    );
                }
                Step::Targets { hits } => {
                    let foes = self.foes().len();
                    require!(hits as usize <= foes, "16.3", "`pending` has more hits than targets");
                }
                Step::AirSupport | Step::Fire | Step::IraqiFire | Step::Losses { .. } => {
                    require!(
                        position.battle.is_some(),
                        "15.3",
                        "`pending` has fire with no `battle`"
                    );
                }
                Step::Round | Step::Review | Step::FightOn | Step::Withdrawal => onward += 1,
                _ => {}
            }
        }
        let fits = onward == usize::from(position.battle.is_some());
        require!(fits, "15.3", "the `battle` and its `pending` steps do not match");
        let bin: SortedSet<UnitId> = mix.pool(Pool::Reinforcement).map(|one| one.id).collect();
        let drawn = position.battle.iter().flat_map(|battle| &battle.reinforcements);
        each("battle", drawn, ("27.3", "is not from the bin"), |id| bin.contains(&id))
    }
}
