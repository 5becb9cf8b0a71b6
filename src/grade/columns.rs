//! Finds the answers in a table.

use std::borrow::Cow;

use super::answer::{Answer, Claim};
use crate::error::{Error, Result};
use crate::input::{Fields, Layout, find_named, list_columns, no_column, value_text};
use crate::style::Style;

#[derive(Clone, Debug)]
pub(crate) struct AnswerColumns {
    pub(crate) moves: Option<String>,
    pub(crate) distance: Option<String>,
    pub(crate) is_distance_given: bool,
}

impl AnswerColumns {
    /// Checks the names that were given, and fills in the usual ones.
    pub(crate) fn find_in(&self, layout: &Layout) -> Result<Self> {
        let Some(names) = layout.names() else {
            return Err(Error::input(
                "answers are graded from CSV or JSON Lines, with columns such as start, goal and moves",
            ));
        };
        let first_of = |usual: &[&str]| {
            usual.iter().find(|name| find_named(names, name).is_some()).map(|&name| name.to_owned())
        };
        for name in [&self.moves, &self.distance].into_iter().flatten() {
            if find_named(names, name).is_none() {
                return Err(no_column(name, names));
            }
        }
        // Any JSON record may leave out one half of its answer.
        let usual = |name: &str| layout.has_objects().then(|| name.to_owned());
        let named_moves = self.moves.clone().or_else(|| {
            first_of(&["moves", "solution", "answer"])
                .filter(|name| Some(name) != self.distance.as_ref())
        });
        // Beside someone else's moves, `distance` is more likely the truth than their claim.
        let named_distance = self.distance.clone().or_else(|| match named_moves.as_deref() {
            None | Some("moves" | "jiugong_moves") => first_of(&["jiugong_distance", "distance"]),
            Some(_) => None,
        });
        if named_moves.is_none()
            && named_distance.is_none()
            && !(layout.has_objects() && layout.has_only_boards())
        {
            let cause = format!(
                "no answers are among {}: name them with --moves-column or --distance-column",
                list_columns(names)
            );
            return Err(Error::input(cause));
        }
        let moves = named_moves.or_else(|| usual("moves"));
        let distance = named_distance
            .or_else(|| usual("distance").filter(|_| moves.as_deref() == Some("moves")));
        Ok(Self { moves, distance, ..*self })
    }

    pub(crate) fn grades_an_unasked_distance(&self, layout: &Layout) -> bool {
        let is_there = |name: &Option<String>| {
            name.as_ref()
                .zip(layout.names())
                .is_some_and(|(name, names)| find_named(names, name).is_some())
        };
        !self.is_distance_given && is_there(&self.distance) && !is_there(&self.moves)
    }

    pub(crate) fn read(&self, layout: &Layout, fields: Fields<'_>, style: &Style) -> Answer {
        let text = |name: &Option<String>| -> Option<Cow<'_, str>> {
            match fields {
                Fields::Csv(row) => {
                    Some(row.get(find_named(layout.names()?, name.as_ref()?)?).into())
                }
                Fields::Json(object) => object.get(name.as_ref()?).map(json_answer),
                Fields::None => None,
            }
        };
        let (moves, claim) = (text(&self.moves), text(&self.distance).unwrap_or_default());
        let answer = Answer::new().distance(&claim);
        match moves {
            None => answer,
            Some(moves) if !moves.trim().is_empty() => answer.moves(&moves, style),
            // A sheet from `random` that comes back blank still has jiugong's own distances.
            Some(_) if !self.is_distance_given && !answer.claims.contains(&Claim::Unsolvable) => {
                Answer::new().moves("", style)
            }
            Some(_) => answer.moves("", style),
        }
    }
}

/// Strings in an array may have escapes, as Python writes `"上"`.
fn json_answer(raw: &str) -> Cow<'_, str> {
    let words =
        raw.starts_with('[').then(|| serde_json::from_str::<Vec<String>>(raw).ok()).flatten();
    words.map_or_else(|| value_text(raw), |words| words.join(" ").into())
}
