/// The places of a word's ones, lowest first.
#[inline(always)]
pub(crate) fn set_bits(word: impl Into<u128>) -> impl Iterator<Item = usize> {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
