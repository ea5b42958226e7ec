//! Counters, markers and control, laid out in their places.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::Atlas;
use super::counter::{self, Faces};
use super::geometry::{self, Frame, Spot, spots, tenths};
use super::paint::{self, INK, Livery};
use super::sheet;
use crate::page::one_line;
use fieldpost_rules::scene::{COUNTER, Counter, Marker, Place, Scene, Shape};
use fieldpost_rules::words::join;
use fieldpost_rules::{Id, Side, Sorting};

/// From one spread counter to the next, at full size.
const PITCH: f64 = COUNTER as f64 + 7.0;

/// Room for `count` pieces in a region or box, clear of its name, and the scale that they need.
fn spread(place: &Place, count: usize) -> Option<(Vec<Spot>, f64)> {
    let (centre, (name, _)) = (Spot::from(place.centre), sheet::nameplate(place));
    let (outline, is_box) = match &place.shape {
        Shape::Region { outline } => (spots(outline), false),
        Shape::Box { width, height } => {
            (Frame::around(centre, (*width).into(), (*height).into()).corners().to_vec(), true)
        }
        Shape::Hex | Shape::Space { .. } => return None,
    };
    let below = name.y + if place.caption.is_empty() { 7.0 } else { 24.0 };
    let bounds = Frame::bounding(outline.iter().copied())?;
    let attempt = |scale: f64, stagger: f64| {
        let pitch = PITCH * scale;
        let rows = (0..12).map(|row| pitch * (f64::from(row) + 0.5));
        let rows = rows.flat_map(|down| [below + down, name.y - 22.0 - down]);
        let cells = rows.flat_map(|y| {
            (-12..=12)
                .map(move |step| Spot { x: centre.x + pitch * (f64::from(step) + stagger), y })
        });
        let fits = |cell: &Spot| {
            let corners = Frame::around(*cell, pitch * 0.9, pitch * 0.9).corners();
            bounds.holds(*cell) && corners.iter().all(|corner| corner.is_inside(&outline))
        };
        let mut cells: Vec<Spot> = cells.filter(fits).collect();
        let remoteness = |cell: &Spot| match is_box {
            true => cell.y * 100.0 + (cell.x - centre.x).abs(),
            false => ((cell.x - centre.x) * 0.6).hypot(cell.y - below),
        };
        cells.sort_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        cells.truncate(count);
        // A box reads like a page; in a region the sides keep to the left and the right.
        let order =
            |cell: &Spot| if is_box { cell.y * 1e4 + cell.x } else { cell.x * 1e4 + cell.y };
        cells.sort_by(|a, b| order(a).total_cmp(&order(b)));
        (cells.len() == count).then_some((cells, scale))
    };
    let staggers = if count.is_multiple_of(2) { [0.5, 0.0] } else { [0.0, 0.5] };
    let scales = [1.0, 0.85, 0.7, 0.58, 0.48, 0.4];
    scales.into_iter().find_map(|scale| staggers.iter().find_map(|one| attempt(scale, *one)))
}

fn transform(at: Spot, scale: f64) -> String {
    if scale < 1.0 { format!("{} scale({scale})", at.shift()) } else { at.shift() }
}

fn tag(marker: &Marker, at: Spot, scale: f64) -> Markup {
    let channel = |shift: u32| marker.colour.0 >> shift & 0xff;
    let is_dark = 3 * channel(16) + 6 * channel(8) + channel(0) < 1300;
    html! {
        g.marker data-name=(one_line(&marker.name)) transform=(transform(at, scale)) {
            rect x="-21" y="-9" width="42" height="18" rx="9" fill=(paint::css(marker.colour))
                stroke=(INK) stroke-width="1.5" {}
            text y="4" font-size=(geometry::fit(&marker.text, 35.0, 12.0)) font-weight="bold"
                fill=(if is_dark { "#fff" } else { INK }) { (one_line(&marker.text)) }
        }
    }
}

impl Atlas {
    fn piece(&self, faces: &mut Faces, counter: &Counter, at: Spot, scale: f64) -> Markup {
        let states = join(counter.states.iter().map(counter::meaning), ", ");
        html! {
            use href=(faces.link(counter, self.livery(counter.side), self.art.link(counter))) transform=(transform(at, scale))
                data-unit=(counter.id) data-side=[counter.side] data-name=(one_line(&counter.name))
                data-state=[(!states.is_empty()).then_some(states)] {}
        }
    }

