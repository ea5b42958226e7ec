//! Under equal dice, two games that differ only in what one side cannot know must look
//! the same to that side until a move or a fact shows the difference.

use fieldpost_engine::agenda::Agenda;
use fieldpost_engine::computer::{Level, numbered};
use fieldpost_engine::rehearsal::Stage;
use fieldpost_engine::run::Run;
use fieldpost_rules::Stream;
use fieldpost_rules::{
    About, Components, Game, Oracle, Side, Standing, Status, Tabletop, Terms, Viewpoint,
};

/// The computer's standing orders, and then `ask` wherever they are silent, so that any pause shows.
fn standing<G: Game>(game: &G, seat: Viewpoint<'_, G>) -> Vec<Standing> {
    let triggers = G::VOCABULARY.triggers.iter().filter(|trigger| trigger.falls_to(seat.side));
    let asks = triggers.map(|trigger| Standing::always(trigger.on, Standing::ASK));
    game.advise_standing(seat).into_iter().chain(asks).collect()
}

/// Plays each file in the real game and in a twin. Returns how often the twins' secrets differed.
fn play_twins<G: Game>(game: &G, files: u64) -> usize {
    let (mut position, mut secrets) = (game.opening(), G::Secrets::default());
    let (mut author, mut differed) = (None::<Side>, 0);
    for seq in 0..files {
        let side = author.or(game.sides().first().copied()).unwrap();
        let known = game.known_to(&secrets, side);
        let seat = Viewpoint { side, position: &position, known: &known };
        let twin = game.imagine(seat, &mut Stream::dummy("dreams", seq));
        differed += usize::from(twin != secrets);
        let stage = Stage { game, seat, agenda: &Agenda::default(), standing: &[], seq };
        let plan = author.map(|_| stage.plan(Level::Autopilot).orders);
        let [real, other] = [secrets.clone(), twin].map(|world| {
            let (mut dice, mut hidden) = (Stream::dummy("dice", seq), Stream::dummy("hidden", seq));
            let table = Tabletop::new(&mut dice, Oracle::Holding(world, &mut hidden));
            let mut run = Run::new(game, position.clone(), table).seat_all();
            for (&side, player) in run.players.iter_mut() {
                let known = game.known_to(&secrets, side);
                player.standing =
                    standing(game, Viewpoint { side, position: &position, known: &known });
            }
            if let Some(plan) = plan.clone() {
                run.submit(side, seq, numbered(plan));
            }
            let (status, after) = (run.go().unwrap(), run.table.unseal().cloned().unwrap());
            (run.moves, run.table.facts, (status, run.position, run.table.rulings), after)
        });
        let label = format!("{}, file {seq}", G::ABOUT.id);
        let parted =
            (0..real.0.len().max(other.0.len())).find(|at| real.0.get(*at) != other.0.get(*at));
        match parted {
            _ if real.1 != other.1 => {}
            None => assert_eq!(real.2, other.2, "{label}"),
            Some(at) => {
                let (position, known) = (&position, &G::Secrets::default());
                let shown = real.0.get(at).into_iter().chain(other.0.get(at)).any(|one| {
                    game.can_back(Viewpoint { side: one.side, position, known }, &one.play).is_err()
                });
                assert!(shown, "{label}: the twins part at a move that shows no secret");
            }
        }
        let Status::Waiting(decision) = real.2.0 else { break };
        (author, position, secrets) = (Some(decision.side), real.2.1, real.3);
    }
    differed
}

/// Twin games, on the terms that `variants` lists.
pub fn twins<G: Game>(variants: fn(&About) -> Vec<Terms>) {
    let (mut played, mut differed) = (0, 0);
    for (index, terms) in variants(&G::ABOUT).iter().enumerate() {
        let game = G::load(&Components::built_in(&G::ABOUT), terms).unwrap();
        if game.has_secrets() {
            played += 1;
            differed +=
                play_twins(&game, if index < 2 && !terms.options.is_empty() { 80 } else { 20 });
        }
    }
    assert!(played == 0 || differed > 0, "the twins never differed, which proves nothing");
}
