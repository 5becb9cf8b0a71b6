//! JSON values, found one at a time so that an array or an object of any length streams. Nothing
//! here knows of puzzles.

mod frame;
mod object;

pub(super) use self::frame::{Next, begins_an_object, inside, next, peek, take_value};
pub(super) use self::object::board_text;
pub(crate) use self::object::{Object, elements, members, value_text};
