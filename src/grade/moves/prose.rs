//! The sentences around an answer. No move is taken from them, but they may object to it.

use super::tokens::{Kind, Tokens};
use crate::style::Notation;

/// Words by which a sentence speaks of some other case.
#[rustfmt::skip]
const ASIDES: &[&str] = &[
    "if", "unless", "whether", "otherwise", "alternatively", "equivalently", "如果", "若",
];
/// Words by which what follows goes over the answer again.
#[rustfmt::skip]
const EXPLAINS: &[&str] = &[
    "explanation", "because", "since", "why", "note", "reason", "reasoning", "verification",
    "verify", "check", "trace", "steps", "i e", "解释", "说明", "验证", "因为",
];
/// Openings of a sentence that tells what the answer does.
#[rustfmt::skip]
const DESCRIBES: &[&str] = &[
    "this", "that", "that's", "these", "the", "it", "which", "where", "here", "each", "all",
    "meaning", "first", "moving", "in", "after this", "即", "这",
];
const GOES_ON: &[&str] = &["then", "next", "finally", "lastly", "followed", "然后", "再", "最后"];
const ADDS: &[&str] = &["more", "last", "forgot", "missed", "add", "also"];
#[rustfmt::skip]
const TAKES_BACK: &[&str] = &[
    "no wait", "wait no", "oops", "scratch that", "never mind", "give up", "made a mistake",
    "made an error", "my mistake", "let me try again", "let's try again", "start over", "hmm no", "actually no", "i forgot",
    "i missed", "ignore that", "不对", "错了",
];
/// These take back moves, and bear out a claim that there are none.
const GIVES_UP: &[&str] = &[
    "i can't solve",
    "i cannot solve",
    "i can't give",
    "i cannot give",
    "don't know the answer",
    "not know the answer",
];
const EXAMPLES: &[&str] = &["for example", "such as", "e g", "例如"];
const TRAILS_OFF: &[&str] = &["so on", "etc"];
/// These take an answer back after one of `SUBJECTS`.
#[rustfmt::skip]
const FAULTS: &[&str] = &[
    "wrong", "incorrect", "illegal", "invalid", "fails", "not right", "not correct", "not work",
    "not solve", "not reach", "isn't right", "isn't correct", "doesn't work", "doesn't solve",
    "doesn't reach", "can't be right",
];
const SUBJECTS: &[&str] = &["that", "that's", "this", "it", "it's", "which", "the", "my"];
/// What may stand between the two: `this sequence is actually wrong`.
#[rustfmt::skip]
const LINKS: &[&str] = &[
    "answer", "solution", "sequence", "above", "last", "move", "is", "was", "does", "did", "would",
    "will", "be", "seems", "looks", "actually", "clearly", "still", "also", "probably",
];
const CONFIRMS: &[&str] =
    &["is correct", "was correct", "it's correct", "was right", "it works", "does work"];
/// After these a direction is no move: `the right place`, `bottom left`, `ends up`.
#[rustfmt::skip]
const NOT_A_MOVE_AFTER: &[&str] = &[
    "the", "top", "bottom", "upper", "lower", "middle", "is", "are", "was", "be", "that's", "it's",
    "looks", "not", "all", "end", "ends", "give",
];

pub(super) struct Sentence {
    /// In lower case, with one space between words, and a comma between clauses.
    pub(super) clauses: String,
    /// The same without the commas.
    words: String,
    names_a_move: bool,
    is_question: bool,
    /// The empty lines before it.
    pub(super) paragraph: usize,
    pub(super) end: usize,
}

impl Sentence {
    pub(super) fn has(&self, phrases: &[&str]) -> bool {
        find(&self.words, phrases).next().is_some()
    }

    fn opens_with(&self, phrases: &[&str]) -> bool {
        find(&self.words, phrases).any(|at| at == 0)
    }

    /// Whether it asserts nothing: `If the tiles move, it is ULL.`
    pub(super) fn is_aside(&self) -> bool {
        self.is_question || self.has(ASIDES)
    }

    /// `No wait.` `That doesn't work.`
    fn takes_back(&self) -> bool {
        let is_of_the_answer = |at: usize| {
            let mut before = self.words[..at].split_whitespace().rev().take(6);
            before.find(|word| !LINKS.contains(word)).is_some_and(|word| SUBJECTS.contains(&word))
        };
        let is_its_subject = self.opens_with(&["is"]) && self.has(FAULTS);
        self.has(TAKES_BACK) || is_its_subject || find(&self.words, FAULTS).any(is_of_the_answer)
    }
}

/// Where these phrases stand in a text, as whole words.
pub(super) fn find<'a>(text: &'a str, phrases: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
    let joins = |c: char| c.is_ascii_alphanumeric() || c == '\'';
    let starts = text.char_indices().filter(move |&(at, _)| !text[..at].ends_with(joins));
    starts.map(|(at, _)| at).filter(move |&at| {
        let first = text.as_bytes().get(at);
        let alike = phrases.iter().filter(|phrase| phrase.as_bytes().first() == first);
        let mut rests = alike.filter_map(|phrase| text[at..].strip_prefix(phrase));
        rests.any(|rest| !rest.starts_with(joins))
    })
}

