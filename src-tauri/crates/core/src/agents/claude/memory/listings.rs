//! Skills, commands and agents. Only a line about each is sent until it is used.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::config::is_true;
use super::loader::{Loader, markdown_below};
use crate::agents::claude::Folders;
use crate::facts;
use crate::memory::{FileKind, Loads, tidy};
use crate::repository::Repository;

/// In characters, for a description with its `when_to_use`.
const LONGEST_DESCRIPTION: usize = 1536;

impl Loader<'_> {
    pub(super) fn listings(&mut self) {
        let root = Repository::around(self.folder)
            .map_or(self.folder.to_owned(), |repository| repository.checkout);
        let upwards = self.folder.ancestors().take_while(|folder| folder.starts_with(&root));
        let project: Vec<PathBuf> = upwards.map(|folder| folder.join(".claude")).collect();
        let (managed, user, plugins) =
            ([self.places.managed().join(".claude")], [self.places.claude()], self.plugins());
        // Of two with one name, the user's skill wins, and the project's agent.
        for (kind, own) in [
            (FileKind::Skill, [&managed[..], &user, &project].concat()),
            (FileKind::Agent, [&managed[..], &project, &user].concat()),
        ] {
            let mut names = FxHashSet::default();
            for path in own.iter().flat_map(|root| definitions(root, kind, &Value::Null)) {
                self.add_listed(&path, kind, "", &mut names);
            }
            for (name, root) in &plugins {
                let manifest = self.config.json(&root.join(".claude-plugin/plugin.json"));
                for path in definitions(root, kind, &manifest) {
                    self.add_listed(&path, kind, &format!("{name}:"), &mut names);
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
        let by_hand = source.value("disable-model-invocation").is_some_and(is_true);
        let is_unnamed = kind == FileKind::Agent
            && prefix.is_empty()
            && ["name", "description"].iter().any(|key| source.value(key).is_none());
        let reason =
            if kind == FileKind::Skill { facts::memory_skill() } else { facts::memory_subagent() };
        let mut file = self.file(path, kind, reason, source);
        file.returns &= kind == FileKind::Agent || self.rules.relists_skills;
        let setting = self
            .config
            .all("skillOverrides")
            .find_map(|overrides| overrides[&name].as_str())
            .filter(|_| kind == FileKind::Skill && prefix.is_empty());
        if is_unnamed {
            file.never(facts::memory_subagent_unnamed());
        } else if !names.insert(format!("{}{name}", subfolder_of_command(path))) {
            file.never(facts::memory_name_taken(&name));
        } else if setting == Some("off") {
            file.never(facts::memory_skill_off());
        } else if by_hand || setting == Some("user-invocable-only") {
            file.on_demand(facts::memory_by_hand(), None);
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
    fn plugins(&mut self) -> Vec<(String, PathBuf)> {
        let register =
            self.config.json(&self.places.claude().join("plugins/installed_plugins.json"));
        let mut ids: Vec<(&String, &Value)> =
            self.config.all("enabledPlugins").filter_map(Value::as_object).flatten().collect();
        ids.sort_by_key(|(id, _)| *id);
        ids.dedup_by_key(|(id, _)| *id);
        let installed = |id: &str| {
            let (name, market) =
                id.split_once('@').filter(|_| !id.contains(['/', '\\']) && !id.contains(".."))?;
            let is_here = |entry: &&Value| {
                entry["projectPath"].as_str().is_none_or(|path| self.folder.starts_with(path))
            };
            let entries = register["plugins"][id].as_array().into_iter().flatten().filter(is_here);
            let entry = entries.max_by_key(|entry| entry["projectPath"].is_string());
            if let Some(path) = entry
                .and_then(|entry| entry["installPath"].as_str())
                .map(Path::new)
                .filter(|path| path.is_dir())
            {
                return Some((name.to_owned(), path.to_owned()));
            }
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
                .filter(|version| !version.path().join(".orphaned_at").exists())
                .max_by_key(|version| {
                    version.metadata().and_then(|metadata| metadata.modified()).ok()
                })?;
            Some((name.to_owned(), newest.path()))
        };
        ids.into_iter().filter(|(_, on)| **on == true).filter_map(|(id, _)| installed(id)).collect()
    }
}

/// It is a part of the command's name, as in `api:review`. Empty for anything else.
fn subfolder_of_command(path: &Path) -> String {
    let commands = path.ancestors().find(|above| above.ends_with("commands"));
    let below = commands.and_then(|commands| path.parent()?.strip_prefix(commands).ok());
    let below = below.filter(|_| !path.ends_with("SKILL.md")).into_iter().flatten();
    below.map(|folder| format!("{}:", folder.to_string_lossy())).collect()
}

/// In a plugin's manifest `skills` adds folders, and `agents` and `commands` replace the usual ones.
fn definitions(root: &Path, kind: FileKind, manifest: &Value) -> Vec<PathBuf> {
    let named = |key: &str| -> Vec<PathBuf> {
        let listed =
            manifest[key].as_array().map_or(std::slice::from_ref(&manifest[key]), Vec::as_slice);
        listed
            .iter()
            .filter_map(Value::as_str)
            .map(|path| tidy(&root.join(path)))
            .filter(|path| path.starts_with(root))
            .collect()
    };
    let markdown = |key: &str| -> Vec<PathBuf> {
        let places = if manifest[key].is_null() { vec![root.join(key)] } else { named(key) };
        places
            .into_iter()
            .flat_map(|path| if path.is_file() { vec![path] } else { markdown_below(&path) })
            .collect()
    };
    if kind == FileKind::Agent {
        return markdown("agents");
    }
    let dirs = [root.join("skills")].into_iter().chain(named("skills"));
    let folders = dirs.flat_map(|dir| dir.read_dir()).flatten().flatten().map(|entry| entry.path());
    let mut skills: Vec<PathBuf> = folders
        .chain(named("skills"))
        .map(|folder| folder.join("SKILL.md"))
        .filter(|path| path.symlink_metadata().is_ok())
        .collect();
    skills.sort();
    skills.extend(markdown("commands"));
    skills
}
