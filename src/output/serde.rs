//! Saves and loads a board as an array of rows, with 0 for the blank, as in the command's JSON.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::puzzle::{Board, Size};

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells().chunks(self.size().cols()))
    }
}

/// The cells are checked, as by [`Board::new`].
impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<Vec<u8>>::deserialize(deserializer)?;
        let cols = rows.first().map_or(0, Vec::len);
        if rows.iter().any(|row| row.len() != cols) {
            return Err(D::Error::custom("the board's rows differ in length"));
        }
        let size = Size::new(rows.len(), cols).map_err(D::Error::custom)?;
        Self::new(size, &rows.concat()).map_err(D::Error::custom)
    }
}
