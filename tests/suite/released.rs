//! A program written against the first release. It uses every public item, and must never need an edit.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{io, thread};

use jiugong::{
    Answer, Blank, Board, Bulk, Cache, Deal, Error, ErrorKind, Event, Format, Grade, Input, Move,
    Notation, Order, ReadOptions, Reader, Record, Size, Solver, Stats, Style, Summary, Table,
    Verdict,
};

fn contest() -> (Board, Board) {
    ("12345678.".parse().unwrap(), "123.46758".parse().unwrap())
}

/// This test is the compiler's: it fails to build if a type loses a trait.
const _: fn() = || {
    macro_rules! implement {
        ([$($bounds:tt)*] $($type:ty),*) => {{
            fn check<T: $($bounds)*>() {}
            $(check::<$type>();)*
        }};
    }
    implement!([Copy + Eq + Hash + Display] Board, Size, Move, Verdict);
    implement!([Ord] Board, Size, Verdict);
    implement!([Copy + Eq] Order, Blank, Notation, Format, ErrorKind, Record);
    implement!([Clone + PartialEq] Grade, Stats, Summary);
    implement!([Eq] Grade, Summary);
    implement!([Clone] ReadOptions, Style, Answer, Deal, Cache, Bulk<'_>);
    implement!([Default] Order, Notation, Format, ReadOptions, Style, Answer, Summary, Solver);
    implement!([Display] Blank, Grade, Table);
    implement!([std::error::Error] Error);
    implement!([Debug + Send] Input<'_>, Reader<'_>);
    implement!([Debug + Send + Sync] Solver, Bulk<'_>, Event<'_>, Table);
    implement!([Debug + Send + Sync + UnwindSafe + RefUnwindSafe + 'static]
        Answer, Blank, Board, Cache, Deal, Error, ErrorKind, Format, Grade, Move, Notation, Order,
        ReadOptions, Record, Size, Stats, Style, Summary, Verdict);
};

#[test]
fn boards_sizes_and_moves() -> Result<(), Error> {
    const NINE: [usize; 3] = {
        let size = Size::THREE_BY_THREE;
        [size.rows(), size.cols(), size.cells()]
    };
    const DOWN: Move = Move::Up.opposite();
    assert_eq!(NINE, [3, 3, 9]);
    let size = Size::new(2, 3)?;
    assert_eq!(size, "2x3".parse()?);

    let board = Board::new(size, &[1, 2, 0, 4, 5, 3])?;
    assert_eq!((board.size(), board.cells(), board.blank()), (size, &[1, 2, 0, 4, 5, 3][..], 2));
    assert_eq!(board.play(DOWN), Some(Board::ordered(size)));
    assert_eq!(Board::blank_first(size).to_string(), "0 1 2/3 4 5");
    assert_eq!(Board::spiral(size).to_string(), "1 2 3/0 5 4");
    let letter = |step| match step {
        Move::Up | Move::Down | Move::Left | Move::Right => step.to_string(),
    };
    assert_eq!(Move::ALL.map(letter), ["u", "d", "l", "r"]);
    assert_eq!("dlru".parse::<Order>()?, Order::default());
    Ok(())
}

#[test]
fn solving_and_grading() -> Result<(), Error> {
    let ((start, goal), solver, order) = (contest(), Solver::new(), Order::default());
    let moves = vec![Move::Left, Move::Up, Move::Left];
    assert_eq!(jiugong::distance(&start, &goal)?, Some(3u8));
    assert_eq!(solver.distance(&start, &goal)?, Some(3u8));
    assert_eq!(solver.distances(&[(start, goal)])?, vec![Some(3u8)]);
    assert_eq!(solver.solve(&start, &goal, order)?, Some(moves.clone()));
    assert_eq!(solver.count_solutions(&start, &goal)?, 1u64);
    assert_eq!(solver.hint(&start, &goal, order)?, vec![Move::Left]);
    // The iterator borrows the solver alone, and may go to another thread.
    let solutions = solver.solutions(&contest().0, &contest().1, order)?;
    let all = thread::scope(|scope| scope.spawn(|| solutions.collect()).join().unwrap());
    assert_eq!(Result::<Vec<Vec<Move>>, Error>::ok(all), Some(vec![moves.clone()]));

    let Grade { verdict, shortest, played, remaining, detail, .. } =
        solver.check(&start, &goal, &Answer::from(&moves[..]))?;
    assert_eq!((shortest, played, remaining), (Some(3u8), Some(3usize), Some(0u8)));
    assert!(verdict.passes() && !String::is_empty(&detail));
    let style = Style::new();
    let answers = ["lul", "lrlul", "l", "r", "?"].map(|text| Answer::new().moves(text, &style));
    let claims = ["3", "4"].map(|text| Answer::new().distance(text));
    let verdict = |answer: &Answer| solver.check(&start, &goal, answer).unwrap().verdict;
    use Verdict::{Illegal, Incomplete, Longer, Optimal, Right, Unreadable, Wrong};
    let verdicts: Vec<_> = answers.iter().chain(&claims).map(verdict).collect();
    assert_eq!(verdicts, [Optimal, Longer, Incomplete, Illegal, Unreadable, Right, Wrong]);
    assert!(verdicts.is_sorted());
    Ok(())
}

#[test]
fn deals_and_statistics() -> Result<(), Error> {
    let (solver, (goal, _)) = (Solver::new(), contest());
    let deal = Deal::starts(goal).count(2).distances(31..=31).unique(true).seed(1);
    let dealt = solver.random(&deal.clone())?;
    let starts: Vec<_> = thread::scope(|scope| {
        scope.spawn(|| dealt.map(|(start, _)| start.to_string()).collect()).join().unwrap()
    });
    assert_eq!(starts, ["8672543.1", "64785.321"]);
    assert_eq!(solver.random(&Deal::pairs(goal.size()).per_distance(1))?.count(), 31);
    let (start, _) = solver.random(&Deal::starts(goal).unsolvable(true))?.next().unwrap();
    assert_eq!(solver.distance(&start, &goal)?, None);

    let Stats { histogram, mean, hardest, .. } = solver.stats(&goal)?;
    assert_eq!((histogram[31], f64::round(mean), hardest.len()), (2u64, 22.0, 2));
    Ok(())
}

#[test]
fn styles() -> Result<(), Error> {
    let ((start, _), moves) = (contest(), [Move::Left, Move::Up]);
    let spelled = [Notation::Blank, Notation::Tile, Notation::Numbers]
        .map(|notation| Style::new().notation(notation).moves(&start, &moves));
    assert_eq!(spelled, ["lu", "rd", "8 5"]);
    let style = Style::new().alphabet("udlr".parse()?).blank("x".parse::<Blank>()?);
    assert_eq!(style.order(), "udlr".parse()?);
    let texts = [style.hint(&start, &moves), style.cell(start.size(), 0), style.board(&start)];
    assert_eq!(texts, ["lu", "x", "12345678x"]);
    let mut out = Vec::new();
    for format in [Format::Plain, Format::Csv, Format::Jsonl] {
        style.write_board(&mut out, &start, format);
    }
    assert_eq!(out, b"12345678x123/456/78x[[1,2,3],[4,5,6],[7,8,0]]");
    Ok(())
}

#[test]
fn reading() -> Result<(), Error> {
    let (start, goal) = contest();
    let options = ReadOptions::new().size(start.size()).blank("x".parse()?);
    assert_eq!(options.clone().goal(goal).pair("12345678x")?, (start, goal));
    assert_eq!(options.clone().goal_text("ordered").read_goal()?, start);

    let options = options.pairs(true).start_column("a").goal_column("b").keep_going(true);
    let text = String::from("b,a\n123.46758,12345678.\n123.46758,1\n");
    let mut reader = Reader::new(Input::stream("name", text.as_bytes()), &options.clone())?;
    assert_eq!(reader.assumed_goal(), None);
    let Record { start: first, goal: second, line, .. } = reader.next().unwrap()?;
    assert_eq!((first, second, line), (start, goal, 2u64));
    let error = reader.next().unwrap().unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Input, Some(3u64)));

    let lone = Reader::new(Input::stream("name", &b"1234567.8"[..]), &ReadOptions::new())?;
    assert_eq!(lone.assumed_goal(), Some(start));
    let error = Reader::new(Input::file("no such file"), &options).unwrap_err();
    assert_eq!((error.kind(), error.io_kind()), (ErrorKind::Io, Some(io::ErrorKind::NotFound)));
    Ok(())
}

