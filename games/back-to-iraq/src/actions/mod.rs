//! What players do, a file to an action, and what their conditions can see.

mod advance;
pub mod aerial_supply;
pub mod airstrike;
pub mod attack;
mod chemicals;
mod choose;
mod decisions;
mod defaults;
mod dismount;
pub mod fly;
pub mod march;
pub mod mission;
mod names;
mod nuke;
mod options;
pub mod place;
pub mod reconstitution;
mod retaliate;
mod retreat;
pub mod reveal;
mod scuds;
pub mod sequence;
pub mod set_up;
mod support;
pub mod targets;
mod timing;

use fieldpost_rules::actions::Offer;
use fieldpost_rules::board::Hex;
use fieldpost_rules::{
    Fault, Id, Name, Order, Orders, Side, SortedSet, Subject, Track, UnitFacts, UnitId, Vocabulary,
};

use crate::rules::field::Field;
use crate::rules::fire_support::Backing;
use crate::rules::moves::Move;
use crate::rules::position::Position;
use crate::rules::steps::Step;
use crate::{Action, BackToIraq, Reaction, Viewpoint};

impl Orders for BackToIraq {
    /// `attack` stands before `advance` and `onward`, which are also keys of it.
    const ACTIONS: &'static [Action] = &[
        set_up::SET_UP,
        place::PLACE,
        reconstitution::RECONSTITUTION,
        sequence::SEQUENCE,
        dismount::DISMOUNT,
        dismount::REMOUNT,
        march::MOVE,
        aerial_supply::AERIAL_SUPPLY,
        attack::ATTACK,
        support::SUPPORT,
        retreat::RETREAT,
        choose::CHOOSE,
        advance::ADVANCE,
        advance::ONWARD,
        chemicals::CHEMICALS,
        nuke::NUKE,
        retaliate::RETALIATE,
        targets::TARGETS,
        reveal::REVEAL,
        scuds::SCUDS,
        fly::FLY,
        airstrike::AIRSTRIKE,
        mission::MISSION,
    ];
    const DECLINING: &'static [Reaction] = &[decisions::DECLINE];
    const VOCABULARY: Vocabulary = decisions::VOCABULARY;

    type Field<'a> = Field<'a>;

    fn lay_out<'a>(&'a self, seat: Viewpoint<'a>) -> Field<'a> {
        self.view(seat)
    }

    fn arises(&self, on: &str) -> bool {
        decisions::arises(self.options, on)
    }

    fn preferences(&self) -> Vec<Offer> {
        let kinds = self.kit.markers.without(&[]).into_iter().collect::<SortedSet<_>>();
        kinds.into_iter().map(reveal::every).collect()
    }

    fn default_move(&self, seat: Viewpoint<'_>, next: Option<&Order>) -> Result<Move, Fault> {
        self.view(seat).default_move(next)
    }

    fn find_place(&self, name: &Name) -> Result<Id, Fault> {
        self.land.map.find(name).map(Id::from)
    }

    fn place_name(&self, place: Id) -> String {
        Hex::from_id(place).map_or_else(|| place.to_string(), |hex| self.land.map.label(hex))
    }

    fn find_unit(&self, name: &Name) -> Result<Id, Fault> {
        self.counters.find(name).map(Id::from)
    }

    fn sides_in(&self, position: &Position, place: Id) -> Vec<Side> {
        let camp = Hex::from_id(place).and_then(|hex| self.field(position).stacks.at(hex).camp());
        camp.map(Side::from).into_iter().collect()
    }

    fn unit_facts(&self, position: &Position, unit: Id) -> UnitFacts {
        let (field, id) = (self.field(position), UnitId(unit));
        let Some(piece) = field.piece(id) else {
            let lost = position.eliminated.get(&id).map(|_| "eliminated");
            let away = position.neutralized.get(&id).map(|_| "neutralized");
            return UnitFacts { place: None, states: lost.into_iter().chain(away).collect() };
        };
        let mut states = vec![
            if piece.reduced { "reduced" } else { "full" },
            if field.in_supply(&piece) { "supplied" } else { "unsupplied" },
        ];
        states.extend(piece.dismounted.then_some("dismounted"));
        states.extend(position.moved.contains(&id).then_some("moved"));
        states.extend(field.is_suppressed(&piece).then_some("suppressed"));
        states.extend(field.in_command(&piece).then_some("in-command"));
        UnitFacts { place: Some(piece.hex.into()), states }
    }

    fn place_of(&self, position: &Position, unit: Id) -> Option<Id> {
        position.units.get(&UnitId(unit)).map(|hex| (*hex).into())
    }

    fn tracks(&self, position: &Position) -> Vec<Track> {
        let track =
            |id, name, level: u32| Track::new(id, name, level.try_into().unwrap_or(i32::MAX));
        let air = self
            .options
            .advanced
            .then(|| track("airstrikes", "Airstrikes", position.air.unplaced()));
        let always =
            [track("turn", "Game turn", position.turn), track("mipps", "MIPPs", position.mipps)];
        always.into_iter().chain(air).collect()
    }

    fn subject(&self, position: &Position, play: Option<&Move>) -> Subject {
        let field = self.field(position);
        let (place, assessment) = match (play, &position.battle) {
            (_, Some(battle)) => (
                Some(battle.hex),
                position.pending.contains(&Step::Resolve).then(|| field.assess_battle(battle)),
            ),
            (Some(Move::Attack { hex, units, fires }), _) => (
                Some(*hex),
                Some(field.assess(*hex, &field.present(units), &Backing::of(fires, *hex))),
            ),
            (Some(Move::March { path, .. }), _) => (path.last().copied(), None),
            (Some(Move::Airstrike(raid)), _) => (Some(raid.hex), None),
            (
                Some(
                    Move::Place { hex, .. }
                    | Move::AerialSupply { hex }
                    | Move::NuclearStrike { hex }
                    | Move::Reveal { hex }
                    | Move::Mission { hex, .. }
                    | Move::Fly { hex, .. },
                ),
                _,
            ) => (Some(*hex), None),
            _ => (None, None),
        };
        Subject {
            place: place.map(Id::from),
            odds: assessment.map(|assessment| assessment.column),
            points: None,
        }
    }
}
