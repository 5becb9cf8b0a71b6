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
        // SAFETY: `self` exists only if `new` found the feature.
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
    fn load_windows<'a>(self, window: impl Fn(usize) -> &'a [u8; WINDOW]) -> [__m256i; WINDOW] {
        let mut rows = [self.splat(0); WINDOW];
        for (record, row) in rows.iter_mut().enumerate() {
            // SAFETY: `self` proves AVX2.
            *row = unsafe {
                _mm256_set_m128i(to_register(*window(record + 16)), to_register(*window(record)))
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
            _mm256_broadcastsi128_si256(to_register(table)),
            _mm256_adds_epu8(index, _mm256_set1_epi8(PAST_TABLE)),
        );
        select(mask: __m256i, yes: __m256i, no: __m256i) -> __m256i =
            _mm256_blendv_epi8(no, yes, mask);
        first_set(mask: __m256i) -> usize = _mm256_movemask_epi8(mask).trailing_zeros() as usize;
        eq(a: __m256i, b: __m256i) -> __m256i = _mm256_cmpeq_epi8(a, b);
        gt(a: __m256i, b: __m256i) -> __m256i = _mm256_cmpgt_epi8(a, b);
        and(a: __m256i, b: __m256i) -> __m256i = _mm256_and_si256(a, b);
        or(a: __m256i, b: __m256i) -> __m256i = _mm256_or_si256(a, b);
        xor(a: __m256i, b: __m256i) -> __m256i = _mm256_xor_si256(a, b);
        add(a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi8(a, b);
        sub(a: __m256i, b: __m256i) -> __m256i = _mm256_sub_epi8(a, b);
    }
}

/// Proof that the processor has AVX-512 with its byte instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn new() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
        found.then_some(Self(()))
    }

    pub(super) fn run(self, task: impl Task) -> usize {
        #[target_feature(enable = "avx512f,avx512bw")]
        fn enabled(simd: Avx512, task: impl Task) -> usize {
            task.run(simd)
        }
        // SAFETY: `self` exists only if `new` found both features.
        unsafe { enabled(self, task) }
    }
}

// Masks pass as vectors here too. The compiler folds the conversions, and keeps them in mask
// registers.
impl Simd for Avx512 {
    type Vector = __m512i;
    const LANES: usize = 64;

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> __m512i {
        // SAFETY: `self` proves AVX-512, and the slice has just been cut to the vector's length.
        unsafe { _mm512_loadu_si512(bytes[..Self::LANES].as_ptr().cast()) }
    }

    #[inline(always)]
    fn load_windows<'a>(self, window: impl Fn(usize) -> &'a [u8; WINDOW]) -> [__m512i; WINDOW] {
        let mut rows = [self.splat(0); WINDOW];
        for (record, row) in rows.iter_mut().enumerate() {
            // SAFETY: `self` proves AVX-512.
            unsafe {
                *row = _mm512_zextsi128_si512(to_register(*window(record)));
                *row = _mm512_inserti32x4::<1>(*row, to_register(*window(record + 16)));
                *row = _mm512_inserti32x4::<2>(*row, to_register(*window(record + 32)));
                *row = _mm512_inserti32x4::<3>(*row, to_register(*window(record + 48)));
            }
        }
        rows
    }

    #[inline(always)]
    fn store(self, vector: __m512i, out: &mut [u8]) {
        // SAFETY: `self` proves AVX-512, and the slice has just been cut to the vector's length.
        unsafe { _mm512_storeu_si512(out[..Self::LANES].as_mut_ptr().cast(), vector) }
    }

    operations! {
        splat(byte: u8) -> __m512i = _mm512_set1_epi8(byte as i8);
        zip(a: __m512i, b: __m512i) -> [__m512i; 2] =
            [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)];
        lookup(table: [u8; 16], index: __m512i) -> __m512i = _mm512_shuffle_epi8(
            _mm512_broadcast_i32x4(to_register(table)),
            _mm512_adds_epu8(index, _mm512_set1_epi8(PAST_TABLE)),
        );
        select(mask: __m512i, yes: __m512i, no: __m512i) -> __m512i =
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(mask), no, yes);
        first_set(mask: __m512i) -> usize = _mm512_movepi8_mask(mask).trailing_zeros() as usize;
        eq(a: __m512i, b: __m512i) -> __m512i = _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b));
        gt(a: __m512i, b: __m512i) -> __m512i = _mm512_movm_epi8(_mm512_cmpgt_epi8_mask(a, b));
        and(a: __m512i, b: __m512i) -> __m512i = _mm512_and_si512(a, b);
        or(a: __m512i, b: __m512i) -> __m512i = _mm512_or_si512(a, b);
        xor(a: __m512i, b: __m512i) -> __m512i = _mm512_xor_si512(a, b);
        add(a: __m512i, b: __m512i) -> __m512i = _mm512_add_epi8(a, b);
        sub(a: __m512i, b: __m512i) -> __m512i = _mm512_sub_epi8(a, b);
    }
}

/// Added to an index of 16 or more, it sets the top bit, for which a shuffle gives 0.
const PAST_TABLE: i8 = 0x70;

#[inline(always)]
fn to_register(bytes: [u8; 16]) -> __m128i {
    // SAFETY: the array has the 16 bytes that are read, and every x86-64 processor has SSE2.
    unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) }
}
