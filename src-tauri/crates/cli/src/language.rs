//! The language that this run speaks, and the help in it.

use std::sync::OnceLock;

use clap::{Command, CommandFactory};
use ctxscope_core::{Locale, Places, Text, User};

use crate::args::Args;

static LOCALE: OnceLock<Locale> = OnceLock::new();

/// For `--json`, whose values do not depend on who asks.
pub fn speak_english() {
    LOCALE.get_or_init(|| Locale::En);
}

/// The one that is set in the app, or else the system's.
pub fn locale() -> Locale {
    *LOCALE.get_or_init(|| User::load(&Places::from_env()).settings.locale())
}

pub fn say(text: impl Into<Text>) -> String {
    text.into().worded(locale())
}

/// The commands with their help. Parsing needs none, so the hook never waits for this.
pub fn with_help() -> Command {
    described(Args::command(), locale(), "help", "help")
        .after_help(locale().message("help-examples").unwrap_or_default())
}

/// A flag's help is that of its own `family` of commands if there is one, or else the common one.
fn described(command: Command, locale: Locale, id: &str, family: &str) -> Command {
    let message = |id: &str| locale.message(id).unwrap_or_default();
    let template =
        format!("{{about}}\n\n{} {{usage}}\n\n{{all-args}}{{after-help}}", message("help-usage"));
    command
        .about(message(id))
        .help_template(template)
        .subcommand_help_heading(message("help-commands"))
        .mut_args(|flag| {
            let help = [family, "help"]
                .iter()
                .find_map(|owner| locale.message(&format!("{owner}--{}", flag.get_id())));
            let heading =
                message(if flag.is_positional() { "help-arguments" } else { "help-options" });
            flag.help(help.unwrap_or_default()).help_heading(heading)
        })
        .mut_subcommands(|inner| {
            let own = format!("{id}-{}", inner.get_name());
            described(inner, locale, &own, if id == "help" { &own } else { family })
        })
}

#[test]
fn every_command_and_flag_has_help() {
    let mut waiting = vec![described(Args::command(), Locale::En, "help", "help")];
    while let Some(command) = waiting.pop() {
        let flags = command.get_arguments().map(|flag| (flag.get_id().as_str(), flag.get_help()));
        for (name, help) in flags.chain([(command.get_name(), command.get_about())]) {
            assert_ne!(help.unwrap().to_string(), "", "{} {name}", command.get_name());
        }
        waiting.extend(command.get_subcommands().cloned());
    }
}
