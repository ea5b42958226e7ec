//! What must hold of every game, in every scenario, with no options, each option and all.
//!
//! `SEED=n` replays a failure, and `ROUNDS=n` plays more games.
//! `EVERY=1` tries each option in every scenario. `DRAFTS=n` writes a draft by picks at every nth order.

use fieldpost_engine::engine::{Advance, OrderText, Private, SecretSource, View};
use fieldpost_engine::erased::{read_position, read_ruling, read_secrets, write_ruling};
use fieldpost_engine::order_file::{self, OrderFile};
use fieldpost_engine::random::random_order;
use fieldpost_engine::run::Run;
use fieldpost_engine::simulation::{MOST_DECISIONS, known_to, status};
use fieldpost_engine::spelling::{Spelling, Usage};
use fieldpost_engine::{Engine, Level, Title, TitleOf};
use fieldpost_rules::Stream;
use fieldpost_rules::writing::{document, table};
use fieldpost_rules::{
    About, Components, Game, Oracle, SortedMap, SortedSet, Status, Tabletop, Terms, Viewpoint,
};

use crate::prompting::{ask_everyone, play_offered};
use crate::{arithmetic, picking};

/// The orders of a random game from one draft by picks to the next, once each decision has had one.
const ORDERS_TO_A_DRAFT: u64 = 150;

pub(crate) fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().unwrap())
}

fn terms(about: &About, scenario: &str, options: &[&str]) -> Terms {
    let options: Vec<String> = options.iter().map(|option| (*option).to_owned()).collect();
    about.terms(Some(scenario), &options).unwrap()
}

/// Each scenario with no options and with all that can be combined.
pub fn each_scenario(about: &About) -> Vec<Terms> {
    let both = |id| [terms(about, id, &[]), terms(about, id, &["all"])];
    let mut variants: Vec<Terms> = about.scenarios.iter().flat_map(|one| both(one.id)).collect();
    variants.dedup();
    variants
}

/// Each option alone, in the scenarios by turns.
pub fn each_option(about: &About) -> Vec<Terms> {
    let turns = if setting("EVERY").is_some() { about.scenarios.len() } else { 1 };
    (0..turns)
        .flat_map(|turn| about.options.iter().zip(about.scenarios.iter().cycle().skip(turn)))
        .map(|(option, one)| terms(about, one.id, &[option.id]))
        .collect()
}

fn seeds(variant: usize) -> std::ops::Range<u64> {
    let first = setting("SEED").unwrap_or(variant as u64 * 1000);
    first..first + setting("ROUNDS").unwrap_or(1)
}

