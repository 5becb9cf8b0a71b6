//! From bytes to records. `docs/input.md` gives the rules as a user sees them.
//!
//! An input is read in two passes. [`open`] looks at its start and settles a [`Layout`]: the form,
//! the size, and how boards make records. A [`Scanner`] then begins again at the first record, and
//! answers or refuses each one in that layout. [`Reader`] is the public face of both.
//!
//! Each question has one owner, from the bottom up:
//!
//! | question | owner |
//! |---|---|
//! | What text are these bytes? | `text/` |
//! | Where does this JSON value end? | `json/` |
//! | Does this word name a start, a goal, an id or a size? | `names` |
//! | Is this line, grid or field a board, and of what size? | `board/` |
//! | Which of two boards is the start? | `record` |
//! | May this line or row be skipped? | `skip` |
//! | Which lines make a grid, and which boards a record? | `free_text/` |
//! | Which columns or keys hold the boards? | `table/` |
//! | Where is the next board, whatever is around it? | `scan` |
//! | What form has this input? | `detect/`, which gives a `layout` |
//! | What is the next record? | `scanner`, and `reader` around it |
//!
//! To follow one line such as `Case 1: 12345678. -> 123.46758`, read `Scanner::next`,
//! `FreeText::next`, `BlockReader::next`, `TextLine::read` and `Reading::new`, in that order.
//!
//! Three habits run through the folder:
//!
//! - Every step reads from a [`Feed`], and looks ahead by copying it. If the text ends too soon, the
//!   step returns [`Stop::More`] and is repeated later. So no step has state to undo.
//! - A position in the input is the number of `lines` before it. An error is made without one, and
//!   `Error::below` moves it there.
//! - Text with one meaning is read, and text with two is an error that names the flag that settles
//!   it. `tests/forms/` has examples of both.

mod board;
mod detect;
mod free_text;
mod json;
mod layout;
mod names;
mod options;
mod reader;
mod record;
mod scan;
mod scanner;
mod skip;
mod table;
mod text;

pub(crate) use detect::{Opened, open};
pub(crate) use json::{
    elements as json_elements, members as json_members, repair as repair_json, value_text,
};
pub(crate) use layout::Layout;
pub(crate) use names::is_id as is_id_name;
pub use options::{Grouping, ReadOptions};
pub(crate) use reader::note_on_assumed_goal;
pub use reader::{Reader, Record};
pub(crate) use scan::boards_in;
pub(crate) use scanner::{Fields, Pair, Scanner};
pub use table::cell_names::cell_order;
pub use table::columns::BoardColumns;
pub(crate) use table::columns::{MOST_COLUMNS, list as list_columns, no_column};
pub(crate) use table::lookup::{find_column, has_a_goals_key, member_at, value_at};
pub use text::Input;
pub(crate) use text::{BUSY_PIPE, Decoder, Feed, Place, SkipTally, Source, Stop, read_once};
