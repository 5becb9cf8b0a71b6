//! The AVX2 and AVX-512 back ends.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::simd::{Simd, Task, WINDOW, operations};

/// Proof that the processor has AVX2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn new() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    pub(super) fn run(self, task: impl Task) -> usize {
        #[target_feature(enable = "avx2")]
        fn enabled(simd: Avx2, task: impl Task) -> usize {
            task.run(simd)
        }
        // SAFETY: `enabled` needs AVX2, and `self` exists only if `new` found it.
        unsafe { enabled(self, task) }
    }
}

impl Simd for Avx2 {
    type Vector = __m256i;
    const LANES: usize = 32;

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> __m256i {
        // SAFETY: `self` proves AVX2, and the slice has just been cut to the vector's length.
        unsafe { _mm256_loadu_si256(bytes[..Self::LANES].as_ptr().cast()) }
    }

    #[inline(always)]
    fn load_windows(self, bytes: &[u8], stride: usize) -> [__m256i; WINDOW] {
        // One check serves all windows. With a check for each, the loop would not be unrolled.
        assert!(stride.saturating_mul(Self::LANES - 1).saturating_add(WINDOW) <= bytes.len());
        let mut rows = [self.splat(0); WINDOW];
        for (record, row) in rows.iter_mut().enumerate() {
            // SAFETY: `self` proves AVX2. The assertion shows that the last lane's window lies
            // within `bytes`, and so all do.
            *row = unsafe {
                let low = bytes.as_ptr().add(record * stride);
                _mm256_loadu2_m128i(low.add(WINDOW * stride).cast(), low.cast())
            };
        }
        rows
    }

    #[inline(always)]
    fn store(self, vector: __m256i, out: &mut [u8]) {
        // SAFETY: `self` proves AVX2, and the slice has just been cut to the vector's length.
        unsafe { _mm256_storeu_si256(out[..Self::LANES].as_mut_ptr().cast(), vector) }
    }

    operations! {
        splat(byte: u8) -> __m256i = _mm256_set1_epi8(byte as i8);
        zip(a: __m256i, b: __m256i) -> [__m256i; 2] =
            [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)];
        lookup(table: [u8; 16], index: __m256i) -> __m256i = _mm256_shuffle_epi8(
            _mm256_broadcastsi128_si256(bytemuck::cast(table)),
            _mm256_adds_epu8(index, _mm256_set1_epi8(PAST_TABLE)),
        );
        select(mask: __m256i, yes: __m256i, no: __m256i) -> __m256i =
            _mm256_blendv_epi8(no, yes, mask);
        bits(mask: __m256i) -> u32 = _mm256_movemask_epi8(mask) as u32;
        eq(a: __m256i, b: __m256i) -> __m256i = _mm256_cmpeq_epi8(a, b);
        gt(a: __m256i, b: __m256i) -> __m256i = _mm256_cmpgt_epi8(a, b);
        and(a: __m256i, b: __m256i) -> __m256i = _mm256_and_si256(a, b);
        or(a: __m256i, b: __m256i) -> __m256i = _mm256_or_si256(a, b);
        xor(a: __m256i, b: __m256i) -> __m256i = _mm256_xor_si256(a, b);
        add(a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi8(a, b);
        sub(a: __m256i, b: __m256i) -> __m256i = _mm256_sub_epi8(a, b);
    }
}

/// Proof that the processor has AVX-512 with its byte instructions, also on vectors of 32 bytes.
///
/// It runs the same code as [`Avx2`], but the compiler can use twice the registers and the mask
/// registers. Vectors of 64 bytes are not used: they take half as long again on an AMD Zen 5.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub(super) fn new() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl");
        Avx2::new().filter(|_| found).map(Self)
    }

    pub(super) fn run(self, task: impl Task) -> usize {
        #[target_feature(enable = "avx512bw,avx512vl")]
        fn enabled(simd: Avx2, task: impl Task) -> usize {
            task.run(simd)
        }
        // SAFETY: `enabled` needs both features, and `self` exists only if `new` found them.
        unsafe { enabled(self.0, task) }
    }
}

/// A shuffle gives 0 for an index with its top bit set. Adding this, with saturation, sets that bit
/// in every index of 16 or more, and keeps the low four bits of the others.
const PAST_TABLE: i8 = 0x70;
