//! Builds the table of a [`Class`], and proves that one is right.
//!
//! | file | job |
//! |---|---|
//! | `breadth_first` | the search that fills a table |
//! | `transitions` | what each move does to a board's index |
//! | `proof` | checks a finished table in one pass, without searching again |
//!
//! `build.rs` shares this folder, so it imports only `format`, `puzzle` and the files at the
//! crate's root.

mod breadth_first;
mod proof;
mod transitions;

pub(crate) use breadth_first::fill_distances;
pub(crate) use proof::first_false_entry;
pub(crate) use transitions::Transitions;

use super::format::{Content, FileHeader, Section};
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::{Class, Size};

/// The bytes of the table file that serves every 3x3 goal.
pub(crate) fn file_3x3() -> Result<Vec<u8>> {
    let size = Size::THREE_BY_THREE;
    let mut file = FileHeader::new(Content::all(size)).to_bytes().to_vec();
    for class in Class::all(size) {
        let section = Section::of(class.into());
        let mut bytes = vec![0; section.len()];
        fill_distances(class, &mut bytes[..class.boards()], &Context::default())?;
        section.write_checksums(&mut bytes);
        file.extend(bytes);
    }
    Ok(file)
}
