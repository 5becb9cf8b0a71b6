//! The options of the package's functions.

use std::str::FromStr;
use std::time::Duration;

use jiugong::{Answer, Board, Deal, ReadOptions, Solver, Style};
use serde::Deserialize;
use serde_json::Value;

use crate::failure::{Failure, Result};
use crate::host::SOLVER;

/// Values are checked where they are used, so that an error can name its option.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Options {
    goal: Option<String>,
    size: Value,
    blank: Value,
    notation: Value,
    order: Value,
    quick: Value,
    time_limit: Value,
    extract: Value,
    marker: Value,
    distance: Value,
    seed: Value,
    unique: Value,
}

impl Options {
    pub(crate) fn from_json(json: &str) -> Result<Self> {
        // By way of a value, an error names no line and column, which the caller never saw.
        Ok(serde_json::from_value(serde_json::from_str(json)?)?)
    }

    pub(crate) fn reading(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::new();
        if let Some(size) = parse(&self.size)? {
            options = options.size(size);
        }
        if let Some(blank) = parse(&self.blank)? {
            options = options.blank(blank);
        }
        if let Some(goal) = &self.goal {
            options = options.goal_text(goal);
        }
        Ok(options)
    }

    pub(crate) fn pair(&self, start: &str) -> Result<(Board, Board)> {
        Ok(self.reading()?.pair(start)?)
    }

    pub(crate) fn style(&self) -> Result<Style> {
        let notation = parse(&self.notation)?.unwrap_or_default();
        let style =
            Style::new().notation(notation).alphabet(parse(&self.order)?.unwrap_or_default());
        Ok(match parse(&self.blank)? {
            Some(blank) => style.blank(blank),
            None => style,
        })
    }

    pub(crate) fn is_quick(&self) -> Result<bool> {
        flag("quick", &self.quick)
    }

    pub(crate) fn solver(&self) -> Result<Solver> {
        let solver = SOLVER.clone().quick(self.is_quick()?);
        if self.time_limit.is_null() {
            return Ok(solver);
        }
        let limit = (self.time_limit.as_f64())
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
            .ok_or_else(|| refuse("timeLimit", "a number of seconds", &self.time_limit))?;
        Ok(solver.time_limit(Some(limit).filter(|limit| !limit.is_zero())))
    }

    /// The solver for a call whose result has no room for bounds.
    pub(crate) fn exact_solver(&self, call: &str) -> Result<Solver> {
        if self.is_quick()? {
            let cause = format!("{call} is always exact; bounds, solve and check can be quick");
            return Err(Failure::input(cause));
        }
        self.solver()
    }

    pub(crate) fn answer(&self, moves: Option<&str>) -> Result<Answer> {
        let mut answer = Answer::new().extract(flag("extract", &self.extract)?);
        match &self.marker {
            Value::Null => {}
            Value::String(marker) if !marker.trim().is_empty() => answer = answer.marker(marker),
            other => return Err(refuse("marker", "text such as \"<answer>\"", other)),
        }
        if let Some(moves) = moves {
            answer = answer.moves(moves, &self.style()?);
        }
        Ok(match text(&self.distance) {
            Some(claim) => answer.distance(&claim),
            None => answer,
        })
    }

    pub(crate) fn deal(&self) -> Result<Deal> {
        let mut deal = Deal::starts(self.reading()?.read_goal()?);
        if !self.distance.is_null() {
            // No board is as far as 255, so the deal will say what is possible.
            let number = |value: &Value| Some(value.as_u64()?.try_into().unwrap_or(u8::MAX));
            let ends = match self.distance.as_array().map(Vec::as_slice) {
                Some([least, most]) => number(least).zip(number(most)),
                _ => number(&self.distance).map(|distance| (distance, distance)),
            };
            let (least, most) = ends.filter(|(least, most)| least <= most).ok_or_else(|| {
                refuse("distance", "a whole number or [least, most]", &self.distance)
            })?;
            deal = deal.distances(least..=most);
        }
        if let Some(seed) = text(&self.seed) {
            let wanted = "a whole number from 0 to 2^64 - 1";
            deal = deal.seed(seed.parse().map_err(|_| refuse("seed", wanted, &self.seed))?);
        }
        Ok(deal.unique(flag("unique", &self.unique)?))
    }
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    }
}

fn parse<T: FromStr<Err = jiugong::Error>>(value: &Value) -> Result<Option<T>> {
    Ok(text(value).map(|text| text.parse()).transpose()?)
}

fn flag(name: &str, value: &Value) -> Result<bool> {
    match value {
        Value::Null => Ok(false),
        Value::Bool(flag) => Ok(*flag),
        other => Err(refuse(name, "true or false", other)),
    }
}

fn refuse(name: &str, wanted: &str, given: &Value) -> Failure {
    Failure::input(format!("{name} is {wanted}, not {given}"))
}
