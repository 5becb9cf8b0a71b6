//! Every back end that this processor has, against the scalar one.

use proptest::prelude::*;

use super::{boards, config};
use crate::kernel::*;
use crate::table::Table;

const NINE: Size = Size::THREE_BY_THREE;

fn run(kernel: Kernel, template: &Template, bytes: &[u8]) -> Vec<u8> {
    let (tables, stride) = Table::embedded().all_classes().unwrap().unwrap();
    kernel.distances(template, bytes, Tables { bytes: tables, stride }, &mut Batch::new()).to_vec()
}

/// Checks that all kernels agree, and gives their answer.
fn agreed(template: &Template, bytes: &[u8]) -> Vec<u8> {
    let expected = run(Kernel::Scalar, template, bytes);
    for (name, kernel) in Kernel::available() {
        assert_eq!(run(kernel, template, bytes), expected, "{name} on {template:?}");
    }
    expected
}

/// A template with its cells at the first of `offsets`, and spaces at the rest.
fn template(offsets: &[u8], fixed_goal: Option<Board>) -> Template {
    let (cells, _) = offsets.as_chunks::<9>();
    let spaces = &offsets[if fixed_goal.is_some() { 9 } else { 18 }..];
    Template {
        stride: offsets.len(),
        literals: spaces.iter().map(|&at| (at, b' ')).collect(),
        start: cells[0],
        goal: fixed_goal.map_or_else(|| GoalCells::At(cells[1]), GoalCells::Fixed),
        blanks: b".Xx".to_vec(),
    }
}

fn write(template: &Template, pairs: &[(Board, Board)]) -> Vec<u8> {
    let mut bytes = vec![b' '; pairs.len() * template.stride];
    for (number, (record, (start, goal))) in
        bytes.chunks_mut(template.stride).zip(pairs).enumerate()
    {
        let mut put = |board: &Board, offsets: &[u8; 9], blank| {
            for (&cell, &at) in board.cells().iter().zip(offsets) {
                record[usize::from(at)] = if cell == 0 { blank } else { b'0' + cell };
            }
        };
        put(start, &template.start, template.blanks[number % 3]);
        if let GoalCells::At(offsets) = &template.goal {
            put(goal, offsets, template.blanks[number / 3 % 3]);
        }
    }
    bytes
}

fn templates(longest: u8) -> impl Strategy<Value = Template> {
    let stride = prop_oneof![Just(20), 9..20u8, 20..=longest];
    let offsets =
        stride.prop_flat_map(|stride| Just((0..stride).collect::<Vec<_>>()).prop_shuffle());
    (offsets, boards(NINE), any::<bool>()).prop_map(|(offsets, goal, is_fixed)| {
        template(&offsets, (is_fixed || offsets.len() < 18).then_some(goal))
    })
}

#[test]
fn the_contests_examples() {
    let template = template(&(0..19).collect::<Vec<_>>(), None);
    let records = b"12345678.123.46758 13524678.46758123. 12345678.21345678. ";
    assert_eq!(agreed(&template, records), [3, 22, UNSOLVABLE]);
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn a_full_batch_in_any_layout(
        template in templates(LONGEST_RECORD as u8),
        pairs in prop::collection::vec((boards(NINE), boards(NINE)), BATCH + 3),
    ) {
        prop_assert_eq!(agreed(&template, &write(&template, &pairs)).len(), BATCH);
    }
}

proptest! {
    #![proptest_config(config(8))]

    #[test]
    fn input_that_ends_at_any_byte(
        template in templates(40),
        pairs in prop::collection::vec((boards(NINE), boards(NINE)), 130),
    ) {
        let bytes = write(&template, &pairs);
        for len in 0..=bytes.len() {
            prop_assert_eq!(agreed(&template, &bytes[..len]).len(), len / template.stride);
        }
    }

    #[test]
    fn any_bad_byte_in_any_column_stops_at_its_record(
        template in templates(40),
        pairs in prop::collection::vec((boards(NINE), boards(NINE)), 70),
    ) {
        let clean = write(&template, &pairs);
        for column in 0..template.stride {
            for byte in 0..=u8::MAX {
                let record = (column + usize::from(byte)) % pairs.len();
                let mut bytes = clean.clone();
                let old = std::mem::replace(&mut bytes[record * template.stride + column], byte);
                let harmless = old == byte || [old, byte].iter().all(|b| template.blanks.contains(b));
                let expected = if harmless { pairs.len() } else { record };
                prop_assert_eq!(agreed(&template, &bytes).len(), expected);
            }
        }
    }
}
