//! Values that several commands take.

use fieldpost_ledger::Result;
use fieldpost_ledger::keys::PublicKey;
use fieldpost_referee::founding::Invitee;

/// `KEY.pub`, or `KEY.pub,ADDRESS`.
pub fn invitee(text: &str) -> Result<Invitee> {
    let with_address = text.rsplit_once(',').filter(|_| !std::path::Path::new(text).exists());
    let (key, address) =
        with_address.map_or((text, None), |(key, address)| (key, Some(address.trim().to_owned())));
    Ok(Invitee::new(PublicKey::load(key)?, address))
}

/// `36h` or `7d`, as hours. A bare number is days.
pub fn hours(text: &str) -> Result<u32, String> {
    let text = text.trim().to_lowercase();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let scale = match unit.trim() {
        "h" | "hour" | "hours" => Some(1),
        "" | "d" | "day" | "days" => Some(24),
        "w" | "week" | "weeks" => Some(24 * 7),
        _ => None,
    };
    let hours =
        number.parse::<u32>().ok().zip(scale).and_then(|(number, scale)| number.checked_mul(scale));
    hours
        .filter(|hours| *hours <= 24 * 3650)
        .ok_or_else(|| "give hours, days or weeks, such as 36h, 7d or 2w".to_owned())
}
