//! How to put one question to pi.

use std::io;
use std::process::Command;

use super::Pi;
use crate::agents::asking::{Askable, SYSTEM, Setup, option};

impl Askable for Pi {
    fn program(&self) -> &'static str {
        "pi"
    }

    fn prepare(&self, setup: &Setup, command: &mut Command) -> io::Result<()> {
        command
            .args(["-p", "--no-tools", "--no-session", "--no-extensions", "--no-skills"])
            .args(["--no-prompt-templates", "--no-context-files", "--system-prompt", SYSTEM])
            .args(option("--provider", setup.provider).chain(option("--model", setup.model)));
        Ok(())
    }
}
