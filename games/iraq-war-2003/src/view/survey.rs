//! The position in words.

use crate::rules::charts::Function;
use crate::rules::counters::Camp;
use crate::rules::field::{Field, Piece};
use crate::rules::options::Optional;
use fieldpost_rules::board::Hex;
use fieldpost_rules::words::{count, join, list};
use fieldpost_rules::{Section, SortedMap};

/// A heading and its items on one line, if there are any.
pub fn line(heading: &str, items: impl IntoIterator<Item = String>) -> Option<String> {
    let items = join(items, ", ");
    (!items.is_empty()).then(|| format!("{heading}: {items}."))
}

impl Field<'_> {
    fn unit_words(&self, piece: &Piece<'_>) -> String {
        let position = self.position;
        let states = [
            (piece.counter.flying, "flying"),
            (position.reduced.contains(&piece.id), "reduced"),
            (piece.disrupted, "disrupted"),
            (!self.is_supplied(piece.id), "out of supply"),
            (position.moved.contains(&piece.id), "moved"),
        ];
        let states =
            join(states.into_iter().filter_map(|(holds, word)| holds.then_some(word)), ", ");
        let note = if states.is_empty() { states } else { format!(" ({states})") };
        format!("{}\u{a0}{}{note}", piece.id, piece.factors)
    }

    pub fn forces(&self, camp: Camp) -> Section {
        let (position, counters) = (self.position, &self.game.counters);
        let mut stacks = SortedMap::<Hex, Vec<String>>::new();
        self.of(camp)
            .for_each(|piece| stacks.entry(piece.hex).or_default().push(self.unit_words(&piece)));
        let mut lines: Vec<_> = stacks
            .into_iter()
            .map(|(hex, units)| format!("{}: {}", self.label(hex), units.join(", ")))
            .collect();
        let planes = |naval: bool, used: bool| {
            let own = counters
                .air
                .values()
                .filter(move |one| one.nation.camp() == camp && one.is_naval() == naval);
            let own = own.filter(move |one| {
                position.used.contains(&one.id) == used && !position.eliminated.contains(&one.id)
            });
            own.map(|one| {
                format!(
                    "{}\u{a0}{}{}",
                    one.id,
                    one.values,
                    if one.stealth { " (stealth)" } else { "" }
                )
            })
        };
        lines.extend(line("Air units ready (air combat-support-bombing)", planes(false, false)));
        lines.extend(line("Air units used", planes(false, true)));
        lines.extend(line("Ships with missiles", planes(true, false)));
        let lost = position.eliminated.iter().filter(|id| counters.camp_of(**id) == Some(camp));
        lines.extend(line("Eliminated", lost.map(ToString::to_string)));
        Section::new(if camp == Camp::Iraq { "Iraqi forces" } else { "Coalition forces" }, lines)
    }

    pub fn state_of_the_war(&self) -> Section {
        let (position, charts) = (self.position, &self.game.charts);
        let mut lines = vec![
            format!("Turn {} of {}.", position.turn, charts.track.turns),
            format!(
                "The Coalition has {} VP and needs {} at the end.",
                self.points(),
                charts.victory.needed
            ),
        ];
        let scored = self.score().into_iter().filter(|(_, points)| *points != 0);
        lines.extend(line(
            "Points",
            scored.map(|(cause, points)| format!("{points:+} for {cause}")),
        ));
        for camp in Camp::BOTH {
            let held =
                charts.victory.places.iter().filter(|prize| self.is_held_by(prize.hex, camp));
            lines.extend(line(
                &format!("{camp} holds"),
                held.map(|prize| format!("{} {}\u{a0}VP", self.label(prize.hex), prize.points)),
            ));
        }
        lines.extend(
            (position.command > 0)
                .then(|| format!("Iraq has {}.", count(position.command, "command point"))),
        );
        lines.extend(position.sandstorm.then(|| {
            format!(
                "A sandstorm is blowing{}.",
                if position.grounded { ", and no aircraft can fly just now" } else { "" }
            )
        }));
        lines.extend(
            position
                .tip
                .then(|| "There is a tip: \"palace\" may be bombed in this phase.".to_owned()),
        );
        lines.extend(line(
            "Roads destroyed",
            position.broken_roads.iter().map(|hex| self.label(*hex)),
        ));
        Section::new("The war", lines)
    }

    pub fn display(&self) -> Section {
        let sites = self
            .game
            .charts
            .display
            .site
            .iter()
            .filter(|site| !site.palace || self.game.uses(Optional::Palace));
        let lines = sites.map(|site| {
            let working =
                site.boxes.iter().filter(|one| !self.position.destroyed.contains(&one.id));
            let working = working.map(|one| match one.kind {
                Function::AntiAir => format!("{} (firepower {})", one.id, one.firepower),
                _ => one.id.to_string(),
            });
            format!("{}, {} sector: {} left.", site.name, site.sector, list(working))
        });
        Section::new("Air Operation Display", lines)
    }

    pub fn survey(&self) -> Vec<Section> {
        vec![
            self.state_of_the_war(),
            self.display(),
            self.forces(Camp::Coalition),
            self.forces(Camp::Iraq),
        ]
    }
}
