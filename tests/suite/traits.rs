//! The traits that programs rely on. The compiler is the test: this fails to build if one is lost.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use jiugong::{Answer, Board, Bulk, Error, Grade, Input, Move, Reader, Size, Solver, Table};

const fn is_a_value<T: Copy + Eq + Hash + Display>() {}
const fn can_be_sent<T: Debug + Send>() {}
const fn can_be_shared<T: Debug + Send + Sync>() {}
const fn survives_a_panic<T: Send + Sync + UnwindSafe + RefUnwindSafe + 'static>() {}

const _: () = {
    is_a_value::<Board>();
    is_a_value::<Move>();
    is_a_value::<Size>();
    can_be_sent::<Input<'_>>();
    can_be_sent::<Reader<'_>>();
    can_be_shared::<Bulk<'_>>();
    can_be_shared::<Solver>();
    can_be_shared::<Table>();
    survives_a_panic::<Answer>();
    survives_a_panic::<Error>();
    survives_a_panic::<Grade>();
};
