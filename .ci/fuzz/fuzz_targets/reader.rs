//! Any bytes read without a panic, and the same whether they come whole or in pieces.

#![no_main]

use std::io::{self, Read};

use jiugong::{Answer, Bulk, Format, Input, ReadOptions, Reader, Size, Solver, Style};

struct Drip<'a>(&'a [u8], usize);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

fn read(bytes: &[u8], piece: usize, options: &ReadOptions) -> String {
    let reader = Reader::new(Input::stream("input", Drip(bytes, piece)), options);
    format!("{:?}", reader.map(Iterator::collect::<Vec<_>>))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, bytes)) = data.split_last() else { return };
    let options = ReadOptions::new().keep_going(flags & 1 != 0).pairs(flags & 2 != 0);
    let options = if flags & 4 != 0 { options.goal_text("spiral") } else { options };
    // A guess of the encoding, or of a first grid's height, goes by what has arrived.
    let known = options.clone().encoding("utf-8").size(Size::THREE_BY_THREE);
    let piece = 1 + usize::from(flags >> 4) * 3;
    assert_eq!(read(bytes, usize::MAX, &known), read(bytes, piece, &known));

    let solver = Solver::new().with_cache(None).may_build(false);
    let format = if flags & 8 != 0 { Format::Csv } else { Format::Jsonl };
    let _ = Bulk::new(&solver)
        .read_options(options)
        .format(format)
        .run([Input::stream("input", bytes)], io::sink());

    let text = String::from_utf8_lossy(bytes);
    let board = "123.46758".parse().unwrap();
    let answer = Answer::new().moves(&text, &Style::new()).extract(flags & 1 != 0);
    solver.check(&text.parse().unwrap_or(board), &board, &answer).ok();
});
