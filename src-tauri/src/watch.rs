//! Tells which of some files and folders changed, whether or not they exist yet.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use notify::{Config, Event, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher};

const POLL_EVERY: Duration = Duration::from_secs(2);
/// File systems whose changes are made elsewhere, and never announced here.
const REMOTE: [&str; 9] =
    ["nfs", "nfs4", "cifs", "smb3", "9p", "drvfs", "fuse.sshfs", "vboxsf", "virtiofs"];

pub struct Watch {
    native: Option<RecommendedWatcher>,
    poller: Option<PollWatcher>,
    /// Each watched folder: whether all below it is watched too, and whether it is polled.
    folders: BTreeMap<PathBuf, (bool, bool)>,
    handler: Handler,
}

type Handler = std::sync::Arc<dyn Fn(notify::Result<Event>) + Send + Sync>;

impl Watch {
    /// `changed` gets the paths, or none if events were missed and anything may have changed.
    pub fn new(changed: impl Fn(Vec<PathBuf>) + Send + Sync + 'static) -> Self {
        let handler: Handler = std::sync::Arc::new(move |event| match event {
            // Our own reading shows up as access.
            Ok(event) if !event.kind.is_access() => changed(event.paths),
            _ => {}
        });
        let own = handler.clone();
        Self {
            native: notify::recommended_watcher(move |event| own(event)).ok(),
            poller: None,
            folders: BTreeMap::new(),
            handler,
        }
    }

    /// Watches these targets and no others. Call it again after a change: a missing folder may have come.
    pub fn aim(&mut self, targets: &BTreeSet<PathBuf>, always_poll: bool) {
        let mut wanted: BTreeMap<PathBuf, bool> = BTreeMap::new();
        for target in targets {
            // A file is watched through its folder, since editors replace files.
            if let Some(folder) = target.ancestors().find(|folder| folder.is_dir()) {
                *wanted.entry(folder.to_owned()).or_default() |= folder == target;
            }
        }
        let deep: Vec<PathBuf> =
            wanted.iter().filter(|(_, deep)| **deep).map(|(folder, _)| folder.clone()).collect();
        wanted.retain(|folder, _| {
            !deep.iter().any(|above| above != folder && folder.starts_with(above))
        });
        for (folder, (deep, polled)) in self.folders.clone() {
            if wanted.get(&folder) != Some(&deep) || always_poll && !polled {
                self.watcher(polled).map(|watcher| watcher.unwatch(&folder));
                self.folders.remove(&folder);
            }
        }
        for (folder, deep) in wanted {
            if !self.folders.contains_key(&folder) {
                let mode =
                    if deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
                let polled = always_poll
                    || is_remote(&folder)
                    || self
                        .watcher(false)
                        .is_none_or(|watcher| watcher.watch(&folder, mode).is_err());
                if polled {
                    self.watcher(true).map(|watcher| watcher.watch(&folder, mode));
                }
                self.folders.insert(folder, (deep, polled));
            }
        }
    }

    /// A folder that was deleted loses its watch, even if another takes its name at once.
    pub fn renew(&mut self, folder: &Path) {
        if self.folders.get(folder).is_some_and(|(_, polled)| !polled) {
            self.folders.remove(folder);
        }
    }

    pub fn polls(&self) -> bool {
        self.folders.values().any(|(_, polled)| *polled)
    }

    fn watcher(&mut self, polling: bool) -> Option<&mut dyn Watcher> {
        if !polling {
            return self.native.as_mut().map(|watcher| watcher as &mut dyn Watcher);
        }
        if self.poller.is_none() {
            let handler = self.handler.clone();
            self.poller = PollWatcher::new(
                move |event| handler(event),
                Config::default().with_poll_interval(POLL_EVERY),
            )
            .ok();
        }
        self.poller.as_mut().map(|watcher| watcher as &mut dyn Watcher)
    }
}

fn is_remote(folder: &Path) -> bool {
    let name = folder.to_string_lossy();
    let is_share = name.starts_with(r"\\") && !name.starts_with(r"\\?\")
        || cfg!(target_os = "macos") && name.starts_with("/Volumes/");
    let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    is_share
        || std::fs::read_to_string("/proc/mounts")
            .is_ok_and(|mounts| is_mounted_remotely(&real, &mounts))
}

fn is_mounted_remotely(folder: &Path, mounts: &str) -> bool {
    let mounts = mounts.lines().filter_map(|line| {
        let mut fields = line.split(' ').skip(1);
        Some((fields.next()?.replace(r"\040", " "), fields.next()?))
    });
    let nearest =
        mounts.filter(|(point, _)| folder.starts_with(point)).max_by_key(|(point, _)| point.len());
    nearest.is_some_and(|(_, kind)| REMOTE.contains(&kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_mount_decides() {
        let mounts =
            "/dev/sda / ext4 rw\nC: /mnt/my\\040drive 9p rw\ntmpfs /mnt/my\\040drive/tmp tmpfs rw";
        let remote = ["/home/a", "/mnt/my drive/shop", "/mnt/my drive/tmp/x"]
            .map(|path| is_mounted_remotely(Path::new(path), mounts));
        assert_eq!(remote, [false, true, false]);
    }
}