    /// The first counter on top, the edges of the next three showing, and a count.
    fn stack(&self, faces: &mut Faces, counters: &[&Counter], at: Spot, scale: f64) -> Markup {
        let depth = |index: usize| index.min(3) as f64 * scale;
        let top = at.plus(-2.5 * depth(counters.len().saturating_sub(1)), 0.0);
        html! {
            @for (index, counter) in counters.iter().enumerate().rev() {
                (self.piece(faces, counter, top.plus(5.0 * depth(index), 1.5 * depth(index)), scale))
            }
            @if counters.len() > 1 {
                g transform=(transform(top.plus(30.0 * scale, -27.0 * scale), scale)) {
                    circle r="9" fill=(INK) stroke="#fff" stroke-width="1.5" {}
                    text y="4" font-size="11.5" font-weight="bold" fill="#fff" { (counters.len()) }
                }
            }
        }
    }

    fn pile(&self, faces: &mut Faces, place: &Place, pile: &Pile<'_>) -> Markup {
        let Pile { counters, markers } = pile;
        if let Some((cells, scale)) = spread(place, counters.len() + markers.len()) {
            let (for_counters, for_markers) = cells.split_at(counters.len());
            return html! {
                @for (counter, at) in counters.iter().zip(for_counters).rev() {
                    (self.piece(faces, counter, *at, scale))
                }
                @for (marker, at) in markers.iter().zip(for_markers) { (tag(marker, *at, scale)) }
            };
        }
        let centre = Spot::from(place.centre);
        let stacks: Vec<_> = counters.chunk_by(|a, b| a.side == b.side).collect();
        let scale = if place.shape == Shape::Hex && stacks.len() > 1 { 0.7 } else { 1.0 };
        let across =
            |index: usize| (index as f64 - (stacks.len() as f64 - 1.0) / 2.0) * 72.0 * scale;
        let first_tag =
            if counters.is_empty() { centre.plus(0.0, -12.0) } else { centre.plus(-30.0, -37.0) };
        html! {
            @for (index, stack) in stacks.iter().enumerate() {
                (self.stack(faces, stack, centre.plus(tenths(across(index)), 0.0), scale))
            }
            @for (marker, index) in markers.iter().zip(0..) {
                (tag(marker, first_tag.plus(0.0, -19.0 * f64::from(index)), 1.0))
            }
        }
    }

    /// The drawing of each place that holds anything.
    pub(super) fn piles(&self, faces: &mut Faces, scene: &Scene) -> Vec<(Id, Markup)> {
        let mut piles = BTreeMap::<Id, Pile<'_>>::new();
        for (place, counter) in scene.counters.iter().filter_map(|one| Some((one.place?, one))) {
            piles.entry(place).or_default().counters.push(counter);
        }
        for marker in &scene.markers {
            piles.entry(marker.place).or_default().markers.push(marker);
        }
        let draw = |(id, mut pile): (Id, Pile<'_>)| {
            pile.counters.order_by(|counter| (self.livery(counter.side), counter.side));
            Some((id, self.pile(faces, self.place(id)?, &pile)))
        };
        piles.into_iter().filter_map(draw).collect()
    }

    /// A wash in the holder's colour, with its badge.
    pub(super) fn control(&self, id: Id, side: Side) -> Option<Markup> {
        let (place, livery): (_, Livery) = (self.place(id)?, self.livery(Some(side)));
        let (name, size) = sheet::nameplate(place);
        let (badge, scale) = match place.shape {
            Shape::Hex => (name.plus(-41.0, 0.0), 0.8),
            _ => (name.plus(-geometry::ems(&place.name) * size / 2.0 - 14.0, -size / 3.0), 1.0),
        };
        Some(html! {
            path d=(sheet::outline(place)) fill=(livery.colour()) fill-opacity="0.16"
                data-holder=(self.side_name(side)) {}
            g transform=(transform(badge, scale)) { (livery.badge()) }
        })
    }
}

#[derive(Default)]
struct Pile<'a> {
    counters: Vec<&'a Counter>,
    markers: Vec<&'a Marker>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use fieldpost_rules::scene::Point;

    #[test]
    fn a_crowded_region_shrinks_its_counters_and_keeps_them_inside() {
        let outline = vec![Point::at(0, 0), Point::at(400, 0), Point::at(200, 340)];
        let shape = Shape::Region { outline: outline.clone() };
        let place = Place::new(Id::of("anbar"), "Anbar", Point::at(200, 110), shape);
        assert_eq!(spread(&place, 2).unwrap().1, 1.0);

        let (cells, scale) = spread(&place, 20).unwrap();
        let side = f64::from(COUNTER) * scale;
        assert!(scale < 1.0 && cells.len() == 20);
        for (index, cell) in cells.iter().enumerate() {
            let corners = Frame::around(*cell, side, side).corners();
            assert!(corners.iter().all(|corner| corner.is_inside(&spots(&outline))));
            assert!(cells[..index].iter().all(|other| other.distance(*cell) >= side));
        }
    }
}
