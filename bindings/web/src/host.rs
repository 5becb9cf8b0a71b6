//! What the module asks of JavaScript (`package/host.ts`), and the one solver that keeps its tables.

use std::sync::LazyLock;

use jiugong::Solver;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    #[wasm_bindgen(js_name = newError)]
    pub(crate) fn new_error(kind: &str, message: &str) -> JsValue;

    #[wasm_bindgen(js_name = reportProgress)]
    pub(crate) fn report_progress(name: &str, value: f64);
}

pub(crate) static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new().with_cache(None));
