//! The boxes under the map, and the counters in them.

use crate::DesertOneWar;
use crate::rules::counters::{Camp, Counter};
use crate::rules::field::Field;
use crate::view::picture::NEUTRAL;
use crate::view::survey::Display;
use fieldpost_rules::scene::{Board, Marker, Place, Point, Scene, Shape, State};
use fieldpost_rules::{Id, displays};

const BOX_HEIGHT: i32 = 250;
const GAP: i32 = 16;

/// The boxes under the map.
#[derive(Clone, Copy)]
pub enum Tray {
    Display(Display),
    Waiting(Camp),
    Track(Camp),
    Eliminated(Camp),
}

impl Tray {
    fn of(counter: &Counter, camp: Camp) -> Self {
        match Display::of(counter) {
            Display::Waiting => Self::Waiting(camp),
            display => Self::Display(display),
        }
    }

    fn name(self) -> String {
        match self {
            Self::Display(display) => display.to_string(),
            Self::Waiting(camp) => format!("{camp} Units to Place"),
            Self::Track(camp) => format!("{camp} Turn Track"),
            Self::Eliminated(camp) => format!("{camp} Eliminated"),
        }
    }

    pub fn id(self) -> Id {
        Id::of(&self.name().to_lowercase().replace(' ', "-"))
    }
}

impl Field<'_> {
    /// The side's own boxes again, for a page to keep at hand.
    pub fn displays(&self, camp: Camp) -> Vec<displays::Tray> {
        let mut scene = Scene::default();
        self.add_trays(camp, &mut scene);
        let held = |(tray, _): (Tray, _)| {
            let counters = scene.counters.iter().filter(|one| one.place == Some(tray.id()));
            displays::Tray::new(tray.name(), counters.cloned())
        };
        self.game.boxes(camp).into_iter().map(held).collect()
    }

    /// 8.6: a reader sees into one side's displays only.
    pub fn add_trays(&self, camp: Camp, scene: &mut Scene) {
        let lost = self.losses(camp);
        scene
            .counters
            .extend(lost.map(|counter| self.picture_of(counter, Tray::Eliminated(camp).id())));
        if !self.may_see(camp) {
            let closed = self
                .game
                .boxes(camp)
                .into_iter()
                .filter(|(tray, _)| !matches!(tray, Tray::Eliminated(_)));
            scene.markers.extend(closed.map(|(tray, _)| Marker {
                place: tray.id(),
                text: "HIDDEN".to_owned(),
                name: "Hidden from you (8.6)".to_owned(),
                colour: NEUTRAL,
            }));
            return;
        }
        scene.counters.extend(
            self.reserve(camp)
                .map(|counter| self.picture_of(counter, Tray::of(counter, camp).id())),
        );
        const TURNS: [(&str, &str); 8] = [
            ("1", "due on turn 1"),
            ("2", "due on turn 2"),
            ("3", "due on turn 3"),
            ("4", "due on turn 4"),
            ("5", "due on turn 5"),
            ("6", "due on turn 6"),
            ("7", "due on turn 7"),
            ("8", "due on turn 8"),
        ];
        for (turn, counter) in self.track(camp) {
            let mut picture = self.picture_of(counter, Tray::Track(camp).id());
            let tab = TURNS.get(usize::from(turn).wrapping_sub(1));
            picture.states.extend(tab.map(|(tab, meaning)| State::Tagged(tab, meaning)));
            scene.counters.push(picture);
        }
    }
}

impl DesertOneWar {
    /// One side's row of boxes, with each one's share of the width.
    fn boxes(&self, camp: Camp) -> Vec<(Tray, i32)> {
        let displays =
            [(Display::Ground, 5), (Display::Air, 3), (Display::Carrier, 3), (Display::Sof, 2)];
        let displays =
            displays.into_iter().filter(|_| camp == Camp::Allied && !self.scenario.regional);
        let common =
            [(Tray::Waiting(camp), 2), (Tray::Track(camp), 7), (Tray::Eliminated(camp), 4)];
        displays.map(|(display, share)| (Tray::Display(display), share)).chain(common).collect()
    }

    pub fn draw_trays(&self, board: &mut Board) {
        for camp in Camp::BOTH {
            let trays = self.boxes(camp);
            let unit = board.size.x / trays.iter().map(|(_, share)| share).sum::<i32>();
            let mut left = 0;
            for (tray, share) in trays {
                let centre =
                    Point::at(left + unit * share / 2, board.size.y + GAP + BOX_HEIGHT / 2);
                let shape = Shape::Box { width: unit * share - GAP, height: BOX_HEIGHT };
                board.places.push(Place::new(tray.id(), tray.name(), centre, shape));
                left += unit * share;
            }
            board.size.y += BOX_HEIGHT + GAP;
        }
        board.size.y += GAP;
    }
}
