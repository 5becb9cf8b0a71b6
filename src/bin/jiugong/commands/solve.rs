//! `jiugong solve`.

use std::io::Write;

use anyhow::Result;
use clap::{Args, ValueEnum};
use jiugong::{Board, Format, Move, Style};

use super::{Out, Status, print, signed};
use crate::args::{Common, Moves, Puzzle};
use crate::draw;

const EXAMPLES: &str = "\
Examples:
  jiugong solve 12345678. 123.46758             prints lul
  jiugong solve 8672543.1 --count               the number of shortest solutions
  jiugong solve '4 1 2/5 0 3' --show            the boards, step by step
  jiugong solve 618402735 blank-first --order udlr";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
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
    /// jsonl gives the distance, the moves, and the boards on the way
    #[arg(long, value_enum, default_value_t)]
    format: Shape,
    #[command(flatten)]
    moves: Moves,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Shape {
    #[default]
    Plain,
    Jsonl,
}

impl Solve {
    pub(super) fn run(self, common: &Common) -> Result<Status> {
        let (solver, style) = (common.solver()?, self.moves.style(common));
        let (start, goal) = self.puzzle.read(common)?;
        let distance = signed(solver.distance(&start, &goal)?);
        let is_json = self.format == Shape::Jsonl;
        print(|out| {
            if self.count {
                let count = solver.count_solutions(&start, &goal)?;
                if is_json {
                    writeln!(out, r#"{{"distance":{distance},"count":{count}}}"#)?
                } else {
                    writeln!(out, "{count}")?
                }
            } else if distance < 0 && !is_json {
                writeln!(out, "unsolvable")?;
            } else if self.hint {
                let hint = style.hint(&start, &solver.hint(&start, &goal, style.order())?);
                if is_json {
                    writeln!(out, r#"{{"distance":{distance},"hint":"{hint}"}}"#)?
                } else {
                    writeln!(out, "{hint}")?
                }
            } else if distance < 0 {
                writeln!(out, r#"{{"distance":-1,"moves":"unsolvable","boards":[]}}"#)?;
            } else {
                for moves in solver.solutions(&start, &goal, style.order())?.take(if self.all {
                    usize::MAX
                } else {
                    1
                }) {
                    self.write_solution(out, &start, &moves?, &style)?;
                }
            }
            Ok(())
        })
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
            draw::solution(out, &path.collect::<Vec<_>>(), moves, style)?;
        } else if self.format == Shape::Jsonl {
            let mut boards = Vec::new();
            for board in path {
                boards.extend((!boards.is_empty()).then_some(b','));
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
