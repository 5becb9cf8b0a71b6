//! Numbers the reading orders of a group's tiles, so that a set of orders is a few words of bits.
//!
//! Read row by row, a group's tiles stand in some order. A sideways move keeps it. A vertical move
//! is a *shift*: it takes the tile at one place of the order to another.
//!
//! The order of the first four tiles is one of a word's 24 bits. The places of a fifth and a sixth
//! tile choose the word. So a move takes whole words to others, and at most shuffles their bits.

use std::array;
use std::sync::OnceLock;

use crate::puzzle::rank::factorial;

pub(crate) const MOST_TILES: usize = 6;
const TILES_IN_A_WORD: usize = 4;

pub(super) type Word = u32;
pub(super) const WORD_BITS: usize = Word::BITS as usize;
pub(super) const ORDERS_IN_A_WORD: usize = factorial(TILES_IN_A_WORD);
pub(super) const MOST_WORDS: usize = words(MOST_TILES);

/// Every shift's number is less than this.
pub(super) const SHIFTS: usize = 64;

/// Every order's number is less than this.
pub(super) const ORDER_NUMBERS: usize = factorial(MOST_TILES).next_power_of_two();

/// The number of the shift that takes the tile at one place to another. 0 changes nothing.
pub(super) fn shift(from: usize, to: usize) -> usize {
    if from == to { 0 } else { from * MOST_TILES + to }
}

/// The tables for groups of one number of tiles. Their lengths are powers of two, so that an index
/// can be masked and needs no check.
pub(super) struct OrderTables {
    tiles: usize,
    /// For each order, the place of each tile.
    pub(super) places: [[u8; 8]; ORDER_NUMBERS],
    /// For each shift, what each order becomes.
    pub(super) after: Box<[[u16; ORDER_NUMBERS]; SHIFTS]>,
    /// For each shift and word: the word that it goes to, and the shift among the first four tiles.
    word_moves: [[(u8, u8); MOST_WORDS]; SHIFTS],
    /// For each such shift, each byte of a word, and each value of it: what those orders become.
    shuffles: Box<[[[Word; 256]; 3]; SHIFTS / 2]>,
}

impl OrderTables {
    pub(super) fn of(tiles: usize) -> &'static Self {
        static TABLES: [OnceLock<Box<OrderTables>>; MOST_TILES + 1] =
            [const { OnceLock::new() }; _];
        TABLES[tiles].get().unwrap_or_else(|| {
            // This is done outside the lock, or a process forked meanwhile would wait for ever.
            let orders = Box::new(Self::new(tiles));
            TABLES[tiles].get_or_init(|| orders)
        })
    }

    fn new(tiles: usize) -> Self {
        let mut orders = Self {
            tiles,
            places: [[0; 8]; _],
            after: bytemuck::zeroed_box(),
            word_moves: [[(0, 0); _]; _],
            shuffles: bytemuck::zeroed_box(),
        };
        // This visits every order once: each number's digits are the choices of a Fisher-Yates
        // shuffle.
        for mut digits in 0..factorial(tiles) {
            let mut order = array::from_fn(|tile| tile as u8);
            for choices in 2..=tiles {
                order.swap(choices - 1, digits % choices);
                digits /= choices;
            }
            orders.add(order);
        }
        // So far only single bits have their images. A byte's image is the union of its bits'.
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
        let word = before / ORDERS_IN_A_WORD;
        let bit = before % ORDERS_IN_A_WORD;
        for from in 0..self.tiles {
            self.places[before][usize::from(order[from])] = from as u8;
            for to in 0..self.tiles {
                let moved = moved(order, from, to);
                let next = number(&moved[..self.tiles]);
                let within = if is_in_word(order[from]) {
                    shift(in_word(&order[..from]), in_word(&moved[..to]))
                } else {
                    0
                };
                self.after[shift(from, to)][before] = next as u16;
                self.word_moves[shift(from, to)][word] =
                    ((next / ORDERS_IN_A_WORD) as u8, within as u8);
                self.shuffles[within][bit / 8][1 << (bit % 8)] = 1 << (next % ORDERS_IN_A_WORD);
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
    factorial(tiles).div_ceil(ORDERS_IN_A_WORD)
}

/// Whether a tile is one of the four whose order chooses the bit.
fn is_in_word(tile: u8) -> bool {
    usize::from(tile) < TILES_IN_A_WORD
}

/// The items after the one at one place has gone to another.
pub(crate) fn moved<const N: usize>(mut items: [u8; N], from: usize, to: usize) -> [u8; N] {
    if from < to {
        items[from..=to].rotate_left(1);
    } else {
        items[to..=from].rotate_right(1);
    }
    items
}

/// The number of this order of the tiles. It is 0 if they rise.
pub(super) fn number(order: &[u8]) -> usize {
    // A tile's digit counts the smaller tiles that come after it.
    let mut rank = 0;
    let mut later = 0u32;
    for &tile in order.iter().rev() {
        rank += (later & ((1 << tile) - 1)).count_ones() as usize * factorial(tile.into());
        later |= 1 << tile;
    }
    rank
}
