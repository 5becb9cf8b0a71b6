//! `cargo regenerate`, in a copy of the project.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::ROOT;

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}

#[test]
#[ignore = "runs five builds"]
fn the_flag_rewrites_the_table_every_time_and_a_plain_build_never_does() {
    // One place for every run, so that the dependencies are compiled once.
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("build-flag");
    for stale in ["src", "data"] {
        let _ = fs::remove_dir_all(project.join(stale));
    }
    for part in
        [".cargo", "src", "tests", "benches", "Cargo.toml", "Cargo.lock", "build.rs", "README.md"]
    {
        copy(&Path::new(ROOT).join(part), &project.join(part));
    }
    let cargo = |verb: &str, flag: &str| {
        let mut command = Command::new(env!("CARGO"));
        command
            .args([verb, "--offline", "--no-default-features", "--target-dir", "target"])
            .current_dir(&project);
        if flag.is_empty() {
            command.env_remove("JIUGONG_REGENERATE")
        } else {
            command.env("JIUGONG_REGENERATE", flag)
        };
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    let table = project.join("data/3x3.jgt");
    let committed = fs::read(format!("{ROOT}/data/3x3.jgt")).unwrap();

    cargo("build", "");
    assert!(!table.exists());
    for (verb, flag) in [("build", "1"), ("build", "1"), ("regenerate", "")] {
        cargo(verb, flag);
        assert!(fs::read(&table).unwrap() == committed);
        fs::write(&table, "stale").unwrap();
    }
    cargo("build", "");
    assert_eq!(fs::read(&table).unwrap(), b"stale");
}
