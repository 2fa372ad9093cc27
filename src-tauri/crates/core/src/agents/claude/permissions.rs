//! Claude Code's `deny` and `ask` rules.

use std::path::Path;

use super::{Claude, Config};
use crate::Places;
use crate::agents::permissions::{Permissions, Target, UserRule};

impl Permissions for Claude {
    /// `Edit` covers every editing tool. In a project's settings one slash starts at its folder.
    fn own_rule(&self, target: &Target) -> Option<String> {
        Some(match target {
            Target::Command(words) => format!("Bash({words} *)"),
            Target::Edit(glob) => format!("Edit(/{glob})"),
            Target::Read(glob) => format!("Read(/{glob})"),
        })
    }

    fn user_rules(&self, places: &Places, project: &Path) -> Vec<UserRule> {
        let mut all = Vec::new();
        for (file, settings) in Config::read(places, Some(project)).files() {
            for (list, asks) in [("deny", false), ("ask", true)] {
                let rules = settings["permissions"][list].as_array().into_iter().flatten();
                let rule = |text: &str| UserRule { asks, text: text.into(), file: file.into() };
                all.extend(rules.filter_map(|one| one.as_str()).map(rule));
            }
        }
        all
    }
}
