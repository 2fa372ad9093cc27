//! Skills, commands and agents. Only a line about each is sent until it is used.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::loader::{Loader, markdown_below};
use crate::agents::claude::Folders;
use crate::memory::{FileKind, Loads};
use crate::say;

/// In characters, for a description with its `when_to_use`.
const LONGEST_DESCRIPTION: usize = 1536;

impl Loader<'_> {
    pub(super) fn listings(&mut self) {
        let (user, project) = (self.places.claude(), self.folder.join(".claude"));
        let (managed, plugins) = (self.places.managed().join(".claude"), self.plugins());
        // Of two with one name, the user's skill wins, and the project's agent.
        for (kind, own) in [
            (FileKind::Skill, [&managed, &user, &project]),
            (FileKind::Agent, [&managed, &project, &user]),
        ] {
            let mut names = FxHashSet::default();
            let own = own.into_iter().map(|root| (root, String::new()));
            for (root, prefix) in
                own.chain(plugins.iter().map(|(name, root)| (root, format!("{name}:"))))
            {
                for path in definitions(root, kind) {
                    self.add_listed(&path, kind, &prefix, &mut names);
                }
            }
        }
    }

    fn add_listed(
        &mut self,
        path: &Path,
        kind: FileKind,
        prefix: &str,
        names: &mut FxHashSet<String>,
    ) {
        let Some(source) = self
            .read(path)
            .filter(|_| self.files.iter().all(|known| Path::new(&known.path) != path))
        else {
            return;
        };
        let named_after = if path.ends_with("SKILL.md") {
            path.parent().and_then(Path::file_name)
        } else {
            path.file_stem()
        };
        let name = format!(
            "{prefix}{}",
            source
                .value("name")
                .map_or_else(|| named_after.unwrap_or_default().to_string_lossy(), Into::into)
        );
        let body = source.loaded();
        let description =
            [source.value("description").or(body.lines().next()), source.value("when_to_use")];
        let description: String = description
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(LONGEST_DESCRIPTION)
            .collect();
        let by_hand = source.value("disable-model-invocation") == Some("true");
        let reason = match kind {
            FileKind::Skill => {
                say!("Its description is listed at start. The rest loads when it is used.")
            }
            _ => say!("Its description is listed at start. The rest goes only to the subagent."),
        };
        let mut file = self.file(path, kind, reason, source);
        file.returns &= kind == FileKind::Agent || self.rules.relists_skills;
        let setting = self
            .config
            .all("skillOverrides")
            .find_map(|overrides| overrides[&name].as_str())
            .filter(|_| kind == FileKind::Skill);
        if !names.insert(name.clone()) {
            file.never(say!("Another with the name {name} comes first.", name = name));
        } else if setting == Some("off") {
            file.never(say!("It is turned off in skillOverrides."));
        } else if by_hand {
            file.on_demand(say!("It is not listed, and loads only when you run it."), None);
        } else if file.loads == Loads::Start {
            file.text = if setting == Some("name-only") {
                format!("- {name}")
            } else {
                format!("- {name}: {description}")
            };
        }
        file.label = name;
        self.files.push(file);
    }

    /// The name and folder of each plugin that is turned on.
    fn plugins(&self) -> Vec<(String, PathBuf)> {
        let mut ids: Vec<(&String, &Value)> =
            self.config.all("enabledPlugins").filter_map(Value::as_object).flatten().collect();
        ids.sort_by_key(|(id, _)| *id);
        ids.dedup_by_key(|(id, _)| *id);
        let installed = |id: &str| {
            let (name, market) =
                id.split_once('@').filter(|_| !id.contains(['/', '\\']) && !id.contains(".."))?;
            let versions = self
                .places
                .claude()
                .join("plugins/cache")
                .join(market)
                .join(name)
                .read_dir()
                .ok()?;
            let newest = versions
                .flatten()
                .max_by_key(|version| version.metadata().and_then(|about| about.modified()).ok())?;
            Some((name.to_owned(), newest.path()))
        };
        ids.into_iter().filter(|(_, on)| **on == true).filter_map(|(id, _)| installed(id)).collect()
    }
}

fn definitions(root: &Path, kind: FileKind) -> Vec<PathBuf> {
    if kind == FileKind::Agent {
        return markdown_below(&root.join("agents"));
    }
    let mut skills: Vec<PathBuf> = root
        .join("skills")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path().join("SKILL.md"))
        .collect();
    skills.sort();
    skills.extend(markdown_below(&root.join("commands")));
    skills
}
