//! `jiugong completions` and `jiugong man`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use clap_complete::Shell;
use clap_mangen::roff::{Roff, roman};

use crate::status::Status;
use crate::stdout::print;

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  source <(jiugong completions bash)
  jiugong completions fish > ~/.config/fish/completions/jiugong.fish";

const MAN_EXAMPLES: &str = "\
Examples:
  jiugong man | man -l -
  jiugong man > ~/.local/share/man/man1/jiugong.1";

#[derive(Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, mut command: clap::Command) -> Result<Status> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "jiugong", &mut script);
        print(|out| Ok(out.write_all(&script)?))
    }
}

#[derive(Args)]
#[command(after_help = MAN_EXAMPLES)]
pub(crate) struct Man {}

impl Man {
    pub(crate) fn run(self, command: clap::Command) -> Result<Status> {
        let mut command = command.disable_help_subcommand(true);
        command.build();
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let page = clap_mangen::Man::new(command.clone());
        print(|out| {
            page.render_title(out)?;
            page.render_name_section(out)?;
            page.render_synopsis_section(out)?;
            page.render_description_section(out)?;
            page.render_options_section(out)?;
            write_verbatim(out, "EXAMPLES", &examples)?;
            Ok(write_commands(out, &command, "jiugong")?)
        })
    }
}

/// A section for each command, so that the one page says everything.
fn write_commands(out: &mut dyn Write, parent: &clap::Command, path: &str) -> io::Result<()> {
    for command in parent.get_subcommands() {
        let path = format!("{path} {}", command.get_name());
        // The common options are listed once, at the top of the page.
        let own_options = command
            .clone()
            .mut_args(|option| if option.is_global_set() { option.hide(true) } else { option });
        let help = own_options.term_width(100).render_long_help();
        write_verbatim(out, &path.to_uppercase(), &help.to_string())?;
        write_commands(out, command, &path)?;
    }
    Ok(())
}

fn write_verbatim(out: &mut dyn Write, heading: &str, text: &str) -> io::Result<()> {
    let mut section = Roff::new();
    section.control("SH", [heading]).control("nf", []);
    for line in text.lines() {
        section.text([roman(line)]);
    }
    section.control("fi", []).to_writer(out)
}
