//! Face-down units and targets (32.0, 37.2). Only this file goes behind the screen.

use serde::{Deserialize, Serialize};

use crate::rules::counters::{Arm, Iraqi, Pool, TargetKind, face_down_id};
use crate::rules::field::{Field, Umpire};
use crate::rules::position::{Cause, Position, Step};
use crate::rules::rulings::Ruling;
use fieldpost_rules::{Dice, Die, Id, SortedMap, UnitId, chance};

/// What only the referee knows. The player knows none of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Secrets {
    /// What each face-down unit is.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    units: SortedMap<UnitId, UnitId>,
    /// The face-down target in each space.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    targets: SortedMap<Id, Id>,
}

impl<'a> Field<'a> {
    /// The start units that have not been seen.
    pub fn unseen_units(self) -> impl Iterator<Item = &'a Iraqi> {
        let Position { iraqis, destroyed, .. } = self.position;
        let start = self.game.counters.pool(Pool::Start);
        start.filter(|one| !iraqis.contains_key(&one.id) && !destroyed.contains(&one.id))
    }

    /// The target markers that have not been seen.
    pub fn unseen_targets(self) -> Vec<Id> {
        let Position { targets, captured, sprung, .. } = self.position;
        let seen = |id: &Id| targets.values().chain(captured).chain(sprung).any(|one| one == id);
        self.game.counters.targets.keys().copied().filter(|id| !seen(id)).collect()
    }

    /// Gives each face-down piece an identity, from among those that have not been seen.
    fn deal(self, mut roll: impl FnMut(Die) -> u32) -> Secrets {
        let Position { face_down, hidden_targets, .. } = self.position;
        let mut units: Vec<UnitId> = self.unseen_units().map(|one| one.id).collect();
        let mut targets = self.unseen_targets();
        let mut secrets = Secrets::default();
        for &back in face_down.keys() {
            let unit = chance::draw(&mut units, |size| roll(Die::of(size, "start-unit")));
            secrets.units.extend(unit.map(|unit| (back, unit)));
        }
        for &place in hidden_targets {
            let target = chance::draw(&mut targets, |size| roll(Die::of(size, "target")));
            secrets.targets.extend(target.map(|target| (place, target)));
        }
        secrets
    }

    /// A secret state that fits all that the player has seen.
    pub fn imagine(self, dice: &mut dyn Dice) -> Secrets {
        self.deal(|die| dice.face(die))
    }
}

impl Umpire<'_, '_> {
    /// 43.3(3), 43.3(5).
    pub fn deal_face_down(&mut self) {
        let theater = &self.game.theater;
        let posts = theater.spaces().flat_map(|(id, space)| vec![id; space.defenders().into()]);
        self.position.face_down = (1..).map(face_down_id).zip(posts).collect();
        self.position.hidden_targets = theater.strongholds().collect();
        let field = self.game.field(self.position);
        self.table.conceal(|secrets, hidden| *secrets = field.deal(|die| hidden.roll(die)));
        let (face_down, targets) = (&self.position.face_down, &self.position.hidden_targets);
        self.rule(Ruling::IraqDeployed { face_down: face_down.len(), targets: targets.len() });
    }

    /// Turns up everything in a space. Returns whether that springs an ambush.
    pub fn reveal(&mut self, place: Id) -> bool {
        self.reveal_units(place);
        let Some(target) = self.reveal_target(place) else { return false };
        if self.game.counters.targets.get(&target).is_some_and(|one| one.kind != TargetKind::Ambush)
        {
            self.position.targets.insert(place, target);
            self.rule(Ruling::TargetFound { place, target });
            return false;
        }
        // 37.5: the marker acts as it is revealed, or never.
        let sprung = self.field().fighters(place).next().is_some();
        self.position.sprung.insert(target);
        self.rule(Ruling::Ambush { place, sprung });
        if sprung {
            self.position.schedule([Step::Engage { place, cause: Cause::Ambush }]);
        }
        sprung
    }

    pub fn reveal_units(&mut self, place: Id) {
        let backs: Vec<UnitId> = self.field().face_down_at(place).collect();
        if backs.is_empty() {
            return;
        }
        self.position.face_down.retain(|_, at| *at != place);
        let faces: Vec<UnitId> = self.table.disclose("face-down-units", |secrets, _| {
            backs.iter().filter_map(|back| secrets.units.remove(back)).collect()
        });
        let faces = faces.iter().take(backs.len());
        let mut units = Vec::new();
        for iraqi in faces.filter_map(|id| self.game.counters.iraqis.get(id)) {
            if iraqi.arm == Arm::Deception {
                self.position.destroyed.insert(iraqi.id);
                self.rule(Ruling::Deception { place, unit: iraqi.id });
            } else {
                self.position.iraqis.insert(iraqi.id, place);
                units.push(iraqi.id);
            }
        }
        if !units.is_empty() {
            self.rule(Ruling::Revealed { place, units });
        }
    }

    /// Takes up the face-down target in a space, if there is one.
    pub fn reveal_target(&mut self, place: Id) -> Option<Id> {
        self.position.hidden_targets.take(&place)?;
        let face = self.table.disclose("target", |secrets, _| secrets.targets.remove(&place));
        face.filter(|id| self.game.counters.targets.contains_key(id))
    }
}
