//! The position in words, for one reader (8.6).

use crate::rules::counters::{Camp, Counter, Kind, Trait};
use crate::rules::field::{Field, Piece};
use crate::rules::position::Phase;
use fieldpost_rules::board::{Hex, Points};
use fieldpost_rules::words::{count, join, list};
use fieldpost_rules::{Section, SortedMap, Sorting, UnitId};

/// Where a unit waits off the map (2.1, 9.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Display {
    #[strum(serialize = "Ground Staging Area")]
    Ground,
    #[strum(serialize = "Air Staging Display")]
    Air,
    #[strum(serialize = "Carrier Display")]
    Carrier,
    #[strum(serialize = "SOF Display")]
    Sof,
    #[strum(serialize = "To be placed")]
    Waiting,
}

impl Display {
    pub fn of(counter: &Counter) -> Self {
        match counter.kind {
            _ if !counter.nation.is_expeditionary() => Self::Waiting,
            Kind::Sof => Self::Sof,
            Kind::Air if counter.is(Trait::Carrier) => Self::Carrier,
            Kind::Air => Self::Air,
            _ => Self::Ground,
        }
    }
}

impl<'a> Field<'a> {
    /// A counter's factors as they show, on the map or off it.
    pub fn factors(&self, counter: &Counter) -> String {
        let back = counter.reduced.filter(|_| self.position.reduced.contains(&counter.id));
        match self.position.tried.get(&counter.id) {
            Some(strength) => counter.factors(strength),
            None if counter.kind == Kind::Guerrilla => counter.factors("?"),
            None => counter.factors(back.unwrap_or(counter.combat)),
        }
    }

    pub fn tag(&self, counter: &Counter) -> String {
        format!("{}\u{a0}{}", counter.id, self.factors(counter)).trim_end().to_owned()
    }

