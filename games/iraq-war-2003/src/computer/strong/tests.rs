use super::Campaign;
use crate::IraqWar2003;
use crate::computer::plans::Plan;
use crate::rules::counters::Camp;
use crate::rules::position::{Phase, Position};
use fieldpost_rules::{Components, Id, Order, Rules, SortedSet, Task, UnitId};

/// The first turn's Coalition phase, with every unit at its usual station.
fn opening(phase: Phase) -> (IraqWar2003, Position) {
    let terms = IraqWar2003::ABOUT.terms(None, &[]).unwrap();
    let game = IraqWar2003::load(&Components::built_in(&IraqWar2003::ABOUT), &terms).unwrap();
    let mut position = game.opening();
    for side in [Camp::Iraq, Camp::Coalition] {
        position.side = side;
        while let Some(play) = game.field(&position).suggestion() {
            game.suppose(&mut position, &play);
        }
    }
    position.phase = phase;
    (game, position)
}

fn usual() -> Campaign {
    Campaign::all(Camp::Coalition).next().unwrap()
}

fn orders(plan: &Plan) -> impl Iterator<Item = &Order> {
    plan.iter()
        .filter_map(|one| if let Task::Order(order) = &one.task { Some(order) } else { None })
}

fn names(order: &Order, key: &str) -> Vec<String> {
    let list = order.get(key).and_then(|value| value.as_array()).into_iter().flatten();
    list.filter_map(|name| Some(name.as_str()?.to_owned())).collect()
}

/// The B-1 and B-52 have no air combat value, and Iraq's fighters still have airfields (5.4).
#[test]
fn heavy_bombers_fly_with_escorts() {
    let (game, position) = opening(Phase::GroundBombing);
    let plan = usual().raid_troops(&game.field(&position));
    let heavy = |order: &&Order| ["B-1", "B-52"].contains(&&*names(order, "with")[0]);
    assert_eq!(
        orders(&plan).filter(heavy).map(|order| names(order, "escort").len()).collect::<Vec<_>>(),
        [1, 1]
    );
}

/// A disrupted unit has no zone with which to cut a line (7.3.1, 10.0).
#[test]
fn a_unit_that_cuts_the_supply_line_is_bombed_first() {
    let (game, mut position) = opening(Phase::GroundBombing);
    let unit = |id| UnitId(Id::of(id));
    let march = ["2837", "2736", "2636", "2535", "2435"].map(|hex| hex.parse().unwrap());
    position.control.extend(march.map(|hex| (hex, crate::rules::geography::Holder::Coalition)));
    position.units.insert(unit("3ID-1"), march[4]);
    position.units.insert(unit("PA-9"), "2635".parse().unwrap());
    let plan = usual().raid_troops(&game.field(&position));
    assert_eq!(names(orders(&plan).next().unwrap(), "bomb"), ["PA-9"]);
}

#[test]
fn most_kurds_take_the_field() {
    let (game, position) = opening(Phase::Operations);
    let plan = usual().advance(&game, &position);
    let acting =
        orders(&plan).flat_map(|order| [names(order, "move"), names(order, "with")].concat());
    let kurds: SortedSet<String> =
        acting.filter(|id| id.starts_with("KDP") || id.starts_with("PUK")).collect();
    assert!(kurds.len() > 4, "of eight, only {kurds:?}");
}