#[test]
fn bulk_runs_and_events() -> Result<(), Error> {
    let (sender, events) = mpsc::channel();
    let solver = Solver::new().threads(1.try_into().unwrap()).on_event(move |event| {
        let _ = sender.send(match event {
            Event::Note(text) => str::len(text) as u64,
            Event::Building { done, total, .. } => done.min(total),
            Event::Reading { done, total, .. } => total.unwrap_or(done),
            Event::BadRecord(error) => 1000 + error.line().unwrap(),
            _ => 0,
        });
    });
    let input = || [Input::stream("name", &b"start,moves,note\n1234567.8,r,=1\n1,r,\n"[..])];
    let bulk = Bulk::new(&solver).read_options(ReadOptions::new().keep_going(true));
    let mut out = Vec::new();
    let table = bulk.clone().format(Format::Csv).style(Style::new()).escape_formulas(false);
    table.solve(true).hint(true).run(input(), &mut out)?;
    let header = "start,moves,note,distance,jiugong_moves,hint,error";
    assert!(out.starts_with(format!("{header}\n1234567.8,r,=1,1,r,r,\n").as_bytes()));
    assert!(events.try_iter().any(|event| event == 1003));

    let Summary { records, bad, verdicts, .. } =
        bulk.check(Some("moves"), None).run(input(), io::sink())?;
    assert_eq!((records, bad, verdicts), (2u64, 1u64, BTreeMap::from([(Verdict::Optimal, 1u64)])));
    Ok(())
}

