//! What is hidden: turn tracks (8.6), objective markers (18.1) and untried guerrillas (24.1).

use serde::{Deserialize, Serialize};

use crate::rules::counters::{Camp, Objective};
use crate::rules::field::Field;
use fieldpost_rules::chance::draw;
use fieldpost_rules::{Dice, Die, SortedMap, UnitId};

/// What one side keeps behind its screen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Screen {
    /// The turn on which each random reinforcement comes (9.4).
    pub track: SortedMap<UnitId, u8>,
    /// OPFOR's objective markers.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub objectives: SortedMap<UnitId, Objective>,
}

/// A reader has the screens of the sides whose displays they may see.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Secrets {
    /// The Allies' turn track.
    #[serde(skip_serializing_if = "Option::is_none")]
    allied: Option<Screen>,
    /// OPFOR's turn track and objective markers.
    #[serde(skip_serializing_if = "Option::is_none")]
    opfor: Option<Screen>,
    /// The strengths of untried guerrillas, which neither side knows.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub untried: SortedMap<UnitId, u8>,
}

impl Secrets {
    pub const NONE: &'static Self = &Self { allied: None, opfor: None, untried: SortedMap::new() };

    pub fn screen(&self, camp: Camp) -> Option<&Screen> {
        if camp == Camp::Allied { self.allied.as_ref() } else { self.opfor.as_ref() }
    }

    pub fn screen_mut(&mut self, camp: Camp) -> &mut Screen {
        if camp == Camp::Allied { &mut self.allied } else { &mut self.opfor }
            .get_or_insert_default()
    }

    pub fn known_to(&self, camp: Camp) -> Self {
        let mut known = Self::default();
        *known.screen_mut(camp) = self.screen(camp).cloned().unwrap_or_default();
        known
    }

    /// The turn on which a random reinforcement comes, if the reader knows of one.
    pub fn due(&self, id: UnitId) -> Option<u8> {
        Camp::BOTH.iter().find_map(|camp| self.screen(*camp)?.track.get(&id)).copied()
    }

    pub fn objective(&self, marker: UnitId) -> Option<Objective> {
        self.opfor.as_ref()?.objectives.get(&marker).copied()
    }
}

impl Field<'_> {
    /// A whole secret state that fits what `camp` knows.
    pub fn imagine(&self, camp: Camp, dice: &mut dyn Dice) -> Secrets {
        let (game, position) = (self.game, self.position);
        let mut roll = |sides| dice.face(Die::of(sides, "guess"));
        let mut secrets = self.known.clone();
        let screen = secrets.screen_mut(camp.enemy());
        for force in &game.forces {
            let theirs = |id: &UnitId| {
                position.awaited.contains(id) && self.side_of(*id) == Some(camp.enemy())
            };
            let mut pool: Vec<UnitId> =
                force.random.iter().chain(&force.grounded).copied().filter(theirs).collect();
            let seen = force.random.len().saturating_sub(pool.len());
            let coming =
                force.pick.map_or(pool.len(), |pick| usize::from(pick).saturating_sub(seen));
            for _ in 0..coming {
                screen.track.extend(draw(&mut pool, &mut roll).map(|id| (id, roll(6) as u8)));
            }
        }
        if camp == Camp::Allied && game.scenario.objectives {
            let mut pool = self.unseen_faces();
            for &marker in game.counters.markers.keys() {
                let face = position.faces.get(&marker).copied();
                let face = face.or_else(|| draw(&mut pool, &mut roll));
                screen.objectives.extend(face.map(|face| (marker, face)));
            }
        }
        for &id in position.units.keys().chain(&position.ready).filter(|id| self.is_untried(**id)) {
            let mut pool = game.strengths_left(id, position, &secrets);
            secrets.untried.extend(draw(&mut pool, &mut roll).map(|strength| (id, strength)));
        }
        secrets
    }
}
