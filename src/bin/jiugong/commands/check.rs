//! `jiugong check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{ArgGroup, Args};
use jiugong::{Answer, Bulk};

use super::{Status, bulk, print};
use crate::args::{Common, Moves, Puzzle, Records};
use crate::console;

const EXAMPLES: &str = "\
Examples:
  jiugong check 12345678. 123.46758 --moves 'Left, Up, Left'
  jiugong check 12345678. 123.46758 --distance 3
  jiugong check --file answers.jsonl --moves-column response --format jsonl

A line begins optimal, longer, incomplete, illegal or unreadable; for a claim, right or wrong.
One answer exits with 0 if it is optimal, longer or right, and else with 1. A graded file exits with 0.";

const FOR_FILES: [&str; 8] = [
    "moves_column",
    "distance_column",
    "output",
    "format",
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
    /// Letters, words, repeat counts (R2) or tile numbers; or `unsolvable`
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
    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    notation: Moves,
}

impl Check {
    pub(super) fn run(self, common: &Common) -> Result<Status> {
        if let Some(file) = &self.file {
            return self.grade_file(file, common);
        }
        let (start, goal) = self.puzzle.read(common)?;
        let answer = Answer::new().distance(self.distance.as_deref().unwrap_or_default());
        let answer = self
            .moves
            .iter()
            .fold(answer, |answer, moves| answer.moves(moves, &self.notation.style(common)));
        let grade = common.solver()?.check(&start, &goal, &answer)?;
        print(|out| Ok(writeln!(out, "{grade}")?))?;
        Ok(if grade.verdict.passes() { Status::Answered } else { Status::Rejected })
    }

    fn grade_file(&self, file: &Path, common: &Common) -> Result<Status> {
        let solver = common.solver()?;
        let grader = Bulk::new(&solver)
            .read_options(self.records.read_options(common))
            .format(self.records.format.into())
            .escape_formulas(!self.records.no_escape)
            .style(self.notation.style(common))
            .check(self.moves_column.as_deref(), self.distance_column.as_deref());
        let summary = bulk::stream(
            &grader,
            "CSV or JSON Lines",
            &[file.into()],
            self.records.output.as_deref(),
            common,
        )?;
        if !common.quiet {
            let counts: String = summary
                .verdicts
                .iter()
                .map(|(verdict, count)| format!(", {count} {verdict}"))
                .collect();
            console::say(format_args!(
                "{} graded{}",
                summary.records - summary.bad,
                counts.replacen(',', ":", 1)
            ));
        }
        Ok(bulk::status(&summary))
    }
}
