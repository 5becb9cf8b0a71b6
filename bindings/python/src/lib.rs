//! `jiugong._native`: what the Python package needs of the library. The keywords, the docstrings
//! and the handling of whole columns are in the package's Python files.
//!
//! | job | file |
//! |---|---|
//! | the solver's queries | `engine`, with `watch` for those that take long |
//! | a Python value to a board | `reading`; the class itself is in `board` |
//! | arrays and DataFrames to cells | `arrays` |
//! | moves on whole arrays | `moves` |
//! | a file to arrays | `file` |
//! | keywords in, and errors out | `keywords`, `error` |

#[cfg(panic = "abort")]
compile_error!("a panic must unwind, or it would end the interpreter");

mod arrays;
mod board;
mod engine;
mod error;
mod file;
mod keywords;
mod moves;
mod reading;
mod watch;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::{board_columns, cell_order, narrow, numbering, pack},
        board::PyBoard,
        engine::{Engine, PyAnswer},
        file::read,
        keywords::PyStyle,
        moves::{legal_moves, step},
        reading::{read_goal, read_pair},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
