//! Keeps a board such as `-12345678` from being taken for flags.
//!
//! clap reads an argument that begins with `-` as flags, unless it is a plain negative number. A
//! board whose blank is `-` can begin that way too, and so can a column called `-2025`. Such an
//! argument is joined to its option by `=`, or gets a leading space if it is a board.

use std::ffi::OsString;

use clap::{Arg, Command};

/// Rewrites the arguments that clap would mistake for flags. `command_line` is slow, so it is
/// called only if there is such an argument.
pub(crate) fn protect_leading_dashes(
    arguments: Vec<OsString>,
    command_line: impl FnOnce() -> Command,
) -> Vec<OsString> {
    if !arguments.iter().any(only_looks_like_a_flag) {
        return arguments;
    }
    let mut root = command_line();
    root.build();

    let mut command = &root;
    let mut awaits_value = false;
    let mut rewritten = Vec::<OsString>::new();
    for argument in arguments {
        let text = argument.to_string_lossy().into_owned();
        let takes_boards = command.get_positionals().any(|arg| arg.get_id() == "boards");
        let needs_protecting = only_looks_like_a_flag(&argument);
        match rewritten.last_mut() {
            Some(option) if needs_protecting && awaits_value => option.push(format!("={text}")),
            Some(_) if needs_protecting && takes_boards => {
                rewritten.push(format!(" {text}").into());
            }
            _ => rewritten.push(argument),
        }

        // Follow the subcommands and options, to know what the next argument is.
        if awaits_value {
            awaits_value = false;
        } else {
            command = command.find_subcommand(&text).unwrap_or(command);
            awaits_value = command.get_opts().any(|option| lacks_its_value(&text, option));
        }
    }
    rewritten
}

/// Whether an argument begins as a flag does, but has no letter that could name one.
fn only_looks_like_a_flag(argument: &OsString) -> bool {
    const SHORTEST_BOARD: usize = "-123".len();
    argument.to_str().is_some_and(|text| {
        text.starts_with('-') && text.len() >= SHORTEST_BOARD && !text.contains(char::is_alphabetic)
    })
}

/// Whether an argument is this option without its value, as `--output`, `-o` and `-qo` are.
fn lacks_its_value(argument: &str, option: &Arg) -> bool {
    if let Some(long) = argument.strip_prefix("--") {
        return option.get_long() == Some(long);
    }
    let is_last = |short: char| argument.find(short) == Some(argument.len() - 1);
    argument.starts_with('-') && option.get_short().is_some_and(is_last)
}
