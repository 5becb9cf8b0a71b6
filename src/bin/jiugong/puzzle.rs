//! A start and its goal on the command line.
//!
//! The shell splits a board that has no quotes, so the arguments are joined and read as one text.
//! The reader takes a word in a text for a title and skips it. Here that would hide a mistyped
//! command or a named goal, so a word at either end is dealt with first.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use jiugong::{Board, ReadOptions};

use crate::args::Common;

#[derive(Args)]
pub(crate) struct Puzzle {
    /// The start, and then the goal if it isn't the tiles in order
    #[arg(value_name = "START [GOAL]", allow_negative_numbers = true)]
    pub(crate) boards: Vec<String>,
}

impl Puzzle {
    pub(crate) fn read(&self, common: &Common) -> Result<(Board, Board)> {
        let options = common.read_options();
        let Some(first) = self.boards.first() else {
            bail!("a start is needed, such as 123.46758");
        };
        if self.begins_with_stray_word(&options) {
            return Err(not_a_board(first));
        }
        let pair = match self.split_off_goal(&options) {
            Some(_) if common.goal.is_some() => bail!("the goal is given twice: leave out --goal"),
            Some((start, goal)) => options.clone().goal_text(goal).pair(&start.join(" ")),
            None => options.pair(&self.boards.join(" ")),
        };
        match pair {
            Err(_) if names_a_file(first) && options.pair(first).is_err() => {
                Err(not_a_board(first))
            }
            pair => Ok(pair?),
        }
    }

    /// Whether the first argument is a word such as `slove`, and not a cell such as `null`.
    fn begins_with_stray_word(&self, options: &ReadOptions) -> bool {
        const FEWEST_CELLS: usize = 4;
        let could_be_cells = self.boards.len() >= FEWEST_CELLS;
        is_a_word(&self.boards[0]) && (!could_be_cells || self.is_skipped(0, options))
    }

    /// The start's arguments and the goal, if the last argument is a goal by itself: the second of
    /// two, or a word after a whole board, as in `2 8 3 1 0 4 7 6 5 spiral`.
    fn split_off_goal(&self, options: &ReadOptions) -> Option<(&[String], &str)> {
        let (last, start) = self.boards.split_last()?;
        let is_stray_word = || is_a_word(last) && self.is_skipped(start.len(), options);
        (start.len() == 1 || is_stray_word()).then_some((start, last))
    }

    /// Whether the reader would skip the argument at `index`. It is tested by repeating that
    /// argument, since a repeated cell spoils the board, and a repeated title doesn't.
    fn is_skipped(&self, index: usize, options: &ReadOptions) -> bool {
        let mut repeated = self.boards.clone();
        repeated.insert(index, self.boards[index].clone());
        options.pair(&repeated.join(" ")).is_ok()
    }
}

/// Whether an argument is two letters or more, as `solve` and `blank-first` are.
fn is_a_word(argument: &str) -> bool {
    let is_letters = |part: &str| part.len() > 1 && part.chars().all(char::is_alphabetic);
    argument.split('-').all(is_letters)
}

/// Whether an argument is a file's name, or ends as one does: in a dot and letters.
fn names_a_file(argument: &str) -> bool {
    let path = Path::new(argument);
    let has_extension = path.extension().and_then(|ending| ending.to_str()).is_some_and(is_a_word);
    has_extension || argument.contains(char::is_alphabetic) && path.is_file()
}

/// The error for an argument that was meant as something other than a board.
fn not_a_board(argument: &str) -> anyhow::Error {
    if Path::new(argument).is_file() {
        anyhow!("{argument:?} is a file, not a board: read it with jiugong bulk")
    } else if is_a_word(argument) {
        anyhow!(
            "{argument:?} is neither a command nor a board; jiugong START [GOAL] prints a \
             distance, and jiugong --help lists the commands"
        )
    } else {
        anyhow!(
            "there is no such file as {argument:?}, and it is not a board; jiugong bulk FILE \
             reads a file"
        )
    }
}
