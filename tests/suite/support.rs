//! Runs the binary in a folder of its own, and makes boards.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{fs, thread};

use jiugong::{Board, Cache, Move, Size, Solver};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_jiugong");
pub(crate) const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub(crate) const NINE: Size = Size::THREE_BY_THREE;
pub(crate) const SIXTEEN: Size = Size::FOUR_BY_FOUR;
pub(crate) const PATTERNS: &str = "jiugong-4x4-patterns-v2.jgt";

/// 4x4's table, which is built afresh once for all tests. That takes 248 MB and many seconds, so a
/// test that needs it belongs in the slow tier: mark it `#[ignore]`.
pub(crate) fn fifteen_file() -> &'static Path {
    static FILE: LazyLock<PathBuf> = LazyLock::new(|| {
        let cache = Cache::new(Path::new(env!("CARGO_TARGET_TMPDIR")).join("fifteen"));
        cache.clean().unwrap();
        Solver::new().with_cache(Some(cache.clone())).prepare(SIXTEEN, None).unwrap();
        cache.folder().join(PATTERNS)
    });
    &FILE
}

/// A solver that has them.
pub(crate) fn fifteen() -> Solver {
    static SOLVER: LazyLock<Solver> =
        LazyLock::new(|| Solver::new().with_cache(fifteen_file().parent().map(Cache::new)));
    SOLVER.clone()
}

/// Korf's 100 starts, with their published distances to the goal with the blank first.
pub(crate) fn korf() -> impl Iterator<Item = (Board, u16)> {
    published(include_str!("../data/korf.tsv"))
}

/// The same for some 24-puzzles, far ones first.
pub(crate) fn five_by_five() -> impl Iterator<Item = (Board, u16)> {
    published(include_str!("../data/5x5.tsv"))
}

/// The same for shuffled 24-puzzles that an exact search solves in seconds.
pub(crate) fn easy_five_by_five() -> impl Iterator<Item = (Board, u16)> {
    published(include_str!("../data/5x5-easy.tsv"))
}

fn published(text: &str) -> impl Iterator<Item = (Board, u16)> {
    let rows = text.lines().filter_map(|line| line.split_once('\t'));
    rows.map(|(start, distance)| (board(start), distance.parse().unwrap()))
}

pub(crate) fn letters(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect()
}

/// A board as one argument of [`Sandbox::command`].
pub(crate) fn word(board: &Board) -> String {
    board.to_string().replace(' ', "~")
}

pub(crate) fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub(crate) fn size(text: &str) -> Size {
    text.parse().unwrap()
}

/// Seeded shuffles, half of them solvable.
pub(crate) fn shuffles(size: Size, seed: u64) -> impl Iterator<Item = Board> {
    let mut generator = ChaCha8Rng::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        let mut cells: Vec<u8> = (0..size.cells() as u8).collect();
        cells.sort_by_cached_key(|_| generator.next_u64());
        Board::new(size, &cells).unwrap()
    })
}

pub(crate) fn pairs(size: Size, count: usize) -> Vec<(Board, Board)> {
    shuffles(size, 1).zip(shuffles(size, 2)).take(count).collect()
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        max_local_rejects: 1_000_000,
        ..Default::default()
    }
}

/// A working folder with a cache in it.
pub(crate) struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// One whose cache holds the pattern databases.
    pub(crate) fn with_fifteen() -> Self {
        let sandbox = Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        fs::create_dir(sandbox.path("cache")).unwrap();
        fs::hard_link(fifteen_file(), sandbox.path("cache").join(PATTERNS)).unwrap();
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub(crate) fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("JIUGONG_CACHE", self.path("cache"));
        command.env_remove("JIUGONG_TABLE").env_remove("COLUMNS");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Arguments are separated by spaces, and `~` stands for a space within one.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments.split_whitespace().map(|argument| argument.replace('~', " ")));
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    /// Runs under a limit on the address space.
    #[cfg(target_os = "linux")]
    pub(crate) fn run_with_memory(&self, mebibytes: u32, arguments: &str) -> Run {
        let script = format!("ulimit -v {}; exec \"$0\" {arguments}", mebibytes * 1024);
        Run::of(self.program("sh").args(["-c", &script, BINARY]), b"")
    }

    pub(crate) fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(arguments), input.as_ref())
    }
}

pub(crate) fn run(arguments: &str) -> Run {
    Sandbox::new().run(arguments)
}

pub(crate) fn pipe(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Sandbox::new().pipe(arguments, input)
}

#[derive(Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take();
        let output = thread::scope(|scope| {
            // The program may rightly stop before it has read everything.
            scope.spawn(move || stdin.as_mut().map(|stdin| stdin.write_all(input)));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The output of a run that must succeed.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
    }

    /// The output of a run that must end with status 2, and say each of `parts`.
    #[track_caller]
    pub(crate) fn fails(self, parts: &[&str]) -> String {
        assert_eq!(self.status, Some(2), "{self:?}");
        assert!(parts.iter().all(|part| self.err.contains(part)), "wanted {parts:?} in {self:?}");
        self.out
    }
}
