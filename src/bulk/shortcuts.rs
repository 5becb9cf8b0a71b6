//! Ways to use the kernel's records without parsing their fields.
//!
//! They are found from the probes on which a format was tested. In the first probe each free field
//! is a different number, so wherever a number turns up, it shows which field it came from.

use super::job::Job;
use super::learn::LearnedFormat;
use crate::input::{Feed, Place, Scanner};
use crate::kernel::{Field, GatherBuffers, GatheredRecords};
use crate::output::Template;
use crate::puzzle::Format;

/// The shortcuts that hold for one learned format.
#[derive(Default)]
pub(super) struct Shortcuts {
    /// Writes the user's columns by copying them, if the output has any.
    pub(super) template: Option<Template>,
    /// The number and kind of the free field that holds the moves, if grading needs no other field.
    moves_field: Option<(usize, Field)>,
}

impl Shortcuts {
    pub(super) fn find(job: &Job<'_>, scanner: &mut Scanner, learned: &LearnedFormat) -> Self {
        let copies_columns =
            job.layout.names().is_some() && job.settings.row_format() != Format::Plain;
        if copies_columns {
            Self { template: find_template(job, scanner, learned), moves_field: None }
        } else {
            Self { template: None, moves_field: find_moves_field(job, scanner, learned) }
        }
    }

    /// A record's moves without their quotes. It gives `None` if their field is not known, or holds
    /// a JSON value other than a string.
    #[inline]
    pub(super) fn moves<'a>(
        &self,
        records: &GatheredRecords<'a>,
        record: usize,
    ) -> Option<&'a [u8]> {
        let (number, kind) = self.moves_field?;
        let (text, len) = records.field_from(record, number);
        match &text[..len] {
            [b'"', inside @ .., b'"'] => Some(inside),
            _ if kind == Field::Json => None,
            bare => Some(bare),
        }
    }
}

/// A template that writes exactly what the sheet does, for every probe.
fn find_template(
    job: &Job<'_>,
    scanner: &mut Scanner,
    learned: &LearnedFormat,
) -> Option<Template> {
    let mut buffers = GatherBuffers::default();
    let mut template = None;
    for probe in &learned.probes {
        read_fields(scanner, probe, learned)?;
        let mut expected = Vec::new();
        let renamed_columns = job.sheet.begin_row(&mut expected, scanner.fields(), None).ok()?;
        let records = job.kernel.gather(&learned.format, probe, 1, &mut buffers);
        if renamed_columns.is_some() || records.len() == 0 {
            return None;
        }
        if template.is_none() {
            template = Template::guess(job.sheet, &learned.format, &records, &expected);
        }
        let mut written = Vec::new();
        template.as_ref()?.begin_row(&mut written, &records, 0);
        if written != expected {
            return None;
        }
    }
    template
}

/// The free field in which the grader finds the first probe's moves.
fn find_moves_field(
    job: &Job<'_>,
    scanner: &mut Scanner,
    learned: &LearnedFormat,
) -> Option<(usize, Field)> {
    let columns = job.graded_columns.as_ref()?;
    let probe = learned.probes.first()?;
    read_fields(scanner, probe, learned)?;
    let moves = columns.only_field(scanner.fields())?;

    let mut buffers = GatherBuffers::default();
    let records = job.kernel.gather(&learned.format, probe, 1, &mut buffers);
    if records.len() == 0 {
        return None;
    }
    learned.format.fields().enumerate().find(|&(number, _)| {
        let (text, len) = records.field_from(0, number);
        &text[..len] == moves.as_bytes()
    })
}

/// Has the scanner read a probe's fields.
fn read_fields(scanner: &mut Scanner, probe: &[u8], learned: &LearnedFormat) -> Option<()> {
    let place = Place { depth: learned.depth, ..Place::default() };
    scanner.read_fields(&mut Feed::new(probe, place, false)).ok()
}
