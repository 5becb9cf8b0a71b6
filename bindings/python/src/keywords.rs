//! The keywords that many calls share.

use std::str::FromStr;

use jiugong::{Size, Style};
use pyo3::prelude::*;

use crate::error::raise;

/// An argument that may be `None`.
pub(crate) type Optional<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Reads a value by its `str`, as the command would read a flag's value.
pub(crate) fn parse<T: FromStr<Err = jiugong::Error>>(value: &Bound<'_, PyAny>) -> PyResult<T> {
    value.str()?.to_string_lossy().parse().map_err(raise)
}

/// Reads `"3x4"` or `(3, 4)`.
pub(crate) fn size(value: &Bound<'_, PyAny>) -> PyResult<Size> {
    match value.extract::<[usize; 2]>() {
        Ok([rows, cols]) => Size::new(rows, cols).map_err(raise),
        Err(_) => parse(value),
    }
}

/// Reads `(notation, order, blank)`.
pub(crate) fn style(keywords: &Bound<'_, PyAny>) -> PyResult<Style> {
    let [notation, order, blank]: [Bound<'_, PyAny>; 3] = keywords.extract()?;
    let style = Style::new().alphabet(parse(&order)?).notation(parse(&notation)?);
    Ok(if blank.is_none() { style } else { style.blank(parse(&blank)?) })
}