    pub fn states(&self, piece: &Piece<'_>) -> Vec<&'static str> {
        let states =
            [(piece.reduced, "reduced"), (piece.flying, "flying"), (piece.is(Kind::Sof), "SOF")];
        states.into_iter().filter_map(|(holds, word)| holds.then_some(word)).collect()
    }

    /// One line for each stack of a side.
    pub fn stack_lines(&self, camp: Camp) -> Vec<String> {
        let mut stacks = SortedMap::<Hex, Vec<String>>::new();
        for piece in self.of(camp) {
            let states = self.states(&piece);
            let note =
                if states.is_empty() { String::new() } else { format!(" ({})", states.join(", ")) };
            stacks.entry(piece.hex).or_default().push(format!("{}{note}", self.tag(piece.counter)));
        }
        stacks
            .into_iter()
            .map(|(hex, units)| format!("{}: {}", self.label(hex), units.join(", ")))
            .collect()
    }

    pub fn may_see(&self, camp: Camp) -> bool {
        self.known.screen(camp).is_some()
    }

    /// A side's turn track, as far as the reader knows.
    pub fn track(&self, camp: Camp) -> Vec<(u8, &'a Counter)> {
        let position = self.position;
        let random = position.awaited.iter().filter(|id| !self.has_come(**id));
        let random = random.filter_map(|id| Some((self.known.due(*id)?, *id)));
        let begun =
            !position.phase.is_set_up() && (position.side >= camp || position.phase == Phase::Over);
        let charted = self
            .schedule()
            .into_iter()
            .filter(|(turn, _)| *turn > position.turn || *turn == position.turn && !begun);
        let counter = |(turn, id): (u8, UnitId)| Some((turn, self.game.counters.units.get(&id)?));
        let own = |(turn, id): &(u8, UnitId)| {
            *turn <= self.game.scenario.turns && self.side_of(*id) == Some(camp)
        };
        let mut track: Vec<_> = charted.chain(random).filter(own).filter_map(counter).collect();
        track.order_by(|(turn, _)| *turn);
        track
    }

    /// A side's displays and turn track. The other side learns only that they are hidden.
    pub fn off_map_lines(&self, camp: Camp) -> Vec<String> {
        if !self.may_see(camp) {
            return vec!["Its displays and turn track are hidden (8.6).".to_owned()];
        }
        let mut displays = SortedMap::<Display, Vec<String>>::new();
        self.reserve(camp)
            .for_each(|one| displays.entry(Display::of(one)).or_default().push(self.tag(one)));
        let displays =
            displays.into_iter().map(|(display, units)| format!("{display}: {}", units.join(", ")));
        let track = self.track(camp);
        let turns = track.chunk_by(|a, b| a.0 == b.0).filter_map(|due| {
            Some(format!(
                "Due on turn {}: {}",
                due.first()?.0,
                join(due.iter().map(|(_, one)| one.id), ", ")
            ))
        });
        displays.chain(turns).collect()
    }

    pub fn marker_lines(&self) -> Vec<String> {
        let position = self.position;
        let line = |&marker: &UnitId| {
            let place = position.markers.get(&marker).map(|hex| self.label(*hex));
            Some(match (place, position.faces.get(&marker), self.known.objective(marker)) {
                (Some(place), Some(face), _) => format!("{marker} in {place}: {face}."),
                (Some(place), None, Some(face)) => {
                    format!("{marker} in {place}: face down; it is {face}.")
                }
                (Some(place), None, None) => format!("{marker} in {place}: face down."),
                (None, Some(face), _) if position.taken.contains(&marker) => {
                    format!("{marker}: {face}, taken by the Allies.")
                }
                (None, Some(face), _) => format!("{marker}: {face}, removed."),
                (None, None, face) => format!("{marker}: {}, to be placed.", face?),
            })
        };
        self.game.counters.markers.keys().filter_map(line).collect()
    }

    pub fn state_of_the_war(&self) -> Vec<String> {
        let (game, position) = (self.game, self.position);
        let mut lines = vec![format!("Game turn {} of {}.", position.turn, game.scenario.turns)];
        if !game.scenario.regional {
            let later = position.turn.saturating_add(u8::from(!position.phase.is_set_up()))
                ..=game.scenario.turns;
            let later: Vec<u32> = later.map(|turn| game.atp_on(turn, position)).collect();
            let now = (position.side == Camp::Allied && !position.phase.is_set_up())
                .then(|| format!("ATP left: {}.", position.atp));
            let ahead = (!later.is_empty())
                .then(|| format!("ATP in the turns to come: {}.", join(later, ", ")));
            lines.extend(now.into_iter().chain(ahead));
        }
        if !position.variants.is_empty() {
            lines.push(format!(
                "Variants: {}.",
                list(position.variants.iter().map(|variant| variant.name()))
            ));
        }
        for camp in Camp::BOTH {
            let score = self.score(camp);
            let markers = (score.markers > Points::ZERO)
                .then(|| format!(", {} for objectives", score.markers));
            lines.push(format!(
                "{camp} score as things stand: {} ({} for hexes, {} for enemy losses{}).",
                count(score.total(), "point"),
                score.hexes,
                score.kills,
                markers.unwrap_or_default()
            ));
            let won = game.land.landmarks.iter().filter(|hex| {
                self.controller(**hex) == Some(camp)
                    && self.politics.side(self.site(**hex).country) == Some(camp.enemy())
            });
            let won: Vec<String> = won.map(|hex| self.label(*hex)).collect();
            lines.extend((!won.is_empty()).then(|| format!("{camp} gains: {}.", won.join(", "))));
        }
        lines.push("A lead of 5 points wins (4.2).".to_owned());
        lines
    }

    pub fn survey(&self) -> Vec<Section> {
        let mut sections = vec![
            Section::new("The war", self.state_of_the_war()),
            Section::new("Objective markers", self.marker_lines()),
        ];
        for camp in Camp::BOTH {
            let lost: Vec<UnitId> = self.losses(camp).map(|one| one.id).collect();
            let lost = (!lost.is_empty()).then(|| format!("Eliminated: {}", join(lost, ", ")));
            let lines =
                self.stack_lines(camp).into_iter().chain(self.off_map_lines(camp)).chain(lost);
            sections.push(Section::new(format!("{camp} forces"), lines));
        }
        sections.retain(|section| !section.lines.is_empty());
        sections
    }
}
