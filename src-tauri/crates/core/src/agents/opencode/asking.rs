//! How to put one question to OpenCode 1.

use std::io;
use std::process::Command;

use serde_json::json;

use super::OpenCode;
use crate::agents::asking::{Askable, SYSTEM, Setup, option};
use crate::transcript::SessionInfo;
use crate::{Text, facts};

impl Askable for OpenCode {
    fn program(&self) -> &'static str {
        "opencode"
    }

    /// Version 2 offers its `skill` tool whatever the permissions say.
    fn can_be_asked(&self, info: &SessionInfo) -> bool {
        info.version() < Some([2, 0, 0])
    }

    fn if_refused(&self, _name: &str) -> Text {
        facts::ask_opencode_unsafe()
    }

    fn prepare(&self, setup: &Setup, command: &mut Command) -> io::Result<()> {
        let agent = json!({ "mode": "primary", "prompt": SYSTEM, "permission": { "*": "deny" } });
        let model = setup.model.map(|model| {
            setup.provider.map_or(model.into(), |provider| format!("{provider}/{model}"))
        });
        command
            // Version 2 refuses `--pure`, and so sends nothing.
            .args(["run", "--pure", "--agent", "ctxscope", "--title", "ctxscope"])
            .args(option("--model", model.as_deref()))
            .env(
                "OPENCODE_CONFIG_CONTENT",
                json!({ "agent": { "ctxscope": agent }, "share": "disabled" }).to_string(),
            )
            .env("OPENCODE_DB", ":memory:");
        Ok(())
    }
}
