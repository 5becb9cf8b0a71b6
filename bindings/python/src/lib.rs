//! `jiugong._native`: what the Python package needs of the library. The keywords, the docstrings
//! and the handling of whole columns are in the package's Python files.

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
        arrays::{cell_order, narrow, numbering, pack},
        engine::Engine,
        file::read,
        moves::{legal_moves, step},
        reading::{PyBoard, read_goal, read_pair},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
