//! Checks that the kernel is really used. Its output is the same as the general reader's, so only a
//! count of the records that it takes can show that.

use super::fast_path::FastPath;
use crate::input::{self, Feed, Input, ReadOptions, Scanner};
use crate::kernel::{Batch, Kernel};

const RECORDS: usize = 1000;

/// How many records the general reader has to take, in a text of `head` and many copies of
/// `record`.
fn left_to_the_general_reader(head: &str, record: &str) -> usize {
    let record = record.replace("START", "13524678.").replace("GOAL", "46758123.");
    let records = (0..RECORDS).map(|id| record.replace("ID", &(7 * id).to_string()));
    let text = head.to_owned() + &records.collect::<String>();
    let opened = input::open(Input::stream("input", text.as_bytes()), &ReadOptions::new());
    let layout = opened.unwrap().layout.unwrap();
    let kernel = Kernel::Scalar;
    let mut scanner = Scanner::new(&layout, true);
    let mut fast_path = FastPath::new(kernel);
    let mut feed = Feed::new(text.as_bytes(), layout.body, false);
    let mut taken = 0;
    loop {
        let offered = fast_path.offer(&mut feed, |offer| {
            let good = kernel.rank(offer.gathered.records(), &mut Batch::new());
            taken += good;
            Ok::<_, ()>(good)
        });
        offered.unwrap();
        let start = feed.place;
        let Ok(Some(pair)) = scanner.next(&mut feed) else { break };
        fast_path.observe(&mut scanner, &feed, start, &pair);
    }
    RECORDS - taken
}

#[test]
fn the_kernel_takes_the_usual_forms() {
    let forms = [
        ("", "START GOAL\n"),
        ("", "ID\tSTART GOAL\n"),
        ("", "Case ID: START -> GOAL\n"),
        ("", "Start:\n1 3 5\n2 4 6\n7 8 0\nGoal:\n4 6 7\n5 8 1\n2 3 0\n\n"),
        ("", "1 2 3 4/5 6 7 8/9 10 11 0\t1 2 3 4/5 6 7 8/9 10 0 11\n"),
        ("id,name,start,goal\n", "ID,case ID,START,GOAL\n"),
        ("goal;note;start\r\n", "GOAL;\"九宫 \"\"ID\"\"\";START\r\n"),
        ("id,start\n", "ID,\"[1, 3, 5, 2, 4, 6, 7, 8, 0]\"\n"),
        ("", "{\"id\": ID, \"start\": \"START\", \"goal\": \"GOAL\"}\n"),
        ("", "{\"start\":[[1,3,5],[2,4,6],[7,8,null]],\"tags\":[ID,\"a\\n\"]}\n"),
        ("[", "{\"id\": ID, \"start\": \"START\", \"goal\": \"GOAL\"}, "),
        ("[", "\n  {\n    \"id\": ID,\n    \"start\": \"START\"\n  },"),
    ];
    for (head, record) in forms {
        let left = left_to_the_general_reader(head, record);
        assert!(left < 10, "{left} of {record:?}");
    }
}

#[test]
fn a_line_break_in_a_field_is_left_to_the_general_reader() {
    assert_eq!(left_to_the_general_reader("note,start\n", "\"a\nID\",START\n"), RECORDS);
}
