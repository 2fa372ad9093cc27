//! Where Claude Code keeps its files.

use std::path::PathBuf;

use unicode_normalization::UnicodeNormalization;

use crate::settings::Settings;
use crate::{Places, System};

pub(super) const VARIABLE: &str = "CLAUDE_CONFIG_DIR";

pub(crate) trait Folders {
    /// Its config folder.
    fn claude(&self) -> PathBuf;
    /// Where an organisation puts files for it.
    fn managed(&self) -> PathBuf;
}

impl Folders for Places {
    fn claude(&self) -> PathBuf {
        named(self).unwrap_or_else(|| self.home.join(".claude"))
    }

    fn managed(&self) -> PathBuf {
        self.system.join(if self.os == System::Linux { "claude-code" } else { "ClaudeCode" })
    }
}

/// An app that no shell started lacks the variable, so the user can name the folder in its settings.
pub(super) fn named(places: &Places) -> Option<PathBuf> {
    places
        .variable(VARIABLE)
        .map(PathBuf::from)
        .or_else(|| Settings::load(places).ok()?.claude_folder)
}

/// The desktop app gives each Cowork session a config folder of its own.
pub(super) fn of_cowork(places: &Places) -> impl Iterator<Item = PathBuf> {
    let apps = [".config", "Library/Application Support", "AppData/Roaming"];
    // Installed from the Microsoft Store, it has a private copy of the last.
    let packages =
        places.home.join("AppData/Local/Packages").read_dir().into_iter().flatten().flatten();
    let private = packages
        .filter(|package| package.file_name().to_string_lossy().starts_with("Claude_"))
        .map(|package| package.path().join("LocalCache/Roaming"));
    let dirs = (apps.map(|apps| places.home.join(apps)).into_iter().chain(private))
        .map(|apps| apps.join("Claude/local-agent-mode-sessions"));
    // An organisation, an account, a session.
    let sessions = dirs.flat_map(|dir| walkdir::WalkDir::new(dir).min_depth(3).max_depth(3));
    sessions.flatten().map(|session| session.path().join(".claude"))
}

/// What Claude Code calls a project's folder: a dash for each UTF-16 unit that is no letter or
/// digit, and past 200 of them a hash of the whole path.
pub(crate) fn folder_name(path: &str) -> String {
    let units: Vec<u16> = path.nfc().collect::<String>().encode_utf16().collect();
    let plain = |unit: &u16| {
        u8::try_from(*unit).ok().filter(u8::is_ascii_alphanumeric).map_or('-', char::from)
    };
    let name: String = units.iter().take(200).map(plain).collect();
    if units.len() <= 200 {
        return name;
    }
    let hash =
        units.iter().fold(0i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(i32::from(*unit)));
    let rests = std::iter::successors(Some(hash.unsigned_abs()), |rest| {
        Some(rest / 36).filter(|rest| *rest > 0)
    });
    let digits: Vec<char> = rests.filter_map(|rest| char::from_digit(rest % 36, 36)).collect();
    format!("{name}-{}", digits.into_iter().rev().collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folder_names_are_the_clients() {
        assert_eq!(
            [r"C:\x", "/a/my_app/.x", "/🙂"].map(folder_name),
            ["C--x", "-a-my-app--x", "---"]
        );
        assert!(folder_name(&format!("{}a", "\0".repeat(200))).ends_with("--2p"));
    }
}
