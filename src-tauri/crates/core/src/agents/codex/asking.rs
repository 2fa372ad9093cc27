//! How to put one question to Codex.

use std::io;
use std::process::Command;

use serde_json::json;

use super::Codex;
use super::config::Config;
use crate::agents::asking::{Askable, SYSTEM, Setup, option};
use crate::facts;

/// Each of these brings tools, or runs the user's programs.
const FEATURES: [&str; 11] = [
    "shell_tool",
    "hooks",
    "view_image",
    "multi_agent",
    "apps",
    "plugins",
    "browser_use",
    "computer_use",
    "image_generation",
    "goals",
    "sleep_tool",
];

impl Askable for Codex {
    fn program(&self) -> &'static str {
        "codex"
    }

    /// A model's own entry in the catalogue gives it `apply_patch`, so a catalogue of ours takes its place.
    fn prepare(&self, setup: &Setup, command: &mut Command) -> io::Result<()> {
        let config = Config::read(setup.places, None).table;
        let model = setup.model.or(config.get("model").and_then(|model| model.as_str()));
        let model = model.ok_or_else(|| io::Error::other(facts::ask_codex_no_model()))?;
        let entry = json!({
            "slug": model, "display_name": model, "base_instructions": SYSTEM, "shell_type": "disabled",
            "supported_reasoning_levels": [], "visibility": "list", "supported_in_api": true, "priority": 0,
            "support_verbosity": false, "supports_reasoning_summaries": false, "supports_parallel_tool_calls": false,
            "truncation_policy": { "mode": "tokens", "limit": 10_000 }, "experimental_supported_tools": [],
        });
        let catalogue = setup.folder.join("models.json");
        std::fs::write(&catalogue, json!({ "models": [entry] }).to_string())?;
        let servers =
            config.get("mcp_servers").and_then(|servers| servers.as_table()).into_iter().flatten();
        let settings =
            ["web_search=disabled".into(), format!("model_catalog_json={}", catalogue.display())]
                .into_iter()
                .chain(FEATURES.map(|feature| format!("features.{feature}=false")))
                .chain(servers.map(|(name, _)| format!("mcp_servers.{name}.enabled=false")))
                .chain(setup.provider.map(|provider| format!("model_provider={provider}")));
        command
            .args(["exec", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only"])
            .args(option("--model", Some(model)))
            .args(settings.flat_map(|setting| ["-c".into(), setting]))
            .arg("-");
        Ok(())
    }
}
