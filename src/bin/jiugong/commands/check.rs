//! `jiugong check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{ArgGroup, Args};
use jiugong::Answer;

use crate::args::{Common, Moves, Puzzle};
use crate::console;
use crate::records::{self, RecordArgs};
use crate::status::Status;
use crate::stdout::print;

const EXAMPLES: &str = "\
Examples:
  jiugong check 12345678. 123.46758 --moves 'Left, Up, Left'
  jiugong check 12345678. 123.46758 --distance 3
  jiugong check --file answers.jsonl --moves-column response --format jsonl
  jiugong check --file replies.jsonl --moves-column reply --extract --summary --by model

A line begins optimal, longer, incomplete, illegal or unreadable; for a claim, right or wrong.
One answer exits with 0 if it is optimal, longer or right, and else with 1. A graded file exits with 0.";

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
#[command(group = ArgGroup::new("answer").args(["moves", "distance", "file"]).required(true).multiple(true))]
#[command(group = ArgGroup::new("single").args(["moves", "distance", "boards"]).multiple(true).conflicts_with("file").conflicts_with_all(FOR_FILES))]
pub(crate) struct Check {
    #[command(flatten)]
    puzzle: Puzzle,
    /// Letters, words, arrows, repeat counts (R2), tile numbers or boards; or `unsolvable`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,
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
        if let Some(file) = &self.file {
            return self.grade_file(file, common);
        }
        let (start, goal) = self.puzzle.read(common)?;
        let mut answer = Answer::new().extract(self.extract);
        if let Some(distance) = &self.distance {
            answer = answer.distance(distance);
        }
        if let Some(moves) = &self.moves {
            answer = answer.moves(moves, &self.notation.style(common));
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
