//! Dice from a committed seed. docs/dice.md gives the formulas and test vectors.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use zeroize::Zeroize;

use super::digest::{Digest, Hash};
use crate::rules::{Dice, Die, Fault, Id};

/// The referee's one secret, from which every link, hidden draw and salt follows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub Hash);

impl Drop for Seed {
    fn drop(&mut self) {
        self.0.0.zeroize();
    }
}

/// Thirty-two bytes from the operating system.
pub fn fresh_bytes() -> super::Result<Hash> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| {
        super::Error::trouble(Fault::new(format!("the system gives no random bytes: {error}")))
    })?;
    Ok(Hash(bytes))
}

impl Seed {
    /// The seed of a demo or practice game.
    pub fn practice(number: u64) -> Self {
        Self(Hash::joining([b"fieldpost/practice".as_slice(), &number.to_be_bytes()]))
    }

    fn derive(&self, label: &str, rest: &[&[u8]]) -> Hash {
        Hash::joining([label.as_bytes(), &self.0.0].into_iter().chain(rest.iter().copied()))
    }

    pub fn commitment(&self) -> Hash {
        self.derive("fieldpost/seed", &[])
    }

    /// The link for the `k`th turn file that advances play, counting from 1.
    pub fn link(&self, k: u64) -> Hash {
        self.derive("fieldpost/link", &[&k.to_be_bytes()])
    }

    /// The key of the stream for draws that stay hidden.
    pub fn secret_key(&self, key: Hash) -> Hash {
        self.derive("fieldpost/secret", &[&key.0])
    }

    pub fn annex_salt(&self, number: u64, owner: Id) -> Hash {
        self.derive("fieldpost/annex", &[&number.to_be_bytes(), owner.as_str().as_bytes()])
    }
}

/// What is published beforehand to fix a link.
pub fn commit(link: Hash) -> Hash {
    Hash::of(link.0)
}

/// The key of one turn file's public dice.
pub fn key(link: Hash, digests: &[Digest], witness_links: &[Hash]) -> Hash {
    let digests = digests.iter().map(|digest| digest.0.as_slice());
    let witnesses = witness_links.iter().map(|link| link.0.as_slice());
    Hash::joining(
        [b"fieldpost/dice".as_slice(), &link.0].into_iter().chain(digests).chain(witnesses),
    )
}

/// ChaCha20 with a zero nonce, read as little-endian 32-bit words.
#[derive(Clone)]
pub struct Stream(ChaCha20Rng);

impl Stream {
    pub fn new(key: Hash) -> Self {
        Self(ChaCha20Rng::from_seed(key.0))
    }

    /// Dice for simulations and rehearsals, where nothing is at stake.
    pub fn dummy(purpose: &str, number: u64) -> Self {
        Self::new(Hash::joining([purpose.as_bytes(), &number.to_be_bytes()]))
    }

    /// The next die, and the word of the stream that gave it.
    pub fn throw(&mut self, sides: u32) -> (u32, u32) {
        loop {
            let word = self.0.next_u32();
            if let Some(face) = face_of(word, sides) {
                return (face, word);
            }
        }
    }
}

/// The few highest words are skipped, so that every face is as likely as the others.
fn face_of(word: u32, sides: u32) -> Option<u32> {
    const WORDS: u64 = 1 << 32;
    let sides = sides.max(1);
    (u64::from(word) < WORDS - WORDS % u64::from(sides)).then(|| word % sides + 1)
}

impl Dice for Stream {
    fn face(&mut self, die: Die) -> u32 {
        self.throw(die.sides).0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_that_of_rfc_8439() {
        // Appendix A.1, test vector 1: the block begins 76 b8 e0 ad a0 f1 3d 90.
        let mut stream = Stream::new(Hash([0; 32]));
        assert_eq!(stream.throw(6), (1, 0xade0_b876), "that word is a multiple of six");
        assert_eq!(stream.throw(6).1, 0x903d_f1a0);
    }

    #[test]
    fn the_published_test_vectors_hold() {
        let seed = Seed(Hash([1; 32]));
        let key = key(seed.link(1), &[Digest([2; 64])], &[Hash([3; 32])]);
        let mut stream = Stream::new(key);
        let dice = [(); 8].map(|()| stream.throw(6).0.to_string()).join(" ");
        let hashes = [
            seed.commitment(),
            seed.link(1),
            key,
            seed.secret_key(key),
            seed.annex_salt(1, Id::of("coalition")),
        ];
        for value in hashes.iter().map(ToString::to_string).chain([dice]) {
            assert!(
                include_str!("../../docs/dice.md").contains(&format!("| `{value}` |")),
                "{value}"
            );
        }
    }

    #[test]
    fn a_six_sided_die_skips_the_four_highest_words() {
        assert_eq!(face_of(u32::MAX - 4, 6), Some(6));
        assert_eq!(face_of(u32::MAX - 3, 6), None);
        assert_eq!(face_of(u32::MAX, 8), Some(8));
        assert_eq!(face_of(u32::MAX, 1), Some(1));
    }
}
