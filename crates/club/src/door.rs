//! Signing in: proving that one holds a key, by signing a challenge.
//!
//! Challenges and tokens carry a code that only this run of the club can make, so a stranger can
//! make it store nothing. A token goes in a header and never in a cookie, so another site cannot use it.

use std::collections::BTreeMap;
use std::sync::Mutex;

use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use crate::secrets::fresh_secret;
use crate::visit::Visit;
use crate::{Address, Club, held};
use fieldpost_desk::api::Nothing;
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::keys::{Namespace, PublicKey};
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::{Result, dice};
use fieldpost_rules::{Fault, reading};

const CHALLENGE_SECONDS: i64 = 300;
const TOKEN_SECONDS: i64 = 12 * 3600;
const MOST_ANSWERED: usize = 100_000;

#[derive(Clone, Copy)]
enum Purpose {
    Challenge,
    Token,
}

pub struct Door {
    secret: Hash,
    /// The challenges that have been answered, each with the time at which it expires.
    answered: Mutex<BTreeMap<String, i64>>,
}

/// What is signed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    /// The club's origin, as the signer knows it.
    club: String,
    challenge: String,
}

impl Door {
    pub fn new() -> Result<Self> {
        Ok(Self { secret: dice::fresh_bytes()?, answered: Mutex::default() })
    }

    fn code(&self, purpose: Purpose, text: &str) -> Option<Hmac<Sha256>> {
        let code = Hmac::<Sha256>::new_from_slice(&self.secret.0).ok()?;
        Some(code.chain_update([purpose as u8]).chain_update(text))
    }

    fn stamp(&self, purpose: Purpose, what: &str, expires: i64) -> String {
        let text = format!("{expires}.{what}");
        let code = self.code(purpose, &text).map(|code| Hash(code.finalize().into_bytes().into()));
        format!("{text}.{}", code.map(|code| code.to_string()).unwrap_or_default())
    }

    /// What was stamped, and when it expires.
    fn read<'a>(&self, purpose: Purpose, stamped: &'a str, now: i64) -> Option<(&'a str, i64)> {
        let (text, code) = stamped.rsplit_once('.')?;
        self.code(purpose, text)?.verify_slice(&code.parse::<Hash>().ok()?.0).ok()?;
        let (expires, what) = text.split_once('.')?;
        Some((what, expires.parse().ok()?)).filter(|(_, expires)| now < *expires)
    }

    fn challenge(&self, now: i64) -> Result<String> {
        let unique = fresh_secret()?;
        Ok(self.stamp(Purpose::Challenge, &unique, now + CHALLENGE_SECONDS))
    }

    fn sign_in(&self, file: &str, address: &Address, now: i64) -> Result<String> {
        let signed = Signed::read(file, Namespace::SignIn)?;
        let answer: Answer = reading::exactly(&signed.text).map_err(|problem| problem.fault)?;
        if !address.is_own(&answer.club) {
            let fault = Fault::new(format!("this club's address is {}", address.origin()));
            return Err(fault
                .help("open it there, or ask its host to give the address that you use as its URL")
                .into());
        }
        let stale = || Fault::new("that challenge has expired or has been used");
        let (unique, expires) =
            self.read(Purpose::Challenge, &answer.challenge, now).ok_or_else(stale)?;
        let mut answered = held(&self.answered);
        if answered.len().is_power_of_two() || answered.len() >= MOST_ANSWERED {
            answered.retain(|_, expires| now < *expires);
        }
        if answered.len() >= MOST_ANSWERED || answered.insert(unique.to_owned(), expires).is_some()
        {
            return Err(stale().into());
        }
        Ok(self.stamp(
            Purpose::Token,
            &signed.key.to_string().replace(' ', "_"),
            now + TOKEN_SECONDS,
        ))
    }

    /// The key whose holder was given a token.
    pub fn key_of(&self, token: &str) -> Option<PublicKey> {
        let (key, _) = self.read(Purpose::Token, token, Timestamp::now().as_second())?;
        key.replace('_', " ").parse().ok()
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct SignIn {
    /// The signed answer to a challenge.
    file: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Issued {
    token: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Challenge {
    challenge: String,
}

impl Visit {
    pub fn challenge(&self, _: Nothing) -> Result<Challenge> {
        Ok(Challenge { challenge: self.club.door.challenge(Timestamp::now().as_second())? })
    }

    pub fn sign_in(&self, SignIn { file }: SignIn) -> Result<Issued> {
        let Club { door, address, .. } = &*self.club;
        Ok(Issued { token: door.sign_in(&file, address, Timestamp::now().as_second())? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fieldpost_ledger::keys::PrivateKey;

    #[test]
    fn an_answer_is_good_once_at_one_club_for_a_while_and_for_nothing_else() {
        let address =
            Address::new("127.0.0.1:80".parse().unwrap(), Some("https://club.example")).unwrap();
        let (door, key, now) =
            (Door::new().unwrap(), PrivateKey::generate().unwrap(), Timestamp::now().as_second());
        let answer = |club: &str, namespace| {
            let text = format!("club = {club:?}\nchallenge = {:?}\n", door.challenge(now).unwrap());
            Signed::new(&text, &key, namespace).unwrap().file()
        };
        let good = answer("https://club.example", Namespace::SignIn);
        assert!(Signed::read(&good, Namespace::Orders).is_err());
        assert!(Door::new().unwrap().sign_in(&good, &address, now).is_err());
        assert!(door.sign_in(&good, &address, now + CHALLENGE_SECONDS).is_err());
        let token = door.sign_in(&good, &address, now).unwrap();
        assert_eq!(door.key_of(&token), Some(key.public()));
        assert!(door.sign_in(&good, &address, now).is_err());
        assert!(
            door.sign_in(&answer("https://other.example", Namespace::SignIn), &address, now)
                .is_err()
        );
        assert!(
            door.sign_in(&answer("https://club.example", Namespace::Orders), &address, now)
                .is_err()
        );
        assert_eq!(door.key_of(&door.challenge(now).unwrap()), None);
        assert_eq!(door.key_of(&format!("9{token}")), None);
    }
}
