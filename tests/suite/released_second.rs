//! A program written against the second release, b17e380. It uses every public item that that
//! release added, and must never need an edit.

use std::fmt::{Debug, Display};
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};

use jiugong::{
    Answer, Board, Bulk, Deal, Error, ErrorKind, Grade, Input, Move, Picture, ReadOptions, Reader,
    Remedy, Score, Size, Solver, Style, Table, Verdict,
};

/// This test is the compiler's: it fails to build if a type loses a trait.
const _: fn() = || {
    fn plain<T: Clone + Debug + Send + Sync + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn value<T: Copy + Eq>() {}
    fn shown<T: Display>() {}
    fn shared<T: Clone + Send + Sync + 'static>() {}
    let _ = (plain::<Picture>, plain::<Score>, plain::<Remedy<'static>>, Score::default);
    let _ = (value::<Score>, value::<Remedy<'_>>, shown::<Picture>, shared::<Solver>);
    #[cfg(feature = "serde")]
    {
        fn stored<T: serde::Serialize + serde::de::DeserializeOwned>() {}
        stored::<Board>();
    }
};

#[test]
fn games() -> Result<(), Error> {
    const SIXTEEN: Size = Size::FOUR_BY_FOUR;
    let (goal, start) = (Board::ordered(SIXTEEN), "1234567.8".parse::<Board>()?);
    // The iterator borrows nothing.
    let legal = Board::ordered(SIXTEEN).legal_moves();
    assert_eq!(legal.collect::<Vec<Move>>(), ["up".parse::<Move>()?, "L".parse()?]);
    assert_eq!(goal.slide(15u8), goal.play(Move::Left));
    assert!(!goal.can_reach(&start) && !goal.can_reach(&Board::blank_first(SIXTEEN)));
    assert_eq!(goal.to_string(), "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0");
    assert!(start < goal && Board::blank_first(SIXTEEN) < goal);
    Ok(())
}

#[test]
fn raw_cells_and_whole_tables() -> Result<(), Error> {
    let (solver, size) = (Solver::new(), Size::THREE_BY_THREE);
    let (start, goal) = ([1u8, 2, 3, 4, 5, 6, 7, 0, 8], Board::ordered(size));
    let (mut distances, mut hints) = ([0i16], [[false; 4]]);
    solver.distances_of_cells(size, &start, goal.cells(), &mut distances)?;
    solver.hints_of_cells(size, &start, goal.cells(), &mut hints)?;
    assert_eq!((distances, hints), ([1], [[false, false, false, true]]));
    let error = solver.distances_of_cells(size, &[1; 9], &start, &mut distances).unwrap_err();
    assert_eq!((error.kind(), error.row()), (ErrorKind::Input, Some(0usize)));

    let boards = solver.all_boards(&Board::ordered(size))?;
    assert_eq!(boards.len(), 181_440);
    assert_eq!(boards.map(|(_, distance): (Board, u8)| distance).max(), Some(31));
    let dealt = solver.try_random(&Deal::starts(goal).distances(3u8..=3).count(2))?;
    assert_eq!(dealt.collect::<Result<Vec<(Board, Board)>, Error>>()?.len(), 2);
    solver.verify(Table::embedded())?;

    let stopped = solver.clone().with_cache(None).cancel_if(|| true);
    let far = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1".parse()?;
    let error = stopped.distance(&far, &Board::ordered(Size::FOUR_BY_FOUR)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    Ok(())
}

#[test]
fn errors_and_remedies() {
    let error = "412503".parse::<Board>().unwrap_err();
    assert_eq!(error.remedies().collect::<Vec<Remedy<'_>>>(), [Remedy::Size]);
    let error = error.reword(|remedy| (remedy == Remedy::Size).then(|| "the menu".to_owned()));
    assert!(str::contains(error.cause(), "the menu") && error.file().is_none());

    let flags = "--size --goal --blank x --pairs --encoding --start-column --goal-column \
                 --moves-column --distance-column --format csv --extract --notation tile \
                 --no-build run `jiugong table build --size 3x4`";
    let all = {
        use Remedy::*;
        let columns = [StartColumn, GoalColumn, MovesColumn, DistanceColumn];
        let others = [Format("csv"), Extract, Notation("tile"), NoBuild, Prepare("3x4")];
        [&[Size, Goal, Blank("x"), Pairs, Encoding][..], &columns, &others].concat()
    };
    let place = |remedy| all.iter().position(|&known| known == remedy).map(|at| at.to_string());
    assert_eq!(Remedy::reword(flags, place), "0 1 2 3 4 5 6 7 8 9 10 11 12 13");
    assert_eq!(jiugong::escape_for_terminal("a\n"), "a\\n");
}

#[test]
fn reading() -> Result<(), Error> {
    let options = ReadOptions::new().starts(true).encoding("gbk").quiet(false);
    let board: Board = options.board("123.46758")?;
    let mut reader = Reader::new(Input::text("name", "123.46758\n12345678.\n"), &options)?;
    assert_eq!(reader.next().unwrap()?.start, board);
    assert_eq!(reader.by_ref().count(), 1);
    // Two lone boards might have been meant as a pair, which is all that there is to note.
    let notes: Vec<String> = reader.take_notes();
    assert!(matches!(&notes[..], [note] if note.contains("--pairs")), "{notes:?}");
    Ok(())
}

#[test]
fn replies_and_scores() -> Result<(), Error> {
    let (solver, reply) = (Solver::new(), "So: <answer>r</answer>");
    assert_eq!(jiugong::extract(reply), Some("r".to_owned()));
    let answer = Answer::new().extract(true).moves(reply, &Style::new());
    let Grade { verdict, extracted, .. } =
        solver.check(&"1234567.8".parse()?, &"12345678.".parse()?, &answer)?;
    assert_eq!((verdict, extracted), (Verdict::Optimal, Some("r".to_owned())));

    let csv = "model,start,moves\na,1234567.8,Answer: lrr\n";
    let bulk = Bulk::new(&solver).extract(true).summarize(Some("model"));
    let scores: Vec<(String, Score)> = bulk.run([Input::text("name", csv)], io::sink())?.scores();
    let Score { records, solved, optimal, unreadable, .. } = scores[0].1;
    assert_eq!([records, solved, optimal, unreadable], [1u64, 1, 0, 0]);
    assert_eq!((&*scores[0].0, &*scores[1].0), ("a", "all"));
    assert_eq!(scores[1].1.mean_wasted(), Some(2f64));
    Ok(())
}

#[test]
fn pictures() -> Result<(), Error> {
    let (solver, goal) = (Solver::new(), Board::ordered(Size::new(2, 2)?));
    let picture = Picture::new(&Style::new())
        .board(&goal)?
        .steps(&goal, &[Move::Up])?
        .unsolvable(&goal, &goal)?
        .histogram(&goal, &solver.stats(&goal)?)?
        .handout(&solver, &Deal::starts(goal))?;
    assert!(picture.to_string().starts_with("<svg "));
    Ok(())
}
