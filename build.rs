//! Builds the 3x3 table with the library's own code, and leaves it for the library to embed.
//!
//! With `JIUGONG_REGENERATE=1` it also rewrites `data/3x3.jgt`, the copy that the repository keeps.

// The shared modules hold more than a build needs.
#![allow(dead_code, unused_imports, unreachable_pub)]

#[path = "src/table/build/mod.rs"]
mod build;
#[path = "src/context.rs"]
mod context;
#[path = "src/error.rs"]
mod error;
#[path = "src/event.rs"]
mod event;
#[path = "src/table/format/mod.rs"]
mod format;
#[path = "src/message.rs"]
mod message;
#[path = "src/puzzle/mod.rs"]
mod puzzle;
#[path = "src/remedy.rs"]
mod remedy;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const REGENERATE: &str = "JIUGONG_REGENERATE";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed={REGENERATE}");

    let table = build::file_3x3().map_err(io::Error::other)?;
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out_dir.join("3x3.jgt"), &table)?;

    let regenerate = env::var_os(REGENERATE).is_some_and(|value| !value.is_empty() && value != "0");
    if regenerate {
        // Cargo reruns a script that watches a missing file, so the flag works every time.
        println!("cargo::rerun-if-changed={}", out_dir.join("never-exists").display());
        replace(Path::new("data/3x3.jgt"), &table)?;
    }
    Ok(())
}

/// Writes a new file and renames it over the old one, which some process may have mapped.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = path.with_extension("partial");
    fs::create_dir_all(path.parent().expect("the path has a folder"))?;
    fs::write(&partial, bytes)?;
    fs::rename(partial, path)
}
