//! Paths as transcripts record them. They may come from another platform, so they stay strings.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

fn is_windows(path: &str) -> bool {
    let bytes = path.as_bytes();
    path.starts_with("\\\\")
        || bytes.len() > 1 && bytes[1] == b':' && bytes[0].is_ascii_alphabetic()
}

/// Whether it may be on this machine. Asking for a share would be a request over the network.
pub(crate) fn is_local(path: &str) -> bool {
    Path::new(path).is_absolute() && !path.starts_with(r"\\")
}

/// Where the links in a path of this machine lead; the path itself if it does not exist.
pub(crate) fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// One spelling for one folder: composed Unicode, the platform's separator, none at the end.
pub(crate) fn normalise(path: &str) -> String {
    let path = path.strip_prefix(r"\\?\").unwrap_or(path);
    let windows = is_windows(path);
    let separator = if windows { "\\" } else { "/" };
    let root = match (windows, path.starts_with(['/', '\\'])) {
        (true, true) => r"\\",
        (false, true) => "/",
        _ => "",
    };
    let parts = path.split(|c| c == '/' || windows && c == '\\');
    let parts: Vec<&str> = parts.filter(|part| !matches!(*part, "" | ".")).collect();
    let mut out: String = root.chars().chain(parts.join(separator).nfc()).collect();
    if windows && root.is_empty() {
        out[..1].make_ascii_uppercase();
    }
    out
}

/// `/mnt/c/shop` for `C:\shop`, and the other way round.
pub(crate) fn across_wsl(path: &str) -> Option<String> {
    let path = normalise(path);
    match path.strip_prefix("/mnt/").map(|rest| rest.split_once('/').unwrap_or((rest, ""))) {
        Some((drive, rest)) => (drive.len() == 1).then(|| normalise(&format!("{drive}:/{rest}"))),
        None => {
            let (drive, rest) = path.split_once(':').filter(|_| is_windows(&path))?;
            Some(format!("/mnt/{}{}", drive.to_lowercase(), rest.replace('\\', "/")))
        }
    }
}

/// Equal for two spellings of one path. Windows ignores case.
pub(crate) fn identity(path: &str) -> String {
    let path = normalise(path);
    if is_windows(&path) { path.to_lowercase() } else { path }
}

/// `path` relative to `folder` with forward slashes, empty for the folder itself.
pub(crate) fn below(path: &str, folder: &str) -> Option<String> {
    let (path, folder) = (normalise(path), normalise(folder));
    let (start, rest) = path.split_at_checked(folder.len())?;
    let windows = is_windows(&folder);
    let same = start == folder || windows && start.to_lowercase() == folder.to_lowercase();
    let whole = rest.is_empty() || rest.starts_with(['/', '\\']) || folder == "/";
    (same && whole).then(|| {
        let rest = rest.trim_start_matches(['/', '\\']);
        if windows { rest.replace('\\', "/") } else { rest.to_owned() }
    })
}

/// The shortest spelling that a reader in `cwd` would understand.
pub(crate) fn shorten(path: &str, cwd: &str) -> String {
    if let Some(rest) = below(path, cwd).filter(|rest| !rest.is_empty() && !cwd.is_empty()) {
        return rest;
    }
    let parts: Vec<&str> = path.split(['/', '\\']).collect();
    match parts[..] {
        [_, "home" | "Users", _, _, ..] => format!("~/{}", parts[3..].join("/")),
        _ => path.to_owned(),
    }
}

/// The last part of a path of any platform.
pub(crate) fn file_name(path: &str) -> &str {
    let mut parts = path.rsplit(['/', '\\']);
    parts.find(|part| !part.is_empty()).unwrap_or(path)
}

/// With all folders above it. The new ones are open to the user alone.
pub(crate) fn create_private_folder(folder: &Path) -> crate::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    crate::error::At::at(builder.recursive(true).create(folder), folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_folder_has_one_spelling() {
        assert_eq!(normalise("/a//b/./c/"), "/a/b/c");
        assert_eq!(normalise("c:/Users/x/"), r"C:\Users\x");
        assert_eq!(normalise("/cafe\u{301}"), "/café");
        assert_eq!(identity(r"C:\Shop"), identity("c:/shop/"));
        assert_ne!(identity("/Shop"), identity("/shop"));
    }

    #[test]
    fn a_sibling_with_a_longer_name_is_not_below() {
        assert_eq!(below("/a/shop2/x", "/a/shop"), None);
        assert_eq!(below("/a/shop", "/a/shop/").as_deref(), Some(""));
        assert_eq!(below(r"c:\A\src\x.rs", r"C:\a").as_deref(), Some("src/x.rs"));
    }

    #[test]
    fn paths_shorten_to_the_project_or_the_home() {
        assert_eq!(shorten("/home/u/shop/a.ts", "/home/u/shop"), "a.ts");
        assert_eq!(shorten(r"C:\Users\u\.claude\x.md", r"D:\shop"), "~/.claude/x.md");
        assert_eq!(shorten("/etc/hosts", "/home/u/shop"), "/etc/hosts");
    }

    #[test]
    fn a_drive_is_a_mount_under_wsl() {
        let twins =
            [r"C:\work\shop", "/mnt/c/work/shop", "/mnt/data/shop", "/shop"].map(across_wsl);
        assert_eq!(
            twins,
            [Some("/mnt/c/work/shop".into()), Some(r"C:\work\shop".into()), None, None]
        );
    }
}
