//! What a move will do, and what a default gives up, for `check`.

use crate::actions::attack::ATTACK;
use crate::rules::chits::Use;
use crate::rules::hands::holds_hyperwar_chits;
use crate::rules::moves::{Due, Move, Tally};
use crate::rules::position::{Phase, Position, Step};
use crate::rules::sides::Camp;
use crate::{DecisionIraq, Tabletop, Viewpoint};
use fieldpost_rules::Narrator;
use fieldpost_rules::chance::Loaded;
use fieldpost_rules::words::list;

impl DecisionIraq {
    pub(crate) fn foretell(&self, seat: Viewpoint<'_>, play: &Move) -> Vec<String> {
        match play {
            Move::Attack(attack) => self.preview_attack(seat, &ATTACK.order(), attack).lines,
            Move::Deploy { unit, at } => vec![format!("{unit} sets up in {}", self.label(*at))],
            Move::RollEvent => vec!["Pay for another chaos event, and roll it".to_owned()],
            Move::Points { tally: Tally::Add } => {
                vec!["You add the points".to_owned()]
            }
            Move::Points { .. } => vec!["You deduct the enemy's points".to_owned()],
            Move::Pass => Vec::new(),
            Move::Play { effect: Use::TacticalEdge } | Move::Airstrike { .. } => {
                let (mut lines, after) = self.try_out(seat, play);
                if let Some(mut battle) = after.battle.clone() {
                    battle.tactical_edge[Camp::from(seat.side)] |=
                        matches!(play, Move::Play { .. });
                    lines.extend(
                        self.prospects(&self.field(&after).assess(&battle)).into_iter().skip(1),
                    );
                }
                lines
            }
            _ => self.try_out(seat, play).0,
        }
    }

    pub(crate) fn loose_ends(&self, seat: Viewpoint<'_>, play: &Move) -> Option<String> {
        let (position, field) = (seat.position, self.field(seat.position));
        let done = &position.done;
        match (position.due(), play) {
            (Due::Phase(Phase::Conflict), Move::Attack(attack)) => Some(format!(
                "you must attack in {} (14.3); with no order for it, the {} table is used",
                self.label(attack.target),
                attack.table
            )),
            (Due::Phase(Phase::Conflict), _) => {
                let left: Vec<String> = field.targets().map(|at| self.label(at)).collect();
                (!left.is_empty())
                    .then(|| format!("this ends your turn with no attack on {}", list(left)))
            }
            (Due::Phase(Phase::Mobilization), _) if done.call_up_points > 0 => {
                let name = position.phasing.call_up();
                Some(format!("{} {name} points go unspent (24.5)", done.call_up_points))
            }
            (Due::Phase(Phase::Mobilization), _) if done.mobilized.is_empty() => {
                Some("you mobilize no units, and next turn has no mobilization".to_owned())
            }
            (Due::Phase(Phase::Movement), _) if done.moved.is_empty() => {
                Some("you move no units".to_owned())
            }
            (Due::Phase(Phase::Declaration), _) => {
                Some(format!("you do not declare the {} this turn", position.phasing.call_up()))
            }
            (Due::Phase(Phase::Hyperwar), _) => holds_hyperwar_chits(seat)
                .then(|| "you hold the chits for Hyperwar, and do not use them".to_owned()),
            (Due::Step(Step::Arrive(_) | Step::HideTarget | Step::Pick(_)), _)
                if position.decision_name() == "chaos-event" =>
            {
                Some("the event's choice is made for you".to_owned())
            }
            _ => None,
        }
    }

    /// Most moves roll nothing, so trying one out gives its words, and the position after it.
    fn try_out(&self, seat: Viewpoint<'_>, play: &Move) -> (Vec<String>, Position) {
        let (mut position, mut dice) =
            (seat.position.clone(), Loaded { side: seat.side, lucky: true });
        let mut table = Tabletop::scratch(&mut dice);
        let is_made = self.make_move(&mut position, play, &mut table).is_ok();
        (table.unrolled().filter(|_| is_made).flat_map(|one| self.tell(one)).collect(), position)
    }
}
