//! Reads boards as people write them. `docs/input.md` gives the rules.
//!
//! | step | where |
//! |---|---|
//! | streams to bytes | `source`, `feed` |
//! | bytes to text | `text` |
//! | text to cells | `tokens` |
//! | cells to boards | `boards`, `sizing`, `lines` |
//! | boards to records | `pairing` in free text; `csv`, `json`, `columns` and `fields` in tables |
//!
//! `settle` fixes a file's [`Layout`] from its start. From then on, reading a record depends only
//! on its own bytes, so chunks of a file can be read apart. `pattern` speeds up records that look
//! alike, without knowing any rule of its own.

mod boards;
mod columns;
mod csv;
mod feed;
mod fields;
mod json;
mod layout;
mod learn;
mod learner;
mod lines;
mod names;
mod options;
mod pairing;
mod pattern;
mod reader;
mod scanner;
mod settle;
mod sizing;
mod source;
mod stencil;
mod text;
mod tokens;

pub(crate) use boards::number;
pub(crate) use columns::{find_named, list as list_columns, no_column};
pub(crate) use feed::{Feed, Place, Stop};
pub(crate) use json::value_text;
pub(crate) use layout::Layout;
pub use options::ReadOptions;
pub use reader::{Reader, Record};
pub(crate) use scanner::{Fields, Pair, Scanner};
pub(crate) use settle::{Opened, open};
pub use source::Input;
pub(crate) use source::{BUSY_PIPE, Source, read_once};
pub(crate) use text::normalize;
