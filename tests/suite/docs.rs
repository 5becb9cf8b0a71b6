//! Runs every `console` block of the docs in a shell, and compares what it prints.
//!
//! A command follows `$ `, and continues over lines that begin with `> `. A line of `...` in the
//! output stands for any lines. Every part of a pipeline must succeed, unless the example shows an
//! error (status 2) or its command ends in `# exit status N`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::support::{BINARY, ROOT, Run, Sandbox};

/// A command, and the lines that the page shows under it.
struct Example<'a> {
    command: String,
    output: Vec<&'a str>,
}

impl<'a> Example<'a> {
    /// `text` starts after the `$ `.
    fn parse(text: &'a str) -> Self {
        let mut lines = text.lines().peekable();
        let mut command = lines.next().unwrap().to_owned();
        while let Some(line) = lines.next_if(|line| line.starts_with("> ")) {
            command.push('\n');
            command.push_str(&line["> ".len()..]);
        }
        Self { command, output: lines.collect() }
    }

    fn status(&self) -> i32 {
        if let Some((_, status)) = self.command.rsplit_once("# exit status ") {
            return status.parse().unwrap();
        }
        let is_error = |line: &&str| line.starts_with("error: ") || line.starts_with("<stdin>:");
        if self.output.iter().any(is_error) { 2 } else { 0 }
    }

    /// Indentation counts only if it is jiugong that prints last. Other programs align their output
    /// differently from system to system: `wc -l` and `uniq -c` pad their counts on macOS.
    fn shows(&self, printed: &str) -> bool {
        let last_in_pipeline = self.command.rsplit('|').next().unwrap();
        let trim = if last_in_pipeline.contains("jiugong") { str::trim_end } else { str::trim };
        let printed: Vec<_> = printed.lines().map(trim).collect();
        let expected: Vec<_> = self.output.iter().copied().map(trim).collect();
        lines_match(&printed, &expected)
    }
}

fn lines_match(printed: &[&str], expected: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skip| lines_match(&printed[skip..], rest)),
        [line, rest @ ..] => printed.first() == Some(line) && lines_match(&printed[1..], rest),
    }
}

struct Page {
    path: PathBuf,
    text: String,
}

impl Page {
    fn all() -> impl Iterator<Item = Self> {
        let root = Path::new(ROOT);
        let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
        docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
            .chain([root.join("README.md"), root.join("crates-io.md")])
            .map(|path| Self { text: fs::read_to_string(&path).unwrap(), path })
    }

    /// Whether the page builds large tables.
    fn is_in_slow_tier(&self) -> bool {
        self.path.ends_with("fifteen.md")
    }

    fn examples(&self) -> impl Iterator<Item = Example<'_>> {
        let blocks = self.text.split("```console").skip(1);
        blocks
            .map(|block| block.split_once("\n```").expect("the block is closed").0)
            .flat_map(|block| block.split("\n$ ").skip(1))
            .map(Example::parse)
    }

    /// Runs the examples in order, all in one folder, and returns how many there were.
    fn run(&self) -> usize {
        let sandbox = Sandbox::new();
        let binary_folder = Path::new(BINARY).parent().unwrap();
        let search_path = format!("{}:{}", binary_folder.display(), env::var("PATH").unwrap());
        let mut count = 0;
        for example in self.examples() {
            let script = format!("set -o pipefail\nexec 2>&1\n{}", example.command);
            let mut shell = sandbox.program("bash");
            shell.args(["-c", &script]).env("PATH", &search_path);
            let run = Run::of(&mut shell, b"");
            let report = format!("{}:\n$ {}\n{}", self.path.display(), example.command, run.out);
            assert!(example.shows(&run.out), "{report}");
            assert_eq!(run.status, Some(example.status()), "{report}");
            count += 1;
        }
        count
    }
}

#[test]
fn the_examples_print_what_the_docs_say() {
    let pages = Page::all().filter(|page| !page.is_in_slow_tier());
    assert!(pages.map(|page| page.run()).sum::<usize>() > 20);
}

#[test]
#[ignore = "builds the 4x4 pattern databases"]
fn the_slow_examples_print_what_the_docs_say() {
    let pages = Page::all().filter(Page::is_in_slow_tier);
    assert!(pages.map(|page| page.run()).sum::<usize>() > 0);
}

#[test]
fn only_other_programs_may_pad_their_output() {
    let count = Example::parse("jiugong random --count 3 | wc -l\n3");
    assert!(count.shows("       3\n"));
    assert!(!count.shows("       4\n"));
    assert!(!Example::parse("jiugong 123.46758\n3").shows("       3\n"));
}
