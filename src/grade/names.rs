//! Rule 3: the words that name an answer. Labels, phrases, tags and JSON keys all use this one table.

use super::prose::{self, Piece};

/// How much a marker counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strength {
    /// It decides if it is the last that can be read, and there is no strong marker.
    Weak,
    /// It is strong if an answer follows it, and else no marker.
    StrongIfAnswered,
    /// The last one decides, even if it can't be read.
    Strong,
}

/// Each name's strength as a key, or in a label that opens its sentence.
///
/// A tag with any of these names is strong. Later in a sentence, or before `is`, a strong name is
/// [`Strength::StrongIfAnswered`].
const NAMES: [(&str, Strength); 25] = [
    ("answer", Strength::Strong),
    ("correction", Strength::Strong),
    ("答案", Strength::Strong),
    ("solution", Strength::Weak),
    ("moves", Strength::Weak),
    ("sequence", Strength::Weak),
    ("steps", Strength::Weak),
    ("path", Strength::Weak),
    ("route", Strength::Weak),
    ("actions", Strength::Weak),
    ("directions", Strength::Weak),
    ("distance", Strength::Weak),
    ("move list", Strength::Weak),
    ("1 move", Strength::Weak),
    ("one move", Strength::Weak),
    ("tiles moved", Strength::Weak),
    ("tiles to move", Strength::Weak),
    ("this order", Strength::Weak),
    ("答", Strength::Weak),
    ("走法", Strength::Weak),
    ("解", Strength::Weak),
    ("序列", Strength::Weak),
    ("顺序", Strength::Weak),
    ("步骤", Strength::Weak),
    ("路径", Strength::Weak),
];

/// These are weak as keys, and mark nothing in prose, where `Result:` often tells of a single step.
const ONLY_AS_KEYS: [&str; 3] = ["result", "status", "arguments"];

/// `Legal moves:` and `"valid_actions"` list the moves that could be made, and not those that are.
const OPTIONS: [&str; 5] = ["legal", "possible", "valid", "available", "allowed"];

/// The strength and the length of the name that begins here, if one does.
pub(super) fn name_at(piece: Piece<'_>) -> Option<(Strength, usize)> {
    let &(name, strength) = NAMES.iter().find(|(name, _)| piece.begins(name))?;
    Some((strength, name.len()))
}

/// Whether a phrase such as `legal moves` begins here.
pub(super) fn lists_options(piece: Piece<'_>) -> bool {
    piece.begins_any(&OPTIONS)
        && prose::piece_at(piece.rest, piece.text.len())
            .is_some_and(|next| next.begins_any(&["moves", "actions"]))
}

/// The strength of a key that ends with a name. The key is its letters alone, in lower case.
pub(super) fn strength_of_key(key: &str) -> Option<Strength> {
    let mut names = NAMES.into_iter().chain(ONLY_AS_KEYS.map(|name| (name, Strength::Weak)));
    let (_, strength) = names.find(|(name, _)| key.ends_with(name))?;
    let lists_options = OPTIONS.iter().any(|option| key.starts_with(option));
    (strength == Strength::Strong || !lists_options).then_some(strength)
}
