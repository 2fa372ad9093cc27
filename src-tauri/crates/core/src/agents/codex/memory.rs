//! Codex's chain of AGENTS.md files: the user's, then one for each folder from the project's root down.

use std::path::Path;

use super::config::Config;
use crate::memory::{FileKind, Memory, MemoryFile, Source};
use crate::{Places, Text, facts};

const USUAL_BUDGET: usize = 32 << 10;

pub(super) fn chain(places: &Places, folder: &Path) -> Memory {
    let mut memory = Memory { folder: folder.to_owned(), ..Memory::default() };
    let home = super::home(places);
    let Config { table: config, broken, .. } = Config::read(places, Some(folder));
    memory.files.extend(broken.iter().map(|path| {
        let source = Source::refused(facts::memory_bad_toml());
        MemoryFile::new(path, places, folder, FileKind::Settings, Text::default(), source)
    }));
    let list = |key: &str| {
        Some(
            config.get(key)?.as_array()?.iter().filter_map(toml::Value::as_str).collect::<Vec<_>>(),
        )
    };
    memory.servers = config
        .get("mcp_servers")
        .and_then(toml::Value::as_table)
        .into_iter()
        .flatten()
        .filter(|(_, server)| server.get("enabled").and_then(toml::Value::as_bool) != Some(false))
        .map(|(name, _)| name.clone())
        .collect();
    let markers = list("project_root_markers").unwrap_or(vec![".git"]);
    let root = folder
        .ancestors()
        .find(|above| markers.iter().any(|marker| above.join(marker).exists()))
        .unwrap_or(folder);
    let mut folders: Vec<&Path> =
        folder.ancestors().take_while(|above| above.starts_with(root)).chain([&*home]).collect();
    folders.reverse();
    let names = [
        vec!["AGENTS.override.md", "AGENTS.md"],
        list("project_doc_fallback_filenames").unwrap_or_default(),
    ]
    .concat();
    let stated = config.get("project_doc_max_bytes").and_then(toml::Value::as_integer);
    let mut budget = stated.and_then(|bytes| usize::try_from(bytes).ok()).unwrap_or(USUAL_BUDGET);
    memory.expected.push(home.join("config.toml"));
    for dir in folders {
        memory.expected.extend(["AGENTS.override.md", "AGENTS.md"].map(|name| dir.join(name)));
        let found = names
            .iter()
            // A project's settings must not be able to name a file elsewhere.
            .filter(|name| Path::new(name).components().count() == 1)
            .map(|name| dir.join(name))
            .filter_map(|path| Some((Source::read(&path, false)?, path)))
            .filter(|(source, _)| {
                dir != home || source.refusal.is_some() || !source.raw.trim().is_empty()
            });
        for (rank, (read, path)) in found.enumerate() {
            let mut source = Source::plain(read.raw);
            (source.problems, source.refusal) = (read.problems, read.refusal);
            let (kind, reason) = match dir {
                _ if dir == home => (FileKind::User, facts::memory_user()),
                _ if dir == folder => (FileKind::Project, facts::memory_project()),
                _ => (FileKind::Ancestor, facts::memory_ancestor()),
            };
            let has_room = budget > 0 || kind == FileKind::User;
            if kind != FileKind::User && rank == 0 {
                source.cut_after(usize::MAX, budget);
                budget = budget.saturating_sub(source.raw.len());
            }
            let mut file = MemoryFile::new(&path, places, folder, kind, reason, source);
            if rank > 0 {
                file.never(facts::memory_one_for_each_folder());
            } else if !has_room {
                file.never(facts::memory_no_room());
            }
            memory.files.push(file);
        }
    }
    memory
}
