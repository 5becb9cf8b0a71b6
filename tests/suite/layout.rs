//! The order of the folders in `src/`, which `docs/architecture.md` describes.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::ROOT;

/// From the bottom up. A folder may use those before it, and the files at the crate's root.
const FOLDERS: [&str; 9] =
    ["puzzle", "table", "kernel", "search", "solver", "input", "grade", "output", "bulk"];

/// The files at the root, which every folder may use.
const SHARED: [&str; 5] = ["context", "error", "event", "message", "remedy"];

fn source() -> PathBuf {
    Path::new(ROOT).join("src")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        entries(path).flat_map(|entry| files_under(&entry)).collect()
    } else {
        vec![path.to_owned()]
    }
}

/// The name after each `crate::` in a file's code. Comments may link to anything.
fn modules_used_by(file: &Path) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths = code.flat_map(|line| line.split("crate::").skip(1));
    paths.map(|path| path.chars().take_while(|c| c.is_alphabetic()).collect()).collect()
}

#[test]
fn every_folder_has_a_place_in_the_order() {
    for folder in entries(&source()).filter(|entry| entry.is_dir()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        assert!(name == "bin" || FOLDERS.contains(&name), "src/{name} is not in the list");
    }
}

#[test]
fn a_folder_uses_only_those_below_it() {
    for (level, folder) in FOLDERS.iter().enumerate() {
        let allowed = [&SHARED[..], &FOLDERS[..=level]].concat();
        // A unit test may drive its folder through the public API.
        let files = files_under(&source().join(folder));
        for file in files.iter().filter(|file| !file.ends_with("tests.rs")) {
            for module in modules_used_by(file) {
                assert!(allowed.contains(&&*module), "{} uses crate::{module}", file.display());
            }
        }
    }
}

#[test]
fn the_shared_files_use_no_folder() {
    for file in entries(&source()).filter(|entry| entry.is_file()) {
        for module in modules_used_by(&file) {
            assert!(SHARED.contains(&&*module), "{} uses crate::{module}", file.display());
        }
    }
}
