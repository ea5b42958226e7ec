//! The conditions that are worth offering for an order: those that the dice before it could decide.

use fieldpost_rules::scene::Mark;
use fieldpost_rules::{Condition, Game, Name, Names, SortedSet};

use crate::outlook::{Ending, Lookout};
use crate::rehearsal::Fortune;

/// Rehearsals under ordinary dice, besides the luckiest and the unluckiest.
const ORDINARY_REHEARSALS: u64 = 6;

impl<G: Game> Lookout<'_, G> {
    /// For the order that follows. It can ask after the earlier ones that have an `id`.
    pub fn conditions(&self) -> Vec<Condition> {
        let fortunes = [Fortune::Kind, Fortune::Unkind].into_iter();
        let fortunes = fortunes.chain((0..ORDINARY_REHEARSALS).map(Fortune::Ordinary));
        let endings: Vec<_> = fortunes.map(|fortune| self.under(fortune)).collect();
        let varies = |holds: &dyn Fn(&Ending<G>) -> bool| {
            endings.iter().any(holds) && !endings.iter().all(holds)
        };
        let (game, side, mut found) = (self.stage.game, self.stage.seat.side, Vec::new());

        let marks = endings.iter().take(1).flat_map(|ending| ending.marks.iter().flatten());
        let fought = marks.filter_map(|mark| {
            if let Mark::Battle { place, .. } = mark { Some(*place) } else { None }
        });
        for place in fought.collect::<SortedSet<_>>() {
            let (names, sides) =
                (Names::of([place]), |ending: &Ending<G>| game.sides_in(&ending.position, place));
            if varies(&|ending| sides(ending).is_empty()) {
                found.push(Condition { empty: names.clone(), ..Condition::default() });
            }
            if varies(&|ending| sides(ending).contains(&side)) {
                found.push(Condition { held: names.clone(), ..Condition::default() });
            }
            if varies(&|ending| sides(ending).iter().any(|other| *other != side)) {
                found.push(Condition { enemy_held: names, ..Condition::default() });
            }
        }
        for id in self.draft.orders.iter().rev().filter_map(|(_, order)| order.id.as_ref()) {
            let had = |ending: &Ending<G>| {
                ending.agenda.results.get(&id.as_str().to_lowercase()).cloned().unwrap_or_default()
            };
            let all: SortedSet<String> = endings.iter().flat_map(had).collect();
            for result in all.iter().filter(|result| varies(&|ending| had(ending).contains(result)))
            {
                let result = [(Name::of(id), Names::of([result]))].into();
                found.push(Condition { result, ..Condition::default() });
            }
        }
        found
    }
}
