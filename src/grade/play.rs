//! Makes the moves of a text on a board.

use super::answer::Answer;
use super::replay::Replay;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Style};

impl Board {
    /// The board after these moves, which may be written in any way that [`Answer::moves`] reads.
    ///
    /// ```
    /// use jiugong::{Board, Style};
    ///
    /// let start: Board = "123.46758".parse()?;
    /// assert_eq!(start.play_text("rdr", &Style::new())?, "12345678.".parse()?);
    /// assert_eq!(start.play_text("Right, Down", &Style::new())?, "1234567.8".parse()?);
    ///
    /// let error = start.play_text("rdd", &Style::new()).unwrap_err();
    /// assert_eq!(error.cause(), "move 3 (d) takes the blank off the board");
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no moves, or at the first move that can't be made.
    pub fn play_text(&self, moves: &str, style: &Style) -> Result<Self> {
        let submission = Answer::new().moves(moves, style).read(self.size());
        if let Some(reason) = submission.unreadable {
            return Err(Error::input(reason.about("the moves can't be read")));
        }
        let Some(route) = &submission.route else {
            return Err(Error::input("this is a claim about the puzzle, not a list of moves")
                .showing(moves));
        };
        let mut replay = Replay::default();
        let end = replay.play(route, self, style);
        match replay.describe_illegal(style) {
            Some(cause) => Err(Error::request(cause.to_string())),
            None => Ok(end),
        }
    }
}
