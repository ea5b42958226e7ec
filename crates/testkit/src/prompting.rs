//! Playing a game one offered order at a time.

use fieldpost_engine::diary::Event;
use fieldpost_engine::run::Run;
use fieldpost_rules::{Game, Instruction, Side, Standing};

/// Seats every side to be asked for each decision in turn, and for nothing but its next order.
pub fn ask_everyone<G: Game>(run: Run<'_, G>) -> Run<'_, G> {
    let mut run = run.seat_all();
    run.manner.hold_open = true;
    let asks = || G::VOCABULARY.triggers.iter().map(|one| Standing::always(one.on, Standing::ASK));
    run.players.values_mut().for_each(|player| player.standing = asks().collect());
    run
}

/// Plays one order that was on offer. It must make a move, and may lapse only after a die or a secret.
pub fn play_offered<G: Game>(
    run: &mut Run<'_, G>,
    side: Side,
    order: Instruction,
) -> Result<(), String> {
    let (moves, chances) = (run.moves.len(), (run.table.rolls.len(), run.table.hidden_steps));
    run.players.values_mut().for_each(|player| player.diary.clear());
    run.submit(side, moves as u64, vec![(1, order.clone())]);
    run.go().map_err(|fault| fault.to_string())?;
    let foreseen = chances == (run.table.rolls.len(), run.table.hidden_steps);
    let diary = run.players.get(&side).map_or(&[][..], |player| &player.diary);
    let lapse = diary.iter().find(|entry| foreseen && matches!(entry.event, Event::Lapsed(_)));
    match lapse.and_then(|entry| entry.line()) {
        Some(why) => Err(format!("{order:?} was offered, then refused: {why}")),
        None if run.moves.len() == moves => Err(format!("{order:?} was offered, and made no move")),
        None => Ok(()),
    }
}
