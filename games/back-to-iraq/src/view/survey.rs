//! The position in words.

use crate::rules::counters::Camp;
use crate::rules::field::{Field, Piece};
use crate::rules::position::{Phase, Season};
use fieldpost_rules::board::Hex;
use fieldpost_rules::words::{join, list};
use fieldpost_rules::{Section, SortedMap};

impl Field<'_> {
    /// What sets a unit apart just now.
    pub fn states(&self, piece: &Piece<'_>) -> Vec<String> {
        let playing = !self.position.phase.is_set_up();
        let states = [
            (piece.reduced, "reduced"),
            (piece.dismounted, "dismounted"),
            (playing && !self.in_supply(piece), "out of supply"),
            (playing && self.is_pinned(piece, piece.hex), "pinned"),
            (self.is_mired(piece), "mired"),
            (self.is_suppressed(piece), "suppressed"),
        ];
        let states =
            states.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word.to_owned());
        let radius =
            piece.counter.is_headquarters().then(|| format!("radius {}", piece.counter.radius()));
        radius.into_iter().chain(states).collect()
    }

    /// One line for each stack of a side.
    pub fn stack_lines(&self, camp: Camp) -> Vec<String> {
        let mut stacks: SortedMap<Hex, Vec<String>> = SortedMap::new();
        for piece in self.of(camp) {
            let states = self.states(&piece);
            let note =
                if states.is_empty() { String::new() } else { format!(" ({})", states.join(", ")) };
            stacks.entry(piece.hex).or_default().push(format!(
                "{}\u{a0}{}{note}",
                piece.id,
                piece.factors()
            ));
        }
        stacks
            .into_iter()
            .map(|(hex, units)| format!("{}: {}", self.label(hex), units.join(", ")))
            .collect()
    }

    pub fn state_of_the_war(&self) -> Vec<String> {
        let (game, position) = (self.game, self.position);
        let mut lines = vec![
            format!("Game turn {} of {}.", position.turn, game.scenario.turns),
            format!(
                "MIPPs: {}. The Coalition loses if they end above {}.",
                position.mipps,
                game.mipp_limit()
            ),
        ];
        for (&country, needed) in &game.scenario.cities_to_take {
            let held = |camp| {
                let cities: Vec<_> = game
                    .land
                    .cities(country)
                    .filter(|city| game.controller(position, *city) == camp)
                    .collect();
                if cities.is_empty() {
                    "none".to_owned()
                } else {
                    join(cities.into_iter().map(|city| self.label(city)), ", ")
                }
            };
            lines.push(format!(
                "Cities of {country} (the Coalition needs {needed}). Coalition: {}. Militant: {}.",
                held(Camp::Coalition),
                held(Camp::Militant)
            ));
        }
        if position.phase != Phase::Over && position.next_check <= game.scenario.turns.into() {
            lines
                .push(format!("The next reconstitution check is on turn {}.", position.next_check));
        }
        lines.extend(position.season.map(|season| {
            let season = if season == Season::Wet { "wet" } else { "dry" };
            format!(
                "The season is {season} and the weather {}.",
                if position.bad_weather.is_some() { "bad" } else { "good" }
            )
        }));
        lines.extend(
            position.aerial_supply.map(|hex| format!("Aerial supply is in {}.", self.label(hex))),
        );
        lines.extend(position.crater.map(|hex| {
            format!(
                "A nuclear strike has doubled the cost of entering {} this turn.",
                self.label(hex)
            )
        }));
        if !position.ruined.is_empty() {
            lines.push(format!(
                "In ruins: {}.",
                list(position.ruined.iter().map(|hex| self.label(*hex)))
            ));
        }
        lines.extend(position.limited_responses.iter().map(|turn| {
            format!("The Coalition may use chemicals once, until its turn {turn} ends (13.6).")
        }));
        lines.extend(self.advanced_state());
        lines
    }

    pub fn survey(&self) -> Vec<Section> {
        let mut sections =
            vec![Section::new("The war", self.state_of_the_war()), self.target_section()];
        for camp in [Camp::Coalition, Camp::Militant] {
            let lost = self.losses(camp);
            let lost = (!lost.is_empty()).then(|| format!("Eliminated: {}", join(lost, ", ")));
            sections.push(Section::new(
                format!("{camp} forces"),
                self.stack_lines(camp).into_iter().chain(lost),
            ));
        }
        sections.retain(|section| !section.lines.is_empty());
        sections
    }
}
