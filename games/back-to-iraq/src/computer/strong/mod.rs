//! The `strong` player's doctrines. All its values are in hundredths of a MIPP.

mod attacks;
mod deployment;
mod marches;
mod menace;
mod prospect;
#[cfg(test)]
mod tests;
mod worth;

use crate::computer::plans::{Plan, reconstitution_order, sequence_order};
use crate::rules::counters::Camp;
use crate::rules::field::Field;
use crate::rules::moves::Due;
use crate::{BackToIraq, Viewpoint};
use fieldpost_rules::board::Hex;
use fieldpost_rules::strategy::{Doctrine, Effort};
use fieldpost_rules::{Computer, Instruction, Standing};

/// One way to play a turn.
#[derive(Clone, Copy)]
pub struct Campaign {
    /// Where the units with no other task go.
    objective: Option<Hex>,
    /// Where they go if that is being stormed without them.
    next: Option<Hex>,
    /// What a city that is needed is worth, in percent of the usual.
    zeal: i32,
    /// What a factor of attack could earn elsewhere, so that a high one spreads the attacks.
    thrift: i32,
    /// How much of the enemy's possible attacks it expects, in percent.
    caution: i32,
    fights_first: bool,
}

impl Field<'_> {
    /// Scenario Two has twice the units, so each trial takes longer.
    pub fn effort(&self) -> Effort {
        let replies = if self.game.scenario.is_second() { 5 } else { 8 };
        match Due::of(self.position) {
            Due::SetUp | Due::Step(_) => Effort::NONE,
            _ => Effort { plans: 23, samples: 3, variations: 0, finalists: 7, replies },
        }
    }

    pub fn campaigns(&self, camp: Camp) -> Vec<Campaign> {
        let objectives = self.objectives(camp);
        let thrift = if camp == Camp::Coalition { 3 } else { 2 };
        let objective = objectives.first().copied();
        let usual = Campaign {
            objective,
            next: objectives.get(1).copied(),
            zeal: 100,
            thrift,
            caution: 60,
            fights_first: false,
        };
        let toward = |at: usize| {
            Some(Campaign { objective: Some(*objectives.get(at)?), next: objective, ..usual })
        };
        let coalition = camp == Camp::Coalition;
        let fighting = coalition.then_some(Campaign { fights_first: true, ..usual });
        let mut all = vec![
            Some(usual),
            fighting,
            toward(1),
            Some(Campaign { thrift: thrift * 3, ..usual }),
            Some(Campaign { thrift: 0, ..usual }),
            Some(Campaign { zeal: 250, caution: 25, ..usual }),
            toward(2),
            Some(Campaign { caution: 150, ..usual }),
            fighting.map(|one| Campaign { caution: 150, ..one }),
            Some(Campaign { zeal: 30, ..usual }),
            Some(Campaign { objective: None, ..usual }),
            fighting.map(|one| Campaign { zeal: 250, ..one }),
            toward(3),
        ];
        for (at, thrift, caution) in [(0, 6, 100), (0, 1, 10), (1, 1, 120), (1, 8, 30), (2, 1, 30)]
        {
            let other = toward(at).map(|one| Campaign { thrift, caution, ..one });
            all.extend([
                other,
                other.filter(|_| coalition).map(|one| Campaign { fights_first: true, ..one }),
            ]);
        }
        all.into_iter().flatten().collect()
    }
}

impl Doctrine<BackToIraq> for Campaign {
    fn advise(&self, game: &BackToIraq, seat: Viewpoint<'_>) -> Plan {
        let (position, field) = (seat.position, game.view(seat));
        let order = match Due::of(position) {
            Due::SetUp => return field.plan_deployment(),
            // A pause that is called lets units shift a hex, and one that is rolled also lifts the zones (9.3, 9.4).
            Due::Reconstitution => {
                let rests = self.caution > 100 || position.reduced.len() > 2 && self.zeal <= 100;
                reconstitution_order(rests)
            }
            Due::Sequence => sequence_order(self.fights_first),
            Due::Movement => {
                return [field.plan_reveals(), self.plan_moves(game, position)].concat();
            }
            Due::Combat => {
                return [field.plan_missions(), self.plan_attacks(game, position)].concat();
            }
            Due::Airstrikes | Due::Step(_) | Due::Scuds | Due::NuclearStrike => {
                return game.advise(seat);
            }
        };
        vec![Instruction::order(order)]
    }

    fn standing(&self, game: &BackToIraq, seat: Viewpoint<'_>) -> Vec<Standing> {
        game.advise_standing(seat)
    }
}
