//! The back end for any processor. Its vector is one byte, so it takes one record at a time.

use super::simd::{Simd, WINDOW};

#[derive(Clone, Copy)]
pub(super) struct Scalar;

impl Simd for Scalar {
    type Vector = u8;
    const LANES: usize = 1;

    fn splat(self, byte: u8) -> u8 {
        byte
    }

    fn load(self, bytes: &[u8]) -> u8 {
        bytes[0]
    }

    /// One record needs no transposing, and four rounds of this `zip` leave it as it is.
    fn load_windows(self, bytes: &[u8], _: usize) -> [u8; WINDOW] {
        *bytes.first_chunk().expect("the block is padded")
    }

    fn store(self, vector: u8, out: &mut [u8]) {
        out[0] = vector;
    }

    fn zip(self, a: u8, b: u8) -> [u8; 2] {
        [a, b]
    }

    fn lookup(self, table: [u8; 16], index: u8) -> u8 {
        table[usize::from(index & 15)] & mask(index < 16)
    }

    fn select(self, mask: u8, yes: u8, no: u8) -> u8 {
        yes & mask | no & !mask
    }

    fn bits(self, mask: u8) -> u32 {
        (mask & 1).into()
    }

    fn eq(self, a: u8, b: u8) -> u8 {
        mask(a == b)
    }

    fn gt(self, a: u8, b: u8) -> u8 {
        mask(a as i8 > b as i8)
    }

    fn and(self, a: u8, b: u8) -> u8 {
        a & b
    }

    fn or(self, a: u8, b: u8) -> u8 {
        a | b
    }

    fn xor(self, a: u8, b: u8) -> u8 {
        a ^ b
    }

    fn add(self, a: u8, b: u8) -> u8 {
        a.wrapping_add(b)
    }

    fn sub(self, a: u8, b: u8) -> u8 {
        a.wrapping_sub(b)
    }
}

fn mask(is_set: bool) -> u8 {
    u8::from(is_set).wrapping_neg()
}
