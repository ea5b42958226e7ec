//! Moves in words, for `check` to read back before anything is rolled.

use crate::rules::field::Field;
use crate::rules::movement::Pace;
use crate::rules::moves::Move;
use crate::rules::position::{Group, Mission, Target};
use crate::view::narration::air_words;
use fieldpost_rules::words::{agree, join, list};

impl Field<'_> {
    /// A mission with its chances, before the enemy answers it.
    pub fn prospects(&self, mission: &Mission) -> Vec<String> {
        let &Mission { target, group, .. } = mission;
        let mut lines = vec![self.game.mission_words(target, &mission.attackers, group)];
        if let (Target::Battle(hex), Some(sums)) = (target, self.assess_mission(mission)) {
            lines.extend(self.combat_prospects(mission, hex, &sums));
        }
        let Some(unit) = group.strike else { return lines };
        if !matches!(target, Target::Battle(_) | Target::Drop(_)) {
            let value = self.bombing_value(unit, target);
            let (needs, chance) = (self.game.bombing_words(unit, value), value.min(6));
            lines.push(format!("  It hits on {needs}: {chance} in 6."));
        }
        let flak = self.flak(mission, self.position.side);
        if !flak.is_empty() && !self.is_untouchable(unit) {
            lines.push(format!("  {unit} faces anti-air fire of {}.", list(flak)));
        }
        let fighters = self.repliers(mission, Group::intercepting);
        lines.extend((!fighters.is_empty()).then(|| {
            format!("  It can be intercepted by {}.", list(fighters.iter().map(|one| one.id)))
        }));
        lines
    }

    pub fn preview(&self, play: &Move) -> Vec<String> {
        let line = match play {
            Move::Pass => return Vec::new(),
            Move::Bomb { .. } | Move::Drop { .. } | Move::Attack { .. } => {
                return play.mission().map_or(Vec::new(), |mission| self.prospects(&mission));
            }
            Move::Place { unit, hex } => format!("{unit} is placed in {}.", self.label(*hex)),
            Move::Command { roll: true } => "You roll for command points.".to_owned(),
            Move::Command { .. } => "You take a command point for each working radio.".to_owned(),
            Move::March { units, path } => {
                let priced = self
                    .able(units)
                    .and_then(|(_, mover)| Ok((self.check_path(mover, path)?, mover.allowance)));
                let (Some(end), Ok(((pace, cost), allowance))) = (path.last(), priced) else {
                    return vec![format!(
                        "{} in place, ready to attack.",
                        agree(units, "stays", "stay")
                    )];
                };
                let means = if pace == Pace::Road { " by road" } else { "" };
                let first = format!(
                    "{}{means} to {}, for {cost} of {allowance} points.",
                    agree(units, "moves", "move"),
                    self.label(*end)
                );
                return vec![first, format!("  Route: {}.", join(path, ", "))];
            }
            Move::Rail { unit, path } => match path.last() {
                Some(end) => format!("{unit} goes by rail to {}.", self.label(*end)),
                None => format!("{unit} stays where it is, and that counts as its rail move."),
            },
            Move::Recover { unit } => format!("{unit} recovers from disruption."),
            Move::Roadwork { unit, repair } => format!(
                "{unit} {} the roads in its hex.",
                if *repair { "repairs" } else { "destroys" }
            ),
            Move::Reply { group } => {
                format!("You send {}.", list(air_words(*group, "to intercept")))
            }
            Move::Aim { target } => format!("You fire at {target}."),
            Move::Lose { unit } => format!("{unit} loses a step."),
            Move::Retreat { hex } => format!("The unit ends in {}.", self.label(*hex)),
            Move::Advance { units } if units.is_empty() => "No unit advances.".to_owned(),
            Move::Advance { units } => format!("{}.", agree(units, "advances", "advance")),
        };
        vec![line]
    }
}
