//! Seeded draws of numbers below a bound.
//!
//! A seed must give the same boards in every release, so nothing here may change its output. That
//! is why only the ChaCha8 stream comes from a library: `rand` is free to change its samplers.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Unique draws come from a shuffle in memory if there are at most this many numbers.
const LARGEST_SHUFFLE: u64 = 1 << 20;

/// Draws numbers below `bound`, either independently or with none twice.
pub(super) struct Sampler {
    generator: ChaCha8Rng,
    bound: u64,
    method: Method,
}

enum Method {
    Independent,
    /// The numbers not yet drawn.
    Shuffle(Vec<u32>),
    /// A keyed permutation needs no memory. The offset makes each draw exactly uniform.
    Permutation {
        keys: [u64; 8],
        offset: u64,
        drawn: u64,
    },
}

impl Sampler {
    pub(super) fn new(seed: u64, stream: u64, bound: u64, unique: bool) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        let method = match (unique, bound) {
            (false, _) => Method::Independent,
            (true, ..=LARGEST_SHUFFLE) => Method::Shuffle((0..bound as u32).collect()),
            (true, _) => Method::Permutation {
                keys: std::array::from_fn(|_| generator.next_u64()),
                offset: below(&mut generator, bound),
                drawn: 0,
            },
        };
        Self { generator, bound, method }
    }

    /// An independent draw below another bound.
    pub(super) fn below(&mut self, bound: u64) -> u64 {
        below(&mut self.generator, bound)
    }

    /// If the draws are unique, at most `bound` may be taken.
    pub(super) fn next(&mut self) -> u64 {
        match &mut self.method {
            Method::Independent => below(&mut self.generator, self.bound),
            Method::Shuffle(left) => {
                left.swap_remove(below(&mut self.generator, left.len() as u64) as usize).into()
            }
            Method::Permutation { keys, offset, drawn } => {
                *drawn += 1;
                (permute(*drawn - 1, self.bound, keys) + *offset) % self.bound
            }
        }
    }
}

/// A uniform number below `bound`, by Lemire's method: the high word of `random * bound`.
///
/// The lowest `2⁶⁴ mod bound` values of the low word would favour some results, so those draws are
/// made again.
fn below(generator: &mut ChaCha8Rng, bound: u64) -> u64 {
    loop {
        let product = u128::from(generator.next_u64()) * u128::from(bound);
        let low = product as u64;
        // The first test nearly always holds, and spares the division in the second.
        let is_fair = low >= bound || low >= bound.wrapping_neg() % bound;
        if is_fair {
            return (product >> 64) as u64;
        }
    }
}

/// A permutation of the numbers below `bound`, which the keys choose.
///
/// A Feistel network permutes the cells of the smallest square that holds `bound` numbers. The rare
/// result that is out of bounds is permuted again, which is known as cycle walking.
fn permute(mut value: u64, bound: u64, keys: &[u64]) -> u64 {
    let side = (bound - 1).isqrt() + 1;
    loop {
        let mut left = value / side;
        let mut right = value % side;
        for key in keys {
            let mixed = (left + mix(right ^ key) % side) % side;
            left = right;
            right = mixed;
        }
        value = left * side + right;
        if value < bound {
            return value;
        }
    }
}

/// The finishing step of SplitMix64.
fn mix(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unique_draws_give_each_number_once() {
        for bound in [1, 2, 1000, LARGEST_SHUFFLE + 77] {
            let mut sampler = Sampler::new(3, 0, bound, true);
            let mut drawn: Vec<_> = (0..bound).map(|_| sampler.next()).collect();
            drawn.sort_unstable();
            assert!(drawn.into_iter().eq(0..bound));
        }
    }
}
