//! Codex's rules for commands. They can ask, which its hooks cannot. But they miss a command that is
//! not written plainly, so the hook refuses whatever it is not sure that a rule will ask about.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use regex::Regex;
use serde_json::{Value, json};

use super::Codex;
use super::config::Config;
use crate::Places;
use crate::agents::hooking::Call;
use crate::agents::permissions::{Asker, CommandGuard, Permissions, RuleFile, UserRule, files_in};
use crate::transcript::Source;

const OURS: &str = "# Written by `ctxscope guard add`, and removed by `ctxscope guard remove`.";

static RULE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^prefix_rule\(\s*pattern\s*=\s*\[([^)]*?)\]\s*,[^)]*?decision\s*=\s*"(prompt|forbidden)""#)
        .expect("valid pattern")
});

fn rules_in(project: &Path) -> PathBuf {
    project.join(".codex/rules")
}

impl Permissions for Codex {
    fn rule_file(&self, project: &Path, words: &str, asks: bool) -> Option<RuleFile> {
        let pattern = json!(words.split(' ').collect::<Vec<_>>());
        let decision = if asks { "prompt" } else { "forbidden" };
        Some(RuleFile {
            path: rules_in(project)
                .join(format!("ctxscope-{}.rules", &crate::text::digest(words)[..8])),
            text: format!("{OURS}\nprefix_rule(pattern={pattern}, decision=\"{decision}\")\n"),
        })
    }

    fn user_rules(&self, places: &Places, project: &Path) -> Vec<UserRule> {
        let folders = [super::home(places).join("rules"), rules_in(project)];
        let files = folders.iter().flat_map(|folder| files_in(folder, "rules"));
        let mut all = Vec::new();
        for (file, text) in files.filter(|(_, text)| !text.starts_with(OURS)) {
            all.extend(RULE.captures_iter(&text).map(|rule| {
                UserRule {
                    asks: &rule[2] == "prompt",
                    text: rule[1]
                        .replace(['"', ','], " ")
                        .split_whitespace()
                        .collect::<Vec<_>>()
                        .join(" "),
                    file: file.clone(),
                }
            }));
        }
        all
    }

    fn always_asks(&self) -> bool {
        false
    }

    /// Codex reads a project's rules when a session starts, and only if the user trusts the project.
    fn asker(&self, places: &Places, call: &Call, guard: Option<CommandGuard>) -> Asker {
        let is_loaded = |guard: CommandGuard| {
            let file = self.rule_file(guard.project, guard.words, true)?;
            let written = file.path.metadata().ok()?.modified().ok()?;
            let is_whole = std::fs::read_to_string(&file.path).ok()? == file.text;
            let folders = Config::read(places, Some(call.input["cwd"].as_str()?.as_ref())).trusted;
            let is_trusted = folders.iter().any(|folder| folder == guard.project);
            Some(is_whole && is_trusted && written < started(&call.session.path)?)
        };
        match guard.filter(|guard| guard.is_plain).and_then(is_loaded) {
            Some(true) => Asker::OwnRule,
            Some(false) | None => Asker::Nobody,
        }
    }
}

fn started(rollout: &Path) -> Option<SystemTime> {
    let start = Source::open(rollout).ok()?.start(1 << 18);
    let first: Value = serde_json::Deserializer::from_slice(&start).into_iter().next()?.ok()?;
    Some(first["payload"]["timestamp"].as_str()?.parse::<jiff::Timestamp>().ok()?.into())
}
