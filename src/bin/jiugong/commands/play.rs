//! `jiugong play`.

use std::io::Write;

use anyhow::Result;
use clap::Args;

use crate::args::{Common, NotationArg};
use crate::status::Status;
use crate::stdout::print;

const EXAMPLES: &str = "\
Examples:
  jiugong play 123.46758 --moves rdr                     prints 12345678.
  jiugong play '4 1 2/5 0 3' --moves 'Left, Up'
  jiugong play 123.46758 --moves '4 5' --notation numbers";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Play {
    /// The board to begin with
    #[arg(value_name = "BOARD", required = true, allow_negative_numbers = true)]
    boards: Vec<String>,
    /// Letters, words, arrows, repeat counts (R2), tile numbers or boards, as `check` reads them
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: String,
    #[command(flatten)]
    notation: NotationArg,
}

impl Play {
    pub(crate) fn run(self, common: &Common) -> Result<Status> {
        // The shell splits a board that has no quotes.
        let start = common.read_options().board(&self.boards.join(" "))?;
        let style = self.notation.style(common);
        let end = start.play_text(&self.moves, &style)?;
        print(|out| Ok(writeln!(out, "{}", style.board(&end))?))
    }
}
