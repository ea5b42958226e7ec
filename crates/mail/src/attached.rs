//! Passing players' attachments on, within the size of a mail that can be received.

use super::compose::{Enclosed, bytes_within};
use super::turn_mail::LARGEST_RESENT;
use fieldpost_ledger::Result;
use fieldpost_ledger::attachment::{MOST_ATTACHMENTS, MOST_BYTES};
use fieldpost_referee::Book;
use fieldpost_rules::words::list;

/// Small attachments also go in the mail's packet, so that it alone brings them into a copy.
pub const ROOM_IN_A_PACKET: usize = 32 << 10;

/// Encloses the attachments from turn file `since` on, the latest first. Returns word of any that are left out.
pub fn enclose(book: &Book, since: u64, enclosed: &mut Vec<Enclosed>) -> Result<Option<String>> {
    let taken: usize = enclosed.iter().map(Enclosed::size_in_mail).sum();
    let spare = bytes_within(LARGEST_RESENT.saturating_sub(taken)) as u64;
    let (mut room, mut places, mut left_out) =
        (spare.min(MOST_BYTES), MOST_ATTACHMENTS, Vec::new());
    for one in book.attachments(since)?.iter().rev() {
        let fits = one.attachment.bytes <= room && places > 0;
        // One that is damaged must not hold up the turn.
        match fits.then(|| book.attachment(&one.attachment).ok()).flatten().flatten() {
            Some(contents) => {
                (room, places) = (room - one.attachment.bytes, places - 1);
                enclosed.push(Enclosed::bytes(one.file_name(), contents));
            }
            None => left_out.push(one.file_name()),
        }
    }
    let more = if left_out.len() > MOST_ATTACHMENTS { ", and earlier ones" } else { "" };
    left_out.truncate(MOST_ATTACHMENTS);
    Ok((!left_out.is_empty()).then(|| {
        format!(
            "These attachments are not in this mail: {}{more}. The host can send them.",
            list(left_out)
        )
    }))
}
