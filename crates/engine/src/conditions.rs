//! Deciding whether an `if` or `unless` holds.

use fieldpost_rules::words::{join, list};
use fieldpost_rules::{Condition, Instruction, Name, Names, Orders, Side, SortedMap, Subject};

/// What became of each order that has an id, by the id in lower case.
pub type Results = SortedMap<String, Vec<String>>;

/// All that a condition may look at.
pub struct Circumstances<'a, G: Orders> {
    pub game: &'a G,
    pub position: &'a G::Position,
    pub side: Side,
    pub results: &'a Results,
    /// None for an order that cannot be carried out, which has no odds or place to test.
    pub subject: Option<Subject>,
}

impl<G: Orders> Circumstances<'_, G> {
    /// Why an order with these conditions is passed over, if it is.
    pub fn bar(&self, when: Option<&Condition>, unless: Option<&Condition>) -> Option<String> {
        if let Some(reason) = when.and_then(|when| self.test(when).err()) {
            return Some(reason);
        }
        let answerable = |unless: &&Condition| self.subject.is_some() || !has_subject(unless);
        let barred = unless.filter(answerable).is_some_and(|unless| self.test(unless).is_ok());
        barred.then(|| "its `unless` holds".to_owned())
    }

    fn test(&self, condition: &Condition) -> Result<(), String> {
        self.subject.map_or(Ok(()), |subject| self.test_subject(condition, subject))?;
        self.test_places(condition)?;
        self.test_units(condition)?;
        for track in self.game.tracks(self.position) {
            let bound = |bounds: &SortedMap<Name, i32>| {
                bounds.iter().find(|(name, _)| name.is(&track.id)).map(|(_, level)| *level)
            };
            let low = bound(&condition.track_at_least).is_some_and(|least| track.level < least);
            let high = bound(&condition.track_at_most).is_some_and(|most| track.level > most);
            need(!low && !high, || format!("the {} track stands at {}", track.name, track.level))?;
        }
        for (id, wanted) in &condition.result {
            let had = self.results.get(&id.as_str().to_lowercase()).map_or(&[][..], Vec::as_slice);
            need(had.iter().any(|result| wanted.iter().any(|name| name.covers(result))), || {
                format!("order {:?} ended as: {}", id.as_str(), join(had, ", "))
            })?;
        }
        Ok(())
    }

    fn test_subject(&self, condition: &Condition, subject: Subject) -> Result<(), String> {
        let odds = || {
            subject.odds.map_or("there are no odds".into(), |odds| format!("the odds are {odds}"))
        };
        need(condition.odds_at_least.is_none_or(|least| subject.odds >= Some(least)), odds)?;
        let within = |most| subject.odds.is_some_and(|odds| odds <= most);
        need(condition.odds_at_most.is_none_or(within), odds)?;
        let points = subject.points.unwrap_or(0);
        need(condition.points_at_least.is_none_or(|least| points >= least), || {
            format!("the points at stake are {points}")
        })?;
        let here = |name| self.game.find_place(name).ok() == subject.place;
        need(condition.place.is_empty() || condition.place.iter().any(here), || {
            format!("the place is not {}", join(condition.place.iter(), " or "))
        })
    }

    fn test_places(&self, condition: &Condition) -> Result<(), String> {
        let each = |places: &Names, wrong: &str, holds: &dyn Fn(Vec<Side>) -> bool| {
            places.iter().try_for_each(|name| {
                let place = self.game.find_place(name).map_err(|fault| fault.message)?;
                need(holds(self.game.sides_in(self.position, place)), || format!("{name} {wrong}"))
            })
        };
        each(&condition.empty, "is not empty", &|sides| sides.is_empty())?;
        each(&condition.held, "has no unit of yours", &|sides| sides.contains(&self.side))?;
        let enemy = |sides: Vec<Side>| sides.iter().any(|side| *side != self.side);
        each(&condition.enemy_held, "has no enemy unit", &enemy)
    }

    fn test_units(&self, condition: &Condition) -> Result<(), String> {
        let facts = |name| {
            let unit = self.game.find_unit(name).map_err(|fault| fault.message)?;
            Ok::<_, String>(self.game.unit_facts(self.position, unit))
        };
        for (unit, places) in &condition.unit_at {
            let place = facts(unit)?.place;
            need(places.iter().any(|name| self.game.find_place(name).ok() == place), || {
                format!("{unit} is not in {}", join(places.iter(), " or "))
            })?;
        }
        for (unit, wanted) in &condition.unit_is {
            let states = facts(unit)?.states;
            need(wanted.iter().any(|name| states.iter().any(|state| name.is(state))), || {
                format!("{unit} is not {}", join(wanted.iter(), " or "))
            })?;
        }
        Ok(())
    }
}

/// Completes "It goes ahead": "only if the odds are at least 3:1".
pub fn words(order: &Instruction) -> String {
    let when = order.when.iter().map(|one| format!("only if {}", tests(one)));
    let unless = order.unless.iter().map(|one| format!("unless {}", tests(one)));
    join(when.chain(unless), ", and ")
}

fn tests(condition: &Condition) -> String {
    let any = |names: &Names| join(names.iter(), " or ");
    let mut tests = Vec::new();
    tests.extend(condition.odds_at_least.map(|odds| format!("the odds are at least {odds}")));
    tests.extend(condition.odds_at_most.map(|odds| format!("the odds are at most {odds}")));
    tests.extend(condition.points_at_least.map(|least| format!("the stake is at least {least}")));
    let place = &condition.place;
    tests.extend((!place.is_empty()).then(|| format!("the place is {}", any(place))));
    for (places, state) in [
        (&condition.empty, "is empty"),
        (&condition.held, "has a unit of yours"),
        (&condition.enemy_held, "has an enemy unit"),
    ] {
        tests.extend(places.iter().map(|place| format!("{place} {state}")));
    }
    for (each, verb) in
        [(&condition.unit_at, "is in"), (&condition.unit_is, "is"), (&condition.result, "ends as")]
    {
        tests.extend(each.iter().map(|(name, wanted)| format!("{name} {verb} {}", any(wanted))));
    }
    for (bounds, end) in [(&condition.track_at_least, "least"), (&condition.track_at_most, "most")]
    {
        tests.extend(bounds.iter().map(|(track, level)| format!("{track} is at {end} {level}")));
    }
    list(tests)
}

fn has_subject(condition: &Condition) -> bool {
    condition.tests_odds() || condition.points_at_least.is_some() || !condition.place.is_empty()
}

fn need(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}
