//! Reads boards as people write them. `docs/input.md` gives the rules, and `docs/architecture.md`
//! the way through these modules.

mod board;
mod cell_names;
mod columns;
mod csv;
mod finder;
mod free_text;
mod json;
mod layout;
mod lookup;
mod members;
mod options;
mod reader;
mod record;
mod scanner;
mod skip;
mod sniff;
mod table;
mod text;

pub(crate) use board::{Role, normalize};
pub use cell_names::cell_order;
pub(crate) use columns::{MOST_COLUMNS, list as list_columns, no_column};
pub(crate) use finder::boards_in;
pub(crate) use json::{elements as json_elements, members as json_members, value_text};
pub(crate) use layout::Layout;
pub(crate) use lookup::{find_column, has_a_goals_key, member_at, value_at};
pub use options::ReadOptions;
pub use reader::{Reader, Record};
pub(crate) use scanner::{Fields, Pair, Scanner};
pub(crate) use sniff::{Opened, open};
pub use text::Input;
pub(crate) use text::{BUSY_PIPE, Decoder, Feed, Place, SkipTally, Source, Stop, read_once};
