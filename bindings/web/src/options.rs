//! The options of the package's functions.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;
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
    effort: Value,
    time_limit: Value,
    extract: Value,
    marker: Value,
    distance: Value,
    seed: Value,
    unique: Value,
}

impl Options {
    pub(crate) fn from_json(json: &str) -> Result<Self> {
        // The caller never saw this JSON. Going through a `Value` keeps its line and column out of errors.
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
        let order = parse(&self.order)?.unwrap_or_default();
        let style = Style::new().notation(notation).alphabet(order);
        Ok(match parse(&self.blank)? {
            Some(blank) => style.blank(blank),
            None => style,
        })
    }

    pub(crate) fn is_quick(&self) -> Result<bool> {
        Ok(flag("quick", &self.quick)? || !self.effort.is_null())
    }

    pub(crate) fn solver(&self) -> Result<Solver> {
        let mut solver = SOLVER.clone().quick(self.is_quick()?);
        if !self.effort.is_null() {
            let effort = NonZeroU32::deserialize(&self.effort)
                .map_err(|_| refuse("effort", "a whole number from 1 to 2^32 - 1", &self.effort))?;
            solver = solver.effort(effort);
        }
        if self.time_limit.is_null() {
            return Ok(solver);
        }
        let seconds = self.time_limit.as_f64();
        let limit = seconds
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

    /// Which random boards are wanted.
    pub(crate) fn deal(&self) -> Result<Deal> {
        let mut deal = Deal::starts(self.reading()?.read_goal()?);
        if !self.distance.is_null() {
            deal = deal.distances(self.distances()?);
        }
        if let Some(seed) = text(&self.seed) {
            let wanted = "a whole number from 0 to 2^64 - 1";
            deal = deal.seed(seed.parse().map_err(|_| refuse("seed", wanted, &self.seed))?);
        }
        Ok(deal.unique(flag("unique", &self.unique)?))
    }

    fn distances(&self) -> Result<RangeInclusive<u16>> {
        // A huge number is cut down, so that the library can say which distances there are.
        let number = |value: &Value| Some(value.as_u64()?.try_into().unwrap_or(u16::MAX));
        let (least, most) = match self.distance.as_array().map(Vec::as_slice) {
            Some([least, most]) => (least, most),
            _ => (&self.distance, &self.distance),
        };
        match (number(least), number(most)) {
            (Some(least), Some(most)) if least <= most => Ok(least..=most),
            _ => Err(refuse("distance", "a whole number or [least, most]", &self.distance)),
        }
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
