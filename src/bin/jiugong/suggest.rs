//! Points to the right command when a word or an option is used in the wrong place.

use clap::Command;
use clap::error::{ContextKind, ContextValue, ErrorKind};

/// The command that someone wanted who typed `jiugong WORD`, where the word names one of a
/// command's switches or subcommands: `solve --hint` for `hint`, and `table verify` for `verify`.
pub(crate) fn command_meant_by(word: &str, mut root: Command) -> Option<String> {
    root.build();
    root.get_subcommands().find_map(|command| {
        let name = command.get_name();
        let has_switch = command.get_arguments().any(|option| {
            let is_switch = !option.get_action().takes_values() && !option.is_global_set();
            is_switch && option.get_long() == Some(word)
        });
        if has_switch {
            Some(format!("{name} --{word}"))
        } else {
            command.find_subcommand(word).map(|_| format!("{name} {word}"))
        }
    })
}

/// If the error is about an option that other commands take, as in `jiugong 123.46758 --show`, its
/// tip names them. clap's own tip and usage line would show an option with a similar spelling.
pub(crate) fn commands_that_take_it(mut error: clap::Error, mut root: Command) -> clap::Error {
    let Some(long) = unknown_option(&error) else { return error };
    root.build();
    let owners: Vec<_> = root
        .get_subcommands()
        .filter(|command| command.get_arguments().any(|option| option.get_long() == Some(long)))
        .map(|command| format!("jiugong {}", command.get_name()))
        .collect();
    if !owners.is_empty() {
        let tip = format!("'--{long}' is an option of {}", owners.join(", "));
        error.remove(ContextKind::SuggestedArg);
        error.remove(ContextKind::Usage);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// The name of the long option that the error calls unexpected.
fn unknown_option(error: &clap::Error) -> Option<&str> {
    match (error.kind(), error.get(ContextKind::InvalidArg)?) {
        (ErrorKind::UnknownArgument, ContextValue::String(argument)) => argument.strip_prefix("--"),
        _ => None,
    }
}
