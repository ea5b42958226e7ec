//! What players do, a file to an action, and what their conditions can see.

mod airstrike;
pub mod attack;
pub mod buy;
mod chits;
pub mod choose;
mod decisions;
pub mod declare;
mod defaults;
pub mod events;
pub mod hyperwar;
mod initiative;
pub mod leader_node;
pub mod march;
pub mod mobilize;
mod names;
mod occupy;
mod points;
mod retreat;
pub mod set_up;
mod timing;

use fieldpost_rules::Rules;
use fieldpost_rules::actions::Offer;
use fieldpost_rules::{
    Fault, Id, Name, Order, Orders, Side, Subject, Track, UnitFacts, UnitId, Vocabulary,
};

use crate::rules::charts::Crt;
use crate::rules::chits::Use;
use crate::rules::field::Field;
use crate::rules::moves::{Due, Move};
use crate::rules::position::{Battle, Position, Step};
use crate::rules::regions::Spot;
use crate::rules::sides::Camp;
use crate::{Action, DecisionIraq, Reaction, Viewpoint};

impl Orders for DecisionIraq {
    /// `attack` stands before the verbs that are also its keys.
    const ACTIONS: &'static [Action] = &[
        set_up::SET_UP,
        set_up::PLACE,
        initiative::INITIATIVE,
        declare::DECLARE,
        events::EXTRA_EVENT,
        events::ARRIVE,
        events::SETTLED,
        mobilize::MOBILIZE,
        buy::BUY,
        mobilize::DEMOBILIZE,
        leader_node::PROMOTE,
        leader_node::RECRUIT,
        hyperwar::HYPERWAR,
        march::MOVE,
        attack::ATTACK,
        airstrike::PGM,
        chits::EXAMINE,
        chits::SHOW_HAND,
        chits::PLAY,
        airstrike::AIRSTRIKE,
        points::POINTS,
        choose::CHOOSE,
        retreat::RETREAT,
        occupy::OCCUPY,
    ];
    const DECLINING: &'static [Reaction] = &[decisions::DECLINE];
    const VOCABULARY: Vocabulary = decisions::VOCABULARY;

    type Field<'a> = Field<'a>;

    fn lay_out<'a>(&'a self, seat: Viewpoint<'a>) -> Field<'a> {
        self.field(seat.position)
    }

    fn preferences(&self) -> Vec<Offer> {
        let opening = self.opening();
        let field = self.field(&opening);
        let boxes =
            self.spots().filter(|spot| spot.underground).map(|spot| field.offer(spot).into());
        let chits = names::CHITS.offers(|chit| Some(chit.to_string()));
        chits.into_iter().chain(field.columns()).chain(boxes).collect()
    }

    fn default_move(&self, seat: Viewpoint<'_>, next: Option<&Order>) -> Result<Move, Fault> {
        self.field(seat.position).default_move(next.is_some())
    }

    fn find_place(&self, name: &Name) -> Result<Id, Fault> {
        self.map.find(name)
    }

    fn place_name(&self, place: Id) -> String {
        self.label(Spot::open(place))
    }

    fn find_unit(&self, name: &Name) -> Result<Id, Fault> {
        Ok(self.counters.find(name)?.0)
    }

    fn sides_in(&self, position: &Position, place: Id) -> Vec<Side> {
        let field = self.field(position);
        let present = Camp::BOTH.into_iter().filter(|camp| field.within(*camp, place).count() > 0);
        present.map(Side::from).collect()
    }

    fn unit_facts(&self, position: &Position, unit: Id) -> UnitFacts {
        let Some(found) = position.units.get(&UnitId(unit)) else {
            return UnitFacts { place: None, states: vec!["off-map"] };
        };
        let level = format!("level-{}", found.level);
        let mut states = vec![if found.at.underground { "underground" } else { "open" }];
        states.extend(Self::VOCABULARY.unit_states.iter().find(|state| **state == level));
        states.extend(position.done.moved.contains(&UnitId(unit)).then_some("moved"));
        UnitFacts { place: Some(found.at.region), states }
    }

    fn tracks(&self, position: &Position) -> Vec<Track> {
        let (netwar, chits) = (position.netwar, position.chits);
        let tracks = [
            ("turn", "Turn", position.turn.number()),
            ("counterinsurgent", "Counterinsurgent index", netwar.counterinsurgent),
            ("insurgent", "Insurgent index", netwar.insurgent),
            ("airstrikes", "Airstrikes", position.airstrikes),
            ("counterinsurgent-chits", "Counterinsurgent chits", chits.counterinsurgent),
            ("insurgent-chits", "Insurgent chits", chits.insurgent),
        ];
        tracks.map(|(id, name, level)| Track::new(id, name, level.into())).to_vec()
    }

    /// The points at stake are the larger of the region's two numbers, as far as they are doubled.
    fn subject(&self, position: &Position, play: Option<&Move>) -> Subject {
        let field = self.field(position);
        let at = |place: Option<Id>| Subject { place, ..Subject::default() };
        let battle = match (&position.battle, play, position.due()) {
            (Some(battle), ..) => battle.clone(),
            (_, Some(Move::Attack(attack)), _) => Battle::of(attack.clone()),
            (_, Some(Move::Play { effect: Use::Kinetic { region } }), _) => {
                Battle::of(field.full_attack(Spot::under(*region), Crt::Guerrilla))
            }
            (_, Some(Move::March(march)), _) => {
                return at(field.check_march(march).ok().map(|(_, to, _)| to.region));
            }
            (_, Some(Move::Deploy { at: spot, .. } | Move::Mobilize { at: spot, .. }), _) => {
                return at(Some(spot.region));
            }
            (.., Due::Step(Step::Pick(pick))) => {
                return at(field.present(&pick.among).first().map(|piece| piece.at.region));
            }
            (.., Due::Step(Step::Counterplay { effect, .. })) => return at(field.scene_of(effect)),
            _ => return at(None),
        };
        let staged = || Position { battle: Some(battle.clone()), ..position.clone() };
        let stake = match position.battle {
            Some(_) => field.stake(position.decider()),
            None => self.field(&staged()).stake(position.decider()),
        };
        Subject {
            place: Some(battle.attack.target.region),
            odds: Some(field.assess(&battle).column.odds()),
            points: Some(stake),
        }
    }
}
