//! Which options each command's `--help` shows.
//!
//! The common options are global, so that they may stand before or after any command. But most
//! commands have no use for most of them, so each command's help hides those.

use clap::Command;

/// The common options that do something for a command, or `None` if all of them do.
fn useful_options(command: &str) -> Option<&'static [&'static str]> {
    Some(match command {
        "bulk" | "solve" | "check" => return None,
        "play" => &["size", "blank"],
        "random" => &[
            "goal",
            "size",
            "blank",
            "table",
            "no_build",
            "quick",
            "effort",
            "time_limit",
            "threads",
            "quiet",
        ],
        "stats" => &["goal", "size", "blank", "table", "no_build", "threads", "quiet"],
        "build" => &["goal", "size", "blank", "threads", "quiet"],
        "verify" => &["goal", "size", "threads", "quiet"],
        "info" => &["goal", "size"],
        "list" | "clean" => &["quiet"],
        _ => &[],
    })
}

/// The command line with useless options hidden. It still accepts the same arguments.
pub(crate) fn with_useful_options(mut root: Command) -> Command {
    // Building copies the global options into every command, where they can then be hidden.
    root.build();
    hide_useless_options(&mut root);
    root
}

fn hide_useless_options(parent: &mut Command) {
    for command in parent.get_subcommands_mut() {
        if let Some(useful) = useful_options(command.get_name()) {
            *command = std::mem::take(command).mut_args(|option| {
                let is_useless =
                    option.is_global_set() && !useful.contains(&option.get_id().as_str());
                if is_useless { option.hide(true) } else { option }
            });
        }
        hide_useless_options(command);
    }
}
