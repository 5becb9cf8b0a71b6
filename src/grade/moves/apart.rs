//! Finds moves that no marker points to, but that stand apart from the prose around them.

use super::context::Context;
use super::passage::{self, Extent, Passage};
use super::steps::Steps;
use super::tokens::{Kind, Token, Tokens};
use super::{list, prose};
use crate::puzzle::Move;

/// Fewer numbers could be legal tiles by chance, and fewer directions could be words of a sentence.
const FEWEST: usize = 3;

/// Some moves that begin a line, or follow its colon.
struct Run {
    start: usize,
    end: usize,
    moves: Vec<Move>,
    is_apart: bool,
}

/// Where such moves begin. Of several that differ, the last counts only if it is the longest and ends
/// the text.
pub(in crate::grade) fn set_apart(text: &str, context: Context<'_>) -> Option<usize> {
    let mut runs = runs(text, context);
    let last = runs.pop()?;
    let ends_the_text = Tokens::new(text, last.end).all(|token| token.is_sign());
    let yields =
        |run: &Run| run.moves == last.moves || ends_the_text && run.moves.len() <= last.moves.len();
    (last.is_apart && runs.iter().all(yields) && !shares_its_label(&last, text))
        .then_some(last.start)
}

/// Whether other moves have the same label, so that all may be parts of one answer: `Action: D`, then
/// `Action: R, R`.
fn shares_its_label(run: &Run, text: &str) -> bool {
    let start = text[..run.start].rfind('\n').map_or(0, |end| end + 1);
    let Some((label, _)) = list::line(text, start).split_once(':') else { return false };
    let others = text[..start].lines().chain(text[run.end..].lines());
    others.filter_map(|line| line.strip_prefix(label)?.strip_prefix(':')).any(prose::names_a_move)
}

fn runs(text: &str, context: Context<'_>) -> Vec<Run> {
    let (mut at, mut line_before, mut runs) = (0, "", Vec::new());
    while at < text.len() {
        let line = list::line(text, at);
        let mut read_to = at + line.len();
        if !line.trim().is_empty() {
            let is_last = text[read_to..].trim_start().is_empty();
            let own = last_sentence(line).filter(|_| is_last && passage::lead_in(line).is_none());
            let own = own.unwrap_or(0);
            let start = at + own + passage::lead_in(&line[own..]).unwrap_or(0);
            match Passage::read(&text[start..], Extent::Paragraph) {
                Ok(passage) => {
                    let (end, moves) = (start + passage.end, moves_of(passage, context));
                    // Only the reply's first or last line may go on with a remark.
                    let may_remark = (line_before.is_empty() || is_last) && moves.len() >= FEWEST;
                    let ends_its_line =
                        Tokens::new(list::line(text, end), 0).all(|token| token.is_sign());
                    let is_apart = (ends_its_line || may_remark)
                        && is_offered(line_before, &text[at..read_to.max(end)]);
                    runs.extend((moves.len() > 1).then_some(Run { start, end, moves, is_apart }));
                    read_to = read_to.max(end);
                }
                Err(fault) => read_to = read_to.max(start + fault.read_to),
            }
            line_before = line;
        }
        at = read_to + list::line(text, read_to).len() + 1;
    }
    runs
}

/// Where a line's last sentence begins, if those before it name no move: `Sure. DRR`.
fn last_sentence(line: &str) -> Option<usize> {
    let start = line.trim_end().rfind(". ").or(line.trim_end().rfind("! "))? + 2;
    let before = &line[..start];
    let is_prose = Tokens::new(before, 0).any(|token| token.kind == Kind::Unknown);
    (is_prose && !prose::names_a_move(before) && !passage::casts_doubt(before)).then_some(start)
}

/// Its directions as they are written. Numbers count only if they are legal tiles, since most are figures.
fn moves_of(Passage { mut tokens, .. }: Passage<'_>, context: Context<'_>) -> Vec<Move> {
    if tokens.iter().any(Token::is_move) {
        let are_arrows =
            tokens.iter().all(|token| !matches!(token.kind, Kind::Letters | Kind::Words));
        return tokens
            .iter()
            .filter(|token| are_arrows || token.text != "→")
            .flat_map(Token::moves)
            .collect();
    }
    let tiles = Steps::read(&mut tokens, context.style, context.start).ok();
    tiles
        .filter(|tiles| tiles.illegal.is_none() && tiles.moves.len() > FEWEST)
        .unwrap_or_default()
        .moves
}

/// Whether a line's moves are put forward: not under `Legal moves:`, not the rest of a list that
/// couldn't be read, and not code.
fn is_offered(line_before: &str, lines: &str) -> bool {
    let words = || Tokens::new(line_before, 0).filter(|token| !token.is_sign());
    let first = words().find(|token| token.is_content() || token.kind == Kind::Unknown);
    let follows_a_step = first.is_some_and(|first| first.is_move()) && words().nth(4).is_none();
    !passage::casts_doubt(line_before) && !follows_a_step && !lines.contains(" = [")
}
