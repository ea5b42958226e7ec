//! What a position that players have corrected must share with those that play reaches.

use crate::rules::advanced::airstrikes::Air;
use crate::rules::counters::{Camp, Counter, Mobility, Nation};
use crate::rules::field::{Field, Piece};
use crate::rules::position::{Phase, Position, Reconstitution};
use crate::rules::reconstitution::RESPITE;
use crate::rules::steps::Step;
use fieldpost_rules::board::Hex;
use fieldpost_rules::correction::{each, keeps_secrets, only_with};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, UnitId};

impl Field<'_> {
    pub fn check_correction(&self, before: &Position) -> Result<(), Fault> {
        self.check_forces()?;
        self.check_cities()?;
        self.check_calendar()?;
        self.check_unit_states()?;
        self.check_options()?;
        self.check_markers(before)?;
        self.check_steps()
    }

    fn is_such(&self, id: UnitId, test: impl Fn(Piece<'_>) -> bool) -> bool {
        self.piece(id).is_some_and(test)
    }

    fn check_forces(&self) -> Result<(), Fault> {
        let (game, position) = (self.game, self.position);
        // Bad weather and ruins can close the ground under a unit (10.14, 13.12).
        let unspoilt = Position::default();
        let ground = game.field(&unspoilt);
        for piece @ &Piece { id, hex, counter, .. } in &self.pieces {
            let named = |fault: Fault| Fault {
                message: format!("{id} cannot be there: {}", fault.message),
                ..fault
            };
            let rule = game.scenario.set_up_rule(piece.camp());
            let called = piece.nation() == Nation::Israel && position.israel_intervenes;
            require!(called || self.takes_part(counter), rule, "{id} takes no part in this game");
            let early = position.phase == Phase::CoalitionSetUp && piece.camp() == Camp::Militant;
            require!(!early, "3.1", "{id} is on the map before its side has set up");
            if let Some(other) = game.counters.alternative(counter).map(|other| other.id) {
                require!(!position.has_entered(other), "AG 3.10", "use {id} or {other}, not both");
            }
            if let Some(no_go) = game.no_go(piece.nation(), hex) {
                return Err(named(game.no_go_fault(no_go, hex)));
            }
            if piece.is(Mobility::Static) || position.phase.is_set_up() {
                let billet = game.describe_billet(counter);
                require!(game.in_billet(counter, hex), rule, "{id} belongs {billet}");
            }
            // Special operations forces can come down anywhere (AG 3.7, AG 3.9).
            if !piece.is(Mobility::SpecialOps) {
                ground.check_footing(piece.mobility(), hex).map_err(|barrier| {
                    named(self.barrier_fault(barrier, hex, hex, piece.camp()))
                })?;
            }
        }
        Ok(())
    }

    /// 4.6, 4.8, 8.5 to 8.7, 13.12.
    fn check_cities(&self) -> Result<(), Fault> {
        let (game, position) = (self.game, self.position);
        let is_city = |hex| game.land.is_city(hex);
        each("captured", &position.captured, ("4.8", "is not a city"), is_city)?;
        each("fallen", &position.fallen, ("8.5", "is not a city"), is_city)?;
        each("ruined", &position.ruined, ("13.12", "is no town or city"), |hex| {
            self.is_built(hex)
        })?;
        for piece @ &Piece { id, hex, .. } in self.pieces.iter().filter(|one| is_city(one.hex)) {
            let owner = game.controller(position, hex);
            if owner != piece.camp() {
                let message = format!("{id} is in {}, which the enemy controls", self.label(hex));
                return Err(Fault::against("4.8", message).help(format!(
                    "`captured` lists the cities that are not with their first owner: {} {hex}",
                    if position.captured.contains(&hex) { "take out" } else { "add" }
                )));
            }
        }
        let held = |hex| game.controller(position, hex) == Camp::Coalition;
        let lost = ("8.5", "has fallen to the Coalition, and so belongs in `fallen` too");
        each("captured", &position.captured, lost, |hex| {
            !held(hex) || position.fallen.contains(&hex)
        })?;
        require!(held(game.scenario.kuwait_city), "4.6", "losing Kuwait City ends the game");
        Ok(())
    }

    fn is_built(&self, hex: Hex) -> bool {
        self.cell(hex).is_some_and(|cell| cell.place.is_some())
    }

    /// 5.2, 5.3, 9.2 to 9.4, 13.6, AG 3.7.
    fn check_calendar(&self) -> Result<(), Fault> {
        let position = self.position;
        let &Position { turn, phase, next_check, sequence, reconstitution, .. } = position;
        require!(turn == 1 || !phase.is_set_up(), "3.1", "the set-up belongs to turn 1");
        let checked = phase > Phase::Reconstitution;
        let first = u32::from(self.game.scenario.first_reconstitution_check).max(1);
        let (soonest, latest) = (turn + u32::from(checked), first.max(turn + RESPITE));
        require!(
            (soonest..=latest).contains(&next_check.max(1)),
            "9.2",
            "`next_check` is {next_check}, but the next reconstitution check must fall on one of turns {soonest} to {latest}"
        );
        let fighting = matches!(phase, Phase::Airstrikes | Phase::CoalitionCombat);
        let fits = match reconstitution {
            None => true,
            Some(Reconstitution::Mandatory) => phase >= Phase::MilitantMovement,
            Some(Reconstitution::Discretionary) => phase > Phase::Sequence && !fighting,
        };
        require!(fits, "9.3", "a turn of this `reconstitution` has no such `phase`");
        let open = phase > Phase::Sequence && reconstitution.is_none();
        require!(open || sequence.is_none(), "5.3", "there can be no `sequence` at this point");
        require!(!fighting || sequence.is_some(), "5.3", "Coalition combat needs a `sequence`");
        let lapsed = ("13.6", "is neither this turn nor the next");
        each("limited_responses", &position.limited_responses, lapsed, |last| {
            (turn..=turn + 1).contains(&last)
        })?;
        let untimely = ("AG 3.7", "is not a turn within a die of this one");
        each("neutralized", position.neutralized.values(), untimely, |returns| {
            (turn..=turn + 6).contains(&returns)
        })?;
        let range = position.bad_weather.map_or(0, |weather| weather.airmobile_range);
        require!(range <= 5, "12.7", "in bad weather the 101st's range is at most 5");
        Ok(())
    }

    fn check_unit_states(&self) -> Result<(), Fault> {
        let position = self.position;
        let counter = |id: UnitId| self.game.counters.units.get(&id);
        let on_foot = ("10.21", "is not a US, UK or French mechanized unit on the map");
        each("dismounted", &position.dismounted, on_foot, |id| {
            self.is_such(id, |piece| piece.counter.can_dismount())
        })?;
        let resting = ("9.5", "is not on the map in a reconstitution turn");
        each("recovering", &position.recovering, resting, |id| {
            position.reconstitution.is_some() && self.piece(id).is_some()
        })?;
        let marching = ("10.5", "is not on the move");
        each("points_left", position.points_left.keys(), marching, |id| {
            position.phase.is_movement()
                && position.moved.contains(&id)
                && self.is_such(id, |piece| piece.camp() == position.phase.camp())
        })?;
        let special = ("AG 3.7", "is not a special operations unit");
        each("neutralized", position.neutralized.keys(), special, |id| {
            counter(id).is_some_and(Counter::is_special_forces)
        })?;
        let is_of = |id, nation| counter(id).is_some_and(|one| one.nation == nation);
        each("volunteers", &position.volunteers, ("AG 5.4", "is not of Al-Qaeda"), |id| {
            is_of(id, Nation::AlQaeda)
        })?;
        let gone = ("AG 5.3", "is not an Israeli unit off the map");
        each("withdrawn", &position.withdrawn, gone, |id| {
            is_of(id, Nation::Israel) && self.piece(id).is_none()
        })
    }

    fn check_options(&self) -> Result<(), Fault> {
        let (options, position) = (self.game.options, self.position);
        let weather = [
            ("season", position.season.is_some()),
            ("bad_weather", position.bad_weather.is_some()),
        ];
        only_with(options.weather, "13.1", &weather)?;
        let unrolled = options.weather && position.season.is_none();
        require!(!unrolled, "13.1", "a game with weather needs a `season`");
        let responses = [("limited_responses", !position.limited_responses.is_empty())];
        only_with(options.chemicals, "13.6", &responses)?;
        let nuclear = [
            ("crater", position.crater.is_some()),
            ("ruined", !position.ruined.is_empty()),
            ("nuclear_response", position.nuclear_response.is_some()),
        ];
        only_with(options.nuclear, "13.8", &nuclear)?;
        let advanced = [
            ("targets", !position.targets.is_empty()),
            ("air", position.air != Air::default()),
            ("volunteers", !position.volunteers.is_empty()),
            ("neutralized", !position.neutralized.is_empty()),
            ("israel_intervenes", position.israel_intervenes),
        ];
        only_with(options.advanced, "AG 1.1", &advanced)
    }

    /// AG 1.1, AG 1.4, AG 5.6.
    fn check_markers(&self, before: &Position) -> Result<(), Fault> {
        let targets = &self.position.targets;
        let was_unseen = |hex| before.targets.unseen().any(|one| one == hex);
        keeps_secrets(targets.unseen().all(was_unseen), "targets", "AG 1.1")?;
        let standing = || targets.face_down.iter().chain(targets.face_up.keys());
        each("targets", standing(), ("AG 1.1", "is no town or city"), |hex| self.is_built(hex))?;
        each("targets", standing(), ("AG 1.4", "the Coalition has overrun"), |hex| {
            !self.holds(hex, Camp::Coalition) || !targets.can_be_attacked(hex)
        })?;
        let idle = ("AG 5.6", "has no face-up marker");
        each("targets.neutralized", &targets.neutralized, idle, |hex| {
            targets.face_up.contains_key(&hex)
        })
    }

    fn check_steps(&self) -> Result<(), Fault> {
        let (position, phasing) = (self.position, self.position.phase.camp());
        for step in &position.pending {
            if let Step::Return(unit) = step {
                let away = position.neutralized.contains_key(unit);
                require!(away, "AG 3.7", "`pending` brings back {unit}, which is not neutralized");
            }
        }
        let Some(battle) = &position.battle else { return Ok(()) };
        let own = |id| self.is_such(id, |piece| piece.camp() == phasing);
        let attackers = battle.attackers.iter().chain(&battle.onward);
        each("battle", attackers, ("11.2", "is not the attacker's unit on the map"), own)?;
        each("battle", &battle.backing.support, ("12.6", "is not on the map"), |id| {
            self.piece(id).is_some() || position.eliminated.contains(&id)
        })?;
        if position.pending.contains(&Step::Resolve) {
            let met = self.holds(battle.hex, phasing.enemy()) && !battle.attackers.is_empty();
            require!(met, "11.2", "the `battle` needs attackers, and defenders in {}", battle.hex);
            each("battle", &battle.attackers, ("11.2", "is not next to the defenders"), |id| {
                self.is_such(id, |piece| {
                    piece.hex.distance(battle.hex) == 1 || piece.is(Mobility::Airmobile)
                })
            })?;
        }
        Ok(())
    }
}
