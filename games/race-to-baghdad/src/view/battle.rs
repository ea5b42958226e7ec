//! A battle's working (15.3 to 17.4), and its prospects before anything is turned up or rolled.

use std::ops::RangeInclusive;

use fieldpost_rules::board::Odds;
use fieldpost_rules::words::{count, list};
use fieldpost_rules::working::{self, Term};
use fieldpost_rules::{Id, Order, Preview, Sorting};

use crate::RaceToBaghdad;
use crate::actions::attack::{AIR, fire_of};
use crate::actions::fire::Volume;
use crate::rules::charts::Firer;
use crate::rules::counters::{Arm, Iraqi, Pool};
use crate::rules::field::Field;
use crate::rules::position::{Battle, Cause, Position};

/// Chances are counted in parts of this.
const CERTAIN: u64 = 1 << 30;

impl RaceToBaghdad {
    /// "5 or 6".
    pub(crate) fn hitting_faces(&self, firer: Firer) -> String {
        working::faces(|face| self.charts.battle.column(firer).read(face))
    }
}

/// The least and the most that `picks` of a pool could add up to.
fn span(pool: &[&Iraqi], picks: usize, value: fn(&Iraqi) -> u32) -> (u32, u32) {
    let mut values: Vec<u32> = pool.iter().map(|one| value(one)).collect();
    values.put_in_order();
    (values.iter().take(picks).sum(), values.iter().rev().take(picks).sum())
}

fn range_words(range: &RangeInclusive<u32>) -> String {
    match (range.start(), range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    }
}

/// `left[n]` is the chance that n Iraqi units are left. This gives the same after a volley.
fn after_fire(left: &[u64], faces: u64, dice: impl Fn(u32) -> u32) -> Vec<u64> {
    let mut after = vec![0; left.len()];
    for (foes, chance) in left.iter().enumerate() {
        let mut these = vec![0; foes + 1];
        these[foes] = *chance;
        for _ in 0..dice(foes as u32) {
            for still in 1..=foes {
                let hit = these[still] * faces / 6;
                (these[still - 1], these[still]) = (these[still - 1] + hit, these[still] - hit);
            }
        }
        after.iter_mut().zip(these).for_each(|(total, one)| *total += one);
    }
    after
}

