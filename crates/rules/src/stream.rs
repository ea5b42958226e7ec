//! Dice from a key. docs/dice.md gives the formulas.

use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use super::{Dice, Die};

/// ChaCha20 with a zero nonce, read as little-endian 32-bit words.
pub struct Stream(ChaCha20Rng);

impl Stream {
    pub fn new(key: [u8; 32]) -> Self {
        Self(ChaCha20Rng::from_seed(key))
    }

    /// Dice for simulations and rehearsals, where nothing is at stake.
    pub fn dummy(purpose: &str, number: u64) -> Self {
        Self::new(
            Sha256::new()
                .chain_update(purpose)
                .chain_update(number.to_be_bytes())
                .finalize()
                .into(),
        )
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

impl Clone for Stream {
    fn clone(&self) -> Self {
        Self(ChaCha20Rng::deserialize_state(&self.0.serialize_state()))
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
        let mut stream = Stream::new([0; 32]);
        assert_eq!(stream.throw(6), (1, 0xade0_b876), "that word is a multiple of six");
        assert_eq!(stream.throw(6).1, 0x903d_f1a0);
    }

    #[test]
    fn a_six_sided_die_skips_the_four_highest_words() {
        assert_eq!(face_of(u32::MAX - 4, 6), Some(6));
        assert_eq!(face_of(u32::MAX - 3, 6), None);
        assert_eq!(face_of(u32::MAX, 8), Some(8));
        assert_eq!(face_of(u32::MAX, 1), Some(1));
    }
}
