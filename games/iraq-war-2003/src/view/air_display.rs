//! The Air Operation Display, as reports draw it.

use crate::IraqWar2003;
use crate::rules::charts::{Function, Sector};
use crate::rules::counters::Camp;
use crate::rules::options::Optional;
use crate::rules::position::PALACE;
use fieldpost_rules::Id;
use fieldpost_rules::scene::{Board, Colour, Label, Lettering, Line, Place, Point, Shape, Stroke};

/// The display stands to the right of the map, this many boxes wide.
const ACROSS: i32 = 4;
const CELL: Point = Point::at(190, 120);

pub fn air_box(camp: Camp, used: bool) -> (Id, String) {
    let state = if used { "used" } else { "available" };
    (Id::of(&format!("{camp}-{state}").to_lowercase()), format!("{camp} air units {state}"))
}

impl IraqWar2003 {
    pub(super) fn add_display(&self, board: &mut Board) {
        let (left, width) = (board.size.x + 40, ACROSS * CELL.x);
        let middle = left + width / 2;
        board.labels.push(Label::new(
            "Air Operation Display",
            Point::at(middle, 50),
            Lettering::Heading,
        ));
        let mut top = 90;
        let sites = Sector::ALL.into_iter().flat_map(|sector| {
            self.charts.display.site.iter().filter(move |site| site.sector == sector)
        });
        for site in sites.filter(|site| !site.palace || self.uses(Optional::Palace)) {
            let title = format!("{} ({} sector)", site.name, site.sector);
            board.labels.push(Label::new(title, Point::at(middle, top + 36), Lettering::City));
            let boxes = site.boxes.iter().map(|one| match one.kind {
                Function::AntiAir => (one.id, format!("firepower {}", one.firepower)),
                kind => (one.id, kind.to_string()),
            });
            let boxes = boxes.chain(site.palace.then(|| (Id::of(PALACE), "markers".to_owned())));
            let mut bottom = top;
            for ((id, caption), at) in boxes.zip(0..) {
                let centre = Point::at(
                    left + CELL.x * (at % ACROSS) + CELL.x / 2,
                    top + 60 + CELL.y * (at / ACROSS) + CELL.y / 2,
                );
                let shape = Shape::Box { width: CELL.x - 16, height: CELL.y - 16 };
                board.places.push(Place { caption, ..Place::new(id, id.as_str(), centre, shape) });
                bottom = centre.y + CELL.y / 2 + 6;
            }
            let corners =
                [(-6, top), (width + 6, top), (width + 6, bottom), (-6, bottom), (-6, top)];
            let edges = corners
                .windows(2)
                .map(|ends| ends.iter().map(|(x, y)| Point::at(left + x, *y)).collect());
            board.lines.extend(edges.map(|points| Line {
                stroke: Stroke::Limit(Colour(0xc0_2a2a)),
                key: String::new(),
                points,
            }));
            top = bottom + 30;
        }
        for (camp, height) in [(Camp::Coalition, 380), (Camp::Iraq, 170)] {
            for (id, name) in [false, true].map(|used| air_box(camp, used)) {
                board.places.push(Place::new(
                    id,
                    name,
                    Point::at(middle, top + height / 2),
                    Shape::Box { width, height },
                ));
                top += height + 24;
            }
        }
        board.size = Point::at(left + width + 40, board.size.y.max(top));
    }
}
