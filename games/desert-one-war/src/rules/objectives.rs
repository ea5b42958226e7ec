//! Objective markers (18.0 to 18.4).

use crate::rules::combat::Arena;
use crate::rules::counters::{Camp, Nation, Objective};
use crate::rules::field::Field;
use crate::rules::geography::Country;
use crate::rules::moves::{Due, Move, Play};
use crate::rules::position::Phase;
use crate::rules::rulings::Ruling;
use fieldpost_rules::board::Hex;
use fieldpost_rules::chance::without;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, UnitId};

/// The markers that the hostage caper turns up (26.6).
pub const CAPER_MARKERS: usize = 2;

impl Field<'_> {
    /// The marker in a hex, and its face if that is up.
    pub fn marker_at(&self, hex: Hex) -> Option<(UnitId, Option<Objective>)> {
        let (&marker, _) = self.position.markers.iter().find(|(_, at)| **at == hex)?;
        Some((marker, self.position.faces.get(&marker).copied()))
    }

    pub fn face_down(&self) -> impl Iterator<Item = (UnitId, Hex)> {
        let markers = self.position.markers.iter().map(|(marker, hex)| (*marker, *hex));
        markers.filter(|(marker, _)| !self.position.faces.contains_key(marker))
    }

    /// The faces that no marker has shown.
    pub fn unseen_faces(&self) -> Vec<Objective> {
        without(self.game.counters.objectives.clone(), self.position.faces.values().copied())
    }

    pub fn caper_goes_on(&self) -> bool {
        self.position.scouted.len() < CAPER_MARKERS && self.face_down().next().is_some()
    }

    pub fn marker_sites(&self) -> impl Iterator<Item = Hex> {
        self.game.land.landmarks.iter().copied().filter(|hex| {
            let site = self.site(*hex);
            site.city && site.country == Country::Iran && self.marker_at(*hex).is_none()
        })
    }

    pub fn markers_to_place(&self) -> Vec<UnitId> {
        let position = self.position;
        let due = position.phase == Phase::Uprising
            && self.game.scenario.objectives
            && self.marker_sites().next().is_some();
        let placed =
            |id: &UnitId| position.markers.contains_key(id) || position.faces.contains_key(id);
        self.game.counters.markers.keys().copied().filter(|id| due && !placed(id)).collect()
    }

    /// It goes by the marker's id alone, and so says nothing of its face.
    pub fn marker_suggestion(&self) -> Option<Move> {
        let marker = *self.markers_to_place().first()?;
        let station = self.game.counters.markers.get(&marker)?.as_ref();
        Some(Move::PlaceMarker {
            marker,
            hex: self.by_nearness(station, self.marker_sites()).next()?,
        })
    }

    /// 18.1.
    pub fn check_marker_placement(&self, marker: UnitId, hex: Hex) -> Result<(), Fault> {
        let at_hand = self.markers_to_place().contains(&marker)
            || self.position.markers.contains_key(&marker);
        require!(at_hand, "18.1", "{marker} is not a marker to place");
        require!(
            self.marker_sites().any(|site| site == hex),
            "18.1",
            "a marker goes in an Iranian city that has none, which {} is not",
            self.label(hex)
        );
        Ok(())
    }

    /// 18.2, 26.6.
    pub fn check_reveal(&self, marker: UnitId) -> Result<(), Fault> {
        let due = Due::of(self.position);
        let entitled = self.decider() == Camp::Opfor || due == Due::Phase(Phase::Caper);
        require!(
            entitled,
            "18.2",
            "the Allies turn a marker up by entering its hex or by reconnaissance"
        );
        require!(
            self.face_down().any(|(id, _)| id == marker),
            "18.2",
            "{marker} is not face down on the map"
        );
        require!(
            due != Due::Reveal || self.marker_under_attack() == Some(marker),
            "18.2",
            "{marker} is not in the hex attacked"
        );
        Ok(())
    }

    pub fn has_iranians(&self, units: &[UnitId]) -> bool {
        self.present(units).iter().any(|piece| piece.contingent == Nation::Iran)
    }

    /// A face-down marker that would help the defenders if it were the City of Blood.
    pub fn marker_under_attack(&self) -> Option<UnitId> {
        let battle = self.position.battle.as_ref()?;
        let (marker, face) = self.marker_at(battle.hex)?;
        let matters = battle.arena != Arena::Air && self.has_iranians(&battle.defenders);
        (matters && face.is_none()).then_some(marker)
    }
}

impl Play<'_, '_> {
    /// 18.1: all but one are drawn, and only OPFOR sees them.
    pub fn draw_objectives(&mut self) {
        let counters = &self.game.counters;
        self.table.conceal(|secrets, hidden| {
            let mut pool = counters.objectives.clone();
            for &marker in counters.markers.keys() {
                let Some(face) = hidden.draw(&mut pool, "objective") else { break };
                secrets.screen_mut(Camp::Opfor).objectives.insert(marker, face);
                hidden.tell(Camp::Opfor, format!("{marker} is {face} (18.1)."));
            }
        });
    }

    pub fn place_marker(&mut self, marker: UnitId, hex: Hex) {
        self.position.markers.insert(marker, hex);
        self.table.rule(Ruling::MarkerPlaced { marker, hex });
    }

    /// Turns a marker up, if it is not already. A deception is removed at once (18.3).
    pub fn reveal(&mut self, marker: UnitId) {
        let Some(&hex) = self.position.markers.get(&marker) else { return };
        if self.position.faces.contains_key(&marker) {
            return;
        }
        // A scratch table has no secrets, and takes every marker for a deception.
        let objective = self
            .table
            .disclose("objective", |secrets, _| secrets.objective(marker).unwrap_or_default());
        self.position.faces.insert(marker, objective);
        self.table.rule(Ruling::Revealed { marker, hex, objective });
        if objective == Objective::Deception {
            self.position.markers.remove(&marker);
        }
    }

    /// 18.3: what the Allies do with the marker in a hex that they reach.
    pub fn take_marker(&mut self, hex: Hex) {
        let Some((&marker, _)) = self.position.markers.iter().find(|(_, at)| **at == hex) else {
            return;
        };
        self.reveal(marker);
        let face = self.position.faces.get(&marker).copied();
        if let Some((_, objective)) = self.position.markers.remove(&marker).zip(face) {
            self.position.taken.extend((objective != Objective::CityOfBlood).then_some(marker));
            self.table.rule(Ruling::MarkerRemoved { marker, hex, objective });
        }
    }
}
