//! Runs every `console` block of the docs in a shell, and compares what it prints.
//!
//! A command follows `$ `, and goes on over lines that begin with `> `. A line of `...` stands for
//! any lines. Every part of a pipeline must succeed, unless the example shows an error (status 2)
//! or its command ends in `# exit status N`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{BINARY, ROOT, Run, Sandbox};

fn matches(printed: &[&str], expected: &[&str]) -> bool {
    match (expected.split_first(), printed.split_first()) {
        (Some((&"...", rest)), _) => {
            (0..=printed.len()).any(|skipped| matches(&printed[skipped..], rest))
        }
        (Some((wanted, rest)), Some((line, later))) => {
            line.trim_end() == wanted.trim_end() && matches(later, rest)
        }
        (expected, printed) => expected.is_none() && printed.is_none(),
    }
}

/// Gives the number of commands run. Those of one page share a folder.
fn run_page(page: &Path) -> usize {
    let text = fs::read_to_string(page).unwrap();
    let sandbox = Sandbox::new();
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let blocks = text.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
    let has_parallel = Command::new("parallel")
        .arg("--version")
        .output()
        .is_ok_and(|output| output.stdout.starts_with(b"GNU"));
    let blocks = blocks.filter(|block| has_parallel || !block.contains("$ parallel"));
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    examples
        .map(|example| {
            let example = example.replace("\n> ", "\0");
            let (command, expected) = example.split_once('\n').unwrap_or((&example, ""));
            let script = format!("set -o pipefail\nexec 2>&1\n{}", command.replace('\0', "\n"));
            let run =
                Run::of(sandbox.program("bash").args(["-c", &script]).env("PATH", &path), b"");
            let (printed, expected): (Vec<_>, Vec<_>) =
                (run.out.lines().collect(), expected.lines().collect());
            assert!(matches(&printed, &expected), "{}: {script}\n{}", page.display(), run.out);
            let is_error =
                |line: &&str| line.starts_with("error: ") || line.starts_with("<stdin>:");
            let usual = if expected.iter().any(is_error) { "2" } else { "0" };
            let status = command.rsplit_once("# exit status ").map_or(usual, |(_, status)| status);
            assert_eq!(run.status, status.parse().ok(), "{}: {script}", page.display());
        })
        .count()
}

#[test]
fn the_examples_print_what_the_docs_say() {
    let pages = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages
        .chain(["README.md", "crates-io.md"].map(|page| Path::new(ROOT).join(page)))
        .filter(|page| page.extension().is_some_and(|kind| kind == "md"));
    assert!(pages.map(|page| run_page(&page)).sum::<usize>() > 30);
}