/// Plays at random through written orders, as the referee would, while an auditor follows without
/// the secrets. The first game of a title is saved and restored at every order, the others now and then.
fn random_game<G: Game>(game: &G, seed: u64, save_every: u64, label: &str) {
    let (mut dice, mut hidden) = (Stream::dummy("dice", seed), Stream::dummy("hidden", seed));
    let (mut choices, mut dreams) = (Stream::dummy("choices", seed), Stream::dummy("dreams", seed));
    let table = Tabletop::new(&mut dice, Oracle::Holding(G::Secrets::default(), &mut hidden));
    let mut run = ask_everyone(Run::new(game, game.opening(), table));
    let (mut last_turn, spelling, mut drafted) = (None, Spelling::of(game), SortedSet::new());
    println!("{label}");
    for orders in 0_u64.. {
        let Status::Waiting(decision) = status(&mut run) else { break };
        assert!(orders < MOST_DECISIONS, "{label}: the game does not end");
        assert!(Some(decision.player_turn) >= last_turn, "{label}: the player turn went back");
        last_turn = Some(decision.player_turn);
        assert!(spelling.decisions.contains(&decision.name), "{label}: {decision:?} is not listed");
        let (position, known) = (&run.position, known_to(game, &run.table, decision.side));
        if let Err(fault) = game.check_correction(position, position) {
            panic!("{label}: play has reached what could not be proposed: {fault}\n{position:?}");
        }
        let seat = Viewpoint { side: decision.side, position, known: &known };
        if orders.is_multiple_of(save_every) {
            survives_saving(game, position, &run.table, label);
            shows_only_what_is_known(game, position, &run.table, &mut dreams, label);
            let mut again = position.clone();
            let status = game.proceed(&mut again, &mut Tabletop::scratch(&mut dreams));
            assert!(
                status == Status::Waiting(decision) && again == *position,
                "{label}: `proceed` went on from a decision"
            );
        }
        let is_new = drafted.insert(decision.name);
        if is_new && save_every == 1 || orders % setting("DRAFTS").unwrap_or(ORDERS_TO_A_DRAFT) == 0
        {
            picking::offers_are_legal(game, seat, 2, &mut dreams);
            crate::pointing::clicks_are_legal(game, seat, 2, &mut dreams);
        }
        let explain = is_new || orders.is_multiple_of(16);
        if explain {
            assert!(
                !game.briefing(seat).sections.is_empty(),
                "{label}: no briefing for {decision:?}"
            );
            picking::samples_parse(game, seat);
        }
        let order = random_order(game, seat, &mut choices)
            .unwrap_or_else(|why| panic!("{label}: {decision:?}: {why}"));
        let block = order_file::write::<G>(&order).unwrap();
        let text = document(&SortedMap::from([("order", [block])])).unwrap();
        let mut file = OrderFile::read(game, decision.side, &text, Vec::new());
        assert_eq!(file.problems, [], "{label}: {text}");
        (run.manner.explain, run.manner.preview) = (explain, explain);
        play_offered(&mut run, decision.side, file.orders.remove(0).1)
            .unwrap_or_else(|why| panic!("{label}: {why}"));
        if let Some(made) = run.moves.last().filter(|_| explain) {
            is_well_spelt(&run.position, &made.play, &run.table, &spelling, label);
        }
    }
    audit_follows(run, seed, &spelling, label);
}

fn audit_follows<G: Game>(run: Run<'_, G>, seed: u64, spelling: &Spelling, label: &str) {
    let Run { game, position, table: real, moves, players, .. } = run;
    survives_saving(game, &position, &real, label);
    for ruling in &real.rulings {
        let stored = write_ruling(ruling).unwrap();
        assert_eq!(read_ruling::<G>(&stored).as_ref(), Ok(ruling), "{label}");
        assert_eq!(spelling.check_ruling("ruling", &stored), [], "{label}");
    }

    let mut dice = Stream::dummy("dice", seed);
    let mut audit = Tabletop::new(&mut dice, Oracle::Recorded(real.facts.iter()));
    audit.grounds = Some(SortedMap::new());
    let mut replayed = game.opening();
    for play in moves.iter().map(|made| &made.play) {
        assert_eq!(
            fieldpost_rules::reading::stored::<G::Move>(&table(play).unwrap()).as_ref(),
            Ok(play),
            "{label}"
        );
        game.proceed(&mut replayed, &mut audit);
        game.play(&mut replayed, play, &mut audit)
            .unwrap_or_else(|fault| panic!("{label}: the audit refuses {play:?}: {fault}"));
    }
    game.proceed(&mut replayed, &mut audit);
    assert!(
        replayed == position && audit.rulings == real.rulings,
        "{label}: the audit ends elsewhere"
    );
    assert!(
        audit.facts == real.facts && audit.rolls == real.rolls,
        "{label}: the audit logs otherwise"
    );
    arithmetic::rulings_add_up(game, &audit, label);
    arithmetic::previews_add_up(players.values().flat_map(|player| &player.diary), label);
}

fn survives_saving<G: Game>(game: &G, position: &G::Position, real: &Tabletop<'_, G>, label: &str) {
    let saved = document(position).unwrap().parse().unwrap();
    assert_eq!(read_position(game, &saved).as_ref(), Ok(position), "{label}");
    let secrets = real.unseal().unwrap();
    assert_eq!(
        read_secrets::<G>(&document(secrets).unwrap().parse().unwrap()).as_ref(),
        Ok(secrets),
        "{label}"
    );
}