#[test]
fn tables_and_caches() -> Result<(), Error> {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(2, 5)?);
    let (cache, goal) = (Cache::new(folder.path()), Board::ordered(size));
    let solver = Solver::new().with_cache(Some(cache.clone())).may_build(false);
    assert_eq!(solver.distance(&goal, &goal).unwrap_err().kind(), ErrorKind::NoTable);
    let solver = solver.may_build(true);
    solver.prepare(size, Some(&goal))?;
    let (tables, place): (Vec<PathBuf>, &Path) = (cache.tables(), cache.folder());
    assert_eq!((&tables, place), (&cache.tables_of(size), folder.path()));
    assert_ne!(Cache::standard().map(|cache| cache.folder().to_owned()), Some(place.into()));

    let table = Table::open(&tables[0])?;
    table.verify()?;
    assert_eq!(table.size().cells(), 10);
    assert_eq!(Solver::new().with_table(table).distance(&goal, &goal)?, Some(0));
    let mut bytes = Vec::new();
    solver.write_table(Size::THREE_BY_THREE, None, &mut bytes)?;
    assert_eq!(Table::from_bytes(bytes)?.size(), Table::embedded().size());
    assert_eq!(Table::from_bytes(vec![0; 99]).unwrap_err().kind(), ErrorKind::DamagedTable);
    let too_far = solver.random(&Deal::starts(goal).distances(200..=200)).err();
    assert_eq!(too_far.map(|error| error.kind()), Some(ErrorKind::Request));
    assert_eq!(cache.clean()?, 1usize);
    Ok(())
}
