//! Pictures in SVG, for slides, handouts and notebooks.
//!
//! This file holds [`Picture`] and its simple parts. `handout` and `histogram` lay out the two
//! larger ones, and `canvas` draws the shapes.

mod canvas;
mod handout;
mod histogram;

use std::fmt;

use self::canvas::{ACCENT, Canvas, Font, PAPER, extent};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Move, Style};
use crate::solver::{Deal, Solver, Stats};

/// More boards than this would be too small to read on one printed page.
const MOST_BOARDS: u64 = 200;
/// A picture of one solution may have more, since the user can't ask for a shorter solution. A
/// quick one on 2x32 may come near this many moves.
const MOST_STEPS: u64 = 4000;

/// The width and height of a page in pixels: 180 by 250 mm, which both A4 and US Letter can print.
const PAGE: (usize, usize) = (680, 945);

const MARGIN: usize = 12;
/// The room between boards, and between the parts of a picture.
const SPACE: usize = 24;
/// The room for a line of text over a board.
const CAPTION: usize = 20;
/// The steps of a solution wrap at this width, which suits a slide.
const STEPS_WIDTH: usize = 1060;

/// A drawing, which displays as an SVG document. Each part goes under those before it.
///
/// ```
/// use jiugong::{Move, Picture, Style};
///
/// let start = "1234.5786".parse()?;
/// let picture = Picture::new(&Style::new()).steps(&start, &[Move::Right, Move::Down])?;
/// assert!(picture.to_string().starts_with("<svg "));
/// # Ok::<(), jiugong::Error>(())
/// ```
///
/// A picture holds at most 200 boards, or one solution of up to 4,000 moves. A part that would
/// exceed that fails with [`ErrorKind::Request`](crate::ErrorKind::Request).
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    style: Style,
    canvas: Canvas,
    /// The boards that count towards [`MOST_BOARDS`].
    boards: u64,
    /// Whether it is scaled to fit a printed page.
    is_page: bool,
}

impl Picture {
    /// An empty picture, which will name tiles, the blank and moves in this style.
    pub fn new(style: &Style) -> Self {
        Self { style: style.clone(), canvas: Canvas::default(), boards: 0, is_page: false }
    }

    /// Adds one board.
    pub fn board(mut self, board: &Board) -> Result<Self> {
        let top = self.begin_part(1)?;
        self.canvas.board((0, top), board, None, &self.style);
        Ok(self)
    }

    /// Adds `start` and the board after each move, with the tile that has just moved in colour.
    ///
    /// # Errors
    ///
    /// If a move can't be played.
    pub fn steps(mut self, start: &Board, moves: &[Move]) -> Result<Self> {
        let boards = moves.len() as u64 + 1;
        // A long solution is allowed if it is the first part, and then it fills the picture.
        let is_alone = self.boards == 0 && boards <= MOST_STEPS + 1;
        let top = self.begin_part(if is_alone { boards.min(MOST_BOARDS) } else { boards })?;
        let (width, height) = extent(start);
        let columns = (STEPS_WIDTH / (width + SPACE)).max(1);
        self.captioned((0, top), "start", start, None);
        let mut board = *start;
        for (&step, number) in moves.iter().zip(1..) {
            let next = board.play(step).ok_or_else(|| {
                Error::input(format!("move {number} ({step}) takes the blank off the board"))
            })?;
            let x = number % columns * (width + SPACE);
            let y = top + number / columns * (CAPTION + height + SPACE / 2);
            let caption = format!("{number}: {}", self.style.moves(&board, &[step]));
            self.captioned((x, y), &caption, &next, Some(board.blank()));
            board = next;
        }
        Ok(self)
    }

    /// Adds a pair of boards, with the word "unsolvable" between them.
    pub fn unsolvable(mut self, start: &Board, goal: &Board) -> Result<Self> {
        const ROOM: usize = 100;
        let top = self.begin_part(2)?;
        let (width, height) = extent(start);
        self.captioned((0, top), "start", start, None);
        let middle = (width + ROOM / 2, top + CAPTION + height / 2 + 4);
        self.canvas.text(middle, Font::LABEL.centred().colour(ACCENT), "unsolvable");
        self.captioned((width + ROOM, top), "goal", goal, None);
        Ok(self)
    }

    /// Generates random puzzles and adds them, numbered, each with a line for its answer. The
    /// picture then fits a page of A4 or US Letter.
    ///
    /// # Errors
    ///
    /// As for [`Solver::random`].
    pub fn handout(mut self, solver: &Solver, request: &Deal) -> Result<Self> {
        let boards_each = if request.goal().is_some() { 1 } else { 2 };
        // Generating may need a table or long searches, so refuse too many puzzles before that.
        self.check_room(request.least_pairs().saturating_mul(boards_each))?;
        let pairs = solver.random(request)?.collect::<Result<Vec<_>>>()?;
        let top = self.begin_part(pairs.len() as u64 * boards_each)?;
        handout::draw(&mut self.canvas, top, request.goal(), &pairs, PAGE, &self.style);
        Ok(Self { is_page: true, ..self })
    }

    /// Adds a bar chart of the boards at each distance from `goal`, from [`Solver::stats`].
    pub fn histogram(mut self, goal: &Board, stats: &Stats) -> Result<Self> {
        let top = self.begin_part(1)?;
        histogram::draw(&mut self.canvas, top, goal, stats, &self.style);
        Ok(self)
    }

    fn check_room(&self, boards: u64) -> Result<()> {
        if boards > MOST_BOARDS - self.boards {
            let cause = format!("a picture holds at most {MOST_BOARDS} boards; ask for fewer");
            return Err(Error::request(cause));
        }
        Ok(())
    }

    /// Counts a new part's boards, and returns the `y` of its top edge.
    fn begin_part(&mut self, boards: u64) -> Result<usize> {
        self.check_room(boards)?;
        self.boards += boards;
        Ok(if self.canvas.height == 0 { 0 } else { self.canvas.height + SPACE })
    }

    /// Draws a board under a caption, from the caption's top left corner.
    fn captioned(
        &mut self,
        (x, y): (usize, usize),
        caption: &str,
        board: &Board,
        marked: Option<usize>,
    ) {
        self.canvas.text((x + 2, y + Font::LABEL.size), Font::LABEL, caption);
        self.canvas.board((x, y + CAPTION), board, marked, &self.style);
    }
}

/// The largest width and height in this ratio that fit on a page.
fn fit_to_page(width: usize, height: usize) -> (usize, usize) {
    let (page_width, page_height) = PAGE;
    (page_width.min(width * page_height / height), page_height.min(height * page_width / width))
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.canvas.width + 2 * MARGIN;
        let height = self.canvas.height + 2 * MARGIN;
        let (shown_width, shown_height) =
            if self.is_page { fit_to_page(width, height) } else { (width, height) };
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">
<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>
<g transform="translate({MARGIN} {MARGIN})">
{}</g>
</svg>
"#,
            self.canvas.elements
        )
    }
}
