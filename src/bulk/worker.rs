//! One thread's work: from bytes to the text of their answers.

use super::{Job, Summary};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::grade::Grader;
use crate::input::{Feed, Pair, Scanner, Stop};
use crate::kernel::{BATCH, UNSOLVABLE};
use crate::output::{self, Value};
use crate::puzzle::Board;
use crate::style::Format;

#[derive(Default)]
pub(super) struct Answers {
    pub(super) text: Vec<u8>,
    pub(super) summary: Summary,
}

impl Answers {
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.summary = Summary::default();
    }

    pub(super) fn prepend(&mut self, earlier: Self) {
        self.text.splice(..0, earlier.text);
        self.summary.add(earlier.summary);
    }
}

pub(super) struct Worker<'a> {
    job: &'a Job<'a>,
    scanner: Scanner,
    /// Records that are read, and wait to be answered together.
    pairs: Vec<(Board, Board)>,
    /// The user's halves of their rows, end to end.
    row_text: Vec<u8>,
    /// Where each ends, and jiugong's names if that row needs others.
    rows: Vec<(usize, Option<Vec<String>>)>,
    grader: Option<Grader<'a>>,
    /// The explanation of the last grade.
    detail: String,
}

impl<'a> Worker<'a> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        let bulk = job.bulk;
        let keeps_fields = bulk.format != Format::Plain || bulk.check;
        Self {
            job,
            scanner: Scanner::new(job.layout, keeps_fields),
            pairs: Vec::new(),
            row_text: Vec::new(),
            rows: Vec::new(),
            grader: job.answers.as_ref().map(|columns| Grader::new(columns, &bulk.style)),
            detail: String::new(),
        }
    }

    /// The length of the records, if they have had one of late.
    pub(super) fn stride(&self) -> Option<usize> {
        None
    }

    /// Answers every whole record. Out of turn it doesn't know its lines, so it gives up at a bad
    /// one. It may be taking starts for goals, too, so it gives up rather than build a table.
    pub(super) fn answer(
        &mut self,
        feed: &mut Feed<'_>,
        out: &mut Answers,
        in_turn: bool,
    ) -> Result<()> {
        let result = self.read_all(feed, out, in_turn);
        self.flush(out).and(result)
    }

    fn read_all(&mut self, feed: &mut Feed<'_>, out: &mut Answers, in_turn: bool) -> Result<()> {
        let solver = self.job.bulk.solver;
        loop {
            match self.scan(feed) {
                Ok(Some(pair)) if in_turn || solver.is_ready_for(&pair.start, &pair.goal) => {
                    self.take(&pair, out)?;
                    // The grader holds one answer at a time.
                    if self.pairs.len() == BATCH || self.grader.is_some() {
                        self.flush(out)?;
                    }
                }
                Ok(Some(_)) => return Err(Error::request("a table is yet to be opened")),
                Ok(None) | Err(Stop::More) => return Ok(()),
                Err(stop) => self.pass_bad(stop, out, in_turn)?,
            }
        }
    }

    #[inline]
    pub(super) fn scan(&mut self, feed: &mut Feed<'_>) -> Result<Option<Pair>, Stop> {
        self.scanner.next(feed)
    }

    /// Does all for the record just scanned but its searches, which [`Worker::flush`] then does.
    pub(super) fn take_for_search(
        &mut self,
        found: Result<Pair, Stop>,
        out: &mut Answers,
    ) -> Result<()> {
        match found {
            Ok(pair) => {
                self.take(&pair, out)?;
                self.job.bulk.solver.oracle(&pair.goal).open_for(&pair.start)
            }
            Err(stop) => self.pass_bad(stop, out, true),
        }
    }

    /// Writes a bad record's row if the run may keep going, and else gives its error.
    fn pass_bad(&mut self, stop: Stop, out: &mut Answers, in_turn: bool) -> Result<()> {
        let (job, in_file) = (self.job, |error: Error| error.in_file(self.job.name));
        let error = match stop {
            Stop::Bad(error) if in_turn && job.bulk.options.keep_going => error,
            Stop::Bad(error) | Stop::Fatal(error) => return Err(in_file(error)),
            Stop::More => unreachable!("a want of text is no bad record"),
        };
        self.flush(out)?;
        let names =
            job.sheet.begin_row(&mut out.text, self.scanner.fields(), None).map_err(in_file)?;
        if !job.bulk.summarize {
            job.sheet.end_bad_row(&mut out.text, names.as_deref(), &error.to_string());
        }
        job.bulk.solver.context.tell(Event::BadRecord(&in_file(error)));
        out.summary.bad += 1;
        out.summary.records += 1;
        Ok(())
    }

    #[inline]
    fn take(&mut self, pair: &Pair, out: &mut Answers) -> Result<()> {
        let job = self.job;
        if job.bulk.row_format() != Format::Plain {
            let names = job.sheet.begin_row(
                &mut self.row_text,
                self.scanner.fields(),
                Some([&pair.start, &pair.goal]),
            );
            let names = names.map_err(|error| error.below(pair.lines).in_file(job.name))?;
            self.rows.push((self.row_text.len(), names));
        }
        if let Some(grader) = &mut self.grader {
            let read = grader.read(self.scanner.fields(), &pair.start);
            read.map_err(|error| error.below(pair.lines).in_file(job.name))?;
        }
        self.pairs.push((pair.start, pair.goal));
        out.summary.records += 1;
        Ok(())
    }

    fn grade(&mut self, (start, goal): (Board, Board), out: &mut Answers) -> Result<()> {
        let (job, bulk, fields) = (self.job, self.job.bulk, self.scanner.fields());
        let (Some(grader), Some(columns)) = (&self.grader, &job.answers) else { return Ok(()) };
        let names = self.rows.pop().and_then(|(_, names)| names);
        let judgement = grader.judge(bulk.solver, &start, &goal)?;
        *out.summary.verdicts.entry(judgement.verdict).or_default() += 1;
        if bulk.summarize {
            out.summary.scores.count(columns.group(fields).as_deref(), &judgement);
            return Ok(());
        }
        self.detail.clear();
        judgement.explain(bulk.solver, &mut self.detail)?;
        out.text.append(&mut self.row_text);
        let (text, extract) = (&mut out.text, bulk.grading.extract);
        output::write_grade(job.sheet, text, names.as_deref(), &judgement, &self.detail, extract);
        Ok(())
    }

    /// Answers the records that wait.
    pub(super) fn flush(&mut self, out: &mut Answers) -> Result<()> {
        let result = match self.pairs[..] {
            [] => Ok(()),
            [pair] if self.grader.is_some() => self.grade(pair, out),
            _ => self.write_waiting(&mut out.text),
        };
        self.pairs.clear();
        self.rows.clear();
        self.row_text.clear();
        result
    }

    fn write_waiting(&self, out: &mut Vec<u8>) -> Result<()> {
        let (bulk, order) = (self.job.bulk, self.job.bulk.style.order());
        let (distances, solutions) = match bulk.solve {
            true => bulk.solver.solve_batch(&self.pairs, order)?,
            false => (bulk.solver.distances(&self.pairs)?, Vec::new()),
        };
        if bulk.gives_bare_distances() {
            write_bare(out, &distances);
            return Ok(());
        }
        let (mut solutions, mut row_start, mut moves) = (solutions.as_slice(), 0, Vec::new());
        for (number, ((start, goal), &distance)) in self.pairs.iter().zip(&distances).enumerate() {
            moves.clear();
            if bulk.solve {
                let own = solutions
                    .split_off(..usize::from(distance.unwrap_or(0)))
                    .expect("each solution is as long as its distance");
                bulk.style.write_moves(&mut moves, start, own, true);
            }
            let solution_len = moves.len();
            if bulk.hint {
                bulk.style.write_moves(
                    &mut moves,
                    start,
                    &bulk.solver.hint(start, goal, order)?,
                    false,
                );
            }
            let (solution, hint) = moves.split_at(solution_len);
            let values = [
                Value::Distance(distance),
                Value::Moves(if bulk.solve { solution } else { hint }),
                Value::Moves(hint),
            ];

            let (row_end, names) =
                self.rows.get(number).map_or((0, None), |(end, names)| (*end, names.as_deref()));
            out.extend_from_slice(
                &self.row_text[std::mem::replace(&mut row_start, row_end)..row_end],
            );
            self.job.sheet.end_row(
                out,
                names,
                &values[..1 + usize::from(bulk.solve) + usize::from(bulk.hint)],
            );
        }
        Ok(())
    }
}

fn write_bare(out: &mut Vec<u8>, distances: &[Option<u8>]) {
    let bytes: Vec<_> = distances.iter().map(|distance| distance.unwrap_or(UNSOLVABLE)).collect();
    output::write_distances(out, &bytes);
}
