//! Rule 6: the closed list of statements that the puzzle is unsolvable.
//!
//! A sentence is cut into clauses. Each loses its plain words, and what is left must be on the list:
//!
//! ```text
//! The parity is odd, so the goal state cannot be reached.
//!     parity    odd  |                 not    be solved
//! ```

use crate::grade::prose::{self, Piece};

/// The statements that the puzzle is unsolvable, without their [`PLAIN_WORDS`], and with each verb
/// in its [`standard_form`]. `No sequence of moves can reach the goal` is `no sequence solve`.
const STATEMENTS: [&str; 16] = [
    "unsolvable",
    "not solvable",
    "not be solved",
    "not be done",
    "never be solved",
    "never solve",
    "impossible",
    "impossible solve",
    "not possible solve",
    "no solution",
    "no solution possible",
    "have no solution",
    "not have solution",
    "no sequence",
    "no sequence solve",
    "no way solve",
];
/// A Chinese clause is such a statement if it ends with one of these, and perhaps the goal's name.
const CHINESE_STATEMENTS: [&str; 7] =
    ["无解", "不可解", "没有解", "不存在解", "无法到达", "无法还原", "不可达"];

/// Words that name the puzzle, or that only join the others.
#[rustfmt::skip]
const PLAIN_WORDS: &[&str] = &[
    "the", "this", "that", "a", "any", "it", "there", "is", "s", "isn", "exists", "can", "does",
    "doesn", "will", "ever", "to", "of", "for", "from", "into", "by", "given", "particular",
    "puzzle", "board", "configuration", "arrangement", "position", "instance", "state", "goal",
    "target", "start", "starting", "initial", "legal", "valid", "moves", "slides", "mathematically",
    "one", "we", "you", "conclude", "specific", "provided", "indeed", "actually", "with", "using",
    "sliding",
];
/// A new clause begins at these, as in `The parity is odd, so it is unsolvable`.
#[rustfmt::skip]
const CLAUSE_BREAKS: &[&str] = &[
    ",", ";", ":", "(", ")", "—", "–", "→", "⇒", ">", "so", "therefore", "thus", "hence", "because",
    "since", "due", "as", "and", "means", "meaning", "making", "所以", "因此",
];
/// A sentence with one of these claims nothing.
#[rustfmt::skip]
const DOUBTS: &[&str] = &[
    "?", "if", "unless", "whether", "when", "maybe", "perhaps", "might", "may", "如果", "若", "则",
    "是否", "可能", "不是", "并非",
];
/// Nor does one that goes on with one of these, as `unsolvable, or RDR` does.
const AFTERTHOUGHTS: &[&str] = &["or", "but", "或", "但"];

fn standard_form(word: &str) -> &str {
    match word {
        "solves" | "reach" | "reaches" | "transform" | "transforms" | "lead" | "leads" => "solve",
        "reached" | "transformed" => "solved",
        "reachable" => "solvable",
        "unreachable" | "unsolveable" | "insoluble" => "unsolvable",
        // `can't` and `isn't` end with the word `t`.
        "cannot" | "t" => "not",
        "has" => "have",
        _ => word,
    }
}

/// Whether a clause of this sentence is one of the statements that the puzzle is unsolvable.
pub(in crate::grade) fn claims_unsolvable(sentence: &str) -> bool {
    let pieces: Vec<_> = prose::pieces(sentence).collect();
    let mut clauses = pieces.split(|piece| piece.begins_any(CLAUSE_BREAKS));
    let Some([.., last]) = clauses.find(|clause| has_a_statement(clause)) else { return false };
    let has_afterthought = prose::pieces(last.rest).any(|piece| piece.begins_any(AFTERTHOUGHTS));
    !has_afterthought && !pieces.iter().any(|piece| piece.begins_any(DOUBTS))
}

/// A statement may be the whole clause, or be reported: `This shows that it is unsolvable`. But
/// `I don't think that it is unsolvable` reports none.
fn has_a_statement(clause: &[Piece<'_>]) -> bool {
    let is_a_denial = |piece: &Piece<'_>| piece.begins_any(&["not", "t", "cannot", "no", "doubt"]);
    let is_reported = |that: usize| {
        !clause[..that].iter().any(is_a_denial) && is_a_statement(&clause[that + 1..])
    };
    is_a_statement(clause)
        || clause.iter().position(|piece| piece.begins("that")).is_some_and(is_reported)
}

fn is_a_statement(clause: &[Piece<'_>]) -> bool {
    // The 8 in `8-puzzle` is part of the name, and the 8 in `in 8 moves` limits the claim.
    let is_meaningful = |piece: &&Piece<'_>| {
        piece.text.starts_with(char::is_alphanumeric)
            && !piece.rest[piece.text.len()..].starts_with("-puzzle")
            && !PLAIN_WORDS.iter().any(|word| word.eq_ignore_ascii_case(piece.text))
    };
    // A word after a backslash is a LaTeX command, such as `\text`.
    let is_latex = |at: usize| at > 0 && clause[at - 1].text == "\\";
    let words = (0..clause.len()).filter(|&at| !is_latex(at)).map(|at| &clause[at]);
    let words = words.filter(is_meaningful);
    let words: Vec<_> = words.map(|word| word.text.to_ascii_lowercase()).collect();
    let english: Vec<_> = words.iter().map(|word| standard_form(word)).collect();
    let chinese = words.concat();
    let chinese = chinese.trim_end_matches(|c| "的到目标状态".contains(c));
    STATEMENTS.contains(&english.join(" ").as_str())
        || CHINESE_STATEMENTS.iter().any(|end| chinese.ends_with(end))
}
