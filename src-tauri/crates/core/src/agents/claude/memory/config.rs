//! The client's settings, as far as they bear on loading. These files hold secrets, so only the
//! values asked for leave this module, and an error gives a position, never the text there.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::agents::claude::Folders;
use crate::repository::Repository;
use crate::{Places, Text, facts, paths};

const LARGEST: u64 = 64 << 20;

#[derive(Default)]
pub(crate) struct Config {
    /// The strongest first.
    layers: Vec<(Layer, PathBuf, Value)>,
    places: Option<Places>,
    /// The files that could not be used, and why.
    pub(super) broken: Vec<(PathBuf, Text)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Managed,
    Project,
    User,
}

/// What the client keeps about a project outside its settings.
pub(super) struct ProjectState {
    pub servers: Vec<String>,
    pub imports_approved: bool,
}

pub(super) fn is_true(word: &str) -> bool {
    ["1", "true", "yes", "on"].contains(&&*word.trim().to_lowercase())
}

impl Config {
    /// The managed and the user's settings, and those of a project if one is given.
    pub fn read(places: &Places, folder: Option<&Path>) -> Self {
        let mut config = Self { places: Some(places.clone()), ..Self::default() };
        // Also from a subfolder or a worktree, the local file is that of the main checkout.
        let shared = folder
            .and_then(Repository::around)
            .filter(|_| places.os != crate::System::Windows)
            .map(|repository| {
                (Layer::Project, repository.main_checkout().join(".claude/settings.local.json"))
            });
        let project = folder.into_iter().flat_map(|folder| {
            ["settings.local.json", "settings.json"]
                .map(|name| (Layer::Project, folder.join(".claude").join(name)))
        });
        let managed = [(Layer::Managed, places.managed().join("managed-settings.json"))];
        for (layer, path) in managed
            .into_iter()
            .chain(shared)
            .chain(project)
            .chain([(Layer::User, places.claude().join("settings.json"))])
        {
            if config.files().all(|(known, _)| known != path) {
                let value = config.json(&path);
                config.layers.push((layer, path, value));
            }
        }
        config
    }

    /// Null where the file is missing or broken.
    pub(super) fn json(&mut self, path: &Path) -> Value {
        let Ok(metadata) = path.metadata() else { return Value::Null };
        let bytes = match metadata.is_file() && metadata.len() <= LARGEST {
            true => std::fs::read(path)
                .map_err(|error| facts::memory_unreadable(crate::error::io_cause(&error))),
            false => Err(facts::memory_not_a_small_file()),
        };
        let parsed = bytes.and_then(|bytes| match crate::text::decode(&bytes) {
            text if text.trim().is_empty() => Ok(Value::Null),
            text => serde_json::from_str(&text)
                .map_err(|error| facts::memory_bad_json_at(error.line(), error.column())),
        });
        parsed.unwrap_or_else(|cause| {
            if self.broken.iter().all(|(known, _)| known != path) {
                self.broken.push((path.to_owned(), cause));
            }
            Value::Null
        })
    }

    /// The strongest value at a JSON pointer.
    pub fn get(&self, pointer: &str) -> Option<&Value> {
        self.get_in(pointer, |_| true)
    }

    pub(super) fn get_in(&self, pointer: &str, counts: impl Fn(Layer) -> bool) -> Option<&Value> {
        self.layers
            .iter()
            .filter(|(layer, ..)| counts(*layer))
            .find_map(|(.., value)| value.pointer(pointer))
    }

    /// The value under a key in every layer.
    pub(super) fn all(&self, key: &str) -> impl Iterator<Item = &Value> {
        self.layers.iter().filter_map(move |(.., value)| value.get(key))
    }

    /// From the settings' `env`, or else from our own environment.
    pub fn variable(&self, name: &str) -> Option<String> {
        match self.get(&format!("/env/{name}")) {
            Some(value) => Some(value.as_str().map_or_else(|| value.to_string(), String::from)),
            None => Some(self.places.as_ref()?.variable(name)?.to_string_lossy().into()),
        }
    }

    pub fn is_on(&self, variable: &str) -> bool {
        self.variable(variable).is_some_and(|value| is_true(&value))
    }

    /// Each file with its settings.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &Value)> {
        self.layers.iter().map(|(_, path, value)| (&**path, value))
    }

    /// The strongest file that names ctxscope's plugin, if it turns that on.
    pub fn our_plugin(&self) -> Option<&Path> {
        let state = |settings: &Value| {
            let mut plugins = settings["enabledPlugins"].as_object()?.iter();
            plugins.find(|(id, _)| id.starts_with("ctxscope@")).map(|(_, on)| *on == true)
        };
        self.files().find_map(|(path, settings)| Some(state(settings)?.then_some(path)))?
    }

    /// Apart from the plugin's.
    pub fn has_our_server(&mut self, places: &Places, folder: Option<&Path>) -> bool {
        let state = self.project_state(places, folder.unwrap_or(&places.home));
        state.servers.iter().any(|name| name.contains("ctxscope"))
    }

    pub(super) fn project_state(&mut self, places: &Places, folder: &Path) -> ProjectState {
        let inside = places.claude().join(".claude.json");
        let state = self.json(&if inside.exists() {
            inside
        } else {
            places.claude().with_file_name(".claude.json")
        });
        let name = paths::identity(&folder.to_string_lossy());
        let projects = state["projects"].as_object().into_iter().flatten();
        let own = projects
            .filter(|(path, _)| paths::identity(path) == name)
            .map(|(_, value)| value)
            .next()
            .unwrap_or(&Value::Null);
        let files = [
            self.json(&folder.join(".mcp.json")),
            self.json(&places.managed().join("managed-mcp.json")),
        ];
        let dirs = files.iter().chain([own, &state]);
        let mut servers: Vec<String> = dirs
            .filter_map(|dir| dir["mcpServers"].as_object())
            .flat_map(|servers| servers.keys().cloned())
            .collect();
        let lists = self
            .all("disabledMcpjsonServers")
            .chain([&own["disabledMcpServers"], &own["disabledMcpjsonServers"]]);
        let off: Vec<&Value> = lists.filter_map(Value::as_array).flatten().collect();
        servers.retain(|name| !off.iter().any(|off| *off == name));
        servers.sort();
        servers.dedup();
        ProjectState {
            servers,
            imports_approved: own["hasClaudeMdExternalIncludesApproved"] == true,
        }
    }
}
