//! Files that are not text, and are refused by name.

use crate::error::{Error, Result};

const UNPACK: &str = "unpack it first (only gzip is read as it is)";
/// How other kinds of file begin, what they are, and what to do with them.
const NOT_TEXT: [(&[u8], &str, &str); 11] = [
    (b"PK\x03\x04", "a workbook or a zip archive", "save the sheet as CSV, or unpack the archive"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook", "save the sheet as CSV"),
    (b"PAR1\x15", "a Parquet file", "save it as CSV, or pass its columns to jiugong in Python"),
    (b"ARROW1\0", "an Arrow file", "save it as CSV, or pass its columns to jiugong in Python"),
    (b"\x93NUMPY", "a NumPy array", "write it with savetxt, or pass it to jiugong in Python"),
    (b"SQLite format 3\0", "an SQLite database", "export the table as CSV"),
    (b"BZh91AY", "a bzip2 archive", UNPACK),
    (b"\xfd7zXZ", "an xz archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a zstd archive", UNPACK),
    (b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (b"Rar!\x1a", "a RAR archive", UNPACK),
];

/// A tar archive begins with a name that is padded with zeros, and has this mark at this offset.
const TAR: (&[u8], usize) = (b"ustar", 257);

/// Whether more bytes are needed to know the kind of file. No record is held up by that.
pub(super) fn is_undecided(head: &[u8]) -> bool {
    let may_be_tar = head.len() < TAR.1 + TAR.0.len() && head.ends_with(b"\0\0\0");
    head.len() < 4 || may_be_tar || NOT_TEXT.iter().any(|kind| kind.0.starts_with(head))
}

pub(super) fn check_is_text(head: &[u8]) -> Result<()> {
    let is_tar = head.contains(&0) && head.get(TAR.1..).is_some_and(|rest| rest.starts_with(TAR.0));
    let (kind, remedy) = match NOT_TEXT.iter().find(|kind| head.starts_with(kind.0)) {
        Some(&(_, kind, remedy)) => (kind, remedy),
        None if is_tar => ("a tar archive", "unpack it first, or pipe `tar -xOf FILE` to jiugong"),
        None => return Ok(()),
    };
    Err(Error::input(format!("this is {kind}, not text: {remedy}")))
}
