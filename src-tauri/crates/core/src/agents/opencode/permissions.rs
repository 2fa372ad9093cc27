//! OpenCode's permissions. In version 2 the plugin can have the user asked. In version 1 it adds rules
//! for the guarded commands as OpenCode starts, and says with each call which those are.

use std::path::Path;

use serde_json::Value;

use super::OpenCode;
use crate::Places;
use crate::agents::hooking::Call;
use crate::agents::permissions::{Asker, CommandGuard, Permissions, UserRule};
use crate::memory::Files;

impl Permissions for OpenCode {
    fn user_rules(&self, places: &Places, project: &Path) -> Vec<UserRule> {
        let mut all = Vec::new();
        for folder in [&super::folder(places, "XDG_CONFIG_HOME", ".config"), project] {
            for file in ["opencode.json", "opencode.jsonc"].map(|name| folder.join(name)) {
                let settings = Files::new(places, folder).settings(&file);
                let mut add = |text: String, effect: &Value| {
                    let rule = UserRule { asks: effect == "ask", text, file: file.clone() };
                    all.extend((effect == "ask" || effect == "deny").then_some(rule));
                };
                for (tool, effect) in settings["permission"].as_object().into_iter().flatten() {
                    add(tool.clone(), effect);
                    for (pattern, effect) in effect.as_object().into_iter().flatten() {
                        add(format!("{tool} {pattern}"), effect);
                    }
                }
                for rule in settings["permissions"].as_array().into_iter().flatten() {
                    let [action, what] =
                        ["action", "resource"].map(|key| rule[key].as_str().unwrap_or("*"));
                    add(format!("{action} {what}"), &rule["effect"]);
                }
            }
        }
        all
    }

    fn always_asks(&self) -> bool {
        false
    }

    fn asker(&self, _places: &Places, call: &Call, guard: Option<CommandGuard>) -> Asker {
        let mut with_rule = call.input["asks_about"].as_array().into_iter().flatten();
        if call.input["can_ask"] == true {
            Asker::Hook
        } else if guard
            .is_some_and(|guard| guard.is_plain && with_rule.any(|one| one == guard.words))
        {
            Asker::OwnRule
        } else {
            Asker::Nobody
        }
    }
}
