//! Any bytes open as a table without a panic, and one that opens answers truly or not at all.

#![no_main]

use jiugong::{Board, Solver, Table};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut bytes = data.to_vec();
    // A fuzzer would never guess the checksum that guards the header's fields.
    if let Some((fields, [checksum, ..])) =
        bytes.split_at_mut_checked(60).map(|(fields, rest)| (fields, rest.as_chunks_mut().0))
    {
        *checksum = crc32fast::hash(fields).to_le_bytes();
    }
    let Ok(table) = Table::from_bytes(bytes) else { return };
    let (start, goal) = (Board::spiral(table.size()), Board::blank_first(table.size()));
    let is_proved = table.verify().is_ok();
    if let Ok(distance) = Solver::new().with_table(table).distance(&start, &goal)
        && is_proved
    {
        assert_eq!(distance, jiugong::distance(&start, &goal).unwrap());
    }
});
