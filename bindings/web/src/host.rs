//! What the module asks of JavaScript (`package/host.ts`), and the one solver that keeps its tables.

use std::sync::LazyLock;

use jiugong::{Event, Solver};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    #[wasm_bindgen(js_name = newError)]
    pub(crate) fn new_error(kind: &str, message: &str) -> JsValue;

    #[wasm_bindgen(js_name = onProgress)]
    fn on_progress(share: f64);

    #[wasm_bindgen(js_name = isCancelled)]
    fn is_cancelled() -> bool;
}

pub(crate) static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
    Solver::new().with_cache(None).cancel_if(is_cancelled).on_event(|event| {
        if let Event::Building { done, total, .. } = event {
            on_progress(done as f64 / total as f64);
        }
    })
});
