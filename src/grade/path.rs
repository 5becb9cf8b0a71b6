//! Works out the moves of an answer that names tiles or boards, by playing them from the start.

use super::tokens::{self, Kind, Token};
use crate::error::excerpt;
use crate::puzzle::{Board, Move, Size};
use crate::style::Style;

/// What may stand for the blank in a path. Most of them also part cells, so each is tried in turn.
const BLANKS: [&str; 11] = ["0", "_", "x", ".", "null", "none", "#", "□", "*", "-", "blank"];
/// Words that may stand between the boards of a path.
const LABELS: [&str; 8] = ["start", "initial", "goal", "end", "state", "board", "path", "+"];

pub(super) struct Replay {
    /// The blank's moves, as far as they are legal.
    pub(super) moves: Vec<Move>,
    /// What is wrong with the one after them.
    pub(super) illegal: Option<String>,
}

/// Plays `items` in turn. Each names the move that `leads_to` accepts, given the boards before and
/// after it.
fn replay<T>(
    start: &Board,
    items: impl IntoIterator<Item = T>,
    leads_to: impl Fn(&T, &Board, &Board) -> bool,
    fault: impl Fn(&T) -> String,
) -> Replay {
    let (mut board, mut moves) = (*start, Vec::new());
    for item in items {
        let mut neighbours =
            Move::ALL.into_iter().filter_map(|step| Some((step, board.play(step)?)));
        let Some((step, next)) = neighbours.find(|(_, next)| leads_to(&item, &board, next)) else {
            return Replay { moves, illegal: Some(fault(&item)) };
        };
        moves.push(step);
        board = next;
    }
    Replay { moves, illegal: None }
}

/// The moves that slide these tiles. Where every tile has one digit, a lone `568` is three.
pub(super) fn of_tiles(numbers: &[&str], style: &Style, start: &Board) -> Replay {
    let is_packed = numbers.len() == 1 && start.size().tiles() < 10;
    let shift = 1 - style.first_tile(start.size());
    replay(
        start,
        numbers.iter().flat_map(|number| number.split_inclusive(|_| is_packed)),
        |number, before, after| number.parse() == Ok(after.cells()[before.blank()] - shift),
        |number| format!("({}) names no tile beside the blank", excerpt(number).trim_matches('"')),
    )
}

/// The moves from each board to the next, or `None` if the text doesn't begin with a board. The
/// path may leave out the start.
pub(super) fn of_boards(
    text: &str,
    style: &Style,
    start: &Board,
) -> Option<Result<Replay, String>> {
    let (size, tokens) = (start.size(), without_step_numbers(&tokens::split(text)));
    let given = style.blank.map(|blank| blank.to_string().to_lowercase());
    let cells = given.as_deref().into_iter().chain(BLANKS).find_map(|blank| {
        let cells = read_cells(&tokens, blank, style, size)?;
        Board::new(size, cells.get(..size.cells())?).is_ok().then_some(cells)
    })?;
    let after_start = cells.strip_prefix(start.cells()).unwrap_or(&cells);
    if cells.len() < 2 * size.cells() {
        return Some(Err("it is one board, and no moves".into()));
    }
    Some(Ok(replay(
        start,
        after_start.chunks(size.cells()),
        |cells, _, after| *cells == after.cells(),
        |cells| match Board::new(size, cells) {
            Ok(board) => format!("(to {}) is no slide of one tile", style.board(&board)),
            Err(error) => format!("leads to no board: {error}"),
        },
    )))
}

/// The tokens but for the numbers of `Step 2`, `2: …` and, at the start of a line, `2. …`.
fn without_step_numbers<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let text = |at: usize| tokens.get(at).map_or("\n", |token| token.text);
    let is_step_number = |at: usize| {
        let before = |count: usize| at.checked_sub(count).map_or("\n", text);
        let begins_an_item =
            before(1) == "\n" && matches!(text(at + 1), "." | ")") && text(at + 2) == " ";
        let is_labelled = matches!(before(2), "step" | "move") && before(1) == " ";
        tokens[at].kind == Kind::Number
            && text(at).len() <= 3
            && (begins_an_item || is_labelled || text(at + 1) == ":")
    };
    let is_kept =
        |&at: &usize| !(is_step_number(at) || text(at) == "." && at > 0 && is_step_number(at - 1));
    (0..tokens.len()).filter(is_kept).map(|at| tokens[at]).collect()
}

/// The cells of all the boards, end to end, or `None` if there is anything else of meaning.
fn read_cells(tokens: &[Token<'_>], blank: &str, style: &Style, size: Size) -> Option<Vec<u8>> {
    let shift = 1 - style.first_tile(size);
    let mut cells = Vec::new();
    for token in tokens {
        match token.kind {
            _ if token.text == blank => cells.push(0),
            Kind::Number => {
                for number in token.text.split_inclusive(|_| size.tiles() < 10) {
                    let cell = number.parse::<u8>().ok()?.checked_add(shift)?;
                    // The number after the last tile is the blank.
                    cells.push(if usize::from(cell) == size.cells() { 0 } else { cell });
                }
            }
            Kind::Filler | Kind::Arrow(Move::Right | Move::Down) => {}
            _ if LABELS.contains(&token.text) => {}
            _ => return None,
        }
    }
    Some(cells)
}
