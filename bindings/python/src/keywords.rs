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

/// The keywords that say how moves are written.
#[pyclass(name = "Style", module = "jiugong._native", frozen)]
pub(crate) struct PyStyle(pub(crate) Style);

#[pymethods]
impl PyStyle {
    #[new]
    #[pyo3(signature = (notation, blank, order=None))]
    fn new(
        notation: &Bound<'_, PyAny>,
        blank: Optional<'_, '_>,
        order: Optional<'_, '_>,
    ) -> PyResult<Self> {
        let mut style = Style::new().notation(parse(notation)?);
        if let Some(blank) = blank {
            style = style.blank(parse(blank)?);
        }
        if let Some(order) = order {
            style = style.alphabet(parse(order)?);
        }
        Ok(Self(style))
    }
}
