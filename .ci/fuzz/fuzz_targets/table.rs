//! No bytes cause a panic when opened as a table, and a table that is verified gives true distances.

#![no_main]

use jiugong::{Board, Solver, Table};

/// The header's fields take this many bytes, and their CRC-32 follows.
const FIELDS_LEN: usize = 60;

/// A fuzzer would never guess the checksum, and so would never get past the header.
fn fix_header_checksum(bytes: &mut [u8]) {
    if let Some((fields, rest)) = bytes.split_at_mut_checked(FIELDS_LEN)
        && let Some(checksum) = rest.first_chunk_mut()
    {
        *checksum = crc32fast::hash(fields).to_le_bytes();
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut bytes = data.to_vec();
    fix_header_checksum(&mut bytes);
    let Ok(table) = Table::from_bytes(bytes) else { return };
    let start = Board::spiral(table.size());
    let goal = Board::blank_first(table.size());
    let is_verified = Solver::new().verify(&table).is_ok();
    let answer = Solver::new().with_table(table).distance(&start, &goal);
    if is_verified && let Ok(distance) = answer {
        assert_eq!(distance, jiugong::distance(&start, &goal).unwrap());
    }
});
