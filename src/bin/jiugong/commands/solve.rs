//! `jiugong solve`.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use jiugong::{Board, Format, Move, Picture, Solver, Style};

use crate::args::{Common, Moves, Pairing, Puzzle};
use crate::destination::refuse_stdout_among;
use crate::status::Status;
use crate::stdout::{Out, Signed, print};
use crate::{draw, records};

const EXAMPLES: &str = "\
Examples:
  jiugong solve 12345678. 123.46758             prints lul
  jiugong solve 8672543.1 --count               the number of shortest solutions
  jiugong solve '4 1 2/5 0 3' --show            the boards, step by step
  jiugong solve 8672543.1 --format svg > steps.svg
  jiugong solve 618402735 blank-first --order udlr
  jiugong solve < boards.txt                    a line for each board";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("pairs", |pairs| pairs.conflicts_with("boards")))]
pub(crate) struct Solve {
    #[command(flatten)]
    puzzle: Puzzle,
    /// Every shortest solution, one a line, in order
    #[arg(long, group = "instead")]
    all: bool,
    /// The number of shortest solutions
    #[arg(long, group = "instead")]
    count: bool,
    /// Every best next move
    #[arg(long, group = "instead")]
    hint: bool,
    /// Draw the boards step by step
    #[arg(long, group = "instead", conflicts_with = "format")]
    show: bool,
    /// jsonl gives the distance, the moves, and the boards on the way; svg draws those
    #[arg(long, value_enum, default_value_t)]
    format: SolveFormat,
    #[command(flatten)]
    pairing: Pairing,
    #[command(flatten)]
    moves: Moves,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum SolveFormat {
    #[default]
    Plain,
    Jsonl,
    Svg,
}

impl Solve {
    pub(crate) fn run(self, common: &Common) -> Result<Status> {
        let (solver, style) = (common.solver()?, self.moves.style(common));
        let is_picture = self.format == SolveFormat::Svg;
        if is_picture && (self.count || self.hint) {
            bail!("--format svg draws solutions, so it can't go with --count or --hint");
        }
        if !self.puzzle.boards.is_empty() {
            let (start, goal) = self.puzzle.read(common)?;
            if is_picture {
                return self.draw([Ok((start, goal))], &solver, &style);
            }
            return print(|out| self.answer(out, &solver, &start, &goal, &style));
        }
        let (stdin, options) = (Path::new("-"), self.pairing.read_options(common)?.starts(true));
        refuse_stdout_among(&[stdin.into()])?;
        let reader = records::from_stdin(&options, "boards, such as 123.46758", common)?;
        if is_picture {
            let pairs = reader.map(|record| record.map(|record| (record.start, record.goal)));
            return self.draw(pairs, &solver, &style);
        }
        let has_paragraphs = self.show || self.all && self.format == SolveFormat::Plain;
        print(|out| {
            for (number, record) in reader.enumerate() {
                let record = record?;
                if number > 0 && has_paragraphs {
                    writeln!(out)?;
                }
                self.answer(out, &solver, &record.start, &record.goal, &style)?;
                // Whoever writes the next board may be waiting for this answer.
                out.flush()?;
            }
            Ok(())
        })
    }

    fn solutions_wanted(&self) -> usize {
        if self.all { usize::MAX } else { 1 }
    }

    /// Prints one picture of all the pairs.
    fn draw(
        &self,
        pairs: impl IntoIterator<Item = Result<(Board, Board), jiugong::Error>>,
        solver: &Solver,
        style: &Style,
    ) -> Result<Status> {
        let mut picture = Picture::new(style);
        for pair in pairs {
            let (start, goal) = pair?;
            for moves in
                solver.solutions(&start, &goal, style.order())?.take(self.solutions_wanted())
            {
                picture = picture.steps(&start, &moves?)?;
            }
            if !start.can_reach(&goal) {
                picture = picture.unsolvable(&start, &goal)?;
            }
        }
        print(|out| Ok(write!(out, "{picture}")?))
    }

    fn answer(
        &self,
        out: &mut Out,
        solver: &Solver,
        start: &Board,
        goal: &Board,
        style: &Style,
    ) -> Result<()> {
        let is_json = self.format == SolveFormat::Jsonl;
        let distance = || solver.distance_or_bounds(start, goal).map(Signed);
        if self.count {
            let count = solver.count_solutions(start, goal)?;
            match is_json {
                true => writeln!(out, r#"{{"distance":{},"count":{count}}}"#, distance()?)?,
                false => writeln!(out, "{count}")?,
            }
            return Ok(());
        }
        if self.hint {
            let hint = style.hint(start, &solver.hint(start, goal, style.order())?);
            match is_json {
                true => writeln!(out, r#"{{"distance":{},"hint":"{hint}"}}"#, distance()?)?,
                false if hint.is_empty() && start != goal => writeln!(out, "unsolvable")?,
                false => writeln!(out, "{hint}")?,
            }
            return Ok(());
        }
        let wanted = self.solutions_wanted();
        let mut solutions = solver.solutions(start, goal, style.order())?.take(wanted).peekable();
        match (solutions.peek(), is_json) {
            (None, true) => writeln!(out, r#"{{"distance":-1,"moves":"unsolvable","boards":[]}}"#)?,
            (None, false) => writeln!(out, "unsolvable")?,
            (Some(_), _) => {}
        }
        for moves in solutions {
            self.write_solution(out, start, &moves?, style)?;
        }
        Ok(())
    }

    fn write_solution(
        &self,
        out: &mut Out,
        start: &Board,
        moves: &[Move],
        style: &Style,
    ) -> Result<()> {
        let mut steps = moves.iter();
        let path = std::iter::successors(Some(*start), |board| board.play(*steps.next()?));
        let spelled = style.moves(start, moves);
        if self.show {
            // This stream drops the colours, or translates them for an old Windows console.
            out.flush()?;
            draw::solution(&mut anstream::stdout(), &path.collect::<Vec<_>>(), moves, style)?;
        } else if self.format == SolveFormat::Jsonl {
            let mut boards = Vec::new();
            for board in path {
                if !boards.is_empty() {
                    boards.push(b',');
                }
                style.write_board(&mut boards, &board, Format::Jsonl);
            }
            let (distance, boards) = (moves.len(), String::from_utf8(boards)?);
            writeln!(out, r#"{{"distance":{distance},"moves":"{spelled}","boards":[{boards}]}}"#)?;
        } else {
            writeln!(out, "{spelled}")?;
        }
        Ok(())
    }
}