/// Whatever the referee stores, a case may name.
fn is_well_spelt<G: Game>(
    position: &G::Position,
    play: &G::Move,
    real: &Tabletop<'_, G>,
    spelling: &Spelling,
    label: &str,
) {
    for (path, stored, outline) in [
        ("position", table(position).unwrap(), &spelling.position),
        ("secrets", table(real.unseal().unwrap()).unwrap(), &spelling.secrets),
        ("move", table(play).unwrap(), &spelling.moves),
    ] {
        assert_eq!(spelling.check(path, &stored, outline, Usage::Pattern), [], "{label}");
    }
}

/// Any secret state that fits a side's knowledge must give that side the same view.
fn shows_only_what_is_known<G: Game>(
    game: &G,
    position: &G::Position,
    real: &Tabletop<'_, G>,
    dice: &mut Stream,
    label: &str,
) {
    for side in game.sides() {
        let known = known_to(game, real, side);
        let other = game.imagine(Viewpoint { side, position, known: &known }, dice);
        assert_eq!(game.known_to(&other, side), known, "{label}: {side} can tell two games apart");
    }
}

/// Random games, on the terms that `variants` lists.
pub fn random_play<G: Game>(variants: fn(&About) -> Vec<Terms>) {
    for (index, terms) in variants(&G::ABOUT).iter().enumerate() {
        let game = G::load(&Components::built_in(&G::ABOUT), terms).unwrap();
        let save_every = if index == 0 && terms.options.is_empty() { 1 } else { 23 };
        for seed in seeds(index) {
            random_game(&game, seed, save_every, &format!("SEED={seed} {terms:?}"));
        }
    }
}

/// The computer's files go through text, the verdict and stored tables, as a player's do.
pub fn computer_play<G: Game>() {
    // Beyond the first scenario, no options and all take turns, unless `EVERY` is set.
    let chosen = |(index, _): &(usize, &Terms)| {
        matches!(index, 0 | 1 | 2 | 5 | 6) || setting("EVERY").is_some()
    };
    for (index, terms) in each_scenario(&G::ABOUT).iter().enumerate().filter(chosen) {
        let engine = TitleOf::<G> { watcher: Some(picking::some_can_be_picked) }
            .load(&Components::built_in(&G::ABOUT), terms)
            .unwrap();
        for seed in seeds(index) {
            computer_game(&*engine, seed, &format!("SEED={seed} {terms:?}"));
            assert_eq!(picking::unreached().join("\n"), "", "SEED={seed} {terms:?}");
        }
    }
}

fn computer_game(engine: &dyn Engine, seed: u64, label: &str) {
    let (mut dice, mut hidden) = (Stream::dummy("dice", seed), Stream::dummy("hidden", seed));
    let mut sides: SortedMap<_, _> =
        engine.sides().into_iter().map(|side| (side, Private::default())).collect();
    let (mut position, mut secrets) = (engine.opening().unwrap(), toml::Table::new());
    let mut file: Option<(_, String)> = None;
    for seq in 0..5000 {
        let orders = file.as_ref().map(|(side, text)| OrderText { side: *side, seq, text });
        let hidden = SecretSource::Held { secrets: &secrets, dice: &mut hidden };
        let advance = Advance {
            position: &position,
            sides: &sides,
            recorded: &[],
            orders,
            dice: &mut dice,
            hidden,
        };
        let advanced = engine.advance(advance).unwrap_or_else(|fault| panic!("{label}: {fault}"));
        assert!(seq == 0 || !advanced.moves.is_empty(), "{label}: no move came of {file:?}");
        (position, secrets) = (advanced.position, advanced.secrets);
        sides = advanced.sides.into_iter().map(|(side, (private, _))| (side, private)).collect();
        let Status::Waiting(decision) = advanced.status else { return };
        if engine.agreed_result(&position).unwrap().is_some() {
            return;
        }
        assert_eq!(engine.check_correction(&position, &position), Ok(()), "{label}");
        let view = View {
            side: decision.side,
            position: &position,
            private: sides.get(&decision.side).unwrap(),
        };
        let text = document(&engine.plan(Level::Autopilot, view, seq + 1).unwrap()).unwrap();
        assert_eq!(engine.verdict(view, seq + 1, &text), Ok(Vec::new()), "{label}:\n{text}");
        file = Some((decision.side, text));
    }
    panic!("{label}: the game does not end");
}
