//! The secrets in links and challenges, and the hashes that are stored in their place.

use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::{Result, dice};

pub fn fresh_secret() -> Result<String> {
    Ok(format!("{:.32}", dice::fresh_bytes()?))
}

pub fn hash(text: &str) -> String {
    Hash::of(text).to_string()
}
