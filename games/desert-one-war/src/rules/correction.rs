//! What a position that players have corrected must share with those that play reaches.

use crate::rules::counters::{Camp, Kind};
use crate::rules::field::{Field, Piece};
use crate::rules::position::{Phase, Position, Step};
use fieldpost_rules::correction::{each, keeps_secrets, only_with};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, SortedSet, UnitId};

/// The units that the battle and the steps name, and that are not on the map.
fn missing(position: &Position) -> SortedSet<UnitId> {
    let fighting =
        position.battle.iter().flat_map(|one| one.attackers.iter().chain(&one.defenders));
    let waiting = position.pending.iter().flat_map(|step| match step {
        Step::Loss { among: units, .. }
        | Step::Retreat { units, .. }
        | Step::March { units, .. }
        | Step::OfferInterdiction { units, .. } => units.as_slice(),
        Step::Rebase { unit, .. } | Step::Interception { unit } => std::slice::from_ref(unit),
        _ => &[],
    });
    fighting.chain(waiting).copied().filter(|id| !position.units.contains_key(id)).collect()
}

impl Field<'_> {
    pub fn check_correction(&self, before: &Field<'_>) -> Result<(), Fault> {
        self.check_hidden(before)?;
        self.pieces().iter().try_for_each(|piece| self.check_standing(piece))?;
        // Play may leave a hex overstacked until an action ends, but nobody may make it so (8.5).
        let crowded = before.overstacked();
        if let Some((hex, _)) = self.overstacked().into_iter().find(|one| !crowded.contains(one)) {
            return Err(Fault::against("8.5", format!("{} is overstacked", self.label(hex))));
        }
        self.check_unit_states()?;
        self.check_markers()?;
        self.check_steps()?;
        // A step may go on naming a unit that the battle has eliminated or sent home.
        let gone = missing(before.position);
        each("pending", &missing(self.position), ("14.2", "is not on the map"), |id| {
            gone.contains(&id)
        })
    }

    /// The turn tracks, the markers' faces and the guerrillas' strengths are dealt in secret.
    fn check_hidden(&self, before: &Field<'_>) -> Result<(), Fault> {
        let (now, was) = (self.position, before.position);
        let same = now.variants == was.variants;
        require!(same, "26.6", "the `variants` are settled before the set-up");
        keeps_secrets(now.awaited.is_subset(&was.awaited), "awaited", "9.4")?;
        keeps_secrets(now.faces == was.faces, "faces", "18.1")?;
        let untried = |field: &Field<'_>| -> SortedSet<UnitId> {
            let in_play = field.position.units.keys().chain(&field.position.ready);
            in_play.copied().filter(|id| field.is_untried(*id)).collect()
        };
        keeps_secrets(untried(self).is_subset(&untried(before)), "tried", "24.1")
    }

    /// 5.2, 11.1, 11.8, 12.3, 12.5, 20.4, 23.2, 26.5.
    fn check_standing(&self, piece: &Piece<'_>) -> Result<(), Fault> {
        let &Piece { id, counter, hex, camp, flying, .. } = piece;
        let (site, place, position) = (self.site(hex), self.label(hex), self.position);
        if piece.is(Kind::Air) {
            require!(
                self.may_overfly(counter.nation, self.site(hex).country),
                "5.2",
                "{place} is closed to {id}"
            );
            let overrun = !flying && self.enemy(hex, camp).ground;
            require!(!overrun, "11.8", "{id} is on the ground among the enemy in {place}");
            require!(flying || site.airfield, "11.1", "{place} has no airfield for {id}");
        } else if piece.is(Kind::Sof) {
            let open = site.is_land() && self.politics.admits(counter.nation, site.country);
            require!(open, "19.1", "{place} is closed to {id}");
        } else if piece.is_ground() {
            let assaulting = site.is_sea()
                && (camp, position.side) == (Camp::Allied, Camp::Allied)
                && position.phase >= Phase::Movement;
            if !assaulting {
                self.check_entry(counter, None, hex).map_err(|fault| Fault {
                    message: format!("{id} cannot be there: {}", fault.message),
                    ..fault
                })?;
            }
        } else {
            return Err(Fault::against("20.1", format!("{id} is a naval marker, and has no hex")));
        }
        Ok(())
    }

    fn check_unit_states(&self) -> Result<(), Fault> {
        let (game, position) = (self.game, self.position);
        let &Position { turn, side, phase, atp, .. } = position;
        require!(turn == 1 || !phase.is_set_up(), "3.1", "the set-up belongs to turn 1");
        let spending = side == Camp::Allied && !phase.is_set_up();
        let most = if spending { game.atp_on(turn, position) } else { 0 };
        require!(atp <= most, "7.1", "`atp` can be at most {most} now");
        let is = |id: UnitId, kind| game.counters.get(id).is_ok_and(|one| one.kind == kind);
        each("reduced", &position.reduced, ("22.1", "is not a two-step unit in play"), |id| {
            game.counters.get(id).is_ok_and(|one| one.reduced.is_some())
                && !position.eliminated.contains(&id)
        })?;
        each("ashore", &position.ashore, ("23.3", "is not an air unit"), |id| is(id, Kind::Air))?;
        each("refueled", &position.refueled, ("26.3", "is not flying"), |id| {
            position.flying.contains_key(&id)
        })?;
        each("tried", position.tried.keys(), ("24.1", "is not a guerrilla unit"), |id| {
            is(id, Kind::Guerrilla)
        })?;
        for raid in &position.raids {
            let (unit, hex) = (raid.unit, raid.hex);
            let there = is(unit, Kind::Sof) && position.units.get(&unit) == Some(&hex);
            require!(there, "19.1", "`raids` has {unit}, which is not a SOF marker in {hex}");
            let timely = phase == Phase::SpecialOperations;
            require!(timely, "19.3", "`raids` belong to the special operations action");
        }
        Ok(())
    }

    /// 18.1 to 18.3, 26.6.
    fn check_markers(&self) -> Result<(), Fault> {
        let Position { markers, faces, taken, scouted, .. } = self.position;
        only_with(self.game.scenario.objectives, "18.1", &[("markers", !markers.is_empty())])?;
        let lying = ("18.1", "is not land with one marker");
        each("markers", markers.values(), lying, |hex| {
            self.site(hex).is_land() && markers.values().filter(|at| **at == hex).count() == 1
        })?;
        each("markers", markers.values(), ("18.3", "the Allies have entered"), |hex| {
            // Kurds who set up on a marker take it when the set-up ends.
            self.position.phase.is_set_up() || !self.presence(hex, Camp::Allied).ground
        })?;
        each("taken", taken, ("18.3", "is not a face-up marker off the map"), |id| {
            faces.contains_key(&id) && !markers.contains_key(&id)
        })?;
        each("scouted", scouted, ("26.6", "is not face up"), |id| faces.contains_key(&id))
    }

    fn check_steps(&self) -> Result<(), Fault> {
        let Position { battle, pending, .. } = self.position;
        let ends = pending.iter().filter(|step| **step == Step::EndBattle).count();
        let fought = pending.iter().any(|step| {
            use Step::{Advance, Loss, OfferReveal, Resolve, Retreat};
            matches!(step, OfferReveal | Resolve | Loss { .. } | Retreat { .. } | Advance)
        });
        let fits = ends == usize::from(battle.is_some()) && (battle.is_some() || !fought);
        require!(fits, "14.2", "the `battle` and its `pending` steps do not match");
        Ok(())
    }
}