impl Field<'_> {
    /// Each unit or air strike that makes up one side's fire, and each halving.
    pub fn strength_line(self, firer: Firer, strength: u32) -> Option<String> {
        let Battle { place, cause, .. } = *self.position.battle.as_ref()?;
        let half = |strength: u32| strength.div_ceil(2);
        let terms: Vec<Term> = match firer {
            Firer::Iraq => {
                vec![Term::of(self.foes().iter().map(|one| (one.id, one.strength.into())))]
            }
            Firer::Air => {
                let (printed, power) =
                    (u32::from(self.game.counters.air_strength), self.air_power());
                let strikes = (0..strength.checked_div(power)?).map(|_| ("air strike", printed));
                let halved = |one| Term::of([one]).halved(half, "against a dug-in city (17.2)");
                if power < printed {
                    strikes.map(halved).collect()
                } else {
                    vec![Term::of(strikes)]
                }
            }
            Firer::Centcom => {
                let group = |(hindered, starved): (bool, bool)| {
                    let units = self.fighters(place).filter(|unit| {
                        (cause.centcom_attacks() && self.is_hindered(unit.id, place)) == hindered
                            && self.is_supported(unit.id) != starved
                    });
                    let ground = if self.is_dug_in(place) {
                        "by a dug-in city or a river (17.3)"
                    } else {
                        "across a blown bridge (17.1)"
                    };
                    let causes =
                        [hindered.then_some(ground), starved.then_some("out of support (23.8)")];
                    let term = Term::of(units.map(|unit| (unit.id, self.strength(unit))));
                    causes.into_iter().flatten().fold(term, |term, why| term.halved(half, why))
                };
                [(false, false), (true, false), (false, true), (true, true)].map(group).into()
            }
        };
        Some(working::total("Strength", strength, terms))
    }

    /// What each side adds to its roll for the edge, and who wins a tie (15.3).
    pub fn edge_lines(self, with_tie: bool) -> Vec<String> {
        let causes = [
            ("Iraq", ["an asymmetric unit (25.1)", "the ambush (37.5)"]),
            ("CENTCOM", ["an asymmetric unit (25.1)", "ISR (11.3)"]),
        ];
        let bonuses =
            causes.into_iter().zip(self.edge_bonuses()).flat_map(|((side, causes), has)| {
                let causes = causes.into_iter().zip(has).filter(|(_, has)| *has);
                causes.map(move |(why, _)| format!("  {side} adds 1 for {why}"))
            });
        let battle = self.position.battle.as_ref().filter(|_| with_tie);
        let tie = battle.map(|battle| match self.space(battle.place).stronghold {
            true => "  A tie for the edge goes to Iraq in a stronghold (15.3)".to_owned(),
            false => "  A tie for the edge goes to CENTCOM (15.3)".to_owned(),
        });
        bonuses.chain(tie).collect()
    }

    /// What Iraq could have in a battle, over all that may lie face down or come from the bin.
    fn possible(self, place: Id, value: fn(&Iraqi) -> u32) -> RangeInclusive<u32> {
        let unseen: Vec<&Iraqi> = self.unseen_units().collect();
        let hidden = span(&unseen, self.face_down_at(place).count(), value);
        let bin: Vec<&Iraqi> = self.game.counters.pool(Pool::Reinforcement).collect();
        let drawn = span(&bin, self.reinforcements_due().into(), value);
        let seen: u32 = self.iraqis_at(place).map(value).sum();
        seen + hidden.0 + drawn.0..=seen + hidden.1 + drawn.1
    }

    /// The chance of destroying so many units under a plan, and the defaults where it is silent.
    fn chance_line(self, plan: &Order, foes: u32) -> String {
        let faces = |firer| u64::from(self.game.charts.battle.column(firer).chances(|hit| hit));
        let strikes =
            AIR.of(plan).map_or(foes.div_ceil(2), u32::from).min(self.position.ready.air.into());
        let (volume, most) = fire_of(plan);
        let round = |left: &[u64], default: Volume| {
            let dice = |foes| self.dice_against(volume.unwrap_or(default), foes);
            after_fire(left, faces(Firer::Centcom), |foes| dice(foes).min(most.unwrap_or(u32::MAX)))
        };
        let start: Vec<u64> =
            (0..=foes).map(|left| if left == foes { CERTAIN } else { 0 }).collect();
        let bombed = after_fire(&start, faces(Firer::Air), |_| strikes * self.air_power());
        let first = round(&bombed, Volume::Measured);
        let second = round(&first, Volume::Heavy);
        let [first, both] =
            [first[0], second[0]].map(|chance| ((chance * 100 + CERTAIN / 2) / CERTAIN).min(99));
        format!(
            "  Against {}, with {}: {first}% to win in round 1, {}% in round 2, {}% not to win",
            count(foes, "unit"),
            count(strikes, "air strike"),
            both - first,
            100 - both
        )
    }

    /// An attack that is yet to begin.
    pub fn battle_prospects(self, place: Id, plan: &Order) -> Preview {
        let battle =
            Some(Battle { place, cause: Cause::Attack, round: 0, reinforcements: Vec::new() });
        let staged = Position { battle, ..self.position.clone() };
        let (field, game) = (self.game.field(&staged), self.game);
        let strength = field.firepower();
        let units = self.possible(place, |one| (one.arm != Arm::Deception).into());
        let dice = self.possible(place, |one| one.strength.into());
        let (hidden, drawn) = (self.face_down_at(place).count(), self.reinforcements_due());
        let parts = self.iraqis_at(place).map(|one| game.iraqi_words(&one.id));
        let parts = parts.chain((hidden > 0).then(|| count(hidden, "face-down unit")));
        let parts = parts.chain((drawn > 0).then(|| format!("{drawn} from the bin")));
        let [worst, best] = [dice.end(), dice.start()].map(|dice| Odds::of(strength, *dice));
        let odds = if worst == best { best.to_string() } else { format!("from {worst} to {best}") };
        let mut lines = vec![format!("Attack on {}.", self.name(place))];
        lines.extend(field.strength_line(Firer::Centcom, strength));
        lines.push(format!(
            "  Iraq has {}: a strength of {}, so the odds are {odds}",
            list(parts),
            range_words(&dice)
        ));
        let [own, air, iraq] =
            [Firer::Centcom, Firer::Air, Firer::Iraq].map(|one| game.hitting_faces(one));
        lines.push(format!("  Your units hit on {own}, air strikes on {air}, and Iraq on {iraq}"));
        lines.extend(field.edge_lines(true));
        let mut sizes = vec![*units.start().max(&1), *units.end().max(&1)];
        sizes.dedup();
        lines.extend(sizes.into_iter().map(|foes| field.chance_line(plan, foes)));
        lines.push("  Those chances are before any loss of yours weakens your fire".to_owned());
        Preview { lines, odds: Some(worst) }
    }
}
