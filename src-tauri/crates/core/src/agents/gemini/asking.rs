//! How to put one question to Gemini CLI.

use std::io;
use std::process::Command;

use super::Gemini;
use crate::agents::asking::{Askable, SYSTEM, Setup, option};

impl Askable for Gemini {
    fn program(&self) -> &'static str {
        "gemini"
    }

    /// It keeps a session of the question, which is not listed.
    fn prepare(&self, setup: &Setup, command: &mut Command) -> io::Result<()> {
        let own = setup.folder.join(".gemini");
        std::fs::create_dir(&own)?;
        std::fs::write(own.join("settings.json"), r#"{"hooksConfig":{"enabled":false}}"#)?;
        std::fs::write(
            own.join("policy.toml"),
            "[[rule]]\ntoolName = \"*\"\ndecision = \"deny\"\npriority = 999\n",
        )?;
        std::fs::write(own.join("system.md"), SYSTEM)?;
        command
            .args([
                "-p",
                "Answer as asked above.",
                "-e",
                "none",
                "--allowed-mcp-server-names",
                "none",
                "--policy",
            ])
            .arg(own.join("policy.toml"))
            .args(option("-m", setup.model))
            .env("GEMINI_SYSTEM_MD", own.join("system.md"))
            .env("GEMINI_CLI_TRUST_WORKSPACE", "true");
        Ok(())
    }
}
