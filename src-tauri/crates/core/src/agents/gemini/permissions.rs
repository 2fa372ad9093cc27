//! Gemini CLI's policies.

use std::path::Path;

use toml::{Table, Value};

use super::Gemini;
use crate::Places;
use crate::agents::permissions::{Permissions, UserRule, files_in};

impl Permissions for Gemini {
    fn user_rules(&self, places: &Places, project: &Path) -> Vec<UserRule> {
        let folders = [super::home(places), project.join(".gemini")];
        let mut all = Vec::new();
        for (file, text) in folders.iter().flat_map(|one| files_in(&one.join("policies"), "toml")) {
            let table: Table = text.parse().unwrap_or_default();
            let rule = |rule: &Value| {
                let decision = rule.get("decision")?.as_str().filter(|one| *one != "allow")?;
                let names = ["mcpName", "toolName", "commandPrefix", "commandRegex", "argsPattern"];
                let values = names.into_iter().filter_map(|name| rule.get(name));
                let each = values.flat_map(|one| {
                    one.as_array().map_or(std::slice::from_ref(one), Vec::as_slice)
                });
                let text = each.filter_map(Value::as_str).collect::<Vec<_>>().join(" ");
                Some(UserRule { asks: decision == "ask_user", text, file: file.clone() })
            };
            all.extend(
                table.get("rule").and_then(Value::as_array).into_iter().flatten().filter_map(rule),
            );
        }
        all
    }
}
