//! The folders that ctxscope reads and the ones it keeps its own files in.

use std::path::{Path, PathBuf};

#[derive(Debug, Clone)]
pub struct Places {
    pub home: PathBuf,
    /// Claude Code's config folder.
    pub claude: PathBuf,
    /// Where an organisation puts files for Claude Code.
    pub managed: PathBuf,
    pub codex: PathBuf,
    /// Ours: settings and whatever else the user stored.
    pub data: PathBuf,
    /// Ours, and safe to delete.
    pub cache: PathBuf,
}

impl Places {
    pub fn from_env() -> Self {
        let variable =
            |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let home = dirs::home_dir().unwrap_or_default();
        let usual = Self::under(&home);
        Self {
            claude: variable("CLAUDE_CONFIG_DIR").unwrap_or(usual.claude),
            codex: variable("CODEX_HOME").unwrap_or(usual.codex),
            managed: PathBuf::from(match std::env::consts::OS {
                "macos" => "/Library/Application Support/ClaudeCode",
                "windows" => r"C:\Program Files\ClaudeCode",
                _ => "/etc/claude-code",
            }),
            data: dirs::data_dir().map_or(usual.data, |dir| dir.join("ctxscope")),
            cache: dirs::cache_dir().map_or(usual.cache, |dir| dir.join("ctxscope")),
            home,
        }
    }

    /// Everything below one home folder, whatever the environment says.
    pub fn under(home: &Path) -> Self {
        Self {
            home: home.to_owned(),
            claude: home.join(".claude"),
            managed: home.join("managed"),
            codex: home.join(".codex"),
            data: home.join(".local/share/ctxscope"),
            cache: home.join(".cache/ctxscope"),
        }
    }
}
