//! Runs commands in turn, so that a change in the machine's load touches them all alike.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use jiugong::{Board, Size};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const BINARY: &str = env!("CARGO_BIN_EXE_jiugong");

pub(crate) struct Bench {
    /// The number of pairs in the largest file.
    pub(crate) pairs: usize,
    folder: tempfile::TempDir,
}

impl Bench {
    pub(crate) fn new(pairs: usize) -> Self {
        Self { pairs, folder: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap() }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes the file `input`.
    pub(crate) fn write(&self, head: &str, records: impl Iterator<Item = String>) {
        let mut file = BufWriter::with_capacity(1 << 20, File::create(self.path("input")).unwrap());
        file.write_all(head.as_bytes()).unwrap();
        records.for_each(|record| file.write_all(record.as_bytes()).unwrap());
        // Or the disk would still be busy during the timing.
        file.into_inner().unwrap().sync_all().unwrap();
    }

    /// A line with a pipe or a `;` goes through a shell. In others, `~` is a space within a word.
    fn words(line: &str) -> Vec<String> {
        if line.contains(['|', ';']) {
            return vec!["sh".into(), "-c".into(), line.replace("jiugong", &format!("'{BINARY}'"))];
        }
        line.split(' ')
            .map(|word| if word == "jiugong" { BINARY.into() } else { word.replace('~', " ") })
            .collect()
    }

    fn command(&self, words: &[String]) -> Command {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .current_dir(self.folder.path())
            .env("JIUGONG_CACHE", self.path("cache"));
        // Cargo's library paths would slow the loader down.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    pub(crate) fn output(&self, line: &str) -> String {
        let output = self.command(&Self::words(line)).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Whether a command did its work. `check` ends with 1 if it has graded an answer as wrong.
    fn has_worked(mut command: Command) -> bool {
        let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
        let code = status.unwrap_or_else(|error| panic!("{command:?}: {error}")).code();
        code == Some(0) || code == Some(1) && command.get_args().any(|word| word == "check")
    }

    pub(crate) fn succeeds(&self, line: &str) -> bool {
        Self::has_worked(self.command(&Self::words(line)))
    }

    /// Runs a command with its output discarded.
    pub(crate) fn run(&self, line: &str) {
        assert!(self.succeeds(line), "{line}");
    }

    /// Stops a command once it has printed a line.
    pub(crate) fn run_to_first_line(&self, line: &str) {
        let mut child = self.command(&Self::words(line)).stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
    }

    /// The [`medians`] of these commands.
    pub(crate) fn time<const N: usize>(&self, rounds: usize, lines: [&str; N]) -> [f64; N] {
        medians(rounds, lines.map(|line| move || self.run(line)))
    }

    /// The time of the median one among these queries, and that of `/bin/true` beside them.
    pub(crate) fn median_query(&self, queries: &[String]) -> [f64; 2] {
        let times: Vec<_> =
            queries.iter().map(|query| self.time(1, [query, "/bin/true"])).collect();
        [0, 1].map(|which| {
            let mut times: Vec<_> = times.iter().map(|both| both[which]).collect();
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        })
    }

    pub(crate) fn peak(&self, line: &str) -> String {
        format!("{:.1} MiB", self.peak_mebibytes(line))
    }

    /// The peak resident memory of the largest process in a command.
    pub(crate) fn peak_mebibytes(&self, line: &str) -> f64 {
        let time = ["time", "--quiet", "-f", "%M", "-o", "peak"].map(String::from);
        assert!(
            Self::has_worked(self.command(&[&time[..], &Self::words(line)].concat())),
            "{line}"
        );
        let kibibytes = std::fs::read_to_string(self.path("peak")).unwrap();
        kibibytes.trim().parse::<f64>().unwrap() / 1024.0
    }

    pub(crate) fn memory(&self, work: &str, line: &str) {
        row(&[work, &self.peak(line), ""]);
    }
}

/// The median seconds of each work, after one run to warm up.
pub(crate) fn medians<const N: usize>(rounds: usize, works: [impl FnMut(); N]) -> [f64; N] {
    let mut runs = works.map(|work| (work, Vec::new()));
    for _ in 0..=rounds {
        for (work, times) in &mut runs {
            let began = Instant::now();
            work();
            times.push(began.elapsed().as_secs_f64());
        }
    }
    runs.map(|(_, mut times)| {
        times[1..].sort_by(f64::total_cmp);
        times[1 + rounds / 2]
    })
}

pub(crate) fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

/// Prints `seconds`, and what multiple of a baseline they are.
pub(crate) fn ratio(work: &str, seconds: f64, (name, baseline): (&str, f64)) {
    row(&[work, &duration(seconds), &format!("{:.2} × {name}", seconds / baseline)]);
}

pub(crate) fn duration(seconds: f64) -> String {
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)];
    let (unit, scale) =
        units.into_iter().find(|&(_, scale)| seconds >= scale).unwrap_or(("ns", 1e-9));
    let value = seconds / scale;
    format!("{value:.*} {unit}", 2usize.saturating_sub(value.log10().max(0.0) as usize))
}

/// Seeded pairs of shuffled boards, of which half are solvable.
pub(crate) fn random_pairs(size: Size) -> impl Iterator<Item = (Board, Board)> {
    let mut generator = ChaCha8Rng::seed_from_u64(1);
    let mut cells = Board::ordered(size).cells().to_vec();
    let mut shuffled = move || {
        for last in 1..cells.len() {
            cells.swap(last, generator.next_u32() as usize % (last + 1));
        }
        Board::new(size, &cells).unwrap()
    };
    std::iter::repeat_with(move || (shuffled(), shuffled()))
}
