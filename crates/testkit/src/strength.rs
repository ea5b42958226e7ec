//! What must hold of every game's `strong` player.

use std::cell::Cell;
use std::collections::BTreeMap;

use fieldpost_engine::computer::Plan;
use fieldpost_engine::order_file::{self, OrderFile};
use fieldpost_engine::rehearsal::Stage;
use fieldpost_engine::run::Run;
use fieldpost_engine::simulation::by_computer;
use fieldpost_rules::strategy::Effort;
use fieldpost_rules::writing::{document, table};
use fieldpost_rules::{Components, Game, Oracle, Stream, Tabletop};

use crate::conformance::{each_scenario, setting};

/// Enough to reach every part of the search.
const LITTLE: Effort = Effort { plans: 3, samples: 1, variations: 2, finalists: 2, replies: 1 };
/// One file in this many is searched for, and the rest follow the first doctrine.
const FILES_TO_A_SEARCH: u64 = 11;

fn text_of<G: Game>(plan: &Plan) -> String {
    let orders = plan.orders.iter().map(|order| order_file::write::<G>(order).unwrap());
    let standing = plan.standing.iter().map(|order| table(order).unwrap());
    let blocks = [("order", orders.collect::<Vec<_>>()), ("standing", standing.collect())];
    document(&BTreeMap::from(blocks)).unwrap()
}

/// Whole games: the first scenario with no options, and the last with all. `EVERY=1` plays each.
pub fn files_are_accepted<G: Game>() {
    let variants = each_scenario(&G::ABOUT);
    let is_chosen = |index| index == 0 || index + 1 == variants.len() || setting("EVERY").is_some();
    for (_, terms) in variants.iter().enumerate().filter(|(index, _)| is_chosen(*index)) {
        let (game, seed) = (
            G::load(&Components::built_in(&G::ABOUT), terms).unwrap(),
            setting("SEED").unwrap_or(0),
        );
        let (mut dice, mut hidden) = (Stream::dummy("dice", seed), Stream::dummy("hidden", seed));
        let table = Tabletop::new(&mut dice, Oracle::Holding(G::Secrets::default(), &mut hidden));
        let files = Cell::new(0_u64);
        let checked = |stage: &Stage<'_, G>| {
            let searches = files.replace(files.get() + 1) % FILES_TO_A_SEARCH == 3;
            let plan = stage.search(if searches { LITTLE } else { Effort::NONE });
            let text = text_of::<G>(&plan);
            if searches && files.get() < FILES_TO_A_SEARCH {
                assert_eq!(text_of::<G>(&stage.search(LITTLE)), text, "{terms:?}");
            }
            let known = stage.agenda.ids();
            let file = OrderFile::read(&game, stage.seat.side, &text, known);
            let verdict = Stage { standing: &plan.standing, ..*stage }.verdict(&file);
            assert_eq!(verdict, [], "SEED={seed} {terms:?}:\n{text}");
            plan
        };
        let finished = by_computer(Run::new(&game, game.opening(), table), checked);
        assert_eq!(finished.err(), None, "SEED={seed} {terms:?}");
    }
}
