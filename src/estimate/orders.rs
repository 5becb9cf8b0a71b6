//! Numbers the reading orders of a group's tiles, so that a set of orders is a few words of bits.
//!
//! The order of the first four tiles is one of a word's 24 bits. The places of a fifth and a sixth
//! tile choose the word. So a move takes whole words to others, and at most shuffles their bits.

use std::array;
use std::sync::OnceLock;

use crate::puzzle::patterns::moved;
use crate::puzzle::rank::factorial;

pub(crate) const MOST_TILES: usize = 6;
const TILES_IN_A_WORD: usize = 4;

pub(super) type Word = u32;
pub(super) const WORD_BITS: usize = Word::BITS as usize;
pub(super) const MOST_WORDS: usize = words(MOST_TILES);

/// What a move does to the order: the tile at one place goes to another. 0 changes nothing.
pub(super) fn shift(from: usize, to: usize) -> usize {
    if from == to { 0 } else { from * MOST_TILES + to }
}
pub(super) const SHIFTS: usize = 64;

pub(super) struct Orders {
    tiles: usize,
    /// By order: each tile's place.
    pub(super) places: [[u8; 8]; 1024],
    /// By shift and order.
    pub(super) after: Box<[[u16; 1024]; SHIFTS]>,
    /// By shift and word: the word that it goes to, and the shift among the tiles in it.
    word_moves: [[(u8, u8); MOST_WORDS]; SHIFTS],
    /// By such a shift, by a byte of a word, and by its value: what those orders become.
    shuffles: Box<[[[Word; 256]; 3]; SHIFTS / 2]>,
}

impl Orders {
    pub(super) fn of(tiles: usize) -> &'static Self {
        static ORDERS: [OnceLock<Box<Orders>>; MOST_TILES + 1] = [const { OnceLock::new() }; _];
        ORDERS[tiles].get().unwrap_or_else(|| {
            // Not under the lock, on which a child that is forked meanwhile would wait for ever.
            let orders = Box::new(Self::new(tiles));
            ORDERS[tiles].get_or_init(|| orders)
        })
    }

    fn new(tiles: usize) -> Self {
        let (after, shuffles) = (bytemuck::zeroed_box(), bytemuck::zeroed_box());
        let mut orders =
            Self { tiles, places: [[0; 8]; _], after, word_moves: [[(0, 0); _]; _], shuffles };
        for mut digits in 0..factorial(tiles) {
            let mut order = array::from_fn(|tile| tile as u8);
            for choices in 2..=tiles {
                order.swap(choices - 1, digits % choices);
                digits /= choices;
            }
            orders.add(order);
        }
        let is_used = |images: &&mut [Word; 256]| images[1] != 0;
        for images in orders.shuffles.as_flattened_mut().iter_mut().filter(is_used) {
            for byte in 1..256usize {
                images[byte] = images[byte & (byte - 1)] | images[byte & byte.wrapping_neg()];
            }
        }
        orders
    }

    /// Works out every move from one order.
    fn add(&mut self, order: [u8; MOST_TILES]) {
        let in_word = |order: &[u8]| order.iter().filter(|&&tile| is_in_word(tile)).count();
        let before = number(&order[..self.tiles]);
        let (word, bit) = (before / WORD_BITS, before % WORD_BITS);
        for from in 0..self.tiles {
            self.places[before][usize::from(order[from])] = from as u8;
            for to in 0..self.tiles {
                let moved = moved(order, from, to);
                let next = number(&moved[..self.tiles]);
                let within = match is_in_word(order[from]) {
                    true => shift(in_word(&order[..from]), in_word(&moved[..to])),
                    false => 0,
                };
                self.after[shift(from, to)][before] = next as u16;
                self.word_moves[shift(from, to)][word] = ((next / WORD_BITS) as u8, within as u8);
                self.shuffles[within][bit / 8][1 << (bit % 8)] = 1 << (next % WORD_BITS);
            }
        }
    }

    /// The word that holds every order.
    pub(super) fn full_word(&self) -> Word {
        (1 << factorial(self.tiles.min(TILES_IN_A_WORD))) - 1
    }

    /// Adds to `to` what a shift makes of the orders in `from`.
    #[inline(always)]
    pub(super) fn add_shifted<const N: usize>(
        &self,
        shift: usize,
        from: &[Word; N],
        to: &mut [Word; N],
    ) {
        if shift == 0 {
            return to.iter_mut().zip(from).for_each(|(to, from)| *to |= from);
        }
        for (word, &(target, within)) in from.iter().zip(&self.word_moves[shift]) {
            let images = &self.shuffles[usize::from(within) % (SHIFTS / 2)];
            let image = |byte: usize| images[byte][usize::from(word.to_le_bytes()[byte])];
            to[usize::from(target)] |= image(0) | image(1) | image(2);
        }
    }
}

/// The words in a set of orders.
pub(super) const fn words(tiles: usize) -> usize {
    factorial(tiles).div_ceil(factorial(TILES_IN_A_WORD))
}

fn is_in_word(tile: u8) -> bool {
    usize::from(tile) < TILES_IN_A_WORD
}

/// The bit that stands for these tiles in this order. It is 0 if they rise.
pub(super) fn number(order: &[u8]) -> usize {
    // A tile's digit counts the smaller tiles that come after it.
    let (mut rank, mut later) = (0, 0u32);
    for &tile in order.iter().rev() {
        rank += (later & ((1 << tile) - 1)).count_ones() as usize * factorial(tile.into());
        later |= 1 << tile;
    }
    let in_a_word = factorial(TILES_IN_A_WORD);
    rank / in_a_word * WORD_BITS + rank % in_a_word
}
