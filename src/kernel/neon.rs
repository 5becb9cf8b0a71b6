//! The NEON back end, for 64-bit Arm.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::simd::{Simd, WINDOW, operations};

/// Proof that the processor has NEON.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

impl Neon {
    /// Every usual 64-bit Arm target is compiled with NEON, so nothing is left to detect.
    pub(super) fn new() -> Option<Self> {
        cfg!(all(target_feature = "neon", target_endian = "little")).then_some(Self(()))
    }
}

impl Simd for Neon {
    type Vector = uint8x16_t;
    const LANES: usize = 16;

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> uint8x16_t {
        // SAFETY: `self` proves NEON, and the slice has just been cut to the vector's length.
        unsafe { vld1q_u8(bytes[..Self::LANES].as_ptr()) }
    }

    #[inline(always)]
    fn load_windows(self, bytes: &[u8], stride: usize) -> [uint8x16_t; WINDOW] {
        std::array::from_fn(|record| self.load(&bytes[record * stride..]))
    }

    #[inline(always)]
    fn store(self, vector: uint8x16_t, out: &mut [u8]) {
        // SAFETY: `self` proves NEON, and the slice has just been cut to the vector's length.
        unsafe { vst1q_u8(out[..Self::LANES].as_mut_ptr(), vector) }
    }

    #[inline(always)]
    fn lookup(self, table: [u8; 16], index: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves NEON, and this intrinsic touches no memory.
        unsafe { vqtbl1q_u8(self.load(&table), index) }
    }

    operations! {
        splat(byte: u8) -> uint8x16_t = vdupq_n_u8(byte);
        zip(a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] = [vzip1q_u8(a, b), vzip2q_u8(a, b)];
        select(mask: uint8x16_t, yes: uint8x16_t, no: uint8x16_t) -> uint8x16_t =
            vbslq_u8(mask, yes, no);
        bits(mask: uint8x16_t) -> u32 = {
            // NEON has no instruction for this. Each lane keeps its own bit, and each half is
            // summed.
            let bits = vandq_u8(mask, vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201)));
            u32::from(vaddv_u8(vget_low_u8(bits))) | u32::from(vaddv_u8(vget_high_u8(bits))) << 8
        };
        eq(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t = vceqq_u8(a, b);
        gt(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t =
            vcgtq_s8(vreinterpretq_s8_u8(a), vreinterpretq_s8_u8(b));
        and(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t = vandq_u8(a, b);
        or(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t = vorrq_u8(a, b);
        xor(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t = veorq_u8(a, b);
        add(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t = vaddq_u8(a, b);
        sub(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t = vsubq_u8(a, b);
    }
}
