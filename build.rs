//! Searches the 3x3 puzzle with the library's own code, and leaves the table for it to embed.

// The shared modules hold more than a build needs.
#![allow(dead_code, unused_imports, unreachable_pub)]

#[path = "src/context.rs"]
mod context;
#[path = "src/error.rs"]
mod error;
#[path = "src/event.rs"]
mod event;
#[path = "src/format/mod.rs"]
mod format;
#[path = "src/puzzle/mod.rs"]
mod puzzle;
#[path = "src/remedy.rs"]
mod remedy;
#[path = "src/search/mod.rs"]
mod search;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const REGENERATE: &str = "JIUGONG_REGENERATE";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed={REGENERATE}");

    let size = puzzle::Size::THREE_BY_THREE;
    let mut table = format::Header::new(format::Content::all(size)).to_bytes().to_vec();
    for class in puzzle::Class::all(size) {
        let section = format::Section::of(class.into());
        let mut bytes = vec![0; section.len()];
        search::sweep(class, &mut bytes[..class.boards()], &context::Context::default())
            .map_err(io::Error::other)?;
        section.seal(&mut bytes);
        table.extend(bytes);
    }

    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out_dir.join("3x3.jgt"), &table)?;

    if env::var_os(REGENERATE).is_some_and(|value| !value.is_empty() && value != "0") {
        // Cargo reruns a script that watches a missing file, so the flag works every time.
        println!("cargo::rerun-if-changed={}", out_dir.join("never-exists").display());
        replace(Path::new("data/3x3.jgt"), &table)?;
    }
    Ok(())
}

/// Renames into place, since some process may have the old file mapped.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = path.with_extension("partial");
    fs::create_dir_all(path.parent().expect("the path has a folder"))?;
    fs::write(&partial, bytes)?;
    fs::rename(partial, path)
}
