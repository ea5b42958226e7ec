//! Practice games: knowing a copy for one, and playing a file in it.

use std::path::Path;

use super::affairs::Deed;
use super::telling::Told;
use fieldpost_ledger::folder::Folder;
use fieldpost_ledger::record::Topic;
use fieldpost_ledger::{Party, Result};
use fieldpost_referee::Book;
use fieldpost_referee::practice::PracticeGame;
use fieldpost_rules::Side;

/// The computer answers at once, and lets its opponent take moves back.
pub fn practise(root: &Path, seat: Party, text: &str) -> Result<Told> {
    let mut game = PracticeGame::open(root)?;
    game.submit(seat, text)?;
    let others: Vec<Party> =
        game.referee.book.charter.sides().map(Party::from).filter(|side| *side != seat).collect();
    for other in others {
        let Some(motion) = game.referee.book.record().motions.first() else { break };
        let vote =
            Deed::Vote { proposal: motion.hash.to_string(), agree: motion.topic != Topic::Draw };
        let text = vote.write(&Book::open(&game.copy_path(other))?, other, &[])?;
        game.submit(other, &text)?;
    }
    game.play_on(Side(seat.0)).map(|()| Told::default())
}

/// The folder of the practice game that a copy belongs to.
pub fn practice_root(book: &Book) -> Option<&Path> {
    book.folder.root().parent().filter(|root| {
        book.charter.practice
            && Folder::at(root.join("referee")).is_referees()
            && root.join("keys").is_dir()
    })
}
