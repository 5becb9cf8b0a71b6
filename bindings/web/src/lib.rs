//! jiugong as a WebAssembly module, for the npm package and the page.
//!
//! Boards, options and results cross to and from JavaScript as JSON. `package/jiugong.ts` and
//! `page/library.ts` are the other side.

mod failure;
mod host;
mod options;
mod package;
mod page;
