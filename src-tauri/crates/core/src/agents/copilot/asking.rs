//! How to put one question to Copilot CLI.

use std::io;
use std::process::Command;

use super::Copilot;
use crate::Places;
use crate::agents::asking::{Askable, Setup, option};

/// The two providers that a session file tells apart.
pub(super) const GITHUB: &str = "github";
pub(super) const USERS_OWN: &str = "own";

impl Askable for Copilot {
    fn program(&self) -> &'static str {
        "copilot"
    }

    /// The client hides this variable from its hooks, so they cannot ask a provider of the user's own.
    fn has_other_provider(&self, places: &Places, provider: &str) -> bool {
        (provider == USERS_OWN) != places.variable("COPILOT_PROVIDER_BASE_URL").is_some()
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
