//! The first stage: cuts the free fields out of records, which leaves records of one length.
//!
//! ```text
//! text         7,12345678.⏎85,123.46758⏎906,46758123.⏎
//! fixed        ,12345678.⏎,123.46758⏎,46758123.⏎
//! field_ends   1, 14, 28
//! ```
//!
//! It checks each field, and copies what lies between the fields without looking at it. `load` then
//! checks those bytes. So every byte of a record that passes both stages has been checked.

use std::ops::Range;

use super::fields::{FieldCursor, load_padded};
use super::format::{FieldFormat, RecordFormat};
use super::records::Records;
use super::simd::{MOST_LANES, Simd, Task};

/// The memory that [`GatheredRecords`] borrow, which is kept from one batch to the next.
#[derive(Default)]
pub(crate) struct GatherBuffers {
    pub(super) fixed: Vec<u8>,
    pub(super) field_ends: Vec<u32>,
}

/// Records whose free fields are good. Their other bytes are yet to be checked.
#[derive(Clone, Copy)]
pub(crate) struct GatheredRecords<'a> {
    pub(super) format: &'a RecordFormat,
    pub(super) text: &'a [u8],
    /// The records without their free fields.
    pub(super) fixed: &'a [u8],
    /// Where each free field ends in the text.
    pub(super) field_ends: &'a [u32],
    pub(super) len: usize,
}

impl<'a> GatheredRecords<'a> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// What the next stage takes.
    pub(crate) fn records(&self) -> Records<'a> {
        // The bytes go on to just short of one more record. That doesn't change their count, and
        // spares the last block a padded copy.
        let end = (self.len + 1) * self.format.stride - 1;
        Records::Text(self.format, &self.fixed[..end.min(self.fixed.len())])
    }

    /// The number of bytes that the first `records` take in the text.
    #[inline]
    pub(crate) fn text_len(&self, records: usize) -> usize {
        match records * self.format.fields.len() {
            0 => records * self.format.stride,
            fields => self.field_ends[fields - 1] as usize + self.format.tail,
        }
    }

    /// The text of these records, with their free fields.
    pub(crate) fn text_of(&self, records: Range<usize>) -> &'a [u8] {
        &self.text[self.text_len(records.start)..self.text_len(records.end)]
    }

    /// A record without its free fields, and all that follows it.
    #[inline]
    pub(crate) fn fixed_from(&self, record: usize) -> &'a [u8] {
        &self.fixed[record * self.format.stride..]
    }

    /// The text from the start of a record's free field to the end of all records, and the field's
    /// length. The excess lets a caller read whole vectors.
    #[inline]
    pub(crate) fn field_from(&self, record: usize, field: usize) -> (&'a [u8], usize) {
        let at = record * self.format.fields.len() + field;
        let start = match (at, field) {
            (0, _) => self.format.head,
            // The field before this one is the last of the record before.
            (_, 0) => self.field_ends[at - 1] as usize + self.format.tail + self.format.head,
            _ => self.field_ends[at - 1] as usize + self.format.fields[field - 1].gap,
        };
        (&self.text[start..], self.field_ends[at] as usize - start)
    }
}

/// The task of filling the buffers from up to `most` records.
pub(super) struct Gather<'a> {
    pub(super) format: &'a RecordFormat,
    /// It is shorter than 4 GiB, so offsets into it fit in a `u32`.
    pub(super) text: &'a [u8],
    pub(super) most: usize,
    pub(super) buffers: &'a mut GatherBuffers,
}

impl Task for Gather<'_> {
    /// One loop finds the fields and a second copies, since a single loop would run out of
    /// registers.
    #[inline(always)]
    fn run<S: Simd>(self, s: S) -> usize {
        let Self { format, text, most, buffers: GatherBuffers { fixed, field_ends } } = self;
        let head = format.head;
        let fields = format.fields.len();
        fixed.resize(fixed.len().max((most + 1) * format.stride + MOST_LANES), 0);
        field_ends.resize(field_ends.len().max(most * fields), 0);

        let first_field = text.get(head..).unwrap_or_default();
        let mut cursor = FieldCursor::new(s, first_field, format.needs_reader);
        let mut found = 0;
        'records: for ends in field_ends.chunks_exact_mut(fields).take(most) {
            for (end, &FieldFormat { kind, gap }) in ends.iter_mut().zip(&format.fields) {
                if cursor.pass_field(kind).is_none() {
                    break 'records;
                }
                *end = (text.len() - cursor.bytes_left()) as u32;
                found += 1;
                if gap > cursor.bytes_left() {
                    break 'records;
                }
                cursor.skip(gap);
            }
        }
        // The text may end between a record's last field and its end.
        let is_whole = |end: &u32| *end as usize + format.tail <= text.len();
        let records = field_ends[..found].partition_point(is_whole) / fields;

        let mut room = copy(s, text, head, fixed);
        let ends = &field_ends[..records * fields];
        for (&end, field) in ends.iter().zip(format.fields.iter().cycle()) {
            room = copy(s, &text[end as usize..], field.gap, room);
        }
        records
    }
}

/// Copies `len` bytes, and returns the room after them. It copies whole vectors, and the next copy
/// overwrites the excess.
#[inline(always)]
fn copy<'a, S: Simd>(s: S, text: &[u8], len: usize, room: &'a mut [u8]) -> &'a mut [u8] {
    s.store(load_padded(s, text), room);
    let mut done = S::LANES;
    while done < len {
        s.store(load_padded(s, text.get(done..).unwrap_or_default()), &mut room[done..]);
        done += S::LANES;
    }
    &mut room[len..]
}
