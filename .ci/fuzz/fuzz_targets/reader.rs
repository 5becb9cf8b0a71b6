//! Any bytes read without a panic, and good input the same whether it comes whole or in pieces.

#![no_main]

use std::io::{self, Read};
use std::sync::LazyLock;

use jiugong::{Answer, Bulk, Format, Input, ReadOptions, Reader, Record, Size, Solver, Style};

struct Drip<'a>(&'a [u8], usize);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

fn read(bytes: &[u8], piece: usize, options: &ReadOptions) -> Option<Vec<Record>> {
    let reader = Reader::new(Input::stream("input", Drip(bytes, piece)), options).ok()?;
    reader.collect::<Result<_, _>>().ok()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, bytes)) = data.split_last() else { return };
    let options = ReadOptions::new().keep_going(flags & 1 != 0).pairs(flags & 2 != 0);
    let options = if flags & 4 != 0 { options.goal_text("spiral") } else { options };
    // A guess of the encoding or the size goes by what has arrived, as does the blame for a bad
    // first grid.
    let known = options.clone().encoding("utf-8").size(Size::THREE_BY_THREE);
    let piece = 1 + usize::from(flags >> 4) * 3;
    if let whole @ Some(_) = read(bytes, usize::MAX, &known) {
        assert_eq!(whole, read(bytes, piece, &known));
    }

    static SOLVER: LazyLock<Solver> =
        LazyLock::new(|| Solver::new().with_cache(None).may_build(false));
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
