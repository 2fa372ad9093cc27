//! The instruction files that OpenCode loads.

use std::path::{Path, PathBuf};

use crate::memory::{FileKind, Files, Memory, glob_set};
use crate::{Places, facts};

pub(super) const NAMES: [&str; 3] = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];

pub(super) fn files(places: &Places, folder: &Path, subfolders: &[PathBuf]) -> Memory {
    let mut files = Files::new(places, folder);
    let (folders, config) = (files.folders(), super::folder(places, "XDG_CONFIG_HOME", ".config"));
    // Of the first name that occurs at all, every file loads.
    let chosen = NAMES.iter().find(|name| folders.iter().any(|dir| dir.join(name).exists()));
    for (dir, name) in
        folders.iter().rev().flat_map(|dir| NAMES.iter().map(move |name| (dir, name)))
    {
        if let Some((file, chosen)) = files
            .add(&dir.join(name), files.kind_in(dir))
            .zip(chosen.filter(|chosen| *chosen != name))
        {
            file.never(facts::memory_replaced(*chosen));
        }
    }
    let own = places
        .variable("OPENCODE_CONFIG_DIR")
        .map(PathBuf::from)
        .into_iter()
        .chain([config.clone()]);
    files.first_of(
        own.map(|dir| dir.join("AGENTS.md")).chain([places.home.join(".claude/CLAUDE.md")]),
        FileKind::User,
    );
    for path in [config]
        .iter()
        .chain(&folders)
        .flat_map(|dir| ["opencode.json", "opencode.jsonc"].map(|name| dir.join(name)))
    {
        let settings = files.settings(&path);
        // Version 2 has them one level down.
        let servers = (settings["mcp"]["servers"].as_object().or(settings["mcp"].as_object()))
            .into_iter()
            .flatten()
            .filter(|(_, server)| server["enabled"] != false && server["disabled"] != true);
        files.memory.servers.extend(servers.map(|(name, _)| name.clone()));
        for name in settings["instructions"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|name| name.as_str())
        {
            matching(name, &path).iter().for_each(|name| files.import(name, &path));
        }
    }
    for dir in subfolders {
        files.first_of(NAMES.map(|name| dir.join(name)), FileKind::Nested);
    }
    files.memory
}

/// A name itself, or the files beside `settings` that it matches as a glob.
fn matching(name: &str, settings: &Path) -> Vec<String> {
    let Some(folder) = settings.parent().filter(|_| name.contains('*')) else {
        return vec![name.into()];
    };
    let globs = glob_set([name].into_iter());
    let found = ignore::WalkBuilder::new(folder)
        .hidden(false)
        .sort_by_file_name(Ord::cmp)
        .build()
        .flatten();
    let below = found.filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_owned()));
    below.filter(|path| globs.is_match(path)).map(|path| path.to_string_lossy().into()).collect()
}
