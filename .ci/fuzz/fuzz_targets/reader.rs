//! No bytes cause a panic when read or graded, and valid input gives the same records whether it
//! arrives whole or in pieces.

#![no_main]

use std::io::{self, Read};
use std::sync::LazyLock;
use std::time::Duration;

use jiugong::{Answer, Bulk, Format, Input, ReadOptions, Reader, Record, Size, Solver, Style};

/// The time limit keeps a large board, which could take hours, from stalling the run.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
    Solver::new().with_cache(None).may_build(false).time_limit(Some(Duration::from_millis(10)))
});

/// Gives at most `piece` bytes to each read, as a slow pipe does.
struct InPieces<'a> {
    bytes: &'a [u8],
    piece: usize,
}

impl Read for InPieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.piece);
        self.bytes.read(&mut buffer[..len])
    }
}

fn read(bytes: &[u8], piece: usize, options: &ReadOptions) -> Option<Vec<Record>> {
    let reader = Reader::new(Input::stream("input", InPieces { bytes, piece }), options).ok()?;
    reader.collect::<Result<_, _>>().ok()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The bits of the last byte choose the options.
    let Some((&flags, bytes)) = data.split_last() else { return };
    let grouping =
        if flags & 2 != 0 { jiugong::Grouping::Pairs } else { jiugong::Grouping::Detect };
    let options = ReadOptions::new().keep_going(flags & 1 != 0).grouping(grouping);
    let options = if flags & 4 != 0 { options.goal_text("spiral") } else { options };

    // The encoding and the size are given, since a guess depends on how much has arrived.
    let known = options.clone().encoding("utf-8").size(Size::THREE_BY_THREE);
    let piece = 1 + usize::from(flags >> 4) * 3;
    if let whole @ Some(_) = read(bytes, usize::MAX, &known) {
        assert_eq!(whole, read(bytes, piece, &known));
    }

    let format = if flags & 8 != 0 { Format::Csv } else { Format::Jsonl };
    let _ = Bulk::new(&SOLVER)
        .read_options(options)
        .format(format)
        .run([Input::stream("input", bytes)], io::sink());

    let text = String::from_utf8_lossy(bytes);
    let board = "123.46758".parse().unwrap();
    let answer = Answer::new().moves(&text, &Style::new()).extract(flags & 1 != 0);
    SOLVER.check(&text.parse().unwrap_or(board), &board, &answer).ok();
});
