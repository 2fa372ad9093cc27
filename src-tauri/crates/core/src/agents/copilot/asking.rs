//! How to put one question to Copilot CLI.

use std::io;
use std::process::Command;

use super::Copilot;
use crate::agents::asking::{Askable, Setup, option};

impl Askable for Copilot {
    fn program(&self) -> &'static str {
        "copilot"
    }

    /// It keeps a session of the question, which is not listed.
    fn prepare(&self, setup: &Setup, command: &mut Command) -> io::Result<()> {
        command
            .args([
                "-s",
                "--no-ask-user",
                "--available-tools=none",
                "--no-custom-instructions",
                "--disable-builtin-mcps",
            ])
            .args(option("--model", setup.model));
        Ok(())
    }
}
