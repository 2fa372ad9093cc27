//! Codex's config.toml: the user's, and over it those of a project that the user trusts.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use crate::Places;
use crate::memory::Source;

#[derive(Default)]
pub(super) struct Config {
    pub table: Table,
    /// Files that are not valid TOML.
    pub broken: Vec<PathBuf>,
    /// The project's folders whose `.codex` Codex reads.
    pub trusted: Vec<PathBuf>,
}

impl Config {
    pub fn read(places: &Places, folder: Option<&Path>) -> Self {
        let mut config = Self::default();
        config.add(super::home(places).join("config.toml"));
        let above: Vec<&Path> = folder.into_iter().flat_map(Path::ancestors).collect();
        let trust = |(at, above): (usize, &&Path)| {
            let project = config.table.get("projects")?.get(above.to_str()?)?;
            Some((at, project.get("trust_level")?.as_str()? == "trusted"))
        };
        if let Some((project, true)) = above.iter().enumerate().find_map(trust) {
            // The nearest folder has the last word.
            for folder in above[..=project].iter().rev() {
                config.add(folder.join(".codex/config.toml"));
                config.trusted.push(folder.into());
            }
        }
        config
    }

    fn add(&mut self, path: PathBuf) {
        let Some(source) = Source::read(&path, false) else { return };
        let Ok(table) = source.raw.parse::<Table>() else { return self.broken.push(path) };
        for (key, value) in table {
            match (self.table.get_mut(&key), value) {
                (Some(Value::Table(known)), Value::Table(more)) => known.extend(more),
                (_, value) => _ = self.table.insert(key, value),
            }
        }
    }

    pub fn tokens(&self, key: &str) -> Option<u32> {
        self.table.get(key)?.as_integer()?.try_into().ok()
    }
}
