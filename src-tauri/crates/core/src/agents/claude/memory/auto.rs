//! The auto memory: what the assistant has noted about a repository.

use std::path::Path;

use serde_json::Value;

use super::config::Layer;
use super::loader::{Loader, markdown_below};
use crate::agents::claude::{Folders, folder_name};
use crate::memory::FileKind;
use crate::paths::real;
use crate::repository::Repository;
use crate::{Text, facts};

const INDEX_LINES: usize = 200;
const INDEX_BYTES: usize = 25_000;

impl Loader<'_> {
    pub fn auto_memory(&mut self) {
        let repository = Repository::around(self.folder);
        let root = repository.as_ref().map_or(self.folder, Repository::main_checkout);
        // A repository must not be able to put the user's other files on the screen.
        let is_inside = |path: &&str| real(Path::new(path)).starts_with(root);
        let moved =
            self.config.get("/autoMemoryDirectory").and_then(Value::as_str).filter(is_inside);
        let moved = moved.or(self
            .config
            .get_in("/autoMemoryDirectory", |layer| layer != Layer::Project)
            .and_then(Value::as_str));
        let folder = match moved.map(|path| {
            path.strip_prefix("~/").map_or(path.into(), |rest| self.places.home.join(rest))
        }) {
            Some(folder) if Path::is_absolute(&folder) => folder,
            _ => self
                .places
                .claude()
                .join("projects")
                .join(folder_name(&root.to_string_lossy()))
                .join("memory"),
        };
        let off = !self.rules.has_auto_memory
            || self.config.get("/autoMemoryEnabled") == Some(&Value::Bool(false))
            || self.config.is_on("CLAUDE_CODE_DISABLE_AUTO_MEMORY");
        let index = folder.join("MEMORY.md");
        let topics = markdown_below(&folder).into_iter().filter(|path| *path != index);
        for path in [index.clone()].into_iter().chain(topics) {
            let Some(mut source) = self.read(&path) else { continue };
            let mut file = if path == index {
                source.cut_after(INDEX_LINES, INDEX_BYTES);
                let reason = facts::memory_auto();
                self.file(&path, FileKind::AutoMemory, reason, source)
            } else {
                let mut file = self.file(&path, FileKind::Topic, Text::default(), source);
                file.on_demand(facts::memory_topic(), None);
                file
            };
            file.label =
                format!("memory/{}", path.strip_prefix(&folder).unwrap_or(&path).display());
            if off {
                file.never(facts::memory_auto_off());
            }
            self.files.push(file);
        }
    }
}
