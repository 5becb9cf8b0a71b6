//! `jiugong check`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::NonEmptyStringValueParser;
use clap::{ArgGroup, Args};
use encoding_rs::{Encoding, UTF_8};
use jiugong::{Answer, Board, Reader, Verdict};

use crate::args::{Common, Moves, Puzzle};
use crate::console;
use crate::destination::is_standard;
use crate::records::{self, RecordArgs};
use crate::status::Status;
use crate::stdout::print;

const EXAMPLES: &str = "\
Examples:
  jiugong check 12345678. 123.46758 --moves 'Left, Up, Left'
  jiugong check 12345678. 123.46758 --distance 3
  jiugong check --file answers.jsonl --moves-column response --format jsonl
  jiugong check --file replies.jsonl --moves-column reply --extract --summary --by model
  jiugong check --file puzzle.txt --moves-file output.txt

A line begins optimal, longer, solved, incomplete, illegal or unreadable; for a claim, right or wrong.
One answer exits with 0 if it is optimal, longer, solved or right, and else with 1. A graded file exits with 0.";

/// A contestant's program may print without end.
const LONGEST_ANSWER: u64 = 4 << 20;

const FOR_FILES: [&str; 11] = [
    "moves_column",
    "distance_column",
    "output",
    "format",
    "bom",
    "summary",
    "by",
    "start_column",
    "goal_column",
    "keep_going",
    "no_escape",
];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("answer").args(["moves", "moves_file", "distance", "file"]).required(true).multiple(true))]
#[command(group = ArgGroup::new("single").args(["moves", "distance", "boards"]).multiple(true).conflicts_with("file").conflicts_with_all(FOR_FILES))]
pub(crate) struct Check {
    #[command(flatten)]
    puzzle: Puzzle,
    /// Letters, words, arrows, repeat counts (R2), tile numbers or boards; or `unsolvable`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Take the moves from this file, or from standard input (-); --file may then hold the one puzzle
    #[arg(long, value_name = "FILE", conflicts_with = "moves", conflicts_with_all = FOR_FILES)]
    moves_file: Option<PathBuf>,
    /// A claimed distance, or -1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    distance: Option<String>,
    /// Grade each record of a CSV or JSON Lines file, or of standard input (-)
    #[arg(long)]
    file: Option<PathBuf>,
    /// The column that holds the moves [default: moves]
    #[arg(long, value_name = "NAME")]
    moves_column: Option<String>,
    /// The column that holds a claimed distance [default: distance, beside the default moves]
    #[arg(long, value_name = "NAME")]
    distance_column: Option<String>,
    /// Grade the answer that a reply marks last: in `<answer>` tags, `\boxed{}`, a code fence or after a label
    #[arg(long)]
    extract: bool,
    /// As --extract, but only this marks the answer: a tag, `\boxed`, three backticks, or a label such as `####`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    marker: Option<String>,
    /// Print totals for each true distance, in place of a line for each record
    #[arg(long)]
    summary: bool,
    /// Give the totals for each value of this column
    #[arg(long, value_name = "COLUMN", requires = "summary")]
    by: Option<String>,
    #[command(flatten)]
    records: RecordArgs,
    #[command(flatten)]
    notation: Moves,
}

impl Check {
    pub(crate) fn run(self, common: &Common) -> Result<Status> {
        let (start, goal) = match (&self.file, &self.moves_file) {
            (None, _) => self.puzzle.read(common)?,
            (Some(file), None) => return self.grade_file(file, common),
            (Some(file), Some(moves)) if is_standard(file) && is_standard(moves) => {
                bail!("only one of --file and --moves-file can be standard input")
            }
            (Some(file), Some(_)) => only_puzzle(file, common)?,
        };
        let mut answer = Answer::new().extract(self.extract);
        if let Some(marker) = &self.marker {
            answer = answer.marker(marker);
        }
        if let Some(distance) = &self.distance {
            answer = answer.distance(distance);
        }
        let style = self.notation.style(common);
        if let Some(moves) = &self.moves {
            answer = answer.moves(moves, &style);
        } else if let Some(path) = &self.moves_file {
            let Some(moves) = read_answer(path, common)? else {
                let verdict = Verdict::Unreadable;
                print(|out| {
                    Ok(writeln!(out, "{verdict}\tthe answer is past the limit of 4 MiB")?)
                })?;
                return Ok(Status::Rejected);
            };
            answer = answer.moves(&moves, &style);
        }
        let grade = common.solver()?.check(&start, &goal, &answer)?;
        print(|out| Ok(writeln!(out, "{grade}")?))?;
        Ok(if grade.verdict.passes() { Status::Answered } else { Status::Rejected })
    }

    fn grade_file(&self, file: &Path, common: &Common) -> Result<Status> {
        let solver = common.solver()?;
        let mut grader = self
            .records
            .bulk(&solver, common.read_options())
            .style(self.notation.style(common))
            .check(self.moves_column.as_deref(), self.distance_column.as_deref())
            .extract(self.extract);
        if let Some(marker) = &self.marker {
            grader = grader.marker(marker);
        }
        if self.summary {
            grader = grader.summarize(self.by.as_deref());
        }
        let summary = self.records.run(&grader, &[file.into()], "CSV or JSON Lines", common)?;
        if !common.quiet {
            let mut line = format!("{} graded", summary.records - summary.bad);
            for (at, (verdict, count)) in summary.verdicts.iter().enumerate() {
                line += &format!("{} {count} {verdict}", if at == 0 { ':' } else { ',' });
            }
            console::say(line);
        }
        Ok(records::status(&summary))
    }
}

/// The one record of a judge's input.
fn only_puzzle(file: &Path, common: &Common) -> Result<(Board, Board)> {
    let input = records::input(file, records::BOARDS, common);
    let mut reader = Reader::new(input, &common.read_options())?;
    let records = [reader.next().transpose()?, reader.next().transpose()?];
    if !common.quiet {
        reader.take_notes().into_iter().for_each(console::note);
    }
    let file = file.display();
    match records {
        [Some(only), None] => Ok((only.start, only.goal)),
        [None, _] => bail!("{file}: it holds no puzzle"),
        [_, Some(second)] => {
            bail!(
                "{file}:{}: a second puzzle begins here, and --moves-file answers one",
                second.line
            )
        }
    }
}

/// A file's text, or `None` if it is too long. A byte-order mark overrules the encoding.
fn read_answer(path: &Path, common: &Common) -> Result<Option<String>> {
    let encoding = match &common.encoding {
        Some(label) => Encoding::for_label(label.as_bytes())
            .with_context(|| format!("{label:?} is no known encoding"))?,
        None => UTF_8,
    };
    let mut bytes = Vec::new();
    let mut read = |file: &mut dyn Read| file.take(LONGEST_ANSWER + 1).read_to_end(&mut bytes);
    let len = match is_standard(path) {
        true => read(&mut io::stdin()),
        false => File::open(path).and_then(|mut file| read(&mut file)),
    };
    let len = len.with_context(|| format!("{}: can't read it", path.display()))?;
    Ok((len as u64 <= LONGEST_ANSWER).then(|| encoding.decode(&bytes).0.into()))
}