/// A sentence ends at a full stop or at the end of its line.
pub(super) fn sentences(text: &str) -> impl Iterator<Item = Sentence> {
    let (mut tokens, mut paragraph, mut line_ends) = (Tokens::new(text, 0), 0, 0);
    std::iter::from_fn(move || {
        let (mut clauses, mut names_a_move, mut is_question) = (String::new(), false, false);
        for token in tokens.by_ref() {
            is_question = matches!(&*token.text, "?" | "？");
            if clauses.is_empty() {
                paragraph += usize::from(line_ends == 1 && token.is_one_of("\n"));
            }
            line_ends = if token.is_one_of("\n") { line_ends + 1 } else { 0 };
            // The dots of `i.e.` end nothing.
            let is_stop = token.is_one_of(".!")
                && !(matches!(clauses.rsplit(' ').next(), Some("i" | "e" | "g")));
            if (is_stop || is_question || token.is_one_of("\n")) && !clauses.is_empty() {
                break;
            } else if token.is_one_of(",;(-:")
                && !clauses.is_empty()
                && !(token.is_one_of(":") && clauses.ends_with("solvable"))
            {
                clauses.push(',');
            } else if !matches!(token.kind, Kind::Sign(_)) && !is_question {
                let follows = |word: &&str| {
                    let before = clauses.trim_end_matches(',').strip_suffix(word);
                    before.is_some_and(|before| before.is_empty() || before.ends_with(' '))
                };
                names_a_move |= token.is_move()
                    && (!NOT_A_MOVE_AFTER.iter().any(follows) || clauses.ends_with("to the"));
                let is_spaced =
                    token.text.is_ascii() || clauses.ends_with(|c: char| c.is_ascii_alphanumeric());
                clauses.extend((is_spaced && !clauses.is_empty()).then_some(' '));
                clauses.push_str(&token.text);
            }
        }
        let (words, end) = (clauses.replace(',', ""), tokens.at);
        (!words.is_empty()).then_some(Sentence {
            clauses,
            words,
            names_a_move,
            is_question,
            paragraph,
            end,
        })
    })
}

/// Whether a short text speaks of some other case than the one at hand.
pub(in crate::grade) fn is_aside(text: &str) -> bool {
    sentences(text).next().is_some_and(|sentence| sentence.is_aside())
}

/// What a label says that its directions move: `Solution (tile moves)`, `in the blank's directions`.
pub(in crate::grade) fn mover(label: &str) -> Option<Notation> {
    (label.contains("ile") || label.contains("lank")).then_some(())?;
    let sentence = sentences(label).last()?;
    let is_about_them = |clause: &&str| {
        let is_heading = clause.ends_with(" moves") && clause.split_whitespace().count() <= 2;
        is_heading || clause.contains("direction") || clause.contains("notation")
    };
    let clause = sentence.clauses.rsplit(',').find(is_about_them)?;
    let has = |words: &[&str]| find(clause, words).next().is_some();
    match (has(&["tile", "tiles", "tile's"]), has(&["blank", "blank's", "empty"])) {
        (true, false) => Some(Notation::Tile),
        (false, true) => Some(Notation::Blank),
        _ => None,
    }
}

/// Whether some words lead up to an example.
pub(in crate::grade) fn gives_an_example(text: &str) -> bool {
    !text.trim_end().ends_with(['.', '!'])
        && sentences(text).last().is_some_and(|sentence| sentence.has(EXAMPLES))
}

/// Whether a short text announces an explanation: `Why this is the optimal solution`.
pub(in crate::grade) fn explains(text: &str) -> bool {
    sentences(text).any(|sentence| sentence.has(EXPLAINS))
}

/// Refuses an answer whose remark adds a move: `DR. Then move right.`
pub(in crate::grade) fn check_adds_no_move(remark: &str) -> Result<(), String> {
    for (number, sentence) in sentences(remark).enumerate() {
        let is_near = sentence.paragraph == 0;
        if sentence.has(EXPLAINS) || !is_near && number > 0 {
            break;
        }
        let adds = sentence.opens_with(GOES_ON)
            || is_near && (sentence.has(ADDS) || !sentence.opens_with(DESCRIBES));
        if sentence.names_a_move && adds && !sentence.is_aside()
            || number == 0 && sentence.opens_with(&["and", "etc"]) && sentence.has(TRAILS_OFF)
        {
            return Err("the remark after the answer names another move".into());
        }
    }
    Ok(())
}

/// Whether a remark on one step goes on to another: `Down, and bring it right`.
pub(super) fn goes_on(remark: &str) -> bool {
    let first = sentences(remark).next();
    first.is_some_and(|first| {
        first.names_a_move && (first.has(GOES_ON) || first.opens_with(&["and", "or"]))
    })
}

/// Whether a remark on one step finds fault with it: `Up (illegal)`.
pub(super) fn finds_fault(remark: &str) -> bool {
    sentences(remark).next().is_some_and(|first| first.opens_with(FAULTS) || first.takes_back())
}

/// Refuses an answer that is taken back: `DRR. No, that is wrong.` Once other moves are named, it is
/// no longer known what `that` is.
pub(in crate::grade) fn check_stands(remark: &str, is_claim: bool) -> Result<(), String> {
    let mut is_taken_back = false;
    for sentence in sentences(remark).filter(|sentence| !sentence.is_aside()) {
        is_taken_back =
            (is_taken_back || sentence.takes_back() || !is_claim && sentence.has(GIVES_UP))
                && !sentence.has(CONFIRMS);
        if sentence.names_a_move && !is_taken_back {
            break;
        }
    }
    if is_taken_back { Err("the answer is taken back".into()) } else { Ok(()) }
}

pub(super) fn names_a_move(text: &str) -> bool {
    sentences(text).any(|sentence| sentence.names_a_move)
}
