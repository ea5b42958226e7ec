//! The hands and force pools, and the sequence of play.

use fieldpost_rules::actions::Offer;
use fieldpost_rules::displays::{Piece, SequenceOfPlay, Tray};
use fieldpost_rules::scene::Counter;
use fieldpost_rules::{Id, SortedMap};

use super::picture::specimens;
use crate::DecisionIraq;
use crate::rules::chits::Chit;
use crate::rules::field::Field;
use crate::rules::hands::Secrets;
use crate::rules::position::{Phase, Position};
use crate::rules::sides::Camp;

/// 20.5.
fn use_of(chit: Chit) -> &'static str {
    match chit {
        Chit::BlackOps | Chit::Fatwa => "Negates an enemy chit",
        Chit::Infowar => "Doubles a conflict's points",
        Chit::Isr => "Opens the underground to a kinetic attack, or shows the enemy's chits",
        Chit::LeaderNode => "Raises a unit, or places a militia unit",
        Chit::TacticalEdge => "Doubles your strength in a conflict",
    }
}

fn chits(held: &[Chit]) -> impl Iterator<Item = Piece> + use<> {
    let mut counts = SortedMap::<Chit, usize>::new();
    held.iter().for_each(|chit| *counts.entry(*chit).or_default() += 1);
    counts.into_iter().map(|(chit, count)| {
        let id = Offer::of(chit).value;
        Piece::card(id.as_str().unwrap_or_default(), chit.to_string(), use_of(chit)).times(count)
    })
}

impl Field<'_> {
    pub fn trays(&self, known: &Secrets, reader: Option<Camp>) -> Vec<Tray> {
        let hand = |camp: Camp| match reader {
            Some(own) if own == camp => Tray::new("Your chits", chits(&known.hands[camp])),
            _ => {
                let seen = &known.seen[camp.enemy()];
                let unseen = usize::from(self.position.chits[camp]).saturating_sub(seen.len());
                let backs = (unseen > 0).then(|| Piece::card("", "Face down", "").times(unseen));
                Tray::new(
                    format!("{camp} chits"),
                    chits(seen).map(|chit| chit.called("")).chain(backs),
                )
            }
        };
        Camp::BOTH.into_iter().map(hand).chain(reader.map(|camp| self.pool(camp))).collect()
    }

    /// In the set-up, the units to place. Later, the counters of each kind that are to spare (12.9).
    fn pool(&self, camp: Camp) -> Tray {
        let kinds = self.game.counters.kinds_for(camp);
        if self.position.phase == Phase::SetUp {
            let waiting = self.groups().filter(|_| self.phasing() == camp).flat_map(|group| {
                let printed =
                    self.game.counters.kind(group.kind).and_then(|kind| specimens(kind).next());
                let units = group.units.iter().filter(|id| self.piece(**id).is_none());
                units.filter_map(move |id| Some(called(printed.clone()?, id.0)))
            });
            return Tray::new("To set up", waiting);
        }
        let spare = kinds.filter_map(|kind| {
            let count = self.spare_ids(kind).count();
            Some(
                Piece::from(specimens(kind).next().filter(|_| count > 0)?)
                    .called(kind.id)
                    .times(count),
            )
        });
        Tray::new("Your force pool", spare)
    }
}

fn called(mut counter: Counter, id: Id) -> Counter {
    (counter.id, counter.face.designation) = (id, id.to_string());
    counter
}

impl DecisionIraq {
    /// 4.1.
    pub(super) fn sequence_of_play(&self, position: &Position) -> SequenceOfPlay {
        let now = position.phase;
        let phases = [
            (Phase::Declaration, position.phasing.call_up()),
            (Phase::Chaos, "Chaos"),
            (Phase::Mobilization, "Mobilization"),
            (Phase::Movement, "Movement"),
            (Phase::Conflict, "Conflict"),
        ];
        match now {
            Phase::SetUp => SequenceOfPlay::single("Set-up"),
            Phase::Initiative => SequenceOfPlay::single("Initiative"),
            Phase::Control | Phase::Attrition | Phase::EndOfTurn => {
                SequenceOfPlay::single("End of turn")
            }
            _ => SequenceOfPlay::of(phases, |phase| *phase <= now),
        }
    }
}
